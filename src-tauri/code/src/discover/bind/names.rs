//! Finds stores by what a report calls them.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::discover::inventory::Shape;
use crate::discover::{Discovery, words};
use crate::index::{Index, Symbol};

/// How people write the part of a path that varies.
static VARYING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$?\{[^}]*\}|<[^>]*>|\*+|YYYY[-\w]*").expect("a fixed pattern"));

/// Stores, by their place in the discovery.
#[derive(Default)]
pub struct Names<'d> {
    /// Tables and collections of libraries.
    pub tables: FxHashMap<&'d str, Vec<usize>>,
    /// The same, by their words in the singular, as the class of a row has them.
    pub rows: FxHashMap<Vec<String>, Vec<usize>>,
    pub columns: FxHashMap<&'d str, Vec<usize>>,
    /// By the variable that is the store or holds it, with that variable's class or function, if it is known.
    pub variables: FxHashMap<&'d str, Vec<(usize, &'d str)>>,
    /// Listed stores, by the class that they are a field of, or whose methods write them.
    pub owners: FxHashMap<&'d str, Vec<usize>>,
    pub libraries: FxHashMap<&'d str, Vec<usize>>,
    /// By each file that defines or touches it.
    pub in_file: FxHashMap<&'d str, Vec<usize>>,
    pub classes: FxHashMap<&'d str, Vec<Symbol>>,
    files: Vec<(usize, Vec<&'d str>)>,
    /// Places in `files`, by the file's name. Names with a gap are all under `*`.
    by_file_name: FxHashMap<&'d str, Vec<usize>>,
}

fn file<'d>(map: &mut FxHashMap<&'d str, Vec<usize>>, name: &'d str, store: usize) {
    let stores = map.entry(name).or_default();
    if stores.last() != Some(&store) {
        stores.push(store);
    }
}

impl<'d> Names<'d> {
    pub fn new(index: &'d Index, discovery: &'d Discovery) -> Self {
        let mut names = Names::default();
        for class in index.all_classes() {
            names.classes.entry(index.name(class)).or_default().push(class);
        }
        for (number, (store, clues)) in discovery.all.iter().zip(&discovery.clues).enumerate() {
            if clues.shape == Shape::Table {
                names.rows.entry(words::stems(&store.name)).or_default().push(number);
                [&store.name].into_iter().chain(&store.also).for_each(|name| file(&mut names.tables, name, number));
            }
            store.columns.iter().for_each(|column| file(&mut names.columns, &column.name, number));
            store.library.iter().for_each(|library| file(&mut names.libraries, library, number));
            for variable in &clues.variables {
                names.variables.entry(&variable.name).or_default().push((number, &variable.owner));
                if number < discovery.listed && clues.shape != Shape::Carried {
                    file(&mut names.owners, &variable.owner, number);
                }
            }
            let classes = store.writes.iter().filter_map(|site| site.function.name.split_once('.'));
            for (class, _) in classes.filter(|_| matches!(clues.shape, Shape::Table | Shape::File | Shape::SomeFile)) {
                file(&mut names.owners, class, number);
            }
            clues.aliases.iter().for_each(|alias| names.variables.entry(alias).or_default().push((number, "")));
            names.files.extend(clues.patterns.iter().map(|pattern| (number, pattern.split('/').collect())));
            let sites = store.writes.iter().chain(&store.reads).map(|site| &site.path);
            sites.chain([&store.definition.path]).for_each(|path| file(&mut names.in_file, path, number));
        }
        for (place, (_, pattern)) in names.files.iter().enumerate() {
            let name = pattern.last().copied().filter(|name| !name.contains('*')).unwrap_or("*");
            file(&mut names.by_file_name, name, place);
        }
        names
    }

    /// The files that a path stands for. One that has its very name comes before one that a pattern would give it.
    pub fn at_path(&self, path: &str) -> Vec<usize> {
        let path = VARYING.replace_all(path, "*");
        let said: Vec<&str> = path.split('/').filter(|segment| !matches!(*segment, "" | "." | "~")).collect();
        let with_files = [&said[..], &["*"]].concat();
        let is_folder = path.ends_with('/') || said.last().is_some_and(|last| !last.contains(['.', '*']));
        let fit = |pattern: &[&str]| {
            if !is_folder {
                return fit(&said, pattern);
            }
            fit(&with_files, pattern).filter(|_| pattern.last().is_some_and(|last| last.starts_with('*')))
        };
        let candidates = self.may_be_named(said.last().unwrap_or(&"")).into_iter().map(|place| &self.files[place]);
        let fitting: Vec<(usize, usize)> =
            candidates.filter_map(|(store, pattern)| Some((*store, fit(pattern)?))).collect();
        let best = fitting.iter().map(|&(_, closeness)| closeness).max();
        fitting.into_iter().filter(|&(_, closeness)| Some(closeness) == best).map(|(store, _)| store).collect()
    }

    /// Places in `files`, in order.
    fn may_be_named(&self, name: &str) -> Vec<usize> {
        if name.contains('*') {
            return (0..self.files.len()).collect();
        }
        let mut places: Vec<usize> =
            [name, "*"].iter().filter_map(|name| self.by_file_name.get(name)).flatten().copied().collect();
        places.sort_unstable();
        places
    }

    /// The files anywhere under a folder.
    pub fn under(&self, folder: &str) -> Vec<usize> {
        let said: Vec<&str> = folder.split('/').filter(|segment| !matches!(*segment, "" | "." | "~")).collect();
        if said.is_empty() || !folder.ends_with('/') {
            return Vec::new();
        }
        let holds = |pattern: &[&str]| {
            pattern[..pattern.len().saturating_sub(1)].windows(said.len()).any(|folders| folders == said)
        };
        self.files.iter().filter(|(_, pattern)| holds(pattern)).map(|(store, _)| *store).collect()
    }
}

/// How well the ends of two paths agree. Some name in them must be known to both.
fn fit(said: &[&str], pattern: &[&str]) -> Option<usize> {
    let has_stem = |segment: &str| {
        segment.rsplit_once('.').map_or(segment, |(stem, _)| stem).contains(char::is_alphabetic)
            || !segment.contains('*')
    };
    let (mut closeness, mut is_alike, mut is_equal) = (0, false, false);
    for (number, (said, own)) in said.iter().rev().zip(pattern.iter().rev()).enumerate() {
        if !matches(own, said) && !matches(said, own) {
            // The code's idea of a folder far up may be a default that the report words otherwise.
            if number > 1 {
                break;
            }
            return None;
        }
        if has_stem(said) && has_stem(own) {
            closeness += if number == 0 { 100 } else { 4 };
        }
        is_alike |= number == 0 && has_stem(said) == has_stem(own);
        is_equal |= number == 0 && said == own;
    }
    (closeness > 0).then_some(closeness + usize::from(is_alike) + usize::from(is_equal))
}

/// Whether a text is one of those that a pattern with `*` stands for.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |inner, part| Some(inner.split_once(part)?.1))).is_some()
}
