//! The commands that the interface calls. Each is listed once, with its types, and
//! `ui/src/backend/commands.ts` is generated from these lists.

mod analysis;
mod drift;
mod export;
mod fetch;
mod library;
mod registry;
mod review;
mod scene;
mod source;
mod start;

use std::sync::Arc;

use serde_json::Value;

pub use registry::typescript;

use crate::app::App;
use crate::job::Job;
use crate::session::Session;
use crate::{Error, Result};

const GROUPS: &[&[registry::Command]] = &[
    analysis::COMMANDS,
    review::COMMANDS,
    export::COMMANDS,
    drift::COMMANDS,
    fetch::COMMANDS,
    library::COMMANDS,
    scene::COMMANDS,
    source::COMMANDS,
    start::COMMANDS,
    // More groups go here.
];

/// What a command runs in.
pub struct Call<'a> {
    pub app: &'a App,
    /// The id of the analysis that the command is about, for those that are about one.
    pub analysis: Option<&'a str>,
    pub job: &'a Job,
}

impl Call<'_> {
    pub fn session(&self) -> Result<Arc<Session>> {
        self.app.session(self.analysis.ok_or_else(|| Error::invalid("no analysis is open"))?)
    }

    /// Runs the command `name`, and returns its reply as JSON.
    pub fn run(&self, name: &str, arguments: Value) -> Result<String> {
        let command = GROUPS.iter().copied().flatten().find(|command| command.name == name);
        (command.ok_or_else(|| Error::not_found(format!("there is no command {name}")))?.run)(self, arguments)
    }
}
