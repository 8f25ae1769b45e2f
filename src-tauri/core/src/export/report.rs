//! The one model that every format is written from: a session, narrowed by a request's choices.

use indexmap::IndexSet;

use super::{Format, Request, Scope};
use crate::analysis::Session;
use crate::model::{Account, Analysis, Anchor, Edge, Origin, Record, Tally};
use crate::review::{ConclusionView, DecisionView, Judgement, Placed, Standing, Target, Thread, WalkthroughView};
use crate::scene::{self, Scene, SceneRequest};
use crate::util::{counted, distinct};
use crate::views::tour;
use crate::{Error, Result, limits};

/// The name of the walkthrough that Loci drafts.
pub const DRAFTED: &str = "drafted";

pub struct Report<'a> {
    pub session: &'a Session,
    pub analysis: &'a Analysis,
    pub request: &'a Request,
    pub format: &'static Format,
    pub provenance: Provenance,
    /// The chosen ids, or nothing if the whole analysis goes in.
    chosen: Option<IndexSet<String>>,
    /// They are about the whole analysis, so an extract has none.
    pub conclusions: Vec<ConclusionView>,
    pub threads: Vec<Thread>,
    pub verdicts: Vec<Judgement>,
    pub decisions: Vec<DecisionView>,
    /// All of them, the chosen one, or none if records were chosen.
    pub walkthroughs: Vec<WalkthroughView>,
    /// The one that was chosen.
    pub walkthrough: Option<WalkthroughView>,
}

/// Where an export's contents come from. It holds no path of the machine that made it.
pub struct Provenance {
    /// The repository's address, or the name of its folder if there is none.
    pub repository: Option<String>,
    pub commit: Option<String>,
    /// The report's run id, else its title, and its files.
    pub report: String,
}

/// The session with only the chosen authors' notes and verdicts, so that no format can let another's through.
pub fn narrowed(session: &Session, request: &Request) -> Result<Session> {
    let Some(authors) = &request.authors else { return Ok(session.clone()) };
    let known = session.review.note_authors();
    if let Some(unknown) = authors.iter().find(|author| !known.contains(&author.as_str())) {
        let known = known.join(", ");
        let hint =
            if known.is_empty() { "this analysis has no notes".into() } else { format!("its notes are by {known}") };
        return Err(Error::not_found(format!("there is no note by {unknown}")).hint(hint));
    }
    session.revised(session.review.by_only(authors))
}

impl<'a> Report<'a> {
    pub fn new(session: &'a Session, request: &'a Request) -> Result<Self> {
        limits::check("the request", request.context as usize, limits::CONTEXT_LINES, "lines of context")?;
        let (analysis, review) = (&*session.analysis, &session.review);
        let mut report = Self {
            session,
            analysis,
            request,
            format: Format::named(&request.format)?,
            provenance: Provenance::of(session),
            chosen: None,
            conclusions: review.conclusions(),
            threads: Vec::new(),
            verdicts: review.verdicts(),
            decisions: review.decisions(analysis),
            walkthroughs: review.walkthroughs(),
            walkthrough: None,
        };
        report.choose()?;
        let held = |thread: &Thread| report.is_whole() || report.place_of(thread).is_some();
        report.threads = review.threads().into_iter().filter(held).collect();
        if let Some(chosen) = &report.chosen {
            report.conclusions.clear();
            report.verdicts.retain(|judgement| chosen.contains(&judgement.record));
            report.decisions.retain(|each| chosen.contains(&each.decision.from) || chosen.contains(&each.decision.to));
        }
        Ok(report)
    }

    fn choose(&mut self) -> Result<()> {
        let offers = self.format.offers;
        match &self.request.scope {
            Scope::All => {}
            Scope::Records { ids } if offers.records => {
                let known = |id: &String| self.analysis.known(id).map(String::from);
                self.chosen = Some(ids.iter().map(known).collect::<Result<_>>()?);
                self.walkthroughs.clear();
            }
            Scope::Walkthrough { name } if offers.walkthrough => {
                let walkthrough = self.named_walkthrough(name)?;
                let subjects = walkthrough.steps.iter().filter_map(|step| step.request()?.record.clone());
                let lit = walkthrough.steps.iter().filter_map(|step| self.record_of(step.focus.as_ref()?));
                self.chosen = Some(lit.chain(subjects).collect());
                self.walkthroughs = vec![walkthrough.clone()];
                self.walkthrough = Some(walkthrough);
            }
            _ => {
                let message = format!("the {} format cannot be limited in this way", self.format.name);
                let others = Format::names(|format| format.offers.records);
                return Err(Error::invalid(message).hint(format!("these can hold part of an analysis: {others}")));
            }
        }
        Ok(())
    }

    fn named_walkthrough(&self, name: &str) -> Result<WalkthroughView> {
        let fits = |each: &&WalkthroughView| {
            each.authorship.id == name || each.title.to_lowercase() == name.trim().to_lowercase()
        };
        match self.walkthroughs.iter().find(fits) {
            Some(found) => Ok(found.clone()),
            None if name == DRAFTED => tour::drafted(self.session.context(), None),
            None => {
                let titles = self.walkthroughs.iter().map(|each| format!("“{}”", each.title)).chain([DRAFTED.into()]);
                let hint = format!("choose one of: {}", titles.collect::<Vec<_>>().join(", "));
                Err(Error::not_found(format!("there is no walkthrough “{name}”")).hint(hint))
            }
        }
    }

    /// The records that a target belongs to: itself, an edge's ends, or those that hold the passage or quote the lines.
    fn records_of(&self, on: &Placed) -> Vec<String> {
        let analysis = self.analysis;
        match &on.target {
            Target::Record { id } if on.standing != Standing::Gone => vec![id.clone()],
            _ if !on.is_attached() => Vec::new(),
            Target::Record { id } => vec![id.clone()],
            Target::Edge { id } => {
                let edge = self.edge(id).or_else(|| analysis.rejected.iter().find(|edge| edge.id == *id));
                edge.into_iter().flat_map(|edge| [&edge.from, &edge.to]).map(String::from).collect()
            }
            Target::Passage { member, line } => {
                let holds = |account: &Account| {
                    account.document == *member && (account.lines[0]..=account.lines[1]).contains(line)
                };
                analysis.accounts().filter(holds).map(|account| account.record.into()).collect()
            }
            Target::Lines { path, lines } => {
                let overlaps = |anchor: &&Anchor| {
                    anchor.path == *path && anchor.lines.is_some_and(|own| own[0] <= lines[1] && lines[0] <= own[1])
                };
                analysis.anchors.iter().filter(overlaps).filter_map(Anchor::subject).map(String::from).collect()
            }
        }
    }

    /// An edge that is drawn, or else as the report or the code gave it.
    pub fn edge(&self, id: &str) -> Option<&'a Edge> {
        let from_code = self.analysis.code.iter().flat_map(|code| &code.edges);
        self.analysis.edges.iter().chain(&self.session.report.edges).chain(from_code).find(|edge| edge.id == id)
    }

    /// The decision that stands on a target, if that is an edge.
    pub fn decision_on(&self, target: &Target) -> Option<&DecisionView> {
        let Target::Edge { id } = target else { return None };
        self.decisions.iter().find(|decided| decided.edge == *id)
    }

    /// The first of the chosen records that a target belongs to.
    pub fn record_of(&self, on: &Placed) -> Option<String> {
        self.records_of(on).into_iter().find(|id| self.holds(id))
    }

    /// The record under which a thread is shown.
    pub fn place_of(&self, thread: &Thread) -> Option<String> {
        self.record_of(&thread.on).or_else(|| thread.claim.clone().filter(|claim| self.holds(claim)))
    }

    /// What the sender should know before anything is written.
    pub fn remarks(&self) -> Vec<String> {
        let Tally { quotes, verified, links, located } = Tally::of(self.anchors());
        let remark =
            |(count, noun, verb)| format!("{} could not be {verb}, and the export says so.", counted(count, noun));
        [(quotes - verified, "quote", "verified"), (links - located, "link", "located")]
            .into_iter()
            .filter(|(count, ..)| self.format.marks_quotes && *count > 0)
            .map(remark)
            .chain(self.session.review.unknown_notice())
            .collect()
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

    pub fn count_from(&self, origin: Origin) -> usize {
        self.records().filter(|record| record.origin == origin).count()
    }

    /// The records that go in although no loaded member declares them: those that are annotated or have notes.
    pub fn undeclared(&self) -> Vec<&str> {
        let annotated = self.analysis.annotations.iter().map(|annotation| annotation.target.as_str());
        let noted = self.threads.iter().filter_map(|thread| match &thread.on.target {
            Target::Record { id } if thread.on.standing != Standing::Gone => Some(id.as_str()),
            _ => None,
        });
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

impl Provenance {
    fn of(session: &Session) -> Self {
        let Analysis { subject, commit, .. } = &*session.analysis;
        let members: Vec<_> = session.analysis.reported().collect();
        let files = distinct(members.iter().map(|member| member.file.as_str())).join(", ");
        let report = match members.first() {
            Some(first) => format!("{} ({files})", subject.run_id.as_ref().unwrap_or(&first.title)),
            None => "none: written from scratch in Loci".into(),
        };
        let folder = || {
            let names = session.repo.as_ref()?.location().iter().rev().map(|name| name.to_string_lossy());
            names.into_iter().find(|name| name != ".git").map(String::from)
        };
        let origin = || session.repo.as_ref()?.web_address();
        Self { repository: subject.url.clone().or_else(origin).or_else(folder), commit: commit.clone(), report }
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
