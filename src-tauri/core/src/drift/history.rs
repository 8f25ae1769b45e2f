//! Naming the commits that touched some lines.
//!
//! The lines are followed from the analysed commit straight to each commit on the way. One touched
//! them if they read differently there than in each of its parents, so a merge that only passes a
//! change on is not named, and neither is a commit that edits another part of the file.

use std::collections::HashMap;

use git2::{Oid, Sort};
use serde::Serialize;
use ts_rs::TS;

use super::Place;
use super::follow::Follower;
use super::judge::Fate;
use crate::Result;
use crate::anchor::normalise;
use crate::job::Job;
use crate::snapshot::{CommitInfo, Snapshot};

/// How many commits are examined on each side.
const MOST_COMMITS: usize = 5_000;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Touch {
    #[serde(flatten)]
    pub commit: CommitInfo,
    /// The analysed commit has this change, and the chosen one lacks it.
    pub undone: bool,
}

pub struct History<'a> {
    from: &'a Snapshot,
    /// Newest first, each with its parents and whether only the analysed commit has it.
    commits: Vec<(Oid, Vec<Oid>, bool)>,
    /// The repository is shallow, or the way is too long, so some commits may go unnamed.
    pub is_partial: bool,
}

impl<'a> History<'a> {
    pub fn between(from: &'a Snapshot, to: &Snapshot) -> Self {
        let git = from.repo().git();
        let mut history = Self { from, commits: Vec::new(), is_partial: false };
        for (tip, base, undone) in [(to.commit(), from.commit(), false), (from.commit(), to.commit(), true)] {
            let mut side = || -> Result<bool> {
                let mut walk = git.revwalk()?;
                walk.set_sorting(Sort::TOPOLOGICAL | Sort::TIME)?;
                walk.push(tip)?;
                walk.hide(base)?;
                let mut is_whole = true;
                for id in walk.by_ref().take(MOST_COMMITS) {
                    let commit = git.find_commit(id?)?;
                    match commit.parent_count() {
                        0 => is_whole &= !git.is_shallow(),
                        _ => history.commits.push((commit.id(), commit.parent_ids().collect(), undone)),
                    }
                }
                Ok(is_whole && walk.next().is_none())
            };
            let is_whole = side().unwrap_or(false);
            history.is_partial |= !is_whole;
        }
        history
    }

    /// For each place, the commits that touched it. Beside a place is its file's name in the chosen commit.
    pub fn touches(&self, places: &[(Place, String)], job: &Job) -> Result<Vec<Vec<Touch>>> {
        let mut readings = Readings { from: self.from, places, by_commit: HashMap::new(), by_file: HashMap::new() };
        let mut touches = vec![Vec::new(); places.len()];
        for (done, (id, parents, undone)) in self.commits.iter().enumerate().filter(|_| !places.is_empty()) {
            job.step("Reading the history", Some(done as f32 / self.commits.len() as f32))?;
            let here = readings.at(*id)?;
            let before = parents.iter().map(|parent| readings.at(*parent)).collect::<Result<Vec<_>>>()?;
            for (index, reading) in here.iter().enumerate() {
                if reading.is_some() && before.iter().all(|parent| parent[index].is_some() && parent[index] != *reading)
                {
                    touches[index].push(Touch { commit: self.from.repo().describe(*id)?, undone: *undone });
                }
            }
        }
        Ok(touches)
    }
}

/// What stands for a place in some commit. It is empty if nothing does, and `None` if that cannot be read.
type Reading = Option<std::rc::Rc<str>>;

struct Readings<'a> {
    from: &'a Snapshot,
    places: &'a [(Place, String)],
    by_commit: HashMap<Oid, Vec<Reading>>,
    /// By the place and the contents of its file under either name. Most commits change neither.
    by_file: HashMap<(usize, [Option<Oid>; 2]), Reading>,
}

impl Readings<'_> {
    fn at(&mut self, commit: Oid) -> Result<Vec<Reading>> {
        if let Some(known) = self.by_commit.get(&commit) {
            return Ok(known.clone());
        }
        let Ok(snapshot) = self.from.repo().at(&commit.to_string()) else { return Ok(vec![None; self.places.len()]) };
        let follower = Follower::new(self.from, &snapshot);
        let mut readings = Vec::new();
        for (index, (place, later)) in self.places.iter().enumerate() {
            let files = [&place.path, later].map(|path| snapshot.entry(path).ok().map(|entry| entry.id));
            // A file that is under neither name may be under a third, unless it ends up deleted.
            let is_between_names = files == [None, None] && place.path != *later;
            if is_between_names || !self.by_file.contains_key(&(index, files)) {
                let followed = match files {
                    [None, Some(_)] => follower.in_file(place, later)?,
                    _ => follower.follow(place)?,
                };
                let reading = match followed {
                    Ok((path, Fate::Kept(lines) | Fate::Edited(lines))) => {
                        snapshot.file(&path).ok().map(|file| normalise(&file.excerpt(lines)))
                    }
                    Ok((_, Fate::Unclear(places))) => Some(format!("\n{}", places.len())),
                    Err(why) if !super::is_gone(why) => None,
                    _ => Some(String::new()),
                };
                self.by_file.insert((index, files), reading.map(Into::into));
            }
            readings.push(self.by_file[&(index, files)].clone());
        }
        self.by_commit.insert(commit, readings.clone());
        Ok(readings)
    }
}
