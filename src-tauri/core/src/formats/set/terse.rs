//! Ledgers that save columns: the function shares the route's cell, and the status shares one or stands above the table.

use crate::model::{Text, column};
use crate::util::regex;

const IMPLEMENTED: &str = "implemented";

/// The status that the prose above a table gives to every row. With any exception, no row's can be told.
pub fn common_status(lead: &str) -> Option<&'static str> {
    let lead = lead.to_lowercase();
    let mut sentences = lead.split(". ").filter(|sentence| sentence.contains("architectural status"));
    let covers_all = |sentence: &str| {
        let hedged = regex!(r"(?-u)\b(?:except|unless|but|other|otherwise|not|apart|save)\b").is_match(sentence);
        let gives = regex!(r"(?-u)architectural status(?: is|:)? implemented\b").is_match(sentence);
        gives && !hedged && regex!(r"(?-u)\b(?:all|every|each)\b").is_match(sentence)
    };
    (sentences.any(covers_all) && !names_other_status(&lead)).then_some(IMPLEMENTED)
}

/// Gives a row's function and status cells of their own.
pub fn complete(cells: &mut [Text], common_status: Option<&str>) {
    if cells[column::FUNCTION].is_empty() {
        [cells[column::ROUTE], cells[column::FUNCTION]] = route_and_function(&cells[column::ROUTE]);
    }
    let status = cells[column::STATUS].plain();
    if status.is_empty() {
        let is_exception = |cell: &Text| names_other_status(&cell.one_line().to_lowercase());
        if let Some(common) = common_status.filter(|_| !cells.iter().any(is_exception)) {
            cells[column::STATUS] = common.into();
        }
    } else if let Some((own, limit)) = status.split_once(';')
        && own.eq_ignore_ascii_case(IMPLEMENTED)
        && !names_other_status(&limit.to_lowercase())
    {
        let limit = cells[column::STATUS].slice(own.len() + 1..status.len());
        cells[column::GAP].append(" ", &limit);
        cells[column::STATUS] = IMPLEMENTED.into();
    }
}

fn names_other_status(text: &str) -> bool {
    ["doctrine only", "not determinable", "no route found", "implementation uninspected", "not implemented"]
        .iter()
        .any(|status| text.contains(status))
}

/// The two parts of `RTE-2 / retention`. A function that the format does not have is whatever follows the last id.
fn route_and_function(cell: &Text) -> [Text; 2] {
    let masked = cell.masked();
    let known = regex!(r"(?i-u)\b(?:content transformation|retention|operational admission|behavior/policy)");
    let after_ids = cell.citations().last().map_or(0, |(range, _)| range.end);
    let is_joint = |c: char| c.is_whitespace() || "/—–-:;,".contains(c);
    let rest = masked.len() - masked[after_ids..].trim_start_matches(is_joint).len();
    // `RTE-2, its first part / retention`, but not `RTE-2 / check before retention`.
    let opens_part = |at: &usize| masked[..*at].trim_end().ends_with(['/', '—', '–', ':']);
    let later = known.find(&masked[rest..]).map(|found| rest + found.start()).filter(opens_part);
    let start = later.unwrap_or(rest);
    [cell.slice(0..masked[..start].trim_end_matches(is_joint).len()), cell.slice(start..masked.len())]
}
