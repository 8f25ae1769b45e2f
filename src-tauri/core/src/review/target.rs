//! What a note or a step points at, and finding that again after the report or the commit has changed.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Context;
use super::wording::{Wording, Words, rendered, short_hash};
use super::{DRAFTS, Seal, lines};
use crate::model::{
    Analysis, Content, Dialect, Document, DocumentId, Edge, FOUND, Kind, Lines, Record, RecordId, Text,
};
use crate::prose::{Unshown, fingerprint};
use crate::source::{Snapshot, Unreadable};
use crate::{Error, Result};

const EXCERPT_BYTES: usize = 400;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Target {
    Record {
        id: String,
    },
    Edge {
        id: String,
    },
    /// The block or table row of a member that starts on this line.
    Passage {
        member: DocumentId,
        line: u32,
    },
    Lines {
        path: String,
        lines: Lines,
    },
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Record { id } | Self::Edge { id } => f.write_str(id),
            Self::Passage { member, line } => write!(f, "{}:{line}", member.as_str()),
            Self::Lines { path, lines: [first, last] } => write!(f, "{path}:{first}-{last}"),
        }
    }
}

/// A target, with what it said when it was chosen.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bookmark {
    #[serde(flatten)]
    pub target: Target,
    /// A record's label, an edge in words, or the start of a passage or of the lines.
    pub excerpt: String,
    /// Of source lines, or of the letters and digits of a record or a passage. An edge and an undeclared record have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seal: Option<Seal>,
    /// It is there only once the code has been read.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_code: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// The target says what it said then, though perhaps on other lines.
    Current,
    /// The record is there, but its words have changed.
    Changed,
    /// The target is no longer there, and nothing else stands in for it.
    Gone,
    /// Its member or its repository is not open.
    Unchecked,
}

impl Standing {
    /// What a reader must be told, if anything.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Current => None,
            Self::Changed => Some("its record has changed since"),
            Self::Gone => Some("what it was written on is no longer there"),
            Self::Unchecked => Some("what it was written on is not open"),
        }
    }
}

/// Where a bookmark stands now.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Placed {
    /// With today's line numbers if it [is attached](Placed::is_attached), else as it was written.
    pub target: Target,
    pub standing: Standing,
    pub excerpt: String,
}

impl Placed {
    /// Whether it may be shown beside `target`. If not, it can only be listed, with its excerpt.
    pub fn is_attached(&self) -> bool {
        matches!(self.standing, Standing::Current | Standing::Changed)
    }
}

impl Bookmark {
    pub(super) fn unmoved(&self, standing: Standing) -> Placed {
        Placed { target: self.target.clone(), standing, excerpt: self.excerpt.clone() }
    }
}

/// A block, a table row or a profile finding.
struct Piece {
    lines: Lines,
    text: String,
    /// Takes in the heading above, since many records share a line such as "Delegated visibility: none".
    hash: String,
    wording: Wording,
}

struct Pieces {
    all: Vec<Piece>,
    /// The positions in `all` of those with each hash.
    by_hash: HashMap<String, Vec<usize>>,
}

impl Pieces {
    fn with_hash(&self, hash: &str) -> impl Iterator<Item = &Piece> {
        self.by_hash.get(hash).into_iter().flatten().map(|&at| &self.all[at])
    }
}

/// A document, and what is read from it once a bookmark needs that.
struct Member<'a> {
    document: &'a Document,
    pieces: OnceCell<Pieces>,
    unshown: OnceCell<Unshown>,
}

impl Member<'_> {
    fn unshown(&self) -> &Unshown {
        self.unshown.get_or_init(|| Unshown::of(self.document))
    }
}

pub(crate) struct Placer<'a> {
    context: Context<'a>,
    edges: OnceCell<HashMap<&'a str, &'a Edge>>,
    members: HashMap<DocumentId, Member<'a>>,
    /// By record, since thousands of notes may be on one.
    wordings: RefCell<HashMap<RecordId, Wording>>,
    /// The lines of each member that is copied text.
    copied: OnceCell<HashMap<DocumentId, Vec<&'a str>>>,
    /// The commit that the report names, where another one is open.
    analysed: OnceCell<Option<Snapshot>>,
}

impl<'a> Placer<'a> {
    pub fn new(context: Context<'a>) -> Self {
        let member = |document| Member { document, pieces: OnceCell::new(), unshown: OnceCell::new() };
        Self {
            context,
            edges: OnceCell::new(),
            members: context.analysis.documents.iter().map(|document| (document.id, member(document))).collect(),
            wordings: RefCell::default(),
            copied: OnceCell::new(),
            analysed: OnceCell::new(),
        }
    }

    /// The id as the analysis spells it.
    pub fn record_id(&self, id: &str) -> Result<String> {
        self.context.analysis.known(id).map(String::from)
    }

    /// An edge that an analyst rejected or replaced can still be written about, whoever drew it.
    pub fn edge(&self, id: &str) -> Option<&'a Edge> {
        let Context { report, analysis, .. } = self.context;
        let from_code = analysis.code.iter().flat_map(|code| &code.edges);
        let all = || analysis.rejected.iter().chain(&report.edges).chain(from_code).chain(&analysis.edges);
        self.edges.get_or_init(|| all().map(|edge| (edge.id.as_str(), edge)).collect()).get(id).copied()
    }

    fn pieces(&self, document: DocumentId) -> Option<&Pieces> {
        let member = self.members.get(&document)?;
        Some(member.pieces.get_or_init(|| pieces(self.context.analysis, member.document, member.unshown())))
    }

    fn wording(&self, record: &Record) -> Wording {
        self.wordings.borrow_mut().entry(record.id.clone()).or_insert_with(|| self.read_wording(record)).clone()
    }

    fn read_wording(&self, record: &Record) -> Wording {
        let analysis = self.context.analysis;
        let copied = self.copied.get_or_init(|| {
            let copied = analysis.documents.iter().filter(|member| member.dialect == Dialect::Copied);
            copied.map(|member| (member.id, member.text.lines().collect())).collect()
        });
        let copied = copied.get(&record.member);
        let mut words = Words::new(copied.is_some());
        words.plain(&record.label);
        analysis.body(record).iter().for_each(|block| words.block(block, &analysis.anchors));
        if record.kind == Kind::Section {
            words.places(record.anchors.iter().copied(), &analysis.anchors);
        }
        if let Some(member) = self.members.get(&record.member) {
            words.unshown(member.unshown(), [record.line, record.end_line]);
        }
        if let Some(lines) = copied.and_then(|lines| lines.get(record.line as usize - 1..record.end_line as usize)) {
            words.as_copied(lines);
        }
        words.finish(&record.id, &record.hash)
    }

    /// The wordings of those of these records that are declared.
    fn wordings<const N: usize>(&self, ids: [&str; N]) -> Vec<Wording> {
        let records = ids.into_iter().filter_map(|id| self.context.analysis.records.get(id));
        records.map(|record| self.wording(record)).collect()
    }

    pub fn bookmark(&self, target: &Target) -> Result<Bookmark> {
        let analysis = self.context.analysis;
        let bookmarked = |target, text: &str, hash, wordings, twins| {
            let cut = text.floor_char_boundary(EXCERPT_BYTES);
            let excerpt = if cut < text.len() { format!("{}…", &text[..cut]) } else { text.into() };
            let in_code = self.is_in_code(&target);
            Bookmark { target, excerpt, hash, seal: Some(Seal { wordings, twins, around: None }), in_code }
        };
        match target {
            Target::Record { id } => {
                let id = self.record_id(id)?;
                let hash = analysis.records.get(&id).map(|record| record.hash.clone());
                let twins = self.sections_labelled(analysis.label(&id)).len().saturating_sub(1);
                Ok(bookmarked(
                    Target::Record { id: id.clone() },
                    analysis.label(&id),
                    hash,
                    self.wordings([&id]),
                    twins,
                ))
            }
            Target::Edge { id } => {
                let edge = self.edge(id).ok_or_else(|| Error::not_found(format!("there is no edge {id}")))?;
                let (from, to) = (analysis.label(&edge.from), analysis.label(&edge.to));
                let text = format!("{from} {} {to}", super::decision::verb(edge.kind));
                Ok(bookmarked(target.clone(), &text, None, self.wordings([&edge.from, &edge.to]), 0))
            }
            &Target::Passage { member, line } => {
                let absent = || Error::not_found(format!("there is no passage at {target}"));
                let pieces = self.pieces(member).ok_or_else(absent)?;
                let holds = |piece: &&Piece| (piece.lines[0]..=piece.lines[1]).contains(&line);
                let Piece { lines, text, hash, wording } = pieces.all.iter().rfind(holds).ok_or_else(absent)?;
                let alike = pieces.with_hash(hash).filter(|other| other.wording.agrees_with(wording)).count();
                let target = Target::Passage { member, line: lines[0] };
                Ok(bookmarked(target, text, Some(hash.clone()), vec![wording.clone()], alike - 1))
            }
            Target::Lines { path, lines } => {
                let file = self.context.file_with(path, *lines)?;
                let text = file.excerpt(*lines);
                let bookmark = bookmarked(target.clone(), &text, Some(short_hash(&text)), Vec::new(), 0);
                Ok(Bookmark { seal: Some(lines::seal(&file, *lines, &bookmark)), ..bookmark })
            }
        }
    }

    fn is_in_code(&self, target: &Target) -> bool {
        let is_found = |id: &str| self.context.analysis.records.get(id).is_some_and(|record| record.member == FOUND);
        let rests_on_code = |edge: &Edge| !edge.sites.is_empty() || is_found(&edge.from) || is_found(&edge.to);
        match target {
            Target::Record { id } => is_found(id),
            Target::Edge { id } => self.edge(id).is_some_and(rests_on_code),
            Target::Passage { member, .. } => *member == FOUND,
            Target::Lines { .. } => false,
        }
    }

    pub fn place(&self, bookmark: &Bookmark, seal: Option<&Seal>) -> Placed {
        let placed = self.look_for(bookmark, seal);
        if placed.standing == Standing::Gone && bookmark.in_code && self.context.analysis.code.is_none() {
            return bookmark.unmoved(Standing::Unchecked);
        }
        placed
    }

    fn look_for(&self, bookmark: &Bookmark, seal: Option<&Seal>) -> Placed {
        let found = |target: Option<Target>| match target {
            Some(target) => Placed { target, ..bookmark.unmoved(Standing::Current) },
            None => bookmark.unmoved(Standing::Gone),
        };
        match &bookmark.target {
            Target::Record { id } => match self.record_standing(id, bookmark, seal) {
                Standing::Changed | Standing::Gone
                    if RecordId::new(id).is_some_and(|id| id.kind() == Kind::Section) =>
                {
                    match self.same_section(id, bookmark, seal) {
                        Some((now, standing)) => {
                            Placed { target: Target::Record { id: now.id.to_string() }, ..bookmark.unmoved(standing) }
                        }
                        None => found(None),
                    }
                }
                standing => bookmark.unmoved(standing),
            },
            Target::Edge { id } => bookmark.unmoved(self.edge_standing(id, seal)),
            &Target::Passage { member, line } => {
                let Some(pieces) = self.pieces(member) else {
                    return bookmark.unmoved(if member == DRAFTS { Standing::Gone } else { Standing::Unchecked });
                };
                found(find_passage(pieces, line, bookmark, seal).map(|line| Target::Passage { member, line }))
            }
            Target::Lines { path, lines } => match self.context.snapshot.map(|source| source.file(path)) {
                Some(Ok(file)) => {
                    let analysed = if seal.is_none() { self.seal_as_analysed(path, *lines, bookmark) } else { None };
                    let lines = match seal.or(analysed.as_ref()) {
                        Some(seal) => lines::find(&file, *lines, bookmark, seal),
                        None if lines::holds(&file, *lines, bookmark) => Some(*lines),
                        None => lines::find(&file, *lines, bookmark, &Seal::default()),
                    };
                    found(lines.map(|lines| Target::Lines { path: path.clone(), lines }))
                }
                Some(Err(Unreadable::NoSuchFile | Unreadable::Folder)) => found(None),
                _ => bookmark.unmoved(Standing::Unchecked),
            },
        }
    }

    /// Lines with no seal were most likely chosen in the commit that the report names, which shows their twins.
    fn seal_as_analysed(&self, path: &str, lines: Lines, bookmark: &Bookmark) -> Option<Seal> {
        let analysed = self.analysed.get_or_init(|| {
            let Context { report, snapshot, .. } = self.context;
            let mut named = report.subject.commit.iter().chain(&report.subject.commits_in_prose);
            if named.clone().any(|commit| Some(commit) == report.commit.as_ref()) {
                return None;
            }
            named.find_map(|commit| snapshot?.repo().at(commit).ok())
        });
        let file = analysed.as_ref()?.file(path).ok()?;
        lines::holds(&file, lines, bookmark).then(|| lines::seal(&file, lines, bookmark))
    }

    /// Where a section is, if its id no longer leads to its words. The id changes when it comes to cite another file
    /// first, and passes to a twin when one is added or deleted above it.
    fn same_section(&self, id: &str, bookmark: &Bookmark, seal: Option<&Seal>) -> Option<(&'a Record, Standing)> {
        let analysis = self.context.analysis;
        let labelled = self.sections_labelled(&bookmark.excerpt);
        let reads_alike = |record: &&Record| {
            seal.is_some_and(|seal| seal.wordings.iter().any(|then| then.agrees_with(&self.wording(record))))
        };
        if let [only] = labelled.iter().copied().filter(reads_alike).collect::<Vec<_>>()[..] {
            return Some((only, Standing::Current));
        }
        let were = seal.map_or(0, |seal| seal.twins) + 1;
        let Some(holder) = analysis.records.get(id) else {
            return (were == 1 && labelled.len() == 1).then(|| (labelled[0], Standing::Changed));
        };
        let first_file = |record: &Record| record.anchors.first().map(|&anchor| &analysis.anchors[anchor].path);
        let is_numbered = labelled.iter().any(|other| other.id != holder.id && first_file(other) == first_file(holder));
        let may_have_passed = were > 1 && labelled.len() < were || is_numbered && labelled.len() > were;
        (!may_have_passed).then_some((holder, Standing::Changed))
    }

    fn sections_labelled(&self, label: &str) -> Vec<&'a Record> {
        let sections = self.context.analysis.records.values().filter(|record| record.kind == Kind::Section);
        sections.filter(|record| record.label == label).collect()
    }

    /// An edge says what its two records say.
    fn edge_standing(&self, id: &str, seal: Option<&Seal>) -> Standing {
        let Some(edge) = self.edge(id) else { return Standing::Gone };
        let has_changed = |now: &Wording| seal.and_then(|seal| seal.vouches_for(now)) == Some(false);
        if self.wordings([&edge.from, &edge.to]).iter().any(has_changed) {
            Standing::Changed
        } else {
            Standing::Current
        }
    }

    fn record_standing(&self, id: &str, bookmark: &Bookmark, seal: Option<&Seal>) -> Standing {
        let analysis = self.context.analysis;
        let is_unloaded = RecordId::new(id).is_some_and(|id| analysis.lacks_home_of(&id));
        let is_unchanged = |record: &Record| {
            let by_letters =
                || bookmark.hash.as_ref().is_none_or(|hash| *hash == record.hash && opens(&record.label, bookmark));
            seal.and_then(|seal| seal.vouches_for(&self.wording(record))).unwrap_or_else(by_letters)
        };
        match analysis.records.get(id) {
            Some(record) if is_unchanged(record) => Standing::Current,
            // A number is handed on when records are renumbered, so under another label it is another record.
            Some(record) if record.id.is_numbered() && fingerprint(&record.label) != fingerprint(&bookmark.excerpt) => {
                Standing::Gone
            }
            Some(_) => Standing::Changed,
            None if analysis.knows(id) && (is_unloaded || bookmark.hash.is_none()) => Standing::Current,
            None if is_unloaded => Standing::Unchecked,
            None => Standing::Gone,
        }
    }
}

/// Whether `text` starts with the bookmark's excerpt, which is all that a bookmark with no seal knows of its signs.
fn opens(text: &str, bookmark: &Bookmark) -> bool {
    let Some(start) = bookmark.excerpt.strip_suffix('…') else {
        return rendered(text) == rendered(&bookmark.excerpt);
    };
    // The cut may have split a word or a tag.
    let whole_words = start.rsplit_once(char::is_whitespace).map_or("", |(words, _)| words);
    rendered(text).starts_with(&rendered(whole_words.split('<').next().unwrap_or_default()))
}

/// The line of the one passage that reads as the bookmarked one. Among twins, only one that has not moved can be
/// trusted, and only while none has been deleted.
fn find_passage(pieces: &Pieces, line: u32, bookmark: &Bookmark, seal: Option<&Seal>) -> Option<u32> {
    let reads_alike = |piece: &&Piece| {
        seal.and_then(|seal| seal.vouches_for(&piece.wording)).unwrap_or_else(|| opens(&piece.text, bookmark))
    };
    let alike: Vec<_> =
        pieces.with_hash(bookmark.hash.as_ref()?).filter(reads_alike).map(|piece| piece.lines[0]).collect();
    match (&alike[..], seal.map_or(0, |seal| seal.twins)) {
        ([only], 0) => Some(*only),
        (_, twins) => (alike.len() > twins && alike.contains(&line)).then_some(line),
    }
}

fn pieces(analysis: &Analysis, member: &Document, unshown: &Unshown) -> Pieces {
    let mut all = Vec::new();
    let mut add = |lines: Lines, above: &str, text: String, gather: &dyn Fn(&mut Words)| {
        let hash = fingerprint(&format!("{above}\n{text}"));
        let mut words = Words::new(member.dialect == Dialect::Copied);
        words.plain(above);
        gather(&mut words);
        all.push(Piece { lines, wording: words.finish("", &hash), hash, text });
    };
    for axis in analysis.profile.iter().filter(|profile| profile.member == member.id).flat_map(|p| &p.axes) {
        for unit in &axis.units {
            let findings = unit.findings.iter().map(|found| (found.line, format!("{}: {}", found.value, found.note)));
            for (line, text) in std::iter::once((unit.line, format!("{}: {}", unit.scope, unit.note))).chain(findings) {
                add([line; 2], &axis.name, text.clone(), &|words| words.plain(&text));
            }
        }
    }
    let joined = |cells: &[Text]| cells.iter().map(Text::one_line).collect::<Vec<_>>().join(" · ");
    let row_at = |words: &mut Words, line: u32, cells: &[Text]| {
        words.cells(cells);
        words.places(cells.iter().flat_map(Text::anchors), &analysis.anchors);
        words.unshown(unshown, [line; 2]);
    };
    let mut heading = String::new();
    for block in &member.blocks {
        let lines = [block.line, block.end_line];
        let whole = |words: &mut Words| {
            words.block(block, &analysis.anchors);
            words.places(block.prose().into_iter().flat_map(Text::anchors), &analysis.anchors);
            words.unshown(unshown, lines);
        };
        match &block.content {
            Content::Heading { text, .. } => {
                heading = text.one_line();
                add(lines, "", heading.clone(), &whole);
            }
            Content::Paragraph { text } | Content::Item { text, .. } => add(lines, &heading, text.one_line(), &whole),
            Content::Table { header, rows } => {
                add(lines, &heading, joined(header), &|words| row_at(words, block.line, header));
                for row in rows {
                    add([row.line; 2], &heading, joined(&row.cells), &|words| row_at(words, row.line, &row.cells));
                }
            }
            Content::Quote { anchor } => add(lines, &heading, analysis.anchors[*anchor].quote.clone(), &whole),
            Content::Excerpt { code } => add(lines, &heading, code.clone(), &whole),
        }
    }
    let mut by_hash = HashMap::<_, Vec<_>>::new();
    all.iter().enumerate().for_each(|(at, piece)| by_hash.entry(piece.hash.clone()).or_default().push(at));
    Pieces { all, by_hash }
}
