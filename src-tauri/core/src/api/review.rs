//! Commands for the analysts' own work.

use std::path::PathBuf;

use super::Call;
use super::registry::commands;
use crate::Result;
use crate::model::{Kind, Lines};
use crate::review::file::Imported;
use crate::review::{Change, DraftForm, Quote, ReviewView, Written};

commands! {
    review() -> ReviewView;
    write_review(changes: Vec<Change>) -> Written;
    author() -> String;
    draft_forms() -> Vec<DraftForm>;
    propose_id(kind: Kind, label: String) -> String;
    propose_quote(path: String, lines: Lines) -> Quote;
    export_review(path: PathBuf) -> usize;
    import_review(paths: Vec<PathBuf>) -> Imported;
    backup(path: PathBuf) -> ();
}

fn review(call: &Call) -> Result<ReviewView> {
    Ok(ReviewView::of(&*call.session()?))
}

fn write_review(call: &Call, changes: Vec<Change>) -> Result<Written> {
    call.app.write(&call.session()?.id, changes)
}

fn author(call: &Call) -> Result<String> {
    Ok(call.app.host.author.clone())
}

fn draft_forms(_: &Call) -> Result<Vec<DraftForm>> {
    Ok(Kind::ALL.map(DraftForm::of).into())
}

fn propose_id(call: &Call, kind: Kind, label: String) -> Result<String> {
    Ok(crate::review::propose_id(&*call.session()?, kind, &label))
}

fn propose_quote(call: &Call, path: String, lines: Lines) -> Result<Quote> {
    Quote::of(&*call.session()?, "", &path, lines)
}

fn export_review(call: &Call, path: PathBuf) -> Result<usize> {
    call.app.export_review(&*call.session()?, &path)
}

fn import_review(call: &Call, paths: Vec<PathBuf>) -> Result<Imported> {
    let session = call.session()?;
    call.app.import_review(&session, &call.app.read_reviews(&session, &paths)?)
}

fn backup(call: &Call, path: PathBuf) -> Result<()> {
    call.app.store.backup(&path)
}
