//! Reads a commit's source: its symbols, and the stores that it keeps.
//!
//! Each file is lowered to one [`form`] that is the same for all languages. The [`Index`] joins the forms.

mod cores;
pub mod discover;
pub mod form;
pub mod index;
mod language;
pub mod query;
pub mod source;

pub use index::Index;
