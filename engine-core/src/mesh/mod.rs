//! Prebuilt triangles, in space and among sprites.

mod solids;

use glam::Vec3;
use smallvec::SmallVec;
use twinpipe_gfx::{Eye, Geometry, Material, Rect, Tag, Texture2D};

use crate::{Assembler, DrawKind, MeshPart, Needs};

pub use solids::Solid;

/// A 3D model. Opaque parts use the depth buffer, and transparent ones are sorted far to near.
///
/// It ignores its node's `global_z`, size and anchor.
#[derive(Clone, Debug)]
pub struct Mesh {
    /// In draw order, unless they are blended and [sorted](MeshPart::sorted).
    pub parts: Vec<MeshPart>,
    /// What its maker noted on it, such as the file that its parts came from.
    pub tag: Option<Tag>,
}

impl Mesh {
    /// A user's triangles, lit if they have normals.
    pub fn new(geometry: Geometry) -> Self {
        let lit = geometry.format().find("normal").is_some();
        Self { parts: vec![MeshPart { lit, ..MeshPart::new(geometry) }], tag: None }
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

    /// Whether the order of its blended parts depends on where it is seen from.
    pub(crate) fn sorts_parts(&self) -> bool {
        self.parts.len() > 1 && self.parts.iter().any(|part| part.sorted)
    }

    /// By the middles of their boxes.
    pub(crate) fn parts_far_to_near(&self, eye: Eye) -> impl Iterator<Item = &MeshPart> {
        let mut parts: SmallVec<[_; 8]> = self.parts.iter().collect();
        let nearness = |part: &MeshPart| {
            let [min, max] = part.geometry.bounds();
            eye.nearness(min.midpoint(max))
        };
        parts.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        parts.into_iter()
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

    fn culling_box(&self) -> Option<[Vec3; 2]> {
        let boxes = self.parts.iter().map(|part| part.geometry.bounds());
        boxes.reduce(|[min, max], [low, high]| [min.min(low), max.max(high)])
    }

    fn each_part(&self, emit: &mut dyn FnMut(&MeshPart)) {
        self.parts.iter().for_each(emit);
    }

    fn needs(&self) -> Needs {
        let paints = self.parts.iter().flat_map(MeshPart::paints);
        Needs::CULLING | paints.map(Needs::of).collect()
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
        self.0.paints().map(Needs::of).collect()
    }
}
