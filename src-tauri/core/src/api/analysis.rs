//! Commands that read the open analysis.

use serde::Serialize;
use ts_rs::TS;

use super::Call;
use super::registry::commands;
use crate::Result;
use crate::views::claims::{self, Claim};
use crate::views::document::{self, Document};
use crate::views::dossier::Dossier;
use crate::views::overview::Overview;

commands! {
    overview() -> Overview;
    pulse() -> Pulse;
    dossier(id: String) -> Dossier;
    documents() -> Vec<Document>;
    claims() -> Vec<Claim>;
}

/// What the window compares, now and then, to learn of changes made outside it.
#[derive(Serialize, TS)]
struct Pulse {
    revisions: usize,
    report_changed: bool,
}

fn overview(call: &Call) -> Result<Overview> {
    Ok(Overview::of(&*call.session()?))
}

fn pulse(call: &Call) -> Result<Pulse> {
    let session = call.session()?;
    Ok(Pulse { revisions: session.review.revisions().len(), report_changed: session.is_stale() })
}

fn dossier(call: &Call, id: String) -> Result<Dossier> {
    Ok(Dossier::of(&call.session()?.analysis, &id))
}

fn documents(call: &Call) -> Result<Vec<Document>> {
    Ok(document::documents(&call.session()?.analysis))
}

fn claims(call: &Call) -> Result<Vec<Claim>> {
    Ok(claims::claims(&call.session()?.analysis))
}
