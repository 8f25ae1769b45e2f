//! Manual pages and shell completions, generated from the argument definitions.

use std::path::Path;

use clap::CommandFactory;
use loci_core::{Error, Result};

use crate::{Cli, Outcome, terminal};

pub const NOTES: &str = "\
Environment:
  LOCI_HOME    The data folder, instead of the system's
  LOCI_AUTHOR  The author of notes, instead of git's user.name

Exit status:
  0  Done
  1  `check` found an error, or `drift` a quote that is changed, ambiguous or gone
  2  The command could not run";

pub fn completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "loci", &mut script);
    terminal::write(&script).map(|()| Outcome::Done)
}

pub fn pages(folder: &Path) -> Result<Outcome> {
    let written = std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Cli::command(), folder));
    written.map(|()| Outcome::Done).map_err(|cause| Error::io("write", folder, cause))
}
