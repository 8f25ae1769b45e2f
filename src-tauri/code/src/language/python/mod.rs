//! Python.

mod expressions;
mod modules;
mod types;

use tree_sitter::Node;

use self::expressions::*;
use self::modules::*;
use self::types::*;
use super::builder::line_of;
use super::layout::{folders_above, join};
use super::syntax::{Syntax, unescape};
use super::*;
use crate::form::*;

pub(super) static PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "pyi"],
    grammar: || tree_sitter_python::LANGUAGE.into(),
    lower,
    rules: &Rules {
        is_manifest: |_| false,
        read_manifest: |_| None,
        locate,
        submodule,
        unbound: Unbound::Stars,
        overrides: true,
        structural: false,
        objects: false,
        map_loop: MapLoop::Keys,
        call_method: "__call__",
        index_method: "__getitem__",
        enter_methods: "__enter__ __aenter__",
        forwards_to: "",
        global_objects: "",
        types: &[
            (Shape::Wrapper, "Optional Annotated Final ClassVar Awaitable Required NotRequired Mapped InitVar"),
            (Shape::Wrapper, "ContextManager AbstractContextManager AsyncContextManager AbstractAsyncContextManager"),
            (Shape::Union, "Union"),
            (Shape::List, "list List set Set frozenset FrozenSet deque Deque Sequence MutableSequence Iterable"),
            (Shape::List, "Iterator Generator AsyncIterable AsyncIterator AsyncGenerator"),
            (Shape::Map, "dict Dict defaultdict DefaultDict OrderedDict Mapping MutableMapping"),
            (Shape::Tuple, "tuple Tuple"),
            (Shape::Text, "str"),
            (Shape::ClassOf, "type Type"),
            (Shape::Own, "Self"),
            (Shape::Opaque, "Any object int float bool bytes Callable Literal ABC Generic Protocol TypeVar NewType"),
        ],
        functions: &[
            (
                Gives::Same,
                "copy.copy copy.deepcopy dataclasses.replace tqdm.tqdm tqdm.auto.tqdm asyncio.run asyncio.wait_for",
            ),
            (Gives::Same, "functools.partial"),
            (Gives::Listed, "list set frozenset tuple sorted reversed iter collections.deque random.sample"),
            (Gives::Element, "next min max random.choice"),
            (Gives::Pairs, "enumerate"),
            (Gives::Zipped, "zip"),
            (Gives::Map, "dict collections.defaultdict collections.OrderedDict collections.Counter"),
        ],
        methods: &[
            (Gives::Kept, "copy model_copy"),
            (Gives::Instance, "model_validate model_validate_json model_construct parse_obj __new__"),
            (Gives::Element, "get pop popleft setdefault"),
            (Gives::Values, "values"),
            (Gives::Pairs, "items"),
        ],
        mutators: "append appendleft extend extendleft insert add update setdefault pop popleft popitem remove discard clear sort reverse move_to_end",
        adders: "append appendleft insert add setdefault",
    },
};

fn lower(b: &mut Builder, root: Node) {
    statements(b, root);
    b.define_shared();
}

fn statements(b: &mut Builder, node: Node) {
    node.parts().into_iter().for_each(|part| statement(b, part));
}

fn statement(b: &mut Builder, node: Node) {
    b.note_case(node);
    match node.kind() {
        "function_definition" => function(b, node, node, Vec::new()),
        "class_definition" => class(b, node, node, Vec::new()),
        "decorated_definition" => decorated(b, node),
        "import_statement" | "import_from_statement" => import(b, node),
        "future_import_statement" | "pass_statement" => {}
        "global_statement" | "nonlocal_statement" => node.parts().into_iter().for_each(|name| b.share(b.source(name))),
        "block" => b.branch(|b| statements(b, node)),
        "assignment" => {
            assignment(b, node);
        }
        "augmented_assignment" => {
            let (target, value) = (field(b, node, "left"), field(b, node, "right"));
            b.augment(target, value);
        }
        "return_statement" => {
            if let Some(value) = node.first().map(|value| expression(b, value)) {
                b.statement(StmtKind::Return(value), line_of(node));
            }
        }
        "delete_statement" => {
            let Some(targets) = node.first() else { return };
            for target in if targets.kind() == "expression_list" { targets.parts() } else { vec![targets] } {
                let target = expression(b, target);
                b.statement(StmtKind::Delete(target), line_of(node));
            }
        }
        "for_statement" => {
            b.noting_loop(node, |b| {
                b.branch(|b| {
                    each(b, node);
                    node.field("body").into_iter().for_each(|body| statements(b, body));
                });
            });
            node.field("alternative").into_iter().for_each(|otherwise| statement(b, otherwise));
        }
        "while_statement" => b.noting_loop(node, |b| statements(b, node)),
        "with_statement" => node.parts().into_iter().for_each(|part| statements(b, part)),
        "with_item" => match node.field("value") {
            Some(item) if item.kind() == "as_pattern" => {
                alias(b, item, |b, value| b.add(ExprKind::Entered(value), item))
            }
            _ => statements(b, node),
        },
        // In `except E as e`, `e` is an instance of `E`.
        "as_pattern" => alias(b, node, |b, to| {
            let value = b.other(Vec::new(), node);
            b.add(ExprKind::Cast { value, to }, node)
        }),
        "case_pattern" => case_pattern(b, node),
        "type_alias_statement" => {
            let name = node.field("left").and_then(Syntax::first).map(|name| name.first().unwrap_or(name));
            let def = b.define(DefKind::Alias, name, node);
            b.def(def).annotation = node.field("right").map(|value| annotation(b, value));
            declare(b, def);
        }
        // A string by itself is documentation.
        "string" => {}
        kind if kind == "ERROR" || kind.ends_with("_statement") || kind.ends_with("_clause") => statements(b, node),
        _ => {
            let value = expression(b, node);
            b.evaluate(value);
        }
    }
}

fn declare(b: &mut Builder, def: DefId) {
    if b.owner_kind() == DefKind::Class {
        b.bind(def);
    } else {
        b.hoist(def);
    }
    if !b.owner_kind().is_function() && b.is_outermost() {
        b.expose(def);
    }
}

fn dotted(b: &Builder, node: Node) -> String {
    b.source(node).chars().filter(|&character| !character.is_whitespace() && character != '\\').collect()
}

fn import(b: &mut Builder, node: Node) {
    let from = node.field("module_name").map(|module| dotted(b, module));
    if let (Some(module), Some(_)) = (&from, node.find("wildcard_import")) {
        b.star(module, None);
    }
    for item in node.fields("name") {
        let path = item.field("name").unwrap_or(item);
        let Some(bound) = item.field("alias").or(path.first()) else { continue };
        let kind = match &from {
            Some(module) => b.import(module, Some(b.source(path))),
            None if path == item => b.import(b.source(bound), None),
            None => b.import(&dotted(b, path), None),
        };
        let def = b.define(kind, Some(bound), item);
        declare(b, def);
    }
}

fn decorated(b: &mut Builder, node: Node) {
    let marks = node.parts().into_iter().filter(|part| part.kind() == "decorator").filter_map(Syntax::first);
    let decorators = marks.map(|mark| expression(b, mark)).collect();
    match node.field("definition") {
        Some(definition) if definition.kind() == "class_definition" => class(b, definition, node, decorators),
        Some(definition) => function(b, definition, node, decorators),
        None => {}
    }
}

fn class(b: &mut Builder, node: Node, whole: Node, decorators: Vec<ExprId>) {
    let bases = arguments(b, node.field("superclasses"));
    let def = b.define(DefKind::Class, node.field("name"), whole);
    b.def(def).decorators = decorators;
    b.inner(def).bases = bases.iter().filter(|base| base.name.is_none()).map(|base| base.value).collect();
    declare(b, def);
    let outer = b.enter(def);
    node.field("body").into_iter().for_each(|body| statements(b, body));
    b.leave(outer);
}

fn function(b: &mut Builder, node: Node, whole: Node, decorators: Vec<ExprId>) {
    let name = node.field("name");
    let text = name.map_or("", |name| b.source(name));
    let marked = |marks| decorators.iter().filter_map(|&mark| b.form.name_of(mark)).any(|mark| is_among(marks, mark));
    let in_class = b.owner_kind() == DefKind::Class;
    let kind = match text {
        _ if !in_class => DefKind::Function,
        "__init__" | "__post_init__" => DefKind::Constructor,
        _ if marked("property cached_property setter deleter") => DefKind::Property,
        _ => DefKind::Method,
    };
    let of_class = marked("classmethod") || text == "__new__";
    let receiver = (in_class && !marked("staticmethod")).then_some(DefKind::Receiver { of_class });

    let returns = node.field("return_type").map(|returns| annotation(b, returns));
    let def = b.define(kind, name, whole);
    (b.def(def).decorators, b.def(def).annotation) = (decorators, returns);
    let outer = enter_function(b, def, node, receiver);
    node.field("body").into_iter().for_each(|body| statements(b, body));
    b.leave(outer);
    declare(b, def);
}

fn enter_function(b: &mut Builder, def: DefId, node: Node, mut receiver: Option<DefKind>) -> builder::Frame {
    // Types and defaults are read in the scope around the function.
    let mut parameters = Vec::new();
    for parameter in node.parts_of("parameters") {
        let stated = parameter.field("type").map(|stated| annotation(b, stated));
        parameters.push((parameter, stated, parameter.field("value").map(|value| expression(b, value))));
    }
    let outer = b.enter(def);
    for (parameter, stated, default) in parameters {
        let name = parameter.first().filter(|_| parameter.kind().contains("parameter")).unwrap_or(parameter);
        let (kind, name) = match name.kind() {
            "identifier" => (receiver.take().unwrap_or(DefKind::Parameter), Some(name)),
            "list_splat_pattern" | "dictionary_splat_pattern" => (DefKind::Rest, name.first()),
            _ => continue,
        };
        receiver = None;
        let def = b.define(kind, name, parameter);
        b.def(def).values.extend(default);
        if matches!(kind, DefKind::Receiver { .. }) {
            b.bind(def);
        } else {
            b.def(def).annotation = stated;
            b.parameter(def);
        }
    }
    outer
}

fn assignment(b: &mut Builder, node: Node) -> Option<ExprId> {
    let stated = node.field("type").map(|stated| annotation(b, stated));
    let value = node.field("right").map(|value| expression(b, value));
    let target = bind(b, node.field("left")?, value, node)?;
    if let Some(stated) = stated {
        b.annotate(target, stated);
    }
    value
}

/// Assigns to a pattern, and returns it if it is a single target.
fn bind(b: &mut Builder, pattern: Node, value: Option<ExprId>, whole: Node) -> Option<ExprId> {
    let target = match pattern.kind() {
        "identifier" if !b.has(b.source(pattern)) => {
            let is_field = b.owner_kind() == DefKind::Class && b.is_outermost();
            let def = b.define(if is_field { DefKind::Field } else { DefKind::Variable }, Some(pattern), whole);
            declare(b, def);
            b.name_of(def)
        }
        "pattern_list" | "tuple_pattern" | "list_pattern" | "tuple" | "list" => {
            for (position, part) in (0..).zip(pattern.parts()) {
                let value = value.map(|of| b.add(ExprKind::Part { of, position }, part));
                bind(b, part, value, whole);
            }
            return None;
        }
        "list_splat_pattern" | "list_splat" => {
            let rest = value.map(|value| b.other(vec![value], pattern));
            return bind(b, pattern.first()?, rest, whole);
        }
        _ => expression(b, pattern),
    };
    if let Some(value) = value {
        b.assign(target, value);
    }
    Some(target)
}

fn each(b: &mut Builder, node: Node) {
    let collection = field(b, node, "right");
    let element = b.add(ExprKind::Each(collection), node);
    if let Some(pattern) = node.field("left") {
        bind(b, pattern, Some(element), pattern);
    }
}

fn alias(b: &mut Builder, node: Node, wrap: impl FnOnce(&mut Builder, ExprId) -> ExprId) {
    let Some(value) = node.first().map(|value| expression(b, value)) else { return };
    let value = wrap(b, value);
    if let Some(target) = node.field("alias") {
        bind(b, target.first().unwrap_or(target), Some(value), target);
    }
}

/// In a `case`, a lone name captures, and a dotted name or a class is a use.
fn case_pattern(b: &mut Builder, node: Node) {
    for part in node.parts() {
        let names = part.parts();
        match (part.kind(), names.as_slice()) {
            ("dotted_name", &[name]) if node.kind() != "class_pattern" => {
                bind(b, name, None, name);
            }
            ("dotted_name", [first, rest @ ..]) => {
                let root = b.name(*first);
                let path = rest.iter().fold(root, |object, &name| b.member(object, Some(name)));
                b.evaluate(path);
            }
            ("identifier", _) if node.kind() != "keyword_pattern" => {
                bind(b, part, None, part);
            }
            _ => case_pattern(b, part),
        }
    }
}
