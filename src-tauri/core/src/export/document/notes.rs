//! The analysts' words in a document. They always stand in a box of their own, under a name.

use std::collections::{HashMap, HashSet};

use super::{Builder, Fact, Node, Span, Tone, joined, section};
use crate::export::{Report, words};
use crate::model::{Block, DocumentId};
use crate::prose::markdown_blocks;
use crate::review::{Authorship, ConclusionView, Judgement, Message, Placed, Target, Thread, Verdict};
use crate::util::distinct;

/// Where each thread goes.
#[derive(Default)]
pub struct Index<'a> {
    by_record: HashMap<String, Vec<&'a Thread>>,
    by_passage: std::collections::BTreeMap<(DocumentId, u32), Vec<&'a Thread>>,
    verdicts: HashMap<&'a str, &'a Judgement>,
    /// The threads that have been set, so that the rest can be listed and none is lost.
    shown: std::cell::RefCell<HashSet<&'a str>>,
}

impl<'a> Index<'a> {
    pub fn of(report: &'a Report) -> Self {
        let mut index = Self {
            verdicts: report.verdicts.iter().map(|each| (each.record.as_str(), each)).collect(),
            ..Self::default()
        };
        for thread in &report.threads {
            match (&thread.on.target, report.place_of(thread)) {
                (Target::Passage { member, line }, _) if thread.on.is_attached() => {
                    index.by_passage.entry((*member, *line)).or_default().push(thread)
                }
                (_, Some(record)) => index.by_record.entry(record).or_default().push(thread),
                _ => {}
            }
        }
        index
    }

    fn on(&self, member: DocumentId, block: &Block) -> impl Iterator<Item = &'a Thread> {
        self.by_passage.range((member, block.line)..=(member, block.end_line)).flat_map(|(_, threads)| threads).copied()
    }
}

fn tag(verdict: Verdict) -> Span {
    let tone = match verdict {
        Verdict::Confirmed => Tone::Good,
        Verdict::Disputed => Tone::Bad,
        Verdict::Question => Tone::Warning,
    };
    Span::tag(verdict.name(), tone)
}

impl<'a> Builder<'a> {
    pub fn reviewers(&self) -> Option<Fact> {
        let messages =
            self.report.threads.iter().flat_map(|thread| std::iter::once(&thread.note).chain(&thread.replies));
        let authors = distinct(
            messages.flat_map(|message| std::iter::once(&message.authorship.author).chain(&message.authorship.editors)),
        );
        (!authors.is_empty()).then(|| Fact::new("Notes by", joined(authors.into_iter().map(Span::new), ", ")))
    }

    pub fn verdict_counts(&self) -> Vec<(String, Span)> {
        let verdicts = &self.report.verdicts;
        let count =
            |verdict| (verdicts.iter().filter(|each| each.verdict == verdict).count().to_string(), tag(verdict));
        let current =
            self.report.records().filter(|record| record.superseded_by.is_empty() && record.origin.is_vouched());
        let unreviewed = current.filter(|record| !self.notes.verdicts.contains_key(record.id.as_str())).count();
        let given = Verdict::ALL.into_iter().filter(|_| !verdicts.is_empty()).map(count);
        given.chain([(unreviewed.to_string(), Span::tag("without a verdict", Tone::Plain))]).collect()
    }

    pub fn verdict_tags(&self, id: &str) -> Vec<Span> {
        let by = self.notes.verdicts.get(id).into_iter().flat_map(|judgement| &judgement.by);
        by.map(|(author, verdict)| Span::tag(format!("{}: {author}", verdict.name()), tag(*verdict).tone)).collect()
    }

    /// Disputes first. Confirmed records share one line, since they ask nothing of the reader.
    pub fn verdicts(&self) -> Vec<Node> {
        let having = |verdict| self.report.verdicts.iter().filter(move |each| each.verdict == verdict);
        let row = |judgement: &Judgement| {
            let by = judgement.by.iter().map(|(author, own)| match *own == judgement.verdict {
                true => Span::new(author),
                false => Span::new(format!("{author} ({})", own.name())),
            });
            [vec![tag(judgement.verdict)], vec![self.mention(&judgement.record)], joined(by, ", ")]
        };
        let mut rows: Vec<_> = having(Verdict::Disputed).chain(having(Verdict::Question)).map(row).collect();
        let confirmed = joined(having(Verdict::Confirmed).map(|each| self.mention(&each.record)), "; ");
        let confirmers = distinct(having(Verdict::Confirmed).flat_map(|each| &each.by).map(|(author, _)| author));
        rows.extend(
            (!confirmed.is_empty()).then(|| {
                [vec![tag(Verdict::Confirmed)], confirmed, joined(confirmers.into_iter().map(Span::new), ", ")]
            }),
        );
        section(
            Node::heading(2, "verdicts", "Verdicts"),
            [Node::table([("Verdict", 1), ("Records", 4), ("Analysts", 2)], rows)],
        )
    }

    /// Whether whoever gave this note's verdict on a record has since come to another.
    fn is_given_up(&self, thread: &Thread) -> bool {
        let Target::Record { id } = &thread.on.target else { return false };
        let giver = thread.note.verdict_by.as_ref().unwrap_or(&thread.note.authorship.author);
        let mut held = self.notes.verdicts.get(id.as_str()).into_iter().flat_map(|judgement| &judgement.by);
        held.any(|(author, verdict)| author == giver && Some(*verdict) != thread.note.verdict)
    }

    /// The questions and disputes that nobody has resolved or given up.
    pub fn open_questions(&self) -> Vec<Node> {
        let is_open = |thread: &&Thread| {
            thread.resolved_by.is_none()
                && thread.note.verdict.is_some_and(|verdict| verdict != Verdict::Confirmed)
                && !thread.note.blocks.is_empty()
                && !self.is_given_up(thread)
        };
        let threads =
            self.report.threads.iter().filter(is_open).map(|thread| self.thread(thread, self.about(&thread.on), false));
        section(Node::heading(2, "questions", "Open questions and disputes"), threads)
    }

    /// What analysts decided about the links between records. A rejected link shows nowhere else.
    pub fn decisions(&self) -> Vec<Node> {
        let items = self.report.decisions.iter().filter(|decided| decided.applies).map(|decided| {
            let decision = &decided.decision;
            let (outcome, verb) =
                (Span::tag(decision.outcome(), Tone::Analyst), Span::new(words::verbs(decision.kind)[0]));
            joined(
                [
                    outcome,
                    self.mention(&decision.from),
                    verb,
                    self.mention(&decision.to),
                    Span::quiet(format!("({})", decided.by)),
                ],
                " ",
            )
        });
        section(Node::heading(2, "decisions", "Links that analysts decided"), [Node::list(items)])
    }

    pub fn notes_on_record(&self, id: &str) -> Vec<Node> {
        let threads = self.notes.by_record.get(id).into_iter().flatten();
        let is_own = |thread: &Thread| matches!(&thread.on.target, Target::Record { id: own } if own == id);
        // A verdict that stands and has no words is already in the record's heading.
        let is_bare = |thread: &Thread| {
            let own = |(author, verdict): &(String, Verdict)| {
                author == thread.note.verdict_by.as_ref().unwrap_or(&thread.note.authorship.author)
                    && Some(*verdict) == thread.note.verdict
            };
            let stands = self.notes.verdicts.get(id).is_some_and(|judgement| judgement.by.iter().any(own));
            is_own(thread)
                && stands
                && thread.note.blocks.is_empty()
                && thread.note.tags.is_empty()
                && thread.replies.is_empty()
        };
        let node = |thread: &&'a Thread| {
            let node = self.place(thread, if is_own(thread) { Vec::new() } else { self.about(&thread.on) });
            (!is_bare(thread)).then_some(node)
        };
        threads.filter_map(node).collect()
    }

    pub fn has_passage_notes(&self, member: DocumentId, block: &Block) -> bool {
        self.notes.on(member, block).next().is_some()
    }

    pub fn notes_on_passage(&self, member: DocumentId, block: &Block) -> Vec<Node> {
        let about = |thread: &Thread| {
            if block.prose().is_some() { vec![Span::new("the passage above")] } else { self.about(&thread.on) }
        };
        self.notes.on(member, block).map(|thread| self.place(thread, about(thread))).collect()
    }

    /// The notes that have found no other place: on lines that no record quotes, or on what has gone.
    pub fn other_notes(&self) -> Vec<Node> {
        let rest = self
            .report
            .threads
            .iter()
            .filter(|thread| !self.notes.shown.borrow().contains(thread.note.authorship.id.as_str()));
        section(
            Node::heading(1, "notes", "Other notes"),
            rest.map(|thread| self.thread(thread, self.about(&thread.on), true)),
        )
    }

    fn about(&self, on: &Placed) -> Vec<Span> {
        match &on.target {
            Target::Record { id } if on.is_attached() => vec![self.mention(id)],
            _ => vec![Span::new(words::target(on))],
        }
    }

    fn place(&self, thread: &'a Thread, about: Vec<Span>) -> Node {
        self.notes.shown.borrow_mut().insert(&thread.note.authorship.id);
        self.thread(thread, about, true)
    }

    fn thread(&self, thread: &Thread, about: Vec<Span>, with_lines: bool) -> Node {
        self.thread_called("Analyst's note", thread, about, with_lines)
    }

    pub fn thread_called(&self, noun: &str, thread: &Thread, about: Vec<Span>, with_lines: bool) -> Node {
        let (mut title, mut nodes) = self.message(noun, &thread.note);
        let rejection = self.report.decision_on(&thread.on.target).filter(|decided| !decided.decision.accepted);
        let marks = rejection.map(|decided| Span::tag(format!("link rejected by {}", decided.by), Tone::Bad));
        let resolved = thread.resolved_by.iter().map(|by| Span::tag(format!("resolved by {by}"), Tone::Good));
        let marks = marks.into_iter().chain(resolved);
        let marks = marks.chain(thread.on.standing.caveat().map(|caveat| Span::tag(caveat, Tone::Warning)));
        title.extend(marks.flat_map(|mark| [Span::new(" "), mark]));
        let claim = thread
            .claim
            .iter()
            .flat_map(|claim| [Span::new(" Attached to the claim "), self.mention(claim), Span::new(".")]);
        let about =
            if about.is_empty() { about } else { [vec![Span::new("On ")], about, vec![Span::new(".")]].concat() };
        let spans: Vec<_> = about.into_iter().chain(claim).collect();
        nodes.splice(0..0, (!spans.is_empty()).then_some(Node::Paragraph { spans, quiet: true }));
        if let (Target::Lines { path, lines }, true) = (&thread.on.target, with_lines && thread.on.is_attached()) {
            nodes.extend(self.lines(path, *lines));
        }
        let replies = thread.replies.iter().map(|reply| self.message("Reply", reply));
        nodes.extend(replies.map(|(title, nodes)| Node::Aside { tone: Tone::Analyst, title, nodes }));
        Node::Aside { tone: Tone::Analyst, title, nodes }
    }

    fn message(&self, noun: &str, message: &Message) -> (Vec<Span>, Vec<Node>) {
        let authorship = &message.authorship;
        let editors = if authorship.editors.is_empty() { authorship.editor.as_slice() } else { &authorship.editors };
        let edited = if editors.is_empty() { String::new() } else { format!(", edited by {}", editors.join(" and ")) };
        let verdict = message.verdict.zip(message.verdict_words()).map(|(own, words)| Span::tag(words, tag(own).tone));
        let title = [
            Span::strong(format!("{noun} by {}", authorship.author)),
            Span::quiet(format!("{}{edited}", words::day(&authorship.time))),
        ];
        let tags = message.tags.iter().map(|tag| Span::quiet(format!("#{tag}")));
        let mut nodes = self.typed(&message.blocks);
        nodes.extend(self.rivals(authorship));
        (joined(title.into_iter().chain(verdict).chain(tags), " "), nodes)
    }

    fn rivals(&self, authorship: &Authorship) -> Vec<Node> {
        authorship
            .rivals
            .iter()
            .map(|rival| Node::Aside {
                tone: Tone::Analyst,
                title: vec![Span::strong(format!("Another version, by {}", rival.author))],
                nodes: self.typed(&markdown_blocks(&rival.text)),
            })
            .collect()
    }

    /// Each analyst's conclusion, under a heading of this level.
    pub fn conclusions(&self, level: u8) -> Vec<Node> {
        let aside = |ConclusionView { authorship, blocks, .. }: &ConclusionView| {
            let by = Span::strong(format!("Conclusion by {}", authorship.byline()));
            let title = joined([by, Span::quiet(words::day(authorship.last_time()))], " ");
            let nodes = self.typed(blocks).into_iter().chain(self.rivals(authorship)).collect();
            Node::Aside { tone: Tone::Analyst, title, nodes }
        };
        section(Node::heading(level, "conclusion", "Conclusion"), self.report.conclusions.iter().map(aside))
    }
}
