//! Giving every anchor of an analysis its status.

use std::sync::Arc;

use crate::model::{
    Analysis, Anchor, AnchorStatus, Block, Content, Dialect, Layer, Lines, Origin, Problem, ProblemCode, Subject, Tally,
};
use crate::source::{Encoding, SourceFile};
use crate::source::{Snapshot, Unreadable};
use crate::util::{distinct, is_hash};
use crate::{Error, ErrorCode, limits};

use super::{links, quote_start};
use crate::source::BadRange;

/// How many paragraphs above its last one a quote in copied text may start.
const MOST_PARAGRAPHS: usize = 200;

/// Checks every quote and link against `snapshot` and lists those that do not hold as problems.
/// In copied text, paragraphs that prove to be part of a quote move from the prose into it.
pub fn verify(layer: &mut Layer, subject: &Subject, snapshot: Option<&Snapshot>) {
    let Layer { origin, documents, anchors, problems, .. } = layer;
    if documents.iter().any(|document| document.dialect == Dialect::Plain) {
        for anchor in anchors.iter_mut() {
            anchor.reason = links::elsewhere(anchor, subject);
            anchor.elsewhere = anchor.reason.is_some();
            problems.extend(problem(anchor));
        }
    }
    let Some(snapshot) = snapshot.filter(|_| !subject.is_capture) else {
        let (reason, hint) = match subject.is_capture {
            true => ("the analysed document is not shipped with the report", None),
            false => ("no repository is open", Some("name the repository with --repo, or choose it in the window")),
        };
        for anchor in anchors.iter_mut().filter(|anchor| !anchor.elsewhere) {
            anchor.reason = Some(reason.into());
            problems.extend(problem(anchor).map(|problem| Problem { hint: hint.map(String::from), ..problem }));
        }
        return;
    };
    let mut bare: Vec<_> = anchors.iter_mut().filter(|anchor| anchor.bare && !anchor.elsewhere).collect();
    bare.sort_by(|a, b| a.path.cmp(&b.path));
    let locator = links::Locator::new(snapshot);
    for anchor in bare {
        locator.locate(anchor);
        problems.extend(problem(anchor));
    }
    let quoted = anchors.iter().filter(|anchor| !anchor.bare && !anchor.elsewhere);
    snapshot.read_ahead(&distinct(quoted.map(|anchor| anchor.path.as_str())));
    let frozen = subject.commit.clone().unwrap_or_else(|| snapshot.commit().to_string());
    let mut budget = limits::RENDERED_STEPS;
    for member in documents {
        let source: Vec<&str> = member.text.lines().collect();
        let copied = member.dialect == Dialect::Copied;
        let mut quotes: Vec<_> =
            (member.blocks.iter().enumerate()).filter_map(|(at, block)| Some((at, block.quote()?))).collect();
        quotes.retain(|(_, anchor)| !anchors[*anchor].elsewhere);
        let is_plain = member.dialect == Dialect::Plain;
        // File by file, so that each is decoded once however many large ones the quotes alternate between.
        quotes.sort_by_cached_key(|(_, anchor)| normal_path(&anchors[*anchor].path));
        let mut absorbed = vec![false; member.blocks.len()];
        for (at, anchor) in quotes {
            let anchor = &mut anchors[anchor];
            match file_of(anchor, (!copied && !is_plain).then_some(&frozen), snapshot) {
                Ok(file) => {
                    let closing = source.get(member.blocks[at].end_line as usize - 1).unwrap_or(&"");
                    let ends_in_code =
                        closing.rsplit("---").next().is_some_and(|end| end.matches('`').count() % 2 == 1);
                    let counts_as_git = is_plain || *origin != Origin::Report;
                    let mut search =
                        Search { file: &file, budget: copied.then_some(&mut budget), ends_in_code, counts_as_git };
                    search.locate(anchor);
                    if is_plain {
                        search.name_other_place(anchor);
                    }
                    let taken = if copied { search.extend_upwards(anchor, &source, &member.blocks[..at]) } else { 0 };
                    absorbed[at - taken..at].fill(true);
                    member.blocks[at].line = anchor.line;
                }
                Err((status, reason)) => settle(anchor, status, reason),
            }
            problems.extend(problem(anchor));
        }
        let mut absorbed = absorbed.into_iter();
        member.blocks.retain(|_| absorbed.next() == Some(false));
    }
}

/// How many of an analysis's quotes and links hold in `snapshot`. `analysis` must not have been verified yet.
pub fn holding(analysis: &Analysis, snapshot: &Snapshot) -> usize {
    let mut trial = analysis.merged.clone();
    verify(&mut trial, &analysis.subject, Some(snapshot));
    let tally = Tally::of(&trial.anchors);
    tally.verified + tally.located
}

/// A run that was given a repository and could check no quote has shown nothing, and must not pass.
/// Each of `quotes` is whether it was unavailable, and why.
pub fn require_any_checked<'a>(quotes: impl IntoIterator<Item = (bool, Option<&'a str>)>) -> crate::Result<()> {
    let quotes: Vec<_> = quotes.into_iter().collect();
    if quotes.is_empty() || quotes.iter().any(|(unavailable, _)| !unavailable) {
        return Ok(());
    }
    let why = quotes.iter().find_map(|(_, reason)| *reason).unwrap_or("the source is unavailable");
    let error = Error::new(ErrorCode::Repository, format!("no quote could be checked: {why}"));
    Err(error.hint("name a full clone of the analysed repository"))
}

fn settle(anchor: &mut Anchor, status: AnchorStatus, reason: impl Into<String>) {
    (anchor.status, anchor.reason) = (status, Some(reason.into()));
}

fn normal_path(path: &str) -> String {
    path.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}

/// The file to search for a quote, or its status and why there is none. An attribution may name only `frozen`.
fn file_of(
    anchor: &mut Anchor,
    frozen: Option<&String>,
    snapshot: &Snapshot,
) -> Result<Arc<SourceFile>, (AnchorStatus, String)> {
    let missing = |reason: &str| Err((AnchorStatus::Missing, reason.into()));
    let path = normal_path(&anchor.path);
    if path.is_empty() {
        return missing("its attribution names no file");
    }
    if anchor.path.starts_with('/') || path.split('/').any(|part| part == "..") {
        return missing("its path is not relative to the repository's root");
    }
    if let Some((_, frozen)) = anchor.commit.as_ref().zip(frozen).filter(|(own, frozen)| !names_commit(own, frozen)) {
        return missing(&format!("it is attributed to another commit than {frozen:.64}"));
    }
    if anchor.quote.trim().is_empty() {
        return missing("it is empty");
    }
    anchor.path = path;
    match snapshot.file(&anchor.path) {
        Ok(file) if file.encoding() == Encoding::Utf8 => Ok(file),
        Ok(_) => Err((AnchorStatus::Unavailable, "the file is not UTF-8 text".into())),
        Err(why @ (Unreadable::NoSuchFile | Unreadable::Folder)) => missing(&format!("the path {why}")),
        Err(why) => Err((AnchorStatus::Unavailable, format!("the file {why}"))),
    }
}

fn names_commit(name: &str, commit: &str) -> bool {
    let (name, commit) = (name.to_lowercase(), commit.to_lowercase());
    name == commit || is_hash(&name) && commit.starts_with(&name)
}

struct Search<'a> {
    file: &'a SourceFile,
    /// For copied text, the steps that are left for undoing its rendering.
    budget: Option<&'a mut usize>,
    /// The attribution kept its last backtick, since one in the quote took its first.
    ends_in_code: bool,
    /// Its ranges are lines that were selected or linked, and not those of an attribution in a set.
    counts_as_git: bool,
}

/// The places of a quote, and the status that it has if there is only one. `None` if the search was cut short.
type Found = Result<Option<(Vec<Lines>, AnchorStatus)>, BadRange>;

impl Search<'_> {
    fn places(&mut self, quote: &str, ranges: &[Lines]) -> Found {
        let haystack = self.file.haystack();
        let exact = haystack.find(quote, ranges)?;
        Ok(match self.budget.as_mut().filter(|_| exact.is_empty()) {
            Some(budget) => haystack
                .find_rendered(quote, self.ends_in_code, ranges, budget)?
                .map(|found| (found, AnchorStatus::Reformatted)),
            None => Some((exact, AnchorStatus::Exact)),
        })
    }

    fn locate(&mut self, anchor: &mut Anchor) {
        let mut ranges = anchor.ranges.clone();
        if self.counts_as_git {
            let haystack = self.file.haystack();
            let selected: Vec<_> = ranges.iter().map(|lines| haystack.range_of(*lines)).collect();
            // Drafts that were stored when a lone CR ended a line already count as the format does.
            if haystack.find(&anchor.quote, &selected).is_ok_and(|found| !found.is_empty()) {
                ranges = selected;
            }
        }
        let found = self.places(&anchor.quote, &ranges);
        record(anchor, found);
    }

    /// A link is often left behind when the code above its lines grows.
    fn name_other_place(&self, anchor: &mut Anchor) {
        if anchor.status == AnchorStatus::Missing
            && let Ok([[first, _]]) = self.file.haystack().find(&anchor.quote, &[]).as_deref()
        {
            anchor.reason = Some(format!("it does not occur in the linked lines, but at line {first}"));
        }
    }

    /// Copying loses where a quote starts. It is the longest run of paragraphs that the source holds,
    /// unless the paragraph above those is an altered part of it: then the whole is missing.
    /// Returns how many of the blocks `above` it has taken.
    fn extend_upwards(&mut self, anchor: &mut Anchor, source: &[&str], above: &[Block]) -> usize {
        let mut taken = 0;
        for block in above.iter().rev().take(MOST_PARAGRAPHS) {
            let foreign = matches!(block.content, Content::Quote { .. } | Content::Heading { level: 1 | 2 | 4, .. });
            if foreign || !(anchor.status.is_verified() || anchor.status == AnchorStatus::Ambiguous) {
                break;
            }
            // Several blocks may come from one line.
            if block.line < anchor.line {
                let text = source[block.line as usize - 1..anchor.line as usize - 1].join("\n");
                let longer = format!("{text}\n{}", anchor.quote);
                let found = self.places(&longer, &anchor.ranges);
                let holds = matches!(&found, Ok(Some((places, _))) if !places.is_empty());
                let is_altered = |[first, _]: Lines| quote_start::belongs_to_quote(block, &text, self.file, first);
                if !holds && !anchor.lines.is_some_and(is_altered) {
                    break;
                }
                let rest = anchor.lines.filter(|_| !holds);
                record(anchor, found);
                if let (Some([first, _]), AnchorStatus::Missing) = (rest, anchor.status) {
                    anchor.reason = Some(format!("its end is at line {first}, but its start differs from the file"));
                }
                (anchor.quote, anchor.line) = (longer, block.line);
            }
            taken += 1;
        }
        taken
    }
}

fn record(anchor: &mut Anchor, found: Found) {
    use AnchorStatus::{Ambiguous, Missing, Unavailable};
    let within = if anchor.ranges.is_empty() { "the file" } else { "the stated lines" };
    (anchor.lines, anchor.reason, anchor.candidates) = (None, None, Vec::new());
    match found {
        Err(BadRange(count)) => {
            settle(anchor, Missing, format!("its line range does not lie within the file's {count} lines"))
        }
        Ok(None) => {
            settle(anchor, Unavailable, "it does not occur as copied, and searching further is past Loci's limit")
        }
        Ok(Some((found, _))) if found.is_empty() => settle(anchor, Missing, format!("it does not occur in {within}")),
        Ok(Some((found, status))) if found.len() == 1 => (anchor.status, anchor.lines) = (status, Some(found[0])),
        Ok(Some((found, _))) => {
            settle(anchor, Ambiguous, format!("it occurs more than once in {within}"));
            anchor.candidates = found;
        }
    }
}

fn problem(anchor: &Anchor) -> Option<Problem> {
    if anchor.bare || anchor.elsewhere {
        return links::problem(anchor);
    }
    let (path, reason) = (&anchor.path, anchor.reason.as_ref()?);
    let problem = match anchor.status {
        AnchorStatus::Ambiguous => {
            let starts = distinct(anchor.candidates.iter().map(|lines| lines[0].to_string()));
            let (noun, hint) = match starts.len() {
                1 => ("line", "quote more of it"),
                _ => ("lines", "quote more of it, or add a line range to the attribution"),
            };
            let problem = Problem::error(
                ProblemCode::QuoteAmbiguous,
                format!("the quote from {path} is ambiguous: {reason}, at {noun} {}", starts.join(", ")),
            );
            problem.hint(hint)
        }
        AnchorStatus::Missing => {
            Problem::error(ProblemCode::QuoteMissing, format!("the quote from {path} is missing: {reason}"))
                .hint("check the quote and its attribution, and that this is the analysed commit")
        }
        _ => Problem::warning(ProblemCode::QuoteUnavailable, format!("the quote from {path} is unavailable: {reason}")),
    };
    Some(problem.at(anchor.member, anchor.line))
}
