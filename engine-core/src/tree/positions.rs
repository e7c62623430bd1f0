//! Where nodes are. The column holds where each is drawn, which differs from where the game has put
//! it only by the lag of a parallax, and by its bone.

use glam::Vec2;

use super::{Changes, Mount, Tree};
use crate::slot::NodeSlot;
use crate::{Error, NodeId, Parallax};

/// Of a node with a parallax or a bone.
#[derive(Clone, Copy)]
pub(crate) struct Lagging {
    pub parallax: Option<Parallax>,
    /// Where the game has put it.
    pub position: Vec2,
    /// How far its parallax has moved it.
    pub lag: Vec2,
}

/// Returns whether the position differs. Comparing bits takes one instruction.
#[inline]
fn replace_position(position: &mut Vec2, new: Vec2) -> bool {
    let bits = |position: Vec2| bytemuck::cast::<_, u64>(position.to_array());
    bits(std::mem::replace(position, new)) != bits(new)
}

impl Tree {
    /// Where the game has put a node.
    #[inline]
    pub(crate) fn position(&self, slot: NodeSlot) -> Vec2 {
        self.lagging(slot).map_or(self.positions[slot], |lagging| lagging.position)
    }

    #[inline(always)]
    pub(crate) fn set_position(&mut self, slot: NodeSlot, position: Vec2) {
        match self.lagging(slot) {
            None => self.draw_at(slot, position),
            Some(_) => self.move_lagging(slot, position),
        }
    }

    #[cold]
    fn move_lagging(&mut self, slot: NodeSlot, position: Vec2) {
        if let Some(&lagging) = self.lagging(slot) {
            self.set_lagging(slot, Lagging { position, ..lagging });
        }
    }

    #[inline]
    fn draw_at(&mut self, slot: NodeSlot, position: Vec2) {
        if replace_position(&mut self.positions[slot], position) {
            self.journal.mark(slot, Changes::POSITION);
        }
    }

    #[inline]
    pub(crate) fn set_positions(
        &mut self,
        mut moves: impl Iterator<Item = (NodeId, Vec2)>,
    ) -> Result<(), Error> {
        while self.has_had_lag || !self.journal.is_routine(Changes::POSITION) {
            let Some((id, position)) = moves.next() else { return Ok(()) };
            self.set_position(self.slot_of(id)?, position);
        }
        // Cut to equal lengths, so that one bounds check serves them all.
        let generations = &self.generations[..];
        let marks = &mut self.journal.routine_marks()[..generations.len()];
        let positions = &mut self.positions[..generations.len()];
        for (id, position) in moves {
            let slot = id.slot.index();
            if generations.get(slot) != Some(&id.generation.get()) {
                return Err(Error::StaleHandle(id));
            }
            if replace_position(&mut positions[slot], position) {
                marks[slot] |= Changes::POSITION;
            }
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn lagging(&self, slot: NodeSlot) -> Option<&Lagging> {
        if self.has_had_lag { self.extra(slot)?.lagging.as_deref() } else { None }
    }

    pub(crate) fn parallax(&self, slot: NodeSlot) -> Option<Parallax> {
        self.lagging(slot)?.parallax
    }

    /// The position that has a node drawn at a point of its parent.
    pub(crate) fn position_for(&self, slot: NodeSlot, point: Vec2) -> Vec2 {
        match self.rider(slot).map(|rider| rider.mount) {
            Some(Mount::Flat(bone)) => bone.inverse().transform_point2(point - self.lag(slot)),
            _ => point - self.lag(slot),
        }
    }

    /// How far its parallax has moved a node.
    pub(crate) fn lag(&self, slot: NodeSlot) -> Vec2 {
        self.lagging(slot).map_or(Vec2::ZERO, |lagging| lagging.lag)
    }

    #[cold]
    pub(crate) fn set_lagging(&mut self, slot: NodeSlot, lagging: Lagging) {
        self.has_had_lag = true;
        **self.extra_mut(slot).lagging.get_or_insert_with(|| Box::new(lagging)) = lagging;
        let placed = match self.rider(slot).map(|rider| rider.mount) {
            Some(Mount::Flat(bone)) => bone.transform_point2(lagging.position),
            _ => lagging.position,
        };
        self.draw_at(slot, placed + lagging.lag);
    }

    /// The next frame gives it its lag.
    pub(crate) fn set_parallax(&mut self, slot: NodeSlot, parallax: Option<Parallax>) {
        let position = self.position(slot);
        if parallax.is_some() || self.rider(slot).is_some() {
            self.set_lagging(slot, Lagging { parallax, position, lag: Vec2::ZERO });
        } else {
            self.extra_mut(slot).lagging = None;
            self.draw_at(slot, position);
        }
    }
}
