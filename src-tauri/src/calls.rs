//! Running the core's commands on tokio's blocking threads, so that the window never waits.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use loci_core::api::App;
use loci_core::api::Call;
use loci_core::job::Job;
use loci_core::util::lock;
use loci_core::{Error, Result};
use serde_json::Value;
use tauri::State;
use tauri::async_runtime::{JoinHandle, spawn_blocking};
use tauri::ipc::Response;

use crate::heap;
use crate::window::{Event, Page};

#[derive(Clone)]
pub struct Core {
    app: Arc<App>,
    page: Page,
    /// The running jobs that the page watches, by the numbers that it knows them by.
    jobs: Arc<Mutex<HashMap<u32, Job>>>,
}

impl Core {
    pub fn new(app: App, page: Page) -> Self {
        Self { app: Arc::new(app), page, jobs: Arc::default() }
    }

    pub fn start(&self, name: String, analysis: Option<String>, args: Value, number: Option<u32>) -> Running {
        let job = number.map_or_else(Job::default, |number| {
            let page = self.page.clone();
            let job = Job::reporting(move |progress| _ = page.send(Event::Progress { job: number, progress }));
            lock(&self.jobs).insert(number, job.clone());
            job
        });
        let Self { app, jobs, .. } = self.clone();
        Running(spawn_blocking(move || {
            let reply = heap::trimmed_after(|| Call::new(&app, &job).about(analysis.as_deref()).run(&name, args));
            number.and_then(|number| lock(&jobs).remove(&number));
            reply
        }))
    }
}

pub struct Running(JoinHandle<Result<String>>);

impl Running {
    /// The reply as JSON. A panic ends this one command, and reaches the page as an error.
    pub async fn reply(self) -> Result<String> {
        self.0.await.map_err(Error::internal)?
    }
}

#[tauri::command]
pub async fn call(
    core: State<'_, Core>,
    name: String,
    analysis: Option<String>,
    args: Value,
    job: Option<u32>,
) -> Result<Response> {
    core.start(name, analysis, args, job).reply().await.map(Response::new)
}

#[tauri::command]
pub fn cancel(core: State<Core>, job: u32) {
    lock(&core.jobs).get(&job).inspect(|job| job.cancel());
}
