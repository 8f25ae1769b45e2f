//! Bringing the database to this version's schema.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::failure;
use crate::{Error, ErrorCode, Result};

/// In order. A released migration is never edited: add another.
pub const MIGRATIONS: &[&str] = &[include_str!("migrations/001_start.sql")];

pub fn migrate(connection: &mut Connection, path: &Path, migrations: &[&str]) -> Result<()> {
    let failed = |cause| failure(path, &cause);
    let version =
        |connection: &Connection| connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
    let found = version(connection).map_err(failed)? as usize;
    if found > migrations.len() {
        let message = format!("the database {} was written by a newer version of Loci", path.display());
        return Err(Error::new(ErrorCode::Store, message).hint("it was left untouched; update Loci to open it"));
    }
    if found == migrations.len() {
        return Ok(());
    }
    if found > 0 {
        connection
            .backup(rusqlite::MAIN_DB, path.with_extension(format!("v{found}.db")), None::<fn(_)>)
            .map_err(failed)?;
    }
    let mut apply = || {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another process may have got here first.
        for migration in migrations.iter().skip(version(&transaction)? as usize) {
            transaction.execute_batch(migration)?;
        }
        transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
        transaction.commit()
    };
    apply().map_err(failed)
}
