//! Works out the text of a path, a query or a name, as far as the code shows it.

mod calls;
mod helpers;
mod speller;

pub use self::helpers::{Named, every_name, name_through_helpers};
use self::speller::Speller;
use super::program::Program;
use crate::index::{Node, Symbol};

/// What the system's folder for temporary files is spelled as.
pub const TEMPORARY_FOLDER: &str = "tmp";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece<'a> {
    /// With the expression that it is written in.
    Text(&'a str, Node),
    Unknown,
    /// The unknown value of this field, setting or top-level variable.
    Held(Node),
    /// An argument of this function: its callers know.
    Argument(Symbol),
    /// A text that stands in where some unknown value is absent.
    Fallback(&'a str, Node),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spelling<'a>(pub Vec<Piece<'a>>);

impl Spelling<'_> {
    /// With `gap` for each unknown piece.
    pub fn text(&self, gap: &str) -> String {
        let mut text = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(known, _) | Piece::Fallback(known, _) => text.push_str(known),
                _ if !text.ends_with(gap) => text.push_str(gap),
                _ => {}
            }
        }
        text
    }

    pub fn has_words(&self) -> bool {
        self.first_words().is_some()
    }

    /// The first expression that gives it letters.
    pub fn first_words(&self) -> Option<Node> {
        self.0.iter().find_map(|piece| match piece {
            Piece::Text(text, node) | Piece::Fallback(text, node) if text.contains(char::is_alphabetic) => Some(*node),
            _ => None,
        })
    }

    /// The function whose callers could fill its last such gap.
    pub fn asks(&self) -> Option<Symbol> {
        self.0.iter().rev().find_map(|piece| match piece {
            Piece::Argument(function) => Some(*function),
            _ => None,
        })
    }

    /// The last field or setting that stands for a gap.
    pub fn held(&self) -> Option<Node> {
        self.0.iter().rev().find_map(|piece| match piece {
            Piece::Held(node) => Some(*node),
            _ => None,
        })
    }
}

/// The texts that an expression may have. There is at least one.
pub fn spell<'a>(program: &Program<'a>, node: Node) -> Vec<Spelling<'a>> {
    Speller::new(program, &[]).spell(node)
}
