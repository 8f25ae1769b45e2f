//! The line that closes a quote and names its file.

use percent_encoding::percent_decode_str;

use crate::model::{Anchor, Lines, Role};
use crate::util::regex;

/// An anchor for `quote`, from what follows its `---`.
pub fn anchor(member: Role, line: u32, quote: String, attribution: &str) -> Anchor {
    let blob = || {
        regex!(
            r"https://github\.com/[^/\s]+/[^/\s]+/blob/([^/\s]+)/((?:[^\s#?<>()`]|\([^\s()]*\))+)(?:\?[^#\s]*)?(?:#L([0-9]+)(?:-L([0-9]+))?)?"
        )
    };
    let spanned = regex!(r"`([^`]+?)(?::([0-9,-]+))?`(?:\s*@\s*`([^`]+)`)?");
    let bare = || regex!(r"^(.*?)(?::([0-9,-]+))?(?:\s+@\s+(\S+))?$");
    let mut anchor = Anchor::new(member, line, String::new(), quote);
    let attribution = attribution.trim();
    if let Some(found) = attribution.contains("/blob/").then(|| blob().captures(attribution)).flatten() {
        anchor.path = percent_decode_str(found[2].trim_end_matches(['.', ',', ';'])).decode_utf8_lossy().into();
        anchor.commit = Some(found[1].into());
        let last = found.get(4).or(found.get(3));
        anchor
            .ranges
            .extend(found.get(3).zip(last).map(|(first, last)| [number(first.as_str()), number(last.as_str())]));
    } else if let Some(found) = spanned.captures(attribution).or_else(|| bare().captures(attribution)) {
        anchor.path = found[1].into();
        anchor.ranges = found.get(2).map_or_else(Vec::new, |ranges| ranges.as_str().split(',').map(range).collect());
        anchor.commit = found.get(3).map(|commit| commit.as_str().into());
    }
    anchor
}

/// Whether the words after a `---` in copied text name a file, and are not just more prose.
pub fn names_a_file(attribution: &str) -> bool {
    let path = anchor(Role::Memory, 0, String::new(), attribution).path;
    match path.split_whitespace().count() {
        // A bare word is more often a banner in quoted code, as in `# --- setup`.
        1 => regex!(r"[./].*[\pL\pN]$|^[A-Z]+$|file$").is_match(&path),
        2..=6 => regex!(r"\.[A-Za-z][A-Za-z0-9]{0,7}$").is_match(&path),
        _ => false,
    }
}

fn range(text: &str) -> Lines {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    [number(first), number(last)]
}

/// What is no line number becomes one that no file has, which verifying then reports.
fn number(text: &str) -> u32 {
    text.parse().unwrap_or(u32::MAX)
}
