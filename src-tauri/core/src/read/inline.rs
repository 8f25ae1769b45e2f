//! Giving inline text its links: to records, sections, files and the web.

use super::ids;
use crate::model::{Analysis, Link, Role, Run, Text};
use crate::util::regex;

/// What a Markdown link in member `own` leads to. Any other kind of address is left as text.
pub fn link(address: &str, own: Role) -> Option<Link> {
    if let Ok(url) = url::Url::parse(address) {
        return matches!(url.scheme(), "http" | "https").then(|| Link::Web { url: url.into() });
    }
    let (file, fragment) = address.split_once('#').unwrap_or((address, ""));
    let member = if file.is_empty() { Some(own) } else { Role::of_file(file) };
    match ids::any_case(fragment) {
        Some(id) => Some(Link::Record { id, member }),
        None => Some(Link::Section { member: member?, slug: (!fragment.is_empty()).then(|| fragment.to_lowercase()) }),
    }
}

/// Cuts unlinked runs where `pattern` matches, and lets `mark` change each matching piece.
fn mark_matches(text: &Text, pattern: &regex::Regex, mark: impl Fn(&mut Run)) -> Text {
    let mut marked = Text::default();
    for run in &text.0 {
        let mut rest = 0;
        for found in pattern.find_iter(&run.text).filter(|_| run.link.is_none()) {
            marked.push(run.with_text(&run.text[rest..found.start()]));
            let mut piece = run.with_text(found.as_str());
            mark(&mut piece);
            marked.push(piece);
            rest = found.end();
        }
        marked.push(run.with_text(&run.text[rest..]));
    }
    marked
}

/// Links bare ids. They count as citations in the dialects that have no other way to cite.
pub fn link_ids(text: &Text, cite: bool) -> Text {
    mark_matches(text, ids::pattern(), |run| {
        let id = run.text.clone();
        run.link = Some(if cite { Link::Record { id, member: None } } else { Link::Mention { id } });
    })
}

/// A line of copied text. Rendering dropped the backticks, so paths and code names are told by their shape.
pub fn copied_text(line: &str) -> Text {
    let mut text = Text::default();
    let paired = line.matches('`').count().is_multiple_of(2);
    for (index, part) in line.trim().splitn(if paired { usize::MAX } else { 1 }, '`').enumerate() {
        text.push(Run { text: part.into(), code: index % 2 == 1, ..Run::default() });
    }
    let code = regex!(r"https?://\S*[\w/]|\.?\w[\w-]*(?:[./]\.?[\w-]+)*\.[A-Za-z_]\w+|\w*_\w+");
    mark_matches(&link_ids(&text, true), code, |run| run.code = true)
}

/// Links every code span for which `is_file` holds.
pub fn link_paths(analysis: &mut Analysis, is_file: impl Fn(&str) -> bool) {
    let blocks = analysis.members.iter_mut().flat_map(|member| &mut member.blocks);
    for run in blocks.flat_map(|block| block.texts_mut()).flat_map(|text| &mut text.0) {
        if run.code && run.link.is_none() {
            let path = regex!(r":[0-9,-]+$").replace(run.text.trim_start_matches("./"), "");
            run.link = is_file(&path).then(|| Link::Path { path: path.into() });
        }
    }
}
