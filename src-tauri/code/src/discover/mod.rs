//! Finds what a commit's code keeps, who writes and reads it, and what may reach a model. See docs/discovery.md.
//!
//! [`discover`] needs only the code. [`bind`] joins its result to the routes and objects of a report.

mod bind;
mod by_file;
mod calls;
mod describe;
mod finders;
mod flow;
mod idioms;
mod inventory;
pub mod limits;
mod mirrors;
mod model;
mod pairs;
mod program;
mod rank;
mod receivers;
mod spelling;
mod twins;
mod web;
mod words;

use rayon::prelude::*;

pub use self::bind::*;
pub use self::model::*;
use self::{calls::CallGraph, describe::Clues, finders::Finder, flow::Flow, program::Program, web::Handlers};
use crate::cores::on_every_core;
use crate::index::{Cancelled, Index};

/// What was found in one commit. It borrows nothing, so it can be kept beside its index.
pub struct Discovery {
    /// The listed stores, and after them mere state, which counts only if a record names it.
    all: Vec<Store>,
    listed: usize,
    /// One for each of `all`.
    clues: Vec<Clues>,
    calls: CallGraph,
}

impl Discovery {
    /// Likeliest first.
    pub fn stores(&self) -> &[Store] {
        &self.all[..self.listed]
    }

    /// The store with this key. One that a [`Binding`] names may be too slight to be among [`Self::stores`].
    pub fn store(&self, key: &str) -> Option<&Store> {
        self.all.iter().find(|store| store.key == key)
    }
}

/// Asks whether the caller has given up.
#[derive(Clone, Copy)]
struct Stop<'a>(&'a (dyn Fn() -> bool + Sync));

impl Stop<'_> {
    fn check(self) -> Result<(), Cancelled> {
        if (self.0)() { Err(Cancelled) } else { Ok(()) }
    }
}

/// Whether a library's method changes the store that its receiver stands for. `receiver` is an external path.
pub(crate) fn changes_store(receiver: &str, method: &str) -> bool {
    idioms::IDIOMS.stores.iter().any(|idiom| idiom.writes.has(method) && idiom.modules.hold(receiver))
}

/// Finds the stores. `schemas` are the commit's files that [`Schema::wants`], in any order.
pub fn discover(
    index: &Index,
    schemas: &[Schema],
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Result<Discovery, Cancelled> {
    on_every_core(|| find_and_describe(index, schemas, Stop(cancelled)))
}

fn find_and_describe(index: &Index, schemas: &[Schema], stop: Stop) -> Result<Discovery, Cancelled> {
    stop.check()?;
    let program = Program::new(index, stop)?;
    let handlers = Handlers::new(&program);
    let requests = web::requests(&program, &handlers);
    let (finder, lookups) = Finder::begin(&program, schemas, stop)?;
    let graphs =
        || rayon::join(|| Flow::new(&program, &lookups, &requests), || CallGraph::new(&program, &requests, handlers));
    let ((flow, mut calls), inventory) = rayon::join(graphs, || finder.finish(stop));
    let mut inventory = inventory?;
    calls.mark_model_callers(&program, &flow);
    pairs::join(&program, &mut inventory);
    mirrors::join(&program, &flow, &mut inventory);
    flow.mark_reads_for_rewriting(&program, &mut inventory);
    twins::add(&program, &mut inventory);
    let describe = |kept| stop.check().map(|()| describe::describe(&program, &flow, &calls, kept)).transpose();
    let mut described = inventory.kept.into_par_iter().filter_map(describe).collect::<Result<_, _>>()?;
    let listed = rank::order(index, &mut described);
    let (all, clues) = described.into_iter().unzip();
    Ok(Discovery { all, listed, clues, calls })
}
