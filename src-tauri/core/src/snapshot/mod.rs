//! Read-only access to git objects. The working tree is never touched.

mod commits;
mod repo;
mod tree;

pub use commits::CommitInfo;
pub use repo::Repo;
pub use tree::{Entry, EntryKind, Snapshot, Unreadable};
