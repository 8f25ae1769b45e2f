//! The files of one commit.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use git2::Oid;
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::Repo;
use crate::source::SourceFile;
use crate::util::lock;
use crate::{Result, limits};

/// How many bytes of source a snapshot keeps decoded.
const CACHE_BYTES: usize = 48 << 20;
const READ_AHEAD_FILES: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum EntryKind {
    Folder,
    File,
    Symlink,
    Submodule,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub name: String,
    pub kind: EntryKind,
    pub id: Oid,
}

/// Why a path gives no text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unreadable {
    NoSuchFile,
    Folder,
    Symlink,
    Submodule,
    /// A partial clone left the object out.
    NotDownloaded,
    LfsPointer,
    TooLarge,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchFile => f.write_str("is not in this commit"),
            Self::Folder => f.write_str("is a folder"),
            Self::Symlink => f.write_str("is a symbolic link, which Loci does not follow"),
            Self::Submodule => f.write_str("belongs to a submodule, which is another repository"),
            Self::NotDownloaded => f.write_str("is in the commit, but this copy of the repository lacks its contents"),
            Self::LfsPointer => f.write_str("is kept in Git LFS, so the commit holds only a pointer to it"),
            Self::TooLarge => {
                write!(
                    f,
                    "is larger than Loci's limit of {} MiB or {} lines",
                    limits::SOURCE_BYTES >> 20,
                    limits::SOURCE_LINES
                )
            }
        }
    }
}

pub struct Snapshot {
    repo: Repo,
    commit: Oid,
    root: Oid,
    folders: Mutex<HashMap<Oid, Arc<[Entry]>>>,
    files: Mutex<(usize, HashMap<Oid, Arc<SourceFile>>)>,
}

impl Snapshot {
    pub(crate) fn new(repo: Repo, commit: Oid) -> Result<Self> {
        let root = repo.git().find_commit(commit)?.tree_id();
        Ok(Self { repo, commit, root, folders: Mutex::default(), files: Mutex::default() })
    }

    pub fn repo(&self) -> &Repo {
        &self.repo
    }

    pub fn commit(&self) -> Oid {
        self.commit
    }

    /// A folder's entries, sorted by name. The root is `""`.
    pub fn folder(&self, path: &str) -> std::result::Result<Arc<[Entry]>, Unreadable> {
        self.entries(&self.entry(path)?)
    }

    fn entries(&self, folder: &Entry) -> std::result::Result<Arc<[Entry]>, Unreadable> {
        match folder.kind {
            EntryKind::Folder => {}
            EntryKind::File => return Err(Unreadable::NoSuchFile),
            EntryKind::Symlink => return Err(Unreadable::Symlink),
            EntryKind::Submodule => return Err(Unreadable::Submodule),
        }
        if let Some(known) = lock(&self.folders).get(&folder.id) {
            return Ok(known.clone());
        }
        let git = self.repo.git();
        let tree = git.find_tree(folder.id).map_err(|_| Unreadable::NotDownloaded)?;
        let entry = |entry: git2::TreeEntry| Entry {
            name: String::from_utf8_lossy(entry.name_bytes()).into(),
            id: entry.id(),
            kind: match entry.filemode() & 0o170_000 {
                0o040_000 => EntryKind::Folder,
                0o120_000 => EntryKind::Symlink,
                0o160_000 => EntryKind::Submodule,
                _ => EntryKind::File,
            },
        };
        let mut entries: Vec<_> = tree.iter().map(entry).collect();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(lock(&self.folders).entry(folder.id).or_insert(entries.into()).clone())
    }

    pub fn entry(&self, path: &str) -> std::result::Result<Entry, Unreadable> {
        let mut entry = Entry { name: String::new(), kind: EntryKind::Folder, id: self.root };
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let entries = self.entries(&entry)?;
            let index = entries.binary_search_by(|entry| entry.name.as_str().cmp(name));
            entry = entries[index.map_err(|_| Unreadable::NoSuchFile)?].clone();
        }
        Ok(entry)
    }

    pub fn is_file(&self, path: &str) -> bool {
        !path.starts_with('/') && self.entry(path).is_ok_and(|entry| entry.kind == EntryKind::File)
    }

    /// How many bytes a file has, without reading them.
    pub fn size(&self, path: &str) -> Option<usize> {
        let entry = self.entry(path).ok().filter(|entry| entry.kind == EntryKind::File)?;
        self.repo.blobs().size(entry.id).ok()
    }

    /// Calls `visit` with the path of each file, in order, for as long as it returns true.
    pub fn walk(&self, mut visit: impl FnMut(&str) -> bool) {
        let mut pending = vec![(String::new(), Entry { name: String::new(), kind: EntryKind::Folder, id: self.root })];
        // A few tree objects that repeat each other can stand for billions of paths.
        for _ in 0..limits::TREE_ENTRIES {
            let Some((path, entry)) = pending.pop() else { return };
            if entry.kind == EntryKind::File && !visit(&path) {
                return;
            }
            let prefix = if path.is_empty() { path } else { path + "/" };
            let children = self.entries(&entry).unwrap_or_default();
            pending.extend(children.iter().rev().map(|child| (format!("{prefix}{}", child.name), child.clone())));
        }
    }

    /// Makes the first small files among `paths` ready for searching, on every core. They all fit in the cache.
    pub fn read_ahead(&self, paths: &[&str]) {
        let is_small =
            |path: &&&str| self.size(path).is_some_and(|bytes| bytes <= CACHE_BYTES / (2 * READ_AHEAD_FILES));
        let small = paths.par_iter().take(READ_AHEAD_FILES).filter(is_small);
        small.filter_map(|path| self.file(path).ok()).for_each(|file| _ = file.haystack());
    }

    pub fn file(&self, path: &str) -> std::result::Result<Arc<SourceFile>, Unreadable> {
        let entry = self.entry(path)?;
        match entry.kind {
            EntryKind::File => {}
            EntryKind::Folder => return Err(Unreadable::Folder),
            EntryKind::Symlink => return Err(Unreadable::Symlink),
            EntryKind::Submodule => return Err(Unreadable::Submodule),
        }
        if let Some(known) = lock(&self.files).1.get(&entry.id) {
            return Ok(known.clone());
        }
        let file = Arc::new(self.repo.blobs().source(entry.id)?);
        let (held, files) = &mut *lock(&self.files);
        if *held > CACHE_BYTES {
            (*held, *files) = Default::default();
        }
        *held += file.text().len();
        files.insert(entry.id, file.clone());
        Ok(file)
    }
}
