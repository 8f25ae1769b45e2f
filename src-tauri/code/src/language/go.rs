//! Go.

use tree_sitter::Node;

use super::builder::{implied, line_of};
use super::layout::join;
use super::syntax::{Syntax, unescape};
use super::*;
use crate::form::*;

pub(super) static GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    grammar: || tree_sitter_go::LANGUAGE.into(),
    lower: statements,
    rules: &Rules {
        is_manifest: |name| name == "go.mod",
        read_manifest,
        locate,
        submodule: |_, _, _| None,
        unbound: Unbound::Folder,
        overrides: false,
        structural: true,
        objects: false,
        map_loop: MapLoop::Values,
        call_method: "",
        index_method: "",
        enter_methods: "",
        forwards_to: "",
        global_objects: "",
        types: &[
            (Shape::Text, "string"),
            (Shape::Opaque, "any bool byte rune int int32 int64 uint uint32 uint64 float32 float64"),
        ],
        functions: &[(Gives::Same, "append slices.Clone maps.Clone")],
        methods: &[],
        mutators: "Store LoadOrStore LoadAndDelete Delete PushBack PushFront",
        adders: "",
    },
};

fn read_manifest(text: &str) -> Option<Manifest> {
    let stated = text.lines().find_map(|line| line.trim().strip_prefix("module"))?;
    let name = stated.split_whitespace().next()?.trim_matches('"');
    Some(Manifest { name: Some(name.into()), content: serde_json::Value::Null })
}

fn locate(layout: &Layout, from: &str, module: &str) -> Located {
    let prefixes = std::iter::successors(Some(module), |path| path.rsplit_once('/').map(|(prefix, _)| prefix));
    let mut folders =
        prefixes.filter_map(|name| Some(join(layout.package("go.mod", name, from)?, &module[name.len()..])));
    match folders.find(|folder| layout.has_folder(folder, "go")) {
        Some(folder) => Located::Folder(folder),
        None => Located::Outside(module.into()),
    }
}

/// The name that a package most likely gives itself: `yaml` for `gopkg.in/yaml.v3`, `redis` for `go-redis/v9`.
fn package_name(path: &str) -> &str {
    let is_version = |part: &str| part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let last = path.rsplit('/').find(|part| !is_version(part)).unwrap_or(path);
    let last = last.trim_start_matches("go-").trim_end_matches("-go");
    let last = last.split('.').next().unwrap_or(last);
    last.rsplit('-').next().unwrap_or(last)
}

fn statements(b: &mut Builder, node: Node) {
    node.parts().into_iter().for_each(|part| statement(b, part));
}

fn statement(b: &mut Builder, node: Node) {
    b.note_case(node);
    match node.kind() {
        "package_clause" => b.def(DefId::MODULE).name = b.word(node.first().map_or("", |name| b.source(name))),
        "import_spec" => import(b, node),
        "function_declaration" => {
            let def = function(b, DefKind::Function, node);
            declare(b, def);
        }
        "method_declaration" => method(b, node),
        "type_spec" | "type_alias" => named_type(b, node),
        "var_spec" | "const_spec" => variables(b, node),
        "short_var_declaration" | "assignment_statement" | "receive_statement" => assignment(b, node),
        "range_clause" => range(b, node),
        "inc_statement" | "dec_statement" if let Some(target) = node.first() => {
            let (target, value) = (expression(b, target), b.other(Vec::new(), node));
            b.augment(target, value);
        }
        "return_statement" => {
            let values = expressions(b, node.first().map(Syntax::parts).unwrap_or_default());
            let value = match values[..] {
                [] => return,
                [only] => only,
                _ => b.add(ExprKind::List(values.into()), node),
            };
            b.statement(StmtKind::Return(value), line_of(node));
        }
        "type_switch_statement" => type_switch(b, node),
        "block"
        | "if_statement"
        | "for_statement"
        | "expression_switch_statement"
        | "expression_case"
        | "default_case"
        | "communication_case" => {
            let outer = b.block();
            b.noting_loop(node, |b| b.branch(|b| statements(b, node)));
            b.leave(outer);
        }
        "ERROR" | "statement_list" | "for_clause" | "import_spec_list" | "var_spec_list" => statements(b, node),
        kind if kind.ends_with("_statement") || kind.ends_with("_declaration") => statements(b, node),
        _ => {
            let value = expression(b, node);
            b.evaluate(value);
        }
    }
}

fn declare(b: &mut Builder, def: DefId) {
    if b.owner() == DefId::MODULE {
        b.hoist(def);
        b.expose(def);
    } else {
        b.bind(def);
    }
}

fn import(b: &mut Builder, node: Node) {
    let path = node.field("path").map_or("", |path| b.source(path)).trim_matches(['"', '`']);
    let kind = b.import(path, None);
    let def = match node.field("name") {
        Some(name) if name.kind() == "dot" => return b.star(path, None),
        Some(name) => b.define(kind, Some(name), node),
        None => b.define_implied(kind, package_name(path), node),
    };
    b.hoist(def);
}

fn method(b: &mut Builder, node: Node) {
    let holder = b.define(DefKind::Impl, None, node);
    let receiver = node.field("receiver").and_then(Syntax::first);
    b.def(holder).annotation = receiver.map(|receiver| field(b, receiver, "type"));
    let outer = b.enter(holder);
    let def = function(b, DefKind::Method, node);
    b.expose(def);
    b.leave(outer);
}

fn function(b: &mut Builder, kind: DefKind, node: Node) -> DefId {
    let def = b.define(kind, node.field("name"), node);
    let outer = b.enter(def);
    type_parameters(b, node);
    if let Some(name) = node.field("receiver").and_then(Syntax::first).and_then(|receiver| receiver.field("name")) {
        let receiver = b.define(DefKind::Receiver { of_class: false }, Some(name), name);
        b.bind(receiver);
    }
    for parameter in node.parts_of("parameters") {
        let is_rest = parameter.kind() == "variadic_parameter_declaration";
        let mut stated = field(b, parameter, "type");
        if is_rest {
            stated = b.add(ExprKind::List([stated].into()), parameter);
        }
        for name in names_or_none(parameter) {
            let def = b.define(if is_rest { DefKind::Rest } else { DefKind::Parameter }, name, parameter);
            b.def(def).annotation = Some(stated);
            b.parameter(def);
        }
    }
    b.def(def).annotation = node.field("result").map(|result| results(b, result));
    node.field("body").into_iter().for_each(|body| statements(b, body));
    b.leave(outer);
    def
}

fn names_or_none(node: Node) -> Vec<Option<Node>> {
    let names = node.fields("name");
    if names.is_empty() { vec![None] } else { names.into_iter().map(Some).collect() }
}

fn results(b: &mut Builder, node: Node) -> ExprId {
    if node.kind() != "parameter_list" {
        return expression(b, node);
    }
    let mut types = Vec::new();
    for result in node.parts() {
        let stated = field(b, result, "type");
        for name in names_or_none(result) {
            types.push(stated);
            if name.is_some() {
                let def = b.define(DefKind::Variable, name, result);
                b.def(def).annotation = Some(stated);
                b.bind(def);
            }
        }
    }
    if let [only] = types[..] { only } else { b.add(ExprKind::List(types.into()), node) }
}

fn type_parameters(b: &mut Builder, node: Node) {
    for parameter in node.parts_of("type_parameters") {
        let bound = field(b, parameter, "type");
        for name in parameter.fields("name") {
            let def = b.define(DefKind::Alias, Some(name), parameter);
            b.def(def).annotation = Some(bound);
            b.hoist(def);
        }
    }
}

fn named_type(b: &mut Builder, node: Node) {
    let Some(shape) = node.field("type") else { return };
    let kind = match shape.kind() {
        "interface_type" => DefKind::Interface,
        _ if node.kind() == "type_alias" => DefKind::Alias,
        _ => DefKind::Class,
    };
    let def = b.define(kind, node.field("name"), node);
    declare(b, def);
    let outer = b.enter(def);
    type_parameters(b, node);
    if kind != DefKind::Alias && matches!(shape.kind(), "struct_type" | "interface_type") {
        members(b, shape);
    } else {
        b.def(def).annotation = Some(expression(b, shape));
    }
    b.leave(outer);
}

fn members(b: &mut Builder, node: Node) {
    for member in node.parts() {
        match member.kind() {
            "field_declaration_list" => members(b, member),
            "method_elem" => {
                let def = function(b, DefKind::Method, member);
                b.expose(def);
            }
            "type_elem" => {
                let base = expression(b, member);
                b.inner(b.owner()).bases.push(base);
            }
            "field_declaration" => struct_field(b, member),
            _ => {}
        }
    }
}

fn struct_field(b: &mut Builder, node: Node) {
    let stated = field(b, node, "type");
    let tag = node.field("tag").map(|tag| expression(b, tag));
    for name in names_or_none(node) {
        let def = if name.is_some() {
            b.define(DefKind::Field, name, node)
        } else {
            // An embedded type lends its members, and is a field by its own name.
            b.inner(b.owner()).bases.push(stated);
            let name = b.form.name_of(stated).unwrap_or_default().to_owned();
            b.define_implied(DefKind::Field, &name, node)
        };
        b.def(def).annotation = Some(stated);
        b.def(def).decorators.extend(tag);
        b.expose(def);
    }
}

/// One value for each of `count` targets, from as many expressions or from one that gives several.
fn values(b: &mut Builder, list: Option<Node>, count: usize) -> Vec<ExprId> {
    let Some(list) = list else { return Vec::new() };
    let given = if list.kind() == "expression_list" { list.parts() } else { vec![list] };
    let values = expressions(b, given.clone());
    let (&[of], 2..) = (values.as_slice(), count) else { return values };
    if given[0].kind() != "call_expression" {
        // The second of `v, ok := m[k]` only says whether there is a first.
        return vec![of, b.other(Vec::new(), list)];
    }
    (0..count as u32).map(|position| b.add(ExprKind::Part { of, position }, list)).collect()
}

fn variables(b: &mut Builder, node: Node) {
    let names = node.fields("name");
    let stated = node.field("type").map(|stated| expression(b, stated));
    let mut values = values(b, node.field("value"), names.len()).into_iter();
    for name in names {
        let def = b.define(DefKind::Variable, Some(name), node);
        b.def(def).annotation = stated;
        declare(b, def);
        if let Some(value) = values.next() {
            b.initialise(def, value);
        }
    }
}

fn assignment(b: &mut Builder, node: Node) {
    let targets = node.parts_of("left");
    let values = values(b, node.field("right"), targets.len());
    if targets.is_empty() {
        return values.into_iter().for_each(|value| b.evaluate(value));
    }
    let declares = node.find(":=").is_some();
    let augments = node.field("operator").is_some_and(|sign| sign.kind() != "=");
    for (target, value) in targets.into_iter().zip(values) {
        if augments {
            let target = expression(b, target);
            b.augment(target, value);
        } else {
            bind(b, target, value, declares);
        }
    }
}

fn bind(b: &mut Builder, target: Node, value: ExprId, declares: bool) {
    if b.source(target) == "_" {
        b.evaluate(value);
    } else if declares && !b.has(b.source(target)) {
        let def = b.define(DefKind::Variable, Some(target), target);
        b.bind(def);
        b.initialise(def, value);
    } else {
        let target = expression(b, target);
        b.assign(target, value);
    }
}

fn range(b: &mut Builder, node: Node) {
    let collection = field(b, node, "right");
    let targets = node.parts_of("left");
    if targets.is_empty() {
        b.evaluate(collection);
    }
    for (position, target) in targets.into_iter().enumerate() {
        let kind = if position == 0 { ExprKind::Other([collection].into()) } else { ExprKind::Each(collection) };
        let value = b.add(kind, target);
        bind(b, target, value, node.find(":=").is_some());
    }
}

fn type_switch(b: &mut Builder, node: Node) {
    let outer = b.block();
    node.field("initializer").into_iter().for_each(|first| statement(b, first));
    let subject = field(b, node, "value");
    b.evaluate(subject);
    let alias = node.field("alias").and_then(Syntax::first);
    for case in node.parts().into_iter().filter(|part| part.kind().ends_with("_case")) {
        let switch = b.block();
        let types = expressions(b, case.fields("type"));
        if let Some(alias) = alias {
            let value = if let [to] = types[..] { b.add(ExprKind::Cast { value: subject, to }, case) } else { subject };
            bind(b, alias, value, true);
        }
        case.find("statement_list").into_iter().for_each(|body| statements(b, body));
        b.leave(switch);
    }
    b.leave(outer);
}

fn field(b: &mut Builder, node: Node, name: &str) -> ExprId {
    match node.field(name) {
        Some(child) => expression(b, child),
        None => b.other(Vec::new(), node),
    }
}

fn expressions(b: &mut Builder, nodes: Vec<Node>) -> Vec<ExprId> {
    nodes.into_iter().map(|node| expression(b, node)).collect()
}

/// Lowers a value or a type.
fn expression(b: &mut Builder, node: Node) -> ExprId {
    let kind = match node.kind() {
        "identifier" => return b.name(node),
        "type_identifier" | "package_identifier" => return b.type_name(node),
        "selector_expression" => {
            let object = field(b, node, "operand");
            return b.member(object, node.field("field"));
        }
        "qualified_type" => {
            let object = field(b, node, "package");
            return b.member(object, node.field("name"));
        }
        "index_expression" => {
            let (object, key) = (field(b, node, "operand"), field(b, node, "index"));
            return b.index(object, vec![key]);
        }
        "slice_expression" => {
            let object = field(b, node, "operand");
            let bounds = expressions(b, node.parts().into_iter().skip(1).collect());
            let bounds = b.other(bounds, node);
            let key = b.add(ExprKind::Spread(bounds), node);
            return b.index(object, vec![key]);
        }
        "generic_type" | "type_instantiation_expression" => {
            expressions(b, node.parts().into_iter().skip(1).collect());
            return field(b, node, "type");
        }
        "call_expression" => return call(b, node),
        "composite_literal" => {
            let stated = field(b, node, "type");
            return literal(b, node.field("body").unwrap_or(node), stated);
        }
        "interpreted_string_literal" | "raw_string_literal" => {
            let quoted = b.source(node);
            let text = quoted.get(1..quoted.len().saturating_sub(1)).unwrap_or_default();
            return if quoted.starts_with('`') { b.text(text, node) } else { b.text(&unescape(text), node) };
        }
        "int_literal" | "float_literal" | "true" | "false" | "nil" | "iota" => return b.constant(node),
        "parenthesized_expression"
        | "parenthesized_type"
        | "pointer_type"
        | "literal_element"
        | "type_elem"
        | "type_constraint"
            if let [inside] = node.parts()[..] =>
        {
            return expression(b, inside);
        }
        "unary_expression" if node.find("<-").is_some() => ExprKind::Each(field(b, node, "operand")),
        "unary_expression" => return field(b, node, "operand"),
        "binary_expression" if node.find("+").is_some() => ExprKind::Concat(expressions(b, node.parts()).into()),
        "variadic_argument" if let Some(inside) = node.first() => ExprKind::Spread(expression(b, inside)),
        "type_assertion_expression" => ExprKind::Cast { value: field(b, node, "operand"), to: field(b, node, "type") },
        "type_conversion_expression" => {
            let (to, value) = (field(b, node, "type"), field(b, node, "operand"));
            // `f[T](x)` parses as a conversion, and calling a type converts to it as well.
            if b.form.name_of(to).is_some() {
                let argument = b.argument(None, value);
                return b.call(to, vec![argument], false);
            }
            ExprKind::Cast { value, to }
        }
        "func_literal" | "function_type" => ExprKind::Def(function(b, DefKind::Function, node)),
        "slice_type" | "array_type" | "implicit_length_array_type" => {
            ExprKind::List([field(b, node, "element")].into())
        }
        "channel_type" => ExprKind::List([field(b, node, "value")].into()),
        "map_type" => ExprKind::Keyed(
            [Entry { key: Some(field(b, node, "key")), value: field(b, node, "value"), def: None }].into(),
        ),
        "interface_type" if node.first().is_none() => ExprKind::Other([].into()),
        "struct_type" | "interface_type" => {
            let def =
                b.define(if node.kind() == "struct_type" { DefKind::Class } else { DefKind::Interface }, None, node);
            let outer = b.enter(def);
            members(b, node);
            b.leave(outer);
            ExprKind::Def(def)
        }
        _ => ExprKind::Other(expressions(b, node.parts()).into()),
    };
    b.add(kind, node)
}

fn call(b: &mut Builder, node: Node) -> ExprId {
    let called = node.field("function").map_or("", |callee| b.source(callee));
    let callee = field(b, node, "function");
    expressions(b, node.parts_of("type_arguments"));
    let values = expressions(b, node.parts_of("arguments"));
    match (called, values.as_slice()) {
        ("make" | "new", &[to, ref sizes @ ..]) => {
            let value = b.other(sizes.to_vec(), node);
            b.add(ExprKind::Cast { value, to }, node)
        }
        ("delete", &[map, key]) => {
            let entry = b.index(map, vec![key]);
            b.statement(StmtKind::Delete(entry), line_of(node));
            b.other(Vec::new(), node)
        }
        _ => {
            let arguments = values.into_iter().map(|value| b.argument(None, value)).collect();
            b.call(callee, arguments, false)
        }
    }
}

/// `{...}` as a value of the type `stated`.
fn literal(b: &mut Builder, body: Node, stated: ExprId) -> ExprId {
    let (element, is_map) = match &b.form[stated].kind {
        ExprKind::List(element) => (element.first().copied(), false),
        ExprKind::Keyed(entries) => (entries.first().map(|entry| entry.value), true),
        _ => (None, false),
    };
    let (mut entries, mut arguments) = (Vec::new(), Vec::new());
    for item in body.parts() {
        let key = item.field("key").and_then(Syntax::first);
        let given = item.field("value").unwrap_or(item);
        let value = match given.first().filter(|inside| inside.kind() == "literal_value") {
            Some(inside) => {
                let stated = element.unwrap_or_else(|| b.other(Vec::new(), inside));
                literal(b, inside, stated)
            }
            None => expression(b, given),
        };
        match key {
            Some(name) if element.is_none() && name.kind() == "identifier" => {
                arguments.push(b.argument(Some(name), value))
            }
            None if element.is_none() => arguments.push(b.argument(None, value)),
            _ => entries.push(Entry { key: key.map(|key| expression(b, key)), value, def: None }),
        }
    }
    if element.is_none() && entries.is_empty() {
        let call = ExprKind::Call { callee: stated, arguments: arguments.into(), new: true };
        return b.add_at(call, implied(body));
    }
    entries.extend(arguments.iter().map(|argument| Entry { key: None, value: argument.value, def: None }));
    let kind = if is_map || element.is_none() {
        ExprKind::Keyed(entries.into())
    } else {
        ExprKind::List(entries.iter().map(|entry| entry.value).collect())
    };
    let value = b.add(kind, body);
    b.add(ExprKind::Cast { value, to: stated }, body)
}
