//! Draws the lines between placed cards. They keep to the gutters between columns and the gaps between cards.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use super::{Connector, Node, Rect, Stroke, Target, Tone};
use crate::model::{Analysis, Basis, Edge, EdgeKind};

pub type Point = (f32, f32);

pub const HEAD: f32 = 6.0;
const PORT_SPACING: f32 = 9.0;
/// The room that a line keeps from a card that it passes.
const CLEARANCE: f32 = 4.0;
/// The most that a line between cards of one column bulges.
pub const BULGE: f32 = 34.0;

/// A connector that has no geometry yet.
#[derive(Debug, Clone)]
pub struct Wire {
    pub from: String,
    pub to: String,
    pub stroke: Stroke,
    pub meaning: String,
    pub name: String,
    pub targets: Vec<Target>,
}

impl Wire {
    /// One line for edges of one kind. The strongest gives it its look.
    pub fn of(analysis: &Analysis, from: &str, to: &str, edges: &[&Edge]) -> Self {
        let mut edges = edges.to_vec();
        edges.sort_by_key(|edge| std::cmp::Reverse(edge.basis));
        let Edge { kind, basis, .. } = *edges[0];
        let (tone, meaning) = match kind {
            EdgeKind::Writes => (Tone::Object, "writes"),
            EdgeKind::Reads => (Tone::Route, "is read by"),
            EdgeKind::Reaches => (Tone::Path, "reaches"),
            EdgeKind::Implements => (Tone::Claim, "is assessed against"),
            EdgeKind::PartOf => (Tone::Plain, "is part of"),
            EdgeKind::Supersedes => (Tone::Absence, "supersedes"),
            EdgeKind::Conflicts => (Tone::Warning, "is in a conflict with"),
            EdgeKind::Related | EdgeKind::Distinct => (Tone::Muted, "is linked to"),
        };
        let (source, sink) = crate::analysis::flow(edges[0]);
        let name =
            format!("{} {meaning} {} ({})", analysis.label(source), analysis.label(sink), edges[0].basis_words());
        let tone = basis.tone().unwrap_or(tone);
        let stroke = Stroke { tone, basis, directed: kind.is_directed() };
        let targets = edges.iter().map(|edge| Target::Edge { id: edge.id.to_string() }).collect();
        Self { from: from.into(), to: to.into(), stroke, meaning: meaning.into(), name, targets }
    }

    /// An arrow that the report's own order gives, as from one step to the next.
    pub fn onward(from: &Node, to: &Node, tone: Tone, meaning: &str) -> Self {
        Self {
            from: from.id.clone(),
            to: to.id.clone(),
            stroke: Stroke { tone, basis: Basis::Stated, directed: true },
            meaning: meaning.into(),
            name: meaning.into(),
            targets: to.target.iter().cloned().collect(),
        }
    }

    /// Straight through `points`.
    pub fn straight(self, points: &[Point]) -> Connector {
        self.draw(points, |path, _, (x, y)| write!(path, "L{x} {y}"))
    }

    /// Level at each of `points`, and an S between them.
    fn curved(self, points: &[Point]) -> Connector {
        self.draw(points, |path, (x0, y0), (x, y)| {
            let mid = (x0 + x) / 2.0;
            write!(path, "C{mid} {y0} {mid} {y} {x} {y}")
        })
    }

    /// Out to `x` and back, between two cards of one column.
    fn arched(self, start: Point, end: Point, x: f32) -> Connector {
        self.draw(&[start, (x, end.1), end], |path, from, to| match from == start {
            true => write!(path, "C{x} {} {x} {}", start.1, end.1),
            false => write!(path, " {} {}", to.0, to.1),
        })
    }

    fn draw(self, points: &[Point], segment: impl Fn(&mut String, Point, Point) -> std::fmt::Result) -> Connector {
        let mut points = points.to_vec();
        let head = self.head(&mut points);
        self.drawn(&points, head, segment)
    }

    /// The arrowhead at the last of `points`, which it takes back to its base.
    pub fn head(&self, points: &mut [Point]) -> Option<String> {
        let last = points.len() - 1;
        let ((x, y), before) = (points[last], points[last - 1]);
        let (dx, dy) = if x == before.0 { (0.0, (y - before.1).signum()) } else { ((x - before.0).signum(), 0.0) };
        self.stroke.directed.then(|| {
            let (bx, by) = (x - dx * HEAD, y - dy * HEAD);
            points[last] = (bx, by);
            format!("M{x} {y}L{} {}L{} {}Z", bx - dy * 3.5, by - dx * 3.5, bx + dy * 3.5, by + dx * 3.5)
        })
    }

    pub fn drawn(
        self,
        points: &[Point],
        head: Option<String>,
        segment: impl Fn(&mut String, Point, Point) -> std::fmt::Result,
    ) -> Connector {
        let mut path = format!("M{} {}", points[0].0, points[0].1);
        for pair in points.windows(2) {
            segment(&mut path, pair[0], pair[1]).expect("a string takes any text");
        }
        let Self { from, to, stroke, meaning, name, targets } = self;
        Connector { id: format!("{from} {meaning} {to}"), from, to, stroke, meaning, name, targets, path, head }
    }
}

/// Routes wires from side to side of their cards, through the gaps of any `columns` between them.
pub fn connect(nodes: &[Node], wires: Vec<Wire>, columns: &Columns) -> Vec<Connector> {
    let (ends, wires) = ends(nodes, wires);
    let ports = ports(&ends);
    let route = |((wire, [from, to]), [start, end]): ((Wire, &[&Node; 2]), [Point; 2])| {
        if !shares_column(&from.frame, &to.frame) {
            return wire.curved(&columns.thread(&from.frame, &to.frame, start, end));
        }
        let bulge = (18.0 + (end.1 - start.1).abs() / 8.0).min(BULGE).round();
        wire.arched(start, end, from.frame.x.min(to.frame.x) - bulge)
    };
    wires.into_iter().zip(&ends).zip(ports).map(route).collect()
}

/// The wires whose ends both have a card, with those cards.
pub fn ends(nodes: &[Node], wires: Vec<Wire>) -> (Vec<[&Node; 2]>, Vec<Wire>) {
    let by_id: HashMap<_, _> = nodes.iter().map(|node| (node.id.as_str(), node)).collect();
    let ends = |wire: &Wire| Some([*by_id.get(wire.from.as_str())?, *by_id.get(wire.to.as_str())?]);
    wires.into_iter().filter_map(|wire| Some((ends(&wire)?, wire))).unzip()
}

pub fn shares_column(a: &Rect, b: &Rect) -> bool {
    a.x < b.right() + 2.0 * HEAD && b.x < a.right() + 2.0 * HEAD
}

/// Spreads the wires on each side of a card, in the order of their other ends, so that they do not cross there.
pub fn ports(ends: &[[&Node; 2]]) -> Vec<[Point; 2]> {
    let mut sides: HashMap<(&str, bool), Vec<(usize, usize)>> = HashMap::new();
    for (wire, pair) in ends.iter().enumerate() {
        for end in [0, 1] {
            let (own, other) = (&pair[end].frame, &pair[1 - end].frame);
            let right = !shares_column(own, other) && other.x > own.x;
            sides.entry((&pair[end].id, right)).or_default().push((wire, end));
        }
    }
    let mut ports = vec![[(0.0, 0.0); 2]; ends.len()];
    for ((_, right), mut wires) in sides {
        let far = |&(wire, end): &(usize, usize)| ends[wire][1 - end].frame.middle();
        wires.sort_by(|a, b| far(a).total_cmp(&far(b)));
        let gaps = wires.len() as f32 - 1.0;
        for (place, (wire, end)) in wires.into_iter().enumerate() {
            let Node { frame, figure, .. } = ends[wire][end];
            let offset = (place as f32 - gaps / 2.0) * PORT_SPACING.min((frame.height - 12.0) / gaps.max(1.0));
            let inset = figure.shape.inset(right, offset, frame.height).round();
            ports[wire][end] =
                (if right { frame.right() - inset } else { frame.x + inset }, (frame.middle() + offset).round());
        }
    }
    ports
}

/// The cards that a long wire must pass, by the left edge of their column and from the top down.
#[derive(Default)]
pub struct Columns(BTreeMap<i64, Vec<Rect>>);

impl Columns {
    pub fn of(frames: impl IntoIterator<Item = Rect>) -> Self {
        let mut columns: BTreeMap<i64, Vec<Rect>> = BTreeMap::new();
        frames.into_iter().for_each(|frame| columns.entry(frame.x as i64).or_default().push(frame));
        columns.values_mut().for_each(|frames| frames.sort_by(|a, b| a.y.total_cmp(&b.y)));
        Self(columns)
    }

    /// The points from `start` to `end`, crossing each column between them at the gap nearest the end's height.
    fn thread(&self, from: &Rect, to: &Rect, start: Point, end: Point) -> Vec<Point> {
        let rightward = from.x < to.x;
        let (left, right) = if rightward { (from, to) } else { (to, from) };
        let between = self.0.range(left.x as i64..=right.x as i64).map(|(_, frames)| frames);
        let between = between.filter(|frames| frames[0].x > left.right() && frames[0].right() < right.x);
        let mut points: Vec<_> = between
            .flat_map(|frames| {
                let y = gap_near(frames, end.1);
                [(frames[0].x - 2.0, y), (frames[0].right() + 2.0, y)]
            })
            .collect();
        if !rightward {
            points.reverse();
        }
        // A port on a slanted side lies inside the column, where the wire must still run level.
        let edge = if rightward { from.right() } else { from.x };
        let exit = (edge != start.0).then_some((edge, start.1));
        [start].into_iter().chain(exit).chain(points).chain([end]).collect()
    }
}

fn gap_near(frames: &[Rect], y: f32) -> f32 {
    let next = frames.partition_point(|frame| frame.bottom() + CLEARANCE <= y);
    match frames.get(next).filter(|frame| frame.y - CLEARANCE < y) {
        Some(frame) if y < frame.middle() => frame.y - CLEARANCE - 1.0,
        Some(frame) => frame.bottom() + CLEARANCE + 1.0,
        None => y,
    }
}
