//! Which version of a report an entry about all of it was written on.

use serde::{Deserialize, Serialize};

use super::is_placeholder;
use super::wording::{Wording, Words};
use crate::model::{Analysis, Block, Dialect, Document, Origin};
use crate::prose::Unshown;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Edition {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run: Option<String>,
    /// Of each document that was open.
    #[serde(default)]
    wordings: Vec<Wording>,
}

impl Edition {
    pub(super) fn of(analysis: &Analysis) -> Self {
        let own = analysis.documents.iter().filter(|document| document.origin == Origin::Report);
        Self { run: analysis.subject.run_id.clone(), wordings: own.map(|own| wording(analysis, own)).collect() }
    }

    /// Only what both know is compared: a member that is open in one alone, or copied in one alone, is no change.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        let is_other_run = self.run.as_ref().zip(other.run.as_ref()).is_some_and(|(ours, theirs)| ours != theirs);
        let has_changed = |ours: &Wording| {
            let mut theirs = other.wordings.iter().filter(|each| each.of == ours.of && each.copied == ours.copied);
            theirs.any(|theirs| !theirs.agrees_with(ours))
        };
        is_other_run || self.wordings.iter().any(has_changed)
    }
}

fn wording(analysis: &Analysis, document: &Document) -> Wording {
    let mut words = Words::new(document.dialect == Dialect::Copied);
    if document.dialect == Dialect::Copied {
        words.as_copied(&Vec::from_iter(document.text.lines()));
        return words.finish(document.id.as_str(), "");
    }
    for block in document.blocks.iter().filter(|block| !makes_room_for_notes(block)) {
        words.block(block, &analysis.anchors);
        words.places(block.anchors(), &analysis.anchors);
    }
    words.unshown(&Unshown::of(document), [1, u32::MAX]);
    let axes = analysis.profile.iter().filter(|profile| profile.member == document.id).flat_map(|own| &own.axes);
    for axis in axes {
        words.plain(&format!("{} {:?}", axis.name, axis.values));
        axis.findings().for_each(|found| words.plain(&format!("{} {} {}", found.value, found.strength, found.note)));
    }
    words.finish(document.id.as_str(), "")
}

/// An export adds this heading for analysts' notes, or drops the word that said there were none.
fn makes_room_for_notes(block: &Block) -> bool {
    let [(_, text)] = block.texts()[..] else { return false };
    let words = text.plain();
    words.eq_ignore_ascii_case("annotations") || is_placeholder(&words)
}
