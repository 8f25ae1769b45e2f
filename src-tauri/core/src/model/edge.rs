//! Typed relations between records, each with the words that it rests on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Role;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum EdgeKind {
    PartOf,
    Supersedes,
    /// From a route to an object.
    Writes,
    /// From a route to an object.
    Reads,
    /// From a route or an object to the authority path that carries it.
    Reaches,
    /// From a route to a claim that the report assesses it against.
    Implements,
    /// Linked, with no known direction.
    Related,
    Conflicts,
    /// A mention that only tells two records apart. It is never drawn.
    Distinct,
}

impl EdgeKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::PartOf => "part-of",
            Self::Supersedes => "supersedes",
            Self::Writes => "writes",
            Self::Reads => "reads",
            Self::Reaches => "reaches",
            Self::Implements => "implements",
            Self::Related => "related",
            Self::Conflicts => "conflicts",
            Self::Distinct => "distinct",
        }
    }

    pub fn is_directed(self) -> bool {
        !matches!(self, Self::Related | Self::Conflicts | Self::Distinct)
    }
}

/// Who says so. The order runs from the weakest to the one that prevails.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    Suggested,
    Inferred,
    Stated,
    Analyst,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Self::Suggested => "suggested",
            Self::Inferred => "inferred",
            Self::Stated => "stated",
            Self::Analyst => "analyst",
        }
    }
}

/// One reason for an edge.
#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct Ground {
    pub basis: Basis,
    /// The rule that applied, in words.
    pub rule: String,
    pub member: Role,
    pub line: u32,
    /// The sentence, row or finding.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct Edge {
    /// Made of the kind and the two ends, so it is the same on every reading.
    pub id: String,
    pub from: String,
    pub to: String,
    pub kind: EdgeKind,
    /// The strongest basis among the grounds.
    pub basis: Basis,
    /// The text of the strongest ground.
    pub evidence: String,
    /// Strongest first.
    pub grounds: Vec<Ground>,
}

impl Edge {
    /// An edge with no direction gets its ends in one order: a route first, else alphabetical.
    pub fn new(kind: EdgeKind, from: &str, to: &str, ground: Ground) -> Self {
        let order = |id| (super::Kind::of(id) != Some(super::Kind::Route), id);
        let (from, to) = if kind.is_directed() || order(from) <= order(to) { (from, to) } else { (to, from) };
        Self {
            id: format!("{}:{from}>{to}", kind.name()),
            from: from.into(),
            to: to.into(),
            kind,
            basis: ground.basis,
            evidence: ground.text.clone(),
            grounds: vec![ground],
        }
    }

    pub fn add_ground(&mut self, ground: Ground) {
        if self.grounds.contains(&ground) {
            return;
        }
        let at = self.grounds.partition_point(|other| other.basis >= ground.basis);
        self.grounds.insert(at, ground);
        self.basis = self.grounds[0].basis;
        self.evidence.clone_from(&self.grounds[0].text);
    }

    /// The end that is not `id`.
    pub fn other(&self, id: &str) -> &str {
        if self.from == id { &self.to } else { &self.from }
    }
}
