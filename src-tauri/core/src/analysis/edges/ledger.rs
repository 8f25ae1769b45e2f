//! Edges from the implemented rows of the authority-route ledger, and from the comparison of claims with routes.

use std::collections::HashSet;

use super::{Found, ground, of_kind, profile};
use crate::Result;
use crate::model::{Analysis, Basis, Content, EdgeKind, Kind, LEDGER_COLUMNS, LedgerRow, Text, column};
use crate::util::regex;

const WRITING: [&str; 3] = ["retention", "content transformation", "behavior/policy adaptation"];
const READING: &str = "operational admission/selection/consumption";

pub(super) fn add(analysis: &Analysis, found: &mut Found) -> Result<()> {
    let carried = profile::carried(analysis);
    let mut implemented = analysis.ledger.iter().filter(|row| row.word(column::STATUS) == "implemented");
    implemented.try_for_each(|row| add_row(analysis, row, &carried, found))?;
    add_comparison(analysis, found)
}

fn add_comparison(analysis: &Analysis, found: &mut Found) -> Result<()> {
    let Some(member) = analysis.guide.claims.and_then(|id| analysis.document(id)) else { return Ok(()) };
    for block in member.section("system-claim-versus-route-comparison") {
        let Content::Table { header, rows } = &block.content else { continue };
        let Some(at) = header.iter().position(|name| name.plain().to_lowercase().starts_with("implemented")) else {
            continue;
        };
        let name: String = header[at].one_line().chars().take(100).collect();
        for row in rows {
            let (Some(claims), Some(routes)) = (row.cells.first(), row.cells.get(at)) else { continue };
            let text = format!("{} | {name}: {}", claims.one_line(), routes.one_line());
            let ground = ground(Basis::Stated, "The comparison of claims lists the route", member.id, row.line, &text);
            let (routes, claims) =
                (of_kind(analysis, Kind::Route, routes.cited()), of_kind(analysis, Kind::Claim, claims.cited()));
            found.join(EdgeKind::Implements, &routes, &claims, &ground)?;
        }
    }
    Ok(())
}

fn add_row(analysis: &Analysis, row: &LedgerRow, carried: &HashSet<(&str, &str)>, found: &mut Found) -> Result<()> {
    let cited = |column: usize, kind| of_kind(analysis, kind, row.cells[column].cited());
    let because = |basis, rule: &str, columns: &[usize]| {
        let cell = |&column: &usize| format!("{}: {}", LEDGER_COLUMNS[column], row.cells[column].one_line());
        let cells: Vec<_> = [column::ROUTE, column::FUNCTION].iter().chain(columns).map(cell).collect();
        ground(basis, rule, row.member, row.line, &cells.join(" | "))
    };
    let routes = cited(column::ROUTE, Kind::Route);
    let (object_column, basis) = objects_column(analysis, row);
    let objects = cited(object_column, Kind::Object);
    let (path_columns, path_basis) = paths_columns(analysis, row);
    let paths = of_kind(analysis, Kind::Path, path_columns.iter().flat_map(|&column| row.cells[column].cited()));

    let function = row.word(column::FUNCTION);
    let (kind, rule) = match WRITING.iter().find(|name| function.starts_with(**name)) {
        Some(name) => (EdgeKind::Writes, format!("The ledger gives the route's function as {name}")),
        None if function.starts_with(READING) && !admits_to_a_store(analysis, row, &routes) => {
            (EdgeKind::Reads, format!("The ledger gives the route's function as {READING}"))
        }
        None => (EdgeKind::Related, "A ledger row names both, with a function that gives no direction".into()),
    };
    let stated = because(basis, &rule, &[object_column]);
    match inputs_and_outputs(analysis, &row.cells[object_column]) {
        Some([inputs, outputs]) if kind != EdgeKind::Related => {
            let [read, written] = ["input", "output"].map(|side| {
                because(
                    Basis::Inferred,
                    &format!("The ledger gives the object as the route's {side}"),
                    &[object_column],
                )
            });
            let writes = kind == EdgeKind::Writes;
            found.join(EdgeKind::Reads, &routes, &inputs, if writes { &read } else { &stated })?;
            found.join(EdgeKind::Writes, &routes, &outputs, if writes { &stated } else { &written })?;
        }
        _ => found.join(kind, &routes, &objects, &stated)?,
    }

    let rule = "The ledger names the route's authority path";
    found.join(EdgeKind::Reaches, &routes, &paths, &because(path_basis, rule, &path_columns))?;

    let rule = "The ledger assesses the route against the claim";
    let claims = cited(column::CLAIMS, Kind::Claim);
    found.join(EdgeKind::Implements, &routes, &claims, &because(Basis::Stated, rule, &[column::CLAIMS]))?;

    let rule = "A ledger row names the route, the object and a path, and the profile ties the object to that path";
    let is_carried = |object: &&str| paths.iter().any(|path| carried.contains(&(*object, *path)));
    let read: Vec<_> = objects.iter().copied().filter(is_carried).collect();
    let columns = [&[object_column], &path_columns[..]].concat();
    found.join(EdgeKind::Reads, &routes, &read, &because(Basis::Inferred, rule, &columns))
}

/// A ledger with no column for objects names them in its target or its relation, where they may be mere inputs.
fn objects_column(analysis: &Analysis, row: &LedgerRow) -> (usize, Basis) {
    let cites_object = |column: &usize| !of_kind(analysis, Kind::Object, row.cells[*column].cited()).is_empty();
    match [column::TARGET, column::RELATION].into_iter().find(cites_object) {
        Some(column) if row.cells[column::OBJECT].is_empty() => (column, Basis::Inferred),
        _ => (column::OBJECT, Basis::Stated),
    }
}

/// With no column for paths, any cell may name one.
fn paths_columns(analysis: &Analysis, row: &LedgerRow) -> (Vec<usize>, Basis) {
    if !row.cells[column::PATH].is_empty() {
        return (vec![column::PATH], Basis::Stated);
    }
    let cites_path = |column: &usize| !of_kind(analysis, Kind::Path, row.cells[*column].cited()).is_empty();
    ((0..LEDGER_COLUMNS.len()).filter(cites_path).collect(), Basis::Inferred)
}

/// The objects before the first arrow of a cell such as `input → output`, and those after it.
fn inputs_and_outputs<'a>(analysis: &'a Analysis, cell: &'a Text) -> Option<[Vec<&'a str>; 2]> {
    let masked = cell.masked();
    let arrow = ["→", "->", "⇒", "=>"].iter().filter_map(|arrow| masked.find(arrow)).min()?;
    let side = |is_input: bool| {
        let cited = cell.citations().filter(|(range, _)| (range.start < arrow) == is_input);
        of_kind(analysis, Kind::Object, cited.map(|(_, id)| id))
    };
    Some([side(true), side(false)])
}

/// The format has one function for letting content into a store and for taking it out. Only the row's other
/// words, and its routes' labels, tell which is meant.
fn admits_to_a_store(analysis: &Analysis, row: &LedgerRow, routes: &[&str]) -> bool {
    let cells = column::EFFECTS.map(|column| row.cells[column].one_line());
    let words = cells.iter().map(String::as_str).chain(routes.iter().map(|route| analysis.label(route)));
    let words = words.collect::<Vec<_>>().join(" ").to_lowercase();
    let inward = regex!(
        r"(?-u)\b(?:admi[ts]|acqui|insert|append|persist|commit|ingest|import|sav[ei]|writ|upsert|stor(?:es|ing))"
    );
    let outward =
        regex!(r"(?-u)\b(?:select|retriev|recall|rank|search|quer|read|consum|deliver|inject|prompt|context)");
    inward.is_match(&words) && !outward.is_match(&words)
}
