//! Copying the database while it is in use.

use std::path::Path;

use rusqlite::Connection;

use super::{Store, failure};
use crate::files::absolute;
use crate::{Error, Result};

impl Store {
    /// Copies everything that the user wrote to `to`, as one consistent database.
    pub fn backup(&self, to: &Path) -> Result<()> {
        if !self.path.exists() {
            return Err(Error::not_found(format!(
                "there is nothing to back up: {} does not exist",
                self.path.display()
            )));
        }
        if absolute(to) == absolute(&self.path) {
            return Err(Error::invalid("a backup cannot replace the database itself").hint("name another file"));
        }
        copy(&self.connect()?, &self.path, to)
    }
}

/// An earlier file at `to` stays until the copy is whole.
pub(super) fn copy(connection: &Connection, from: &Path, to: &Path) -> Result<()> {
    let failed = |cause| Error::io("write", to, cause);
    let target = absolute(to);
    if target.exists() && !target.is_file() {
        return Err(Error::io("write", to, "it is not a regular file"));
    }
    let folder = target.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).map_err(failed)?;
    let staging = tempfile::Builder::new().prefix(".loci-").tempfile_in(folder).map_err(failed)?;
    connection.execute("VACUUM INTO ?1", [staging.path().to_string_lossy()]).map_err(|cause| {
        match cause.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DatabaseCorrupt) => failure(from, &cause),
            _ => Error::io("write", to, cause),
        }
    })?;
    staging.as_file().sync_all().map_err(failed)?;
    staging.persist(&target).map(drop).map_err(|failure| failed(failure.error))
}
