//! What an arranger does to a node. None of it comes back as a note, unless it is reported.

use std::sync::Arc;

use glam::Vec2;

use crate::rules::Rules;
use crate::tree::{Changes, Extra, NodeFlags, Place};
use crate::{Assembler, Drawable, Mask, NodeMut, NodeRef};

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

    /// Gives it a size, and a place in its parent unless it stands alone. It stays as far from that
    /// place as it was from the last, and remembers the size that it was [given](NodeRef::given_size).
    pub fn place(&mut self, home: Option<Vec2>, size: Vec2) {
        let (given_size, position) = (self.0.read().given_size(), self.0.read().position());
        let before = self.0.tree.place_of(self.0.slot).map(|place| place.home);
        let offset =
            if self.extra().is_stray { Vec2::ZERO } else { position - before.unwrap_or_default() };
        match home {
            Some(home) if std::mem::take(&mut self.extra().is_stray) || before != Some(home) => {
                self.0.set_position(home + offset);
            }
            Some(_) => {}
            None => self.leave_home(),
        }
        self.extra().place = Some(Place { home: home.unwrap_or_default(), given_size });
        if before.is_none() || self.0.tree.own_size(self.0.slot) != Some(size) {
            self.0.tree.set_own_size(self.0.slot, Some(size));
            self.drawable().fit(Some(size));
        }
    }

    /// Undoes [`place`](Self::place), but leaves it where it is.
    pub fn let_go(&mut self) {
        let Some(place) = self.0.tree.place_of(self.0.slot) else { return };
        self.leave_home();
        self.extra().place = None;
        self.0.tree.set_own_size(self.0.slot, place.given_size);
        self.drawable().fit(None);
    }

    /// Where it would be with no offset, if it has been placed or will keep none.
    pub fn home(&self) -> Option<Vec2> {
        let extra = self.0.tree.extra(self.0.slot)?;
        if extra.is_stray { Some(self.0.read().position()) } else { Some(extra.place?.home) }
    }

    /// Has a node that is laid out, or may be about to be, keep no offset from its next place.
    pub(crate) fn stray(&mut self) {
        let NodeMut { ref tree, slot } = self.0;
        if tree.place_of(slot).is_some() || tree.has(tree.parent(slot), NodeFlags::WATCHED) {
            self.leave_home();
            self.extra().is_stray = true;
            self.report();
        }
    }

    fn leave_home(&mut self) {
        let extra = self.extra();
        let home = extra.place.as_mut().map(|place| std::mem::take(&mut place.home));
        extra.is_stray |= home.is_some_and(|home| home != Vec2::ZERO);
    }

    /// Has the arranger hear of it, as if a game had edited it.
    pub fn report(&mut self) {
        self.watch();
        self.0.tree.note_edit(self.0.slot);
    }

    /// Lends one that has no mask that of its box, or takes that back. No copy of it has this.
    pub fn set_clipped(&mut self, is_clipped: bool) {
        let has_lent_mask = self.0.tree.extra(self.0.slot).is_some_and(|it| it.has_lent_mask);
        let changes = if is_clipped { self.0.read().mask().is_none() } else { has_lent_mask };
        if changes {
            self.0.set_mask(is_clipped.then(Mask::rect));
            self.extra().has_lent_mask = is_clipped;
        }
    }

    /// Makes it wholly transparent, or undoes that. A copy of it has its own opacity.
    pub fn set_concealed(&mut self, is_concealed: bool) {
        let opacity = self.extra().concealed.take().filter(|_| self.0.read().opacity() == 0.0);
        let opacity = opacity.unwrap_or(self.0.read().opacity());
        self.extra().concealed = is_concealed.then_some(opacity);
        self.0.set_opacity(if is_concealed { 0.0 } else { opacity });
    }

    fn extra(&mut self) -> &mut Extra {
        self.0.tree.extra_mut(self.0.slot)
    }

    /// What it draws, for editing.
    pub fn drawable(&mut self) -> &mut Drawable {
        self.0.tree.mark_edited(self.0.slot);
        self.0.mark(Changes::CONTENT);
        &mut self.0.tree.drawables[self.0.slot]
    }
}
