//! What a file's path says about its part in the product.

const TEST_FOLDERS: [&str; 9] =
    ["test", "tests", "__tests__", "__mocks__", "mocks", "testdata", "e2e", "fixtures", "testutil"];
const EXAMPLE_FOLDERS: [&str; 26] = [
    "example",
    "examples",
    "demo",
    "demos",
    "samples",
    "cookbook",
    "cookbooks",
    "docs",
    "vendor",
    "vendored",
    "third_party",
    "external",
    "node_modules",
    "third-party",
    "thirdparty",
    "alembic",
    ".github",
    "bench",
    "benchmark",
    "benchmarks",
    "eval",
    "evals",
    "evaluation",
    "migrations",
    "legacy",
    "website",
];

const BUILT_FOLDERS: [&str; 6] = ["dist", ".next", ".nuxt", ".output", ".svelte-kit", "storybook-static"];

fn in_folder(path: &str, folders: &[&str]) -> bool {
    path.split('/').rev().skip(1).any(|folder| folders.iter().any(|name| folder.eq_ignore_ascii_case(name)))
}

pub fn is_test(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let marked = [".test.", ".spec.", "_test.", ".stories.", ".mock."].iter().any(|mark| name.contains(mark));
    let is_harness = name.starts_with("test-setup.") || matches!(name, "conftest.py" | "tests.rs");
    marked || is_harness || in_folder(path, &TEST_FOLDERS)
}

/// Where a compiler or a bundler leaves its copy of the source.
pub fn is_build_output(path: &str) -> bool {
    in_folder(path, &BUILT_FOLDERS) || path.starts_with("build/lib/") || path.contains(".bundle.")
}

/// What is seldom the product itself.
pub fn is_aside(path: &str) -> bool {
    is_example(path) || in_folder(path, &["scripts"])
}

/// Examples, tooling and other people's code.
pub fn is_example(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.starts_with("test_") || name.starts_with("example") || in_folder(path, &EXAMPLE_FOLDERS)
}
