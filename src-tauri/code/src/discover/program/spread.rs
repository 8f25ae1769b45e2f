//! Spreads values through assignments, arguments and results until nothing changes.
//!
//! The order of statements is ignored, and all instances of a class share their fields.

use rustc_hash::FxHashMap;

use super::classes::Classes;
use super::values::{Origin, Slot, Value, Values, merge};
use super::{Code, Target};
use crate::discover::Stop;
use crate::discover::idioms::IDIOMS;
use crate::discover::limits::{TARGETS_PER_CALL, VALUE_ROUNDS, VALUES_PER_SLOT};
use crate::discover::words;
use crate::form::{DefKind, ExprKind, StmtKind};
use crate::index::{Cancelled, Node, Referent, Symbol, Type};

/// Adds what the index already knows of an expression.
fn add_declared(declared: &Type, into: &mut Vec<Value>) {
    let value = match declared {
        Type::Instance(class) => Value::Instance(*class),
        Type::Def(def) => Value::Def(*def),
        Type::Object(literal) => Value::Literal(*literal),
        Type::Either(all) => return all.iter().for_each(|one| add_declared(one, into)),
        _ => return,
    };
    merge(into, &[value]);
}

/// A plain word such as `table` tells of a library only in a repository that imports it.
fn openers(code: &Code) -> FxHashMap<&'static str, u16> {
    let mut openers = FxHashMap::default();
    for (idiom, row) in IDIOMS.stores.iter().zip(0..) {
        for name in idiom.telltale.iter().filter(|name| idiom.opens.has(name)) {
            if words::split(name).len() > 1 || code.imports(&idiom.modules) {
                openers.entry(name).or_insert(row);
            }
        }
    }
    openers
}

/// The decorators of classes, each with its class, by the scope that evaluates them.
fn class_decorators(code: &Code, classes: &Classes) -> FxHashMap<Symbol, Vec<(Node, Symbol)>> {
    let mut found: FxHashMap<Symbol, Vec<(Node, Symbol)>> = FxHashMap::default();
    for &class in &classes.all {
        for decorator in code.index.def(class).decorators.iter().map(|&expr| class.file.node(expr)) {
            found.entry(code.scope(decorator)).or_default().push((decorator, class));
        }
    }
    found
}

pub(super) struct Spread<'a, 'p> {
    pub(super) code: &'p Code<'a>,
    pub(super) classes: &'p Classes,
    pub(super) found: Values,
    stale: Vec<bool>,
    scope: u32,
    /// The store library of each outside path met so far.
    rows: FxHashMap<&'a str, Option<u16>>,
    /// The row of each method that picks a collection even of an unknown receiver.
    pub(super) openers: FxHashMap<&'static str, u16>,
    class_decorators: FxHashMap<Symbol, Vec<(Node, Symbol)>>,
    pub(super) first: bool,
}

impl<'a, 'p> Spread<'a, 'p> {
    pub(super) fn new(code: &'p Code<'a>, classes: &'p Classes, found: Values) -> Self {
        let stale = vec![true; code.scopes.len()];
        Spread {
            code,
            classes,
            found,
            stale,
            scope: 0,
            rows: FxHashMap::default(),
            openers: openers(code),
            class_decorators: class_decorators(code, classes),
            first: true,
        }
    }

    pub(super) fn run(mut self, stop: Stop) -> Result<Values, Cancelled> {
        self.settle(stop)?;
        // Only now is it clear which receivers stay unknown.
        self.guess_by_name();
        self.settle(stop)?;
        Ok(self.found)
    }

    fn settle(&mut self, stop: Stop) -> Result<(), Cancelled> {
        for round in 0..VALUE_ROUNDS {
            // Callers come before their callees as often as after, so the direction alternates.
            let count = self.stale.len();
            for step in 0..count {
                let number = if round % 2 == 0 { step } else { count - 1 - step };
                if std::mem::take(&mut self.stale[number]) {
                    stop.check()?;
                    self.go_over(number);
                }
            }
            self.first = false;
        }
        Ok(())
    }

    fn guess_by_name(&mut self) {
        let code = self.code;
        for (number, (_, body)) in code.scopes.iter().enumerate() {
            for call in body.iter().filter_map(|&node| code.call(node)) {
                if call.receiver.is_some_and(|receiver| self.is_unknown(receiver))
                    && self.found.targets.get(&call.node).is_none()
                    && let Some(function) = self.classes.only_method(call.name)
                {
                    self.add_target(call.node, Target { function, by_name: true });
                    self.stale[number] = true;
                }
            }
        }
    }

    fn is_unknown(&self, node: Node) -> bool {
        self.found.of(self.code, node).is_empty() && *self.code.index.type_of(node) == Type::Unknown
    }

    fn go_over(&mut self, number: usize) {
        let code = self.code;
        let (scope, body) = &code.scopes[number];
        self.scope = number as u32;
        for &node in body {
            let mut values = self.evaluate(node);
            add_declared(code.index.type_of(node), &mut values);
            self.found.exprs[code.number(node)] = values;
        }
        for statement in code.body(*scope) {
            match statement {
                StmtKind::Assign { target, value } => self.assign(scope.file.node(target), scope.file.node(value)),
                StmtKind::Return(value) | StmtKind::Yield(value) => {
                    self.put(Slot::Returned(*scope), &self.values(scope.file.node(value)));
                }
                _ => {}
            }
        }
        for (decorator, class) in self.class_decorators.get(scope).cloned().unwrap_or_default() {
            self.decorate(decorator, class);
        }
        for &parameter in code.index.def(*scope).parameters() {
            let parameter = scope.file.symbol(parameter);
            for &default in &code.index.def(parameter).values {
                self.put(Slot::Held(parameter), &self.values(scope.file.node(default)));
            }
        }
    }

    /// A decorator is handed its class, which it may put into a registry.
    fn decorate(&mut self, decorator: Node, class: Symbol) {
        let code = self.code;
        for value in self.values(decorator) {
            let Value::Def(function) = value else { continue };
            let mut parameters = code.index.def(function).parameters().iter().map(|&own| function.file.symbol(own));
            if let Some(first) = parameters.find(|&own| code.def_kind(own) == DefKind::Parameter) {
                self.hold(first, &[Value::Def(class)]);
            }
        }
    }

    pub(super) fn values(&self, node: Node) -> Vec<Value> {
        self.found.of(self.code, node).to_vec()
    }

    pub(super) fn take(&mut self, slot: Slot, into: &mut Vec<Value>) {
        let cell = self.found.cells.entry(slot).or_default();
        if cell.readers.last() != Some(&self.scope) {
            cell.readers.push(self.scope);
        }
        if into.is_empty() {
            into.clone_from(&cell.values);
        } else {
            merge(into, &cell.values);
        }
    }

    pub(super) fn put(&mut self, slot: Slot, values: &[Value]) {
        if values.is_empty() {
            return;
        }
        let cell = self.found.cells.entry(slot).or_default();
        if merge(&mut cell.values, values) {
            for reader in cell.readers.drain(..) {
                self.stale[reader as usize] = true;
            }
        }
    }

    pub(super) fn row_of(&mut self, path: &'a str) -> Option<u16> {
        *self.rows.entry(path).or_insert_with(|| {
            let row = IDIOMS.stores.iter().position(|idiom| idiom.modules.hold(path))?;
            (!IDIOMS.stores[row].is_result(path)).then_some(row as u16)
        })
    }

    fn evaluate(&mut self, node: Node) -> Vec<Value> {
        let at = |expr| node.file.node(expr);
        let mut values = Vec::new();
        match self.code.kind(node) {
            ExprKind::Name { .. } | ExprKind::Member { .. } => self.named(node, &mut values),
            ExprKind::Call { .. } => {
                if let Some(call) = self.code.call(node) {
                    self.called(&call, &mut values);
                }
            }
            ExprKind::Index { object, .. } => self.subscript(node, at(*object), &mut values),
            ExprKind::Each(of) => {
                self.elements(&self.values(at(*of)), &mut values);
                self.special_method(node, at(*of), "__iter__", &mut values);
            }
            ExprKind::Part { of, position } => self.part(at(*of), *position as usize, &mut values),
            ExprKind::List(_) | ExprKind::Keyed(_) => {
                self.fill_literal(node);
                values.push(Value::Literal(node));
            }
            ExprKind::Def(def) => values.push(Value::Def(node.file.symbol(*def))),
            ExprKind::Entered(inner) | ExprKind::Spread(inner) | ExprKind::Cast { value: inner, .. } => {
                values = self.values(at(*inner));
            }
            ExprKind::Concat(parts) => parts.iter().for_each(|&part| self.as_text(node, at(part))),
            ExprKind::Either(all) => {
                for &one in all {
                    merge(&mut values, self.found.of(self.code, at(one)));
                }
            }
            _ => {}
        }
        values
    }

    fn fill_literal(&mut self, literal: Node) {
        for child in self.code.children(literal) {
            let values = self.values(child);
            self.put(Slot::Part(child), &values);
            if matches!(self.code.kind(child), ExprKind::Spread(_)) {
                let mut inner = Vec::new();
                self.elements(&values, &mut inner);
                self.put(Slot::Elements(literal), &inner);
            } else {
                self.put(Slot::Elements(literal), &values);
            }
        }
    }

    pub(super) fn elements(&mut self, of: &[Value], into: &mut Vec<Value>) {
        for value in of {
            if let Value::Literal(literal) = value {
                self.take(Slot::Elements(*literal), into);
            }
        }
    }

    fn part(&mut self, of: Node, position: usize, into: &mut Vec<Value>) {
        let is_pair_of_loop = matches!(self.code.kind(of), ExprKind::Each(_));
        for value in self.values(of) {
            if let Value::Literal(literal) = value
                && let ExprKind::List(parts) = self.code.kind(literal)
                && parts.len() > 1
            {
                if let Some(&part) = parts.get(position) {
                    self.take(Slot::Part(literal.file.node(part)), into);
                }
            } else if position == usize::from(is_pair_of_loop) {
                // `value, err := f()`, and `for key, value in d.items()`.
                merge(into, &[value]);
            }
        }
    }

    /// The value under a key of an object literal. False if the literal has no such key.
    pub(super) fn keyed(&mut self, literal: Node, key: &str, into: &mut Vec<Value>) -> bool {
        let ExprKind::Keyed(entries) = self.code.kind(literal) else { return false };
        let at = |expr| literal.file.node(expr);
        let mut first = entries.iter().take(VALUES_PER_SLOT * 4);
        let Some(entry) = first.find(|entry| entry.key.and_then(|own| self.code.text(at(own))) == Some(key)) else {
            return false;
        };
        self.take(Slot::Part(at(entry.value)), into);
        true
    }

    fn subscript(&mut self, node: Node, object: Node, into: &mut Vec<Value>) {
        let key = self.code.key(node).and_then(|key| self.code.text(key));
        for value in self.values(object) {
            match value {
                Value::Literal(literal) if !key.is_some_and(|key| self.keyed(literal, key, into)) => {
                    self.take(Slot::Elements(literal), into);
                }
                Value::Handle { row, .. } if IDIOMS.stores[row as usize].opens.has("[]") => {
                    merge(into, &[Value::Handle { row, origin: Origin::Made(node) }]);
                }
                _ => {}
            }
        }
    }

    fn named(&mut self, node: Node, into: &mut Vec<Value>) {
        let (code, number) = (self.code, self.code.number(node));
        let mut symbols = std::mem::take(&mut self.found.symbols[number]);
        if self.first
            && let Referent::Definition(symbol) = code.index.refers_to(node)
        {
            symbols.push(self.classes.canonical(symbol));
        }
        if let (Some(object), Some(name)) = (code.object(node), code.name(node)) {
            self.members(object, name, &mut symbols, into);
        }
        for &symbol in &symbols {
            let kind = code.def_kind(symbol);
            if kind == DefKind::Property {
                self.add_target(node, Target { function: symbol, by_name: false });
                self.take(Slot::Returned(symbol), into);
            } else if kind.is_function() || kind.is_class() {
                merge(into, &[Value::Def(symbol)]);
            } else if !matches!(kind, DefKind::Module | DefKind::Receiver { .. }) {
                self.declare_handle(symbol);
                self.take_held(node, symbol, into);
            }
        }
        self.found.symbols[number] = symbols;
    }

    fn members(&mut self, object: Node, name: &str, symbols: &mut Vec<Symbol>, into: &mut Vec<Value>) {
        if matches!(self.code.kind(object), ExprKind::Super) {
            return;
        }
        for value in self.values(object) {
            match value {
                Value::Instance(_) | Value::Def(_) if symbols.len() == TARGETS_PER_CALL => {}
                Value::Instance(class) | Value::Def(class) => {
                    let own = self.classes.member(class, name);
                    let below = own.is_none().then(|| self.classes.below(class, name)).into_iter().flatten();
                    for member in own.into_iter().chain(below).map(|member| self.classes.canonical(member)) {
                        if !symbols.contains(&member) && symbols.len() < TARGETS_PER_CALL {
                            symbols.push(member);
                        }
                    }
                }
                Value::Literal(literal) => _ = self.keyed(literal, name, into),
                Value::Handle { .. } => _ = merge(into, &[value]),
            }
        }
    }

    fn declare_handle(&mut self, symbol: Symbol) {
        if self.first
            && self.code.index.def(symbol).annotation.is_some()
            && let Type::External(path) = self.code.index.type_of_symbol(symbol)
            && let Some(row) = self.row_of(path)
        {
            self.hold(symbol, &[Value::Handle { row, origin: Origin::Declared(symbol) }]);
        }
    }

    fn assign(&mut self, target: Node, value: Node) {
        let values = self.values(value);
        if values.is_empty() {
            return;
        }
        let symbols = self.found.symbols(self.code, target).to_vec();
        for &symbol in &symbols {
            self.assign_held(target, symbol, &values);
        }
        if let Some(object) = self.code.object(target).filter(|_| self.code.key(target).is_some()) {
            self.put_into(object, &values);
        }
    }

    pub(super) fn put_into(&mut self, collection: Node, values: &[Value]) {
        for holder in self.values(collection) {
            if let Value::Literal(literal) = holder {
                self.put(Slot::Elements(literal), values);
            }
        }
    }
}
