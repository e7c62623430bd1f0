use glam::{Affine2, Vec2, Vec2Swizzles, Vec4};

use crate::{Material, Rect, Texture2D, Tint};

/// How a premultiplied colour `s` combines with the colour `d` under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// `s + d(1 - s.a)`
    #[default]
    Alpha,
    /// `s + d`, leaving the alpha of `d`.
    Add,
    /// `s·d + d(1 - s.a)`
    Multiply,
}

/// What some quads are painted with.
#[derive(Clone, Copy, Debug)]
pub struct Paint<'a> {
    /// The texture that their coordinates refer to.
    pub texture: &'a Texture2D,
    /// How they cover what is under them.
    pub blend: Blend,
    /// A user's shader.
    pub material: Option<&'a Material>,
    /// For the material: left, top, right and bottom of the frame in texels, with left and right
    /// swapped if it is stored turned. Zeros stand for the whole texture.
    pub frame: [u16; 4],
}

impl<'a> Paint<'a> {
    /// A texture and a blend, with no material.
    #[inline]
    pub fn new(texture: &'a Texture2D, blend: Blend) -> Self {
        Self { texture, blend, material: None, frame: [0; 4] }
    }
}

/// How to read a [`Quad`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuadForm {
    /// `uv.min` belongs to `bounds.min`, and `uv.max` to `bounds.max`.
    Upright,
    /// As upright, but each texture coordinate is then read as (v, u): the picture is stored on
    /// its side.
    Turned,
    /// A triangle; see [`Quad::triangle`].
    Triangle,
}

/// The unit of all batched 2D drawing, in its node's coordinates. Sprites, glyphs, tiles,
/// particles and the triangles of shapes are all quads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// Where it lies, before `transform`.
    pub bounds: Rect,
    /// The texture coordinates at the two corners of `bounds`; v is 0 at the top of a texture.
    pub uv: Rect,
    /// Its own placement inside the node.
    pub transform: Affine2,
    /// Its own colour, which the node's tint multiplies.
    pub tint: Tint,
    /// How to read the other fields.
    pub form: QuadForm,
}

impl Quad {
    /// An upright, untinted quad.
    #[inline]
    pub fn new(bounds: Rect, uv: Rect) -> Self {
        Self {
            bounds,
            uv,
            transform: Affine2::IDENTITY,
            tint: Tint::WHITE,
            form: QuadForm::Upright,
        }
    }

    /// A triangle. Its corners are kept whole in `transform`, so neighbours meet without cracks,
    /// and its third texture coordinate in `bounds`.
    pub fn triangle([a, b, c]: [Vec2; 3], uv: [Vec2; 3], tint: Tint) -> Self {
        let (bounds, uv) = (Rect { min: uv[2], max: uv[2] }, Rect { min: uv[0], max: uv[1] });
        Self { bounds, uv, transform: Affine2::from_cols(b, c, a), tint, form: QuadForm::Triangle }
    }

    /// `transform` in world coordinates.
    #[inline]
    pub(crate) fn placement(&self, world: &Affine2) -> Affine2 {
        let mut placed = *world * self.transform;
        if self.form == QuadForm::Triangle {
            placed.matrix2 += glam::Mat2::from_cols(world.translation, world.translation);
        }
        placed
    }

    /// The corners in triangle-strip order; a triangle's last comes twice.
    #[inline]
    pub fn corners(&self, world: &Affine2) -> [Vec2; 4] {
        corners(&self.placement(world), self.bounds, self.form == QuadForm::Triangle)
    }

    /// The texture coordinates of [`corners`](Self::corners).
    #[inline]
    pub fn corner_uvs(&self) -> [Vec2; 4] {
        match self.form {
            QuadForm::Upright => self.uv.corners(),
            QuadForm::Turned => {
                let [a, b, c, d] = self.uv.corners();
                [a.yx(), b.yx(), c.yx(), d.yx()]
            }
            QuadForm::Triangle => [self.uv.min, self.uv.max, self.bounds.min, self.bounds.min],
        }
    }

    /// Whether its texture coordinates stay between 0 and 1, but for rounding.
    #[inline]
    pub(crate) fn samples_inside(&self) -> bool {
        let inside = |pair: Rect| {
            (bytemuck::cast::<_, Vec4>(pair) - 0.5).abs().cmple(Vec4::splat(0.5001)).all()
        };
        inside(self.uv)
            & (self.form != QuadForm::Triangle
                || inside(Rect { max: self.bounds.min, ..self.bounds }))
    }

    /// The same quad, once its texture has moved to `region` of an atlas page.
    #[inline]
    pub fn within(mut self, region: Rect) -> Self {
        let (mut min, mut size) = (region.min, region.size());
        match self.form {
            QuadForm::Upright => {}
            QuadForm::Turned => (min, size) = (Vec2::new(min.y, min.x), Vec2::new(size.y, size.x)),
            QuadForm::Triangle => self.bounds.min = min + self.bounds.min * size,
        }
        self.uv = Rect { min: min + self.uv.min * size, max: min + self.uv.max * size };
        self
    }
}

/// The corners of a placed quad, by the same sums as the vertex shader's.
#[inline]
pub(crate) fn corners(placement: &Affine2, bounds: Rect, is_triangle: bool) -> [Vec2; 4] {
    let (x, y, origin) =
        (placement.matrix2.x_axis, placement.matrix2.y_axis, placement.translation);
    if is_triangle {
        return [origin, x, y, y];
    }
    let (left, right, bottom, top) =
        (x * bounds.min.x, x * bounds.max.x, y * bounds.min.y, y * bounds.max.y);
    [left + bottom + origin, right + bottom + origin, left + top + origin, right + top + origin]
}
