//! The quads of each node.

use twinpipe_core::pipeline::{NodeSlot, Tree};
use twinpipe_core::{Assembler, DrawKind};
use twinpipe_gfx::Primitives;
use twinpipe_gfx::records::{Marker, QuadIndex, QuadSpan, Quads, WrittenQuads};

/// A 3D mesh has a marker in each of the two 3D groups. Which of its parts go where depends on its
/// opacity, and is left until it is drawn.
#[inline]
pub(crate) fn mesh_markers(quads: &Quads, span: QuadSpan) -> Option<[QuadIndex; 2]> {
    if span.len() != 2 {
        return None;
    }
    let mut both = span.quads();
    let markers = [both.next()?, both.next()?];
    quads.marker(markers[0]).is_some().then_some(markers)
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
        DrawKind::Nothing => &[],
        DrawKind::Mesh => &[Marker::Opaque, Marker::Transparent],
        DrawKind::Primitive | DrawKind::Custom => &[Marker::Unbatched],
        DrawKind::Quads | DrawKind::Batch | DrawKind::Chunks => {
            let bounds = tree.bounds(slot);
            let mut writer = quads.rewrite(slot.as_owner(), old, drawable.quad_count(bounds));
            drawable.assemble(bounds, &mut |paint, primitives| writer.add(paint, primitives));
            return writer.finish();
        }
    };
    write_markers(quads, slot, old, markers)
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
