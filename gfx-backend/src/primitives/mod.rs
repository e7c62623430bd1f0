//! What batched 2D drawing is made of.

mod clipping;
mod hit;
mod quad;

use glam::{Affine2, Vec2};

use crate::{Color, Rect, Tint};

pub use clipping::HalfPlane;
pub(crate) use quad::corners;
pub use quad::{Paint, Quad, QuadForm};

/// Some geometry with one paint, in its owner's coordinates. All kinds batch with each other.
#[derive(Clone, Copy, Debug)]
pub enum Primitives<'a> {
    /// Sprites, glyphs, tiles and particles.
    Quads(&'a [Quad]),
    /// Any other outline.
    Triangles(Triangles<'a>),
    /// A figure whose edge is found in the shader. It ignores its paint's texture.
    RoundedBox(&'a RoundedBox),
}

impl Primitives<'_> {
    /// The most quads that they are drawn as: a triangle may take one.
    #[inline]
    pub fn quad_count(&self) -> usize {
        match self {
            Self::Quads(quads) => quads.len(),
            Self::Triangles(triangles) => triangles.indices.len(),
            Self::RoundedBox(_) => 1,
        }
    }

    /// Whether their texture coordinates stay between 0 and 1, but for rounding.
    #[inline]
    pub(crate) fn sample_inside(&self) -> bool {
        match self {
            Self::Quads(quads) => quads.iter().fold(true, |all, quad| all & is_inside(quad.uv)),
            Self::Triangles(triangles) => {
                let uvs = triangles.vertices.iter().map(|vertex| vertex.uv);
                uvs.fold(true, |all, uv| all & is_inside(Rect { min: uv, max: uv }))
            }
            Self::RoundedBox(_) => true,
        }
    }
}

#[inline]
fn is_inside(uv: Rect) -> bool {
    let from_middle = (bytemuck::cast::<_, glam::Vec4>(uv) - 0.5).abs();
    from_middle.cmple(glam::Vec4::splat(0.5001)).all()
}

/// A corner of some [`Triangles`].
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// Its texture coordinates; v is 0 at the top of a texture.
    pub uv: Vec2,
    /// Its own colour, which the owner's tint multiplies.
    pub tint: Tint,
}

/// Indexed triangles, in draw order. Either side of one is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Triangles<'a> {
    /// The corners.
    pub vertices: &'a [Vertex],
    /// Three for each triangle. One that names no vertex is left out.
    pub indices: &'a [[u32; 3]],
}

impl Triangles<'_> {
    /// Each as the four corners of a triangle strip. A triangle shares its strip with the next if
    /// the two have an edge in common; otherwise its last corner comes twice.
    pub fn strips(&self) -> impl Iterator<Item = [u32; 4]> {
        let is_whole = |corners: &[u32; 3]| {
            corners.iter().all(|corner| (*corner as usize) < self.vertices.len())
        };
        let mut rest = self.indices;
        std::iter::from_fn(move || {
            // As ribbons come.
            if let [[a, b, c], [again_b, again_c, d], ..] = *rest
                && (again_b, again_c) == (b, c)
                && a.max(b).max(c).max(d) < self.vertices.len() as u32
            {
                rest = &rest[2..];
                return Some([a, b, c, d]);
            }
            let mut triangles = rest.iter().copied().zip(1..).filter(|(it, _)| is_whole(it));
            let ([a, b, c], alone) = triangles.next()?;
            let joined =
                triangles.next().and_then(|(next, both)| Some((join([a, b, c], next)?, both)));
            let (strip, taken) = joined.unwrap_or(([a, b, c, c], alone));
            rest = &rest[taken..];
            Some(strip)
        })
    }
}

fn join([a, b, c]: [u32; 3], next: [u32; 3]) -> Option<[u32; 4]> {
    [[a, b, c], [b, c, a], [c, a, b]].into_iter().find_map(|[first, second, third]| {
        let shares_edge = second != third && next.contains(&second) && next.contains(&third);
        let last = next.into_iter().find(|corner| *corner != second && *corner != third);
        Some([first, second, third, last.filter(|_| shares_edge)?])
    })
}

/// A rectangle, a disc or anything between, filled and stroked with smooth edges: one quad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundedBox {
    /// Takes it from the origin to its place.
    pub transform: Affine2,
    /// Half its width and height, to the outside of the stroke.
    pub half_size: Vec2,
    /// Of its corners, on the outside of the stroke.
    pub radius: f32,
    /// The fill ends halfway across the stroke.
    pub stroke_width: f32,
    /// The colour inside.
    pub fill: Tint,
    /// The colour of the stroke.
    pub stroke: Tint,
}

impl RoundedBox {
    /// As the shader takes it.
    pub(crate) fn lengths(&self) -> [f32; 4] {
        [self.half_size.x, self.half_size.y, self.radius, self.stroke_width]
    }
}

/// What one owner gives the shader beside its tint. None of it splits a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shading {
    /// Takes the place of what is drawn, as far as its alpha says, and keeps the outline.
    pub flash: Color,
    /// For a material to read.
    pub values: [f32; 4],
    /// Whether 2D lights leave it as it is.
    pub is_unlit: bool,
}

impl Shading {
    /// No flash, zeros, and lit.
    pub const NONE: Self = Self { flash: Color::TRANSPARENT, values: [0.0; 4], is_unlit: false };
}

impl Default for Shading {
    fn default() -> Self {
        Self::NONE
    }
}

/// The bits that tell the shader how to read a quad. Mirrored in `surface.wgsl`.
pub(crate) mod quad_flags {
    pub const TURNED: u32 = 1;
    pub const TRANSFORMED: u32 = 1 << 1;
    pub const TRIANGLES: u32 = 1 << 2;
    pub const ROUNDED_BOX: u32 = 1 << 3;
    pub const ADDITIVE: u32 = 1 << 4;
    pub const NEAREST: u32 = 1 << 5;
    /// Nearest, but under a linear sampler, such as an atlas page's.
    pub const SNAPPED: u32 = 1 << 6;
    pub const DISTANCE_FIELD: u32 = 1 << 7;
    pub const CLAMPED: u32 = 1 << 8;
    pub const INKS: u32 = 1 << 9;
    /// The bits from here up name the texture.
    pub const TEXTURE_SHIFT: u32 = 10;
}
