//! The labelled fields and the statuses in a declaration's body.

use crate::model::{Block, Field, PATH_FIELDS, ROUTE_FIELDS, STATUS_VALUES, Status, Text};
use crate::util::regex;

/// Whether a line starts with what the format lists as bullets: a route's field or a status.
pub fn is_listed_field(line: &str) -> bool {
    let label = line.split(':').next().unwrap_or_default();
    line.contains(':')
        && (ROUTE_FIELDS.iter().any(|field| field.eq_ignore_ascii_case(label)) || status_line().is_match(line))
}

/// The range is the alphabets beyond ASCII. All of Unicode's letters would take long to compile.
fn status_line() -> &'static regex::Regex {
    regex!(r"^(?i-u:((?:(?:[\w-]|(?u-i:[\xc0-\x{1fff}]))+ )*)conclusion status)[:.][ \t]*(.*)$")
}

/// The one name for the spellings of a field that Loci's views use.
fn known_name(label: &str) -> Option<&'static str> {
    let label = label.to_lowercase();
    let singular = label.trim_end_matches('s');
    let mut fixed = ROUTE_FIELDS.iter().chain(&PATH_FIELDS).chain(&["Lineage", "Evidence"]);
    fixed.find(|name| name.eq_ignore_ascii_case(&label) || name.eq_ignore_ascii_case(singular)).copied().or(match label
        .as_str()
    {
        "source-native identity" | "source-native identities" | "identity" => Some("Identity"),
        "representational form" | "form" => Some("Form"),
        "storage substrate" | "storage" | "substrate" | "form/storage" | "form/substrate" => Some("Storage"),
        _ if label.starts_with("endpoints") || label.ends_with("progression") => Some("Progression"),
        _ if label.starts_with("owner") => Some("Owner"),
        _ if label.starts_with("src-") => Some("Evidence"),
        _ => None,
    })
}

/// Where the first field with a known name starts, in a line that has lost its breaks.
pub fn first_known_label(line: &str) -> Option<usize> {
    let mut labels = regex!(r"(?-u) ([A-Z][A-Za-z/-]*(?: [a-z/-]+){0,3}): ").captures_iter(line);
    labels.find(|found| known_name(&found[1]).is_some()).map(|found| found.get_match().start())
}

/// Each label in `text`, as (where it starts, where its value starts, its name).
pub fn labels(text: &Text) -> Vec<(usize, usize, String)> {
    let masked = text.masked();
    let mut labels: Vec<(usize, usize, String)> = Vec::new();
    if let Some(bold) = text.0.first().filter(|run| run.strong && run.text.ends_with('.')) {
        let label = bold.text.trim_end_matches('.');
        labels.push((0, bold.text.len(), known_name(label).unwrap_or(label).into()));
    }
    let label = regex!(r"(^|\n|[.!?;]\s+)([A-Za-z][A-Za-z0-9/-]*(?: [A-Za-z0-9/-]+){0,4}):(?:[ \t]|$)");
    for found in label.captures_iter(&masked) {
        let (whole, words) = (found.get_match(), &found[2]);
        let starts_sentence = whole.start() == 0 || !found[1].starts_with(';') && words.starts_with(char::is_uppercase);
        let inside_route_field =
            labels.first().is_some_and(|(start, _, name)| *start == 0 && ROUTE_FIELDS.contains(&name.as_str()));
        let start = whole.start() + found[1].len();
        if inside_route_field || labels.last().is_some_and(|(_, value, _)| *value > start) {
            continue;
        }
        if let Some(name) = known_name(words).or(starts_sentence.then_some(words)) {
            labels.push((start, whole.end(), name.into()));
        }
    }
    labels
}

/// The fields of one block. A field runs from its label to the next label or the block's end.
pub fn fields(block: &Block) -> Vec<Field> {
    let Some(text) = block.prose() else { return Vec::new() };
    let (masked, labels) = (text.masked(), labels(text));
    let ends = labels.iter().skip(1).map(|(start, ..)| *start).chain([masked.len()]);
    let ranges = labels
        .iter()
        .zip(ends)
        .map(|((_, value, _), end)| *value..masked[..end].trim_end_matches([';', ' ']).len().max(*value));
    let values = text.slices(ranges);
    let is_field = |name: &str| !name.to_lowercase().ends_with("status") && !name.eq_ignore_ascii_case("Part of");
    let named = labels.into_iter().map(|(.., name)| name).zip(values);
    named.filter(|(name, _)| is_field(name)).map(|(name, text)| Field { name, line: block.line, text }).collect()
}

/// The statuses in `text`, and the values of any status lines that hold no known one.
pub fn statuses(text: &Text) -> (Vec<Status>, Vec<String>) {
    let plain = text.plain();
    if !plain.to_ascii_lowercase().contains("status") {
        return Default::default();
    }
    let status = regex!(
        r"(?i-u)(?:^|[.;,(]\s*)((?:(?:[\w-]|(?u-i:[\xc0-\x{1fff}]))+ ){0,3})(?:conclusion )?status[:.] *([a-z]+(?: supported)?)"
    );
    // Copying joins status lines that stood in one paragraph.
    let joined = regex!(r"(?i-u)(conclusion status: *(?:absent|inapplicable|(?:causally )?[a-z]+ed)) ");
    let (mut found, mut unknown) = (Vec::new(), Vec::new());
    for line in joined.replace_all(&plain, "$1\n").lines() {
        let before = found.len();
        for captures in status.captures_iter(line) {
            let label = captures[1].to_lowercase().trim_end().trim_end_matches("conclusion").trim_end().into();
            let value = captures[2].to_lowercase();
            if STATUS_VALUES.contains(&value.as_str()) {
                found.push(Status { label, value });
            }
        }
        if let Some(captures) = status_line().captures(line).filter(|_| found.len() == before) {
            let value = captures[2].trim().trim_end_matches('.').to_lowercase();
            match STATUS_VALUES.contains(&value.as_str()) {
                true => found.push(Status { label: captures[1].trim().to_lowercase(), value }),
                false => unknown.push(captures[2].into()),
            }
        }
    }
    (found, unknown)
}

/// The status that sums a record up.
pub fn main_status(statuses: &[Status]) -> Option<String> {
    let rank = |status: &&Status| match status.label.as_str() {
        "implementation" => 0,
        label if label.contains("implementation") || label.is_empty() => 1,
        label if label.contains("operation") => 3,
        _ => 2,
    };
    statuses.iter().min_by_key(rank).map(|status| status.value.clone())
}
