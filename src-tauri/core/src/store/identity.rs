//! Recognising an analysis that has been seen before.

use std::collections::BTreeSet;

use rayon::prelude::*;
use rusqlite::{Transaction, params};

use super::to_json;
use crate::model::{Analysis, Member, Role};
use crate::read::fingerprint;

/// How many of a member's marks are stored.
const KEPT_MARKS: usize = 24;
/// Shorter paragraphs, such as status lines, recur in unrelated reports.
const SHORTEST_PARAGRAPH: usize = 60;

/// An analysis is its run id. Text without one is known by a member that has the same title and
/// mostly the same paragraphs, which holds between Markdown and a copy of its page.
#[derive(Debug, Clone)]
pub struct Identity {
    pub run_id: Option<String>,
    pub marks: Vec<(Role, BTreeSet<String>)>,
}

fn marks(member: &Member) -> BTreeSet<String> {
    let paragraphs: Vec<_> = member.blocks.iter().filter_map(|block| Some(block.prose()?.plain())).collect();
    let telling: Vec<_> = paragraphs.iter().filter(|text| text.len() >= SHORTEST_PARAGRAPH).cloned().collect();
    let chosen = if telling.is_empty() { vec![paragraphs.concat()] } else { telling };
    chosen.iter().map(|text| fingerprint(&format!("{}\n{text}", member.title))).collect()
}

impl Identity {
    pub fn of(analysis: &Analysis) -> Self {
        // An overview is the same boilerplate in every run, so it counts only when it is alone.
        let telling =
            analysis.members.par_iter().filter(|member| member.role != Role::Overview || analysis.members.len() == 1);
        Self {
            run_id: analysis.subject.run_id.clone(),
            marks: telling.map(|member| (member.role, marks(member))).collect(),
        }
    }

    /// The ids of the stored analyses that are this one. The first is the one to keep, and only it may have a run id.
    pub(super) fn matches(&self, db: &Transaction) -> rusqlite::Result<Vec<String>> {
        let all: Vec<_> = self.marks.iter().flat_map(|(_, marks)| marks).collect();
        let mut query = db.prepare_cached(
            "WITH shared AS (
                 SELECT analysis, member, 1.0 * count(*) / (
                     SELECT count(*) FROM marks whole WHERE whole.analysis = marks.analysis AND whole.member = marks.member
                 ) AS share
                 FROM marks WHERE mark IN (SELECT value FROM json_each(?1)) GROUP BY analysis, member
             ), alike AS (SELECT analysis, max(share) AS share FROM shared WHERE share > 0.5 GROUP BY analysis)
             SELECT id, run_id IS NOT NULL FROM analyses LEFT JOIN alike ON analysis = id
             WHERE id IN (SELECT analysis FROM alike) AND (?2 IS NULL OR run_id IS NULL) OR run_id = ?2
             ORDER BY run_id IS NULL, share DESC, opened_at DESC",
        )?;
        let rows = query.query_map(params![to_json(&all)?, self.run_id], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let found: Vec<(String, bool)> = rows.collect::<rusqlite::Result<_>>()?;
        Ok(found
            .into_iter()
            .enumerate()
            .filter(|(index, (_, has_run))| *index == 0 || !has_run)
            .map(|(_, (id, _))| id)
            .collect())
    }

    pub(super) fn store_marks(&self, db: &Transaction, analysis: &str) -> rusqlite::Result<()> {
        for (role, marks) in &self.marks {
            db.prepare_cached("DELETE FROM marks WHERE analysis = ?1 AND member = ?2")?
                .execute([analysis, role.name()])?;
            for mark in marks.iter().take(KEPT_MARKS) {
                db.prepare_cached("INSERT INTO marks VALUES (?1, ?2, ?3)")?.execute([analysis, role.name(), mark])?;
            }
        }
        Ok(())
    }
}
