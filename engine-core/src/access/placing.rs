//! What an arranger does to a node. None of it comes back as a note, unless it is reported.

use std::sync::Arc;

use glam::Vec2;

use crate::rules::Rules;
use crate::tree::{Changes, NodeFlags, Place};
use crate::{Assembler, Drawable, NodeMut, NodeRef};

impl<'a> NodeRef<'a> {
    /// What it tells an arranger.
    pub fn rules(self) -> Option<&'a Arc<dyn Rules>> {
        self.tree.extra(self.slot)?.rules.as_ref()
    }

    /// The size that it was given, whatever size a layout has made of that.
    pub fn given_size(self) -> Option<Vec2> {
        self.tree.place_of(self.slot).map_or(self.tree.own_size(self.slot), |it| it.given_size)
    }

    /// Whether it was made for the moment, as a tooltip or a list's row is. Such a node is left
    /// out of prefabs and scene files, with its descendants.
    pub fn is_transient(self) -> bool {
        self.tree.has(self.slot, NodeFlags::TRANSIENT)
    }

    /// What tweens of its position change: its offset from its pin, or from its place in a layout.
    #[inline]
    pub(crate) fn offset(self) -> Vec2 {
        let Some(extra) = self.tree.extra(self.slot) else { return self.position() };
        extra.pin.map_or(self.position() - extra.home(), |pin| pin.offset)
    }
}

impl NodeMut<'_> {
    /// Replaces what it tells an arranger.
    pub fn set_rules(&mut self, rules: Option<Arc<dyn Rules>>) -> &mut Self {
        self.tree.ask_for(self.slot, rules.as_ref().map(|rules| rules.arranger()));
        self.tree.extra_mut(self.slot).rules = rules;
        self
    }

    /// Sets its [offset](NodeRef::offset).
    #[inline]
    pub(crate) fn set_offset(&mut self, to: Vec2) -> &mut Self {
        let Some(extra) = self.tree.extra(self.slot) else { return self.set_position(to) };
        let Some(pin) = extra.pin else { return self.set_position(to + extra.home()) };
        self.tree.extra_mut(self.slot).pin = Some(pin.offset(to));
        // The next frame places it exactly, whatever the scale of its parent and its view.
        self.translate(to - pin.offset).mark(Changes::POSITION)
    }
}

/// An arranger's hold on one node.
pub struct Placer<'a>(pub NodeMut<'a>);

impl Placer<'_> {
    /// Has the arranger hear of its edits.
    pub fn watch(&mut self) {
        self.0.tree.bodies[self.0.slot].flags |= NodeFlags::WATCHED;
    }

    /// Makes it [transient](NodeRef::is_transient).
    pub fn make_transient(&mut self) {
        self.0.tree.bodies[self.0.slot].flags |= NodeFlags::TRANSIENT;
    }

    /// Gives it a place in its parent and a size. It stays as far from that place as it was from
    /// the last, and remembers the size that it was [given](NodeRef::given_size).
    pub fn place(&mut self, home: Vec2, size: Vec2) {
        let given_size = self.0.read().given_size();
        let before = self.home();
        self.0.tree.extra_mut(self.0.slot).place = Some(Place { home, given_size });
        if before != Some(home) {
            self.0.set_position(self.0.read().position() - before.unwrap_or_default() + home);
        }
        if before.is_none() || self.0.tree.own_size(self.0.slot) != Some(size) {
            self.0.tree.set_own_size(self.0.slot, Some(size));
            self.drawable().fit(Some(size));
        }
    }

    /// Has a node that is laid out, or may be about to be, keep no offset from its next place.
    pub(crate) fn call_it_home(&mut self) {
        let NodeMut { ref tree, slot } = self.0;
        if self.home().is_some() || tree.has(tree.parent(slot), NodeFlags::WATCHED) {
            let node = self.0.read();
            let place = Place { home: node.position(), given_size: node.given_size() };
            self.0.tree.extra_mut(slot).place = Some(place);
            self.report();
        }
    }

    /// Has the arranger hear of it, as if a game had edited it.
    pub fn report(&mut self) {
        self.watch();
        self.0.tree.note_edit(self.0.slot);
    }

    /// Its place in its parent, if it has been given one.
    pub fn home(&self) -> Option<Vec2> {
        Some(self.0.tree.place_of(self.0.slot)?.home)
    }

    /// Undoes [`place`](Self::place), but leaves it where it is.
    pub fn let_go(&mut self) {
        if let Some(place) = self.0.tree.place_of(self.0.slot) {
            self.0.tree.extra_mut(self.0.slot).place = None;
            self.0.tree.set_own_size(self.0.slot, place.given_size);
            self.drawable().fit(None);
        }
    }

    /// What it draws, for editing.
    pub fn drawable(&mut self) -> &mut Drawable {
        self.0.tree.mark_edited(self.0.slot);
        self.0.mark(Changes::CONTENT);
        &mut self.0.tree.drawables[self.0.slot]
    }
}
