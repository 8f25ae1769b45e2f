//! The bounds that end recursion and wide graphs. docs/discovery.md lists them.

/// Kinds of value that one variable is followed with.
pub const VALUES_PER_SLOT: usize = 24;
/// Passes over the code while values still spread.
pub const VALUE_ROUNDS: usize = 16;
/// Levels of base classes.
pub const BASE_DEPTH: usize = 12;
/// Keys looked at of one object literal.
pub const LITERAL_KEYS: usize = 500;
/// Functions that one call is taken to run.
pub const TARGETS_PER_CALL: usize = 24;

/// Bytes of a schema file.
pub const SCHEMA_BYTES: u64 = 1 << 20;
/// Nested expressions, and expressions in all, followed to spell one path or query.
pub const SPELLING_DEPTH: usize = 32;
pub const SPELLING_STEPS: usize = 300;
/// Different spellings of one expression.
pub const SPELLINGS: usize = 12;
/// Pieces of one spelling.
pub const SPELLING_PIECES: usize = 200;
/// Helpers between the caller that names a store and the access.
pub const HELPER_DEPTH: usize = 4;
/// Callers that are asked what one helper's access names.
pub const HELPER_CALLERS: usize = 200;
/// Tables, or clauses and labels, read of one statement.
pub const QUERY_TABLES: usize = 100;
/// Levels of nested options, or of deletes that cascade, in one ORM call.
pub const OPTION_DEPTH: usize = 8;

/// Variables and parameters followed from a collection, to see whether it is changed under another name.
pub const ALIAS_DEPTH: usize = 2;
/// Uses looked at of each of them.
pub const ALIAS_USES: usize = 40;
/// Expressions of one loop that are searched for a call of a model.
pub const LOOP_EXPRESSIONS: usize = 4000;

/// Steps of flow searched from one read, for where its value ends up.
pub const NEARBY_STEPS: usize = 400;
/// Functions that may hand a store's content up to one that only writes it back.
pub const LOADER_DEPTH: usize = 2;
/// Places shown of a path to a model.
pub const PATH_PLACES: usize = 8;

/// Calls between a route's function and an access.
pub const WALK_DEPTH: usize = 8;
/// Functions visited from one route.
pub const WALK_FUNCTIONS: usize = 2000;
/// Other names, and paths, that are remembered of one store.
pub const NAMES_PER_STORE: usize = 64;

/// Columns or keys listed of one store.
pub const COLUMNS: usize = 500;
/// Sites listed of one edge.
pub const EDGE_SITES: usize = 200;
