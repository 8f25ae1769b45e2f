//! One finder for each way of keeping something. Each adds stores and their accesses to the inventory.

mod addresses;
mod cypher;
mod effects;
mod files;
mod libraries;
mod orm;
mod prisma;
mod queries;
mod sql;
mod state;

use rustc_hash::FxHashSet;

use super::Stop;
use super::idioms::IDIOMS;
use super::inventory::{Inventory, Kept, Shape};
use super::model::{Place, Schema, Substrate};
use super::program::Program;
use crate::index::{Cancelled, Symbol};

/// What every finder works with.
struct Finder<'a, 'p> {
    program: &'p Program<'a>,
    inventory: Inventory,
    /// Where this repository's tables are.
    database: Substrate,
    /// The fields that are columns of a table, and so no stores of their own.
    columns: FxHashSet<Symbol>,
}

pub fn find(program: &Program, schemas: &[Schema], stop: Stop) -> Result<Inventory, Cancelled> {
    let mut schemas: Vec<&Schema> = schemas.iter().collect();
    schemas.sort_by_key(|schema| &schema.path);
    let drivers = &IDIOMS.drivers;
    let is_sqlite = program.code.imports(&drivers.sqlite) && !program.code.imports(&drivers.servers)
        || schemas.iter().any(|schema| prisma::is_sqlite(schema));
    let database = if is_sqlite { Substrate::Sqlite } else { Substrate::Rdbms };

    let mut finder = Finder { program, inventory: Inventory::default(), database, columns: FxHashSet::default() };
    // Declared tables come first, as queries are read against their columns.
    prisma::find(&mut finder, &schemas);
    orm::find(&mut finder);
    stop.check()?;
    queries::find(&mut finder, &schemas);
    for find in [libraries::find, addresses::find, files::find, state::find] {
        stop.check()?;
        find(&mut finder);
    }
    Ok(finder.inventory)
}

fn table_key(name: &str) -> String {
    format!("table:{}", name.to_lowercase())
}

impl Finder<'_, '_> {
    /// The table of this name. If it is new, it is defined at `place`.
    fn table(&mut self, name: &str, place: Place) -> &mut Kept {
        self.inventory.entry(Kept::new(table_key(name), name, Shape::Table, self.database, place))
    }
}
