//! TypeScript and JavaScript, whose grammars share their kinds of node.

mod definitions;
mod expressions;
mod imports;
mod modules;

use serde_json::Value;
use tree_sitter::Node;

use self::definitions::*;
use self::expressions::*;
use self::imports::*;
use self::modules::*;
use super::builder::{implied, line_of};
use super::layout::{folders_above, join};
use super::syntax::{Syntax, unescape};
use super::*;
use crate::form::*;

pub(super) static TYPESCRIPT: Language = Language {
    name: "TypeScript",
    extensions: &["ts", "mts", "cts"],
    grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
    lower: statements,
    rules: &RULES,
};

pub(super) static TSX: Language = Language {
    name: "TSX",
    extensions: &["tsx"],
    grammar: || tree_sitter_typescript::LANGUAGE_TSX.into(),
    lower: statements,
    rules: &RULES,
};

pub(super) static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "jsx", "mjs", "cjs"],
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    lower: statements,
    rules: &RULES,
};

static RULES: Rules = Rules {
    is_manifest: |name| {
        name == "package.json" || (name.ends_with(".json") && (name.contains("tsconfig") || name.contains("jsconfig")))
    },
    read_manifest,
    locate,
    submodule: |_, _, _| None,
    unbound: Unbound::Global,
    overrides: true,
    structural: false,
    objects: true,
    map_loop: MapLoop::Pairs,
    call_method: "",
    index_method: "",
    enter_methods: "",
    forwards_to: "",
    global_objects: "globalThis global window",
    types: &[
        (Shape::Wrapper, "Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Omit"),
        (Shape::List, "Array ReadonlyArray Set ReadonlySet Iterable IterableIterator Generator AsyncIterable"),
        (Shape::List, "AsyncIterableIterator AsyncGenerator"),
        (Shape::Map, "Map ReadonlyMap WeakMap Record"),
        (Shape::Text, "string"),
        (Shape::ResultOf, "ReturnType InstanceType"),
        (Shape::Opaque, "Function Object"),
    ],
    functions: &[
        (Gives::Same, "structuredClone Object.freeze Object.assign Promise.resolve Promise.all"),
        (Gives::Listed, "Array Array.from Set"),
        (Gives::Values, "Object.values"),
        (Gives::Pairs, "Object.entries"),
        (Gives::Map, "Map WeakMap"),
        (Gives::Returned, "react.useMemo"),
    ],
    methods: &[
        (Gives::Same, "catch finally"),
        (Gives::Kept, "filter slice sort toSorted reverse toReversed concat splice bind"),
        (Gives::Element, "get find findLast at pop shift"),
        (Gives::Values, "values"),
        (Gives::Pairs, "entries"),
        (Gives::Mapped, "map"),
        (Gives::Returned, "then"),
        (Gives::Visited, "forEach some every findIndex flatMap"),
    ],
    mutators: "push unshift pop shift splice sort reverse fill set add delete clear",
    adders: "push unshift set add",
};

fn statements(b: &mut Builder, node: Node) {
    node.parts().into_iter().for_each(|part| statement(b, part));
}

fn statement(b: &mut Builder, node: Node) {
    b.note_case(node);
    match node.kind() {
        "import_statement" => import(b, node),
        "export_statement" => export(b, node),
        "return_statement" => {
            if let Some(value) = node.first().map(|value| expression(b, value)) {
                b.statement(StmtKind::Return(value), line_of(node));
            }
        }
        "statement_block" | "for_statement" | "switch_body" => {
            let outer = b.block();
            b.noting_loop(node, |b| b.branch(|b| statements(b, node)));
            b.leave(outer);
        }
        "if_statement" | "switch_case" => node.parts().into_iter().for_each(|part| b.branch(|b| statement(b, part))),
        "for_in_statement" | "catch_clause" => {
            let outer = b.block();
            b.noting_loop(node, |b| b.branch(|b| binding_block(b, node)));
            b.leave(outer);
        }
        "assignment_expression" | "augmented_assignment_expression" | "update_expression" => {
            expression(b, node);
        }
        "while_statement" | "do_statement" => b.noting_loop(node, |b| statements(b, node)),
        "ERROR" | "switch_default" | "ambient_declaration" => statements(b, node),
        kind if kind.ends_with("_statement") || kind.ends_with("_clause") => statements(b, node),
        _ if declaration(b, node) => {}
        _ => {
            let value = expression(b, node);
            b.evaluate(value);
        }
    }
}

/// A loop over a collection, or a `catch`.
fn binding_block(b: &mut Builder, node: Node) {
    let source = field(b, node, "right");
    let value =
        if node.find("of").is_some() { b.add(ExprKind::Each(source), node) } else { b.other(vec![source], node) };
    if let Some(pattern) = node.field("left").or(node.field("parameter")) {
        let declares = node.kind() == "catch_clause" || node.field("kind").is_some();
        bind(b, pattern, value, if declares { Binds::Block } else { Binds::Nothing });
    }
    node.field("body").into_iter().for_each(|body| statement(b, body));
}

/// Lowers the node if it is a declaration, and says whether it was.
fn declaration(b: &mut Builder, node: Node) -> bool {
    let name = node.field("name");
    let def = match node.kind() {
        "lexical_declaration" | "variable_declaration" | "using_declaration" => {
            let binds = if node.kind() == "variable_declaration" { Binds::Function } else { Binds::Block };
            node.parts().into_iter().for_each(|declarator| variable(b, declarator, binds));
            return true;
        }
        "function_declaration" | "generator_function_declaration" | "function_signature" => {
            function(b, DefKind::Function, name, node, node)
        }
        "class_declaration" | "abstract_class_declaration" => class(b, DefKind::Class, name, node, node.field("body")),
        "interface_declaration" => class(b, DefKind::Interface, name, node, node.field("body")),
        "enum_declaration" => class(b, DefKind::Class, name, node, node.field("body")),
        "type_alias_declaration" => match node.field("value") {
            Some(body) if body.kind() == "object_type" && body.find("index_signature").is_none() => {
                class(b, DefKind::Interface, name, node, Some(body))
            }
            value => {
                let def = b.define(DefKind::Alias, name, node);
                let outer = b.block();
                type_parameters(b, node);
                b.def(def).annotation = value.map(|value| annotation(b, value));
                b.leave(outer);
                def
            }
        },
        "internal_module" | "module" => {
            let def = b.define(DefKind::Module, name, node);
            let outer = b.enter(def);
            node.field("body").into_iter().for_each(|body| statements(b, body));
            b.leave(outer);
            def
        }
        _ => return false,
    };
    b.hoist(def);
    true
}
