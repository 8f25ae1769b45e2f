//! `loci conclusion`

use std::path::PathBuf;

use loci_core::api::Call;
use loci_core::api::review::{self, Change, ConclusionView};
use loci_core::api::start::Purpose;
use loci_core::{Error, Result};

use crate::report::{Report, Source};
use crate::{Outcome, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    source: Source,
    /// Write your conclusion, in Markdown, in place of the one that you had
    #[arg(long, allow_hyphen_values = true, group = "change")]
    text: Option<String>,
    /// The same, from a file
    #[arg(long, value_name = "FILE", group = "change")]
    file: Option<PathBuf>,
    /// Delete your conclusion
    #[arg(long, group = "change")]
    delete: bool,
}

pub fn run(call: &Call, args: Args) -> Result<Outcome> {
    let text = match &args.file {
        Some(path) => Some(std::fs::read_to_string(path).map_err(|cause| Error::io("read", path, cause))?),
        None => args.text,
    };
    let reading = args.report.read(call, &args.source, Purpose::Notes)?;
    let call = &call.on(&reading);
    let (all, author) = (review::review(call)?.conclusions, review::author(call)?);
    let own = all.iter().rev().map(|each| &each.authorship).find(|each| each.author == author);

    if let Some(text) = text {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        review::write(call, vec![Change::Conclude { text, seen: own.map(|own| own.revision.clone()) }])?;
    } else if args.delete {
        let own = own.ok_or_else(|| Error::not_found(format!("there is no conclusion by {author}")))?;
        review::write(call, vec![Change::Delete { entry: own.id.clone() }])?;
    } else {
        terminal::print(all.iter().map(describe))?;
    }
    Ok(Outcome::Done)
}

fn describe(ConclusionView { authorship, text, caveat, .. }: &ConclusionView) -> String {
    let indented = |text: &str| text.lines().map(|line| format!("  {line}\n")).collect::<String>();
    let caveat = caveat.map(|caveat| format!(": {caveat}")).unwrap_or_default();
    let mut description = format!("{}{caveat}\n{}", authorship.byline(), indented(text));
    for rival in &authorship.rivals {
        description += &format!("another version, by {}:\n{}", rival.author, indented(&rival.text));
    }
    description
}
