//! Adding analyses to the library.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::catalogue::BATCH;
use super::shelf::{self, Contents};
use super::{collection, discover, index};
use crate::app::App;
use crate::fetch::Remote;
use crate::job::Job;
use crate::review::Review;
use crate::session::{Keep, Session};
use crate::store::{Identity, Opening};
use crate::{Error, ErrorCode, Result};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Added {
    pub id: String,
    pub system: String,
    pub records: u32,
    pub location: String,
    /// It was in the library already.
    pub updated: bool,
    /// Problems of severity error. They do not keep it out.
    pub errors: usize,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Refusal {
    pub location: String,
    pub failure: Error,
}

impl Refusal {
    pub(super) fn of(path: &Path, failure: Error) -> Self {
        Self { location: path.display().to_string(), failure }
    }
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Addition {
    pub added: Vec<Added>,
    pub refused: Vec<Refusal>,
    /// It was stopped early. What it had added stays.
    pub cancelled: bool,
}

/// Adds what each of `places` holds: a set, members, a folder tree of sets or the git URL of one.
/// `source` gives them its repository and commit.
pub fn add(app: &App, places: &[PathBuf], source: &Opening, job: &Job) -> Result<Addition> {
    let mut addition = Addition::default();
    match addition.run(app, places, source, job) {
        Err(error) if error.code == ErrorCode::Cancelled => Ok(Addition { cancelled: true, ..addition }),
        outcome => outcome.map(|()| addition),
    }
}

/// A failure that is not about one set, and so ends the whole addition.
fn is_fatal(error: &Error) -> bool {
    matches!(error.code, ErrorCode::Cancelled | ErrorCode::Store)
}

impl Addition {
    fn run(&mut self, app: &App, places: &[PathBuf], source: &Opening, job: &Job) -> Result<()> {
        let analyses = self.find(app, places, job)?;
        let mut taken = HashMap::new();
        for (number, batch) in analyses.chunks(BATCH).enumerate() {
            let done = number * BATCH;
            job.step(format!("Adding {} of {}", done + 1, analyses.len()), Some(done as f32 / analyses.len() as f32))?;
            // Only a lone analysis reports its own steps, such as a fetch.
            let inner = if analyses.len() == 1 { job.clone() } else { job.quiet() };
            let read: Vec<_> = batch.par_iter().map(|paths| read(app, paths, source, &inner)).collect();
            let mut shelves = Vec::new();
            for (paths, read) in batch.iter().zip(read) {
                match read.and_then(|read| register(app, read, &paths[0], &mut taken)) {
                    Ok((added, read)) => {
                        let review = Review::new(app.store.revisions(&added.id)?);
                        shelves.push((app.store.analysis(&added.id)?, read, review));
                        self.added.push(added);
                    }
                    Err(error) if is_fatal(&error) => return Err(error),
                    Err(error) => self.refused.push(Refusal::of(&paths[0], error)),
                }
            }
            let shelve = |db: &rusqlite::Transaction| {
                shelves.iter().try_for_each(|(stored, read, review)| {
                    shelf::put(db, stored, &shelf::basis(&stored.opening, &read.stamp), Ok(&read.contents), review)
                })
            };
            if !shelves.is_empty() {
                index::with(&app.host, |index| index.write(shelve))?;
            }
        }
        job.step("Added", Some(1.0))
    }

    fn find(&mut self, app: &App, places: &[PathBuf], job: &Job) -> Result<Vec<Vec<PathBuf>>> {
        let (mut paths, mut copies) = (Vec::new(), Vec::new());
        for place in places {
            let Some(address) = place.to_str().filter(|place| Remote::is_meant(place)) else {
                paths.push(place.clone());
                continue;
            };
            let shown = Remote::typed(address).map_or_else(|_| address.into(), |remote| remote.to_string());
            let copied = collection::copy(&app.host, address, job).unwrap_or_else(|error| vec![(shown, Err(error))]);
            for (location, copy) in copied {
                match copy {
                    Ok(folder) => copies.push(vec![folder]),
                    Err(error) if is_fatal(&error) => return Err(error),
                    Err(failure) => self.refused.push(Refusal { location, failure }),
                }
            }
        }
        job.step("Looking for analyses", None)?;
        let found = discover::discover(&paths, job)?;
        self.refused.extend(found.refused);
        Ok([found.analyses, copies].concat())
    }
}

struct Read {
    report: std::sync::Arc<crate::model::Analysis>,
    opening: Opening,
    stamp: String,
    identity: Identity,
    contents: Contents,
}

fn read(app: &App, paths: &[PathBuf], source: &Opening, job: &Job) -> Result<Read> {
    let opening = Opening { inputs: Opening::of(paths).inputs, ..source.clone() };
    let session = Session::open(&app.host, &app.store, &opening, Keep::Nothing, job)?;
    if let Some(failure) = session.failure.clone().filter(|_| source.repo.is_some() || source.commit.is_some()) {
        return Err(failure);
    }
    let (identity, contents) = (Identity::of(&session.report), Contents::of(&session));
    Ok(Read { report: session.report, opening: session.opening, stamp: session.stamp, identity, contents })
}

/// `taken` holds where each analysis of this addition was found.
fn register(app: &App, read: Read, path: &Path, taken: &mut HashMap<String, PathBuf>) -> Result<(Added, Read)> {
    let known = app.store.recognise(&read.identity)?;
    if let Some(first) = known.iter().find_map(|stored| taken.get(&stored.id)) {
        let message = format!("it is the same analysis as {}, which was added", first.display());
        return Err(Error::invalid(message).hint("add this copy alone to use it instead"));
    }
    let id = app.store.register(&app.host, &read.identity, &read.report, &read.opening, true)?;
    taken.insert(id.clone(), path.into());
    let added = Added {
        id,
        system: read.contents.system.clone(),
        records: read.contents.records,
        location: path.display().to_string(),
        updated: known.iter().any(|stored| stored.listed),
        errors: read.contents.summary.errors,
    };
    Ok((added, read))
}
