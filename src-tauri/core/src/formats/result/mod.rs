//! `result.md`: a whole analysis in one file, from before sets. Its quotes, tables and profile are written as a
//! set's are, but its ids have no prefix.

mod records;

use std::collections::HashSet;

use super::set::{self, Front};
use super::{Format, ReportFile, front_matter};
use crate::Result;
use crate::model::*;
use crate::prose::{self, Linking};
use crate::util::{distinct, is_commit, regex};

pub const FORMAT: Format = Format { recognises: |files| files.iter().any(is_result), read, prepare: || {}, assemble };

const DOCUMENT: DocumentId = DocumentId::of("result");

fn is_result(file: &ReportFile) -> bool {
    let text = front_matter::plain_spaces(&file.text);
    let typed = regex!(r#"(?mi-u)^(?:[{ \t]*"|')?type["']?\s*:[\s>|-]*[!-~]*analysis-result"#);
    let declares = regex!(r"(?m)^(?:[#*-]+ *)*(?:OBJ|RTE|CMP)-[0-9]+\** [—–-] ");
    typed.is_match(&text) || declares.is_match(&text) && regex!(r"(?mi-u)^(?:#+ +)?shared records").is_match(&text)
}

fn read(files: &[ReportFile], mut problems: Vec<Problem>) -> Result<Analysis> {
    let (results, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_result(file));
    let file = results[0];
    if let Some(other) = results.get(1).or(others.iter().find(|other| other.named)) {
        return Err(super::separate_reports([file, *other].map(|file| file.name.as_str())));
    }
    let text = front_matter::plain_spaces(&file.text);
    let (front, front_matter, fault) = set::read_front_matter(&file.name, &text)?;
    problems.extend(fault.map(|problem| problem.at(DOCUMENT, 1)));

    let mut anchors = Vec::new();
    let linking = Linking { own: Some(DOCUMENT), document: |_| None, bare_ids_cite: false, paths_cite: false };
    let mut blocks = set::markdown_blocks(&file.name, &text, DOCUMENT, linking, &mut anchors, &mut problems)?;
    blocks.iter_mut().flat_map(Block::texts_mut).for_each(|text| *text = with_citations(text));
    let title = blocks.iter().find_map(|block| match &block.content {
        Content::Heading { level: 1, text, .. } => Some(text.one_line()),
        _ => None,
    });
    let document = Document {
        id: DOCUMENT,
        origin: Origin::Report,
        file: file.name.clone(),
        path: file.path.clone(),
        dialect: Dialect::Result,
        title: title.unwrap_or_else(|| "Untitled analysis".into()),
        text: file.text.clone(),
        typed: Vec::new(),
        front_matter,
        blocks,
    };
    let sources = set::source_register(&document);
    let subject = subject(front, &document, &sources, &anchors);
    let guide = Guide { memory: Some(DOCUMENT), conclusion: Some(DOCUMENT), ..Guide::default() };
    let merged = Layer { documents: vec![document], anchors, sources, problems, ..Layer::default() };
    Ok(Analysis { commit: subject.commit.clone(), subject, guide, merged, ..Analysis::default() })
}

/// An id with a prefix is from a working paper that was not published, so it leads nowhere.
fn with_citations(text: &Text) -> Text {
    let mut cited = prose::link_matches(text, ids::unprefixed(), |id| Link::Record { id: id.into(), member: None });
    for run in &mut cited.0 {
        run.link.take_if(|link| matches!(link, Link::Mention { .. }));
    }
    cited
}

fn subject(front: Front, document: &Document, sources: &[RegisteredSource], anchors: &[Anchor]) -> Subject {
    let hash_in = |text: &str| Some(regex!(r"(?-u:\b)[0-9a-fA-F]{40}(?-u:\b)").find(text)?.as_str().to_lowercase());
    let boundary = front.reviewed_boundary.as_deref();
    let in_git = sources.iter().filter(|source| source.kind.to_lowercase().contains("git"));
    let attributed = anchors.iter().filter_map(|anchor| anchor.commit.as_ref()).find(|commit| is_commit(commit));
    let commit = boundary.and_then(hash_in).or_else(|| in_git.clone().find_map(|source| hash_in(&source.revision)));
    let commit = commit.or_else(|| attributed.map(|commit| commit.to_lowercase()));

    let at_commit = sources.iter().filter(|source| commit.is_some() && hash_in(&source.revision) == commit);
    let address = |source: &RegisteredSource| {
        Some(regex!(r"https?://[^\s;,()]*[^\s;,().]").find(&source.identity)?.as_str().to_owned())
    };
    let is_capture = commit.is_none() && boundary.is_some();
    Subject {
        system: front
            .system
            .clone()
            .unwrap_or_else(|| set::system_in_title(&document.title).unwrap_or(&document.title).into()),
        url: at_commit.chain(in_git).find_map(address),
        is_doc_grounded: is_capture || front.is_doc_grounded(),
        description: front.description,
        run_id: front.run_id,
        commit,
        is_capture,
        ..Subject::default()
    }
}

fn assemble(layer: &mut Layer) -> Result<()> {
    records::collect(layer)?;
    set::collect_profile(layer);
    set::check_attributions(layer);
    let document = &layer.documents[0];
    layer.ledger = set::ledger_rows(DOCUMENT, under_heading(document, "authority-route-ledger"))?;
    let undeclared = undeclared(layer);
    layer.problems.extend(undeclared);
    layer.problems.sort_by_key(|problem| problem.line);
    Ok(())
}

/// The blocks from the first heading whose slug ends so, whatever its level and number, to the next of its level.
fn under_heading<'a>(document: &'a Document, ending: &str) -> &'a [Block] {
    let level_of = |block: &Block| if let Content::Heading { level, .. } = block.content { Some(level) } else { None };
    let is_it = |block: &Block| matches!(&block.content, Content::Heading { slug, .. } if slug.ends_with(ending));
    let Some(start) = document.blocks.iter().position(is_it) else { return &[] };
    let (own, rest) = (level_of(&document.blocks[start]), &document.blocks[start + 1..]);
    &rest[..rest.iter().position(|block| level_of(block).is_some() && level_of(block) <= own).unwrap_or(rest.len())]
}

/// These files also speak of ids that they retired, so citing one is only a warning.
fn undeclared(layer: &Layer) -> Vec<Problem> {
    let texts = layer.documents[0].blocks.iter().flat_map(Block::texts);
    let in_prose = texts.flat_map(|(line, text)| text.cited().map(move |id| (id, line)));
    let findings = layer.profile.iter().flat_map(|profile| &profile.axes).flat_map(Axis::findings);
    let in_profile = findings.flat_map(|finding| finding.records.iter().map(|id| (id.as_str(), finding.line)));
    let mut told = HashSet::new();
    let unknown = distinct(in_prose.chain(in_profile)).into_iter().filter(|(id, _)| !layer.records.contains_key(*id));
    let problem = |(id, line)| {
        Problem::warning(ProblemCode::CitationBroken, format!("{id} is cited, but not declared")).at(DOCUMENT, line)
    };
    unknown.filter(|(id, _)| told.insert(*id)).map(problem).collect()
}
