use super::support::find;

#[test]
fn a_helper_leaves_the_store_to_its_callers() {
    let found = find(&[(
        "pantry.py",
        r#"
import json, os

def save(path, data):
    with open(path, "w") as f:
        json.dump(data, f)

def load(path):
    with open(path) as f:
        return json.load(f)

def keep_recipes(root, recipes):
    save(os.path.join(root, "recipes.json"), recipes)

def keep_guests(root, guests):
    save(root + "/guests.json", guests)

def recipes(root):
    return load(f"{root}/recipes.json")
"#,
    )]);
    assert_eq!(found.summary("recipes.json"), "files; writes: keep_recipes; reads: load");
    assert_eq!(found.summary("guests.json"), "files; writes: keep_guests; reads:");
    let via = &found.store("guests.json").writes[0].via;
    assert_eq!(found.line(&via[0].path, via[0].line), r#"with open(path, "w") as f:"#);
}

#[test]
fn a_path_is_spelled_through_fields_arguments_and_defaults() {
    let found = find(&[(
        "pantry.py",
        r#"
import os
from pathlib import Path

class Shelf:
    def __init__(self, root, name, owner=None):
        self.root = Path(root)
        self.list_path = self.root / f"{name}.txt"
        self.owner = owner or "guest"

    def add(self, item):
        with self.list_path.open("a") as f:
            f.write(item)

    def items(self):
        return self.list_path.read_text()

    def note(self, title, text):
        (self.root / "notes" / f"{title}.md").write_text(text)

    def notes(self):
        return [path.read_text() for path in (self.root / "notes").glob("*.md")]

    def sign(self):
        with open(os.path.join(self.root, f"{self.owner}_visits.csv"), mode="w") as f:
            f.write("")

shelf = Shelf(os.getenv("HOME"), "shopping")
"#,
    )]);
    assert_eq!(found.summary("shopping.txt"), "files; writes: Shelf.add; reads: Shelf.items");
    assert_eq!(found.summary("notes/*.md"), "files; writes: Shelf.note; reads: Shelf.notes");
    assert_eq!(found.summary("*_visits.csv"), "files; writes: Shelf.sign; reads:");
}

#[test]
fn a_collection_and_the_file_that_it_is_saved_to_are_one_store() {
    let found = find(&[(
        "box.ts",
        r#"
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "path";

export class Box {
  private recipes: string[] = [];
  private file: string;
  constructor(folder: string) {
    this.file = path.join(folder, "recipes.json");
    this.recipes = JSON.parse(readFileSync(this.file, "utf8"));
  }
  add(recipe: string) {
    this.recipes.push(recipe);
    this.save();
  }
  find(word: string) {
    return this.recipes.filter((recipe) => recipe.includes(word));
  }
  private save() {
    writeFileSync(`${this.file}.tmp`, JSON.stringify(this.recipes));
    renameSync(`${this.file}.tmp`, this.file);
  }
}
"#,
    )]);
    assert_eq!(found.names(), ["recipes.json"]);
    assert_eq!(found.store("recipes.json").also, ["Box.recipes"]);
    assert_eq!(found.summary("recipes.json"), "files; writes: Box.add Box.save; reads: Box.constructor Box.find");
}

#[test]
fn go_flags_say_whether_a_file_is_written() {
    let found = find(&[(
        "diary/diary.go",
        r#"
package diary

import ("fmt"; "os"; "path/filepath")

const Name = "diary.jsonl"

type Diary struct{ root string }

func (d *Diary) path() string { return filepath.Join(d.root, Name) }

func (d *Diary) Append(line string) error {
	f, err := os.OpenFile(d.path(), os.O_APPEND|os.O_WRONLY, 0o644)
	if err != nil { return err }
	_, err = f.WriteString(line)
	return err
}

func (d *Diary) All() ([]byte, error) { return os.ReadFile(d.path()) }

func (d *Diary) Day(n int) ([]byte, error) { return os.ReadFile(fmt.Sprintf("%s/days/%d.md", d.root, n)) }
"#,
    )]);
    assert_eq!(found.summary("diary.jsonl"), "files; writes: Diary.Append; reads: Diary.All");
    assert_eq!(found.summary("days/*.md"), "files; writes:; reads: Diary.Day");
}

#[test]
fn rust_files() {
    let found = find(&[(
        "src/lib.rs",
        r#"
use std::fs;
use std::path::Path;

pub fn keep(root: &Path, text: &str) { fs::write(root.join("menu.md"), text).unwrap(); }
pub fn recall(root: &Path) -> String { fs::read_to_string(root.join("menu.md")).unwrap() }
"#,
    )]);
    assert_eq!(found.summary("menu.md"), "files; writes: keep; reads: recall");
}

#[test]
fn loading_in_order_to_write_back_is_no_read() {
    let found = find(&[(
        "tally.py",
        r#"
import json

def count(dish):
    with open("tally.json") as f:
        tally = json.load(f)
    tally[dish] = 1
    with open("tally.json", "w") as f:
        json.dump(tally, f)
"#,
    )]);
    assert_eq!(found.summary("tally.json"), "files; writes: count; reads:");
    assert!(found.store("tally.json").reads[0].incidental);
}

#[test]
fn memory_comes_before_settings_and_examples_and_tests_are_left_out() {
    let pair = |name: &str| {
        format!("def put(x):\n    open('{name}', 'w').write(x)\ndef get():\n    return open('{name}').read()\n")
    };
    let texts = ["config.json", "demo.json", "fixture.json", "notes.md"].map(pair);
    let paths = ["a.py", "examples/b.py", "tests/c.py", "d.py"];
    let found = find(&std::array::from_fn::<_, 4, _>(|n| (paths[n], texts[n].as_str())));
    let likely: Vec<_> = found.discovery.stores().iter().map(|store| (store.name.as_str(), store.likely)).collect();
    assert_eq!(likely, [("notes.md", true), ("config.json", false), ("demo.json", false)]);
    assert!(found.store("notes.md").writes[0].uncalled);
}

#[test]
fn filling_a_collection_from_its_file_is_a_read() {
    let found = find(&[(
        "box.py",
        r#"
import json

class Box:
    def load(self):
        self.recipes = json.load(open("recipes.json"))
    def add(self, recipe):
        self.recipes.append(recipe)
        json.dump(self.recipes, open("recipes.json", "w"))
"#,
    )]);
    assert_eq!(found.summary("recipes.json"), "files; writes: Box.add; reads: Box.load");
}

#[test]
fn a_guard_leaves_a_path_its_name() {
    let found = find(&[(
        "box/box.go",
        r#"
package box

import ("os"; "path/filepath")

type Box struct{ Root string }

func resolveInside(root string, path string) (string, error) {
	if path == "" {
		return root, nil
	}
	return confine(root, path)
}

func (b *Box) Keep(data []byte) {
	path, _ := resolveInside(b.Root, filepath.Join(".pantry", "dishes.json"))
	os.WriteFile(path, data, 0600)
}
"#,
    )]);
    assert_eq!(found.names(), ["dishes.json"]);
}

#[test]
fn saving_several_collections_reads_none_of_them() {
    let found = find(&[(
        "pantry.py",
        r#"
import json

class Pantry:
    def __init__(self):
        self.dishes = []
        self.guests = []
    def cook(self, dish):
        self.dishes.append(dish)
    def invite(self, guest):
        self.guests.append(guest)
    def menu(self):
        return self.dishes
    def save(self):
        write_out(json.dumps({"dishes": self.dishes, "guests": self.guests}), open("pantry.json", "w"))
    def load(self):
        data = json.load(open("pantry.json"))
        self.dishes = data["dishes"]
        self.guests = data["guests"]

def write_out(text, file):
    file.write(text)
"#,
    )]);
    assert!(found.summary("pantry.json").ends_with("; reads: Pantry.menu[dishes]"), "{}", found.summary("pantry.json"));
}

#[test]
fn a_file_that_is_opened_for_both_is_what_its_handle_is_used_for() {
    let python = r#"
def show():
    with open("menu.md", "r+") as f:
        return f.read()

def extend(dish):
    with open("menu.md", "a+") as f:
        f.write(dish)

def swap(dish):
    with open("menu.md", "r+") as f:
        old = f.readlines()
        f.write(dish)
    return old
"#;
    assert_eq!(find(&[("menu.py", python)]).summary("menu.md"), "files; writes: extend swap; reads: show swap");
}

#[test]
fn built_copies_are_left_out_unless_there_is_no_source() {
    let source = "import fs from 'fs';\nexport function keep() { fs.writeFileSync('menu.md', ''); }\n";
    let bundle = format!("var __toCommonJS = (module) => module;\n{source}");
    let paths = |files: &[(&str, &str)]| -> Vec<String> {
        find(files).store("menu.md").writes.iter().map(|site| site.path.clone()).collect()
    };
    assert_eq!(paths(&[("dist/index.js", source), ("main.js", &bundle), ("src/index.ts", source)]), ["src/index.ts"]);
    assert_eq!(paths(&[("dist/index.js", source)]), ["dist/index.js"]);
}

#[test]
fn a_path_is_spelled_through_an_object_of_paths_and_not_named_by_a_stand_in() {
    let found = find(&[(
        "book.ts",
        r#"
import fs from "fs";
import path from "path";
type Places = { pages: string };
const places = (root: string): Places => ({ pages: path.join(root, "pages") });
export function keep(root: string, page) {
  fs.writeFileSync(path.join(places(root).pages, page.title || "unnamed"), page.text);
}
"#,
    )]);
    assert_eq!(found.names(), ["pages/*"]);
}

#[test]
fn an_option_is_its_default_and_a_vague_one_is_each_script_s_own() {
    let learn = r#"
def main(args):
    open(args.rules_file, "a")
    open(f"{args.model}_scores.json", "w")
    open(args.output_path, "w")

parser.add_argument("-r", "--rules-file", default="out/rules.txt")
parser.add_argument("--model", default="small-1.5")
"#;
    let act = "def main(args):\n    open(args.output_path, 'w')\n    return open(args.rules_file).read()\n";
    let found = find(&[("learn.py", learn), ("act.py", act)]);
    assert_eq!(found.summary("rules.txt"), "files; writes: main; reads: main");
    assert_eq!(found.summary("*_scores.json"), "files; writes: main; reads:");
    assert_eq!(found.names().iter().filter(|name| **name == "{output_path}").count(), 2);
}

#[test]
fn a_file_call_under_another_name_and_a_listing_helper() {
    let go = "package box\nimport \"os\"\nvar slurp = os.ReadFile\nfunc Menu() ([]byte, error) { return slurp(\"menu.md\") }\n";
    let script = r#"
import { readFile as slurp } from "fs/promises";
function listFiles(folder) { const all = []; descend(folder, all); return all; }
export async function pages(root) {
  for (const file of listFiles(`${root}/pages`)) console.log(await slurp(file));
}
"#;
    let found = find(&[("box/box.go", go), ("pages.ts", script)]);
    assert_eq!(found.summary("menu.md"), "files; writes:; reads: Menu");
    assert_eq!(found.summary("pages/*"), "files; writes:; reads: pages");
}

#[test]
fn markdown_that_is_only_written_is_likely_and_a_log_of_data_is_not() {
    let found =
        find(&[("cook.py", "def keep(day):\n    open(f'diary/{day}.md', 'a')\n    open('out.csv', 'a')\n\nkeep(1)\n")]);
    assert_eq!(["diary/*.md", "out.csv"].map(|name| found.store(name).likely), [true, false]);
}

#[test]
fn many_tables_leave_room_for_the_files_beside_them() {
    let pair = |n| {
        format!(
            "def put{n}(db):\n    db.execute('INSERT INTO t{n} VALUES (1)')\ndef get{n}(db):\n    return db.execute('SELECT * FROM t{n}')\n"
        )
    };
    let tables: String = (0..12).map(pair).collect();
    let files = "def put():\n    open('dishes.json', 'w')\ndef get():\n    return open('dishes.json').read()\nput()\n";
    assert!(find(&[("db.py", &tables), ("box.py", files)]).names()[..10].contains(&"dishes.json"));
}

#[test]
fn further_libraries_of_files() {
    let python = r#"
import frontmatter
from pathlib import Path
from langchain_community.vectorstores import FAISS

def keep(draft, index):
    Path(draft).replace("menu.md")
    index.save_local("tastes")

def recall():
    return frontmatter.load("menu.md"), FAISS.load_local("tastes")
"#;
    let script = "import { globSync } from 'glob';\nexport const pages = () => globSync('pages/*.md');\n";
    let found = find(&[("cook.py", python), ("pages.ts", script)]);
    assert_eq!(["menu.md", "tastes"].map(|name| found.summary(name)), ["files; writes: keep; reads: recall"; 2]);
    assert_eq!(found.summary("pages/*.md"), "files; writes:; reads: pages");
}

#[test]
fn a_helper_that_writes_and_searches_reads_for_each_caller() {
    let text = r#"
def nearest(path, dish):
    open(path, "a").write(dish)
    return sorted(open(path))

def lunch():
    note(nearest("lunches.txt", "soup"))

def dinner():
    note(nearest("dinners.txt", "stew"))
"#;
    assert_eq!(find(&[("cook.py", text)]).summary("lunches.txt"), "files; writes: lunch; reads: lunch");
}

#[test]
fn what_save_writes_its_load_reads() {
    let text = r#"
class Book:
    def save(self, path):
        open(path, "w")
    @classmethod
    def load(cls, path):
        return open(path).read()

def dump_wines(wines, path):
    open(path, "w")
def load_wines(path):
    return open(path).read()

def save_json(path, data):
    open(path, "w")
def load_json(path):
    return open(path).read()

def learn(folder):
    Book().save(f"{folder}/book.json")
    save_json("bills.json", {})
"#;
    let found = find(&[("cook.py", text)]);
    assert_eq!(found.summary("book.json"), "files; writes: Book.save; reads: Book.load");
    assert_eq!(found.summary("the file of wine"), "files; writes: dump_wines; reads: load_wines");
    assert_eq!(found.summary("bills.json"), "files; writes: save_json; reads:");
}

#[test]
fn a_file_is_named_by_its_setting_and_not_by_a_slug_s_stand_in() {
    let text = r#"
import os
def slugify(title):
    if not title:
        return "card-" + digest(title)
    return title.lower()
def keep(root, config, title):
    open(os.path.join(root, config.paths.ledger), "a")
    open(f"cards/{slugify(title)}.md", "w")
def show(home, config):
    return open(os.path.join(home, config.paths.ledger)).read()
"#;
    let found = find(&[("cook.py", text)]);
    assert_eq!(found.summary("{ledger}"), "files; writes: keep; reads: show");
    assert_eq!(found.summary("cards/*.md"), "files; writes: keep; reads:");
}

/// A program that writes and reads each of these files, on lines of its own.
fn keeping(names: &[&str]) -> String {
    let writes: String = names.iter().map(|name| format!("    open('{name}', 'w')\n")).collect();
    let reads: String = names.iter().map(|name| format!("    show(open('{name}').read())\n")).collect();
    format!("def keep():\n{writes}def recall():\n{reads}keep()\nrecall()\n")
}

#[test]
fn files_that_one_line_writes_do_not_crowd_out_another() {
    let seed = r#"
def seed():
    for name in ['aa.txt', 'ab.txt', 'ac.txt']:
        open(name, 'w')
def look():
    for name in ['aa.txt', 'ab.txt', 'ac.txt']:
        show(open(name).read())
seed()
look()
"#;
    let found = find(&[("seed.py", seed), ("cook.py", &keeping(&["wines.txt"]))]);
    assert_eq!(found.names()[..2], ["aa.txt", "wines.txt"]);
}

#[test]
fn markers_keys_and_mocks_are_not_memory() {
    let names = ["dishes.json", ".cook_home", "cook.key", "cook.pem"];
    let found = find(&[("cook.py", &keeping(&names)), ("mocks/cook.py", &keeping(&["wines.json"]))]);
    assert_eq!(names.map(|name| found.store(name).likely), [true, false, false, false]);
    assert_eq!(found.names().len(), names.len());
}

#[test]
fn scripts_are_the_product_where_there_is_no_other() {
    let (script, product) = (keeping(&["dishes.json"]), keeping(&["wines.json"]));
    let is_likely = |files: &[(&str, &str)]| find(files).store("dishes.json").likely;
    assert!(is_likely(&[("scripts/cook.py", &script)]));
    assert!(!is_likely(&[("scripts/cook.py", &script), ("serve.py", &product)]));
    assert!(!is_likely(&[("third-party/cook.py", &script)]));
}

#[test]
fn rust_s_templates_are_filled_by_position_and_by_name() {
    let source = r#"
use std::fs;
const MENU: &str = "menu.json";
pub fn save(id: &str, text: &str) { fs::write(format!("dishes/{}.md", id), text).unwrap(); }
pub fn load(id: &str) -> String { fs::read_to_string(format!("dishes/{id}.md")).unwrap() }
pub fn plan(text: &str) { fs::write(format!("{}/{MENU}", home()), text).unwrap(); }
"#;
    let found = find(&[("src/lib.rs", source)]);
    assert_eq!(found.summary("dishes/*.md"), "files; writes: save; reads: load");
    assert_eq!(found.summary("menu.json"), "files; writes: plan; reads:");
}

#[test]
fn paths_that_are_returned_together_keep_their_places() {
    let source = r#"
import os

def paths(root):
    return os.path.join(root, "menu.json"), os.path.join(root, "meals.jsonl")

def eat(root, meal):
    menu, meals = paths(root)
    open(meals, "a").write(meal)
    return open(menu).read()
"#;
    let found = find(&[("cook.py", source)]);
    assert_eq!(found.summary("meals.jsonl"), "files; writes: eat; reads:");
    assert_eq!(found.summary("menu.json"), "files; writes:; reads: eat");
}

#[test]
fn files_with_two_extensions_are_their_folder_s() {
    let source = r#"
import { readdirSync, readFileSync, writeFileSync } from "fs";
import { join } from "path";
export function save(name: string, text: string) { writeFileSync(join("box", `${name}.dish.json`), text); }
export function all() { return readdirSync("box").map((name) => readFileSync(join("box", name), "utf8")); }
"#;
    assert_eq!(find(&[("box.ts", source)]).summary("box/*.dish.json"), "files; writes: save; reads: all");
}

#[test]
fn each_field_of_an_object_belongs_to_the_file_that_it_is_loaded_from() {
    let found = find(&[(
        "book.py",
        r##"
import json

class Book:
    def __init__(self, text, ratings):
        self.text = text
        self.ratings = ratings
    def revise(self, text):
        self.text = text
    def rate(self, dish, stars):
        self.ratings[dish] = stars
    def save(self):
        open("cookbook.txt", "w").write(self.text)
        json.dump(self.ratings, open("ratings.json", "w"))

def load():
    with open("cookbook.txt") as file:
        text = file.read()
    try:
        with open("ratings.json") as file:
            ratings = json.load(file)
    except FileNotFoundError:
        ratings = {line.strip("# "): 0 for line in text.splitlines()}
    return Book(text, ratings)
"##,
    )]);
    assert_eq!(found.summary("cookbook.txt"), "files; writes: Book.revise Book.save; reads: load");
    assert_eq!(found.summary("ratings.json"), "files; writes: Book.rate Book.save; reads: load");
}

#[test]
fn filling_a_record_of_ones_own_does_not_write_the_file_of_such_records() {
    let found = find(&[(
        "menus.py",
        r#"
import json

class Menu:
    def __init__(self):
        self.dishes = []
    def add(self, dish):
        self.dishes.append(dish)

def load():
    menu = Menu()
    menu.dishes = json.load(open("menus.json"))
    return menu

def save(menu: Menu):
    json.dump(menu.dishes, open("menus.json", "w"))

def from_card(card):
    menu = Menu()
    menu.dishes.append(card.title)
    return menu

def from_board(board):
    menu = Menu()
    menu.dishes.extend(board.lines)
    return menu

def from_call(call):
    menu = Menu()
    menu.dishes.append(call.wish)
    return menu
"#,
    )]);
    assert_eq!(found.summary("menus.json"), "files; writes: save; reads: load");
}

#[test]
fn the_systems_files_are_no_stores() {
    let paths = ["/etc/hostname", "/proc/meminfo", "/etc/inn/rules.md", "./etc/notes.md", "~/dev/diary.md"];
    let opens = paths.map(|path| format!("    open({path:?}).read()\n")).concat();
    let found = find(&[("cook.py", &format!("def look():\n{opens}"))]);
    let mut names = found.names();
    names.sort_unstable();
    assert_eq!(names, ["diary.md", "notes.md", "rules.md"]);
}

#[test]
fn a_system_file_is_known_however_its_path_is_spelled() {
    let found = find(&[(
        "cook.py",
        r#"
import os

LOAD = "/proc/loadavg"

def slurp(path):
    return open(path).read()

def look(pid):
    open(LOAD).read()
    open(f"/proc/{pid}/status").read()
    open(os.path.join("/sys", "class", "uptime")).read()
    return slurp("/etc/hostname") + slurp("diary.md")
"#,
    )]);
    assert_eq!(found.names(), ["diary.md"]);
}

#[test]
fn a_theme_is_taken_for_looks_unless_it_may_reach_a_model() {
    let found = find(&[(
        "cook.py",
        r#"
import openai

def ask():
    paint(open("theme.txt").read())
    return openai.chat.completions.create(messages=[open("guest_themes.txt").read()])

def choose(theme):
    open("theme.txt", "w").write(theme)

def gather(theme):
    open("guest_themes.txt", "a").write(theme)
"#,
    )]);
    assert_eq!(["guest_themes.txt", "theme.txt"].map(|name| found.store(name).likely), [true, false]);
}

#[test]
fn a_text_that_is_only_compared_with_is_not_its_file() {
    let found = find(&[(
        "pad.py",
        r#"
class Pad:
    def load(self):
        self.seen = open("notes.txt").read()
    def forget(self):
        self.seen = ""
    def add(self, note):
        if self.seen.find(note) < 0:
            open("notes.txt", "a").write(note)
"#,
    )]);
    assert_eq!(found.summary("notes.txt"), "files; writes: Pad.add; reads: Pad.load");
}

#[test]
fn files_that_are_read_in_turn_through_one_local_stay_apart() {
    let found = find(&[(
        "inn.js",
        r#"
import fs from "fs";

export class Inn {
  load() {
    let text = fs.readFileSync("guests.json");
    this.guests = JSON.parse(text);
    text = fs.readFileSync("bills.json").toString();
    this.bills = JSON.parse(text);
  }
  save() {
    fs.writeFileSync("guests.json", JSON.stringify(this.guests));
    fs.writeFileSync("bills.json", JSON.stringify(this.bills));
  }
  welcome(guest) { this.guests.push(guest); }
  charge(bill) { this.bills.push(bill); }
}
"#,
    )]);
    assert_eq!(found.summary("guests.json"), "files; writes: Inn.save Inn.welcome; reads: Inn.load");
    assert_eq!(found.summary("bills.json"), "files; writes: Inn.save Inn.charge; reads: Inn.load");
}

#[test]
fn only_the_file_whose_handle_is_read_into_a_prompt_may_reach_a_model() {
    let found = find(&[(
        "cook.py",
        r#"
import openai

def ask():
    with open("notes.txt") as file:
        notes = file.read()
    with open("bills.txt") as file:
        print(file.read())
    return openai.chat.completions.create(messages=[notes])
"#,
    )]);
    assert!(!found.store("notes.txt").path_to_model.is_empty());
    assert!(found.store("bills.txt").path_to_model.is_empty());
}

#[test]
fn a_folder_of_nameless_files_is_a_collection_s_only_if_most_writers_save_that() {
    let pantry = r#"
import os

class Pantry:
    def __init__(self, shelf_dir):
        self.shelf_dir = shelf_dir
        self.jars = {}

    def fetch(self, name):
        self.jars[name] = open(os.path.join(self.shelf_dir, name)).read()

    def put_back(self, name):
        open(os.path.join(self.shelf_dir, name), "w").write(self.jars[name])
"#;
    let others = r#"
    def stock(self, name, goods):
        open(os.path.join(self.shelf_dir, name), "w").write(goods)

    def spill(self, name):
        os.remove(os.path.join(self.shelf_dir, name))
"#;
    assert_eq!(
        find(&[("cook.py", pantry)]).summary("Pantry.jars"),
        "files; writes: Pantry.put_back; reads: Pantry.fetch"
    );
    let shared = find(&[("cook.py", &[pantry, others].concat())]);
    assert_eq!(shared.summary("Pantry.jars"), "in-memory; writes: Pantry.fetch; reads: Pantry.put_back");
    assert_eq!(
        shared.summary("{Pantry.shelf_dir}/*"),
        "files; writes: Pantry.put_back Pantry.stock Pantry.spill; reads: Pantry.fetch"
    );
}

#[test]
fn helpers_for_any_file_s_content_are_no_pair() {
    let helpers = "def read_content(path):\n    return open(path).read()\n\ndef write_content(path, text):\n    open(path, 'w').write(text)\n";
    assert_eq!(find(&[("editor.py", helpers)]).names(), [""; 0]);
    assert_eq!(find(&[("editor.py", &helpers.replace("content", "menu"))]).names(), ["the file of menu"]);
}
