//! Prisma: models from its schema, and the columns and relations that a call's options name.

use std::collections::BTreeMap;

use super::Finder;
use crate::discover::idioms::IDIOMS;
use crate::discover::inventory::{Touch, note};
use crate::discover::limits::{OPTION_DEPTH, SPELLING_STEPS};
use crate::discover::model::{Direction, Place, Schema};
use crate::discover::program::{Call, Program};
use crate::form::ExprKind;
use crate::index::Node;

struct Model<'s> {
    name: &'s str,
    /// Its name in the database.
    table: &'s str,
    place: Place,
    fields: Vec<Field<'s>>,
}

struct Field<'s> {
    name: &'s str,
    /// Its type, which for a relation is a model.
    of: &'s str,
    line: u32,
    /// The row goes when the one that this points to does.
    cascades: bool,
}

pub(super) fn is_sqlite(schema: &Schema) -> bool {
    schema.text.lines().any(|line| line.trim_start().starts_with("provider") && line.contains("\"sqlite\""))
}

fn models(schema: &Schema) -> Vec<Model<'_>> {
    let mut models = Vec::new();
    let mut open: Option<Model> = None;
    for (line, text) in (1..).zip(schema.text.lines()) {
        let text = text.split("//").next().unwrap_or(text).trim_start_matches('\u{feff}');
        let words: Vec<&str> = text.split_whitespace().collect();
        match (&mut open, &words[..]) {
            (None, ["model", name, ..]) => {
                let name = name.trim_end_matches('{');
                open = Some(Model {
                    name,
                    table: name,
                    place: Place { path: schema.path.clone(), line },
                    fields: Vec::new(),
                });
            }
            (Some(_), ["}"]) => models.extend(open.take()),
            (Some(model), [first, ..]) if first.starts_with("@@map") => {
                model.table = text.split('"').nth(1).unwrap_or(model.table)
            }
            (Some(model), [name, of, ..]) if !name.starts_with('@') => {
                let cascades = text.replace(' ', "").contains("onDelete:Cascade");
                model.fields.push(Field { name, of: of.trim_end_matches(['?', '[', ']']), line, cascades });
            }
            _ => {}
        }
    }
    models
}

pub(super) fn find(finder: &mut Finder) {
    let all = finder.schemas.iter().filter(|schema| schema.path.ends_with(".prisma")).flat_map(|schema| models(schema));
    let models: BTreeMap<String, Model> = all.map(|model| (model.name.to_lowercase(), model)).collect();
    for model in models.values() {
        let table = finder.table(model.table, model.place.clone());
        table.library = Some("Prisma".into());
        if model.name != model.table {
            note(&mut table.also, model.name);
        }
        for field in model.fields.iter().filter(|field| !models.contains_key(&field.of.to_lowercase())) {
            table.add_column(field.name, Place { line: field.line, ..model.place.clone() });
        }
    }
    let program = finder.program;
    for call in program.outward_calls().filter(|_| !models.is_empty()) {
        let receiver = call.receiver.filter(|&receiver| program.code.object(receiver).is_some());
        let Some(model) = receiver.and_then(|receiver| models.get(&program.code.name(receiver)?.to_lowercase())) else {
            continue;
        };
        let mut reading = Reading { program, models: &models, touched: BTreeMap::new(), steps: 0 };
        reading.call(model, &call);
        for ((name, direction), columns) in reading.touched {
            let model = &models[&name.to_lowercase()];
            let columns = columns.unwrap_or_default().into_iter().map(String::from).collect();
            let incidental = IDIOMS.prisma.counts.has(call.name);
            let touch = Touch { columns, incidental, ..Touch::new(direction, call.node) };
            finder.table(model.table, model.place.clone()).touches.push(touch);
            finder.lookups.insert(call.node);
        }
    }
}

/// What one call touches.
struct Reading<'a, 'p, 's> {
    program: &'p Program<'a>,
    models: &'p BTreeMap<String, Model<'s>>,
    /// By model, the columns, or `None` for all.
    touched: BTreeMap<(&'s str, Direction), Option<Vec<&'s str>>>,
    steps: usize,
}

impl<'a, 'p, 's> Reading<'a, 'p, 's> {
    fn call(&mut self, model: &'p Model<'s>, call: &Call) {
        let (prisma, options) = (&IDIOMS.prisma, call.positional().next());
        if prisma.reads.has(call.name) || prisma.counts.has(call.name) {
            self.query(model, options, 0);
        } else if prisma.deletes.has(call.name) {
            self.delete(model, 0);
        } else if prisma.creates.has(call.name) || prisma.updates.has(call.name) {
            for (key, value) in options.map(|options| self.program.entries(options)).unwrap_or_default() {
                if matches!(key, "data" | "create" | "update") {
                    self.fields(model, Direction::Writes, value, 0);
                }
            }
            // Data that is not written out may be any column.
            self.touched.entry((model.name, Direction::Writes)).or_insert(None);
        }
    }

    fn delete(&mut self, model: &Model<'s>, depth: usize) {
        if self.touched.insert((model.name, Direction::Writes), None).is_none() && depth < OPTION_DEPTH {
            let depends = |other: &&Model| other.fields.iter().any(|field| field.cascades && field.of == model.name);
            self.models.values().filter(depends).for_each(|dependent| self.delete(dependent, depth + 1));
        }
    }

    fn query(&mut self, model: &'p Model<'s>, options: Option<Node>, depth: usize) {
        let entries = options.map(|options| self.program.entries(options)).unwrap_or_default();
        if !entries.iter().any(|(key, _)| *key == "select") {
            self.touched.insert((model.name, Direction::Reads), None);
        }
        for (key, value) in entries {
            match key {
                "select" | "include" => self.selection(model, value, depth),
                "where" | "orderBy" => self.fields(model, Direction::Reads, value, depth),
                _ => {}
            }
        }
        self.touched.entry((model.name, Direction::Reads)).or_insert(None);
    }

    fn selection(&mut self, model: &'p Model<'s>, selection: Node, depth: usize) {
        for (key, value) in self.inside(selection, depth) {
            let is_off = matches!(self.program.code.kind(value), ExprKind::Constant(word) if &self.program.code.index.form(value.file)[*word] == "false");
            match self.related(model, key) {
                _ if is_off => {}
                Some(related) => self.query(related, Some(value), depth + 1),
                None => self.column(model, Direction::Reads, key),
            }
        }
    }

    /// A filter or the data of a write: fields, and operators such as `OR`, `some` and `create` around more fields.
    fn fields(&mut self, model: &'p Model<'s>, direction: Direction, node: Node, depth: usize) {
        for (key, value) in self.inside(node, depth) {
            if let Some(related) = self.related(model, key) {
                self.fields(related, direction, value, depth + 1);
            } else if model.fields.iter().any(|field| field.name == key) {
                self.column(model, direction, key);
            } else if direction == Direction::Reads || !matches!(key, "connect" | "where") {
                self.fields(model, direction, value, depth + 1);
            }
        }
    }

    fn inside(&mut self, node: Node, depth: usize) -> Vec<(&'a str, Node)> {
        self.steps += 1;
        if depth > OPTION_DEPTH || self.steps > SPELLING_STEPS { Vec::new() } else { self.program.entries(node) }
    }

    fn related(&self, model: &Model, key: &str) -> Option<&'p Model<'s>> {
        self.models.get(&model.fields.iter().find(|field| field.name == key)?.of.to_lowercase())
    }

    fn column(&mut self, model: &Model<'s>, direction: Direction, key: &str) {
        let Some(field) = model.fields.iter().find(|field| field.name == key) else { return };
        if let Some(columns) = self.touched.entry((model.name, direction)).or_insert(Some(Vec::new()))
            && !columns.contains(&field.name)
        {
            columns.push(field.name);
        }
    }
}
