//! Turns what was found of a store into its description.

use super::calls::{CallGraph, UnitId};
use super::flow::Flow;
use super::inventory::{Kept, Shape, Touch};
use super::limits::NAMES_PER_STORE;
use super::model::{Direction, Reach, Receiver, Site, Step, Store};
use super::program::Program;
use super::receivers;
use crate::index::{Node, Symbol, Type};

/// What ranking and binding know of a store, beyond its description.
pub struct Clues {
    pub shape: Shape,
    /// The variables that are it or hold it, each with its class or function.
    pub variables: Vec<Variable>,
    pub aliases: Vec<String>,
    pub patterns: Vec<String>,
    /// The function of each of its writes, and of each of its reads.
    pub writers: Vec<UnitId>,
    pub readers: Vec<UnitId>,
    /// Ways to a model, nearest first, each with the columns that its read takes.
    pub prompts: Vec<(Vec<String>, Vec<Step>)>,
    /// The calls that fetch its content only to write it back, in order.
    pub rewriting_calls: Vec<Node>,
    /// The classes of its elements.
    pub row_classes: Vec<String>,
    /// The loop that carries it calls a model.
    pub spans_model_calls: bool,
    pub grows: bool,
}

pub struct Variable {
    pub owner: String,
    pub name: String,
    /// Of a field that no two objects share: the topmost class that has it.
    pub class: Option<Symbol>,
}

impl Clues {
    pub fn units(&self, direction: Direction) -> &[UnitId] {
        match direction {
            Direction::Writes => &self.writers,
            Direction::Reads => &self.readers,
        }
    }
}

pub fn describe(program: &Program, flow: &Flow, calls: &CallGraph, mut kept: Kept) -> Option<(Store, Clues)> {
    let index = program.code.index;
    kept.touches.retain(|touch| calls.unit_of(program, touch.node).is_some());

    let (writes, writers) = sites(program, flow, calls, &kept, Direction::Writes);
    let (reads, readers) = sites(program, flow, calls, &kept, Direction::Reads);
    if writes.is_empty() && reads.is_empty() {
        return None;
    }
    let prompts = prompts(program, flow, calls, &kept);
    let variable = |&holder: &Symbol| {
        let class = index.owner(holder);
        let owner = class.or(program.code.outer(holder)).map_or("", |owner| index.name(owner));
        let class = class.filter(|_| receivers::is_per_object(program, holder));
        Variable { owner: owner.to_string(), name: index.name(holder).to_string(), class }
    };
    let calls_model = |call: &Node| {
        let mut targets = program.targets(*call).iter().filter_map(|target| calls.id(target.function));
        flow.model_calls.binary_search(call).is_ok() || targets.any(|unit| calls.units[unit].calls_model)
    };
    let store = Store {
        key: kept.key,
        name: kept.name,
        substrate: kept.substrate,
        library: kept.library,
        also: kept.also,
        definition: kept.definition,
        columns: kept.columns,
        writes,
        reads,
        reaches_model: if prompts.is_empty() { Reach::Unknown } else { Reach::May },
        path_to_model: prompts.first().map(|(_, path)| path.clone()).unwrap_or_default(),
        cut_short: kept.cut_short,
        likely: false,
    };
    let row_classes = kept.holders.iter().filter_map(|&holder| element_class(index.type_of_symbol(holder)));
    let clues = Clues {
        shape: kept.shape,
        variables: kept.holders.iter().map(variable).collect(),
        aliases: kept.aliases,
        patterns: kept.patterns,
        writers,
        readers,
        prompts,
        rewriting_calls: kept.rewriting_calls,
        row_classes: row_classes.map(|class| index.name(class).to_string()).collect(),
        spans_model_calls: kept.rounds.iter().any(calls_model),
        grows: kept.grows,
    };
    Some((store, clues))
}

fn element_class(collection: &Type) -> Option<Symbol> {
    let (Type::List(element) | Type::Map(element)) = collection else { return None };
    if let Type::Instance(class) = **element { Some(class) } else { element_class(element) }
}

fn access_step(program: &Program, kept: &Kept, touch: &Touch, node: Node) -> Step {
    let mut step = program.code.step(node, format!("{} {}", touch.direction.as_str(), kept.name));
    step.line += touch.lines_down;
    step
}

/// One site for each line, in order, and the function of each.
fn sites(
    program: &Program,
    flow: &Flow,
    calls: &CallGraph,
    kept: &Kept,
    direction: Direction,
) -> (Vec<Site>, Vec<UnitId>) {
    let code = &program.code;
    let mut sites: Vec<(Site, UnitId)> = Vec::new();
    for touch in kept.touching(direction) {
        let Some(id) = calls.unit_of(program, touch.node) else { continue };
        let unit = &calls.units[id];
        let mut via: Vec<Step> = Vec::new();
        if let Some((&access, helpers)) = touch.via.split_last() {
            via.extend(helpers.iter().map(|&call| {
                code.step(call, format!("calls {}", code.call(call).map_or("a helper", |call| call.name)))
            }));
            via.push(access_step(program, kept, touch, access));
        }
        let (path, line) = (unit.function.path.clone(), code.line(touch.node) + touch.lines_down);
        let (function, columns) = (unit.function.clone(), touch.columns.clone());
        let path_to_model = match direction {
            Direction::Reads if !touch.incidental => {
                flow.path(program, touch, access_step(program, kept, touch, touch.node))
            }
            _ => Vec::new(),
        };
        let is_holder = |node: &Node| program.symbols(*node).iter().any(|symbol| kept.holders.contains(symbol));
        let field = code.chain(touch.node).find(is_holder);
        sites.push((
            Site {
                path,
                line,
                function,
                columns,
                via,
                incidental: touch.incidental,
                uncalled: unit.is_uncalled,
                path_to_model,
                receiver: field.map_or(Receiver::Unknown, |field| receivers::of(program, field)),
            },
            id,
        ));
    }
    sites.sort_by(|(a, _), (b, _)| (&a.path, a.line, a.incidental).cmp(&(&b.path, b.line, b.incidental)));
    sites.dedup_by(|(later, _), (site, _)| {
        let is_same = (&later.path, later.line) == (&site.path, site.line);
        if is_same && site.path_to_model.is_empty() {
            site.path_to_model.append(&mut later.path_to_model);
        }
        if is_same && later.incidental == site.incidental {
            if later.receiver != site.receiver {
                site.receiver = Receiver::Unknown;
            }
            if later.columns.is_empty() || site.columns.is_empty() {
                site.columns.clear();
            } else {
                later.columns.retain(|column| !site.columns.contains(column));
                site.columns.append(&mut later.columns);
            }
        }
        is_same
    });
    sites.into_iter().unzip()
}

/// The best way to a model for each set of columns that is read. One from live code comes before one from dead code.
fn prompts(program: &Program, flow: &Flow, calls: &CallGraph, kept: &Kept) -> Vec<(Vec<String>, Vec<Step>)> {
    let is_dead = |read: &Touch| calls.unit_of(program, read.node).is_some_and(|unit| calls.units[unit].is_uncalled);
    let reads = kept.touching(Direction::Reads).filter(|read| !read.incidental);
    let mut reaching: Vec<(bool, u32, &Touch)> =
        reads.filter_map(|read| Some((is_dead(read), flow.distance(program, read)?, read))).collect();
    reaching.sort_by_key(|&(is_dead, distance, read)| (is_dead, distance, read.node));
    let mut prompts: Vec<(Vec<String>, Vec<Step>)> = Vec::new();
    for (.., read) in reaching {
        if prompts.len() < NAMES_PER_STORE && !prompts.iter().any(|(columns, _)| *columns == read.columns) {
            prompts.push((read.columns.clone(), flow.path(program, read, access_step(program, kept, read, read.node))));
        }
    }
    prompts
}
