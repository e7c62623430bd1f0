//! What widgets paint with.

use glam::{Affine2, Vec2};
use twinpipe_core::Assembler;
use twinpipe_gfx::{Blend, Color, Paint, Primitives, Rect, Texture2D};

use super::Base;
use crate::{Part, Skin};

pub(crate) struct Brush<'a> {
    pub base: &'a Base,
    pub emit: &'a mut dyn FnMut(Paint, Primitives),
}

impl Brush<'_> {
    pub fn part(&mut self, part: Part, place: Rect) {
        self.skin(&self.base.theme.skin_of(part), place);
    }

    pub fn skin(&mut self, skin: &Skin, place: Rect) {
        skin.paint(place, self.base.opacity(), self.emit);
    }

    /// With round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let along = (to - from).normalize_or(Vec2::X);
        let transform = Affine2::from_cols(along, along.perp(), from.midpoint(to));
        let size = Vec2::new(from.distance(to) + width, width);
        let figure = Skin::color(color).radius(width).figure(transform, size, self.base.opacity());
        (self.emit)(Paint::new(Texture2D::white(), Blend::Alpha), Primitives::RoundedBox(&figure));
    }

    pub fn label(&mut self, place: Rect) {
        self.base.label.iter().for_each(|label| label.assemble(place, self.emit));
    }

    /// Only what lies within `clip`.
    pub fn cropped_label(&mut self, place: Rect, clip: Rect) {
        let Some(label) = &self.base.label else { return };
        label.assemble(place, &mut |paint, primitives| {
            let Primitives::Quads(quads) = primitives else { return };
            for quad in quads.iter().filter_map(|quad| quad.cropped(clip)) {
                (self.emit)(paint, Primitives::Quads(&[quad]));
            }
        });
    }
}

/// Without some of its left and right.
pub(super) fn inset(bounds: Rect, left: f32, right: f32) -> Rect {
    let min = bounds.min + Vec2::X * left;
    Rect { min, max: bounds.max.with_x((bounds.max.x - right).max(min.x)) }
}

/// A level strip through its middle.
pub(super) fn strip(bounds: Rect, height: f32) -> Rect {
    let top = bounds.max.y - ((bounds.size().y - height) / 2.0).floor();
    Rect { min: bounds.min.with_y(top - height), max: bounds.max.with_y(top) }
}
