//! A document typeset by Typst. It reaches the template as JSON, so none of its text is ever read as markup.

use std::sync::LazyLock;

use indexmap::IndexSet;
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration, Smart};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;

use super::Report;
use super::document::{self, Document, Node, Page};
use crate::job::Job;
use crate::util::counted;
use crate::{Error, Result, fonts, limits};

/// On A4, the text of a graph this wide comes out at about 7 points.
const PAGE: Page = Page { graph_width: 820, graph_height: 1100.0, code_columns: Some(100) };

/// Typesetting is slow, so a preview goes only this far into the records or the steps.
const PREVIEWED_ENTRIES: usize = 2;

static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));
static FONTS: LazyLock<Vec<Font>> =
    LazyLock::new(|| fonts::ALL.into_iter().flat_map(|bytes| Font::iter(Bytes::new(bytes))).collect());
static BOOK: LazyLock<LazyHash<FontBook>> = LazyLock::new(|| LazyHash::new(FontBook::from_fonts(FONTS.iter())));

pub fn write(report: &Report, remarks: &mut Vec<String>, job: &Job) -> Result<Vec<u8>> {
    limits::check("the export", report.records().count(), limits::PAGED_RECORDS, "records for a PDF")?;
    let document = document::build(report, PAGE, job)?;
    job.step("Typesetting the pages", None)?;
    let pages = typeset(&document, remarks)?;
    job.step("Writing the PDF", None)?;
    let options = typst_pdf::PdfOptions { creator: Smart::Custom(Some("Loci".into())), ..Default::default() };
    typst_pdf::pdf(&pages, &options).map_err(|faults| failure(&faults))
}

/// The pages up to the first records or steps as SVG, and whether more would follow.
pub fn first_pages(report: &Report, remarks: &mut Vec<String>, job: &Job) -> Result<(Vec<String>, bool)> {
    let mut document = document::build(report, PAGE, job)?;
    let is_entry = |node: &Node| matches!(node, Node::Heading { id: Some(id), kind, .. } if kind.is_some() || id.starts_with("step-"));
    let cut = (0..document.nodes.len()).filter(|&at| is_entry(&document.nodes[at])).nth(PREVIEWED_ENTRIES);
    document.nodes.truncate(cut.unwrap_or(usize::MAX));
    job.proceed()?;
    let pages = typeset(&document, remarks)?;
    Ok((pages.pages().iter().map(|page| typst_svg::svg(page, &Default::default())).collect(), cut.is_some()))
}

fn typeset(document: &Document, remarks: &mut Vec<String>) -> Result<PagedDocument> {
    let data = Bytes::from_string(drawable(&serde_json::to_string(document).map_err(Error::internal)?, remarks));
    let world = Press { template: Source::detached(include_str!("templates/report.typ")), data };
    let pages = typst::compile(&world).output.map_err(|faults| failure(&faults));
    // Typst keeps every intermediate result until it is told to let go.
    typst::comemo::evict(0);
    pages
}

/// Spells out the characters that no bundled font has, such as Chinese ones and emoji, which would be empty boxes.
fn drawable(text: &str, remarks: &mut Vec<String>) -> String {
    let mut lacking: IndexSet<_> = text.chars().filter(|c| !c.is_ascii()).collect();
    lacking.retain(|c| !FONTS.iter().any(|font| font.info().coverage.contains(*c as u32)));
    let spelled = |c: char| format!("⟨U+{:04X}⟩", c as u32);
    if let Some(&first) = lacking.first() {
        let count = counted(lacking.len(), "character");
        remarks.push(format!(
            "The bundled fonts lack {count}, so the PDF has codes such as {} for {first}.",
            spelled(first)
        ));
    }
    text.chars().fold(String::with_capacity(text.len()), |mut all, c| {
        if lacking.contains(&c) {
            all.push_str(&spelled(c))
        } else {
            all.push(c)
        }
        all
    })
}

fn failure(faults: &[SourceDiagnostic]) -> Error {
    let messages: Vec<_> = faults.iter().map(|fault| fault.message.as_str()).collect();
    Error::internal(format!("the PDF could not be typeset: {}", messages.join("; ")))
}

/// All that Typst can reach: the template, the document and the bundled fonts.
struct Press {
    template: Source,
    data: Bytes,
}

impl World for Press {
    fn library(&self) -> &LazyHash<Library> {
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &BOOK
    }

    fn main(&self) -> FileId {
        self.template.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        (id == self.main()).then(|| self.template.clone()).ok_or(FileError::AccessDenied)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        (id.vpath().file_name() == Some("document.json")).then(|| self.data.clone()).ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        FONTS.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
