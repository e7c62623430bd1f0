//! Splits a list into draws. One ends only for another material, a blend that cannot be folded, a
//! marker, or want of a texture slot.

use std::ops::Range;

use smallvec::SmallVec;

use super::list::PAGE_LEN;
use super::paints::{DrawKey, PaintIndex, texture_tag};
use super::{Marker, QuadIndex, QuadList, Quads};
use crate::BreakReason;
use crate::shaders::record_slots;

/// Consecutive quads of a list that one draw can show.
pub struct Batch {
    /// The first of them.
    pub first: QuadIndex,
    /// Why it is not part of the batch before it; `None` where it follows a marker or nothing.
    pub reason: Option<BreakReason>,
    /// Counted over the list's pages, holes and all.
    pub(super) instances: Range<u32>,
    key: DrawKey,
    /// A paint for each texture slot.
    pub(super) slots: SmallVec<[PaintIndex; 4]>,
}

impl Batch {
    /// At least as many as it has quads.
    pub fn most_quads(&self) -> usize {
        self.instances.len()
    }
}

/// A part of a list.
pub enum Segment {
    /// One draw.
    Quads(Batch),
    /// Something that the list only holds a place for.
    Marker(QuadIndex, Marker),
}

impl QuadList {
    /// Its markers in order.
    pub fn markers(&self) -> impl Iterator<Item = (QuadIndex, Marker)> {
        self.order.iter().flat_map(move |page| {
            self.page(*page).paint_changes.iter().filter_map(move |(offset, paint)| {
                let marker = paint.marker()?;
                Some((self.items_of(*page)[usize::from(*offset)], marker))
            })
        })
    }

    /// The quads of one of its batches, with any markers that were passed over.
    pub fn quads_of(&self, batch: &Batch) -> impl Iterator<Item = QuadIndex> {
        let items =
            batch.instances.clone().map(|instance| instance as usize).filter_map(|instance| {
                self.items_of(self.order[instance / PAGE_LEN]).get(instance % PAGE_LEN).copied()
            });
        items.filter(|quad| *quad != QuadIndex::BLANK)
    }

    /// Replaces `segments` with its parts in order. A marker that `counts` denies is passed over.
    pub fn split(
        &self,
        quads: &Quads,
        mut counts: impl FnMut(QuadIndex, Marker) -> bool,
        segments: &mut Vec<Segment>,
    ) {
        segments.clear();
        let mut splitter = Splitter { quads, segments, open: None, admitted: PaintIndex::NONE };
        let mut end = 0;
        for (rank, page) in self.order.iter().enumerate() {
            let items = self.items_of(*page);
            let mut take = |offset: usize, paint: PaintIndex| {
                let instance = (rank * PAGE_LEN + offset) as u32;
                match paint.marker() {
                    Some(marker) if counts(items[offset], marker) => {
                        splitter.close(instance);
                        splitter.segments.push(Segment::Marker(items[offset], marker));
                        None
                    }
                    None if paint != splitter.admitted && paint != PaintIndex::NONE => {
                        let first = self.live(*page, offset).next().unwrap_or_default();
                        splitter.admit(first, paint, instance)
                    }
                    _ => None,
                }
            };
            let mut changes = self.page(*page).paint_changes.iter();
            let overflow = changes.find(|(offset, paint)| {
                take((*offset).into(), *paint) == Some(BreakReason::Texture)
            });
            // The new draw lacks textures that the page has already named, so it sees every quad.
            let rest = overflow.map_or(items.len(), |(offset, _)| usize::from(*offset) + 1);
            for (offset, quad) in items.iter().enumerate().skip(rest) {
                take(offset, quads.paint_of(*quad));
            }
            end = (rank * PAGE_LEN + items.len()) as u32;
        }
        splitter.close(end);
    }
}

struct Splitter<'a> {
    quads: &'a Quads,
    segments: &'a mut Vec<Segment>,
    open: Option<Batch>,
    /// The paint that the open batch took last.
    admitted: PaintIndex,
}

impl Splitter<'_> {
    /// Has a batch take a paint. Returns why that had to be a new one, if one was open.
    fn admit(&mut self, quad: QuadIndex, paint: PaintIndex, instance: u32) -> Option<BreakReason> {
        let key = self.quads.paints.get(paint).draw_key();
        let reason = match &mut self.open {
            None => None,
            Some(open) if open.key.material != key.material => Some(BreakReason::Material),
            Some(open) if open.key.blend != key.blend => Some(BreakReason::Blend),
            Some(open) => (!find_slot(open, paint, self.quads)).then_some(BreakReason::Texture),
        };
        if reason.is_some() || self.open.is_none() {
            self.close(instance);
            let slots = SmallVec::from_slice(&[paint]);
            self.open =
                Some(Batch { first: quad, reason, instances: instance..instance, key, slots });
        }
        self.admitted = paint;
        reason
    }

    fn close(&mut self, end: u32) {
        self.admitted = PaintIndex::NONE;
        if let Some(mut batch) = self.open.take() {
            batch.instances.end = end;
            self.segments.push(Segment::Quads(batch));
        }
    }
}

/// Whether a batch has a slot for a paint's texture, once it has taken a free one if need be.
fn find_slot(batch: &mut Batch, paint: PaintIndex, quads: &Quads) -> bool {
    let texture_of = |paint: PaintIndex| quads.paints.get(paint).texture.id;
    let wanted = texture_of(paint);
    if wanted == 0 {
        return true;
    }
    if texture_of(batch.slots[0]) == 0 {
        batch.slots[0] = paint;
    }
    let mut bound = batch.slots.iter().map(|slot| texture_of(*slot));
    match bound.find(|id| texture_tag(*id) == texture_tag(wanted)) {
        Some(id) => id == wanted,
        None if batch.slots.len() == record_slots(batch.key.material.is_some(), quads.is_lit) => {
            false
        }
        None => {
            batch.slots.push(paint);
            true
        }
    }
}
