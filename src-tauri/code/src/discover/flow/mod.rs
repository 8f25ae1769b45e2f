//! Where values go: from a read, through variables, calls and fields, to a model.
//!
//! A way may return from functions and then go down into others, but it never goes down into one caller's call and comes
//! back at another's. Only a field or a top-level variable lets it start afresh.

mod graph;
mod rewrites;
mod sinks;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use self::graph::{Graph, Pass, Vertex};
use self::sinks::Sink;
use super::inventory::Touch;
use super::limits::{NEARBY_STEPS, PATH_PLACES};
use super::model::Step;
use super::program::Program;
use crate::form::ExprKind;
use crate::index::{Node, Symbol};

/// Whether a way may still return from its function.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Free = 0,
    InsideCall = 1,
}

/// The next move on a shortest way to a model.
#[derive(Clone, Copy)]
struct Move {
    to: Vertex,
    phase: Phase,
    pass: Pass,
    /// How many moves remain. It is 0 at the model.
    distance: u32,
}

/// How directly a value comes to a variable.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    /// A local on the way is given something else before it is used, so the value may never arrive.
    is_overwritten: bool,
    moves: u32,
}

pub struct Flow {
    graph: Graph,
    sinks: FxHashMap<Vertex, Sink>,
    moves: FxHashMap<(Vertex, bool), Move>,
    /// The calls of a model, in order.
    pub model_calls: Vec<Node>,
}

impl Flow {
    pub fn new(program: &Program, lookups: &FxHashSet<Node>, requests: &[(Node, Symbol)]) -> Self {
        let (graph, mut all) = rayon::join(|| Graph::new(program, lookups, requests), || sinks::find(program));
        let mut flow =
            Flow { graph, sinks: FxHashMap::default(), moves: FxHashMap::default(), model_calls: Vec::new() };
        flow.model_calls = all.iter().filter(|sink| sink.is_call).map(|sink| sink.at).collect();
        flow.model_calls.sort_unstable();
        // However much longer, a way that ends in the product is better evidence than one that ends in a benchmark, and
        // one that ends in a call than one that ends in a message.
        let doubt = |sink: &Sink| (program.code.is_aside(sink.at.file), !sink.is_call);
        all.sort_by_key(doubt);
        for sinks in all.chunk_by(|a, b| doubt(a) == doubt(b)) {
            flow.search_back(program, sinks);
        }
        flow
    }

    fn search_back(&mut self, program: &Program, sinks: &[Sink]) {
        let mut queue = VecDeque::new();
        for sink in sinks {
            let vertex = Graph::of(program, sink.value);
            self.sinks.entry(vertex).or_insert_with(|| sink.clone());
            for phase in [Phase::Free, Phase::InsideCall] {
                self.moves.entry((vertex, phase == Phase::Free)).or_insert_with(|| {
                    queue.push_back((vertex, phase, 0));
                    Move { to: vertex, phase, pass: Pass::Along, distance: 0 }
                });
            }
        }
        while let Some((to, phase, distance)) = queue.pop_front() {
            for &(from, pass) in self.graph.before(to) {
                let earlier: &[Phase] = match (pass, phase) {
                    (Pass::Along, Phase::InsideCall) => &[Phase::InsideCall],
                    (Pass::Along | Pass::Returned, Phase::Free) => &[Phase::Free],
                    (Pass::Given, Phase::InsideCall) | (Pass::Kept, Phase::Free) => &[Phase::Free, Phase::InsideCall],
                    _ => &[],
                };
                for &earlier in earlier {
                    self.moves.entry((from, earlier == Phase::Free)).or_insert_with(|| {
                        queue.push_back((from, earlier, distance + 1));
                        Move { to, phase, pass, distance: distance + 1 }
                    });
                }
            }
        }
    }

    /// Where a way from a read begins: at its site, or else inside the helper that reads.
    fn start(&self, program: &Program, read: &Touch) -> Option<(Vertex, Move)> {
        [(read.node, true), (read.access(), false)].into_iter().find_map(|(node, is_free)| {
            let vertex = Graph::of(program, node);
            Some((vertex, *self.moves.get(&(vertex, is_free))?))
        })
    }

    /// How far a read is from a model, if it may reach one.
    pub fn distance(&self, program: &Program, read: &Touch) -> Option<u32> {
        Some(self.start(program, read)?.1.distance)
    }

    /// The notable places from a read, which is `first`, to a model.
    pub fn path(&self, program: &Program, read: &Touch, first: Step) -> Vec<Step> {
        let code = &program.code;
        let Some((mut at, mut next)) = self.start(program, read) else { return Vec::new() };
        let mut steps = vec![first];
        let mut is_text = false;
        while next.distance > 0 {
            let (node, to_node, symbol) =
                (self.graph.node(program, at), self.graph.node(program, next.to), self.graph.symbol(next.to));
            let name = |symbol: Symbol| program.function(program.unit(symbol)).name;
            let step = match (next.pass, node, to_node, symbol) {
                (Pass::Given, Some(node), _, Some(parameter)) => {
                    Some(code.step(node, format!("passed to {}", name(parameter))))
                }
                (Pass::Kept, Some(node), _, Some(field)) => {
                    Some(code.step(node, format!("kept in {}", code.index.qualified_name(field))))
                }
                (Pass::Returned, _, Some(call), _) => {
                    Some(code.step(call, format!("returned to {}", name(code.scope(call)))))
                }
                (Pass::Along, Some(node), Some(text), _)
                    if !is_text && matches!(code.kind(text), ExprKind::Concat(_)) =>
                {
                    is_text = true;
                    Some(code.step(node, "put into text".into()))
                }
                _ => None,
            };
            steps.extend(step);
            at = next.to;
            next = self.moves[&(at, next.phase == Phase::Free)];
        }
        steps.dedup_by(|later, earlier| (&later.path, later.line) == (&earlier.path, earlier.line));
        if steps.len() >= PATH_PLACES {
            let left_out = steps.len() + 1 - PATH_PLACES;
            steps.truncate(PATH_PLACES - 1);
            steps[PATH_PLACES - 2].what += &format!(", and on through {left_out} more");
        }
        steps.push(code.step(self.sinks[&at].at, self.sinks[&at].what.clone()));
        steps
    }

    /// Goes forward from a value, as long as `visit` says to, and no further than nearby. False if there was more.
    fn explore(&self, from: Vertex, mut visit: impl FnMut(Vertex, Vertex, Pass) -> bool) -> bool {
        let mut seen = FxHashSet::from_iter([from]);
        let mut queue = VecDeque::from([from]);
        let mut steps = 0;
        while let Some(at) = queue.pop_front() {
            for &(to, pass) in self.graph.after(at) {
                steps += 1;
                if steps > NEARBY_STEPS {
                    return false;
                }
                if visit(at, to, pass) && seen.insert(to) {
                    queue.push_back(to);
                }
            }
        }
        true
    }

    /// The fields and top-level variables that a value is first put into, each with how far away that is.
    pub fn keepers(&self, program: &Program, value: Node) -> Vec<(Symbol, Distance)> {
        let start = Graph::of(program, value);
        // Each vertex with its distance, and the one before it.
        let mut ways = FxHashMap::from_iter([(start, (Distance::default(), start))]);
        let mut keepers = Vec::new();
        self.explore(start, |from, to, pass| {
            let (so_far, before) = ways[&from];
            let is_overwritten = so_far.is_overwritten || self.is_overwritten(program, [before, from, to]);
            let distance = Distance { is_overwritten, moves: so_far.moves + 1 };
            ways.entry(to).or_insert((distance, from));
            keepers.extend(self.graph.symbol(to).filter(|_| pass == Pass::Kept).map(|keeper| (keeper, distance)));
            !matches!(pass, Pass::Kept | Pass::Decides)
        });
        keepers
    }

    fn is_overwritten(&self, program: &Program, [value, local, used]: [Vertex; 3]) -> bool {
        let way = (self.graph.node(program, value), self.graph.symbol(local), self.graph.node(program, used));
        let (Some(value), Some(local), Some(used)) = way else { return false };
        program.assigned(local).binary_search(&value).is_ok() && !program.latest(local, used).contains(&value)
    }
}
