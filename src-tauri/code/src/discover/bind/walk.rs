//! Walks the calls from a route's functions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::routes::{Start, Starts};
use super::{Described, Ground};
use crate::discover::calls::{CallGraph, How, Link, UnitId};
use crate::discover::limits::{WALK_DEPTH, WALK_FUNCTIONS};
use crate::discover::model::Step;
use crate::index::{Index, Node, Symbol};

/// A call with more targets than this, none of them in the report, is not followed: it could be any.
const BLIND_TARGETS: usize = 3;

/// So many handlers make a function a dispatcher.
const DISPATCHED: usize = 5;

pub struct Visit<'s> {
    pub unit: UnitId,
    /// Of the object that a method runs on, as far as the way here shows it.
    pub class: Option<Symbol>,
    /// The lines that count, or none for all.
    lines: &'s [(u32, u32)],
    /// The visit that it was come to from, and by which link.
    from: Option<(usize, Link)>,
    depth: usize,
    /// That of its start. One that is neither quoted nor named may lead to much that is not the route's.
    ground: Ground,
}

impl Visit<'_> {
    pub fn holds(&self, line: u32) -> bool {
        self.lines.is_empty() || self.lines.iter().any(|&(first, last)| (first..=last).contains(&line))
    }

    pub fn is_start(&self) -> bool {
        self.from.is_none()
    }
}

pub struct Walk<'s> {
    /// Nearest first.
    pub visits: Vec<Visit<'s>>,
    pub cut_short: bool,
}

impl Walk<'_> {
    /// The functions that it comes to by other calls than these, which are in order.
    pub fn reached_without(&self, calls: &CallGraph, skipped: &[Node]) -> FxHashSet<UnitId> {
        let (mut waiting, later): (Vec<&Visit>, Vec<&Visit>) = self.visits.iter().partition(|visit| visit.is_start());
        let mut later: FxHashMap<UnitId, &Visit> = later.into_iter().map(|visit| (visit.unit, visit)).collect();
        let mut reached = FxHashSet::default();
        while let Some(visit) = waiting.pop() {
            reached.insert(visit.unit);
            let links = calls.units[visit.unit].links.iter();
            let taken = links.filter(|link| visit.holds(link.line) && skipped.binary_search(&link.node).is_err());
            waiting.extend(taken.filter_map(|link| later.remove(&link.to)));
        }
        reached
    }

    /// The route's function, and each call on the way to a visit.
    pub fn chain(&self, calls: &CallGraph, visit: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut at = &self.visits[visit];
        while let Some((from, link)) = at.from {
            let verb = match link.how {
                How::Calls => "calls",
                How::CallsByName => "by its name alone, calls",
                How::Passes => "hands on",
                How::Requests => "sends a request to",
            };
            let what = format!("{verb} {}", calls.units[at.unit].function.name);
            at = &self.visits[from];
            steps.push(Step { path: calls.units[at.unit].function.path.clone(), line: link.line, what });
        }
        let start = &calls.units[at.unit].function;
        steps.push(Step { path: start.path.clone(), line: start.line, what: format!("starts in {}", start.name) });
        steps.reverse();
        steps
    }
}

pub struct Walker<'s> {
    index: &'s Index,
    calls: &'s CallGraph,
    routes: &'s [Described<'s>],
    starts: &'s Starts,
    /// Every file that the report cites.
    cited: FxHashSet<&'s str>,
}

impl<'s> Walker<'s> {
    pub fn new(
        index: &'s Index,
        calls: &'s CallGraph,
        routes: &'s [Described],
        starts: &'s Starts,
        objects: &'s [Described],
    ) -> Self {
        let cited = routes.iter().chain(objects).flat_map(|record| &record.prose.files).map(String::as_str).collect();
        Walker { index, calls, routes, starts, cited }
    }

    /// Unless `anywhere`, it stops at the function that another route is about, and at any other of that route's in a
    /// file that this route does not cite.
    pub fn walk(&self, route: usize, anywhere: bool) -> Walk<'s> {
        let start = |&Start { unit, ground, ref lines }: &'s Start| Visit {
            unit,
            class: self.calls.units[unit].class,
            lines,
            from: None,
            depth: 0,
            ground,
        };
        let visits: Vec<Visit> = self.starts.of(route).iter().map(start).collect();
        let mut seen: FxHashSet<_> =
            visits.iter().filter(|visit| visit.lines.is_empty()).map(|visit| (visit.unit, visit.class)).collect();
        let mut walk = Walk { visits, cut_short: false };
        let mut next = 0;
        while let Some(visit) = walk.visits.get(next) {
            let (unit, &Visit { class, depth, ground, .. }) = (&self.calls.units[visit.unit], visit);
            walk.cut_short |= unit.too_wide;
            let alternatives = unit.links.chunk_by(|a, b| a.node == b.node).filter(|links| visit.holds(links[0].line));
            let links: Vec<Link> = alternatives.flat_map(|links| self.likeliest(route, links)).collect();
            for link in links {
                let is_listing = unit.is_top_level && link.how == How::Passes;
                let class = self.class_after(link, class);
                if seen.contains(&(link.to, class))
                    || is_listing
                    || self.calls.units[link.to].sets_up
                    || !anywhere && self.is_foreign(route, link, ground)
                {
                    continue;
                }
                if depth == WALK_DEPTH || walk.visits.len() >= WALK_FUNCTIONS {
                    walk.cut_short = true;
                    break;
                }
                seen.insert((link.to, class));
                walk.visits.push(Visit {
                    unit: link.to,
                    class,
                    lines: &[],
                    from: Some((next, link)),
                    depth: depth + 1,
                    ground,
                });
            }
            next += 1;
        }
        walk
    }

    /// An inherited method runs on an object of its receiver's class.
    fn class_after(&self, link: Link, own: Option<Symbol>) -> Option<Symbol> {
        let declaring = self.calls.units[link.to].class?;
        Some(link.receiver.class(own).filter(|&class| self.index.derives(class, declaring)).unwrap_or(declaring))
    }

    /// Of the functions that one call may run, those in the route's files; else those in the report's.
    fn likeliest(&self, route: usize, links: &[Link]) -> Vec<Link> {
        let path = |link: &Link| self.calls.units[link.to].function.path.as_str();
        let has_body = |link: &&Link| self.calls.units[link.to].has_body;
        let own = |link: &&Link| self.routes[route].prose.cites(path(link));
        let cited = |link: &&Link| self.cited.contains(path(link));
        let links: Vec<Link> = links.iter().filter(has_body).copied().collect();
        if links.iter().any(|link| own(&link)) {
            return links.iter().filter(own).copied().collect();
        }
        if links.len() > BLIND_TARGETS || links.iter().any(|link| cited(&link)) {
            return links.iter().filter(cited).copied().collect();
        }
        links
    }

    fn is_foreign(&self, route: usize, link: Link, ground: Ground) -> bool {
        let has_function = || self.starts.of(route).first().is_some_and(|start| start.ground <= Ground::Named);
        let (route, path) = (&self.routes[route], self.calls.units[link.to].function.path.as_str());
        let is_owned = self.starts.owners.get(&link.to).is_some_and(|families| !families.contains(&route.family));
        if route.prose.cites(path) {
            return is_owned && (ground >= Ground::Worded || self.starts.subjects.contains(&link.to));
        }
        // A mere way into a cited file may set the whole agent going.
        let runs_agent = ground == Ground::Cited && self.calls.units[link.to].calls_model && has_function();
        is_owned || runs_agent || link.how == How::Requests && self.cited.contains(path)
    }

    /// Whether a walk registers a list of handlers, as a tool server does. Such a route works through others' functions.
    pub fn dispatches(&self, walk: &Walk) -> bool {
        let handed = walk.visits.iter().filter(|visit| visit.ground < Ground::Cited).filter_map(|visit| visit.from);
        let mut registrars: Vec<usize> =
            handed.filter(|(_, link)| link.how == How::Passes).map(|(from, _)| from).collect();
        registrars.sort_unstable();
        registrars.chunk_by(|a, b| a == b).any(|handlers| handlers.len() >= DISPATCHED)
    }
}
