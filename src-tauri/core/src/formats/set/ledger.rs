//! The ledger, from tables, blocks or rows that lost their cell borders, and the source register.

use std::sync::LazyLock;

use regex::Regex;

use super::terse;
use crate::model::*;
use crate::util::regex;
use crate::{Result, limits};

/// The format's own labels, for blocks whose lines were joined by copying.
pub(super) static LABELS: LazyLock<Regex> = LazyLock::new(|| {
    let labels = [
        r"Route IDs?",
        r"Route function",
        r"Architectural status",
        r"Object(?:/candidate)?(?: IDs?)?",
        r"Content/update relation",
        r"(?:Transition or c|C)heck target",
        r"Evaluator(?:/condition)?(?: and domain)?",
        r"(?:Activation and t|T)iming",
        r"(?:Possible or observed r|R)esult",
        r"Implemented force",
        r"Epistemic authority(?: and scope)?",
        r"Operational authority(?:: behavior permitted, blocked,? or changed)?",
        r"Behavioral-authority path(?:: consumer, channel, force,? (?:and )?horizon)?",
        r"Evidence(?: source IDs?(?: and local anchors?)?)?",
        r"Claim IDs?(?: or none)?",
        r"Mismatch(?: marker)?(?: or none)?",
        r"Gap/limit",
    ];
    // At a line's start any words will do, in any case, so only labels that hold a colon need naming there.
    let with_colon = labels.into_iter().filter(|label| label.contains(": ")).collect::<Vec<_>>().join("|");
    let at_start = format!("(?i:{with_colon})|[A-Za-z][A-Za-z/ ,-]{{1,60}}");
    let pattern = format!(r"(?-u)(?:^|\s)(?:{}|(?m:^)(?:{at_start})):", labels.join("|"));
    Regex::new(&pattern).expect("the pattern is valid")
});

/// The column that a header cell or a block's label means. The format fixes the wording of only three.
fn column_named(label: &str) -> Option<usize> {
    const WORDS: [(&str, usize); 23] = [
        ("function", column::FUNCTION),
        ("architectural", column::STATUS),
        ("epistemic auth", 10),
        ("operational auth", 11),
        ("authority path", column::PATH),
        ("behavio", column::PATH),
        ("mismatch", column::MISMATCH),
        ("claim", column::CLAIMS),
        ("gap", column::GAP),
        ("limit", column::GAP),
        ("evidence", 13),
        ("object", column::OBJECT),
        ("candidate", column::OBJECT),
        ("relation", 4),
        ("target", 5),
        ("evaluator", 6),
        ("timing", 7),
        ("activation", 7),
        ("result", 8),
        ("force", 9),
        ("epistemic", 10),
        ("operational", 11),
        ("status", column::STATUS),
    ];
    let label = label.to_lowercase();
    if label.trim_start().starts_with("route id") {
        return Some(column::ROUTE);
    }
    // Any words in the column for mismatches mark one, so a column that also holds other things is not that.
    let is_mixed = ["claim", "evidence", "gap", "limit"].iter().any(|word| label.contains(word));
    let mut words = WORDS.into_iter().filter(|(_, column)| !is_mixed || *column != column::MISMATCH);
    words.find(|(word, _)| label.contains(word)).map(|(_, column)| column)
}

pub fn collect(layer: &mut Layer) -> Result<()> {
    for member in &layer.documents {
        let rows = ledger_rows(member.id, member.section("authority-route-ledger"))?;
        let names_a_route = |block: &&Block| {
            block
                .texts()
                .iter()
                .any(|(_, text)| text.plain().to_lowercase().trim_start_matches(['|', ' ']).starts_with("route id"))
        };
        if let Some(block) = member.section("authority-route-ledger").filter(|_| rows.is_empty()).find(names_a_route) {
            let problem =
                Problem::warning(ProblemCode::LedgerUnread, "no row of this ledger can be read, so it gives no edges");
            let hint = "a table needs as many cells in its |---| line as in its header";
            layer.problems.push(problem.at(member.id, block.line).hint(hint));
        }
        layer.ledger.extend(rows);
        layer.sources.extend(source_register(member));
    }
    Ok(())
}

pub fn ledger_rows<'a>(member: DocumentId, blocks: impl IntoIterator<Item = &'a Block>) -> Result<Vec<LedgerRow>> {
    let mut rows = Rows { member, rows: Vec::new(), open: false, lead: String::new() };
    for block in blocks {
        match (&block.content, block.prose()) {
            (Content::Table { header, rows: body }, _) => rows.table(header, body)?,
            (_, Some(text)) => {
                rows.lead.extend([&text.one_line(), " "]);
                rows.prose(block.line, text)?;
            }
            (Content::Heading { .. }, _) => (rows.open, rows.lead) = (false, String::new()),
            _ => {}
        }
    }
    Ok(rows.rows)
}

pub fn source_register(document: &Document) -> Vec<RegisteredSource> {
    document.section("source-register").flat_map(registered).collect()
}

struct Rows {
    member: DocumentId,
    rows: Vec<LedgerRow>,
    /// The last row is a block, which later paragraphs may continue.
    open: bool,
    /// The prose since the last heading or table.
    lead: String,
}

impl Rows {
    fn add(&mut self, line: u32, cells: impl IntoIterator<Item = (usize, Text)>) -> Result<()> {
        self.rows.push(LedgerRow { member: self.member, line, cells: vec![Text::default(); LEDGER_COLUMNS.len()] });
        cells.into_iter().for_each(|(column, text)| self.fill(column, &text));
        self.open = false;
        limits::check("the ledger", self.rows.len(), limits::LEDGER_ROWS, "or more rows")
    }

    fn fill(&mut self, column: usize, text: &Text) {
        self.rows.last_mut().into_iter().for_each(|row| row.cells[column].append(" ", text));
    }

    fn table(&mut self, header: &[Text], body: &[Row]) -> Result<()> {
        let mut columns: Vec<_> = header.iter().map(|name| column_named(&name.plain())).collect();
        if !columns.contains(&Some(column::FUNCTION)) || !header[0].plain().to_lowercase().starts_with("route") {
            return Ok(());
        }
        let status = terse::common_status(&std::mem::take(&mut self.lead));
        columns[0] = Some(column::ROUTE);
        // In a table of the usual width, a column with an unknown name is the one that belongs in its place.
        for place in (0..LEDGER_COLUMNS.len()).filter(|_| header.len() == LEDGER_COLUMNS.len()) {
            let repeated = columns.iter().filter(|other| **other == columns[place]).count() > 1;
            if (columns[place].is_none() || repeated) && !columns.contains(&Some(place)) {
                columns[place] = Some(place);
            }
        }
        body.iter().try_for_each(|row| {
            self.add(
                row.line,
                columns.iter().zip(&row.cells).filter_map(|(column, cell)| Some(((*column)?, cell.clone()))),
            )?;
            self.rows.last_mut().into_iter().for_each(|row| terse::complete(&mut row.cells, status));
            Ok(())
        })
    }

    /// Reads `Field: value` text. A label counts at a line's start and, in the format's words and order, anywhere.
    fn prose(&mut self, first_line: u32, text: &Text) -> Result<()> {
        if let Some(cells) = unbordered_row(text) {
            return self.add(first_line, cells.into_iter().enumerate());
        }
        let masked = text.masked();
        let mut labels: Vec<(Option<usize>, std::ops::Range<usize>)> = Vec::new();
        for whole in LABELS.find_iter(&masked) {
            let column = column_named(whole.as_str());
            let starts_line = whole.start() == 0 || whole.as_str().starts_with('\n');
            if starts_line || labels.last().is_some_and(|(last, _)| column == Some(column::ROUTE) || *last < column) {
                labels.push((column, whole.range()));
            }
        }
        let ends = labels.iter().skip(1).map(|(_, label)| label.start).chain([masked.len()]);
        let values = text.slices(labels.iter().zip(ends).map(|((_, label), end)| label.end..end));
        let breaks: Vec<_> = masked.match_indices('\n').map(|(at, _)| at).collect();
        for ((column, label), value) in labels.into_iter().zip(values) {
            match column {
                Some(column::ROUTE) => {
                    let line = first_line + breaks.partition_point(|at| *at < label.end) as u32;
                    self.add(line, [(column::ROUTE, value)])?;
                    self.open = true;
                }
                // Prose after a block may open with a label too, and must not change a cell that is filled.
                Some(column) if self.open && self.rows.last().is_some_and(|row| row.cells[column].is_empty()) => {
                    self.fill(column, &value);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// A table row copied with mere spaces between its cells. Its fixed words still part the first four,
/// and the kinds of its ids give the path and the claims. The whole row stays in the member.
fn unbordered_row(text: &Text) -> Option<Vec<Text>> {
    let masked = Some(text.masked()).filter(|masked| masked.starts_with('_'))?;
    let row = regex!(
        r"^(_[_, ]*?) +(content transformation|check/evidence production|disposition/acceptance|retention|lifecycle integration|operational admission/selection/consumption|behavior/policy adaptation|lineage/freshness/recovery|other — .+?) +(implemented|observed, implementation uninspected|doctrine only|no route found within boundary|not determinable) +(.*?) *(?:(?:non-)?truth-apt |no content change)"
    );
    let found = row.captures(&masked)?;
    let mut cells = text.slices(found.iter().skip(1).flatten().map(|cell| cell.range()));
    cells.resize(LEDGER_COLUMNS.len(), Text::default());
    let (ranges, ids): (Vec<_>, Vec<_>) = text.citations().filter(|(range, _)| range.start >= found[0].len()).unzip();
    for (citation, id) in text.slices(ranges).iter().zip(ids) {
        match RecordId::new(id).map(|id| id.kind()) {
            Some(Kind::Path) => cells[column::PATH].append(", ", citation),
            Some(Kind::Claim) => cells[column::CLAIMS].append(", ", citation),
            _ => {}
        }
    }
    Some(cells)
}

fn registered(block: &Block) -> Vec<RegisteredSource> {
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
    block.rows().iter().map(source).filter(|source| source.id.starts_with("SRC-")).collect()
}
