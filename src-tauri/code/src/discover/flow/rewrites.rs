//! A function that loads a store only to change it and write it back is no reader of it.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Flow;
use super::graph::{Graph, Pass};
use crate::discover::idioms::IDIOMS;
use crate::discover::inventory::{Inventory, Kept, Shape};
use crate::discover::limits::{HELPER_CALLERS, LOADER_DEPTH};
use crate::discover::model::Direction;
use crate::discover::program::Program;
use crate::index::{Node, Symbol};

/// What becomes of a value that was read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    /// It goes nowhere but back into its store.
    Stays,
    Returned,
    /// It goes to a model, to the user, or into something else that is kept.
    Leaves,
}

struct Judge<'a, 'p> {
    program: &'p Program<'a>,
    flow: &'p Flow,
    /// The functions that write any file or table.
    all_writers: &'p FxHashSet<Symbol>,
    /// Of this store.
    writers: FxHashSet<Symbol>,
    writes: FxHashSet<Node>,
    holders: Vec<Symbol>,
}

fn writers(program: &Program, kept: &Kept) -> FxHashSet<Symbol> {
    let writes = kept.touching(Direction::Writes).filter(|write| !write.incidental);
    writes.map(|write| program.unit_of(write.node)).collect()
}

impl Flow {
    pub fn mark_reads_for_rewriting(&self, program: &Program, inventory: &mut Inventory) {
        let is_outside = |kept: &Kept| matches!(kept.shape, Shape::Table | Shape::File | Shape::SomeFile);
        let outside = inventory.kept.iter().filter(|kept| is_outside(kept));
        let all_writers = outside.flat_map(|kept| writers(program, kept)).collect();
        inventory.kept.par_iter_mut().for_each(|kept| {
            let writes = kept.touching(Direction::Writes).flat_map(|write| [write.node, write.access()]).collect();
            let (writers, holders) = (writers(program, kept), kept.holders.clone());
            let judge = Judge { program, flow: self, all_writers: &all_writers, writers, writes, holders };
            for read in kept.touches.iter_mut().filter(|touch| touch.direction == Direction::Reads) {
                // A helper that both writes and reads for its caller is judged by what it does itself.
                let value = if judge.writes.contains(&read.node) { read.access() } else { read.node };
                read.incidental = read.incidental
                    || judge.writers.contains(&program.unit_of(read.node)) && judge.fate(value) == Fate::Stays;
            }
            if !judge.writers.is_empty() && (is_outside(kept) || kept.shape == Shape::Collection) {
                kept.rewriting_calls = judge.rewriting_calls(kept);
            }
        });
    }
}

impl Judge<'_, '_> {
    /// The calls such as the first in `rows = load(); rows.push(row); save(rows)`, in order. Other callers of `load` read.
    fn rewriting_calls(&self, kept: &Kept) -> Vec<Node> {
        let program = self.program;
        let callers = |function: Symbol| program.callers(function).iter().copied().take(HELPER_CALLERS);
        let saving = self.writers.iter().flat_map(|&writer| callers(writer)).map(|call| program.unit_of(call));
        let saving: FxHashSet<Symbol> = saving.chain(self.writers.iter().copied()).collect();

        let mut rewriting = Vec::new();
        let mut reads: Vec<Node> =
            kept.touching(Direction::Reads).filter(|read| !read.incidental).map(|read| read.node).collect();
        for _ in 0..LOADER_DEPTH {
            let mut fates: FxHashMap<Symbol, Fate> = FxHashMap::default();
            for &read in reads.iter().take(HELPER_CALLERS) {
                let fate = fates.entry(program.unit_of(read)).or_insert(Fate::Stays);
                *fate = self.fate(read).max(*fate);
            }
            let loaders = fates.into_iter().filter(|&(_, fate)| fate == Fate::Returned);
            reads = loaders.flat_map(|(loader, _)| callers(loader)).collect();
            reads.sort_unstable();
            let in_savers = reads.iter().filter(|&&call| saving.contains(&program.unit_of(call)));
            rewriting.extend(in_savers.take(HELPER_CALLERS).filter(|&&call| self.fate(call) == Fate::Stays));
        }
        rewriting.sort_unstable();
        rewriting
    }

    /// It is followed into the functions that it is handed to, and back out of those calls.
    fn fate(&self, value: Node) -> Fate {
        let (program, graph) = (self.program, &self.flow.graph);
        let (start, home) = (Graph::of(program, value), program.unit_of(value));
        let mut fate = if self.flow.sinks.contains_key(&start) { Fate::Leaves } else { Fate::Stays };
        let mut entered: Vec<Node> = Vec::new();
        let is_all_seen = self.flow.explore(start, |from, to, pass| {
            let call = graph.node(program, from).and_then(|node| program.code.call_given(node));
            let symbol = graph.symbol(to);
            if call.is_some_and(|call| self.writes.contains(&call.node))
                || symbol.is_some_and(|symbol| self.holders.contains(&symbol))
            {
                return false;
            }
            let given_to = symbol.filter(|_| pass == Pass::Given).map(|parameter| program.unit(parameter));
            let shown_by = graph.node(program, to).and_then(|node| program.code.call_given(node));
            entered.extend(given_to.and(call).map(|call| call.node));
            let is_called_back = pass == Pass::Returned && symbol.is_some();
            if pass == Pass::Returned && graph.node(program, to).is_some_and(|call| !entered.contains(&call)) {
                return false;
            }
            if pass == Pass::Kept
                || is_called_back
                || self.flow.sinks.contains_key(&to)
                || shown_by.is_some_and(|call| IDIOMS.language.shows.has(call.name))
                || given_to.is_some_and(|to| self.all_writers.contains(&to) && !self.writers.contains(&to))
            {
                fate = Fate::Leaves;
            } else if symbol == Some(home) {
                fate = fate.max(Fate::Returned);
            }
            fate != Fate::Leaves && symbol != Some(home)
        });
        if is_all_seen { fate } else { Fate::Leaves }
    }
}
