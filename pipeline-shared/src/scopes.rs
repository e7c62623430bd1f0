//! Masks, pictures and planes: what a few nodes impose on all their descendants.

use rustc_hash::FxHashMap;
use twinpipe_core::Assembler;
use twinpipe_core::pipeline::{Changes, NodeSlot, Tree};
use twinpipe_gfx::records::{ClipIndex, Extras, Marker, Owners, PlaneIndex, QuadSpan, Records};
use twinpipe_gfx::{ColorMatrix, Rect};

use crate::geometry::write_markers;
use crate::placements::Placements;
use crate::{Ancestry, Delta};

#[derive(Default)]
pub(crate) struct Scopes {
    masks: FxHashMap<NodeSlot, MaskRecord>,
    /// Where each begins and ends in a list.
    pictures: FxHashMap<NodeSlot, QuadSpan>,
    planes: FxHashMap<NodeSlot, PlaneIndex>,
    /// Rises when a mask begins or ceases to be a plain rectangle.
    pub revision: u64,
    ancestry: Ancestry,
    pending: Vec<NodeSlot>,
}

pub(crate) struct MaskRecord {
    /// Where it begins and ends in a list.
    pub markers: QuadSpan,
    /// Its rectangle, if it is an upright one in the world's plane.
    pub rect: Option<Rect>,
    /// What quads inside are clipped to: that rectangle, and those of the masks round it.
    clip: ClipIndex,
}

impl Scopes {
    #[inline]
    pub fn mask(&self, slot: NodeSlot) -> Option<&MaskRecord> {
        if self.masks.is_empty() { None } else { self.masks.get(&slot) }
    }

    #[inline]
    pub fn picture(&self, slot: NodeSlot) -> Option<QuadSpan> {
        if self.pictures.is_empty() { None } else { self.pictures.get(&slot).copied() }
    }

    pub fn has_masks(&self) -> bool {
        !self.masks.is_empty()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.masks.is_empty() && self.pictures.is_empty() && self.planes.is_empty()
    }

    /// Gives back what a node had. No list may hold its markers any more.
    pub fn remove(&mut self, records: &mut Records, slot: NodeSlot) {
        if let Some(mask) = self.masks.remove(&slot) {
            records.quads.free(mask.markers);
            records.owners.remove_clip(mask.clip);
        }
        if let Some(markers) = self.pictures.remove(&slot) {
            records.quads.free(markers);
        }
        if let Some(plane) = self.planes.remove(&slot) {
            records.owners.remove_plane(plane);
        }
    }

    /// Gives a node that has nothing what it needs.
    #[inline]
    pub fn add(&mut self, records: &mut Records, tree: &Tree, slot: NodeSlot) {
        if tree.is_mask(slot) {
            let both = [Marker::EnterMask, Marker::LeaveMask];
            let markers = write_markers(&mut records.quads, slot, QuadSpan::default(), &both).span;
            let clip = records.owners.add_clip();
            self.masks.insert(slot, MaskRecord { markers, rect: None, clip });
        }
        if tree.needs_picture(slot) {
            let both = [Marker::EnterPicture, Marker::LeavePicture];
            self.pictures.insert(
                slot,
                write_markers(&mut records.quads, slot, QuadSpan::default(), &both).span,
            );
        }
        if tree.is_spatial(slot) {
            self.planes.insert(slot, records.owners.add_plane());
        }
    }

    /// Tells each node that changed of its plane, clip, shading and shift.
    pub fn update_extras(&mut self, owners: &mut Owners, delta: Delta) {
        let tree = delta.tree;
        if !self.is_empty() || owners.has_had_extras() {
            self.ancestry.clear(tree);
            let has_new_descent = |slot: NodeSlot| delta.of(slot).intersects(Changes::DESCENT);
            delta.each(Changes::DESCENT, |top| {
                if !self.ancestry.any(tree, top, has_new_descent) {
                    self.pass_down(owners, delta, top);
                }
            });
        }
        delta.each(Changes::ADDED | Changes::EXTRAS, |slot| refresh_extras(owners, tree, slot));
    }

    fn pass_down(&self, owners: &mut Owners, delta: Delta, top: NodeSlot) {
        let tree = delta.tree;
        for slot in tree.subtree(top) {
            let parent = tree.parent(slot);
            let (mut plane, mut clip) = if parent == NodeSlot::NONE {
                Default::default()
            } else {
                owners.plane_and_clip(parent.as_owner())
            };
            if parent != NodeSlot::NONE && tree.is_mask(parent) {
                clip = self.masks[&parent].clip;
            }
            // The masks round a picture clip it after its effects.
            if tree.needs_picture(slot) {
                clip = ClipIndex::NONE;
            }
            if tree.is_spatial(slot) {
                plane = self.planes[&slot];
            }
            owners.set_extras(slot.as_owner(), &extras(tree, slot, plane, clip));
        }
    }

    /// Moves the planes and clips whose nodes moved.
    pub fn update_places(
        &mut self,
        owners: &mut Owners,
        placements: &mut Placements,
        delta: Delta,
    ) {
        let tree = delta.tree;
        // A mask's own content sets its size, and so the clips of the masks inside it.
        let has_changed = |slot: NodeSlot| {
            let own = delta.of(slot);
            own.intersects(Changes::TRANSFORM | Changes::DESCENT)
                || own.contains(Changes::CONTENT) && tree.is_mask(slot)
        };
        let changes = Changes::TRANSFORM | Changes::DESCENT | Changes::CONTENT;
        if self.is_empty() || !delta.all().intersects(changes) {
            return;
        }
        let mut pending = std::mem::take(&mut self.pending);
        let mut may_be_any = delta.is_many();
        if !may_be_any {
            delta.each(changes, |slot| {
                may_be_any |= tree.child_count(slot) > 0 && has_changed(slot);
                pending.extend((tree.is_mask(slot) || tree.is_spatial(slot)).then_some(slot));
            });
        }
        if may_be_any {
            pending.clear();
            self.ancestry.clear(tree);
            pending.extend(self.masks.keys().chain(self.planes.keys()));
            pending
                .retain(|slot| has_changed(*slot) || self.ancestry.any(tree, *slot, has_changed));
        }
        for &slot in &pending {
            self.place(owners, placements, tree, slot);
        }
        for slot in pending.drain(..).filter(|slot| tree.is_mask(*slot)) {
            let mut is_outside = false;
            let in_picture = tree.lineage(slot).take_while(|above| {
                !std::mem::replace(&mut is_outside, tree.needs_picture(*above))
            });
            let masks = in_picture.filter(|above| tree.is_mask(*above));
            let rects =
                masks.take(twinpipe_core::MAX_MASK_DEPTH).filter_map(|mask| self.masks[&mask].rect);
            owners
                .set_clip(self.masks[&slot].clip, rects.fold(Rect::EVERYTHING, Rect::intersection));
        }
        self.pending = pending;
    }

    fn place(
        &mut self,
        owners: &mut Owners,
        placements: &mut Placements,
        tree: &Tree,
        slot: NodeSlot,
    ) {
        let placement = placements.of(tree, slot);
        let plane = placements.planes.get(placement.plane);
        if let Some(plane) = plane.filter(|_| tree.is_spatial(slot)) {
            owners.set_plane(self.planes[&slot], plane);
        }
        if let Some(placed) = tree.placed_mask(slot, placement.world()) {
            let mask = self.masks.get_mut(&slot).expect("each mask has a record");
            let rect = placed.as_clip().filter(|rect| plane.is_none() && rect.size().is_finite());
            self.revision += u64::from(rect.is_some() != mask.rect.is_some());
            mask.rect = rect;
        }
    }
}

/// For a node whose plane and clip are as they were.
#[inline]
pub(crate) fn refresh_extras(owners: &mut Owners, tree: &Tree, slot: NodeSlot) {
    let (plane, clip) = owners.plane_and_clip(slot.as_owner());
    owners.set_extras(slot.as_owner(), &extras(tree, slot, plane, clip));
}

#[inline]
fn extras(tree: &Tree, slot: NodeSlot, plane: PlaneIndex, clip: ClipIndex) -> Extras<'_> {
    let recolor = tree
        .inlined(slot)
        .map(|inlined| &inlined.color)
        .filter(|color| **color != ColorMatrix::IDENTITY);
    Extras { recolor, shading: tree.shading(slot), plane, clip, shift: tree.drawable(slot).shift() }
}
