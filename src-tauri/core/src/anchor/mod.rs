//! Finding quotes in the frozen source.

mod haystack;
mod rendered;
mod verify;

pub use haystack::{BadRange, Haystack, normalise};
pub use verify::{holding, verify};
