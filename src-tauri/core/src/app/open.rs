//! Opening an analysis: reading its report, finding its source, and bringing back the work on it.

use std::path::Path;
use std::sync::Arc;

use super::identity::Identity;
use super::{App, samples, without_report};
use crate::analysis::{self, Session, Source};
use crate::files::absolute;
use crate::formats;
use crate::host::Host;
use crate::job::Job;
use crate::model::{Analysis, Input, Opening, Problem, ProblemCode};
use crate::review::{Review, Revision};
use crate::source::Repo;
use crate::source::fetch::{Remote, Want, fetch};
use crate::store::Stored;
use crate::{Error, ErrorCode, Result};

/// What opening an analysis may leave in the user's database.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    /// Its id, files, repository and commit, for the next time.
    Everything,
}

impl App {
    /// A repository or commit that cannot be had is no error here: see [`Session::failure`].
    pub(super) fn read(&self, opening: &Opening, keep: Keep, job: &Job) -> Result<Session> {
        job.step("Reading the report", None)?;
        let mut opening = Opening { inputs: opening.inputs.iter().map(absolute_input).collect(), ..opening.clone() };
        let file_times = file_times(&opening.inputs);
        let (mut report, format) = self.read_report(&mut opening, job)?;
        let identity = match keep {
            Keep::Nothing => self.identity_to_recognise(&report)?,
            Keep::Everything => Identity::of(&report),
        };
        let known = self.recognise(&identity)?;
        let source = self.find_source(&mut report, &mut opening, &known, job)?;

        job.step("Verifying quotes", None)?;
        let snapshot = source.snapshot.as_deref();
        let report = match format {
            Some(format) => analysis::of_report(formats::Unverified { analysis: report, format }, snapshot)?,
            None => analysis::at_commit(report, snapshot),
        };
        let mut session = Session::new(opening, report, source, file_times);
        let revisions = match keep {
            Keep::Nothing => self.look_up(&mut session, &identity, &known)?,
            Keep::Everything => self.keep(&mut session, &identity, &known)?,
        };
        self.with_sealed_review(&session, Review::new(revisions))
    }

    /// Reads a stored analysis, or the new run in its place. Another system's report there is an error.
    pub(crate) fn read_stored(&self, stored: &Stored, job: &Job) -> Result<Session> {
        let session = self.read(&self.reopening(stored)?, Keep::Nothing, job)?;
        let subject = &session.report.subject;
        // Copied text may be closer to another run of its system than to the one that it was stored with.
        if session.id == stored.id || subject.run_id.is_none() && subject.system == stored.system {
            return Ok(session);
        }
        if self.recognise(&Identity::of(&session.report))?.iter().any(|known| known.id == stored.id) {
            return Ok(session);
        }
        let run = subject.run_id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
        Err(Error::not_found(format!("another report has taken its place: {}{run}", subject.system))
            .hint("its notes are kept, and come back when its own report is opened"))
    }

    /// The report and its format or, with only a repository, an empty analysis of that.
    fn read_report(&self, opening: &mut Opening, job: &Job) -> Result<(Analysis, Option<&'static formats::Format>)> {
        if !opening.inputs.is_empty() {
            analysis::prepare();
            return formats::read(&opening.inputs).map(|read| (read.analysis, Some(read.format)));
        }
        let location = opening.repo.as_deref().ok_or_else(without_report::no_subject)?;
        let repo = open_repository(&self.host, location, opening.commit.as_deref(), job);
        Ok((without_report::analysis(&self.store, opening, repo)?, None))
    }

    /// Opens the named or remembered repository at the right commit, and leaves in `opening` what is to be remembered.
    fn find_source(&self, report: &mut Analysis, opening: &mut Opening, known: &[Stored], job: &Job) -> Result<Source> {
        let is_remembered = opening.repo.is_none();
        recall_source(opening, report, known);
        let mut source = Source::default();
        if let Some(location) = opening.repo.as_deref().filter(|_| !report.subject.is_capture) {
            let asked = opening.commit.as_deref();
            if Remote::is_meant(location) {
                formats::markdown::fit_to_address(report, location);
            }
            let opened = open_repository(&self.host, location, asked.or(report.commit.as_deref()), job);
            if let Ok(repo) = &opened {
                formats::markdown::fit_to_clone(report, repo);
            }
            match opened.and_then(|repo| analysis::choose_commit(&report.subject, source.repo.insert(repo), asked)) {
                Ok((snapshot, warning)) => {
                    report.problems.extend(warning);
                    source.snapshot = Some(Arc::new(snapshot));
                }
                Err(error) if error.code == ErrorCode::Cancelled => return Err(error),
                Err(error) => {
                    report.problems.extend(is_remembered.then(|| unusable_repository(&error)));
                    source.failure = Some(error);
                }
            }
        }
        without_local_paths(&mut report.problems, opening);
        make_lasting(opening, &source);
        Ok(source)
    }

    /// Gives the session the id that it has in the database, if any, and returns the work on it. Nothing is stored.
    fn look_up(&self, session: &mut Session, identity: &Identity, known: &[Stored]) -> Result<Vec<Revision>> {
        let Some(first) = known.first() else {
            let inherited =
                self.successor(identity)?.map(|successor| self.archive.revisions(&successor)).transpose()?;
            return Ok([inherited.unwrap_or_default(), samples::review(&session.report.subject)].concat());
        };
        session.id.clone_from(&first.id);
        Ok(known.iter().map(|stored| self.archive.revisions(&stored.id)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Stores the analysis, gives the session its id, and returns the work on it.
    fn keep(&self, session: &mut Session, identity: &Identity, known: &[Stored]) -> Result<Vec<Revision>> {
        let mut opening = session.opening.clone();
        // A wrong choice of repository must not replace one that worked.
        if session.failure.is_some()
            && let Some(earlier) = known.first().map(Stored::opening_now)
            && earlier.repo.is_some()
        {
            (opening.repo, opening.commit) = (earlier.repo, earlier.commit);
        }
        session.id = self.register(identity, &session.report, &opening, true)?;
        let shipped = samples::review(&session.report.subject);
        if !shipped.is_empty() {
            self.archive.add_revisions(&session.id, &shipped)?;
        }
        self.archive.revisions(&session.id)
    }
}

impl Session {
    /// Whether the report's files have changed on disk since they were read.
    pub fn is_stale(&self) -> bool {
        self.file_times != file_times(&self.opening.inputs)
    }
}

/// A branch moves and a relative path depends on the caller, so what they meant is what is kept.
fn make_lasting(opening: &mut Opening, source: &Source) {
    if let (Some(asked), Some(snapshot)) = (&mut opening.commit, &source.snapshot) {
        *asked = snapshot.commit().to_string();
    }
    if let Some(repo) = &source.repo {
        opening.repo = Some(repo.location().to_string_lossy().into());
    }
    // A URL is never kept, since opening the analysis again would then use the network unasked.
    if opening.repo.as_deref().is_some_and(Remote::is_meant) {
        opening.repo = None;
    }
}

fn absolute_input(input: &Input) -> Input {
    match input {
        // The folder is resolved but not the file, whose own name tells its role even if it is a link.
        Input::Path { path } if path.is_file() => {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            Input::path(absolute(folder).join(path.file_name().unwrap_or_default()))
        }
        Input::Path { path } => Input::path(absolute(path)),
        text => text.clone(),
    }
}

/// Fills in the remembered repository, and the remembered commit of a report that names none.
fn recall_source(opening: &mut Opening, report: &Analysis, known: &[Stored]) {
    let earlier = known.iter().map(Stored::opening_now).find(|earlier| earlier.repo.is_some());
    if let (None, Some(earlier)) = (&opening.repo, earlier) {
        opening.repo.clone_from(&earlier.repo);
        if opening.commit.is_none() && report.subject.commit.is_none() {
            opening.commit.clone_from(&earlier.commit);
        }
    }
}

/// The warning about a remembered repository. What git said of it is left out, since it may name any path.
fn unusable_repository(error: &Error) -> Problem {
    if error.code == ErrorCode::CommitAbsent {
        return Problem {
            hint: error.hint.clone(),
            ..Problem::warning(ProblemCode::RepositoryUnusable, &error.message)
        };
    }
    Problem::warning(ProblemCode::RepositoryUnusable, "cannot open the repository that was last used with this report")
        .hint("name it again with --repo, or choose it in the window")
}

/// Problems go into exports, so they give files and repositories by name, without the folders above.
fn without_local_paths(problems: &mut [Problem], opening: &Opening) {
    let places = opening.paths().chain(opening.repo.as_deref().map(Path::new));
    let folders = places.filter_map(Path::parent).filter(|folder| folder.is_absolute() && folder.parent().is_some());
    let mut folders: Vec<_> = folders.map(|folder| folder.join("").display().to_string()).collect();
    folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
    for problem in problems {
        for folder in &folders {
            problem.message = problem.message.replace(&format!(" {folder}"), " ");
        }
    }
}

fn open_repository(host: &Host, location: &str, commit: Option<&str>, job: &Job) -> Result<Repo> {
    match Remote::is_meant(location) {
        true => fetch(host, &Remote::typed(location)?, commit.map_or(Want::History, Want::Commit), job),
        false => Repo::open(&absolute(Path::new(location))),
    }
}

/// The sizes and times of a report's files, which tell whether it has been edited.
pub(crate) fn file_times(inputs: &[Input]) -> String {
    let paths = inputs.iter().filter_map(|input| if let Input::Path { path } = input { Some(path) } else { None });
    let files = paths.flat_map(|path| walkdir::WalkDir::new(path).max_depth(1).sort_by_file_name()).flatten();
    let is_text = |file: &walkdir::DirEntry| {
        file.depth() == 0 && !file.file_type().is_dir() || formats::is_report_name(&file.file_name().to_string_lossy())
    };
    let found = files.filter(is_text).filter_map(|file| Some((file.path().metadata().ok()?, file.into_path())));
    found.map(|(found, path)| format!("{path:?} {} {:?}\n", found.len(), found.modified().ok())).collect()
}
