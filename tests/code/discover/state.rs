use super::support::find;

#[test]
fn a_collection_on_a_long_lived_object() {
    let found = find(&[(
        "box.py",
        r#"
class Box:
    def __init__(self):
        self.dishes = []
        self.limit = 3
    def add(self, dish):
        if dish not in self.dishes:
            self.dishes.append(dish)
    def trim(self):
        self.dishes = self.dishes[-self.limit:]
    def size(self):
        return len(self.dishes)

class RatedBox(Box):
    def praise(self):
        for dish in self.dishes:
            dish["stars"] += 1
    def last(self):
        return self.dishes[-1]
"#,
    )]);
    assert_eq!(found.names(), ["Box.dishes"]);
    assert_eq!(
        found.summary("Box.dishes"),
        "in-memory; writes: Box.add Box.trim RatedBox.praise; reads: RatedBox.last"
    );
}

#[test]
fn results_and_clients_are_no_stores() {
    let go = r#"
package box

type Box struct{ dishes []string }
type Report struct{ Lines []string }

func (b *Box) Add(dish string) { b.dishes = append(b.dishes, dish) }

func (b *Box) Report() Report {
	report := Report{}
	for _, dish := range b.dishes {
		report.Lines = append(report.Lines, dish)
	}
	return report
}
"#;
    let script = r#"
const client = connect();
export function rename(id) { client.users.update(id); return client.users.list(); }
"#;
    let found = find(&[("box/box.go", go), ("client.ts", script)]);
    assert_eq!(found.names(), ["Box.dishes"]);
    assert_eq!(found.summary("Box.dishes"), "in-memory; writes: Box.Add; reads: Box.Report");
}

#[test]
fn a_fixed_key_is_a_column() {
    let found = find(&[(
        "box.py",
        r#"
class Box:
    def __init__(self):
        self.state = {}
    def put(self, key, value):
        self.state[key] = value
    def menu(self):
        return self.state.get("dishes")

def cook(box: Box, dish):
    box.put("dishes", dish)

def invite(box: Box, guest):
    box.put("guests", guest)
"#,
    )]);
    assert_eq!(found.summary("Box.state"), "in-memory; writes: cook[dishes] invite[guests]; reads: Box.menu[dishes]");
}

#[test]
fn a_key_is_followed_as_far_as_a_path_and_one_that_rests_on_itself_is_no_column() {
    let names: String = (1..=20).map(|step| format!("KEY_{step} = KEY_{}\n", step - 1)).collect();
    let source = r#"
class Box:
    def __init__(self):
        self.state = {}
        self.rows = []
        self.seen = {}
    def put(self, key, value):
        self.state[key] = value
    def save(self, text):
        self.rows.append({"text": text})
        self.seen[text] = 1
    def again(self):
        self.save(self.rows.pop()["text"])
        return self.state, self.seen

def cook(box: Box, dish):
    box.put(KEY_20, dish)
"#;
    let found = find(&[("box.py", &format!("KEY_0 = 'dishes'\n{names}{source}"))]);
    assert_eq!(found.summary("Box.state"), "in-memory; writes: Box.put[dishes]; reads: Box.again");
    assert_eq!(found.summary("Box.seen"), "in-memory; writes: Box.save; reads: Box.again");
}

#[test]
fn a_local_counts_if_a_loop_carries_it_across_model_calls() {
    let found = find(&[(
        "cook.py",
        r#"
import litellm

def ask(history):
    parts = []
    for turn in history:
        parts.append(turn)
    return litellm.completion(messages=parts)

def run():
    history = []
    while True:
        answer = ask(history)
        history.append(answer)
"#,
    )]);
    assert_eq!(found.names(), ["run.history"]);
    assert_eq!(found.summary("run.history"), "in-memory; writes: run; reads: ask run");
}

#[test]
fn a_closure_keeps_what_its_handlers_share() {
    let found = find(&[(
        "plugin.ts",
        r#"
export default function (host) {
  const notes: string[] = [];
  host.on("turn_end", (turn) => { notes.push(turn.text); });
  host.on("turn_start", () => ({ systemPrompt: notes.join("\n") }));
}
"#,
    )]);
    let [notes] = found.discovery.stores() else { panic!("{:?}", found.names()) };
    assert!(found.summary(&notes.name).ends_with("writes: on turn_end; reads: on turn_start"));
    assert_eq!(notes.path_to_model.last().unwrap().what, "given to a model's host as systemPrompt");
}

#[test]
fn objects_of_one_class_made_side_by_side_are_told_apart() {
    let found = find(&[(
        "pantry.py",
        r#"
class Shelf:
    def __init__(self, path):
        self.path = path
    def put(self, text):
        self.flush(text)
    def flush(self, text):
        open(self.path, "a").write(text)
    def all(self):
        return open(self.path).read()

class Pantry:
    def __init__(self):
        self.dishes = Shelf("dishes.txt")
        self.guests = Shelf("guests.txt")
    def cook(self, dish):
        self.dishes.put(dish)
    def invite(self, guest):
        self.guests.put(guest)
    def menu(self):
        return describe(self.dishes)

def describe(shelf):
    return shelf.all()
"#,
    )]);
    assert_eq!(found.summary("Pantry.dishes"), "files; writes: Pantry.cook; reads: describe");
    assert_eq!(found.summary("Pantry.guests"), "files; writes: Pantry.invite; reads:");
}

#[test]
fn taking_an_element_out_reads_it_unless_it_is_dropped() {
    let found = find(&[(
        "box.py",
        r#"
class Box:
    def __init__(self):
        self.dishes = []
    def trim(self):
        self.dishes.pop(0)
    def serve(self):
        return self.dishes.pop()
"#,
    )]);
    assert_eq!(found.summary("Box.dishes"), "in-memory; writes: Box.trim Box.serve; reads: Box.serve");
}

#[test]
fn an_algorithm_s_state_is_unlikely_in_a_program_whose_memory_reaches_a_model() {
    let class = |name: &str| {
        format!(
            "class {name}:\n    def __init__(self):\n        self.rules = []\n    def add(self, rule):\n        self.rules.append(rule)\n    def all(self):\n        return self.rules\n{name}().add(1)\n"
        )
    };
    let cook = format!("import litellm\n{}litellm.completion(Cook().all())\n", class("Cook"));
    let found = find(&[("cook.py", &cook), ("solver.py", &class("Solver").replace("rules", "facts"))]);
    assert_eq!(["Cook.rules", "Solver.facts"].map(|name| found.store(name).likely), [true, false]);
}

#[test]
fn a_change_through_a_lock_s_guard_is_a_write() {
    let source = r#"
use std::{collections::HashMap, sync::{Arc, RwLock}};
struct Pantry { dishes: Arc<RwLock<HashMap<String, String>>> }
impl Pantry {
    fn put(&self, name: String, dish: String) {
        let mut dishes = self.dishes.write().unwrap();
        dishes.insert(name, dish);
    }
    fn reset(&self, all: HashMap<String, String>) {
        let mut dishes = self.dishes.write().expect("no panic");
        *dishes = all;
    }
    fn first(&self) -> Option<String> {
        let dishes = self.dishes.write().unwrap();
        dishes.values().next().cloned()
    }
}
"#;
    let summary = find(&[("src/lib.rs", source)]).summary("Pantry.dishes");
    assert_eq!(summary, "in-memory; writes: Pantry.put Pantry.reset; reads: Pantry.first");
}

#[test]
fn a_function_that_changes_its_first_argument_writes_it() {
    let python = r#"
import heapq

class Box:
    def __init__(self):
        self.recipes = {}
    def add(self, recipe):
        self.recipes[recipe.id] = recipe
    def amend(self, id, key, value):
        recipe = self.recipes[id]
        setattr(recipe, key, value)
    def queue(self, orders):
        heapq.heappush(orders, self.recipes)
"#;
    let summary = find(&[("box.py", python)]).summary("Box.recipes");
    assert_eq!(summary, "in-memory; writes: Box.add Box.amend; reads: Box.queue");

    let script = r#"
export class Box {
  recipes = {};
  merge(more) { Object.assign(this.recipes, more); }
  copy() { return Object.assign({}, this.recipes); }
  hand(cook) { cook.assign(this.recipes); }
}
"#;
    let summary = find(&[("box.js", script)]).summary("Box.recipes");
    assert_eq!(summary, "in-memory; writes: Box.merge; reads: Box.copy Box.hand");
}
