//! Layers made into one analysis: verified against the source, merged in order, and joined by edges.

mod dossier;
mod edges;
mod links;
mod merge;
mod network;
mod quote_start;
mod session;
mod verify;

pub use dossier::*;
pub use edges::{Names, cited_by, findings, lacks_directions, of_kind};
pub use network::{Network, Tie, flow};
pub use session::{Session, Source};
pub use verify::{holding, require_any_checked};

use crate::formats::Unverified;
use crate::model::{Analysis, Problem, ProblemCode, Subject};
use crate::source::{Choice, Repo, Snapshot};
use crate::util::distinct;
use crate::{Result, prose};

/// The commit to read: the one asked for, else the report's. Only a report that names none falls back
/// on a hash in its prose, and then on HEAD, with a warning.
pub fn choose_commit(subject: &Subject, repo: &Repo, asked: Option<&str>) -> Result<(Snapshot, Option<Problem>)> {
    let in_prose = || subject.commits_in_prose.iter().map(String::as_str).find(|hash| repo.resolve(hash).is_ok());
    let mut branches = subject.branches.iter().map(String::as_str);
    let branch = || branches.clone().find(|name| repo.resolve(name).is_ok()).or(branches.next());
    if let Some(revision) = asked.or(subject.commit.as_deref()).or_else(branch).or_else(in_prose) {
        let Choice { commit, remark } = repo.choose(revision)?;
        return Ok((
            Snapshot::new(repo.clone(), commit)?,
            remark.map(|remark| Problem::warning(ProblemCode::RevisionAmbiguous, remark)),
        ));
    }
    let head = repo.at("HEAD")?;
    let why = match subject.commits_in_prose.as_slice() {
        [] => "it names no commit".into(),
        hashes => format!("the repository does not hold {}, which its text names", hashes.join(" or ")),
    };
    let warning = Problem::warning(
        ProblemCode::Unpinned,
        format!("the analysis is unpinned: {why}, so HEAD ({}) is used", head.commit()),
    );
    Ok((head, Some(warning.hint("pin it with --commit, or choose a commit in the window"))))
}

/// Starts to compile, on a spare core, the patterns that [`of_report`] would otherwise wait for.
pub fn prepare() {
    rayon::spawn(edges::prepare);
}

/// The analysis that a report gives by itself.
pub fn of_report(Unverified { mut analysis, format }: Unverified, snapshot: Option<&Snapshot>) -> Result<Analysis> {
    let Analysis { subject, merged: layer, .. } = &mut analysis;
    if let Some(snapshot) = snapshot {
        links::adopt(subject, layer, snapshot);
    }
    verify::verify(layer, subject, snapshot);
    prose::link_paths(layer, snapshot);
    (format.assemble)(layer)?;
    layer.gather_mentions();
    layer.problems = distinct(std::mem::take(&mut layer.problems));
    layer.problems.sort_by_key(|problem| problem.severity);
    analysis.edges = edges::of(&analysis)?;
    Ok(at_commit(analysis, snapshot))
}

/// Notes in the analysis which commit it was checked at.
pub fn at_commit(mut analysis: Analysis, snapshot: Option<&Snapshot>) -> Analysis {
    if let Some(snapshot) = snapshot {
        analysis.commit = Some(snapshot.commit().to_string());
        analysis.remote = snapshot.repo().web_address();
    }
    analysis
}
