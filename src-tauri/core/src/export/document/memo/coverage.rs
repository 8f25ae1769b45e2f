//! What was and was not reviewed, so that a memo's silence on a record is not taken for approval.

use std::collections::{HashMap, HashSet};

use super::points::Point;
use crate::export::document::{Builder, Fact, Node, Span, Tone, joined};
use crate::export::words;
use crate::model::{Kind, Origin, Record, Tally};
use crate::review::{Decision, DecisionView, ProposalState, Verdict};
use crate::util::{counted, distinct};

/// With more records than this in a row of the table, they are counted by kind and not named.
const MOST_NAMED: usize = 40;
const MOST_NAMED_LINKS: usize = 8;

impl Builder<'_> {
    pub(super) fn upshot(&self, points: &[Point]) -> Node {
        let (analysis, tally) = (self.report.analysis, self.report.session.review.tally(self.report.analysis));
        let open = |verdict, noun: &str, tone| {
            let count = points.iter().filter(|point| point.verdict == verdict).count();
            let noun = if count == 1 { noun.to_owned() } else { format!("{noun}s") };
            (count.to_string(), Span::tag(noun, if count == 0 { Tone::Plain } else { tone }))
        };
        let anchors = Tally::of(&analysis.anchors);
        let mut counts = vec![
            (format!("{} of {}", tally.reviewed(), tally.records), Span::tag("records reviewed", Tone::Plain)),
            (
                tally.confirmed.to_string(),
                Span::tag("confirmed", if tally.confirmed == 0 { Tone::Plain } else { Tone::Good }),
            ),
            open(Verdict::Disputed, "dispute", Tone::Bad),
            open(Verdict::Question, "open question", Tone::Warning),
        ];
        let share = |holding: usize, all: usize, what: &str| {
            (format!("{holding} of {all}"), Span::tag(what, if holding == all { Tone::Plain } else { Tone::Warning }))
        };
        counts.extend(anchors.counts_quotes().then(|| share(anchors.verified, anchors.quotes, "quotes verified")));
        counts.extend((anchors.links > 0).then(|| share(anchors.located, anchors.links, "links located")));
        Node::Tally { counts }
    }

    pub(super) fn coverage(&self, points: &[Point]) -> Vec<Node> {
        let verdicts: HashMap<_, _> = self.report.verdicts.iter().map(|each| (&*each.record, each.verdict)).collect();
        let is_due = |record: &&Record| record.origin.is_vouched() || verdicts.contains_key(&*record.id);
        let current: Vec<_> =
            self.report.records().filter(|record| record.superseded_by.is_empty()).filter(is_due).collect();
        let having = |verdict: Option<Verdict>| -> Vec<&Record> {
            current.iter().copied().filter(|record| verdicts.get(&*record.id).copied() == verdict).collect()
        };
        let (confirmed, unreviewed) = (having(Some(Verdict::Confirmed)), having(None));

        let mut facts = Vec::new();
        for (name, records) in [("Confirmed", &confirmed), ("Not reviewed", &unreviewed)] {
            if !records.is_empty() {
                facts.push(Fact::new(&format!("{name} ({})", records.len()), listed(records)));
            }
        }
        facts.extend(self.rejected_links());
        facts.extend(self.proposals());
        let anchors = Tally::of(&self.report.analysis.anchors);
        facts.extend(anchors.counts_quotes().then(|| Fact::new("Quotes", self.quotes_checked())));
        if anchors.links > 0 {
            let located = format!("{} of {}", anchors.located, counted(anchors.links, "link"));
            let said = format!("Loci found the places of {located}. They quote nothing, so they verify nothing.");
            facts.push(Fact::new("Links", vec![Span::new(said)]));
        }
        for (name, parts) in [("Analysts also", self.additions()), ("Not in this memo", self.left_out(points))] {
            if !parts.is_empty() {
                facts.push(Fact::new(name, vec![Span::new(format!("{}.", words::capitalised(&parts.join("; "))))]));
            }
        }

        let judged = format!("{} of {}", current.len() - unreviewed.len(), counted(current.len(), "record"));
        let mut opening = vec![Span::new(format!("Verdicts were given on {judged}, "))];
        match &self.report.provenance.commit {
            Some(commit) => opening.extend([Span::new("at commit "), Span::code(words::short(commit)), Span::new(".")]),
            None => opening.push(Span::new("at a commit that is not known.")),
        }
        if self.report.request.authors.is_some() {
            opening.push(Span::new(" Only the verdicts and notes of the reviewers named above are counted."));
        }
        let heading = Node::heading(1, "coverage", "What was and was not reviewed");
        vec![heading.keeping(2), Node::paragraph(opening), Node::Facts { facts }]
    }

    fn quotes_checked(&self) -> Vec<Span> {
        let Tally { quotes, verified, .. } = Tally::of(&self.report.analysis.anchors);
        let mut spans = Vec::new();
        if verified < quotes {
            spans.extend([Span::tag(format!("{} not verified", quotes - verified), Tone::Warning), Span::new(" ")]);
        }
        spans.push(Span::new(format!(
            "Loci found {verified} of {} in the source. That does not prove what the report concludes from them.",
            counted(quotes, "quote")
        )));
        spans
    }

    /// They are on no Map, and only those with a reason are among the disputes.
    fn rejected_links(&self) -> Option<Fact> {
        let analysis = self.report.analysis;
        let rejected = self.report.decisions.iter().filter(|each| each.applies && !each.decision.accepted);
        let named = |each: &DecisionView| {
            let Decision { kind, from, to, .. } = &each.decision;
            format!("{} {} {}", analysis.label(from), words::verbs(*kind)[0], analysis.label(to))
        };
        let names: Vec<_> = rejected.map(named).collect();
        let mut said = names[..names.len().min(MOST_NAMED_LINKS)].join("; ");
        if names.len() > MOST_NAMED_LINKS {
            said += &format!("; and {} more", names.len() - MOST_NAMED_LINKS);
        }
        (!names.is_empty())
            .then(|| Fact::new(&format!("Rejected links ({})", names.len()), vec![Span::new(said + ".")]))
    }

    /// A sentence for each agent: what it proposed, and what analysts made of that.
    fn proposals(&self) -> Option<Fact> {
        let mut items = self.report.session.review.proposals(self.report.analysis).items;
        items.retain(|item| item.state != ProposalState::Lapsed);
        let sentence = |agent: &String| {
            let own = || items.iter().filter(|item| item.proposal.by == *agent);
            let states = [
                (ProposalState::Confirmed, "confirmed"),
                (ProposalState::Rejected, "rejected"),
                (ProposalState::Open, "not reviewed"),
            ];
            let counts = states.map(|(state, word)| (own().filter(|item| item.state == state).count(), word));
            let some = counts.iter().filter(|(count, _)| *count > 0);
            let outcomes: Vec<_> = some.map(|(count, word)| format!("{count} {word}")).collect();
            Span::new(format!(
                "The agent {agent} made {}: {}.",
                counted(own().count(), "proposal"),
                outcomes.join(", ")
            ))
        };
        let agents = distinct(items.iter().map(|item| &item.proposal.by));
        (!agents.is_empty()).then(|| Fact::new("Proposals", joined(agents.into_iter().map(sentence), " ")))
    }

    /// What analysts changed in the Map and the records.
    fn additions(&self) -> Vec<String> {
        let decisions = || self.report.decisions.iter().filter(|each| each.applies);
        let counts = [
            ("drafted", self.report.records().filter(|record| record.is_draft()).count(), "record"),
            ("affirmed", decisions().filter(|each| each.decision.accepted).count(), "link"),
        ];
        let made = counts.into_iter().filter(|(_, count, _)| *count > 0);
        made.map(|(verb, count, noun)| format!("{verb} {}", counted(count, noun))).collect()
    }

    fn left_out(&self, points: &[Point]) -> Vec<String> {
        let shown: HashSet<_> = points.iter().flat_map(|point| &point.threads).map(|t| &t.note.authorship.id).collect();
        let worded = self.report.threads.iter().filter(|thread| !thread.note.blocks.is_empty());
        let others = worded.filter(|thread| !shown.contains(&thread.note.authorship.id));
        let (resolved, open): (Vec<_>, Vec<_>) = others.partition(|thread| thread.resolved_by.is_some());
        let judged: HashSet<_> = self.report.verdicts.iter().map(|each| &*each.record).collect();
        let unjudged = |origin: Origin| {
            self.report.records().filter(|record| record.origin == origin && !judged.contains(&*record.id)).count()
        };
        let counts = [
            (unjudged(Origin::Code), "record", " found in code"),
            (resolved.len(), "resolved note", ""),
            (open.len(), "other note", ""),
            (self.report.analysis.conflicts.len(), "conflict", " that the report itself leaves open"),
        ];
        let some = counts.into_iter().filter(|(count, ..)| *count > 0);
        some.map(|(count, noun, rest)| counted(count, noun) + rest).collect()
    }
}

/// Records by kind, as “3 routes: Save; Find; Prune.”
fn listed(records: &[&Record]) -> Vec<Span> {
    let mut spans = Vec::new();
    for kind in [Kind::Section, Kind::Object, Kind::Route, Kind::Path, Kind::Claim, Kind::Absence, Kind::Component] {
        let labels: Vec<_> = records.iter().filter(|record| record.kind == kind).map(|record| &*record.label).collect();
        let count = counted(labels.len(), kind.noun()).replace(' ', "\u{a0}");
        match labels.len() {
            0 => {}
            _ if records.len() > MOST_NAMED => spans.push(Span::new(format!("{count}."))),
            _ => spans.extend([Span::strong(format!("{count}:")), Span::new(format!("{}.", labels.join("; ")))]),
        }
    }
    joined(spans, " ")
}
