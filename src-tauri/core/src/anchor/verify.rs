//! Giving every anchor of an analysis its status.

use crate::model::{Analysis, Anchor, AnchorStatus, Block, Content, Dialect, Lines, Member, Problem};
use crate::snapshot::{Snapshot, Unreadable};
use crate::source::{Encoding, SourceFile};

use super::BadRange;

/// How many paragraphs above its last one a quote in copied text may start.
const MOST_PARAGRAPHS: usize = 200;

/// Checks every quote against `snapshot` and lists those that do not hold as problems.
/// In copied text, paragraphs that prove to be part of a quote move from the prose into it.
pub fn verify(analysis: &mut Analysis, snapshot: Option<&Snapshot>) {
    let Analysis { members, anchors, problems, subject, .. } = analysis;
    let Some(snapshot) = snapshot.filter(|_| !subject.is_capture) else {
        let (reason, hint) = match subject.is_capture {
            true => ("the analysed document is not shipped with the report", None),
            false => ("no repository is open", Some("name the repository with --repo, or choose it in the window")),
        };
        for anchor in anchors {
            anchor.reason = Some(reason.into());
            problems.extend(problem(anchor).map(|problem| Problem { hint: hint.map(String::from), ..problem }));
        }
        return;
    };
    for member in members {
        let source: Vec<&str> = member.text.lines().collect();
        let mut kept: Vec<Block> = Vec::with_capacity(member.blocks.len());
        for mut block in std::mem::take(&mut member.blocks) {
            if let Content::Quote { anchor } = block.content {
                let anchor = &mut anchors[anchor];
                let file = check(anchor, member, subject.commit.as_deref(), snapshot);
                if let Some(file) = file.filter(|_| member.dialect == Dialect::Copied) {
                    extend_upwards(anchor, &file, &source, &mut kept);
                    block.line = anchor.line;
                }
                problems.extend(problem(anchor));
            }
            kept.push(block);
        }
        member.blocks = kept;
    }
}

/// How many of an analysis's quotes hold in `snapshot`. `analysis` must not have been verified yet.
pub fn holding(analysis: &Analysis, snapshot: &Snapshot) -> usize {
    let mut trial = analysis.clone();
    verify(&mut trial, Some(snapshot));
    trial.verified()
}

fn settle(anchor: &mut Anchor, status: AnchorStatus, reason: impl Into<String>) {
    (anchor.status, anchor.reason) = (status, Some(reason.into()));
}

/// Sets the anchor's status, and returns its file if the quote occurs there.
fn check(
    anchor: &mut Anchor,
    member: &Member,
    frozen: Option<&str>,
    snapshot: &Snapshot,
) -> Option<std::sync::Arc<SourceFile>> {
    use AnchorStatus::{Missing, Unavailable};
    let parts: Vec<_> = anchor.path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let frozen = frozen.map_or_else(|| snapshot.commit().to_string(), String::from);
    let (status, reason) = if parts.is_empty() {
        (Missing, "its attribution names no file".into())
    } else if anchor.path.starts_with('/') || parts.contains(&"..") {
        (Missing, "its path is not relative to the repository's root".into())
    } else if anchor
        .commit
        .as_ref()
        .is_some_and(|own| !own.eq_ignore_ascii_case(&frozen) && member.dialect != Dialect::Copied)
    {
        (Missing, format!("it is attributed to another commit than {frozen}"))
    } else if anchor.quote.trim().is_empty() {
        (Missing, "it is empty".into())
    } else {
        anchor.path = parts.join("/");
        match snapshot.file(&anchor.path) {
            Ok(file) if file.encoding() == Encoding::Utf8 => {
                return locate(anchor, &file, member.dialect == Dialect::Copied).then_some(file);
            }
            Ok(_) => (Unavailable, "the file is not UTF-8 text".into()),
            Err(why @ (Unreadable::NoSuchFile | Unreadable::Folder)) => (Missing, format!("the path {why}")),
            Err(why) => (Unavailable, format!("the file {why}")),
        }
    };
    settle(anchor, status, reason);
    None
}

/// The places of a quote, and the status that it has if there is only one.
fn places(
    file: &SourceFile,
    quote: &str,
    ranges: &[Lines],
    copied: bool,
) -> Result<(Vec<Lines>, AnchorStatus), BadRange> {
    let exact = file.haystack().find(quote, ranges)?;
    if exact.is_empty() && copied {
        return Ok((file.haystack().find_rendered(quote, ranges)?, AnchorStatus::Reformatted));
    }
    Ok((exact, AnchorStatus::Exact))
}

/// Sets the anchor's status from its places in `file`, and says whether it has any.
fn locate(anchor: &mut Anchor, file: &SourceFile, copied: bool) -> bool {
    let within = if anchor.ranges.is_empty() { "the file" } else { "the stated lines" };
    (anchor.lines, anchor.reason, anchor.candidates) = (None, None, Vec::new());
    match places(file, &anchor.quote, &anchor.ranges, copied) {
        Err(BadRange(count)) => {
            settle(
                anchor,
                AnchorStatus::Missing,
                format!("its line range does not lie within the file's {count} lines"),
            );
        }
        Ok((found, _)) if found.is_empty() => {
            settle(anchor, AnchorStatus::Missing, format!("it does not occur in {within}"))
        }
        Ok((found, status)) if found.len() == 1 => (anchor.status, anchor.lines) = (status, Some(found[0])),
        Ok((found, _)) => {
            settle(anchor, AnchorStatus::Ambiguous, format!("it occurs more than once in {within}"));
            anchor.candidates = found;
        }
    }
    anchor.status != AnchorStatus::Missing
}

/// Copying loses where a quote starts. It is the longest run of paragraphs that the source holds.
fn extend_upwards(anchor: &mut Anchor, file: &SourceFile, source: &[&str], above: &mut Vec<Block>) {
    for _ in 0..MOST_PARAGRAPHS {
        let Some(block) = above.last() else { return };
        if matches!(block.content, Content::Quote { .. } | Content::Heading { level: 1 | 2 | 4, .. }) {
            return;
        }
        let longer = source[block.line as usize - 1..anchor.line as usize - 1].join("\n") + "\n" + &anchor.quote;
        if !places(file, &longer, &anchor.ranges, true).is_ok_and(|(found, _)| !found.is_empty()) {
            return;
        }
        (anchor.quote, anchor.line) = (longer, block.line);
        locate(anchor, file, true);
        above.pop();
    }
}

fn problem(anchor: &Anchor) -> Option<Problem> {
    let (path, reason) = (&anchor.path, anchor.reason.as_ref()?);
    let problem = match anchor.status {
        AnchorStatus::Ambiguous => {
            let starts: Vec<_> = anchor.candidates.iter().map(|lines| lines[0].to_string()).collect();
            let problem =
                Problem::error(format!("the quote from {path} is ambiguous: {reason}, at lines {}", starts.join(", ")));
            problem.hint("quote more of it, or add a line range to the attribution")
        }
        AnchorStatus::Missing => Problem::error(format!("the quote from {path} is missing: {reason}"))
            .hint("check the quote and its attribution, and that this is the analysed commit"),
        _ => Problem::warning(format!("the quote from {path} is unavailable: {reason}")),
    };
    Some(problem.at(anchor.member, anchor.line))
}
