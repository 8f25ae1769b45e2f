//! Making a layer for a source that has records but no text of its own.

use super::{Declaration, link_paths, markdown_blocks, quotes_in};
use crate::model::*;
use crate::source::Snapshot;

/// A document that lists a source's records. Which blocks belong to which record is given and never read from
/// them, so no text can end one record or declare another.
pub struct Page {
    document: Document,
    /// How many lines it would have as Markdown. Notes and grounds point at them.
    lines: u32,
    anchors: Vec<Anchor>,
    declarations: Vec<Declaration>,
    annotations: Vec<Annotation>,
}

impl Page {
    pub fn new(id: DocumentId, origin: Origin, title: &str) -> Self {
        let document = Document::written(id, origin, title);
        let mut page =
            Self { document, lines: 0, anchors: Vec::new(), declarations: Vec::new(), annotations: Vec::new() };
        page.heading(1, title);
        page
    }

    /// Takes `count` lines and a blank one, and returns the first.
    fn take_lines(&mut self, count: usize) -> u32 {
        let first = self.lines + 1;
        self.lines += count as u32 + 1;
        first
    }

    fn block(&mut self, lines: usize, content: Content) -> u32 {
        let line = self.take_lines(lines);
        self.document.blocks.push(Block { line, end_line: self.lines - 1, content });
        line
    }

    /// Returns its line.
    pub fn heading(&mut self, level: u8, title: &str) -> u32 {
        let text = markdown_blocks(title).iter().find_map(Block::prose).cloned().unwrap_or_default();
        self.block(1, Content::heading(level, text))
    }

    /// A paragraph whose text is not read as Markdown.
    pub fn plain(&mut self, text: &str) -> u32 {
        self.block(1, Content::Paragraph { text: text.into() })
    }

    /// Returns its first line.
    pub fn markdown(&mut self, text: &str) -> u32 {
        let first = self.take_lines(text.split('\n').count());
        self.document.typed.push((first, text.into()));
        for Block { line, end_line, content } in markdown_blocks(text) {
            let content = match content {
                Content::Heading { text, .. } => Content::Paragraph { text },
                Content::Table { header, mut rows } => {
                    rows.iter_mut().for_each(|row| row.line += first - 1);
                    Content::Table { header, rows }
                }
                other => other,
            };
            self.document.blocks.push(Block { line: line + first - 1, end_line: end_line + first - 1, content });
        }
        first
    }

    /// With a `range`, the quote is sought only there.
    pub fn quote(&mut self, path: &str, text: &str, range: Option<Lines>) {
        let line = self.block(text.lines().count() + 1, Content::Quote { anchor: self.anchors.len() });
        let anchor = Anchor::new(self.document.id, line, path.into(), text.into());
        self.anchors.push(Anchor { ranges: Vec::from_iter(range), ..anchor });
    }

    /// Declares a record, whose body is what `write` adds.
    pub fn record(&mut self, id: RecordId, label: &str, write: impl FnOnce(&mut Self)) {
        let line = self.heading(4, &id);
        self.plain(&format!("Label: {label}"));
        let body = self.written(write);
        for quote in quotes_in(&self.document.blocks[body.clone()]) {
            self.anchors[quote].record = Some(id.to_string());
        }
        self.declarations.push(Declaration { id, label: Some(label.into()), lines: [line, self.last_line()], body });
    }

    /// Annotates a record of another layer with what `write` adds.
    pub fn annotation(&mut self, target: &str, write: impl FnOnce(&mut Self)) {
        let line = self.heading(4, &format!("On {target}"));
        let blocks = self.written(write);
        for quote in quotes_in(&self.document.blocks[blocks.clone()]) {
            self.anchors[quote].annotates = Some(target.into());
        }
        let (member, end_line) = (self.document.id, self.last_line());
        self.annotations.push(Annotation { target: target.into(), member, line, end_line, blocks });
    }

    fn written(&mut self, write: impl FnOnce(&mut Self)) -> std::ops::Range<usize> {
        let start = self.document.blocks.len();
        write(self);
        start..self.document.blocks.len()
    }

    fn last_line(&self) -> u32 {
        self.document.blocks.last().map_or(1, |block| block.end_line)
    }

    /// Its quotes are not verified yet, and it has no edges.
    pub fn into_layer(self, source: Option<&Snapshot>) -> Layer {
        let Self { document, anchors, declarations, annotations, .. } = self;
        let mut layer =
            Layer { origin: document.origin, documents: vec![document], anchors, annotations, ..Layer::default() };
        link_paths(&mut layer, source);
        for declaration in declarations {
            // What a report's format asks of a record is not asked here.
            let record = declaration.read(&layer.documents[0], &layer.anchors, &mut |_, _| {});
            layer.records.insert(record.id.clone(), record);
        }
        layer.gather_mentions();
        layer
    }
}
