use crate::resources::WeakTexture;
use crate::{Blend, BreakReason, Material, Paint, Sampling};

/// What all the quads of one classic draw share.
#[derive(Clone)]
pub struct QuadState {
    pub(crate) blend: Blend,
    pub(crate) material: Option<Material>,
    /// Weak, so that a renderer keeps no texture of a dropped scene alive.
    pub(crate) texture: WeakTexture,
    sampling: Sampling,
    /// The original draws distance fields with a material for each range.
    distance_range: f32,
}

/// All that a quad must match to join a draw that has no material.
#[derive(Clone, Copy)]
pub struct PlainState {
    /// That of the texture.
    pub texture_id: u64,
    /// The blend.
    pub blend: Blend,
}

impl QuadState {
    /// The state of quads with exactly this paint.
    pub fn of(paint: &Paint) -> Self {
        Self {
            blend: paint.blend,
            material: paint.material.cloned(),
            texture: paint.texture.downgrade(),
            sampling: paint.texture.sampling(),
            distance_range: paint.distance_range,
        }
    }

    /// What, if anything, keeps `paint` out of a draw with this state.
    #[inline]
    pub fn conflict(&self, paint: &Paint) -> Option<BreakReason> {
        if self.material.as_ref() != paint.material || self.distance_range != paint.distance_range {
            Some(BreakReason::Material)
        } else if self.texture.id != paint.texture.id() {
            let same_sampler = self.sampling == paint.texture.sampling();
            Some(if same_sampler { BreakReason::Texture } else { BreakReason::Sampler })
        } else {
            (self.blend != paint.blend).then_some(BreakReason::Blend)
        }
    }

    /// `None` if it has a material or is a distance field.
    #[inline]
    pub fn plain(&self) -> Option<PlainState> {
        let is_plain = self.material.is_none() && self.distance_range == 0.0;
        is_plain.then_some(PlainState { texture_id: self.texture.id, blend: self.blend })
    }
}
