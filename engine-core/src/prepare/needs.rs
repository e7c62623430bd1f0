use super::slot_set::SlotSet;
use crate::slot::NodeSlot;
use crate::tree::{NodeFlags, Tree};
use crate::{Assembler, Needs};

/// The nodes that have each of the [`Needs`].
#[derive(Clone, Default)]
pub(super) struct NeedLists {
    pub timed: SlotSet,
    /// Those of them that were added or edited since the last step began.
    pub newly_timed: SlotSet,
    pub culled_by_box: SlotSet,
    pub following_density: SlotSet,
    pub following_views: SlotSet,
    pub may_feed_back: SlotSet,
    pub masked_by_target: SlotSet,
    pub pinned: SlotSet,
    pub riders: SlotSet,
    pub with_rows: SlotSet,
    pub apart: SlotSet,
    pub lights: SlotSet,
    pub casting_shadows: SlotSet,
    pending: Vec<NodeSlot>,
}

impl NeedLists {
    /// Asks the nodes that were added, edited or removed for their needs again.
    pub fn update(&mut self, tree: &mut Tree) {
        let mut edited = std::mem::take(&mut tree.edited);
        for slot in edited.drain(..) {
            let needs = tree.ask_needs(slot);
            let body = &mut tree.bodies[slot];
            body.flags -= NodeFlags::EDITED;
            if !(needs | body.needs).is_empty() {
                self.enter(tree, slot, needs);
            }
        }
        tree.edited = edited;
    }

    fn enter(&mut self, tree: &mut Tree, slot: NodeSlot, mut needs: Needs) {
        if needs.contains(Needs::DENSITY)
            && tree.drawable(slot).suits_any_density(tree.bounds(slot))
        {
            needs -= Needs::DENSITY;
        }
        let body = &mut tree.bodies[slot];
        if !body.flags.contains(NodeFlags::PENDING) {
            body.flags |= NodeFlags::PENDING;
            self.pending.push(slot);
        }
        self.newly_timed.set(slot, needs.contains(Needs::TIME));
        if std::mem::replace(&mut body.needs, needs) != needs {
            self.timed.set(slot, needs.contains(Needs::TIME));
            self.culled_by_box.set(slot, needs.contains(Needs::CULLING));
            self.following_density.set(slot, needs.contains(Needs::DENSITY));
            self.following_views.set(slot, needs.contains(Needs::VIEWS));
            self.may_feed_back.set(slot, needs.contains(Needs::FEEDBACK_CHECK));
            self.masked_by_target.set(slot, needs.contains(Needs::MASK_CHECK));
            self.pinned.set(slot, needs.contains(Needs::PINNING));
            self.riders.set(slot, needs.contains(Needs::BONE));
            self.with_rows.set(slot, needs.contains(Needs::ROWS));
            self.apart.set(slot, needs.contains(Needs::PICTURE));
            self.lights.set(slot, needs.contains(Needs::LIGHT));
            self.casting_shadows.set(slot, needs.contains(Needs::SHADOW));
        }
    }

    /// The slots that have needs, or had, and were edited since a frame was last prepared.
    pub fn pending(&self) -> &[NodeSlot] {
        &self.pending
    }

    pub fn clear_pending(&mut self, tree: &mut Tree) {
        for slot in self.pending.drain(..) {
            tree.bodies[slot].flags -= NodeFlags::PENDING;
        }
    }
}
