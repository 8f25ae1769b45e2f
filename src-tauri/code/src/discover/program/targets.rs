//! What a call runs, and the values that it takes in and gives back.

use super::spread::Spread;
use super::values::{Origin, Slot, Value, merge};
use super::{Call, Target};
use crate::discover::idioms::IDIOMS;
use crate::discover::limits::TARGETS_PER_CALL;

use crate::form::{DefKind, ExprKind};
use crate::index::{Node, Symbol};

impl<'a> Spread<'a, '_> {
    pub(super) fn add_target(&mut self, call: Node, target: Target) {
        if self.note_target(call, target) && self.code.call(call).is_some() {
            self.found.bindings.entry(call).or_default().extend(self.code.index.arguments(call, target.function));
        }
    }

    /// False if it is known already, or is one too many.
    fn note_target(&mut self, call: Node, target: Target) -> bool {
        let targets = self.found.targets.entry(call).or_default();
        if targets.iter().any(|known| known.function == target.function) {
            return false;
        }
        if targets.len() == TARGETS_PER_CALL {
            self.found.too_wide.insert(call);
            return false;
        }
        targets.push(target);
        true
    }

    /// `pool.submit(ask, question)` runs `ask(question)`.
    fn run_deferred(&mut self, call: &Call) {
        let code = self.code;
        let function_in = |argument: Node| match self.found.of(code, argument) {
            &[Value::Def(function), ..] if code.def_kind(function).is_function() => Some(function),
            _ => None,
        };
        let mut arguments = call.positional();
        let Some(function) = arguments.find_map(function_in) else { return };
        if self.note_target(call.node, Target { function, by_name: false }) {
            let parameters = code.index.def(function).parameters().iter().map(|&own| function.file.symbol(own));
            let with_name =
                |(name, value)| Some((parameters.clone().find(|&own| code.index.name(own) == name)?, value));
            let named = code.named_arguments(call).into_iter().filter_map(with_name);
            self.found.bindings.entry(call.node).or_default().extend(parameters.clone().zip(arguments).chain(named));
        }
    }

    /// Runs a method that the language calls by itself.
    pub(super) fn special_method(&mut self, node: Node, object: Node, name: &str, into: &mut Vec<Value>) {
        for value in self.values(object) {
            let Value::Instance(class) = value else { continue };
            for function in self.classes.member(class, name).into_iter().chain(self.classes.below(class, name)) {
                self.add_target(node, Target { function, by_name: false });
                self.take(Slot::Returned(function), into);
            }
        }
    }

    /// An object that is put into a text says what it is to be.
    pub(super) fn as_text(&mut self, node: Node, object: Node) {
        for name in ["__str__", "toString"] {
            self.special_method(node, object, name, &mut Vec::new());
        }
    }

    pub(super) fn called(&mut self, call: &Call<'a>, into: &mut Vec<Value>) {
        if self.first {
            for function in self.code.index.call_targets(call.node) {
                self.add_target(call.node, Target { function, by_name: false });
            }
        }
        for value in self.values(call.callee) {
            match value {
                Value::Def(class) if self.code.def_kind(class).is_class() => {
                    self.construct(call, class);
                    merge(into, &[Value::Instance(class)]);
                }
                Value::Def(function) if self.code.def_kind(function).is_function() => {
                    self.add_target(call.node, Target { function, by_name: false });
                }
                _ => {}
            }
        }
        if IDIOMS.language.defers.has(call.name) && self.found.of(self.code, call.callee).is_empty() {
            self.run_deferred(call);
        }
        self.special_method(call.node, call.callee, "__call__", into);
        if let Some(object) = call.positional().next().filter(|_| matches!(call.name, "str" | "String")) {
            self.as_text(call.node, object);
        }
        for (parameter, argument) in self.found.bindings.list(call.node).to_vec() {
            if self.code.def_kind(parameter) != DefKind::Rest {
                self.hold(parameter, &self.values(argument));
            }
        }
        let targets = self.found.targets.list(call.node).to_vec();
        for target in &targets {
            self.take(Slot::Returned(target.function), into);
        }
        // A wrapper's field may hold the library's object or another wrapper.
        if targets.is_empty() || self.values(call.callee).iter().any(|value| matches!(value, Value::Handle { .. })) {
            self.handle_call(call, into);
        }
        if targets.is_empty() {
            self.language_call(call, into);
        } else {
            self.name_collections(call, into);
        }
    }

    /// A helper that opens a collection by name returns another one for each name that it is given.
    fn name_collections(&self, call: &Call, values: &mut [Value]) {
        let is_text = |node| matches!(self.code.kind(node), ExprKind::Text(_) | ExprKind::Concat(_));
        for value in values.iter_mut().filter(|_| call.positional().next().is_some_and(is_text)) {
            if let Value::Handle { row, origin: Origin::Made(made) } = value
                && self.code.call(*made).is_some_and(|opening| IDIOMS.stores[*row as usize].opens.has(opening.name))
            {
                *made = call.node;
            }
        }
    }

    fn construct(&mut self, call: &Call, class: Symbol) {
        let constructors = self.classes.constructors(self.code, class);
        for &function in &constructors {
            self.add_target(call.node, Target { function, by_name: false });
        }
        if constructors.iter().any(|&function| self.code.index.name(function) != "__post_init__") {
            return;
        }
        // A data class or a struct: the arguments are its fields.
        let mut given: Vec<(Symbol, Node)> = Vec::new();
        if call.positional().next().is_some() {
            given.extend(self.classes.fields(self.code, class).into_iter().zip(call.positional()));
        }
        for (name, value) in self.code.named_arguments(call) {
            given.extend(self.classes.member(class, name).map(|field| (self.classes.canonical(field), value)));
        }
        let bindings = self.found.bindings.entry(call.node).or_default();
        if given.last().is_some_and(|last| !bindings.contains(last)) {
            bindings.extend(given);
        }
    }

    /// A call into a store library returns another of its objects, unless it writes or reads.
    fn handle_call(&mut self, call: &Call<'a>, into: &mut Vec<Value>) {
        let made = Origin::Made(call.node);
        let mut handles: Vec<(u16, Origin)> = Vec::new();
        for value in self.found.of(self.code, call.callee) {
            if let Value::Handle { row, origin } = value {
                handles.push((*row, *origin));
            }
        }
        // A variable's own value arrives later, with its origin.
        if handles.is_empty() && !self.starts_at_variable(call.callee) {
            handles.extend(self.code.external(call.callee).and_then(|path| self.row_of(path)).map(|row| (row, made)));
        }
        if handles.is_empty() && call.receiver.is_some() && call.positional().count() <= 1 {
            handles.extend(self.openers.get(call.name).map(|&row| (row, made)));
        }
        for (row, origin) in handles {
            let idiom = &IDIOMS.stores[row as usize];
            if !idiom.reads.has(call.name) && !idiom.writes.has(call.name) {
                merge(into, &[Value::Handle { row, origin: if idiom.opens.has(call.name) { made } else { origin } }]);
            }
        }
    }

    fn starts_at_variable(&self, callee: Node) -> bool {
        let is_variable = |symbol: &Symbol| matches!(self.code.def_kind(*symbol), DefKind::Field | DefKind::Variable);
        let mut chain = std::iter::successors(self.code.object(callee), |&node| self.code.object(node));
        chain.any(|node| self.found.symbols(self.code, node).iter().any(is_variable))
    }

    fn language_call(&mut self, call: &Call, into: &mut Vec<Value>) {
        let language = &IDIOMS.language;
        let receiver = call.receiver.map(|receiver| self.values(receiver)).unwrap_or_default();
        if language.collections.has(call.name) {
            merge(into, &[Value::Literal(call.node)]);
        }
        if language.keeps.has(call.name) {
            merge(into, &receiver);
            if let Some(first) = call.positional().next().filter(|_| receiver.is_empty()) {
                merge(into, self.found.of(self.code, first));
            }
        }
        if language.takes.has(call.name) {
            let key = call.positional().next().and_then(|key| self.code.text(key));
            for value in &receiver {
                if let Value::Literal(literal) = *value
                    && !key.is_some_and(|key| self.keyed(literal, key, into))
                {
                    self.take(Slot::Elements(literal), into);
                }
            }
        }
        if let (Some(collection), Some(last)) = (call.receiver, call.positional().last())
            && language.adds.has(call.name)
        {
            self.put_into(collection, &self.values(last));
        }
        for argument in call.positional().filter(|_| language.maps.has(call.name)) {
            if let ExprKind::Def(lambda) = self.code.kind(argument) {
                let mut results = Vec::new();
                self.take(Slot::Returned(argument.file.symbol(*lambda)), &mut results);
                self.put(Slot::Elements(call.node), &results);
                merge(into, &[Value::Literal(call.node)]);
            }
        }
        // `rows.map(row => ...)` hands each element to its callback.
        for argument in call.positional().filter(|_| !receiver.is_empty()) {
            if let ExprKind::Def(lambda) = self.code.kind(argument)
                && let Some(&parameter) = self.code.index.def(argument.file.symbol(*lambda)).parameters().first()
            {
                let mut elements = Vec::new();
                self.elements(&receiver, &mut elements);
                self.put(Slot::Held(argument.file.symbol(parameter)), &elements);
            }
        }
    }
}
