//! A review with only some people's notes and verdicts, for an export.

use std::collections::{HashMap, HashSet};

use super::{Body, Conclusion, Note, Review, Revision};
use crate::util::distinct;

impl Review {
    /// All who have begun or edited a note or a conclusion.
    pub fn note_authors(&self) -> Vec<&str> {
        let mut notes: HashSet<_> = self.live::<Note>().map(|(live, _)| live.entry()).collect();
        notes.extend(self.live::<Conclusion>().map(|(live, _)| live.entry()));
        let written = self.revisions().iter().filter(|revision| notes.contains(revision.entry.as_str()));
        distinct(written.map(|revision| revision.author.as_str()))
    }

    /// Without the words and verdicts of anyone but `authors`, in notes, conclusions and where a walkthrough retells them.
    pub fn by_only(&self, authors: &[String]) -> Self {
        let (mut kept, mut changed) = (HashSet::new(), HashMap::new());
        let mut cut_notes = HashSet::new();
        for live in self.entries() {
            for &(head, body) in &live.versions {
                match body {
                    Body::Note(note) => {
                        let part = self.part_by(head, note, authors);
                        if part.as_ref().is_none_or(|part| part.text != note.text) {
                            cut_notes.insert(live.entry());
                        }
                        if let Some(part) = part {
                            kept.extend(self.ancestry(head));
                            changed.insert(head.id.as_str(), Body::Note(part));
                        }
                    }
                    Body::Conclusion(_) if !authors.contains(&self.source(head).author) => {}
                    Body::Step(_) => {}
                    _ => kept.extend(self.ancestry(head)),
                }
            }
        }
        for (head, step) in self.steps_by_only(authors, &cut_notes) {
            kept.extend(self.ancestry(head));
            changed.insert(head.id.as_str(), Body::Step(step.into()));
        }
        // Tombstones stay, since an exported report's copy of a deleted note is known by them.
        kept.extend(self.heads().filter(|head| head.body.is_none()).flat_map(|head| self.ancestry(head)));
        let kept = self.revisions().iter().filter(|revision| kept.contains(revision.id.as_str()));
        let narrowed = |revision: &Revision| Revision {
            body: changed.remove(revision.id.as_str()).or_else(|| revision.body.clone()),
            ..revision.clone()
        };
        let mut review = Self::new(kept.map(narrowed).collect());
        review.edition.clone_from(&self.edition);
        review
    }

    /// What of this version is the work of `authors`.
    fn part_by(&self, head: &Revision, note: &Note, authors: &[String]) -> Option<Note> {
        let mut part = note.clone();
        if !authors.contains(&self.giving(head, |note| note.verdict).author) {
            part.verdict = None;
        }
        if !authors.contains(&self.giving(head, |note| &note.text).author) {
            (part.text, part.tags, part.claim) = (String::new(), Vec::new(), None);
        }
        (part.verdict.is_some() || !part.is_bare_verdict()).then_some(part)
    }
}
