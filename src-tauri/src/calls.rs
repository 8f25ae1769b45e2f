//! Running the core's commands on tokio's blocking threads, so that the window never waits.

use std::collections::HashMap;
use std::sync::Mutex;

use loci_core::api::Call;
use loci_core::app::App;
use loci_core::job::Job;
use loci_core::util::lock;
use loci_core::{Error, Result};
use serde_json::Value;
use tauri::ipc::Response;
use tauri::{AppHandle, Manager, State};

use crate::window::{Event, Page};

/// The running jobs that the page watches, by the numbers that it gave them.
#[derive(Default)]
pub struct Jobs(Mutex<HashMap<u32, Job>>);

#[tauri::command]
pub async fn call(
    handle: AppHandle,
    name: String,
    analysis: Option<String>,
    args: Value,
    job: Option<u32>,
) -> Result<Response> {
    let work = job.map_or_else(Job::default, |number| {
        let page = handle.clone();
        let work =
            Job::reporting(move |progress| _ = page.state::<Page>().send(Event::Progress { job: number, progress }));
        lock(&handle.state::<Jobs>().0).insert(number, work.clone());
        work
    });
    let worker = handle.clone();
    let run = move || Call { app: &worker.state::<App>(), analysis: analysis.as_deref(), job: &work }.run(&name, args);
    // A panic ends this one command, and reaches the page as an error.
    let reply = tokio::task::spawn_blocking(run).await.map_err(Error::internal);
    job.and_then(|number| lock(&handle.state::<Jobs>().0).remove(&number));
    reply?.map(Response::new)
}

#[tauri::command]
pub fn cancel(jobs: State<Jobs>, job: u32) {
    lock(&jobs.0).get(&job).inspect(|job| job.cancel());
}
