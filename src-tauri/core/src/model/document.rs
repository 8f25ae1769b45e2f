//! One text of an analysis, and the blocks that it is made of.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::{DocumentId, Origin, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Dialect {
    Current,
    Named,
    Numbered,
    /// Text copied from a rendered page.
    Copied,
    /// A whole analysis in one `result.md`.
    Result,
    /// Ordinary Markdown that links to code.
    Plain,
}

impl Dialect {
    /// Whether a document is a whole report, and no member of a set.
    pub fn stands_alone(self) -> bool {
        matches!(self, Self::Result | Self::Plain)
    }
}

#[derive(Debug, Clone)]
pub struct Document {
    pub id: DocumentId,
    pub origin: Origin,
    /// The file's name, for messages.
    pub file: String,
    pub path: Option<PathBuf>,
    pub dialect: Dialect,
    pub title: String,
    /// The whole file, with `\n` line ends and no byte-order mark. Only a report's documents have one.
    pub text: String,
    /// In any other document, each piece of Markdown that it was made of, with its first line.
    pub typed: Vec<(u32, String)>,
    pub front_matter: serde_json::Map<String, serde_json::Value>,
    pub blocks: Vec<Block>,
}

impl Document {
    /// A document that Loci writes for a source with no text of its own. It has no blocks yet.
    pub fn written(id: DocumentId, origin: Origin, title: &str) -> Self {
        Self {
            id,
            origin,
            file: format!("{id}.md"),
            path: None,
            dialect: Dialect::Current,
            title: title.into(),
            text: String::new(),
            typed: Vec::new(),
            front_matter: serde_json::Map::new(),
            blocks: Vec::new(),
        }
    }

    /// Each block with the name of the level-2 section that it is in.
    pub fn sectioned(&self) -> impl Iterator<Item = (&str, &Block)> {
        self.blocks.iter().scan("", |section, block| {
            if let Content::Heading { level: 2, slug, .. } = &block.content {
                *section = slug;
            }
            Some((*section, block))
        })
    }

    /// The blocks under the level-2 heading with this slug.
    pub fn section<'a>(&'a self, slug: &'a str) -> impl Iterator<Item = &'a Block> {
        self.sectioned().filter(move |(section, _)| *section == slug).map(|(_, block)| block).skip(1)
    }
}

/// A block of a document, with its 1-based first and last line there.
#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct Block {
    pub line: u32,
    pub end_line: u32,
    #[serde(flatten)]
    pub content: Content,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Content {
    Heading {
        level: u8,
        slug: String,
        text: Text,
    },
    Paragraph {
        text: Text,
    },
    /// A list item. `depth` starts at 0.
    Item {
        depth: u8,
        number: Option<u32>,
        text: Text,
    },
    Table {
        header: Vec<Text>,
        rows: Vec<Row>,
    },
    /// An attributed quote: an index into the analysis's anchors.
    Quote {
        anchor: usize,
    },
    /// Fenced code or a quotation with no attribution. Nothing checks it.
    Excerpt {
        code: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct Row {
    pub line: u32,
    pub cells: Vec<Text>,
}

impl Content {
    pub fn heading(level: u8, text: Text) -> Self {
        let words = text.plain().to_lowercase();
        let kept = words.trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        let slug = kept.map(|c| if c == ' ' { '-' } else { c }).collect();
        Content::Heading { level, slug, text }
    }
}

impl Block {
    /// The text of a paragraph or list item.
    pub fn prose(&self) -> Option<&Text> {
        match &self.content {
            Content::Paragraph { text } | Content::Item { text, .. } => Some(text),
            _ => None,
        }
    }

    /// Whether its writer set it off with `>`, as someone else's words.
    pub fn is_quotation(&self) -> bool {
        self.texts().iter().any(|(_, text)| text.0.iter().any(|run| run.quoted))
    }

    /// The index of a quote's anchor.
    pub fn quote(&self) -> Option<usize> {
        if let Content::Quote { anchor } = self.content { Some(anchor) } else { None }
    }

    /// The indexes of its anchors: its quote, or its links to code.
    pub fn anchors(&self) -> Vec<usize> {
        self.quote().into_iter().chain(self.texts().into_iter().flat_map(|(_, text)| text.anchors())).collect()
    }

    /// The rows of a table.
    pub fn rows(&self) -> &[Row] {
        if let Content::Table { rows, .. } = &self.content { rows } else { &[] }
    }

    /// Every piece of inline text, with its line.
    pub fn texts(&self) -> Vec<(u32, &Text)> {
        match &self.content {
            Content::Heading { text, .. } | Content::Paragraph { text } | Content::Item { text, .. } => {
                vec![(self.line, text)]
            }
            Content::Table { header, rows } => {
                let cells = rows.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell)));
                header.iter().map(|cell| (self.line, cell)).chain(cells).collect()
            }
            Content::Quote { .. } | Content::Excerpt { .. } => Vec::new(),
        }
    }

    pub fn texts_mut(&mut self) -> Vec<&mut Text> {
        match &mut self.content {
            Content::Heading { text, .. } | Content::Paragraph { text } | Content::Item { text, .. } => vec![text],
            Content::Table { header, rows } => {
                header.iter_mut().chain(rows.iter_mut().flat_map(|row| &mut row.cells)).collect()
            }
            Content::Quote { .. } | Content::Excerpt { .. } => Vec::new(),
        }
    }
}

/// A piece of a document, and where it stands.
#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct Passage {
    pub member: DocumentId,
    pub line: u32,
    pub text: Text,
}
