//! Checking the database, and bringing it to this version's schema.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::{backup, damaged, failure};
use crate::{Error, ErrorCode, Result};

/// In order. A released migration is never edited: add another.
pub const MIGRATIONS: &[&str] = &[include_str!("migrations/001_start.sql")];

/// The schema's version, unless it is later than the `known` one.
pub(super) fn version(connection: &Connection, path: &Path, known: usize) -> Result<usize> {
    let found = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    let found = found.map_err(|cause| failure(path, &cause))? as usize;
    if found > known {
        let message = format!("the database {} was written by a newer version of Loci", path.display());
        return Err(Error::new(ErrorCode::Store, message).hint("it was left untouched; update Loci to open it"));
    }
    Ok(found)
}

/// Upgrades wholly or not at all, after a backup. A newer or damaged database is refused untouched.
pub fn migrate(connection: &mut Connection, path: &Path, migrations: &[&str]) -> Result<()> {
    let failed = |cause| failure(path, &cause);
    let found = version(connection, path, migrations.len())?;
    let health: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).map_err(failed)?;
    if health != "ok" {
        return Err(damaged(path, health.lines().last().unwrap_or_default()));
    }
    if found == migrations.len() {
        return Ok(());
    }
    if found > 0 {
        backup::copy(connection, path, &path.with_extension(format!("v{found}.db")))?;
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    // Another process may have got here first.
    let found = version(&transaction, path, migrations.len())?;
    if found == 0
        && transaction.prepare("SELECT 1 FROM sqlite_schema").and_then(|mut q| q.exists([])).map_err(failed)?
    {
        return Err(damaged(path, "it holds tables that Loci did not make"));
    }
    migrations[found..].iter().try_for_each(|migration| transaction.execute_batch(migration)).map_err(failed)?;
    transaction.pragma_update(None, "user_version", migrations.len() as u32).map_err(failed)?;
    transaction.commit().map_err(failed)
}
