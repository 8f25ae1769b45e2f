//! Which expression's value goes into which. A variable is a vertex too, and a function is the vertex of its result.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::discover::by_file::ByFile;
use crate::discover::idioms::IDIOMS;
use crate::discover::program::{Call, Program};
use crate::form::{DefKind, ExprKind, StmtKind};
use crate::index::{Node, Symbol};

/// Expressions come first, by their number.
pub type Vertex = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// Within a function.
    Along,
    /// From an argument to a parameter.
    Given,
    /// From a function's result to one of its calls.
    Returned,
    /// Into a field or a top-level variable.
    Kept,
    /// Into a comparison, a sum or a look-up, which it decides without passing on its content.
    Decides,
}

/// For each vertex, its edges in one direction.
struct Edges {
    starts: Vec<u32>,
    ends: Vec<(Vertex, Pass)>,
}

impl Edges {
    fn new(count: usize, edges: impl Iterator<Item = (Vertex, Vertex, Pass)> + Clone) -> Self {
        let mut starts = vec![0_u32; count + 2];
        edges.clone().for_each(|(from, ..)| starts[from as usize + 2] += 1);
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut ends = vec![(0, Pass::Along); starts[count + 1] as usize];
        for (from, to, pass) in edges {
            let next = &mut starts[from as usize + 1];
            ends[*next as usize] = (to, pass);
            *next += 1;
        }
        Edges { starts, ends }
    }

    fn of(&self, vertex: Vertex) -> &[(Vertex, Pass)] {
        &self.ends[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}

pub struct Graph {
    expressions: usize,
    symbols: Vec<Symbol>,
    forward: Edges,
    backward: Edges,
}

impl Graph {
    /// The result of each of `lookups` holds nothing of its arguments.
    pub fn new(program: &Program, lookups: &FxHashSet<Node>, requests: &[(Node, Symbol)]) -> Self {
        let mut builder =
            Builder { program, lookups, symbols: Vec::new(), vertices: ByFile::default(), edges: Vec::new() };
        program.code.nodes().for_each(|node| builder.expression(node));
        for (scope, _) in &program.code.scopes {
            program.code.body(*scope).for_each(|statement| builder.statement(*scope, statement));
        }
        requests.iter().for_each(|&(request, handler)| builder.request(request, handler));
        builder.pass_through_calls();
        let (count, edges) = (builder.count(), builder.edges.iter().copied());
        let (forward, backward) =
            (Edges::new(count, edges.clone()), Edges::new(count, edges.map(|(from, to, pass)| (to, from, pass))));
        Graph { expressions: program.code.count(), symbols: builder.symbols, forward, backward }
    }

    pub fn of(program: &Program, node: Node) -> Vertex {
        program.code.number(node) as Vertex
    }

    pub fn node(&self, program: &Program, vertex: Vertex) -> Option<Node> {
        ((vertex as usize) < self.expressions).then(|| program.code.numbered(vertex as usize))
    }

    pub fn symbol(&self, vertex: Vertex) -> Option<Symbol> {
        Some(self.symbols[(vertex as usize).checked_sub(self.expressions)?])
    }

    pub fn after(&self, vertex: Vertex) -> &[(Vertex, Pass)] {
        self.forward.of(vertex)
    }

    pub fn before(&self, vertex: Vertex) -> &[(Vertex, Pass)] {
        self.backward.of(vertex)
    }
}

struct Builder<'a, 'p> {
    program: &'p Program<'a>,
    lookups: &'p FxHashSet<Node>,
    symbols: Vec<Symbol>,
    vertices: ByFile<Symbol, Vertex>,
    edges: Vec<(Vertex, Vertex, Pass)>,
}

impl Builder<'_, '_> {
    fn count(&self) -> usize {
        self.program.code.count() + self.symbols.len()
    }

    fn vertex(&mut self, symbol: Symbol) -> Vertex {
        let next = self.count() as Vertex;
        *self.vertices.entry(symbol).or_insert_with(|| {
            self.symbols.push(symbol);
            next
        })
    }

    fn along(&mut self, from: Node, to: Node) {
        self.edges.push((Graph::of(self.program, from), Graph::of(self.program, to), Pass::Along));
    }

    fn decides(&mut self, from: Node, to: Node) {
        self.edges.push((Graph::of(self.program, from), Graph::of(self.program, to), Pass::Decides));
    }

    fn put(&mut self, from: Node, to: Symbol, pass: Pass) {
        let edge = (Graph::of(self.program, from), self.vertex(to), pass);
        self.edges.push(edge);
    }

    fn take(&mut self, from: Symbol, to: Node, pass: Pass) {
        let edge = (self.vertex(from), Graph::of(self.program, to), pass);
        self.edges.push(edge);
    }

    fn is_variable(&self, symbol: Symbol) -> bool {
        matches!(
            self.program.code.def_kind(symbol),
            DefKind::Field | DefKind::Variable | DefKind::Parameter | DefKind::Rest
        )
    }

    /// Puts a value into a variable, or into whatever holds the member or element that `target` is.
    fn fill(&mut self, target: Node, value: Node) {
        let program = self.program;
        let is_opening = matches!(program.code.kind(value), ExprKind::Entered(_));
        let mut is_kept = false;
        for part in program.code.chain(target) {
            for &symbol in program.symbols(part) {
                if !self.is_variable(symbol) {
                    continue;
                }
                // A query goes into the cursor that is open, and comes out as its rows.
                if let Some(opened) = open_handle(program, symbol, part).filter(|_| !is_opening) {
                    self.along(value, opened);
                }
                if !program.is_lasting(symbol) {
                    self.put(value, symbol, Pass::Along);
                } else if !is_kept {
                    self.put(value, symbol, Pass::Kept);
                }
            }
            is_kept |= program.symbols(part).iter().any(|&symbol| program.is_lasting(symbol));
        }
    }

    fn statement(&mut self, scope: Symbol, statement: StmtKind) {
        let at = |expr| scope.file.node(expr);
        match statement {
            // Go's error comes back beside what was read, and holds none of it.
            StmtKind::Assign { target, .. } if self.program.code.name(at(target)) == Some("err") => {}
            StmtKind::Assign { target, value } | StmtKind::Augment { target, value } => {
                self.fill(at(target), at(value))
            }
            StmtKind::Return(value) | StmtKind::Yield(value) => self.put(at(value), scope, Pass::Along),
            StmtKind::Evaluate(_) | StmtKind::Delete(_) => {}
        }
    }

    fn expression(&mut self, node: Node) {
        let (program, code) = (self.program, &self.program.code);
        for &symbol in program.symbols(node) {
            if let Some(opened) = open_handle(program, symbol, node) {
                self.along(opened, node);
            } else if self.is_variable(symbol) {
                self.take(symbol, node, Pass::Along);
            }
        }
        for target in program.targets(node) {
            self.take(target.function, node, Pass::Returned);
        }
        if let Some(call) = code.call(node) {
            return self.call(&call);
        }
        match code.kind(node) {
            ExprKind::Member { .. } if code.name(node).is_some_and(|name| IDIOMS.language.measures.has(name)) => {}
            ExprKind::Member { object, .. } | ExprKind::Index { object, .. } | ExprKind::Cast { value: object, .. } => {
                self.along(node.file.node(*object), node);
                code.key(node).into_iter().for_each(|key| self.decides(key, node));
            }
            // Of comparisons, arithmetic and the like, only `wanted && text` passes content on.
            ExprKind::Other(_) => {
                for child in code.children(node) {
                    let is_text = matches!(code.kind(child), ExprKind::Concat(_));
                    if is_text { self.along(child, node) } else { self.decides(child, node) }
                }
            }
            _ => code.children(node).into_iter().for_each(|child| self.along(child, node)),
        }
    }

    fn call(&mut self, call: &Call) {
        let (program, code, language) = (self.program, &self.program.code, &IDIOMS.language);
        for &(receiver, argument) in program.bindings(call.node) {
            let is_field = code.def_kind(receiver) == DefKind::Field;
            self.put(argument, receiver, if is_field { Pass::Kept } else { Pass::Given });
            if is_field {
                self.along(argument, call.node);
            } else if code.outer(receiver).is_some_and(|function| program.unit(function) != function) {
                // `each(row)` hands a row back to the function that wrote the callback, as a result would.
                self.put(argument, receiver, Pass::Returned);
            }
        }
        if language.measures.has(call.name) || language.prints.has(call.name) {
            return;
        }
        if let (Some(state), Some(value)) = (state_set_by(program, call), call.positional().next()) {
            match code.kind(value) {
                ExprKind::Def(update) => self.take(value.file.symbol(*update), state, Pass::Along),
                _ => self.along(value, state),
            }
        }
        // What a method returns of an object that was read, was read.
        self.along(call.callee, call.node);
        if !program.is_outward(call.node) {
            return;
        }
        let is_lookup = self.lookups.contains(&call.node) || call.receiver.is_some() && language.takes.has(call.name);
        for (number, argument) in call.arguments().enumerate() {
            if let ExprKind::Def(lambda) = code.kind(argument) {
                self.callback(call, argument.file.symbol(*lambda));
            } else if let (Some(receiver), Some(&function)) = (call.receiver, program.symbols(argument).first())
                && code.def_kind(function).is_function()
            {
                // `rows.map(describe)`.
                if let Some(&parameter) = code.index.def(function).parameters().first() {
                    self.put(receiver, function.file.symbol(parameter), Pass::Given);
                }
            }
            if !is_lookup || number > 0 && language.takes.has(call.name) || is_query(program, argument) {
                self.along(argument, call.node);
            } else {
                self.decides(argument, call.node);
            }
            if let Some(receiver) = call.receiver {
                if language.adds.has(call.name) || language.fills_receiver.has(call.name) {
                    self.fill(receiver, argument);
                }
                if language.fills_arguments.has(call.name) {
                    self.fill(argument, receiver);
                }
            }
        }
        let mut arguments = call.positional();
        if let Some(first) = arguments.next() {
            if language.fills_first.has(call.name) {
                arguments.for_each(|argument| self.fill(first, argument));
            } else if language.fills_arguments.has(call.name) {
                arguments.for_each(|argument| self.fill(argument, first));
            }
        }
    }

    /// What is sent over HTTP arrives in some parameter of the handler, whose result comes back.
    fn request(&mut self, request: Node, handler: Symbol) {
        let code = &self.program.code;
        for argument in code.call(request).iter().flat_map(Call::arguments) {
            for &parameter in code.index.def(handler).parameters() {
                self.put(argument, handler.file.symbol(parameter), Pass::Given);
            }
        }
        self.take(handler, request, Pass::Returned);
    }

    fn callback(&mut self, call: &Call, lambda: Symbol) {
        let parameters = self.program.code.index.def(lambda).parameters();
        if let Some(receiver) = call.receiver {
            parameters
                .iter()
                .take(2)
                .for_each(|&parameter| self.put(receiver, lambda.file.symbol(parameter), Pass::Along));
        }
        self.take(lambda, call.node, Pass::Along);
    }

    /// Joins an argument to its call's result wherever the function may return what it is given.
    fn pass_through_calls(&mut self) {
        let (program, count) = (self.program, self.count());
        let backward = Edges::new(count, self.edges.iter().map(|&(from, to, pass)| (to, from, pass)));
        let is_result =
            |symbol: Symbol| program.code.def_kind(symbol).is_function() && !program.callers(symbol).is_empty();
        let mut waiting: Vec<Vertex> = self
            .symbols
            .iter()
            .filter(|&&symbol| is_result(symbol))
            .filter_map(|symbol| self.vertices.get(symbol).copied())
            .collect();
        let mut returned = vec![false; count];
        let mut joined: FxHashMap<Vertex, Vec<Vertex>> = FxHashMap::default();
        while let Some(vertex) = waiting.pop() {
            if std::mem::replace(&mut returned[vertex as usize], true) {
                continue;
            }
            waiting.extend(joined.remove(&vertex).unwrap_or_default());
            for &(from, pass) in backward.of(vertex) {
                if pass == Pass::Along {
                    waiting.push(from);
                } else if pass == Pass::Given
                    && let Some(call) = program.code.index.parent(program.code.numbered(from as usize))
                {
                    let call = Graph::of(program, call);
                    self.edges.push((from, call, Pass::Along));
                    if returned[call as usize] {
                        waiting.push(from)
                    } else {
                        joined.entry(call).or_default().push(from)
                    }
                }
            }
        }
    }
}

/// The `useState()` of `const [notes, setNotes] = useState()`, for a call of `setNotes`.
fn state_set_by(program: &Program, call: &Call) -> Option<Node> {
    let &[setter] = program.assigned(*program.symbols(call.callee).first()?) else { return None };
    let &ExprKind::Part { of, position: 1 } = program.code.kind(setter) else { return None };
    // `useState<Note[]>()` is a call with a type around it.
    let made = if let &ExprKind::Cast { value, .. } = program.code.kind(setter.file.node(of)) { value } else { of };
    let made = program.code.call(setter.file.node(made))?;
    IDIOMS.language.states.has(made.name).then_some(made.node)
}

/// Each `with open(path) as f` of a function has its own `f`, though all are one variable.
fn open_handle(program: &Program, variable: Symbol, used: Node) -> Option<Node> {
    let (code, values) = (&program.code, program.assigned(variable));
    let latest = *values[..values.partition_point(|&value| value < used)].last().filter(|_| values.len() > 1)?;
    let is_handle = matches!(code.kind(latest), ExprKind::Entered(_)) && code.def_kind(variable) == DefKind::Variable;
    (is_handle && code.scope(latest) == code.scope(used)).then_some(latest)
}

/// The text of a query stands for the rows that it finds, also in `db.get("SELECT ...")`.
fn is_query(program: &Program, argument: Node) -> bool {
    program.code.text(argument).is_some() || matches!(program.code.kind(argument), ExprKind::Concat(_))
}
