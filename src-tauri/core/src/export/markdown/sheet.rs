//! A member's text, cut into pieces at its blocks so that records and annotations can be put in.

use std::ops::Range;

use crate::model::{Block, Content, Document, Kind};
use crate::review::is_placeholder;

pub const RECORDS: &str = "Shared records";
pub const ANNOTATIONS: &str = "Annotations";
const NO_RECORDS: &str = "none declared in this member";

pub struct Piece {
    /// Its level and words, if it is a heading.
    pub heading: Option<(u8, String)>,
    /// With the line ends that follow it.
    pub text: String,
}

impl Piece {
    pub fn new(text: &str) -> Self {
        Self { heading: None, text: format!("{text}\n\n") }
    }

    pub fn heading(level: u8, words: &str) -> Self {
        Self { heading: Some((level, words.into())), ..Self::new(&format!("{} {words}", "#".repeat(level.into()))) }
    }

    fn is(&self, level: u8, words: &str) -> bool {
        self.heading.as_ref().is_some_and(|own| own.0 == level && own.1.eq_ignore_ascii_case(words))
    }
}

pub struct Sheet(pub Vec<Piece>);

impl Sheet {
    /// A member as it stands, to the byte.
    pub fn verbatim(member: &Document) -> Self {
        let lines: Vec<_> = member.text.split_inclusive('\n').collect();
        let start = |block: &Block| (block.line as usize - 1).min(lines.len());
        let ends = member.blocks.iter().map(start).chain([lines.len()]);
        let blocks = std::iter::once(None).chain(member.blocks.iter().map(Some));
        let piece = |(block, end): (Option<&Block>, usize)| Piece {
            heading: block.and_then(|block| match &block.content {
                Content::Heading { level, text, .. } => Some((*level, text.one_line())),
                _ => None,
            }),
            text: lines[block.map_or(0, start)..end].concat(),
        };
        Self(blocks.zip(ends).map(piece).collect())
    }

    /// The section that declares records, with none yet.
    pub fn empty_records() -> Vec<Piece> {
        let kinds =
            Kind::DECLARED.into_iter().flat_map(|kind| [Piece::heading(3, kind.heading()), Piece::new(NO_RECORDS)]);
        std::iter::once(Piece::heading(2, RECORDS)).chain(kinds).collect()
    }

    pub fn has(&self, section: &str) -> bool {
        self.under(0..self.0.len(), 2, section).is_some()
    }

    pub fn declare(&mut self, kind: Kind, declaration: &str) {
        let section = self.records();
        let place = self.under(section.clone(), 3, kind.heading()).unwrap_or_else(|| {
            let mut later = Kind::DECLARED.into_iter().filter(|other| *other > kind);
            let next = later.find_map(|other| self.under(section.clone(), 3, other.heading()));
            self.open(next.map_or(section.end, |next| next.start - 1), Piece::heading(3, kind.heading()))
        });
        self.append(place, declaration);
    }

    /// Puts a paragraph at the top of the records, where it belongs to none of them.
    pub fn preface_records(&mut self, text: &str) {
        let start = self.records().start;
        self.insert(start, Piece::new(text));
    }

    pub fn annotate(&mut self, annotations: &str) {
        let all = 0..self.0.len();
        let place = self.under(all.clone(), 2, ANNOTATIONS).unwrap_or_else(|| {
            let after_records = self.under(all.clone(), 2, RECORDS).map_or(all.end, |records| records.end);
            self.open(after_records, Piece::heading(2, ANNOTATIONS))
        });
        self.append(place, annotations);
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|piece| piece.text.as_str()).collect::<String>().trim_end().to_owned() + "\n"
    }

    fn records(&mut self) -> Range<usize> {
        let all = 0..self.0.len();
        self.under(all.clone(), 2, RECORDS).unwrap_or_else(|| {
            let at = self.under(all.clone(), 2, ANNOTATIONS).map_or(all.end, |annotations| annotations.start - 1);
            let pieces = Self::empty_records();
            let end = at + pieces.len();
            (at..).zip(pieces).for_each(|(at, piece)| self.insert(at, piece));
            at + 1..end
        })
    }

    /// The pieces under a heading that stands in `within`.
    fn under(&self, within: Range<usize>, level: u8, words: &str) -> Option<Range<usize>> {
        let start = within.clone().find(|&at| self.0[at].is(level, words))? + 1;
        let ends = |at: &usize| self.0[*at].heading.as_ref().is_some_and(|(other, _)| *other <= level);
        Some(start..(start..within.end).find(ends).unwrap_or(within.end))
    }

    fn open(&mut self, at: usize, heading: Piece) -> Range<usize> {
        self.insert(at, heading);
        at + 1..at + 1
    }

    /// Adds text at the end of `place`, and drops the words that said it was empty.
    fn append(&mut self, place: Range<usize>, text: &str) {
        self.insert(place.end, Piece::new(text));
        if !place.is_empty() && is_placeholder(self.0[place.start].text.trim_end()) {
            self.0.remove(place.start);
        }
    }

    fn insert(&mut self, at: usize, piece: Piece) {
        if let Some(before) = self.0[..at].last_mut() {
            before.text = before.text.trim_end().to_owned() + "\n\n";
        }
        self.0.insert(at, piece);
    }
}
