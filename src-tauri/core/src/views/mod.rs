//! What the panes show, gathered from the model. Graphs are in [`crate::scene`].

pub mod candidates;
pub mod claims;
pub mod document;
pub mod dossier;
pub mod file;
pub mod find;
pub mod folder;
mod itemise;
pub mod overview;
