//! Reads the files on every core, then resolves their names in a fixed order, so that equal input gives an equal index.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::files::File;
use super::flows::Flows;
use super::modules::Modules;
use super::resolve::Resolver;
use super::*;
use crate::cores::on_every_core;
use crate::language::{LANGUAGES, Layout, Manifest, file_name};
use crate::source::{self, MAX_FILE_BYTES};

/// Each round after the first knows the arguments that the one before it found for each parameter.
const ROUNDS: usize = 3;

struct Texts<'a>(&'a [(&'a str, &'a str)]);

impl Host for Texts<'_> {
    fn read(&self, file: &SourceFile) -> Option<Vec<u8>> {
        Some(self.0.get(file.blob.parse::<usize>().ok()?)?.1.into())
    }
}

impl Index {
    pub fn build(files: &[SourceFile], host: &dyn Host) -> Result<Index, Cancelled> {
        on_every_core(|| build(files, host))
    }

    /// Indexes `(path, text)` pairs.
    pub fn of_texts(texts: &[(&str, &str)]) -> Index {
        let describe = |(position, &(path, text)): (usize, &(&str, &str))| SourceFile {
            path: path.into(),
            blob: position.to_string(),
            size: text.len() as u64,
        };
        let files: Vec<SourceFile> = texts.iter().enumerate().map(describe).collect();
        Index::build(&files, &Texts(texts)).expect("nothing cancels it")
    }
}

fn go_on(host: &dyn Host) -> Result<(), Cancelled> {
    if host.cancelled() { Err(Cancelled) } else { Ok(()) }
}

fn build(sources: &[SourceFile], host: &dyn Host) -> Result<Index, Cancelled> {
    let mut sources: Vec<&SourceFile> = sources.iter().collect();
    sources.sort_by_key(|source| &source.path);
    sources.dedup_by_key(|source| &source.path);
    let half = sources.len();

    let mut index = read(&sources, host)?;
    let mut modules = Modules::new(&index.files, layout(&sources, host));
    let mut flows = Flows::default();
    index.classes = Resolver::new(&index.files, &mut modules, &Classes::default(), &flows).find_classes();
    for round in 0..ROUNDS {
        index.meanings = Vec::new();
        let mut resolver = Resolver::new(&index.files, &mut modules, &index.classes, &flows);
        let count = index.files.0.len();
        for file in index.files.ids() {
            go_on(host)?;
            resolver.resolve(file);
            host.progress(half + half * (round * count + file.0 as usize) / (ROUNDS * count), 2 * half);
        }
        index.meanings = resolver.finish();
        let next = (round + 1 < ROUNDS).then(|| flows.next(&index));
        let Some(next) = next.filter(|next| *next != flows) else { break };
        flows = next;
    }
    go_on(host)?;
    index.uses = Uses::of(&index);
    host.progress(2 * half, 2 * half);
    Ok(index)
}

/// An index in which nothing is resolved yet.
fn read(sources: &[&SourceFile], host: &dyn Host) -> Result<Index, Cancelled> {
    let done = AtomicUsize::new(0);
    let load = |source: &&SourceFile| {
        go_on(host)?;
        let file = source::load(source, host).map(|(language, form)| File::new(source.path.clone(), language, form));
        host.progress(done.fetch_add(1, Ordering::Relaxed) + 1, 2 * sources.len());
        Ok(file)
    };
    let loaded: Vec<Result<File, Skip>> = sources.par_iter().map(load).collect::<Result<_, Cancelled>>()?;
    let (mut files, mut skipped) = (Vec::new(), Vec::new());
    for (source, file) in sources.iter().zip(loaded) {
        match file {
            Ok(file) => files.push(file),
            Err(skip) => skipped.push((source.path.clone(), skip)),
        }
    }
    Ok(Index { files: Files(files), skipped, classes: Classes::default(), meanings: Vec::new(), uses: Uses::default() })
}

fn layout<'a>(sources: &[&'a SourceFile], host: &dyn Host) -> Layout<'a> {
    let mut layout = Layout::default();
    for source in sources.iter().filter(|source| !source::is_dependency(&source.path)) {
        layout.add_file(&source.path);
        if let Some(manifest) = manifest(source, host) {
            layout.add_manifest(&source.path, manifest);
        }
    }
    layout
}

fn manifest(source: &SourceFile, host: &dyn Host) -> Option<Manifest> {
    let language = LANGUAGES.iter().find(|language| (language.rules.is_manifest)(file_name(&source.path)))?;
    if source.size > MAX_FILE_BYTES {
        return None;
    }
    (language.rules.read_manifest)(&source::text_of(&host.read(source)?))
}
