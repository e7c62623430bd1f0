//! The setters of what a node's picture is given, and of its shadow.

use twinpipe_gfx::{Composite, Effect};

use crate::tree::{Apart, Changes, NodeFlags};
use crate::{Mask, NodeMut, NodeRef};

impl<'a> NodeRef<'a> {
    /// Its effects, in the order that they are applied in.
    pub fn effects(self) -> &'a [Effect] {
        &self.tree.apart(self.slot).effects
    }

    /// How its picture meets what is below it.
    pub fn composite(self) -> Option<Composite> {
        self.tree.apart(self.slot).composite
    }

    /// Whether it asks to be kept as a picture.
    pub fn cached(self) -> bool {
        self.tree.apart(self.slot).cached
    }

    /// Whether it blocks 2D lights.
    pub fn casts_shadow(self) -> bool {
        self.tree.has(self.slot, NodeFlags::CASTS_SHADOW)
    }
}

impl NodeMut<'_> {
    /// Replaces its effects.
    pub fn set_effects(&mut self, effects: impl IntoIterator<Item = Effect>) -> &mut Self {
        let effects = effects.into_iter().collect();
        self.set_apart(Apart {
            effects,
            composite: self.read().composite(),
            cached: self.read().cached(),
        })
    }

    /// Sets how its picture meets what is below it.
    pub fn set_composite(&mut self, composite: impl Into<Option<Composite>>) -> &mut Self {
        self.set_apart(Apart { composite: composite.into(), ..self.tree.apart(self.slot).clone() })
    }

    /// Sets whether it is kept as a picture.
    pub fn set_cached(&mut self, cached: bool) -> &mut Self {
        self.set_apart(Apart { cached, ..self.tree.apart(self.slot).clone() })
    }

    /// Sets whether it blocks 2D lights.
    pub fn set_casts_shadow(&mut self, casts_shadow: bool) -> &mut Self {
        if self.read().casts_shadow() != casts_shadow {
            self.set_flag(NodeFlags::CASTS_SHADOW, casts_shadow, Changes::EXTRAS);
            self.tree.mark_edited(self.slot);
        }
        self
    }

    /// Sets or removes its mask.
    pub fn set_mask(&mut self, mask: Option<Mask>) -> &mut Self {
        if self.read().mask() == mask.as_ref() {
            return self;
        }
        self.set_flag(NodeFlags::MASK, mask.is_some(), Changes::ROLE);
        let extra = self.tree.extra_mut(self.slot);
        (extra.mask, extra.has_lent_mask) = (mask, false);
        self.update_apart().edited()
    }

    fn set_apart(&mut self, new: Apart) -> &mut Self {
        let old = self.tree.apart(self.slot);
        let kept = |apart: &Apart| Effect::split_last_color(&apart.effects).0.len();
        let has_same_pixels =
            old.cached == new.cached && old.effects[..kept(old)] == new.effects[..kept(&new)];
        // Equal materials may be set apart later, so the picture must follow the new ones.
        let has_material = new.effects.iter().any(|effect| matches!(effect, Effect::Shader { .. }));
        if *old == new && !has_material {
            return self;
        }
        self.tree.extra_mut(self.slot).apart = new;
        self.tree.mark_edited(self.slot);
        // Like a fade, a change in how the picture is shown leaves the picture itself as it is.
        self.update_apart().mark(if has_same_pixels && !has_material {
            Changes::OPACITY
        } else {
            Changes::CONTENT
        })
    }

    fn update_apart(&mut self) -> &mut Self {
        let is_apart = self.tree.apart(self.slot) != Apart::NONE
            || self.read().mask().is_some_and(Mask::is_soft);
        if is_apart != self.tree.is_apart(self.slot) {
            self.set_flag(NodeFlags::APART | NodeFlags::PICTURE, is_apart, Changes::PICTURE);
        }
        self
    }
}
