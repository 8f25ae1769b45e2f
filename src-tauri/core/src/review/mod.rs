//! What analysts write about a report. It makes a layer of its own: the report itself is never changed.
//!
//! Everything is stored as [`Revision`]s. A [`Review`] reads them, a [`Change`] makes new ones, and
//! [`file`] carries them between analysts.

mod archive;
mod authorship;
mod change;
mod conclusion;
mod context;
mod decision;
pub(crate) mod disputes;
mod draft;
mod edition;
mod erasure;
mod exported;
pub mod file;
mod imported;
mod kind;
mod layer;
mod lines;
mod minute;
mod narrow;
mod note;
mod proposals;
mod quote;
mod relocation;
mod resolution;
mod revision;
mod ruling;
mod seal;
mod step;
mod target;
mod undo;
mod unknown;
mod verdict;
mod walkthrough;
mod wording;
mod writer;

use serde::Serialize;
use ts_rs::TS;

pub use archive::Archive;
pub use change::{Change, Written};
pub use conclusion::{Conclusion, ConclusionView};
pub use context::Context;
pub use decision::{Decision, DecisionView};
pub use draft::{Draft, DraftField, DraftForm, DraftView, propose_id};
pub use edition::Edition;
pub(crate) use exported::{exported_decisions, is_placeholder, signature, without_exported_entries};
pub use imported::Imported;
pub use layer::DRAFTS;
pub(crate) use layer::layers;
pub use minute::{Minute, MinuteKind, MinuteView};
pub use note::{Message, Note, NoteView, Thread};
pub(crate) use proposals::receive;
pub use proposals::{
    Batch, BatchView, Dismissal, Proposal, ProposalState, ProposalView, Proposals, Proposed, Receipt, Refusal,
};
pub use quote::{Quote, QuoteView};
pub use relocation::{Relocation, quote_key};
pub use resolution::Resolution;
pub use revision::{Authorship, Review, Revision, Rival};
pub use ruling::{Outcome, Ruling, RulingView};
pub(crate) use seal::missing_seals;
pub use seal::{LateSeals, Seal};
pub use step::{Showing, Stage, Step, StepView};
pub(crate) use target::Placer;
pub use target::{Bookmark, Placed, Standing, Target};
pub use verdict::{Judgement, Tally, Verdict};
pub use walkthrough::{Walkthrough, WalkthroughView};
pub(crate) use writer::Writer;

// Each implements `kind::EntryKind` in its own file. A new one goes last.
kind::kinds! {
    Note(Note),
    Resolution(Resolution),
    Edge(Decision),
    Record(Draft),
    Quote(Quote),
    Walkthrough(Walkthrough),
    Step(Box<Step>),
    Minute(Minute),
    Relocation(Relocation),
    Find(Ruling),
    Proposal(Proposal),
    Dismissal(Dismissal),
    Conclusion(Conclusion),
}

/// All that the interface shows of a review.
#[derive(Debug, Clone, Serialize, TS)]
pub struct ReviewView {
    pub conclusions: Vec<ConclusionView>,
    pub threads: Vec<Thread>,
    pub verdicts: Vec<Judgement>,
    pub tally: Tally,
    pub decisions: Vec<DecisionView>,
    pub drafts: Vec<DraftView>,
    pub quotes: Vec<QuoteView>,
    pub rulings: Vec<RulingView>,
    pub proposals: Proposals,
    pub walkthroughs: Vec<WalkthroughView>,
    /// What to say about entries that a newer version wrote, if there are any.
    pub notice: Option<String>,
}

impl ReviewView {
    pub fn of(Context { report, analysis, review, .. }: Context) -> Self {
        Self {
            conclusions: review.conclusions(),
            threads: review.threads(),
            verdicts: review.verdicts(),
            tally: review.tally(analysis),
            decisions: review.decisions(analysis),
            drafts: review.drafts(report),
            quotes: review.quotes(analysis),
            rulings: review.rulings(),
            proposals: review.proposals(analysis),
            walkthroughs: review.walkthroughs(),
            notice: review.unknown_notice(),
        }
    }
}
