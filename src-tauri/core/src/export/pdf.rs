//! A document typeset by Typst. It reaches the template as JSON, so none of its text is ever read as markup.

use std::sync::LazyLock;

use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration, Smart};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;

use super::document::{Document, Page};
use crate::job::Job;
use crate::{Error, Result, fonts};

/// On A4, the text of a graph this wide comes out at about 7 points.
pub const PAGE: Page = Page { graph_width: 820, code_columns: Some(100) };

static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));
static FONTS: LazyLock<Vec<Font>> =
    LazyLock::new(|| fonts::ALL.into_iter().flat_map(|bytes| Font::iter(Bytes::new(bytes))).collect());
static BOOK: LazyLock<LazyHash<FontBook>> = LazyLock::new(|| LazyHash::new(FontBook::from_fonts(FONTS.iter())));

pub fn write(document: &Document, job: &Job) -> Result<Vec<u8>> {
    job.step("Typesetting the pages", None)?;
    let pages = typeset(document)?;
    job.step("Writing the PDF", None)?;
    let options = typst_pdf::PdfOptions { creator: Smart::Custom(Some("Loci".into())), ..Default::default() };
    typst_pdf::pdf(&pages, &options).map_err(|faults| failure(&faults))
}

/// A warning about the characters that no bundled font has, such as Chinese ones or emoji.
pub fn lacking_glyphs(document: &Document) -> Result<Option<String>> {
    let text = serde_json::to_string(document).map_err(Error::internal)?;
    let mut lacking = crate::util::distinct(text.chars().filter(|c| !c.is_ascii()));
    lacking.retain(|c| !FONTS.iter().any(|font| font.info().coverage.contains(*c as u32)));
    let (count, some) = (crate::util::counted(lacking.len(), "character"), String::from_iter(lacking.iter().take(12)));
    let warning =
        format!("The bundled fonts lack {count} ({some}), so the PDF shows boxes there. The HTML export shows them.");
    Ok((!lacking.is_empty()).then_some(warning))
}

fn typeset(document: &Document) -> Result<PagedDocument> {
    let data = Bytes::new(serde_json::to_vec(document).map_err(Error::internal)?);
    let world = Press { template: Source::detached(include_str!("templates/report.typ")), data };
    let pages = typst::compile(&world).output.map_err(|faults| failure(&faults));
    // Typst keeps every intermediate result until it is told to let go.
    typst::comemo::evict(0);
    pages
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
