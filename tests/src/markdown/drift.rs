//! Drift of links: to lines, to files and to folders.

use loci_core::drift::Drift;
use loci_core::job::Job;

use super::{BOX, Pantry};
use crate::support::Desk;

/// Each link's status and place after `change`, and whether it fails a run.
fn after(text: &str, change: impl FnOnce(&Pantry)) -> Vec<String> {
    let (pantry, desk) = (Pantry::new(), Desk::new());
    let session = desk.open(&pantry.opening(&desk.write("post.md", pantry.filled(text))));
    change(&pantry);
    let drift = Drift::of(&session, &pantry.git.commit(&[]), &Job::default()).unwrap();
    let describe = |anchor: &loci_core::drift::AnchorDrift| {
        let to = anchor.to.as_ref().map(|to| format!(" {to}")).unwrap_or_default();
        format!("{}{to}{}", anchor.status.name(), if anchor.is_adrift() { ", fails" } else { "" })
    };
    drift.anchors.iter().map(describe).collect()
}

#[test]
fn linked_lines_are_followed_as_a_quote_is() {
    let edited = format!("import os\n{}", BOX.replace("if word in item", "if word == item"));
    let found = after("BLOB/app/box.py#L2-L3 `app/box.py:7`", |pantry| pantry.git.write("app/box.py", edited));
    assert_eq!(found, ["moved app/box.py:3-4", "changed app/box.py:8, fails"]);
}

#[test]
fn a_folder_is_followed_to_a_new_one_that_took_most_of_its_files() {
    let renamed = |pantry: &Pantry| _ = pantry.git.run(&["mv", "app", "larder"]);
    assert_eq!(after("BLOB/app BLOB/app/%28menu%29", renamed), ["moved larder", "moved larder/(menu)"]);
    let thinned = |pantry: &Pantry| {
        renamed(pantry);
        pantry.git.run(&["rm", "--quiet", "--force", "larder/box.py"]);
    };
    assert_eq!(after("BLOB/app", thinned), ["changed larder"]);
    let emptied = |pantry: &Pantry| {
        pantry.git.run(&["mv", "docs/notes.md", "app"]);
    };
    assert_eq!(after("BLOB/docs", emptied), ["gone, fails"]);
    let gutted = |pantry: &Pantry| {
        pantry.git.write("larder/box.py", BOX);
        pantry.git.run(&["rm", "--quiet", "-r", "app"]);
    };
    assert_eq!(after("BLOB/app", gutted), ["gone, fails"]);
}

#[test]
fn a_whole_file_fails_only_if_it_is_gone() {
    let text = "BLOB/app/box.py BLOB/app BLOB/app/__init__.py BLOB/Makefile BLOB/docs/notes.md BLOB/docs BLOB/never.py";
    let found = after(text, |pantry| {
        pantry.git.write("app/box.py", format!("{BOX}# more\n"));
        pantry.git.run(&["mv", "Makefile", "GNUmakefile"]);
        pantry.git.run(&["rm", "--quiet", "docs/notes.md"]);
    });
    assert_eq!(
        found,
        [
            "changed app/box.py",
            "changed app",
            "same app/__init__.py",
            "moved GNUmakefile",
            "gone, fails",
            "gone, fails",
            "unavailable",
        ]
    );
}
