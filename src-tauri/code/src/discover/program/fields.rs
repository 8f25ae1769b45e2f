//! What variables hold. Where sibling classes each start an inherited field with a value of their own, such as a
//! backend, the methods of one do not see those of the others.

use super::spread::Spread;
use super::values::{Slot, Value};
use crate::form::DefKind;
use crate::index::{Node, Referent, Symbol};

impl Spread<'_, '_> {
    /// Gives values to a variable, or to a field of any object.
    pub(super) fn hold(&mut self, symbol: Symbol, values: &[Value]) {
        self.put(Slot::Held(symbol), values);
        if self.classes.is_redeclared(symbol) {
            self.put(Slot::SetAfterwards(symbol), values);
        }
    }

    pub(super) fn assign_held(&mut self, target: Node, symbol: Symbol, values: &[Value]) {
        let Some(field) = self.own_field(target, symbol).filter(|_| self.sets_up(target)) else {
            return self.hold(symbol, values);
        };
        self.put(Slot::Held(symbol), values);
        let (code, classes) = (self.code, self.classes);
        classes.declarations(code, field).for_each(|declared| self.put(Slot::SetByConstructor(declared), values));
    }

    pub(super) fn take_held(&mut self, used: Node, symbol: Symbol, into: &mut Vec<Value>) {
        // A constructor may still see what its base's has left.
        match self.own_field(used, symbol).filter(|&own| self.classes.is_overwritten(own) && !self.sets_up(used)) {
            Some(own) => [Slot::SetByConstructor(own), Slot::SetAfterwards(symbol)]
                .into_iter()
                .for_each(|slot| self.take(slot, into)),
            None => self.take(Slot::Held(symbol), into),
        }
    }

    /// The nearest declaration of `topmost`, if an expression is that field of its own object.
    fn own_field(&self, node: Node, topmost: Symbol) -> Option<Symbol> {
        let code = self.code;
        if !self.classes.is_redeclared(topmost) || code.object(node).is_some_and(|object| !code.is_self(object)) {
            return None;
        }
        let Referent::Definition(field) = code.index.refers_to(node) else { return None };
        (self.classes.canonical(field) == topmost).then_some(field)
    }

    fn sets_up(&self, node: Node) -> bool {
        let kind = self.code.def_kind(self.code.scope(node));
        kind == DefKind::Constructor || kind.is_class()
    }
}
