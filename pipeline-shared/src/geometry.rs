//! The quads of each node.

use twinpipe_core::pipeline::{NodeSlot, Tree};
use twinpipe_core::{Assembler, DrawKind};
use twinpipe_gfx::records::{Marker, QuadIndex, QuadSpan, Quads, WrittenQuads};
use twinpipe_gfx::{Paint, Primitives};

/// A 3D mesh has a marker in each of the two 3D groups. Which of its parts go where depends on its
/// opacity, and is left until it is drawn.
#[inline]
pub(crate) fn mesh_markers(quads: &Quads, span: QuadSpan) -> Option<[QuadIndex; 2]> {
    both(span).filter(|[first, _]| quads.marker(*first).is_some())
}

/// The quads of a span that has two.
#[inline]
pub(crate) fn both(span: QuadSpan) -> Option<[QuadIndex; 2]> {
    let mut quads = (span.len() == 2).then(|| span.quads())?;
    Some([quads.next()?, quads.next()?])
}

/// Writes a node's quads again.
pub(crate) fn assemble(
    quads: &mut Quads,
    tree: &Tree,
    slot: NodeSlot,
    old: QuadSpan,
) -> WrittenQuads {
    if let Some((paint, quad)) = tree.single_quad(slot) {
        let mut writer = quads.rewrite(slot.as_owner(), old, 1);
        writer.add(paint, Primitives::Quads(&[quad]));
        return writer.finish();
    }
    let drawable = tree.drawable(slot);
    let markers: &[Marker] = match drawable.kind() {
        _ if tree.is_out_of_sight(slot) => &[],
        DrawKind::Nothing => &[],
        DrawKind::Mesh => &[Marker::Opaque, Marker::Transparent],
        DrawKind::Primitive | DrawKind::Custom => &[Marker::Unbatched],
        DrawKind::Quads | DrawKind::Batch | DrawKind::Chunks => {
            let (written, is_whole) = write_quads(quads, tree, slot, old);
            if is_whole {
                return written;
            }
            // Another thread has resized its texture between the count and the writing.
            let (again, _) = write_quads(quads, tree, slot, written.span);
            return WrittenQuads { is_repainted: true, ..again };
        }
    };
    write_markers(quads, slot, old, markers)
}

/// Also returns whether the drawable gave no more quads than it had counted.
#[inline]
fn write_quads(
    quads: &mut Quads,
    tree: &Tree,
    slot: NodeSlot,
    old: QuadSpan,
) -> (WrittenQuads, bool) {
    let drawable = tree.drawable(slot);
    let bounds = tree.bounds(slot);
    let counted = drawable.quad_count(bounds);
    let blend = tree.inlined(slot).map(|inlined| inlined.blend);
    let mut given = 0;
    let mut writer = quads.rewrite(slot.as_owner(), old, counted);
    drawable.assemble(bounds, &mut |paint, primitives| {
        given += primitives.quad_count();
        writer.add(Paint { blend: blend.unwrap_or(paint.blend), ..paint }, primitives);
    });
    (writer.finish(), given <= counted)
}

pub(crate) fn write_markers(
    quads: &mut Quads,
    slot: NodeSlot,
    old: QuadSpan,
    markers: &[Marker],
) -> WrittenQuads {
    let mut writer = quads.rewrite(slot.as_owner(), old, markers.len());
    markers.iter().for_each(|marker| writer.add_marker(*marker));
    writer.finish()
}
