//! Collects a form while a language walks its syntax tree, and binds each name to its definition at the end.

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Node;

use super::syntax::Syntax;
use crate::form::*;

/// How many earlier definitions of one name in one scope are looked through for a type or a value.
const MAX_NAMESAKES: usize = 8;

pub(crate) struct Builder<'s> {
    source: &'s str,
    /// The offsets of the bytes that continue a character, to turn byte columns into characters.
    continuations: Vec<usize>,
    pub(super) form: Form,
    words: FxHashMap<Box<str>, Word>,
    scopes: Vec<Scope>,
    here: Frame,
    bindings: FxHashMap<(usize, Word), Vec<Binding>>,
    uses: Vec<Use>,
    /// Names that a scope assigns but does not own.
    shared: FxHashSet<(usize, Word)>,
    assignments: Vec<(ExprId, ExprId)>,
    annotations: Vec<(ExprId, ExprId)>,
    exports: Vec<(DefId, Word, ExprId)>,
    /// The values assigned in the branches that are still open.
    in_branches: Vec<ExprId>,
    /// Macros are named apart from everything else, and only after their definition.
    pub(super) macros: FxHashMap<Word, DefId>,
}

/// Where the builder is. `enter` and `block` return the place to come back to.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    scope: usize,
    owner: DefId,
}

struct Scope {
    parent: Option<usize>,
    owner: DefId,
}

struct Binding {
    def: DefId,
    /// The first expression that follows it.
    since: ExprId,
    hoisted: bool,
}

struct Use {
    expr: ExprId,
    scope: usize,
    is_type: bool,
}

// Expressions and statements.
impl<'s> Builder<'s> {
    pub fn new(source: &'s str, root: Node) -> Self {
        let continues = |&offset: &usize| !source.is_char_boundary(offset);
        let mut builder = Builder {
            source,
            continuations: if source.is_ascii() { Vec::new() } else { (0..source.len()).filter(continues).collect() },
            form: Form { partial: root.has_error(), ..Form::default() },
            words: FxHashMap::default(),
            scopes: vec![Scope { parent: None, owner: DefId::MODULE }],
            here: Frame { scope: 0, owner: DefId::MODULE },
            bindings: FxHashMap::default(),
            uses: Vec::new(),
            shared: FxHashSet::default(),
            assignments: Vec::new(),
            annotations: Vec::new(),
            exports: Vec::new(),
            in_branches: Vec::new(),
            macros: FxHashMap::default(),
        };
        let module = builder.define_implied(DefKind::Module, "", root);
        let module = builder.def(module);
        (module.parent, module.at.line, module.lines.0) = (None, 1, 1);
        builder
    }

    pub(super) fn source(&self, node: Node) -> &'s str {
        self.between(node.start_byte(), node.end_byte())
    }

    pub(super) fn between(&self, start: usize, end: usize) -> &'s str {
        self.source.get(start..end).unwrap_or_default()
    }

    pub(super) fn word(&mut self, text: &str) -> Word {
        if let Some(&word) = self.words.get(text) {
            return word;
        }
        let word = Word(self.form.words.len() as u32);
        self.form.words.push(text.into());
        self.words.insert(text.into(), word);
        word
    }

    pub(super) fn at(&self, node: Node) -> Position {
        let start = node.start_position();
        let before = |offset: usize| self.continuations.partition_point(|&each| each < offset);
        let extra = before(node.start_byte()) - before(node.start_byte().saturating_sub(start.column));
        Position { line: start.row as u32 + 1, column: (start.column - extra) as u32 + 1 }
    }

    fn next_expr(&self) -> ExprId {
        ExprId(self.form.exprs.len() as u32)
    }

    pub(super) fn add_at(&mut self, kind: ExprKind, at: Position) -> ExprId {
        let id = self.next_expr();
        self.form.exprs.push(Expr { kind, at, scope: self.here.owner });
        id
    }

    pub(super) fn add(&mut self, kind: ExprKind, node: Node) -> ExprId {
        self.add_at(kind, self.at(node))
    }

    pub(super) fn name_at(&mut self, text: &str, at: Position, is_type: bool) -> ExprId {
        let name = self.word(text);
        let expr = self.add_at(ExprKind::Name { name, binding: None }, at);
        self.uses.push(Use { expr, scope: self.here.scope, is_type });
        expr
    }

    pub(super) fn name(&mut self, node: Node) -> ExprId {
        self.name_at(self.source(node), self.at(node), false)
    }

    /// A name that means a type or a module, even where a variable has the same name.
    pub(super) fn type_name(&mut self, node: Node) -> ExprId {
        self.name_at(self.source(node), self.at(node), true)
    }

    /// The name of a definition, where it is defined.
    pub(super) fn name_of(&mut self, def: DefId) -> ExprId {
        self.add_at(ExprKind::Name { name: self.form[def].name, binding: Some(def) }, self.form[def].at)
    }

    pub(super) fn member_at(&mut self, object: ExprId, name: &str, at: Position) -> ExprId {
        let name = self.word(name);
        self.add_at(ExprKind::Member { object, name }, at)
    }

    pub(super) fn member(&mut self, object: ExprId, name: Option<Node>) -> ExprId {
        match name {
            Some(name) => self.member_at(object, self.source(name), self.at(name)),
            None => object,
        }
    }

    pub(super) fn index(&mut self, object: ExprId, keys: Vec<ExprId>) -> ExprId {
        self.add_at(ExprKind::Index { object, keys: keys.into() }, self.form[object].at)
    }

    pub(super) fn call(&mut self, callee: ExprId, arguments: Vec<Argument>, new: bool) -> ExprId {
        self.add_at(ExprKind::Call { callee, arguments: arguments.into(), new }, self.form[callee].at)
    }

    pub(super) fn argument(&mut self, name: Option<Node>, value: ExprId) -> Argument {
        let at = name.map(|name| self.at(name)).unwrap_or_default();
        Argument { name: name.map(|name| self.word(self.source(name))), at, value }
    }

    pub(super) fn text(&mut self, text: &str, node: Node) -> ExprId {
        let word = self.word(text);
        self.add(ExprKind::Text(word), node)
    }

    pub(super) fn constant(&mut self, node: Node) -> ExprId {
        let word = self.word(self.source(node));
        self.add(ExprKind::Constant(word), node)
    }

    pub(super) fn other(&mut self, children: Vec<ExprId>, node: Node) -> ExprId {
        self.add(ExprKind::Other(children.into()), node)
    }

    /// A string made of these parts. Texts alone become one text.
    pub(super) fn string(&mut self, parts: Vec<ExprId>, node: Node) -> ExprId {
        let text_of = |&part: &ExprId| match self.form[part].kind {
            ExprKind::Text(word) => Some(&self.form[word]),
            _ => None,
        };
        match parts.iter().map(text_of).collect::<Option<String>>() {
            Some(_) if parts.len() == 1 => parts[0],
            Some(whole) => self.text(&whole, node),
            None => self.add(ExprKind::Concat(parts.into()), node),
        }
    }

    pub(super) fn statement(&mut self, kind: StmtKind, line: u32) {
        self.inner(self.here.owner).body.push(Stmt { kind, line });
    }

    pub(super) fn evaluate(&mut self, expr: ExprId) {
        if !matches!(&self.form[expr].kind, ExprKind::Other(children) if children.is_empty()) {
            self.statement(StmtKind::Evaluate(expr), self.form[expr].at.line);
        }
    }

    pub(super) fn assign(&mut self, target: ExprId, value: ExprId) {
        self.assignments.push((target, value));
        self.in_branches.push(value);
        self.statement(StmtKind::Assign { target, value }, self.form[target].at.line);
    }

    pub(super) fn augment(&mut self, target: ExprId, value: ExprId) {
        self.statement(StmtKind::Augment { target, value }, self.form[target].at.line);
    }

    /// Gives a definition its first value.
    pub(super) fn initialise(&mut self, def: DefId, value: ExprId) {
        let target = self.name_of(def);
        self.assign(target, value);
    }

    /// States the type of whatever `target` turns out to name.
    pub(super) fn annotate(&mut self, target: ExprId, annotation: ExprId) {
        self.annotations.push((target, annotation));
    }

    /// Lowers code that may not run, so that what it assigns does not hide earlier values from later code.
    pub(super) fn branch(&mut self, lower: impl FnOnce(&mut Self)) {
        let start = self.in_branches.len();
        lower(self);
        let end = self.next_expr();
        self.form.conditional.extend(self.in_branches.drain(start..).map(|value| (value, end)));
    }

    /// Notes a statement's extent if it is a [`Case`]. The grammars name these nodes and their fields alike.
    pub(super) fn note_case(&mut self, node: Node) {
        let (head, body) = match node.kind() {
            "switch_case" | "expression_case" | "case_clause" => (node.first(), Some(node)),
            "if_statement" | "elif_clause" => {
                (node.field("condition").filter(|&test| self.source(test).contains("==")), node.field("consequence"))
            }
            _ => return,
        };
        let (Some(head), Some(body)) = (head.map(|head| self.source(head)), body) else { return };
        if let Some(label) = head.split(['"', '\'']).nth(1).filter(|label| !label.is_empty() && !head.contains("!=")) {
            // Go's case takes in the line end after it.
            let last = line_of(body) + self.source(body).trim_end().matches('\n').count() as u32;
            let case = Case { label: self.word(label), scope: self.owner(), lines: (line_of(node), last) };
            self.form.cases.push(case);
        }
    }

    /// Lowers `node`, and notes its extent if it is a loop.
    pub(super) fn noting_loop<T>(&mut self, node: Node, lower: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.next_expr();
        let lowered = lower(self);
        if ["for_", "while_", "do_"].iter().any(|word| node.kind().starts_with(word)) {
            self.form.loops.push((start, self.next_expr()));
        }
        lowered
    }
}

/// The place of a name that is not written out.
pub(super) fn implied(node: Node) -> Position {
    Position { line: line_of(node), column: 0 }
}

pub(super) fn line_of(node: Node) -> u32 {
    node.start_position().row as u32 + 1
}

// Definitions and scopes.
impl Builder<'_> {
    pub(super) fn define_at(&mut self, kind: DefKind, name: &str, at: Position, whole: Node) -> DefId {
        let end = whole.end_position();
        let last_line = (end.row as u32 + u32::from(end.column > 0)).max(line_of(whole));
        self.push_def(kind, name, at, (line_of(whole), last_line))
    }

    fn push_def(&mut self, kind: DefKind, name: &str, at: Position, lines: (u32, u32)) -> DefId {
        let name = self.word(name);
        let (parent, values, decorators) = (Some(self.here.owner), Vec::new(), Vec::new());
        self.form.defs.push(Def { name, kind, at, lines, parent, annotation: None, values, decorators, inner: None });
        DefId(self.form.defs.len() as u32 - 1)
    }

    /// Adds a definition, which nothing can refer to until it is bound or exposed.
    pub(super) fn define(&mut self, kind: DefKind, name: Option<Node>, whole: Node) -> DefId {
        match name {
            Some(name) => self.define_at(kind, self.source(name), self.at(name), whole),
            None => self.define_implied(kind, "", whole),
        }
    }

    pub(super) fn define_implied(&mut self, kind: DefKind, name: &str, whole: Node) -> DefId {
        self.define_at(kind, name, implied(whole), whole)
    }

    pub(super) fn import(&mut self, module: &str, member: Option<&str>) -> DefKind {
        DefKind::Import { module: self.word(module), member: member.map(|member| self.word(member)) }
    }

    pub(super) fn star(&mut self, module: &str, path: Option<ExprId>) {
        let star = Star { module: self.word(module), path, scope: self.module() };
        self.form.stars.push(star);
    }

    pub(super) fn def(&mut self, def: DefId) -> &mut Def {
        &mut self.form.defs[def.0 as usize]
    }

    pub(super) fn inner(&mut self, def: DefId) -> &mut Inner {
        self.def(def).inner.get_or_insert_default()
    }

    pub(super) fn owner(&self) -> DefId {
        self.here.owner
    }

    pub(super) fn owner_kind(&self) -> DefKind {
        self.form[self.here.owner].kind
    }

    pub(super) fn module(&self) -> DefId {
        let mut around = self.form.ancestors(self.here.owner);
        around.find(|&def| self.form[def].kind == DefKind::Module).unwrap_or(DefId::MODULE)
    }

    /// Whether the builder is in the owner's own scope, and not in a block inside it.
    pub(super) fn is_outermost(&self) -> bool {
        self.scopes[self.here.scope].parent.is_none_or(|parent| self.scopes[parent].owner != self.here.owner)
    }

    pub(super) fn enter(&mut self, owner: DefId) -> Frame {
        let outer = self.here;
        self.scopes.push(Scope { parent: Some(outer.scope), owner });
        self.here = Frame { scope: self.scopes.len() - 1, owner };
        outer
    }

    pub(super) fn block(&mut self) -> Frame {
        self.enter(self.here.owner)
    }

    /// Steps out of all blocks, to the owner's own scope.
    pub(super) fn outermost(&mut self) -> Frame {
        let inner = self.here;
        while !self.is_outermost() {
            self.here.scope = self.scopes[self.here.scope].parent.unwrap_or(0);
        }
        inner
    }

    pub(super) fn leave(&mut self, frame: Frame) {
        self.here = frame;
    }

    /// Lets the code after this, in this scope, refer to `def` by `name`; if `hoisted`, the code before it too.
    pub(super) fn bind_as(&mut self, name: Word, def: DefId, hoisted: bool) {
        let binding = Binding { def, since: self.next_expr(), hoisted };
        self.bindings.entry((self.here.scope, name)).or_default().push(binding);
    }

    pub(super) fn bind(&mut self, def: DefId) {
        self.bind_as(self.form[def].name, def, false);
    }

    pub(super) fn hoist(&mut self, def: DefId) {
        self.bind_as(self.form[def].name, def, true);
    }

    pub(super) fn parameter(&mut self, def: DefId) {
        self.bind(def);
        self.inner(self.here.owner).parameters.push(def);
    }

    /// Makes `def` a member of its parent.
    pub(super) fn expose(&mut self, def: DefId) {
        let Def { name, parent, .. } = self.form[def];
        self.inner(parent.unwrap_or(DefId::MODULE)).members.push((name, def));
    }

    /// Makes whatever `value` turns out to name a member of this module.
    pub(super) fn export(&mut self, name: &str, value: ExprId) {
        let export = (self.module(), self.word(name), value);
        self.exports.push(export);
    }

    /// Whether this very scope already has the name, as its own or as one that it shares.
    pub(super) fn has(&mut self, name: &str) -> bool {
        let key = (self.here.scope, self.word(name));
        self.bindings.contains_key(&key) || self.shared.contains(&key)
    }

    /// Whether `def` is among the latest definitions that this very scope has bound to its name.
    pub(super) fn binds(&self, def: DefId) -> bool {
        let bindings = self.bindings.get(&(self.here.scope, self.form[def].name));
        bindings.into_iter().flatten().rev().take(MAX_NAMESAKES).any(|binding| binding.def == def)
    }

    pub(super) fn share(&mut self, name: &str) {
        let key = (self.here.scope, self.word(name));
        self.shared.insert(key);
    }
}

// The end of a file.
impl Builder<'_> {
    pub fn finish(mut self) -> Form {
        self.bind_names();
        self.declare_assigned();
        self.add_exports();
        let Form { words, defs, exprs, conditional, .. } = &mut self.form;
        for inner in defs.iter_mut().filter_map(|def| def.inner.as_mut()) {
            inner.members.sort_by_key(|&(word, def)| (&words[word.0 as usize], def));
            inner.members.dedup();
        }
        conditional.sort_unstable();
        defs.shrink_to_fit();
        exprs.shrink_to_fit();
        self.form
    }

    fn bind_names(&mut self) {
        for each in std::mem::take(&mut self.uses) {
            let ExprKind::Name { name, .. } = self.form[each.expr].kind else { continue };
            self.form.exprs[each.expr.0 as usize].kind = ExprKind::Name { name, binding: self.binding(name, &each) };
        }
    }

    fn binding(&self, name: Word, used: &Use) -> Option<DefId> {
        let user = self.scopes[used.scope].owner;
        std::iter::successors(Some(used.scope), |&scope| self.scopes[scope].parent).find_map(|scope| {
            let bindings = self.bindings.get(&(scope, name))?;
            let owner = self.scopes[scope].owner;
            let (before, after) = bindings.split_at(bindings.partition_point(|binding| binding.since <= used.expr));
            let before = before.iter().rev().take(MAX_NAMESAKES);
            let after = after.iter().take(MAX_NAMESAKES).filter(|binding| binding.hoisted);
            // A function runs later than it is written, so it sees the last definition of a name around it.
            let runs_later = owner != user && self.form[user].kind.is_function();
            let nearest: Vec<&Binding> = if runs_later {
                after.collect::<Vec<_>>().into_iter().rev().chain(before).collect()
            } else {
                before.chain(after).collect()
            };
            let mut defs = nearest.iter().map(|binding| binding.def);
            if used.is_type {
                return defs.filter(|&def| self.may_be_type(def)).min_by_key(|&def| self.is_imported_member(def));
            }
            // The body of a method does not see the members of its class.
            if runs_later && self.form[owner].kind == DefKind::Class {
                return defs.find(|&def| matches!(self.form[def].kind, DefKind::Receiver { .. } | DefKind::Impl));
            }
            defs.min_by_key(|&def| self.is_never_value(def))
        })
    }

    fn is_imported_member(&self, def: DefId) -> bool {
        matches!(self.form[def].kind, DefKind::Import { member: Some(_), .. })
    }

    fn is_never_value(&self, def: DefId) -> bool {
        let kind = self.form[def].kind;
        matches!(kind, DefKind::Alias | DefKind::Interface | DefKind::Module | DefKind::Import { member: None, .. })
    }

    fn may_be_type(&self, def: DefId) -> bool {
        let Def { kind, name, ref values, .. } = self.form[def];
        match kind {
            // In `use a::a`, the first `a` is not the name that is being bound.
            DefKind::Import { module, .. } => values.is_empty() || module != name,
            DefKind::Module | DefKind::Class | DefKind::Interface | DefKind::Alias | DefKind::Impl => true,
            _ => false,
        }
    }

    /// Gives each assigned value to its definition. `self.x = ...` defines `x` if its class does not.
    fn declare_assigned(&mut self) {
        let mut members = FxHashMap::default();
        for class in self.form.def_ids().filter(|&def| self.form[def].kind == DefKind::Class) {
            members.extend(self.form[class].members().iter().rev().map(|&(name, def)| ((class, name), def)));
        }
        let (assignments, annotations) = (std::mem::take(&mut self.assignments), std::mem::take(&mut self.annotations));
        let mut targets: Vec<ExprId> = assignments.iter().chain(&annotations).map(|&(target, _)| target).collect();
        targets.sort_by_key(|&target| (self.form[self.form[target].scope].kind != DefKind::Constructor, target));

        let mut assigned = FxHashMap::default();
        for target in targets {
            let Expr { ref kind, at, .. } = self.form[target];
            let def = match *kind {
                ExprKind::Name { binding, .. } => binding,
                ExprKind::Member { object, name } => self.form.class_of_receiver(object).map(|class| {
                    *members.entry((class, name)).or_insert_with(|| self.add_member(DefKind::Field, class, name, at))
                }),
                _ => None,
            };
            let holds_values = |&def: &DefId| {
                matches!(self.form[def].kind, DefKind::Variable | DefKind::Field | DefKind::Parameter | DefKind::Rest)
            };
            assigned.extend(def.filter(holds_values).map(|def| (target, def)));
        }
        for (target, value) in assignments {
            if let Some(&def) = assigned.get(&target) {
                self.def(def).values.push(value);
            }
        }
        for (target, annotation) in annotations {
            if let Some(&def) = assigned.get(&target) {
                self.def(def).annotation.get_or_insert(annotation);
            }
        }
        self.form.defs.iter_mut().for_each(|def| def.values.sort_unstable());
    }

    fn add_member(&mut self, kind: DefKind, owner: DefId, name: Word, at: Position) -> DefId {
        let def = self.push_def(kind, "", at, (at.line, at.line));
        (self.def(def).name, self.def(def).parent) = (name, Some(owner));
        self.expose(def);
        def
    }

    fn add_exports(&mut self) {
        for (module, name, value) in std::mem::take(&mut self.exports) {
            match self.form[value].kind {
                ExprKind::Name { binding: Some(def), .. } | ExprKind::Def(def) => {
                    self.inner(module).members.push((name, def))
                }
                _ => {
                    let at = Position { line: self.form[value].at.line, column: 0 };
                    let def = self.add_member(DefKind::Variable, module, name, at);
                    self.def(def).values.push(value);
                }
            }
        }
    }

    /// Defines, at the top level, each shared name that only functions assign.
    pub(super) fn define_shared(&mut self) {
        let shared: FxHashSet<Word> = self.shared.iter().map(|&(_, name)| name).collect();
        for (target, _) in self.assignments.clone() {
            let Expr { kind: ExprKind::Name { name, .. }, at, .. } = self.form[target] else { continue };
            if shared.contains(&name) && !self.bindings.contains_key(&(0, name)) {
                let def = self.add_member(DefKind::Variable, DefId::MODULE, name, at);
                self.hoist(def);
            }
        }
    }
}
