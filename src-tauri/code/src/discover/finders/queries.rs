//! SQL and Cypher in strings and schema files. A query is known by its text, whichever driver runs it.

use rustc_hash::FxHashMap;

use super::effects::{Effect, effect};
use super::sql::{self, GAP, Mention};
use super::{Finder, cypher, table_key};
use crate::discover::idioms::IDIOMS;
use crate::discover::inventory::{Kept, Shape, Touch};
use crate::discover::model::{Direction, Place, Schema, Substrate};
use crate::discover::program::Program;
use crate::discover::spelling::{Named, Spelling, name_through_helpers, spell};
use crate::form::ExprKind;
use crate::index::{Node, Symbol};

struct Query {
    node: Node,
    is_cypher: bool,
    /// Its first word is in capitals, as that of a sentence is not.
    is_plain: bool,
    named: Named<Vec<Mention>>,
}

pub(super) fn find(finder: &mut Finder) {
    let schemas = finder.schemas.clone();
    for schema in schemas.iter().filter(|schema| schema.path.ends_with(".sql")) {
        for mention in sql::mentions(&schema.text).iter().filter(|mention| mention.direction.is_none()) {
            declare(finder, mention, |line| Place { path: schema.path.clone(), line: line + 1 });
        }
    }
    let program = finder.program;
    let queries: Vec<Query> = program.code.nodes().flat_map(|node| queries_at(program, node)).collect();
    for query in &queries {
        for mention in query.named.what.iter().filter(|mention| mention.direction.is_none()) {
            let start = program.code.place(query.node);
            let place =
                |line| Place { path: start.path.clone(), line: start.line + lines_down(program, query.node, line) };
            declare(finder, mention, place);
        }
    }
    for query in &queries {
        query.named.what.iter().for_each(|mention| touch(finder, query, mention));
    }
    named_queries(finder, &schemas);
}

/// sqlc makes a method of each `-- name: ListNotes :many` in a schema file. Its code is generated, and so not indexed.
/// Supabase's `rpc("match_notes")` runs a function that a schema file defines.
fn named_queries(finder: &mut Finder, schemas: &[&Schema]) {
    let named = schemas.iter().flat_map(|schema| schema.text.split("-- name:").skip(1));
    let named: FxHashMap<&str, &str> =
        named.filter_map(|query| Some((query.split_whitespace().next()?, query.split_once('\n')?.1))).collect();
    let stored: FxHashMap<&str, &str> = schemas.iter().flat_map(|schema| sql::functions(&schema.text)).collect();
    let program = finder.program;
    for call in program.outward_calls().filter(|call| call.receiver.is_some()) {
        let text = match call.name {
            "rpc" => call.positional().next().and_then(|name| stored.get(program.code.text(name)?)),
            name => named.get(name),
        };
        let Some(text) = text else { continue };
        let mentions = sql::mentions(text).into_iter().map(|mention| Mention { line: 0, ..mention }).collect();
        let query = Query {
            node: call.node,
            is_cypher: false,
            is_plain: true,
            named: Named::new(String::new(), mentions, None),
        };
        query.named.what.iter().for_each(|mention| touch(finder, &query, mention));
    }
}

/// The queries that a whole string is.
fn queries_at(program: &Program, node: Node) -> Vec<Query> {
    let code = &program.code;
    let is_concat = |node: Node| matches!(code.kind(node), ExprKind::Concat(_));
    if code.text(node).is_none() && !is_concat(node) || code.index.parent(node).is_some_and(is_concat) {
        return Vec::new();
    }
    let firsts =
        std::iter::successors(Some(node), |&node| is_concat(node).then(|| code.children(node).first().copied())?);
    let Some(start) = firsts.last().and_then(|first| code.text(first)).map(str::trim_start) else { return Vec::new() };
    let is_cypher =
        ["MATCH", "MERGE", "CREATE", "UNWIND", "CALL", "OPTIONAL", "WITH"].iter().any(|word| start.starts_with(word));
    if !start.contains([' ', '\n']) || !is_cypher && !sql::begins(start) {
        return Vec::new();
    }
    // A template is spelled together with what fills it.
    let filling = code.method_on(node).or(code.call_given(node));
    let filling = filling.filter(|call| IDIOMS.language.formats.has(call.name));
    let whole = filling.map_or(node, |call| call.node);
    if is_for_people(program, whole, start) {
        return Vec::new();
    }
    let is_cypher = is_cypher && cypher::is_query(&spell(program, whole)[0].text(GAP));
    let is_plain = start.chars().take(4).all(|letter| !letter.is_lowercase());
    let found = name_through_helpers(program, whole, &|spelling| read(spelling, is_cypher));
    found.into_iter().map(|named| Query { node, is_cypher, is_plain, named }).collect()
}

/// A message or a prompt may begin as a query does: "Select one from the list."
fn is_for_people(program: &Program, text: Node, start: &str) -> bool {
    let given_to = program.code.call_given(text).map(|call| call.name);
    if given_to.is_some_and(|name| IDIOMS.drivers.runs.has(name)) {
        return false;
    }
    let mut letters = start.chars();
    let opens_sentence =
        letters.next().is_some_and(char::is_uppercase) && letters.next().is_some_and(char::is_lowercase);
    let ends_sentence = program.code.text(text).is_some_and(|whole| whole.trim_end().ends_with(['.', '!', ':']));
    opens_sentence || ends_sentence || given_to.is_some_and(|name| IDIOMS.language.messages.has(name))
}

fn read(spelling: &Spelling, is_cypher: bool) -> Named<Vec<Mention>> {
    let text = spelling.text(GAP);
    let mentions = if is_cypher { cypher::mentions(&text) } else { sql::mentions(&text) };
    let is_open = mentions.iter().any(|mention| mention.table == GAP);
    let key = mentions.iter().map(|mention| mention.table.as_str()).filter(|&table| table != GAP).collect();
    Named::new(key, mentions, spelling.asks().filter(|_| is_open))
}

/// A line of a string is a line of its file, unless its breaks are written as `\n`. Then it would lie past its statement.
fn lines_down(program: &Program, node: Node, line: u32) -> u32 {
    let code = &program.code;
    let (start, scope) = (code.line(node), code.index.def(code.scope(node)));
    let body = scope.body();
    let next = body.get(body.partition_point(|statement| statement.line <= start));
    if start + line < next.map_or(scope.lines.1 + 1, |next| next.line) { line } else { 0 }
}

fn declare(finder: &mut Finder, mention: &Mention, place: impl Fn(u32) -> Place) {
    if mention.table != GAP {
        let table = finder.table(&mention.table.replace(GAP, "*"), place(mention.line));
        mention.columns.iter().for_each(|(name, line)| table.add_column(name, place(*line)));
    }
}

fn touch(finder: &mut Finder, query: &Query, mention: &Mention) {
    let (program, code) = (finder.program, &finder.program.code);
    let Some(direction) = mention.direction else { return };
    let name = if mention.table == GAP {
        let unit = program.unit_of(query.node);
        format!("a table of {}", code.index.qualified_name(code.index.owner(unit).unwrap_or(unit)))
    } else {
        mention.table.replace(GAP, "*")
    };
    let is_run = code.call_given(query.node).is_some_and(|call| IDIOMS.drivers.runs.has(call.name));
    if !query.is_plain && !is_run && !finder.inventory.has(&table_key(&name)) {
        return;
    }
    let place = code.place(query.node);
    let kept = if query.is_cypher {
        finder.inventory.entry(Kept::new(format!("graph:{name}"), &name, Shape::Table, Substrate::Graph, place.clone()))
    } else {
        finder.table(&name, place.clone())
    };
    if direction == Direction::Writes {
        mention.columns.iter().for_each(|(column, _)| kept.add_column(column, place.clone()));
    }
    let mut columns: Vec<String> =
        mention.columns.iter().map(|(name, _)| name.clone()).filter(|name| kept.has_column(name)).collect();
    columns.sort();
    columns.dedup();
    kept.cut_short |= query.named.cut_short;
    for mut touch in sites(program, query, direction) {
        if touch.node == query.node {
            touch.lines_down = lines_down(program, query.node, mention.line);
        }
        kept.touches.push(Touch { columns: columns.clone(), incidental: mention.counts, ..touch });
    }
}

/// A query that is kept in a constant or a prepared statement runs where that is used.
fn sites(program: &Program, query: &Query, direction: Direction) -> Vec<Touch> {
    let code = &program.code;
    let unit = program.unit_of(query.node);
    let is_ahead = program.sets_up(unit) || !code.def_kind(unit).is_function();
    let is_prepared = is_prepared(program, query.node);
    let is_given_once = |holder: Symbol| {
        let values = program.assigned(holder).iter();
        values.filter(|&&value| !matches!(code.kind(value), ExprKind::Constant(_))).nth(1).is_none()
    };
    let holder = holder_of(program, query.node).filter(|&holder| is_ahead || is_prepared && is_given_once(holder));
    // A statement may be prepared on its first use, and be checked, dropped or closed without being run.
    let runs_it = |used: Node| match code.method_on(used) {
        Some(call) if is_prepared => !IDIOMS.drivers.closes.has(call.name),
        _ if is_prepared && !matches!(effect(program, None, used), Effect::Reads(_)) => false,
        _ => program.unit_of(used) != unit,
    };
    let runs = holder.map_or(&[][..], |holder| program.uses(holder)).iter().filter(|&&used| runs_it(used));
    let touches: Vec<Touch> = runs.map(|&used| Touch::through(direction, query.node, &[used])).collect();
    if touches.is_empty() { vec![Touch::through(direction, query.node, &query.named.callers)] } else { touches }
}

/// Whether a statement is made of a query and put away, not run or handed on there and then.
fn is_prepared(program: &Program, query: Node) -> bool {
    let code = &program.code;
    let Some(call) = code.call_given(query).filter(|call| IDIOMS.drivers.prepares.has(call.name)) else { return false };
    code.outwards(call.node).skip(1).all(|around| {
        matches!(
            code.kind(around),
            ExprKind::Part { .. } | ExprKind::Cast { .. } | ExprKind::Either(_) | ExprKind::Keyed(_)
        )
    })
}

/// The key, field or top-level variable that a query or its statement is put into.
fn holder_of(program: &Program, query: Node) -> Option<Symbol> {
    let code = &program.code;
    let around = [code.index.parent(query), code.call_given(query).and_then(|call| code.index.parent(call.node))];
    let key = around.into_iter().flatten().find_map(|literal| {
        let ExprKind::Keyed(entries) = code.kind(literal) else { return None };
        let entry = entries.get(entries.partition_point(|entry| entry.value < query.expr))?;
        Some(literal.file.symbol(entry.def?))
    });
    key.or_else(|| program.holder(query).filter(|&holder| program.is_lasting(holder)))
}
