//! What a record or a passage says, as hashes that change with its meaning and not with its layout.

use serde::{Deserialize, Serialize};

use crate::model::{Anchor, Block, Content, Lines, Link, Text};
use crate::prose::Unshown;
use crate::source::normalise;
use crate::util::{distinct, regex, sha256};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wording {
    /// The record's id. It is empty for a passage.
    pub of: String,
    /// Whether it was read from copied text, and not from Markdown.
    pub copied: bool,
    /// Of every character but for white space and emphasis around words. It compares two texts of one kind.
    exact: String,
    /// Of all that rendering keeps. It compares Markdown with copied text.
    rendered: String,
    /// Of where the lines of its quotes break, and of how they are nested.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    outline: Option<[String; 2]>,
}

impl Wording {
    pub fn agrees_with(&self, other: &Self) -> bool {
        if self.copied != other.copied {
            return self.rendered == other.rendered;
        }
        // Rewrapping a quote loses its indentation, which can therefore be compared only on the same lines.
        let is_nested_anew = match (&self.outline, &other.outline) {
            (Some([breaks, nesting]), Some([other_breaks, other_nesting])) => {
                breaks == other_breaks && nesting != other_nesting
            }
            _ => false,
        };
        self.exact == other.exact && !is_nested_anew
    }
}

pub(super) fn short_hash(text: &str) -> String {
    sha256(text)[..16].into()
}

/// Gathers the parts of one text.
#[derive(Clone, Default)]
pub(super) struct Words {
    copied: bool,
    exact: String,
    visible: String,
    breaks: String,
    nesting: String,
}

impl Words {
    pub fn new(copied: bool) -> Self {
        Self { copied, ..Self::default() }
    }

    pub fn plain(&mut self, text: &str) {
        self.mark(text);
        self.visible.extend([text, " "]);
    }

    /// Adds what a reader of the rendered page would not see, or could not copy.
    fn mark(&mut self, text: &str) {
        self.exact.extend([text, " "]);
    }

    pub fn text(&mut self, text: &Text) {
        self.plain(&text.plain());
        let address = |run: &crate::model::Run| match run.link.as_ref()? {
            Link::Record { id, .. } if *id != run.text => Some(id.clone()),
            Link::Section { member, slug } => Some(format!("{}#{}", member.as_str(), slug.as_deref().unwrap_or(""))),
            Link::Web { url } => Some(url.clone()),
            _ => None,
        };
        // A link has a run for each of its lines.
        let mut addresses: Vec<_> = text.0.iter().filter_map(address).collect();
        addresses.dedup();
        addresses.iter().for_each(|address| self.mark(address));
    }

    pub fn cells(&mut self, cells: &[Text]) {
        for cell in cells {
            self.text(cell);
            self.mark("\u{1}|");
        }
    }

    pub fn block(&mut self, block: &Block, anchors: &[Anchor]) {
        match &block.content {
            Content::Heading { text, .. } | Content::Paragraph { text } => self.text(text),
            Content::Item { depth, number, text } => {
                if !self.copied {
                    self.mark(&format!("\u{1}item {depth} {}", number.unwrap_or(0)));
                }
                self.text(text);
            }
            Content::Table { header, rows } => {
                self.cells(header);
                rows.iter().for_each(|row| self.cells(&row.cells));
            }
            Content::Quote { anchor } => self.quote(&anchors[*anchor]),
            Content::Excerpt { code } => {
                self.plain(code);
                // Nothing rewraps a fence, so its lines are part of what it says.
                let [breaks, nesting] = outline(code);
                self.mark(&(breaks + &nesting));
            }
        }
    }

    fn quote(&mut self, anchor: &Anchor) {
        self.mark("\u{1}quote");
        self.plain(&anchor.quote);
        // Verifying tidies the path, and the wording must be the same without a repository.
        let path: Vec<_> = anchor.path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        self.plain(&path.join("/"));
        anchor.ranges.iter().for_each(|[first, last]| self.mark(&format!("{first}-{last}")));
        self.mark(anchor.commit.as_deref().unwrap_or_default());
        if !self.copied {
            let [breaks, nesting] = outline(&anchor.quote);
            self.breaks += &breaks;
            self.nesting += &nesting;
        }
    }

    /// What the blocks of these lines have lost of their Markdown.
    pub fn unshown(&mut self, unshown: &Unshown, lines: Lines) {
        unshown.within(lines).for_each(|what| self.mark(&format!("\u{1}{what}")));
    }

    /// Where these of the `anchors` lead. A link is among them once for each of its runs.
    pub fn places(&mut self, linked: impl IntoIterator<Item = usize>, anchors: &[Anchor]) {
        distinct(linked).into_iter().for_each(|index| self.place(&anchors[index]));
    }

    /// Where a link leads. Only a repository tells where a branch's name ends and the path begins, so they are one.
    fn place(&mut self, anchor: &Anchor) {
        let parts = anchor.repository.iter().chain(&anchor.commit).chain([&anchor.path]);
        let parts: Vec<_> = parts.flat_map(|part| part.split('/')).filter(|part| !matches!(*part, "" | ".")).collect();
        self.mark(&format!("\u{1}link {} {:?}", parts.join("/"), anchor.ranges));
    }

    /// Takes copied lines as they stand. Their blocks will not do, since the source tells where a quote starts.
    pub fn as_copied(&mut self, lines: &[&str]) {
        self.exact = straight(&lines.join(" ")).replace(['•', '◦', '▪', '●', '¶'], " ");
    }

    /// `letters` is the text's [`crate::prose::fingerprint`].
    pub fn finish(self, of: &str, letters: &str) -> Wording {
        Wording {
            of: of.into(),
            copied: self.copied,
            exact: short_hash(&normalise(&self.exact)),
            rendered: short_hash(&format!("{letters}{}", rendered(&self.visible))),
            outline: (!self.breaks.is_empty()).then(|| [short_hash(&self.breaks), short_hash(&self.nesting)]),
        }
    }
}

/// How many words each line has, and the rank of its indentation, so that the width of one step does not count.
fn outline(code: &str) -> [String; 2] {
    let lines: Vec<_> = code.lines().filter(|line| !line.trim().is_empty()).collect();
    let width = |line: &&str| line.chars().take_while(|c| c.is_whitespace()).count();
    let mut widths: Vec<_> = lines.iter().map(width).collect();
    widths.sort_unstable();
    widths.dedup();
    let breaks: Vec<_> = lines.iter().map(|line| line.split_whitespace().count()).collect();
    let nesting: Vec<_> = lines.iter().map(|line| widths.partition_point(|less| *less < width(line))).collect();
    [format!("{breaks:?}"), format!("{nesting:?}")]
}

fn straight(text: &str) -> String {
    text.replace(['“', '”'], "\"").replace(['‘', '’'], "'")
}

/// The characters that are sure to come through rendering and copying.
pub(super) fn rendered(text: &str) -> String {
    let text = normalise(&straight(text));
    let text = regex!(r"</?[A-Za-z][A-Za-z0-9_-]*(?: [^<>]*)?/?>").replace_all(&text, "");
    let text = text.replace(['*', '_', '`', '\\', '#', '|', '•', '◦', '▪', '●'], "");
    let is_list_marker = |word: &&str| regex!(r"^(?:-+|[0-9]+[.)])$").is_match(word);
    text.split(' ').filter(|word| !is_list_marker(word)).map(|word| word.trim_end_matches('.')).collect()
}
