//! Joins a report's objects to stores and its routes to functions, and walks the calls between them.

mod cases;
mod edges;
mod holders;
mod model;
mod names;
mod objects;
mod prose;
mod routes;
mod walk;
mod wording;

use rustc_hash::FxHashMap;

pub use self::model::*;
use self::{edges::Accesses, prose::Prose};
use super::{Discovery, Stop};
use crate::index::{Cancelled, Index};

/// Levels of parts within parts. It also ends a ring of them.
const PART_DEPTH: usize = 8;

/// A record with what was read from it.
struct Described<'r> {
    record: &'r Record,
    prose: Prose,
    /// The places of the records of its kind that it is a part of, nearest first.
    wholes: Vec<usize>,
    /// The place of the outermost of them, or else its own.
    family: usize,
}

/// Binds `records` to the `discovery` that was made of `index`.
pub fn bind(
    index: &Index,
    discovery: &Discovery,
    records: &[Record],
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Result<Binding, Cancelled> {
    let stop = Stop(cancelled);
    stop.check()?;
    let (objects, routes) = (describe(index, records, RecordKind::Object), describe(index, records, RecordKind::Route));
    let holdings = objects::bind(index, discovery, &objects, stop)?;
    let starts = routes::bind(&discovery.calls, &routes, stop)?;
    let mut accesses = Accesses::new(index, discovery, &objects, &holdings);

    let mut binding = Binding { objects: objects::describe(discovery, &objects, &holdings), ..Binding::default() };
    let walker = walk::Walker::new(index, &discovery.calls, &routes, &starts, &objects);
    for (number, route) in routes.iter().enumerate().filter(|(number, _)| !starts.of(*number).is_empty()) {
        stop.check()?;
        let mut walk = walker.walk(number, false);
        let mut edges = accesses.edges(route, &walk);
        let is_sure = starts.of(number).iter().any(|start| start.ground < Ground::Cited);
        if is_sure && edges.is_empty() || walker.dispatches(&walk) {
            // An adapter does all of its work through other routes' functions.
            walk = walker.walk(number, true);
            edges = accesses.edges(route, &walk);
        }
        accesses.cover(&walk);
        binding.edges.extend(edges);
        let function = |start: &routes::Start| BoundFunction {
            function: discovery.calls.units[start.unit].function.clone(),
            ground: start.ground,
        };
        let functions = starts.of(number).iter().map(function).collect();
        binding.routes.push(BoundRoute { id: route.record.id.clone(), functions, cut_short: walk.cut_short });
    }
    binding.missed = accesses.missed();
    Ok(binding)
}

fn describe<'r>(index: &Index, records: &'r [Record], kind: RecordKind) -> Vec<Described<'r>> {
    let records: Vec<&Record> =
        records.iter().filter(|record| record.kind == kind && (record.kept || kind == RecordKind::Route)).collect();
    let places: FxHashMap<&str, usize> =
        records.iter().enumerate().map(|(place, record)| (record.id.as_str(), place)).collect();
    let whole = |&place: &usize| places.get(records[place].parent.as_deref()?).copied();
    let describe = |(place, &record): (usize, &&'r Record)| {
        let wholes: Vec<usize> = std::iter::successors(whole(&place), whole).take(PART_DEPTH).collect();
        Described { record, prose: Prose::of(index, record), family: wholes.last().copied().unwrap_or(place), wholes }
    };
    records.iter().enumerate().map(describe).collect()
}
