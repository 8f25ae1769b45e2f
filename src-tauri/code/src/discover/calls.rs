//! The functions of a commit and what each may run, in a form that borrows nothing.

use rustc_hash::FxHashMap;

use super::by_file::ByFile;
use super::flow::Flow;
use super::model::{Function, Receiver};
use super::program::{Program, Target};
use super::receivers;
use super::web::Handlers;
use crate::form::{DefKind, ExprKind, StmtKind};
use crate::index::{Node, Symbol};

/// A function's place in [`CallGraph::units`].
pub type UnitId = usize;

/// A function with the callbacks inside it, or the top level of a file.
pub struct Unit {
    pub function: Function,
    /// Its own name, without its class's.
    pub name: String,
    /// Of a method.
    pub class: Option<Symbol>,
    pub links: Vec<Link>,
    /// Its branches that a text picks, each with its lines.
    pub cases: Vec<(String, (u32, u32))>,
    pub is_top_level: bool,
    /// An abstract method has none.
    pub has_body: bool,
    /// A framework or the language runs it.
    pub is_entry: bool,
    /// A function of another file runs it.
    pub is_door: bool,
    pub is_uncalled: bool,
    pub sets_up: bool,
    /// It calls a model, or something that it runs does.
    pub calls_model: bool,
    /// One of its calls has more targets than are followed.
    pub too_wide: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum How {
    Calls,
    /// The receiver is unknown, and only this method has the name.
    CallsByName,
    /// Hands the function on, as a handler or a callback.
    Passes,
    /// Sends an HTTP request that the function serves.
    Requests,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub line: u32,
    pub to: UnitId,
    pub how: How,
    pub receiver: Receiver,
    /// Links of one expression are adjacent, and are alternatives.
    pub node: Node,
}

#[derive(Default)]
pub struct CallGraph {
    pub units: Vec<Unit>,
    /// The function that each callback belongs to.
    by_callback: FxHashMap<Symbol, Symbol>,
    by_symbol: ByFile<Symbol, UnitId>,
    /// By the first word of the event, command or tool that they are registered as.
    by_title: FxHashMap<String, Vec<UnitId>>,
    handlers: Handlers,
    by_path: FxHashMap<String, Vec<UnitId>>,
}

impl CallGraph {
    pub fn new(program: &Program, requests: &[(Node, Symbol)], handlers: Handlers) -> Self {
        let mut graph = CallGraph { handlers, ..CallGraph::default() };
        let mut namesakes: FxHashMap<String, usize> = FxHashMap::default();
        for &(scope, _) in program.code.scopes.iter().filter(|(scope, _)| program.unit(*scope) == *scope) {
            let mut function = program.function(scope);
            let count = namesakes.entry(function.key.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                function.key += &format!("~{count}");
            }
            graph.add(program, scope, function);
        }
        for &(scope, _) in &program.code.scopes {
            graph.by_callback.extend(Some((scope, program.unit(scope))).filter(|&(_, unit)| unit != scope));
        }
        program.code.nodes().for_each(|node| graph.link(program, node));
        for &(request, handler) in requests {
            graph.join(program, request, [(program.unit(handler), How::Requests)]);
        }
        graph.add_cases(program);
        graph
    }

    fn add_cases(&mut self, program: &Program) {
        for file in program.code.index.files() {
            let form = program.code.index.form(file);
            for case in &form.cases {
                if let Some(unit) = self.id(program.unit(file.symbol(case.scope))) {
                    self.units[unit].cases.push((form[case.label].to_string(), case.lines));
                }
            }
        }
    }

    fn add(&mut self, program: &Program, scope: Symbol, function: Function) {
        self.by_symbol.insert(scope, self.units.len());
        self.by_path.entry(function.path.clone()).or_default().push(self.units.len());
        let is_top_level = program.code.def_kind(scope) == DefKind::Module;
        let own = program.code.index.name(scope);
        let is_titled = own.is_empty() || function.name.contains(' ');
        let is_filler = |statement: StmtKind| match statement {
            StmtKind::Evaluate(value) => matches!(program.code.kind(scope.file.node(value)), ExprKind::Constant(_)),
            _ => false,
        };
        self.units.push(Unit {
            name: String::from(match (is_top_level, is_titled) {
                (true, _) => "",
                (false, true) => function.name.as_str(),
                (false, false) => own,
            }),
            function,
            class: program.code.index.owner(scope),
            links: Vec::new(),
            cases: Vec::new(),
            is_top_level,
            has_body: !program.code.body(scope).all(is_filler),
            is_entry: program.is_entry(scope),
            is_door: false,
            is_uncalled: program.is_uncalled(scope),
            sets_up: program.sets_up(scope),
            calls_model: false,
            too_wide: false,
        });
        let decorators = program
            .code
            .index
            .def(scope)
            .decorators
            .iter()
            .filter_map(|&decorator| program.code.call(scope.file.node(decorator)));
        for call in decorators {
            let name = call.positional().next().or_else(|| program.option(&call, |name| name == "name"));
            self.entitle(scope, name.and_then(|name| program.code.text(name)).unwrap_or(""));
        }
    }

    fn entitle(&mut self, function: Symbol, text: &str) {
        if let (Some(word), Some(unit)) = (text.split_whitespace().next(), self.id(function)) {
            self.by_title.entry(word.to_string()).or_default().push(unit);
        }
    }

    /// The functions that are registered under this event, command or tool.
    pub fn titled(&self, title: &str) -> &[UnitId] {
        self.by_title.get(title).map_or(&[], Vec::as_slice)
    }

    pub fn serving(&self, method: Option<&str>, address: &str) -> Option<UnitId> {
        let handler = self.handlers.serving(method, address)?;
        self.id(*self.by_callback.get(&handler).unwrap_or(&handler))
    }

    fn link(&mut self, program: &Program, node: Node) {
        let code = &program.code;
        let targets = program.targets(node);
        if !targets.is_empty() {
            let how = |target: &Target| if target.by_name { How::CallsByName } else { How::Calls };
            self.join(program, node, targets.iter().map(|target| (target.function, how(target))));
        }
        if let Some(unit) = program.too_wide(node).then(|| self.unit_of(program, node)).flatten() {
            self.units[unit].too_wide = true;
        }
        let function = match code.kind(node) {
            ExprKind::Def(lambda) => Some(node.file.symbol(*lambda)),
            _ => program.symbols(node).first().copied(),
        };
        let Some(function) =
            function.filter(|&function| matches!(code.def_kind(function), DefKind::Function | DefKind::Method))
        else {
            return;
        };
        let is_passed =
            code.index.parent(node).is_some_and(|parent| code.call(parent).is_none_or(|call| call.callee != node));
        if is_passed && program.unit(function) == function {
            self.join(program, node, [(function, How::Passes)]);
            if let Some((_, text)) = program.registration(node) {
                self.entitle(function, text);
            }
        }
    }

    fn join(&mut self, program: &Program, node: Node, functions: impl IntoIterator<Item = (Symbol, How)>) {
        let Some(from) = self.unit_of(program, node) else { return };
        let (line, receiver) = (program.code.line(node), receivers::of(program, node));
        for (function, how) in functions {
            // A callback belongs to the function that it is written in, whoever runs it.
            if let Some(to) = self.id(function).filter(|&to| to != from) {
                self.units[to].is_door |= node.file != function.file;
                self.units[from].links.push(Link { line, to, how, receiver, node });
            }
        }
    }

    /// Until this has run, no unit counts as calling a model.
    pub fn mark_model_callers(&mut self, program: &Program, flow: &Flow) {
        let mut callers = vec![Vec::new(); self.units.len()];
        for (from, unit) in self.units.iter().enumerate() {
            unit.links.iter().for_each(|link| callers[link.to].push(from));
        }
        let mut waiting: Vec<UnitId> =
            flow.model_calls.iter().filter_map(|&call| self.unit_of(program, call)).collect();
        while let Some(unit) = waiting.pop() {
            self.units[unit].calls_model = true;
            waiting.append(&mut callers[unit]);
        }
    }

    pub fn unit_of(&self, program: &Program, node: Node) -> Option<UnitId> {
        self.id(program.unit_of(node))
    }

    pub fn id(&self, function: Symbol) -> Option<UnitId> {
        self.by_symbol.get(&function).copied()
    }

    pub fn in_file(&self, path: &str) -> &[UnitId] {
        self.by_path.get(path).map_or(&[], Vec::as_slice)
    }

    /// The innermost function around a line.
    pub fn at(&self, path: &str, line: u32) -> Option<UnitId> {
        let around = self.in_file(path).iter().copied().filter(|&unit| {
            let (first, last) = self.units[unit].function.lines;
            (first..=last).contains(&line)
        });
        around.max_by_key(|&unit| (self.units[unit].function.lines.0, unit))
    }
}
