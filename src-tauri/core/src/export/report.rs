//! The one model that every format is written from: a session, narrowed by a request's choices.

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Request, Scope};
use crate::model::{Analysis, Anchor, Edge, Record, Role};
use crate::review::NoteView;
use crate::scene::{self, Scene, SceneRequest};
use crate::session::Session;
use crate::util::distinct;
use crate::{Error, Result, limits};

pub struct Report<'a> {
    pub session: &'a Session,
    pub analysis: &'a Analysis,
    pub request: &'a Request,
    pub provenance: Provenance,
    /// The chosen ids, or nothing if the whole analysis goes in.
    chosen: Option<IndexSet<String>>,
    pub notes: Vec<NoteView>,
}

/// Where an export's contents come from. It holds no path of the machine that made it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Provenance {
    /// The repository's address, or the name of its folder if there is none.
    pub repository: Option<String>,
    pub commit: Option<String>,
    /// The report's run id, else its title, and its files.
    pub report: String,
}

impl<'a> Report<'a> {
    pub fn new(session: &'a Session, request: &'a Request) -> Result<Self> {
        let analysis = &*session.analysis;
        limits::check("the request", request.context as usize, limits::CONTEXT_LINES, "lines of context")?;
        let offers = request.format.offers();
        let chosen = match &request.scope {
            Scope::All => None,
            Scope::Records { ids } if offers.records => {
                Some(ids.iter().map(|id| known(analysis, id)).collect::<Result<_>>()?)
            }
            _ => {
                let message = format!("the {} format cannot be limited to part of the analysis", request.format.name());
                return Err(Error::invalid(message).hint("html, pdf, csv, json, dot and graphml can"));
            }
        };
        let provenance = Provenance::of(session);
        let mut report = Self { session, analysis, request, provenance, chosen, notes: Vec::new() };
        let by_author = |note: &NoteView| request.authors.as_ref().is_none_or(|all| all.contains(&note.author));
        report.notes = session.review.notes().into_iter().filter(|n| by_author(n) && report.holds(&n.target)).collect();
        Ok(report)
    }

    pub fn is_whole(&self) -> bool {
        self.chosen.is_none()
    }

    pub fn holds(&self, id: &str) -> bool {
        self.chosen.as_ref().is_none_or(|chosen| chosen.contains(id))
    }

    pub fn records(&self) -> impl Iterator<Item = &'a Record> {
        self.analysis.records.values().filter(|record| self.holds(&record.id))
    }

    /// The records that go in although no loaded member declares them: those that are annotated or have notes.
    pub fn undeclared(&self) -> Vec<&str> {
        let annotated = self.analysis.annotations.iter().map(|annotation| annotation.target.as_str());
        let noted = self.notes.iter().map(|note| note.target.as_str());
        let ids = annotated.chain(noted).chain(self.chosen.iter().flatten().map(String::as_str));
        distinct(ids.filter(|id| self.holds(id) && !self.analysis.records.contains_key(*id)))
    }

    pub fn anchors(&self) -> impl Iterator<Item = &'a Anchor> {
        let held = |anchor: &&Anchor| self.is_whole() || anchor.subject().is_some_and(|id| self.holds(id));
        self.analysis.anchors.iter().filter(held)
    }

    /// The edges with at least one end among the chosen records.
    pub fn edges(&self) -> impl Iterator<Item = &'a Edge> {
        self.analysis.edges.iter().filter(|edge| self.holds(&edge.from) || self.holds(&edge.to))
    }

    /// The view that was asked for, else the Map.
    pub fn scene(&self) -> Result<Scene> {
        scene::build(self.analysis, self.request.scene.as_ref().unwrap_or(&SceneRequest::default()))
    }
}

/// The id of a record that the analysis declares or speaks of, spelled in any letter case.
pub fn known(analysis: &Analysis, id: &str) -> Result<String> {
    let id = crate::read::ids::any_case(id).unwrap_or_else(|| id.into());
    let known = analysis.records.contains_key(&id)
        || analysis.annotations.iter().any(|annotation| annotation.target == id)
        || analysis.edges.iter().any(|edge| edge.from == id || edge.to == id);
    let missing = format!("{} has no record {id}", analysis.subject.system);
    known.then_some(id).ok_or_else(|| Error::not_found(missing).hint("`loci check --json` lists its records"))
}

impl Provenance {
    fn of(session: &Session) -> Self {
        let Analysis { subject, members, commit, .. } = &*session.analysis;
        let members: Vec<_> = members.iter().filter(|member| member.role != Role::Draft).collect();
        let files = distinct(members.iter().map(|member| member.file.as_str())).join(", ");
        let report = match members.first() {
            Some(first) => format!("{} ({files})", subject.run_id.as_ref().unwrap_or(&first.title)),
            None => "none: written from scratch in Loci".into(),
        };
        let folder = || {
            let names = session.repo.as_ref()?.location().iter().rev().map(|name| name.to_string_lossy());
            names.into_iter().find(|name| name != ".git").map(String::from)
        };
        Self { repository: subject.url.clone().or_else(folder), commit: commit.clone(), report }
    }

    pub fn facts(&self) -> [(&'static str, &str); 3] {
        [
            ("Repository", self.repository.as_deref().unwrap_or("not known")),
            ("Commit", self.commit.as_deref().unwrap_or("not known")),
            ("Source report", &self.report),
        ]
    }

    /// All of it on one line, for formats with no room for more.
    pub fn line(&self) -> String {
        self.facts().map(|(name, value)| format!("{name}: {value}.")).join(" ")
    }
}
