//! The stores and their accesses while they are being found.

use rustc_hash::FxHashMap;

use super::limits::{COLUMNS, NAMES_PER_STORE};
use super::model::{Column, Direction, Place, Substrate};
use crate::index::{Node, Symbol};

/// What a store is in the code. It says how its name is matched, and how likely it is to be memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A table, a label of a graph database, or a library's collection or key.
    Table,
    File,
    /// A file whose name the code does not show.
    SomeFile,
    /// A collection that grows, in a field or at the top of a file.
    Collection,
    /// One of several objects of a class that keeps something.
    Twin,
    /// Any other top-level variable, or field of a long-lived object, that changes.
    State,
    /// A field of a record or a result, or one that holds another object.
    Attribute,
    /// A local variable that a loop carries from one round to the next.
    Carried,
}

pub struct Kept {
    pub key: String,
    pub name: String,
    pub shape: Shape,
    pub substrate: Substrate,
    pub library: Option<String>,
    pub definition: Place,
    pub columns: Vec<Column>,
    pub also: Vec<String>,
    /// Further words that a report may call it by.
    pub aliases: Vec<String>,
    /// The paths of a file, with `*` for what is not known.
    pub patterns: Vec<String>,
    /// The variables that are the store, or that hold its content.
    pub holders: Vec<Symbol>,
    /// The calls in the loops that carry a local variable.
    pub rounds: Vec<Node>,
    /// The calls that fetch its content only to write it back, in order.
    pub rewriting_calls: Vec<Node>,
    /// Elements are added to it.
    pub grows: bool,
    pub touches: Vec<Touch>,
    pub cut_short: bool,
}

impl Kept {
    pub fn new(key: String, name: &str, shape: Shape, substrate: Substrate, definition: Place) -> Self {
        Kept {
            key,
            name: name.to_string(),
            shape,
            substrate,
            library: None,
            definition,
            columns: Vec::new(),
            also: Vec::new(),
            aliases: Vec::new(),
            patterns: Vec::new(),
            holders: Vec::new(),
            rounds: Vec::new(),
            rewriting_calls: Vec::new(),
            grows: false,
            touches: Vec::new(),
            cut_short: false,
        }
    }

    pub fn touching(&self, direction: Direction) -> impl Iterator<Item = &Touch> {
        self.touches.iter().filter(move |touch| touch.direction == direction)
    }

    pub fn add_column(&mut self, name: &str, definition: Place) {
        if self.columns.len() < COLUMNS && !self.has_column(name) {
            self.columns.push(Column { name: name.to_string(), definition });
        }
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name == name)
    }
}

#[derive(Clone)]
pub struct Touch {
    pub direction: Direction,
    /// The site. Of a read, also the expression whose value was read.
    pub node: Node,
    /// How far below the start of `node` the store is named, in a query of several lines.
    pub lines_down: u32,
    /// The calls from the site's callee on, ending with the access itself.
    pub via: Vec<Node>,
    pub columns: Vec<String>,
    pub incidental: bool,
}

impl Touch {
    pub fn new(direction: Direction, node: Node) -> Self {
        Touch { direction, node, lines_down: 0, via: Vec::new(), columns: Vec::new(), incidental: false }
    }

    /// An access that is reached through `callers`, innermost first. The outermost is its site.
    pub fn through(direction: Direction, access: Node, callers: &[Node]) -> Self {
        let mut way = callers.iter().rev().copied().chain([access]);
        let site = way.next().unwrap_or(access);
        Touch { via: way.collect(), ..Touch::new(direction, site) }
    }

    pub fn access(&self) -> Node {
        self.via.last().copied().unwrap_or(self.node)
    }
}

#[derive(Default)]
pub struct Inventory {
    pub kept: Vec<Kept>,
    by_key: FxHashMap<String, usize>,
}

impl Inventory {
    /// The store with the key of `new`, which is added if there is none.
    pub fn entry(&mut self, new: Kept) -> &mut Kept {
        let number = *self.by_key.entry(new.key.clone()).or_insert(self.kept.len());
        if number == self.kept.len() {
            self.kept.push(new);
        }
        &mut self.kept[number]
    }

    pub fn has(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }
}

/// Adds a text to a short list, once.
pub fn note(list: &mut Vec<String>, text: &str) {
    if !text.is_empty() && list.len() < NAMES_PER_STORE && !list.iter().any(|known| known == text) {
        list.push(text.to_string());
    }
}
