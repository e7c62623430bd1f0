use glam::{Affine2, Vec2, Vec2Swizzles};

use crate::{Blend, Material, Rect, Texture2D, Tint};

/// What some quads are painted with.
#[derive(Clone, Copy, Debug)]
pub struct Paint<'a> {
    /// The texture that their coordinates refer to.
    pub texture: &'a Texture2D,
    /// How they cover what is under them.
    pub blend: Blend,
    /// A user's shader.
    pub material: Option<&'a Material>,
    /// For the material and the clamp: left, top, right and bottom of the frame in texels, with left
    /// and right swapped if it is stored turned, and top and bottom if upside down. Zeros stand for the whole texture.
    pub frame: [u16; 4],
    /// Whether filtering reads no texel outside `frame`, which must then be given.
    pub is_clamped: bool,
    /// Above 0, the texture is a distance field, and its values span this many texels.
    pub distance_range: f32,
    /// Whether each pixel shows the nearest texel, even of a texture that is filtered linearly.
    pub is_snapped: bool,
    /// For quads: the texture's red, green and blue are the shares of three colours, which are the
    /// quad's tint and these two.
    pub inks: Option<&'a [Tint; 2]>,
}

impl<'a> Paint<'a> {
    /// A texture and a blend, with no material.
    #[inline]
    pub fn new(texture: &'a Texture2D, blend: Blend) -> Self {
        Self {
            texture,
            blend,
            material: None,
            frame: [0; 4],
            is_clamped: false,
            distance_range: 0.0,
            is_snapped: false,
            inks: None,
        }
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
}

/// A picture on a parallelogram, in its owner's coordinates.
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

    /// The corners in triangle-strip order.
    #[inline]
    pub fn corners(&self, world: &Affine2) -> [Vec2; 4] {
        corners(&(*world * self.transform), self.bounds)
    }

    /// The texture coordinates of [`corners`](Self::corners).
    #[inline]
    pub fn corner_uvs(&self) -> [Vec2; 4] {
        let [a, b, c, d] = self.uv.corners();
        match self.form {
            QuadForm::Upright => [a, b, c, d],
            QuadForm::Turned => [a.yx(), b.yx(), c.yx(), d.yx()],
        }
    }

    /// What lies within `clip` of a quad that is upright or leans to the right.
    pub fn cropped(self, clip: Rect) -> Option<Self> {
        let lean_at = |y: f32| self.transform.transform_point2(Vec2::Y * y).x;
        let mut kept = self.bounds.intersection(clip);
        kept.min.x = self.bounds.min.x.max(clip.min.x - lean_at(kept.min.y));
        kept.max.x = self.bounds.max.x.min(clip.max.x - lean_at(kept.max.y));
        let fraction = |point: Vec2| (point - self.bounds.min) / self.bounds.size();
        let uv = self.uv.part(Rect { min: fraction(kept.min), max: fraction(kept.max) });
        kept.min.cmplt(kept.max).all().then_some(Self { bounds: kept, uv, ..self })
    }

    /// The same quad, once its texture has moved to `region` of an atlas page.
    #[inline]
    pub fn within(self, region: Rect) -> Self {
        Self { uv: self.uv_within(region), ..self }
    }

    #[inline]
    pub(crate) fn uv_within(&self, region: Rect) -> Rect {
        self.uv.scaled_into(match self.form {
            QuadForm::Upright => region,
            QuadForm::Turned => Rect { min: region.min.yx(), max: region.max.yx() },
        })
    }
}

/// The corners of a placed quad, by the same sums as the vertex shader's.
#[inline]
pub(crate) fn corners(placement: &Affine2, bounds: Rect) -> [Vec2; 4] {
    let x = placement.matrix2.x_axis;
    let y = placement.matrix2.y_axis;
    let origin = placement.translation;
    let (left, right, bottom, top) =
        (x * bounds.min.x, x * bounds.max.x, y * bounds.min.y, y * bounds.max.y);
    [left + bottom + origin, right + bottom + origin, left + top + origin, right + top + origin]
}
