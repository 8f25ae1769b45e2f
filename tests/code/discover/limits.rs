use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use loci_code::discover::limits::{HELPER_CALLERS, WALK_DEPTH};
use loci_code::discover::{Quoted, Record, bind, discover};
use loci_code::index::Cancelled;

use super::support::{find, object, route};

/// `step_0` calls `step_1`, and so on. The last one writes, and calls the first.
fn ring(calls: usize) -> String {
    let steps: String = (0..calls).map(|n| format!("def step_{n}():\n    step_{}()\n", n + 1)).collect();
    format!("{steps}def step_{calls}():\n    open('notes.txt', 'w')\n    step_0()\n")
}

#[test]
fn a_walk_ends_at_its_depth_and_says_so() {
    let records = [object("notes", "`notes.txt`"), route("go", "`step_0`")];
    let outcome = |calls| {
        let binding = find(&[("ring.py", &ring(calls))]).bind(&records);
        (binding.edges.len(), binding.routes[0].cut_short)
    };
    assert_eq!(outcome(WALK_DEPTH), (1, false));
    assert_eq!(outcome(WALK_DEPTH + 1), (0, true));
}

#[test]
fn a_helper_with_too_many_callers_says_so() {
    let callers: String = (0..=HELPER_CALLERS).map(|n| format!("def keep_{n}():\n    save('note{n}.txt')\n")).collect();
    let found = find(&[("wide.py", &format!("def save(path):\n    open(path, 'w')\n{callers}"))]);
    assert_eq!(found.names().len(), HELPER_CALLERS);
    assert!(found.store("note0.txt").cut_short);
}

#[test]
fn a_name_that_rests_on_itself_is_spelled_once() {
    let text = "class Box:\n    def __init__(self):\n        self.name = 'notes.txt'\n    def rename(self):\n        self.name = 'old_' + self.name\n    def keep(self):\n        open(self.name, 'w')\n";
    assert_eq!(find(&[("box.py", text)]).names(), ["notes.txt"]);
}

/// Work that asks its argument whether to stop.
type Stoppable<'a> = &'a dyn Fn(&(dyn Fn() -> bool + Sync)) -> Result<(), Cancelled>;

#[test]
fn both_stop_whenever_they_are_asked_to() {
    let found = find(&[("ring.py", &ring(3))]);
    let records = [object("notes", "`notes.txt`"), route("go", "`step_0`")];
    let stops_each_time = |run: Stoppable| {
        let asked = AtomicUsize::new(0);
        let stop_after = |limit| asked.fetch_add(1, Relaxed) >= limit;
        assert_eq!(run(&|| stop_after(usize::MAX)), Ok(()));
        let total = asked.load(Relaxed);
        total > 2
            && (0..total).all(|limit| {
                asked.store(0, Relaxed);
                run(&|| stop_after(limit)) == Err(Cancelled)
            })
    };
    assert!(stops_each_time(&|cancelled| discover(&found.index, &[], cancelled).map(drop)));
    assert!(stops_each_time(&|cancelled| bind(&found.index, &found.discovery, &records, cancelled).map(drop)));
}

/// Programs, queries and records with pieces cut out or repeated at random.
#[test]
fn damaged_input_gives_equal_answers_whose_places_exist() {
    let files = [
        (
            "a.py",
            "import json, litellm\nclass Box:\n    def __init__(self, name):\n        self.path = f'é/{name}.json'\n        self.rows = json.load(open(self.path))\n    def add(self, db, row):\n        self.rows.append(row)\n        json.dump(self.rows, open(self.path, 'w'))\n        db.execute('''INSERT INTO meals (a, b)\n SELECT a, b FROM dishes; UPDATE t SET a = 1''')\n    def ask(self):\n        for n in range(3):\n            litellm.completion(self.rows, 'MATCH (a:B) SET a.c = 1')\nBox('notes').ask()\n",
        ),
        (
            "b.ts",
            "export const save = (db, id) => db.dish.update({ data: { steps: { create: { id } } } });\napp.post('/a/:id', save);\nfetch(`/a/${1}`, { method: 'POST' });\n",
        ),
        ("c.sql", "CREATE TABLE meals (a TEXT, key TEXT, PRIMARY KEY (a));\nALTER TABLE meals ADD b TEXT;\n"),
        (
            "d.prisma",
            "model Dish {\n id Int\n steps Step[]\n}\nmodel Step {\n id Int\n dish Dish @relation(onDelete: Cascade)\n}\n",
        ),
    ];
    let mut seed = 14_u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % bound
    };
    for _ in 0..150 {
        let mut damage = |text: &str| {
            let letters: Vec<char> = text.chars().collect();
            let cut = below(letters.len());
            let resume = (cut + below(24)).saturating_sub(12).min(letters.len());
            letters[..cut].iter().chain(&letters[resume..]).collect::<String>()
        };
        let texts = files.map(|(path, text)| (path, damage(text)));
        let quotes = vec![
            Quoted { path: "a.py".into(), lines: (9, 3) },
            Quoted { path: "gone.py".into(), lines: (0, u32::MAX) },
        ];
        let records = [
            Record {
                parent: Some("rows".into()),
                ..object("rows", &damage("`Box.rows`, in `é/{name}.json` or `./*/`; not `meals.a`."))
            },
            Record { quotes, ..route("add", &damage("`Box.add` and save in `a.py`, unlike POST.")) },
        ];
        let mut given: Vec<(&str, &str)> = texts.iter().map(|(path, text)| (*path, text.as_str())).collect();
        let found = find(&given);
        given.reverse();
        let again = find(&given);
        assert_eq!(found.discovery.stores(), again.discovery.stores());
        let binding = found.bind(&records);
        assert_eq!(binding, again.bind(&records));
        // `line` fails on a place that is not in the program.
        for store in found.discovery.stores() {
            found.line(&store.definition.path, store.definition.line);
            found.lines(&store.path_to_model);
            store.writes.iter().chain(&store.reads).for_each(|site| _ = found.line(&site.path, site.line));
        }
        binding.edges.iter().for_each(|edge| _ = found.lines(&edge.chain));
    }
}
