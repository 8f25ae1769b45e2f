//! Lays an analysis out as a picture. The window and every export draw the same scenes.

mod authority;
mod card;
pub mod colours;
pub(crate) mod fonts;
mod lanes;
mod legend;
mod map;
mod pages;
mod relations;
mod route;
mod shape;
mod steps;
mod svg;
mod text;
mod tracks;
mod types;
mod wire;

pub use crate::model::{Detail, Dragged, Pin, SceneRequest, View};
pub use map::{Matrix, matrix, stores};
pub use steps::{Progression, progression, step_node};
pub use svg::{Badge, Extras, Picture, picture, svg};
pub use types::*;

use crate::model::{Analysis, Text};
use crate::util::{counted, regex};
use crate::{Error, Result};

/// The room around a scene's contents.
const MARGIN: f32 = 10.0;

/// How much a scene repeats of its records.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wording {
    /// A picture that stands alone gives every status and field.
    Whole,
    /// Beside a Dossier, it leaves out those that say nothing.
    Terse,
}

/// A scene for a file or a page.
pub fn build(analysis: &Analysis, request: &SceneRequest) -> Result<Scene> {
    lay_out(analysis, request, Wording::Whole)
}

/// A scene for the window or the explorer.
pub fn build_for_screen(analysis: &Analysis, request: &SceneRequest) -> Result<Scene> {
    lay_out(analysis, request, Wording::Terse)
}

fn lay_out(analysis: &Analysis, request: &SceneRequest, wording: Wording) -> Result<Scene> {
    let cards = card::Cards::new(analysis);
    let mut scene = match request.view {
        View::Map => map::build(&cards, request),
        View::Authority => authority::build(&cards, request),
        View::Route => route::build(&cards, request, subject(analysis, request)?, wording)?,
        View::Relations => relations::build(&cards, request, subject(analysis, request)?)?,
    };
    scene.bounds = scene.extent();
    scene.agents = legend::agents(&scene, analysis);
    scene.legend = legend::of(&scene);
    Ok(scene)
}

/// The scene for a user who has been looking at that of `before`, which lacks the code's layer. Nothing in it moves:
/// the Map gains its new lines and cards around the old ones, and another view stays as it was.
pub fn build_in_place(analysis: &Analysis, before: &Analysis, request: &SceneRequest) -> Result<Scene> {
    let arranged = build_for_screen(analysis, request)?;
    let mut scene = match build_for_screen(before, request) {
        Ok(shown) if !shown.nodes.is_empty() && shown != arranged => shown,
        _ => return Ok(arranged),
    };
    if request.view == View::Map {
        scene = map::in_place(&card::Cards::new(analysis), before, scene, request);
        scene.bounds = scene.extent();
        scene.legend = legend::of(&scene);
    }
    Ok(Scene { held: true, ..scene })
}

/// The record that a view is about.
fn subject<'a>(analysis: &'a Analysis, request: &SceneRequest) -> Result<&'a str> {
    let missing =
        || Error::invalid(format!("the {} view needs a record", request.view.name())).hint("name one by its id");
    Ok(analysis.known(request.record.as_deref().ok_or_else(missing)?)?)
}

/// A field's sentences, less those that only list its sources.
pub(crate) fn statement(text: &Text) -> String {
    let sources = regex!(r"^\s*(?:Sources?: |Evidence: )?\(?SRC-\d+[,:;][_\s,;.)]*(?:[a-z]+[_\s,;.)]+){0,4}$");
    let sentences = text.sentences().into_iter().filter(|sentence| !sources.is_match(&sentence.masked()));
    sentences.map(|sentence| sentence.one_line()).collect::<Vec<_>>().join(" ")
}

impl SceneRequest {
    /// The width to fill, less the margins, within what the view can use.
    fn room(&self, least: f32, most: f32) -> f32 {
        self.pane.map_or(most, |[width, _]| (width as f32 - 2.0 * MARGIN).clamp(least, most))
    }
}

impl Scene {
    fn new(view: View, title: String, detail: Detail) -> Self {
        Self {
            view,
            title,
            subtitle: None,
            notice: None,
            detail,
            held: false,
            bounds: Rect::default(),
            bands: Vec::new(),
            labels: Vec::new(),
            nodes: Vec::new(),
            links: Vec::new(),
            legend: Vec::new(),
            agents: Vec::new(),
            tray: Vec::new(),
        }
    }

    /// Takes a route's seven fields out of its picture, for a page that already has them as text.
    pub fn drop_fields(&mut self) {
        self.nodes.retain(|node| !node.id.starts_with("field:"));
        self.bounds = Rect::default();
        self.bounds = self.extent();
        self.legend = legend::of(self);
    }

    fn extent(&self) -> Rect {
        let labels = self.labels.iter().map(|line| Rect {
            x: line.x,
            y: line.y - line.size,
            width: line.width,
            height: line.size,
        });
        let frames = self.nodes.iter().map(|node| node.frame).chain(self.bands.iter().copied()).chain(labels);
        // `bounds` holds what a view reserved for lines that swing outside its cards.
        let reserved = Some(self.bounds).filter(|bounds| bounds.width > 0.0);
        frames.chain(reserved).reduce(Rect::union).unwrap_or_default().grown(MARGIN)
    }

    /// Counts what is left out, as "2 `noun`s`rest`".
    fn fold(&mut self, noun: &str, rest: &str, items: Vec<TrayItem>) {
        if !items.is_empty() {
            self.tray.push(TrayGroup { label: counted(items.len(), noun) + rest, items });
        }
    }
}

impl TrayItem {
    fn record(analysis: &Analysis, id: &str) -> Self {
        Self { label: analysis.label(id).into(), target: Target::record(id) }
    }
}
