//! The spelling of record ids.

use regex::Regex;

use crate::util::regex;

/// Finds ids in running text: named ones of up to three words, and numbered ones.
/// Every edge repeats its ids, so a word has at most 48 letters.
pub fn pattern() -> &'static Regex {
    regex!(
        r"(?-u:\b)(?:RT|MEM|EPI|WF)-(?:CMP|OBJ|RTE|CLM|ABS|BAP)-(?:[0-9]{1,9}|[a-z][a-z0-9]{0,47}(?:-[a-z][a-z0-9]{0,47}){0,2})(?-u:\b)"
    )
}

/// The id that `text` starts with, and the rest.
pub fn leading(text: &str) -> Option<(&str, &str)> {
    let found = pattern().find(text).filter(|found| found.start() == 0)?;
    Some(text.split_at(found.end()))
}

pub fn is_id(text: &str) -> bool {
    leading(text).is_some_and(|(_, rest)| rest.is_empty())
}

/// The id that `text` spells in any letter case, as a link's fragment does.
pub fn any_case(text: &str) -> Option<String> {
    let (prefix, rest) = text.split_once('-')?;
    let (kind, name) = rest.split_once('-')?;
    let id = format!("{}-{}-{}", prefix.to_uppercase(), kind.to_uppercase(), name.to_lowercase());
    is_id(&id).then_some(id)
}

/// The id and label of a heading in the older form, `ID — Label`.
pub fn labelled(heading: &str) -> Option<(&str, &str)> {
    let (id, rest) = leading(heading)?;
    let label = rest.strip_prefix(' ')?.trim_start().strip_prefix(['—', '–', '-'])?;
    Some((id, label.trim()))
}

pub fn is_commit(text: &str) -> bool {
    matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
