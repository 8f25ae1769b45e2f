//! Binds each route to the functions that it starts from.
//!
//! A route claims a function by quoting it, naming it, having its words, or citing the file that it is the way into.
//! Reports mention their neighbours' code in passing, so a function goes to the routes with the best claim.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::prose::Rank;
use super::wording::{has_its_verb, is_http_method, is_subject, is_worded, shares_word};
use super::{Described, Ground, Quoted};
use crate::discover::calls::{CallGraph, How, Unit, UnitId};

use crate::discover::{Stop, words};
use crate::index::Cancelled;

const QUOTED: u32 = 5;
const CALLED_IN_QUOTE: u32 = 4;
const NAMED: u32 = 4;
const NAMED_IN_PASSING: u32 = 1;
const WORDED: u32 = 2;
const ENTRY: u32 = 1;
/// Lines between a quoted comment and the function that it describes.
const COMMENT_REACH: u32 = 2;

/// Functions searched from a file's way in.
const ENTRY_FUNCTIONS: usize = 50;

pub struct Start {
    pub unit: UnitId,
    pub ground: Ground,
    /// Only these lines are the route's, as another has a better claim to the function. Empty if all are.
    pub lines: Vec<(u32, u32)>,
}

pub struct Starts {
    by_route: Vec<Vec<Start>>,
    /// The families of routes that a function is quoted or named by, and belongs to.
    pub owners: FxHashMap<UnitId, Vec<usize>>,
    /// Those of these functions that their route is about.
    pub subjects: FxHashSet<UnitId>,
}

impl Starts {
    pub fn of(&self, route: usize) -> &[Start] {
        &self.by_route[route]
    }
}

#[derive(Default)]
struct Claim {
    strength: u32,
    /// `None` if the function is only called in a quote, and so is no start.
    ground: Option<Ground>,
    lines: Vec<(u32, u32)>,
}

type Claims = BTreeMap<UnitId, Claim>;

fn claim(claims: &mut Claims, unit: UnitId, strength: u32, ground: Option<Ground>) -> &mut Claim {
    let claim = claims.entry(unit).or_default();
    // A second sign of one kind adds little.
    claim.strength += if claim.strength > 0 && (claim.ground == ground || ground.is_none()) { 1 } else { strength };
    claim.ground = claim.ground.into_iter().chain(ground).min();
    claim
}

pub fn bind(calls: &CallGraph, routes: &[Described], stop: Stop) -> Result<Starts, Cancelled> {
    let mut by_name: FxHashMap<&str, Vec<UnitId>> = FxHashMap::default();
    for (id, unit) in calls.units.iter().enumerate().filter(|(_, unit)| !unit.is_top_level) {
        by_name.entry(&unit.name).or_default().push(id);
    }
    let mut all: Vec<Claims> = Vec::new();
    let mut claimants: FxHashMap<UnitId, Vec<(usize, u32)>> = FxHashMap::default();
    for route in routes {
        stop.check()?;
        let mut claims = Claims::new();
        route.record.quotes.iter().for_each(|quote| by_quote(calls, quote, &mut claims));
        by_name_in_text(calls, &by_name, route, &mut claims);
        by_trigger(calls, route, &mut claims);
        by_file(calls, route, &mut claims);
        for (&unit, claim) in &mut claims {
            claim.strength += affinity(calls, route, unit);
            if quotes_only_its_calls(calls, route, unit, claim) {
                claim.strength = claim.strength.min(CALLED_IN_QUOTE - 1);
            }
            claimants.entry(unit).or_default().push((route.family, claim.strength));
        }
        all.push(claims);
    }

    let mut starts = Starts { by_route: Vec::new(), owners: FxHashMap::default(), subjects: FxHashSet::default() };
    for (route, claims) in routes.iter().zip(all) {
        let mut own = Vec::new();
        for (unit, claim) in claims {
            let Some(ground) = claim.ground else { continue };
            let rivals = claimants[&unit].iter().filter(|(family, _)| *family != route.family);
            let best_rival = rivals.map(|&(_, strength)| strength).max().unwrap_or(0);
            // Routes that all merely cite one file say nothing about which of its functions is whose.
            if claim.strength > best_rival || claim.strength == best_rival && ground != Ground::Cited {
                own.push(Start { unit, ground, lines: Vec::new() });
                if ground <= Ground::Named {
                    starts.owners.entry(unit).or_default().push(route.family);
                    starts.subjects.extend(is_subject(route, &calls.units[unit]).then_some(unit));
                }
            } else if !claim.lines.is_empty() {
                own.push(Start { unit, ground, lines: claim.lines });
            }
        }
        own.sort_by_key(|start| start.ground);
        starts.by_route.push(own);
    }
    drop_borrowed(calls, routes, &mut starts);
    super::cases::divide(calls, routes, &mut starts.by_route);
    Ok(starts)
}

/// A function that a route only mentions in passing is not its own if another route's function calls it.
fn drop_borrowed(calls: &CallGraph, routes: &[Described], starts: &mut Starts) {
    let mut callers: FxHashMap<UnitId, Vec<usize>> = FxHashMap::default();
    for (route, own) in routes.iter().zip(&starts.by_route) {
        for link in own.iter().filter(|start| start.lines.is_empty()).flat_map(|start| &calls.units[start.unit].links) {
            callers.entry(link.to).or_default().push(route.family);
        }
    }
    for (route, own) in routes.iter().zip(&mut starts.by_route) {
        let is_borrowed = |start: &Start| {
            !calls.units[start.unit].is_entry
                && callers.get(&start.unit).is_some_and(|families| !families.contains(&route.family))
        };
        own.retain(|start| start.ground != Ground::Cited || !is_borrowed(start));
    }
}

fn by_quote(calls: &CallGraph, quote: &Quoted, claims: &mut Claims) {
    let (first, last) = quote.lines;
    let is_inside = |line: u32| (first..=last).contains(&line);
    let begun = calls
        .in_file(&quote.path)
        .iter()
        .copied()
        .filter(|&unit| !calls.units[unit].is_top_level && is_inside(calls.units[unit].function.line));
    let mut units: Vec<UnitId> = begun.chain(calls.at(&quote.path, first)).collect();
    units.dedup();
    let has_function = units.iter().any(|&unit| !calls.units[unit].is_top_level);
    for unit in units {
        let called: Vec<UnitId> =
            calls.units[unit].links.iter().filter(|link| is_inside(link.line)).map(|link| link.to).collect();
        if calls.units[unit].is_top_level && (has_function || called.is_empty()) {
            // A constant or a comment. Only a comment that ends just above a function is taken for that function.
            let follows = |&next: &UnitId| {
                calls.units[next]
                    .function
                    .lines
                    .0
                    .checked_sub(last)
                    .is_some_and(|gap| (1..=COMMENT_REACH).contains(&gap))
            };
            if let Some(next) = calls.in_file(&quote.path).iter().copied().find(follows).filter(|_| !has_function) {
                claim(claims, next, QUOTED, Some(Ground::Quoted));
            }
            continue;
        }
        claim(claims, unit, QUOTED, Some(Ground::Quoted)).lines.push(quote.lines);
        for callee in called {
            claim(claims, callee, CALLED_IN_QUOTE, None);
        }
    }
}

fn by_name_in_text(calls: &CallGraph, by_name: &FxHashMap<&str, Vec<UnitId>>, route: &Described, claims: &mut Claims) {
    let mut named: BTreeMap<UnitId, u32> = BTreeMap::new();
    for mention in route.prose.mentions.iter().filter(|mention| !mention.qualifies) {
        let is_method = is_http_method(&mention.name);
        let Some(units) = by_name.get(mention.name.as_str()).filter(|_| mention.is_code || is_method) else { continue };
        let is_lead = mention.rank < Rank::Rest;
        let files = if is_lead { &route.prose.files } else { &route.prose.own_files };
        let qualified = mention.qualifier.as_ref().map(|owner| format!("{owner}.{}", mention.name));
        let is_qualified =
            |unit: &UnitId| qualified.as_ref().is_some_and(|name| calls.units[*unit].function.name == *name);
        let is_unique = units.len() == 1 && words::split(&mention.name).len() > 1;

        let mut meant: Vec<UnitId> =
            units.iter().copied().filter(|&unit| files.contains(&calls.units[unit].function.path)).collect();
        if meant.iter().any(is_qualified) {
            meant.retain(is_qualified);
        } else if meant.is_empty() && is_lead {
            meant.extend(units.iter().filter(|unit| is_unique || is_qualified(unit)));
        }
        // `GET` alone does not say of which file.
        let strength = if !is_lead {
            NAMED_IN_PASSING
        } else if is_method {
            ENTRY
        } else {
            NAMED
        };
        for unit in meant {
            named.entry(unit).and_modify(|own| *own = strength.max(*own)).or_insert(strength);
        }
    }
    for (unit, strength) in named {
        claim(claims, unit, strength, Some(if strength == NAMED { Ground::Named } else { Ground::Cited }));
    }
}

/// A report calls a handler by what sets it off.
fn by_trigger(calls: &CallGraph, route: &Described, claims: &mut Claims) {
    let mut named = BTreeSet::new();
    for (before, trigger) in &route.prose.triggers {
        named.extend(trigger.starts_with('/').then(|| calls.serving(Some(before), trigger)).flatten());
        let titled = calls.titled(trigger.trim_start_matches('/'));
        let is_cited = |unit: &UnitId| route.prose.cites(&calls.units[*unit].function.path);
        // `add` may be a command of anything.
        let is_particular = titled.len() == 1 && words::split(trigger).len() > 1;
        named.extend(titled.iter().copied().filter(|unit| is_particular || is_cited(unit)));
    }
    for unit in named {
        claim(claims, unit, NAMED, Some(Ground::Named));
    }
}

fn by_file(calls: &CallGraph, route: &Described, claims: &mut Claims) {
    let is_sure = |claim: &Claim| matches!(claim.ground, Some(Ground::Quoted | Ground::Named));
    let has_function = claims.values().any(is_sure);
    for (number, file) in route.prose.own_files.iter().enumerate() {
        let units = calls.in_file(file);
        let sure: Vec<UnitId> = units.iter().copied().filter(|id| claims.get(id).is_some_and(is_sure)).collect();
        let entries = entries(calls, route, file);
        // Of the many tools or commands in a file that is not the route's first, it is those that it speaks of.
        let is_choosy = number > 0 && entries.iter().any(|&id| is_worded(route, &calls.units[id]));
        let is_its_way_in = |id: UnitId| {
            let unit = &calls.units[id];
            if number == 0 && has_its_verb(route, unit) {
                return true;
            }
            // Where the route has a function already, the way in is one that leads there.
            if !sure.is_empty() {
                return !is_choosy && leads_to(calls, id, &sure);
            }
            // A program's start runs everything, of which a route with functions of its own is only a part.
            let is_start = unit.is_top_level || unit.name == "main";
            !(is_choosy || is_start && has_function && number > 0)
        };
        for &id in units {
            if is_worded(route, &calls.units[id]) {
                claim(claims, id, WORDED, Some(Ground::Worded));
            } else if entries.binary_search(&id).is_ok() && is_its_way_in(id) {
                claim(claims, id, ENTRY, Some(Ground::Cited));
            }
        }
    }
}

/// The ways into a file, in order: what a framework runs and, if the route's title has a word of the file's name, the
/// one function that other files call.
fn entries(calls: &CallGraph, route: &Described, file: &str) -> Vec<UnitId> {
    let units = calls.in_file(file).iter().copied();
    let is_titled = shares_word(route, file.rsplit('/').next().unwrap_or(file));
    let mut doors = units.clone().filter(|&id| is_titled && calls.units[id].is_door && !calls.units[id].sets_up);
    let door = doors.next().filter(|_| doors.next().is_none());
    let is_run =
        |unit: &Unit| unit.is_entry && (!unit.is_top_level || unit.links.iter().any(|link| link.how == How::Calls));
    units.filter(|&id| Some(id) == door || is_run(&calls.units[id])).collect()
}

/// Whether calls within one file lead from a function to one of these.
fn leads_to(calls: &CallGraph, from: UnitId, wanted: &[UnitId]) -> bool {
    let mut seen = vec![from];
    let mut next = 0;
    while let Some(&unit) = seen.get(next).filter(|_| next < ENTRY_FUNCTIONS) {
        next += 1;
        for link in calls.units[unit].links.iter().filter(|link| link.how != How::Passes) {
            if calls.units[link.to].function.path == calls.units[from].function.path
                && seen.len() < ENTRY_FUNCTIONS
                && !seen.contains(&link.to)
            {
                seen.push(link.to);
            }
        }
    }
    seen.iter().any(|unit| wanted.contains(unit))
}

/// What a route's title and first file add to its claim.
fn affinity(calls: &CallGraph, route: &Described, unit: UnitId) -> u32 {
    let unit = &calls.units[unit];
    let path = &unit.function.path;
    let shared = |name: &str| shares_word(route, name);
    2 * u32::from(shared(&unit.name))
        + 2 * u32::from(shared(path))
        + u32::from(route.prose.own_files.first() == Some(path))
}

/// A route about pruning may quote `prune()` where `save` calls it. That does not make `save` the route's.
fn quotes_only_its_calls(calls: &CallGraph, route: &Described, unit: UnitId, claim: &Claim) -> bool {
    let is_titled = |unit: UnitId| shares_word(route, &calls.units[unit].name);
    let is_quoted = |line: u32| claim.lines.iter().any(|&(first, last)| (first..=last).contains(&line));
    !is_titled(unit) && calls.units[unit].links.iter().any(|link| is_quoted(link.line) && is_titled(link.to))
}
