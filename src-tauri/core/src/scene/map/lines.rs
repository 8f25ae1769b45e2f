//! The Map's lines: curves while they are few, and tracks once they would bundle.

use std::collections::HashMap;

use super::{Lane, Map};
use crate::scene::tracks::{self, Gutter};
use crate::scene::wire::{self, Columns, Wire};
use crate::scene::{Connector, Node, Rect};

/// More curves than this, side by side in one gutter, cannot be told apart.
const MOST_ABREAST: i32 = 3;

/// The height that each line needs at its route's card, and the most lines that make a card taller.
const PORT: f32 = 8.0;
const MOST_PORTS: usize = 7;

impl Map<'_> {
    /// A store's lines share a track, but each has a place of its own on its route's card.
    pub(super) fn with_room_for_lines(&self, card: Node, lane: Lane) -> Node {
        let is_own = |wire: &&Wire| match lane {
            Lane::Writers => wire.from == card.id,
            Lane::Readers => wire.to == card.id,
            _ => false,
        };
        let lines = self.wires.iter().filter(is_own).take(MOST_PORTS).count();
        card.padded(PORT * lines as f32)
    }

    /// `columns` are the left edges and the widths of `lanes`.
    pub(super) fn connect(&self, nodes: &[Node], lanes: &[Lane], columns: &[(f32, f32)]) -> Vec<Connector> {
        if self.model.undirected {
            // Its one gutter is wide, and a route's writes and reads would crowd each other's tracks.
            return wire::connect(nodes, self.wires.clone(), &Columns::of(nodes.iter().map(|node| node.frame)));
        }
        let frames: HashMap<_, _> = nodes.iter().map(|node| (node.id.as_str(), node.frame)).collect();
        let ends = |wire: &Wire| Some([*frames.get(wire.from.as_str())?, *frames.get(wire.to.as_str())?]);
        let mut rest = self.wires.clone();
        let mut gutters = Vec::new();
        for (lane, pair) in lanes.iter().zip(columns.windows(2)) {
            let ((left, width), (right, _)) = (pair[0], pair[1]);
            let spans = |[a, b]: [Rect; 2]| (a.x.min(b.x), a.x.max(b.x)) == (left, right);
            let wires: Vec<_> = rest.extract_if(.., |wire| ends(wire).is_some_and(spans)).collect();
            gutters.push((Gutter { left: left + width, right, hubs_are_left: *lane == Lane::Stores }, wires));
        }

        if gutters.iter().all(|(_, wires)| most_abreast(wires.iter().filter_map(ends)) <= MOST_ABREAST) {
            return wire::connect(nodes, self.wires.clone(), &Columns::default());
        }
        let tracked = gutters.into_iter().flat_map(|(gutter, wires)| tracks::connect(nodes, wires, &gutter));
        tracked.chain(wire::connect(nodes, rest, &Columns::default())).collect()
    }
}

/// The most lines that pass one height, on their way up or down between these cards.
fn most_abreast(ends: impl Iterator<Item = [Rect; 2]>) -> i32 {
    let changes = ends.flat_map(|[a, b]| [(a.middle().min(b.middle()), 1), (a.middle().max(b.middle()), -1)]);
    let mut changes: Vec<_> = changes.map(|(y, change)| (y as i32, change)).collect();
    changes.sort_unstable();
    let (mut abreast, mut most) = (0, 0);
    for (_, change) in changes {
        abreast += change;
        most = most.max(abreast);
    }
    most
}
