//! What a document's Markdown says that its blocks do not keep: the addresses of images and of relative links,
//! marks inside a word, and where a quotation starts.

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::model::{Content, Dialect, Document, Lines, ids};

/// Stands for one `*` or `_` that was taken for emphasis.
const MARK: &str = "\u{1}";

/// Each with its line, in order.
pub struct Unshown(Vec<(u32, String)>);

impl Unshown {
    pub fn of(document: &Document) -> Self {
        let own = (document.dialect != Dialect::Copied).then_some((1, &document.text));
        let typed = document.typed.iter().map(|(line, text)| (*line, text));
        let mut all: Vec<_> = own.into_iter().chain(typed).flat_map(|(line, text)| found_in(text, line)).collect();
        all.sort_by_key(|(line, _)| *line);

        // Their characters are all kept, and are no Markdown.
        let verbatim = |content: &Content| matches!(content, Content::Quote { .. } | Content::Excerpt { .. });
        let verbatim: Vec<_> = document.blocks.iter().filter(|block| verbatim(&block.content)).collect();
        all.retain(|(line, _)| {
            let next = verbatim.partition_point(|block| block.end_line < *line);
            verbatim.get(next).is_none_or(|block| block.line > *line)
        });
        Self(all)
    }

    pub fn within(&self, [first, last]: Lines) -> impl Iterator<Item = &str> {
        let start = self.0.partition_point(|(line, _)| *line < first);
        self.0[start..].iter().take_while(move |(line, _)| *line <= last).map(|(_, what)| what.as_str())
    }
}

fn found_in(markdown: &str, first_line: u32) -> Vec<(u32, String)> {
    let mut found = Found::default();
    for (event, span) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        let at = span.start;
        match event {
            Event::Text(text) | Event::Code(text) => found.text(&text),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => found.marks(1, at),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => found.marks(2, at),
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                found.add(at, format!("image {} {title}", tidy(&dest_url)));
            }
            Event::Start(Tag::Link { dest_url, title, .. }) => {
                if !is_kept(&dest_url) {
                    found.add(at, format!("address {}", tidy(&dest_url)));
                }
                if !title.is_empty() {
                    found.add(at, format!("title {title}"));
                }
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {}
            Event::Start(Tag::BlockQuote(_)) => found.add(at, "quotation".into()),
            _ => found.end_word(),
        }
    }
    let breaks: Vec<_> = markdown.match_indices('\n').map(|(at, _)| at).collect();
    let line = |at: usize| first_line + breaks.partition_point(|end| *end < at) as u32;
    found.all.into_iter().map(|(at, what)| (line(at), what)).collect()
}

/// A run keeps an address on the web, and a record's id means the same in whichever file it is sought.
fn is_kept(address: &str) -> bool {
    let is_web = url::Url::parse(address).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    is_web || address.split_once('#').is_some_and(|(_, fragment)| ids::any_case(fragment).is_some())
}

fn tidy(address: &str) -> String {
    percent_decode_str(address.trim_start_matches("./")).decode_utf8_lossy().into()
}

#[derive(Default)]
struct Found {
    /// Each with its offset.
    all: Vec<(usize, String)>,
    /// The word so far, and the offset of its last mark.
    word: String,
    marked_at: usize,
}

impl Found {
    fn add(&mut self, at: usize, what: String) {
        self.end_word();
        self.all.push((at, what));
    }

    fn marks(&mut self, count: usize, at: usize) {
        self.word.push_str(&MARK.repeat(count));
        self.marked_at = at;
    }

    fn text(&mut self, text: &str) {
        let ends_word = |c: char| c.is_whitespace() || matches!(c, '—' | '–' | '\'' | '’');
        for (index, part) in text.split(ends_word).enumerate() {
            if index > 0 {
                self.end_word();
            }
            self.word.push_str(part);
        }
    }

    /// Marks around a word stress it. Between its letters, as in `2*3*4` or `__init__.py`, they were more likely
    /// meant as characters.
    fn end_word(&mut self) {
        let inner = self.word.trim_matches(|c: char| !c.is_alphanumeric());
        if inner.contains(MARK) {
            self.all.push((self.marked_at, inner.into()));
        }
        self.word.clear();
    }
}
