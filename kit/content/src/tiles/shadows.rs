//! The outlines with which collision shapes block 2D lights.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};
use twinpipe_core::Outline;
use twinpipe_gfx::Rect;

use super::lattice::Region;
use super::template::TemplateCache;
use super::{MAX_VISIBLE_TILES, MapShape, TileLayer};

/// How many sides a round shape is given.
const SIDES: usize = 32;

impl MapShape {
    /// Gives its outline under a transform. `points` is for scratch.
    pub(super) fn outline(
        &self,
        transform: &Affine2,
        points: &mut Vec<Vec2>,
        emit: &mut dyn FnMut(Outline),
    ) {
        // A round shape is an ellipse whose quarters are moved to the corners of a box.
        let rounded = |rect: Rect, radii: Vec2| {
            (0..SIDES).map(move |index| {
                let direction = Vec2::from_angle((index as f32 + 0.5) * TAU / SIDES as f32);
                rect.center()
                    + direction.signum() * (rect.size().abs() / 2.0 - radii)
                    + direction * radii
            })
        };
        points.clear();
        match self {
            Self::Point => return,
            Self::Rect(rect) | Self::Text(rect, _) => {
                points.extend([0, 1, 3, 2].map(|corner| rect.corners()[corner]))
            }
            Self::Ellipse(rect) => points.extend(rounded(*rect, rect.size().abs() / 2.0)),
            Self::Capsule(rect) => {
                points.extend(rounded(*rect, Vec2::splat(rect.size().abs().min_element() / 2.0)))
            }
            Self::Polygon(own) | Self::Polyline(own) => points.extend(own),
        }
        points.iter_mut().for_each(|point| *point = transform.transform_point2(*point));
        emit(Outline { points, is_solid: !matches!(self, Self::Polyline(_)) });
    }
}

impl TileLayer {
    /// Gives the collision shapes of the tiles that reach into an area.
    pub(super) fn each_collision_outline(&self, area: Rect, emit: &mut dyn FnMut(Outline)) {
        if self.cover == Rect::NOTHING || !area.size().is_finite() {
            return;
        }
        let shift = self.exact_shift();
        let lattice = self.grid.lattice();
        let unshifted =
            Region { min: area.min.as_dvec2() - shift, max: area.max.as_dvec2() - shift };
        let slots =
            lattice.steps_reaching(unshifted, self.cover).slots().intersection(self.drawn_area());
        if slots.count() > MAX_VISIBLE_TILES {
            return;
        }
        let mut templates = TemplateCache::new(self);
        let mut points = Vec::new();
        for slot in slots.slots([false; 2]) {
            let Some(tile) = self.tile_drawn_in(slot) else { continue };
            let tileset = &self.tilesets[usize::from(tile.tileset)];
            let Some(shapes) = tileset
                .types
                .get(&tile.id)
                .map(|kind| &kind.shapes)
                .filter(|shapes| !shapes.is_empty())
            else {
                continue;
            };
            let Some((template, (_, picture))) =
                templates.of(tile).template.zip(tileset.picture(tile.id))
            else {
                continue;
            };
            let from_picture = template.placing(lattice.corner(slot) + shift, tile.flip)
                * Affine2::from_scale(picture.size.recip());
            for object in shapes {
                let placed =
                    Affine2::from_angle_translation(object.rotation.to_radians(), object.position);
                object.shape.outline(
                    &(from_picture * placed * Affine2::from_mat2(object.projection)),
                    &mut points,
                    emit,
                );
            }
        }
    }
}
