use twinpipe_gfx::{
    Blend, Color, Geometry, Material, MeshDraw, MeshInstance, Paint, Rect, Texture2D,
};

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
        let texture = self.texture.as_ref().unwrap_or_else(|| Texture2D::white());
        Paint { material: self.material.as_ref(), ..Paint::new(texture, self.blend) }
    }

    /// A draw of some copies of it.
    pub fn draw<'a>(&'a self, instances: &'a [MeshInstance]) -> MeshDraw<'a> {
        let Self { geometry, lit, alpha_cutoff, .. } = self;
        MeshDraw {
            geometry,
            paint: self.paint(),
            instances,
            lit: *lit,
            alpha_cutoff: *alpha_cutoff,
        }
    }

    pub(crate) fn extent(&self) -> Rect {
        Rect::around(self.geometry.bounds().map(|corner| corner.truncate()))
    }
}
