//! What one use of a variable does to it.

use crate::discover::idioms::{IDIOMS, StoreIdiom};
use crate::discover::limits::{ALIAS_DEPTH, ALIAS_USES};
use crate::discover::program::Program;
use crate::form::{ExprId, ExprKind, StmtKind};
use crate::index::{Node, Type};

/// What one use does to a variable.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Replaces,
    /// Changes it in place. Set if that adds or removes elements.
    Changes(bool),
    /// Asks for its size, or whether something is in it.
    Checks,
    /// With the outermost expression that is still the variable or a part of it.
    Reads(Node),
}

pub fn effect(program: &Program, library: Option<&StoreIdiom>, used: Node) -> Effect {
    let (code, language) = (&program.code, &IDIOMS.language);
    let mut part = used;
    let mut is_element = false;
    // `client.notes.update(...)` tells nothing of `client`, unless that is a plain object.
    let mut is_plain = true;
    loop {
        match program.statement(part) {
            Some(StmtKind::Assign { target, .. }) if target == used.expr => return Effect::Replaces,
            Some(StmtKind::Assign { target, .. } | StmtKind::Augment { target, .. } | StmtKind::Delete(target))
                if target == part.expr =>
            {
                return Effect::Changes(is_element || matches!(code.index.type_of(used), Type::List(_)));
            }
            Some(StmtKind::Evaluate(_)) if code.index.parent(part).is_none() => return Effect::Checks,
            _ => {}
        }
        let Some(parent) = code.index.parent(part) else { return Effect::Reads(part) };
        if let Some(call) = code.method_on(part) {
            if !program.targets(call.node).is_empty() {
                return Effect::Reads(used);
            }
            if language.adds.has(call.name)
                || language.removes.has(call.name)
                || library.is_some_and(|idiom| idiom.writes.has(call.name))
            {
                return if is_plain { Effect::Changes(true) } else { Effect::Reads(used) };
            }
            if language.measures.has(call.name) {
                return Effect::Checks;
            }
            if !language.takes.has(call.name) && !language.views.has(call.name) {
                return Effect::Reads(call.node);
            }
            part = call.node;
            continue;
        }
        let given_to = code.call_given(part).map_or("", |call| call.name);
        match code.kind(parent) {
            ExprKind::Member { .. } if code.name(parent).is_some_and(|name| language.measures.has(name)) => {
                return Effect::Checks;
            }
            ExprKind::Index { object, .. } if *object == part.expr => is_element |= part == used,
            ExprKind::Member { .. } => {
                is_plain &= part != used
                    || !program.values(used).is_empty()
                    || code.external(used).is_none() && !program.symbols(parent).is_empty()
            }
            ExprKind::Each(_) | ExprKind::Part { .. } => {}
            ExprKind::Other(_) if let Some(element) = element_after(program, parent, part) => {
                return Effect::Reads(element);
            }
            ExprKind::Other(one)
                if one.len() == 1 && matches!(program.statement(parent), Some(StmtKind::Assign { .. })) =>
            {
                return Effect::Reads(parent);
            }
            ExprKind::Other(_) if part == used => return Effect::Checks,
            _ if language.measures.has(given_to) => return Effect::Checks,
            _ if is_plain && is_changed_by_call(program, part) => return Effect::Changes(true),
            _ => return Effect::Reads(part),
        }
        part = parent;
    }
}

/// The `note` of `setattr(note, key, value)`.
fn is_changed_by_call(program: &Program, argument: Node) -> bool {
    program.code.call_given(argument).is_some_and(|call| {
        call.positional().next() == Some(argument)
            && program.is_outward(call.node)
            && IDIOMS.language.changes_first.end(&program.code.written(call.callee))
    })
}

/// The call of `return queue.pop()`, which reads what it removes.
pub fn taken_out(program: &Program, used: Node) -> Option<Node> {
    let (call, language) = (program.code.method_on(used)?, &IDIOMS.language);
    let is_dropped = matches!(program.statement(call.node), Some(StmtKind::Evaluate(_)))
        && program.code.index.parent(call.node).is_none();
    (language.takes.has(call.name) && language.removes.has(call.name) && !is_dropped).then_some(call.node)
}

/// Go's `rows = append(rows, row)`, and `rows = [...rows, row]`.
pub fn is_appended_to(program: &Program, target: Node) -> bool {
    let code = &program.code;
    let Some(StmtKind::Assign { value, target: assigned }) = program.statement(target) else { return false };
    let value = target.file.node(value);
    let is_itself = |node: Node| {
        let inner = if let ExprKind::Spread(inner) = code.kind(node) { node.file.node(*inner) } else { node };
        !program.symbols(inner).is_empty() && program.symbols(inner) == program.symbols(target)
    };
    let builds =
        matches!(code.kind(value), ExprKind::List(_)) || code.call(value).is_some_and(|call| call.name == "append");
    assigned == target.expr && builds && code.children(value).into_iter().any(is_itself)
}

/// Rust's `rows.lock().unwrap()`, which stands for the whole of `rows`.
pub fn is_guard(program: &Program, node: Node) -> bool {
    let (code, language) = (&program.code, &IDIOMS.language);
    let mut views = code.chain(node).map_while(|node| code.call(node).filter(|call| language.views.has(call.name)));
    views.any(|call| language.guards.has(call.name))
}

/// The way to where a variable, or a part of it, is changed under the name of a local or a parameter.
pub fn changed_elsewhere(
    program: &Program,
    library: Option<&StoreIdiom>,
    part: Node,
    depth: usize,
) -> Option<Vec<Node>> {
    let code = &program.code;
    let language = &IDIOMS.language;
    let is_guard = is_guard(program, part);
    if depth == ALIAS_DEPTH || !is_guard && code.call(part).is_some_and(|call| !language.takes.has(call.name)) {
        return None;
    }
    if code.key(part).is_some_and(|key| matches!(code.kind(key), ExprKind::Other(_))) {
        // A slice is a copy.
        return None;
    }
    let call = code.call_given(part).map(|call| call.node);
    let alias = match (call, program.statement(part)) {
        (Some(call), _) => program.bindings(call).iter().find(|(_, argument)| *argument == part)?.0,
        (None, Some(StmtKind::Assign { target, .. })) => *program.symbols(part.file.node(target)).first()?,
        _ => return None,
    };
    if program.is_lasting(alias) || !is_guard && program.assigned(alias).len() > 1 {
        return None;
    }
    let mut way =
        program.uses(alias).iter().take(ALIAS_USES).find_map(|&used| match effect(program, library, used) {
            // `text += more` makes a new text.
            Effect::Changes(_) if !matches!(program.statement(used), Some(StmtKind::Augment { .. })) => {
                Some(vec![used])
            }
            // `*guard = rows`.
            Effect::Replaces if is_guard && code.index.expr(used).at != code.index.def(alias).at => Some(vec![used]),
            Effect::Reads(inner) => changed_elsewhere(program, library, inner, depth + 1),
            _ => None,
        })?;
    way.splice(0..0, call);
    Some(way)
}

/// Go's `for key, element := range rows` takes its key from `rows` first, and its element just after.
fn element_after(program: &Program, key: Node, rows: Node) -> Option<Node> {
    let following = (key.expr.0..program.code.index.form(key.file).exprs.len() as u32).take(4).map(ExprId);
    following.map(|expr| key.file.node(expr)).find(|&node| *program.code.kind(node) == ExprKind::Each(rows.expr))
}
