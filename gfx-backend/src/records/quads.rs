//! What each quad is, apart from where its owner is and when it is drawn.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2};
use rustc_hash::FxHashMap;

use super::blocks::{Block, Blocks};
use super::paints::{DrawKey, Marker, PaintId, Paints, texture_tag};
use super::table::{Column, Table, grow_to};
use crate::primitive::quad_flags::*;
use crate::{
    Atlas, Blend, Filter, PackingRules, Paint, Placed, Primitives, Quad, QuadForm, Rect,
    RoundedBox, Sampling, Tint, Triangles,
};

/// A scene with a few small pictures takes little memory, and one with many takes few slots.
const PACKING: PackingRules = PackingRules {
    max_side: 512,
    page_sides: &[256, 1024, 2048, 2048, 2048, 2048, 2048, 2048, 2048, 2048],
    samplings: &[Sampling::LINEAR, Sampling::NEAREST],
};

/// Names a quad for as long as its owner keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct QuadIndex(pub(super) u32);

impl QuadIndex {
    /// A quad that draws nothing, and fills the holes of a list.
    pub(super) const BLANK: Self = Self(0);

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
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
    pub const MAX_LEN: usize = (1 << 24) - 1;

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
    owners: Table<u32>,
    /// A material's frame, a distance field's range or a box's stroke. Only as long as needed.
    arguments: Table<[u32; 2]>,
    /// The position and texture coordinates of each vertex of triangles, and its colour.
    vertices: Table<[Vec2; 2]>,
    vertex_tints: Table<Tint>,
    paint_ids: Vec<PaintId>,
    blocks: Blocks,
    vertex_blocks: Blocks,
    /// By the first quad of a span.
    vertices_by_span: FxHashMap<u32, Vec<Block>>,
    pub(super) paints: Paints,
    pub(super) atlas: Atlas,
    /// Every flag that a quad has had.
    pub(super) flags_seen: u32,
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
            paints: Paints::default(),
            atlas: Atlas::new(PACKING),
            flags_seen: 0,
        };
        quads.fit_tables();
        quads
    }
}

impl Quads {
    /// Whose quad it is.
    #[inline]
    pub fn owner(&self, quad: QuadIndex) -> u32 {
        self.owners[quad.index()]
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
    pub(super) fn paint_of(&self, quad: QuadIndex) -> PaintId {
        self.paint_ids[quad.index()]
    }

    /// Starts to replace an owner's quads with at most `most` others, in place if they fit.
    #[inline]
    pub fn rewrite(&mut self, owner: u32, old: QuadSpan, most: usize) -> QuadWriter<'_> {
        let most = most.min(QuadSpan::MAX_LEN);
        let mut kept = old;
        self.free_vertices(old);
        if !(most..=4 * most + 4).contains(&(old.block().capacity() as usize)) {
            // Taken first, so that the new quads are never the old ones under another length.
            kept = QuadSpan::new(self.blocks.take(most as u32), 0, false);
            self.free(old);
            self.fit_tables();
        }
        let next = kept.first as usize;
        QuadWriter { quads: self, owner, kept, next, has_vertices: false, is_repainted: false }
    }

    /// Replaces the quad at an index of a span. Returns whether it has another paint.
    #[inline(always)]
    pub fn replace(&mut self, span: QuadSpan, index: usize, paint: Paint, quad: &Quad) -> bool {
        let owner = self.owners[span.first as usize];
        let next = span.first as usize + index.min(span.len());
        let mut writer = QuadWriter {
            quads: self,
            owner,
            kept: span,
            next,
            has_vertices: false,
            is_repainted: false,
        };
        if index < span.len() {
            writer.add(paint, Primitives::Quads(std::slice::from_ref(quad)));
        }
        writer.is_repainted
    }

    /// Gives a span back. No list may hold its quads any more.
    #[inline]
    pub fn free(&mut self, span: QuadSpan) {
        self.paints.assign(&mut self.paint_ids[span.range()], PaintId::NONE);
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
            grow_to(&mut self.paint_ids, len, PaintId::NONE);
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

/// Writes one owner's quads, in draw order.
pub struct QuadWriter<'a> {
    quads: &'a mut Quads,
    owner: u32,
    /// The block, with the quads that it held before.
    kept: QuadSpan,
    next: usize,
    has_vertices: bool,
    is_repainted: bool,
}

/// A paint, as quads record it.
#[derive(Clone, Copy)]
struct Coating {
    id: PaintId,
    flags: u32,
    region: Rect,
    arguments: Option<[u32; 2]>,
}

impl QuadWriter<'_> {
    /// Adds geometry. Quads past the count that was promised are left out.
    #[inline(always)]
    pub fn add(&mut self, paint: Paint, primitives: Primitives) {
        let coating = self.coating(paint, primitives);
        let first = self.next;
        match primitives {
            Primitives::Quads([quad]) if self.room() > 0 => self.add_quad(quad, coating),
            Primitives::Quads(quads) => self.add_quads(quads, coating),
            Primitives::Triangles(triangles) => self.add_triangles(triangles, coating),
            Primitives::RoundedBox(figure) => self.add_box(figure, coating),
        }
        self.claim(first, coating.id);
        if let Some(arguments) = coating.arguments {
            self.quads.arguments.grow_to(self.next);
            self.quads.arguments.set_all(first, (first..self.next).map(|_| arguments));
        }
    }

    /// Adds a marker.
    pub fn add_marker(&mut self, marker: Marker) {
        let first = self.next;
        self.push([0; 4], Detail::zeroed(), Rect::default());
        self.claim(first, PaintId::of_marker(marker));
    }

    /// The new span, and whether a quad that the old one had too has another paint.
    #[inline]
    pub fn finish(self) -> (QuadSpan, bool) {
        let unused = self.next..self.kept.range().end.max(self.next);
        self.quads.paints.assign(&mut self.quads.paint_ids[unused], PaintId::NONE);
        let len = self.next - self.kept.first as usize;
        (QuadSpan::new(self.kept.block(), len, self.has_vertices), self.is_repainted)
    }

    #[inline]
    fn room(&self) -> usize {
        let capacity = (self.kept.block().capacity() as usize).min(QuadSpan::MAX_LEN);
        self.kept.first as usize + capacity - self.next
    }

    #[inline(always)]
    fn coating(&mut self, paint: Paint, primitives: Primitives) -> Coating {
        let Quads { atlas, paints, flags_seen, .. } = &mut *self.quads;
        let mut flags = if paint.blend == Blend::Add { ADDITIVE } else { 0 };
        if let Primitives::RoundedBox(figure) = primitives {
            *flags_seen |= ROUNDED_BOX;
            let id = paints.find(None, None, paint.blend);
            let arguments = Some([bytemuck::cast(figure.stroke), 0]);
            return Coating { id, flags: flags | ROUNDED_BOX, region: Rect::UNIT, arguments };
        }
        let Placed { paint: Paint { texture, .. }, region } = atlas.place(paint, primitives);
        if paint.texture.sampling().filter == Filter::Nearest {
            flags |= if texture == paint.texture { NEAREST } else { NEAREST | SNAPPED };
        }
        let mut arguments = paint.material.map(|_| bytemuck::cast(paint.frame));
        if paint.distance_range > 0.0 {
            flags |= DISTANCE_FIELD;
            arguments = Some([paint.distance_range.to_bits(), 0]);
        }
        *flags_seen |= flags;
        let id = paints.find(Some(texture), paint.material, paint.blend);
        Coating { id, flags: flags | texture_tag(texture.id()) << TEXTURE_SHIFT, region, arguments }
    }

    /// Gives the quads from `first` on their owner and paint.
    #[inline(always)]
    fn claim(&mut self, first: usize, paint: PaintId) {
        let Quads { owners, paints, paint_ids, .. } = &mut *self.quads;
        if paints.assign(&mut paint_ids[first..self.next], paint) {
            // A quad that was not in use had no paint, so only then can its owner differ.
            owners.set_all(first, (first..self.next).map(|_| self.owner));
            self.is_repainted |= first < self.kept.range().end;
        }
    }

    #[inline(always)]
    fn push(&mut self, shape: [u32; 4], detail: Detail, uv: Rect) {
        if self.room() > 0 {
            self.quads.shapes.set(self.next, shape);
            self.quads.details.set(self.next, detail);
            self.quads.uvs.set(self.next, uv);
            self.next += 1;
        }
    }

    #[inline(always)]
    fn add_quad(&mut self, quad: &Quad, coating: Coating) {
        let (shape, detail) = place(quad, coating.flags);
        self.push(shape, detail, quad.uv_within(coating.region));
    }

    fn add_quads(&mut self, quads: &[Quad], coating: Coating) {
        let quads = &quads[..quads.len().min(self.room())];
        let placed = quads.iter().map(|quad| place(quad, coating.flags));
        self.quads.shapes.set_all(self.next, placed.clone().map(|(shape, _)| shape));
        self.quads.details.set_all(self.next, placed.map(|(_, detail)| detail));
        self.quads.uvs.set_all(self.next, quads.iter().map(|quad| quad.uv_within(coating.region)));
        self.next += quads.len();
    }

    fn add_triangles(&mut self, triangles: Triangles, coating: Coating) {
        let quads = &mut *self.quads;
        let block = quads.vertex_blocks.take(triangles.vertices.len() as u32);
        quads.vertices_by_span.entry(self.kept.first).or_default().push(block);
        quads.vertices.grow_to(quads.vertex_blocks.end());
        quads.vertex_tints.grow_to(quads.vertex_blocks.end());
        quads.flags_seen |= TRIANGLES;
        self.has_vertices = true;

        let vertices = triangles.vertices.iter();
        let placed = vertices.clone().map(|vertex| [vertex.position, coating.region.at(vertex.uv)]);
        quads.vertices.set_all(block.first as usize, placed);
        quads.vertex_tints.set_all(block.first as usize, vertices.map(|vertex| vertex.tint));
        let detail = Detail { flags: coating.flags | TRIANGLES, ..Detail::zeroed() };
        for strip in triangles.strips() {
            self.push(strip.map(|corner| block.first + corner), detail, Rect::default());
        }
    }

    fn add_box(&mut self, figure: &RoundedBox, coating: Coating) {
        let Affine2 { matrix2, translation } = figure.transform;
        let detail = Detail { origin: translation, tint: figure.fill, flags: coating.flags };
        self.push(bytemuck::cast(matrix2), detail, bytemuck::cast(figure.lengths()));
    }
}

/// An upright quad keeps its bounds as they are, so that neighbours share their corners exactly.
#[inline(always)]
fn place(quad: &Quad, flags: u32) -> ([u32; 4], Detail) {
    let flags = if quad.form == QuadForm::Turned { flags | TURNED } else { flags };
    let Affine2 { matrix2, translation } = quad.transform;
    if matrix2 == Mat2::IDENTITY && translation == Vec2::ZERO {
        return (
            bytemuck::cast(quad.bounds),
            Detail { origin: Vec2::ZERO, tint: quad.tint, flags },
        );
    }
    let size = quad.bounds.size();
    let basis = Mat2::from_cols(matrix2.x_axis * size.x, matrix2.y_axis * size.y);
    let origin = quad.transform.transform_point2(quad.bounds.min);
    (bytemuck::cast(basis), Detail { origin, tint: quad.tint, flags: flags | TRANSFORMED })
}
