//! The memo: what it holds, what it leaves out, and how long it is.

use super::*;
use crate::support::corpus;

/// As the window saves it, and so with the Map that the code has added to.
fn pages(work: &Work) -> Vec<String> {
    let path = work.desk.path("memo.pdf");
    work.desk.call(&work.id, "save_export", serde_json::json!({"request": {"format": "memo-pdf"}, "path": path}));
    let text = output(Command::new("pdftotext").arg("-raw").arg(path).arg("-"));
    text.trim_end().split('\u{c}').map(String::from).collect()
}

fn page(work: &Work) -> String {
    work.text(&Request::new("memo-html")).split_once("</head>").unwrap().1.into()
}

fn on(target: Target, text: &str, verdict: Verdict) -> Change {
    Change::AddNote { target, text: text.into(), verdict: Some(verdict), tags: Vec::new() }
}

#[test]
fn the_memo_has_the_map_each_doubt_with_its_reason_and_code_the_minutes_and_the_coverage() {
    let work = Work::reviewed();
    let (pages, session) = (pages(&work), work.session());
    assert!(pages.len() <= 3, "{} pages", pages.len());
    let (text, commit) = (pages.concat(), session.analysis.commit.as_deref().unwrap());
    assert_in_order(&text, &["Review memo", "Errand", commit, "Reviewed by", "Analyst, Reviewer", "The Map"]);
    assert_in_order(&text, &["records reviewed 1 confirmed 1 dispute 1 open question"]);
    assert_in_order(&text, &["Disputes", "1. Rule book", "The report says:", "Scores never decay", "They fall on"]);
    assert_in_order(&text, &["They fall on", "errand/memory/rules.py:", "verified", "class Rule:", "Open questions"]);
    assert_in_order(&text, &["2. Task log", "Question by Reviewer", "Is the log ever trimmed?", "Decisions and"]);
    assert_in_order(&text, &["Action item", "Follow up:", "was not reviewed", "given on 3 of", "Confirmed (1)"]);
    assert_in_order(&text, &["Not reviewed (", "Drafted 1 record; affirmed 1 link.", "3 other notes"]);
    let dispute = pages.iter().find(|page| page.contains("1. Rule book")).unwrap();
    assert_in_order(dispute, &["Disputes", "They fall on", "class Rule:"]);
    assert!(!text.contains("Contents") && !text.contains("A remark on"), "{text}");
}

#[test]
fn a_doubt_that_was_resolved_or_withdrawn_is_left_out_and_one_on_anything_else_is_in() {
    let work = Work::sample();
    let resolved = work.write("Analyst", Change::note(RULES, "Settled since", Some(Verdict::Disputed)));
    work.write("Analyst", Change::Resolve { note: resolved, resolved: true });
    work.write("Analyst", Change::note(LOG, "Thought better of", Some(Verdict::Disputed)));
    work.write("Analyst", Change::Judge { record: LOG.into(), verdict: Some(Verdict::Confirmed) });
    work.write("Reviewer", Change::note(LOG, "Still unsure", Some(Verdict::Question)));
    let edge = work.session().analysis.edges.iter().find(|edge| edge.to == LOG).unwrap().id.to_string();
    work.write("Analyst", on(Target::Edge { id: edge }, "No such link", Verdict::Disputed));
    let lines = Target::Lines { path: "errand/town.py".into(), lines: [5, 6] };
    work.write("Analyst", on(lines, "Dead code", Verdict::Disputed));
    work.write("Analyst", on(Target::Passage { member: Role::Memory.id(), line: 13 }, "Says who", Verdict::Question));

    let memo = page(&work);
    assert!(!memo.contains("Settled since") && !memo.contains("Thought better of"));
    assert_in_order(&memo, &["1. The link", "It rests on:", "No such link", "2. errand/town.py:5-6", "Dead code"]);
    assert_in_order(&memo, &["Dead code", "row marked", "3. Task log", "confirmed by Analyst", "Still unsure"]);
    assert_in_order(&memo, &["4. Line 13 of the memory report", "Says who", "1 resolved note; 1 other note"]);
}

#[test]
fn a_verdict_with_no_words_takes_its_givers_note_as_the_reason_or_says_that_there_is_none() {
    let work = Work::sample();
    for record in [RULES, LOG] {
        work.write("Analyst", Change::Judge { record: record.into(), verdict: Some(Verdict::Disputed) });
    }
    work.write("Analyst", Change::note(RULES, "Written a moment later", None));
    work.write("Reviewer", Change::note(LOG, "An aside", None));
    let memo = page(&work);
    assert_in_order(&memo, &["1. Rule book", "Written a moment later", "2. Task log", "No reason was given."]);
    assert_eq!((memo.matches("No reason was given.").count(), memo.contains("An aside")), (1, false));
    let remarks = work.render(&Request::new("memo-html")).unwrap().remarks;
    assert!(remarks.contains(&"No reason is given for 1 verdict.".into()), "{remarks:?}");
}

impl Work {
    /// Scout proposes that each of these routes reads the links.
    fn propose_reads(&self, routes: &[&str]) {
        let edge = |from| {
            serde_json::json!({"kind": "reads", "from": from, "to": "MEM-OBJ-links", "why": "It looks at the days around.",
                "path": "errand/memory/links.py", "quote": "def around(self, day):"})
        };
        let batch = serde_json::json!({"by": "Scout", "edges": Vec::from_iter(routes.iter().map(edge))}).to_string();
        let batch = loci_core::review::Batch::read("the batch", batch.as_bytes()).unwrap();
        self.desk.app.propose(&self.session(), &batch).unwrap();
    }

    fn decide_on(&self, edge: &loci_core::model::Edge, accepted: bool) {
        let decision = Decision { kind: edge.kind, from: edge.from.to_string(), to: edge.to.to_string(), accepted };
        self.write("Analyst", Change::Decide { decision });
    }
}

#[test]
fn a_rejected_link_keeps_its_reason_in_every_document_whoever_drew_it() {
    let work = Work::sample();
    work.propose_reads(&["MEM-RTE-pin-rule"]);
    let edges = work.session().analysis.edges.clone();
    let proposed = edges.iter().find(|edge| edge.agent().is_some()).unwrap();
    let mut reported = edges.iter().filter(|edge| edge.to == LOG && edge.kind.is_directed());
    let (stated, unexplained) = (reported.next().unwrap(), reported.next().unwrap());
    for edge in [stated, proposed, unexplained] {
        work.decide_on(edge, false);
    }
    for (edge, reason) in [(stated, "It only copies"), (proposed, "Pinning never looks")] {
        work.write("Analyst", on(Target::Edge { id: edge.id.to_string() }, reason, Verdict::Disputed));
    }

    let memo = page(&work);
    assert_in_order(
        &memo,
        &["1. The link", "It rests on:", "link rejected by Analyst", "It only copies", "2. The link"],
    );
    assert_in_order(&memo, &["The agent Scout proposed:", "days around", "Pinning never looks", "links.py:"]);
    assert_in_order(&memo, &["Rejected links (3)", work.session().analysis.label(&unexplained.from)]);
    let report = work.text(&Request::new("html"));
    assert_in_order(&report, &["link rejected by Analyst", "It only copies", "Pinning never looks"]);
    assert!(!memo.contains("no longer there") && !report.contains("no longer there"));

    work.decide_on(stated, true);
    assert!(!page(&work).contains("It only copies"));
}

#[test]
fn the_memo_names_the_agent_whose_proposals_it_shows() {
    let work = Work::sample();
    assert!(!page(&work).contains("The agent "));
    work.propose_reads(&["MEM-RTE-pin-rule"]);
    let said = ["The agent Scout made the proposals in it", "The agent Scout made 1 proposal: 1 not reviewed."];
    assert_in_order(&page(&work), &said);
    let analysis = &work.session().analysis;
    work.decide_on(analysis.edges.iter().find(|edge| edge.agent().is_some()).unwrap(), true);
    let memo = page(&work);
    assert!(!memo.contains(said[0]) && memo.contains("The agent Scout made 1 proposal: 1 confirmed."));
}

#[test]
fn a_dispute_on_a_part_is_numbered_on_the_card_that_holds_it() {
    let work = Work::sample();
    let analysis = &work.session().analysis;
    let map = loci_core::scene::build(analysis, &SceneRequest::default()).unwrap();
    let is_drawn = |id: &str| map.nodes.iter().any(|node| node.record.as_deref() == Some(id));
    let mut parts = analysis.records.values().filter(|record| record.part_of.as_deref().is_some_and(is_drawn));
    let part = parts.find(|record| !is_drawn(&record.id)).unwrap();
    assert!(!page(&work).contains("<circle"));
    work.write("Analyst", Change::note(&part.id, "Not so", Some(Verdict::Disputed)));
    assert_in_order(&page(&work), &["<circle", ">1</text>", "A number marks a dispute"]);
}

#[test]
fn a_memo_of_some_authors_has_nobody_elses_words_and_says_so() {
    let work = Work::reviewed();
    let memo = work.text(&Request { authors: Some(vec!["Analyst".into()]), ..Request::new("memo-html") });
    assert_in_order(&memo, &["Scores never decay", "given on 2 of", "Only the verdicts and notes of the reviewers"]);
    assert!(!memo.contains("They fall on failure.") && !memo.contains("Is the log ever trimmed?"));
}

#[test]
fn a_memo_of_no_review_says_that_nothing_was_reviewed() {
    let work = Work::sample();
    assert_in_order(&page(&work), &["Verdicts were given on 0 of", "Not reviewed ("]);
    assert!(!page(&work).contains("Disputes"));
}

#[test]
fn a_conclusion_that_fills_the_first_page_loses_neither_the_map_nor_a_word() {
    let work = Work::reviewed();
    let text: String = (1..=24).map(|number| format!("Thought{number}.\n\n")).collect();
    work.write("Analyst", Change::Conclude { text, seen: None });
    let pages = pages(&work);
    assert_in_order(&pages[0], &["Thought1.", "Thought24."]);
    assert_in_order(&pages[1..].concat(), &["The Map", "Figure 1.", "was not reviewed"]);
}

#[test]
fn hostile_text_stays_text_in_a_memo() {
    let work = Work::hostile();
    assert_in_order(&pages(&work).concat(), &[r#"#panic("x") $x$"#, "Forged section"]);
    assert!(!page(&work).contains("<script") && !page(&work).contains("href=\"javascript"));
}

#[test]
fn with_three_disputes_and_a_question_the_memo_of_a_real_report_has_at_most_three_pages() {
    for (name, repository) in [("gmemory", "bingreeky/GMemory"), ("siftly", "viperrcrypto/Siftly")] {
        let (Some(folder), Some(repo)) = (corpus::folder(), corpus::repository(repository)) else { return };
        let repo = Some(repo.location().to_string_lossy().into());
        let work = Work::of(Desk::new(), &Opening { repo, ..Opening::of([folder.join("markdown").join(name)]) });
        let session = work.session();
        let mut records: Vec<_> = session.analysis.records.values().collect();
        records.sort_by_key(|record| std::cmp::Reverse(record.anchors.len()));
        let verdicts = [Verdict::Disputed, Verdict::Disputed, Verdict::Disputed, Verdict::Question];
        let reason = "The code does less than the report says, and the difference matters to us. ".repeat(3);
        for (record, verdict) in records.iter().zip(verdicts) {
            work.write("Analyst", Change::note(&record.id, &reason, Some(verdict)));
        }
        work.write("Analyst", Change::Conclude { text: [reason.as_str(); 2].join("\n\n"), seen: None });
        let pages = pages(&work);
        assert!(pages.len() <= 3, "{name} has {} pages", pages.len());
        assert_in_order(&pages[0], &["Conclusion", "The Map", "Figure 1."]);
    }
}
