//! The single-file analysis.

use loci_core::model::{Basis, EdgeKind, Kind};

use super::{HUB, Pantry, anchors, says};
use crate::support::report::errors;

pub const RESULT: &str = "\
---
type: types/agentic-system-analysis-result.md
run-id: AAS-2026-09-20-pantry-01
system: Pantry
reviewed-boundary: HASH
evidence-tier: code-grounded
memory-comparison:
  scope: The recipes.
  axes:
    storage_substrate:
      assessment: known
      basis: wired
      values: [in-memory]
      records: [OBJ-1]
      note: A list.
    learning_timing:
      assessment: known
      values: [online]
      evidence:
        online: {basis: afforded, records: [RTE-1], note: At once.}
---

# Pantry agentic-system analysis

## Source register

| Source ID | Kind | Identity | Revision | Layer | Scope | Anchors | Gaps |
|---|---|---|---|---|---|---|---|
| SRC-1 | Git | `https://github.com/kitchen/pantry`; a local copy | `HASH` | implementation | all | none | none |

## Shared records

### Components

| ID | Component | Form |
|---|---|---|
| CMP-1 | The cook's model | parametric |

### Operative objects

OBJ-1 — Saved recipes, in `Box.items`. Written by RTE-1. Conclusion status: wired. SRC-1, `app/box.py:1-7`.

> self.items.append(recipe)
> --- `app/box.py` @ `HASH`

It has no limit, unlike OBJ-9.

### Routes

#### RTE-1 — Saving a recipe

Form → list. See BLOB/app/box.py.

> return True
> --- `app/box.py:4-4` @ `HASH`

## Lens outputs

OBJ-1 — is not declared again here. The specialist called it MEM-OBJ-4.

#### 3. Authority-route ledger

| Route | Function | Architectural status | Object |
|---|---|---|---|
| RTE-1 | Retention | implemented | OBJ-1 |

#### 4. Conclusion
";

#[test]
fn it_opens_with_its_records_quotes_and_profile() {
    let pantry = Pantry::new();
    let analysis = pantry.read(RESULT);
    let records = Vec::from_iter(analysis.records.values().map(|record| (&*record.id, record.kind, &*record.label)));
    assert_eq!(
        records,
        [
            ("CMP-1", Kind::Component, "The cook's model"),
            ("OBJ-1", Kind::Object, "Saved recipes, in Box.items"),
            ("RTE-1", Kind::Route, "Saving a recipe"),
        ]
    );
    assert_eq!(anchors(&analysis), ["app/box.py:3-3 exact", "app/box.py:4-4 exact"]);
    assert_eq!(Vec::from_iter(analysis.anchors.iter().map(|anchor| anchor.subject())), [Some("OBJ-1"), Some("RTE-1")]);
    assert_eq!((analysis.subject.url.as_deref(), analysis.commit.as_ref()), (Some(HUB), Some(&pantry.commit)));
    assert_eq!(analysis.known("obj-1").unwrap(), "OBJ-1");

    let findings = analysis.profile.iter().flat_map(|profile| &profile.axes).flat_map(|axis| axis.findings());
    let findings =
        Vec::from_iter(findings.map(|found| format!("{} {} {:?}", found.value, found.strength, found.records)));
    assert_eq!(findings, ["in-memory wired [\"OBJ-1\"]", "online afforded [\"RTE-1\"]"]);

    let writes = analysis.edges.iter().find(|edge| edge.kind == EdgeKind::Writes).unwrap();
    assert_eq!((&*writes.id, writes.grounds.len(), analysis.ledger.len()), ("writes:RTE-1>OBJ-1", 2, 1));
    assert!(errors(&analysis).is_empty() && says(&analysis, "OBJ-9 is cited") && !analysis.knows("MEM-OBJ-4"));
}

#[test]
fn a_quote_that_does_not_hold_is_an_error() {
    let analysis = Pantry::new().read(&RESULT.replace("> return True", "> return False"));
    assert!(
        matches!(errors(&analysis)[..], [(54, message)] if message.contains("is missing")),
        "{:?}",
        analysis.problems
    );
}

#[test]
fn an_attribution_may_shorten_the_commit() {
    let pantry = Pantry::new();
    let (short, wrong) = (pantry.commit[..7].to_uppercase(), format!("{}x", &pantry.commit[..7]));
    for (name, verified) in [(&short[..], 2), (&short[..3], 0), (&wrong, 0), ("0000000", 0)] {
        assert_eq!(pantry.read(&RESULT.replace("@ `HASH`", &format!("@ `{name}`"))).verified(), verified, "{name}");
    }
}

#[test]
fn a_ledger_that_saves_columns_gives_edges() {
    let pantry = Pantry::new();
    let edges = |lead: &str, header: &str, row: &str| {
        let head = RESULT[..RESULT.find("| Route | Function").unwrap()].replace(" Written by RTE-1.", "");
        let head = head.replace("## Lens outputs", "BAP-1 — The cook's prompt.\n\n## Lens outputs");
        let rule = "|---".repeat(header.split('|').count());
        let analysis = pantry.read(&format!("{head}{lead}\n\n| {header} |\n{rule}|\n| {row} |\n"));
        assert!(!analysis.ledger[0].has_mismatch());
        let directed = analysis.edges.iter().filter(|edge| edge.kind.is_directed() && edge.basis > Basis::Suggested);
        Vec::from_iter(directed.map(|edge| format!("{} {:?}", edge.id, edge.basis))).join(", ")
    };
    let (stated, inferred) = ("writes:RTE-1>OBJ-1 Stated", "writes:RTE-1>OBJ-1 Inferred");
    let header = "Route/function | Architectural status | Object/update | Evidence; claims; mismatch";
    for (row, expected) in [
        ("RTE-1 retention | implemented | OBJ-1; no change | SRC-1", stated),
        ("See RTE-1, its first part — Retention | Implemented; a list only | OBJ-1 | SRC-1", stated),
        ("RTE-1 / check before retention | implemented | OBJ-1 | SRC-1", ""),
        ("RTE-1 / retention | implemented; doctrine only on disk | OBJ-1 | SRC-1", ""),
    ] {
        assert_eq!(edges("", header, row), expected, "{row}");
    }
    let (header, all) = ("Route | Function | Target | Force", "Every row has architectural status **implemented**");
    for (lead, force, expected) in [
        (format!("{all}."), "none", inferred),
        (format!("{all}."), "through BAP-1", &format!("{inferred}, reaches:RTE-1>BAP-1 Inferred")),
        (format!("{all}."), "doctrine only", ""),
        (format!("{all}, except those on the README."), "none", ""),
        (String::new(), "none", ""),
    ] {
        assert_eq!(edges(&lead, header, &format!("RTE-1 | retention | Keeps OBJ-1 | {force}")), expected, "{lead}");
    }
}

#[test]
fn its_front_matter_may_be_json() {
    let pantry = Pantry::new();
    let front = serde_json::json!({
        "type": "types/agentic-system-analysis-result.md",
        "run-id": "AAS-2026-09-27-pantry-02",
        "reviewed-boundary": "HASH",
        "memory-comparison": {"axes": {"lineage": {"assessment": "known", "values": ["authored"], "records": []}}},
    });
    let body = &RESULT[RESULT.find("\n# Pantry").unwrap()..];
    for json in [format!("{front:#}"), format!("{front}")] {
        let analysis = pantry.read(&format!("---\n{json}\n---\n{body}"));
        assert_eq!(analysis.subject.run_id.as_deref(), Some("AAS-2026-09-27-pantry-02"));
        assert_eq!(analysis.profile.as_ref().unwrap().axes[0].values, ["authored"]);
        assert_eq!((analysis.records.len(), analysis.verified()), (3, 2));
    }
}

#[test]
fn the_status_of_one_condition_does_not_sum_a_record_up() {
    let status = |later: &str| {
        let analysis =
            Pantry::new().read(&RESULT.replace("\n## Lens outputs", &format!("\n{later}\n\n## Lens outputs")));
        ["OBJ-1", "RTE-1"].map(|id| analysis.records[id].status.clone())
    };
    assert_eq!(
        status("Condition 1, stored text, conclusion status: observed for OBJ-1."),
        [Some("wired".into()), None]
    );
    assert_eq!(status("Implementation conclusion status: afforded.")[1].as_deref(), Some("afforded"));
}
