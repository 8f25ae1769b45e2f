//! Finding the lines that are most like a passage.

use std::collections::HashSet;
use std::ops::Range;

use similar::TextDiff;

use super::lines::Text;
use crate::model::Lines;

/// Only this many words of two passages are compared.
const MOST_WORDS: usize = 1_000;
/// How many places, of those that share the most words, are compared in order.
const FINALISTS: usize = 8;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The share of their words that two passages have in common and in order, from 0 to 1.
pub fn likeness(a: &str, b: &str) -> f32 {
    let [a, b]: [Vec<_>; 2] = [a, b].map(|text| words(text).take(MOST_WORDS).collect());
    if a.is_empty() || b.is_empty() { 0.0 } else { TextDiff::from_slices(&a, &b).ratio() }
}

/// The place within `range` that is most like `passage`, which was `height` lines without its blank ones.
pub fn nearest(text: &Text, range: Range<u32>, passage: &str, height: usize) -> Option<(Lines, f32)> {
    let wanted: HashSet<_> = words(passage).collect();
    let size = words(passage).count();
    // Each line that is not blank, with the shared words and all the words up to its end.
    let mut totals = vec![(0, 0, 0)];
    for number in range.filter(|number| !text.lines[*number as usize - 1].is_empty()) {
        let (_, shared, all) = totals[totals.len() - 1];
        let count = |(shared, all), word| (shared + usize::from(wanted.contains(word)), all + 1);
        let (shared, all) = words(&text.lines[number as usize - 1]).fold((shared, all), count);
        totals.push((number, shared, all));
    }
    let height = height.clamp(1, (totals.len() - 1).max(1));
    let rough = |run: &[(u32, usize, usize)]| {
        let ((_, shared_before, before), (last, shared, all)) = (run[0], run[run.len() - 1]);
        ([run[1].0, last], (shared - shared_before).min(size) as f32 / (size + all - before).max(1) as f32)
    };
    let heights = (height - 1).max(1)..=height + 2;
    let runs = heights.flat_map(|height| totals.windows(height + 1));
    let mut places: Vec<_> = runs.map(rough).filter(|(_, share)| *share > 0.1).collect();
    places.sort_by(|a, b| b.1.total_cmp(&a.1));
    let compared = places.iter().take(FINALISTS).map(|(lines, _)| (*lines, likeness(passage, &text.passage(*lines))));
    compared.min_by(|a, b| b.1.total_cmp(&a.1))
}
