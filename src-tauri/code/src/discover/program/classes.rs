//! Members of classes, through their bases and subclasses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Code;
use crate::discover::by_file::ByFile;
use crate::discover::limits::{BASE_DEPTH, TARGETS_PER_CALL};
use crate::discover::words;
use crate::form::{DefKind, ExprKind};
use crate::index::{Node, Symbol, Type};

#[derive(Default)]
pub struct Classes {
    pub all: Vec<Symbol>,
    members: ByFile<Symbol, FxHashMap<String, Symbol>>,
    /// A class and then its bases, nearest first.
    lineage: ByFile<Symbol, Vec<Symbol>>,
    /// What a class's subclasses declare, by name.
    below: ByFile<Symbol, FxHashMap<String, Vec<Symbol>>>,
    /// A field that a base class has too, with the topmost such field.
    inherited: ByFile<Symbol, Symbol>,
    /// Those topmost fields.
    redeclared: FxHashSet<Symbol>,
    /// The lower declarations whose constructors surely replace what the bases' have set.
    overwritten: FxHashSet<Symbol>,
    methods: FxHashMap<String, Vec<Symbol>>,
}

/// Whether a constructor gives a field more than a placeholder, in no branch, and after any call of a base's.
fn overwrites(code: &Code, field: Symbol) -> bool {
    let conditional = &code.index.form(field.file).conditional;
    let calls_base = |&node: &Node| *code.kind(node) == ExprKind::Super || code.name(node) == Some("__init__");
    code.index.def(field).values.iter().map(|&value| field.file.node(value)).any(|value| {
        code.def_kind(code.scope(value)) == DefKind::Constructor
            && !matches!(code.kind(value), ExprKind::Constant(_))
            && conditional.binary_search_by_key(&value.expr, |&(it, _)| it).is_err()
            && !code.body_of(code.scope(value)).iter().filter(|&&later| later > value).any(calls_base)
    })
}

impl Classes {
    pub fn new(code: &Code) -> Self {
        let all = code.scopes.iter().map(|(scope, _)| *scope).filter(|&scope| code.def_kind(scope).is_class());
        let mut classes = Classes { all: all.collect(), ..Classes::default() };
        for class in classes.all.clone() {
            classes.add(code, class);
        }
        for &class in &classes.all {
            let members = classes.members.get(&class).into_iter().flatten();
            for (name, &field) in members.filter(|(_, field)| code.def_kind(**field) == DefKind::Field) {
                let holders = classes.lineage(class).iter().rev();
                let top = holders
                    .filter_map(|&base| classes.own(base, name))
                    .find(|&top| code.def_kind(top) == DefKind::Field);
                if let Some(top) = top.filter(|&top| top != field) {
                    classes.inherited.insert(field, top);
                    classes.redeclared.insert(top);
                    classes.overwritten.extend(Some(field).filter(|&field| overwrites(code, field)));
                }
            }
        }
        classes
    }

    fn add(&mut self, code: &Code, class: Symbol) {
        let own = self.members.entry(class).or_default();
        for member in code.index.members(class) {
            let name = code.index.name(member);
            own.entry(name.to_string()).or_insert(member);
            if code.def_kind(member) == DefKind::Method && !code.index.def(member).body().is_empty() {
                self.methods.entry(name.to_string()).or_default().push(member);
            }
        }
        let mut lineage = vec![class];
        let mut next = 0;
        while next < lineage.len().min(BASE_DEPTH) {
            for base in code.index.bases(lineage[next]) {
                if let Type::Instance(base) = base
                    && !lineage.contains(base)
                {
                    lineage.push(*base);
                }
            }
            next += 1;
        }
        for &base in &lineage[1..] {
            let below = self.below.entry(base).or_default();
            for (name, &member) in self.members.get(&class).into_iter().flatten() {
                below.entry(name.clone()).or_default().push(member);
            }
        }
        self.lineage.insert(class, lineage);
    }

    fn own(&self, class: Symbol, name: &str) -> Option<Symbol> {
        self.members.get(&class)?.get(name).copied()
    }

    pub fn lineage(&self, class: Symbol) -> &[Symbol] {
        self.lineage.list(class)
    }

    pub fn member(&self, class: Symbol, name: &str) -> Option<Symbol> {
        self.lineage(class).iter().find_map(|&base| self.own(base, name))
    }

    /// What subclasses declare under this name.
    pub fn below(&self, class: Symbol, name: &str) -> impl Iterator<Item = Symbol> {
        self.below.get(&class).and_then(|below| below.get(name)).into_iter().flatten().copied().take(TARGETS_PER_CALL)
    }

    /// The one symbol for a field that several classes of a family set.
    pub fn canonical(&self, symbol: Symbol) -> Symbol {
        self.inherited.get(&symbol).copied().unwrap_or(symbol)
    }

    pub fn is_redeclared(&self, field: Symbol) -> bool {
        self.redeclared.contains(&field)
    }

    pub fn is_overwritten(&self, field: Symbol) -> bool {
        self.overwritten.contains(&field)
    }

    /// A field as its class and that class's bases declare it.
    pub fn declarations(&self, code: &Code, field: Symbol) -> impl Iterator<Item = Symbol> {
        let lineage = code.index.owner(field).map_or(&[][..], |class| self.lineage(class));
        lineage.iter().filter_map(move |&class| self.own(class, code.index.name(field)))
    }

    /// The only method with this name, if the name has several words: `save` could be anyone's.
    pub fn only_method(&self, name: &str) -> Option<Symbol> {
        match self.methods.get(name)?[..] {
            [only] if words::split(name).len() > 1 => Some(only),
            _ => None,
        }
    }

    /// What making an instance runs.
    pub fn constructors(&self, code: &Code, class: Symbol) -> Vec<Symbol> {
        let named =
            ["__init__", "constructor", "__post_init__"].into_iter().filter_map(|name| self.member(class, name));
        named.filter(|&function| code.def_kind(function).is_function()).collect()
    }

    /// In the order that a constructor made from them takes them.
    pub fn fields(&self, code: &Code, class: Symbol) -> Vec<Symbol> {
        let members = self.lineage(class).iter().rev().flat_map(|&base| code.index.members(base));
        members.filter(|&member| code.def_kind(member) == DefKind::Field && self.canonical(member) == member).collect()
    }
}
