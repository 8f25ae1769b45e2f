//! The authority-route ledger and the source register.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::{DocumentId, Text};

/// The ledger's columns, in the format's order.
pub const LEDGER_COLUMNS: [&str; 17] = [
    "Route",
    "Function",
    "Architectural status",
    "Object",
    "Content relation",
    "Check target",
    "Evaluator",
    "Timing",
    "Result",
    "Implemented force",
    "Epistemic authority",
    "Operational authority",
    "Authority path",
    "Evidence",
    "Claims",
    "Mismatch",
    "Gap or limit",
];

/// Positions in [`LEDGER_COLUMNS`].
pub mod column {
    pub const ROUTE: usize = 0;
    pub const FUNCTION: usize = 1;
    pub const STATUS: usize = 2;
    pub const OBJECT: usize = 3;
    pub const RELATION: usize = 4;
    pub const TARGET: usize = 5;
    /// Those that say what the route does: its content relation, target, result and force.
    pub const EFFECTS: [usize; 4] = [RELATION, TARGET, 8, 9];
    pub const PATH: usize = 12;
    pub const CLAIMS: usize = 14;
    pub const MISMATCH: usize = 15;
    pub const GAP: usize = 16;
}

/// A row of the ledger, read from a table or a block. It always has 17 cells.
#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct LedgerRow {
    pub member: DocumentId,
    pub line: u32,
    pub cells: Vec<Text>,
}

impl LedgerRow {
    /// A cell's text in lower case, for comparing with the format's fixed words.
    pub fn word(&self, column: usize) -> String {
        self.cells[column].one_line().trim_end_matches('.').to_lowercase()
    }

    pub fn has_mismatch(&self) -> bool {
        !matches!(self.word(column::MISMATCH).as_str(), "" | "none")
    }
}

/// A row of the source register.
#[derive(Debug, Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct RegisteredSource {
    pub id: String,
    pub kind: String,
    pub identity: String,
    pub revision: String,
    pub layers: Vec<String>,
    pub scope: Text,
    pub anchors: Text,
    pub gaps: Text,
}
