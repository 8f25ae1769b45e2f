//! `loci symbol`

use loci_core::Result;
use loci_core::api::Call;
use loci_core::api::start::Purpose;
use loci_core::api::symbols::{self, Access, Coverage, Definition, Place, Reference, Symbol};
use loci_core::util::counted;

use crate::report::{Report, Source};
use crate::{Outcome, terminal};

#[derive(clap::Args)]
#[command(after_help = "Without --repo it reads the repository of the current folder, and without --commit its HEAD.")]
pub struct Args {
    /// PATH:LINE:COLUMN. The path starts at the repository's root; lines and characters count from 1
    #[arg(required = true, value_name = "PLACE", value_parser = place)]
    places: Vec<Place>,
    #[command(flatten)]
    source: Source,
    /// Print one entry for each place as JSON
    #[arg(long)]
    json: bool,
}

fn place(typed: &str) -> std::result::Result<Place, String> {
    let mut parts = typed.rsplitn(3, ':');
    let mut number = || parts.next()?.parse().ok().filter(|number| *number > 0);
    let (Some(column), Some(line), Some(path)) = (number(), number(), parts.next()) else {
        return Err("a place is PATH:LINE:COLUMN, counted from 1, as in app/box.py:40:9".into());
    };
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    Ok(Place { path: path.trim_start_matches("./").into(), line, column })
}

pub fn run(call: &Call, args: &Args) -> Result<Outcome> {
    let repo = args.source.repo.clone().unwrap_or_else(|| ".".into());
    let commit = args.source.commit.clone().unwrap_or_else(|| "HEAD".into());
    let source = Source { repo: Some(repo), commit: Some(commit) };
    let reading = Report { paths: Vec::new() }.read(call, &source, Purpose::Notes)?;
    reading.remark.iter().for_each(|remark| terminal::say(format!("note: {remark}")));
    let call = &call.on(&reading);
    let coverage = symbols::index_code(call, false)?;
    let found: Vec<_> = args.places.iter().map(|place| symbols::symbol(call, place.clone())).collect::<Result<_>>()?;

    let answers = || args.places.iter().zip(&found);
    if args.json {
        terminal::print_json(&found)?;
        let unanswered = answers().filter(|(_, symbol)| symbol.name.is_none());
        unanswered.for_each(|(place, symbol)| terminal::say(format!("warning: {}", heading(place, symbol))));
    } else {
        terminal::print(answers().flat_map(|(place, symbol)| describe(place, symbol)))?;
    }
    say_gaps(&coverage);
    Ok(Outcome::Done)
}

fn shown(place: &Place) -> String {
    format!("{}:{}:{}", place.path, place.line, place.column)
}

fn defined(definition: &Definition) -> String {
    let kind = format!("{:?}", definition.kind).to_lowercase();
    format!("{kind} {}, at {}", definition.qualified, shown(&definition.place))
}

fn heading(place: &Place, symbol: &Symbol) -> String {
    let answer = match symbol {
        Symbol { not_indexed: Some(reason), .. } => format!("this file is not indexed: {reason}"),
        Symbol { name: None, .. } => "the index has no name here".into(),
        Symbol { definition: Some(definition), .. } => defined(definition),
        Symbol { external: Some(path), .. } => format!("{path}, from outside this commit"),
        Symbol { name: Some(name), .. } => format!("the definition of {name} is not known"),
    };
    format!("{}: {answer}", shown(place))
}

fn describe(place: &Place, symbol: &Symbol) -> Vec<String> {
    let mut lines = vec![heading(place, symbol)];
    lines.extend(symbol.candidates.iter().map(|candidate| format!("  guess: {}", defined(candidate))));
    let of = |access| symbol.references.iter().filter(|reference| reference.access == access).collect::<Vec<_>>();
    let groups = [
        ("writes", of(Access::Write)),
        ("reads", of(Access::Read)),
        ("calls", of(Access::Call)),
        ("guesses, by name alone", symbol.possible_references.iter().collect()),
    ];
    for (title, references) in groups.into_iter().filter(|(_, references)| !references.is_empty()) {
        lines.push(format!("  {title}:"));
        lines.extend(references.into_iter().map(used));
    }
    if symbol.definition.is_some() && symbol.references.is_empty() {
        lines.push("  no references in the indexed files".into());
    }
    lines
}

fn used(reference: &Reference) -> String {
    let within = reference.within.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
    format!("    {}{within}: {}", shown(&reference.place), reference.text)
}

/// References may be in the files that the index leaves out.
fn say_gaps(coverage: &Coverage) {
    for (reason, files) in &coverage.skipped {
        let count = counted(files.count, "file");
        terminal::say(format!("note: {count} not indexed, such as {}: {reason}", files.paths[0]));
    }
    if let Some(first) = coverage.partial.paths.first() {
        let count = counted(coverage.partial.count, "file");
        terminal::say(format!("note: {count} parsed and indexed only in part, such as {first}"));
    }
}
