//! What the Map shows: stores, top-level routes and authority paths, with the edges of parts rolled up.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use crate::analysis::{Network, cited_by, findings, lacks_directions};
use crate::model::{Analysis, Basis, Edge, EdgeKind, Kind, Origin, Record};
use crate::scene::card::qualified;
use crate::util::distinct;

/// Past this many records of one kind nobody reads a lane, and the rest are counted in the tray.
pub const LANE_CARDS: usize = 150;

/// The edges of one kind between two records of the Map.
pub type Joins<'a> = IndexMap<(EdgeKind, &'a str, &'a str), Vec<&'a Edge>>;

pub type Folds<'a> = IndexMap<&'a str, Vec<&'a str>>;

pub struct Model<'a> {
    pub analysis: &'a Analysis,
    /// Few directions are known, so routes stand beside stores in one lane.
    pub undirected: bool,
    pub stores: IndexSet<&'a str>,
    pub routes: IndexSet<&'a str>,
    pub paths: IndexSet<&'a str>,
    pub joins: Joins<'a>,
    /// The routes inside each top-level route.
    pub parts: HashMap<&'a str, Vec<&'a str>>,
    /// The stores that fold into each object's card, whether or not they are folded now.
    pub parts_of_stores: Folds<'a>,
}

impl<'a> Model<'a> {
    /// `is_open` tells whether an object's parts have cards of their own.
    pub fn of(analysis: &'a Analysis, is_open: &dyn Fn(&str) -> bool) -> Self {
        Self::with_lanes(analysis, is_open, None)
    }

    /// `undirected` keeps the lanes that a picture has already.
    pub fn with_lanes(analysis: &'a Analysis, is_open: &dyn Fn(&str) -> bool, undirected: Option<bool>) -> Self {
        let kept = stores(analysis);
        let parts_of_stores = folds(analysis, &kept);
        let cards = kept.iter().flat_map(|&store| match whole_of(analysis, &parts_of_stores, store) {
            Some(whole) if is_open(whole) => [whole, store],
            Some(whole) => [whole; 2],
            None => [store; 2],
        });
        let stores = distinct(cards).into_iter().take(LANE_CARDS).collect();
        let flows = |edge: &Edge| {
            matches!(edge.kind, EdgeKind::Writes | EdgeKind::Reads)
                && edge.basis > Basis::Suggested
                && kept.contains(&*edge.to)
        };
        let unfinished = lacks_directions(analysis) && !is_finished_by_analysts(analysis);
        let unfinished = unfinished && !analysis.edges.iter().any(|edge| !edge.sites.is_empty() && flows(edge));
        let undirected = undirected.unwrap_or_else(|| unfinished || !analysis.edges.iter().any(flows));
        let mut parts: HashMap<_, Vec<_>> = HashMap::new();
        for route in current(analysis, Kind::Route).filter(|id| analysis.top_route(id) != *id) {
            parts.entry(analysis.top_route(route)).or_default().push(route);
        }
        let paths = current(analysis, Kind::Path).take(LANE_CARDS).collect();
        let mut model = Self {
            analysis,
            undirected,
            stores,
            routes: IndexSet::new(),
            paths,
            joins: Joins::new(),
            parts,
            parts_of_stores,
        };
        if undirected {
            model
                .routes
                .extend(current(analysis, Kind::Route).filter(|id| analysis.top_route(id) == *id).take(LANE_CARDS));
        }
        let is_drafted = |id: &&str| {
            analysis.records[*id].is_added() && analysis.top_route(id) == *id && rank(analysis, id).is_none()
        };
        model.routes.extend(current(analysis, Kind::Route).filter(is_drafted).take(LANE_CARDS));
        model.join_stores();
        model.join_others();
        model
    }

    /// Whether its cards were found in the code, for want of a report's.
    pub fn has_finds(&self) -> bool {
        self.analysis.records.values().any(|record| record.origin == Origin::Code)
    }

    /// The card that stands for a record: a route's top route, or the object that a store is folded into.
    pub fn card_of(&self, id: &'a str) -> &'a str {
        if self.analysis.kind(id) == Some(Kind::Route) {
            return self.analysis.top_route(id);
        }
        let whole = whole_of(self.analysis, &self.parts_of_stores, id);
        whole.filter(|_| !self.stores.contains(id)).unwrap_or(id)
    }

    fn add(&mut self, edge: &'a Edge, from: &'a str, to: &'a str) {
        self.joins.entry((edge.kind, from, to)).or_default().push(edge);
    }

    pub fn has(&self, kind: EdgeKind, from: &'a str, to: &'a str) -> bool {
        self.joins.contains_key(&(kind, from, to))
    }

    fn join_stores(&mut self) {
        let analysis = self.analysis;
        for kind in [EdgeKind::Writes, EdgeKind::Reads, EdgeKind::Related] {
            for edge in analysis.edges.iter().filter(|edge| edge.kind == kind && edge.from.kind() == Kind::Route) {
                let (route, store) = (self.card_of(&edge.from), self.card_of(&edge.to));
                let directed = self.has(EdgeKind::Writes, route, store) || self.has(EdgeKind::Reads, route, store);
                let weak = edge.basis == Basis::Suggested && !self.undirected;
                let has_room = self.routes.len() < LANE_CARDS || self.routes.contains(route);
                if self.stores.contains(store) && has_room && !weak && !(kind == EdgeKind::Related && directed) {
                    self.routes.insert(route);
                    self.add(edge, route, store);
                }
            }
        }
    }

    /// Joins routes and stores to paths. With no store to stand beside, routes show their links to each other.
    fn join_others(&mut self) {
        let analysis = self.analysis;
        for edge in &analysis.edges {
            let wanted = edge.kind == EdgeKind::Reaches || (edge.kind == EdgeKind::Related && self.undirected);
            let [from, to] = [&edge.from, &edge.to].map(|id| self.card_of(id));
            let (from, to) = if analysis.kind(from) == Some(Kind::Path) { (to, from) } else { (from, to) };
            if !wanted || from == to || !(self.routes.contains(from) || self.stores.contains(from)) {
                continue;
            }
            if analysis.kind(to) == Some(Kind::Path) && self.paths.len() < LANE_CARDS {
                self.paths.insert(to);
            }
            if self.paths.contains(to) || (self.stores.is_empty() && self.routes.contains(to)) {
                self.add(edge, from, to);
            }
        }
    }

    /// One band for each connected group: the largest first, those with nothing wired after them, and
    /// records with no link together at the end.
    pub fn bands(&self) -> Vec<Vec<&'a str>> {
        let mut network = Network::default();
        for id in self.stores.iter().chain(&self.routes).chain(&self.paths) {
            network.add(id);
        }
        self.joins.keys().for_each(|(_, from, to)| network.link(from, to, ()));
        let (mut groups, alone): (Vec<_>, Vec<_>) = network.components().into_iter().partition(|group| group.len() > 1);
        let unwired = |id: &&str| {
            let status = self.analysis.records.get(*id).and_then(|record| record.status.as_deref());
            self.analysis.kind(id) != Some(Kind::Route) || matches!(status, Some("afforded" | "claimed"))
        };
        // Stores that were found in the code keep their order, which is the likeliest first.
        let size = |group: &[&str]| if rank(self.analysis, group[0]).is_some() { 0 } else { group.len() };
        groups.sort_by_key(|group| (group.iter().all(unwired), std::cmp::Reverse(size(group))));
        groups.extend(Some(alone.concat()).filter(|alone| !alone.is_empty()));
        groups
    }

    /// The force that the profile finds at each reader. It belongs there: one store can be advice to one
    /// route and enforcement to another.
    pub fn forces(&self) -> HashMap<&'a str, IndexSet<String>> {
        let analysis = self.analysis;
        let mut readers: HashMap<&str, Vec<&str>> = HashMap::new();
        for (_, route, store) in self.joins.keys().filter(|(kind, ..)| *kind == EdgeKind::Reads) {
            readers.entry(store).or_default().push(route);
        }
        let mut forces: HashMap<_, IndexSet<_>> = HashMap::new();
        for finding in findings(analysis, "behavioral_authority") {
            let [routes, objects, paths] =
                [Kind::Route, Kind::Object, Kind::Path].map(|kind| cited_by(analysis, finding, kind));
            let routes: HashSet<_> = routes.into_iter().map(|route| analysis.top_route(route)).collect();
            for object in objects {
                let owner = analysis.records.get(object).and_then(|record| record.part_of.as_deref());
                let applies = |route: &&&'a str| match (routes.is_empty(), paths.is_empty()) {
                    (false, _) => routes.contains(**route),
                    (true, false) => paths.iter().any(|path| self.has(EdgeKind::Reaches, route, path)),
                    (true, true) => owner.is_some_and(|owner| analysis.top_route(owner) == **route),
                };
                for route in readers.get(self.card_of(object)).into_iter().flatten().filter(applies) {
                    forces.entry(*route).or_default().insert(qualified(finding));
                }
            }
        }
        forces
    }

    /// Each store's curation. A finding on several objects does not say which one it means, and is left out.
    pub fn upkeep(&self) -> HashMap<&'a str, IndexSet<String>> {
        let mut upkeep: HashMap<_, IndexSet<_>> = HashMap::new();
        for finding in findings(self.analysis, "curation_operations") {
            if let [store] = cited_by(self.analysis, finding, Kind::Object)[..] {
                upkeep.entry(self.card_of(store)).or_default().insert(qualified(finding));
            }
        }
        upkeep
    }
}

/// The outermost object that an object is part of, if it is part of any.
fn top_object<'a>(analysis: &'a Analysis, id: &'a str) -> Option<&'a str> {
    let parent = |id: &&'a str| {
        let parent = analysis.successors(analysis.records.get(*id)?.part_of.as_deref()?)[0];
        (analysis.kind(parent) == Some(Kind::Object)).then_some(parent)
    };
    let chain: Vec<_> = std::iter::successors(parent(&id), parent).take(crate::limits::NESTING).collect();
    // Only a cycle goes this deep, and its objects stand for themselves.
    chain.last().copied().filter(|_| chain.len() < crate::limits::NESTING)
}

/// Folding is worth it if it saves a card.
fn folds<'a>(analysis: &'a Analysis, stores: &IndexSet<&'a str>) -> Folds<'a> {
    let mut folds = Folds::new();
    for &store in stores {
        if let Some(whole) = top_object(analysis, store) {
            folds.entry(whole).or_default().push(store);
        }
    }
    folds.retain(|whole, parts| parts.len() > 1 || stores.contains(whole));
    folds
}

pub fn whole_of<'a>(analysis: &'a Analysis, folds: &Folds<'a>, object: &'a str) -> Option<&'a str> {
    top_object(analysis, object).filter(|whole| folds.contains_key(whole))
}

/// Whether analysts have given directions to a report that lacks them, and left no line from a route to an object open.
fn is_finished_by_analysts(analysis: &Analysis) -> bool {
    let to_object = |edge: &&Edge| (edge.from.kind(), edge.to.kind()) == (Kind::Route, Kind::Object);
    let mut lines = analysis.edges.iter().filter(to_object);
    let is_open = |edge: &Edge| match edge.kind {
        EdgeKind::Related => edge.basis != Basis::Analyst,
        _ => edge.basis == Basis::Suggested,
    };
    lines.clone().any(|edge| edge.basis == Basis::Analyst && edge.kind.is_directed()) && !lines.any(is_open)
}

/// The declared records of one kind that nothing supersedes.
pub fn current(analysis: &Analysis, kind: Kind) -> impl Iterator<Item = &str> {
    let stands = move |record: &&Record| record.kind == kind && record.superseded_by.is_empty();
    analysis.records.values().filter(stands).map(|record| record.id.as_str())
}

/// The objects that the profile gives a storage, else memory's, else all. Analysts' and agents' objects count too.
pub fn stores(analysis: &Analysis) -> IndexSet<&str> {
    let stored = findings(analysis, "storage_substrate").flat_map(|finding| cited_by(analysis, finding, Kind::Object));
    let mut stores: IndexSet<_> = stored.collect();
    let objects = || current(analysis, Kind::Object);
    if stores.is_empty() {
        stores.extend(objects().filter(|id| Some(analysis.records[*id].member) == analysis.guide.memory));
    }
    if stores.is_empty() {
        stores.extend(objects());
    }
    stores.extend(objects().filter(|id| analysis.records[*id].is_added()));
    if lacks_directions(analysis) {
        let linked =
            analysis.edges.iter().filter(|edge| edge.kind != EdgeKind::Distinct && edge.from.kind() == Kind::Route);
        let absent = linked.map(|edge| edge.to.as_str()).filter(|id| !analysis.records.contains_key(*id));
        stores.extend(absent.filter(|id| analysis.kind(id) == Some(Kind::Object)));
    }
    let confirmed = analysis
        .edges
        .iter()
        .filter(|edge| matches!(edge.basis, Basis::Analyst | Basis::Agent) && edge.kind != EdgeKind::Distinct);
    stores.extend(confirmed.map(|edge| edge.to.as_str()).filter(|id| analysis.kind(id) == Some(Kind::Object)));
    stores.sort_by_cached_key(|id| rank(analysis, id));
    stores
}

fn rank(analysis: &Analysis, id: &str) -> Option<usize> {
    analysis.code.as_ref()?.rank(id)
}
