//! Notes and verdicts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Body, Review};
use crate::model::{Analysis, Lines, Role};
use crate::{Error, Result, limits};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Target {
    Record {
        id: String,
    },
    Edge {
        id: String,
    },
    /// The block of a member that starts on this line.
    Passage {
        member: Role,
        line: u32,
    },
    Lines {
        path: String,
        lines: Lines,
    },
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Record { id } | Self::Edge { id } => f.write_str(id),
            Self::Passage { member, line } => write!(f, "{}:{line}", member.name()),
            Self::Lines { path, lines: [first, last] } => write!(f, "{path}:{first}-{last}"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Confirmed,
    Disputed,
    Question,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub target: Target,
    /// The hash of the target's text when the note was written.
    pub target_hash: Option<String>,
    /// Markdown.
    pub text: String,
    pub verdict: Option<Verdict>,
}

impl Note {
    pub fn on_record(analysis: &Analysis, id: &str, text: &str, verdict: Option<Verdict>) -> Result<Self> {
        limits::check("the note", text.len(), limits::NOTE_BYTES, "bytes")?;
        if text.trim().is_empty() && verdict.is_none() {
            return Err(Error::invalid("the note is empty").hint("give it a text or a verdict"));
        }
        let id = crate::read::ids::any_case(id).unwrap_or_else(|| id.into());
        let record = analysis.records.get(&id);
        // A lone member speaks of records that only its absent siblings declare.
        let spoken_of = || {
            analysis.annotations.iter().any(|a| a.target == id)
                || analysis.edges.iter().any(|e| e.from == id || e.to == id)
        };
        if record.is_none() && !spoken_of() {
            return Err(Error::not_found(format!("{} has no record {id}", analysis.subject.system))
                .hint("`loci check --json` lists its records"));
        }
        let target_hash = record.map(|record| record.hash.clone());
        Ok(Self { target: Target::Record { id }, target_hash, text: text.into(), verdict })
    }
}

/// A note as `loci note list --json` and the JSON export give it.
#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct NoteView {
    pub id: String,
    pub target: String,
    pub author: String,
    pub text: String,
    pub verdict: Option<Verdict>,
    pub time: String,
}

impl Review {
    pub fn notes(&self) -> Vec<NoteView> {
        let view = |revision: &super::Revision| {
            let Body::Note(note) = revision.body.as_ref()?;
            Some(NoteView {
                id: revision.entry.clone(),
                target: note.target.to_string(),
                author: revision.author.clone(),
                text: note.text.clone(),
                verdict: note.verdict,
                time: revision.time.clone(),
            })
        };
        self.heads().filter_map(view).collect()
    }
}
