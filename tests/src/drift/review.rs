//! What analysts have said, held against drift.

use loci_core::review::{Change, Verdict};
use serde_json::{Value, json};

use super::{Case, told};

const KEEP: &str = "def keep(name):\n    db.put(name, text)\n";

fn accept(case: &Case, to: &str, anchor: usize, place: Value) -> loci_core::Result<Value> {
    case.desk.try_call(&case.session.id, "drift_accept", json!({"to": to, "anchor": anchor, "place": place}))
}

fn case() -> Case {
    let files = [("box.py", "import db\ndb.put(name, text)\nready = True\n"), ("tin.py", KEEP)];
    Case::new(&files, &[("db.put(name, text)", "box.py")])
}

#[test]
fn an_accepted_suggestion_is_followed_on_until_it_is_taken_back() {
    let case = case();
    let sibling = case.git.commit(&[("box.py", "import db\nready = True\n")]);
    assert_eq!(case.after(&[]), "gone ?tin.py:2");
    assert!(accept(&case, "main", 0, json!({"path": "tin.py", "lines": [2, 3]})).is_err());
    assert!(accept(&case, "main", 1, json!({"path": "tin.py", "lines": [2, 2]})).is_err());
    accept(&case, "main", 0, json!({"path": "tin.py", "lines": [2, 2]})).unwrap();
    let anchor = &case.drift("main").anchors[0];
    assert_eq!((told(anchor), anchor.accepted.as_deref()), ("moved tin.py:2".into(), Some("first reviewer")));
    // It says nothing of commits that do not follow from the one that it was made for.
    assert_eq!(told(&case.drift(&sibling).anchors[0]), "gone ?tin.py:2");

    assert_eq!(case.after(&[("tin.py", &format!("import db\n{KEEP}"))]), "moved tin.py:3");
    assert_eq!(case.after(&[("tin.py", &KEEP.replace("text", "text, ttl"))]), "changed tin.py:2");
    accept(&case, "main", 0, Value::Null).unwrap();
    assert_eq!(case.after(&[]), "gone ?tin.py:2");
}

#[test]
fn accepting_a_near_match_gives_it_a_place_but_it_is_still_a_change() {
    let case = case();
    assert_eq!(
        case.after(&[("box.py", "import db\nready = True\n"), ("tin.py", &KEEP.replace("text", "text, ttl"))]),
        "gone ?tin.py:2"
    );
    accept(&case, "main", 0, json!({"path": "tin.py", "lines": [2, 2]})).unwrap();
    assert_eq!(case.after(&[]), "changed tin.py:2");
}

#[test]
fn only_confirmed_records_whose_code_changed_need_another_look() {
    let quotes = ["a = 1", "b = 2", "c = 3", "d = 4"].map(|text| (text, "a.py"));
    let case = Case::new(&[("a.py", "a = 1\nb = 2\nc = 3\nd = 4\n")], &quotes);
    for (index, verdict) in [Verdict::Confirmed, Verdict::Confirmed, Verdict::Disputed].into_iter().enumerate() {
        let note = Change::note(&format!("MEM-OBJ-box{index}"), "", Some(verdict));
        case.desk.app.write(&case.session.id, vec![note]).unwrap();
    }
    let drift = case.drift(&case.git.commit(&[("a.py", "# top\na = 1\nb = 20\nc = 30\nd = 40\n")]));
    let again: Vec<_> =
        drift.records.iter().filter(|record| record.needs_another_look()).map(|record| &record.id).collect();
    assert_eq!(again, ["MEM-OBJ-box1"]);
}
