//! What each expression may be.
//!
//! Only what decides a call's target or a store's identity is followed: instances, functions, classes, literals that
//! hold them, and the objects of store libraries.

use rustc_hash::FxHashSet;

use super::classes::Classes;
use super::spread::Spread;
use super::{Code, Target};
use crate::discover::Stop;
use crate::discover::by_file::{ByFile, InFile};
use crate::discover::limits::VALUES_PER_SLOT;
use crate::index::{Cancelled, FileId, Node, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Instance(Symbol),
    /// A function, class or module itself.
    Def(Symbol),
    /// A list or an object, by where it is written.
    Literal(Node),
    /// An object of the store library in this row of the idioms.
    Handle {
        row: u16,
        origin: Origin,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// The call that made it or picked its collection.
    Made(Node),
    /// Only an annotation says what it is.
    Declared(Symbol),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Held(Symbol),
    /// By one class's declaration of an inherited field. Its subclasses' constructors count too.
    SetByConstructor(Symbol),
    /// By the topmost declaration.
    SetAfterwards(Symbol),
    Returned(Symbol),
    /// What was put into a literal after it was made, and what it was made with.
    Elements(Node),
    /// One expression of a literal.
    Part(Node),
}

impl InFile for Slot {
    fn file(self) -> FileId {
        match self {
            Self::Held(of) | Self::SetByConstructor(of) | Self::SetAfterwards(of) | Self::Returned(of) => of.file,
            Self::Elements(of) | Self::Part(of) => of.file,
        }
    }
}

#[derive(Default)]
pub(super) struct Cell {
    pub(super) values: Vec<Value>,
    /// The scopes to go over again when it grows.
    pub(super) readers: Vec<u32>,
}

#[derive(Default)]
pub struct Values {
    pub(super) exprs: Vec<Vec<Value>>,
    pub(super) symbols: Vec<Vec<Symbol>>,
    pub(super) cells: ByFile<Slot, Cell>,
    pub targets: ByFile<Node, Vec<Target>>,
    pub bindings: ByFile<Node, Vec<(Symbol, Node)>>,
    pub too_wide: FxHashSet<Node>,
}

impl Values {
    pub fn spread(code: &Code, classes: &Classes, stop: Stop) -> Result<Values, Cancelled> {
        let found = Values {
            exprs: vec![Vec::new(); code.count()],
            symbols: vec![Vec::new(); code.count()],
            ..Values::default()
        };
        Spread::new(code, classes, found).run(stop)
    }

    pub fn of(&self, code: &Code, node: Node) -> &[Value] {
        &self.exprs[code.number(node)]
    }

    pub fn symbols(&self, code: &Code, node: Node) -> &[Symbol] {
        &self.symbols[code.number(node)]
    }

    pub fn held_by(&self, symbol: Symbol) -> &[Value] {
        self.cells.get(&Slot::Held(symbol)).map_or(&[], |cell| &cell.values)
    }

    pub fn within(&self, values: &[Value]) -> Vec<Value> {
        let mut all = values.to_vec();
        for value in values {
            if let Value::Literal(literal) = value
                && let Some(cell) = self.cells.get(&Slot::Elements(*literal))
            {
                merge(&mut all, &cell.values);
            }
        }
        all
    }
}

/// Literals may take only half of a slot, as they are many and matter least.
pub(super) fn merge(into: &mut Vec<Value>, values: &[Value]) -> bool {
    let before = into.len();
    for value in values {
        let room = if matches!(value, Value::Literal(_)) { VALUES_PER_SLOT / 2 } else { VALUES_PER_SLOT };
        if into.len() < room && !into.contains(value) {
            into.push(*value);
        }
    }
    into.len() > before
}
