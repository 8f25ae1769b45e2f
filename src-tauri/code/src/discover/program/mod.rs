//! The facts that every later step shares: what each expression may be, who calls whom, and what is assigned where.
//!
//! The index knows types from declarations. This adds what only flow shows: an untyped parameter, a class picked from
//! a registry, a database handle passed down three constructors.

mod classes;
mod facts;
mod fields;
mod options;
mod paths;
mod spread;
mod syntax;
mod targets;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::paths::{is_aside, is_example, is_test};
pub use self::syntax::{Call, Code};
pub use self::values::{Origin, Value};
use self::{classes::Classes, options::Setting, values::Values};
use crate::discover::by_file::ByFile;
use crate::discover::idioms::IDIOMS;
use crate::form::{DefKind, ExprKind, StmtKind};
use crate::index::{Cancelled, Index, Node, Symbol};

pub struct Program<'a> {
    pub code: Code<'a>,
    pub classes: Classes,
    values: Values,
    /// The values given to a variable or field.
    assigned: ByFile<Symbol, Vec<Node>>,
    /// The collection whose elements are handed to a callback's parameter.
    fed: ByFile<Symbol, Vec<Node>>,
    uses: ByFile<Symbol, Vec<Node>>,
    callers: ByFile<Symbol, Vec<Node>>,
    returned: ByFile<Symbol, Vec<Node>>,
    /// The statement that an expression is the target or the whole value of.
    statements: ByFile<Node, StmtKind>,
    /// The expression that a lambda is written as.
    lambdas: ByFile<Symbol, Node>,
    /// The lambdas that are registered under an event, a command or a tool.
    titled: FxHashSet<Symbol>,
    /// By the name of a command-line option.
    settings: FxHashMap<String, Vec<Setting>>,
    /// Every call outside tests, in order.
    pub calls: Vec<Node>,
    /// Those of them that run no code of the repository.
    outward: Vec<Call<'a>>,
}

/// A function that a call may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub function: Symbol,
    /// The receiver is unknown, and this is the only method with so particular a name.
    pub by_name: bool,
}

impl<'a> Program<'a> {
    pub fn new(index: &'a Index, stop: super::Stop) -> Result<Self, Cancelled> {
        let code = Code::new(index);
        let classes = Classes::new(&code);
        let values = Values::spread(&code, &classes, stop)?;
        let mut program = Program {
            code,
            classes,
            values,
            assigned: ByFile::default(),
            fed: ByFile::default(),
            uses: ByFile::default(),
            callers: ByFile::default(),
            returned: ByFile::default(),
            statements: ByFile::default(),
            lambdas: ByFile::default(),
            titled: FxHashSet::default(),
            settings: FxHashMap::default(),
            calls: Vec::new(),
            outward: Vec::new(),
        };
        program.gather();
        Ok(program)
    }

    pub fn values(&self, node: Node) -> &[Value] {
        self.values.of(&self.code, node)
    }

    pub fn held_by(&self, symbol: Symbol) -> &[Value] {
        self.values.held_by(symbol)
    }

    /// The values of an expression and, if it is a collection, of its elements.
    pub fn values_within(&self, node: Node) -> Vec<Value> {
        self.values.within(self.values(node))
    }

    /// The definitions that a name or a member may be. A field is that of the topmost class which has it.
    pub fn symbols(&self, node: Node) -> &[Symbol] {
        self.values.symbols(&self.code, node)
    }

    /// The functions that a call, or the reading of a property, may run.
    pub fn targets(&self, call: Node) -> &[Target] {
        self.values.targets.list(call)
    }

    /// Each parameter or field that a call gives a value to.
    pub fn bindings(&self, call: Node) -> &[(Symbol, Node)] {
        self.values.bindings.list(call)
    }

    pub fn assigned(&self, symbol: Symbol) -> &[Node] {
        self.assigned.list(symbol)
    }

    pub fn fed(&self, symbol: Symbol) -> &[Node] {
        self.fed.list(symbol)
    }

    pub fn uses(&self, symbol: Symbol) -> &[Node] {
        self.uses.list(symbol)
    }

    pub fn callers(&self, function: Symbol) -> &[Node] {
        self.callers.list(function)
    }

    pub fn returned(&self, function: Symbol) -> &[Node] {
        self.returned.list(function)
    }

    pub fn statement(&self, node: Node) -> Option<StmtKind> {
        self.statements.get(&node).copied()
    }

    pub fn lambda(&self, function: Symbol) -> Option<Node> {
        self.lambdas.get(&function).copied()
    }

    /// Whether a call had more targets than are followed.
    pub fn too_wide(&self, call: Node) -> bool {
        self.values.too_wide.contains(&call)
    }

    /// Whether a call runs no code of the repository: it has no target, or only signatures.
    pub fn is_outward(&self, call: Node) -> bool {
        let is_signature = |function: Symbol| {
            let owner = self.code.outer(function).map(|owner| self.code.def_kind(owner));
            owner == Some(DefKind::Interface) && self.code.index.def(function).body().is_empty()
        };
        self.targets(call).iter().all(|target| is_signature(target.function))
    }

    pub fn outward_calls(&self) -> impl Iterator<Item = Call<'a>> {
        self.outward.iter().copied()
    }

    /// The value of a named argument, or of that key in an options object or struct.
    pub fn option(&self, call: &Call, wanted: impl Fn(&str) -> bool) -> Option<Node> {
        self.options(call).into_iter().find(|(name, _)| wanted(name)).map(|(_, value)| value)
    }

    pub fn options(&self, call: &Call) -> Vec<(&'a str, Node)> {
        let mut named = self.code.named_arguments(call);
        for argument in call.positional() {
            let held = self.symbols(argument).first().and_then(|&variable| self.assigned(variable).first());
            if let Some(literal) = self.code.call(*held.unwrap_or(&argument)).filter(|inner| inner.new) {
                named.extend(self.code.named_arguments(&literal));
            }
            named.extend(self.entries(argument));
        }
        named
    }

    /// Whether a call goes to an agent framework, which builds the prompt itself.
    pub fn calls_framework(&self, call: &Call) -> bool {
        self.code.external(call.callee).is_some_and(|path| IDIOMS.models.frameworks.hold(path))
    }

    /// The keys and values of the object literals that an expression may be, with those spread into them.
    pub fn entries(&self, node: Node) -> Vec<(&'a str, Node)> {
        let mut entries = Vec::new();
        let mut literals = self.values(node).to_vec();
        let mut next = 0;
        while let Some(&value) = literals.get(next) {
            next += 1;
            let Value::Literal(literal) = value else { continue };
            let inner: Vec<Node> = match self.code.kind(literal) {
                ExprKind::Keyed(all) => {
                    let all = &all[..all.len().min(super::limits::LITERAL_KEYS)];
                    let keyed = all.iter().filter_map(|entry| Some((entry.key?, entry.value)));
                    entries.extend(keyed.filter_map(|(key, value)| {
                        Some((self.code.text(literal.file.node(key))?, literal.file.node(value)))
                    }));
                    all.iter().filter(|entry| entry.key.is_none()).map(|entry| literal.file.node(entry.value)).collect()
                }
                _ => Vec::new(),
            };
            let is_list = !matches!(self.code.kind(literal), ExprKind::Keyed(_));
            let elements = if is_list { self.values.within(&[value]) } else { Vec::new() };
            for value in inner.into_iter().flat_map(|node| self.values(node)).chain(&elements) {
                if !literals.contains(value) && literals.len() < super::limits::VALUES_PER_SLOT {
                    literals.push(*value);
                }
            }
        }
        entries
    }
}
