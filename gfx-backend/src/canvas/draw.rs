//! The words in which a pipeline asks for a draw.

use std::sync::Arc;

use glam::{Affine2, DMat4, Mat4, Vec2, Vec3};

use crate::resources::WeakTexture;
use crate::{
    Color, DepthMode, Effect, Geometry, Lights, OwnerIndex, Paint, Quad, Rect, Shading, Texture2D,
    Tint,
};

/// Why a draw could not be part of the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BreakReason {
    /// Another texture or, in tuned, no slot left for it.
    Texture,
    /// Another filter, wrap or use of mipmaps.
    Sampler,
    /// Another blend.
    Blend,
    /// Another shader, or other values for it.
    Material,
    /// A drawable that brings its own buffers, or the return from one.
    VertexFormat,
    /// No room left under 16-bit indices.
    BufferFull,
    /// The edge of a mask.
    Mask,
    /// Another of the five groups of the draw order.
    Group,
    /// Another `global_z`.
    GlobalZ,
    /// Another camera, or content meant for other cameras.
    Camera,
    /// A user's callback, or the return from one.
    Custom,
    /// 2D content under another 3D transform.
    Plane,
    /// The edge of a subtree that is drawn apart, or the 2D lights.
    Effect,
}

impl BreakReason {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Texture => "texture",
            Self::Sampler => "sampler",
            Self::Blend => "blend",
            Self::Material => "material",
            Self::VertexFormat => "vertex_format",
            Self::BufferFull => "buffer_full",
            Self::Mask => "mask",
            Self::Group => "group",
            Self::GlobalZ => "global_z",
            Self::Camera => "camera",
            Self::Custom => "custom",
            Self::Plane => "plane",
            Self::Effect => "effect",
        }
    }
}

/// Who began a draw, and why it is a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The caller's number for whatever began it.
    pub owner: OwnerIndex,
    /// Why.
    pub reason: BreakReason,
}

/// One camera's share of a frame.
#[derive(Clone, Debug)]
pub struct ViewSetup {
    /// The texture to draw into, or `None` for the frame's target.
    pub texture: Option<Texture2D>,
    /// In pixels: x, y from the top left, width and height. Inside the target, and not empty.
    pub viewport: [u32; 4],
    /// Takes the world to clip space. An `f32` would not hold both a far place and a pixel.
    pub clip_from_world: DMat4,
    /// A point of the world near what it shows. Places are measured from here before they are
    /// turned or scaled, which keeps them exact far from the world's own origin.
    pub origin: Vec2,
    /// What the viewport is filled with first.
    pub clear: Option<Color>,
    /// Whether 2D content tests and writes depth.
    pub depth_test_2d: bool,
    /// For lit meshes.
    pub light: Light,
    /// The caller's number for the camera.
    pub camera: usize,
    /// The layers that it draws.
    pub layers: u32,
    /// The 2D lights, if they fall on any of those.
    pub lights: Option<Arc<Lights>>,
    /// What is done to all that it draws.
    pub effects: Vec<Effect>,
    /// How many pixels one unit of those effects takes.
    pub unit: f32,
    /// Whether it draws on a grid of pixels that is fixed in the world.
    pub is_pixel_art: bool,
    /// How many times as large as the target's those are; otherwise 1.
    pub pixel_size: f32,
}

impl ViewSetup {
    /// The viewport in pixels from the target's top left.
    #[inline]
    pub fn pixels(&self) -> Rect {
        Rect::from(self.viewport.map(|pixels| pixels as f32))
    }

    /// Takes some coordinates to clip space, given what takes them to the world's.
    pub fn clip_from(&self, world_from_local: &Mat4) -> DMat4 {
        self.clip_from_world * world_from_local.as_dmat4()
    }
}

/// What an owner adds to its geometry.
#[derive(Clone, Copy, Debug)]
pub struct Appearance {
    /// Its transform within its plane.
    pub world: Affine2,
    /// Its colour and opacity.
    pub tint: Tint,
    /// Its flash and its values.
    pub shading: Shading,
}

/// Where a draw stands: in which plane, under how many masks, and how it treats depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawState<'a> {
    /// Takes its coordinates to the world's; `None` where they are the world's.
    pub plane: Option<&'a Mat4>,
    /// How many stencil masks it is inside.
    pub stencil: u8,
    /// Its group's state.
    pub depth: DepthMode,
}

/// The scene's one directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// The way that the light travels.
    pub direction: Vec3,
    /// What a surface that faces the light gets on top of `ambient`.
    pub color: Color,
    /// What every surface gets.
    pub ambient: Color,
}

impl Default for Light {
    fn default() -> Self {
        let direction = Vec3::new(-0.4, -0.6, -0.7);
        Self { direction, color: Color::hex(0xbfbfbf), ambient: Color::hex(0x595959) }
    }
}

/// Light that a surface gives off. It is added to what the surface reflects, in linear light.
#[derive(Clone, Debug, PartialEq)]
pub struct Emission {
    /// Its alpha plays no part.
    pub color: Color,
    /// Multiplies the light.
    pub strength: f32,
    /// Multiplies the colour. It is read at the vertices' `emission_uv`, or else their `uv`.
    pub texture: Option<Texture2D>,
}

impl Emission {
    /// Its texture, or else plain white.
    pub fn texture_or_white(&self) -> &Texture2D {
        self.texture.as_ref().unwrap_or_else(|| Texture2D::white())
    }
}

impl From<Color> for Emission {
    fn from(color: Color) -> Self {
        Self { color, strength: 1.0, texture: None }
    }
}

/// A draw of prebuilt geometry.
#[derive(Clone, Copy, Debug)]
pub struct MeshDraw<'a> {
    /// The triangles.
    pub geometry: &'a Geometry,
    /// What they are painted with.
    pub paint: Paint<'a>,
    /// Each copy of them. Either all are [mirrored](MeshInstance::is_mirrored) or none is.
    pub instances: &'a [MeshInstance],
    /// Whether the view's light falls on them.
    pub lit: bool,
    /// Fragments with less alpha than this are left out.
    pub alpha_cutoff: f32,
    /// The light that they give off.
    pub emission: Option<&'a Emission>,
    /// Whether the vertices' colours are mixed in linear light.
    pub linear_colors: bool,
    /// Whether transparent ones are drawn from far to near. Copies may then take a draw each.
    pub sorted: bool,
}

/// One copy of a [`MeshDraw`]'s triangles.
#[derive(Clone, Copy, Debug)]
pub struct MeshInstance {
    /// Takes them to the draw's plane.
    pub world: Mat4,
    /// Multiplies their colour.
    pub tint: Tint,
    /// Its flash and its values.
    pub shading: Shading,
}

impl MeshInstance {
    /// Whether its transform turns front faces into back faces.
    #[inline]
    pub fn is_mirrored(&self) -> bool {
        glam::Mat3A::from_mat4(self.world).determinant() < 0.0
    }
}

/// The figure that a mask lets through.
#[derive(Clone, Copy, Debug)]
pub enum MaskFigure<'a> {
    /// A box.
    Rect(Rect),
    /// The ellipse in a box.
    Ellipse(Rect),
    /// Where a quad's texture has more alpha than the threshold.
    Image(Quad, &'a Texture2D, f32),
    /// What its node has drawn in its own picture or, for a pipeline that draws no pictures, a box.
    Drawn(Rect),
}

/// A mask, placed.
#[derive(Clone, Copy, Debug)]
pub struct MaskDraw<'a> {
    /// What it lets through.
    pub figure: MaskFigure<'a>,
    /// Whether it lets the outside through instead.
    pub inverted: bool,
    /// Whether it multiplies by its alpha, where a hard one cuts.
    pub soft: bool,
    /// Takes the figure to the draw's plane.
    pub world: Affine2,
}

impl MaskDraw<'_> {
    /// The mask as a rectangle of its plane, if it is exactly that. Quads can be clipped to one
    /// without a stencil.
    pub fn as_clip(&self) -> Option<Rect> {
        let (x, y) = (self.world.matrix2.x_axis, self.world.matrix2.y_axis);
        let aligned = (x.y == 0.0 && y.x == 0.0) || (x.x == 0.0 && y.y == 0.0);
        let MaskFigure::Rect(bounds) = self.figure else { return None };
        let clip = Rect::around(bounds.corners().map(|corner| self.world.transform_point2(corner)));
        (aligned && !self.inverted && !self.soft).then_some(clip)
    }

    /// Its image's texture, or else none.
    pub(super) fn image(&self) -> WeakTexture {
        match self.figure {
            MaskFigure::Image(_, texture, _) => texture.downgrade(),
            _ => WeakTexture::default(),
        }
    }
}
