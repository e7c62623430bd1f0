//! The outlines of collision shapes, which block 2D lights and bodies.

use std::f32::consts::TAU;

use glam::{Affine2, DVec2, IVec2, Vec2};
use twinpipe_core::Outline;
use twinpipe_gfx::Rect;

use super::lattice::Region;
use super::template::{QuadTemplate, TemplateCache};
use super::{MAX_VISIBLE_TILES, MapObject, MapShape, Tile, TileLayer};

/// How many sides a round shape is given.
const SIDES: usize = 32;

impl MapShape {
    /// Gives its outline under a transform, unless it is a point. `points` is for scratch.
    pub fn outline(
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

impl MapObject {
    /// Takes the points of its [`shape`](Self::shape) to those of the layer or tile that holds it.
    pub fn placing(&self) -> Affine2 {
        Affine2::from_angle_translation(self.rotation.to_radians(), self.position)
            * Affine2::from_mat2(self.projection)
    }
}

impl TileLayer {
    /// Gives each collision shape of the tile in a cell, with the transform that takes the points of
    /// its [`shape`](MapObject::shape) to the node's. Parallax and repetition play no part.
    pub fn each_shape_in(&self, cell: impl Into<IVec2>, emit: &mut dyn FnMut(&MapObject, Affine2)) {
        let slot = self.grid.slot(cell.into());
        let Some(tile) = self.chunks.get(slot) else { return };
        let Some(template) = self.template(tile, tile.id) else { return };
        let corner = self.grid.lattice().corner(slot) + self.style.offset.as_dvec2();
        self.each_shape_of(tile, &template, corner, emit);
    }

    fn each_shape_of(
        &self,
        tile: Tile,
        template: &QuadTemplate,
        corner: DVec2,
        emit: &mut dyn FnMut(&MapObject, Affine2),
    ) {
        let Some(kind) = self.type_of(tile).filter(|kind| !kind.shapes.is_empty()) else { return };
        let tileset = &self.tilesets[usize::from(tile.tileset)];
        let Some((_, picture)) = tileset.picture(tile.id) else { return };
        let from_picture =
            template.placing(corner, tile.flip) * Affine2::from_scale(picture.size.recip());
        for object in &kind.shapes {
            emit(object, from_picture * object.placing());
        }
    }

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
            let Some(template) = &templates.of(tile).template else { continue };
            let corner = lattice.corner(slot) + shift;
            self.each_shape_of(tile, template, corner, &mut |object, transform| {
                object.shape.outline(&transform, &mut points, emit)
            });
        }
    }
}
