//! The arguments that name a report and its source.

use std::path::PathBuf;
use std::sync::Arc;

use loci_core::app::App;
use loci_core::session::{Keep, Session};
use loci_core::store::Opening;
use loci_core::{ErrorCode, Result};

use crate::terminal;

#[derive(clap::Args, Default)]
pub struct Source {
    /// The analysed repository: a checkout, a folder in one, a bare repository or a URL
    #[arg(long, value_name = "PATH_OR_URL")]
    pub repo: Option<String>,
    /// The commit to read, instead of the one that the report names
    #[arg(long, value_name = "REV")]
    pub commit: Option<String>,
}

#[derive(clap::Args)]
pub struct Report {
    /// A set's folder, or members of one analysis (.md, or .txt copied from a web page)
    #[arg(required = true, value_name = "REPORT")]
    pub paths: Vec<PathBuf>,
}

impl Report {
    /// Opens the report for work that needs no source, such as listing notes.
    pub fn open(&self, app: &App, keep: Keep) -> Result<Arc<Session>> {
        app.open(&Opening::of(&self.paths), keep, &terminal::job())
    }

    /// Opens the report with its source. A remembered repository that has since gone is only a warning.
    pub fn open_with(&self, app: &App, source: &Source, keep: Keep) -> Result<Arc<Session>> {
        let opening = Opening { repo: source.repo.clone(), commit: source.commit.clone(), ..Opening::of(&self.paths) };
        let session = app.open(&opening, keep, &terminal::job())?;
        match &session.failure {
            Some(failure) if source.repo.is_some() || failure.code == ErrorCode::CommitAbsent => Err(failure.clone()),
            _ => Ok(session),
        }
    }
}
