//! The analysts' words in a document. They always stand in a box of their own, under a name.

use std::collections::HashMap;

use super::{Builder, Fact, Node, Span, Tone, joined, section};
use crate::export::{Report, words};
use crate::model::{Block, Role};
use crate::review::{NoteView, Verdict};
use crate::util::distinct;

pub struct Index<'a>(HashMap<&'a str, Vec<&'a NoteView>>);

impl<'a> Index<'a> {
    pub fn of(report: &'a Report) -> Self {
        let mut index: HashMap<&str, Vec<_>> = HashMap::new();
        report.notes.iter().for_each(|note| index.entry(&note.target).or_default().push(note));
        Self(index)
    }
}

fn tag(verdict: Verdict) -> Span {
    let tone = match verdict {
        Verdict::Confirmed => Tone::Good,
        Verdict::Disputed => Tone::Bad,
        Verdict::Question => Tone::Warning,
    };
    Span::tag(words::verdict(verdict), tone)
}

impl Builder<'_> {
    pub fn reviewers(&self) -> Option<Fact> {
        let authors = distinct(self.report.notes.iter().map(|note| &note.author));
        (!authors.is_empty()).then(|| Fact::new("Notes by", joined(authors.into_iter().map(Span::new), ", ")))
    }

    pub fn verdict_counts(&self) -> Vec<(String, Span)> {
        Vec::new()
    }

    pub fn verdict_tags(&self, id: &str) -> Vec<Span> {
        self.notes.0.get(id).into_iter().flatten().filter_map(|note| note.verdict).map(tag).collect()
    }

    pub fn verdicts(&self) -> Vec<Node> {
        let row = |note: &NoteView| {
            Some([vec![tag(note.verdict?)], vec![self.mention(&note.target)], vec![Span::new(&note.author)]])
        };
        let table = Node::table([("Verdict", 1), ("Record", 3), ("By", 2)], self.report.notes.iter().filter_map(row));
        section(Node::heading(2, "verdicts", "Verdicts"), [table])
    }

    pub fn open_questions(&self) -> Vec<Node> {
        let questions = self.report.notes.iter().filter(|note| note.verdict == Some(Verdict::Question));
        section(Node::heading(2, "questions", "Open questions"), questions.map(|note| self.note(note)))
    }

    pub fn notes_on_record(&self, id: &str) -> Vec<Node> {
        self.notes.0.get(id).into_iter().flatten().map(|note| self.note(note)).collect()
    }

    pub fn has_passage_notes(&self, member: Role, block: &Block) -> bool {
        self.notes.0.contains_key(format!("{}:{}", member.name(), block.line).as_str())
    }

    pub fn notes_on_passage(&self, member: Role, block: &Block) -> Vec<Node> {
        self.notes_on_record(&format!("{}:{}", member.name(), block.line))
    }

    fn note(&self, note: &NoteView) -> Node {
        let title = [Span::strong(format!("Analyst's note by {}", note.author)), Span::quiet(words::day(&note.time))];
        let title = joined(title.into_iter().chain(note.verdict.map(tag)), " ");
        Node::Aside {
            tone: Tone::Analyst,
            title,
            nodes: self.blocks(Role::Draft, &crate::read::markdown_blocks(&note.text)),
        }
    }
}
