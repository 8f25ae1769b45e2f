//! Storing what analysts write.

use super::analyses::current_id;
use super::{Store, from_json, to_json};
use crate::Result;
use crate::review::Revision;

impl Store {
    pub fn revisions(&self, analysis: &str) -> Result<Vec<Revision>> {
        let sql = "SELECT revision FROM revisions WHERE analysis = ?1";
        self.read(|db| {
            db.prepare_cached(sql)?.query_map([current_id(db, analysis)?], |row| from_json(row, 0))?.collect()
        })
    }

    /// Revisions are only ever added, so their number tells whether anything has been written.
    pub fn revision_count(&self, analysis: &str) -> Result<u32> {
        let sql = "SELECT count(*) FROM revisions WHERE analysis = ?1";
        self.read(|db| db.prepare_cached(sql)?.query_row([current_id(db, analysis)?], |row| row.get(0)))
    }

    /// Adds those of `revisions` that are new, all or none, and returns how many they were.
    pub fn add_revisions(&self, analysis: &str, revisions: &[Revision]) -> Result<usize> {
        self.write(|db| {
            let analysis = &current_id(db, analysis)?;
            let mut insert = db.prepare_cached("INSERT OR IGNORE INTO revisions VALUES (?1, ?2, ?3)")?;
            revisions.iter().map(|revision| insert.execute([analysis, &revision.id, &to_json(revision)?])).sum()
        })
    }
}
