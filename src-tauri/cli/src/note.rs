//! `loci note`

use loci_core::Result;
use loci_core::app::App;
use loci_core::review::{Body, Note, Revision, Verdict};
use loci_core::session::Keep;

use crate::report::Report;
use crate::{Outcome, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a note on a record, and print the note's id
    Add {
        #[command(flatten)]
        report: Report,
        #[arg(long, value_name = "ID")]
        record: String,
        /// The note, in Markdown
        #[arg(long, allow_hyphen_values = true)]
        text: String,
        #[arg(long, value_parser = ["confirmed", "disputed", "question"])]
        verdict: Option<String>,
    },
    /// List the notes on an analysis
    List {
        #[command(flatten)]
        report: Report,
        #[arg(long)]
        json: bool,
    },
}

pub fn run(app: &App, command: Command) -> Result<Outcome> {
    match command {
        Command::Add { report, record, text, verdict } => {
            let verdict: Option<Verdict> = verdict.and_then(|name| serde_json::from_value(name.into()).ok());
            let session = report.open(app, Keep::Identity)?;
            let revision =
                Revision::first(&app.host, Body::Note(Note::on_record(&session.analysis, &record, &text, verdict)?));
            app.store.add_revisions(&session.id, std::slice::from_ref(&revision))?;
            terminal::print([revision.entry])?;
        }
        Command::List { report, json: true } => terminal::print_json(&report.open(app, Keep::Nothing)?.review.notes())?,
        Command::List { report, json: false } => {
            let notes = report.open(app, Keep::Nothing)?.review.notes();
            terminal::print(notes.iter().map(|note| format!("{} ({}): {}", note.target, note.author, note.text)))?;
        }
    }
    Ok(Outcome::Done)
}
