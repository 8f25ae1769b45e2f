//! Reading reports. Each format has a folder here, and a line in [`FORMATS`].

mod binary;
mod clipped;
mod examples;
pub(crate) mod front_matter;
mod input;
pub mod markdown;
mod result;
mod secrets;
pub mod set;

pub use input::{ReportFile, is_manifest, is_report_name};

use std::path::Path;

use crate::model::{Analysis, Input, Layer, Problem};
use crate::{Error, ErrorCode, Result, limits};

/// The first that recognises the files reads them.
const FORMATS: &[Format] = &[set::FORMAT, result::FORMAT, markdown::FORMAT];

/// A report is read in two steps, with its quotes verified between them, because only the source can tell where
/// a quote in copied text begins.
pub struct Format {
    pub recognises: fn(&[ReportFile]) -> bool,
    /// Makes documents of blocks, with unchecked anchors. It is given the problems so far.
    pub read: fn(&[ReportFile], Vec<Problem>) -> Result<Analysis>,
    /// Does on a spare core what would hold up `assemble`, such as compiling patterns.
    pub prepare: fn(),
    /// Finds the records and tables in those blocks, and puts the problems in reading order.
    pub assemble: fn(&mut Layer) -> Result<()>,
}

/// A report after the first step. It has no records yet.
#[derive(Clone)]
pub struct Unverified {
    pub analysis: Analysis,
    pub format: &'static Format,
}

pub fn read(inputs: &[Input]) -> Result<Unverified> {
    let mut problems = Vec::new();
    let mut files = input::report_files(inputs, &mut problems)?;
    secrets::conceal(&mut files, &mut problems);
    let own = examples::left_out(&files);
    let format = FORMATS.iter().find(|format| (format.recognises)(own.as_ref().unwrap_or(&files)));
    let format = format.ok_or_else(|| Error::new(ErrorCode::NotAReport, "this is in no format that Loci reads"))?;
    rayon::spawn(format.prepare);
    let mut analysis = (format.read)(&files, problems)?;
    analysis.subject.is_archived |= files.iter().filter_map(|file| file.path.as_deref()).any(is_archived);
    limits::check("the report", analysis.anchors.len(), limits::QUOTES, "quotes")?;
    Ok(Unverified { analysis, format })
}

/// Nothing in an archived analysis says so. Its publisher moves it, or its run's folder, into one of these.
fn is_archived(file: &Path) -> bool {
    let mut folders = file.ancestors().skip(1).take(2).filter_map(Path::file_name);
    folders.any(|name| name == "retained-archive" || name == "reviews-archive")
}

fn separate_reports([one, other]: [&str; 2]) -> Error {
    Error::invalid(format!("{one} and {other} are separate reports")).hint("open one at a time; `loci add` takes many")
}
