//! What can be asked of an export. The dialog and `loci export` make the same request.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::scene::SceneRequest;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "ExportFormat")]
pub enum Format {
    #[default]
    Html,
    Pdf,
    Explorer,
    Markdown,
    Csv,
    Json,
    Svg,
    Png,
    Dot,
    Graphml,
    Codetour,
}

/// The choices that a format takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[ts(rename = "ExportOffers")]
pub struct Offers {
    pub records: bool,
    pub walkthrough: bool,
    pub notes: bool,
    pub context: bool,
    pub view: bool,
}

impl Format {
    pub const ALL: [Format; 11] = {
        use Format::*;
        [Html, Pdf, Explorer, Markdown, Csv, Json, Svg, Png, Dot, Graphml, Codetour]
    };

    /// Its name, and how the name of its file ends.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Html => ["html", ".html"],
            Self::Pdf => ["pdf", ".pdf"],
            Self::Explorer => ["explorer", "-explorer.html"],
            Self::Markdown => ["markdown", "-analysis"],
            Self::Csv => ["csv", ".csv"],
            Self::Json => ["json", ".json"],
            Self::Svg => ["svg", ".svg"],
            Self::Png => ["png", ".png"],
            Self::Dot => ["dot", ".dot"],
            Self::Graphml => ["graphml", ".graphml"],
            Self::Codetour => ["codetour", ".tour"],
        }
    }

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn ending(self) -> &'static str {
        self.words()[1]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    pub fn offers(self) -> Offers {
        use Format::*;
        let records = matches!(self, Html | Pdf | Csv | Json | Dot | Graphml);
        let view = matches!(self, Svg | Png | Dot | Graphml);
        Offers {
            records,
            walkthrough: records || self == Codetour,
            notes: !view && self != Codetour,
            context: matches!(self, Html | Pdf),
            view,
        }
    }
}

/// Which records go in.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, TS)]
#[serde(tag = "of", rename_all = "kebab-case")]
#[ts(rename = "ExportScope")]
pub enum Scope {
    #[default]
    All,
    Records {
        ids: Vec<String>,
    },
    /// One walkthrough, by id or title, with its minutes and the records that it visits.
    Walkthrough {
        name: String,
    },
}

#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(default)]
#[ts(rename = "ExportRequest")]
pub struct Request {
    pub format: Format,
    pub scope: Scope,
    /// Whose notes and verdicts go in. Without a list, everyone's.
    pub authors: Option<Vec<String>>,
    /// How many lines of source stand above and below each quote.
    pub context: u32,
    /// The view to draw. Without one, a picture shows the Map, and a graph file holds the records and all their edges.
    pub scene: Option<SceneRequest>,
}

impl Request {
    pub const CONTEXT: u32 = 3;

    pub fn new(format: Format) -> Self {
        Self { format, scope: Scope::All, authors: None, context: Self::CONTEXT, scene: None }
    }
}

impl Default for Request {
    fn default() -> Self {
        Self::new(Format::default())
    }
}
