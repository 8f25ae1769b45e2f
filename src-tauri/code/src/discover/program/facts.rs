//! Lists, for each definition, what is assigned to it and where it is used; and names functions.

use super::{Call, Program};
use crate::discover::idioms::IDIOMS;
use crate::discover::limits::{HELPER_CALLERS, SPELLINGS};
use crate::discover::model::Function;
use crate::form::{DefKind, ExprKind, StmtKind};
use crate::index::{Node, Symbol};

/// Characters kept of the text that a handler is registered under.
const TITLE_LENGTH: usize = 60;

impl<'a> Program<'a> {
    pub(super) fn gather(&mut self) {
        for node in self.code.nodes().collect::<Vec<_>>() {
            self.gather_expression(node);
        }
        for number in 0..self.code.scopes.len() {
            let scope = self.code.scopes[number].0;
            for statement in self.code.body(scope) {
                self.gather_statement(scope, statement);
            }
        }
        self.titled =
            self.lambdas.iter().map(|(&lambda, _)| lambda).filter(|&lambda| self.title(lambda).is_some()).collect();
    }

    fn gather_expression(&mut self, node: Node) {
        for &symbol in self.values.symbols(&self.code, node) {
            self.uses.entry(symbol).or_default().push(node);
        }
        if let ExprKind::Def(def) = self.code.kind(node) {
            self.lambdas.insert(node.file.symbol(*def), node);
        }
        for target in self.values.targets.list(node) {
            self.callers.entry(target.function).or_default().push(node);
        }
        let Some(call) = self.code.call(node) else { return };
        self.calls.push(node);
        if self.is_outward(node) {
            self.outward.push(call);
        }
        self.declare_option(&call);
        for &(field, value) in self.values.bindings.list(node) {
            if self.code.def_kind(field) == DefKind::Field {
                self.assigned.entry(field).or_default().push(value);
            }
        }
        let Some(receiver) = call.receiver.filter(|_| self.targets(node).is_empty()) else { return };
        for argument in call.positional() {
            if let ExprKind::Def(lambda) = self.code.kind(argument)
                && let Some(&parameter) = self.code.index.def(node.file.symbol(*lambda)).parameters().first()
            {
                let is_listing = IDIOMS.files.iter().any(|idiom| idiom.lists.has(call.name));
                self.fed.entry(node.file.symbol(parameter)).or_default().push(if is_listing { node } else { receiver });
            }
        }
    }

    fn gather_statement(&mut self, scope: Symbol, statement: StmtKind) {
        let at = |expr| scope.file.node(expr);
        match statement {
            StmtKind::Assign { target, value } | StmtKind::Augment { target, value } => {
                self.statements.insert(at(target), statement);
                self.statements.insert(at(value), statement);
                if matches!(statement, StmtKind::Assign { .. }) {
                    self.assign_option(at(target), at(value));
                    for &symbol in self.values.symbols(&self.code, at(target)) {
                        self.assigned.entry(symbol).or_default().push(at(value));
                    }
                }
            }
            StmtKind::Return(value) | StmtKind::Yield(value) => {
                self.statements.insert(at(value), statement);
                self.returned.entry(scope).or_default().push(at(value));
            }
            StmtKind::Evaluate(value) | StmtKind::Delete(value) => {
                self.statements.entry(at(value)).or_insert(statement);
            }
        }
    }

    /// The values that a variable may have where it is used: the last one before, and those that a branch may leave.
    pub fn latest(&self, variable: Symbol, used: Node) -> Vec<Node> {
        let code = &self.code;
        let all = self.assigned(variable);
        if all.first().is_none_or(|&first| code.scope(first) != code.scope(used)) {
            return all.iter().take(SPELLINGS).copied().collect();
        }
        let conditional = &code.index.form(used.file).conditional;
        let mut latest = Vec::new();
        for &value in all[..all.partition_point(|&value| value < used)].iter().rev().take(SPELLINGS) {
            latest.push(value);
            let branch = conditional.binary_search_by_key(&value.expr, |&(value, _)| value);
            if !branch.is_ok_and(|at| conditional[at].1 <= used.expr) {
                break;
            }
        }
        latest
    }

    /// The variable or field that an expression, or one around it, is assigned to.
    pub fn holder(&self, value: Node) -> Option<Symbol> {
        self.code.outwards(value).find_map(|node| match self.statement(node) {
            Some(StmtKind::Assign { target, value }) if value == node.expr => {
                self.symbols(node.file.node(target)).first().copied()
            }
            _ => None,
        })
    }

    /// The call that a function is handed to, and the text that it is registered under there: `on("turn_end", f)`,
    /// `command("add").action(f)`, `AddTool(NewTool("recall"), f)`, `registerTool({ name: "recall", execute: f })` or
    /// `recall: tool({ execute: f })`. An object that describes a tool needs no call.
    pub fn registration(&self, function: Node) -> Option<(&'a str, &'a str)> {
        let (code, language) = (&self.code, &IDIOMS.language);
        let options = code.index.parent(function).filter(|&parent| matches!(code.kind(parent), ExprKind::Keyed(_)));
        let Some(call) = code.call_given(options.unwrap_or(function)) else {
            let tool = options.filter(|&options| self.tool_handler(options) == Some(function))?;
            let stated = self.entries(tool).into_iter().find(|(key, _)| *key == "name");
            return Some(("tool", stated.and_then(|(_, name)| code.text(name)).or_else(|| self.label(tool))?));
        };
        let first_text = |call: Call| code.text(call.positional().next()?);
        let stated =
            self.option(&call, |name| matches!(name, "name" | "id" | "Name" | "Use")).and_then(|name| code.text(name));
        let commands = code.chain(call.node).filter_map(|node| code.call(node)).filter(|call| call.name == "command");
        let described =
            call.positional().next().and_then(|first| code.call(first)).filter(|_| IDIOMS.models.tools.has(call.name));
        let text = first_text(call)
            .or(stated)
            .or_else(|| described.into_iter().chain(commands).find_map(first_text))
            .or_else(|| self.label(call.node).filter(|_| IDIOMS.models.tools.has(call.name)))?;
        let is_callback = language.events.has(text)
            || language.same_text.has(call.name)
            || language.adds.has(call.name) && !language.serves.has(call.name);
        (!is_callback).then_some((call.name, text))
    }

    /// The key or the variable that an expression is the whole value of.
    fn label(&self, value: Node) -> Option<&'a str> {
        match self.statement(value) {
            Some(StmtKind::Assign { target, .. }) => self.code.name(value.file.node(target)),
            _ => self.code.key_above(value),
        }
    }

    /// The function of an object that describes a tool: `{ description, parameters, execute }`.
    pub fn tool_handler(&self, literal: Node) -> Option<Node> {
        let (entries, models) = (self.entries(literal), &IDIOMS.models);
        let under = |wanted: &dyn Fn(&str) -> bool| entries.iter().find(|(key, _)| wanted(key)).map(|entry| entry.1);
        under(&|key| key == "description")?;
        under(&|key| models.schema_keys.has(key))?;
        under(&|key| models.handler_keys.has(key))
    }

    fn title(&self, lambda: Symbol) -> Option<String> {
        let (call, text) = self.registration(self.lambda(lambda)?)?;
        Some(format!("{call} {}", text.chars().take(TITLE_LENGTH).collect::<String>()))
    }

    /// The function that a reader would say a scope belongs to: a mere callback is part of the function around it.
    pub fn unit(&self, scope: Symbol) -> Symbol {
        let stands_alone = |&scope: &Symbol| {
            let kind = self.code.def_kind(scope);
            kind == DefKind::Module
                || kind.is_function() && (!self.code.index.name(scope).is_empty() || self.titled.contains(&scope))
        };
        std::iter::successors(Some(scope), |&scope| self.code.outer(scope)).find(stands_alone).unwrap_or(scope)
    }

    pub fn unit_of(&self, node: Node) -> Symbol {
        self.unit(self.code.scope(node))
    }

    pub fn function(&self, unit: Symbol) -> Function {
        let (index, def) = (self.code.index, self.code.index.def(unit));
        let is_nameless = index.name(unit).is_empty() || IDIOMS.models.handler_keys.has(index.name(unit));
        let title = self.title(unit).filter(|_| is_nameless);
        let name = title.unwrap_or_else(|| index.qualified_name(unit));
        let path = index.path(unit.file).to_string();
        Function { key: format!("{path}#{name}"), name, path, line: def.at.line.max(1), lines: def.lines }
    }

    /// Whether a definition outlives a call: a field, or a variable at the top of its file.
    pub fn is_lasting(&self, symbol: Symbol) -> bool {
        match self.code.def_kind(symbol) {
            DefKind::Field => true,
            DefKind::Variable => {
                self.code.outer(symbol).is_some_and(|outer| self.code.def_kind(outer) == DefKind::Module)
            }
            _ => false,
        }
    }

    /// Whether this is a parameter that callers give different variables.
    pub fn is_shared(&self, parameter: Symbol) -> bool {
        let function = self.code.outer(parameter).filter(|_| self.code.def_kind(parameter) == DefKind::Parameter);
        let calls = function.into_iter().flat_map(|function| self.callers(function)).take(HELPER_CALLERS);
        let given = calls.flat_map(|&call| self.bindings(call)).filter(|(bound, _)| *bound == parameter);
        let mut variables = given.map(|&(_, argument)| self.symbols(argument).first());
        variables.next().is_some_and(|first| variables.any(|variable| variable != first))
    }

    /// Whether a function runs only to set an object up.
    pub fn sets_up(&self, unit: Symbol) -> bool {
        let is_go_constructor = || {
            let name = self.code.index.name(unit).strip_prefix("New");
            self.code.def_kind(unit) == DefKind::Function
                && name.is_some_and(|rest| !rest.starts_with(char::is_lowercase))
                && self.code.index.path(unit.file).ends_with(".go")
        };
        self.code.def_kind(unit) == DefKind::Constructor
            || is_go_constructor()
            || matches!(self.code.index.name(unit), "__post_init__" | "model_post_init" | "init")
    }

    /// Whether a framework or the language calls a function, as far as its declaration shows.
    pub fn is_entry(&self, unit: Symbol) -> bool {
        let (index, name) = (self.code.index, self.code.index.name(unit));
        let is_registration = |decorator: Node| {
            let named = self.code.call(decorator).map_or(decorator, |call| call.callee);
            !matches!(self.code.name(named), Some("staticmethod" | "classmethod" | "property" | "abstractmethod"))
        };
        self.code.def_kind(unit) == DefKind::Module
            || self.callers(unit).is_empty() && self.lambda(unit).is_some_and(|lambda| index.parent(lambda).is_some())
            || matches!(name, "" | "default" | "main" | "init" | "GET" | "POST" | "PUT" | "PATCH" | "DELETE")
            || self.callers(unit).is_empty()
                && index.def(unit).decorators.iter().any(|&decorator| is_registration(unit.file.node(decorator)))
    }

    pub fn is_uncalled(&self, unit: Symbol) -> bool {
        let is_implicit = self.code.index.name(unit).starts_with("__");
        self.callers(unit).is_empty() && self.uses(unit).is_empty() && !is_implicit && !self.is_entry(unit)
    }
}
