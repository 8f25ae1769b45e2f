//! What is kept in the process: fields, top-level variables, and locals that a loop carries.

use super::Finder;
use super::effects::{Effect, changed_elsewhere, effect, is_appended_to, is_guard, taken_out};
use crate::discover::idioms::{IDIOMS, StoreIdiom};
use crate::discover::inventory::{Kept, Shape, Touch};
use crate::discover::limits::{ALIAS_DEPTH, ALIAS_USES, LOOP_EXPRESSIONS};
use crate::discover::model::{Direction, Substrate};
use crate::discover::program::{Program, Value};
use crate::discover::spelling::{Named, Piece, Spelling, every_name};
use crate::discover::words;
use crate::form::{DefKind, ExprId, StmtKind};
use crate::index::{Node, Symbol, Type};

pub(super) fn find(finder: &mut Finder) {
    let (program, index) = (finder.program, finder.program.code.index);
    for file in index.files() {
        for symbol in index.form(file).def_ids().map(|def| file.symbol(def)) {
            let is_variable = matches!(program.code.def_kind(symbol), DefKind::Field | DefKind::Variable)
                && !finder.columns.contains(&symbol);
            if let Some(kept) =
                (is_variable && program.uses(symbol).len() > 1).then(|| variable(program, symbol)).flatten()
            {
                let touches = if finder.inventory.has(&kept.key) { kept.touches.clone() } else { Vec::new() };
                let entry = finder.inventory.entry(kept);
                // Two variables of one name, in two blocks of a function, are one store.
                if entry.holders != [symbol] {
                    entry.holders.push(symbol);
                    entry.touches.extend(touches);
                }
            }
        }
    }
}

fn variable(program: &Program, symbol: Symbol) -> Option<Kept> {
    let (code, index) = (&program.code, program.code.index);
    let library = program.held_by(symbol).iter().find_map(|value| match value {
        Value::Handle { row, .. } => Some(&IDIOMS.stores[*row as usize]),
        _ => None,
    });
    // A local that is not carried round a loop, or changed from an inner function, is gone too soon to matter.
    let is_lasting = program.is_lasting(symbol);
    if library.is_some_and(|idiom| !idiom.in_process) || !is_lasting && !may_be_kept(program, symbol) {
        return None;
    }
    let (touches, grows) = touches(program, library, symbol);
    let changes = || touches.iter().filter(|touch| touch.direction == Direction::Writes && !touch.incidental);
    changes().next()?;

    let (shape, rounds) = if is_lasting || is_captured(program, symbol, &touches) {
        let is_literal = program.held_by(symbol).iter().any(|value| matches!(value, Value::Literal(_)));
        let is_object = program.held_by(symbol).iter().any(|value| matches!(value, Value::Instance(_)))
            || match index.type_of_symbol(symbol) {
                Type::External(path) => !IDIOMS.language.loads.end(path),
                other => matches!(other, Type::Instance(_)),
            };
        let is_guarded =
            |&used: &Node| matches!(effect(program, library, used), Effect::Reads(part) if is_guard(program, part));
        let mut changing =
            changes().map(|change| change.node).chain(program.uses(symbol).iter().copied().filter(is_guarded));
        let shape = match changing.any(|used| is_long_lived(program, symbol, used)) {
            true if grows && (is_literal || library.is_some() || !is_object) => Shape::Collection,
            true if !is_object => Shape::State,
            _ => Shape::Attribute,
        };
        (shape, Vec::new())
    } else {
        (Shape::Carried, carrying_calls(program, symbol, &touches)?)
    };
    let name = index.qualified_name(symbol);
    let key = format!("state:{}#{name}", index.path(symbol.file));
    let substrate = library.map_or(Substrate::InMemory, |idiom| idiom.substrate);
    let library = library.map(|idiom| idiom.library.clone());
    let mut kept = Kept {
        library,
        holders: vec![symbol],
        rounds,
        grows,
        ..Kept::new(key, &name, shape, substrate, code.place_of(symbol))
    };
    for touch in touches {
        if shape == Shape::Carried {
            kept.touches.extend(as_parameter(program, index.name(symbol), touch.node, 0));
        }
        add_by_key(program, &mut kept, touch);
    }
    Some(kept)
}

/// A local lives on in a function that takes it under much the same name: that function's uses are its uses.
fn as_parameter(program: &Program, name: &str, argument: Node, depth: usize) -> Vec<Touch> {
    let letters = |name: &str| words::stems(name.trim_end_matches(|last: char| last.is_ascii_digit()));
    let call = program.code.call_given(argument).filter(|_| depth < ALIAS_DEPTH);
    let bindings = call.map_or(&[][..], |call| program.bindings(call.node)).iter();
    let mut touches = Vec::new();
    for &(parameter, _) in bindings.filter(|&&(bound, given)| given == argument && !program.is_lasting(bound)) {
        if letters(program.code.index.name(parameter)) != letters(name) || program.is_shared(parameter) {
            continue;
        }
        for &used in program.uses(parameter).iter().take(ALIAS_USES) {
            match effect(program, None, used) {
                Effect::Reads(_) => touches.push(Touch::new(Direction::Reads, used)),
                Effect::Replaces | Effect::Changes(_) => touches.push(Touch::new(Direction::Writes, used)),
                Effect::Checks => {}
            }
            touches.extend(as_parameter(program, name, used, depth + 1));
        }
    }
    touches
}

fn may_be_kept(program: &Program, local: Symbol) -> bool {
    let uses = program.uses(local);
    let (first, last) = (uses[0], uses[uses.len() - 1]);
    let begins_loop = |&(start, _): &(ExprId, ExprId)| first.expr < start && start <= last.expr;
    uses.iter().any(|&used| program.code.scope(used) != program.code.scope(first))
        || program.code.index.form(local.file).loops.iter().any(begins_loop)
}

/// What each use does, and whether one adds elements.
fn touches(program: &Program, library: Option<&StoreIdiom>, symbol: Symbol) -> (Vec<Touch>, bool) {
    let mut touches = Vec::new();
    let mut grows = false;
    for (number, &used) in program.uses(symbol).iter().enumerate() {
        let effect = effect(program, library, used);
        let (direction, incidental) = match effect {
            Effect::Replaces => (Direction::Writes, is_initial(program, symbol, used, number)),
            Effect::Changes(_) => {
                (Direction::Writes, program.is_lasting(symbol) && program.sets_up(program.unit_of(used)))
            }
            Effect::Checks => (Direction::Reads, true),
            Effect::Reads(_) => (Direction::Reads, false),
        };
        touches.push(Touch { incidental, ..Touch::new(direction, used) });
        if matches!(effect, Effect::Changes(_)) {
            touches.extend(taken_out(program, used).map(|call| Touch::new(Direction::Reads, call)));
        }
        grows |= !incidental && (effect == Effect::Changes(true) || is_appended_to(program, used));
        if let Effect::Reads(part) = effect {
            let changes = changed_elsewhere(program, library, part, 0);
            grows |= changes.is_some() && (part == used || is_guard(program, part));
            touches
                .extend(changes.map(|way| Touch { via: way[1..].to_vec(), ..Touch::new(Direction::Writes, way[0]) }));
        }
    }
    (touches, grows)
}

/// Adds an access. A fixed key, as in `state["notes"]`, is a column, also where an accessor's callers give it.
fn add_by_key(program: &Program, kept: &mut Kept, touch: Touch) {
    let code = &program.code;
    let subscript = code.index.parent(touch.node).filter(|&parent| code.object(parent) == Some(touch.node));
    let taking = code.method_on(touch.node).filter(|call| matches!(call.name, "get" | "set" | "setdefault"));
    let key = subscript.and_then(|subscript| code.key(subscript)).or_else(|| taking?.positional().next());
    let is_parameter =
        |key: Node| program.symbols(key).iter().any(|&symbol| code.def_kind(symbol) == DefKind::Parameter);
    let is_direct = program.symbols(touch.node).contains(&kept.holders[0]) && kept.shape == Shape::Collection;
    let Some(key) = key.filter(|&key| is_direct && (code.text(key).is_some() || is_parameter(key))) else {
        return kept.touches.push(touch);
    };
    let read = |spelling: &Spelling| match spelling.0[..] {
        [Piece::Text(text, node)] => Named::new(text.to_string(), node, None),
        _ => Named::new(String::new(), key, spelling.asks()),
    };
    let Some(keys) = every_name(program, key, &read) else { return kept.touches.push(touch) };
    for named in keys {
        kept.add_column(&named.key, code.place(named.what));
        let through = Touch::through(touch.direction, touch.node, &named.callers);
        kept.touches.push(Touch { columns: vec![named.key], incidental: touch.incidental, ..through });
    }
}

fn is_initial(program: &Program, symbol: Symbol, used: Node, number: usize) -> bool {
    let unit = program.unit_of(used);
    match program.code.def_kind(symbol) {
        DefKind::Field => program.sets_up(unit) || !program.code.def_kind(unit).is_function(),
        _ => {
            number == 0 && Some(program.code.scope(used)) == program.code.outer(symbol)
                || program.code.index.expr(used).at == program.code.index.def(symbol).at
        }
    }
}

/// A field of a result that one function fills and returns is not kept. Nor is what a script builds as it loads.
fn is_long_lived(program: &Program, symbol: Symbol, used: Node) -> bool {
    let code = &program.code;
    if code.def_kind(symbol) != DefKind::Field {
        return code.def_kind(program.unit_of(used)).is_function();
    }
    let root = code.chain(used).last().unwrap_or(used);
    let has_methods = || {
        code.index.owner(symbol).is_some_and(|class| {
            code.index.members(class).iter().any(|&member| code.def_kind(member) == DefKind::Method)
        })
    };
    let is_given = |symbol: &Symbol| code.def_kind(*symbol) == DefKind::Parameter && has_methods();
    code.is_self(root) || program.symbols(root).iter().any(|holder| program.is_lasting(*holder) || is_given(holder))
}

/// A local that outlives its function's call, since functions that it hands out change it.
fn is_captured(program: &Program, symbol: Symbol, touches: &[Touch]) -> bool {
    let Some(home) = program.code.outer(symbol).map(|outer| program.unit(outer)) else { return false };
    let changers =
        touches.iter().filter(|touch| touch.direction == Direction::Writes).map(|touch| program.unit_of(touch.node));
    let is_handed_out = |unit: Symbol| {
        program.callers(unit).iter().all(|&call| program.unit_of(call) != home && program.unit_of(call) != unit)
    };
    // One inner function alone is a worker that hands its result back.
    let mut inner = touches.iter().map(|touch| program.unit_of(touch.node)).filter(|&unit| unit != home);
    let is_shared = inner.next().is_some_and(|first| inner.any(|unit| unit != first));
    is_shared && changers.filter(|&unit| unit != home).any(is_handed_out)
}

/// The calls in the loop that carries a local: it is set before the loop, and read in it before it is changed.
fn carrying_calls(program: &Program, symbol: Symbol, touches: &[Touch]) -> Option<Vec<Node>> {
    let first = program.uses(symbol).first()?.expr;
    let loops = &program.code.index.form(symbol.file).loops;
    let last_use = program.uses(symbol).last()?.expr;
    let carries = |&&(start, end): &&(ExprId, ExprId)| {
        let inside = |direction| {
            touches.iter().filter(move |touch| touch.direction == direction && (start..end).contains(&touch.node.expr))
        };
        let first_read = inside(Direction::Reads).filter(|touch| !touch.incidental).map(|touch| touch.node).min();
        let is_rebuilt = |write: &Touch| {
            effect(program, None, write.node) == Effect::Replaces
                && first_read.is_some_and(|read| end_of(program, write.node) < read)
        };
        first_read.is_some() && inside(Direction::Writes).next().is_some_and(|write| !is_rebuilt(write))
    };
    let &(start, end) = loops.iter().filter(|&&(start, _)| first < start && start <= last_use).find(carries)?;
    let nodes = (start.0..end.0).take(LOOP_EXPRESSIONS).map(|expr| symbol.file.node(ExprId(expr)));
    Some(nodes.filter(|&node| program.code.call(node).is_some()).collect())
}

/// The last expression of an assignment.
fn end_of(program: &Program, target: Node) -> Node {
    match program.statement(target) {
        Some(StmtKind::Assign { value, .. }) => target.max(target.file.node(value)),
        _ => target,
    }
}
