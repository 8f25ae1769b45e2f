//! The format's matching rule: equal once each run of white space is one space, and exactly once.

use std::ops::Range;

use memchr::memmem;

use crate::model::Lines;

/// Searching stops at this many places. Two already make a quote ambiguous.
pub(super) const MOST_PLACES: usize = 5;

/// A range that is empty, reversed or past the end, with the number of lines that the file has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BadRange(pub usize);

/// A file's normalised text, with the way back to its lines.
pub struct Haystack {
    pub(super) text: String,
    /// For each line as the format counts them: where it starts in `text`, and its number in an editor.
    /// The two counts differ after a form feed or a Unicode line separator.
    pub(super) lines: Vec<(usize, u32)>,
}

/// White space as Python has it, since the format's validator is written in Python.
fn is_space(c: char) -> bool {
    c.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&c)
}

fn breaks_line(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn normalise(text: &str) -> String {
    text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Haystack {
    pub fn new(source: &str) -> Self {
        let mut text = String::with_capacity(source.len());
        let mut lines = Vec::new();
        let mut number = 1;
        let mut rest = source;
        while !rest.is_empty() {
            let (line, after) = rest.split_at(rest.find(breaks_line).unwrap_or(rest.len()));
            lines.push((text.len(), number));
            for word in line.split(is_space).filter(|word| !word.is_empty()) {
                text.push_str(word);
                text.push(' ');
            }
            number += u32::from(after.starts_with(['\n', '\r']));
            rest = after.strip_prefix("\r\n").or(after.strip_prefix(breaks_line)).unwrap_or(after);
        }
        Self { text, lines }
    }

    /// The first few places where `quote` occurs within `ranges`, or anywhere if there are none.
    pub fn find(&self, quote: &str, ranges: &[Lines]) -> Result<Vec<Lines>, BadRange> {
        let needle = normalise(quote);
        let finder = memmem::Finder::new(&needle);
        let mut places = Vec::new();
        for window in self.windows(ranges)?.into_iter().filter(|_| !needle.is_empty()) {
            let mut from = window.start;
            while places.len() < MOST_PLACES
                && let Some(offset) = finder.find(&self.text.as_bytes()[from..window.end])
            {
                places.push(self.lines_of(from + offset..from + offset + needle.len()));
                // Overlapping occurrences count too.
                from += offset + 1;
            }
        }
        Ok(places)
    }

    /// The stretches of `text` that `ranges` select. Those that overlap or touch become one.
    pub(super) fn windows(&self, ranges: &[Lines]) -> Result<Vec<Range<usize>>, BadRange> {
        if ranges.iter().any(|&[first, last]| first == 0 || last < first || last as usize > self.lines.len()) {
            return Err(BadRange(self.lines.len()));
        }
        let mut merged = if ranges.is_empty() { vec![[1, self.lines.len() as u32]] } else { ranges.to_vec() };
        merged.sort_unstable();
        merged.dedup_by(|next, kept| {
            let touches = next[0] <= kept[1] + 1;
            if touches {
                kept[1] = kept[1].max(next[1]);
            }
            touches
        });
        let start = |index: u32| self.lines.get(index as usize).map_or(self.text.len(), |(start, _)| *start);
        Ok(merged.into_iter().map(|[first, last]| start(first - 1)..start(last)).collect())
    }

    pub(super) fn lines_of(&self, span: Range<usize>) -> Lines {
        // Blank lines start where the next line does, so the last line with that start holds the byte.
        let number = |offset: usize| self.lines[self.lines.partition_point(|(start, _)| *start <= offset) - 1].1;
        [number(span.start), number(span.end - 1)]
    }
}
