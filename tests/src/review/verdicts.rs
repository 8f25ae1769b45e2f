//! A verdict counts for as long as its record means what it did.

use super::*;

const BODY: &str = "\
A recipe goes when `age > limit`, or if size < 9 and cost > 2. Its score is -1, or 1.5 for a `List<Recipe>`.
See [the guide](https://example.invalid/a) and *this* now here.

![The flow](flow.png) is in [the module](app/box.py), in [another][tin] and in __init__.py. It holds 2*3*4 of them.

![](https://example.invalid/chart.png)

[tin]: app/tin.py

- first
- second

| Key | Value |
|---|---|
| a b | c |

```
if old:
    drop()
keep()
```

> if full:
>     drop()
> save()
> --- `box.py:1-3`
";

fn report(body: &str) -> String {
    memory(&format!(
        "#### {BOX}\nLabel: Box for C++\n\n{body}\n#### {CLAIM}\nLabel: Keeps everything\n\n{CLAIM_TEXT}\n"
    ))
}

/// One analyst with a verdict of today, and one with the same verdict as the first release wrote it.
fn confirming() -> [Analyst; 2] {
    let [one, two] = ["first", "second"].map(|name| Analyst::reading(name, &report(BODY), None));
    one.write(judge(BOX, Verdict::Confirmed));
    let mut file = one.file();
    file["revisions"][0]["body"]["on"].as_object_mut().unwrap().remove("seal").unwrap();
    two.import(&file);
    [one, two]
}

fn assert_standing(changes: &[(&str, &str)], standing: &str, confirmed: usize) {
    for analyst in confirming() {
        for (old, new) in changes {
            assert!(report(BODY).contains(old), "{old}");
            analyst.reopen(&report(BODY).replace(old, new), None);
            let review = analyst.review();
            assert_eq!(review["threads"][0]["on"]["standing"], standing, "{old} → {new}");
            assert_eq!(review["tally"]["confirmed"], confirmed);
        }
        analyst.reopen(&report(BODY), None);
        assert_eq!(analyst.review()["tally"]["confirmed"], 1);
    }
}

#[test]
fn any_change_of_meaning_makes_a_verdict_stale() {
    let changes = [
        ("age > limit", "age < limit"),
        ("age > limit", "age >= limit"),
        ("is -1", "is 1"),
        ("1.5", "15"),
        ("< 9 and cost >", "< 9 or weight >"),
        ("<Recipe>", "<Secret>"),
        ("now here", "nowhere"),
        ("*this*", "~~this~~"),
        ("C++", "C#"),
        ("invalid/a", "invalid/b"),
        ("flow.png", "plan.png"),
        ("chart.png", "graph.png"),
        ("![The flow]", "[The flow]"),
        ("(app/box.py)", "(app/jar.py)"),
        ("app/tin.py", "app/jar.py"),
        ("2*3*4", "234"),
        ("2*3*4", "2**3**4"),
        ("__init__.py", "init.py"),
        ("- second", "  - second"),
        ("| a b | c |", "| a | b c |"),
        ("\nkeep()", "\n    keep()"),
        ("> save()", ">     save()"),
        ("`box.py:", "`tin.py:"),
        (":1-3`", ":7-9`"),
    ];
    assert_standing(&changes, "changed", 0);
}

#[test]
fn layout_is_forgiven() {
    let changes = [
        ("\n", "\r\n"),
        (", or if", ",\nor  if"),
        ("\nSee", " See"),
        ("*this*", "_this_"),
        ("*this*", "this"),
        ("of them.", "of **them**."),
        ("(app/box.py)", "(<./app/box.py>)"),
        ("[another][tin]", "[another](app/tin.py)"),
        ("is in [the module]", "is\nin [the\nmodule]"),
        ("- first\n- second", "* first\n\n* second"),
        ("|---|---|\n| a b | c |", "| :-- | ----- |\n| a b | c     |"),
        ("    drop()\nkeep", "  drop()\nkeep"),
        ("> if full:\n>     drop()\n> save()\n> ---", "> if full: drop() save() ---"),
        ("## Shared records", "A new paragraph.\n\n## Shared records"),
        (CLAIM_TEXT, "Another record has changed."),
    ];
    assert_standing(&changes, "current", 1);
}

#[test]
fn a_verdict_on_a_draft_goes_stale_when_a_sign_in_it_is_edited() {
    let one = Analyst::of_pantry("first");
    let jar = |text| draft("MEM-OBJ-jar", "Jar", text);
    let added = one.write(Change::AddRecord { draft: jar("It holds while a < b."), quote: None });
    one.write(judge("MEM-OBJ-jar", Verdict::Confirmed));
    let edited =
        one.write(Change::EditRecord { seen: added.revisions[0].clone(), draft: jar("It holds while a > b.") });
    assert_eq!(one.review()["verdicts"], json!([]));
    one.undo(&edited);
    assert_eq!(one.review()["tally"]["confirmed"], 1);
}

#[test]
fn a_draft_is_held_to_its_addresses_and_to_marks_inside_its_words() {
    for (old, new) in [("See ![it](a.png).", "See ![it](b.png)."), ("It holds 2*3*4.", "It holds 234.")] {
        let one = Analyst::of_pantry("first");
        let added = one.write(Change::AddRecord { draft: draft("MEM-OBJ-jar", "Jar", old), quote: None });
        one.write(judge("MEM-OBJ-jar", Verdict::Confirmed));
        assert_eq!(one.review()["tally"]["confirmed"], 1);
        one.write(Change::EditRecord { seen: added.revisions[0].clone(), draft: draft("MEM-OBJ-jar", "Jar", new) });
        assert_eq!(one.review()["verdicts"], json!([]), "{new}");
    }
}

#[test]
fn a_verdict_on_copied_text_holds_for_its_markdown_unless_a_sign_differs() {
    let text = "A recipe goes when age > limit.";
    let copy = crate::support::report::copied(&format!(
        "{BOX}\nLabel: Box for C++\n\n{text} {BOX_TEXT}\n\n{CLAIM}\nLabel: Keeps everything\n\n{CLAIM_TEXT}\n"
    ));
    let one = Analyst::reading("first", &copy, None);
    one.write(judge(BOX, Verdict::Confirmed));
    for (operator, confirmed) in [("<", 0), (">", 1)] {
        one.reopen(&report(&format!("A recipe goes when `age {operator} limit`. {BOX_TEXT}\n")), None);
        assert_eq!(one.review()["tally"]["confirmed"], confirmed);
    }
}
