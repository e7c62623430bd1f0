//! The nodes that have a body, a character or a collider.

use std::ops::{Index, IndexMut};

use glam::Affine2;
use rustc_hash::FxHashMap;
use twinpipe_core::{NodeId, NodeRef};

use super::bodies::LiveBody;
use super::characters::LiveCharacter;
use super::colliders::LiveCollider;
use super::{World, has_body};
use crate::frame::{Frame, Local};
use crate::tag::MemberSlot;

/// What every step reads lies here, and the rest behind boxes.
pub(crate) struct Member {
    pub node: NodeId,
    /// As it was last read or written. Any difference is the game's doing.
    pub seen: Local,
    pub parent: Frame,
    pub into_parent: Affine2,
    /// Whether its body moves its node.
    pub is_simulated: bool,
    /// Whether its collider's shape is the node's, which may change at any time.
    pub has_source: bool,
    pub body: Option<Box<LiveBody>>,
    pub collider: Option<Box<LiveCollider>>,
    /// Upwards from its parent.
    ancestors: Vec<NodeId>,
}

impl Member {
    pub fn set_parent(&mut self, parent: Frame) {
        self.parent = parent;
        self.into_parent =
            Affine2::from_mat2_translation(parent.linear(), parent.position).inverse();
    }

    pub fn frame(&self) -> Frame {
        self.parent.then(&self.seen)
    }
}

/// A node above a member.
pub(super) struct Ancestor {
    pub seen: Local,
    pub parent: Option<NodeId>,
    pub has_body: bool,
    members_below: usize,
}

#[derive(Default)]
pub(crate) struct Members {
    slots: Vec<Option<Member>>,
    free: Vec<MemberSlot>,
    by_node: FxHashMap<NodeId, MemberSlot>,
}

impl Members {
    pub fn len(&self) -> usize {
        self.by_node.len()
    }

    pub fn slot_of(&self, node: NodeId) -> Option<MemberSlot> {
        self.by_node.get(&node).copied()
    }

    pub fn get(&self, slot: MemberSlot) -> Option<&Member> {
        self.slots.get(slot.0 as usize)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, slot: MemberSlot) -> Option<&mut Member> {
        self.slots.get_mut(slot.0 as usize)?.as_mut()
    }

    pub fn body_of(&self, node: NodeId) -> Option<&LiveBody> {
        self[self.slot_of(node)?].body.as_deref()
    }

    pub fn character_mut(&mut self, slot: MemberSlot) -> Option<&mut LiveCharacter> {
        self[slot].body.as_mut()?.character.as_mut()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (MemberSlot, &Member)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, member)| Some((MemberSlot(index as u32), member.as_ref()?)))
    }

    /// A node's slot, which is a new one if it had none.
    pub fn admit(&mut self, node: NodeRef) -> MemberSlot {
        *self.by_node.entry(node.id()).or_insert_with(|| {
            let slot = self.free.pop().unwrap_or_else(|| {
                self.slots.push(None);
                MemberSlot(self.slots.len() as u32 - 1)
            });
            self.slots[slot.0 as usize] = Some(Member {
                node: node.id(),
                seen: Local::of(node),
                parent: Frame::IDENTITY,
                into_parent: Affine2::IDENTITY,
                is_simulated: false,
                has_source: false,
                body: None,
                collider: None,
                ancestors: Vec::new(),
            });
            slot
        })
    }
}

impl Index<MemberSlot> for Members {
    type Output = Member;

    fn index(&self, slot: MemberSlot) -> &Member {
        self.get(slot).expect("a slot is forgotten with its member")
    }
}

impl IndexMut<MemberSlot> for Members {
    fn index_mut(&mut self, slot: MemberSlot) -> &mut Member {
        self.get_mut(slot).expect("a slot is forgotten with its member")
    }
}

impl World {
    pub(super) fn remove_member(&mut self, slot: MemberSlot) {
        self.remove_collider(slot);
        self.remove_body(slot);
        self.release_ancestors(slot);
        let node = self.members[slot].node;
        self.members.by_node.remove(&node);
        self.members.slots[slot.0 as usize] = None;
        self.members.free.push(slot);
    }

    /// Has the nodes above a member watched, in place of those that were.
    pub(super) fn watch_ancestors(&mut self, slot: MemberSlot, node: NodeRef) {
        let above = || node.lineage().skip(1);
        if !above().map(NodeRef::id).eq(self.members[slot].ancestors.iter().copied()) {
            for ancestor in above() {
                let new = || Ancestor {
                    seen: Local::of(ancestor),
                    parent: ancestor.parent(),
                    has_body: has_body(ancestor),
                    members_below: 0,
                };
                self.ancestors.entry(ancestor.id()).or_insert_with(new).members_below += 1;
            }
            self.release_ancestors(slot);
            self.members[slot].ancestors = above().map(NodeRef::id).collect();
        }
        let key = (self.members[slot].ancestors.len(), slot);
        match has_body(node) && above().any(has_body) {
            true => self.nested.insert(key),
            false => self.nested.remove(&key),
        };
    }

    fn release_ancestors(&mut self, slot: MemberSlot) {
        let ancestors = std::mem::take(&mut self.members[slot].ancestors);
        self.nested.remove(&(ancestors.len(), slot));
        for id in ancestors {
            let Some(ancestor) = self.ancestors.get_mut(&id) else { continue };
            ancestor.members_below -= 1;
            if ancestor.members_below == 0 {
                self.ancestors.remove(&id);
            }
        }
    }
}
