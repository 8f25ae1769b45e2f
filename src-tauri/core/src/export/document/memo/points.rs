//! A memo's disputes and open questions, each with its reasons and its code.

use std::cmp::Reverse;
use std::collections::HashSet;

use indexmap::IndexMap;

use crate::export::document::code::plain_rows;
use crate::export::document::{Builder, Node, Span, Tone, joined};
use crate::export::{Report, words};
use crate::model::{Anchor, Basis, Block, Origin, Text};
use crate::review::{Placed, Proposal, Proposed, Standing, Target, Thread, Verdict};
use crate::util::regex;

/// The rows of code that the points share, and the least and the most that one gets.
const CODE_ROWS: usize = 56;
const ROWS_OF_A_POINT: (usize, usize) = (10, 22);
/// What an excerpt's caption and margins take, in rows.
const CAPTION_ROWS: usize = 2;
/// Sentences of the report are given until they have the first of these many bytes, and cut at the second.
const GIST_BYTES: (usize, usize) = (110, 330);
const INFERRED: &str = "Loci inferred from the code: ";

/// All that is open on one record, link, passage or stretch of code.
pub struct Point<'a> {
    pub number: usize,
    /// The gravest.
    pub verdict: Verdict,
    /// The record that it is on, or belongs to.
    pub record: Option<String>,
    pub threads: Vec<&'a Thread>,
    on: &'a Placed,
}

impl<'a> Point<'a> {
    /// Its record, if it is on a record itself.
    pub fn own_record(&self) -> Option<&'a str> {
        match &self.on.target {
            Target::Record { id } if self.on.standing != Standing::Gone => Some(id),
            _ => None,
        }
    }

    pub fn lacks_reason(&self) -> bool {
        self.threads.iter().all(|thread| is_wordless(thread))
    }
}

fn is_wordless(thread: &Thread) -> bool {
    thread.note.blocks.is_empty() && thread.replies.is_empty()
}

fn giver(thread: &Thread) -> &str {
    thread.note.verdict_by.as_ref().unwrap_or(&thread.note.authorship.author)
}

/// Disputes first, and each sort in the order in which they were raised.
pub fn gather<'a>(report: &'a Report) -> Vec<Point<'a>> {
    let standing = report.verdicts.iter().flat_map(|each| each.by.iter().map(move |by| (each.record.as_str(), by)));
    let confirmations: HashSet<_> =
        standing.filter(|(_, by)| by.1 == Verdict::Confirmed).map(|(record, by)| (record, by.0.as_str())).collect();
    let is_withdrawn = |thread: &Thread| match &thread.on.target {
        Target::Record { id } => confirmations.contains(&(id.as_str(), giver(thread))),
        target => report.decision_on(target).is_some_and(|now| now.decision.accepted && now.by == giver(thread)),
    };

    let unresolved = || report.threads.iter().filter(|thread| thread.resolved_by.is_none());
    let mut points: IndexMap<String, Point> = IndexMap::new();
    for thread in unresolved().filter(|thread| !is_withdrawn(thread)) {
        let Some(verdict @ (Verdict::Disputed | Verdict::Question)) = thread.note.verdict else { continue };
        let begin =
            || Point { number: 0, verdict, record: report.place_of(thread), threads: Vec::new(), on: &thread.on };
        let point = points.entry(thread.on.target.to_string()).or_insert_with(begin);
        point.verdict = point.verdict.max(verdict);
        point.threads.push(thread);
    }
    // Whoever gave a verdict with one key may have given its reason in a note of its own.
    let bare = points.values().flat_map(|point| &point.threads).filter(|thread| is_wordless(thread));
    let bare: HashSet<_> = bare.map(|&thread| (thread.on.target.to_string(), giver(thread))).collect();
    for thread in unresolved().filter(|thread| thread.note.verdict.is_none()) {
        let key = (thread.on.target.to_string(), giver(thread));
        if bare.contains(&key) {
            points[&key.0].threads.push(thread);
        }
    }

    let mut points: Vec<_> = points.into_values().collect();
    points.sort_by_key(|point| Reverse(point.verdict));
    for (point, number) in points.iter_mut().zip(1..) {
        point.number = number;
    }
    points
}

impl Builder<'_> {
    /// `count` is how many points share the memo.
    pub(super) fn point(&self, point: &Point, count: usize) -> Vec<Node> {
        let mut nodes = Vec::from_iter(self.claimed(point));
        for thread in &point.threads {
            let noun = match thread.note.verdict {
                Some(Verdict::Disputed) => "Dispute",
                Some(Verdict::Question) => "Question",
                _ => "Note",
            };
            nodes.push(self.thread_called(noun, thread, Vec::new(), false));
        }
        if point.lacks_reason() {
            nodes.push(Node::remark("No reason was given."));
        }
        nodes.extend(self.evidence(point, (CODE_ROWS / count).clamp(ROWS_OF_A_POINT.0, ROWS_OF_A_POINT.1)));
        nodes.insert(0, self.point_heading(point).keeping(nodes.len()));
        nodes
    }

    fn point_heading(&self, point: &Point) -> Node {
        let analysis = self.report.analysis;
        let title = match (&point.on.target, point.own_record()) {
            (_, Some(id)) => analysis.label(id).into(),
            (Target::Record { .. }, _) => point.on.excerpt.clone(),
            (Target::Edge { .. }, _) => format!("The link “{}”", point.on.excerpt),
            (Target::Passage { member, line }, _) => format!("Line {line} of the {member} report"),
            (Target::Lines { path, lines }, _) => words::place(path, Some(*lines)),
        };
        let mut below = Vec::from_iter(point.own_record().map(Span::code));
        let judgement = self.report.verdicts.iter().find(|each| Some(each.record.as_str()) == point.own_record());
        let confirmers = judgement.iter().flat_map(|each| &each.by).filter(|(_, own)| *own == Verdict::Confirmed);
        below.extend(confirmers.map(|(author, _)| Span::tag(format!("confirmed by {author}"), Tone::Good)));
        Node::Heading {
            level: 2,
            id: Some(point.own_record().map_or_else(|| format!("point-{}", point.number), String::from)),
            text: words::printable(&format!("{}. {title}", point.number)),
            kind: None,
            below: joined(below, " "),
            keeps: 0,
        }
    }

    /// What is being doubted, since the memo's reader does not have the report.
    fn claimed(&self, point: &Point) -> Option<Node> {
        let analysis = self.report.analysis;
        let (opening, gist) = match &point.on.target {
            Target::Passage { .. } => ("The report says: ".into(), gist(&point.on.excerpt.as_str().into())),
            Target::Edge { id } => match self.report.edge(id).filter(|edge| edge.basis != Basis::Agent) {
                Some(edge) if edge.basis == Basis::Code => (INFERRED.into(), gist(&edge.evidence.as_str().into())),
                Some(edge) => ("It rests on: ".into(), gist(&edge.evidence.as_str().into())),
                None => {
                    let Proposal { by, of, .. } = self.proposal(id)?;
                    let Proposed::Edge { why, .. } = of else { return None };
                    (proposed(&by), gist(&why.as_str().into()))
                }
            },
            _ => {
                let record = analysis.records.get(point.own_record()?)?;
                let is_key = |text: &&Text| regex!(r"(?i)^(?:label|part of):").is_match(&text.plain());
                let first = analysis.body(record).iter().filter_map(Block::prose).find(|text| !is_key(text))?;
                let opening = match record.origin {
                    Origin::Report => "The report says: ".into(),
                    Origin::Code => INFERRED.into(),
                    Origin::Agent => proposed(record.proposed_by.as_deref().unwrap_or_default()),
                    Origin::Analyst => "An analyst's draft says: ".into(),
                };
                (opening, gist(first))
            }
        };
        Some(Node::Paragraph { spans: [vec![Span::strong(opening)], self.spans(&gist)].concat(), quiet: true })
    }

    fn proposal(&self, id: &str) -> Option<Proposal> {
        let items = self.report.session.review.proposals(self.report.analysis).items;
        items.into_iter().find(|item| item.id == id).map(|item| item.proposal)
    }

    /// The write or the read that an edge rests on, if the code or an agent gave one.
    fn access(&self, edge: &str) -> Option<Node> {
        match self.report.edge(edge).and_then(|edge| edge.sites.first()) {
            Some(site) => self.lines(&site.path, [site.line; 2]),
            None => {
                self.proposal(edge).and_then(|proposal| self.lines(&proposal.citation.path, proposal.citation.lines))
            }
        }
    }

    /// The lines that the point is on, else as many of its record's quotes as `room` rows hold, and where the rest are.
    fn evidence(&self, point: &Point, mut room: usize) -> Vec<Node> {
        if let Target::Lines { path, lines } = &point.on.target {
            let found = self.lines(path, *lines).filter(|_| point.on.is_attached());
            let unchecked = vec![Span::tag("not verified: as the lines read when this was written", Tone::Warning)];
            let excerpt = found.unwrap_or_else(|| self.code(unchecked, plain_rows(&point.on.excerpt)));
            return vec![shortened(excerpt, ROWS_OF_A_POINT.1)];
        }
        if let Target::Edge { id } = &point.on.target
            && let Some(access) = self.access(id)
        {
            return vec![shortened(access, ROWS_OF_A_POINT.1)];
        }
        let Some(record) = &point.record else { return Vec::new() };
        let quotes = self.quotes_for(point, record);
        if quotes.is_empty() {
            return vec![Node::remark("The report quotes no code for this.")];
        }
        let (links, quotes): (Vec<_>, Vec<_>) = quotes.into_iter().partition(|anchor| anchor.bare);

        let (mut nodes, mut others) = (Vec::new(), Vec::new());
        for anchor in quotes {
            let rows = anchor.quote.lines().count() + 2 * self.context as usize + CAPTION_ROWS;
            if nodes.is_empty() || rows <= room {
                nodes.push(shortened(self.quote(anchor), ROWS_OF_A_POINT.1));
                room = room.saturating_sub(rows);
            } else {
                let link = self.report.analysis.address_of(anchor);
                let caveat = if anchor.status.is_verified() { "" } else { " (not verified)" };
                others.push(Span::code(words::place(&anchor.path, anchor.lines) + caveat).url(link));
            }
        }
        if !others.is_empty() {
            let spans = [vec![Span::new("Also quoted: ")], joined(others, ", ")].concat();
            nodes.push(Node::Paragraph { spans, quiet: true });
        }
        if !links.is_empty() {
            let link = |anchor: &&Anchor| {
                let place = format!("{} ({})", words::place(&anchor.path, anchor.lines), anchor.status.name());
                Span::code(place).url(self.report.analysis.address_of(anchor))
            };
            let spans = [vec![Span::new("Linked, with no quote: ")], joined(links.iter().map(link), ", ")].concat();
            nodes.push(Node::Paragraph { spans, quiet: true });
        }
        nodes
    }

    /// A record's quotes. Those with the most of the words that the reasons use come first.
    fn quotes_for(&self, point: &Point, record: &str) -> Vec<&Anchor> {
        let said: HashSet<_> = point.threads.iter().flat_map(|thread| long_words(&thread.note.text)).collect();
        let mut places = HashSet::new();
        let own = self.report.analysis.anchors.iter().filter(|anchor| anchor.subject() == Some(record));
        let mut quotes: Vec<_> = own
            .filter(|anchor| places.insert((&anchor.path, &anchor.quote, anchor.lines.filter(|_| anchor.bare))))
            .collect();
        quotes.sort_by_cached_key(|anchor| {
            (Reverse(long_words(&anchor.quote).intersection(&said).count()), !anchor.status.is_verified())
        });
        quotes
    }
}

fn proposed(agent: &str) -> String {
    format!("The agent {agent} proposed: ")
}

fn long_words(text: &str) -> HashSet<String> {
    regex!(r"\w{5,}").find_iter(text).map(|word| word.as_str().to_lowercase()).collect()
}

/// The first sentences of a text.
fn gist(text: &Text) -> Text {
    let mut gist = Text::default();
    for sentence in text.sentences() {
        let length = gist.plain().len();
        if length >= GIST_BYTES.0 || length > 0 && length + sentence.plain().len() > GIST_BYTES.1 {
            gist.append(" ", &"[…]".into());
            break;
        }
        gist.append(" ", &sentence);
    }
    let plain = gist.plain();
    if plain.len() > GIST_BYTES.1 + " […]".len() {
        let most = plain.floor_char_boundary(GIST_BYTES.1);
        gist = gist.slice(0..plain[..most].rfind(' ').unwrap_or(most));
        gist.append(" ", &"[…]".into());
    }
    gist
}

/// An excerpt cut to `most` rows. Its caption still names all of its lines.
fn shortened(mut excerpt: Node, most: usize) -> Node {
    if let Node::Code { rows, .. } = &mut excerpt
        && rows.len() > most + 1
    {
        rows.truncate(most);
        rows.extend(plain_rows("[…]"));
    }
    excerpt
}
