//! The tools that read the analysis.

use loci_core::api::Call;
use loci_core::api::agent::{self, Arrow, Briefing, Gaps};
use loci_core::model::{Analysis, Basis, Block, Content, Edge, EdgeKind, Kind, Origin, Text};
use loci_core::util::distinct;
use loci_core::{Error, Result};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;

use super::tool::{NoArguments, Tool};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::reading(
            "records",
            "List the analysis's live records: id, label, parent, and for an object whether it is kept. Start here.",
            records,
        ),
        Tool::reading(
            "record",
            "The text of one or several records, each with its quotes, their files and lines, and its edges.",
            record,
        ),
        Tool::reading("edges", "The edges so far, each with its basis, and those that analysts rejected.", edges),
        Tool::reading(
            "open_pairs",
            "For each top-level route: the kept objects that it writes and reads so far, each with its basis; those that \
             the report links it to without a direction, with its words; and the rest. Then the objects that lack a \
             writer or a reader.",
            open_pairs,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct OfKind {
    /// Only this kind: RTE (routes), OBJ (objects), BAP (authority paths), CLM, CMP, ABS or SEC (sections).
    kind: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Ids {
    /// One id, or several with spaces between them.
    id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Touching {
    /// Only the edges of this record.
    record: Option<String>,
    /// Only edges of this kind, such as writes.
    kind: Option<String>,
    /// Only edges with this basis: stated, code, inferred, agent or analyst.
    basis: Option<String>,
}

fn no_record(id: &str) -> Error {
    Error::not_found(format!("there is no record {id}")).hint("`records` lists them")
}

fn records(call: &Call, OfKind { kind }: OfKind) -> Result<Vec<String>> {
    let briefing = agent::briefing(call)?;
    let analysis = &briefing.analysis;
    let mut kinds =
        vec![Kind::Object, Kind::Route, Kind::Path, Kind::Claim, Kind::Component, Kind::Absence, Kind::Section];
    kinds.retain(|own| kind.as_ref().is_none_or(|code| code.eq_ignore_ascii_case(own.code())));
    if kinds.is_empty() {
        return Err(Error::invalid("`kind` is one of RTE, OBJ, BAP, CLM, CMP, ABS and SEC"));
    }
    let mut lines =
        vec![format!("{} at commit {}", analysis.subject.system, analysis.commit.as_deref().unwrap_or("unknown"))];
    for kind in kinds {
        let of_kind = briefing.live.iter().filter(|id| analysis.kind(id) == Some(kind));
        lines.extend(of_kind.map(|id| heading(&briefing, id)));
    }
    if briefing.live.is_empty() {
        lines.push("It has no records yet. The prompt `analyse-from-scratch` says how to begin.".into());
    }
    Ok(lines)
}

fn heading(Briefing { analysis, kept, .. }: &Briefing, id: &str) -> String {
    let mut parts = vec![id.to_owned()];
    match analysis.records.get(id) {
        None => parts.push("declared in a member that is not open".into()),
        Some(record) => {
            parts.push(record.label.clone());
            parts.extend(record.part_of.as_deref().map(|parent| format!("part of {}", analysis.successors(parent)[0])));
            parts.extend(record.status.clone());
            parts.extend(record.superseded_by.iter().map(|successor| format!("superseded by {successor}")));
            parts.extend(match record.origin {
                Origin::Report => None,
                Origin::Code => Some("found in the code".into()),
                Origin::Agent => record.proposed_by.as_ref().map(|by| format!("proposed by {by}")),
                Origin::Analyst => Some("an analyst's draft".into()),
            });
        }
    }
    if analysis.kind(id) == Some(Kind::Object) {
        parts.push(if kept.iter().any(|store| store == id) { "kept" } else { "not known to be kept" }.into());
    }
    parts.join(" | ")
}

fn record(call: &Call, Ids { id }: Ids) -> Result<Vec<String>> {
    let briefing = agent::briefing(call)?;
    let ids = distinct(id.split([' ', ',']).filter(|id| !id.is_empty()));
    Ok(ids.into_iter().map(|id| record_lines(&briefing, id)).collect::<Result<Vec<_>>>()?.concat())
}

fn record_lines(briefing: &Briefing, id: &str) -> Result<Vec<String>> {
    let analysis = &briefing.analysis;
    let id = analysis.known(id).map_err(|_| no_record(id))?.as_str();
    let mut lines = vec![format!("# {}", heading(briefing, id))];
    // What is said of a superseded record is said of the one that stands for it.
    let is_it = |other: &str| other == id || analysis.successors(other).contains(&id);
    for account in analysis.accounts().filter(|account| is_it(account.record)) {
        lines.push(format!("## In {}, on {}", account.document, account.record));
        lines.extend(account.blocks.iter().flat_map(|block| block_lines(analysis, block)));
    }
    let links = analysis.anchors.iter().filter(|anchor| anchor.bare && anchor.subject() == Some(id));
    lines.extend(links.map(|link| {
        let lines = link.lines.map(|[first, last]| format!(":{first}-{last}")).unwrap_or_default();
        format!("Links to {}{lines} ({})", link.path, link.status.name())
    }));
    let edges: Vec<_> = analysis.edges.iter().filter(|edge| is_shown(edge, Some(id))).map(edge_line).collect();
    lines.extend((!edges.is_empty()).then(|| "## Edges".into()));
    Ok([lines, edges].concat())
}

fn block_lines(analysis: &Analysis, block: &Block) -> Vec<String> {
    let quoted = |code: &str| code.lines().map(|line| format!("> {line}")).collect::<Vec<_>>();
    let row = |cells: &[Text]| cells.iter().map(Text::one_line).collect::<Vec<_>>().join(" | ");
    match &block.content {
        Content::Heading { text, .. } | Content::Paragraph { text } => vec![text.one_line()],
        Content::Item { text, .. } => vec![format!("- {}", text.one_line())],
        Content::Table { header, rows } => {
            [row(header)].into_iter().chain(rows.iter().map(|each| row(&each.cells))).collect()
        }
        Content::Excerpt { code } => quoted(code),
        Content::Quote { anchor } => {
            let anchor = &analysis.anchors[*anchor];
            let place = match anchor.lines {
                Some([first, last]) => format!("{}:{first}-{last}", anchor.path),
                None => format!("{} ({})", anchor.path, anchor.status.name()),
            };
            [vec![place], quoted(&anchor.quote)].concat()
        }
    }
}

/// Suggestions are many and say little, so only `open_pairs` gives them, as leads. Nor is a superseded record listed.
fn is_shown(edge: &Edge, record: Option<&str>) -> bool {
    let touches = record.is_none_or(|id| edge.from == id || edge.to == id);
    touches && edge.basis != Basis::Suggested && !matches!(edge.kind, EdgeKind::Distinct | EdgeKind::Supersedes)
}

fn edge_line(edge: &Edge) -> String {
    let site = edge.sites.first().map(|site| format!(" at {}:{}", site.path, site.line)).unwrap_or_default();
    format!("{} {} {} ({}{site})", edge.from, edge.kind.name(), edge.to, edge.basis.name())
}

fn edges(call: &Call, Touching { record, kind, basis }: Touching) -> Result<Vec<String>> {
    let Briefing { analysis, rejected, .. } = agent::briefing(call)?;
    let record = record.map(|id| analysis.known(&id).map(|id| id.as_str()).map_err(|_| no_record(&id))).transpose()?;
    let is_asked_for = |edge: &&Edge| {
        kind.as_ref().is_none_or(|kind| kind == edge.kind.name())
            && basis.as_ref().is_none_or(|basis| basis == edge.basis.name())
    };
    let shown = analysis.edges.iter().filter(|edge| is_shown(edge, record));
    let mut lines: Vec<_> = shown.filter(is_asked_for).map(edge_line).collect();
    lines.sort();
    let rejected = rejected.iter().filter(|edge| record.is_none_or(|id| edge.from == id || edge.to == id));
    lines
        .extend(rejected.map(|edge| format!("Rejected by an analyst: {} {} {}", edge.from, edge.kind.name(), edge.to)));
    Ok(lines)
}

fn open_pairs(call: &Call, _: NoArguments) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let mut unwritten = agent::briefing(call)?.kept;
    let mut unread = unwritten.clone();
    for Gaps { route, writes, reads, linked, unlinked } in agent::gaps(call)? {
        lines.push(route);
        for (verb, arrows, lacking) in [("writes", writes, &mut unwritten), ("reads", reads, &mut unread)] {
            lacking.retain(|id| arrows.iter().all(|arrow| arrow.store != *id));
            lines.extend(listed(&format!("  {verb}"), &Vec::from_iter(arrows.iter().map(arrow_words))));
        }
        lines.extend(linked.iter().map(|(store, lead)| format!("  open, but linked: {store}, by “{lead:.240}”")));
        lines.extend(listed("  open", &unlinked));
    }
    Ok([lines, listed("No writer yet", &unwritten), listed("No reader yet", &unread)].concat())
}

fn arrow_words(Arrow { store, basis, is_proposed }: &Arrow) -> String {
    let backed = if *is_proposed && *basis != Basis::Agent { ", proposed" } else { "" };
    format!("{store} ({}{backed})", basis.name())
}

/// On as many lines as keep a long list from being cut short.
fn listed(name: &str, items: &[String]) -> Vec<String> {
    items.chunks(30).map(|items| format!("{name}: {}", items.join(" "))).collect()
}
