//! A file of a set, while it is being read.

use std::path::PathBuf;

use serde::Deserialize;

use super::Role;
use crate::model::{Block, Dialect, Document, Origin};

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
    pub evidence_tier: Option<String>,
}

impl Front {
    pub fn is_doc_grounded(&self) -> bool {
        self.evidence_tier.as_deref().is_some_and(|tier| tier.trim().eq_ignore_ascii_case("doc-grounded"))
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct FrontSource {
    pub kind: Option<String>,
    pub identity: Option<String>,
    pub revision: Option<String>,
}

pub struct Member {
    pub role: Role,
    pub file: String,
    pub path: Option<PathBuf>,
    pub dialect: Dialect,
    pub title: String,
    pub text: String,
    pub front: Front,
    pub front_matter: serde_json::Map<String, serde_json::Value>,
}

impl Member {
    pub fn into_document(self, blocks: Vec<Block>) -> Document {
        let Self { role, file, path, dialect, title, text, front_matter, .. } = self;
        let (id, origin) = (role.id(), Origin::Report);
        Document { id, origin, file, path, dialect, title, text, typed: Vec::new(), front_matter, blocks }
    }
}
