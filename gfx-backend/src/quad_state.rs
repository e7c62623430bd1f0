use crate::shader::MATERIAL_TEXTURES;
use crate::texture::WeakTexture;
use crate::{Blend, BreakReason, Material, Paint, Sampling, Texture2D};

/// The textures a stage may have under WebGL2.
pub(crate) const MAX_SLOTS: usize = 16;

/// What all the quads of one draw share. It starts open, and the first paint settles it.
#[derive(Clone, Default)]
pub struct QuadState {
    pub(crate) blend: Blend,
    pub(crate) material: Option<Material>,
    pub(crate) sampling: Sampling,
    /// Slot 0, inline because most draws have no other. Weak, so that a draw that is kept
    /// between frames does not keep a dropped texture alive.
    first: Option<WeakTexture>,
    others: Vec<WeakTexture>,
}

impl QuadState {
    /// The state of quads with exactly this paint.
    pub fn of(paint: &Paint) -> Self {
        Self {
            blend: paint.blend,
            material: paint.material.cloned(),
            sampling: paint.texture.sampling(),
            first: Some(paint.texture.downgrade()),
            others: Vec::new(),
        }
    }

    /// The classic rule: what, if anything, keeps `paint` out of a draw with this state.
    #[inline]
    pub fn conflict(&self, paint: &Paint) -> Option<BreakReason> {
        if self.material.as_ref() != paint.material {
            Some(BreakReason::Material)
        } else if !self.starts_with(paint.texture.id()) {
            let same_sampler = self.sampling == paint.texture.sampling();
            Some(if same_sampler { BreakReason::Texture } else { BreakReason::Sampler })
        } else {
            (self.blend != paint.blend).then_some(BreakReason::Blend)
        }
    }

    /// The id of its texture and its blend, if it has no material: then they are all that a quad
    /// must match.
    #[inline]
    pub fn plain(&self) -> Option<(u64, Blend)> {
        Some((self.first.as_ref().filter(|_| self.material.is_none())?.id, self.blend))
    }

    #[inline]
    fn starts_with(&self, texture: u64) -> bool {
        self.first.as_ref().is_some_and(|first| first.id == texture)
    }

    /// The tuned rule: finds `paint` a texture slot, or says why it cannot join.
    #[inline]
    pub(crate) fn admit(&mut self, paint: &Paint) -> Result<u32, BreakReason> {
        let blend = if paint.blend == Blend::Add { Blend::Alpha } else { paint.blend };
        if self.first.is_none() {
            *self = Self { blend, ..Self::of(paint) };
        } else if self.material.as_ref() != paint.material {
            return Err(BreakReason::Material);
        } else if self.blend != blend {
            return Err(BreakReason::Blend);
        }
        if self.starts_with(paint.texture.id()) { Ok(0) } else { self.find_slot(paint.texture) }
    }

    fn find_slot(&mut self, texture: &Texture2D) -> Result<u32, BreakReason> {
        if self.sampling != texture.sampling() {
            return Err(BreakReason::Sampler);
        }
        let at = match self.others.iter().position(|other| other.id == texture.id()) {
            Some(at) => at,
            None if self.others.len() + 1 < self.max_slots() => {
                self.others.push(texture.downgrade());
                self.others.len() - 1
            }
            None => {
                let freed = self.others.iter().position(WeakTexture::is_freed);
                let at = freed.ok_or(BreakReason::Texture)?;
                self.others[at] = texture.downgrade();
                at
            }
        };
        Ok(at as u32 + 1)
    }

    fn max_slots(&self) -> usize {
        if self.material.is_some() { MAX_SLOTS - MATERIAL_TEXTURES } else { MAX_SLOTS }
    }

    /// How many slots the shader gets: few sizes, so that few variants are compiled.
    pub(crate) fn shader_slots(&self) -> usize {
        match self.others.len() {
            0 => 1,
            1..4 => 4,
            _ => self.max_slots(),
        }
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = &WeakTexture> {
        self.first.iter().chain(&self.others)
    }
}
