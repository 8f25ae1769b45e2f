//! What public libraries do, as rows of data. No row names an analysed system.
//!
//! A row's `modules` are the starts of paths as the index spells them (see [`crate::index::Type::External`]). One that
//! begins with `*` is instead the end of the receiver as it is written.

use std::cmp::Ordering;
use std::sync::LazyLock;

use serde::Deserialize;

use super::model::Substrate;

const TABLES: [&str; 6] = [
    include_str!("tables.toml"),
    include_str!("files.toml"),
    include_str!("stores.toml"),
    include_str!("models.toml"),
    include_str!("language.toml"),
    include_str!("words.toml"),
];

pub static IDIOMS: LazyLock<Idioms> =
    LazyLock::new(|| toml::from_str(&TABLES.concat()).expect("the idiom tables are compiled in, and tested"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Idioms {
    pub files: Vec<FileIdiom>,
    pub stores: Vec<StoreIdiom>,
    pub addresses: Vec<AddressIdiom>,
    pub orms: Vec<OrmIdiom>,
    pub drivers: Drivers,
    pub prisma: Prisma,
    pub models: ModelIdioms,
    pub language: Language,
    pub words: Words,
}

/// Plain words, in the singular, that hint at what a store is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub memory: Names,
    pub machinery: Names,
    /// Of an interface's looks, unless the store may reach a model, as the themes of a conversation do.
    pub looks: Names,
    /// Of a copy that can be made again.
    pub derived: Names,
    /// Of a setting that holds a path. One that is named by these alone means another file in each script.
    pub paths: Names,
    /// Extensions of files that hold no text or data for a program to take up again.
    pub media: Names,
    /// Extensions of files that do.
    pub data: Names,
    /// Verbs, each cut to seven letters, as names and titles are when they are compared.
    pub writing: Names,
    pub reading: Names,
    /// The first words of functions that put a whole thing into a file, and of those that take it out again.
    pub saving: Names,
    pub loading: Names,
    /// What such a name says of how, and not of what.
    pub manner: Names,
}

/// Names of functions, methods or modules.
#[derive(Default, Deserialize)]
#[serde(from = "Vec<String>")]
pub struct Names(Vec<String>);

/// Every call in a commit is looked up in many lists, and most differ from their entries in length already.
fn by_length(a: &str, b: &str) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.cmp(b))
}

impl From<Vec<String>> for Names {
    fn from(mut names: Vec<String>) -> Self {
        names.sort_by(|a, b| by_length(a, b));
        Names(names)
    }
}

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.0.binary_search_by(|own| by_length(own, name)).is_ok()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    /// Whether `path` is one of these modules, or lies inside one.
    pub fn hold(&self, path: &str) -> bool {
        self.iter()
            .filter_map(|module| path.strip_prefix(module))
            .any(|rest| rest.is_empty() || rest.starts_with(['.', '/', '(', '[']))
    }

    /// Whether a receiver, as it is written, ends as one of the `*` entries does.
    pub fn end(&self, written: &str) -> bool {
        self.iter().filter_map(|module| module.strip_prefix('*')).any(|end| written.ends_with(end))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FileIdiom {
    pub library: String,
    /// The modules that have these functions; "" for built-in ones.
    pub modules: Names,
    /// They are methods of the path itself.
    pub on_path: bool,
    /// They are methods of any object from outside the repository.
    pub on_any: bool,
    /// Which argument is the path, from 0.
    pub path: usize,
    /// Calls whose next argument is a mode or flags, which say whether they write.
    pub opens: Names,
    pub writes: Names,
    pub reads: Names,
    /// Calls that list a folder.
    pub lists: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StoreIdiom {
    pub library: String,
    pub substrate: Substrate,
    /// Its objects live in the process, so the field that holds one is the store.
    pub in_process: bool,
    /// It wraps other libraries, each in a class of that name.
    pub wraps: bool,
    pub modules: Names,
    /// Calls that pick one collection by the name in their first argument. `[]` is a subscript.
    pub opens: Names,
    /// Named arguments that hold the collection's name.
    pub name_keys: Names,
    /// A write or a read has the collection's name, or a key, as its first argument.
    pub named_by_first: bool,
    /// Calls that both make the store and write to it.
    pub fills: Names,
    pub writes: Names,
    pub reads: Names,
    /// Those of the above that count on a receiver of unknown type too.
    pub telltale: Names,
    /// Named arguments under which it is handed to a framework that reads it.
    pub lent_as: Names,
}

impl StoreIdiom {
    /// Whether a path goes through a read or a write: what that returned is data, and no longer the library's object.
    pub fn is_result(&self, path: &str) -> bool {
        let mut called = path.split('.').filter_map(|part| Some(part.split_once('(')?.0));
        called.any(|name| self.reads.has(name) || self.writes.has(name))
    }
}

/// A product's HTTP API, whose addresses hold a collection's name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddressIdiom {
    pub library: String,
    pub substrate: Substrate,
    /// What stands on each side of the name.
    pub before: String,
    pub after: String,
    /// Next segments that write. Any other reads, and with none it is a PUT that writes.
    pub writes: Names,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OrmIdiom {
    pub library: String,
    /// If it is not that of the repository's SQL driver.
    pub substrate: Option<Substrate>,
    pub modules: Names,
    /// A class with this field is a table, and the field holds its name.
    pub name_field: Option<String>,
    /// A class with one of these bases is a table.
    pub bases: Names,
    /// A variable that holds one of these calls is a table, named by the first argument.
    pub declares: Names,
    /// Any class whose instances are handed to the library is a table.
    pub any_class: bool,
    pub writes: Names,
    pub reads: Names,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drivers {
    pub sqlite: Names,
    pub servers: Names,
    /// Calls that take a query, which may then be in small letters.
    pub runs: Names,
    /// Calls that make a statement of it, to be run later, and those that give a statement up.
    pub prepares: Names,
    pub closes: Names,
}

/// The methods of a Prisma model.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prisma {
    pub creates: Names,
    pub updates: Names,
    pub deletes: Names,
    pub reads: Names,
    /// Reads that return no rows.
    pub counts: Names,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelIdioms {
    /// Ends of a callee as it is written, which count whatever the receiver is.
    pub chains: Names,
    /// Ends of the addresses of model servers.
    pub endpoints: Names,
    /// Command-line models, and the calls that start a program.
    pub programs: Names,
    pub launchers: Names,
    /// On a receiver of unknown type whose name has one of the `holders` words, the `asks` methods call a model.
    pub holders: Names,
    pub asks: Names,
    /// Classes and functions that make a chat message of their argument.
    pub messages: Names,
    /// Calls and decorators that offer a function to a model as a tool.
    pub tools: Names,
    /// In the object that describes a tool, the keys of its function and of its arguments.
    pub handler_keys: Names,
    pub schema_keys: Names,
    /// Keys under which a plugin or a hook hands text to the agent that runs it.
    pub context_keys: Names,
    /// Frameworks that build the prompt themselves, and the keys under which an agent of theirs is given what goes in it.
    pub frameworks: Names,
    pub agent_keys: Names,
    pub libraries: Vec<ModelLibrary>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelLibrary {
    pub modules: Names,
    /// `()` stands for calling one of the library's objects.
    pub calls: Names,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    /// Constructors of collections.
    pub collections: Names,
    /// Methods that put their arguments into a collection, and those that take elements out of it.
    pub adds: Names,
    pub removes: Names,
    /// Functions that change their first argument in place.
    pub changes_first: Names,
    /// Calls that return plain data, and no object of their library's.
    pub loads: Names,
    /// Calls that return a value together with the function that sets it.
    pub states: Names,
    /// Methods that return one element.
    pub takes: Names,
    /// Methods that return the collection itself, or a view of its elements.
    pub views: Names,
    /// Those of them through whose result it is changed or replaced.
    pub guards: Names,
    /// Calls that run a function with the arguments that follow it.
    pub defers: Names,
    /// Methods that return what their callback does.
    pub maps: Names,
    /// Events of streams and processes, whose handlers are mere callbacks.
    pub events: Names,
    /// Calls that return what their receiver or arguments hold.
    pub keeps: Names,
    /// Calls and members that tell a size or whether something is there, and nothing of the content.
    pub measures: Names,
    /// Calls that only show a value to the operator.
    pub prints: Names,
    /// Calls whose argument is the program's output.
    pub shows: Names,
    /// Words in the calls that write to an open file, and in those that read from it.
    pub writes_handle: Names,
    pub reads_handle: Names,
    /// What holds a script's command-line options.
    pub options: Names,
    /// Words in the names of objects that hold settings.
    pub settings: Names,
    /// Helpers that only a compiler or a bundler defines.
    pub emitted: Names,
    /// Calls whose result goes into their receiver, their arguments, or their first argument.
    pub fills_receiver: Names,
    pub fills_arguments: Names,
    pub fills_first: Names,
    /// Calls that join the parts of a path.
    pub joins: Names,
    /// Calls that fill in a template.
    pub formats: Names,
    /// Calls whose text is for people, whatever it looks like.
    pub messages: Names,
    /// Calls that leave a path or a query as it is, as far as its name goes.
    pub same_text: Names,
    /// Look-ups whose last argument is a default.
    pub defaults: Names,
    /// Calls that give a temporary folder.
    pub temporary: Names,
    /// Calls that send an HTTP request, and calls or decorators that register a handler.
    pub requests: Names,
    pub serves: Names,
}
