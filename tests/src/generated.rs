//! Files that are generated from the core and committed must not go stale.

use crate::support::assert_current;

#[test]
fn the_interface_has_the_current_command_types() {
    assert_current("ui/src/backend/commands.ts", &loci_core::api::typescript());
}

#[test]
fn the_published_schema_is_that_of_the_json_export() {
    assert_current("docs/analysis.schema.json", &loci_core::export::json::schema().unwrap());
}
