//! What a note or a step points at, and finding that again after the report or the commit has changed.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::model::{Analysis, Content, Edge, Lines, Member, Role, Text};
use crate::read::{fingerprint, ids};
use crate::session::Session;
use crate::snapshot::Unreadable;
use crate::source::SourceFile;
use crate::util::sha256;
use crate::{Error, Result};

const EXCERPT_BYTES: usize = 400;
/// Lines that start like more places than this are not searched for.
const MOST_STARTS: usize = 200;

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
        member: Role,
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
            Self::Passage { member, line } => write!(f, "{}:{line}", member.name()),
            Self::Lines { path, lines: [first, last] } => write!(f, "{path}:{first}-{last}"),
        }
    }
}

/// A target, with what it said when it was chosen.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pinned {
    #[serde(flatten)]
    pub target: Target,
    /// A record's label, an edge in words, or the start of a passage or of the lines.
    pub excerpt: String,
    /// Of the target's whole text. An edge and an undeclared record have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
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

/// Where a pin stands now.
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

impl Pinned {
    pub(super) fn unmoved(&self, standing: Standing) -> Placed {
        Placed { target: self.target.clone(), standing, excerpt: self.excerpt.clone() }
    }
}

/// The ids that an analysis declares or, as a lone member does, only speaks of.
pub(super) fn known_ids(analysis: &Analysis) -> HashSet<&str> {
    let annotated = analysis.annotations.iter().filter(|note| note.member != Role::Draft).map(|note| &note.target);
    let is_reported = |edge: &&Edge| edge.grounds.iter().any(|ground| ground.member != Role::Draft);
    let linked = analysis.edges.iter().filter(is_reported).flat_map(|edge| [&edge.from, &edge.to]);
    analysis.records.keys().chain(annotated).chain(linked).map(String::as_str).collect()
}

/// A block, a table row or a profile finding.
struct Piece {
    lines: Lines,
    text: String,
    /// Takes in the heading above, since many records share a line such as "Delegated visibility: none".
    hash: String,
}

struct Pieces {
    all: Vec<Piece>,
    /// The first lines of those with each hash, in order.
    starts: HashMap<String, Vec<u32>>,
}

pub(super) struct Placer<'a> {
    session: &'a Session,
    ids: OnceCell<HashSet<&'a str>>,
    edges: OnceCell<HashMap<&'a str, &'a Edge>>,
    pieces: HashMap<Role, (&'a Member, OnceCell<Pieces>)>,
}

impl<'a> Placer<'a> {
    pub fn new(session: &'a Session) -> Self {
        let pieces = session.analysis.members.iter().map(|member| (member.role, (member, OnceCell::new()))).collect();
        Self { session, ids: OnceCell::new(), edges: OnceCell::new(), pieces }
    }

    /// The id as the analysis spells it.
    pub fn record_id(&self, id: &str) -> Result<String> {
        let id = ids::any_case(id.trim()).unwrap_or_else(|| id.into());
        if self.knows(&id) {
            return Ok(id);
        }
        Err(Error::not_found(format!("{} has no record {id}", self.session.analysis.subject.system))
            .hint("`loci check --json` lists its records"))
    }

    fn knows(&self, id: &str) -> bool {
        self.ids.get_or_init(|| &known_ids(&self.session.analysis) | &known_ids(&self.session.report)).contains(id)
    }

    /// An edge that an analyst rejected or replaced is still the report's, and can be written about.
    pub fn edge(&self, id: &str) -> Option<&'a Edge> {
        let all = || self.session.report.edges.iter().chain(&self.session.analysis.edges);
        self.edges.get_or_init(|| all().map(|edge| (edge.id.as_str(), edge)).collect()).get(id).copied()
    }

    fn pieces(&self, role: Role) -> Option<&Pieces> {
        let (member, cell) = self.pieces.get(&role)?;
        Some(cell.get_or_init(|| pieces(&self.session.analysis, member)))
    }

    pub fn pin(&self, target: &Target) -> Result<Pinned> {
        let analysis = &*self.session.analysis;
        let (target, text, hash) = match target {
            Target::Record { id } => {
                let id = self.record_id(id)?;
                let (label, hash) = (analysis.label(&id).into(), analysis.records.get(&id).map(|r| r.hash.clone()));
                (Target::Record { id }, label, hash)
            }
            Target::Edge { id } => {
                let edge = self.edge(id).ok_or_else(|| Error::not_found(format!("there is no edge {id}")))?;
                let (from, to) = (analysis.label(&edge.from), analysis.label(&edge.to));
                (target.clone(), format!("{from} {} {to}", super::decision::verb(edge.kind)), None)
            }
            &Target::Passage { member, line } => {
                let holds = |piece: &&Piece| (piece.lines[0]..=piece.lines[1]).contains(&line);
                let piece = self.pieces(member).and_then(|pieces| pieces.all.iter().rfind(holds));
                let piece = piece.ok_or_else(|| Error::not_found(format!("there is no passage at {target}")))?;
                (Target::Passage { member, line: piece.lines[0] }, piece.text.clone(), Some(piece.hash.clone()))
            }
            Target::Lines { path, lines } => {
                let text = source_lines(self.session, path, *lines)?.excerpt(*lines);
                let hash = lines_hash(&text);
                (target.clone(), text, Some(hash))
            }
        };
        let cut = text.floor_char_boundary(EXCERPT_BYTES);
        let excerpt = if cut < text.len() { format!("{}…", &text[..cut]) } else { text };
        Ok(Pinned { target, excerpt, hash })
    }

    pub fn place(&self, pin: &Pinned) -> Placed {
        let found = |target: Option<Target>| match target {
            Some(target) => Placed { target, ..pin.unmoved(Standing::Current) },
            None => pin.unmoved(Standing::Gone),
        };
        match &pin.target {
            Target::Record { id } => pin.unmoved(self.record_standing(id, pin)),
            Target::Edge { id } if self.edge(id).is_some() => pin.unmoved(Standing::Current),
            Target::Edge { .. } => pin.unmoved(Standing::Gone),
            &Target::Passage { member, line } => {
                let Some(pieces) = self.pieces(member) else {
                    return pin.unmoved(if member == Role::Draft { Standing::Gone } else { Standing::Unchecked });
                };
                let alike = pin.hash.as_ref().and_then(|hash| pieces.starts.get(hash));
                found(alike.and_then(|alike| only_or(alike, line)).map(|line| Target::Passage { member, line }))
            }
            Target::Lines { path, lines } => match self.session.snapshot.as_ref().map(|source| source.file(path)) {
                Some(Ok(file)) => {
                    found(find_lines(&file, *lines, pin).map(|lines| Target::Lines { path: path.clone(), lines }))
                }
                Some(Err(Unreadable::NoSuchFile | Unreadable::Folder)) => found(None),
                _ => pin.unmoved(Standing::Unchecked),
            },
        }
    }

    fn record_standing(&self, id: &str, pin: &Pinned) -> Standing {
        let analysis = &self.session.analysis;
        let is_unloaded = Role::declaring(id).is_some_and(|home| analysis.member(home).is_none())
            && !self.session.report.members.is_empty();
        match analysis.records.get(id) {
            Some(record) if pin.hash.as_ref().is_none_or(|hash| *hash == record.hash) => Standing::Current,
            // A number is handed on when records are renumbered, so under another label it is another record.
            Some(record) if is_numbered(id) && fingerprint(&record.label) != fingerprint(&pin.excerpt) => {
                Standing::Gone
            }
            Some(_) => Standing::Changed,
            None if self.knows(id) && (is_unloaded || pin.hash.is_none()) => Standing::Current,
            None if is_unloaded => Standing::Unchecked,
            None => Standing::Gone,
        }
    }
}

fn is_numbered(id: &str) -> bool {
    id.rsplit('-').next().is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The one place that there is. Among several, in order, only the one that has not moved can be trusted.
fn only_or(places: &[u32], unmoved: u32) -> Option<u32> {
    match places {
        [only] => Some(*only),
        several => several.binary_search(&unmoved).is_ok().then_some(unmoved),
    }
}

/// The file that has these lines, or why there is none.
pub(super) fn source_lines(session: &Session, path: &str, [first, last]: Lines) -> Result<std::sync::Arc<SourceFile>> {
    let file = session.source()?.file(path).map_err(|why| Error::not_found(format!("{path} {why}")))?;
    if first == 0 || last < first || last > file.line_count() {
        return Err(Error::invalid(format!("{path} has {} lines, so {first}-{last} is not in it", file.line_count())));
    }
    Ok(file)
}

fn lines_hash(text: &str) -> String {
    sha256(text)[..16].into()
}

fn find_lines(file: &SourceFile, [first, last]: Lines, pin: &Pinned) -> Option<Lines> {
    let from = |start: u32| [start, start.saturating_add(last.saturating_sub(first))];
    let holds = |start: &u32| pin.hash.as_ref() == Some(&lines_hash(&file.excerpt(from(*start))));
    if holds(&first) {
        return Some([first, last]);
    }
    let opening = pin.excerpt.lines().next().unwrap_or_default().trim_end_matches('…');
    let starts: Vec<_> = (1..=file.line_count()).filter(|&line| file.line(line).starts_with(opening)).collect();
    let holding: Vec<_> = (starts.len() <= MOST_STARTS).then_some(starts)?.into_iter().filter(holds).collect();
    only_or(&holding, first).map(from)
}

fn pieces(analysis: &Analysis, member: &Member) -> Pieces {
    let mut pieces = Vec::new();
    let mut add = |lines: Lines, above: &str, text: String| {
        pieces.push(Piece { lines, hash: fingerprint(&format!("{above}\n{text}")), text });
    };
    for axis in analysis.profile.iter().filter(|profile| profile.member == member.role).flat_map(|p| &p.axes) {
        for unit in &axis.units {
            add([unit.line; 2], &axis.name, format!("{}: {}", unit.scope, unit.note));
            for finding in &unit.findings {
                add([finding.line; 2], &axis.name, format!("{}: {}", finding.value, finding.note));
            }
        }
    }
    let joined = |cells: &[Text]| cells.iter().map(Text::one_line).collect::<Vec<_>>().join(" · ");
    let mut heading = String::new();
    for block in &member.blocks {
        let lines = [block.line, block.end_line];
        match &block.content {
            Content::Heading { text, .. } => {
                heading = text.one_line();
                add(lines, "", heading.clone());
            }
            Content::Paragraph { text } | Content::Item { text, .. } => add(lines, &heading, text.one_line()),
            Content::Table { header, rows } => {
                add(lines, &heading, joined(header));
                rows.iter().for_each(|row| add([row.line; 2], &heading, joined(&row.cells)));
            }
            Content::Quote { anchor } => add(lines, &heading, analysis.anchors[*anchor].quote.clone()),
            Content::Excerpt { code } => add(lines, &heading, code.clone()),
        }
    }
    let mut starts = HashMap::<_, Vec<_>>::new();
    pieces.iter().for_each(|piece| starts.entry(piece.hash.clone()).or_default().push(piece.lines[0]));
    starts.values_mut().for_each(|lines| lines.sort_unstable());
    Pieces { all: pieces, starts }
}
