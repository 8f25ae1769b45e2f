//! Short questions about expressions, over the part of the index that is neither tests nor built.

use rustc_hash::FxHashSet;

use super::paths::{is_aside, is_build_output, is_test};
use crate::discover::idioms::{IDIOMS, Names};
use crate::discover::model::{Place, Step};
use crate::form::{Argument, DefKind, ExprId, ExprKind, StmtKind};
use crate::index::{FileId, Index, Node, Referent, Symbol, Type};

/// Members and calls spelled out by [`Code::written`].
const WRITTEN_PARTS: usize = 6;

pub struct Code<'a> {
    pub index: &'a Index,
    /// Every module, class and function outside tests, with the expressions in its own body.
    pub scopes: Vec<(Symbol, Vec<Node>)>,
    /// The number of each file's first expression, and after them the count of all.
    first: Vec<usize>,
    /// For each file.
    asides: Vec<bool>,
    imports: FxHashSet<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub node: Node,
    pub callee: Node,
    /// What stands before the last dot.
    pub receiver: Option<Node>,
    /// The callee's last name, or nothing.
    pub name: &'a str,
    pub new: bool,
    arguments: &'a [Argument],
}

impl<'a> Call<'a> {
    pub fn arguments(&self) -> impl Iterator<Item = Node> + use<'a> {
        let file = self.node.file;
        self.arguments.iter().map(move |argument| file.node(argument.value))
    }

    pub fn positional(&self) -> impl Iterator<Item = Node> + use<'a> {
        let file = self.node.file;
        self.arguments.iter().filter(|argument| argument.name.is_none()).map(move |argument| file.node(argument.value))
    }
}

fn is_built(index: &Index, file: FileId) -> bool {
    let mut names = index.form(file).def_ids().map(|def| index.name(file.symbol(def)));
    is_build_output(index.path(file)) || names.any(|name| name.starts_with("__") && IDIOMS.language.emitted.has(name))
}

impl<'a> Code<'a> {
    pub fn new(index: &'a Index) -> Self {
        let asides = index.files().map(|file| is_aside(index.path(file))).collect();
        let mut code = Code { index, scopes: Vec::new(), first: vec![0], asides, imports: FxHashSet::default() };
        let is_source = |file| !is_test(index.path(file)) && !is_built(index, file);
        // A plugin may be published without its source.
        let has_source = index.files().any(|file| is_source(file) && !code.is_aside(file));
        for file in index.files() {
            code.first.push(code.count() + index.form(file).exprs.len());
            if is_source(file) || !has_source && !is_test(index.path(file)) {
                code.add(file);
            }
        }
        code
    }

    fn add(&mut self, file: FileId) {
        let form = self.index.form(file);
        let mut bodies = vec![Vec::new(); form.defs.len()];
        for expr in form.expr_ids() {
            bodies[form[expr].scope.0 as usize].push(file.node(expr));
        }
        for (def, body) in form.def_ids().zip(bodies) {
            if let DefKind::Import { module, .. } = form[def].kind {
                self.imports.insert(&form[module]);
            }
            if form[def].inner.is_none() && body.is_empty() {
                continue;
            }
            if !form
                .ancestors(def)
                .any(|outer| form[outer].kind == DefKind::Module && &form[form[outer].name] == "tests")
            {
                self.scopes.push((file.symbol(def), body));
            }
        }
    }

    pub fn is_aside(&self, file: FileId) -> bool {
        self.asides[file.0 as usize]
    }

    /// How many expressions there are.
    pub fn count(&self) -> usize {
        self.first[self.first.len() - 1]
    }

    /// An expression's place among all of them.
    pub fn number(&self, node: Node) -> usize {
        self.first[node.file.0 as usize] + node.expr.0 as usize
    }

    /// The expression with this place among all of them.
    pub fn numbered(&self, number: usize) -> Node {
        let file = self.first.partition_point(|&first| first <= number) - 1;
        FileId(file as u32).node(ExprId((number - self.first[file]) as u32))
    }

    /// Whether an expression is `self`, `this` or `super`.
    pub fn is_self(&self, node: Node) -> bool {
        match self.kind(node) {
            ExprKind::Name { binding: Some(def), .. } => {
                matches!(self.def_kind(node.file.symbol(*def)), DefKind::Receiver { .. })
            }
            kind => *kind == ExprKind::Super,
        }
    }

    /// An expression, what it is a member, element or method call of, and so on: for `a.b[c].d()`, down to `a`.
    pub fn chain(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&node| self.object(node).or_else(|| self.call(node)?.receiver))
    }

    /// An expression, and then each one that it is a part of.
    pub fn outwards(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |&node| self.index.parent(node))
    }

    /// The expressions of a function's own body.
    pub fn body_of(&self, scope: Symbol) -> &[Node] {
        self.scopes.binary_search_by_key(&scope, |(own, _)| *own).map_or(&[], |at| &self.scopes[at].1)
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.scopes.iter().flat_map(|(_, body)| body).copied()
    }

    pub fn imports(&self, modules: &Names) -> bool {
        self.imports.iter().any(|module| modules.hold(module))
    }

    pub fn kind(&self, node: Node) -> &'a ExprKind {
        &self.index.expr(node).kind
    }

    pub fn line(&self, node: Node) -> u32 {
        self.index.expr(node).at.line
    }

    /// The function, lambda, class or module whose body holds an expression.
    pub fn scope(&self, node: Node) -> Symbol {
        node.file.symbol(self.index.expr(node).scope)
    }

    pub fn def_kind(&self, symbol: Symbol) -> DefKind {
        self.index.def(symbol).kind
    }

    pub fn outer(&self, symbol: Symbol) -> Option<Symbol> {
        self.index.def(symbol).parent.map(|parent| symbol.file.symbol(parent))
    }

    pub fn body(&self, scope: Symbol) -> impl Iterator<Item = StmtKind> + use<'a> {
        self.index.def(scope).body().iter().map(|statement| statement.kind)
    }

    pub fn children(&self, node: Node) -> Vec<Node> {
        self.kind(node).children().into_iter().map(|child| node.file.node(child)).collect()
    }

    pub fn name(&self, node: Node) -> Option<&'a str> {
        self.index.form(node.file).name_of(node.expr)
    }

    pub fn text(&self, node: Node) -> Option<&'a str> {
        match self.kind(node) {
            ExprKind::Text(word) => Some(&self.index.form(node.file)[*word]),
            _ => None,
        }
    }

    /// What a member or a subscript is taken of.
    pub fn object(&self, node: Node) -> Option<Node> {
        match self.kind(node) {
            ExprKind::Member { object, .. } | ExprKind::Index { object, .. } => Some(node.file.node(*object)),
            _ => None,
        }
    }

    /// The first key of a subscript.
    pub fn key(&self, node: Node) -> Option<Node> {
        match self.kind(node) {
            ExprKind::Index { keys, .. } => keys.first().map(|key| node.file.node(*key)),
            _ => None,
        }
    }

    /// The key that an expression is the value of in an object literal.
    pub fn key_above(&self, value: Node) -> Option<&'a str> {
        let ExprKind::Keyed(entries) = self.kind(self.index.parent(value)?) else { return None };
        let entry = entries.get(entries.partition_point(|entry| entry.value < value.expr))?;
        self.text(value.file.node(entry.key?))
    }

    pub fn call(&self, node: Node) -> Option<Call<'a>> {
        let ExprKind::Call { callee, arguments, new } = self.kind(node) else { return None };
        let callee = node.file.node(*callee);
        let name = self.name(callee).unwrap_or("");
        let receiver = self.object(callee).filter(|_| !name.is_empty());
        Some(Call { node, callee, receiver, name, new: *new, arguments })
    }

    /// The call of a method on this expression.
    pub fn method_on(&self, receiver: Node) -> Option<Call<'a>> {
        let member = self.index.parent(receiver)?;
        self.call(self.index.parent(member)?).filter(|call| call.receiver == Some(receiver))
    }

    /// The call that has this expression as an argument.
    pub fn call_given(&self, argument: Node) -> Option<Call<'a>> {
        self.call(self.index.parent(argument)?).filter(|call| call.callee != argument)
    }

    pub fn named_arguments(&self, call: &Call) -> Vec<(&'a str, Node)> {
        let (file, form) = (call.node.file, self.index.form(call.node.file));
        call.arguments.iter().filter_map(|argument| Some((&form[argument.name?], file.node(argument.value)))).collect()
    }

    /// The path of something from outside the repository.
    pub fn external(&self, node: Node) -> Option<&'a str> {
        match (self.index.type_of(node), self.index.refers_to(node)) {
            (Type::External(path), _) => Some(path),
            (_, Referent::External(path)) => Some(path),
            _ => None,
        }
    }

    /// The end of a chain of members and calls as it is written, such as `self.client.chat().create`.
    pub fn written(&self, node: Node) -> String {
        let mut parts = Vec::new();
        let mut next = Some(node);
        while let Some(node) = next.filter(|_| parts.len() < WRITTEN_PARTS) {
            let call = self.call(node);
            parts.push(if call.is_some() { "()".to_string() } else { format!(".{}", self.name(node).unwrap_or("")) });
            next = call.map(|call| call.callee).or_else(|| self.object(node));
        }
        parts.reverse();
        parts.concat()
    }

    pub fn place(&self, node: Node) -> Place {
        Place { path: self.index.path(node.file).to_string(), line: self.line(node) }
    }

    pub fn place_of(&self, symbol: Symbol) -> Place {
        Place { path: self.index.path(symbol.file).to_string(), line: self.index.def(symbol).at.line.max(1) }
    }

    pub fn step(&self, node: Node, what: String) -> Step {
        let Place { path, line } = self.place(node);
        Step { path, line, what }
    }
}
