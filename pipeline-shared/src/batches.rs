//! A list, split into draws.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::{FxHashSet, FxHasher};
use twinpipe_core::pipeline::{NodeSlot, Tree};
use twinpipe_core::{Error, MAX_MASK_DEPTH};
use twinpipe_gfx::records::{Marker, QuadIndex, QuadList, Quads, Segment};

use crate::scopes::Scopes;

#[derive(Default)]
pub(crate) struct Batches {
    pub segments: Vec<Segment>,
    /// How many of the list's quads are markers.
    pub markers: usize,
    /// Differs whenever the segments are made again, and between lists.
    pub revision: u64,
    /// The masks that need the stencil: all but upright rectangles that hold only quads.
    stencilled: FxHashSet<NodeSlot>,
    made_from: Option<[u64; 3]>,
}

/// Differs when materials that were equal differ, or the reverse, and when a light map takes a slot.
pub(crate) fn hash_materials(quads: &Quads) -> u64 {
    let mut hasher = FxHasher::default();
    quads.is_lit.hash(&mut hasher);
    quads.draw_keys().for_each(|key| key.hash(&mut hasher));
    hasher.finish()
}

impl Batches {
    pub fn update(
        &mut self,
        tree: &Tree,
        quads: &Quads,
        scopes: &Scopes,
        list: &QuadList,
        materials: u64,
    ) -> Result<(), Error> {
        let sources = Some([list.revision(), scopes.revision, materials]);
        if std::mem::replace(&mut self.made_from, sources) == sources {
            return Ok(());
        }
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        self.revision = REVISIONS.fetch_add(1, Ordering::Relaxed);
        self.stencilled.clear();
        if scopes.has_masks() {
            self.choose_stencils(tree, quads, scopes, list)?;
        }
        self.markers = 0;
        let counts = |quad: QuadIndex, marker: Marker| {
            self.markers += 1;
            let is_mask = matches!(marker, Marker::EnterMask | Marker::LeaveMask);
            !is_mask || self.stencilled.contains(&NodeSlot::of_owner(quads.owner(quad)))
        };
        list.split(quads, counts, &mut self.segments);
        Ok(())
    }

    fn choose_stencils(
        &mut self,
        tree: &Tree,
        quads: &Quads,
        scopes: &Scopes,
        list: &QuadList,
    ) -> Result<(), Error> {
        let mut open = Vec::new();
        // How many of the open masks are known to hold more than quads.
        let mut mixed = 0;
        for (quad, marker) in list.markers() {
            let slot = NodeSlot::of_owner(quads.owner(quad));
            match marker {
                Marker::EnterMask if open.len() == MAX_MASK_DEPTH => {
                    return Err(Error::MaskDepth { node: tree.path(slot), limit: MAX_MASK_DEPTH });
                }
                Marker::EnterMask => open.push(slot),
                Marker::LeaveMask => {
                    let is_rect = scopes.mask(slot).is_some_and(|mask| mask.rect.is_some());
                    if !is_rect || mixed == open.len() {
                        self.stencilled.insert(slot);
                    }
                    open.pop();
                    mixed = mixed.min(open.len());
                }
                _ => mixed = open.len(),
            }
        }
        Ok(())
    }
}
