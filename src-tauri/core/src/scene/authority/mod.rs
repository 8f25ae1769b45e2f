//! Authority: each way that retained content returns, as content → channel → consumer → force → horizon.

mod model;
mod prompts;

use indexmap::IndexSet;
use model::{CONSUMER, Cell, FORCE, Lane, Source};

use super::card::{Card, Cards};
use super::lanes::{self, Neighbours};
use super::text::Style;
use super::tracks::{self, Gutter};
use super::wire::{self, Columns, Wire};
use super::{Detail, Node, Rect, Scene, SceneRequest, Shape, Stroke, Target, Tone, TrayItem, View};
use crate::model::{Analysis, Basis};

const PADDING: f32 = 8.0;
const CELL_GAP: f32 = 22.0;
const ROW_GAP: f32 = 22.0;
/// The most lanes, sources of a lane and chips of a cell. The tray counts the other lanes and sources.
const SHOWN_LANES: usize = 120;
const SHOWN_SOURCES: usize = 24;
const SHOWN_CHIPS: usize = 6;

pub fn build(cards: &Cards, request: &SceneRequest) -> Scene {
    let analysis = cards.analysis;
    let room = request.room(480.0, 1240.0);
    let mut scene = Scene::new(View::Authority, format!("{}: authority", analysis.subject.system), Detail::Full);
    let mut lanes = model::lanes(analysis);
    if lanes.is_empty() {
        prose(&mut scene, analysis, room.min(760.0));
    }
    lanes.extend(prompts::lanes(analysis));
    let folded =
        lanes.drain(lanes.len().min(SHOWN_LANES)..).map(|lane| TrayItem { label: lane.title, target: lane.target });
    scene.fold("further lane", "", folded.collect());
    let surplus = lanes.iter_mut().flat_map(|lane| lane.sources.split_off(lane.sources.len().min(SHOWN_SOURCES)));
    scene.fold("further source", "", surplus.map(|source| TrayItem::record(analysis, source.id)).collect());
    scene.fold("profile unit", " with no finding", model::unassessed(analysis));
    if lanes.is_empty() {
        return scene;
    }
    let sources: IndexSet<_> = lanes.iter().flat_map(|lane| &lane.sources).map(|source| source.id).collect();
    let source_width = (room * 0.215).min(190.0).round();
    let x = if sources.is_empty() { 0.0 } else { source_width + (room * 0.08).min(76.0).round() };
    let top = scene.nodes.last().map_or(0.0, |prose| prose.frame.bottom() + ROW_GAP);
    let mut sheet = Sheet { cards, scene, wires: Vec::new(), x, width: room - x, y: top };
    for section in lanes.chunk_by(|a, b| a.section == b.section) {
        sheet.heading(section[0].section, x, Tone::Path);
        sheet.y += 20.0;
        section.iter().for_each(|lane| sheet.lane(lane));
        sheet.y += PADDING;
    }
    sheet.finish(&sources, source_width, top)
}

/// The lanes, filled from the top down.
struct Sheet<'a> {
    cards: &'a Cards<'a>,
    scene: Scene,
    wires: Vec<Wire>,
    x: f32,
    width: f32,
    y: f32,
}

impl Sheet<'_> {
    fn heading(&mut self, text: &str, x: f32, tone: Tone) {
        self.scene.labels.extend(Style { size: 11.0, bold: true, tone }.set(text, x + 2.0, self.y, self.width));
    }

    /// A wide pane has a column for each field. In a narrow one a lane turns into a second row.
    fn lane(&mut self, lane: &Lane) {
        let (top, inner) = (self.y, self.width - 2.0 * PADDING);
        self.y += PADDING;
        self.title(lane, inner);
        let fits_one_row = inner > 640.0 || lane.is_from_code() && inner > 380.0;
        let columns = if fits_one_row { 4 } else { 2 };
        let aligned = columns == 4
            && lane.stops.iter().map(|stop| stop[0].place).is_sorted_by(|a, b| a < b)
            && lane.stops[0][0].place.is_some();
        let mut previous: Vec<Node> = Vec::new();
        for (row, stops) in lane.stops.chunks(columns).enumerate() {
            let width = ((inner + CELL_GAP) / if aligned { columns } else { stops.len() } as f32 - CELL_GAP).floor();
            let stack = |(column, cells): (usize, &Vec<Cell>)| {
                let place = cells[0].place.filter(|_| aligned).unwrap_or(column);
                let x = self.x + PADDING + place as f32 * (width + CELL_GAP);
                self.stack(lane, &format!("{}:{}", lane.id, row * columns + column), cells, x, width)
            };
            let mut stacks: Vec<_> = stops.iter().enumerate().map(stack).collect();
            let bottom = stacks.iter().flatten().map(|node| node.frame.bottom()).fold(self.y, f32::max);
            for (column, stack) in stacks.iter_mut().enumerate() {
                if let [node] = &mut stack[..] {
                    node.stretch(bottom - self.y);
                }
                self.join(lane, &previous, stack, column == 0);
                previous.clone_from(stack);
            }
            self.scene.nodes.extend(stacks.into_iter().flatten());
            self.y = bottom + ROW_GAP;
        }
        self.y += PADDING - ROW_GAP;
        self.scene.bands.push(Rect { x: self.x, y: top, width: self.width, height: self.y - top });
        self.y += PADDING;
    }

    fn title(&mut self, lane: &Lane, width: f32) {
        let x = self.x + PADDING;
        if let Some(id) = lane.record {
            let node = self.cards.plain(id, id, "", width).at(x, self.y);
            self.y = node.frame.bottom() + PADDING;
            self.scene.nodes.push(node);
        } else {
            let lines = Style::TITLE.set(&lane.title, x + 1.0, self.y - 1.0, width);
            self.y += Style::TITLE.height(&lines) + 5.0;
            self.scene.labels.extend(lines);
        }
    }

    fn stack(&self, lane: &Lane, id: &str, cells: &[Cell], x: f32, width: f32) -> Vec<Node> {
        let mut y = self.y;
        let place = |(index, cell): (usize, &Cell)| {
            let node = self.cell(lane, format!("{id}:{index}"), cell, width).at(x, y);
            y = node.frame.bottom() + PADDING;
            node
        };
        cells.iter().enumerate().map(place).collect()
    }

    /// Every force has one colour: its words decide, and they are often negated.
    fn cell(&self, lane: &Lane, id: String, cell: &Cell, width: f32) -> Node {
        let tone = if cell.place == Some(FORCE) { Tone::Path } else { Tone::Plain };
        let mut card = Card::new(id, Shape::Box, tone, width)
            .leading_to(cell.target.clone().unwrap_or_else(|| lane.target.clone()))
            .text(&cell.caption, Style::CAPTION.toned(Tone::Path))
            .text(&cell.title, Style::TITLE)
            .text(&cell.text, if cell.title.is_empty() { Style::BODY } else { Style::SMALL });
        for id in cell.through.iter().take(SHOWN_CHIPS) {
            let label = self.cards.analysis.label(id);
            let tone = self.cards.analysis.kind(id).map_or(Tone::Muted, |kind| kind.look().1);
            card = card.chip(label, &format!("Through {label}"), tone, vec![Target::record(id)]);
        }
        let consumer = (cell.place == Some(CONSUMER))
            .then(|| format!("consumer:{}", cell.text.to_lowercase().trim_end_matches('.')));
        let fed_by = cell.fed_by.iter().map(|id| (*id).into()).collect();
        let force = (cell.place == Some(FORCE))
            .then(|| if cell.title.is_empty() { lane.title.clone() } else { cell.title.clone() });
        Node { force, twin: consumer, fed_by, within: lane.record.map(Into::into), ..card.finish() }
    }

    /// Wires a stop to the one before it, or to the lane's sources if it is the first.
    fn join(&mut self, lane: &Lane, previous: &[Node], stop: &[Node], starts_row: bool) {
        for to in stop {
            if previous.is_empty() {
                self.wires.extend(lane.sources.iter().map(|source| entry(self.cards.analysis, lane, source, to)));
            }
            for from in previous {
                let mut wire = Wire::onward(from, to, Tone::Path, lane.verb());
                if lane.is_from_code() {
                    wire.stroke.basis = Basis::Code;
                }
                if starts_row {
                    let (start, end, y) =
                        (from.frame.centre().round(), to.frame.centre().round(), to.frame.y - ROW_GAP / 2.0 - 2.0);
                    self.scene.links.push(wire.straight(&[
                        (start, from.frame.bottom()),
                        (start, y),
                        (end, y),
                        (end, to.frame.y),
                    ]));
                } else {
                    self.wires.push(wire);
                }
            }
        }
    }

    /// Adds the content column. A store that feeds several lanes is one node.
    fn finish(mut self, sources: &IndexSet<&str>, width: f32, top: f32) -> Scene {
        let bottom = std::mem::replace(&mut self.y, top);
        let middles = self.scene.nodes.iter().map(|node| (node.id.clone(), node.frame.middle())).collect();
        let neighbours = Neighbours::of(&self.wires);
        let mut nodes: Vec<_> = sources.iter().map(|id| self.cards.plain(*id, id, "", width)).collect();
        let wishes = nodes.iter().map(|node| neighbours.first_pull(node, &middles)).collect();
        lanes::settle(&mut nodes, wishes, top + 20.0, bottom - 2.0 * PADDING, PADDING);
        if !nodes.is_empty() {
            self.heading("Content", 0.0, Tone::Object);
        }
        self.scene.nodes.splice(0..0, nodes);
        let (entries, onward) = self.wires.into_iter().partition(|wire| sources.contains(wire.from.as_str()));
        let gutter = Gutter { left: width, right: self.x, hubs_are_left: true };
        self.scene.links.extend(tracks::connect(&self.scene.nodes, entries, &gutter));
        self.scene.links.extend(wire::connect(&self.scene.nodes, onward, &Columns::default()));
        self.scene
    }
}

fn entry(analysis: &Analysis, lane: &Lane, source: &Source, to: &Node) -> Wire {
    if let Some(edge) = source.edge {
        return Wire::of(analysis, source.id, &to.id, &[edge]);
    }
    Wire {
        from: source.id.into(),
        to: to.id.clone(),
        stroke: Stroke { tone: Tone::Path, basis: source.basis, directed: true },
        meaning: lane.verb().into(),
        name: format!("{} is the content of “{}” ({})", analysis.label(source.id), lane.title, source.basis.name()),
        targets: vec![lane.target.clone()],
    }
}

/// With no path, unit or table, the Read-back section as it is written.
fn prose(scene: &mut Scene, analysis: &Analysis, width: f32) {
    let Some(memory) = analysis.guide.memory.and_then(|id| analysis.document(id)) else { return };
    let blocks = memory.section("read-back");
    let mut y = 0.0;
    for (line, text) in blocks.filter_map(|block| Some((block.line, block.prose()?))).take(SHOWN_LANES) {
        let target = Target::Passage { member: memory.id, line };
        let node =
            Card::passage(format!("prose:{line}"), "Read-back", &text.one_line(), width, target).finish().at(0.0, y);
        y = node.frame.bottom() + PADDING;
        scene.nodes.push(node);
    }
    let instead = if scene.nodes.is_empty() { "" } else { " This is the Read-back section as written." };
    scene.notice = Some(format!("The loaded members hold no authority path, profile or Read-back table.{instead}"));
}
