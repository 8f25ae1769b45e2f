//! The accesses that a walk meets, as edges; and those that no walk met.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::holders::{Holder, Holders};
use super::objects::Holding;
use super::walk::Walk;
use super::{Described, Edge, Missed, MissedAccess, MissedFunction};
use crate::discover::Discovery;
use crate::discover::calls::UnitId;
use crate::discover::limits::EDGE_SITES;
use crate::discover::model::{Direction, Place, Site, Step};
use crate::form::ExprKind;
use crate::index::{Index, Symbol};

#[derive(Clone, Copy)]
struct Access<'d> {
    store: usize,
    direction: Direction,
    site: &'d Site,
}

pub struct Accesses<'d> {
    discovery: &'d Discovery,
    objects: &'d [Described<'d>],
    holders: Holders<'d>,
    /// Of the bound and the likely stores.
    by_unit: BTreeMap<UnitId, Vec<Access<'d>>>,
    /// Those that a helper makes for a caller, by the helper.
    by_helper: FxHashMap<UnitId, Vec<Access<'d>>>,
    /// Each function with a bound column whose name is written in it.
    column_uses: FxHashSet<(UnitId, &'d str)>,
    covered: FxHashSet<UnitId>,
}

impl<'d> Accesses<'d> {
    pub fn new(
        index: &'d Index,
        discovery: &'d Discovery,
        objects: &'d [Described],
        holdings: &'d [Vec<Holding>],
    ) -> Self {
        let holders = Holders::new(index, holdings);
        let (mut by_unit, mut by_helper) = (BTreeMap::<_, Vec<_>>::new(), FxHashMap::<_, Vec<_>>::default());
        for (store, described) in
            discovery.all.iter().enumerate().filter(|(store, described)| described.likely || holders.has(*store))
        {
            for direction in [Direction::Writes, Direction::Reads] {
                let sites = described.sites(direction).iter().zip(discovery.clues[store].units(direction));
                for (site, &unit) in sites.filter(|(site, _)| !site.incidental) {
                    let access = Access { store, direction, site };
                    by_unit.entry(unit).or_default().push(access);
                    for helper in site.via.iter().filter_map(|step| discovery.calls.at(&step.path, step.line)) {
                        by_helper.entry(helper).or_default().push(access);
                    }
                }
            }
        }
        let columns = holdings.iter().flatten().flat_map(|holding| &holding.columns).map(String::as_str).collect();
        let column_uses = column_uses(index, discovery, &columns);
        Accesses { discovery, objects, holders, by_unit, by_helper, column_uses, covered: FxHashSet::default() }
    }

    /// The objects that an access may touch, in a method that runs on an object of the class `own`.
    fn holders(&self, access: Access, own: Option<Symbol>) -> impl Iterator<Item = Holder<'d>> {
        let holders = self.holders.of(access.store, access.site.receiver.class(own));
        holders.into_iter().filter(move |(_, holding)| holding.meets(&access.site.columns))
    }

    pub fn edges(&self, route: &Described, walk: &Walk) -> Vec<Edge> {
        let mut edges: BTreeMap<(usize, Direction), Edge> = BTreeMap::new();
        // A whole row is fetched for the sake of some columns: those that the route goes on to name.
        let mut is_used: FxHashMap<(usize, usize), bool> = FxHashMap::default();
        let uses = |holding: &Holding| {
            walk.visits.iter().any(|visit| {
                holding.columns.iter().any(|column| self.column_uses.contains(&(visit.unit, column.as_str())))
            })
        };
        for (visit, access, is_helper) in self.met(route, walk) {
            let class = walk.visits[visit].class.filter(|_| !is_helper);
            for (object, holding) in self.holders(access, class) {
                let is_whole_row = access.direction == Direction::Reads
                    && access.site.columns.is_empty()
                    && !holding.columns.is_empty();
                if is_whole_row && !*is_used.entry((object, access.store)).or_insert_with(|| uses(holding)) {
                    continue;
                }
                let edge = edges.entry((object, access.direction)).or_insert_with(|| Edge {
                    route: route.record.id.clone(),
                    object: self.objects[object].record.id.clone(),
                    direction: access.direction,
                    store: self.discovery.all[access.store].key.clone(),
                    chain: self.chain(walk, visit, access, is_helper),
                    sites: Vec::new(),
                });
                let place = Place { path: access.site.path.clone(), line: access.site.line };
                if edge.sites.len() < EDGE_SITES && !edge.sites.contains(&place) {
                    edge.sites.push(place);
                }
            }
        }
        edges.into_values().collect()
    }

    /// Each access with its visit. A route that starts in a helper has what the helper does for callers in its files.
    fn met(&self, route: &Described, walk: &Walk) -> Vec<(usize, Access<'d>, bool)> {
        let mut met = Vec::new();
        for (number, visit) in walk.visits.iter().enumerate() {
            let own =
                self.by_unit.get(&visit.unit).into_iter().flatten().filter(|access| visit.holds(access.site.line));
            met.extend(own.map(|&access| (number, access, false)));
        }
        // `load` reads for some of its callers. For those that only write back what it returns, it does not.
        let mut reading: FxHashMap<usize, FxHashSet<UnitId>> = FxHashMap::default();
        met.retain(|&(visit, access, _)| {
            let skipped = &self.discovery.clues[access.store].rewriting_calls;
            let reached = || walk.reached_without(&self.discovery.calls, skipped);
            access.direction == Direction::Writes
                || skipped.is_empty()
                || reading.entry(access.store).or_insert_with(reached).contains(&walk.visits[visit].unit)
        });
        if met.is_empty() {
            for (number, visit) in walk.visits.iter().enumerate().take_while(|(_, visit)| visit.is_start()) {
                let given = self
                    .by_helper
                    .get(&visit.unit)
                    .into_iter()
                    .flatten()
                    .filter(|access| route.prose.cites(&access.site.path));
                met.extend(given.map(|&access| (number, access, true)));
            }
        }
        met
    }

    fn chain(&self, walk: &Walk, visit: usize, access: Access, is_helper: bool) -> Vec<Step> {
        let (site, name) = (access.site, &self.discovery.all[access.store].name);
        let what = if site.via.is_empty() {
            format!("{} {name}", access.direction.as_str())
        } else if is_helper {
            format!("is given {name} by {}", site.function.name)
        } else {
            format!("picks {name}")
        };
        let mut chain = walk.chain(&self.discovery.calls, visit);
        chain.push(Step { path: site.path.clone(), line: site.line, what });
        chain.extend(site.via.iter().cloned());
        chain
    }

    pub fn cover(&mut self, walk: &Walk) {
        self.covered.extend(walk.visits.iter().map(|visit| visit.unit));
    }

    pub fn missed(&self) -> Missed {
        let stores = self
            .discovery
            .stores()
            .iter()
            .enumerate()
            .filter(|(number, store)| store.likely && !self.holders.has(*number));
        let mut missed = Missed { stores: stores.map(|(_, store)| store.key.clone()).collect(), functions: Vec::new() };
        for (id, own) in &self.by_unit {
            let unit = &self.discovery.calls.units[*id];
            if self.covered.contains(id) || unit.is_uncalled || unit.sets_up {
                continue;
            }
            let firsts = own.chunk_by(|a, b| (a.store, a.direction) == (b.store, b.direction)).map(|same| same[0]);
            let describe = |access: Access| MissedAccess {
                direction: access.direction,
                store: self.discovery.all[access.store].key.clone(),
                objects: self
                    .holders(access, unit.class)
                    .map(|(object, _)| self.objects[object].record.id.clone())
                    .collect(),
                line: access.site.line,
            };
            missed
                .functions
                .push(MissedFunction { function: unit.function.clone(), accesses: firsts.map(describe).collect() });
        }
        missed
    }
}

fn column_uses<'d>(index: &Index, discovery: &Discovery, columns: &FxHashSet<&'d str>) -> FxHashSet<(UnitId, &'d str)> {
    let mut uses = FxHashSet::default();
    for file in index.files().filter(|_| !columns.is_empty()) {
        let form = index.form(file);
        for expr in &form.exprs {
            if let ExprKind::Member { name: word, .. } | ExprKind::Text(word) = expr.kind
                && let Some(&column) = columns.get(&form[word])
            {
                let unit = form.ancestors(expr.scope).find_map(|scope| discovery.calls.id(file.symbol(scope)));
                uses.extend(unit.map(|unit| (unit, column)));
            }
        }
    }
    uses
}
