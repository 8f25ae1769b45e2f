//! The legend, made from what a scene holds.

use std::collections::HashMap;

use super::card::{CONFLICT, UNDIRECTED};
use super::{Figure, LegendEntry, Origin, Scene, Shape, Stroke, Swatch, Target, Tone, View};
use crate::model::{Analysis, Basis, Kind};
use crate::util::distinct;

pub const SWATCH: (f32, f32) = (26.0, 14.0);

pub fn of(scene: &Scene) -> Vec<LegendEntry> {
    let entries = cards(scene).into_iter().chain(lines(scene)).chain(signs(scene));
    entries.map(|(label, swatch)| LegendEntry { label, swatch }).collect()
}

pub fn agents(scene: &Scene, analysis: &Analysis) -> Vec<String> {
    let proposed: HashMap<_, _> =
        analysis.edges.iter().filter_map(|edge| Some((edge.id.as_str(), edge.agent()?))).collect();
    let agent = |target: &Target| if let Target::Edge { id } = target { proposed.get(id.as_str()) } else { None };
    distinct(scene.links.iter().flat_map(|link| &link.targets).filter_map(agent).map(|name| (*name).to_owned()))
}

fn cards(scene: &Scene) -> Vec<(String, Swatch)> {
    let kinds = Kind::ALL.map(|kind| {
        let noun = if kind == Kind::Object && scene.view == View::Map { "store" } else { kind.noun() };
        (noun, kind.look())
    });
    let shapes =
        kinds.into_iter().chain([("file", (Shape::Sheet, Tone::Muted)), ("bundle", (Shape::Stack, Tone::Muted))]);
    let is_drawn = |(shape, tone): (Shape, Tone)| {
        // A plain box is also a step or a remark, so only its tone makes it a section.
        scene.nodes.iter().any(|node| node.figure.shape == shape && (shape != Shape::Box || node.figure.tone == tone))
    };
    let shapes = shapes.filter(|(_, look)| is_drawn(*look));
    let origins = [
        ("in a member that is not loaded", Origin::Stub),
        ("analyst's draft", Origin::Draft),
        ("found in code", Origin::Code),
        ("agent's proposal", Origin::Agent),
    ];
    let origins =
        origins.into_iter().filter(|(_, origin)| scene.nodes.iter().any(|node| node.figure.origin == *origin));
    let figures = shapes.map(|(label, (shape, tone))| (label, shape, tone, Origin::Report));
    let figures = figures.chain(origins.map(|(label, origin)| (label, Shape::Box, Tone::Muted, origin)));
    let entry = |(label, shape, tone, origin): (&str, _, _, _)| {
        (label.into(), Swatch::Card { figure: Figure::new(shape, tone, origin, SWATCH.0, SWATCH.1) })
    };
    figures.map(entry).collect()
}

fn lines(scene: &Scene) -> Vec<(String, Swatch)> {
    let reported = scene.links.iter().filter(|link| link.stroke.basis.tone().is_none());
    // What only may be so has its dashes, or its sample would be that of “reaches”.
    let sample = |link: &super::Connector| match link.meaning.starts_with("may ") {
        true => link.stroke,
        false => Stroke { basis: Basis::Stated, ..link.stroke },
    };
    let mut meanings = distinct(reported.map(|link| (sample(link), link.meaning.as_str())));
    meanings.sort();
    let proposed = match &scene.agents[..] {
        [] => "proposed by an agent".into(),
        names => format!("proposed by agent {:.60}", names.join(", ")),
    };
    let bases = [
        (Basis::Stated, "stated"),
        (Basis::Code, "from the code"),
        (Basis::Inferred, "inferred"),
        (Basis::Agent, proposed.as_str()),
        (Basis::Suggested, "suggested"),
        (Basis::Analyst, "by an analyst"),
    ];
    let bases = bases.into_iter().filter(|(basis, _)| scene.links.iter().any(|link| link.stroke.basis == *basis));
    let bases = bases
        .map(|(basis, label)| (Stroke { tone: basis.tone().unwrap_or(Tone::Plain), basis, directed: false }, label));
    let entry = |(stroke, label): (Stroke, &str)| (label.trim_start_matches("is ").into(), Swatch::Line { stroke });
    meanings.into_iter().chain(bases).map(entry).collect()
}

fn signs(scene: &Scene) -> Vec<(String, Swatch)> {
    let lines =
        || scene.nodes.iter().flat_map(|node| node.lines.iter().chain(node.chips.iter().flat_map(|chip| &chip.lines)));
    let signs =
        [(UNDIRECTED, Tone::Muted, "linked, direction not stated"), (CONFLICT, Tone::Plain, "named in a conflict")];
    let used = signs.into_iter().filter(|(sign, ..)| lines().any(|line| line.text.contains(sign)));
    used.map(|(sign, tone, label)| (label.into(), Swatch::Sign { text: sign.into(), tone })).collect()
}
