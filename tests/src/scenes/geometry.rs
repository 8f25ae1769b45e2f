//! What must hold of every automatic layout.

use std::collections::HashSet;

use loci_core::model::{Analysis, EdgeKind};
use loci_core::scene::{Node, Rect, Scene, Target, TextLine};

/// Points along a path of `M`, `L` and `C`, at most about two pixels apart.
pub fn trace(path: &str) -> Vec<(f32, f32)> {
    let mut points: Vec<(f32, f32)> = Vec::new();
    for segment in path.split(['M', 'L', 'C']).skip(1) {
        let numbers: Vec<f32> = segment.split_whitespace().map(|number| number.parse().unwrap()).collect();
        let controls: Vec<_> =
            points.last().copied().into_iter().chain(numbers.chunks(2).map(|xy| (xy[0], xy[1]))).collect();
        let length: f32 = controls.windows(2).map(|pair| (pair[0].0 - pair[1].0).hypot(pair[0].1 - pair[1].1)).sum();
        let steps = (length / 2.0).clamp(1.0, 120.0).ceil();
        points.extend((1..=steps as usize).map(|step| bezier(&controls, step as f32 / steps)));
    }
    points
}

fn bezier(controls: &[(f32, f32)], t: f32) -> (f32, f32) {
    let mut points = [(0.0, 0.0); 4];
    points[..controls.len()].copy_from_slice(controls);
    for count in (1..controls.len()).rev() {
        for at in 0..count {
            let (a, b) = (points[at], points[at + 1]);
            points[at] = (a.0 + (b.0 - a.0) * t, a.1 + (b.1 - a.1) * t);
        }
    }
    points[0]
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.grown(1.01).union(inner).width <= outer.width + 2.03
        && outer.grown(1.01).union(inner).height <= outer.height + 2.03
}

fn extent(line: &TextLine) -> Rect {
    Rect { x: line.x, y: line.y - line.size * 0.75, width: line.width, height: line.size * 0.95 }
}

pub fn check(analysis: &Analysis, scene: &Scene, what: &str) {
    assert_eq!(
        scene.nodes.iter().map(|node| &node.id).collect::<HashSet<_>>().len(),
        scene.nodes.len(),
        "{what}: ids repeat"
    );
    for (at, node) in scene.nodes.iter().enumerate() {
        assert!(holds(scene.bounds, node.frame), "{what}: {} is outside the scene", node.id);
        let overlapped = scene.nodes[..at].iter().find(|other| other.frame.overlaps(&node.frame));
        assert_eq!(overlapped.map(|other| &other.id), None, "{what}: under {}", node.id);
        assert!(
            !scene.labels.iter().any(|label| extent(label).overlaps(&node.frame)),
            "{what}: {} hides a label",
            node.id
        );
        check_text(analysis, node, what);
    }
    for link in &scene.links {
        let dots: Vec<_> = trace(&link.path).into_iter().map(|(x, y)| Rect { x, y, width: 0.0, height: 0.0 }).collect();
        let hull = dots.iter().copied().reduce(Rect::union).unwrap();
        assert!(holds(scene.bounds, hull), "{what}: {} leaves the scene", link.id);
        for node in scene.nodes.iter().filter(|node| node.frame.overlaps(&hull.grown(1.0))) {
            // A line may enter its own card's frame as far as a slanted or rounded side lies inside it.
            let body = node.frame.grown(if [&link.from, &link.to].contains(&&node.id) { -12.0 } else { -0.5 });
            assert!(!dots.iter().any(|dot| dot.overlaps(&body)), "{what}: {} crosses {}", link.id, node.id);
        }
        assert!(!link.targets.is_empty(), "{what}: {} leads to no evidence", link.id);
        let denial = format!("{}:", EdgeKind::Distinct.name());
        assert!(
            !link.targets.iter().any(|target| matches!(target, Target::Edge { id } if id.starts_with(&denial))),
            "{what}: a denial is drawn"
        );
    }
}

/// All text lies inside its card, no line on another, and a title is whole.
fn check_text(analysis: &Analysis, node: &Node, what: &str) {
    let inside = Rect { x: 0.0, y: 0.0, ..node.frame };
    let lines: Vec<_> = node.lines.iter().chain(node.chips.iter().flat_map(|chip| &chip.lines)).collect();
    for (at, line) in lines.iter().enumerate() {
        assert!(holds(inside, extent(line)), "{what}: “{}” runs out of {}", line.text, node.id);
        assert!(
            !lines[..at].iter().any(|other| extent(other).overlaps(&extent(line))),
            "{what}: “{}” is overprinted",
            line.text
        );
    }
    if let Some(id) = &node.record {
        assert!(squeezed(&words(node)).contains(&squeezed(analysis.label(id))), "{what}: the title of {id} is cut");
    }
}

pub fn words(node: &Node) -> String {
    node.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ")
}

/// Without white space, since a long word may be broken across lines.
pub fn squeezed(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c.is_control(), "")
}
