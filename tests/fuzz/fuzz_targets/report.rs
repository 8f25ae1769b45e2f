#![no_main]

use std::sync::LazyLock;

use loci_fuzz::{Harness, Target};

static HARNESS: LazyLock<Harness> = LazyLock::new(|| Harness::new(env!("CARGO_MANIFEST_DIR"), Target::Report));

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&HARNESS), |bytes: &[u8]| {
    HARNESS.run(bytes);
});
