//! What changed in the code around the quotes. It is found by the code index, and only informs.

mod accesses;
mod commits;
mod functions;
mod helpers;
mod stores;

use serde::Serialize;
use ts_rs::TS;

pub use accesses::{AccessDrift, Spot, Usage};
pub use functions::{Edit, FunctionDrift};
pub use stores::StoreDrift;

use super::{Drift, Order};
use crate::Result;
use crate::discover::Code;
use crate::job::Job;
use crate::source::Snapshot;
use commits::Commits;

/// One of the two commits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, serde::Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "WhichCommit")]
pub enum Which {
    /// The analysed one.
    From,
    To,
}

impl Which {
    const BOTH: [Self; 2] = [Self::From, Self::To];

    pub(super) fn other(self) -> Self {
        if self == Self::From { Self::To } else { Self::From }
    }
}

/// From the older commit to the newer or, where neither is older, from the analysed one to the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "CodeChange")]
pub enum Change {
    Gained,
    Lost,
}

impl Change {
    /// Of something that only this commit has.
    fn of(only_in: Which, order: Order) -> Self {
        let later = if order == Order::Older { Which::From } else { Which::To };
        if only_in == later { Self::Gained } else { Self::Lost }
    }
}

#[derive(Debug, Clone, Default, Serialize, TS)]
#[ts(rename = "CodeDrift")]
pub struct Around {
    /// The stores that gained or lost something, the likeliest memory first.
    pub stores: Vec<StoreDrift>,
    /// The functions that changed around a quote which did not.
    pub functions: Vec<FunctionDrift>,
    /// Code that was not read whole in one of the commits. Nothing is said to be missing from it.
    pub unread: Vec<String>,
}

impl Around {
    /// Both pairs are of the analysed commit and then the other.
    pub fn of(drift: &Drift, snapshots: [&Snapshot; 2], codes: [&Code; 2], job: &Job) -> Result<Self> {
        job.step("Comparing the code", None)?;
        let commits = Commits::new(snapshots, codes, drift.order);
        Ok(Self {
            stores: stores::changed(&commits, job)?,
            functions: functions::changed(&commits, &drift.anchors, job)?,
            unread: commits.unread(),
        })
    }
}
