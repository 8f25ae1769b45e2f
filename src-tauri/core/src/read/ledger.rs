//! The ledger, from tables, blocks or rows that lost their cell borders, and the source register.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::*;
use crate::util::regex;

/// How a block labels each of the ledger's columns.
static LABELS: LazyLock<Regex> = LazyLock::new(|| {
    let labels = [
        r"Route IDs?",
        r"(?:Route )?function",
        r"Architectural status",
        r"Object(?:/candidate)?(?: IDs?)?",
        r"Content/update relation",
        r"(?:Transition or )?check target",
        r"Evaluator(?:/condition)?(?: and domain)?",
        r"(?:Activation and )?timing",
        r"(?:Possible or observed )?result",
        r"Implemented force",
        r"Epistemic authority(?: and scope)?",
        r"Operational authority(?:: behavior permitted, blocked,? or changed)?",
        r"Behavioral-authority path(?:: consumer, channel, force,? (?:and )?horizon)?",
        r"Evidence(?: source IDs?(?: and local anchors?)?)?",
        r"Claim IDs?(?: or none)?",
        r"Mismatch(?: marker)?(?: or none)?",
        r"Gap/limit",
    ];
    Regex::new(&format!(r"(?i)(?:^|\s)(?:({})):", labels.join(")|("))).expect("the pattern is valid")
});

pub fn collect(analysis: &mut Analysis) {
    for member in &analysis.members {
        let mut open: Option<(u32, Text)> = None;
        let mut rows = Vec::new();
        for block in member.section("authority-route-ledger") {
            let plain = block.prose().map(Text::plain).unwrap_or_default();
            let continues =
                LABELS.captures(&plain).is_some_and(|found| found.get_match().start() == 0 && found.get(1).is_none());
            match (block.prose(), &mut open) {
                (Some(text), Some((_, gathered))) if continues => gathered.append("\n", text),
                (text, _) => {
                    rows.extend(open.take().into_iter().flat_map(|(line, text)| block_rows(line, &text)));
                    match (text, &block.content) {
                        (Some(text), _) if plain.to_lowercase().starts_with("route id") => {
                            open = Some((block.line, text.clone()))
                        }
                        (Some(text), _) => rows.extend(unbordered_row(text).map(|cells| (block.line, cells))),
                        (_, Content::Table { header, rows: body }) if is_ledger(header) => {
                            rows.extend(body.iter().map(|row| (row.line, row.cells.clone())));
                        }
                        _ => {}
                    }
                }
            }
        }
        rows.extend(open.into_iter().flat_map(|(line, text)| block_rows(line, &text)));
        for (line, mut cells) in rows {
            if cells.len() != LEDGER_COLUMNS.len() {
                let problem = Problem::warning(format!(
                    "this ledger row has {} cells, not {}",
                    cells.len(),
                    LEDGER_COLUMNS.len()
                ));
                analysis.problems.push(problem.at(member.role, line));
            }
            cells.resize(LEDGER_COLUMNS.len(), Text::default());
            analysis.ledger.push(LedgerRow { member: member.role, line, cells });
        }
        analysis.sources.extend(member.section("source-register").flat_map(registered));
    }
}

fn is_ledger(header: &[Text]) -> bool {
    header.len() > column::OBJECT && header[0].plain().to_lowercase().starts_with("route")
}

/// Rows from `Field: value` text. Copying joins a block's lines, so labels are found anywhere, in their order.
fn block_rows(line: u32, text: &Text) -> Vec<(u32, Vec<Text>)> {
    let masked = text.masked();
    let mut labels: Vec<(usize, std::ops::Range<usize>)> = Vec::new();
    for found in LABELS.captures_iter(&masked) {
        let column = found.iter().skip(1).position(|group| group.is_some()).unwrap_or_default();
        let starts_line = found[0].starts_with('\n');
        let capital = found[0].trim_start().starts_with(char::is_uppercase);
        if column == column::ROUTE || starts_line || capital && labels.last().is_some_and(|(last, _)| *last < column) {
            labels.push((column, found.get_match().range()));
        }
    }
    let ends = labels.iter().skip(1).map(|(_, label)| label.start).chain([masked.len()]);
    let values = text.slices(labels.iter().zip(ends).map(|((_, label), end)| label.end..end));
    let mut rows: Vec<(u32, Vec<Text>)> = Vec::new();
    for ((column, _), value) in labels.iter().zip(values) {
        if *column == column::ROUTE {
            rows.push((line, vec![Text::default(); LEDGER_COLUMNS.len()]));
        }
        if let Some((_, cells)) = rows.last_mut() {
            cells[*column] = value;
        }
    }
    rows
}

/// A table row copied with mere spaces between its cells. Its fixed words still part the first four,
/// and the kinds of its ids give the path and the claims. The whole row stays in the member.
fn unbordered_row(text: &Text) -> Option<Vec<Text>> {
    let row = regex!(
        r"^(_[_, ]*?) +(content transformation|check/evidence production|disposition/acceptance|retention|lifecycle integration|operational admission/selection/consumption|behavior/policy adaptation|lineage/freshness/recovery|other — .+?) +(implemented|observed, implementation uninspected|doctrine only|no route found within boundary|not determinable) +(.*?) *(?:(?:non-)?truth-apt |no content change)"
    );
    let masked = text.masked();
    let found = row.captures(&masked)?;
    let mut cells = text.slices(found.iter().skip(1).flatten().map(|cell| cell.range()));
    cells.resize(LEDGER_COLUMNS.len(), Text::default());
    for (range, id) in text.citations().filter(|(range, _)| range.start >= found[0].len()) {
        match Kind::of(id) {
            Some(Kind::Path) => cells[column::PATH].append(", ", &text.slice(range)),
            Some(Kind::Claim) => cells[column::CLAIMS].append(", ", &text.slice(range)),
            _ => {}
        }
    }
    Some(cells)
}

fn registered(block: &Block) -> Vec<RegisteredSource> {
    let Content::Table { rows, .. } = &block.content else { return Vec::new() };
    let source = |row: &Row| {
        let cell = |index: usize| row.cells.get(index).cloned().unwrap_or_default();
        RegisteredSource {
            id: cell(0).plain(),
            kind: cell(1).plain(),
            identity: cell(2).plain(),
            revision: cell(3).plain(),
            layers: cell(4).split(';').iter().map(Text::plain).collect(),
            scope: cell(5),
            anchors: cell(6),
            gaps: cell(7),
        }
    };
    rows.iter().map(source).filter(|source| source.id.starts_with("SRC-")).collect()
}
