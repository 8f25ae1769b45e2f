//! Orders and places the cards of neighbouring lanes so that their lines are short and seldom cross.

use std::collections::HashMap;

use super::Node;
use super::wire::Wire;

const SWEEPS: usize = 4;

/// The cards that each card is wired to.
pub struct Neighbours<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Neighbours<'a> {
    pub fn of(wires: &'a [Wire]) -> Self {
        let mut neighbours: HashMap<&str, Vec<&str>> = HashMap::new();
        for wire in wires {
            neighbours.entry(&wire.from).or_default().push(&wire.to);
            neighbours.entry(&wire.to).or_default().push(&wire.from);
        }
        Self(neighbours)
    }

    /// The mean height of those neighbours of `node` that have one.
    pub fn pull(&self, node: &Node, middles: &HashMap<String, f32>) -> Option<f32> {
        let heights: Vec<f32> =
            self.0.get(node.id.as_str())?.iter().filter_map(|id| middles.get(*id).copied()).collect();
        (!heights.is_empty()).then(|| heights.iter().sum::<f32>() / heights.len() as f32)
    }

    /// The height of the topmost neighbour of `node`. In a tall picture a mean would put it beside none of them.
    pub fn first_pull(&self, node: &Node, middles: &HashMap<String, f32>) -> f32 {
        let neighbours = self.0.get(node.id.as_str()).into_iter().flatten();
        neighbours.filter_map(|id| middles.get(*id).copied()).reduce(f32::min).unwrap_or_default()
    }
}

/// Places the lanes of one band from `top` down, and returns its bottom. The cards have their `x` already.
pub fn arrange(lanes: &mut [Vec<Node>], neighbours: &Neighbours, top: f32, gap: f32) -> f32 {
    let height = |lane: &Vec<Node>| lane.iter().map(|node| node.frame.height + gap).sum::<f32>() - gap;
    let bottom = top + lanes.iter().map(height).fold(0.0, f32::max);
    let mut middles = HashMap::new();
    // The lane with the most cards goes first, and gives the others something to line up with.
    let fullest = (0..lanes.len()).rev().max_by_key(|&lane| lanes[lane].len()).unwrap_or(0);
    let mut order: Vec<_> = (0..lanes.len()).collect();
    order.sort_by_key(|lane| lane.abs_diff(fullest));
    for &lane in order.iter().cycle().take(order.len() * SWEEPS) {
        let wish = |node: &Node| {
            neighbours.pull(node, &middles).or(middles.get(&node.id).copied()).unwrap_or((top + bottom) / 2.0)
        };
        let wishes = lanes[lane].iter().map(wish).collect();
        // A lane with room to spare keeps its cards further apart, which untangles their lines.
        let spare = (bottom - top - height(&lanes[lane])) / (lanes[lane].len() as f32 + 1.0);
        settle(&mut lanes[lane], wishes, top, bottom, gap + spare.min(24.0).floor());
        middles.extend(lanes[lane].iter().map(|node| (node.id.clone(), node.frame.middle())));
    }
    bottom
}

/// Sorts a lane by the middles that its cards wish for, and puts each as near to its wish as the others allow.
pub fn settle(lane: &mut Vec<Node>, wishes: Vec<f32>, top: f32, bottom: f32, gap: f32) {
    let mut wished: Vec<_> = wishes.into_iter().zip(lane.drain(..)).collect();
    wished.sort_by(|a, b| a.0.total_cmp(&b.0));
    // With each card's offset in a tight stack taken off, this is isotonic regression: pool the cards that collide.
    let mut pools: Vec<(f32, usize)> = Vec::new();
    let mut stacked = 0.0;
    for (wish, node) in &mut wished {
        node.frame.y = stacked;
        let mut pool = (*wish - node.frame.middle(), 1);
        while let Some((sum, count)) = pools.pop_if(|(sum, count)| *sum / *count as f32 > pool.0 / pool.1 as f32) {
            pool = (pool.0 + sum, pool.1 + count);
        }
        pools.push(pool);
        stacked += node.frame.height + gap;
    }
    let lowest = (bottom - stacked + gap).max(top);
    let shifts =
        pools.into_iter().flat_map(|(sum, count)| std::iter::repeat_n((sum / count as f32).clamp(top, lowest), count));
    lane.extend(wished.into_iter().zip(shifts).map(|((_, mut node), shift)| {
        node.frame.y += shift.round();
        node
    }));
}
