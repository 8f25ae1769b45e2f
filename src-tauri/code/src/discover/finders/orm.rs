//! Tables that are declared in code, as classes or as variables, and the calls that are given them.

use rustc_hash::FxHashMap;

use super::Finder;
use crate::discover::idioms::{IDIOMS, OrmIdiom};
use crate::discover::inventory::{Kept, Touch, note};
use crate::discover::limits::ALIAS_USES;
use crate::discover::model::{Direction, Place};
use crate::discover::program::{Call, Program, Value};
use crate::form::{DefKind, ExprKind, StmtKind};
use crate::index::{Node, Symbol, Type};

/// Calls in one chain, such as `query(Note).filter(...).delete()`.
const CHAIN_LENGTH: usize = 12;

struct Table<'a> {
    /// The class or variable.
    symbol: Symbol,
    name: &'a str,
    /// Each with its field, if it is one.
    columns: Vec<(&'a str, Place, Option<Symbol>)>,
}

pub(super) fn find(finder: &mut Finder) {
    let program = finder.program;
    for idiom in IDIOMS.orms.iter().filter(|idiom| program.code.imports(&idiom.modules)) {
        if idiom.any_class {
            by_argument(finder, idiom);
            continue;
        }
        let classes = program.classes.all.iter().filter_map(|&class| class_table(program, idiom, class));
        let tables: Vec<Table> =
            classes.chain(program.outward_calls().filter_map(|call| declared_table(program, idiom, &call))).collect();
        let by_name = by_member_name(program, idiom);
        for table in tables {
            let named = by_name.get(program.code.index.name(table.symbol)).into_iter().flatten();
            let uses = uses_under_any_name(program, table.symbol).into_iter().chain(named.copied());
            let mut touches: Vec<Touch> = uses.filter_map(|used| touch(program, idiom, &table, used)).collect();
            finder.columns.extend(table.columns.iter().filter_map(|&(.., field)| field));
            touches.extend(assignments(program, &table));
            finder.lookups.extend(touches.iter().map(|touch| touch.node));
            keep(finder, idiom, &table).touches.extend(touches);
        }
    }
}

/// Also those of `table` in `table = old ? archive : notes`, and in `table = tables[kind]` of `tables = { notes }`.
fn uses_under_any_name(program: &Program, table: Symbol) -> Vec<Node> {
    let code = &program.code;
    let (mut names, mut uses) = (vec![table], Vec::new());
    let mut next = 0;
    while let Some(&name) = names.get(next).filter(|_| next < ALIAS_USES) {
        next += 1;
        for &used in program.uses(name) {
            let around = |&inner: &Node| {
                code.index.parent(inner).filter(|&outer| match code.kind(outer) {
                    ExprKind::Either(_) | ExprKind::Cast { .. } | ExprKind::Keyed(_) | ExprKind::Spread(_) => true,
                    ExprKind::Index { .. } => {
                        name != table && code.key(outer).is_some_and(|key| code.text(key).is_none())
                    }
                    _ => false,
                })
            };
            let whole = std::iter::successors(Some(used), around).last().unwrap_or(used);
            uses.push(if matches!(code.kind(whole), ExprKind::Keyed(_)) { used } else { whole });
            if let Some(StmtKind::Assign { target, value }) = program.statement(whole)
                && let Some(&alias) = program.symbols(whole.file.node(target)).first()
                && value == whole.expr
                && code.def_kind(alias) == DefKind::Variable
                && !names.contains(&alias)
            {
                names.push(alias);
            }
        }
    }
    uses
}

fn keep<'f>(finder: &'f mut Finder, idiom: &OrmIdiom, table: &Table) -> &'f mut Kept {
    let code = &finder.program.code;
    let kept = finder.table(table.name, code.place_of(table.symbol));
    kept.library = Some(idiom.library.clone());
    kept.substrate = idiom.substrate.unwrap_or(kept.substrate);
    if code.index.name(table.symbol) != table.name {
        note(&mut kept.also, code.index.name(table.symbol));
    }
    for (name, place, _) in &table.columns {
        kept.add_column(name, place.clone());
    }
    kept
}

fn class_table<'a>(program: &Program<'a>, idiom: &OrmIdiom, class: Symbol) -> Option<Table<'a>> {
    let (code, index) = (&program.code, program.code.index);
    let fields = program.classes.fields(code, class);
    let name_field = idiom.name_field.as_ref().and_then(|name| program.classes.member(class, name));
    let stated = name_field.and_then(|field| {
        let own = index.members(class).into_iter().find(|&own| index.name(own) == index.name(field))?;
        code.text(own.file.node(*index.def(own).values.first()?))
    });
    let mut bases = program.classes.lineage(class).iter().flat_map(|&base| index.bases(base));
    let is_model = bases.any(|base| matches!(base, Type::External(path) if idiom.bases.hold(path)));
    if stated.is_none() && !is_model {
        return None;
    }

    let columns = fields.into_iter().map(|field| (index.name(field), code.place_of(field), Some(field)));
    let columns = columns.filter(|(name, ..)| !name.starts_with("__")).collect();
    Some(Table { symbol: class, name: stated.unwrap_or(index.name(class)), columns })
}

fn declared_table<'a>(program: &Program<'a>, idiom: &OrmIdiom, call: &Call<'a>) -> Option<Table<'a>> {
    let code = &program.code;
    if !idiom.declares.has(call.name) || !idiom.modules.hold(code.external(call.callee)?) {
        return None;
    }
    let name = code.text(call.positional().next()?)?;
    let mut columns = Vec::new();
    for argument in call.positional().skip(1) {
        columns.extend(program.entries(argument).into_iter().map(|(name, node)| (name, code.place(node), None)));
        let first = code.call(argument).and_then(|column| column.positional().next());
        columns.extend(first.and_then(|first| Some((code.text(first)?, code.place(first), None))));
    }
    Some(Table { symbol: program.holder(call.node)?, name, columns })
}

/// Drizzle's `db.query.notes.findMany()` names a table without referring to it.
fn by_member_name<'a>(program: &Program<'a>, idiom: &OrmIdiom) -> FxHashMap<&'a str, Vec<Node>> {
    let code = &program.code;
    let mut found: FxHashMap<&str, Vec<Node>> = FxHashMap::default();
    for receiver in program.outward_calls().filter(|call| idiom.reads.has(call.name)).filter_map(|call| call.receiver) {
        if let (Some(name), Some("query")) =
            (code.name(receiver), code.object(receiver).and_then(|object| code.name(object)))
        {
            found.entry(name).or_default().push(receiver);
        }
    }
    found
}

/// The call that is given a table or made on it, and those chained to that.
fn chain<'a>(program: &Program<'a>, used: Node) -> Vec<Call<'a>> {
    let code = &program.code;
    let member = code.index.parent(used).filter(|&parent| code.object(parent) == Some(used));
    let first =
        [used].into_iter().chain(member).find_map(|node| code.call_given(node).or_else(|| code.method_on(node)));
    std::iter::successors(first, |call| code.method_on(call.node)).take(CHAIN_LENGTH).collect()
}

fn touch(program: &Program, idiom: &OrmIdiom, table: &Table, used: Node) -> Option<Touch> {
    let code = &program.code;
    let own_columns = |names: Vec<(&str, Node)>| {
        let names = names.into_iter().map(|(name, _)| name.to_string());
        names.filter(|name| table.columns.iter().any(|(column, ..)| column == name)).collect()
    };
    if let Some(made) = code.index.parent(used).and_then(|parent| code.call(parent)).filter(|call| call.callee == used)
    {
        return Some(Touch {
            columns: own_columns(code.named_arguments(&made)),
            ..Touch::new(Direction::Writes, made.node)
        });
    }
    let calls = chain(program, used);
    let first = calls.first().filter(|first| idiom.reads.has(first.name) || idiom.writes.has(first.name))?;
    if !program.targets(first.node).is_empty() {
        return None;
    }
    let last = calls.last()?;
    if calls.iter().any(|call| idiom.writes.has(call.name)) {
        let data = calls.iter().filter(|call| matches!(call.name, "values" | "set" | "update" | "create"));
        let given = data.flat_map(|call| {
            code.named_arguments(call)
                .into_iter()
                .chain(call.positional().flat_map(|argument| program.entries(argument)))
        });
        return Some(Touch { columns: own_columns(given.collect()), ..Touch::new(Direction::Writes, first.node) });
    }
    let picked = code.index.parent(used).filter(|&parent| code.call_given(parent).is_some());
    let columns = own_columns(picked.and_then(|member| Some((code.name(member)?, member))).into_iter().collect());
    let incidental = IDIOMS.language.measures.has(last.name);
    Some(Touch { columns, incidental, ..Touch::new(Direction::Reads, first.node) })
}

/// `note.text = ...` on a row that a session tracks.
fn assignments(program: &Program, table: &Table) -> Vec<Touch> {
    let code = &program.code;
    let mut touches = Vec::new();
    for (name, field) in table.columns.iter().filter_map(|&(name, _, field)| Some((name, field?))) {
        for &used in program.uses(field) {
            let is_target = matches!(program.statement(used), Some(StmtKind::Assign { target, .. } | StmtKind::Augment { target, .. }) if target == used.expr);
            let is_ours =
                code.object(used).is_some_and(|row| program.values(row).contains(&Value::Instance(table.symbol)));
            if is_target && is_ours {
                touches.push(Touch { columns: vec![name.to_string()], ..Touch::new(Direction::Writes, used) });
            }
        }
    }
    touches
}

/// A library that takes any struct as a row.
fn by_argument(finder: &mut Finder, idiom: &OrmIdiom) {
    let (program, code) = (finder.program, &finder.program.code);
    for call in program.outward_calls() {
        let direction = match call.name {
            name if idiom.writes.has(name) => Direction::Writes,
            name if idiom.reads.has(name) => Direction::Reads,
            _ => continue,
        };
        if !code.external(call.callee).is_some_and(|path| idiom.modules.hold(path)) {
            continue;
        }
        let calls = code.chain(call.node).filter_map(|node| code.call(node));
        let mut rows = calls
            .filter(|other| other.node == call.node || other.name == "Model")
            .filter_map(|call| call.positional().next());
        let Some(class) = rows.find_map(|row| class_of(program, row)) else { continue };
        let fields = program.classes.fields(code, class).into_iter();
        let columns = fields.map(|field| (code.index.name(field), code.place_of(field), Some(field))).collect();
        let table = Table { symbol: class, name: code.index.name(class), columns };
        // `Find(&rows)` fills its argument from its receiver, so that is what stands for the rows.
        let filled = call
            .positional()
            .next()
            .filter(|&row| direction == Direction::Reads && !matches!(code.kind(row), ExprKind::Call { .. }));
        keep(finder, idiom, &table).touches.push(Touch::new(direction, filled.and(call.receiver).unwrap_or(call.node)));
    }
}

fn class_of(program: &Program, row: Node) -> Option<Symbol> {
    let declared = match program.code.index.type_of(row) {
        Type::List(element) => element,
        other => other,
    };
    let values = program.values_within(row);
    let flowed = values.iter().find_map(|value| if let Value::Instance(class) = value { Some(*class) } else { None });
    let class = if let Type::Instance(class) = declared { Some(*class) } else { flowed };
    class.filter(|&class| program.code.def_kind(class) == DefKind::Class)
}
