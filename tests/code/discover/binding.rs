use loci_code::discover::{Ground, Record};

use super::support::{Found, find, object, route};

fn pantry() -> Found {
    let store = r#"
import litellm

class Box:
    def __init__(self):
        self.dishes = []
    def add(self, dish):
        self.dishes.append(dish)
    def latest(self):
        return self.dishes[-3:]

class Tin:
    def __init__(self):
        self.biscuits = []
    def add(self, biscuit):
        self.biscuits.append(biscuit)
    def take(self):
        return self.biscuits[0]

KINDS = {"box": Box}

def make(kind):
    return KINDS[kind]()
"#;
    let cook = r#"
import litellm
from store import make

def remember(memory, dish):
    memory.add(dish)

def finish_meal(dish):
    remember(make("box"), dish)

def plan_meal():
    return litellm.completion(messages=make("box").latest())

def forget_everything():
    make("box").dishes.clear()

def main():
    forget_everything()
"#;
    find(&[("store.py", store), ("cook.py", cook)])
}

#[test]
fn an_edge_has_its_chain_through_a_class_from_a_registry() {
    let found = pantry();
    let records = [
        object("box", "The list `Box.dishes`."),
        object("tin", "The list `biscuits` in `store.py`."),
        found.quoting(route("finish", ""), "remember(make("),
        route("plan", "`plan_meal` asks the model, and does not call `finish_meal`."),
    ];
    assert_eq!(found.edges(&records), ["finish writes box", "plan reads box"]);
    let binding = found.bind(&records);
    assert_eq!(
        found.lines(&binding.edges[0].chain),
        ["def finish_meal(dish):", r#"remember(make("box"), dish)"#, "memory.add(dish)", "self.dishes.append(dish)"]
    );
    let grounds: Vec<Ground> = binding.routes.iter().map(|route| route.functions[0].ground).collect();
    assert_eq!(grounds, [Ground::Quoted, Ground::Named]);
    let reach: Vec<bool> = binding.objects.iter().map(|object| !object.path_to_model.is_empty()).collect();
    assert_eq!(reach, [true, false]);
}

#[test]
fn what_no_record_covers_is_missed_unless_it_is_dead() {
    let found = pantry();
    let missed = found
        .bind(&[object("box", "`Box.dishes`"), route("finish", "`finish_meal`"), route("plan", "`plan_meal`")])
        .missed;
    let functions: Vec<&str> = missed.functions.iter().map(|missed| missed.function.name.as_str()).collect();
    assert_eq!(functions, ["forget_everything"]);
    assert_eq!(missed.functions[0].accesses[0].objects, ["box"]);
    let unbound = found.bind(&[]).missed.stores;
    assert_eq!(found.discovery.store(&unbound[0]).unwrap().name, "Box.dishes");
}

#[test]
fn a_transient_or_denied_object_has_no_edges() {
    let found = pantry();
    let records = [
        Record { kept: false, ..object("reply", "Part of `Box.dishes` for a moment.") },
        object("prompt", "A constant, and not `Box.dishes`."),
        route("finish", "`finish_meal`"),
    ];
    assert_eq!(found.edges(&records), [""; 0]);
}

fn shelves() -> Found {
    let source = r#"
class Shelf:
    def __init__(self):
        self.jars = []
    def put(self, jar):
        self.jars.append(jar)

class Jams(Shelf):
    def label(self, jar):
        self.put(jar.title())
    def serve(self):
        return self.jars.pop()
    def borrow(self, cook):
        return cook.pickles.jars[0]

class Marmalades(Jams):
    def peel(self):
        self.jars.clear()

class Pickles(Shelf):
    pass

class Cook:
    def __init__(self):
        self.jams = Jams()
        self.pickles = Pickles()
    def brine(self, jar):
        self.pickles.put(jar)
    def stock_up(self, jar):
        self.jams.put(jar)
        self.pickles.put(jar)
    def tidy(self, shelf: Shelf):
        shelf.put("lid")

def main():
    Jams().borrow(Cook())
"#;
    find(&[("shelves.py", source)])
}

#[test]
fn sibling_classes_do_not_share_an_inherited_field() {
    let found = shelves();
    let edges = |function: &str| {
        let objects = [object("jams", "The list `Jams.jars`."), object("pickles", "The `jars` of `Pickles`.")];
        found.edges(&[&objects[..], &[route("it", function)]].concat())
    };
    assert_eq!(edges("`Jams.label`"), ["it writes jams"]);
    assert_eq!(edges("`Marmalades.peel`"), ["it writes jams"]);
    assert_eq!(edges("`Jams.serve`"), ["it writes jams", "it reads jams"]);
    assert_eq!(edges("`Jams.borrow`"), ["it reads pickles"]);
    assert_eq!(edges("`Cook.brine`"), ["it writes pickles"]);
    for either in ["`Cook.stock_up`", "`Cook.tidy`", "`Shelf.put`"] {
        assert_eq!(edges(either), ["it writes jams", "it writes pickles"], "{either}");
    }
}

#[test]
fn a_sibling_s_access_counts_wherever_the_object_may_be_the_same() {
    let shelves = "class Shelf:\n    def __init__(self, given=None):\n        self.jars = []\n    def put(self, jar):\n        \
                   self.jars.append(jar)\nclass Jams(Shelf): pass\nclass Pickles(Shelf): pass\n";
    let by_pickles = "def stock_up(jar):\n    Pickles().put(jar)\n";
    let writes = |path, source: String, jams: &str| {
        find(&[(path, &source)]).edges(&[object("jams", jams), route("it", "`stock_up`")]) == ["it writes jams"]
    };
    assert!(!writes("a.py", format!("{shelves}{by_pickles}"), "`Jams.jars`"));
    assert!(writes(
        "a.py",
        format!("{shelves}{by_pickles}"),
        "The list `jars` that every shelf keeps, such as `Jams`."
    ));
    for shared in
        [shelves.replace("= []", "= given"), shelves.replace("def __init__(self, given=None):\n        self.", "")]
    {
        assert!(writes("a.py", format!("{shared}{by_pickles}"), "`Jams.jars`"), "{shared}");
    }
    for unsure in [
        "def stock_up(shelf: Shelf):\n    shelf.put(1)\nstock_up(Pickles())\nstock_up(unknown())\n",
        "def stock_up(given):\n    shelf = given or Pickles()\n    shelf.put(1)\n",
        "class Tidy(Shelf):\n    def stock_up(self):\n        self.jars.clear()\nclass Both(Tidy, Jams): pass\n",
    ] {
        assert!(writes("a.py", format!("{shelves}{unsure}"), "`Jams.jars`"), "{unsure}");
    }
    let script = |kind: &str| {
        format!(
            "class Shelf {{ {kind} jars: string[] = []; }}\nclass Jams extends Shelf {{}}\n\
             class Pickles extends Shelf {{ {kind} stock_up(jar: string) {{ this.jars.push(jar); }} }}\n"
        )
    };
    assert!(writes("a.ts", script("static"), "`Jams.jars`"));
    assert!(!writes("a.ts", script("public"), "`Jams.jars`"));
}

#[test]
fn an_object_of_the_base_or_of_several_classes_has_all_their_accesses() {
    let part = |id, text| Record { parent: Some("both".into()), ..object(id, text) };
    let records = [
        object("any", "The list `Shelf.jars`, which `Jams` fills."),
        object("both", "Preserves."),
        part("jams", "`Jams.jars`"),
        part("pickles", "`Pickles.jars`"),
        route("brine", "`Cook.brine`"),
    ];
    assert_eq!(shelves().edges(&records), ["brine writes any", "brine writes both", "brine writes pickles"]);
}

#[test]
fn sibling_classes_do_not_share_what_they_start_a_field_with() {
    let source = r#"
class Jar:
    def put(self, food):
        open("jar.txt", "a").write(food)

class Tin:
    def put(self, food):
        open("tin.txt", "a").write(food)

class Cook:
    def __init__(self):
        self.pot = None
    def keep(self, food):
        self.pot.put(food)

class Jammer(Cook):
    def __init__(self):
        self.pot = Jar()
    def boil(self, food):
        self.pot.put(food)

class Canner(Cook):
    def __init__(self):
        self.pot = Tin()
"#;
    let edges = |source: &str, function: &str| {
        let records = [object("jar", "`jar.txt`"), object("tin", "`tin.txt`"), route("it", function)];
        find(&[("cooks.py", source)]).edges(&records)
    };
    let both = ["it writes jar", "it writes tin"];
    assert_eq!(edges(source, "`Jammer.boil`"), ["it writes jar"]);
    assert_eq!(edges(source, "`Cook.keep`"), both);
    let placeholder = source.replace("self.pot = None", "self.pot = Tin()").replace("= Jar()", "= None");
    assert_eq!(edges(&placeholder, "`Jammer.boil`"), ["it writes tin"]);
    for other_way in [
        source.replace("Canner(Cook)", "Canner(Jammer)"),
        source.replace("    def keep(", "    def swap(self):\n        self.pot = Tin()\n    def keep("),
        source.replace("self.pot = Jar()", "if sweet():\n            self.pot = Jar()"),
        format!("{source}\nJammer().pot = Tin()\n"),
        source.replace("self.pot = None", "self.pot = Tin()").replace("= Jar()", "= Jar()\n        super().__init__()"),
        source
            .replace("self.pot = None", "self.pot = Tin()")
            .replace("def __init__(self):\n        self.pot = Jar", "pot = Jar"),
    ] {
        assert_eq!(edges(&other_way, "`Jammer.boil`"), both, "{other_way}");
    }
}

#[test]
fn objects_that_share_a_table_have_their_own_columns() {
    let found = find(&[(
        "db.py",
        r#"
def set_up(db):
    db.execute("CREATE TABLE dishes (name TEXT, taste_notes TEXT, vector BLOB)")

def add_dish(db, name):
    db.execute("INSERT INTO dishes (name) VALUES (?)", name)

def taste_dish(db, notes):
    db.execute("UPDATE dishes SET taste_notes = ?", notes)

def list_names(db):
    return [row["name"] for row in db.execute("SELECT * FROM dishes")]
"#,
    )]);
    let part = |id, text| Record { parent: Some("table".into()), ..object(id, text) };
    let records = [
        object("table", "Everything about a dish."),
        part("names", "The column dishes.name."),
        part("notes", "Free text in taste_notes."),
        route("add", "add_dish"),
        route("taste", "taste_dish"),
        route("list", "list_names"),
    ];
    let expected = [
        "add writes table",
        "add writes names",
        "taste writes table",
        "taste writes notes",
        "list reads table",
        "list reads names",
    ];
    assert_eq!(found.edges(&records), expected);
}

#[test]
fn a_path_binds_by_its_name_its_pattern_or_its_folder() {
    let found = find(&[(
        "book.py",
        r#"
def write_menu(root):
    open(f"{root}/book/menu.md", "w")

def write_page(root, title):
    open(f"{root}/book/{title}.md", "w")

def write_day(root, day):
    open(f"{root}/diary/days/{day}.md", "w")
"#,
    )]);
    let records = [
        object("menu", "`book/menu.md`"),
        object("pages", "Files such as `book/<title>.md`."),
        object("diary", "All under `diary/`."),
        route("a", "write_menu"),
        route("b", "write_page"),
        route("c", "write_day"),
    ];
    assert_eq!(found.edges(&records), ["a writes menu", "b writes pages", "c writes diary"]);
}

#[test]
fn a_walk_crosses_http_to_the_handler_of_that_method() {
    let server = r#"
router = APIRouter(prefix="/dishes")

@router.post("/{name}")
def add(name):
    open("dishes.txt", "a")

@router.get("/{name}")
def get(name):
    return open("dishes.txt").read()
"#;
    let client = r#"
const send = (path, options) => fetch(`${process.env.HOST}/api${path}`, options);
export const saveDish = (name) => send(`/dishes/${name}`, { method: "POST" });
export const saveGuest = (name) => send(`/guests/${name}`, { method: "POST" });
"#;
    let found = find(&[("server.py", server), ("client.ts", client)]);
    let records = [object("dishes", "`dishes.txt`"), route("cook", "saveDish"), route("invite", "saveGuest")];
    assert_eq!(found.edges(&records), ["cook writes dishes"]);
    assert_eq!(found.bind(&records).edges[0].chain[1].what, "sends a request to add");
}

#[test]
fn a_file_cited_in_passing_stays_with_the_route_that_it_belongs_to() {
    let handler = |body: &str| format!("import fs from 'fs';\nexport function POST() {{ {body} }}\n");
    let (search, wipe) = (handler("return fs.readFileSync('dishes.txt');"), handler("fs.rmSync('dishes.txt');"));
    let found = find(&[("app/search/route.ts", &search), ("app/wipe/route.ts", &wipe)]);
    let records = [
        object("dishes", "`dishes.txt`"),
        route("search", "It looks for dishes (`app/search/route.ts`)."),
        route("wipe", "It leaves later look-ups empty (`app/wipe/route.ts`, `app/search/route.ts`)."),
    ];
    assert_eq!(found.edges(&records), ["search reads dishes", "wipe writes dishes"]);
}

#[test]
fn a_route_that_quotes_its_own_call_does_not_take_the_caller() {
    let found = find(&[(
        "box.py",
        r#"
def prune_notes():
    open("notes.txt", "w")

def store(dish):
    open("dishes.txt", "a")
    prune_notes()  # now and then

def finish(dish):
    store(dish)  # always
"#,
    )]);
    let records = [
        object("dishes", "`dishes.txt`"),
        object("notes", "`notes.txt`"),
        found.quoting(route("prune", ""), "now and then"),
        found.quoting(route("admit", ""), "always"),
    ];
    assert_eq!(found.edges(&records), ["prune writes notes", "admit writes dishes", "admit writes notes"]);
}

#[test]
fn a_handler_is_known_by_what_sets_it_off() {
    let plugin = r#"
import fs from "fs";
host.on("turn_end", () => fs.appendFileSync("dishes.txt", ""));
host.registerCommand("show-menu", { handler: async () => fs.readFileSync("dishes.txt") });
host.registerTool({ name: "wipe_menu", execute() { fs.rmSync("dishes.txt"); } });
app.get("/dishes/:id", (request, reply) => reply.send(fs.readFileSync("dishes.txt")));
app.delete("/dishes/:id", () => fs.rmSync("dishes.txt"));
"#;
    let records = [
        object("dishes", "`dishes.txt`"),
        route("a", "After `turn_end`."),
        route("b", "The user types `/show-menu`."),
        route("c", "The model calls wipe_menu."),
        route("d", "`GET /api/dishes/{id}`"),
        route("e", "A client sends DELETE /dishes/7."),
    ];
    let expected = ["a writes dishes", "b reads dishes", "c writes dishes", "d reads dishes", "e writes dishes"];
    assert_eq!(find(&[("plugin.ts", plugin)]).edges(&records), expected);
}

#[test]
fn the_class_of_a_row_stands_for_its_table() {
    let found = find(&[("db.py", "def add_meal(db):\n    db.execute('INSERT INTO cooked_meals (dish) VALUES (1)')\n")]);
    assert_eq!(found.edges(&[object("kept", "Each `CookedMeal`."), route("add", "add_meal")]), ["add writes kept"]);
}

#[test]
fn routes_in_one_plugin_file_do_not_take_each_other_s_handlers() {
    let plugin = r#"
import fs from "fs";
export default function (host) {
  host.on("turn_end", () => fs.appendFileSync("dishes.txt", ""));
  host.on("turn_start", () => fs.readFileSync("dishes.txt"));
}
"#;
    let records = [
        object("dishes", "`dishes.txt`"),
        route("a", "After `turn_end`, in `plugin.ts`."),
        route("b", "Something else in `plugin.ts`."),
        route("c", "A third thing in `plugin.ts`."),
    ];
    assert_eq!(find(&[("plugin.ts", plugin)]).edges(&records), ["a writes dishes"]);
}

fn titled(label: &str, record: Record) -> Record {
    Record { label: label.to_string(), ..record }
}

#[test]
fn a_walk_stops_at_what_another_route_is_about() {
    let found = find(&[(
        "cook.py",
        r#"
def finish(dish):
    open("meals.md", "a").write(dish)
    review_guest_tastes()

def review_guest_tastes():
    open("tastes.md", "w")
"#,
    )]);
    let records = [
        object("meals", "The file `meals.md`."),
        object("tastes", "The file `tastes.md`."),
        found.quoting(route("finish", ""), "meals.md"),
        titled("Review of tastes", found.quoting(route("review", ""), "tastes.md")),
    ];
    assert_eq!(found.edges(&records), ["finish writes meals", "review writes tastes"]);
}

#[test]
fn a_route_about_reading_takes_neither_a_writer_nor_the_whole_program() {
    let tools = "def read_menu_card():\n    return open('menu.md').read()\n\ndef write_menu_card():\n    open('menu.md', 'w')\n";
    let main = "from tools import write_menu_card\n\ndef main():\n    write_menu_card()\n";
    let found = find(&[("tools.py", tools), ("run.py", main)]);
    let show = found.quoting(route("show", "It is in `tools.py`, and started from `run.py`."), ".read()");
    let records = [object("menu", "The file `menu.md`."), titled("Menu card read", show)];
    assert_eq!(found.edges(&records), ["show reads menu"]);
}

#[test]
fn the_one_function_that_other_files_call_is_the_way_into_a_file() {
    let menu = "def handle():\n    return load()\n\ndef load():\n    return open('dishes.md').read()\n";
    let found = find(&[("menu.py", menu), ("server.py", "from menu import handle\n\ndef serve():\n    handle()\n")]);
    let records = [object("dishes", "The file `dishes.md`."), titled("Menu page", route("page", "See `menu.py`."))];
    assert_eq!(found.edges(&records), ["page reads dishes"]);
}

#[test]
fn a_data_file_binds_by_its_path_even_if_the_repository_has_it_and_never_by_its_words() {
    let found = find(&[(
        "cook.py",
        r#"
guest = []

def invite(name):
    guest.append(name)

def cook():
    open("data/guest-menu.md", "w")
"#,
    )]);
    let menu = Record { files: vec!["data/guest-menu.md".into()], ..object("card", "It is `data/guest-menu.md`.") };
    let records = [menu, object("copy", "It is `guest-menu.md`."), route("all", "`invite` and `cook`, in `cook.py`.")];
    let binding = found.bind(&records);
    let keys: Vec<&str> = binding.objects.iter().flat_map(|object| &object.stores).map(|store| &*store.key).collect();
    assert_eq!(keys, ["file:guest-menu.md"; 2]);
}

#[test]
fn a_walk_does_not_enter_a_go_constructor() {
    let text = "package box\nimport \"os\"\nfunc NewBox() { os.WriteFile(\"dishes.md\", nil, 0) }\nfunc ShowAll() { NewBox(); os.ReadFile(\"dishes.md\") }\n";
    let records = [object("dishes", "The file `dishes.md`."), route("show", "It is `ShowAll`.")];
    assert_eq!(find(&[("box/box.go", text)]).edges(&records), ["show reads dishes"]);
}

#[test]
fn a_field_of_a_record_is_in_the_store_that_its_quote_writes() {
    let found = find(&[(
        "box.py",
        r#"
class Dish:
    is_eaten: bool

class Box:
    def __init__(self):
        self.contents = {}
    def eat(self, name, dish: Dish):
        dish.is_eaten = True; self.contents[name] = dish
    def show_all(self):
        return [self.contents, Dish().is_eaten]
    def everything(self):
        return self.contents
"#,
    )]);
    let state = found.quoting(object("state", "It is `Dish.is_eaten`."), "= True");
    assert_eq!(found.edges(&[state, route("list", "It is `Box.everything`.")]), ["list reads state"]);
}

#[test]
fn a_loader_reads_only_for_callers_that_do_more_than_write_back() {
    let found = find(&[(
        "box.ts",
        r#"
import fs from "fs";
const load = () => JSON.parse(fs.readFileSync("dishes.json"));
const save = (dishes) => fs.writeFileSync("dishes.json", JSON.stringify(dishes));
const tidy = (dishes) => dishes.sort();
export function addDish(dish) { const dishes = load(); dishes.push(dish); save(tidy(dishes)); }
export function listDishes() { return load(); }
export function serveDish() { const dishes = load(); save(dishes.slice(1)); return dishes[0]; }
export function pickWine(wines) { const dishes = load(); save(dishes); return wines[dishes[0].age * 2]; }
"#,
    )]);
    let routes = [("add", "addDish"), ("list", "listDishes"), ("serve", "serveDish"), ("pick", "pickWine")];
    let mut records = vec![object("box", "`dishes.json`")];
    records.extend(routes.map(|(id, function)| route(id, function)));
    let expected = [
        "add writes box",
        "list reads box",
        "serve writes box",
        "serve reads box",
        "pick writes box",
        "pick reads box",
    ];
    assert_eq!(found.edges(&records), expected);
}

#[test]
fn routes_through_one_dispatcher_each_have_their_own_branch() {
    let script = r#"
import fs from "fs";
export function serve(tool) {
  switch (tool) {
    case "keep_dish":
      return fs.writeFileSync("dishes.txt", "");
    case "show":
      return fs.readFileSync("dishes.txt"); // shown
    case "invite":
      return fs.writeFileSync("guests.txt", ""); // invited
  }
}
"#;
    let python = r#"
def serve(tool):
    if tool == "keep_dish":
        open("dishes.txt", "w")
    elif tool == "show":
        return open("dishes.txt").read()  # shown
    elif tool == "invite":
        open("guests.txt", "w")  # invited
"#;
    let go = r#"
package box
import "os"
func Serve(tool string) {
	switch tool {
	case "keep_dish":
		os.Create("dishes.txt")
	case "show":
		return os.Open("dishes.txt") // shown
	case "invite":
		os.Create("guests.txt") // invited
	}
}
"#;
    for (path, text) in [("serve.ts", script), ("serve.py", python), ("box/serve.go", go)] {
        let found = find(&[(path, text)]);
        let objects = [object("dishes", "`dishes.txt`"), object("guests", "`guests.txt`")];
        let edges = |routes: &[Record]| found.edges(&[&objects, routes].concat());
        let named = route("a", &format!("The tool `keep_dish`, in `{path}`."));
        let all = found.quoting(route("b", ""), "invited");
        assert_eq!(edges(&[named, all]), ["a writes dishes", "b reads dishes", "b writes guests"], "{path}");
        assert_eq!(edges(&[titled("Show", found.quoting(route("c", ""), "shown"))]), ["c reads dishes"], "{path}");
    }
}

#[test]
fn pages_are_the_markdown_under_a_root_and_not_a_table_that_is_named_in_passing() {
    let found = find(&[(
        "book.py",
        r#"
class Book:
    def __init__(self, root):
        self.root = root
    def show_page(self, title):
        return open(f"{self.root}/{title}.md").read()
    def index_all(self, db):
        db.execute("INSERT INTO headers (a) VALUES (1)")
"#,
    )]);
    let pages = titled("Recipe pages", object("recipes", "Storage: Markdown files; their headers in SQLite."));
    assert_eq!(found.edges(&[pages, route("a", "show_page"), route("b", "index_all")]), ["a reads recipes"]);
}

#[test]
fn the_class_of_an_element_stands_for_its_collection() {
    let script = r#"
interface Dish { name: string }
export class Box {
  private all: Map<string, Dish> = new Map();
  keepDish(dish: Dish) { this.all.set(dish.name, dish); }
  dish(name: string) { return this.all.get(name); }
}
"#;
    let records = [object("kept", "Each `Dish`, in `box.ts`."), route("add", "keepDish")];
    assert_eq!(find(&[("box.ts", script)]).edges(&records), ["add writes kept"]);
}

#[test]
fn a_library_stands_for_its_stores_in_the_object_s_files() {
    let python = r#"
import chromadb
dishes = chromadb.Client().get_collection("dishes")
guests = chromadb.Client().get_collection("guests")
def keep_dish():
    dishes.add()
def find_guest():
    return guests.query()
"#;
    let records = [object("vectors", "Those in Chroma, `box.py`."), route("a", "keep_dish"), route("b", "find_guest")];
    assert_eq!(find(&[("box.py", python)]).edges(&records), ["a writes vectors", "b reads vectors"]);
}

#[test]
fn a_way_into_a_cited_file_does_not_lead_through_the_whole_agent() {
    let tools = r#"
from cook import plan

@server.tool()
def show():
    return open("dishes.txt").read()  # shown

@server.tool()
def ask():
    return plan()
"#;
    let cook = "import litellm\ndef plan():\n    return litellm.completion(open('guests.txt').read())\n";
    let show = "def list_wines():\n    return open('wines.txt').read()\n";
    let found = find(&[("tools.py", tools), ("cook.py", cook), ("wines.py", show)]);
    let mut records: Vec<Record> = ["dishes", "guests"].map(|id| object(id, &format!("`{id}.txt`"))).into();
    records.push(route("a", "It is `list_wines`, and all that `tools.py` offers."));
    assert_eq!(found.edges(&records), ["a reads dishes"]);
}
