//! Markdown, links and labelled fields as the model's blocks and records, whoever wrote them.

pub mod fields;
mod itemise;
mod links;
mod markdown;
mod page;
mod record;
mod unshown;

pub use itemise::itemised;
pub use links::{Linking, copied_text, link_matches, link_paths};
pub use markdown::{escaped, markdown_blocks, parse};
pub use page::Page;
pub use record::{Declaration, after_key, fingerprint, named_ids, quotes_in};
pub use unshown::Unshown;
