//! Reading a report, in two steps. [`read`] turns files into members made of blocks, whatever their
//! dialect. [`assemble`] finds the records and tables in those blocks. Quotes are verified between
//! the two, because only the source can tell where a quote in copied text begins.

mod attribution;
mod checks;
mod copied;
pub(crate) mod fields;
mod front;
pub mod ids;
mod inline;
mod input;
mod ledger;
mod lines;
mod manifest;
mod markdown;
mod profile;
mod reconciliation;
mod records;
mod set;

pub use front::front_span;
pub use inline::link_paths;
pub use input::{Input, ReportFile, is_report_name, report_files};
pub use markdown::markdown_blocks;
pub use records::fingerprint;

use crate::model::{Analysis, Dialect};
use crate::{Result, limits};

/// Reads the members of one analysis. The result has blocks and unchecked anchors, but no records.
pub fn read(inputs: &[Input]) -> Result<Analysis> {
    let mut analysis = Analysis::default();
    let files = report_files(inputs, &mut analysis.problems)?;
    analysis.members = set::members(&files, &mut analysis.problems)?;
    for member in &mut analysis.members {
        match member.dialect {
            Dialect::Copied => copied::read_blocks(member, &mut analysis.anchors),
            _ => markdown::read_blocks(member, &mut analysis.anchors, &mut analysis.problems)?,
        }
    }
    limits::check("the report", analysis.anchors.len(), limits::QUOTES, "quotes")?;
    manifest::check(&files, &analysis.members, &mut analysis.problems);
    analysis.subject = set::subject(&analysis.members, &mut analysis.problems);
    analysis.commit.clone_from(&analysis.subject.commit);
    Ok(analysis)
}

/// Fills in the records, the tables, the profile and the problems that span members.
pub fn assemble(analysis: &mut Analysis) -> Result<()> {
    records::collect(analysis)?;
    reconciliation::collect(analysis)?;
    ledger::collect(analysis)?;
    profile::collect(analysis);
    checks::citations(analysis);
    checks::containment(analysis);
    Ok(())
}
