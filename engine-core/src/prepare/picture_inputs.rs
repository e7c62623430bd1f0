use rustc_hash::FxHashMap;
use twinpipe_gfx::{EditTime, Effect, Material, Texture2D};

use crate::slot::NodeSlot;
use crate::tree::Tree;
use crate::{Assembler, DrawKind, Mask};

/// What a picture depends on that can change with no edit to a node.
#[derive(Clone, Default)]
pub(super) struct Inputs {
    /// By their ids.
    textures: FxHashMap<u64, Texture2D>,
    /// By their addresses: two that are equal now may not stay so.
    materials: FxHashMap<usize, Material>,
    /// Whether it shows something whose changes nobody hears of: a callback's draws, or a texture that
    /// only the GPU has.
    is_live: bool,
    /// Those of all that it draws.
    pub layers: u32,
}

impl Inputs {
    pub fn of(tree: &Tree, top: NodeSlot) -> Self {
        let mut inputs = Self::default();
        for slot in tree.subtree(top) {
            let drawable = tree.drawable(slot);
            if drawable.kind() != DrawKind::Nothing {
                inputs.layers |= tree.layers(slot);
                inputs.is_live |= drawable.kind() == DrawKind::Custom;
                drawable.each_paint(tree.bounds(slot), &mut |paint| {
                    inputs.add_texture(paint.texture);
                    paint.material.inspect(|material| inputs.add_material(material));
                });
            }
            tree.mask(slot).and_then(Mask::texture).inspect(|texture| inputs.add_texture(texture));
            for effect in &tree.apart(slot).effects {
                if let Effect::Shader { material, .. } = effect {
                    inputs.add_material(material);
                }
            }
        }
        inputs
    }

    fn add_texture(&mut self, texture: &Texture2D) {
        self.is_live |= !texture.has_pixels();
        self.textures.entry(texture.id()).or_insert_with(|| texture.clone());
    }

    fn add_material(&mut self, material: &Material) {
        self.materials.entry(material.address()).or_insert_with(|| material.clone());
    }

    /// Whether any may have changed between two times.
    pub fn may_differ(&self, then: EditTime, now: EditTime) -> bool {
        self.is_live
            || then != now && self.textures.values().any(|texture| texture.may_differ_from(then))
            || self.materials.values().any(|material| material.may_differ_from(then))
    }
}
