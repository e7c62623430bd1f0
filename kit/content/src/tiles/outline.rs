//! The bounds of a map's objects that show nothing.

use glam::{Affine2, Mat2, Vec2};
use twinpipe_core::{Assembler, DrawKind, Needs, Outline, UserDrawable};
use twinpipe_gfx::Rect;

use super::MapShape;

/// Gives its node the bounds of a shape. It draws nothing, and is never picked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapOutline {
    /// Measured from the node's origin, with y up.
    pub shape: MapShape,
    /// Takes the points of `shape` to the node's coordinates.
    pub projection: Mat2,
}

impl MapOutline {
    fn bounds_under(&self, transform: &Affine2) -> Rect {
        let transform = *transform * Affine2::from_mat2(self.projection);
        let around = |points: &[Vec2]| match points {
            [] => Rect::around([transform.translation]),
            _ => Rect::around(points.iter().map(|point| transform.transform_point2(*point))),
        };
        // A round shape is an ellipse whose middle sweeps over a rectangle.
        let rounded = |rect: &Rect, radii: Vec2| {
            let swept = Rect::centered(rect.center(), rect.size().abs() - 2.0 * radii);
            let rows = transform.matrix2.transpose();
            let reach = Vec2::new((rows.x_axis * radii).length(), (rows.y_axis * radii).length());
            let Rect { min, max } = around(&swept.corners());
            Rect { min: min - reach, max: max + reach }
        };
        match &self.shape {
            MapShape::Point => around(&[]),
            MapShape::Rect(rect) | MapShape::Text(rect, _) => around(&rect.corners()),
            MapShape::Ellipse(rect) => rounded(rect, rect.size().abs() / 2.0),
            MapShape::Capsule(rect) => {
                rounded(rect, Vec2::splat(rect.size().abs().min_element() / 2.0))
            }
            MapShape::Polygon(points) | MapShape::Polyline(points) => around(points),
        }
    }
}

impl UserDrawable for MapOutline {
    const NAME: &'static str = "a map object's outline";

    fn extent_under(&self, transform: &Affine2) -> Option<Rect> {
        Some(self.bounds_under(transform))
    }
}

impl Assembler for MapOutline {
    fn kind(&self) -> DrawKind {
        DrawKind::Nothing
    }

    fn extent(&self, _: Rect) -> Rect {
        self.bounds_under(&Affine2::IDENTITY)
    }

    fn reach(&self, _: Rect) -> Rect {
        Rect::NOTHING
    }

    fn each_outline(&self, _: Rect, _: Rect, emit: &mut dyn FnMut(Outline)) {
        self.shape.outline(&Affine2::from_mat2(self.projection), &mut Vec::new(), emit);
    }

    fn needs(&self) -> Needs {
        Needs::empty()
    }
}
