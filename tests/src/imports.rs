//! Imports point inward, as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project;

/// Every file below `folder`, with its text.
fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match path.is_dir() {
        true => files(&path),
        false => vec![(path.clone(), String::from_utf8_lossy(&fs::read(&path).unwrap()).into())],
    };
    let found: Vec<_> = fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect();
    assert!(!found.is_empty(), "{folder:?} is empty");
    found
}

#[test]
fn only_the_window_depends_on_tauri() {
    let lock = fs::read_to_string(project("Cargo.lock")).unwrap().replace('\r', "");
    let mut reached = vec!["loci-core", "loci-cli"];
    let mut next = 0;
    while let Some(name) = reached.get(next) {
        assert!(!name.starts_with("tauri") && *name != "wry", "the core or the command line depends on {name}");
        let heading = format!("name = \"{name}\"\n");
        let packages = lock.split("[[package]]\n").filter(|package| package.starts_with(&heading));
        for dependency in
            packages.flat_map(str::lines).filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next())
        {
            if !reached.contains(&dependency) {
                reached.push(dependency);
            }
        }
        next += 1;
    }
    assert!(reached.contains(&"libgit2-sys"));
}

#[test]
fn the_model_imports_no_feature_and_does_no_io() {
    for (path, text) in files(&project("src-tauri/core/src/model")) {
        for used in text.split("crate::").skip(1) {
            assert!(
                ["util", "limits", "model"].iter().any(|module| used.starts_with(module)),
                "{path:?} uses {used:.20}"
            );
        }
        assert!(["super::super", "std::fs", "git2", "rusqlite"].iter().all(|word| !text.contains(word)), "{path:?}");
    }
}

#[test]
fn only_the_backend_folder_of_the_interface_imports_tauri() {
    let all = files(&project("ui/src"));
    let users: Vec<_> =
        all.iter().filter(|(_, text)| text.contains("@tauri-apps") || text.contains("__TAURI")).collect();
    assert!(!users.is_empty());
    users.iter().for_each(|(path, _)| assert!(path.starts_with(project("ui/src/backend")), "{path:?}"));
}
