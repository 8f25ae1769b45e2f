//! Notes, walkthroughs, exports and the library, on reports that are one file.

use std::path::PathBuf;
use std::sync::Arc;

use loci_core::analysis::Session;
use loci_core::app::library;
use loci_core::export::{self, Files, Request};
use loci_core::job::Job;
use loci_core::model::Opening;
use loci_core::review::{Change, Standing, Target, Verdict};
use loci_core::views::tour;

use super::records::POST;
use super::result::RESULT;
use super::reviews::REVIEW;
use super::{Pantry, anchors};
use crate::support::Desk;
use crate::support::report::memory;

struct Writer {
    pantry: Pantry,
    desk: Desk,
}

impl Writer {
    fn new() -> Self {
        Self { pantry: Pantry::new(), desk: Desk::new() }
    }

    fn save(&self, name: &str, text: &str) -> PathBuf {
        self.desk.write(name, self.pantry.filled(text))
    }

    fn open(&self, text: &str) -> Arc<Session> {
        self.desk.open(&self.pantry.opening(&self.save("post.md", text)))
    }

    /// Opens `text` with a note on the record that has this label.
    fn noted(&self, text: &str, label: &str) -> Arc<Session> {
        let session = self.open(text);
        let id = session.analysis.records.values().find(|record| record.label == label).unwrap().id.to_string();
        let note = Change::AddNote {
            target: Target::Record { id },
            text: "Is it capped?".into(),
            verdict: None,
            tags: vec![],
        };
        self.desk.app.write(&session.id, vec![note]).unwrap();
        self.desk.app.session(&session.id).unwrap()
    }

    /// Opens `text` and confirms the record at this position.
    fn confirm(&self, text: &str, at: usize) {
        let session = self.open(text);
        let target = Target::Record { id: session.analysis.records[at].id.to_string() };
        let note =
            Change::AddNote { target, text: "So it is.".into(), verdict: Some(Verdict::Confirmed), tags: vec![] };
        self.desk.app.write(&session.id, vec![note]).unwrap();
    }

    fn export(&self, session: &Session, format: &str) -> Files {
        export::render(&self.desk.app.host, session, &Request::new(format), &Job::default()).unwrap().files
    }
}

#[test]
fn a_note_stays_on_its_record_through_edits() {
    for (old, new, standing) in [
        (
            "## Motives",
            "## First\n\nA long paragraph is put above all the others, and it cites `Makefile:1`.\n\n## Motives",
            Standing::Current,
        ),
        ("# How Pantry remembers", "# Pantry's memory", Standing::Current),
        ("Recipes go into", "Recipes all go into", Standing::Changed),
        ("Recipes go into", "As [it says](BLOB/docs/notes.md), recipes go into", Standing::Changed),
    ] {
        let writer = Writer::new();
        writer.noted(POST, "One list");
        let session = writer.open(&POST.replace(old, new));
        let on = &session.review.threads()[0].on;
        assert_eq!((session.analysis.label(&on.target.to_string()), on.standing), ("One list", standing), "{new}");
    }
}

#[test]
fn a_note_does_not_pass_to_another_section_with_its_heading() {
    let (writer, other) = (Writer::new(), "## Example\n\n`Makefile:1`\n");
    writer.noted(&format!("# Pantry\n\n## Example\n\n`app/box.py:1`\n\n{other}"), "Example");
    assert_eq!(writer.open(&format!("# Pantry\n\n{other}")).review.threads()[0].on.standing, Standing::Gone);
}

#[test]
fn a_walkthrough_is_drafted_from_the_sections_beside_their_code() {
    let writer = Writer::new();
    let steps = tour::drafted(writer.open(POST).context(), None).unwrap().steps;
    let shown = |at: usize| (&*steps[at].title, steps[at].source.as_ref().unwrap().target.to_string());
    assert_eq!((shown(2), shown(3)), (("Storage", "docs/notes.md:1-1".into()), ("One list", "app/box.py:3-3".into())));
}

#[test]
fn every_export_is_written_and_none_calls_a_link_verified() {
    for (text, label) in [(REVIEW, "One list"), (RESULT, "Saving a recipe")] {
        let writer = Writer::new();
        let session = writer.noted(text, label);
        for format in ["json", "html", "csv", "codetour", "svg", "dot", "graphml"] {
            let Files::One(bytes) = writer.export(&session, format) else { panic!("{format:?}") };
            let written = String::from_utf8(bytes).unwrap();
            if text == REVIEW && matches!(format, "json" | "html" | "csv") {
                assert!(written.contains("located") && written.contains("Is it capped?"), "{format:?}");
                assert!(!written.contains("quotes verified") && !written.contains("(verified)"), "{format:?}");
            }
        }
    }
}

#[test]
fn sections_are_typeset() {
    let writer = Writer::new();
    let Files::One(bytes) = writer.export(&writer.noted(POST, "Search"), "pdf") else { panic!("it is a folder") };
    assert!(bytes.starts_with(b"%PDF"));
}

#[test]
fn the_markdown_export_is_the_report_with_the_notes_after_it() {
    for (text, label, name) in [
        (&*format!("---\ntitle: Pantry\n---\n{POST}"), "Search", "report.md"),
        (RESULT, "Saving a recipe", "result.md"),
    ] {
        let writer = Writer::new();
        let session = writer.noted(text, label);
        let Files::Folder(files) = writer.export(&session, "markdown") else { panic!("it is no folder") };
        assert!(files[name].starts_with(&writer.pantry.filled(text)) && files[name].contains("Is it capped?"));
        files.iter().for_each(|(name, text)| drop(writer.desk.write(&format!("out/{name}"), text)));
        let again = Desk::new().open(&writer.pantry.opening(&writer.desk.path("out")));
        assert_eq!(anchors(&again.analysis), anchors(&session.analysis));
        assert!(again.analysis.records.keys().eq(session.analysis.records.keys()));
    }
}

#[test]
fn an_authors_name_cites_no_code_in_the_markdown_export() {
    let pantry = Pantry::new();
    let desk = Desk::of(&pantry.filled("BLOB/Makefile `Makefile:1`"));
    let session = desk.open(&pantry.opening(&desk.write("post.md", pantry.filled(POST))));
    desk.app.write(&session.id, vec![Change::Conclude { text: "Sound.".into(), seen: None }]).unwrap();
    let request = serde_json::json!({"request": {"format": "markdown"}, "path": desk.path("out")});
    desk.call(&session.id, "save_export", request);
    let again = Desk::new().open(&pantry.opening(&desk.path("out")));
    assert!(again.analysis.documents[0].text.contains("Sound."));
    assert_eq!(anchors(&again.analysis), anchors(&session.analysis));
}

#[test]
fn a_folder_adds_each_file_that_cites_code_but_for_readmes_and_replaced_reviews() {
    let writer = Writer::new();
    writer.save("all/README.md", POST);
    writer.save("all/sets/pantry/memory.md", &memory("#### MEM-OBJ-box\nLabel: Box\n"));
    writer.save("all/sets/pantry/README.md", POST);
    writer.save("all/sets/old/result.md", RESULT);
    writer.save("all/reviews/pantry.md", REVIEW);
    writer.save("all/reviews/pantry.replaced.2026-07-06.md", &REVIEW.replace("# Pantry", "# Old"));
    writer.save("all/docs/overview.md", "# Notes\n\nSee `app/box.py:1`.");
    writer.save("all/docs/memory.md", "# Notes\n\nAnd see `Makefile:1`.");
    writer.save("all/docs/plans.md", "# Plans\n\nNone.");
    let all = writer.desk.path("all");
    let addition =
        library::add(&writer.desk.app, std::slice::from_ref(&all), &Opening::default(), &Job::default()).unwrap();
    let within =
        |location: &str| PathBuf::from(location).iter().skip_while(|part| *part != "all").skip(1).collect::<PathBuf>();
    let added = Vec::from_iter(addition.added.iter().map(|added| within(&added.location)));
    assert_eq!(
        added,
        ["docs/memory.md", "docs/overview.md", "reviews/pantry.md", "sets/old/result.md", "sets/pantry"]
            .map(PathBuf::from)
    );
    assert!(addition.refused.is_empty(), "{:?}", addition.refused);
}

#[test]
fn a_verdict_lapses_when_a_link_is_pointed_elsewhere() {
    for text in
        ["# Pantry\n\nIt [appends](BLOB/app/box.py#L3).", "# Pantry\n\n## [Saving](BLOB/app/box.py#L3)\n\nIt appends."]
    {
        let writer = Writer::new();
        writer.confirm(text, 0);
        assert_eq!(writer.open(text).review.verdicts().len(), 1);
        let edited = writer.open(&text.replace("#L3", "#L7"));
        assert!(edited.review.verdicts().is_empty() && edited.review.threads()[0].on.standing == Standing::Changed);
    }
}

#[test]
fn a_section_and_a_passage_are_held_to_all_that_their_markdown_says() {
    let post =
        "# Pantry\n\n## Storage\n\nSee [the box](app/box.py), BLOB/app/box.py#L2 and ![it](a.png).\n\n> 5 fit.\n";
    for (old, new, standings) in [
        ("the box", "the\nbox", [Standing::Current, Standing::Current]),
        ("(app/box.py)", "(app/tin.py)", [Standing::Changed, Standing::Gone]),
        ("#L2", "#L3", [Standing::Changed, Standing::Gone]),
        ("a.png", "b.png", [Standing::Changed, Standing::Gone]),
        ("> 5", "5", [Standing::Changed, Standing::Current]),
    ] {
        let writer = Writer::new();
        let session = writer.noted(post, "Storage");
        let target = Target::Passage { member: session.analysis.documents[0].id, line: 5 };
        let note = Change::AddNote { target, text: "Which?".into(), verdict: None, tags: vec![] };
        writer.desk.app.write(&session.id, vec![note]).unwrap();
        let threads = writer.open(&post.replace(old, new)).review.threads();
        let is_on_record = |target: &Target| matches!(target, Target::Record { .. });
        let of = |wanted| threads.iter().find(|thread| is_on_record(&thread.on.target) == wanted).unwrap().on.standing;
        assert_eq!([of(true), of(false)], standings, "{new}");
    }
}

#[test]
fn a_note_and_its_verdict_keep_to_their_own_among_twins() {
    let text = |words: &[&str]| {
        words.iter().fold("# Pantry\n\n".to_owned(), |text, word| text + "**Note.** " + word + " `app/box.py:1`\n\n")
    };
    for (words, place) in [
        (&["new", "first", "own"][..], Some((2, Standing::Current))),
        (&["own"], Some((0, Standing::Current))),
        (&["own", "first"], Some((0, Standing::Current))),
        (&["first", "edited"], Some((1, Standing::Changed))),
        (&["new", "first", "edited"], None),
    ] {
        let writer = Writer::new();
        writer.confirm(&text(&["first", "own"]), 1);
        let session = writer.open(&text(words));
        let on = &session.review.threads()[0].on;
        let position = |id: &str| session.analysis.records.get_index_of(id).unwrap();
        assert_eq!(on.is_attached().then(|| (position(&on.target.to_string()), on.standing)), place, "{words:?}");
        let judged =
            Vec::from_iter(session.review.verdicts().iter().map(|each| (position(&each.record), Standing::Current)));
        assert_eq!(judged, Vec::from_iter(place.filter(|(_, standing)| *standing == Standing::Current)), "{words:?}");
    }
}

#[test]
fn the_memo_names_the_sections_that_were_not_reviewed() {
    let writer = Writer::new();
    writer.confirm(POST, 0);
    let Files::One(bytes) = writer.export(&writer.open(POST), "memo-html") else { panic!("it is a folder") };
    assert!(String::from_utf8(bytes).unwrap().contains("Storage; One list; Reading; Search."));
}
