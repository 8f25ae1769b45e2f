//! Every entry is a chain of immutable revisions, so merging two reviews is taking their union.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::Note;
use crate::host::Host;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Body {
    Note(Note),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    pub id: String,
    /// The note or other entry that this is a state of.
    pub entry: String,
    /// The revisions that this one replaces.
    pub parents: Vec<String>,
    pub author: String,
    pub time: String,
    /// `None` is a tombstone: the entry was deleted.
    pub body: Option<Body>,
}

impl Revision {
    /// The first revision of a new entry.
    pub fn first(host: &Host, body: Body) -> Self {
        let (id, entry) = ((host.new_id)(), (host.new_id)());
        Self { id, entry, parents: Vec::new(), author: host.author.clone(), time: host.timestamp(), body: Some(body) }
    }
}

/// All revisions of one analysis, oldest first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Review {
    revisions: Vec<Revision>,
}

impl Review {
    pub fn new(mut revisions: Vec<Revision>) -> Self {
        revisions.sort_by(|a, b| (&a.time, &a.id).cmp(&(&b.time, &b.id)));
        revisions.dedup_by(|a, b| a.id == b.id);
        Self { revisions }
    }

    pub fn revisions(&self) -> &[Revision] {
        &self.revisions
    }

    /// The revisions that nothing replaces. An entry has several after edits made apart.
    pub fn heads(&self) -> impl Iterator<Item = &Revision> {
        let replaced: HashSet<_> = self.revisions.iter().flat_map(|revision| &revision.parents).collect();
        self.revisions.iter().filter(move |revision| !replaced.contains(&revision.id))
    }
}
