use glam::Affine2;
use twinpipe_gfx::{InstanceBuffer, Rect};

use crate::tree::Tree;
use crate::{Error, MAX_MASK_DEPTH, Rebuild, RebuildReason};

/// Stands for the outside of all masks.
pub const NO_MASK: u32 = 0;

/// The masks of a frame in tree order, and how each is applied: by the stencil, or as a rectangle
/// that its quads are clipped to.
pub struct MaskTable {
    masks: Vec<Record>,
    clips: Vec<Rect>,
}

#[derive(Clone, Copy)]
struct Record {
    slot: u32,
    outer: u32,
    depth: usize,
    /// Its node's layers and those of everything inside.
    layers: u32,
    /// Whether everything inside is quads in the mask's own plane.
    holds_only_quads: bool,
    is_clip: bool,
    /// What applies inside it: the index of the innermost clip, and the count of stencil masks.
    clip: u32,
    stencil: u8,
}

impl Default for MaskTable {
    fn default() -> Self {
        let (slot, outer, depth, layers, clip, stencil) = Default::default();
        let outside = Record {
            slot,
            outer,
            depth,
            layers,
            holds_only_quads: false,
            is_clip: false,
            clip,
            stencil,
        };
        Self { masks: vec![outside], clips: Vec::new() }
    }
}

impl MaskTable {
    /// Forgets all masks.
    pub fn clear(&mut self) {
        self.masks.truncate(1);
        self.clips.clear();
    }

    /// Adds a node's mask inside `outer`, as a stencil mask, and returns its index.
    pub fn open(&mut self, tree: &Tree, slot: u32, outer: u32) -> Result<u32, Error> {
        let depth = self.masks[outer as usize].depth + 1;
        if depth > MAX_MASK_DEPTH {
            return Err(Error::MaskDepth { node: tree.path(slot), limit: MAX_MASK_DEPTH });
        }
        let (layers, stencil) = (tree.layers(slot), depth as u8);
        self.masks.push(Record {
            slot,
            outer,
            depth,
            layers,
            holds_only_quads: true,
            is_clip: false,
            clip: 0,
            stencil,
        });
        Ok(self.masks.len() as u32 - 1)
    }

    /// Notes something inside a mask: its layers, and whether it is quads in the mask's plane.
    #[inline]
    pub fn note(&mut self, mask: u32, layers: u32, is_quads: bool) {
        let record = &mut self.masks[mask as usize];
        record.layers |= layers;
        record.holds_only_quads &= is_quads;
    }

    /// Ends a mask, once all inside it has been noted. Returns the mask round it.
    pub fn close(&mut self, mask: u32) -> u32 {
        let Record { outer, layers, holds_only_quads, .. } = self.masks[mask as usize];
        self.note(outer, layers, holds_only_quads);
        outer
    }

    /// Turns every mask that can be one into a clip. `world` places a mask's node in its plane.
    pub fn choose_clips(&mut self, tree: &Tree, world: impl Fn(u32) -> Affine2) {
        for index in 1..self.masks.len() {
            let (mut record, outer) =
                (self.masks[index], self.masks[self.masks[index].outer as usize]);
            let own = rectangle(tree, record.slot, &world).filter(|_| record.holds_only_quads);
            record.is_clip = own.is_some();
            (record.clip, record.stencil) = (outer.clip, outer.stencil + u8::from(!record.is_clip));
            if let Some(own) = own {
                self.clips.resize(InstanceBuffer::next_clip(self.clips.len()), Rect::EVERYTHING);
                record.clip = self.clips.len() as u32;
                self.clips.push(own.intersection(self.clips[outer.clip as usize]));
            }
            self.masks[index] = record;
        }
    }

    /// Moves the clips to where their nodes are now.
    pub fn move_clips(
        &mut self,
        tree: &Tree,
        world: impl Fn(u32) -> Affine2,
    ) -> Result<(), Rebuild> {
        for record in self.masks.iter().filter(|record| record.is_clip) {
            let turned =
                || Rebuild { reason: RebuildReason::Mask, node: Some(tree.id(record.slot)) };
            let own = rectangle(tree, record.slot, &world).ok_or_else(turned)?;
            let outer = self.clips[self.masks[record.outer as usize].clip as usize];
            self.clips[record.clip as usize] = own.intersection(outer);
        }
        Ok(())
    }

    /// For [`Canvas::set_clips`](twinpipe_gfx::Canvas::set_clips).
    pub fn clips(&self) -> &[Rect] {
        &self.clips
    }

    /// Whether a mask needs no draws.
    pub fn is_clip(&self, mask: u32) -> bool {
        self.masks[mask as usize].is_clip
    }

    /// The clip of quads inside a mask.
    #[inline]
    pub fn clip(&self, mask: u32) -> u32 {
        self.masks[mask as usize].clip
    }

    /// The stencil value inside a mask.
    #[inline]
    pub fn stencil(&self, mask: u32) -> u8 {
        self.masks[mask as usize].stencil
    }

    /// A mask's own layers and those of everything inside it.
    pub fn layers(&self, mask: u32) -> u32 {
        self.masks[mask as usize].layers
    }

    /// The mask round a mask.
    pub fn outer(&self, mask: u32) -> u32 {
        self.masks[mask as usize].outer
    }
}

fn rectangle(tree: &Tree, slot: u32, world: impl Fn(u32) -> Affine2) -> Option<Rect> {
    tree.placed_mask(slot, world(slot))?.as_clip()
}
