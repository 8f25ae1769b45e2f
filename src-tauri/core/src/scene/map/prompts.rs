//! The last lane's cards for stores whose content may reach a model, as the code shows it.

use indexmap::IndexMap;

use super::model::Model;
use crate::model::{Basis, Edge, EdgeKind, Hop};
use crate::scene::card::Card;
use crate::scene::text::Style;
use crate::scene::wire::Wire;
use crate::scene::{Detail, Node, Origin, SceneRequest, Shape, Stroke, Target, Tone};
use crate::util::{counted, distinct};

pub const HEADING: &str = "May reach the prompt";

/// A band with more such stores has one card for them all, since a card each would be a tower.
const SEPARATE_STORES: usize = 2;
/// A card for several stores names this many calls of a model.
const NAMED_CALLS: usize = 3;

/// Each card's prompts, by the first of their stores.
pub struct Prompts<'a>(IndexMap<&'a str, Vec<Prompt<'a>>>);

/// The way from a read of a store to a call of a model.
#[derive(Clone, Copy)]
struct Prompt<'a> {
    store: &'a str,
    /// The store, or the part of it that is folded into its card.
    object: &'a str,
    path: &'a [Hop],
}

fn node(store: &str) -> String {
    format!("prompt:{store}")
}

impl<'a> Prompts<'a> {
    pub fn of(model: &Model<'a>, bands: &[Vec<&'a str>]) -> Self {
        let mut by_store = IndexMap::new();
        let bound = model.analysis.code.iter().flat_map(|code| &code.bound);
        for bound in bound.filter(|bound| !bound.to_model.is_empty()) {
            let store = model.card_of(&bound.id);
            by_store.entry(store).or_insert(Prompt { store, object: &bound.id, path: &bound.to_model });
        }
        let mut cards = IndexMap::new();
        for band in bands {
            let own: Vec<_> = band.iter().filter_map(|id| by_store.get(id).copied()).collect();
            let size = if own.len() > SEPARATE_STORES { own.len() } else { 1 };
            cards.extend(own.chunks(size).map(|prompts| (prompts[0].store, prompts.to_vec())));
        }
        Self(cards)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `is_alone` if the lane's heading already says what these cards are.
    pub fn card(
        &self,
        model: &Model,
        store: &str,
        width: f32,
        detail: Detail,
        request: &SceneRequest,
        is_alone: bool,
    ) -> Option<Node> {
        let prompts = self.0.get(store)?;
        let labels: Vec<_> = prompts.iter().map(|prompt| model.analysis.label(prompt.object)).collect();
        let mut card = Card::new(node(store), Shape::Box, Tone::Path, width)
            .leading_to(Target::record(prompts[0].object))
            .text(if is_alone { "" } else { HEADING }, Style::CAPTION.toned(Tone::Path));
        // Every place of every path is a tower, so only someone who asks for full cards gets them.
        if prompts.len() == 1 || request.detail == Some(Detail::Full) {
            for (prompt, label) in prompts.iter().zip(&labels) {
                card = with_places(card.text(label, Style::SMALL), prompt.path, detail);
            }
        } else {
            card = summed_up(card, prompts, &labels);
        }
        let mut node = card.finish();
        node.figure.origin = Origin::Code;
        node.name = format!("{HEADING}, by the code: {}", labels.join("; "));
        for (prompt, label) in prompts.iter().zip(&labels) {
            node.more.push(format!("{label}: {}", distinct(prompt.path.iter().map(Hop::place)).join(" → ")));
        }
        let fed_by = prompts.iter().map(|prompt| prompt.store.into()).collect();
        Some(Node { within: (prompts.len() == 1).then(|| store.into()), fed_by, ..node })
    }

    /// Joins each card to the readers that are nearest to the reads at which its paths start.
    pub fn wires(&self, model: &Model<'a>, reader: impl Fn(&str) -> String) -> Vec<Wire> {
        let mut wires = IndexMap::new();
        for (first, prompts) in &self.0 {
            for prompt in prompts {
                let Some(route) = prompt.reader(model) else { continue };
                let wire = wires.entry((route, first)).or_insert_with(|| Wire {
                    from: reader(route),
                    to: node(first),
                    stroke: Stroke { tone: Tone::Path, basis: Basis::Code, directed: true },
                    meaning: "may reach".into(),
                    name: format!("What {} reads may reach the prompt (code)", model.analysis.label(route)),
                    targets: Vec::new(),
                });
                wire.targets.push(Target::record(prompt.object));
            }
        }
        wires.into_values().collect()
    }
}

impl<'a> Prompt<'a> {
    fn reader(&self, model: &Model<'a>) -> Option<&'a str> {
        let start = &self.path[0];
        let is_start = |edge: &&&Edge| edge.sites.iter().any(|at| at.path == start.path && at.line == start.line);
        let hops = |edge: &Edge| edge.grounds.iter().map(|ground| ground.source.chain().len()).sum::<usize>();
        let reads = model.joins.iter().filter(|((kind, _, to), _)| *kind == EdgeKind::Reads && *to == self.store);
        let starts = reads.filter_map(|((_, route, _), edges)| Some((hops(edges.iter().find(is_start)?), *route)));
        starts.min().map(|(_, route)| route)
    }
}

/// With less room, it shows where the path starts and where it ends, or only where it ends.
fn with_places(mut card: Card, path: &[Hop], detail: Detail) -> Card {
    let mut places: Vec<_> = path.iter().collect();
    places.dedup_by_key(|hop| hop.place());
    let shown = match (detail, places.len()) {
        (Detail::Full, count) => (0..count).collect(),
        (Detail::Brief, count) => distinct([0, count - 1]),
        (Detail::Titles, count) => vec![count - 1],
    };
    for index in shown {
        let hop = places[index];
        let name = format!("Place {} of {}: {}, at {}:{}", index + 1, places.len(), hop.what, hop.path, hop.line);
        let text = if index == 0 { hop.place() } else { format!("→\u{a0}{}", hop.place()) };
        card = card.chip(&text, &name, Tone::Path, vec![Target::line(hop)]);
    }
    card
}

/// A chip that leads to each store in turn, and the calls at which their paths end.
fn summed_up(card: Card, prompts: &[Prompt], labels: &[&str]) -> Card {
    let stores = prompts.iter().map(|prompt| Target::record(prompt.object)).collect();
    let text = format!("← {}", counted(prompts.len(), "store"));
    let mut card =
        card.chip(&text, &format!("Show the path of each in turn: {}", labels.join("; ")), Tone::Object, stores);
    let calls: IndexMap<_, _> =
        prompts.iter().filter_map(|prompt| prompt.path.last()).map(|hop| (hop.place(), hop)).collect();
    for (place, hop) in calls.iter().take(NAMED_CALLS) {
        card = card.chip(
            place,
            &format!("A call of a model, at {}:{}", hop.path, hop.line),
            Tone::Path,
            vec![Target::line(hop)],
        );
    }
    let others: Vec<_> = calls.values().skip(NAMED_CALLS).map(|hop| Target::line(hop)).collect();
    if others.is_empty() {
        return card;
    }
    card.chip(&format!("+ {}", counted(others.len(), "call")), "Show each other call in turn", Tone::Path, others)
}
