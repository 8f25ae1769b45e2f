//! The analysis as JSON: what `loci check --json` and `loci export --format json` print.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Format, Group, Offers, Product, Report, Request, preview};
use crate::analysis::Session;
use crate::model::*;
use crate::review::{ConclusionView, DecisionView, Judgement, MinuteView, NoteView, StepView, Target, WalkthroughView};
use crate::{Error, Result};

pub(super) const FORMAT: Format = Format {
    name: "json",
    group: Group::Data,
    title: "JSON",
    about: "Everything, in a form that has a published schema.",
    offers: Offers::EXTRACTS,
    product: Product::Text,
    ending: ".json",
    marks_quotes: false,
    write: |writing| Ok(write(writing.report)?.into()),
    preview: preview::text,
};

/// Fields may be added to a format, but none is renamed or removed.
const VERSION: u32 = 1;

/// An analysis as Loci exports it. Fields may be added within a format, but none is renamed or removed.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Loci analysis")]
struct AnalysisJson<'a> {
    format: u32,
    system: &'a str,
    description: Option<&'a str>,
    /// The repository's address, or the name of its folder if the report gives none.
    repository: Option<&'a str>,
    /// The commit that the quotes were checked at, else the one that the report names.
    commit: Option<&'a str>,
    /// The source report's run id, else its title, and its files.
    report: &'a str,
    run_id: Option<&'a str>,
    /// False if only some of the records were chosen.
    whole: bool,
    records: Vec<&'a Record>,
    annotations: Vec<&'a Annotation>,
    /// Every quote of the analysis, even if only some records were chosen, since records and blocks index this list.
    anchors: &'a [Anchor],
    edges: Vec<&'a Edge>,
    /// What reading the code gave. `loci check` reads no code, and so has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<InCode>,
    supersessions: Vec<&'a Supersession>,
    conflicts: Vec<&'a Conflict>,
    ledger_columns: &'a [&'a str],
    ledger: Vec<&'a LedgerRow>,
    sources: &'a [RegisteredSource],
    profile: Option<&'a Profile>,
    members: Vec<MemberJson<'a>>,
    /// What analysts make of the whole analysis.
    conclusions: Vec<ConclusionJson<'a>>,
    notes: Vec<NoteView>,
    /// The verdict that stands on each record.
    verdicts: &'a [Judgement],
    /// The edges that analysts affirmed or rejected.
    decisions: Vec<DecisionJson<'a>>,
    walkthroughs: Vec<WalkthroughJson<'a>>,
    problems: &'a [Problem],
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Member")]
struct MemberJson<'a> {
    role: DocumentId,
    file: &'a str,
    dialect: Dialect,
    title: &'a str,
    front_matter: &'a Map<String, Value>,
    /// Its text. A record or an annotation is the blocks from its `line` to its `end_line`.
    blocks: Vec<&'a Block>,
}

/// Two edits made apart are two of these, with one id.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Conclusion")]
struct ConclusionJson<'a> {
    id: &'a str,
    /// Who wrote this version, and when.
    author: &'a str,
    time: &'a str,
    /// Markdown.
    text: &'a str,
    /// Whether the report has changed since it, or its other version, was written.
    outdated: bool,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Decision")]
struct DecisionJson<'a> {
    from: &'a str,
    to: &'a str,
    kind: EdgeKind,
    accepted: bool,
    author: &'a str,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Walkthrough")]
struct WalkthroughJson<'a> {
    id: &'a str,
    title: &'a str,
    steps: Vec<StepJson<'a>>,
    minutes: Vec<MinuteJson<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Step")]
struct StepJson<'a> {
    id: &'a str,
    author: &'a str,
    /// All who have edited it, in order. It is empty if only its author has.
    editors: &'a [String],
    title: &'a str,
    /// Markdown.
    narration: &'a str,
    /// The graph view that it shows, and the record that the view is about.
    view: Option<&'a str>,
    record: Option<&'a str>,
    focus: Option<&'a Target>,
    /// The source that it shows, if those lines still hold.
    path: Option<&'a str>,
    lines: Option<Lines>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Minute")]
struct MinuteJson<'a> {
    /// The id of its step.
    step: &'a str,
    /// True for an action item, and false for a decision.
    action: bool,
    text: &'a str,
    owner: &'a str,
    author: &'a str,
    /// All who have edited it, in order. It is empty if only its author has.
    editors: &'a [String],
    time: &'a str,
}

impl<'a> ConclusionJson<'a> {
    fn versions(ConclusionView { authorship, text, caveat, .. }: &'a ConclusionView) -> impl Iterator<Item = Self> {
        let (id, outdated) = (authorship.id.as_str(), caveat.is_some());
        let author = authorship.editor.as_ref().unwrap_or(&authorship.author);
        let rivals = authorship.rivals.iter().map(move |rival| Self {
            id,
            author: &rival.author,
            time: &rival.time,
            text: &rival.text,
            outdated,
        });
        std::iter::once(Self { id, author, time: authorship.last_time(), text, outdated }).chain(rivals)
    }
}

impl<'a> DecisionJson<'a> {
    fn of(DecisionView { decision, by, .. }: &'a DecisionView) -> Self {
        Self { from: &decision.from, to: &decision.to, kind: decision.kind, accepted: decision.accepted, author: by }
    }
}

impl<'a> WalkthroughJson<'a> {
    fn of(walkthrough: &'a WalkthroughView) -> Self {
        let step = |step: &'a StepView| StepJson {
            id: &step.authorship.id,
            author: &step.authorship.author,
            editors: &step.authorship.editors,
            title: &step.title,
            narration: &step.narration,
            view: step.request().map(|request| request.view.name()),
            record: step.request().and_then(|request| request.record.as_deref()),
            focus: step.focus.as_ref().map(|focus| &focus.target),
            path: step.lines().map(|(path, _)| path),
            lines: step.lines().map(|(_, lines)| lines),
        };
        let minute = |MinuteView { authorship, minute }: &'a MinuteView| MinuteJson {
            step: &minute.step,
            action: minute.kind == crate::review::MinuteKind::Action,
            text: &minute.text,
            owner: &minute.owner,
            author: &authorship.author,
            editors: &authorship.editors,
            time: &authorship.time,
        };
        let WalkthroughView { authorship, title, steps, minutes } = walkthrough;
        Self {
            id: &authorship.id,
            title,
            steps: steps.iter().map(step).collect(),
            minutes: minutes.iter().map(minute).collect(),
        }
    }
}

fn write(report: &Report) -> Result<String> {
    let analysis = report.analysis;
    let records: Vec<_> = report.records().collect();
    let annotations: Vec<_> = analysis.annotations.iter().filter(|note| report.holds(&note.target)).collect();
    let members = analysis.documents.iter().map(|member| {
        let declared = records.iter().filter(|r| r.member == member.id).flat_map(|record| analysis.body(record));
        let remarked = annotations.iter().filter(|a| a.member == member.id).flat_map(|note| analysis.remarks(note));
        let mut blocks: Vec<_> =
            if report.is_whole() { member.blocks.iter().collect() } else { declared.chain(remarked).collect() };
        blocks.sort_by_key(|block| block.line);
        let Document { id, file, dialect, title, front_matter, .. } = member;
        MemberJson { role: *id, file, dialect: *dialect, title, front_matter, blocks }
    });
    let any_held = |ids: &[String]| report.is_whole() || ids.iter().any(|id| report.holds(id));
    let cites =
        |row: &&LedgerRow| report.is_whole() || row.cells.iter().flat_map(Text::cited).any(|id| report.holds(id));
    let messages = report.threads.iter().flat_map(|thread| std::iter::once(&thread.note).chain(&thread.replies));
    let noted: HashSet<_> = messages.map(|message| &message.authorship.id).collect();
    let json = AnalysisJson {
        format: VERSION,
        system: &analysis.subject.system,
        description: analysis.subject.description.as_deref(),
        repository: report.provenance.repository.as_deref(),
        commit: analysis.commit.as_deref(),
        report: &report.provenance.report,
        run_id: analysis.subject.run_id.as_deref(),
        whole: report.is_whole(),
        members: members.collect(),
        records,
        annotations,
        anchors: &analysis.anchors,
        edges: report.edges().collect(),
        code: analysis.code.as_deref().map(|code| in_code(report, code)),
        supersessions: analysis.supersessions.iter().filter(|s| report.holds(&s.record) || any_held(&s.by)).collect(),
        conflicts: analysis.conflicts.iter().filter(|conflict| any_held(&conflict.records)).collect(),
        ledger_columns: &LEDGER_COLUMNS,
        ledger: analysis.ledger.iter().filter(cites).collect(),
        sources: &analysis.sources,
        profile: analysis.profile.as_ref(),
        conclusions: report.conclusions.iter().flat_map(ConclusionJson::versions).collect(),
        notes: report.session.review.notes().into_iter().filter(|note| noted.contains(&note.id)).collect(),
        verdicts: &report.verdicts,
        decisions: report.decisions.iter().map(DecisionJson::of).collect(),
        walkthroughs: report.walkthroughs.iter().map(WalkthroughJson::of).collect(),
        problems: &analysis.problems,
    };
    pretty(&json)
}

fn in_code(report: &Report, code: &InCode) -> InCode {
    if report.is_whole() {
        return code.clone();
    }
    InCode { bound: code.bound.iter().filter(|bound| report.holds(&bound.id)).cloned().collect(), ..InCode::default() }
}

/// The whole analysis, with everyone's notes.
pub fn whole(session: &Session) -> Result<String> {
    write(&Report::new(session, &Request::new(FORMAT.name))?)
}

/// The JSON Schema that `docs/analysis.schema.json` publishes.
pub fn schema() -> Result<String> {
    let generator = schemars::generate::SchemaSettings::draft2020_12().for_serialize().into_generator();
    pretty(&generator.into_root_schema_for::<AnalysisJson>())
}

pub(super) fn pretty(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value).map_err(Error::internal)? + "\n")
}
