//! What a camera needs of each node's coordinates, for culling.

use glam::{Affine2, Vec2};
use twinpipe_gfx::Rect;
use twinpipe_gfx::records::grow_to;

use super::Tree;
use crate::MaskShape;
use crate::slot::NodeSlot;

/// How much of its window's size a picture that is kept as it moves may reach past each side.
const PICTURE_SLACK: f32 = 0.5;

/// A rectangle round a transformed one, with room for rounding. Unbounded ones stay so.
#[inline]
pub fn transform_bounds(rect: Rect, transform: &Affine2) -> Rect {
    let moved = rect.transformed(transform);
    let magnitude = (moved.min.abs() + moved.max.abs()).element_sum();
    match rect {
        _ if magnitude < 1e30 => moved.grown(magnitude * 2e-7),
        Rect::NOTHING => Rect::NOTHING,
        _ => Rect::EVERYTHING,
    }
}

/// A rectangle with a part of its size added on each side.
pub fn padded(rect: Rect, part: f32) -> Rect {
    let margin = (rect.size() * part).max(Vec2::ZERO);
    if margin.is_finite() { Rect { min: rect.min - margin, max: rect.max + margin } } else { rect }
}

impl Tree {
    /// Whether no camera saw a node's [culling box](crate::Assembler::culling_box) when the last frame was
    /// prepared. A change of this is one of [`CONTENT`](super::Changes::CONTENT).
    #[inline]
    pub fn is_out_of_sight(&self, slot: NodeSlot) -> bool {
        self.out_of_sight.get(slot.index()) == Some(&true)
    }

    pub(crate) fn set_out_of_sight(&mut self, slot: NodeSlot, is_out: bool) {
        grow_to(&mut self.out_of_sight, slot.index() + 1, false);
        self.out_of_sight[slot] = is_out;
    }

    /// What a node's mask lets its descendants show in, with room for their soft edges.
    pub fn mask_window(&self, slot: NodeSlot) -> Option<Rect> {
        let mask = self.is_mask(slot).then(|| self.mask(slot))?.filter(|mask| !mask.inverted)?;
        let bounds = match mask.shape {
            MaskShape::Drawn => self.drawable(slot).reach(self.bounds(slot)),
            _ => Rect::around(self.bounds(slot).corners()),
        };
        bounds.size().is_finite().then(|| bounds.grown(4.0 + bounds.size().min_element() / 4.0))
    }

    /// The part of a rectangle of a node's coordinates that its descendants can show in.
    #[inline]
    pub(crate) fn masked(&self, slot: NodeSlot, rect: Rect) -> Rect {
        match self.mask_window(slot) {
            None => rect,
            Some(window) if window.overlaps(rect) => window.intersection(rect),
            Some(_) => Rect::NOTHING,
        }
    }

    /// What must be drawn of a node's own coordinates, if `outer` must be of its parent's. A larger
    /// `outer` never gives less.
    #[inline]
    pub(crate) fn own_window(&self, slot: NodeSlot, outer: Rect) -> Rect {
        let inherited = match outer {
            _ if self.is_spatial(slot) => return Rect::EVERYTHING,
            Rect::EVERYTHING | Rect::NOTHING => return outer,
            _ => transform_bounds(outer, &self.local(slot).inverse()),
        };
        match self.is_snapped(slot) {
            true => padded(inherited, PICTURE_SLACK).grown(self.effect_reach(slot)),
            false => inherited,
        }
    }

    /// The same for its descendants, of which its mask may hide more.
    #[inline]
    pub fn window_within(&self, slot: NodeSlot, outer: Rect) -> Rect {
        self.masked(slot, self.own_window(slot, outer))
    }
}
