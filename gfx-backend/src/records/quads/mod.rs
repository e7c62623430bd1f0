//! What each quad is, apart from where its owner is and when it is drawn.

mod writer;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::blocks::{Block, Blocks};
use super::paints::{DrawKey, Marker, PaintIndex, Paints};
use super::table::{Column, Table, grow_to};
use crate::{
    Atlas, Blend, OwnerIndex, PackingRules, Paint, Primitives, Quad, Rect, Sampling, Tint,
    index_types,
};
use writer::ResolvedPaint;

pub use writer::{QuadWriter, WrittenQuads};

/// A scene with a few small pictures takes little memory, and one with many takes few slots.
const PACKING: PackingRules = PackingRules {
    max_side: 512,
    page_sides: &[256, 1024, 2048, 2048, 2048, 2048, 2048, 2048, 2048, 2048],
    samplings: &[Sampling::LINEAR, Sampling::NEAREST],
};

index_types! {
    /// Names a quad for as long as its owner keeps it.
    #[derive(Pod, Zeroable)]
    pub struct QuadIndex;
}

impl QuadIndex {
    /// A quad that draws nothing, and fills the holes of a list.
    pub(super) const BLANK: Self = Self(0);
}

/// The quads of one owner, in draw order. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuadSpan {
    first: u32,
    /// From the lowest bit: 24 for the length, 7 for its block's class, and whether it has vertices.
    packed: u32,
}

impl QuadSpan {
    /// The most quads that one owner may have.
    const MAX_LEN: usize = (1 << 24) - 1;

    #[inline]
    fn new(block: Block, len: usize, has_vertices: bool) -> Self {
        let packed = len as u32 | u32::from(block.class) << 24 | u32::from(has_vertices) << 31;
        Self { first: block.first, packed }
    }

    /// How many quads it has.
    #[inline]
    pub fn len(self) -> usize {
        self.packed as usize & Self::MAX_LEN
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether it is one quad, and no triangles.
    #[inline]
    pub fn is_single(self) -> bool {
        self.len() == 1 && !self.has_vertices()
    }

    /// Its quads.
    #[inline]
    pub fn quads(self) -> impl ExactSizeIterator<Item = QuadIndex> + DoubleEndedIterator + Clone {
        (self.first..self.first + self.len() as u32).map(QuadIndex)
    }

    /// Some of them, as far as it has those. Only for listing: it is not to be written or freed.
    pub fn part(self, part: Range<u32>) -> Self {
        let end = part.end.min(self.len() as u32);
        Self { first: self.first + part.start, packed: end.saturating_sub(part.start) }
    }

    /// How many of them come before one.
    #[inline]
    pub fn index_of(self, quad: QuadIndex) -> u32 {
        quad.get() - self.first
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.first as usize..self.first as usize + self.len()
    }

    #[inline]
    fn block(self) -> Block {
        Block { first: self.first, class: (self.packed >> 24) as u8 & 0x7f }
    }

    #[inline]
    fn has_vertices(self) -> bool {
        self.packed >> 31 == 1
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Detail {
    /// Of a transformed quad or a rounded box.
    origin: Vec2,
    tint: Tint,
    flags: u32,
}

/// The records of all quads. Each part of a record has a table of its own, so that a new frame of
/// an animation uploads one texel, and a particle two.
pub struct Quads {
    /// An upright quad's bounds, a transformed one's basis, or the indices of a strip's vertices.
    shapes: Table<[u32; 4]>,
    details: Table<Detail>,
    /// Texture coordinates, or the lengths of a rounded box.
    uvs: Table<Rect>,
    owners: Table<OwnerIndex>,
    /// A frame, a distance field's range, inks or a box's stroke. Only as long as needed.
    arguments: Table<[u32; 2]>,
    /// The position and texture coordinates of each vertex of triangles, and its colour.
    vertices: Table<[Vec2; 2]>,
    vertex_tints: Table<Tint>,
    paint_ids: Vec<PaintIndex>,
    blocks: Blocks,
    vertex_blocks: Blocks,
    /// By the first quad of a span.
    vertices_by_span: FxHashMap<u32, SmallVec<[Block; 2]>>,
    /// The last plain paint in this frame, after its texture's id and its blend.
    pub(super) last_resolved: Option<(u64, Blend, ResolvedPaint)>,
    pub(super) paints: Paints,
    pub(super) atlas: Atlas,
    /// Every flag that a quad has had.
    pub(super) flags_seen: u32,
    /// Whether their draws leave a texture slot for a light map.
    pub is_lit: bool,
}

impl Default for Quads {
    fn default() -> Self {
        let mut quads = Self {
            shapes: Table::default(),
            details: Table::default(),
            uvs: Table::default(),
            owners: Table::default(),
            arguments: Table::default(),
            vertices: Table::default(),
            vertex_tints: Table::default(),
            paint_ids: Vec::new(),
            blocks: Blocks::default(),
            vertex_blocks: Blocks::default(),
            vertices_by_span: FxHashMap::default(),
            last_resolved: None,
            paints: Paints::default(),
            atlas: Atlas::new(PACKING),
            flags_seen: 0,
            is_lit: false,
        };
        quads.fit_tables();
        quads
    }
}

impl Quads {
    /// Whose quad it is.
    #[inline]
    pub fn owner(&self, quad: QuadIndex) -> OwnerIndex {
        self.owners[quad]
    }

    /// What it stands for, if it is a marker.
    #[inline]
    pub fn marker(&self, quad: QuadIndex) -> Option<Marker> {
        self.paint_of(quad).marker()
    }

    /// What it must share with the other quads of a draw; `None` for a marker.
    #[inline]
    pub fn draw_key(&self, quad: QuadIndex) -> Option<DrawKey> {
        let paint = self.paint_of(quad);
        paint.marker().is_none().then(|| self.paints.get(paint).draw_key())
    }

    /// The key of every paint, in an order that holds for as long as the paints do.
    pub fn draw_keys(&self) -> impl Iterator<Item = DrawKey> {
        self.paints.draw_keys()
    }

    #[inline]
    pub(super) fn paint_of(&self, quad: QuadIndex) -> PaintIndex {
        self.paint_ids[quad]
    }

    /// Starts to replace an owner's quads with at most `most` others, in place if they fit.
    #[inline]
    pub fn rewrite(&mut self, owner: OwnerIndex, old: QuadSpan, most: usize) -> QuadWriter<'_> {
        let most = most.min(QuadSpan::MAX_LEN);
        let mut kept = old;
        self.free_vertices(old);
        if !(most..=4 * most + 4).contains(&(old.block().capacity() as usize)) {
            // Taken first, so that the new quads are never the old ones under another length.
            kept = QuadSpan::new(self.blocks.take(most as u32), 0, false);
            self.free(old);
            self.fit_tables();
        }
        QuadWriter::new(self, owner, kept, 0)
    }

    /// Replaces the quad at an index of a span. Returns whether it has another paint.
    #[inline(always)]
    pub fn replace(&mut self, span: QuadSpan, index: usize, paint: Paint, quad: &Quad) -> bool {
        let owner = self.owners[span.first as usize];
        let mut writer = QuadWriter::new(self, owner, span, index.min(span.len()));
        if index < span.len() {
            writer.add(paint, Primitives::Quads(std::slice::from_ref(quad)));
        }
        writer.is_repainted
    }

    /// A shortcut of [`replace`](Self::replace), for a span of one quad with no material that differs
    /// only in its texture coordinates. It takes only the paint that was last written with, and
    /// returns whether it did.
    #[inline(always)]
    pub fn set_uv(&mut self, span: QuadSpan, paint: Paint, quad: &Quad) -> bool {
        let Some((texture, blend, resolved)) = &self.last_resolved else { return false };
        let is_same = span.is_single()
            && (*texture, *blend) == (paint.texture.id(), paint.blend)
            && self.paint_ids[span.first as usize] == resolved.id
            && Primitives::Quads(std::slice::from_ref(quad)).sample_inside();
        if is_same {
            self.uvs.set(span.first as usize, quad.uv_within(resolved.region));
        }
        is_same
    }

    /// Gives a span back. No list may hold its quads any more.
    #[inline]
    pub fn free(&mut self, span: QuadSpan) {
        self.paints.assign(&mut self.paint_ids[span.range()], PaintIndex::NONE);
        self.blocks.give_back(span.block());
        self.free_vertices(span);
    }

    #[inline]
    fn free_vertices(&mut self, span: QuadSpan) {
        if span.has_vertices() {
            let blocks = self.vertices_by_span.remove(&span.first).into_iter().flatten();
            blocks.rev().for_each(|block| self.vertex_blocks.give_back(block));
        }
    }

    #[inline]
    fn fit_tables(&mut self) {
        let len = self.blocks.end();
        if len > self.paint_ids.len() {
            self.shapes.grow_to(len);
            self.details.grow_to(len);
            self.uvs.grow_to(len);
            self.owners.grow_to(len);
            grow_to(&mut self.paint_ids, len, PaintIndex::NONE);
        }
    }

    /// In the order of `Tables` in `records.wgsl`.
    pub(super) fn columns(&mut self) -> [Column<'_>; 7] {
        [
            self.shapes.column(),
            self.details.column(),
            self.uvs.column(),
            self.owners.column(),
            self.arguments.column(),
            self.vertices.column(),
            self.vertex_tints.column(),
        ]
    }
}
