//! The Markdown export writes notes into a report as annotations. When that report is opened beside the
//! review that it came from, each would show twice, so its annotation is left out.
//! For anyone else, the decisions on edges among them are read back.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Decision, Review};
use crate::model::{Analysis, Block, Content, Document, Evidence, Layer, Origin};
use crate::util::{regex, sha256};

/// The line that opens an exported entry. `whose` is “Analyst” or “Agent”, and `what` is Markdown, such as “note by Reviewer”.
pub fn signature(whose: &str, what: &str, entry: &str) -> String {
    format!("{whose}'s {what}. Loci entry `{}`.", mark(entry))
}

/// Whether these are the words that stand in an empty section, which an export drops when it adds to it.
pub fn is_placeholder(text: &str) -> bool {
    regex!(r"(?i)^none(?: declared in this member)?\.?$").is_match(text)
}

/// Entry ids can be long, and an imported one can hold anything.
fn mark(entry: &str) -> String {
    sha256(entry)[..16].into()
}

fn signed(block: &Block) -> Option<String> {
    let text = block.prose().filter(|text| {
        text.0.first().is_some_and(|run| ["Analyst's ", "Agent's "].iter().any(|start| run.text.starts_with(start)))
    })?;
    Some(regex!(r"Loci entry ([0-9a-f]{16})\.$").captures(&text.plain())?[1].into())
}

fn marks(review: &Review) -> HashSet<String> {
    review.revisions().iter().map(|each| mark(&each.entry)).collect()
}

/// The edges that an exported report says analysts affirmed or rejected, but for those that `review` has a say on.
pub(crate) fn exported_decisions(report: &Analysis, review: &Review) -> Option<Layer> {
    let pairs = report.annotations.iter().flat_map(|annotation| {
        report.remarks(annotation).windows(2).map(move |pair| (annotation.member, &pair[0], &pair[1]))
    });
    let found: Vec<_> = pairs.filter_map(|(member, line, fence)| Some((member, line, decided(line, fence)?))).collect();
    if found.is_empty() {
        return None;
    }
    let (known, reported) = (marks(review), report.edges.iter().map(|edge| &*edge.id).collect::<HashSet<&str>>());
    let mut layer = Layer { origin: Origin::Analyst, ..Layer::default() };
    for (member, block, (author, decision)) in found {
        if signed(block).is_none_or(|mark| known.contains(&mark)) {
            continue;
        }
        // The set may have been edited since, and then only what Loci would take from an analyst counts.
        let Ok(decision) = decision.checked(report, |id| reported.contains(id)) else { continue };
        let edge = decision.edge(&author, Evidence::Passage { member, line: block.line });
        if decision.accepted { layer.edges.extend(edge) } else { layer.rejected.extend(edge) }
    }
    Some(layer)
}

/// The author and the decision, if these blocks are a decision's signature and its fence.
fn decided(line: &Block, fence: &Block) -> Option<(String, Decision)> {
    let Content::Excerpt { code } = &fence.content else { return None };
    let decision = Decision::from_statement(code)?;
    let words = line.prose()?.plain();
    let author = regex!(r"^Analyst's decision by (.*), \S+\. Loci entry \S+$").captures(&words)?[1].into();
    Some((author, decision))
}

/// The analysis without the annotations that repeat an entry of the review, even a deleted one.
pub(crate) fn without_exported_entries(mut analysis: Arc<Analysis>, review: &Review) -> Arc<Analysis> {
    let is_export = analysis.documents.iter().flat_map(|member| &member.blocks).any(|block| signed(block).is_some());
    if !is_export {
        return analysis;
    }
    let marks = marks(review);
    for index in 0..analysis.documents.len() {
        let repeats = repeats(&analysis.documents[index], &marks);
        if !repeats.is_empty() {
            remove(Arc::make_mut(&mut analysis), index, &repeats);
        }
    }
    analysis
}

/// The positions of the signatures, of the fences under them, and of the headings that have nothing else.
fn repeats(member: &Document, marks: &HashSet<String>) -> Vec<usize> {
    let mut found = Vec::new();
    let mut start = 0;
    for part in member.blocks.chunk_by(|_, next| !matches!(next.content, Content::Heading { .. })) {
        let known = |at: usize| signed(&part[at]).is_some_and(|mark| marks.contains(&mark));
        let is_repeat =
            |at: &usize| known(*at) || matches!(part[*at].content, Content::Excerpt { .. }) && known(at - 1);
        let repeated: Vec<_> = (1..part.len()).filter(is_repeat).collect();
        let bare = !repeated.is_empty() && repeated.len() == part.len() - 1;
        found.extend(bare.then_some(0).into_iter().chain(repeated).map(|at| start + at));
        start += part.len();
    }
    found
}

fn remove(analysis: &mut Analysis, index: usize, positions: &[usize]) {
    let analysis = &mut analysis.merged;
    let member = &mut analysis.documents[index];
    let document = member.id;
    // The text keeps its lines, so that line numbers still lead into the file.
    let mut lines: Vec<_> = member.text.split('\n').collect();
    let mut gone = HashSet::new();
    for block in positions.iter().map(|&at| &member.blocks[at]) {
        lines[block.line as usize - 1..block.end_line as usize].fill("");
        gone.insert(block.line);
    }
    member.text = lines.join("\n");
    member.blocks.retain(|block| !gone.contains(&block.line));
    analysis.annotations.retain(|annotation| annotation.member != document || !gone.contains(&annotation.line));
    let moved = |at: usize| at - positions.partition_point(|&position| position < at);
    let records = analysis.records.values_mut().map(|record| (record.member, &mut record.blocks));
    let annotations = analysis.annotations.iter_mut().map(|annotation| (annotation.member, &mut annotation.blocks));
    for (_, blocks) in records.chain(annotations).filter(|(own, _)| *own == document) {
        *blocks = moved(blocks.start)..moved(blocks.end);
    }
}
