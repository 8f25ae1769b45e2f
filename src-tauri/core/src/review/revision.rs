//! Every entry is a chain of immutable revisions, so merging two reviews is taking their union.
//! Only a deletion changes earlier ones: see [`super::erasure`].

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::erasure::erased_ids;
use super::kind::EntryKind;
use super::target::Placer;
use super::{Body, Bookmark, Conclusion, Context, Edition, LateSeals, Placed, Standing};

#[derive(Debug, Clone, PartialEq)]
pub struct Revision {
    pub id: String,
    /// The note or other entry that this is a state of.
    pub entry: String,
    /// The revisions that this one replaces.
    pub parents: Vec<String>,
    pub author: String,
    pub time: String,
    /// `None` is a tombstone: the entry was deleted, by this revision or by one that replaces it.
    pub body: Option<Body>,
    /// The parts of its JSON that this version does not know.
    pub unknown: Option<serde_json::Value>,
}

/// Who wrote an entry and when.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Authorship {
    pub id: String,
    pub author: String,
    pub time: String,
    /// Who wrote the version that is shown, if it is not the first.
    pub editor: Option<String>,
    pub edited: Option<String>,
    /// All who have edited it, in order. It is empty if only its author has.
    pub editors: Vec<String>,
    /// The revision that is shown. An edit names it as the one that it replaces.
    pub revision: String,
    /// Other versions, from edits that were made without knowing of each other.
    pub rivals: Vec<Rival>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Rival {
    pub revision: String,
    pub author: String,
    pub time: String,
    pub text: String,
}

/// The revisions of one entry, as indexes.
#[derive(Debug, Clone, Default, PartialEq)]
struct Chain {
    first: usize,
    /// Those that nothing replaces, newest first.
    heads: Vec<usize>,
    /// The heads that are no tombstone and repeat no newer one.
    versions: Vec<usize>,
}

/// All revisions of one analysis, oldest first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Review {
    revisions: Vec<Revision>,
    positions: HashMap<String, usize>,
    /// By entry, in the order in which they were begun.
    chains: IndexMap<String, Chain>,
    erased: HashSet<String>,
    places: HashMap<Bookmark, Placed>,
    /// Without any of its own, a review takes those of the one that it follows in a session.
    pub(super) late_seals: Option<Arc<LateSeals>>,
    /// Of the session's report, if there is a conclusion to hold against it.
    pub(super) edition: Option<Arc<Edition>>,
}

/// An entry that has not been deleted.
#[derive(Clone)]
pub(super) struct Live<'a> {
    review: &'a Review,
    pub first: &'a Revision,
    /// Each distinct version, newest first. There is at least one.
    pub versions: Vec<(&'a Revision, &'a Body)>,
}

impl<'a> Live<'a> {
    pub fn entry(&self) -> &'a str {
        &self.first.entry
    }

    pub fn head(&self) -> &'a Revision {
        self.versions[0].0
    }

    pub fn body(&self) -> &'a Body {
        self.versions[0].1
    }

    /// The revision in which the version that is shown was written.
    pub fn source(&self) -> &'a Revision {
        self.review.source(self.head())
    }

    pub fn authorship(&self) -> Authorship {
        let rival = |(revision, body): &(&Revision, &Body)| Rival {
            revision: revision.id.clone(),
            author: self.review.source(revision).author.clone(),
            time: self.review.source(revision).time.clone(),
            text: body.words(),
        };
        let (begun, edit, editors) = if self.body().kind().is_decision() {
            (self.source(), None, Vec::new())
        } else {
            (self.first, self.review.last_edit(self.head()), self.review.editors(self.head()))
        };
        Authorship {
            id: self.entry().into(),
            author: begun.author.clone(),
            time: begun.time.clone(),
            editor: edit.map(|edit| edit.author.clone()),
            edited: edit.map(|edit| edit.time.clone()),
            editors,
            revision: self.head().id.clone(),
            rivals: self.versions[1..].iter().map(rival).collect(),
        }
    }
}

impl Review {
    pub fn new(mut revisions: Vec<Revision>) -> Self {
        revisions.sort_by(|a, b| (&a.time, &a.id).cmp(&(&b.time, &b.id)).then_with(|| a.lacks().cmp(&b.lacks())));
        revisions.dedup_by(|a, b| a.id == b.id);
        let erased = erased_ids(&revisions);
        for revision in revisions.iter_mut().filter(|revision| erased.contains(&revision.id)) {
            *revision = revision.erased();
        }
        let replaced: HashSet<_> =
            revisions.iter().flat_map(|new| new.parents.iter().map(|parent| (&new.entry, parent))).collect();
        let mut chains = IndexMap::<String, Chain>::new();
        for (index, revision) in revisions.iter().enumerate() {
            let chain = chains.entry(revision.entry.clone()).or_insert(Chain { first: index, ..Chain::default() });
            // Clocks differ, so an edit can be dated before what it replaces.
            if revision.parents.is_empty() && !revisions[chain.first].parents.is_empty() {
                chain.first = index;
            }
            if !replaced.contains(&(&revision.entry, &revision.id)) {
                chain.heads.push(index);
            }
        }
        for Chain { heads, versions, .. } in chains.values_mut() {
            heads.reverse();
            let mut seen = HashSet::new();
            let mut is_new = |body: &Body| heads.len() == 1 || seen.insert(serde_json::to_string(body).ok());
            versions.extend(heads.iter().filter(|&&head| revisions[head].body.as_ref().is_some_and(&mut is_new)));
        }
        chains.sort_by_cached_key(|_, chain| chain.first);
        let positions = revisions.iter().enumerate().map(|(index, revision)| (revision.id.clone(), index)).collect();
        Self { revisions, positions, chains, erased, ..Self::default() }
    }

    /// Whether a deletion has replaced this revision. If not, one with no body is itself a deletion.
    pub(super) fn is_erased(&self, id: &str) -> bool {
        self.erased.contains(id)
    }

    pub fn revisions(&self) -> &[Revision] {
        &self.revisions
    }

    pub fn revision(&self, id: &str) -> Option<&Revision> {
        self.positions.get(id).map(|&index| &self.revisions[index])
    }

    /// The revisions that nothing replaces. An entry has several after edits made apart.
    pub fn heads(&self) -> impl Iterator<Item = &Revision> {
        self.chains.keys().flat_map(|entry| self.heads_of(entry))
    }

    pub fn heads_of(&self, entry: &str) -> impl Iterator<Item = &Revision> + use<'_> {
        self.chains.get(entry).into_iter().flat_map(|chain| &chain.heads).map(|&index| &self.revisions[index])
    }

    /// How many notes, verdicts, drafts and other entries there are, without the deleted ones.
    pub fn entry_count(&self) -> usize {
        self.entries().count()
    }

    /// The revision that began an entry, even a deleted one.
    pub(super) fn origin(&self, entry: &str) -> Option<&Revision> {
        self.chains.get(entry).map(|chain| &self.revisions[chain.first])
    }

    /// An edit outlives a deletion that did not know of it, since only the edit could be lost for good.
    pub(super) fn entry(&self, id: &str) -> Option<Live<'_>> {
        let versions: Vec<_> = self.versions(id).collect();
        let first = self.origin(id)?;
        (!versions.is_empty()).then_some(Live { review: self, first, versions })
    }

    /// An entry's distinct versions, newest first.
    pub(super) fn versions(&self, id: &str) -> impl Iterator<Item = (&Revision, &Body)> + use<'_> {
        let heads = self.chains.get(id).into_iter().flat_map(|chain| &chain.versions);
        heads.map(|&index| &self.revisions[index]).filter_map(|head| Some((head, head.body.as_ref()?)))
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Live<'_>> {
        self.chains.keys().filter_map(|id| self.entry(id))
    }

    /// The entries of one kind, oldest first.
    pub(super) fn live<K: EntryKind>(&self) -> impl Iterator<Item = (Live<'_>, &K)> {
        self.entries().filter_map(|live| live.body().get().map(|entry| (live, entry)))
    }

    /// The version that is shown of an entry, if it is of this kind.
    pub(super) fn get<K: EntryKind>(&self, id: &str) -> Option<&K> {
        self.versions(id).next()?.1.get()
    }

    /// The heads that the layers are made of.
    pub(crate) fn overlaid(&self) -> impl Iterator<Item = &Revision> {
        self.heads().filter(|head| head.body.as_ref().is_some_and(|body| body.kind().is_in_layer()))
    }

    /// Finds what each entry points at in the session's report and source.
    pub(crate) fn place_in(&mut self, context: Context) {
        let placer = Placer::new(context);
        if self.late_seals.is_none() {
            self.late_seals.clone_from(&context.review.late_seals);
        }
        if self.live::<Conclusion>().next().is_some() {
            self.edition = context.review.edition.clone().or_else(|| Some(Arc::new(Edition::of(context.analysis))));
        }
        let mut places = HashMap::<Bookmark, Placed>::new();
        for head in self.heads() {
            for bookmark in head.body.iter().flat_map(Body::bookmarks) {
                // Entries with equal bookmarks can have different late seals, and one that has noticed a change prevails.
                let seal = self.seal(&head.entry, bookmark);
                let may_differ = |known: &Placed| known.standing == Standing::Current && seal != bookmark.seal.as_ref();
                if places.get(bookmark).is_none_or(may_differ) {
                    places.insert(bookmark.clone(), placer.place(bookmark, seal));
                }
            }
        }
        self.places = places;
    }

    /// Where a bookmark stands now. In a review that is not part of a session, it is unchecked.
    pub fn placed(&self, bookmark: &Bookmark) -> Placed {
        self.places.get(bookmark).cloned().unwrap_or_else(|| bookmark.unmoved(Standing::Unchecked))
    }
}
