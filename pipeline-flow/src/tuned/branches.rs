//! The records through which the GPU hands a node's transform and opacity to its descendants.
//!
//! The GPU follows a chain of them for each vertex, so the chain is kept short: only a node that has
//! been seen to move or fade is a link of its own. Those at rest are folded into the records below.

use glam::Affine2;
use twinpipe_core::pipeline::{Changes, NodeSlot, Tree};
use twinpipe_gfx::records::{BranchIndex, BranchLink, BranchRecord, Owners, grow_to};
use twinpipe_shared::{Ancestry, Delta};

/// The most anchors round any node.
const MOST_ANCHORS: u8 = 8;
const MOTION: Changes = Changes::TRANSFORM.union(Changes::OPACITY);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    /// It has no children.
    #[default]
    Leaf,
    /// It changes nothing for its children, which share its parent's record.
    Neutral,
    /// Its children have a record, and those of its descendants have it folded in.
    Folded,
    /// Its descendants' records are measured from its own, so a change to it writes that alone.
    Anchor,
}

#[derive(Clone, Copy, Default)]
struct Branch {
    is_anchor: bool,
    /// Whether its record has no ancestor's folded in.
    is_own: bool,
    /// How many anchors its children are under.
    anchors: u8,
}

#[derive(Default)]
pub(super) struct Branches {
    /// By slot: its role, and the record that its children name.
    roles: Vec<Role>,
    records: Vec<BranchIndex>,
    /// By record.
    branches: Vec<Branch>,
    ancestry: Ancestry,
    changed: Vec<NodeSlot>,
    tops: Vec<NodeSlot>,
}

impl Branches {
    /// Gives back the records of the nodes that were removed.
    pub fn release(&mut self, owners: &mut Owners, delta: Delta) {
        delta.tree.fit_column(&mut self.roles, Role::Leaf);
        delta.tree.fit_column(&mut self.records, BranchIndex::NONE);
        delta.removed().iter().for_each(|slot| self.set_role(owners, *slot, Role::Leaf));
    }

    /// Follows a frame's changes, and returns how many nodes that took.
    pub fn update(&mut self, owners: &mut Owners, delta: Delta) -> usize {
        let tree = delta.tree;
        let mut changed = std::mem::take(&mut self.changed);
        let mut tops = std::mem::take(&mut self.tops);
        let regrouped = Changes::DESCENT | Changes::CHILDREN;
        delta.select(MOTION, &self.roles, |role| role != Role::Leaf, &mut changed);
        let concerns_subtree = |slot: NodeSlot| {
            let role = self.roles[slot];
            let changes = delta.of(slot);
            changes.intersects(Changes::DESCENT)
                || changes.contains(Changes::CHILDREN)
                    && (role == Role::Leaf) != (tree.child_count(slot) == 0)
                || changes.intersects(MOTION) && matches!(role, Role::Neutral | Role::Folded)
        };
        self.ancestry.clear(tree);
        let mut add_if_top = |slot: NodeSlot| {
            let is_top = concerns_subtree(slot) && !self.ancestry.any(tree, slot, concerns_subtree);
            tops.extend(is_top.then_some(slot));
        };
        delta.each(regrouped, &mut add_if_top);
        changed
            .iter()
            .filter(|slot| !delta.of(**slot).intersects(regrouped))
            .for_each(|slot| add_if_top(*slot));
        changed.retain(|slot| self.roles[*slot] == Role::Anchor);

        let mut nodes = changed.len();
        for slot in tops.drain(..).flat_map(|top| tree.subtree(top)) {
            self.settle(owners, delta, slot);
            nodes += 1;
        }
        for slot in changed.drain(..).filter(|slot| self.roles[*slot] == Role::Anchor) {
            let record = self.records[slot];
            if delta.of(slot) & MOTION == Changes::POSITION && self.branch(record).is_own {
                owners.move_branch(record, tree.positions()[slot]);
            } else {
                self.write(owners, tree, slot);
            }
        }
        self.changed = changed;
        self.tops = tops;
        nodes
    }

    #[inline]
    fn record_round(&self, tree: &Tree, slot: NodeSlot) -> BranchIndex {
        match tree.parent(slot) {
            NodeSlot::NONE => BranchIndex::NONE,
            parent => self.records[parent],
        }
    }

    #[inline]
    fn branch(&self, record: BranchIndex) -> Branch {
        self.branches.get(record.index()).copied().unwrap_or_default()
    }

    #[inline]
    fn set_role(&mut self, owners: &mut Owners, slot: NodeSlot, role: Role) {
        let has_record = |role| matches!(role, Role::Folded | Role::Anchor);
        let earlier = std::mem::replace(&mut self.roles[slot], role);
        match (has_record(earlier), has_record(role)) {
            (true, false) => owners.remove_branch(self.records[slot]),
            (false, true) => self.records[slot] = owners.add_branch(),
            _ => {}
        }
    }

    /// Links a node to its parent's record, and gives it what its children need.
    #[inline]
    fn settle(&mut self, owners: &mut Owners, delta: Delta, slot: NodeSlot) {
        let tree = delta.tree;
        let outer = self.record_round(tree, slot);
        owners.set_branch(slot.as_owner(), link_from(tree, slot, BranchLink::to(outer)));
        if tree.child_count(slot) == 0 {
            return self.set_role(owners, slot, Role::Leaf);
        }
        let has_moved =
            delta.of(slot).intersects(MOTION) && !delta.of(slot).intersects(Changes::DESCENT);
        let anchors = self.branch(outer).anchors;
        let is_anchor = (has_moved || self.roles[slot] == Role::Anchor) && anchors < MOST_ANCHORS;
        let is_neutral = tree.local(slot) == Affine2::IDENTITY
            && tree.opacity(slot) == 1.0
            && !tree.is_spatial(slot)
            && !tree.needs_picture(slot);
        if is_neutral && !is_anchor {
            self.set_role(owners, slot, Role::Neutral);
            self.records[slot] = outer;
            return;
        }
        self.set_role(owners, slot, if is_anchor { Role::Anchor } else { Role::Folded });
        let record = self.records[slot].index();
        grow_to(&mut self.branches, record + 1, Branch::default());
        let is_own = outer == BranchIndex::NONE || self.branch(outer).is_anchor;
        self.branches[record] =
            Branch { is_anchor, is_own, anchors: anchors + u8::from(is_anchor) };
        self.write(owners, tree, slot);
    }

    #[inline]
    fn write(&self, owners: &mut Owners, tree: &Tree, slot: NodeSlot) {
        let outer = self.record_round(tree, slot);
        let mut record =
            BranchRecord::new(tree.local(slot), tree.drawn_opacity(slot), BranchLink::to(outer));
        if !self.branch(self.records[slot]).is_own {
            let folded = owners.branch(outer);
            let is_flat = !tree.is_spatial(slot);
            let transform =
                if is_flat { folded.transform() * record.transform() } else { record.transform() };
            let inherited = if tree.needs_picture(slot) { 1.0 } else { folded.opacity };
            record = BranchRecord::new(transform, inherited * record.opacity, folded.outer);
        }
        record.outer = link_from(tree, slot, record.outer);
        owners.set_branch_record(self.records[slot], record);
    }
}

/// The transforms round a node with a 3D transform are in its plane's matrix, and the opacities round
/// a picture fade it as a whole.
#[inline]
fn link_from(tree: &Tree, slot: NodeSlot, link: BranchLink) -> BranchLink {
    let link = if tree.needs_picture(slot) { link.for_transform_only() } else { link };
    if tree.is_spatial(slot) { link.for_opacity_only() } else { link }
}
