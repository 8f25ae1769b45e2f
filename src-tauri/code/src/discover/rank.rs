//! Orders stores by how much they look like an agent's memory.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::Clues;
use super::idioms::IDIOMS;
use super::inventory::Shape;
use super::model::{Reach, Site, Store, Substrate};
use super::program::{is_aside, is_example};
use super::spelling::TEMPORARY_FOLDER;
use super::words;
use crate::index::Index;

/// The least score of a store that is listed, and of one that is likely.
const LISTED: i32 = 20;
const LIKELY: i32 = 60;
/// What each earlier store of the same name takes off: copies of one design should not fill the top.
const NAMESAKE: i32 = 25;
/// What each earlier file takes off that the same lines write: a set of templates, or a wiki's seed pages.
const VARIANT: i32 = 15;
/// What a store loses if only examples and tooling use it.
const ASIDE: i32 = 40;
/// What each earlier store of the same substrate takes off, and the most that they take: a database of many tables
/// should leave room for the files beside it.
const NEIGHBOUR: i32 = 2;
const NEIGHBOURS: i32 = 16;

/// Sorts the stores, marks the likely ones, and returns how many are worth listing.
pub fn order(index: &Index, stores: &mut Vec<(Store, Clues)>) -> usize {
    let shipped: FxHashSet<&str> = index.skipped().iter().filter_map(|(path, _)| path.rsplit('/').next()).collect();
    let has_model = stores.iter().any(|(store, _)| store.reaches_model == Reach::May);
    let mut scored: Vec<(i32, (Store, Clues))> =
        stores.drain(..).map(|found| (score(&found.0, &found.1, &shipped, has_model), found)).collect();
    lower_asides(&mut scored);
    let sort = |scored: &mut Vec<(i32, (Store, Clues))>| {
        scored.sort_by(|(a, (first, _)), (b, (second, _))| b.cmp(a).then_with(|| first.key.cmp(&second.key)));
    };
    sort(&mut scored);
    let mut seen: FxHashMap<String, i32> = FxHashMap::default();
    let mut written: FxHashMap<(String, u32), i32> = FxHashMap::default();
    for (score, (store, clues)) in scored.iter_mut().filter(|(score, _)| *score >= LISTED) {
        let earlier = seen.entry(own_name(store, clues).to_string()).or_default();
        *score = LISTED.max(*score - NAMESAKE * (*earlier).min(2));
        *earlier += 1;
        *score = LISTED.max(*score - VARIANT * earlier_variants(store, &mut written).min(2));
        store.likely = *score >= LIKELY;
    }
    sort(&mut scored);
    let mut taken: FxHashMap<Substrate, i32> = FxHashMap::default();
    for (score, (store, _)) in scored.iter_mut().filter(|(_, (store, _))| store.likely) {
        let taken = taken.entry(store.substrate).or_default();
        *score = LIKELY.max(*score - *taken);
        *taken = NEIGHBOURS.min(*taken + NEIGHBOUR);
    }
    // Stores that come out level keep their order.
    scored.sort_by_key(|(score, _)| Reverse(*score));
    let listed = scored.partition_point(|(score, _)| *score >= LISTED);
    stores.extend(scored.into_iter().map(|(_, found)| found));
    listed
}

/// Some programs, such as an agent's skills and hooks, are nothing but scripts.
fn lower_asides(scored: &mut [(i32, (Store, Clues))]) {
    let only_in = |store: &Store, is_there: fn(&str) -> bool| {
        store.writes.iter().chain(&store.reads).all(|site| is_there(&site.path))
    };
    let has_product = scored.iter().any(|(score, (store, _))| *score >= LIKELY && !only_in(store, is_aside));
    for (score, (store, clues)) in scored {
        if only_in(store, if has_product { is_aside } else { is_example }) {
            *score -= ASIDE;
        }
        // What outlives the process is listed, however unlikely.
        let is_named = clues.shape == Shape::SomeFile && !clues.aliases.is_empty();
        if is_named || matches!(clues.shape, Shape::Table | Shape::File) {
            *score = LISTED.max(*score);
        }
    }
}

/// How many of the files so far are written wherever this one is. `written` counts them by line.
fn earlier_variants(store: &Store, written: &mut FxHashMap<(String, u32), i32>) -> i32 {
    let writes = store.writes.iter().filter(|site| store.substrate == Substrate::Files && !site.incidental);
    let count = |site: &Site| {
        let count = written.entry((site.path.clone(), site.line)).or_default();
        std::mem::replace(count, *count + 1)
    };
    writes.map(count).min().unwrap_or(0)
}

fn own_name<'s>(store: &'s Store, clues: &'s Clues) -> &'s str {
    match clues.shape {
        Shape::File | Shape::SomeFile => &store.name,
        Shape::Table if store.name.starts_with('{') => &store.name,
        _ => store.name.rsplit('.').next().unwrap_or(&store.name),
    }
}

/// `shipped` has the names of the commit's files that are not code. `has_model` is set if any store may reach one.
fn score(store: &Store, clues: &Clues, shipped: &FxHashSet<&str>, has_model: bool) -> i32 {
    let is_real = |site: &&Site| !site.incidental;
    let (writes, reads) = (store.writes.iter().filter(is_real).count(), store.reads.iter().filter(is_real).count());
    let reaches = store.reaches_model == Reach::May;
    let mut score = match clues.shape {
        Shape::Table if store.substrate == Substrate::Kv => 30,
        Shape::Table if matches!(store.substrate, Substrate::Vector | Substrate::Graph) => 55,
        Shape::Table => 50,
        Shape::File => 40,
        Shape::SomeFile if clues.aliases.is_empty() => -15,
        Shape::SomeFile => 25,
        Shape::Collection if store.substrate != Substrate::InMemory => 40,
        Shape::Collection => 25,
        Shape::Twin if store.substrate != Substrate::InMemory => 45,
        Shape::Twin => 0,
        Shape::Carried if clues.spans_model_calls && reaches => {
            if clues.grows {
                15
            } else {
                0
            }
        }
        Shape::State if reaches => -10,
        Shape::Carried | Shape::State | Shape::Attribute => return 0,
    };
    // People and agents outside the program write and read Markdown too.
    let is_shipped = shipped.contains(store.name.as_str());
    let is_markdown = store.substrate == Substrate::Files && store.name.ends_with(".md") && !is_shipped;
    score += match (writes, reads) {
        (0, _) | (_, 0) if is_markdown => 15,
        (0, _) | (_, 0) => -5,
        _ => 25,
    };
    score += if is_markdown { 10 } else { 0 };
    score += if reaches { 20 } else { 0 };
    // What neither outlives the process nor goes to the program's model is the working state of some algorithm.
    if has_model && !reaches && store.substrate == Substrate::InMemory && score >= LISTED {
        score = LISTED.max(score - 25);
    }
    // What many functions use is what the program is about.
    let mut functions: Vec<usize> = clues.writers.iter().chain(&clues.readers).copied().collect();
    functions.sort_unstable();
    functions.dedup();
    score += 4 * functions.len().min(32).ilog2() as i32;
    score += by_name(store, clues);

    // A prompt or a data set that comes with the program.
    if store.writes.is_empty() && is_shipped {
        score -= 25;
    }
    if writes > 0 && store.writes.iter().filter(is_real).all(|site| site.uncalled) {
        score -= 10;
    }
    score
}

fn by_name(store: &Store, clues: &Clues) -> i32 {
    let known = &IDIOMS.words;
    let names =
        [own_name(store, clues)].into_iter().chain(clues.variables.iter().map(|variable| variable.name.as_str()));
    let own: Vec<String> = names.flat_map(words::stems).collect();
    let around = [store.name.as_str(), &store.definition.path].into_iter().chain(store.also.iter().map(String::as_str));
    let is_file = matches!(clues.shape, Shape::File | Shape::SomeFile);

    let mut score = 0;
    let is_temporary = !clues.patterns.is_empty()
        && clues.patterns.iter().all(|path| path.split('/').any(|folder| folder == TEMPORARY_FOLDER));
    let is_machinery =
        |word: &String| known.machinery.has(word) || known.looks.has(word) && store.reaches_model != Reach::May;
    let home = store.definition.path.rsplit('/').next().unwrap_or("");
    if words::stems(home).iter().any(is_machinery) && !own.iter().any(|word| known.memory.has(word)) {
        score -= 15;
    }
    // `{path}` is whatever file the user names.
    let is_any_file = clues.shape == Shape::SomeFile && own.iter().all(|word| word.len() == 1 || known.paths.has(word));
    // `.session_id` marks a folder for the program itself.
    let is_marker = is_file && store.name.rfind('.') == Some(0) && !own.iter().any(|word| known.memory.has(word));
    if is_temporary
        || is_marker
        || is_any_file
        || own.iter().any(is_machinery)
        || is_file && own.last().is_some_and(|last| known.media.has(last))
    {
        score -= 35;
    } else if words::stems(&store.name).iter().any(|word| known.derived.has(word)) {
        score -= if store.substrate == Substrate::InMemory { 15 } else { 5 };
    } else if own.iter().any(|word| known.memory.has(word)) {
        score += if store.writes.is_empty() { 5 } else { 15 };
    }
    if around.flat_map(words::stems).any(|word| known.memory.has(&word)) {
        score += 8;
    }
    score
}
