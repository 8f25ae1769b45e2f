//! Commands for coding agents, and for the analysts who connect them.

use std::sync::Arc;

use super::Call;
use super::registry::commands;
use crate::Result;
use crate::analysis::Session;
pub use crate::app::Connection;
use crate::model::{Analysis, Lines};
pub use crate::review::{Batch, BatchView, Decision, Proposals, Receipt};
use crate::views::gaps;
pub use crate::views::gaps::{Arrow, Gaps};

commands! {
    agent_connection() -> Connection;
}

/// An analysis as an agent is shown it, which is without notes.
pub struct Briefing {
    pub analysis: Arc<Analysis>,
    /// The ids of the records that stand.
    pub live: Vec<String>,
    /// The objects that the Map shows as kept.
    pub kept: Vec<String>,
    pub rejected: Vec<Decision>,
}

pub fn agent_connection(call: &Call) -> Result<Connection> {
    Ok(call.app.connection(&*call.session()?))
}

pub fn briefing(call: &Call) -> Result<Briefing> {
    let session = call.session_with_code()?;
    let analysis = &session.analysis;
    let decisions = session.review.decisions(analysis).into_iter().map(|view| view.decision);
    Ok(Briefing {
        analysis: analysis.clone(),
        live: gaps::live(analysis).into_iter().map(String::from).collect(),
        kept: crate::scene::stores(analysis).into_iter().map(String::from).collect(),
        rejected: decisions.filter(|decision| !decision.accepted).collect(),
    })
}

pub fn gaps(call: &Call) -> Result<Vec<Gaps>> {
    let session = call.session_with_code()?;
    Ok(gaps::gaps(&session.analysis, &session.review))
}

/// As many of these lines as a file of the commit has, and how many it has in all.
pub fn lines(call: &Call, path: &str, [first, last]: Lines) -> Result<(Vec<String>, u32)> {
    let file = call.session()?.context().file_with(path, [first, first])?;
    Ok(((first..=last.min(file.line_count())).map(|number| file.line(number).into()).collect(), file.line_count()))
}

pub fn propose(call: &Call, batch: &Batch) -> Result<Receipt> {
    call.app.propose(&*session_for(call)?, batch)
}

pub fn proposals(call: &Call) -> Result<Proposals> {
    let session = session_for(call)?;
    Ok(session.review.proposals(&session.analysis))
}

/// Proposals can be about records that were found in the code. Only a report with no Map of its own has any, so
/// others need not wait for the index.
fn session_for(call: &Call) -> Result<Arc<Session>> {
    let session = call.session()?;
    if crate::discover::has_own_map(&session.report) { Ok(session) } else { call.session_with_code() }
}
