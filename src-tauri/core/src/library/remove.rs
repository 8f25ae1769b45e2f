//! Taking analyses out of the library. Their files are never touched.

use crate::Result;
use crate::app::App;

/// Unless `with_work` is set, an analysis's notes and other work stay, and are there when it is added again.
pub fn remove(app: &App, ids: &[String], with_work: bool) -> Result<()> {
    ids.iter().try_for_each(|id| app.store.analysis(id).map(drop))?;
    let sql =
        if with_work { "DELETE FROM analyses WHERE id = ?1" } else { "UPDATE analyses SET listed = 0 WHERE id = ?1" };
    app.store.write(|db| ids.iter().try_for_each(|id| db.execute(sql, [id]).map(drop)))?;
    ids.iter().for_each(|id| app.close(id));
    // The index holds a copy of the notes, which should not outlast them.
    super::catalogue::consult(app, super::Check::Database, &crate::job::Job::default(), |_| Ok(()))
}
