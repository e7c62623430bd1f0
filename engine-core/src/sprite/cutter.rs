//! Cuts the pieces that a mode asks for from a frame's rectangle or polygon.

use glam::Vec2;
use smallvec::SmallVec;
use twinpipe_gfx::{HalfPlane, Primitives, Rect, Texture2D, Tint, Triangles, Vertex};

use super::{Picture, SpriteFrame};

/// Parts of the picture are given as fractions of its untrimmed size, with y up.
pub(super) struct Cutter<'a> {
    /// That size, in pixels.
    pub size: Vec2,
    picture: Picture,
    /// Those of its polygon, in fractions. Both are empty if it has none.
    vertices: SmallVec<[Vertex; 16]>,
    triangles: &'a [[u32; 3]],
}

impl<'a> Cutter<'a> {
    pub fn of_texture(texture: &Texture2D) -> Self {
        let size = texture.size();
        Self { size, picture: Picture::new(size, None), vertices: SmallVec::new(), triangles: &[] }
    }

    pub fn of_frame(frame: &'a SpriteFrame) -> Self {
        let size = frame.size();
        let picture = Picture::of(frame);
        let mut cutter = Self { size, picture, vertices: SmallVec::new(), triangles: &[] };
        if let Some(polygon) = frame.polygon() {
            let texture_size = frame.texture().size();
            let vertex = |(point, texel): (&Vec2, &Vec2)| Vertex {
                position: Vec2::new(point.x, size.y - point.y) / size,
                uv: *texel / texture_size,
                tint: Tint::WHITE,
            };
            cutter.vertices.extend(polygon.vertices().iter().zip(polygon.texels()).map(vertex));
            cutter.triangles = polygon.triangles();
        }
        cutter
    }

    /// How many triangles its polygon has, if it has one.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    fn polygon(&self) -> Option<Triangles<'_>> {
        let polygon = Triangles { vertices: &self.vertices, indices: self.triangles };
        (!self.triangles.is_empty()).then_some(polygon)
    }

    /// All of it, stretched over `place`.
    pub fn whole(&self, place: Rect, emit: &mut dyn FnMut(Primitives)) {
        match self.polygon() {
            Some(_) => self.part(Rect::UNIT, place, emit),
            None => emit(Primitives::Quads(&[self.picture.whole(place)])),
        }
    }

    /// A part of it, stretched over `place`.
    pub fn part(&self, part: Rect, place: Rect, emit: &mut dyn FnMut(Primitives)) {
        /// A line between two borders is stretched as a sliver of this width.
        const THINNEST: f32 = 1e-4;
        let Some(polygon) = self.polygon() else {
            if let Some(quad) = self.picture.part(part, place) {
                emit(Primitives::Quads(&[quad]));
            }
            return;
        };
        let part = Rect { max: part.max.max(part.min + THINNEST), ..part };
        let stretch = |point: Vec2| place.at((point - part.min) / part.size());
        polygon.clip(&HalfPlane::round(part), stretch, |kept| emit(Primitives::Triangles(kept)));
    }

    /// The part between two lines, where all of it would be stretched over `bounds`.
    pub fn wedge(&self, sides: [HalfPlane; 2], bounds: Rect, emit: &mut dyn FnMut(Primitives)) {
        let quad = self.picture.whole(Rect::UNIT);
        let corners: [Vertex; 4] = std::array::from_fn(|corner| Vertex {
            position: quad.bounds.corners()[corner],
            uv: quad.corner_uvs()[corner],
            tint: Tint::WHITE,
        });
        let rectangle = Triangles { vertices: &corners, indices: &[[0, 1, 2], [2, 1, 3]] };
        let [bottom, right, top, left] = HalfPlane::round(Rect::UNIT);
        self.polygon().unwrap_or(rectangle).clip(
            &[sides[0], sides[1], bottom, right, top, left],
            |point| bounds.at(point),
            |kept| emit(Primitives::Triangles(kept)),
        );
    }
}
