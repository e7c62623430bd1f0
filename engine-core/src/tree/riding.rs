//! Nodes that ride on a bone of their parent's drawable.

use std::sync::Arc;

use glam::{Affine2, Mat4};

use super::{Changes, NodeFlags, Tree};
use crate::slot::NodeSlot;

#[derive(Clone)]
pub(crate) struct Rider {
    pub bone: Arc<str>,
    /// Lets the drawable find the bone again without a search.
    pub hint: usize,
    pub mount: Mount,
}

/// What comes between a rider's own transform and its parent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mount {
    /// Folded into its position and its basis, so that it costs a pipeline nothing.
    Flat(Affine2),
    /// Part of its [`lift`](Tree::lift).
    Solid(Mat4),
}

impl Mount {
    pub const NONE: Self = Self::Flat(Affine2::IDENTITY);
}

impl Tree {
    #[inline]
    pub(crate) fn rider(&self, slot: NodeSlot) -> Option<&Rider> {
        self.extra(slot)?.rider.as_deref()
    }

    #[inline]
    pub(crate) fn mount(&self, slot: NodeSlot) -> Mount {
        self.rider(slot).map_or(Mount::NONE, |rider| rider.mount)
    }

    /// It is on no bone until it is [mounted](Self::set_mount).
    pub(crate) fn set_bone(&mut self, slot: NodeSlot, bone: Option<Arc<str>>) {
        self.set_mount(slot, Mount::NONE);
        let rider = bone.map(|bone| Box::new(Rider { bone, hint: 0, mount: Mount::NONE }));
        self.extra_mut(slot).rider = rider;
        self.set_parallax(slot, self.parallax(slot));
    }

    pub(crate) fn set_mount(&mut self, slot: NodeSlot, mount: Mount) {
        if self.mount(slot) == mount {
            return;
        }
        let extra = self.extra_mut(slot);
        extra.rider.iter_mut().for_each(|rider| rider.mount = mount);
        let is_spatial = extra.is_spatial();
        let mut changes = Changes::BASIS | Changes::SCALE;
        if self.is_spatial(slot) != is_spatial {
            self.bodies[slot].flags.set(NodeFlags::SPATIAL, is_spatial);
            changes |= Changes::ROLE;
        }
        self.set_position(slot, self.position(slot));
        self.set_pose(slot, self.poses[slot]);
        self.journal.mark(slot, changes);
    }
}
