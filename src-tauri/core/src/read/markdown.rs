//! Blocks from Markdown. The format defines quotes by lines, so they are lifted out first and
//! the Markdown parser sees the rest.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{attribution, front, ids, inline};
use crate::model::{Anchor, Block, Content, Dialect, Link, Member, Problem, Role, Row, Run, Text};
use crate::util::regex;
use crate::{Result, limits};

pub fn read_blocks(member: &mut Member, anchors: &mut Vec<Anchor>, problems: &mut Vec<Problem>) -> Result<()> {
    let mut lines: Vec<&str> = member.text.split('\n').collect();
    if let Some(span) = front::front_span(&member.text) {
        let line_of = |offset: usize| member.text[..offset].matches('\n').count();
        lines[line_of(span.start)..=line_of(span.end)].fill("");
    }
    let mut blocks = lift_quotes(&mut lines, member.role, anchors, problems);
    let mut builder = Builder::new(member.role, member.dialect != Dialect::Current);
    builder.parse(&lines.join("\n"));
    limits::check(&member.file, builder.deepest, limits::NESTING, "levels of nested lists")?;
    blocks.extend(builder.blocks.into_iter().flat_map(split_at_keys));
    blocks.sort_by_key(|block| block.line);
    member.blocks = blocks;
    Ok(())
}

/// Blocks from Markdown that an analyst wrote. Bare ids link to their records, and markup stays text.
pub fn markdown_blocks(text: &str) -> Vec<Block> {
    let mut builder = Builder::new(Role::Draft, true);
    builder.parse(text);
    builder.blocks
}

/// Blanks every `>` line outside fences, and returns the blocks that those lines made.
fn lift_quotes(lines: &mut [&str], role: Role, anchors: &mut Vec<Anchor>, problems: &mut Vec<Problem>) -> Vec<Block> {
    let fenced = fenced_lines(lines, role, problems);
    let mut blocks = Vec::new();
    let mut body: Vec<&str> = Vec::new();
    for index in 0..=lines.len() {
        let quoted = lines.get(index).filter(|_| !fenced[index]).and_then(|line| line.trim_start().strip_prefix('>'));
        let (line, end_line) = ((index + 1 - body.len()) as u32, index as u32);
        match quoted.map(|rest| (rest, rest.trim_start().strip_prefix("---"))) {
            Some((_, Some(source))) => {
                blocks.push(Block { line, end_line: end_line + 1, content: Content::Quote { anchor: anchors.len() } });
                anchors.push(attribution::anchor(role, line, std::mem::take(&mut body).join("\n"), source));
            }
            Some((rest, None)) => body.push(rest.strip_prefix(' ').unwrap_or(rest)),
            None if body.is_empty() => {}
            None => blocks.push(Block {
                line,
                end_line,
                content: Content::Excerpt { code: std::mem::take(&mut body).join("\n") },
            }),
        }
        if quoted.is_some() {
            lines[index] = "";
        }
    }
    blocks
}

/// Marks the lines inside fences. A fence that never closes is blanked, or it would hide all that follows.
fn fenced_lines(lines: &mut [&str], role: Role, problems: &mut Vec<Problem>) -> Vec<bool> {
    let marks: Vec<(usize, &str)> = (lines.iter().enumerate())
        .filter_map(|(index, line)| Some((index, regex!(r"^\s*(?:(`{3,})[^`]*|(~{3,}).*)$").captures(line)?)))
        .filter_map(|(index, found)| Some((index, found.get(1).or(found.get(2))?.as_str())))
        .collect();
    let mut fenced = vec![false; lines.len()];
    let mut unclosed: Vec<&str> = Vec::new();
    let mut next = 0;
    while let Some(&(start, mark)) = marks.get(next) {
        next += 1;
        let hopeless = unclosed.iter().any(|known| mark.starts_with(known));
        let closes = |(index, other): &(usize, &str)| other.starts_with(mark) && lines[*index].trim() == *other;
        if let Some(offset) = marks[next..].iter().take_while(|_| !hopeless).position(closes) {
            fenced[start..=marks[next + offset].0].fill(true);
            next += offset + 1;
        } else {
            unclosed.extend((!hopeless).then_some(mark));
            lines[start] = "";
            let problem =
                Problem::warning("this code fence is never closed").hint("what follows it is read as ordinary text");
            problems.push(problem.at(role, start as u32 + 1));
        }
    }
    fenced
}

/// `Label:` and `Part of:` lines are fields of their own, even with no blank line around them.
fn split_at_keys(block: Block) -> Vec<Block> {
    let key = regex!(r"(?mi)^(Label|Part of):");
    let Content::Paragraph { text } = &block.content else { return vec![block] };
    if block.line == block.end_line || !key.is_match(&text.plain()) {
        return vec![block];
    }
    let mut parts: Vec<Block> = Vec::new();
    let mut after_key = true;
    for (line, part) in (block.line..).zip(text.split('\n')) {
        let is_key = key.is_match(&part.plain());
        match parts.last_mut() {
            Some(Block { end_line, content: Content::Paragraph { text }, .. }) if !is_key && !after_key => {
                text.append("\n", &part);
                *end_line = line;
            }
            _ => parts.push(Block { line, end_line: line, content: Content::Paragraph { text: part } }),
        }
        after_key = is_key;
    }
    parts
}

/// Flattens the parser's events into blocks.
struct Builder {
    role: Role,
    bare_ids_cite: bool,
    blocks: Vec<Block>,
    deepest: usize,
    line_starts: Vec<usize>,
    /// The inline text gathered so far, and the bytes that it came from.
    text: Text,
    span: Option<Range<usize>>,
    style: Run,
    /// The next number of each open list.
    lists: Vec<Option<u32>>,
    /// An item has opened and none of its text has been stored.
    fresh_item: bool,
    rows: Vec<Row>,
}

impl Builder {
    fn new(role: Role, bare_ids_cite: bool) -> Self {
        Self {
            role,
            bare_ids_cite,
            blocks: Vec::new(),
            deepest: 0,
            line_starts: Vec::new(),
            text: Text::default(),
            span: None,
            style: Run::default(),
            lists: Vec::new(),
            fresh_item: false,
            rows: Vec::new(),
        }
    }

    fn parse(&mut self, source: &str) {
        self.line_starts = std::iter::once(0).chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
        for (event, span) in Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(tag) => self.open(tag, span),
                Event::End(tag) => self.close(tag, span),
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.add(&text, false, span),
                Event::Code(text) => self.add(&text, true, span),
                Event::SoftBreak | Event::HardBreak => self.add("\n", false, span),
                _ => {}
            }
        }
    }

    fn add(&mut self, text: &str, code: bool, span: Range<usize>) {
        let mut run = Run { code, ..self.style.with_text(text) };
        // A link whose text is an id cites that id, wherever it points; `checks` reports a mismatch.
        if let (Some(Link::Section { member, .. }), true) = (&run.link, ids::is_id(text)) {
            run.link = Some(Link::Record { id: text.into(), member: Some(*member) });
        }
        self.text.push(run);
        self.span = Some(self.span.as_ref().map_or(span.start, |known| known.start)..span.end);
    }

    fn open(&mut self, tag: Tag, span: Range<usize>) {
        match tag {
            Tag::Strong => self.style.strong = true,
            Tag::Emphasis => self.style.emphasis = true,
            Tag::Link { dest_url, .. } => self.style.link = inline::link(&dest_url, self.role),
            Tag::Image { .. } | Tag::TableCell => {}
            Tag::TableHead | Tag::TableRow => self.rows.push(Row { line: self.line(span.start), cells: Vec::new() }),
            block => {
                self.end_prose();
                match block {
                    Tag::List(first) => self.lists.push(first.map(|number| number as u32)),
                    Tag::Item => self.fresh_item = true,
                    _ => {}
                }
                self.deepest = self.deepest.max(self.lists.len());
            }
        }
    }

    fn close(&mut self, tag: TagEnd, span: Range<usize>) {
        match tag {
            TagEnd::Strong => self.style.strong = false,
            TagEnd::Emphasis => self.style.emphasis = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock => self.end_prose(),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Heading(level) => {
                let content = Content::heading(level as u8, self.take_text());
                self.store(span, content);
            }
            TagEnd::CodeBlock => {
                let code = self.take_text().plain().trim_end().into();
                self.store(span, Content::Excerpt { code });
            }
            TagEnd::TableCell => {
                let cell = self.take_text();
                if let Some(row) = self.rows.last_mut() {
                    row.cells.push(cell);
                }
            }
            TagEnd::Table => {
                let mut rows = std::mem::take(&mut self.rows);
                let header = rows.remove(0).cells;
                self.store(span, Content::Table { header, rows });
            }
            _ => {}
        }
    }

    fn take_text(&mut self) -> Text {
        self.span = None;
        inline::link_ids(&std::mem::take(&mut self.text), self.bare_ids_cite)
    }

    fn end_prose(&mut self) {
        let Some(span) = self.span.clone() else { return };
        let text = self.take_text();
        let depth = self.lists.len().saturating_sub(1).min(limits::NESTING) as u8;
        let content = match self.lists.last_mut().filter(|_| self.fresh_item) {
            Some(next) => {
                let number = *next;
                *next = number.map(|number| number.saturating_add(1));
                Content::Item { depth, number, text }
            }
            None => Content::Paragraph { text },
        };
        self.fresh_item = false;
        self.store(span, content);
    }

    fn store(&mut self, span: Range<usize>, content: Content) {
        let (line, end_line) = (self.line(span.start), self.line(span.end.saturating_sub(1).max(span.start)));
        self.blocks.push(Block { line, end_line, content });
    }

    fn line(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|start| *start <= offset) as u32
    }
}
