//! Faults found while reading and verifying. None of them stops the rest from loading.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::Role;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, TS, JsonSchema)]
pub struct Problem {
    pub severity: Severity,
    pub member: Option<Role>,
    pub line: Option<u32>,
    pub message: String,
    pub hint: Option<String>,
}

impl Problem {
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, member: None, line: None, message: message.into(), hint: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    #[must_use]
    pub fn at(self, member: Role, line: u32) -> Self {
        Self { member: Some(member), line: Some(line), ..self }
    }

    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}
