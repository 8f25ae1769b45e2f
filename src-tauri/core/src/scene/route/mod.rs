//! One route: its steps as a flow, what it reads and writes at its sides, its parts, and its seven fields.

mod flow;

use std::collections::HashMap;

use flow::{Flow, Side};

use super::card::{Card, Cards};
use super::lanes::{self, Neighbours};
use super::wire::{self, Columns, Wire};
use super::{Detail, Rect, Scene, SceneRequest, Target, TrayItem, View};
use crate::model::{Basis, EdgeKind, Kind, ROUTE_FIELDS, Record};
use crate::{Error, Result};

const PADDING: f32 = 8.0;
const STEP_GAP: f32 = 16.0;
/// A route shows this many parts, and as many cards at each side. The tray counts the rest.
const SHOWN: usize = 40;

pub fn build(cards: &Cards, request: &SceneRequest, id: &str) -> Result<Scene> {
    let analysis = cards.analysis;
    if Kind::of(id) != Some(Kind::Route) {
        return Err(
            Error::invalid(format!("{id} is not a route")).hint("the relations view shows a record of any kind")
        );
    }
    let room = request.room(480.0, 1000.0);
    let (side, gutter) = ((room * 0.215).round(), (room * 0.06).round());
    let scene = Scene::new(View::Route, format!("{}: {}", analysis.subject.system, analysis.label(id)), Detail::Full);
    let (x, width) = (side + gutter, (room - 2.0 * (side + gutter)).floor());
    let mut flow = Flow::new(cards, request, scene, x, width);
    flow.route(id, 0);
    let height = flow.scene.nodes.last().map_or(0.0, |node| node.frame.bottom());
    let band = Rect { x, y: 0.0, width, height }.grown(PADDING);
    let sides = flow.sides(id);
    let mut scene = flow.scene;
    scene.bands.push(band);
    for (links, x) in sides.into_iter().zip([0.0, room - side]) {
        place_side(&mut scene, cards, id, links, Rect { x: x.round(), width: side, ..band }, band);
    }
    match analysis.records.get(id) {
        Some(record) => fields(&mut scene, record, room),
        None => {
            scene.notice =
                Some("This route is declared in a member that is not loaded. Add it to see the steps.".into())
        }
    }
    Ok(scene)
}

/// Stacks one side's cards in `column`. The report ties them to the route and not to a step, so their lines end at the `band`.
fn place_side(scene: &mut Scene, cards: &Cards, id: &str, side: Side, column: Rect, band: Rect) {
    let analysis = cards.analysis;
    let left = column.x < band.x;
    scene.fold(
        "further link",
        "",
        side.keys().skip(SHOWN).map(|(_, other)| TrayItem::record(analysis, other)).collect(),
    );
    let (mut nodes, mut to_route, mut to_parts) = (Vec::new(), HashMap::new(), Vec::new());
    for ((kind, other), owners) in side.into_iter().take(SHOWN) {
        let caption = match kind {
            EdgeKind::Reads => "Reads",
            EdgeKind::Writes => "Writes",
            EdgeKind::Reaches => "Reaches",
            _ if owners.values().flatten().all(|edge| edge.basis == Basis::Suggested) => "Perhaps linked",
            _ => "Linked",
        };
        let node = cards.plain(format!("{}:{other}", kind.name()), other, caption, column.width).at(column.x, 0.0);
        for (owner, edges) in owners {
            let (from, to) = if left { (node.id.as_str(), owner) } else { (owner, node.id.as_str()) };
            let wire = Wire::of(analysis, from, to, &edges);
            if owner == id {
                to_route.insert(node.id.clone(), wire);
            } else {
                to_parts.push(wire);
            }
        }
        nodes.push(node);
    }
    let middles = scene.nodes.iter().map(|node| (node.id.clone(), node.frame.middle())).collect();
    let neighbours = Neighbours::of(&to_parts);
    let wishes = nodes.iter().map(|node| neighbours.pull(node, &middles).unwrap_or(0.0)).collect();
    lanes::settle(&mut nodes, wishes, 0.0, band.bottom() - PADDING, PADDING);
    for node in &nodes {
        let (frame, y) = (node.frame, node.frame.middle().round());
        let points = if left { [(frame.right(), y), (band.x, y)] } else { [(band.right(), y), (frame.x, y)] };
        scene.links.extend(to_route.remove(&node.id).map(|wire| wire.straight(&points)));
        scene.bands[0].height = scene.bands[0].height.max(frame.bottom() + PADDING - band.y);
    }
    scene.nodes.extend(nodes);
    scene.links.extend(wire::connect(&scene.nodes, to_parts, &Columns::default()));
}

/// The seven fields in rows under the flow.
fn fields(scene: &mut Scene, record: &Record, room: f32) {
    let per_row = if room > 800.0 { 3 } else { 2 };
    let answered = ROUTE_FIELDS.iter().filter_map(|name| record.fields.iter().find(|field| field.name == *name));
    let mut y = scene.bands[0].bottom() + STEP_GAP;
    for row in answered.collect::<Vec<_>>().chunks(per_row) {
        let width = (room + PADDING) / row.len() as f32 - PADDING;
        let card = |field: &&crate::model::Field| {
            Card::passage(
                format!("field:{}", field.name),
                &field.name,
                &field.text.one_line(),
                width,
                Target::record(&record.id),
            )
            .finish()
        };
        let nodes: Vec<_> = row.iter().map(card).collect();
        let height = nodes.iter().map(|node| node.frame.height).fold(0.0, f32::max);
        for (column, mut node) in nodes.into_iter().enumerate() {
            node.stretch(height);
            scene.nodes.push(node.at(column as f32 * (width + PADDING), y));
        }
        y += height + PADDING;
    }
}
