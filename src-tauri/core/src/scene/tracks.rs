//! Draws the lines of one gutter as a wiring plan. Each card on one side, a hub, has an upright track that its
//! lines share, so they meet other lines only at right angles. Curves would run too close together to follow.

use std::collections::BTreeSet;
use std::fmt::Write;

use indexmap::IndexMap;

use super::wire::{self, HEAD, Point, Wire};
use super::{Connector, Node};

const CORNER: f32 = 4.0;
/// The most room between two tracks.
const PITCH: f32 = 12.0;
/// The room between the hubs and their nearest track.
const ENTRY: f32 = HEAD + CORNER + 2.0;
/// A line's own stretch, from the tracks to its other card, is long enough to show its dashes.
const STUB: f32 = 26.0;
/// Two level lines that are closer than this would pass for one.
const APART: i32 = 4;

pub struct Gutter {
    pub left: f32,
    pub right: f32,
    pub hubs_are_left: bool,
}

/// The lines of one hub.
struct Track<'a> {
    hub: &'a Node,
    /// The heights of their other ends.
    stubs: Vec<f32>,
    /// The height at which it meets the hub.
    entry: f32,
    /// Counted from the side without hubs.
    slot: usize,
}

/// The width of a gutter that has room for this many tracks.
pub fn width_for(tracks: usize) -> f32 {
    ENTRY + STUB + 7.0 * tracks.saturating_sub(1) as f32
}

pub fn connect(nodes: &[Node], wires: Vec<Wire>, gutter: &Gutter) -> Vec<Connector> {
    let (ends, wires) = wire::ends(nodes, wires);
    let mut tracks = IndexMap::new();
    let mut lines = Vec::new();
    for ((wire, pair), ports) in wires.into_iter().zip(&ends).zip(wire::ports(&ends)) {
        let leaves_hub = (pair[0].frame.x < pair[1].frame.x) == gutter.hubs_are_left;
        let (hub, spoke) = if leaves_hub { (pair[0], ports[1]) } else { (pair[1], ports[0]) };
        let track = tracks.entry(hub.id.as_str());
        lines.push((wire, track.index(), spoke, leaves_hub));
        track.or_insert(Track { hub, stubs: Vec::new(), entry: 0.0, slot: 0 }).stubs.push(spoke.1);
    }
    let mut tracks: Vec<_> = tracks.into_values().collect();
    choose_entries(&mut tracks);
    let slots = choose_slots(&mut tracks);
    let route = |(wire, track, spoke, leaves_hub): (Wire, usize, Point, bool)| {
        let track = &tracks[track];
        draw(wire, gutter.port(track), gutter.x_of(track.slot, slots), spoke, leaves_hub)
    };
    lines.into_iter().map(route).collect()
}

impl Gutter {
    fn x_of(&self, slot: usize, slots: usize) -> f32 {
        let (width, gaps) = (self.right - self.left, (slots - 1) as f32);
        let room = (width - ENTRY - STUB.min(width * 0.35)).max(0.0);
        let pitch = (room / gaps.max(1.0)).min(PITCH);
        let from_hubs = ENTRY + (room - pitch * gaps) / 2.0 + pitch * (gaps - slot as f32);
        (if self.hubs_are_left { self.left + from_hubs } else { self.right - from_hubs }).round()
    }

    fn port(&self, track: &Track) -> Point {
        let Node { frame, figure, .. } = track.hub;
        let inset = figure.shape.inset(self.hubs_are_left, track.entry - frame.middle(), frame.height).round();
        (if self.hubs_are_left { frame.right() - inset } else { frame.x + inset }, track.entry)
    }
}

/// A track meets its hub level with one of its own lines if it can, and else where no other line runs.
fn choose_entries(tracks: &mut [Track]) {
    let taken: BTreeSet<i32> = tracks.iter().flat_map(|track| &track.stubs).map(|y| *y as i32).collect();
    for track in tracks {
        let frame = track.hub.frame;
        let (middle, reach) = (frame.middle().round() as i32, (frame.height / 2.0 - 7.0) as i32);
        let heights = (0..=reach).flat_map(|offset| [middle - offset, middle + offset]);
        let level = heights.clone().find(|y| track.stubs.contains(&(*y as f32)));
        let free = || heights.clone().find(|y| taken.range(y - APART + 1..y + APART).next().is_none());
        track.entry = level.or_else(free).unwrap_or(middle) as f32;
    }
}

/// The busiest tracks lie furthest from the hubs, where their lines cross the fewest others. Tracks that do not
/// meet share a slot. Returns the number of slots.
fn choose_slots(tracks: &mut [Track]) -> usize {
    let mut busiest: Vec<_> = tracks.iter_mut().collect();
    busiest.sort_by_key(|track| std::cmp::Reverse(track.stubs.len()));
    let mut slots: Vec<Vec<(f32, f32)>> = Vec::new();
    for track in busiest {
        let (top, bottom) =
            track.stubs.iter().fold((track.entry, track.entry), |(top, bottom), y| (top.min(*y), bottom.max(*y)));
        let is_clear =
            |spans: &Vec<(f32, f32)>| spans.iter().all(|span| span.1 + PITCH < top || bottom + PITCH < span.0);
        track.slot = slots.iter().position(is_clear).unwrap_or(slots.len());
        slots.resize(slots.len().max(track.slot + 1), Vec::new());
        slots[track.slot].push((top, bottom));
    }
    slots.len()
}

/// Every path starts at its hub. The dashes of the lines on a track then coincide, and do not add up to a solid line.
fn draw(wire: Wire, hub: Point, x: f32, spoke: Point, leaves_hub: bool) -> Connector {
    let (across, turn) = (CORNER.copysign(spoke.0 - hub.0), ((spoke.1 - hub.1) / 2.0).clamp(-CORNER, CORNER));
    let mut points = [hub, (x - across, hub.1), (x, hub.1 + turn), (x, spoke.1 - turn), (x + across, spoke.1), spoke];
    let head = if leaves_hub {
        wire.head(&mut points)
    } else {
        points.reverse();
        let head = wire.head(&mut points);
        points.reverse();
        head
    };
    wire.drawn(&points, head, |path, (x0, y0), (x1, y1)| match (x0 == x1 || y0 == y1, x0 == x) {
        (true, _) => write!(path, "L{x1} {y1}"),
        (false, false) => write!(path, "C{x} {y0} {x} {y0} {x1} {y1}"),
        (false, true) => write!(path, "C{x} {y1} {x} {y1} {x1} {y1}"),
    })
}
