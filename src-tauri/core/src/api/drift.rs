//! Commands that compare the analysed commit with another.

use super::Call;
use super::registry::commands;
use crate::Result;
use crate::drift::{self, Drift, Place, Sides};
use crate::snapshot::CommitInfo;

commands! {
    drift_targets() -> Vec<CommitInfo>;
    drift(to: String) -> Drift;
    drift_accept(to: String, anchor: usize, place: Option<Place>) -> ();
    drift_sides(to: String, old: String, new: String, line: Option<u32>) -> Sides;
}

/// How many references, and how many recent commits, are offered.
const TARGETS: usize = 60;

fn drift_targets(call: &Call) -> Result<Vec<CommitInfo>> {
    let session = call.session()?;
    let from = session.source()?;
    let mut commits = from.repo().commits(TARGETS)?;
    commits.retain(|commit| commit.id != from.commit().to_string());
    Ok(commits)
}

fn drift(call: &Call, to: String) -> Result<Drift> {
    Drift::of(&*call.session()?, to.trim(), call.job)
}

/// With no `place`, what was accepted is taken back.
fn drift_accept(call: &Call, to: String, anchor: usize, place: Option<Place>) -> Result<()> {
    let session = call.session()?;
    call.app.write(&session.id, drift::acceptance(&session, &to, anchor, place)?).map(drop)
}

fn drift_sides(call: &Call, to: String, old: String, new: String, line: Option<u32>) -> Result<Sides> {
    let session = call.session()?;
    let from = session.source()?;
    drift::sides((from, &old), (&drift::target(from, &to)?, &new), line)
}
