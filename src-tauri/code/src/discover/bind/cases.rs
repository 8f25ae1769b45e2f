//! One long function may serve many routes, each in a branch of its own: `switch (tool) { case "recall": ... }`.

use std::collections::BTreeMap;

use super::routes::Start;
use super::{Described, Ground};
use crate::discover::calls::{CallGraph, Unit, UnitId};
use crate::discover::words;

/// With fewer cases than this, a function merely has a condition.
const FEWEST_CASES: usize = 3;

type Lines = (u32, u32);

/// The cases of one function that a route quotes or names.
#[derive(Default)]
struct Pick {
    lines: Vec<Lines>,
    /// The route's title has the words of one of them, so it is about no other.
    is_titled: bool,
}

/// Gives each route the cases that it picks, and takes from it those that only other routes do.
pub fn divide(calls: &CallGraph, routes: &[Described], starts: &mut [Vec<Start>]) {
    let mut picks: BTreeMap<UnitId, Vec<(usize, Pick)>> = BTreeMap::new();
    for (number, route) in routes.iter().enumerate() {
        let units = route.prose.files.iter().flat_map(|file| calls.in_file(file));
        for &unit in units.filter(|&&unit| calls.units[unit].cases.len() >= FEWEST_CASES) {
            picks.entry(unit).or_default().push((number, pick(route, &calls.units[unit])));
        }
    }
    for (&unit, picks) in &picks {
        for (route, own) in picks {
            let starts = &mut starts[*route];
            let Some(start) = starts.iter_mut().find(|start| start.unit == unit) else {
                let named = Start { unit, ground: Ground::Named, lines: own.lines.clone() };
                starts.extend(Some(named).filter(|named| !named.lines.is_empty()));
                continue;
            };
            if !start.lines.is_empty() || !own.lines.is_empty() && (own.is_titled || start.ground > Ground::Named) {
                start.lines.extend(&own.lines);
                continue;
            }
            let rivals = picks.iter().filter(|(other, _)| routes[*other].family != routes[*route].family);
            let mut taken: Vec<Lines> = rivals.flat_map(|(_, pick)| &pick.lines).copied().collect();
            taken.retain(|&case| !own.lines.iter().any(|&lines| overlap(lines, case)));
            if !taken.is_empty() {
                start.lines = without(calls.units[unit].function.lines, taken);
            }
        }
    }
}

fn pick(route: &Described, unit: &Unit) -> Pick {
    let quotes = || route.record.quotes.iter().filter(|quote| quote.path == unit.function.path);
    let mut pick = Pick::default();
    for (label, lines) in &unit.cases {
        let is_named = route.prose.triggers.iter().any(|(_, trigger)| trigger == label);
        if is_named || quotes().any(|quote| overlap(quote.lines, *lines)) {
            pick.lines.push(*lines);
            pick.is_titled |= !words::split(label).is_empty() && route.prose.is_titled(label);
        }
    }
    pick
}

fn overlap(a: Lines, b: Lines) -> bool {
    a.0 <= b.1 && b.0 <= a.1
}

/// The first line always remains, since no lines at all would stand for the whole function.
fn without((first, last): Lines, mut taken: Vec<Lines>) -> Vec<Lines> {
    taken.sort_unstable();
    let (mut left, mut next) = (vec![(first, first)], first);
    for (from, to) in taken {
        left.extend((next < from).then(|| (next, from - 1)));
        next = next.max(to + 1);
    }
    left.extend((next <= last).then_some((next, last)));
    left
}
