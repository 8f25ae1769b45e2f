//! An analyst's conclusion, from writing it to each place that it goes.

use loci_core::review::ConclusionView;

use super::*;

fn conclude(text: &str, seen: Option<&ConclusionView>) -> Change {
    Change::Conclude { text: text.into(), seen: seen.map(|view| view.authorship.revision.clone()) }
}

fn all(work: &Work) -> Vec<ConclusionView> {
    work.session().review.conclusions()
}

fn everything(work: &Work, request: &Request) -> String {
    match work.render(request).unwrap().files {
        export::Files::Folder(files) => files.into_values().collect(),
        export::Files::One(bytes) => String::from_utf8(bytes).unwrap(),
    }
}

#[test]
fn it_opens_the_memo_and_the_summary_and_is_left_out_with_its_author() {
    let work = Work::reviewed();
    let lacks = |work: &Work| work.render(&Request::new("memo-html")).unwrap().remarks.concat().contains("conclusion");
    assert!(lacks(&work));
    work.write("Analyst", conclude("Adopt it, with *care*.", None));
    work.write("Chair", conclude("Wait for the fix.", None));
    assert!(!lacks(&work));

    let opening =
        ["Conclusion by Analyst", "Adopt it, with <em>care</em>.", "Conclusion by Chair", "Wait for the fix."];
    let memo = work.text(&Request::new("memo-html"));
    assert_in_order(&memo, &[&["Reviewed by", "Chair"][..], &opening, &["The Map"]].concat());
    assert_in_order(
        &work.text(&Request::new("html")),
        &[&["id=\"summary\""][..], &opening, &["id=\"graphs\""]].concat(),
    );
    assert!(!work.text(&of_records("html", &[RULES])).contains("Wait for the fix."));

    for format in ["memo-html", "html", "explorer", "markdown", "json"] {
        let held = |authors: Option<Vec<String>>| {
            let text = everything(&work, &Request { authors, ..Request::new(format) });
            ["Adopt it", "Wait for the fix."].map(|words| text.contains(words))
        };
        assert_eq!(held(None), [true, true], "{format}");
        assert_eq!(held(Some(vec!["Chair".into()])), [false, true], "{format}");
        assert_eq!(held(Some(Vec::new())), [false, false], "{format}");
    }
}

#[test]
fn it_travels_in_review_files_where_edits_made_apart_are_both_kept_and_a_deletion_erases_it() {
    let (here, there) = (Work::sample(), Work::sample());
    let send = |from: &Work, to: &Work| {
        let text = from.desk.app.review_file(&from.session()).unwrap().to_text().unwrap();
        let files = to.desk.app.read_reviews(&to.session(), &[to.desk.write("review.json", &text)]).unwrap();
        (to.desk.app.import_review(&to.session(), &files).unwrap(), text)
    };
    let entry = here.write("Analyst", conclude("First thoughts", None));
    assert_eq!(send(&here, &there).0.added, ["1 conclusion"]);
    assert_eq!(all(&there), all(&here));

    here.write("Analyst", conclude("At the desk", all(&here).first()));
    there.write("Analyst", conclude("On the train", all(&there).first()));
    assert_eq!(send(&there, &here).0.contested, 1);
    let memo = here.text(&Request::new("memo-html"));
    assert!(["At the desk", "On the train", "Another version"].iter().all(|words| memo.contains(words)));

    here.write("Analyst", Change::Delete { entry });
    let (imported, file) = send(&here, &there);
    assert_eq!((imported.deleted, all(&there).len()), (1, 0));
    assert!(!file.contains("First thoughts") && !file.contains("On the train"));
}

/// Opens the report again, with this change in each member.
fn rewritten(work: &Work, old: &str, new: &str) {
    let session = work.session();
    assert!(session.report.documents.iter().any(|member| member.text.contains(old)), "{old}");
    for member in &session.report.documents {
        fs::write(member.path.as_ref().unwrap(), member.text.replace(old, new)).unwrap();
    }
    assert_eq!(work.desk.open(&session.opening).id, work.id);
}

#[test]
fn it_is_marked_everywhere_once_the_report_has_changed_until_it_is_saved_again() {
    for (old, new) in [("errand-02", "errand-03"), (" never ", " always ")] {
        let work = Work::sample();
        work.write("Analyst", conclude("Adopt it.", None));
        rewritten(&work, "\n\n## ", "\n\n\n## ");
        assert_eq!(all(&work)[0].caveat, None);

        rewritten(&work, old, new);
        for format in ["memo-html", "html", "explorer", "markdown"] {
            for authors in [None, Some(vec!["Analyst".into()])] {
                let text = everything(&work, &Request { authors, ..Request::new(format) });
                assert!(text.contains("report has changed since this was written"), "{new} in {format}");
            }
        }
        assert!(work.text(&Request::new("json")).contains("\"outdated\": true"));

        work.write("Analyst", conclude("Adopt it.", all(&work).first()));
        assert_eq!(Vec::from_iter(all(&work).iter().map(|each| each.caveat)), [None]);
    }
}

#[test]
fn neither_a_lone_member_nor_an_export_is_a_change_unless_it_declares_more() {
    let work = Work::sample();
    work.write("Analyst", Change::note(RULES, "Scores never decay.", Some(Verdict::Disputed)));
    work.write("Analyst", conclude("Adopt it.", None));
    let export_to = |folder: &str| {
        let export::Files::Folder(files) = work.render(&Request::new("markdown")).unwrap().files else { panic!() };
        files.iter().for_each(|(name, text)| _ = work.desk.write(&format!("{folder}/{name}"), text));
    };
    export_to("noted");
    work.draft(DRAFT, "Scratch pad", "It holds the steps so far.", None);
    export_to("drafted");

    let repo = work.session().opening.repo.clone();
    for (place, is_outdated) in [("report/memory.md", false), ("noted", false), ("drafted", true)] {
        let session = work.desk.open(&Opening { repo: repo.clone(), ..Opening::of([work.desk.path(place)]) });
        assert_eq!(session.review.conclusions()[0].caveat.is_some(), is_outdated, "{place}");
    }
}

#[test]
fn an_empty_one_is_refused() {
    let work = Work::sample();
    let refusal = work.desk.app.write(&work.id, vec![conclude(" \n", None)]).unwrap_err();
    assert_eq!((refusal.message.as_str(), all(&work).len()), ("the conclusion is empty", 0));
}
