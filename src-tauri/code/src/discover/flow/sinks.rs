//! The places where a value is handed to a model.

use crate::discover::idioms::IDIOMS;
use crate::discover::program::{Call, Program, Value};
use crate::discover::spelling::spell;
use crate::discover::words;
use crate::form::{ExprKind, StmtKind};
use crate::index::{Node, Symbol};

#[derive(Clone)]
pub struct Sink {
    pub value: Node,
    /// The place to show.
    pub at: Node,
    pub what: String,
    /// The model is called here. Otherwise this is a message or a tool's result, which is meant for one.
    pub is_call: bool,
}

const MESSAGE: &str = "put into a chat message";
const RESULT: &str = "returned to a model as a tool's result";

pub fn find(program: &Program) -> Vec<Sink> {
    let (code, models) = (&program.code, &IDIOMS.models);
    let mut sinks = Vec::new();
    for call in program.outward_calls() {
        let is_call = calls_model(program, &call);
        if is_call || models.messages.has(call.name) {
            let name = if call.name.is_empty() { "this call" } else { call.name };
            let what = if is_call { format!("sent to a model by {name}") } else { MESSAGE.to_string() };
            sinks.extend(call.arguments().map(|value| Sink { value, at: call.node, what: what.clone(), is_call }));
        } else if models.tools.has(call.name) {
            let in_options = program.option(&call, |name| models.handler_keys.has(name));
            call.arguments().chain(in_options).for_each(|handler| tools_in(program, handler, &mut sinks));
        } else if program.calls_framework(&call) {
            sinks.extend(given_to_agent(program, &call));
        }
        under_keys(program, &code.named_arguments(&call), &mut sinks);
    }
    for node in code.nodes() {
        if matches!(code.kind(node), ExprKind::Keyed(_)) {
            under_keys(program, &program.entries(node), &mut sinks);
            program.tool_handler(node).into_iter().for_each(|handler| tools_in(program, handler, &mut sinks));
        } else if let Some(key) = code.name(node).filter(|name| models.context_keys.has(name))
            && let Some(StmtKind::Assign { target, value }) = program.statement(node)
            && target == node.expr
            && code.object(node).is_some_and(|object| !code.is_self(object))
        {
            under_keys(program, &[(key, node.file.node(value))], &mut sinks);
        }
    }
    for &(function, _) in &code.scopes {
        let mut decorators = code.index.def(function).decorators.iter().map(|&decorator| function.file.node(decorator));
        if decorators.any(|node| {
            code.name(code.call(node).map_or(node, |call| call.callee)).is_some_and(|name| models.tools.has(name))
        }) {
            tool_results(program, function, &mut sinks);
        }
    }
    sinks
}

fn meant_for_model(value: Node, what: &str) -> Sink {
    Sink { value, at: value, what: what.to_string(), is_call: false }
}

/// The keys of an object or a struct, or named arguments, that make a message, a tool's result or a host's context.
fn under_keys(program: &Program, entries: &[(&str, Node)], sinks: &mut Vec<Sink>) {
    let under = |entries: &[(&str, Node)], key: &str| {
        entries.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
    };
    let text = |entries: &[(&str, Node)], key: &str| program.code.text(under(entries, key)?);
    if let Some(content) = under(entries, "content") {
        if matches!(text(entries, "role"), Some("system" | "developer" | "user" | "tool")) {
            sinks.push(meant_for_model(content, MESSAGE));
        } else if under(entries, "role").is_none() {
            // The Model Context Protocol's `{ content: [{ type: "text", text }] }`.
            let parts = program.entries(content);
            let said = under(&parts, "text").filter(|_| text(&parts, "type") == Some("text"));
            sinks.extend(said.map(|said| meant_for_model(said, RESULT)));
        }
    }
    under(entries, "tools").into_iter().for_each(|tools| tools_in(program, tools, sinks));
    for &(key, value) in entries.iter().filter(|(key, _)| IDIOMS.models.context_keys.has(key)) {
        sinks.push(meant_for_model(value, &format!("given to a model's host as {key}")));
    }
}

fn given_to_agent(program: &Program, call: &Call) -> impl Iterator<Item = Sink> {
    let options = program.options(call);
    IDIOMS.models.agent_keys.iter().filter_map(move |key| {
        let &(_, value) = options.iter().find(|(name, _)| *name == key)?;
        Some(meant_for_model(value, &format!("given to an agent as {key}")))
    })
}

/// `tools` is a function, or a list of them.
fn tools_in(program: &Program, tools: Node, sinks: &mut Vec<Sink>) {
    for value in program.values_within(tools) {
        if let Value::Def(function) = value {
            tool_results(program, function, sinks);
        }
    }
}

fn tool_results(program: &Program, tool: Symbol, sinks: &mut Vec<Sink>) {
    sinks.extend(program.returned(tool).iter().map(|&value| meant_for_model(value, RESULT)));
}

fn calls_model(program: &Program, call: &Call) -> bool {
    let (code, models) = (&program.code, &IDIOMS.models);
    if call.arguments().next().is_none() {
        return false;
    }
    if !call.name.is_empty() && models.chains.iter().any(|chain| chain.ends_with(call.name)) {
        let written = code.written(call.callee);
        if models.chains.iter().any(|chain| written.strip_suffix(chain).is_some_and(|start| start.ends_with('.'))) {
            return true;
        }
    }
    let outside = code.external(call.callee).unwrap_or("");
    let method = if outside.ends_with("()") { "()" } else { outside.rsplit('.').next().unwrap_or("") };
    if models
        .libraries
        .iter()
        .any(|library| library.calls.has(method) && library.modules.hold(outside) && !outside.contains("Tokenizer"))
    {
        return true;
    }
    let texts =
        || call.positional().take(3).flat_map(|argument| spell(program, argument)).map(|spelling| spelling.text("*"));
    if models.launchers.has(outside) {
        return texts().any(|text| models.programs.has(text.rsplit('/').next().unwrap_or("")));
    }
    if IDIOMS.language.requests.has(call.name) && !matches!(call.name, "get" | "Get" | "delete") {
        return texts().any(|address| models.endpoints.iter().any(|end| address.contains(end)));
    }
    let holder = call.receiver.and_then(|receiver| code.name(receiver)).unwrap_or("");
    let is_model = |name: &str| words::stems(name).iter().any(|word| models.holders.has(word));
    models.asks.has(call.name) && is_model(holder) || call.name == "llm"
}
