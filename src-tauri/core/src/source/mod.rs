//! Source files: their text, their lines and their colours.

mod file;
mod highlight;

pub use file::{Encoding, SourceFile};
pub use highlight::{Token, TokenKind, language};
