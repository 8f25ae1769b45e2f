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
    /// A message repeats words of the report, so it is put on one line and loses its middle if they are many.
    pub fn error(message: impl Into<String>) -> Self {
        const KEPT: usize = 300;
        let mut message = message.into();
        if message.len() > 3 * KEPT {
            let (head, tail) = (message.floor_char_boundary(KEPT), message.floor_char_boundary(message.len() - KEPT));
            message = format!("{}…{}", &message[..head], &message[tail..]);
        }
        Self { severity: Severity::Error, member: None, line: None, message: message.replace('\n', " "), hint: None }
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
