//! Notes, edge decisions and added quotes as annotations. What an analyst wrote stands in a fence under
//! a line that says whose it is, so it is never read as the report's word or as its syntax.

use indexmap::IndexMap;

use super::{Set, syntax};
use crate::export::words;
use crate::formats::set::Role;
use crate::model::{RecordId, ids};
use crate::review::{
    Authorship, DRAFTS, Message, Proposal, ProposalState, ProposalView, Proposed, Target, Thread, signature,
};

pub const LOOSE_HEADING: &str = "Analysts' notes on no one record";

impl Set<'_> {
    /// The annotations to add, by the member that takes them.
    pub fn annotations(&self) -> IndexMap<Role, String> {
        let mut members: IndexMap<Role, Vec<String>> = IndexMap::new();
        for added in self
            .analysis
            .annotations
            .iter()
            .filter(|annotation| annotation.member == DRAFTS && !self.is_proposed(&annotation.target))
        {
            let host = self.host(Some(&added.target));
            let quotes = self.analysis.remarks(added).iter().map(|block| self.block(block, host, false));
            let opening = [
                format!("#### On {}", self.link(&added.target, host)),
                "An analyst added this evidence in Loci.".into(),
            ];
            members.entry(host).or_default().extend(opening.into_iter().chain(quotes));
        }
        for (record, entries) in self.entries() {
            let host = self.host(record.as_deref());
            let heading =
                record.map_or(format!("### {LOOSE_HEADING}"), |id| format!("#### On {}", self.link(&id, host)));
            members.entry(host).or_default().extend(std::iter::once(heading).chain(entries));
        }
        members.into_iter().map(|(role, parts)| (role, parts.join("\n\n"))).collect()
    }

    /// The notes and decisions as Markdown, by the record that they are on. Those on none come last.
    pub fn entries(&self) -> IndexMap<Option<String>, Vec<String>> {
        let mut entries: IndexMap<Option<String>, Vec<String>> = IndexMap::new();
        for conclusion in &self.report.conclusions {
            let text = conclusion.text.clone() + &rivals(&conclusion.authorship);
            let caveat = Vec::from_iter(conclusion.caveat.map(|caveat| caveat.trim_end_matches('.').to_lowercase()));
            entries.entry(None).or_default().push(entry("conclusion", &conclusion.authorship, &caveat, &text));
        }
        for thread in &self.report.threads {
            entries.entry(self.record_for(thread)).or_default().extend(self.thread(thread));
        }
        for decided in self.report.decisions.iter().filter(|decided| decided.applies) {
            let text = super::restore::renamed(&decided.decision.statement()).into_owned();
            entries.entry(self.citable(&decided.decision.from)).or_default().push(entry(
                "decision",
                &decided.authorship,
                &[],
                &text,
            ));
        }
        for view in self.report.session.review.proposals(self.analysis).items {
            let about = if let Proposed::Edge { from, .. } = &view.proposal.of { from } else { &view.id };
            if view.state == ProposalState::Open && self.report.holds(about) {
                entries.entry(self.citable(about)).or_default().push(proposal(&view));
            }
        }
        entries.sort_by_cached_key(|record, _| record.is_none());
        entries
    }

    /// Three members may have annotations, and none should annotate its own records unless it is alone.
    fn host(&self, record: Option<&str>) -> Role {
        let own = record.and_then(|id| self.home(id));
        let present =
            [Role::Workflow, Role::Memory, Role::Runtime].into_iter().filter(|role| self.sheets.contains_key(role));
        present.min_by_key(|role| Some(*role) == own).unwrap_or(Role::Workflow)
    }

    /// The record that a note is on, that its edge starts from, or that holds its passage or quotes its lines.
    fn record_for(&self, thread: &Thread) -> Option<String> {
        self.citable(&self.report.place_of(thread)?)
    }

    /// The id, if the exported set declares the record or a member that it lacks may.
    fn citable(&self, id: &str) -> Option<String> {
        let is_declared = self.analysis.records.contains_key(id)
            || RecordId::new(id).is_some_and(|id| self.analysis.lacks_home_of(&id));
        (is_declared && !self.is_proposed(id) && ids::any_case(id).is_some()).then(|| id.into())
    }

    /// The set declares no record on an agent's word.
    pub(super) fn is_proposed(&self, id: &str) -> bool {
        self.analysis.records.get(id).is_some_and(|record| record.proposed_by.is_some())
    }

    fn thread(&self, thread: &Thread) -> Vec<String> {
        let on_record = matches!(thread.on.target, Target::Record { .. }) && self.record_for(thread).is_some();
        let about = (!on_record).then(|| format!("On {}:\n", words::target(&thread.on)));
        let mut details: Vec<String> = thread.on.standing.caveat().map(String::from).into_iter().collect();
        details.extend(thread.resolved_by.as_ref().map(|_| "resolved".into()));
        details.extend(
            thread.claim.as_ref().map(|claim| format!("attached to the claim {}", super::restore::renamed(claim))),
        );
        let note = message("note", &thread.note, details, &about.unwrap_or_default());
        std::iter::once(note)
            .chain(thread.replies.iter().map(|reply| message("reply", reply, Vec::new(), "")))
            .collect()
    }
}

fn message(noun: &str, message: &Message, mut details: Vec<String>, about: &str) -> String {
    details.splice(0..0, message.verdict_words().map(|verdict| format!("verdict: {verdict}")));
    let tags = (!message.tags.is_empty()).then(|| format!("\nTags: {}", message.tags.join(", ")));
    let text: String =
        [about.to_owned(), message.text.clone()].into_iter().chain(tags).chain([rivals(&message.authorship)]).collect();
    entry(noun, &message.authorship, &details, &text)
}

fn rivals(authorship: &Authorship) -> String {
    authorship.rivals.iter().map(|rival| format!("\n\nAnother version, by {}:\n{}", rival.author, rival.text)).collect()
}

fn entry(noun: &str, authorship: &Authorship, details: &[String], text: &str) -> String {
    let details: String = details.iter().map(|detail| format!("; {detail}")).collect();
    let what = format!("{noun} by {}, {}{details}", authorship.byline(), words::day(&authorship.time));
    let line = signature("Analyst", &inert(&what), &authorship.id);
    if text.trim().is_empty() { line } else { format!("{line}\n\n{}", syntax::fenced(text)) }
}

fn proposal(ProposalView { entry, proposal: Proposal { by, of, citation, .. }, .. }: &ProposalView) -> String {
    let claim = match of {
        Proposed::Record { id, label, text } => format!("{id}: {label}\n{text}"),
        Proposed::Edge { kind, from, to, why } => format!("{from} {} {to}\n{why}", kind.name()),
    };
    let text = format!("{claim}\n{}:\n{}", words::place(&citation.path, Some(citation.lines)), citation.quote);
    let line = signature("Agent", &inert(&format!("proposal by {by}, which no analyst has confirmed")), entry);
    format!("{line}\n\n{}", syntax::fenced(&text))
}

/// Names and ids are typed text too. But for a look-alike hyphen, `SRC-9` would cite a source, and `---` close a quote.
/// A bare address would cite code.
fn inert(text: &str) -> String {
    let text = syntax::escaped(&syntax::one_line(text)).replace("://", r"\://");
    text.replace("SRC-", "SRC\u{2011}").replace("---", "-\u{2011}-")
}
