//! Nodes that are drawn apart, with their descendants, as one picture.

use twinpipe_gfx::{Blend, ColorMatrix, Composite, Effect, Rect};

use super::{NodeFlags, Tree};
use crate::slot::NodeSlot;
use crate::{Assembler, DrawKind, Sprite};

/// What a node asks of its picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Apart {
    pub effects: Vec<Effect>,
    pub composite: Option<Composite>,
    pub cached: bool,
}

/// How a node's own quads can show what its picture would.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inlined {
    /// For their colours.
    pub color: ColorMatrix,
    /// In place of their own.
    pub blend: Blend,
}

impl Apart {
    pub const NONE: &Self = &Self { effects: Vec::new(), composite: None, cached: false };
}

impl Tree {
    /// Whether a node is drawn apart: it has effects, a composite or a soft mask, or is cached.
    #[inline]
    pub fn is_apart(&self, slot: NodeSlot) -> bool {
        self.has(slot, NodeFlags::APART)
    }

    /// Whether it is drawn apart and is not [inlined](Self::inlined). This holds while a frame is drawn.
    #[inline]
    pub fn needs_picture(&self, slot: NodeSlot) -> bool {
        self.has(slot, NodeFlags::PICTURE)
    }

    /// What lets a pipeline do without a node's picture, if anything does.
    #[inline]
    pub fn inlined(&self, slot: NodeSlot) -> Option<&Inlined> {
        let is_inlined = self.is_apart(slot) && !self.needs_picture(slot);
        is_inlined.then(|| self.extra(slot)?.inlined.as_deref())?
    }

    /// The `global_z` of a node's picture. Inside that, the node itself has none.
    #[inline]
    pub fn picture_z(&self, slot: NodeSlot) -> f32 {
        self.bodies[slot].global_z
    }

    /// Whether a node's picture is moved to a whole pixel and kept as it moves. It then holds what is
    /// out of view too.
    pub fn is_snapped(&self, slot: NodeSlot) -> bool {
        self.is_apart(slot) && {
            let Apart { effects, cached, .. } = self.apart(slot);
            *cached || !effects.iter().all(Effect::is_of_color)
        }
    }

    pub(crate) fn apart(&self, slot: NodeSlot) -> &Apart {
        self.extra(slot).map_or(Apart::NONE, |extra| &extra.apart)
    }

    /// How far its effects can carry a pixel, in its own units.
    pub(crate) fn effect_reach(&self, slot: NodeSlot) -> f32 {
        self.apart(slot).effects.iter().map(Effect::reach).sum()
    }

    /// What a node that draws nothing blurs the backdrop of.
    pub(crate) fn backdrop_box(&self, slot: NodeSlot) -> Option<Rect> {
        let blurs =
            self.apart(slot).effects.iter().any(|effect| matches!(effect, Effect::BackdropBlur(_)));
        let has_only_a_box =
            self.drawable(slot).kind() == DrawKind::Nothing && self.own_size(slot).is_some();
        (blurs && has_only_a_box && !self.is_mask(slot))
            .then(|| Rect::around(self.bounds(slot).corners()))
    }

    /// Only quads that never overlap, and that cover in the ordinary way, can stand for their picture.
    pub(crate) fn find_inlined(&self, slot: NodeSlot) -> Option<Inlined> {
        let Apart { effects, composite, cached } = self.apart(slot);
        let drawable = self.drawable(slot);
        if *cached
            || self.is_mask(slot)
            || self.child_count(slot) > 0
            || drawable.kind() != DrawKind::Quads
        {
            return None;
        }
        let color = ColorMatrix::of_all(effects).filter(|color| color.fade().is_some())?;
        let blend = composite.unwrap_or_default().as_blend()?;
        let bounds = self.bounds(slot);
        let mut is_plain = drawable.is::<Sprite>() || drawable.quad_count(bounds) == 1;
        if is_plain {
            drawable.each_paint(bounds, &mut |paint| is_plain &= paint.blend == Blend::Alpha);
        }
        is_plain.then_some(Inlined { color, blend })
    }
}
