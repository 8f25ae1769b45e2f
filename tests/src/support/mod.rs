//! What the tests share: real repositories, the samples and the corpus.

pub mod corpus;
mod desk;
mod git;
pub mod report;

use std::path::PathBuf;

pub use desk::Desk;
pub use git::Git;
use proptest::test_runner::{Config, RngSeed};

/// A path in the project.
pub fn project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Compares a committed file with what it should hold. With `LOCI_UPDATE` set, rewrites it instead.
pub fn assert_current(path: &str, wanted: &str) {
    if std::env::var_os("LOCI_UPDATE").is_some() {
        std::fs::write(project(path), wanted).unwrap();
    }
    let found = std::fs::read_to_string(project(path)).unwrap_or_default();
    assert!(found == wanted, "{path} is stale: run the tests with LOCI_UPDATE=1 and review the change");
}

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
