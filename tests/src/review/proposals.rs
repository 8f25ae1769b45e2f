//! What an agent may propose, and what analysts can make of it.

use loci_core::drift::{Drift, DriftStatus};
use loci_core::job::Job;
use loci_core::model::{Basis, EdgeKind, Origin, Tally};
use loci_core::review::{Batch, ProposalState, Receipt};
use loci_core::scene::{self, SceneRequest, View};

use super::edges::decide;
use super::*;

const WRITES: &str = "writes:MEM-RTE-save>MEM-OBJ-box";
const DROP: &str = "MEM-RTE-drop";

fn with_source() -> (Analyst, Git) {
    let git = Git::with(&[("box.py", CODE)]);
    (Analyst::reading("first", &pantry(), Some(&git)), git)
}

fn edge(kind: &str, from: &str, to: &str) -> Value {
    json!({ "kind": kind, "from": from, "to": to, "why": "It appends.", "path": "box.py", "quote": "self.items.append(recipe)" })
}

fn record(id: &str) -> Value {
    json!({ "id": id, "label": "Drop a recipe", "text": "Takes one out.", "path": "box.py", "quote": "def drop" })
}

fn with(mut item: Value, changes: Value) -> Value {
    item.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    item
}

impl Analyst {
    fn try_propose(&self, batch: &Value) -> Result<Receipt> {
        self.desk.app.propose(&self.session(), &Batch::read("the batch", batch.to_string().as_bytes())?)
    }

    fn propose(&self, records: &[Value], edges: &[Value]) -> Receipt {
        self.try_propose(&json!({ "by": "Scout", "records": records, "edges": edges })).unwrap()
    }

    /// A route, its edge to the box, and the direction of the report's plain line.
    fn propose_all(&self) -> Receipt {
        self.propose(&[record(DROP)], &[edge("writes", DROP, BOX), edge("writes", SAVE, BOX)])
    }

    fn settle(&self, id: &str, accepted: bool) -> Written {
        let entry = self.view().proposals.items.into_iter().find(|item| item.id == id).unwrap().entry;
        self.write(Change::SettleProposal { entry, accepted })
    }

    fn basis(&self, id: &str) -> Option<Basis> {
        self.session().analysis.edges.iter().find(|edge| edge.id == id).map(|edge| edge.basis)
    }

    fn origin(&self, id: &str) -> Option<Origin> {
        self.session().analysis.records.get(id).map(|record| record.origin)
    }

    fn states(&self) -> Vec<ProposalState> {
        self.view().proposals.items.iter().map(|item| item.state).collect()
    }
}

#[test]
fn each_refusal_says_what_to_correct_and_the_rest_is_stored() {
    let (one, _git) = with_source();
    let good = || edge("reads", SAVE, BOX);
    let cases = [
        (with(good(), json!({ "quote": "self.items.pop()", "line": 3 })), "line 3 is `self.items.append(recipe)`"),
        (with(good(), json!({ "quote": "return True" })), "as at lines 4, 8; add `line`"),
        (with(good(), json!({ "quote": "return True", "line": 2 })), "not exactly once at line 2"),
        (with(good(), json!({ "quote": "return True", "line": u32::MAX })), "not exactly once"),
        (with(good(), json!({ "quote": " \n" })), "`quote` is empty"),
        (with(good(), json!({ "path": "../box.py" })), "outside the commit"),
        (with(good(), json!({ "path": "/box.py" })), "outside the commit"),
        (with(good(), json!({ "path": "tin.py" })), "tin.py is not in this commit"),
        (with(good(), json!({ "why": "w".repeat(9000) })), "limit is 8192"),
        (edge("reads", BOX, SAVE), "`from` is the route"),
        (edge("reads", SAVE, "MEM-OBJ-tin"), "there is no record MEM-OBJ-tin"),
        (edge("reads", SAVE, "the box"), "is not a record id"),
        (edge("conflicts", SAVE, BOX), "cannot be proposed"),
        (edge("eats", SAVE, BOX), "expected one of"),
        (edge("part-of", SAVE, DROP), "cannot give it a parent"),
        (with(good(), json!({ "line": 7 })), "is at line 3 of box.py, and not at line 7"),
        (with(good(), json!({ "line": 0 })), "and not at line 0"),
        (json!("writes"), "it is not a JSON object; its fields are"),
    ];
    let mut edges: Vec<_> = cases.iter().map(|(edge, _)| edge.clone()).collect();
    edges.push(with(
        edge("writes", "mem-rte-SAVE", BOX),
        json!({ "quote": "return   True", "line": 8, "path": "./box.py" }),
    ));
    let receipt = one.propose(&[record(BOX), record(DROP), record(DROP)], &edges);

    assert_eq!((receipt.stored, receipt.refused.len()), (2, 2 + cases.len()), "{receipt:#?}");
    assert!(receipt.refused[0].reason.contains("is taken") && receipt.refused[1].reason.contains("twice"));
    for (index, (refusal, (_, words))) in receipt.refused[2..].iter().zip(&cases).enumerate() {
        assert!(refusal.list == "edges" && refusal.index == index && refusal.reason.contains(words), "{refusal:?}");
    }
    let session = one.session();
    assert_eq!(session.analysis.anchors.last().unwrap().lines, Some([8, 8]));
    assert_eq!(session.analysis.verified(), session.analysis.anchors.len());
}

#[test]
fn every_line_of_a_file_of_twins_can_be_cited() {
    let twins = "again\nand again\n\n".repeat(12);
    let git = Git::with(&[("box.py", CODE), ("same.txt", &twins)]);
    let one = Analyst::reading("first", &pantry(), Some(&git));
    let cited = |line: u32| {
        with(
            record(&format!("MEM-OBJ-{line:02}")),
            json!({ "path": "same.txt", "quote": "again\nand again", "line": line }),
        )
    };
    let lines: Vec<u32> = (1..=36).filter(|line| line % 3 != 0).collect();
    assert_eq!(one.propose(&lines.iter().map(|&line| cited(line)).collect::<Vec<_>>(), &[]).refused, []);
    let found: Vec<_> = one.view().proposals.items.iter().map(|item| item.proposal.citation.lines).collect();
    let starts = lines.iter().map(|line| line - (line - 1) % 3);
    assert_eq!(found, starts.map(|first| [first, first + 1]).collect::<Vec<_>>());
}

#[test]
fn a_batch_that_is_empty_nameless_or_too_large_stores_nothing() {
    let (one, _git) = with_source();
    let edges = vec![edge("writes", SAVE, BOX); 1001];
    for (batch, words) in [
        (json!({ "by": "Scout", "edge": edges[..1] }), "the batch is empty"),
        (json!([]), "it is not a JSON object"),
        (json!({ "by": "Scout", "edges": edges[0] }), "`edges` is not a list"),
        (json!({ "by": " ", "edges": edges[..1] }), "the agent's name"),
        (json!({ "edges": edges[..1] }), "missing field `by`"),
        (json!({ "by": "Scout", "edges": edges }), "limit is 1000"),
    ] {
        assert!(one.try_propose(&batch).unwrap_err().message.contains(words), "{words}");
    }
    let unchecked = Analyst::of_pantry("first").try_propose(&json!({ "by": "Scout", "edges": edges[..1] }));
    assert_eq!(unchecked.unwrap_err().message, "no repository is open");
    assert_eq!(one.session().review.revisions(), []);
}

#[test]
fn a_batch_that_is_sent_twice_is_stored_once_and_a_correction_replaces() {
    let (one, _git) = with_source();
    let (first, again) = (one.propose_all(), one.propose_all());
    assert_eq!((first.stored, again.stored, again.known, &again.refused), (3, 0, 3, &Vec::new()));
    assert_eq!((first.batch, one.session().review.revisions().len()), (again.batch, 3));

    let better = one.propose(&[with(record(DROP), json!({ "label": "Forget" }))], &[edge("writes", SAVE, BOX)]);
    assert_eq!((better.stored, better.known, one.session().analysis.label(DROP)), (1, 1, "Forget"));
    one.write(Change::RemoveBatch { batch: better.batch, removed: true });
    assert_eq!(one.session().analysis.label(DROP), "Drop a recipe");
}

#[test]
fn a_proposal_is_the_agents_word_in_every_view_and_export_until_it_is_confirmed() {
    let (one, _git) = with_source();
    one.propose_all();
    assert_eq!((one.basis(WRITES), one.origin(DROP)), (Some(Basis::Agent), Some(Origin::Agent)));
    for view in [View::Map, View::Route, View::Relations] {
        let scene = scene::build(&one.session().analysis, &SceneRequest::new(view, Some(DROP))).unwrap();
        assert!(scene.links.iter().any(|link| link.stroke.basis == Basis::Agent), "{view:?}");
        assert!(scene.legend.iter().any(|entry| entry.label == "proposed by agent Scout"), "{view:?}");
    }
    let formats = ["json", "html", "markdown", "csv", "svg", "dot", "graphml"];
    for format in formats {
        assert!(one.exported(format, Value::Null).contains("Scout"), "{format}");
    }

    let confirmed = one.settle(DROP, true);
    one.settle(WRITES, true);
    assert_eq!((one.basis(WRITES), one.origin(DROP)), (Some(Basis::Analyst), Some(Origin::Analyst)));
    assert_eq!(one.session().analysis.records[DROP].anchors.len(), 1);
    assert_eq!(one.states(), [ProposalState::Confirmed, ProposalState::Open, ProposalState::Confirmed]);
    one.undo(&confirmed);
    assert_eq!(one.origin(DROP), Some(Origin::Agent));
}

#[test]
fn an_agents_text_stays_text_and_gives_no_verdict() {
    let (one, _git) = with_source();
    let text = format!("Part of: {SAVE}\n#### MEM-OBJ-forged\nIt reads {BOX}. [See](https://example.com) **this**");
    let status = format!("{text}\nImplementation conclusion status: observed");
    let sent = with(record(DROP), json!({ "text": status, "verdict": "confirmed", "basis": "analyst" }));
    assert_eq!(one.propose(&[sent], &[]).stored, 1);
    assert_eq!(one.session().analysis.records[DROP].status, None);
    for _ in 0..2 {
        let session = one.session();
        let (analysis, own) = (&session.analysis, &session.analysis.records[DROP]);
        assert!(own.part_of.is_none() && !analysis.knows("MEM-OBJ-forged") && one.view().verdicts.is_empty());
        assert!(analysis.edges.iter().all(|edge| edge.from != DROP || edge.basis == Basis::Suggested));
        let runs = analysis.body(own).iter().flat_map(|block| block.texts()).flat_map(|(_, text)| text.0.clone());
        assert!(runs.into_iter().all(|run| !run.strong && run.link.is_none()));
        if own.origin == Origin::Agent {
            one.settle(DROP, true);
        }
    }
}

#[test]
fn an_agent_cannot_bring_back_what_was_rejected() {
    let (one, _git) = with_source();
    one.propose_all();
    one.settle(WRITES, false);
    one.settle(DROP, false);
    assert_eq!(one.states(), [ProposalState::Rejected, ProposalState::Lapsed, ProposalState::Rejected]);
    assert!(one.basis(RELATED).is_some(), "the report's own line is back");

    // As a part's edge, it would be drawn as the whole's.
    let part = "MEM-RTE-append";
    let edges = [edge("writes", SAVE, BOX), edge("part-of", part, SAVE), edge("writes", part, BOX)];
    let receipt = one.propose(&[record(DROP), record(part)], &edges);
    let reasons: Vec<_> = receipt.refused.iter().map(|each| each.reason.starts_with("an analyst rejected")).collect();
    assert_eq!((receipt.stored, reasons), (2, vec![true; 3]));
    assert_eq!((one.basis(WRITES), one.origin(DROP)), (None, None));

    let (other, _git) = with_source();
    let edges = [edge("writes", part, BOX), edge("part-of", part, SAVE)];
    other.write(decide(EdgeKind::Writes, SAVE, BOX, false));
    assert_eq!(other.propose(&[record(part)], &edges).refused.len(), 1, "nor in the other order");
}

#[test]
fn an_agent_cannot_touch_an_analysts_work() {
    let (one, _git) = with_source();
    one.write(Change::AddRecord { draft: draft("MEM-OBJ-tin", "Tin", ""), quote: None });
    one.write(decide(EdgeKind::Related, SAVE, BOX, true));
    one.propose_all();
    assert_eq!(one.basis(RELATED), Some(Basis::Analyst));

    one.write(Change::note(DROP, "Is it ever called?", None));
    let relabelled = with(record(DROP), json!({ "label": "Something else" }));
    let receipt = one.propose(&[record("MEM-OBJ-tin"), relabelled], &[edge("part-of", "MEM-OBJ-tin", BOX)]);
    assert_eq!((receipt.stored, receipt.refused.len()), (0, 3));
}

#[test]
fn a_removed_batch_leaves_what_was_confirmed_and_only_an_analyst_restores_it() {
    let (one, _git) = with_source();
    let batch = one.propose_all().batch;
    one.settle(WRITES, true);
    let removed = one.write(Change::RemoveBatch { batch: batch.clone(), removed: true });
    assert_eq!((one.basis(WRITES), one.origin(DROP)), (Some(Basis::Analyst), None));
    assert_eq!(one.propose_all().refused.len(), 3);
    one.undo(&removed);
    assert_eq!(one.origin(DROP), Some(Origin::Agent));
    for removed in [true, false] {
        one.write(Change::RemoveBatch { batch: batch.clone(), removed });
        assert_eq!(one.origin(DROP).is_none(), removed);
    }
    assert_eq!(one.refusal(Change::RemoveBatch { batch: "none".into(), removed: true }), "there is no batch none");
}

#[test]
fn proposals_travel_in_review_files_and_are_checked_again_there() {
    let (one, git) = with_source();
    one.propose_all();
    one.settle(WRITES, false);
    let two = Analyst::reading("second", &pantry(), Some(&git));
    assert_eq!(two.pull(&one).added, ["1 edge decision", "3 proposals"]);
    assert_eq!((two.states(), two.origin(DROP)), (one.states(), Some(Origin::Agent)));

    let three = Analyst::reading("third", &pantry(), Some(&git));
    three.import(&serde_json::from_str(&one.file().to_string().replace("def drop", "def burn")).unwrap());
    assert_eq!((three.states()[0], three.origin(DROP)), (ProposalState::Lapsed, None));
}

#[test]
fn a_proposal_is_in_no_total_until_it_is_confirmed() {
    let (one, _git) = with_source();
    let totals = || {
        let session = one.session();
        let drift = Drift::of(&session, "HEAD", &Job::default()).unwrap();
        (Tally::of(&session.analysis.anchors).quotes, drift.count(DriftStatus::Same), drift.records.len())
    };
    assert_eq!(totals(), (1, 1, 1));
    one.propose_all();
    assert_eq!(totals(), (1, 1, 1));
    let report = one.exported("html", Value::Null);
    for count in ["3</b> records", "1</b> proposed by agents", "1 of 1</b> quotes", "3</b> without a verdict"] {
        assert!(report.contains(&format!("<b>{count}")), "{count}");
    }
    let memo = one.exported("memo-html", Value::Null);
    for words in ["given on 0 of 3 records", "found 1 of 1 quote", "The agent Scout made 3 proposals: 3 not reviewed."]
    {
        assert!(memo.contains(words), "{words}");
    }
    one.settle(DROP, true);
    assert_eq!(totals(), (2, 2, 2));
}

#[test]
fn a_tour_marks_a_proposed_record_and_a_set_asks_nothing_of_it() {
    let (one, _git) = with_source();
    one.propose_all();
    let tour: Value = serde_json::from_str(&one.exported("codetour", Value::Null)).unwrap();
    let naming = tour["steps"].as_array().unwrap().iter().map(|step| step["description"].as_str().unwrap());
    let naming: Vec<_> = naming.filter(|text| text.contains("Drop a recipe")).collect();
    assert_eq!(naming.len(), 2, "its own step and its chapter's");
    assert!(naming.iter().all(|text| text.contains("proposed by agent Scout")), "{naming:?}");
    assert!(!one.exported("markdown", Value::Null).contains(&format!("Route {DROP} lacks")));
}
