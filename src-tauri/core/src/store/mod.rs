//! The user's database: which analyses they have opened and everything that they wrote.
//! Nothing that Loci can recompute belongs here.

mod analyses;
mod identity;
mod migrate;
mod revisions;
mod settings;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use analyses::{Opening, Stored};
pub use identity::Identity;

use crate::util::lock;
use crate::{Error, ErrorCode, Result};

/// The file is made by the first write, so that reading leaves no trace.
pub struct Store {
    path: PathBuf,
    connection: Mutex<Option<Connection>>,
}

impl Store {
    pub fn new(home: &Path) -> Self {
        Self { path: home.join("loci.db"), connection: Mutex::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Runs queries that see one state of the database. With no database yet, the result is the default.
    pub fn read<T: Default>(&self, query: impl FnOnce(&Transaction) -> rusqlite::Result<T>) -> Result<T> {
        if !self.path.exists() {
            return Ok(T::default());
        }
        self.transact(TransactionBehavior::Deferred, query)
    }

    /// Makes changes wholly or not at all. They are on disk when this returns.
    pub fn write<T>(&self, change: impl FnOnce(&Transaction) -> rusqlite::Result<T>) -> Result<T> {
        let folder = self.path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, cause))?;
        self.transact(TransactionBehavior::Immediate, change)
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let mut slot = lock(&self.connection);
        let connection = match &mut *slot {
            Some(connection) => connection,
            None => slot.insert(self.connect()?),
        };
        let run = |transaction: Transaction| {
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        };
        connection.transaction_with_behavior(behavior).and_then(run).map_err(|cause| failure(&self.path, &cause))
    }

    fn connect(&self) -> Result<Connection> {
        let open = || {
            let connection = Connection::open(&self.path)?;
            connection.busy_timeout(Duration::from_secs(30))?;
            connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")?;
            Ok(connection)
        };
        let mut connection = open().map_err(|cause| failure(&self.path, &cause))?;
        migrate::migrate(&mut connection, &self.path, migrate::MIGRATIONS)?;
        Ok(connection)
    }
}

fn failure(path: &Path, cause: &rusqlite::Error) -> Error {
    use rusqlite::ErrorCode::{CannotOpen, DatabaseCorrupt, DiskFull, NotADatabase, ReadOnly, SystemIoFailure};
    let (what, hint) = match cause.sqlite_error_code() {
        Some(DatabaseCorrupt | NotADatabase) => {
            ("is damaged", "it was left untouched; restore a backup, or move it away to start afresh")
        }
        Some(DiskFull | SystemIoFailure) => ("cannot be written", "free some disk space and save again"),
        Some(ReadOnly | CannotOpen) => {
            ("cannot be written", "make its folder writable, or set LOCI_HOME to one that is")
        }
        _ => ("cannot be used", "try again"),
    };
    Error::new(ErrorCode::Store, format!("the database {} {what}: {cause}", path.display())).hint(hint)
}

fn to_json(value: &impl serde::Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))
}

fn from_json<T: serde::de::DeserializeOwned>(row: &rusqlite::Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|cause| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, cause.into()))
}
