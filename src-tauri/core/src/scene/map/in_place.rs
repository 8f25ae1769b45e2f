//! Adding the code's edges to a Map that is on screen, without moving any card of it.

use std::collections::HashSet;

use super::model::Model;
use super::{BAND_PADDING, Lane, Map, fill_tray};
use crate::model::Analysis;
use crate::scene::card::Cards;
use crate::scene::{Node, Rect, Scene, SceneRequest};

const GAP: f32 = 6.0;

/// `shown` is the Map of `before`, and `cards` are those of the same analysis with the code's layer.
pub fn build(cards: &Cards, before: &Analysis, shown: Scene, request: &SceneRequest) -> Scene {
    let is_open = |id: &str| request.is_expanded(id);
    let (old_cards, old_model) = (Cards::new(before), Model::of(before, &is_open));
    let old = Map::new(&old_cards, &old_model);
    let model = Model::with_lanes(cards.analysis, &is_open, Some(old_model.undirected));
    let map = Map::new(cards, &model);
    let wired: HashSet<&str> = map.wires.iter().flat_map(|wire| [wire.from.as_str(), &wire.to]).collect();
    let members = map.bands.concat();

    let mut scene = shown;
    let columns = old.columns(request, scene.detail);
    for (&lane, &(x, width)) in old.lanes.iter().zip(&columns) {
        for id in members.iter().filter(|id| map.stands_in(lane, id, &wired)) {
            let card = |width| map.cards.card(lane, id, width, scene.detail, request);
            match scene.nodes.iter().position(|node| node.id == lane.node(id)) {
                Some(index) => {
                    let frame = scene.nodes[index].frame;
                    // Its chips may have become lines. It keeps its size, or else its old self.
                    let fresh = old.with_room_for_lines(card(frame.width), lane);
                    if fresh.frame.height <= frame.height {
                        scene.nodes[index] = fresh.at(frame.x, frame.y);
                        scene.nodes[index].stretch(frame.height);
                    }
                }
                None => {
                    let node = map.with_room_for_lines(card(width), lane).at(x, 0.0);
                    place(&mut scene, &map, node, None);
                }
            }
        }
        for store in model.stores.iter().filter(|_| lane == Lane::Paths) {
            if let Some(node) = map.prompts.card(&model, store, width, scene.detail, request, false) {
                place(&mut scene, &map, node.at(x, 0.0), Some(store));
            }
        }
    }

    // Lines now cross from band to band, so there is one, and no caption calls a card unlinked.
    let top = scene.bands.first().map_or(0.0, |band| band.y);
    scene.labels.retain(|label| label.y <= top);
    let frames = scene.nodes.iter().map(|node| Rect { height: node.frame.height + BAND_PADDING, ..node.frame });
    scene.bands = Vec::from_iter(scene.bands.iter().copied().chain(frames).reduce(Rect::union));
    scene.links = map.connect(&scene.nodes, &old.lanes, &columns);
    scene.tray.clear();
    fill_tray(&mut scene, &model);
    scene
}

/// Puts a card in the free place of its lane that is nearest to the cards that it belongs with.
fn place(scene: &mut Scene, map: &Map, node: Node, beside: Option<&str>) {
    let ends = map.wires.iter().flat_map(|wire| [(&wire.from, &wire.to), (&wire.to, &wire.from)]);
    let partners: Vec<_> =
        ends.filter(|(own, _)| **own == node.id).map(|(_, other)| other.as_str()).chain(beside).collect();
    let partners = scene.nodes.iter().filter(|other| partners.contains(&other.id.as_str()));
    let middles: Vec<_> = partners.map(|other| other.frame.middle()).collect();
    let top = scene.bands.first().map_or(0.0, |band| band.y) + BAND_PADDING;
    let height = node.frame.height;
    let wish = (middles.iter().sum::<f32>() / middles.len().max(1) as f32 - height / 2.0).max(top);

    let frames = scene.nodes.iter().map(|other| other.frame);
    let lane: Vec<_> = frames.filter(|other| other.x < node.frame.right() && node.frame.x < other.right()).collect();
    let is_free =
        |y: &f32| *y >= top && !lane.iter().any(|other| other.grown(GAP - 1.0).overlaps(&Rect { y: *y, ..node.frame }));
    let places = lane.iter().flat_map(|other| [other.bottom() + GAP, other.y - GAP - height]).chain([wish]);
    let y = places.filter(is_free).min_by(|a, b| (a - wish).abs().total_cmp(&(b - wish).abs())).unwrap_or(wish);
    let x = node.frame.x;
    scene.nodes.push(node.at(x, y));
}
