//! Finding quotes in source.

mod files;
pub mod validator;

use loci_core::analysis::require_any_checked;
use loci_core::model::AnchorStatus::{self, Ambiguous, Exact, Missing};
use loci_core::model::Lines;
use loci_core::source::SourceFile;
use loci_core::source::{Haystack, normalise};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::report::{errors, memory, quote, verified};
use crate::support::{Git, seeded};

/// Few letters, so that quotes repeat, and every sort of white space and line end.
fn source() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "a", "b", "b", "ab", "é", "語", "#", ">", " ", " ", "\n", "\n", "\n", "\r\n", "\r", "\t", "\u{b}",
        "\u{c}", "\u{1c}", "\u{1f}", "\u{85}", "\u{a0}", "\u{2028}", "\u{3000}", "\u{200b}", "\u{feff}",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..50).prop_map(|pieces| pieces.concat())
}

fn ranges() -> impl Strategy<Value = Vec<Lines>> {
    let range = (0..7u32, 0..6u32).prop_map(|(first, more)| [first, (first + more).saturating_sub(1)]);
    prop_oneof![Just(Vec::new()), prop::collection::vec(range, 1..3)]
}

/// Up to a dozen characters of `source`.
fn part(source: &str, [start, length]: &[Index; 2]) -> String {
    source.chars().skip(start.index(source.chars().count() + 1)).take(1 + length.index(12)).collect()
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn any_part_of_a_file_is_found_on_the_fewest_lines_that_hold_it(source in source(), ends: [Index; 2]) {
        let needle = normalise(&part(&source, &ends));
        let places = Haystack::new(&source).find(&needle, &[]).unwrap();
        prop_assert_eq!(places.is_empty(), needle.is_empty());
        let lines: Vec<_> = source.split('\n').map(String::from).collect();
        for [first, last] in places {
            let holds = |first: u32, last: u32| normalise(&lines[first as usize - 1..last as usize].join("\n")).contains(&needle);
            prop_assert!(holds(first, last));
            prop_assert!(last as usize <= SourceFile::new(source.as_bytes()).line_count() as usize);
            prop_assert!([first, last].iter().all(|line| !normalise(&lines[*line as usize - 1]).is_empty()));
        }
    }

    #[test]
    fn the_range_of_a_place_holds_it(source in source(), ends: [Index; 2]) {
        let (quote, haystack) = (part(&source, &ends), Haystack::new(&source));
        for lines in haystack.find(&quote, &[]).unwrap() {
            let found = haystack.find(&quote, &[haystack.range_of(lines)]).unwrap();
            prop_assert!(!found.is_empty() && found.iter().all(|[first, last]| lines[0] <= *first && *last <= lines[1]));
        }
    }

    #[test]
    fn the_index_of_a_much_quoted_file_finds_what_a_scan_does(source in source(), ends: [Index; 2], ranges in ranges()) {
        let (quote, worn) = (part(&source, &ends), Haystack::new(&source));
        (0..510).for_each(|_| _ = worn.find("z", &[]));
        prop_assert_eq!(worn.find(&quote, &ranges), Haystack::new(&source).find(&quote, &ranges));
    }

    #[test]
    fn undoing_rendering_never_forgives_a_letter(source in "[ab *_`#\n-]{0,30}", quote in "[ab ]{1,5}") {
        let letters = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
        let haystack = Haystack::new(&source);
        if let Some(places) = haystack.find_rendered(&quote, false, &[], &mut 1_000_000).unwrap() {
            prop_assert!(places.is_empty() || letters(&source).contains(&letters(&quote)));
            prop_assert!(places.len() >= haystack.find(&quote, &[]).unwrap().len());
        }
    }
}

#[test]
fn a_search_that_runs_out_of_steps_vouches_for_nothing() {
    let haystack = Haystack::new(&format!("a *b* {}", "a c ".repeat(100)));
    assert_eq!(haystack.find_rendered("a b", false, &[], &mut 10_000), Ok(Some(vec![[1, 1]])));
    assert_eq!(haystack.find_rendered("a b", false, &[], &mut 50), Ok(None));
}

#[test]
fn a_quote_holds_exactly_once_or_says_why_not() {
    let minified = format!("{}needle();{}", "f(a,b);".repeat(150_000), "g();".repeat(1_000));
    let nul = format!("{}const nul = '\0';\n", "// A line of comment.\n".repeat(9));
    let git = Git::with(&[
        ("a.py", "def put(name):\n    # Keep it\n    # for later.\n    save(name)\n\nsave(name)\naaa\n"),
        ("crlf.go", "one\r\ntwo\rthree\nfour\r\n"),
        ("twice.py", "one\r\r\ntwo\r\r\nthree\r\r\n"),
        ("feed.c", "one\n\u{c}\ntwo\n"),
        ("資料 #1/100% ü.ts", "let 名前 = 1;\n"),
        ("min.js", &minified),
        ("nul.ts", &nul),
        ("empty", ""),
    ]);
    let cases: &[(&str, &str, AnchorStatus, Option<Lines>, &str)] = &[
        ("ut(name): # Ke", "a.py", Exact, Some([1, 2]), ""),
        ("Keep it\n# for", "./a.py", Exact, Some([2, 3]), ""),
        ("Keep it for later.", "a.py", Missing, None, "does not occur in the file"),
        ("keep it", "a.py", Missing, None, "does not occur"),
        ("def ... later.", "a.py", Missing, None, "does not occur"),
        ("save(name)", "a.py", Ambiguous, None, "at lines 4, 6"),
        ("aa", "a.py", Ambiguous, None, "file, at line 7"),
        ("save(name)", "a.py:5-7", Exact, Some([6, 6]), ""),
        ("save(name)", "a.py:1-4,3-5", Exact, Some([4, 4]), ""),
        ("it # for", "a.py:2,3", Exact, Some([2, 3]), ""),
        ("name) save", "a.py:4,6", Missing, None, "in the stated lines"),
        ("def", "a.py:0", Missing, None, "within the file's 7 lines"),
        ("def", "a.py:4-1", Missing, None, "line range"),
        ("def", "a.py:1-8", Missing, None, "line range"),
        ("def", "a.py:1-99999999999", Missing, None, "line range"),
        ("def", "a.py:-", Missing, None, "line range"),
        ("", "a.py", Missing, None, "it is empty"),
        ("def", "empty", Missing, None, "does not occur"),
        ("def", "A.py", Missing, None, "not in this commit"),
        ("def", "資料 #1", Missing, None, "is a folder"),
        ("def", "/a.py", Missing, None, "not relative"),
        ("def", "../a.py", Missing, None, "not relative"),
        ("def", "資料 #1/../a.py", Missing, None, "not relative"),
        ("def", "a.py` @ `0123456789012345678901234567890123456789", Missing, None, "another commit"),
        // Ranges count a lone CR and a form feed as line ends, as Python does, and git does not.
        ("two three four", "crlf.go:2-4", Exact, Some([2, 3]), ""),
        ("three", "twice.py", Exact, Some([3, 3]), ""),
        ("two", "feed.c:4", Exact, Some([3, 3]), ""),
        ("名前 = 1", "資料 #1/100% ü.ts", Exact, Some([1, 1]), ""),
        ("b);needle();g", "min.js", Exact, Some([1, 1]), ""),
        ("const nul", "nul.ts", Exact, Some([10, 10]), ""),
    ];
    for (text, attribution, status, lines, why) in cases {
        let analysis = verified(&memory(&quote(text, attribution)), &git);
        assert_eq!(
            (analysis.anchors[0].status, analysis.anchors[0].lines),
            (*status, *lines),
            "{text} in {attribution}"
        );
        match errors(&analysis)[..] {
            [] => assert_eq!(*status, Exact),
            ref found => assert!(matches!(found, [(10, message)] if message.contains(why)), "{found:?}"),
        }
    }
}

#[test]
fn a_path_without_a_quote_is_a_file_level_anchor() {
    let git = Git::with(&[("a.py", "x"), ("src/b.rs", ""), ("Makefile", "")]);
    let text = format!(
        "#### MEM-OBJ-a\nLabel: A\n\n`a.py`, `src/b.rs`, `Makefile`, `src`, `gone.py`.\n\n{}",
        quote("x", "a.py")
    );
    assert_eq!(verified(&memory(&text), &git).records[0].paths, ["src/b.rs", "Makefile"]);
}

#[test]
fn a_run_that_could_check_no_quote_does_not_pass() {
    let (lacking, checked) = ((true, Some("the file is not UTF-8 text")), (false, None));
    assert_eq!((require_any_checked([]), require_any_checked([lacking, checked])), (Ok(()), Ok(())));
    let refusal = require_any_checked([lacking, lacking]).unwrap_err();
    assert_eq!(refusal.message, "no quote could be checked: the file is not UTF-8 text");
}
