//! What analysts write about a report. It is an overlay: the report itself is never changed.

mod note;
mod revision;

pub use note::{Note, NoteView, Target, Verdict};
pub use revision::{Body, Review, Revision};
