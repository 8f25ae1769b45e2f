//! What discovery answers with.

use serde::{Deserialize, Serialize};

use super::limits::SCHEMA_BYTES;
use super::program::is_test;
use crate::index::Symbol;

/// A line of the commit, from 1.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Place {
    pub path: String,
    pub line: u32,
}

/// One place of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    pub path: String,
    pub line: u32,
    /// What happens there, in a few words: "calls save", "writes notes.json". It holds names from the code.
    pub what: String,
}

/// A function, or the top level of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Function {
    /// `path#name`. It holds no line, so it outlives edits.
    pub key: String,
    /// As `RecipeBox.save`. A handler with no name has the text that it is registered under, and a top level its path.
    pub name: String,
    pub path: String,
    /// Where its name is.
    pub line: u32,
    pub lines: (u32, u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Substrate {
    Files,
    Sqlite,
    /// Tables on a server, or of an unknown driver.
    Rdbms,
    Vector,
    Graph,
    /// Also the storage of browsers and editors.
    Kv,
    Document,
    /// A memory product, used as a library.
    Service,
    #[default]
    InMemory,
}

impl Substrate {
    /// As in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Sqlite => "sqlite",
            Self::Rdbms => "rdbms",
            Self::Vector => "vector",
            Self::Graph => "graph",
            Self::Kv => "kv",
            Self::Document => "document",
            Self::Service => "service",
            Self::InMemory => "in-memory",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Deletes and resets too.
    Writes,
    Reads,
}

impl Direction {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Writes => "writes",
            Self::Reads => "reads",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    /// A chain of uses leads from a read to a model call.
    May,
    /// No chain was found, which does not show that there is none.
    Unknown,
}

/// A file that declares tables. See [`Schema::wants`].
#[derive(Clone, Debug)]
pub struct Schema {
    pub path: String,
    pub text: String,
}

impl Schema {
    /// Whether discovery reads the file at this path, which has this many bytes.
    pub fn wants(path: &str, size: u64) -> bool {
        (path.ends_with(".prisma") || path.ends_with(".sql")) && size <= SCHEMA_BYTES && !is_test(path)
    }
}

/// Something that the code keeps.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Store {
    /// Unique in the commit. It holds no line, so it outlives edits.
    pub key: String,
    pub name: String,
    pub substrate: Substrate,
    /// The library whose idiom it was found by.
    pub library: Option<String>,
    /// Its other names: the fields that hold a file's content while the program runs, or a table's class.
    pub also: Vec<String>,
    pub definition: Place,
    /// Columns or keys, as far as they are known.
    pub columns: Vec<Column>,
    pub writes: Vec<Site>,
    pub reads: Vec<Site>,
    pub reaches_model: Reach,
    /// From a read to a model call. Empty unless it may reach one.
    pub path_to_model: Vec<Step>,
    /// A limit was met while its sites or its path were sought, so there may be more.
    pub cut_short: bool,
    /// It looks like memory, and not like settings, scratch state or an example.
    pub likely: bool,
}

impl Store {
    pub fn sites(&self, direction: Direction) -> &[Site] {
        match direction {
            Direction::Writes => &self.writes,
            Direction::Reads => &self.reads,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Column {
    pub name: String,
    pub definition: Place,
}

/// A place that writes or reads a store. Where a helper does it for a caller that names the store, it is the call.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Site {
    pub path: String,
    pub line: u32,
    pub function: Function,
    /// Empty if it touches them all, or if it is not known which.
    pub columns: Vec<String>,
    /// The way from here through helpers to the access itself. Empty if the access is here.
    pub via: Vec<Step>,
    /// It only sets the store up, checks for an entry, or reads in order to write back. No edge rests on it.
    pub incidental: bool,
    /// Nothing in the repository calls or mentions its function.
    pub uncalled: bool,
    /// Of a read: from here to a model call. Empty unless it may reach one.
    #[serde(skip)]
    pub path_to_model: Vec<Step>,
    /// Of a field: whose it is.
    #[serde(skip)]
    pub(super) receiver: Receiver,
}

/// The object that a method is called on, or that a field is taken of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Receiver {
    /// That of the method around it.
    Own,
    Of(Symbol),
    Unknown,
}

impl Receiver {
    /// Its class, where that of the method's own object is `own`.
    pub(super) fn class(self, own: Option<Symbol>) -> Option<Symbol> {
        match self {
            Self::Own => own,
            Self::Of(class) => Some(class),
            Self::Unknown => None,
        }
    }
}
