//! Two versions of a file, for showing side by side.

use serde::Serialize;
use ts_rs::TS;

use super::lines::{Diff, Text};
use crate::Result;
use crate::model::{Analysis, Lines};
use crate::snapshot::Snapshot;
use crate::views::file::{Colours, FileView, colours};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Side {
    pub path: String,
    /// The lines, joined by `\n`, or nothing if the file cannot be shown.
    pub text: Option<String>,
    pub notice: Option<String>,
    pub colours: Colours,
    /// The lines that the other side lacks. White space is not counted.
    pub differing: Vec<Lines>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Sides {
    pub old: Side,
    pub new: Side,
    /// The new line that stands where the old side's `line` stood.
    pub counterpart: Option<u32>,
}

/// Files that are not versions of each other have no `line`, and nothing is marked as differing.
pub fn sides(old: (&Snapshot, &str), new: (&Snapshot, &str), line: Option<u32>) -> Result<Sides> {
    let side = |(snapshot, path): (&Snapshot, &str)| {
        let FileView { path, text, notice, .. } = FileView::of(&Analysis::default(), snapshot, path);
        Side { colours: colours(snapshot, &path), path, text, notice, differing: Vec::new() }
    };
    let mut sides = Sides { old: side(old), new: side(new), counterpart: None };
    if let (Ok(old), Ok(new), Some(line)) = (old.0.file(old.1), new.0.file(new.1), line) {
        let line = line.clamp(1, old.line_count().max(1));
        let diff = Diff::loose(&Text::new(old), &Text::new(new))?;
        let lines = |range: &std::ops::Range<u32>| (!range.is_empty()).then(|| [range.start, range.end - 1]);
        sides.old.differing = diff.hunks.iter().filter_map(|hunk| lines(&hunk.old)).collect();
        sides.new.differing = diff.hunks.iter().filter_map(|hunk| lines(&hunk.new)).collect();
        sides.counterpart = Some(diff.counterpart(line).start);
    }
    Ok(sides)
}
