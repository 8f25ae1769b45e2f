//! The Map: written by → what is kept → read by → reaches.

mod cards;
mod in_place;
mod lines;
mod matrix;
mod model;
mod prompts;

use std::collections::HashSet;

use cards::MapCards;
pub use in_place::build as in_place;
pub use matrix::{Matrix, matrix};
use model::Model;
pub(super) use model::current;
pub use model::stores;
use prompts::Prompts;

use super::card::Cards;
use super::lanes::{self, Neighbours};
use super::text::Style;
use super::tracks;
use super::wire::{BULGE, Wire};
use super::{Detail, Node, Rect, Scene, SceneRequest, Tone, TrayItem, View};
use crate::model::{EdgeKind, Kind};

/// With more stores than this, cards are brief unless more is asked for.
const MANY_STORES: usize = 8;
const MANY_LINES: usize = 24;
const MOST_SPARE_GAP: f32 = 36.0;
const BAND_PADDING: f32 = 6.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Lane {
    Writers,
    Stores,
    Readers,
    Paths,
    /// Writers and readers together, where directions are not known.
    Routes,
}

impl Lane {
    fn node(self, id: &str) -> String {
        match self {
            Lane::Writers => format!("writer:{id}"),
            Lane::Readers => format!("reader:{id}"),
            _ => id.into(),
        }
    }

    /// Its heading, its tone and its share of the width.
    fn look(self) -> (&'static str, Tone, f32) {
        match self {
            Lane::Writers => ("Written by", Tone::Route, 1.08),
            Lane::Stores => ("What is kept", Tone::Object, 1.3),
            Lane::Readers => ("Read by", Tone::Route, 1.08),
            Lane::Paths => ("Reaches, with what force", Tone::Path, 1.05),
            Lane::Routes => ("Routes", Tone::Route, 1.3),
        }
    }
}

pub fn build(cards: &Cards, request: &SceneRequest) -> Scene {
    let analysis = cards.analysis;
    let model = Model::of(analysis, &|id| request.is_expanded(id));
    let map = Map::new(cards, &model);
    let detail = request.detail.unwrap_or_else(|| map.richest_fit(request));
    let mut scene = map.lay_out(request, detail, map.spare_gap(request, detail));
    scene.subtitle = analysis.guide.tagline.clone().or_else(|| analysis.subject.description.clone());
    scene.notice = notice(&model);
    fill_tray(&mut scene, &model);
    scene
}

/// Whether a join is a line. A line between lanes implies a direction, and none may cross a lane.
fn is_drawn<'a>(model: &Model<'a>, (kind, from, to): (EdgeKind, &'a str, &'a str)) -> bool {
    match (model.undirected, kind) {
        (true, _) => true,
        (false, EdgeKind::Reaches) => {
            model.analysis.kind(to) == Some(Kind::Path)
                && model.stores.iter().any(|store| model.has(EdgeKind::Reads, from, store))
        }
        (false, kind) => kind != EdgeKind::Related,
    }
}

struct Map<'a> {
    model: &'a Model<'a>,
    cards: MapCards<'a>,
    prompts: Prompts<'a>,
    lanes: Vec<Lane>,
    wires: Vec<Wire>,
    bands: Vec<Vec<&'a str>>,
}

impl<'a> Map<'a> {
    fn new(cards: &'a Cards<'a>, model: &'a Model<'a>) -> Self {
        let (writers, readers) =
            if model.undirected { (Lane::Routes, Lane::Routes) } else { (Lane::Writers, Lane::Readers) };
        let drawn = model.joins.iter().filter(|(join, _)| is_drawn(model, **join));
        let wires = drawn.map(|(&(kind, from, to), edges)| match kind {
            EdgeKind::Writes => Wire::of(model.analysis, &writers.node(from), to, edges),
            EdgeKind::Reads => Wire::of(model.analysis, to, &readers.node(from), edges),
            _ => Wire::of(model.analysis, &readers.node(from), to, edges),
        });
        let mut lanes = if model.undirected {
            vec![Lane::Routes, Lane::Stores]
        } else {
            vec![Lane::Writers, Lane::Stores, Lane::Readers]
        };
        let bands = model.bands();
        let prompts = Prompts::of(model, &bands);
        let mut wires: Vec<_> = wires.collect();
        if !model.undirected {
            wires.extend(prompts.wires(model, |route| readers.node(route)));
        }
        lanes.extend((!model.paths.is_empty() || !prompts.is_empty()).then_some(Lane::Paths));
        lanes.retain(|lane| *lane != Lane::Stores || !model.stores.is_empty());
        Self { model, cards: MapCards::new(cards, model), prompts, lanes, wires, bands }
    }

    /// The most detail at which the pane holds the whole Map. Opening a card must not change it.
    fn richest_fit(&self, request: &SceneRequest) -> Detail {
        let levels =
            if self.model.stores.len() > MANY_STORES { &[Detail::Brief][..] } else { &[Detail::Full, Detail::Brief] };
        let Some([width, height]) = request.pane else { return levels[0] };
        let closed = SceneRequest { expanded: Vec::new(), ..request.clone() };
        let fits = |detail: &Detail| {
            let extent = self.lay_out(&closed, *detail, 0.0).extent();
            extent.width <= width as f32 * 1.05 && extent.height <= height as f32 * 1.08
        };
        levels.iter().copied().find(fits).unwrap_or(Detail::Titles)
    }

    /// What the pane's spare height adds between the cards of a Map with many lines, which need the room.
    fn spare_gap(&self, request: &SceneRequest, detail: Detail) -> f32 {
        let Some([_, height]) = request.pane.filter(|_| self.wires.len() > MANY_LINES) else { return 0.0 };
        let closed = SceneRequest { expanded: Vec::new(), ..request.clone() };
        let [tight, loose] = [0.0, MOST_SPARE_GAP].map(|gap| self.lay_out(&closed, detail, gap).extent().height);
        (MOST_SPARE_GAP * ((height as f32 - tight) / (loose - tight).max(1.0)).clamp(0.0, 1.0)).floor()
    }

    /// Each lane's left edge and width. Lanes narrow with the pane; the text keeps its size.
    fn columns(&self, request: &SceneRequest, detail: Detail) -> Vec<(f32, f32)> {
        let shares: f32 = self.lanes.iter().map(|lane| lane.look().2).sum();
        let least = if detail == Detail::Full { 190.0 } else { 120.0 };
        let room = request.room(least * shares, 290.0 * shares) - 2.0 * BAND_PADDING - self.swing();
        let gutters: Vec<_> = self.lanes.windows(2).map(|pair| self.gutter(pair, room).round()).collect();
        let unit = (room - gutters.iter().sum::<f32>()) / shares;
        let mut x = BAND_PADDING + self.swing();
        let column = |(lane, gutter): (&Lane, f32)| {
            let column = (x, (unit * lane.look().2).floor());
            x += column.1 + gutter;
            column
        };
        self.lanes.iter().zip(gutters.into_iter().chain([0.0])).map(column).collect()
    }

    /// The width between two lanes. Beside the stores it has room for their tracks, even before the code adds its lines.
    fn gutter(&self, lanes: &[Lane], room: f32) -> f32 {
        let least = (room * 0.06 - 12.0).max(26.0);
        if self.model.undirected {
            return if lanes[0] == Lane::Routes { room * 0.22 } else { least };
        }
        if !lanes.contains(&Lane::Stores) {
            return least;
        }
        let stores_in = |band: &Vec<&str>| band.iter().filter(|id| self.model.stores.contains(*id)).count();
        let tracks = if self.model.has_finds() { self.bands.iter().map(stores_in).max() } else { None };
        tracks::width_for(tracks.unwrap_or(self.model.stores.len())).min(room * 0.1).max(least)
    }

    /// The room at the left for lines from route to route.
    fn swing(&self) -> f32 {
        if self.model.stores.is_empty() { BULGE } else { 0.0 }
    }

    fn lay_out(&self, request: &SceneRequest, detail: Detail, spare_gap: f32) -> Scene {
        let mut scene = Scene::new(View::Map, format!("{}: memory map", self.model.analysis.subject.system), detail);
        if self.bands.is_empty() {
            return scene;
        }
        let columns = self.columns(request, detail);
        let mut top: f32 = 0.0;
        for (lane, &(x, width)) in self.lanes.iter().zip(&columns) {
            let (heading, tone, _) = lane.look();
            let heading = if *lane == Lane::Paths && self.model.paths.is_empty() { prompts::HEADING } else { heading };
            let style = Style { size: 11.0, bold: true, tone };
            let heading =
                if style.width(heading) > width { heading.split(',').next().unwrap_or(heading) } else { heading };
            scene.labels.extend(style.set(heading, x + 2.0, 0.0, width));
            top = style.leading() + 5.0;
        }
        let neighbours = Neighbours::of(&self.wires);
        let wired: HashSet<&str> = self.wires.iter().flat_map(|wire| [wire.from.as_str(), &wire.to]).collect();
        let linked: HashSet<&str> = self.model.joins.keys().flat_map(|(_, from, to)| [*from, *to]).collect();
        let right = columns.last().map_or(0.0, |(x, width)| x + width);
        let gap = if detail == Detail::Titles { 6.0 } else { 10.0 };
        for band in &self.bands {
            let fill = |(lane, &(x, width)): (&Lane, &(f32, f32))| -> Vec<Node> {
                // A drafted route with no line yet needs a card to draw one from.
                let waits = |id: &str| *lane == Lane::Writers && self.model.routes.contains(id) && !linked.contains(id);
                let members = band.iter().filter(|id| self.stands_in(*lane, id, &wired) || waits(id));
                let cards = members.map(|id| self.cards.card(*lane, id, width, detail, request));
                let cards = cards.map(|card| self.with_room_for_lines(card, *lane));
                let prompt =
                    |id: &&str| self.prompts.card(self.model, id, width, detail, request, self.model.paths.is_empty());
                let prompts = band.iter().filter(|_| *lane == Lane::Paths).filter_map(prompt);
                cards.chain(prompts).map(|card| card.at(x, 0.0)).collect()
            };
            let mut lanes: Vec<_> = self.lanes.iter().zip(&columns).map(fill).collect();
            let mut inside = top + BAND_PADDING;
            if !linked.contains(band[0]) {
                scene.labels.extend(Style::SMALL.set(
                    "No link found, which is not evidence of none",
                    BAND_PADDING + 2.0,
                    inside,
                    right,
                ));
                inside += Style::SMALL.leading() + 4.0;
            }
            let bottom = lanes::arrange(&mut lanes, &neighbours, inside, gap + spare_gap) + BAND_PADDING;
            scene.bands.push(Rect { x: 0.0, y: top, width: right + BAND_PADDING, height: bottom - top });
            scene.nodes.extend(lanes.into_iter().flatten());
            top = bottom + gap - 2.0;
        }
        scene.links = self.connect(&scene.nodes, &self.lanes, &columns);
        scene
    }

    fn stands_in(&self, lane: Lane, id: &str, wired: &HashSet<&str>) -> bool {
        match lane {
            Lane::Stores => self.model.stores.contains(id),
            Lane::Paths => self.model.paths.contains(id),
            Lane::Routes => self.model.routes.contains(id),
            Lane::Writers | Lane::Readers => wired.contains(lane.node(id).as_str()),
        }
    }
}

/// Says what the absent members would add.
fn notice(model: &Model) -> Option<String> {
    let analysis = model.analysis;
    if model.bands().is_empty() {
        return Some("There is no store, route or authority path to draw yet.".into());
    }
    if model.has_finds() {
        return Some("Dashed cards were found by reading the code. No one has vouched for them.".into());
    }
    let absent: Vec<_> = analysis.guide.lacking.iter().map(|(document, what)| format!("{what} ({document})")).collect();
    let lead = if model.undirected { "Few directions are known, so routes stand beside stores. " } else { "" };
    (!absent.is_empty()).then(|| format!("{lead}The full set would add {}.", absent.join(", ")))
}

fn fill_tray(scene: &mut Scene, model: &Model) {
    let analysis = model.analysis;
    let shown: HashSet<String> = scene.nodes.iter().filter_map(|node| node.record.clone()).collect();
    let items = |ids: Vec<&str>| ids.into_iter().map(|id| TrayItem::record(analysis, id)).collect();
    let hidden = |kind| current(analysis, kind).filter(|id| !shown.contains(*id)).collect::<Vec<_>>();
    let (unlinked, parts) = hidden(Kind::Route).into_iter().partition(|id| analysis.top_route(id) == *id);
    scene.fold("route", " with no line to a store", items(unlinked));
    scene.fold("sub-route", "", items(parts));
    let (others, folded) = hidden(Kind::Object).into_iter().partition(|id| model.card_of(id) == *id);
    scene.fold("part", " folded into a store", items(folded));
    scene.fold("other object", "", items(others));
    for kind in [Kind::Path, Kind::Claim, Kind::Component, Kind::Absence, Kind::Section] {
        scene.fold(kind.noun(), "", items(hidden(kind)));
    }
    let superseded = analysis.records.values().filter(|record| !record.superseded_by.is_empty());
    scene.fold("superseded record", "", items(superseded.map(|record| record.id.as_str()).collect()));
}
