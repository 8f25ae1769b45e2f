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
use crate::index::{Cancelled, Node, Symbol};

/// What every finder works with.
pub struct Finder<'a, 'p> {
    program: &'p Program<'a>,
    schemas: Vec<&'p Schema>,
    inventory: Inventory,
    /// Where this repository's tables are.
    database: Substrate,
    /// The fields that are columns of a table, and so no stores of their own.
    columns: FxHashSet<Symbol>,
    lookups: FxHashSet<Node>,
}

fn table_key(name: &str) -> String {
    format!("table:{}", name.to_lowercase())
}

impl<'a, 'p> Finder<'a, 'p> {
    /// Finds what databases keep. Also returns the calls whose result is a store's content, and nothing of their arguments.
    pub fn begin(
        program: &'p Program<'a>,
        schemas: &'p [Schema],
        stop: Stop,
    ) -> Result<(Self, FxHashSet<Node>), Cancelled> {
        let mut schemas: Vec<&Schema> = schemas.iter().collect();
        schemas.sort_by_key(|schema| &schema.path);
        let drivers = &IDIOMS.drivers;
        let is_sqlite = program.code.imports(&drivers.sqlite) && !program.code.imports(&drivers.servers)
            || schemas.iter().any(|schema| prisma::is_sqlite(schema));
        let database = if is_sqlite { Substrate::Sqlite } else { Substrate::Rdbms };
        let (inventory, columns, lookups) = Default::default();
        let mut finder = Finder { program, schemas, inventory, database, columns, lookups };
        // Declared tables come first, as queries are read against their columns.
        for find in [prisma::find, orm::find, queries::find, libraries::find] {
            stop.check()?;
            find(&mut finder);
        }
        let lookups = std::mem::take(&mut finder.lookups);
        Ok((finder, lookups))
    }

    /// Finds the rest, which the flow of values does not have to wait for.
    pub fn finish(mut self, stop: Stop) -> Result<Inventory, Cancelled> {
        for find in [addresses::find, files::find, state::find] {
            stop.check()?;
            find(&mut self);
        }
        Ok(self.inventory)
    }

    /// The table of this name. If it is new, it is defined at `place`.
    fn table(&mut self, name: &str, place: Place) -> &mut Kept {
        self.inventory.entry(Kept::new(table_key(name), name, Shape::Table, self.database, place))
    }
}
