//! Joins the forms of a commit's files: what each name refers to, and what each value is.
//!
//! Everything is worked out by [`Index::build`], so a question is a look-up.

mod build;
mod calls;
mod classes;
mod files;
mod flows;
mod model;
mod modules;
mod resolve;
mod types;
mod uses;

pub use model::*;

use classes::Classes;
use files::Files;
use resolve::{Meaning, Meanings};
use uses::Uses;

use crate::form::{Def, DefId, DefKind, Expr, ExprKind, Form};
use crate::source::Skip;

pub struct Index {
    files: Files,
    /// In the order of their paths.
    skipped: Vec<(String, Skip)>,
    classes: Classes,
    meanings: Vec<Meanings>,
    uses: Uses,
}

impl Index {
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        self.files.ids()
    }

    pub fn file(&self, path: &str) -> Option<FileId> {
        self.files.find(path)
    }

    pub fn path(&self, file: FileId) -> &str {
        &self.files.get(file).path
    }

    /// `Python`, `TypeScript`, `TSX`, `JavaScript`, `Go` or `Rust`.
    pub fn language(&self, file: FileId) -> &'static str {
        self.files.get(file).language.name
    }

    /// Every file that is not indexed, in the order of their paths.
    pub fn skipped(&self) -> &[(String, Skip)] {
        &self.skipped
    }

    pub fn form(&self, file: FileId) -> &Form {
        self.files.form(file)
    }

    pub fn def(&self, symbol: Symbol) -> &Def {
        self.files.def(symbol)
    }

    pub fn expr(&self, node: Node) -> &Expr {
        self.files.expr(node)
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        self.files.name(symbol)
    }

    /// With the classes and functions around it, as `RecipeBox.rows`. A module is its path.
    pub fn qualified_name(&self, symbol: Symbol) -> String {
        if symbol.def == DefId::MODULE {
            return self.path(symbol.file).into();
        }
        let form = self.form(symbol.file);
        let name_of = |def: DefId| match (form[def].kind, form[def].annotation) {
            (DefKind::Impl, Some(extended)) => match self.classes.extended(symbol.file.symbol(def)) {
                Some(class) => self.name(class),
                None => form.name_of(extended).unwrap_or_default(),
            },
            _ => &form[form[def].name],
        };
        let around = form.ancestors(symbol.def).filter(|&def| def != DefId::MODULE);
        let mut names: Vec<&str> = around.map(name_of).filter(|name| !name.is_empty()).collect();
        names.reverse();
        names.join(".")
    }

    /// The first expression that holds this one. The root of a statement has none.
    pub fn parent(&self, node: Node) -> Option<Node> {
        self.files.parent(node)
    }

    /// The innermost function with a name around an expression, so not a lambda; failing that, its class or module.
    pub fn enclosing(&self, node: Node) -> Symbol {
        let form = self.form(node.file);
        let is_named = |&def: &DefId| !form[form[def].name].is_empty();
        let around = || form.ancestors(form[node.expr].scope).filter(is_named);
        let function = around().find(|&def| form[def].kind.is_function());
        node.file.symbol(function.or_else(|| around().next()).unwrap_or(DefId::MODULE))
    }

    fn meaning(&self, node: Node) -> &Meaning {
        &self.meanings[node.file.0 as usize].exprs[node.expr.0 as usize]
    }

    fn meaning_of(&self, symbol: Symbol) -> &Meaning {
        &self.meanings[symbol.file.0 as usize].defs[symbol.def.0 as usize]
    }

    /// What a `Name` or a `Member` refers to. A variable that holds something external is a `Definition`: ask its type.
    pub fn refers_to(&self, node: Node) -> Referent<'_> {
        if !matches!(self.expr(node).kind, ExprKind::Name { .. } | ExprKind::Member { .. }) {
            return Referent::Unknown;
        }
        match self.meaning(node) {
            Meaning { symbol: Some(symbol), .. } => Referent::Definition(*symbol),
            Meaning { value: Type::External(path), .. } => Referent::External(path),
            _ => Referent::Unknown,
        }
    }

    /// The definition that an import leads to. Any other definition is itself.
    pub fn imported(&self, symbol: Symbol) -> Option<Symbol> {
        self.meaning_of(symbol).symbol
    }

    /// The imports that lead to a definition, in order.
    pub fn imports_of(&self, symbol: Symbol) -> &[Symbol] {
        self.uses.imports.get(&symbol).map_or(&[], Vec::as_slice)
    }

    pub fn type_of(&self, node: Node) -> &Type {
        &self.meaning(node).value
    }

    /// The type of a variable, field or parameter: by its annotation, or else by its values and its callers' arguments.
    pub fn type_of_symbol(&self, symbol: Symbol) -> &Type {
        &self.meaning_of(symbol).value
    }

    /// How a `Name` or a `Member` is used where it stands.
    pub fn access(&self, node: Node) -> Access {
        self.uses.access(self, node)
    }

    /// The `Call`s that have this function among their targets, in order.
    pub fn calls_to(&self, function: Symbol) -> &[Node] {
        self.uses.calls.get(&function).map_or(&[], Vec::as_slice)
    }

    /// What an unresolved `Name` or `Member` may refer to: the members of each class that its receiver may be, or else
    /// definitions that have its name. These are guesses.
    pub fn candidates(&self, node: Node) -> Vec<Symbol> {
        let Some(name) = self.form(node.file).name_of(node.expr) else { return Vec::new() };
        let Meaning { symbol: None, value } = self.meaning(node) else { return Vec::new() };
        let receiver = self.files.as_member(node).map(|(object, _)| self.type_of(object));

        let classes = receiver.into_iter().flat_map(Type::alternatives).filter_map(Type::class);
        let members = classes.filter_map(|class| self.classes.inherited(&self.files, class, name).next());
        let named = value.alternatives().iter().filter_map(Type::class).filter(|&each| self.name(each) == name);
        let mut possible: Vec<Symbol> = members.chain(named).collect();
        possible.sort_unstable();
        possible.dedup();
        let is_foreign = match self.expr(node).kind {
            ExprKind::Name { binding, .. } => binding.is_some() && value.is_known(),
            _ => {
                matches!(receiver, Some(Type::External(_) | Type::List(_) | Type::Map(_) | Type::Tuple(_) | Type::Text))
            }
        };
        if is_foreign || !possible.is_empty() {
            return possible;
        }
        let fits = |&each: &Symbol| {
            std::ptr::eq(self.files.rules(each.file), self.files.rules(node.file))
                && (receiver.is_some() || self.owner(each).is_none())
        };
        self.named(name).iter().copied().filter(fits).collect()
    }

    /// Every definition that [`Index::is_outlined`], sorted by name.
    pub fn outlined(&self) -> &[Symbol] {
        &self.uses.by_name
    }

    /// Those of [`Index::outlined`] that have this name.
    pub fn named(&self, name: &str) -> &[Symbol] {
        let all = self.outlined();
        let rest = &all[all.partition_point(|&each| self.name(each) < name)..];
        &rest[..rest.partition_point(|&each| self.name(each) == name)]
    }

    /// The `Name`s and `Member`s with this name that have no definition, if any definition has that name.
    pub fn unresolved(&self, name: &str) -> &[Node] {
        self.named(name).first().and_then(|first| self.uses.unresolved.get(first)).map_or(&[], Vec::as_slice)
    }

    /// Whether a subclass's member takes the place of its base class's, in this file's language.
    pub(crate) fn has_overriding(&self, file: FileId) -> bool {
        self.files.rules(file).overrides
    }

    /// The `Call` whose callee this is.
    pub fn call_of(&self, callee: Node) -> Option<Node> {
        self.files.call_of(callee)
    }

    /// Whether a reader would look for it by name: a function, class, field or top-level variable, and not a local.
    pub fn is_outlined(&self, symbol: Symbol) -> bool {
        let def = self.def(symbol);
        let Some(holder) = self.files.holder(symbol).map(|holder| self.def(holder)) else { return false };
        let is_listed = match def.kind {
            DefKind::Variable => holder.kind == DefKind::Module,
            // A type parameter is no member, though it may stand in a module or a class.
            DefKind::Alias => holder.kind == DefKind::Module && def.annotation.is_some(),
            DefKind::Field => holder.kind == DefKind::Impl || !self.form(symbol.file)[holder.name].is_empty(),
            kind => kind.is_function() || kind.is_class() || kind == DefKind::Module,
        };
        is_listed && def.at.column > 0 && !self.name(symbol).is_empty()
    }

    /// The uses of a definition, by file and position. The place that defines it is among them if it assigns a value.
    pub fn references(&self, symbol: Symbol) -> &[Reference] {
        self.uses.references.get(&symbol).map_or(&[], Vec::as_slice)
    }

    /// The class of a method or field, even if it is declared in an `Impl`.
    pub fn owner(&self, member: Symbol) -> Option<Symbol> {
        self.classes.owner(&self.files, member)
    }

    /// A class's direct bases: each an `Instance` or an `External`.
    pub fn bases(&self, class: Symbol) -> &[Type] {
        self.classes.bases(class)
    }

    pub fn all_classes(&self) -> impl Iterator<Item = Symbol> {
        let symbols = self.files().flat_map(|file| self.form(file).def_ids().map(move |def| file.symbol(def)));
        symbols.filter(|&symbol| self.def(symbol).kind.is_class())
    }

    /// The class and then its ancestors.
    pub fn lineage(&self, class: Symbol) -> impl Iterator<Item = Symbol> {
        self.classes.lineage(class)
    }

    /// A class derives from itself.
    pub fn derives(&self, class: Symbol, from: Symbol) -> bool {
        self.classes.derives(class, from)
    }

    /// The fields and methods that a class declares, with those of its `Impl`s, without inherited ones.
    pub fn members(&self, class: Symbol) -> Vec<Symbol> {
        self.classes.members(&self.files, class)
    }

    /// The members of this name that a class declares or inherits, nearest first.
    pub fn members_named<'a>(&'a self, class: Symbol, name: &'a str) -> impl Iterator<Item = Symbol> {
        self.classes.inherited(&self.files, class, name)
    }

    /// The methods that override or implement this one.
    pub fn overriders(&self, method: Symbol) -> &[Symbol] {
        self.classes.overriders(method)
    }
}
