//! The outlines that tell kinds apart without colour.

use super::{Figure, Origin, Shape, Tone};

/// How far a pointed side stands out.
const POINT: f32 = 8.0;

impl Figure {
    pub fn new(shape: Shape, tone: Tone, origin: Origin, w: f32, h: f32) -> Self {
        let (half, tip, cut) = (h / 2.0, POINT.min(h / 3.0).round(), 7.0_f32.min(h / 3.0).round());
        let (inner, low) = (w - tip, h - cut);
        let outline = match shape {
            Shape::Pill | Shape::Capsule | Shape::Box | Shape::Stack => rounded(w, h, shape.radius(h)),
            Shape::Barred => format!("M0 0H{w}V{h}H0Z"),
            Shape::Tag => format!("M0 0H{inner}L{w} {half}L{inner} {h}H0Z"),
            Shape::Hexagon => format!("M{tip} 0H{inner}L{w} {half}L{inner} {h}H{tip}L0 {half}Z"),
            Shape::Notched => {
                let (floor, tail) = (low + 1.0, 2.0 * cut + 2.0);
                format!("M0 0H{w}V{floor}H{tail}L{cut} {h}V{floor}H0Z")
            }
            Shape::Sheet => format!("M0 0H{}L{w} {cut}V{h}H0Z", w - cut),
        };
        let accent = match shape {
            Shape::Barred => Some(format!("M0 0H4V{h}H0Z")),
            Shape::Sheet => Some(format!("M{} 0V{cut}H{w}Z", w - cut)),
            Shape::Stack => Some(format!("M4 {}H{}v1H4ZM8 {}H{}v1H8Z", h + 2.0, w - 4.0, h + 5.0, w - 8.0)),
            _ => None,
        };
        Self { shape, tone, origin, outline, accent }
    }
}

impl Shape {
    fn radius(self, height: f32) -> f32 {
        let most: f32 = match self {
            Shape::Pill => 14.0,
            Shape::Capsule => 24.0,
            Shape::Box | Shape::Stack => 5.0,
            _ => 0.0,
        };
        most.min(height / 2.0)
    }

    /// The room that text keeps from the left, the right and the bottom.
    pub(super) fn padding(self) -> [f32; 3] {
        match self {
            Shape::Pill => [9.0, 6.0, 6.0],
            Shape::Barred => [11.0, 6.0, 6.0],
            Shape::Tag => [8.0, 12.0, 6.0],
            Shape::Hexagon => [14.0, 12.0, 6.0],
            Shape::Capsule => [17.0, 14.0, 7.0],
            Shape::Notched => [9.0, 8.0, 12.0],
            Shape::Sheet | Shape::Stack | Shape::Box => [9.0, 9.0, 7.0],
        }
    }

    /// How far inside its frame a side lies, `offset` from the middle.
    pub(super) fn inset(self, right: bool, offset: f32, height: f32) -> f32 {
        if self == Shape::Hexagon || (self == Shape::Tag && right) {
            return POINT * offset.abs() / (height / 2.0);
        }
        let radius = self.radius(height);
        let into_corner = (offset.abs() - (height / 2.0 - radius)).clamp(0.0, radius);
        radius - (radius * radius - into_corner * into_corner).sqrt()
    }
}

fn rounded(w: f32, h: f32, r: f32) -> String {
    let (right, bottom, arc) = (w - r, h - r, format!("A{r} {r} 0 0 1"));
    format!("M{r} 0H{right}{arc} {w} {r}V{bottom}{arc} {right} {h}H{r}{arc} 0 {bottom}V{r}{arc} {r} 0Z")
}
