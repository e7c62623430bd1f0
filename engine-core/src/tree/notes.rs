//! Which of the nodes that an arranger watches have changed.

use super::{NodeFlags, Tree};
use crate::rules::{ArrangerKind, Note};
use crate::slot::NodeSlot;
use crate::{Drawable, Node};

#[derive(Clone, Default)]
pub(crate) struct Notes {
    pub list: Vec<Note>,
    /// The arranger that a node has asked for.
    pub arranger: Option<ArrangerKind>,
}

impl Node {
    #[inline]
    pub(super) fn arranger(&self) -> Option<ArrangerKind> {
        let of_rules = self.rules.as_ref().map(|rules| rules.arranger());
        of_rules.or_else(|| self.drawable.arranger())
    }
}

impl Drawable {
    #[inline]
    pub(crate) fn arranger(&self) -> Option<ArrangerKind> {
        if let Self::User(user) = self { user.arranger() } else { None }
    }
}

impl Tree {
    /// Has an arranger watch a node, if one is asked for.
    #[inline]
    pub(crate) fn ask_for(&mut self, slot: NodeSlot, arranger: Option<ArrangerKind>) {
        if arranger.is_some() {
            self.notes.arranger = arranger;
            self.bodies[slot].flags |= NodeFlags::WATCHED;
        }
        self.note_edit(slot);
    }

    #[inline]
    pub(crate) fn note_edit(&mut self, slot: NodeSlot) {
        if self.has(slot, NodeFlags::WATCHED) {
            self.note_once(slot, NodeFlags::EDIT_NOTED, Note::Edited(self.id(slot)));
        }
    }

    #[inline]
    pub(super) fn note_children(&mut self, slot: NodeSlot) {
        if self.has(slot, NodeFlags::WATCHED) {
            self.note_once(slot, NodeFlags::CHILDREN_NOTED, Note::Children(self.id(slot)));
        }
    }

    /// A node that is not watched may have descendants that are.
    #[inline]
    pub(crate) fn note_move(&mut self, slot: NodeSlot) {
        let matters = || self.has(slot, NodeFlags::WATCHED) || self.child_count(slot) > 0;
        if self.notes.arranger.is_some() && matters() {
            self.notes.list.push(Note::Reparented(self.id(slot)));
        }
    }

    #[cold]
    fn note_once(&mut self, slot: NodeSlot, flag: NodeFlags, note: Note) {
        if !self.has(slot, flag) {
            self.bodies[slot].flags |= flag;
            self.notes.list.push(note);
        }
    }

    /// The notes since the last call.
    pub(crate) fn take_notes(&mut self) -> Vec<Note> {
        let notes = std::mem::take(&mut self.notes.list);
        for note in &notes {
            let (Note::Edited(id) | Note::Children(id) | Note::Reparented(id)) = *note;
            self.bodies[id.slot].flags -= NodeFlags::EDIT_NOTED | NodeFlags::CHILDREN_NOTED;
        }
        notes
    }
}
