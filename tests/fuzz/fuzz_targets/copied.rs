#![no_main]

use std::sync::LazyLock;

use loci_fuzz::{Harness, Target};

static HARNESS: LazyLock<Harness> = LazyLock::new(|| Harness::new(env!("CARGO_MANIFEST_DIR"), Target::Copied));

libfuzzer_sys::fuzz_target!(init: _ = LazyLock::force(&HARNESS), |bytes: &[u8]| _ = HARNESS.run(bytes));
