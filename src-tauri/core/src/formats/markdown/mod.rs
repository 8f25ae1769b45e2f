//! Any Markdown that links to code. A review of a memory system is such a file, whose lead tokens give a profile.

mod anchors;
mod citation;
mod clone;
mod home;
mod outline;
mod quotations;
mod review;
mod subject;
mod tidy;

pub use clone::{fit_to_address, fit_to_clone};

use serde_json::{Map, Value};

use self::home::Home;
use super::{Format, ReportFile, front_matter};
use crate::model::*;
use crate::prose::{self, Linking};
use crate::{Error, ErrorCode, Result, limits};

pub const FORMAT: Format = Format { recognises: |_| true, read, prepare: || {}, assemble };

const DOCUMENT: DocumentId = DocumentId::of("markdown");

/// Whether a file is left out where a folder is searched: a README describes its folder, and a replaced review
/// has its successor beside it.
pub fn is_passed_over(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with("readme.") || review::is_replaced(&name)
}

fn read(files: &[ReportFile], problems: Vec<Problem>) -> Result<Analysis> {
    let (mut reports, mut refusals) = (Vec::new(), Vec::new());
    for file in files.iter().filter(|file| !file.is_manifest()) {
        match read_file(file) {
            Ok(_) if !file.named && is_passed_over(&file.name) => {
                let error = Error::new(ErrorCode::NotAReport, format!("{} does not stand for its folder", file.name));
                refusals.push((file, error.hint("name that file to open it; `loci add` takes a folder of reports")));
            }
            Ok(report) => reports.push(report),
            Err(error) if error.code == ErrorCode::NotAReport => refusals.push((file, error)),
            Err(error) => return Err(error),
        }
        if let [first, second] = &reports[..] {
            return Err(super::separate_reports([first, second].map(|report| report.documents[0].file.as_str())));
        }
    }
    let Some(mut report) = reports.pop() else {
        let none = Error::new(ErrorCode::NotAReport, "no report was given");
        return Err(refusals.into_iter().next().map_or(none, |(_, error)| error));
    };
    report.problems.extend(problems);
    for (_, error) in refusals.into_iter().filter(|(file, _)| file.named) {
        report.problems.push(Problem::error(ProblemCode::FileUnreadable, error.message).hint("it was left out"));
    }
    Ok(report)
}

fn read_file(file: &ReportFile) -> Result<Analysis> {
    if file.text.trim().is_empty() {
        return Err(Error::new(ErrorCode::NotAReport, format!("{} is empty", file.name)));
    }
    let mut problems = Vec::new();
    let text = front_matter::plain_spaces(&file.text);
    let (front_matter, body) = split_front_matter(file, &text, &mut problems)?;
    let home = Home::of(file.path.as_deref());
    let (body, quotations) = quotations::lift(&body, &home);
    let linking = Linking { own: Some(DOCUMENT), document: |_| None, bare_ids_cite: false, paths_cite: true };
    let (blocks, deepest) = prose::parse(&tidy::tidied(&body), linking);
    limits::check(&file.name, deepest, limits::NESTING, "levels of nested lists")?;
    let (blocks, anchors) = anchors::find(blocks, quotations, &home)?;

    let document = Document {
        id: DOCUMENT,
        origin: Origin::Report,
        file: file.name.clone(),
        path: file.path.clone(),
        dialect: Dialect::Plain,
        title: subject::title(file, &front_matter, &blocks),
        text: whole_text(file),
        typed: Vec::new(),
        front_matter,
        blocks,
    };
    let profile = review::profile(&document, &mut problems);
    if anchors.is_empty() && profile.is_none() {
        let message = format!("{} is not an analysis report, and it cites no code", file.name);
        let hint = "link to a file or its lines on GitHub, GitLab or Codeberg, or write `path:line` in a code span";
        return Err(Error::new(ErrorCode::NotAReport, message).hint(hint));
    }
    let subject = subject::of(&document, &anchors, &mut problems);
    let guide = Guide { conclusion: Some(DOCUMENT), ..Guide::default() };
    let merged = Layer { documents: vec![document], anchors, profile, problems, ..Layer::default() };
    Ok(Analysis { commit: subject.commit.clone(), subject, guide, merged, ..Analysis::default() })
}

fn whole_text(file: &ReportFile) -> String {
    let blanked = file.foreign_front_matter.matches('\n').count();
    file.foreign_front_matter.clone() + file.text.splitn(blanked + 1, '\n').last().unwrap_or_default()
}

/// The front matter, and the text with blank lines in its place.
fn split_front_matter(
    file: &ReportFile,
    text: &str,
    problems: &mut Vec<Problem>,
) -> Result<(Map<String, Value>, String)> {
    // Rules between paragraphs look like front matter too, so only a review's may stand below a title.
    let span = front_matter::front_span(text).filter(|span| review::names_its_type(&text[span.clone()]));
    let Some(span) = span else {
        let source = file.foreign_front_matter.trim_end().trim_end_matches(['-', '.']);
        return Ok((front_matter::yaml(source).unwrap_or_default(), text.into()));
    };
    let source = text[span.clone()].trim_end().trim_end_matches('-');
    let parsed = match front_matter::yaml(source) {
        Ok(parsed) => parsed,
        Err(error) if error.code == ErrorCode::TooLarge => {
            let message = format!("the front matter of {} is past Loci's limits: {error}", file.name);
            return Err(Error::new(error.code, message));
        }
        Err(error) => {
            let message = format!("the front matter is not valid YAML: {error}");
            let problem = Problem::error(ProblemCode::FrontMatterInvalid, message).at(DOCUMENT, 1);
            problems.push(problem.hint("its tags and its tier are not read until this is mended"));
            Map::new()
        }
    };
    let blank = "\n".repeat(text[span.clone()].matches('\n').count());
    Ok((parsed, [&text[..span.start], &blank, &text[span.end..]].concat()))
}

fn assemble(layer: &mut Layer) -> Result<()> {
    outline::collect(layer)?;
    layer.problems.sort_by_key(|problem| problem.line);
    Ok(())
}
