//! What `save` writes, its `load` reads, though only the callers of one of them may show the file's name.

use std::collections::{BTreeMap, BTreeSet};

use super::idioms::IDIOMS;
use super::inventory::{Inventory, Kept, Shape, Touch, note};
use super::model::Direction;
use super::program::Program;
use super::words;
use crate::form::DefKind;
use crate::index::Symbol;

/// Functions that serve more named files than this are helpers for any.
const MOST_FILES: usize = 2;

/// The class or the module of two such functions, and the words that their names share.
type Pair = (Symbol, Vec<String>);

pub fn join(program: &Program, inventory: &mut Inventory) {
    let mut pairs: BTreeMap<Pair, [BTreeSet<usize>; 2]> = BTreeMap::new();
    for (number, kept) in inventory.kept.iter().enumerate() {
        for touch in kept.touches.iter().filter(|_| matches!(kept.shape, Shape::File | Shape::SomeFile)) {
            if let Some(pair) = pair_of(program, touch) {
                pairs.entry(pair).or_default()[touch.direction as usize].insert(number);
            }
        }
    }
    for (pair, [written, read]) in pairs.into_iter().filter(|(_, sides)| sides.iter().all(|side| !side.is_empty())) {
        let is_named = |store: &usize| inventory.kept[*store].shape == Shape::File;
        let mut homes: Vec<usize> = written.union(&read).copied().filter(is_named).collect();
        if homes.len() > MOST_FILES {
            continue;
        }
        if homes.is_empty() {
            homes.extend(written.first());
        }
        let strays: Vec<usize> =
            written.symmetric_difference(&read).copied().filter(|it| !homes.contains(it)).collect();
        for stray in strays {
            let is_ours = |touch: &mut Touch| pair_of(program, touch).as_ref() == Some(&pair);
            let moved: Vec<Touch> = inventory.kept[stray].touches.extract_if(.., is_ours).collect();
            let aliases = inventory.kept[stray].aliases.clone();
            for &home in &homes {
                let home = &mut inventory.kept[home];
                home.touches.extend(moved.iter().cloned());
                aliases.iter().for_each(|alias| note(&mut home.aliases, alias));
                name_by_pair(program, home, &pair);
            }
        }
    }
}

fn pair_of(program: &Program, touch: &Touch) -> Option<Pair> {
    let (code, index, known) = (&program.code, program.code.index, &IDIOMS.words);
    let function = program.unit_of(touch.access());
    let mut said = words::stems(index.name(function)).into_iter();
    let verbs = if touch.direction == Direction::Writes { &known.saving } else { &known.loading };
    said.next().filter(|verb| verbs.has(verb))?;
    let what: Vec<String> =
        said.filter(|word| !known.paths.has(word) && !known.data.has(word) && !known.manner.has(word)).collect();

    // `box.save(path)` saves the box. `save(path, data)` saves anything.
    let class = index.owner(function);
    let parameters = index.def(function).parameters().iter().map(|&parameter| function.file.symbol(parameter));
    let count = parameters.filter(|&parameter| code.def_kind(parameter) == DefKind::Parameter).count();
    let is_particular = !what.is_empty() || class.is_some() && (count == 1 || touch.direction == Direction::Reads);
    Some((class.or(code.outer(function))?, what)).filter(|_| is_particular)
}

fn name_by_pair(program: &Program, home: &mut Kept, (owner, what): &Pair) {
    if home.shape == Shape::SomeFile {
        let content = if what.is_empty() { program.code.index.name(*owner).to_string() } else { what.join(" ") };
        (home.name, home.shape) = (format!("the file of {content}"), Shape::File);
    }
}
