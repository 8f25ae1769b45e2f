//! Laying other sources' layers over a report, in the order of their origins.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{edges, verify};
use crate::Result;
use crate::model::*;
use crate::source::Snapshot;

pub fn merge(report: &Analysis, mut layers: Vec<Layer>, snapshot: Option<&Snapshot>) -> Result<Analysis> {
    layers.sort_by_key(|layer| layer.origin);
    let mut analysis = report.clone();
    for layer in &mut layers {
        verify::verify(layer, &report.subject, snapshot);
        absorb(&mut analysis, layer);
    }
    // An agent cites each of its edges, so its records are not read for more.
    if analysis.records.values().skip(report.records.len()).any(|record| record.origin != Origin::Agent) {
        let is_proposed = |id: &str| analysis.records.get(id).is_some_and(|record| record.origin == Origin::Agent);
        let mut read = edges::of(&analysis)?;
        read.retain(|edge| edge.basis != Basis::Suggested || !(is_proposed(&edge.from) || is_proposed(&edge.to)));
        analysis.edges = read;
    }
    drop_echoes_of_code(&mut analysis);
    analysis.rejected = layers.iter().flat_map(|layer| layer.rejected.clone()).collect();
    let rejected: HashSet<_> = analysis.rejected.iter().map(|edge| edge.id.clone()).collect();
    let mut joined = Edges::of(&mut analysis);
    for layer in layers {
        layer.rejected.into_iter().for_each(|edge| joined.reject(edge));
        // A rejected arrow must not take the place of the report's plain line.
        let stands = |edge: &Edge| layer.origin == Origin::Analyst || !rejected.contains(&edge.id);
        layer.edges.into_iter().filter(stands).for_each(|edge| joined.add(edge));
    }
    joined.finish();
    Ok(analysis)
}

/// Records that were made from the code share its names and lines, which suggests nothing that it does not say itself.
fn drop_echoes_of_code(analysis: &mut Analysis) {
    let Some(code) = analysis.code.clone() else { return };
    let exact: HashSet<_> = code.bound.iter().filter(|bound| bound.is_exact).map(|bound| &bound.id).collect();
    analysis
        .edges
        .retain(|edge| edge.basis != Basis::Suggested || !(exact.contains(&edge.from) && exact.contains(&edge.to)));
}

/// Takes all but the edges out of `layer`.
fn absorb(analysis: &mut Analysis, layer: &mut Layer) {
    let offset = analysis.anchors.len();
    for block in layer.documents.iter_mut().flat_map(|document| &mut document.blocks) {
        if let Content::Quote { anchor } = &mut block.content {
            *anchor += offset;
        }
    }
    layer.records.values_mut().flat_map(|record| &mut record.anchors).for_each(|anchor| *anchor += offset);
    for id in layer.mentioned.drain(..) {
        if analysis.mentioned.insert(id.clone()) {
            analysis.unconfirmed.insert(id);
        }
    }
    // None of them is the report's error, so none fails its check.
    let warning = |problem| Problem { severity: Severity::Warning, ..problem };
    if layer.origin.is_vouched() {
        analysis.problems.extend(layer.problems.drain(..).map(warning));
    }
    analysis.documents.append(&mut layer.documents);
    analysis.records.append(&mut layer.records);
    analysis.annotations.append(&mut layer.annotations);
    analysis.anchors.append(&mut layer.anchors);
}

/// An analysis's edges, while later layers add to them and take from them.
struct Edges<'a> {
    analysis: &'a mut Analysis,
    by_id: IndexMap<EdgeId, Edge>,
    dropped: HashSet<EdgeId>,
    /// Plain lines that gave way to an arrow of the code or of an agent. One that an analyst drew stays.
    outranked: HashSet<EdgeId>,
}

impl<'a> Edges<'a> {
    fn of(analysis: &'a mut Analysis) -> Self {
        let read = std::mem::take(&mut analysis.edges);
        let by_id = read.into_iter().map(|edge| (edge.id.clone(), credited(analysis, edge))).collect();
        Self { analysis, by_id, dropped: HashSet::new(), outranked: HashSet::new() }
    }

    fn reject(&mut self, edge: Edge) {
        if let Some(part) = self.part_in(&edge) {
            part.part_of.take_if(|parent| *parent == edge.to);
        }
        self.dropped.insert(edge.id);
    }

    fn add(&mut self, mut edge: Edge) {
        if let Some(part) = self.part_in(&edge) {
            let former = part.part_of.replace(edge.to.to_string());
            let former = former.and_then(|parent| self.analysis.id(&parent));
            self.dropped.extend(former.map(|parent| EdgeId::new(EdgeKind::PartOf, &edge.from, parent)));
            self.dropped.remove(&edge.id);
        }
        if edge.kind.is_directed() {
            self.replace_plain_line(&mut edge);
        }
        if let Some(known) = self.by_id.get_mut(&edge.id).filter(|_| edge.proposed_by.is_some()) {
            known.proposed_by = edge.proposed_by.take();
        }
        match self.by_id.get_mut(&edge.id) {
            Some(known) => {
                edge.grounds.into_iter().for_each(|ground| known.add_ground(ground));
                known.sites = crate::util::distinct(known.sites.drain(..).chain(edge.sites));
            }
            None => _ = self.by_id.insert(edge.id.clone(), edge),
        }
    }

    /// `related` means that nothing more is known, so it gives way to an arrow, which must still lead to what
    /// the report says of the two.
    fn replace_plain_line(&mut self, arrow: &mut Edge) {
        let plain = EdgeId::new(EdgeKind::Related, &arrow.from, &arrow.to);
        let grounds = self.by_id.get(&plain).into_iter().flat_map(|plain| &plain.grounds);
        for ground in grounds.filter(|ground| origin(self.analysis, ground) == Origin::Report) {
            // The arrow must not pass for the report's statement, which gives no direction.
            let basis = if arrow.basis == Basis::Analyst { ground.basis } else { Basis::Suggested };
            arrow.add_ground(Ground { basis, rule: format!("{}, with no direction", ground.rule), ..ground.clone() });
        }
        let gone = if arrow.basis == Basis::Analyst { &mut self.dropped } else { &mut self.outranked };
        gone.insert(plain);
    }

    /// The record that a part-of edge gives a parent.
    fn part_in(&mut self, edge: &Edge) -> Option<&mut Record> {
        self.analysis.records.get_mut(&edge.from).filter(|_| edge.kind == EdgeKind::PartOf)
    }

    fn finish(self) {
        let is_outranked = |edge: &Edge| self.outranked.contains(&edge.id) && edge.basis != Basis::Analyst;
        let stands = |edge: &Edge| !self.dropped.contains(&edge.id) && !is_outranked(edge);
        self.analysis.edges = self.by_id.into_values().filter(stands).collect();
    }
}

fn origin(analysis: &Analysis, ground: &Ground) -> Origin {
    ground.source.passage().map_or(Origin::Code, |(document, _)| analysis.origin_of(document))
}

/// What a drafted or proposed record's wording gives is its writer's word, and must not pass for a statement of the report.
fn credited(analysis: &Analysis, mut edge: Edge) -> Edge {
    for ground in &mut edge.grounds {
        match origin(analysis, ground) {
            Origin::Analyst if ground.basis == Basis::Stated => ground.basis = Basis::Analyst,
            Origin::Agent => ground.basis = ground.basis.min(Basis::Agent),
            _ => {}
        }
    }
    edge.grounds.sort_by_key(|ground| std::cmp::Reverse(ground.basis));
    (edge.basis, edge.evidence) = (edge.grounds[0].basis, edge.grounds[0].text.clone());
    edge
}
