//! The analysis as JSON: what `loci check --json` and `loci export --format json` print.

use schemars::JsonSchema;
use serde::Serialize;

use crate::model::*;
use crate::review::NoteView;
use crate::session::Session;

/// Fields may be added to a format, but none is renamed or removed.
const FORMAT: u32 = 1;

#[derive(Serialize, JsonSchema)]
pub struct AnalysisJson<'a> {
    format: u32,
    system: &'a str,
    commit: Option<&'a str>,
    records: Vec<&'a Record>,
    annotations: &'a [Annotation],
    anchors: &'a [Anchor],
    edges: &'a [Edge],
    notes: Vec<NoteView>,
    problems: &'a [Problem],
}

impl<'a> AnalysisJson<'a> {
    pub fn of(session: &'a Session) -> Self {
        let analysis = &*session.analysis;
        Self {
            format: FORMAT,
            system: &analysis.subject.system,
            commit: analysis.commit.as_deref(),
            records: analysis.records.values().collect(),
            annotations: &analysis.annotations,
            anchors: &analysis.anchors,
            edges: &analysis.edges,
            notes: session.review.notes(),
            problems: &analysis.problems,
        }
    }
}
