//! Binds each object to the stores, or the columns, that it is.
//!
//! The rules are tried in order, and the first that finds something decides.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Names;
use super::prose::{Mention, Rank};
use super::{BoundObject, BoundStore, Described, Ground};
use crate::discover::inventory::Shape;
use crate::discover::model::Site;
use crate::discover::{Discovery, Stop, words};
use crate::index::{Cancelled, Index, Symbol};

/// Beside these, a plain word such as "files" may be the name of a table.
const TABULAR: [&str; 8] = ["table", "tables", "rows", "sql", "sqlite", "postgres", "postgresql", "mysql"];

/// In words.
const TABULAR_REACH: usize = 3;

/// What an object has of one store.
#[derive(Clone)]
pub struct Holding {
    pub store: usize,
    /// Empty for all of it.
    pub columns: Vec<String>,
    /// Of a field: the classes whose objects are meant. Empty for all that have it.
    pub classes: Vec<Symbol>,
    pub ground: Ground,
}

impl Holding {
    /// Whether an access of these columns, or of all, may touch it.
    pub fn meets(&self, columns: &[String]) -> bool {
        self.columns.is_empty() || columns.is_empty() || columns.iter().any(|column| self.columns.contains(column))
    }
}

struct Binder<'d> {
    index: &'d Index,
    discovery: &'d Discovery,
    names: Names<'d>,
    /// The stores that some object names outright.
    claimed: FxHashSet<usize>,
}

fn listed<'m, T>(map: &'m FxHashMap<&str, Vec<T>>, name: &str) -> &'m [T] {
    map.get(name).map_or(&[], Vec::as_slice)
}

pub fn bind(
    index: &Index,
    discovery: &Discovery,
    objects: &[Described],
    stop: Stop,
) -> Result<Vec<Vec<Holding>>, Cancelled> {
    let mut binder = Binder { index, discovery, names: Names::new(index, discovery), claimed: FxHashSet::default() };
    let mut named = Vec::new();
    for object in objects {
        stop.check()?;
        named.push(binder.named(object, Rank::Storage));
    }
    binder.claimed.extend(named.iter().flatten());

    let mut holdings: Vec<Vec<Holding>> = Vec::new();
    for (object, mut stores) in objects.iter().zip(named) {
        stop.check()?;
        stores.extend(binder.in_folders(object));
        // The fields of a record say what is in a store, and not which store that is.
        if !stores.is_empty() && stores.iter().all(|&store| discovery.clues[store].shape == Shape::Attribute) {
            let rules = [Binder::of_row_class, Binder::worded, Binder::written_in_quotes];
            stores.extend(
                rules.iter().map(|rule| rule(&binder, object)).find(|found| !found.is_empty()).unwrap_or_default(),
            );
        }
        if stores.iter().all(|&store| discovery.all[store].writes.is_empty()) {
            stores.extend(binder.pages(object));
        }
        let (stores, ground) = if stores.is_empty() { binder.otherwise(object) } else { (stores, Ground::Named) };
        let mut own = Vec::new();
        for store in stores.into_iter().chain(binder.by_library(object)) {
            let (columns, classes) = (binder.columns(object, store), binder.classes(object, store));
            hold(&mut own, Holding { store, columns, classes, ground });
        }
        holdings.push(own);
    }
    for (part, object) in objects.iter().enumerate() {
        for &whole in &object.wholes {
            for holding in holdings[part].clone() {
                hold(&mut holdings[whole], Holding { ground: Ground::Part, ..holding });
            }
        }
    }
    Ok(holdings)
}

fn hold(holdings: &mut Vec<Holding>, new: Holding) {
    let Some(held) = holdings.iter_mut().find(|held| held.store == new.store) else { return holdings.push(new) };
    widen(&mut held.columns, new.columns);
    widen(&mut held.classes, new.classes);
}

/// An empty list stands for all.
fn widen<T: Ord>(held: &mut Vec<T>, more: Vec<T>) {
    if held.is_empty() || more.is_empty() {
        return held.clear();
    }
    held.extend(more);
    held.sort();
    held.dedup();
}

pub fn describe(discovery: &Discovery, objects: &[Described], holdings: &[Vec<Holding>]) -> Vec<BoundObject> {
    let bound = objects.iter().zip(holdings).filter(|(_, holdings)| !holdings.is_empty());
    let describe = |(object, holdings): (&Described, &Vec<Holding>)| {
        let store = |held: &Holding| BoundStore {
            key: discovery.all[held.store].key.clone(),
            columns: held.columns.clone(),
            ground: held.ground,
        };
        let prompt =
            |held: &Holding| discovery.clues[held.store].prompts.iter().find(|(columns, _)| held.meets(columns));
        let path_to_model = holdings.iter().find_map(prompt).map(|(_, path)| path.clone()).unwrap_or_default();
        BoundObject { id: object.record.id.clone(), stores: holdings.iter().map(store).collect(), path_to_model }
    };
    bound.map(describe).collect()
}

impl Binder<'_> {
    /// Whether a store is defined or touched in a file that the object cites. One that cites none may mean any.
    fn is_near(&self, object: &Described, store: usize) -> bool {
        let files = &object.prose.files;
        files.is_empty() || files.iter().any(|file| listed(&self.names.in_file, file).binary_search(&store).is_ok())
    }

    /// The stores whose names the object has, down to this rank.
    fn named(&self, object: &Described, rank: Rank) -> Vec<usize> {
        let mentions = || object.prose.mentions.iter().filter(move |mention| mention.rank <= rank);
        let is_tabular = |at: usize| {
            let mut around =
                object.prose.mentions.iter().take(at + TABULAR_REACH + 1).skip(at.saturating_sub(TABULAR_REACH));
            around.any(|mention| TABULAR.contains(&mention.name.to_lowercase().as_str()))
        };
        let mut stores = Vec::new();
        for (at, mention) in object.prose.mentions.iter().enumerate().filter(|(_, mention)| mention.rank <= rank) {
            let is_class =
                mention.is_code && mention.name.starts_with(char::is_uppercase) && mention.rank <= Rank::Identity;
            let of_rows = is_class.then(|| self.names.rows.get(&words::stems(&mention.name))).flatten();
            stores.extend(of_rows.into_iter().flatten());
            let tables = listed(&self.names.tables, &mention.name);
            let is_proper = || is_tabular(at) && !mention.is_aside || mention.name.starts_with(char::is_uppercase);
            if !tables.is_empty()
                && (mention.is_code || mention.rank == Rank::Label || mention.rank == Rank::Identity && is_proper())
            {
                stores.extend(tables);
            } else if mention.is_code {
                let variables = self.variables(object, mention);
                stores.extend(if variables.is_empty() { self.with_column(object, mention) } else { variables });
            }
        }
        let paths = object.prose.paths.iter().filter(|(_, own)| *own <= rank);
        stores.extend(paths.flat_map(|(path, _)| self.names.at_path(path)));
        if stores.is_empty() {
            // A plain word of the label may be a variable's name by chance.
            let plain = mentions()
                .filter(|mention| mention.rank == Rank::Label)
                .flat_map(|mention| self.variables(object, mention));
            stores.extend(plain.filter(|&store| store < self.discovery.listed));
        }
        stores
    }

    /// The one store that has a column of so particular a name.
    fn with_column(&self, object: &Described, mention: &Mention) -> Vec<usize> {
        let mut stores = listed(&self.names.columns, &mention.name).to_vec();
        stores.retain(|&store| self.discovery.clues[store].shape == Shape::Table || self.is_near(object, store));
        if stores.len() == 1 && mention.qualifier.is_none() && words::split(&mention.name).len() > 1 {
            stores
        } else {
            Vec::new()
        }
    }

    fn variables(&self, object: &Described, mention: &Mention) -> Vec<usize> {
        let shape = |store: usize| self.discovery.clues[store].shape;
        let mut found: Vec<(usize, &str)> = listed(&self.names.variables, &mention.name).to_vec();
        let is_owned = |&(_, owner): &(usize, &str)| mention.qualifier.as_deref() == Some(owner);
        if found.iter().any(is_owned) {
            found.retain(is_owned);
        } else {
            found.retain(|&(store, _)| self.is_near(object, store));
        }
        // In `agent.notes`, it is `notes` that is meant. In `notes.append`, it is still `notes`.
        found.retain(|&(store, _)| !mention.qualifies || !matches!(shape(store), Shape::Attribute | Shape::State));
        let mut stores: Vec<usize> = found.into_iter().map(|(store, _)| store).collect();

        // Of namesakes, a store comes before a mere attribute, and a field before a local.
        for slight in [Shape::Attribute, Shape::Carried] {
            if stores.iter().any(|&store| store < self.discovery.listed && shape(store) != slight) {
                stores.retain(|&store| shape(store) != slight);
            }
        }
        // Locals of several functions have nothing in common: the one in the record's first file is meant.
        let place = |&store: &usize| {
            object.prose.own_files.iter().position(|file| *file == self.discovery.all[store].definition.path)
        };
        let first = stores.iter().filter(|&&store| shape(store) == Shape::Carried).filter_map(place).min();
        stores.retain(|store| shape(*store) != Shape::Carried || place(store) == first);
        stores
    }

    /// A folder stands for the files in it that no other object names.
    fn in_folders(&self, object: &Described) -> Vec<usize> {
        let folders = object.prose.paths.iter().filter(|(_, rank)| *rank <= Rank::Storage);
        folders.flat_map(|(path, _)| self.names.under(path)).filter(|store| !self.claimed.contains(store)).collect()
    }

    /// "Kept in Chroma" is the one Chroma store in the object's files.
    fn by_library(&self, object: &Described) -> Vec<usize> {
        let mentions = object.prose.mentions.iter().filter(|mention| mention.rank <= Rank::Storage);
        let only = |mention: &Mention| {
            let stores = listed(&self.names.libraries, &mention.name).iter().copied();
            let mut near = stores
                .filter(|&store| self.discovery.clues[store].shape == Shape::Table && self.is_near(object, store));
            near.next().filter(|_| near.next().is_none())
        };
        mentions.filter_map(only).collect()
    }

    fn otherwise(&self, object: &Described) -> (Vec<usize>, Ground) {
        type Rule<'d> = fn(&Binder<'d>, &Described) -> Vec<usize>;
        let rules: [(Rule, Ground); 9] = [
            (Self::defined_in_quotes, Ground::Quoted),
            (Self::worded, Ground::Worded),
            (Self::written_in_quotes, Ground::Quoted),
            (|binder, object| binder.named(object, Rank::Lead), Ground::Named),
            (Self::of_named_class, Ground::Named),
            (Self::of_row_class, Ground::Named),
            (Self::of_named_library, Ground::Cited),
            (Self::behind_quotes, Ground::Quoted),
            (Self::only_output, Ground::Cited),
        ];
        let mut found = rules.into_iter().map(|(rule, ground)| (rule(self, object), ground));
        found.find(|(stores, _)| !stores.is_empty()).unwrap_or((Vec::new(), Ground::Cited))
    }

    fn in_files(&self, files: &[String]) -> Vec<usize> {
        let mut stores: Vec<usize> = files.iter().flat_map(|file| listed(&self.names.in_file, file)).copied().collect();
        stores.sort_unstable();
        stores.dedup();
        stores
    }

    fn near_where(&self, object: &Described, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        self.in_files(&object.prose.own_files).into_iter().filter(|&store| wanted(store)).collect()
    }

    fn defined_in_quotes(&self, object: &Described) -> Vec<usize> {
        self.near_where(object, |store| {
            let store = &self.discovery.all[store];
            let mut places = store.columns.iter().map(|column| &column.definition).chain([&store.definition]);
            places.any(|place| is_quoted(object, &place.path, place.line))
        })
    }

    /// Every word of the store's name is in the object's id or label. The fullest such names count.
    fn worded(&self, object: &Described) -> Vec<usize> {
        let mut found: Vec<(usize, usize)> = Vec::new();
        for store in self.in_files(&object.prose.files) {
            let (name, clues) = (&self.discovery.all[store].name, &self.discovery.clues[store]);
            let is_file = matches!(clues.shape, Shape::File | Shape::SomeFile);
            let own = clues
                .variables
                .first()
                .map_or(if is_file { name.split('.').next().unwrap_or(name) } else { name }, |variable| &variable.name);
            let stems = words::roots(own);
            let is_free = stems.len() > 1 || !self.claimed.contains(&store) && store < self.discovery.listed;
            if is_free && !stems.is_empty() && stems.iter().all(|stem| object.prose.title_words.contains(stem)) {
                found.push((store, stems.len()));
            }
        }
        let most = found.iter().map(|&(_, length)| length).max();
        found.into_iter().filter(|&(_, length)| Some(length) == most).map(|(store, _)| store).collect()
    }

    fn written_in_quotes(&self, object: &Described) -> Vec<usize> {
        self.near_where(object, |store| {
            let is_here = |site: &Site| is_quoted(object, &site.path, site.line);
            store < self.discovery.listed && self.discovery.all[store].writes.iter().any(is_here)
        })
    }

    fn of_named_class(&self, object: &Described) -> Vec<usize> {
        let classes =
            object.prose.mentions.iter().filter(|mention| mention.rank <= Rank::Identity && !mention.qualifies);
        let stores = classes.flat_map(|class| listed(&self.names.owners, &class.name));
        stores.copied().filter(|&store| self.is_near(object, store)).collect()
    }

    /// `Note` is the collections in the object's files whose elements are notes.
    fn of_row_class(&self, object: &Described) -> Vec<usize> {
        let opening = || object.prose.mentions.iter().filter(|mention| mention.rank <= Rank::Identity);
        let is_named = |class: &String| opening().any(|mention| mention.name == *class);
        self.near_where(object, |store| {
            store < self.discovery.listed && self.discovery.clues[store].row_classes.iter().any(is_named)
        })
    }

    /// "The vectors in Qdrant" are in each of that library's stores that the object's own files define.
    fn of_named_library(&self, object: &Described) -> Vec<usize> {
        let mentions = object.prose.mentions.iter().filter(|mention| mention.rank <= Rank::Identity);
        let stores = mentions.flat_map(|mention| listed(&self.names.libraries, &mention.name)).copied();
        stores.filter(|&store| object.prose.own_files.contains(&self.discovery.all[store].definition.path)).collect()
    }

    /// A wiki's code has its pages by their paths under a root, and seldom names their folder.
    fn pages(&self, object: &Described) -> Vec<usize> {
        let is_titled = ["page", "note", "document", "article"].iter().any(|word| object.prose.is_titled(word));
        if !is_titled || !object.prose.leads_with("markdown") {
            return Vec::new();
        }
        let mut rooted = (0..self.discovery.listed).filter(|&store| {
            self.discovery.clues[store].shape == Shape::SomeFile && self.discovery.all[store].name.ends_with("}/*.md")
        });
        rooted.next().filter(|store| rooted.next().is_none() && !self.claimed.contains(store)).into_iter().collect()
    }

    /// What a quoted line hands to a function that writes just one store.
    fn behind_quotes(&self, object: &Described) -> Vec<usize> {
        let calls = &self.discovery.calls;
        let quoted =
            object.record.quotes.iter().filter_map(|quote| Some((quote, calls.at(&quote.path, quote.lines.0)?)));
        let called = quoted.flat_map(|(quote, unit)| {
            calls.units[unit].links.iter().filter(|link| is_quoted(object, &quote.path, link.line))
        });
        let only_written = |unit: usize| {
            let stores = listed(&self.names.in_file, &calls.units[unit].function.path).iter().copied();
            let mut written = stores
                .filter(|&store| store < self.discovery.listed && self.discovery.clues[store].writers.contains(&unit));
            written.next().filter(|_| written.next().is_none())
        };
        called.filter_map(|link| only_written(link.to)).filter(|store| !self.claimed.contains(store)).collect()
    }

    /// An object that is said to be files is those that its quoted code writes, if no other object is.
    fn only_output(&self, object: &Described) -> Vec<usize> {
        if !object.prose.leads_with("file filesystem markdown disk jsonl csv") {
            return Vec::new();
        }
        self.near_where(object, |store| {
            let is_file = matches!(self.discovery.clues[store].shape, Shape::File | Shape::SomeFile);
            let is_here = |site: &Site| object.record.quotes.iter().any(|quote| quote.path == site.path);
            is_file && !self.claimed.contains(&store) && self.discovery.all[store].writes.iter().any(is_here)
        })
    }

    /// `Diary.rows` is not all the `rows` that the subclasses of its base keep.
    fn classes(&self, object: &Described, store: usize) -> Vec<Symbol> {
        let (mentions, variables) = (&object.prose.mentions, &self.discovery.clues[store].variables);
        let mut classes = Vec::new();
        for (at, mention) in mentions.iter().enumerate().filter(|(_, mention)| mention.rank <= Rank::Identity) {
            let field = variables.iter().find(|variable| variable.name == mention.name);
            let Some(base) = field.and_then(|field| field.class) else { continue };
            let owner = match &mentions[at + 1..] {
                [of, class, ..] if of.name == "of" => mention.qualifier.as_ref().or(Some(&class.name)),
                _ => mention.qualifier.as_ref(),
            };
            let named = owner.map_or(&[][..], |owner| listed(&self.names.classes, owner));
            classes.extend(named.iter().filter(|&&class| self.index.derives(class, base)));
        }
        classes
    }

    /// The columns that the object is. It is all of them, unless its label or a dot singles one out.
    fn columns(&self, object: &Described, store: usize) -> Vec<String> {
        let (described, clues) = (&self.discovery.all[store], &self.discovery.clues[store]);
        let is_store = |name: &str| name == described.name || described.also.iter().any(|other| other == name);
        let is_column = |mention: &&Mention| described.columns.iter().any(|column| column.name == mention.name);
        let opening = || object.prose.mentions.iter().filter(|mention| mention.rank <= Rank::Identity);
        let is_named = opening().any(|mention| is_store(&mention.name));
        let singles_out = |mention: &Mention| match &mention.qualifier {
            _ if !clues.variables.is_empty() => true,
            Some(qualifier) => is_store(qualifier),
            None => mention.rank == Rank::Label && mention.is_code || !is_named,
        };
        if !opening().filter(is_column).any(singles_out) {
            return Vec::new();
        }
        let own = opening().filter(is_column).filter(|mention| mention.name != "id" && (is_named || mention.is_code));
        let mut columns: Vec<String> = own.map(|mention| mention.name.clone()).collect();
        columns.sort();
        columns.dedup();
        columns
    }
}

fn is_quoted(object: &Described, path: &str, line: u32) -> bool {
    object.record.quotes.iter().any(|quote| quote.path == path && (quote.lines.0..=quote.lines.1).contains(&line))
}
