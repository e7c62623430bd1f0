use twinpipe_gfx::{
    Blend, Color, Emission, Geometry, Material, MeshDraw, MeshInstance, Paint, Rect, Texture2D,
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
    /// The light that it gives off. It fades with the part, and takes no other colour.
    pub emission: Option<Emission>,
    /// Whether the vertices' colours are mixed in linear light, and not as stored.
    pub linear_colors: bool,
    /// Whether a blended 3D part is drawn from far to near: its own triangles, and among its mesh's
    /// other parts.
    pub sorted: bool,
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
            emission: None,
            linear_colors: false,
            sorted: false,
        }
    }

    /// Its texture, blend and material.
    pub fn paint(&self) -> Paint<'_> {
        let texture = self.texture.as_ref().unwrap_or_else(|| Texture2D::white());
        Paint { material: self.material.as_ref(), ..Paint::new(texture, self.blend) }
    }

    /// Its paint, and one that holds its emission's texture.
    pub(crate) fn paints(&self) -> impl Iterator<Item = Paint<'_>> {
        let emitted = self.emission.as_ref().and_then(|emission| emission.texture.as_ref());
        [self.paint()].into_iter().chain(emitted.map(|texture| Paint::new(texture, self.blend)))
    }

    /// A draw of some copies of it.
    pub fn draw<'a>(&'a self, instances: &'a [MeshInstance]) -> MeshDraw<'a> {
        MeshDraw {
            geometry: &self.geometry,
            paint: self.paint(),
            instances,
            lit: self.lit,
            alpha_cutoff: self.alpha_cutoff,
            emission: self.emission.as_ref(),
            linear_colors: self.linear_colors,
            sorted: self.sorted,
        }
    }

    pub(crate) fn extent(&self) -> Rect {
        Rect::around(self.geometry.bounds().map(|corner| corner.truncate()))
    }
}
