//! Columns of cards in which nothing moves once it is placed.

use std::collections::HashMap;

use indexmap::IndexMap;

use crate::scene::wire::Columns;
use crate::scene::{Node, Rect, SceneRequest};

/// Wide enough for a line to pass between two cards.
const GAP: f32 = 14.0;
/// How far from the centre a node can be dragged.
const REACH: f32 = 20_000.0;

pub struct Board<'a> {
    pub card_width: f32,
    pitch: f32,
    pub nodes: IndexMap<String, Node>,
    /// The column of each node. The centre's is 0.
    pub columns: HashMap<String, i32>,
    /// The places that were given out in each column. A dragged card keeps its own, so that no other moves in.
    taken: HashMap<i32, Vec<Rect>>,
    /// Where each dragged node was last dropped, and at which step.
    dragged: HashMap<&'a str, (f32, f32, usize)>,
    /// How many of the request's expansions have been made.
    pub step: usize,
}

impl<'a> Board<'a> {
    /// Makes room for `columns` in the pane.
    pub fn new(request: &'a SceneRequest, columns: usize) -> Self {
        let count = columns.max(3) as f32;
        let pitch = (request.room(count * 140.0, count * 270.0) / (count - 0.28)).floor();
        let (nodes, columns, taken) = Default::default();
        let near = |at: f32| at.round().clamp(-REACH, REACH);
        let drags = request.dragged.iter().filter(|drag| drag.x.is_finite() && drag.y.is_finite());
        let dragged = drags.map(|drag| (drag.id.as_str(), (near(drag.x), near(drag.y), drag.after))).collect();
        Self { card_width: (pitch * 0.72).floor(), pitch, nodes, columns, taken, dragged, step: 0 }
    }

    pub fn has(&self, id: &str) -> bool {
        self.nodes.contains_key(id)
    }

    /// Puts a stack of cards in a column, as near to `middle` as there is room.
    pub fn place(&mut self, stack: Vec<Node>, column: i32, middle: f32) {
        let height = stack.iter().map(|node| node.frame.height + GAP).sum::<f32>() - GAP;
        let mut y = middle - height / 2.0;
        for node in stack {
            let wish = node.at(column as f32 * self.pitch, y);
            y += wish.frame.height + GAP;
            let (x, free) = (wish.frame.x, self.free_near(wish.frame, column));
            let node = wish.at(x, free);
            self.taken.entry(column).or_default().push(node.frame);
            self.columns.insert(node.id.clone(), column);
            self.nodes.insert(node.id.clone(), node);
        }
    }

    fn free_near(&self, wish: Rect, column: i32) -> f32 {
        let moved = self.nodes.values().filter_map(|node| {
            let &(x, y, after) = self.dragged.get(node.id.as_str())?;
            (after < self.step).then_some(Rect { x, y, ..node.frame })
        });
        let obstacles: Vec<_> = self.taken.get(&column).into_iter().flatten().copied().chain(moved).collect();
        let beside = obstacles.iter().flat_map(|frame| [frame.bottom() + GAP, frame.y - GAP - wish.height]);
        let mut places: Vec<_> = [wish.y].into_iter().chain(beside).collect();
        places.sort_by(|a, b| (a - wish.y).abs().total_cmp(&(b - wish.y).abs()));
        let is_free = |y: &f32| obstacles.iter().all(|frame| !frame.overlaps(&Rect { y: *y, ..wish }.grown(GAP - 1.0)));
        places.into_iter().find(is_free).unwrap_or(wish.y)
    }

    /// The nodes, with dragged ones where they were dropped, and the columns that the others form.
    pub fn finish(mut self) -> (Vec<Node>, Columns) {
        for node in self.nodes.values_mut() {
            if let Some(&(x, y, _)) = self.dragged.get(node.id.as_str()) {
                (node.frame.x, node.frame.y) = (x, y);
                self.columns.remove(&node.id);
            }
        }
        let in_place = self.nodes.values().filter(|node| self.columns.contains_key(&node.id));
        let columns = Columns::of(in_place.map(|node| node.frame));
        (self.nodes.into_values().collect(), columns)
    }
}
