//! A helper such as `save(path, data)` names no store. Its callers do.

use super::{Speller, Spelling};
use crate::discover::limits::{HELPER_CALLERS, HELPER_DEPTH};
use crate::discover::program::Program;
use crate::index::{Node, Symbol};

/// What a spelling names.
pub struct Named<T> {
    /// Equal keys are one thing. It is empty if the spelling names nothing.
    pub key: String,
    pub what: T,
    /// The function whose callers would know better.
    pub asks: Option<Symbol>,
    /// The calls that had to be asked, innermost first.
    pub callers: Vec<Node>,
    /// There were more callers, or deeper ones, than are asked.
    pub cut_short: bool,
}

impl<T> Named<T> {
    pub fn new(key: String, what: T, asks: Option<Symbol>) -> Self {
        Named { key, what, asks, callers: Vec::new(), cut_short: false }
    }
}

/// Everything that an expression names, asking callers where it depends on them. Callers that all name one thing
/// leave the access where it is.
pub fn name_through_helpers<'a, T>(
    program: &Program<'a>,
    node: Node,
    read: &dyn Fn(&Spelling<'a>) -> Named<T>,
) -> Vec<Named<T>> {
    Inquiry { program, node, read, callers: Vec::new(), budget: HELPER_CALLERS, needs_all: false }.ask()
}

/// The same, but only if every caller names something. So the first that does not spares asking the others.
pub fn every_name<'a, T>(
    program: &Program<'a>,
    node: Node,
    read: &dyn Fn(&Spelling<'a>) -> Named<T>,
) -> Option<Vec<Named<T>>> {
    let all = Inquiry { program, node, read, callers: Vec::new(), budget: HELPER_CALLERS, needs_all: true }.ask();
    all.iter().all(|named| !named.key.is_empty() && !named.cut_short).then_some(all)
}

struct Inquiry<'a, 'p, T> {
    program: &'p Program<'a>,
    node: Node,
    read: &'p dyn Fn(&Spelling<'a>) -> Named<T>,
    callers: Vec<Node>,
    budget: usize,
    needs_all: bool,
}

impl<T> Inquiry<'_, '_, T> {
    fn ask(&mut self) -> Vec<Named<T>> {
        let spellings = Speller::new(self.program, &self.callers).spell(self.node);
        let mut own: Vec<Named<T>> = spellings.iter().map(self.read).collect();
        let calls = own.iter().find_map(|named| named.asks).map(|function| self.calls_of(function)).unwrap_or_default();

        let mut found = Vec::new();
        let mut cut_short = false;
        for call in calls {
            if self.budget == 0 || self.callers.len() == HELPER_DEPTH {
                cut_short = true;
                break;
            }
            self.budget -= 1;
            self.callers.push(call);
            let answer = self.ask();
            self.callers.pop();
            if self.needs_all && answer.iter().any(|named| named.key.is_empty()) {
                return answer;
            }
            found.extend(answer);
        }
        if found.iter().any(|named| named.key != found[0].key) {
            found.iter_mut().for_each(|named| named.cut_short |= cut_short);
            return found;
        }
        if !found.is_empty() {
            found.truncate(1);
            own = found;
        }
        if own.iter().any(|named| !named.key.is_empty()) {
            own.retain(|named| !named.key.is_empty());
        }
        for named in &mut own {
            named.callers.clone_from(&self.callers);
            named.cut_short |= cut_short;
        }
        own
    }

    /// An example's choice of name says nothing about the product.
    fn calls_of(&self, function: Symbol) -> Vec<Node> {
        let aside = |node: &Node| self.program.code.is_aside(node.file);
        let calls = self.program.callers(function).iter().take(HELPER_CALLERS + 1);
        calls.filter(|call| !self.callers.contains(call) && (aside(&self.node) || !aside(call))).copied().collect()
    }
}
