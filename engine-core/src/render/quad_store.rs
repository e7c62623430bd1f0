//! Tuned geometry: each node's quads, written once and then patched.

use std::ops::Range;

use glam::{Mat2, Vec2};
use twinpipe_gfx::{
    Atlas, BreakReason, Canvas, InstanceBuffer, PackingRules, Paint, Quad, Scattered, Stage,
};

use super::{Drawn, Placement};
use crate::tree::Tree;
use crate::view::View;
use crate::{Assembler, Drawable, Error, RebuildReason};

const PACKING: PackingRules = PackingRules { max_side: 512, page_side: 2048, max_pages: 8 };

/// The quads that are set aside for one node. Those that it does not use are blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuadSpan {
    /// The index of the first.
    pub first: u32,
    /// How many.
    pub room: u32,
}

impl QuadSpan {
    #[inline]
    fn range(self) -> Range<usize> {
        self.first as usize..(self.first + self.room) as usize
    }
}

/// Blank quads after a family's last, where new children can go without a rebuild.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spare {
    /// What is left of them.
    pub quads: QuadSpan,
    /// The layers of the draw that they are in.
    pub layers: u32,
}

impl Spare {
    /// As much as is worth keeping for a node that has been gaining children, not yet placed.
    pub fn wanted_by(tree: &Tree, parent: u32) -> Self {
        let newest = tree.children(parent).next_back();
        let each = newest.map_or(1, |child| (1 + tree.child_count(child) as u32).min(8));
        let room = (16 + tree.child_count(parent) as u32 / 4) * each;
        Self { quads: QuadSpan { first: 0, room }, layers: tree.layers(newest.unwrap_or(parent)) }
    }

    /// Takes room for a new node, unless there is too little or the node needs another draw.
    pub fn take(&mut self, tree: &Tree, slot: u32) -> Result<(Drawn, QuadSpan), RebuildReason> {
        let drawn = Drawn::of(tree, slot, 1.0);
        let joins =
            drawn == Drawn::Nothing || drawn == Drawn::Quads && tree.layers(slot) == self.layers;
        if !joins || tree.is_mask(slot) || tree.is_spatial(slot) {
            return Err(RebuildReason::Role);
        }
        if tree.global_z(slot) != 0.0 {
            return Err(RebuildReason::Order);
        }
        let taken = QuadSpan { first: self.quads.first, room: QuadStore::room_for(tree, slot) };
        let room = self.quads.room.checked_sub(taken.room).ok_or(RebuildReason::Room)?;
        self.quads = QuadSpan { first: taken.first + taken.room, room };
        Ok((drawn, taken))
    }
}

/// The instances of a tuned pipeline, in draw order and divided into runs of one draw each.
pub struct QuadStore {
    instances: InstanceBuffer,
    atlas: Atlas,
    /// The slot of the node that each quad belongs to.
    owners: Vec<u32>,
}

impl Default for QuadStore {
    fn default() -> Self {
        Self {
            instances: InstanceBuffer::default(),
            atlas: Atlas::new(PACKING),
            owners: Vec::new(),
        }
    }
}

impl QuadStore {
    /// Whether a node is one quad that is placed exactly as the node is, so that moving it needs
    /// only [`origins_mut`](Self::origins_mut) or [`placements_mut`](Self::placements_mut).
    #[inline]
    pub fn is_plain(tree: &Tree, slot: u32) -> bool {
        matches!(tree.drawable(slot), Drawable::Sprite(sprite) if sprite.is_plain())
    }

    /// How many quads to set aside for a node. Text, tiles and shapes get room to grow.
    #[inline]
    pub fn room_for(tree: &Tree, slot: u32) -> u32 {
        match tree.drawable(slot) {
            Drawable::Sprite(sprite) if sprite.is_plain() => 1,
            fixed @ (Drawable::Sprite(_) | Drawable::Emitter(_)) => {
                fixed.quad_count(tree.bounds(slot)) as u32
            }
            other if other.kind().has_quads() => {
                let count = other.quad_count(tree.bounds(slot));
                (count + count / 4 + 4) as u32
            }
            _ => 0,
        }
    }

    /// Starts a frame, and says if all quads must be written again whatever the nodes have done.
    pub fn begin_frame(&mut self) -> Option<RebuildReason> {
        let is_outdated = self.atlas.reclaim() || self.instances.materials_diverged();
        is_outdated
            .then_some(RebuildReason::Asset)
            .or_else(|| self.instances.has_dead_run().then_some(RebuildReason::Emptied))
    }

    /// Forgets all quads, and makes room for this many.
    pub fn restart(&mut self, quads: usize) {
        self.instances.restart(quads);
        self.owners.resize(quads, 0);
        self.owners.shrink_to(quads + quads / 4);
    }

    /// Ends the last run and begins another. Returns its index.
    pub fn begin_run(&mut self) -> usize {
        self.instances.begin_run()
    }

    /// Adds blank quads to the last run.
    pub fn reserve(&mut self, room: u32) -> QuadSpan {
        let span = QuadSpan { first: self.instances.end() as u32, room };
        self.instances.append_blanks(span.range().end);
        span
    }

    /// Adds a node's quads to the last run, in as much room as [`room_for`](Self::room_for) gave.
    /// Where they cannot join it, a new run begins and `split` is told its index and why.
    #[inline]
    pub fn append(
        &mut self,
        (tree, slot): (&Tree, u32),
        (placement, clip): (&Placement, u32),
        room: u32,
        mut split: impl FnMut(usize, BreakReason),
    ) -> QuadSpan {
        let span = QuadSpan { first: self.instances.end() as u32, room };
        let (Self { instances, atlas, owners }, style) = (self, placement.style(tree, slot, clip));
        let mut add = |paint: Paint, quads: &[Quad]| {
            let placed = atlas.place(paint, quads);
            while let Err(reason) = instances.append(&placed, quads, &style) {
                split(instances.begin_run(), reason);
            }
        };
        match tree.plain_sprite(slot) {
            _ if placement.opacity == 0.0 => {}
            Some((paint, quad)) => add(paint, &[quad]),
            None => tree.drawable(slot).assemble(tree.bounds(slot), &mut add),
        }
        debug_assert!(
            instances.end() <= span.range().end,
            "a drawable gave more quads than it counted"
        );
        instances.append_blanks(span.range().end);
        owners[span.range()].fill(slot);
        span
    }

    /// Writes a node's quads again.
    #[inline]
    pub fn rewrite(
        &mut self,
        (tree, slot): (&Tree, u32),
        (placement, clip): (&Placement, u32),
        span: QuadSpan,
    ) -> Result<(), RebuildReason> {
        let (Self { instances, atlas, owners }, style) = (self, placement.style(tree, slot, clip));
        let (Range { start: mut at, end }, mut result) = (span.range(), Ok(()));
        let mut write = |paint: Paint, quads: &[Quad]| {
            if at + quads.len() > end {
                result = Err(RebuildReason::Room);
            } else if result.is_ok() {
                let samples = if style.are_alike { &quads[..1] } else { quads };
                result = instances
                    .overwrite(at, &atlas.place(paint, samples), quads, &style)
                    .map_err(RebuildReason::Paint);
                at += quads.len();
            }
        };
        match tree.plain_sprite(slot) {
            _ if placement.opacity == 0.0 => {}
            Some((paint, quad)) => write(paint, &[quad]),
            None => tree.drawable(slot).assemble(tree.bounds(slot), &mut write),
        }
        instances.blank(at..end);
        if owners.get(span.first as usize) != Some(&slot) {
            owners[span.range()].fill(slot);
        }
        result
    }

    /// Moves the quads of a node whose drawable is as it was when they were written.
    pub fn reposition(
        &mut self,
        (tree, slot): (&Tree, u32),
        placement: &Placement,
        span: QuadSpan,
    ) {
        if placement.opacity == 0.0 {
            return;
        }
        let (world, mut at) = (placement.world(), span.first as usize);
        tree.drawable(slot).assemble(tree.bounds(slot), &mut |_, quads| {
            if at + quads.len() <= span.range().end {
                self.instances.place(at, quads, &world);
            }
            at += quads.len();
        });
    }

    /// Lays some nodes' quads out again in the order given, and updates their spans. No other
    /// node's may lie between them. Returns `false`, with nothing done, if they span several runs.
    pub fn reorder(&mut self, nodes: &mut [(u32, QuadSpan)]) -> bool {
        let ranges = nodes.iter().map(|(_, span)| span.range());
        let Some(mut next) = self.instances.reorder(ranges) else { return false };
        for (slot, span) in nodes {
            span.first = next as u32;
            self.owners[span.range()].fill(*slot);
            next = span.range().end;
        }
        true
    }

    /// Makes some quads draw nothing.
    pub fn blank(&mut self, span: QuadSpan) {
        self.instances.blank(span.range());
    }

    /// Every quad's position, for moving plain nodes.
    #[inline]
    pub fn origins_mut(&mut self) -> Scattered<'_, Vec2> {
        self.instances.origins_mut()
    }

    /// Every quad's position and the rest of its transform, for turning plain nodes.
    #[inline]
    pub fn placements_mut(&mut self) -> (Scattered<'_, Vec2>, Scattered<'_, Mat2>) {
        self.instances.placements_mut()
    }

    /// Sends what has changed to the GPU; call it before drawing.
    pub fn upload(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        self.atlas.upload(canvas)?;
        Ok(self.instances.upload(canvas)?)
    }

    /// Draws the quads of a run that may show in a view.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        run: (usize, BreakReason),
        (stage, view): (Stage, &View),
    ) -> Result<(), Error> {
        Ok(self.instances.draw(canvas, run, (stage, || view.visible_in(stage.plane)), |quad| {
            self.owners[quad]
        })?)
    }
}
