//! Opening a repository and resolving a commit in it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use git2::{Oid, Repository};

use super::Snapshot;
use crate::util::lock;
use crate::{Error, ErrorCode, Result};

#[derive(Clone)]
pub struct Repo {
    git: Arc<Mutex<Repository>>,
    location: PathBuf,
}

impl From<git2::Error> for Error {
    fn from(cause: git2::Error) -> Self {
        Error::new(ErrorCode::Repository, format!("git: {}", cause.message()))
    }
}

impl Repo {
    /// Opens a checkout, any folder inside one, or a bare repository.
    pub fn open(path: &Path) -> Result<Self> {
        let git = Repository::discover(path).map_err(|cause| refusal(path, &cause))?;
        // A `.git` folder that was moved still claims the folder around it, from which it cannot be found again.
        let checkout = git.workdir().filter(|folder| folder.join(".git").exists());
        let location = checkout.unwrap_or(git.path()).components().collect();
        Ok(Self { git: Arc::new(Mutex::new(git)), location })
    }

    pub fn location(&self) -> &Path {
        &self.location
    }

    /// The underlying repository, for reading only. Drop it before calling anything else on this one.
    pub fn git(&self) -> MutexGuard<'_, Repository> {
        lock(&self.git)
    }

    /// The commit that a hash, branch, tag or other revision names.
    pub fn resolve(&self, revision: &str) -> Result<Oid> {
        let git = self.git();
        let commit = git.revparse_single(revision).and_then(|object| object.peel_to_commit());
        commit.map(|commit| commit.id()).map_err(|_| {
            let message = format!("the repository at {} does not hold commit {revision}", self.location.display());
            Error::new(ErrorCode::CommitAbsent, message).hint("fetch that commit, or choose another with --commit")
        })
    }

    pub fn at(&self, revision: &str) -> Result<Snapshot> {
        Snapshot::new(self.clone(), self.resolve(revision)?)
    }

    /// The address of the remote `origin`, if there is one.
    pub fn origin(&self) -> Option<String> {
        Some(self.git().find_remote("origin").ok()?.url().ok()?.into())
    }

    /// That address if it is on the web, without the password or token that it can hold, since exports print it.
    pub fn web_address(&self) -> Option<String> {
        let url = url::Url::parse(&self.origin()?).ok().filter(|url| url.scheme() == "https")?;
        Some(format!("https://{}{}", url.host_str()?, url.path()))
    }
}

fn refusal(path: &Path, cause: &git2::Error) -> Error {
    let said = cause.message().to_lowercase();
    let (why, hint) = if said.contains("sha256") || said.contains("objectformat") {
        ("it names objects by SHA-256, which Loci cannot read", "use a SHA-1 copy of the repository")
    } else if said.contains("refstorage") || said.contains("reftable") {
        ("it keeps its references in a reftable, which Loci cannot read", "clone it with --ref-format=files")
    } else if said.contains("partialclone") {
        ("it is a partial clone of the old kind, which Loci cannot read", "clone it again with a current git")
    } else if !path.exists() {
        ("there is no such folder", "if the repository has moved, choose it again")
    } else if cause.code() == git2::ErrorCode::NotFound {
        ("it is not in a git repository", "Loci reads a frozen commit, so it needs a clone and not a copy of the files")
    } else {
        (cause.message(), "check that `git log` works there")
    };
    Error::new(ErrorCode::Repository, format!("cannot open the repository at {}: {why}", path.display())).hint(hint)
}
