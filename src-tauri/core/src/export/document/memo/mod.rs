//! The memo: what a review found, for someone who will not read the report.

mod coverage;
mod points;

use std::collections::{BTreeSet, HashMap, HashSet};

use self::points::Point;
use super::{Builder, Document, Fact, Node, Page, Span, joined, section};
use crate::Result;
use crate::export::{Report, words};
use crate::model::Analysis;
use crate::review::Verdict;
use crate::scene::{self, Badge, SceneRequest, View, colours};
use crate::util::{counted, distinct};

/// The lines of source on each side of a quote.
const CONTEXT: u32 = 2;
/// The Map's cards say as much as fits this height, which leaves the first page room for the conclusion.
const MAP_HEIGHT: u32 = 460;

/// The memo, and what its sender may want to add first.
pub fn memo(report: &Report, page: Page) -> Result<(Document, Vec<String>)> {
    let points = points::gather(report);
    let targets = points.iter().filter_map(Point::own_record).collect();
    let builder = Builder { context: CONTEXT, ..Builder::new(report, page, targets) };

    let mut nodes = vec![builder.upshot(&points)];
    nodes.extend(builder.conclusions(1));
    nodes.extend(builder.marked_map(&points)?);
    for (verdict, id, title) in
        [(Verdict::Disputed, "disputes", "Disputes"), (Verdict::Question, "questions", "Open questions")]
    {
        let own = points.iter().filter(|point| point.verdict == verdict);
        let own: Vec<_> = own.map(|point| builder.point(point, points.len())).collect();
        let heading = Node::heading(1, id, title).keeping(own.first().map_or(0, Vec::len));
        nodes.extend(section(heading, own.into_iter().flatten()));
    }
    nodes.extend(section(Node::heading(1, "minutes", "Decisions and action items"), [builder.minutes()]));
    nodes.extend(builder.coverage(&points));

    // Under the memo's title, the report's summary would pass for the reviewers' own.
    let summary = report.analysis.subject.description.iter();
    let mut facts: Vec<_> = summary.map(|text| Fact::new("The report's summary", vec![Span::new(text)])).collect();
    facts.extend(builder.provenance());
    facts.extend(reviewers(report));
    let document =
        Document { is_memo: true, description: None, ..builder.document("Review memo".into(), facts, nodes) };
    Ok((document, gaps(report, &points)))
}

fn gaps(report: &Report, points: &[Point]) -> Vec<String> {
    let mut gaps = Vec::new();
    if report.conclusions.is_empty() {
        gaps.push("The memo has no conclusion yet.".into());
    }
    let unexplained = points.iter().filter(|point| point.lacks_reason()).count();
    if unexplained > 0 {
        gaps.push(format!("No reason is given for {}.", counted(unexplained, "verdict")));
    }
    gaps
}

/// Everyone whose words or verdicts went in, and the day of the last.
fn reviewers(report: &Report) -> Option<Fact> {
    let messages = report.threads.iter().flat_map(|thread| std::iter::once(&thread.note).chain(&thread.replies));
    let concluded = report.conclusions.iter().map(|conclusion| &conclusion.authorship);
    let entries: Vec<_> = messages.map(|message| &message.authorship).chain(concluded).collect();
    let last = entries.iter().map(|entry| entry.last_time()).max()?;
    let names = distinct(entries.iter().flat_map(|entry| std::iter::once(&entry.author).chain(&entry.editors)));
    let mut spans = joined(names.into_iter().map(Span::new), ", ");
    spans.push(Span::quiet(format!(" (as of {})", words::day(last))));
    Some(Fact::new("Reviewed by", spans))
}

impl Builder<'_> {
    /// The Map, with each point's number on the card that it is about.
    fn marked_map(&self, points: &[Point]) -> Result<Vec<Node>> {
        let analysis = self.report.analysis;
        let pane = Some([self.page.graph_width, MAP_HEIGHT]);
        let scene = scene::build(analysis, &SceneRequest { pane, ..SceneRequest::new(View::Map, None) })?;
        let drawn: HashSet<_> = scene.nodes.iter().filter_map(|node| node.record.as_deref()).collect();
        if drawn.is_empty() {
            return Ok(Vec::new());
        }

        let mut badges: HashMap<&str, Vec<Badge>> = HashMap::new();
        for point in points {
            let Some(card) = point.record.as_deref().and_then(|id| card_of(analysis, &drawn, id)) else { continue };
            let colour = if point.verdict == Verdict::Disputed { colours::BAD } else { colours::WARNING };
            badges.entry(card).or_default().push(Badge { text: point.number.to_string(), colour });
        }
        let mut caption = "What is kept, what writes it and how it comes back.".to_owned();
        let cards = drawn.iter().filter_map(|id| analysis.records.get(*id)?.proposed_by.as_deref());
        let agents: BTreeSet<_> = cards.chain(scene.agents.iter().map(String::as_str)).collect();
        if !agents.is_empty() {
            let (noun, names) = (if agents.len() == 1 { "agent" } else { "agents" }, Vec::from_iter(agents).join(", "));
            caption += &format!(" The {noun} {names} made the proposals in it, which no analyst has confirmed.");
        }
        if !badges.is_empty() {
            caption += " A number marks a dispute or question of this memo, on that record or on one of its parts.";
        }
        Ok(section(Node::heading(1, "map", "The Map"), self.figure_with(&scene, &caption, Some(&badges))))
    }
}

/// The card that stands for a record: its own, else that of its successor or of what it is part of.
fn card_of<'a>(analysis: &'a Analysis, drawn: &HashSet<&str>, id: &'a str) -> Option<&'a str> {
    let current = |id: &'a str| analysis.successors(id)[0];
    let whole = |part: &&'a str| analysis.records.get(*part)?.part_of.as_deref().map(current);
    let mut wholes = std::iter::successors(Some(current(id)), whole).take(crate::limits::NESTING);
    wholes.find(|id| drawn.contains(id))
}
