//! What some geometry shows at a point.

use glam::{Vec2, Vec2Swizzles};

use super::{Primitives, Quad, QuadForm, Triangles};
use crate::Rect;

impl Primitives<'_> {
    /// The texture coordinates of the first quad or triangle that covers a point.
    pub fn uv_at(&self, point: Vec2) -> Option<Vec2> {
        match self {
            Self::Quads(quads) => quads.iter().find_map(|quad| quad.uv_at(point)),
            Self::Triangles(triangles) => triangles.uv_at(point),
            Self::RoundedBox(_) => None,
        }
    }
}

impl Quad {
    /// Its texture coordinates at a point, if it covers that.
    pub fn uv_at(&self, point: Vec2) -> Option<Vec2> {
        let inverse = self.transform.matrix2.try_inverse()?;
        let own = inverse * (point - self.transform.translation);
        let fractions = (own - self.bounds.min) / self.bounds.size();
        let uv = self.uv.at(fractions);
        let uv = if self.form == QuadForm::Turned { uv.yx() } else { uv };
        Rect::UNIT.contains(fractions).then_some(uv)
    }
}

impl Triangles<'_> {
    fn uv_at(&self, point: Vec2) -> Option<Vec2> {
        self.indices.iter().find_map(|triangle| {
            let [a, b, c] = triangle.map(|corner| self.vertices.get(corner as usize));
            let corners = [a?, b?, c?];
            // Neighbours get opposite areas from their common edge, so no point falls between them.
            let [a, b, c] = corners.map(|corner| corner.position - point);
            let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
            let weights = areas.map(|area| area / areas.iter().sum::<f32>());
            let uv = corners.iter().zip(weights).map(|(corner, weight)| corner.uv * weight).sum();
            weights.iter().all(|weight| (0.0..=1.0).contains(weight)).then_some(uv)
        })
    }
}
