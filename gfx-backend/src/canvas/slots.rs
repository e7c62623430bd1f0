//! Finds the textures and the material's values that a draw is bound to.

use std::sync::Arc;

use super::bindings::MaterialTextures;
use super::call::BoundMaterial;
use crate::resources::{BoundTexture, WeakTexture};
use crate::shaders::{MATERIAL_BYTES, record_slots};
use crate::{Canvas, Error, Material, Sampling, Texture2D};

pub(super) struct BoundSlots {
    pub group: wgpu::BindGroup,
    pub count: usize,
    /// That of the first.
    pub sampling: Sampling,
}

impl Canvas<'_> {
    pub(super) fn bind_slots(
        &mut self,
        textures: &[&WeakTexture],
        has_material: bool,
        records: Option<&BoundTexture>,
        light_map: Option<&BoundTexture>,
    ) -> Result<BoundSlots, Error> {
        // Few sizes, so that few variants are compiled.
        let count = match textures.len() {
            0..=1 => 1,
            2..=4 => 4,
            _ => record_slots(has_material, light_map.is_some()),
        };
        self.storage.slots.clear();
        for slot in 0..count {
            // Only something invisible can name the texture that is being drawn into.
            let texture = textures.get(slot).and_then(|texture| texture.upgrade());
            let texture = texture.filter(|texture| Some(texture) != self.view().texture.as_ref());
            let texture = texture.as_ref().unwrap_or(&self.storage.white);
            self.storage.slots.push((self.uploads.texture(texture)?, texture.sampling()));
        }
        let sampling = self.storage.slots[0].1;
        let group = self
            .storage
            .bindings
            .slots(self.uploads.device, &self.storage.slots, records, light_map)
            .clone();
        self.storage.slots.clear();
        Ok(BoundSlots { group, count, sampling })
    }

    pub(super) fn bind_material(
        &mut self,
        material: &Material,
    ) -> Result<Arc<BoundMaterial>, Error> {
        if let Some(bound) = self.materials.get(&material.key()) {
            return Ok(bound.clone());
        }
        let program = material.shader().program();
        let white = (self.uploads.texture(&self.storage.white)?, Sampling::default());
        let mut textures: MaterialTextures = std::array::from_fn(|_| white.clone());
        let mut block = [0.0_f32; MATERIAL_BYTES / 4];
        material.with_values(|numbers, extra| {
            for uniform in &program.uniforms {
                let numbers = numbers.get(&uniform.name).into_iter().flatten();
                let place = &mut block[uniform.offset / 4..][..uniform.floats];
                place.iter_mut().zip(numbers).for_each(|(place, number)| *place = *number);
            }
            for (name, place) in &program.textures {
                // As in `bind_slots`: only something invisible can name the texture being drawn.
                let readable =
                    |texture: &&Texture2D| Some(*texture) != self.view().texture.as_ref();
                let Some(texture) = extra.get(name).filter(readable) else { continue };
                textures[*place] = (self.uploads.texture(texture)?, texture.sampling());
            }
            Ok::<_, Error>(())
        })?;
        let used = program.uniforms.last().map_or(0, |last| last.offset + last.floats * 4);
        let offset = self.storage.uniforms.push_uniform(bytemuck::cast_slice(&block[..used / 4]));
        let bound = Arc::new(BoundMaterial { program, textures, offset });
        self.materials.insert(material.key(), bound.clone());
        Ok(bound)
    }
}
