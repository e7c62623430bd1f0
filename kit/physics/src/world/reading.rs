//! Brings the world up to date with its scene.

use twinpipe_core::{NodeId, NodeRef, Scene};

use super::{World, has_body};
use crate::debug::is_debug_view;
use crate::frame::{Frame, Local};
use crate::{Collider, Error};

impl World {
    /// Finds the nodes that were added or removed, and what was attached or detached.
    pub fn read_attachments(&mut self, scene: &mut Scene) {
        let changes = scene.take_attachment_changes().filter(|_| self.has_scanned);
        let Some(changes) = changes else { return self.scan(scene) };
        for id in changes {
            match (scene.node(id), self.members.slot_of(id)) {
                (Ok(node), _) if self.changes_those_below(node) => self.read_subtree(node),
                (Ok(node), _) => self.read_or_note(node),
                (Err(_), Some(slot)) => self.remove_member(slot),
                (Err(_), None) => {}
            }
        }
    }

    /// Whether the members under a node have another body or other ancestors now.
    fn changes_those_below(&self, node: NodeRef) -> bool {
        let before = self.ancestors.get(&node.id());
        before.is_some_and(|was| (was.parent, was.has_body) != (node.parent(), has_body(node)))
    }

    fn scan(&mut self, scene: &mut Scene) {
        self.has_scanned = true;
        let gone = self.members.iter().filter(|(_, member)| !scene.contains(member.node));
        for slot in gone.map(|(slot, _)| slot).collect::<Vec<_>>() {
            self.remove_member(slot);
        }
        let Ok(root) = scene.node(scene.root()) else { return };
        self.read_subtree(root);
        // A clone of a scene comes with the view that its original had.
        let views = root.subtree().filter(|node| is_debug_view(*node)).map(NodeRef::id);
        for view in views.filter(|id| Some(*id) != self.debug_view).collect::<Vec<_>>() {
            scene.remove(view).ok();
        }
    }

    /// Finds the nodes that were moved, turned, scaled or given another shape.
    pub fn read_moves(&mut self, scene: &Scene) {
        let has_moved = |id: NodeId, seen| scene.node(id).ok().filter(|n| Local::of(*n) != seen);
        let ancestors = self.ancestors.iter();
        let moved: Vec<_> = ancestors.filter_map(|(id, was)| has_moved(*id, was.seen)).collect();
        for node in moved {
            // Unless it was under one that moved too.
            if self.ancestors.get(&node.id()).is_some_and(|was| was.seen != Local::of(node)) {
                self.read_subtree(node);
            }
        }

        let mut changed = Vec::new();
        for (_, member) in self.members.iter() {
            let Ok(node) = scene.node(member.node) else { continue };
            let is_reshaped = member.has_source
                && member.collider.as_ref().is_some_and(|collider| collider.is_reshaped(node));
            if Local::of(node) != member.seen || is_reshaped {
                changed.push(node);
            }
        }
        for node in changed {
            self.read_or_note(node);
        }
    }

    pub fn read_subtree(&mut self, top: NodeRef) {
        for node in top.subtree() {
            if let Some(ancestor) = self.ancestors.get_mut(&node.id()) {
                ancestor.seen = Local::of(node);
                ancestor.parent = node.parent();
                ancestor.has_body = has_body(node);
            }
            self.read_or_note(node);
        }
    }

    pub(super) fn read_or_note(&mut self, node: NodeRef) {
        let result = self.read_node(node);
        self.note(result);
    }

    /// Makes all that the world has for one node agree with it. A second call does nothing.
    pub fn read_node(&mut self, node: NodeRef) -> Result<(), Error> {
        if !has_body(node) && node.attached::<Collider>().is_none() {
            if let Some(slot) = self.members.slot_of(node.id()) {
                self.remove_member(slot);
            }
            return Ok(());
        }
        // Its body comes first, in whatever order they were added.
        let owner = node.lineage().find(|above| has_body(*above));
        if let Some(owner) = owner.filter(|owner| owner.id() != node.id()) {
            self.read_or_note(owner);
        }

        let slot = self.members.admit(node);
        self.watch_ancestors(slot, node);
        let member = &mut self.members[slot];
        let before = member.frame();
        member.seen = Local::of(node);
        member.set_parent(Frame::above(node));
        let frame = member.frame();
        frame.check().map_err(|why| Error::InvalidPlace { node: node.path(), why })?;

        let body = self.read_body(slot, node, &before, &frame);
        let collider = self.read_collider(slot, node, owner.map(NodeRef::id));
        body.and(collider)
    }
}
