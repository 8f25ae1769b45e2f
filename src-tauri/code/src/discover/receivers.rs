//! Sibling classes share a field's declaration, but not its content. The class of the object tells them apart.

use super::program::{Program, Value};
use crate::index::{Index, Node, Symbol};

/// The object that a method is called on, or that a field is taken of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    /// That of the method around it.
    Own,
    Of(Symbol),
    Unknown,
}

impl Receiver {
    /// Of a member, or of a call of one.
    pub fn of(program: &Program, node: Node) -> Self {
        let code = &program.code;
        let Some(object) = code.object(code.call(node).map_or(node, |call| call.callee)) else { return Self::Unknown };
        if code.is_self(object) {
            return Self::Own;
        }
        let classes = program.values(object).iter().filter_map(|value| match value {
            Value::Instance(class) => Some(*class),
            _ => None,
        });
        // An annotation may give the base of the class that is really made.
        let narrowest = classes.clone().reduce(|a, b| if code.index.derives(b, a) { b } else { a });
        let only = narrowest.filter(|&narrowest| classes.clone().all(|class| code.index.derives(narrowest, class)));
        only.map_or(Self::Unknown, Self::Of)
    }

    /// Its class, where that of the method's own object is `own`.
    pub fn class(self, own: Option<Symbol>) -> Option<Symbol> {
        match self {
            Self::Own => own,
            Self::Of(class) => Some(class),
            Self::Unknown => None,
        }
    }
}

/// Whether one object can be of both classes.
pub fn may_be_both(index: &Index, a: Symbol, b: Symbol) -> bool {
    index.derives(a, b) || index.derives(b, a)
}
