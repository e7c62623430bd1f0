//! Turns primitives into the records of quads.

use bytemuck::Zeroable;
use glam::{Affine2, Mat2, Vec2};

use super::{Detail, QuadSpan, Quads};
use crate::primitives::quad_flags::*;
use crate::records::paints::{Marker, PaintIndex, texture_tag};
use crate::{
    Blend, Filter, OwnerIndex, Paint, Placed, Primitives, Quad, QuadForm, Rect, RoundedBox,
    Triangles,
};

/// Writes one owner's quads, in draw order.
pub struct QuadWriter<'a> {
    quads: &'a mut Quads,
    owner: OwnerIndex,
    /// The block, with the quads that it held before.
    span: QuadSpan,
    next: usize,
    has_vertices: bool,
    pub(super) is_repainted: bool,
}

/// What a [`QuadWriter`] wrote.
pub struct WrittenQuads {
    /// The owner's quads now.
    pub span: QuadSpan,
    /// Whether a quad that the old span had too has another paint.
    pub is_repainted: bool,
}

/// A paint, as quads record it.
#[derive(Clone, Copy)]
pub(in crate::records) struct ResolvedPaint {
    pub(super) id: PaintIndex,
    flags: u32,
    pub(super) region: Rect,
    arguments: Option<[u32; 2]>,
}

impl<'a> QuadWriter<'a> {
    /// Writes over a span from an index on.
    #[inline(always)]
    pub(super) fn new(
        quads: &'a mut Quads,
        owner: OwnerIndex,
        span: QuadSpan,
        index: usize,
    ) -> Self {
        let next = span.first as usize + index;
        Self { quads, owner, span, next, has_vertices: false, is_repainted: false }
    }

    /// Adds geometry. Quads past the count that was promised are left out.
    #[inline(always)]
    pub fn add(&mut self, paint: Paint, primitives: Primitives) {
        let resolved = self.resolve(paint, primitives);
        let first = self.next;
        match primitives {
            Primitives::Quads([quad]) if self.room() > 0 => self.add_quad(quad, resolved),
            Primitives::Quads(quads) => self.add_quads(quads, resolved),
            Primitives::Triangles(triangles) => self.add_triangles(triangles, resolved),
            Primitives::RoundedBox(figure) => self.add_box(figure, resolved),
        }
        self.claim(first, resolved.id);
        if let Some(arguments) = resolved.arguments {
            self.quads.arguments.grow_to(self.next);
            self.quads.arguments.set_all(first, (first..self.next).map(|_| arguments));
        }
    }

    /// Adds a marker.
    pub fn add_marker(&mut self, marker: Marker) {
        let first = self.next;
        self.push([0; 4], Detail::zeroed(), Rect::default());
        self.claim(first, PaintIndex::of_marker(marker));
    }

    /// Ends the span after the last quad that was added.
    #[inline]
    pub fn finish(self) -> WrittenQuads {
        let unused = self.next..self.span.range().end.max(self.next);
        self.quads.paints.assign(&mut self.quads.paint_ids[unused], PaintIndex::NONE);
        let len = self.next - self.span.first as usize;
        let span = QuadSpan::new(self.span.block(), len, self.has_vertices);
        WrittenQuads { span, is_repainted: self.is_repainted }
    }

    #[inline]
    fn room(&self) -> usize {
        let capacity = (self.span.block().capacity() as usize).min(QuadSpan::MAX_LEN);
        self.span.first as usize + capacity - self.next
    }

    #[inline(always)]
    fn resolve(&mut self, paint: Paint, primitives: Primitives) -> ResolvedPaint {
        let is_plain = paint.material.is_none()
            && paint.distance_range == 0.0
            && !paint.is_clamped
            && !paint.is_snapped
            && paint.inks.is_none()
            && matches!(primitives, Primitives::Quads(_))
            && primitives.sample_inside();
        match self.quads.last_resolved {
            Some((texture, blend, resolved))
                if is_plain && (texture, blend) == (paint.texture.id(), paint.blend) =>
            {
                resolved
            }
            _ => {
                let resolved = self.resolve_uncached(paint, primitives);
                self.quads.last_resolved =
                    is_plain.then_some((paint.texture.id(), paint.blend, resolved));
                resolved
            }
        }
    }

    #[inline]
    fn resolve_uncached(&mut self, paint: Paint, primitives: Primitives) -> ResolvedPaint {
        let Quads { atlas, paints, flags_seen, .. } = &mut *self.quads;
        let mut flags = if paint.blend == Blend::Add { ADDITIVE } else { 0 };
        if let Primitives::RoundedBox(figure) = primitives {
            *flags_seen |= ROUNDED_BOX;
            let id = paints.find(None, None, paint.blend);
            let arguments = Some([bytemuck::cast(figure.stroke), 0]);
            return ResolvedPaint { id, flags: flags | ROUNDED_BOX, region: Rect::UNIT, arguments };
        }
        let Placed { paint: Paint { texture, frame, .. }, region } = atlas.place(paint, primitives);
        if paint.texture.sampling().filter == Filter::Nearest {
            flags |= if texture == paint.texture { NEAREST } else { NEAREST | SNAPPED };
        }
        let mut arguments = paint.material.map(|_| bytemuck::cast(frame));
        if paint.is_clamped {
            flags |= CLAMPED;
            arguments = Some(bytemuck::cast(frame));
        }
        if paint.distance_range > 0.0 {
            flags |= DISTANCE_FIELD;
            arguments = Some([paint.distance_range.to_bits(), 0]);
        }
        if paint.is_snapped {
            flags |= NEAREST | SNAPPED;
        }
        if let (Some(inks), Primitives::Quads(_)) = (paint.inks, primitives) {
            flags |= INKS;
            arguments = Some(bytemuck::cast(*inks));
        }
        *flags_seen |= flags;
        let id = paints.find(Some(texture), paint.material, paint.blend);
        ResolvedPaint {
            id,
            flags: flags | texture_tag(texture.id()) << TEXTURE_SHIFT,
            region,
            arguments,
        }
    }

    /// Gives the quads from `first` on their owner and paint.
    #[inline(always)]
    fn claim(&mut self, first: usize, paint: PaintIndex) {
        let Quads { owners, paints, paint_ids, .. } = &mut *self.quads;
        if paints.assign(&mut paint_ids[first..self.next], paint) {
            // A quad that was not in use had no paint, so only then can its owner differ.
            owners.set_all(first, (first..self.next).map(|_| self.owner));
            self.is_repainted |= first < self.span.range().end;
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
    fn add_quad(&mut self, quad: &Quad, resolved: ResolvedPaint) {
        let (shape, detail) = place(quad, resolved.flags);
        self.push(shape, detail, quad.uv_within(resolved.region));
    }

    fn add_quads(&mut self, quads: &[Quad], resolved: ResolvedPaint) {
        let quads = &quads[..quads.len().min(self.room())];
        let range = self.next..self.next + quads.len();
        let mut shapes = self.quads.shapes.range_writer(range.clone());
        let mut details = self.quads.details.range_writer(range.clone());
        let mut uvs = self.quads.uvs.range_writer(range);
        for (index, quad) in quads.iter().enumerate() {
            let (shape, detail) = place(quad, resolved.flags);
            shapes.set(index, shape);
            details.set(index, detail);
            uvs.set(index, quad.uv_within(resolved.region));
        }
        self.next += quads.len();
    }

    fn add_triangles(&mut self, triangles: Triangles, resolved: ResolvedPaint) {
        let quads = &mut *self.quads;
        let block = quads.vertex_blocks.take(triangles.vertices.len() as u32);
        quads.vertices_by_span.entry(self.span.first).or_default().push(block);
        quads.vertices.grow_to(quads.vertex_blocks.end());
        quads.vertex_tints.grow_to(quads.vertex_blocks.end());
        quads.flags_seen |= TRIANGLES;
        self.has_vertices = true;

        let vertices = triangles.vertices.iter();
        let placed =
            vertices.clone().map(|vertex| [vertex.position, resolved.region.at(vertex.uv)]);
        quads.vertices.set_all(block.first as usize, placed);
        quads.vertex_tints.set_all(block.first as usize, vertices.map(|vertex| vertex.tint));

        // Their quads' own texture coordinates are not used.
        let first = self.next;
        for strip in triangles.strips().take(self.room()) {
            self.quads.shapes.set(self.next, strip.map(|corner| block.first + corner));
            self.next += 1;
        }
        let detail = Detail { flags: resolved.flags | TRIANGLES, ..Detail::zeroed() };
        self.quads.details.set_all(first, (first..self.next).map(|_| detail));
    }

    fn add_box(&mut self, figure: &RoundedBox, resolved: ResolvedPaint) {
        let Affine2 { matrix2, translation } = figure.transform;
        let detail = Detail { origin: translation, tint: figure.fill, flags: resolved.flags };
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
