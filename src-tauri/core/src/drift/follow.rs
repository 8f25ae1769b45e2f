//! Following lines from one commit to another, across renames.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use git2::{Delta, DiffFindOptions};

use super::judge::{Fate, Versions};
use super::lines::Text;
use super::{Place, Suggestion, near};
use crate::Result;
use crate::job::Job;
use crate::source::{Snapshot, Unreadable};

/// A place is suggested from this likeness on.
const SUGGESTED_LIKENESS: f32 = 0.7;
const MOST_SUGGESTIONS: usize = 3;
/// How much source is read in search of suggestions. Changed files come first.
const SEARCHED_BYTES: usize = 16 << 20;
const RENAME_CANDIDATES: usize = 2_000;

#[derive(Default)]
struct Changes {
    renames: HashMap<String, String>,
    /// The paths that were added or edited.
    written: Vec<String>,
    /// Those that were deleted or renamed, in order.
    removed: Vec<String>,
}

pub struct Follower<'a> {
    from: &'a Snapshot,
    to: &'a Snapshot,
    changes: OnceCell<Changes>,
    versions: RefCell<HashMap<[String; 2], Rc<Versions>>>,
}

/// The file that holds some lines' successor, and their fate in it.
pub type Followed = std::result::Result<(String, Fate), Unreadable>;

impl<'a> Follower<'a> {
    pub fn new(from: &'a Snapshot, to: &'a Snapshot) -> Self {
        Self { from, to, changes: OnceCell::new(), versions: RefCell::default() }
    }

    pub fn follow(&self, place: &Place) -> Result<Followed> {
        let here = self.in_file(place, &place.path)?;
        if matches!(here, Ok((_, Fate::Kept(_) | Fate::Reshaped(_)))) {
            return Ok(here);
        }
        // A file that was renamed may have left a stub, or another file, under its old name.
        let Some(renamed) = self.renamed(&place.path) else { return Ok(here) };
        let there = self.in_file(place, renamed)?;
        Ok(if here.is_ok() && matches!(there, Ok((_, Fate::Deleted))) { here } else { there })
    }

    /// The name that a file was given. It takes a comparison of the whole trees.
    pub fn renamed(&self, path: &str) -> Option<&str> {
        self.changes().renames.get(path).map(String::as_str)
    }

    /// The new folder to which most files of one that is gone were moved, each under its own name.
    pub fn renamed_folder(&self, path: &str) -> Option<&str> {
        let (Changes { renames, removed, .. }, prefix) = (self.changes(), format!("{path}/"));
        let from_first = &removed[removed.partition_point(|file| *file < prefix)..];
        let files = &from_first[..from_first.partition_point(|file| file.starts_with(&prefix))];
        let mut taken = HashMap::<&str, usize>::new();
        for folder in files.iter().filter_map(|file| renames.get(file)?.strip_suffix(&file[path.len()..])) {
            *taken.entry(folder).or_default() += 1;
        }
        let (folder, _) = taken.into_iter().find(|(_, count)| count * 2 > files.len())?;
        self.from.entry(folder).is_err().then_some(folder)
    }

    fn in_file(&self, place: &Place, path: &str) -> Result<Followed> {
        let files = || {
            Ok((self.from.entry(&place.path)?, self.from.file(&place.path)?, self.to.entry(path)?, self.to.file(path)?))
        };
        let (old_entry, old, new_entry, new) = match files() {
            Ok(found) => found,
            Err(why) => return Ok(Err(why)),
        };
        if old_entry.id == new_entry.id {
            return Ok(Ok((path.into(), Fate::Kept(place.lines))));
        }
        let key = [place.path.clone(), path.into()];
        let known = self.versions.borrow().get(&key).cloned();
        let versions = match known {
            Some(known) => known,
            None => Rc::new(Versions::new(Rc::new(Text::new(&place.path, old)), Rc::new(Text::new(path, new)))?),
        };
        self.versions.borrow_mut().insert(key, versions.clone());
        Ok(Ok((path.into(), versions.fate(place.lines))))
    }

    /// Without the contents of some files, as in a partial clone, only unedited renames can be found.
    fn changes(&self) -> &Changes {
        self.changes.get_or_init(|| self.compare(false).or_else(|_| self.compare(true)).unwrap_or_default())
    }

    fn compare(&self, exact_only: bool) -> Result<Changes> {
        let git = self.to.repo().git();
        let (old, new) = (git.find_commit(self.from.commit())?.tree()?, git.find_commit(self.to.commit())?.tree()?);
        let mut diff = git.diff_tree_to_tree(Some(&old), Some(&new), None)?;
        let mut options = DiffFindOptions::new();
        options.renames(true).ignore_whitespace(true).rename_limit(RENAME_CANDIDATES).exact_match_only(exact_only);
        options.renames_from_rewrites(!exact_only);
        diff.find_similar(Some(&mut options))?;
        let mut changes = Changes::default();
        let path = |file: git2::DiffFile| String::from_utf8_lossy(file.path_bytes().unwrap_or_default()).into_owned();
        let removed = diff.deltas().filter(|delta| matches!(delta.status(), Delta::Deleted | Delta::Renamed));
        changes.removed = removed.map(|delta| path(delta.old_file())).collect();
        changes.removed.sort_unstable();
        for delta in diff.deltas().filter(|delta| delta.status() != Delta::Deleted) {
            if delta.status() == Delta::Renamed {
                changes.renames.insert(path(delta.old_file()), path(delta.new_file()));
            }
            changes.written.push(path(delta.new_file()));
        }
        Ok(changes)
    }

    /// For each of `lost`, the places in the new commit that are most like it.
    pub fn suggest(&self, lost: &[Place], job: &Job) -> Result<Vec<Vec<Suggestion>>> {
        let passage = |place: &Place| {
            let excerpt = self.from.file(&place.path).map(|file| file.excerpt(place.lines)).unwrap_or_default();
            (crate::source::normalise(&excerpt), excerpt.lines().filter(|line| !line.trim().is_empty()).count())
        };
        let passages: Vec<_> = lost.iter().map(passage).collect();
        let mut found = vec![Vec::new(); lost.len()];
        let mut read = 0;
        for path in self.searched(lost) {
            job.proceed()?;
            let Ok(file) = self.to.file(&path) else { continue };
            read += file.text().len();
            let text = Text::new(&path, file);
            for (index, (passage, height)) in passages.iter().enumerate() {
                if ending(&lost[index].path) != ending(&path) {
                    continue;
                }
                let mut places: Vec<_> = text.places(passage).into_iter().map(|lines| (lines, 1.0, true)).collect();
                if places.is_empty() {
                    let near = near::nearest(&text, 1..text.lines.len() as u32 + 1, passage, *height);
                    places.extend(near.filter(|near| near.1 >= SUGGESTED_LIKENESS).map(|near| (near.0, near.1, false)));
                }
                found[index].extend(places.into_iter().map(|(lines, likeness, identical)| Suggestion {
                    place: Place { path: path.clone(), lines },
                    likeness,
                    identical,
                }));
                found[index].sort_by(|a, b| b.identical.cmp(&a.identical).then(b.likeness.total_cmp(&a.likeness)));
                found[index].truncate(MOST_SUGGESTIONS);
            }
            if read > SEARCHED_BYTES {
                break;
            }
        }
        Ok(found)
    }

    /// The files of the same types as those that lost something.
    fn searched(&self, lost: &[Place]) -> Vec<String> {
        if lost.is_empty() {
            return Vec::new();
        }
        let endings: std::collections::HashSet<_> = lost.iter().map(|place| ending(&place.path)).collect();
        let mut paths: Vec<_> = lost.iter().map(|place| place.path.clone()).collect();
        paths.extend(self.changes().written.iter().cloned());
        self.to.walk(|path| {
            paths.push(path.into());
            true
        });
        paths.retain(|path| endings.contains(&ending(path)));
        crate::util::distinct(paths)
    }
}

fn ending(path: &str) -> Option<&std::ffi::OsStr> {
    std::path::Path::new(path).extension()
}
