//! Stores behind a library's objects: vector and document databases, key-value stores, browser and editor storage.

use rustc_hash::FxHashSet;

use super::Finder;
use crate::discover::idioms::{IDIOMS, Names, StoreIdiom};
use crate::discover::inventory::{Kept, Shape, Touch, note};
use crate::discover::model::{Direction, Substrate};
use crate::discover::program::{Call, Origin, Program, Value};
use crate::discover::spelling::{Named, Spelling, name_through_helpers};
use crate::form::{ExprKind, StmtKind};
use crate::index::{Node, Symbol};

/// Characters kept of a key.
const NAME_LENGTH: usize = 80;

pub(super) fn find(finder: &mut Finder) {
    let first = finder.inventory.kept.len();
    find_accesses(finder);
    find_loans(finder);
    // A collection that is either fetched or created has two origins, and is one store. The one with a name stays.
    let found = &mut finder.inventory.kept[first..];
    let mut order: Vec<usize> = (0..found.len()).collect();
    order.sort_by_key(|&number| found[number].key.contains('#'));
    let mut seen: FxHashSet<Vec<Node>> = FxHashSet::default();
    for number in order {
        let kept = &mut found[number];
        if !seen.insert(kept.touches.iter().map(|touch| touch.node).collect()) && kept.key.contains('#') {
            kept.touches.clear();
        }
    }
}

fn find_accesses(finder: &mut Finder) {
    let program = finder.program;
    let lists = IDIOMS.stores.iter().flat_map(|idiom| [&idiom.writes, &idiom.fills, &idiom.reads]);
    let accesses: FxHashSet<&str> = lists.flat_map(Names::iter).collect();
    for call in
        program.calls.iter().filter_map(|&node| program.code.call(node)).filter(|call| accesses.contains(call.name))
    {
        for (idiom, origin) in handles(program, &call) {
            if idiom.writes.has(call.name) || idiom.fills.has(call.name) {
                add(finder, idiom, origin, call.node, Direction::Writes);
            } else if idiom.reads.has(call.name) {
                add(finder, idiom, origin, call.node, Direction::Reads);
                finder.lookups.insert(call.node);
            }
        }
    }
    for node in program.code.nodes().filter(|&node| program.code.key(node).is_some()) {
        let object = program.code.object(node).map(|object| held(program, object)).unwrap_or_default();
        for (idiom, origin) in object.into_iter().filter(|(idiom, _)| idiom.reads.has("[]")) {
            let is_target = match program.statement(node) {
                Some(StmtKind::Assign { target, .. } | StmtKind::Delete(target)) => target == node.expr,
                _ => false,
            };
            add(finder, idiom, origin, node, if is_target { Direction::Writes } else { Direction::Reads });
        }
    }
}

/// In `Agent(knowledge=notes)` the framework does the reading.
fn find_loans(finder: &mut Finder) {
    let program = finder.program;
    let calls = program.outward_calls().filter(|call| program.calls_framework(call));
    for (key, lent) in calls.flat_map(|call| program.code.named_arguments(&call)) {
        for (idiom, origin) in held(program, lent).into_iter().filter(|(idiom, _)| idiom.lent_as.has(key)) {
            add(finder, idiom, origin, lent, Direction::Reads);
        }
    }
}

type Handle = (&'static StoreIdiom, Option<Origin>);

/// The library objects that an expression may be. One that is only declared gives way to one that is seen being made.
fn held(program: &Program, node: Node) -> Vec<Handle> {
    let mut handles: Vec<Handle> = Vec::new();
    for value in program.values(node) {
        if let Value::Handle { row, origin } = value {
            handles.push((&IDIOMS.stores[*row as usize], Some(*origin)));
        }
    }
    let is_made = |(_, origin): &Handle| matches!(origin, Some(Origin::Made(_)));
    if handles.iter().any(is_made) {
        handles.retain(is_made);
    }
    handles.retain(|(idiom, _)| !idiom.in_process);
    handles
}

fn handles(program: &Program, call: &Call) -> Vec<Handle> {
    let code = &program.code;
    let Some(receiver) = call.receiver else { return Vec::new() };
    if program.values(receiver).iter().any(|value| matches!(value, Value::Handle { .. })) {
        return held(program, receiver);
    }
    if !program.is_outward(call.node) {
        return Vec::new();
    }
    let outside = code.external(call.callee);
    let accesses =
        |idiom: &&StoreIdiom| idiom.writes.has(call.name) || idiom.reads.has(call.name) || idiom.fills.has(call.name);
    let is_ours = |idiom: &&StoreIdiom| {
        idiom.telltale.has(call.name)
            || outside.is_some_and(|path| idiom.modules.hold(path) && !idiom.is_result(path))
            || idiom.modules.iter().any(|module| module.starts_with('*')) && idiom.modules.end(&code.written(receiver))
    };
    let idiom = IDIOMS.stores.iter().filter(|idiom| !idiom.in_process).filter(accesses).find(is_ours);
    idiom.map(|idiom| (idiom, idiom.fills.has(call.name).then_some(Origin::Made(call.node)))).into_iter().collect()
}

/// The expression that names the collection or key: in the access itself, or where its object was made.
fn name_of(program: &Program, idiom: &StoreIdiom, origin: Option<Origin>, access: Node) -> Option<Node> {
    let code = &program.code;
    if let Some(Origin::Made(made)) = origin {
        let Some(call) = code.call(made) else { return code.key(made) };
        let first =
            call.positional().next().filter(|_| idiom.opens.has(call.name) || !program.targets(made).is_empty());
        if let Some(name) = program.option(&call, |name| idiom.name_keys.has(name)).or(first) {
            return Some(name);
        }
    }
    let call = code.call(access)?;
    let first = call.positional().find(|&argument| code.name(argument) != Some("ctx")).filter(|_| idiom.named_by_first);
    // `storage.set({ notes })`.
    let key = first.and_then(|first| match code.kind(first) {
        ExprKind::Keyed(entries) => Some(first.file.node(entries.first()?.key?)),
        _ => None,
    });
    program.option(&call, |name| idiom.name_keys.has(name)).or(key).or(first)
}

/// MongoDB's `db.notes.find()`.
fn named_by_member(program: &Program, idiom: &StoreIdiom, access: Node) -> Option<Named<Option<Node>>> {
    let code = &program.code;
    let member = code
        .call(access)?
        .receiver
        .filter(|&receiver| idiom.opens.has("[]") && program.symbols(receiver).is_empty())?;
    code.object(member)?;
    Some(Named::new(code.name(member)?.to_string(), Some(member), None))
}

fn read_name(spelling: &Spelling) -> Named<Option<Node>> {
    match spelling.first_words() {
        Some(written) => Named::new(spelling.text("*").chars().take(NAME_LENGTH).collect(), Some(written), None),
        None => Named::new(String::new(), None, spelling.asks()),
    }
}

fn holder_of(program: &Program, origin: Option<Origin>, access: Node) -> Option<Symbol> {
    let code = &program.code;
    let at_access = code
        .chain(access)
        .find_map(|node| program.symbols(node).iter().copied().find(|&symbol| program.is_lasting(symbol)));
    match origin {
        Some(Origin::Made(made)) => {
            let own = program.holder(made);
            own.filter(|&own| program.is_lasting(own)).or(at_access).or(own)
        }
        Some(Origin::Declared(symbol)) => Some(symbol),
        None => at_access,
    }
}

fn add(finder: &mut Finder, idiom: &StoreIdiom, origin: Option<Origin>, access: Node, direction: Direction) {
    let (program, code) = (finder.program, &finder.program.code);
    let made = if let Some(Origin::Made(made)) = origin { Some(made) } else { None };
    let holder = holder_of(program, origin, access);
    let name = name_of(program, idiom, origin, access);
    let names = name.map(|name| name_through_helpers(program, name, &read_name));
    // Callers are sites only if they lead to the access, and not to where its object was made.
    let is_here = name.is_some_and(|name| program.unit_of(name) == program.unit_of(access));
    let mut names = named_by_member(program, idiom, access).map(|named| vec![named]).or(names).unwrap_or_default();
    if names.is_empty() || !is_here && names.iter().any(|named| named.key != names[0].key) {
        names = vec![Named::new(String::new(), None, None)];
    }
    for named in names {
        let place = match (made, holder) {
            (Some(made), _) if !is_here || named.what.is_none() => code.place(made),
            (_, Some(holder)) if named.what.is_none() => code.place_of(holder),
            _ => code.place(named.what.unwrap_or(access)),
        };
        let kept = if named.key.is_empty() {
            let name = holder.map_or(format!("{} store", idiom.library), |holder| code.index.qualified_name(holder));
            // One object is one store, whichever fields it is handed on to.
            let first = made.and_then(|made| program.holder(made)).or(holder);
            let own =
                first.map(|first| format!("{}#{}", code.index.path(first.file), code.index.qualified_name(first)));
            finder.inventory.entry(Kept::new(
                format!("{}:{}", idiom.library, own.unwrap_or_default()),
                &name,
                Shape::Table,
                idiom.substrate,
                place,
            ))
        } else if idiom.substrate == Substrate::Rdbms {
            finder.table(&named.key, place)
        } else {
            finder.inventory.entry(Kept::new(
                format!("{}:{}", idiom.library, named.key),
                &named.key,
                Shape::Table,
                idiom.substrate,
                place,
            ))
        };
        kept.library = Some(idiom.library.clone());
        kept.cut_short |= named.cut_short;
        note(&mut kept.aliases, holder.map_or("", |holder| code.index.name(holder)));
        // `Chroma(...)` of LangChain is Chroma to a reader.
        let class = made.and_then(|made| {
            code.chain(code.call(made)?.callee)
                .filter_map(|node| code.name(node))
                .find(|name| name.starts_with(char::is_uppercase))
        });
        if let Some(class) = class.filter(|_| idiom.wraps) {
            kept.library = Some(class.to_string());
        }
        kept.touches.push(Touch::through(direction, access, if is_here { &named.callers } else { &[] }));
    }
}
