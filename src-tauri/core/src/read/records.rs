//! Finding declarations and annotations among a member's blocks.

use std::ops::Range;

use rayon::prelude::*;

use super::{fields, ids};
use crate::model::*;
use crate::util::{distinct, regex, sha256};
use crate::{Result, limits};

pub fn collect(analysis: &mut Analysis) -> Result<()> {
    let Analysis { members, records, annotations, anchors, problems, .. } = analysis;
    for member in members.iter() {
        let entries = entries(member);
        let declare = |entry| {
            let mut faults = Vec::new();
            (declaration(member, entry, anchors, &mut faults), faults)
        };
        let declared: Vec<_> = entries.par_iter().map(declare).collect();
        for (entry, (record, faults)) in entries.into_iter().zip(declared) {
            let Entry { heading, line, end_line, .. } = &entry;
            let quotes = quotes_in(&member.blocks[entry.body.clone()]);
            let opening = heading.plain().chars().take(3).collect::<String>();
            let annotates = opening == "On " || opening.eq_ignore_ascii_case("on ") && annotated(heading).is_some();
            if annotates && entry.level == 4 {
                let Some(target) = annotated(heading) else {
                    let problem =
                        Problem::error(format!("the annotation “{}” does not name one record", heading.plain()));
                    problems.push(problem.at(member.role, *line).hint("write its heading as On [ID](member.md#id)"));
                    continue;
                };
                quotes.iter().for_each(|&index| anchors[index].annotates = Some(target.clone()));
                annotations.push(Annotation {
                    target,
                    member: member.role,
                    line: *line,
                    end_line: *end_line,
                    blocks: entry.body,
                });
                continue;
            }
            problems.extend(faults);
            if let Some(record) = record {
                if let Some(first) = records.get(&record.id) {
                    let message = format!(
                        "{} is declared twice, first in {} at line {}",
                        record.id,
                        first.member.name(),
                        first.line
                    );
                    problems.push(
                        Problem::error(message)
                            .at(member.role, *line)
                            .hint("this second declaration is shown only in the Report view"),
                    );
                    continue;
                }
                quotes.iter().for_each(|&index| anchors[index].record = Some(record.id.clone()));
                records.insert(record.id.clone(), record);
                limits::check("the report", records.len(), limits::RECORDS, "or more records")?;
            }
        }
    }
    Ok(())
}

/// A heading of level 3 or deeper, with the blocks up to the next heading.
struct Entry<'a> {
    heading: &'a Text,
    level: u8,
    in_records: bool,
    line: u32,
    end_line: u32,
    body: Range<usize>,
}

fn entries(member: &Member) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut open = false;
    for (index, (section, block)) in member.sectioned().enumerate() {
        match (&block.content, entries.last_mut().filter(|_| open)) {
            (Content::Heading { level, text, .. }, within)
                if within.as_ref().is_none_or(|entry| *level <= 4.max(entry.level) || entry.level < 4) =>
            {
                open = *level >= 3;
                let (line, end_line, in_records) = (block.line, block.end_line, section == "shared-records");
                entries.extend(open.then_some(Entry {
                    heading: text,
                    level: *level,
                    in_records,
                    line,
                    end_line,
                    body: index + 1..index + 1,
                }));
            }
            (_, Some(entry)) => (entry.body.end, entry.end_line) = (index + 1, block.end_line),
            _ => {}
        }
    }
    entries
}

fn quotes_in(blocks: &[Block]) -> Vec<usize> {
    blocks.iter().filter_map(Block::quote).collect()
}

/// The ids that `text` links or spells out. In a heading or a `Part of:` line, either can only be meant as a citation.
fn named_ids(text: &Text) -> Vec<&str> {
    distinct(text.0.iter().filter_map(|run| match &run.link {
        Some(Link::Record { id, .. } | Link::Mention { id }) => Some(id.as_str()),
        _ => None,
    }))
}

fn annotated(heading: &Text) -> Option<String> {
    let labelled = heading.plain().get(3..).and_then(|rest| Some(ids::labelled(rest)?.0.to_owned()));
    labelled.or_else(|| if let [id] = named_ids(heading)[..] { Some(id.into()) } else { None })
}

fn after_key(block: &Block, key: &str) -> Option<Text> {
    let text = block.prose()?;
    let plain = text.plain();
    plain.get(..key.len()).filter(|start| start.eq_ignore_ascii_case(key)).map(|_| text.slice(key.len()..plain.len()))
}

fn declaration(member: &Member, entry: &Entry, anchors: &[Anchor], problems: &mut Vec<Problem>) -> Option<Record> {
    let mut report = |problem: Problem, line: u32| problems.push(problem.at(member.role, line));
    let heading = entry.heading.plain();
    let label_line = member.blocks[entry.body.clone()].first().and_then(|block| after_key(block, "Label:"));
    let in_heading = ids::labelled(&heading);
    let Some(id) = in_heading.map(|(id, _)| id.to_owned()).or_else(|| ids::any_case(heading.trim())) else {
        if entry.level == 4 && (entry.in_records || label_line.is_some()) {
            let problem = Problem::error(format!("“{heading}” is not a record id, so this record is not read"));
            report(
                problem.hint("an id is a prefix, a kind and up to three lower-case words, as in MEM-OBJ-recipe-box"),
                entry.line,
            );
        }
        return None;
    };
    let own = member.role == Role::Draft || Role::declaring(&id) == Some(member.role);
    if !entry.in_records && label_line.is_none() && !(own && in_heading.is_some()) {
        return None;
    }
    if !own {
        report(
            Problem::error(format!("{id} has the prefix of another member than {}", member.role.name())),
            entry.line,
        );
    }
    let body = entry.body.start + usize::from(label_line.is_some())..entry.body.end;
    let label = label_line
        .map(|text| text.one_line())
        .or(in_heading.map(|(_, label)| label.into()))
        .filter(|label| !label.is_empty());
    if label.is_none() {
        report(
            Problem::error(format!("{id} has no label"))
                .hint("start the record with a line such as “Label: Saved recipes”"),
            entry.line,
        );
    }
    let blocks = &member.blocks[body.clone()];
    let quoted = quotes_in(blocks);
    let statuses = statuses(&id, blocks, &mut report);
    let record = Record {
        kind: Kind::of(&id)?,
        member: member.role,
        line: entry.line,
        end_line: entry.end_line,
        fields: blocks.iter().flat_map(fields::fields).collect(),
        status: fields::main_status(&statuses),
        statuses,
        part_of: part_of(&id, blocks, &mut report),
        superseded_by: Vec::new(),
        paths: unquoted_paths(blocks, &quoted, anchors),
        anchors: quoted,
        hash: hash(label.as_deref().unwrap_or_default(), blocks, anchors),
        blocks: body,
        label: label.unwrap_or_else(|| id.clone()),
        id,
    };
    if record.kind == Kind::Route && matches!(member.dialect, Dialect::Current | Dialect::Copied) && !record.is_draft()
    {
        let unanswered = ROUTE_FIELDS.into_iter().filter(|name| record.field(name).is_none_or(Text::is_empty));
        let lacking: Vec<_> = unanswered.chain(record.statuses.is_empty().then_some("a conclusion status")).collect();
        if !lacking.is_empty() {
            report(Problem::warning(format!("route {} lacks: {}", record.id, lacking.join(", "))), entry.line);
        }
    }
    Some(record)
}

fn statuses(id: &str, blocks: &[Block], report: &mut impl FnMut(Problem, u32)) -> Vec<Status> {
    let mut all = Vec::new();
    for (block, text) in blocks.iter().filter_map(|block| Some((block, block.prose()?))) {
        let (found, unknown) = fields::statuses(text);
        all.extend(found);
        for value in unknown {
            let problem = Problem::warning(format!("{id} has the unknown conclusion status “{value}”"));
            report(problem.hint(format!("use one of: {}", STATUS_VALUES.join(", "))), block.line);
        }
    }
    all
}

fn part_of(id: &str, blocks: &[Block], report: &mut impl FnMut(Problem, u32)) -> Option<String> {
    let mut parent = None;
    for (block, text) in blocks.iter().filter_map(|block| Some((block, after_key(block, "Part of:")?))) {
        let fault = match named_ids(&text)[..] {
            _ if parent.is_some() => "has a second Part of line",
            [named] if named == id => "is declared as part of itself",
            [named] => {
                parent = Some(named.to_owned());
                continue;
            }
            _ => "has a Part of line that does not name one record",
        };
        report(Problem::error(format!("{id} {fault}")).hint("the line is ignored"), block.line);
    }
    parent
}

fn unquoted_paths(blocks: &[Block], quoted: &[usize], anchors: &[Anchor]) -> Vec<String> {
    let quoted: std::collections::HashSet<_> = quoted.iter().map(|&index| &anchors[index].path).collect();
    let runs = blocks.iter().flat_map(Block::texts).flat_map(|(_, text)| &text.0);
    distinct(runs.filter_map(|run| match &run.link {
        Some(Link::Path { path }) if !quoted.contains(path) => Some(path.clone()),
        _ => None,
    }))
}

fn hash(label: &str, blocks: &[Block], anchors: &[Anchor]) -> String {
    let words = blocks.iter().map(|block| match &block.content {
        Content::Quote { anchor } => anchors[*anchor].quote.clone(),
        Content::Excerpt { code } => code.clone(),
        _ => block.texts().iter().map(|(_, text)| text.plain()).collect(),
    });
    fingerprint(&std::iter::once(label.to_owned()).chain(words).collect::<Vec<_>>().join("\n"))
}

/// A short hash of the words of `text`, blind to what rendering and copying change.
pub fn fingerprint(text: &str) -> String {
    let kept = regex!(r"(?m)^\s*[0-9]+[.)]\s|<[^<>\n]*>").replace_all(text, "");
    let mut words = String::with_capacity(kept.len());
    words.extend(kept.split(|c: char| !c.is_alphanumeric()));
    sha256(words)[..16].into()
}
