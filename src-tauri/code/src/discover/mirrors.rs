//! A collection or a text that is loaded from a file and saved to it is one store with that file.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Distance, Flow};
use super::idioms::IDIOMS;
use super::inventory::{Inventory, Kept, Shape, note};
use super::model::{Direction, Substrate};
use super::program::Program;
use super::words;
use crate::form::DefKind;
use crate::index::{Node, Symbol};

pub fn join(program: &Program, flow: &Flow, inventory: &mut Inventory) {
    for (file, mut mirrors) in mirrors_by_file(program, flow, &inventory.kept) {
        // A single value is a mirror only on its own: not a counter beside a collection.
        let is_collection = |mirror: &usize| inventory.kept[*mirror].shape == Shape::Collection;
        if mirrors.len() > 1 {
            mirrors.retain(is_collection);
        }
        if !mirrors.is_empty() {
            join_file(program, &mut inventory.kept, file, &mirrors);
        }
    }
}

/// A variable that several files go into belongs to the one that most functions save it to, and then to the nearest.
fn mirrors_by_file(program: &Program, flow: &Flow, all: &[Kept]) -> BTreeMap<usize, Vec<usize>> {
    let mut variables: FxHashMap<Symbol, usize> = FxHashMap::default();
    for (number, kept) in all.iter().enumerate() {
        let holders = kept.holders.iter().filter(|_| matches!(kept.shape, Shape::Collection | Shape::State));
        variables.extend(holders.map(|&holder| (holder, number)));
    }
    let mut users: FxHashMap<usize, Users> = FxHashMap::default();
    let mut claims: BTreeMap<usize, (Reverse<usize>, Distance, usize)> = BTreeMap::new();
    let files = all.iter().enumerate().filter(|(_, kept)| matches!(kept.shape, Shape::File | Shape::SomeFile));
    for (number, file) in files {
        let savers = savers(program, file);
        if savers.is_empty() {
            continue;
        }
        let (loaders, savers_needed) = (loaders(program, file), savers_needed(program, file));
        let loaded = file.touching(Direction::Reads).flat_map(|read| flow.keepers(program, read.node));
        let mut filled: Vec<(usize, Distance)> =
            loaded.filter_map(|(keeper, distance)| Some((*variables.get(&keeper)?, distance))).collect();
        filled.sort_unstable();
        filled.dedup_by_key(|&mut (variable, _)| variable);
        for (variable, distance) in filled {
            let users = users.entry(variable).or_insert_with(|| Users::of(program, &all[variable]));
            let saved_by = users.readers.intersection(&savers).count();
            if saved_by >= savers_needed && !users.mostly_build_records(savers.union(&loaders)) {
                let claim = (Reverse(saved_by), distance, number);
                let best = claims.entry(variable).or_insert(claim);
                *best = claim.min(*best);
            }
        }
    }
    let mut mirrors: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    claims.into_iter().for_each(|(variable, (.., file))| mirrors.entry(file).or_default().push(variable));
    mirrors
}

/// A folder of nameless files may be a whole workspace. It is a variable's only if most of its writers save that.
fn savers_needed(program: &Program, file: &Kept) -> usize {
    if file.shape != Shape::SomeFile || !file.key.ends_with('/') {
        return 1;
    }
    writers(program, file).len() / 2 + 1
}

/// The functions that use a variable.
struct Users {
    /// Of a single value, only those that write it out: a saver often just compares with one.
    readers: FxHashSet<Symbol>,
    changers: FxHashSet<Symbol>,
    /// The changers that fill it as a field of a record in a local of theirs.
    builders: FxHashSet<Symbol>,
}

impl Users {
    fn of(program: &Program, variable: &Kept) -> Self {
        let code = &program.code;
        let writes_out = |node: Node| {
            code.call(node)
                .is_some_and(|call| words::stems(call.name).iter().any(|word| IDIOMS.language.writes_handle.has(word)))
        };
        let may_save = |&read: &Node| variable.shape == Shape::Collection || code.outwards(read).any(writes_out);
        let is_local = |&root: &Symbol| code.def_kind(root) == DefKind::Variable && !program.is_lasting(root);
        let builds = |&change: &Node| program.symbols(code.chain(change).last().unwrap_or(change)).iter().any(is_local);
        let changes = || variable.touching(Direction::Writes).filter(|touch| !touch.incidental).map(|touch| touch.node);
        let reads = variable.touching(Direction::Reads).map(|read| read.node);
        let unit = |node| program.unit_of(node);
        Users {
            readers: reads.filter(may_save).map(unit).collect(),
            changers: changes().map(unit).collect(),
            builders: changes().filter(builds).map(unit).collect(),
        }
    }

    /// A field that most functions fill in records of their own, which they neither load nor save, is no file's content.
    fn mostly_build_records<'s>(&self, loaders_and_savers: impl Iterator<Item = &'s Symbol>) -> bool {
        let apart = self.builders.len() - loaders_and_savers.filter(|unit| self.builders.contains(unit)).count();
        2 * apart > self.changers.len()
    }
}

fn join_file(program: &Program, all: &mut [Kept], file: usize, mirrors: &[usize]) {
    let (savers, loaders) = (savers(program, &all[file]), loaders(program, &all[file]));
    let name = |&mirror: &usize| program.code.index.name(all[mirror].holders[0]);
    let are_several = mirrors.iter().any(|mirror| name(mirror) != name(&mirrors[0]));
    if are_several {
        // Each is then a column, and saving or loading all of them says nothing about one.
        all[file].touches.iter_mut().for_each(|touch| touch.incidental = true);
        let writers = writers(program, &all[file]);
        for &mirror in mirrors {
            let reads = all[mirror].touches.iter_mut().filter(|touch| touch.direction == Direction::Reads);
            reads.for_each(|read| read.incidental |= writers.contains(&program.unit_of(read.node)));
        }
    }
    for &mirror in mirrors {
        // Filling the collection from its file writes nothing new.
        let fills = all[mirror].touches.iter_mut().filter(|touch| touch.direction == Direction::Writes);
        fills.for_each(|touch| {
            touch.incidental |=
                loaders.contains(&program.unit_of(touch.node)) && !savers.contains(&program.unit_of(touch.node))
        });
        let Ok([file, mirror]) = all.get_disjoint_mut([file, mirror]) else { continue };
        absorb(program, file, mirror, are_several);
    }
}

fn writers(program: &Program, file: &Kept) -> FxHashSet<Symbol> {
    file.touching(Direction::Writes).map(|write| program.unit_of(write.node)).collect()
}

/// The functions that read a file, and those that they return its content to.
fn loaders(program: &Program, file: &Kept) -> FxHashSet<Symbol> {
    let reads = file.touching(Direction::Reads).map(|read| read.node);
    units_with_callers(program, reads, |unit| !program.returned(unit).is_empty())
}

/// The functions that write a file, and the callers of those that are handed what to write.
fn savers(program: &Program, file: &Kept) -> FxHashSet<Symbol> {
    let writes = file.touching(Direction::Writes).flat_map(|write| [write.node, write.access()]);
    units_with_callers(program, writes, |unit| !program.code.index.def(unit).parameters().is_empty())
}

/// The functions that hold these sites, and the callers of those that act for them.
fn units_with_callers(
    program: &Program,
    sites: impl Iterator<Item = Node>,
    acts_for_callers: impl Fn(Symbol) -> bool,
) -> FxHashSet<Symbol> {
    let callers = |unit| if acts_for_callers(unit) { program.callers(unit) } else { &[] };
    let units = sites.map(|site| program.unit_of(site));
    units.flat_map(|unit| callers(unit).iter().map(|&call| program.unit_of(call)).chain([unit])).collect()
}

fn absorb(program: &Program, file: &mut Kept, mirror: &mut Kept, as_column: bool) {
    let name = program.code.index.name(mirror.holders[0]);
    if as_column {
        file.add_column(name, mirror.definition.clone());
        mirror.touches.iter_mut().for_each(|touch| touch.columns = vec![name.to_string()]);
    }
    if !as_column {
        file.columns.append(&mut mirror.columns);
    }
    if mirror.substrate != Substrate::InMemory && !as_column {
        (file.substrate, file.library) = (mirror.substrate, mirror.library.take());
    }
    if file.shape == Shape::SomeFile {
        file.shape = Shape::File;
        if !as_column {
            (file.name, file.definition) = (mirror.name.clone(), mirror.definition.clone());
        } else if let Some((class, _)) = mirror.name.rsplit_once('.') {
            file.name = format!("the file of {class}");
        }
    }
    if file.name != mirror.name {
        note(&mut file.also, &mirror.name);
    }
    file.holders.extend(&mirror.holders);
    file.touches.append(&mut mirror.touches);
}
