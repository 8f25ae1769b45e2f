//! Exports. A [`Request`] narrows a session to a [`Report`], and each format is written from that.
//! Equal input gives equal bytes, so nothing here reads a clock or names a path of this machine.

mod csv;
mod document;
mod graph;
mod html;
pub mod json;
mod output;
#[cfg(feature = "print")]
mod pdf;
#[cfg(feature = "print")]
mod png;
mod report;
mod request;
mod words;

pub use output::{Export, Files};
pub use report::known;
pub use request::*;

use self::report::Report;
use crate::Result;
use crate::host::Host;
use crate::job::Job;
use crate::scene::{self, Extras};
use crate::session::Session;

pub fn render(host: &Host, session: &Session, request: &Request, job: &Job) -> Result<Export> {
    let report = Report::new(session, request)?;
    job.step("Writing the export", None)?;
    let mut remarks = Vec::new();
    let bytes = match request.format {
        Format::Html => html::write(&document::build(&report, html::PAGE, job)?, true)?.into(),
        #[cfg(feature = "print")]
        Format::Pdf => {
            let document = document::build(&report, pdf::PAGE, job)?;
            remarks.extend(pdf::lacking_glyphs(&document)?);
            pdf::write(&document, job)?
        }
        Format::Csv => csv::write(&report)?,
        Format::Json => json::write(&report)?.into(),
        Format::Svg => picture(&report)?.into(),
        #[cfg(feature = "print")]
        Format::Png => png::write(&picture(&report)?)?,
        #[cfg(not(feature = "print"))]
        Format::Pdf | Format::Png => return Err(crate::Error::invalid("this build writes neither PDF nor PNG")),
        Format::Dot => graph::Graph::of(&report)?.dot().into(),
        Format::Graphml => graph::Graph::of(&report)?.graphml().into(),
        Format::Explorer | Format::Markdown | Format::Codetour => {
            return Err(crate::Error::invalid(format!("{} is not built yet {}", request.format.name(), host.author)));
        }
    };
    Ok(Export { files: Files::One(bytes), remarks })
}

fn picture(report: &Report) -> Result<String> {
    Ok(scene::picture(&report.scene()?, &Extras { credit: &report.provenance.line(), ..Extras::default() }).svg)
}
