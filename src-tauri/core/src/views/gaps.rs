//! What the Map does not say yet: for each route, the stores that it has no arrow to.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use crate::model::{Analysis, Basis, EdgeKind, Kind};
use crate::review::Review;
use crate::scene::stores;

/// A route's write or read of one store.
#[derive(Debug, Clone, PartialEq)]
pub struct Arrow {
    pub store: String,
    /// The strongest that there is for it.
    pub basis: Basis,
    /// Whether an agent has proposed it, which a stronger basis would hide.
    pub is_proposed: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Gaps {
    /// A top-level route. Its parts' edges count as its own.
    pub route: String,
    pub writes: Vec<Arrow>,
    pub reads: Vec<Arrow>,
    /// Stores that something links it to, with no direction, each with the words that do.
    pub linked: Vec<(String, String)>,
    /// The other stores, but for those that analysts have ruled out both ways.
    pub unlinked: Vec<String>,
}

/// The records that nothing supersedes, with those that are only annotated or linked, as in a lone member.
pub fn live(analysis: &Analysis) -> IndexSet<&str> {
    let declared = analysis.records.keys().map(|id| id.as_str());
    let annotated = analysis.annotations.iter().map(|annotation| annotation.target.as_str());
    let linked = analysis.edges.iter().flat_map(|edge| [edge.from.as_str(), edge.to.as_str()]);
    analysis.current(declared.chain(annotated).chain(linked).filter(|id| analysis.knows(id))).into_iter().collect()
}

pub fn gaps(analysis: &Analysis, review: &Review) -> Vec<Gaps> {
    let (mut arrows, mut leads) = (HashMap::new(), HashMap::new());
    for edge in analysis.edges.iter().filter(|edge| edge.kind != EdgeKind::Distinct) {
        let pair = (analysis.top_route(&edge.from), edge.to.as_str());
        leads.entry(pair).or_insert(&edge.evidence);
        if edge.basis != Basis::Suggested {
            let first = || Arrow { store: edge.to.to_string(), basis: edge.basis, is_proposed: false };
            let arrow = arrows.entry((edge.kind, pair)).or_insert_with(first);
            arrow.basis = edge.basis.max(arrow.basis);
            arrow.is_proposed |= edge.proposed_by.is_some();
        }
    }
    let decisions: Vec<_> = review.decisions(analysis).into_iter().map(|view| view.decision).collect();
    let rejected: HashSet<_> =
        decisions.iter().filter(|edge| !edge.accepted).map(|edge| (edge.kind, (&*edge.from, &*edge.to))).collect();
    let stores = stores(analysis);
    let of_route = |route: &str| {
        let mut gaps = Gaps { route: route.into(), ..Gaps::default() };
        for &store in &stores {
            let ways = [EdgeKind::Writes, EdgeKind::Reads].map(|kind| (kind, (route, store)));
            let [writes, reads] = ways.map(|way| arrows.get(&way).cloned());
            if writes.is_none() && reads.is_none() && !ways.iter().all(|way| rejected.contains(way)) {
                match leads.get(&(route, store)) {
                    Some(lead) => gaps.linked.push((store.into(), (*lead).clone())),
                    None => gaps.unlinked.push(store.into()),
                }
            }
            gaps.writes.extend(writes);
            gaps.reads.extend(reads);
        }
        gaps
    };
    let is_top_route = |id: &&str| analysis.kind(id) == Some(Kind::Route) && analysis.top_route(id) == *id;
    live(analysis).into_iter().filter(is_top_route).map(of_route).collect()
}
