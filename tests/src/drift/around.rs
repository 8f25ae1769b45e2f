//! What the stores gained or lost, functions that changed around a quote, and the words for an older commit.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::Case;
use crate::support::{Desk, Git, seeded};

const BOX: &str = "\
import openai


class Box:
    def __init__(self):
        self.recipes = []

    def save(self, recipe):
        check(recipe)
        self.recipes.append(recipe)

    def names(self):
        return [recipe.name for recipe in self.recipes]


def cook(box: Box):
    box.save('soup')
    print(box.names())
";
const QUOTE: (&str, &str) = ("self.recipes.append(recipe)", "box.py");
const FORGET: &str = "    def forget(self, recipe):\n        self.recipes.remove(recipe)\n\n    def names";
const ASK: &str = "openai.OpenAI().chat.completions.create(messages=[{'role': 'user', 'content': str(box.names())}])";

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

/// Such as `Box.recipes gained writer Box.forget to box.py:13`, or `Box.save null [9,9]` for a function and an edit.
fn told(around: &Value) -> Vec<String> {
    let mut told = Vec::new();
    for store in each(&around["stores"]) {
        for access in each(&store["accesses"]) {
            let [change, role, function, only_in] = ["change", "role", "function", "only_in"].map(|key| &access[key]);
            let (first, part) = (&access["places"][0], if access["in_part"] == true { "part of " } else { "" });
            let place = format!("{}:{}", first["path"], first["line"]);
            told.push(format!("{} {change} {part}{role} {function} {only_in} {place}", store["name"]));
        }
    }
    for function in each(&around["functions"]) {
        told.extend(
            each(&function["edits"]).map(|edit| format!("{} {} {}", function["name"], edit["from"], edit["to"])),
        );
    }
    told.iter().map(|line| line.replace('"', "")).collect()
}

impl Case {
    fn around(&self, to: &str) -> Value {
        self.desk.call(&self.session.id, "drift_around", json!({"to": to}))
    }
}

fn after(files: &[(&str, &str)]) -> Vec<String> {
    let case = Case::new(&[("box.py", BOX)], &[QUOTE]);
    case.git.run(&["rm", "--quiet", "box.py"]);
    told(&case.around(&case.git.commit(files)))
}

fn after_edit(old: &str, new: &str) -> Vec<String> {
    assert!(BOX.contains(old));
    after(&[("box.py", &BOX.replace(old, new))])
}

#[test]
fn a_write_that_no_quote_covers_is_a_gained_writer() {
    assert_eq!(after_edit("    def names", FORGET), ["Box.recipes gained writer Box.forget to box.py:13"]);
}

#[test]
fn a_further_write_in_a_writer_is_told_with_its_function() {
    let told = after_edit("        check(recipe)\n", "        check(recipe)\n        self.recipes.clear()\n");
    assert_eq!(told, ["Box.recipes gained part of writer Box.save to box.py:10", "Box.save null [10,10]"]);
}

#[test]
fn readers_and_prompt_paths_come_and_go() {
    assert_eq!(after_edit("print(box.names())", ASK), ["Box.recipes gained prompt-path Box.names to box.py:13"]);
    let emptied = after_edit("[recipe.name for recipe in self.recipes]", "[]");
    assert_eq!(emptied, ["Box.recipes lost reader Box.names from box.py:13"]);

    // A second path is seen although the store had one already.
    let asking = BOX.replace("print(box.names())", ASK);
    let case = Case::new(&[("box.py", &asking)], &[QUOTE]);
    let second = format!("{asking}\n\ndef plan(box: Box):\n    {}\n", ASK.replace("names()", "recipes"));
    let wanted = ["Box.recipes gained reader plan to box.py:22", "Box.recipes gained prompt-path plan to box.py:22"];
    assert_eq!(told(&case.around(&case.git.commit(&[("box.py", &second)]))), wanted);
    let lost = told(&case.around(&case.git.commit(&[("box.py", BOX)])));
    assert_eq!(lost, ["Box.recipes lost prompt-path Box.names from box.py:13"]);
}

#[test]
fn renaming_moving_and_shifting_are_no_gain_or_loss() {
    let edits = [
        ("import openai\n", "import json\nimport openai\n\n"),
        ("save", "keep"),
        ("names", "titles"),
        ("Box", "Tin"),
        ("self.recipes", "self.cards"),
        ("        check(recipe)\n", "\n        check(recipe)\n\n"),
        ("[recipe.name for recipe in self.recipes]", "sorted(card.name for card in self.recipes)"),
    ];
    for (old, new) in edits {
        assert_eq!(after_edit(old, new), [""; 0], "{old} to {new}");
    }
    assert_eq!(after(&[("kitchen/tin.py", BOX)]), [""; 0]);
    let (class, cook) = BOX.split_once("def cook").unwrap();
    let rest = format!("from tin import Box\n\n\ndef cook{cook}");
    assert_eq!(after(&[("tin.py", class), ("box.py", &rest)]), [""; 0]);
}

#[test]
fn an_access_that_moves_into_a_helper_or_out_of_one_is_no_gain_or_loss() {
    let helped = |line: &str| {
        BOX.replace(
            "self.recipes.append(recipe)",
            &format!("self.put(recipe)\n\n    def put(self, card):\n        {line}"),
        )
    };
    let stores = |old: &str, new: &str| {
        let case = Case::new(&[("box.py", old)], &[("import openai", "box.py")]);
        told(&case.around(&case.git.commit(&[("box.py", new)])))
    };
    let moved = helped("self.recipes.append(card)");
    assert_eq!(stores(BOX, &moved), [""; 0]);
    assert_eq!(stores(&moved, BOX), [""; 0]);

    let asking = BOX.replace("print(box.names())", ASK);
    let listed = "return self.listed()\n\n    def listed(self):\n        return [recipe";
    assert_eq!(stores(&asking, &asking.replace("return [recipe", listed)), [""; 0]);

    // A helper that does more, or something else, or that the function does not call, is still told.
    let more = helped("self.recipes.append(card)\n        self.recipes.clear()");
    assert_eq!(stores(BOX, &more), ["Box.recipes gained writer Box.put to box.py:14"]);
    assert_eq!(stores(BOX, &helped("self.recipes.clear()")).len(), 2);
    assert_eq!(stores(BOX, &moved.replace("self.put(recipe)", "log(recipe)")).len(), 2);
}

#[test]
fn a_short_function_that_does_something_else_is_no_renaming() {
    let before = BOX.replace("    def names", FORGET);
    let case = Case::new(&[("box.py", &before)], &[QUOTE]);
    let next = case.git.commit(&[("box.py", &before.replace("forget", "add").replace("remove", "extend"))]);
    let wanted =
        ["Box.recipes gained writer Box.add to box.py:13", "Box.recipes lost writer Box.forget from box.py:13"];
    assert_eq!(told(&case.around(&next)), wanted);
}

#[test]
fn a_function_is_told_only_if_it_changed_and_its_quote_did_not() {
    assert_eq!(after_edit("check(recipe)", "return"), ["Box.save [9,9] [9,9]"]);
    assert_eq!(after_edit("        check(recipe)\n", ""), ["Box.save [9,9] null"]);
    assert_eq!(after_edit("append(recipe)", "append(recipe.strip())"), [""; 0]);
    assert_eq!(after_edit("'soup'", "'stew'"), [""; 0]);

    let guarded = "def save(name):\n    db.put(name)\n    if name:\n        log(name)\n        flush()\n";
    let case = Case::new(&[("db.py", guarded)], &[("db.put(name)", "db.py")]);
    let next = case.git.commit(&[("db.py", &guarded.replace("        flush", "    flush"))]);
    assert_eq!(told(&case.around(&next)), ["save [1,5] [1,5]"]);
}

#[test]
fn an_edit_of_comments_and_a_gain_from_elsewhere_say_what_they_are() {
    let case = Case::new(&[("box.py", BOX)], &[QUOTE]);
    let around = |old: &str, new: &str| case.around(&case.git.commit(&[("box.py", &BOX.replace(old, new))]));
    let comments_only = |new: &str| around("check(recipe)", new)["functions"][0]["comments_only"].clone();
    let documented = "\"\"\"Keeps it,\n        for good.\"\"\"\n        check(recipe)  # May raise.";
    assert_eq!([documented, "# check(recipe)"].map(comments_only), [true, false]);
    let indirect = |old, new| around(old, new)["stores"][0]["accesses"][0]["indirect"].clone();
    assert_eq!([indirect("print(box.names())", ASK), indirect("    def names", FORGET)], [true, false]);
}

#[test]
fn nothing_is_lost_from_a_file_that_no_longer_parses() {
    let case = Case::new(&[("box.py", BOX)], &[QUOTE]);
    let broken =
        BOX.replace("    def names(self):\n        return [recipe.name for recipe in self.recipes]", "    def ((");
    let around = case.around(&case.git.commit(&[("box.py", &broken)]));
    assert_eq!((told(&around), &around["unread"]), (vec![], &json!(["box.py"])));
}

#[test]
fn against_an_older_commit_gains_and_losses_still_run_with_time() {
    let git = Git::with(&[("box.py", BOX)]);
    let older = git.run(&["rev-parse", "HEAD"]);
    git.commit(&[("box.py", &BOX.replace("    def names", FORGET)), ("tin.py", "LID = 1\n")]);
    let case = Case::of(git, &[("self.recipes.remove(recipe)", "box.py"), ("LID = 1", "tin.py")]);
    assert_eq!(told(&case.around(&older)), ["Box.recipes gained writer Box.forget from box.py:13"]);

    let reasons = |to: &str| {
        let drift = case.drift(to);
        (json!(drift.order), Vec::from_iter(drift.anchors.into_iter().filter_map(|anchor| anchor.reason)).join("; "))
    };
    assert_eq!(reasons(&older), (json!("older"), "its lines were added later; its file was added later".into()));
    case.git.run(&["checkout", "--quiet", "-b", "aside", &older]);
    let (order, apart) = reasons(&case.git.commit(&[("other.py", "")]));
    assert!(order == "apart" && apart.ends_with("its file was not found in the other commit"), "{apart}");
}

#[test]
fn a_place_in_either_commit_is_shown_beside_its_counterpart() {
    let case = Case::new(&[("box.py", BOX)], &[QUOTE]);
    case.git.run(&["rm", "--quiet", "box.py"]);
    let to = case.git.commit(&[("tin.py", &BOX.replace("    def names", FORGET))]);
    for (side, path, line, counterpart) in [("to", "tin.py", 15, 12), ("from", "box.py", 12, 15)] {
        let place = json!({"to": to, "commit": side, "path": path, "line": line});
        let sides = case.desk.call(&case.session.id, "drift_sides_at", place);
        let shown =
            json!([sides["old"]["path"], sides["new"]["path"], sides["counterpart"], sides["new"]["differing"]]);
        assert_eq!(shown, json!(["box.py", "tin.py", counterpart, [[12, 14]]]));
    }
}

#[test]
fn the_sample_loses_one_writer_and_its_renamed_file_nothing() {
    let desk = Desk::new();
    let told = told(&desk.call(&desk.sample("errand").id, "drift_around", json!({"to": "main"})));
    let of_stores: Vec<_> = told.iter().filter(|line| line.contains(" lost ") || line.contains(" gained ")).collect();
    assert!(of_stores.len() == 1 && of_stores[0].contains("lost writer RuleBook.pin from"), "{told:?}");
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Each method is kept, renamed or dropped, and those that stay are shuffled.
    #[test]
    fn only_the_dropped_methods_are_lost(
        fates in prop::collection::vec(0..3u8, 5),
        order in Just(vec![0, 1, 2, 3, 4]).prop_shuffle(),
    ) {
        let method = |name: &str, at: usize| format!("    def {name}{at}(self):\n        self.recipes.append({at})\n\n");
        let class = |methods: String| BOX.replace("    def names", &(methods + "    def names"));
        let case = Case::new(&[("box.py", &class((0..5).map(|at| method("put", at)).collect()))], &[QUOTE]);
        let staying = order.into_iter().filter_map(|at: usize| Some(method(["put", "add"].get(fates[at] as usize)?, at)));
        let around = case.around(&case.git.commit(&[("box.py", &class(staying.collect()))]));
        let lost = |at: usize| format!("Box.recipes lost writer Box.put{at} from box.py:{}", 13 + 3 * at);
        prop_assert_eq!(told(&around), Vec::from_iter((0..5).filter(|at| fates[*at] == 2).map(lost)));
    }
}
