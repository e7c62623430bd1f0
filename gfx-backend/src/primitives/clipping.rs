//! Cuts triangles along straight lines.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Triangles, Vertex};
use crate::Rect;

/// All that lies on a line or to its left, with y up.
#[derive(Clone, Copy, Debug)]
pub struct HalfPlane {
    /// A point of the line.
    pub through: Vec2,
    /// The line's direction.
    pub along: Vec2,
}

/// A convex outline. Each cut may add a corner to it.
type Outline = SmallVec<[Vertex; 9]>;

impl HalfPlane {
    /// The four that have only this rectangle in common.
    pub fn round(Rect { min, max }: Rect) -> [Self; 4] {
        [
            Self { through: min, along: Vec2::X },
            Self { through: max, along: Vec2::Y },
            Self { through: max, along: Vec2::NEG_X },
            Self { through: min, along: Vec2::NEG_Y },
        ]
    }

    /// Negative outside it.
    fn depth(&self, vertex: &Vertex) -> f32 {
        self.along.perp_dot(vertex.position - self.through)
    }

    fn cut(&self, outline: &Outline) -> Outline {
        let mut kept = Outline::new();
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            if self.depth(from) >= 0.0 {
                kept.push(*from);
            }
            // Always measured outwards, so that two triangles cut their common edge at one point.
            let [inner, outer] = if self.depth(from) > 0.0 { [from, to] } else { [to, from] };
            if self.depth(inner) > 0.0 && self.depth(outer) < 0.0 {
                let share = self.depth(inner) / (self.depth(inner) - self.depth(outer));
                let position = inner.position.lerp(outer.position, share);
                kept.push(Vertex { position, uv: inner.uv.lerp(outer.uv, share), ..*inner });
            }
        }
        kept
    }
}

impl Triangles<'_> {
    /// Gives what lies in all of `planes`, if anything does, with each corner then moved by `place`.
    /// The triangles must be whole and of one tint.
    pub fn clip(
        &self,
        planes: &[HalfPlane],
        place: impl Fn(Vec2) -> Vec2,
        emit: impl FnOnce(Triangles),
    ) {
        let placed = |vertex: &Vertex| Vertex { position: place(vertex.position), ..*vertex };
        let is_kept = |vertex| planes.iter().all(|plane| plane.depth(vertex) >= 0.0);
        let mut vertices = SmallVec::<[Vertex; 32]>::new();
        if self.vertices.iter().all(is_kept) {
            vertices.extend(self.vertices.iter().map(placed));
            return emit(Triangles { vertices: &vertices, indices: self.indices });
        }
        let mut fans = SmallVec::<[[u32; 3]; 32]>::new();
        for triangle in self.indices {
            let whole = triangle.iter().map(|corner| self.vertices[*corner as usize]).collect();
            let outline = planes.iter().fold(whole, |outline, plane| plane.cut(&outline));
            let first = vertices.len() as u32;
            vertices.extend(outline.iter().map(placed));
            fans.extend((first + 2..vertices.len() as u32).map(|last| [first, last - 1, last]));
        }
        if !fans.is_empty() {
            emit(Triangles { vertices: &vertices, indices: &fans });
        }
    }
}
