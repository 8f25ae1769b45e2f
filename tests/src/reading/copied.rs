//! Text copied from a web page.

use loci_core::model::AnchorStatus::{self, Ambiguous, Exact, Missing, Reformatted};
use loci_core::model::{Analysis, Lines, Role};

use super::outline;
use crate::support::Git;
use crate::support::report::{copied, errors, read, verified};

/// A record whose prose is followed by `text`, checked against `source` as `src/box`.
fn quoting(source: &str, text: &str) -> Analysis {
    let text = format!("MEM-OBJ-box\nLabel: Box\n\nIt holds recipes.\n\n{text}\n\nMEM-OBJ-tin\nLabel: Tin");
    verified(&copied(&text), &Git::with(&[("src/box", source)]))
}

#[test]
fn a_quote_is_verified_only_if_rendering_explains_every_difference() {
    let cases: &[(&str, &str, AnchorStatus, Option<Lines>)] = &[
        ("a = 1\nb = 2\n", "a = 1 b = 2", Exact, Some([1, 2])),
        ("x\n# Keep it\nsave(x)\n", "Keep it\nsave(x)", Exact, Some([2, 3])),
        ("one()\n\ntwo()\n\nend\nend\n", "one()\n\ntwo()\n\nend", Exact, Some([1, 5])),
        ("save(x)\n# Keep it\nload(x)\n", "save(x)\n\nKeep it\nload(x)", Reformatted, Some([1, 3])),
        ("def __init__(self):\n", "def init(self):", Reformatted, Some([1, 1])),
        ("Rules:\n\n- Be **brief**.\n1. Go.\n", "Rules:\n\n• Be brief.\nGo.", Reformatted, Some([1, 4])),
        ("const k = `id:${n}`;\n", "const k = id:${n};", Reformatted, Some([1, 1])),
        ("async put(k): Promise<void> {\n", "async put(k): Promise {", Reformatted, Some([1, 1])),
        ("func (s *Box) Get(k *Key) {\n", "func (s Box) Get(k Key) {", Reformatted, Some([1, 1])),
        ("#[derive(Clone)]\nstruct Jar(Vec<u8>);\n", "[derive(Clone)]\nstruct Jar(Vec);", Reformatted, Some([1, 2])),
        ("say \"a &amp; [b](c)\"\n", "say “a & b”", Reformatted, Some([1, 1])),
        (
            "// See <https://a.invalid>. <!-- x --> ![b](c) Done\n",
            "// See https://a.invalid. Done",
            Reformatted,
            Some([1, 1]),
        ),
        ("| a | b |\n|---|:---|\n| 1 | 2 |\n", "a\tb\n1\t2", Reformatted, Some([1, 3])),
        ("f(`${a} `)\n", "f(${a})", Reformatted, Some([1, 1])),
        ("| A | B => 1,\n", "A B => 1,", Missing, None),
        ("if a > b {\n", "if a b {", Missing, None),
        ("if !ready {\n", "if ready {", Missing, None),
        ("a(`x`)\na(*x*)\n", "a(x)", Ambiguous, None),
        ("limit = 10\n", "limit = 11", Missing, None),
        ("Limit = 10\n", "limit = 10", Missing, None),
        ("if not ready:\n", "if ready:", Missing, None),
        ("area = w * h\n", "area = w h", Missing, None),
        ("max_len = 3\n", "maxlen = 3", Missing, None),
        ("call(*args)\n", "call(args)", Missing, None),
        ("a = 1 # why\n", "a = 1 why", Missing, None),
    ];
    for (source, text, status, lines) in cases {
        let analysis = quoting(source, &format!("{text} --- src/box"));
        let [anchor] = &analysis.anchors[..] else { panic!("{text} is not one quote") };
        assert_eq!((anchor.status, anchor.lines, &*anchor.quote), (*status, *lines, *text), "{source}");
        assert_eq!(analysis.body(&analysis.records[0]).len(), 2, "{text}");
    }
}

#[test]
fn quoted_code_that_looks_like_the_reports_own_lines_stays_in_its_quote() {
    for code in [
        "item := Item{\nLabel: name,\n}",
        "const jar = {\nlabel: 'jam',",
        "{\nlabel: 'jam',",
        "first()\n# --- setup\nsecond()",
        "kind: jar\ntype: agent-memory-store",
        "Routes\nLimitations",
        "name\tstring\nsize\tint",
    ] {
        let analysis = quoting(code, &format!("{code}\n--- src/box"));
        assert_eq!(outline(&analysis), ["MEM-OBJ-box: Box", "MEM-OBJ-tin: Tin"], "{code}");
        let [anchor] = &analysis.anchors[..] else { panic!("{code} is not one quote") };
        assert_eq!((anchor.status, &*anchor.quote, anchor.record.as_deref()), (Exact, code, Some("MEM-OBJ-box")));
    }
}

#[test]
fn a_backtick_left_open_in_a_quote_does_not_hide_its_attribution() {
    let analysis = quoting("const prompt = `You are\n  a cook.`;\n", "const prompt = You are ---src/box`");
    assert_eq!((analysis.anchors[0].status, analysis.anchors[0].lines), (Reformatted, Some([1, 1])));
}

#[test]
fn a_list_item_just_above_a_quote_is_not_part_of_it() {
    let analysis = quoting("save(x)\n", "A short item\nsave(x) --- src/box");
    assert_eq!((analysis.anchors[0].status, &*analysis.anchors[0].quote), (Exact, "save(x)"));
}

#[test]
fn lines_that_copying_joined_are_told_apart() {
    let statuses = "implementation conclusion status: wired operation conclusion status: causally supported";
    let text = format!(
        "MEM-OBJ-box\nLabel: Saved recipes Storage: a tin. Part of: MEM-OBJ-tin It is old.\n\n{statuses}\n\nMEM-OBJ-tin\nLabel: Tin"
    );
    let analysis = read(&[&copied(&text)]);
    assert_eq!(outline(&analysis), ["MEM-OBJ-box: Saved recipes < MEM-OBJ-tin", "MEM-OBJ-tin: Tin"]);
    let record = &analysis.records[0];
    assert_eq!(record.field("Storage").unwrap().plain(), "a tin.");
    assert_eq!(
        ["implementation", "operation"].map(|label| record.status_of(label)),
        [Some("wired"), Some("causally supported")]
    );
}

#[test]
fn a_sites_furniture_is_left_out_and_several_pages_may_be_pasted_at_once() {
    let page = |text: String| {
        format!("Home\nShared records\nMEM-OBJ-box\n{text}\nKeys\tAction\n?\tOpen this help\nn\tNext page\n")
    };
    let memory = page(copied("MEM-OBJ-box¶\nLabel: Box"));
    let alone = read(&[&memory]);
    assert_eq!((outline(&alone), alone.body(&alone.records[0]).len()), (vec!["MEM-OBJ-box: Box".into()], 0));

    let runtime = copied("RT-CMP-cook\nLabel: Cook").replace("memory", "runtime");
    let stray = "Pantry\nType: kb/types/agent-memory-system-review.md\n\nAn opinion.\n";
    let several = read(&[&format!("{memory}{stray}{runtime}")]);
    assert_eq!(several.members.iter().map(|member| member.role).collect::<Vec<_>>(), [Role::Runtime, Role::Memory]);
    assert_eq!((several.records["RT-CMP-cook"].line, errors(&several).len()), (22, 1));
}

#[test]
fn a_selection_with_no_title_is_known_by_its_declarations() {
    let analysis = read(&["  WF-CLM-fast\n  Label: It is fast\n"]);
    assert_eq!(
        (analysis.members[0].role, outline(&analysis)),
        (Role::Workflow, vec!["WF-CLM-fast: It is fast".into()])
    );
}
