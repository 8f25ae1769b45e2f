//! One file of an analysis: its raw text and the blocks read from it.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Text;

/// A member's part in its set, in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Overview,
    Boundary,
    Runtime,
    Memory,
    Epistemic,
    Workflow,
    Reconciliation,
    MemoryProfile,
    Synthesis,
    ReportVerification,
    ProfileVerification,
    SynthesisVerification,
    /// Not a file of the report: it holds the records that analysts drafted.
    Draft,
}

impl Role {
    /// The roles of a whole set.
    pub const SET: [Role; 12] = [
        Role::Overview,
        Role::Boundary,
        Role::Runtime,
        Role::Memory,
        Role::Epistemic,
        Role::Workflow,
        Role::Reconciliation,
        Role::MemoryProfile,
        Role::Synthesis,
        Role::ReportVerification,
        Role::ProfileVerification,
        Role::SynthesisVerification,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Role::Overview => "overview",
            Role::Boundary => "boundary",
            Role::Runtime => "runtime",
            Role::Memory => "memory",
            Role::Epistemic => "epistemic",
            Role::Workflow => "workflow",
            Role::Reconciliation => "reconciliation",
            Role::MemoryProfile => "memory-profile",
            Role::Synthesis => "synthesis",
            Role::ReportVerification => "report-verification",
            Role::ProfileVerification => "profile-verification",
            Role::SynthesisVerification => "synthesis-verification",
            Role::Draft => "draft",
        }
    }

    /// The role that a set gives to this file name.
    pub fn of_file(file: &str) -> Option<Role> {
        let name = file.rsplit(['/', '\\']).next()?;
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        Self::SET.into_iter().find(|role| role.name().eq_ignore_ascii_case(stem))
    }

    /// The prefix of the ids that this member declares.
    pub fn prefix(self) -> Option<&'static str> {
        match self {
            Role::Runtime => Some("RT"),
            Role::Memory => Some("MEM"),
            Role::Epistemic => Some("EPI"),
            Role::Workflow => Some("WF"),
            _ => None,
        }
    }

    /// The member that should declare this id.
    pub fn declaring(id: &str) -> Option<Role> {
        let (prefix, _) = id.split_once('-')?;
        Self::SET.into_iter().find(|role| role.prefix() == Some(prefix))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Dialect {
    Current,
    Named,
    Numbered,
    /// Text copied from a rendered page.
    Copied,
}

/// The front-matter keys that Loci acts on. The rest stay in [`Member::front_matter`].
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Front {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub description: Option<String>,
    pub run_id: Option<String>,
    pub reviewed_boundary: Option<String>,
    pub source_identity: Option<String>,
    pub system: Option<String>,
    pub source: Option<FrontSource>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct FrontSource {
    pub kind: Option<String>,
    pub identity: Option<String>,
    pub revision: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Member {
    pub role: Role,
    /// The file's name, for messages.
    pub file: String,
    pub path: Option<PathBuf>,
    pub dialect: Dialect,
    pub title: String,
    /// The whole file, with `\n` line ends and no byte-order mark.
    pub text: String,
    pub front: Front,
    pub front_matter: serde_json::Map<String, serde_json::Value>,
    pub blocks: Vec<Block>,
}

impl Member {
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

/// A block of a member, with its 1-based first and last line there.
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

    /// The index of a quote's anchor.
    pub fn quote(&self) -> Option<usize> {
        if let Content::Quote { anchor } = self.content { Some(anchor) } else { None }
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

/// A piece of a member, and where it stands.
#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct Passage {
    pub member: Role,
    pub line: u32,
    pub text: Text,
}
