//! Follows an expression back through variables, fields and calls to the strings that it is made of.

use std::cmp::Reverse;

use super::{Piece, Spelling};
use crate::discover::limits::{SPELLING_DEPTH, SPELLING_PIECES, SPELLING_STEPS, SPELLINGS};
use crate::discover::program::Program;
use crate::form::{DefKind, ExprKind};
use crate::index::{Node, Symbol};

pub(super) type Spellings<'a> = Vec<Spelling<'a>>;

pub struct Speller<'a, 'p> {
    pub(super) program: &'p Program<'a>,
    /// The calls that are taken to be running. The last is that of the function being read.
    running: Vec<Node>,
    /// The uses of fields and keys whose values are being sought, outermost first. Each is known by its first value.
    fields: Vec<(Node, Node)>,
    /// The first values of those that were met again on the way, as a value rests on its own field or key.
    rings: Vec<Node>,
    depth: usize,
    steps_left: usize,
}

pub(super) fn one(piece: Piece) -> Spellings {
    vec![Spelling(vec![piece])]
}

impl<'a, 'p> Speller<'a, 'p> {
    /// `callers` lead to the expression's function, innermost first.
    pub fn new(program: &'p Program<'a>, callers: &[Node]) -> Self {
        Speller {
            program,
            running: callers.iter().rev().copied().collect(),
            fields: Vec::new(),
            rings: Vec::new(),
            depth: 0,
            steps_left: SPELLING_STEPS,
        }
    }

    pub fn spell(&mut self, node: Node) -> Spellings<'a> {
        if self.depth == SPELLING_DEPTH || self.steps_left == 0 {
            return one(Piece::Unknown);
        }
        self.steps_left -= 1;
        self.depth += 1;
        let spellings = self.expression(node);
        self.depth -= 1;
        spellings
    }

    fn expression(&mut self, node: Node) -> Spellings<'a> {
        let code = &self.program.code;
        if let Some(text) = code.text(node) {
            return one(Piece::Text(text, node));
        }
        if let Some(call) = code.call(node) {
            return self.call(&call);
        }
        match code.kind(node) {
            ExprKind::Name { .. } | ExprKind::Member { .. } => self.named(node),
            ExprKind::Concat(_) => self.concatenated(node),
            ExprKind::Either(_) | ExprKind::List(_) => self.any_of(&code.children(node)),
            ExprKind::Each(inner)
            | ExprKind::Entered(inner)
            | ExprKind::Spread(inner)
            | ExprKind::Cast { value: inner, .. } => self.spell(node.file.node(*inner)),
            ExprKind::Part { of, position } => self.part(node.file.node(*of), *position as usize),
            ExprKind::Index { .. } => match code.key(node).filter(|&key| code.text(key).is_some()) {
                Some(key) => self.undeclared(node, key),
                None => one(Piece::Unknown),
            },
            _ => one(Piece::Unknown),
        }
    }

    /// One of the values that a call returns together.
    fn part(&mut self, of: Node, position: usize) -> Spellings<'a> {
        let program = self.program;
        let own = |&returned: &Node| match program.code.kind(returned) {
            ExprKind::List(parts) => Some(returned.file.node(*parts.get(position)?)),
            _ => None,
        };
        let returned = program.targets(of).iter().flat_map(|target| program.returned(target.function));
        let parts: Vec<Node> = returned.filter_map(own).take(SPELLINGS).collect();
        // Go returns an error beside a path, which is spelled as the whole call is.
        if parts.is_empty() || position == 0 && program.code.index.path(of.file).ends_with(".go") {
            return if position == 0 { self.spell(of) } else { one(Piece::Unknown) };
        }
        self.running.push(of);
        let spellings = self.any_of(&parts);
        self.running.pop();
        spellings
    }

    pub(super) fn any_of(&mut self, nodes: &[Node]) -> Spellings<'a> {
        let mut all = Vec::new();
        for &node in nodes.iter().take(SPELLINGS) {
            let rings = self.rings.len();
            let spellings = self.spell(node);
            if self.rings.len() == rings {
                all.extend(spellings);
            }
        }
        most_telling(all)
    }

    /// The end of a path names it, so the parts are read from the end, and only one of them may vary.
    pub(super) fn joined(&mut self, parts: &[Node], separator: Option<Node>) -> Spellings<'a> {
        let mut whole = vec![Spelling::default()];
        for (number, &part) in parts.iter().enumerate().rev() {
            let mut starts = self.spell(part);
            if whole.len() > 1 && starts.len() > 1 {
                starts = one(Piece::Unknown);
            }
            let slash = separator.filter(|_| number + 1 < parts.len()).map(|node| Piece::Text("/", node));
            let join = |start: &Spelling<'a>, end: &Spelling<'a>| {
                Spelling(start.0.iter().chain(&slash).chain(&end.0).take(SPELLING_PIECES).copied().collect())
            };
            whole = starts.iter().flat_map(|start| whole.iter().map(|end| join(start, end))).collect();
        }
        whole
    }

    fn named(&mut self, node: Node) -> Spellings<'a> {
        let (program, code) = (self.program, &self.program.code);
        let Some(&symbol) = program.symbols(node).first() else {
            return if code.object(node).is_some() { self.undeclared(node, node) } else { one(Piece::Unknown) };
        };
        let spellings = match code.def_kind(symbol) {
            DefKind::Parameter | DefKind::Rest => return self.parameter(symbol, node),
            DefKind::Variable if !program.is_lasting(symbol) => return self.any_of(&program.latest(symbol, node)),
            DefKind::Variable => self.any_of(&program.latest(symbol, node)),
            DefKind::Key => self.any_of(&self.defaults(symbol)),
            DefKind::Property => self.result(node, symbol),
            DefKind::Field if program.assigned(symbol).is_empty() => return self.undeclared(node, node),
            DefKind::Field => self.field(symbol, node),
            _ => return one(Piece::Unknown),
        };
        let says_nothing = |spelling: &Spelling| {
            !spelling.has_words() && spelling.asks().is_none() && (spelling.0.len() == 1 || spelling.held().is_none())
        };
        if spellings.iter().all(says_nothing) { one(Piece::Held(node)) } else { spellings }
    }

    /// A member that nothing is assigned to: a key of an object that is written elsewhere, or a command-line option.
    fn undeclared(&mut self, member: Node, name: Node) -> Spellings<'a> {
        let spellings = self.kept_in(member, self.program.given_to_member(member));
        if spellings.iter().any(Spelling::has_words) { spellings } else { one(Piece::Held(name)) }
    }

    fn defaults(&self, symbol: Symbol) -> Vec<Node> {
        self.program.code.index.def(symbol).values.iter().map(|&value| symbol.file.node(value)).collect()
    }

    /// The arguments that a call gives a parameter. Only a rest parameter has several.
    fn given(&self, call: Node, parameter: Symbol) -> Vec<Node> {
        let bindings = self.program.bindings(call).iter();
        bindings.filter(|(bound, _)| *bound == parameter).map(|&(_, argument)| argument).collect()
    }

    fn parameter(&mut self, parameter: Symbol, used: Node) -> Spellings<'a> {
        if !self.program.fed(parameter).is_empty() {
            return self.any_of(self.program.fed(parameter));
        }
        let passed = self.passed(parameter);
        if passed.iter().any(Spelling::has_words) {
            return passed;
        }
        // `if path is None: path = DEFAULT`.
        let mut replaced = self.any_of(&self.program.latest(parameter, used));
        replaced.retain(Spelling::has_words);
        most_telling([replaced, passed].concat())
    }

    fn passed(&mut self, parameter: Symbol) -> Spellings<'a> {
        let program = self.program;
        let Some(function) = program.code.outer(parameter) else { return one(Piece::Unknown) };
        let mut defaults = self.defaults(parameter);
        defaults.retain(|value| !program.assigned(parameter).contains(value));
        let default = self.any_of(&defaults);

        let runs_it = |call: &mut Node| program.targets(*call).iter().any(|target| target.function == function);
        if let Some(call) = self.running.pop_if(runs_it) {
            let given = self.given(call, parameter);
            let spellings = if given.is_empty() { as_fallback(default) } else { self.joined(&given, Some(call)) };
            self.running.push(call);
            return spellings;
        }
        if self.fields.is_empty() {
            return most_telling([as_fallback(default), one(Piece::Argument(function))].concat());
        }
        let calls = program.callers(function).iter().take(SPELLINGS * 2);
        let arguments = calls.flat_map(|&call| self.given(call, parameter)).collect();
        let given = self.of_all_objects(arguments);
        if default.iter().any(Spelling::has_words) && !given.iter().any(Spelling::has_words) {
            as_fallback(default)
        } else {
            given
        }
    }

    fn field(&mut self, field: Symbol, used: Node) -> Spellings<'a> {
        self.kept_in(used, self.program.assigned(field).iter().take(SPELLINGS * 2).copied().collect())
    }

    /// Spells the values that other calls than the running ones have left in a member.
    fn kept_in(&mut self, member: Node, values: Vec<Node>) -> Spellings<'a> {
        let Some(&first) = values.first() else { return one(Piece::Unknown) };
        if self.fields.iter().any(|&(_, outer)| outer == first) {
            self.rings.push(first);
            return one(Piece::Unknown);
        }
        let running = std::mem::take(&mut self.running);
        self.fields.push((member, first));
        let spellings = self.of_all_objects(values);
        self.fields.pop();
        self.rings.retain(|&ring| ring != first);
        self.running = running;
        spellings
    }

    /// What a field is, of the values that its objects are given. If they are given different names, it has none.
    fn of_all_objects(&mut self, mut values: Vec<Node>) -> Spellings<'a> {
        let code = &self.program.code;
        let (used, _) = self.fields[0];
        if !code.is_aside(used.file) {
            values.retain(|value| !code.is_aside(value.file));
        }
        let mut spellings = self.any_of(&values);
        let end = |spelling: &Spelling| spelling.text("*").rsplit('/').next().map(String::from);
        if spellings.iter().all(|spelling| end(spelling) == end(&spellings[0])) {
            spellings.truncate(1);
            return spellings;
        }
        let is_per_object = values.len() > 1 && values.iter().any(|&value| code.call_given(value).is_some());
        if is_per_object { one(Piece::Held(used)) } else { spellings }
    }

    pub(super) fn result(&mut self, call: Node, function: Symbol) -> Spellings<'a> {
        self.running.push(call);
        let spellings = self.any_of(self.program.returned(function));
        self.running.pop();
        spellings
    }
}

fn as_fallback(mut all: Spellings) -> Spellings {
    for spelling in &mut all {
        if let [Piece::Text(text, node)] = spelling.0[..] {
            spelling.0[0] = Piece::Fallback(text, node);
        }
    }
    all
}

/// Drops the spellings that say less than the others. One always remains.
fn most_telling(mut all: Spellings) -> Spellings {
    let tells = |spelling: &Spelling| spelling.has_words() || spelling.asks().is_some();
    if !all.iter().any(tells) {
        let fullest = all
            .into_iter()
            .filter(|spelling| spelling.held().is_some())
            .min_by_key(|spelling| Reverse(spelling.0.len()));
        return fullest.map_or_else(|| one(Piece::Unknown), |held| vec![held]);
    }
    if !all.iter().all(tells) {
        all = as_fallback(all);
    }
    all.retain(tells);
    all.dedup();
    all.truncate(SPELLINGS);
    all
}
