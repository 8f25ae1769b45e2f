//! Sibling classes share a field's declaration, but seldom its content. The class of the object tells them apart.

use super::limits::VALUES_PER_SLOT;
use super::model::Receiver;
use super::program::{Program, Value};
use crate::form::{DefKind, ExprKind};
use crate::index::{Node, Symbol};

/// Of a member, or of a call of one.
pub fn of(program: &Program, node: Node) -> Receiver {
    let code = &program.code;
    match code.object(code.call(node).map_or(node, |call| call.callee)) {
        Some(object) if code.is_self(object) => Receiver::Own,
        Some(object) => only_class(program, object).map_or(Receiver::Unknown, Receiver::Of),
        None => Receiver::Unknown,
    }
}

/// The values that spread to an expression are only those that are known. It is surely of a class if it is made there,
/// or is a variable that is given nothing else.
fn only_class(program: &Program, object: Node) -> Option<Symbol> {
    let code = &program.code;
    let made = |value: Node| match program.values(code.call(value)?.callee) {
        &[Value::Def(class)] if code.def_kind(class).is_class() => Some(class),
        _ => None,
    };
    let &[variable] = program.symbols(object) else { return made(object) };
    let values = program.assigned(variable);
    if !matches!(code.def_kind(variable), DefKind::Field | DefKind::Variable) || values.len() > VALUES_PER_SLOT {
        return None;
    }
    let objects = values.iter().filter(|&&value| !matches!(code.kind(value), ExprKind::Constant(_)));
    let mut classes = objects.map(|&value| made(value));
    let first = classes.next()?;
    first.filter(|_| classes.all(|class| class == first))
}

/// Whether each object is made with a collection of its own in this field, and is not handed one that others may have.
pub fn is_per_object(program: &Program, field: Symbol) -> bool {
    let code = &program.code;
    let is_fresh = |&value: &Node| {
        matches!(
            code.kind(value),
            ExprKind::List(_) | ExprKind::Keyed(_) | ExprKind::Call { .. } | ExprKind::Constant(_)
        )
    };
    let set_in = |value: &Node| code.def_kind(code.scope(*value));
    let values = program.assigned(field);
    let mut initial = values.iter().filter(|value| set_in(value) == DefKind::Constructor).peekable();
    if initial.peek().is_some() {
        return initial.all(is_fresh);
    }
    // What a class's body assigns is the class's own in Python, and in a script if its static methods use it.
    let is_of_class = |&used: &Node| {
        let holders = code.object(used).map_or(&[][..], |object| program.values(object));
        holders.iter().any(|holder| matches!(holder, Value::Def(_)))
    };
    !code.index.path(field.file).ends_with(".py")
        && values.iter().any(|value| set_in(value).is_class())
        && !program.uses(field).iter().any(is_of_class)
}
