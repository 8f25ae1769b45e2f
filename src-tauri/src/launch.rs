//! What the window was asked to open.

use std::path::PathBuf;

use serde::Serialize;
use tauri::State;

/// Loci's window. With no report, it opens on its start screen.
#[derive(Clone, clap::Parser, Serialize)]
#[command(name = "loci-desktop", version)]
pub struct Launch {
    /// A set's folder, or members of one analysis
    #[arg(value_name = "REPORT")]
    paths: Vec<PathBuf>,
    /// The analysed repository
    #[arg(long, value_name = "PATH_OR_URL")]
    repo: Option<String>,
    /// The commit to read, instead of the one that the report names
    #[arg(long, value_name = "REV")]
    commit: Option<String>,
    /// Open a built-in sample
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = loci_core::samples::FIRST)]
    sample: Option<String>,
    /// Open on the library
    #[arg(long)]
    library: bool,
    /// The id of an analysis in the library, which is how `loci open` hands one over
    #[arg(long, hide = true)]
    analysis: Option<String>,
}

#[tauri::command]
pub fn launch(launch: State<Launch>) -> Launch {
    launch.inner().clone()
}
