use twinpipe_core::Error;
use twinpipe_core::pipeline::{NodeSlot, Tree};
use twinpipe_gfx::{
    Atlas, Blend, Canvas, PackingRules, Paint, Placed, Primitives, Quad, QuadForm, Rect, Sampling,
    Shading, Texture2D,
};

/// The original's limits.
const RULES: PackingRules =
    PackingRules { max_side: 512, page_sides: &[2048; 5], samplings: &[Sampling::LINEAR] };

/// Packs small textures into shared pages on first use, so that their sprites batch.
pub(super) struct DynamicAtlas(Atlas);

/// The geometry of a plain sprite, as packed.
#[derive(Clone)]
pub(super) struct RenderData {
    texture: Texture2D,
    blend: Blend,
    bounds: Rect,
    uv: Rect,
    form: QuadForm,
}

impl RenderData {
    #[inline]
    pub fn paint(&self) -> Paint<'_> {
        Paint::new(&self.texture, self.blend)
    }

    #[inline]
    pub fn quad(&self) -> Quad {
        Quad { form: self.form, ..Quad::new(self.bounds, self.uv) }
    }
}

impl Default for DynamicAtlas {
    fn default() -> Self {
        Self(Atlas::new(RULES))
    }
}

impl DynamicAtlas {
    /// Takes back the room of dropped textures.
    pub fn begin_frame(&mut self) {
        self.0.reclaim();
    }

    #[inline]
    pub fn place<'a>(&'a mut self, paint: Paint<'a>, primitives: Primitives) -> Placed<'a> {
        self.0.place(paint, primitives)
    }

    /// `None` unless the node is a plain sprite.
    pub fn render_data(&mut self, tree: &Tree, slot: NodeSlot) -> Option<RenderData> {
        let (paint, quad) = tree.single_quad(slot)?;
        if paint.material.is_some() || tree.shading(slot) != Shading::NONE {
            return None;
        }
        let Placed { paint, region } = self.place(paint, Primitives::Quads(&[quad]));
        let Quad { bounds, uv, form, .. } = quad.within(region);
        Some(RenderData { texture: paint.texture.clone(), blend: paint.blend, bounds, uv, form })
    }

    /// Copies newly packed and changed textures into their pages.
    pub fn update(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        Ok(self.0.upload(canvas)?)
    }
}
