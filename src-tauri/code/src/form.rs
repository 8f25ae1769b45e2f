//! What is kept of a source file, in the same shape for every language.
//!
//! A form is three tables: words, definitions and expressions. Index it with an id: `form[word]`, `form[def]`,
//! `form[expr]`. Control flow is dropped: a body is a flat list of statements in source order, and a condition is an
//! [`StmtKind::Evaluate`]. Every way of binding a name is an assignment:
//!
//! | Source | Statements |
//! |---|---|
//! | `a, b = f()` | `a = Part(f(), 0)`, `b = Part(f(), 1)` |
//! | `const { a } = x` | `a = Member(x, a)` |
//! | `for row in rows` | `row = Each(rows)` |
//! | `with open(p) as f` | `f = Entered(open(p))` |
//! | `rows, err := db.Query(q)` | `rows = Part(db.Query(q), 0)`, `err = Part(db.Query(q), 1)` |
//!
//! So an expression can have several parents. `await`, parentheses, `&`, `*`, `?` and `!` leave no trace.
//!
//! Types are expressions too: `List[T]` and `Map<K, V>` are an `Index`, `T[]` and `[]T` a `List`, `A | B` an `Either`.

use std::ops::Index;

use serde::{Deserialize, Serialize};

/// Part of each cache key. Raise it with any change to the form or to a language's lowering.
pub const VERSION: u32 = 3;

/// The member that stands for its whole module, as `module.exports = x` makes one.
pub const WHOLE: &str = "=";

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $table:ident, $item:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl Index<$name> for Form {
            type Output = $item;

            fn index(&self, id: $name) -> &$item {
                &self.$table[id.0 as usize]
            }
        }
    };
}

id!(
    /// A name or the text of a string. Within one file, equal texts are equal words.
    Word, words, str
);
id!(
    /// A definition within one file.
    DefId, defs, Def
);
id!(
    /// An expression within one file. Its children have smaller ids than it has.
    ExprId, exprs, Expr
);

impl DefId {
    /// The file itself, whose body is its top-level statements.
    pub const MODULE: DefId = DefId(0);
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    pub words: Vec<Box<str>>,
    pub defs: Vec<Def>,
    pub exprs: Vec<Expr>,
    /// Modules whose names all come into this one: `from m import *`, `export * from "m"`, `use m::*`.
    pub stars: Vec<Star>,
    /// Values that are assigned in a branch or a loop, in order, each with the first expression after that branch.
    pub conditional: Vec<(ExprId, ExprId)>,
    /// Each loop's first expression and the first one after it, inner loops first. Comprehensions are not among them.
    pub loops: Vec<(ExprId, ExprId)>,
    /// In order.
    pub cases: Vec<Case>,
    /// The parser met syntax errors, so this holds only what parsed.
    pub partial: bool,
}

/// A branch that a text picks: `case "recall":`, or `if name == "recall":`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub label: Word,
    pub scope: DefId,
    pub lines: (u32, u32),
}

impl Form {
    pub fn def_ids(&self) -> impl DoubleEndedIterator<Item = DefId> + use<> {
        (0..self.defs.len() as u32).map(DefId)
    }

    /// Every expression, children before their parents.
    pub fn expr_ids(&self) -> impl DoubleEndedIterator<Item = ExprId> + use<> {
        (0..self.exprs.len() as u32).map(ExprId)
    }

    /// The identifier of a `Name` or a `Member`.
    pub fn name_of(&self, expr: ExprId) -> Option<&str> {
        match self[expr].kind {
            ExprKind::Name { name, .. } | ExprKind::Member { name, .. } => Some(&self[name]),
            _ => None,
        }
    }

    /// The members of `owner` that are reached by `name`, in source order.
    pub fn members_named<'a>(&'a self, owner: DefId, name: &str) -> impl Iterator<Item = DefId> + use<'a> {
        let members = self[owner].members();
        let start = members.partition_point(|&(word, _)| &self[word] < name);
        let count = members[start..].partition_point(|&(word, _)| &self[word] == name);
        members[start..start + count].iter().map(|&(_, def)| def)
    }

    /// The class of `self` or `this`, if that is what `expr` is and the method is written inside its class.
    pub fn class_of_receiver(&self, expr: ExprId) -> Option<DefId> {
        let ExprKind::Name { binding: Some(receiver), .. } = self[expr].kind else { return None };
        if !matches!(self[receiver].kind, DefKind::Receiver { .. }) {
            return None;
        }
        self.ancestors(receiver).take(3).find(|&def| self[def].kind == DefKind::Class)
    }

    /// `def` and the definitions around it, innermost first, ending with the module.
    pub fn ancestors(&self, def: DefId) -> impl Iterator<Item = DefId> {
        std::iter::successors(Some(def), |&def| self[def].parent)
    }
}

/// Both count from 1. Lines end at `\n`, and columns are in characters, a byte order mark aside.
/// Column 0 marks a name that is implied and not written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Def {
    /// Empty for a lambda or a class that is given no name, and for a file unless it states its package.
    pub name: Word,
    pub kind: DefKind,
    /// Where its name is.
    pub at: Position,
    /// The first and last line of the whole, with its decorators.
    pub lines: (u32, u32),
    /// The function, class, `Impl` or module that holds it. A field first set as `self.x = ...` belongs to the class.
    pub parent: Option<DefId>,
    /// The declared type; of a function, the type that it returns; of an `Impl`, the type that it extends.
    pub annotation: Option<ExprId>,
    /// What its own file assigns to it: an initial value, a default, and `x = ...` or `self.x = ...` anywhere.
    pub values: Vec<ExprId>,
    /// Decorators and attributes as names or calls, and a struct tag as a `Text`.
    pub decorators: Vec<ExprId>,
    pub inner: Option<Box<Inner>>,
}

/// What only a module, a class or a function has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inner {
    /// In order, without the receiver.
    pub parameters: Vec<DefId>,
    /// Base classes, implemented interfaces and traits, and embedded structs.
    pub bases: Vec<ExprId>,
    /// What `.name` reaches: a class's fields and methods, or a module's top-level names. Sorted by that name.
    pub members: Vec<(Word, DefId)>,
    /// Its own statements, without those of functions inside it.
    pub body: Vec<Stmt>,
}

impl Def {
    pub fn parameters(&self) -> &[DefId] {
        self.inner.as_ref().map_or(&[], |inner| &inner.parameters)
    }

    pub fn bases(&self) -> &[ExprId] {
        self.inner.as_ref().map_or(&[], |inner| &inner.bases)
    }

    pub fn members(&self) -> &[(Word, DefId)] {
        self.inner.as_ref().map_or(&[], |inner| &inner.members)
    }

    pub fn body(&self) -> &[Stmt] {
        self.inner.as_ref().map_or(&[], |inner| &inner.body)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DefKind {
    /// A file, or a namespace inside one.
    Module,
    /// A class, struct or enum.
    Class,
    /// An interface, a trait, or an object type written in place.
    Interface,
    /// Another name for the type in `annotation`, or a type parameter with its bound.
    Alias,
    /// Methods that are declared apart from their type: a Rust `impl`, or the receiver of a Go method.
    Impl,
    /// A function or a lambda. `const f = () => ...` is a function named `f`.
    Function,
    Method,
    /// `__init__` or `constructor`: what calling the class runs.
    Constructor,
    /// A method that is read as a field: a getter or a `@property`.
    Property,
    Field,
    /// A key of an object literal.
    Key,
    /// At the top level if its parent is a module, and otherwise a local.
    Variable,
    Parameter,
    /// `*args`, `**kwargs` or `...rest`.
    Rest,
    /// `self`, `this` or a Go receiver. `of_class` is for `cls`, and `this` in a static method.
    Receiver {
        of_class: bool,
    },
    /// A name that an import binds: the module itself, or its `member`. Where a language imports by a path of names,
    /// that path is its one value.
    Import {
        module: Word,
        member: Option<Word>,
    },
}

impl DefKind {
    /// Whether it has parameters and a body to run.
    pub fn is_function(self) -> bool {
        matches!(self, Self::Function | Self::Method | Self::Constructor | Self::Property)
    }

    pub fn is_class(self) -> bool {
        matches!(self, Self::Class | Self::Interface)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Star {
    pub module: Word,
    /// The module as an expression, where a language imports by a path of names.
    pub path: Option<ExprId>,
    pub scope: DefId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stmt {
    pub kind: StmtKind,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum StmtKind {
    Evaluate(ExprId),
    /// The target is a `Name`, a `Member` or an `Index`. A declaration with a value is one too.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// `+=` and its like. `x++` has an empty `Other` as its value.
    Augment {
        target: ExprId,
        value: ExprId,
    },
    Delete(ExprId),
    /// Also a lambda's expression, and the last expression of a Rust function. Several values are a `List`.
    Return(ExprId),
    Yield(ExprId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expr {
    pub kind: ExprKind,
    /// Of a `Member`, where its name is; of a `Call`, where its callee is; otherwise where it starts.
    pub at: Position,
    /// The function, class or module whose body it is in.
    pub scope: DefId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExprKind {
    /// `binding` is the definition in this file that the name is in the scope of. It may be an import.
    Name { name: Word, binding: Option<DefId> },
    /// `object.name` or `object::name`.
    Member { object: ExprId, name: Word },
    /// `object[key]`, a slice (whose key is a `Spread`), or a type with its arguments.
    Index { object: ExprId, keys: Box<[ExprId]> },
    /// Also a macro, a tagged template (with the template as its argument), and a JSX element (with named arguments).
    /// `new` is set for `new C()` and for struct literals, whose fields are named arguments.
    Call { callee: ExprId, arguments: Box<[Argument]>, new: bool },
    /// A string without its quotes, with `\n`, `\t`, `\\` and escaped quotes decoded.
    Text(Word),
    /// An f-string, a template, `a + b`, `a % b`, `a / b` (as paths are joined), or Rust's `format!`: its parts in order.
    Concat(Box<[ExprId]>),
    /// A list, array, set or tuple. A comprehension is a list of its one element, after `x = Each(xs)` statements.
    List(Box<[ExprId]>),
    /// A dict, a map or an object literal.
    Keyed(Box<[Entry]>),
    /// A lambda, a function or a class, written in place.
    Def(DefId),
    /// One of these: `a or b`, `a ?? b`, the branches of a conditional, or a union of types.
    Either(Box<[ExprId]>),
    /// An element that a loop takes from a collection.
    Each(ExprId),
    /// The value at a position, in destructuring.
    Part { of: ExprId, position: u32 },
    /// What `with` binds. In a type, `typeof x`.
    Entered(ExprId),
    /// `*x`, `**x` or `...x`.
    Spread(ExprId),
    /// `value as T`, `value.(T)`, or a literal of a stated type such as `[]T{...}`.
    Cast { value: ExprId, to: ExprId },
    /// `super` or `super()`.
    Super,
    /// A number, a boolean or null, as it is written.
    Constant(Word),
    /// Anything else, with the expressions inside it.
    Other(Box<[ExprId]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Argument {
    pub name: Option<Word>,
    /// Where the name is, if it has one.
    pub at: Position,
    pub value: ExprId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// A `Text` for both `{a: 1}` and `{"a": 1}`. A spread has none.
    pub key: Option<ExprId>,
    pub value: ExprId,
    /// What `object.key` refers to, in languages where a key is a member.
    pub def: Option<DefId>,
}

impl ExprKind {
    /// The expressions directly inside this one, in source order. A lambda's body is not among them.
    pub fn children(&self) -> Vec<ExprId> {
        match self {
            Self::Name { .. } | Self::Text(_) | Self::Def(_) | Self::Super | Self::Constant(_) => Vec::new(),
            Self::Member { object: one, .. }
            | Self::Each(one)
            | Self::Part { of: one, .. }
            | Self::Entered(one)
            | Self::Spread(one) => vec![*one],
            Self::Index { object, keys } => [*object].into_iter().chain(keys.iter().copied()).collect(),
            Self::Call { callee, arguments, .. } => {
                [*callee].into_iter().chain(arguments.iter().map(|argument| argument.value)).collect()
            }
            Self::Concat(all) | Self::List(all) | Self::Either(all) | Self::Other(all) => all.to_vec(),
            Self::Keyed(entries) => {
                entries.iter().flat_map(|entry| entry.key.into_iter().chain([entry.value])).collect()
            }
            Self::Cast { value, to } => vec![*value, *to],
        }
    }
}
