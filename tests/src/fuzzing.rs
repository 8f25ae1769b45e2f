//! The fuzz targets on their seeds and on a few damaged copies, and the faults that such inputs have shown.

#[path = "../fuzz/fuzz_targets/lib.rs"]
mod harness;

use harness::{Harness, Target};
use loci_core::review::file::ReviewFile;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use tempfile::TempDir;

use crate::support::seeded;

fn harness(target: Target) -> (Harness, TempDir) {
    let folder = TempDir::new().unwrap();
    (Harness::new(&folder, target), folder)
}

#[test]
fn every_seed_is_accepted_and_no_splice_of_two_breaks_a_reader() {
    for target in [Target::Report, Target::Copied, Target::Review] {
        let (harness, _folder) = harness(target);
        assert!(harness.seeds.len() >= 8, "{target:?}");
        harness.seeds.iter().for_each(|seed| assert!(harness.run(seed.as_bytes()), "{seed}"));
        let splice = |[one, other, end, start]: [Index; 4]| {
            let (one, other) = (one.get(&harness.seeds).as_bytes(), other.get(&harness.seeds).as_bytes());
            harness.run(&[&one[..end.index(one.len())], &other[start.index(other.len())..]].concat());
            Ok(())
        };
        TestRunner::new(seeded(100)).run(&any::<[Index; 4]>(), splice).unwrap();
    }
}

#[test]
fn a_number_in_a_step_is_refused_unless_it_can_be_stored_and_read_again() {
    let (harness, _folder) = harness(Target::Review);
    let with = |old: &str, new: &str| harness.seeds.iter().find(|seed| seed.contains(old)).unwrap().replace(old, new);
    let refusal = ReviewFile::parse("a.json", with("-40.5", "1e39").as_bytes()).unwrap_err();
    assert!(refusal.message.contains("is not a valid step"), "{refusal}");
    for number in ["1e39", "1e-320", "0.1", "122.41630000000001", "5.4123456789012345e-200", "0.9999999999999999"] {
        assert!(harness.run(with("\"state\": 0.25", &format!("\"state\": [{number}]")).as_bytes()), "{number}");
    }
}

#[test]
fn a_time_with_an_offset_is_the_same_time() {
    let (harness, _folder) = harness(Target::Review);
    let file = ReviewFile::parse("a.json", harness.seeds[0].as_bytes()).unwrap();
    let at = |time: &str| harness.seeds[0].replace(&file.revisions[0].time, time);
    let parsed = ReviewFile::parse("a.json", at("2026-01-01 05:30:00+05:30").as_bytes()).unwrap();
    assert_eq!(parsed.revisions[0].time, "2026-01-01T00:00:00.000Z");
}
