//! Drawables that bring their own buffers.

use twinpipe_gfx::{
    Blend, Color, Geometry, Material, MeshDraw, MeshInstance, Origin, Paint, Rect, Texture2D,
};

use crate::drawable::white;
use crate::{Assembler, DrawKind, Needs};

/// Triangles with one look: one draw.
#[derive(Clone, Debug)]
pub struct MeshPart {
    /// The triangles. Their `uv` has v = 0 at the top of the texture.
    pub geometry: Geometry,
    /// `None` is plain white.
    pub texture: Option<Texture2D>,
    /// Multiplies the texture, the vertices' colours and the node's.
    pub color: Color,
    /// How it covers what is under it, unless it is an opaque 3D part.
    pub blend: Blend,
    /// A user's shader.
    pub material: Option<Material>,
    /// Whether the scene's light falls on it; that needs normals.
    pub lit: bool,
    /// Whether a 3D part is blended even at full opacity.
    pub transparent: bool,
    /// Fragments with less alpha than this are left out.
    pub alpha_cutoff: f32,
}

impl MeshPart {
    /// White, unlit and opaque.
    pub fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            texture: None,
            color: Color::WHITE,
            blend: Blend::Alpha,
            material: None,
            lit: false,
            transparent: false,
            alpha_cutoff: 0.0,
        }
    }

    /// Its texture, blend and material.
    pub fn paint(&self) -> Paint<'_> {
        let texture = self.texture.as_ref().unwrap_or_else(|| white());
        Paint { material: self.material.as_ref(), ..Paint::new(texture, self.blend) }
    }

    pub(crate) fn draw<'a>(&'a self, instances: &'a [MeshInstance]) -> MeshDraw<'a> {
        let Self { geometry, lit, alpha_cutoff, .. } = self;
        MeshDraw {
            geometry,
            paint: self.paint(),
            instances,
            lit: *lit,
            alpha_cutoff: *alpha_cutoff,
        }
    }

    fn extent(&self) -> Rect {
        Rect::around(self.geometry.bounds().map(|corner| corner.truncate()))
    }
}

/// A built-in shape, one unit across and centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solid {
    /// With the whole texture on each face.
    Cube,
    /// With its poles on the y axis.
    Sphere,
    /// A square that faces +z.
    Plane,
}

/// A 3D model. Opaque parts use the depth buffer, and transparent ones are sorted far to near.
///
/// It ignores its node's `global_z`, size and anchor.
#[derive(Clone, Debug)]
pub struct Mesh {
    /// In draw order.
    pub parts: Vec<MeshPart>,
    /// The file that its parts came from.
    pub origin: Option<Origin>,
}

impl Mesh {
    /// A user's triangles, lit if they have normals.
    pub fn new(geometry: Geometry) -> Self {
        let lit = geometry.format().find("normal").is_some();
        Self { parts: vec![MeshPart { lit, ..MeshPart::new(geometry) }], origin: None }
    }

    /// A lit cube, one unit across.
    pub fn cube() -> Self {
        Self::new(Solid::Cube.geometry())
    }

    /// A lit sphere, one unit across.
    pub fn sphere() -> Self {
        Self::new(Solid::Sphere.geometry())
    }

    /// A lit square that faces +z, one unit across.
    pub fn plane() -> Self {
        Self::new(Solid::Plane.geometry())
    }

    fn with_all(mut self, edit: impl Fn(&mut MeshPart)) -> Self {
        self.parts.iter_mut().for_each(edit);
        self
    }

    /// Sets every part's texture.
    #[must_use]
    pub fn texture(self, texture: &Texture2D) -> Self {
        self.with_all(|part| part.texture = Some(texture.clone()))
    }

    /// Sets every part's material.
    #[must_use]
    pub fn material(self, material: &Material) -> Self {
        self.with_all(|part| part.material = Some(material.clone()))
    }

    /// Sets whether the scene's light falls on it.
    #[must_use]
    pub fn lit(self, lit: bool) -> Self {
        self.with_all(|part| part.lit = lit)
    }

    /// Sets whether it is blended even at full opacity, as a texture with alpha needs.
    #[must_use]
    pub fn transparent(self, transparent: bool) -> Self {
        self.with_all(|part| part.transparent = transparent)
    }
}

impl Assembler for Mesh {
    #[inline]
    fn kind(&self) -> DrawKind {
        DrawKind::Mesh
    }

    fn extent(&self, _: Rect) -> Rect {
        self.parts.iter().map(MeshPart::extent).fold(Rect::NOTHING, Rect::union)
    }

    fn each_part(&self, emit: &mut dyn FnMut(&MeshPart)) {
        self.parts.iter().for_each(emit);
    }

    fn needs(&self) -> Needs {
        self.parts.iter().map(|part| Needs::of(part.paint())).collect()
    }
}

/// Prebuilt triangles in any [`VertexFormat`](twinpipe_gfx::VertexFormat), drawn among sprites.
///
/// It ignores its node's size and anchor.
#[derive(Clone, Debug)]
pub struct Mesh2D(pub MeshPart);

impl Mesh2D {
    /// White triangles.
    pub fn new(geometry: Geometry) -> Self {
        Self(MeshPart::new(geometry))
    }

    /// Sets its texture.
    #[must_use]
    pub fn texture(self, texture: &Texture2D) -> Self {
        Self(MeshPart { texture: Some(texture.clone()), ..self.0 })
    }

    /// Sets its material.
    #[must_use]
    pub fn material(self, material: &Material) -> Self {
        Self(MeshPart { material: Some(material.clone()), ..self.0 })
    }
}

impl Assembler for Mesh2D {
    fn kind(&self) -> DrawKind {
        DrawKind::Primitive
    }

    fn extent(&self, _: Rect) -> Rect {
        self.0.extent()
    }

    fn reach(&self, _: Rect) -> Rect {
        self.0.extent()
    }

    fn each_part(&self, emit: &mut dyn FnMut(&MeshPart)) {
        emit(&self.0);
    }

    fn needs(&self) -> Needs {
        Needs::of(self.0.paint())
    }
}
