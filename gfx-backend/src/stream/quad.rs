//! Turns primitives into the vertices of quads.

use glam::{Affine2, Vec2};

use crate::primitives::quad_flags::{CLAMPED, DISTANCE_FIELD, INKS, NEAREST, ROUNDED_BOX, SNAPPED};
use crate::shaders::VertexExtras;
use crate::{Appearance, Paint, Placed, Primitives, Rect, RoundedBox, Shading, Tint, Vertex};

#[inline(always)]
pub(super) fn vertices(positions: [Vec2; 4], uvs: [Vec2; 4], tint: Tint) -> [Vertex; 4] {
    let vertex = |corner: usize| Vertex { position: positions[corner], uv: uvs[corner], tint };
    [vertex(0), vertex(1), vertex(2), vertex(3)]
}

fn with_inks(extras: VertexExtras, first: Tint, others: [Tint; 2]) -> VertexExtras {
    let lengths = first.to_vec4().to_array();
    VertexExtras { lengths, box_tints: others, flags: extras.flags | INKS, ..extras }
}

/// One quad for a [`VertexStream`](crate::VertexStream).
pub struct StreamQuad {
    pub(super) vertices: [Vertex; 4],
    pub(super) extras: Option<VertexExtras>,
}

impl Appearance {
    /// Gives some geometry as quads of the owner's plane, until `take` fails.
    #[inline]
    pub fn each_quad<E>(
        &self,
        Placed { paint, region }: &Placed,
        primitives: Primitives,
        mut take: impl FnMut(StreamQuad) -> Result<(), E>,
    ) -> Result<(), E> {
        let extras = self.extras(paint);
        let needed = Some(extras).filter(|extras| *extras != VertexExtras::default());
        match primitives {
            Primitives::Quads(quads) => quads.iter().try_for_each(|quad| {
                let uvs = quad.within(*region).corner_uvs();
                let corners = quad.corners(&self.world);
                take(match paint.inks {
                    None => {
                        let vertices = vertices(corners, uvs, quad.tint.times(self.tint));
                        StreamQuad { vertices, extras: needed }
                    }
                    Some(inks) => {
                        let extras = Some(with_inks(extras, quad.tint, *inks));
                        StreamQuad { vertices: vertices(corners, uvs, self.tint), extras }
                    }
                })
            }),
            Primitives::Triangles(triangles) => triangles.strips().try_for_each(|strip| {
                let vertices =
                    strip.map(|corner| self.place(triangles.vertices[corner as usize], *region));
                take(StreamQuad { vertices, extras: needed })
            }),
            Primitives::RoundedBox(figure) => take(self.rounded_box(figure, extras)),
        }
    }

    #[inline]
    fn extras(&self, paint: &Paint) -> VertexExtras {
        let Shading { flash, values, is_unlit } = self.shading;
        let unlit = if is_unlit { VertexExtras::UNLIT } else { 0 };
        let snapping = if paint.is_snapped { NEAREST | SNAPPED } else { 0 };
        let extras = VertexExtras {
            values: if paint.material.is_some() { values } else { [0.0; 4] },
            lengths: [paint.distance_range, 0.0, 0.0, 0.0],
            flash: if flash.a > 0 { flash.to_array() } else { [0; 4] },
            flags: unlit | snapping | if paint.distance_range > 0.0 { DISTANCE_FIELD } else { 0 },
            ..VertexExtras::default()
        };
        match paint.is_clamped {
            true => VertexExtras {
                lengths: paint.frame.map(f32::from),
                flags: unlit | CLAMPED,
                ..extras
            },
            false => extras,
        }
    }

    fn place(&self, vertex: Vertex, region: Rect) -> Vertex {
        let Affine2 { matrix2, translation } = self.world;
        let Vec2 { x, y } = vertex.position;
        Vertex {
            position: matrix2.x_axis * x + matrix2.y_axis * y + translation,
            uv: region.at(vertex.uv),
            tint: vertex.tint.times(self.tint),
        }
    }

    /// Each vertex is at the middle, and the shader moves it out: only that knows a pixel's size.
    fn rounded_box(&self, figure: &RoundedBox, extras: VertexExtras) -> StreamQuad {
        let placed = self.world * figure.transform;
        let corners = Rect { min: -figure.half_size, max: figure.half_size }.corners();
        let extras = VertexExtras {
            lengths: figure.lengths(),
            box_axes: placed.matrix2.to_cols_array(),
            box_tints: [figure.fill, figure.stroke],
            flags: extras.flags & VertexExtras::UNLIT | ROUNDED_BOX,
            ..extras
        };
        let vertices = vertices([placed.translation; 4], corners, self.tint);
        StreamQuad { vertices, extras: Some(extras) }
    }
}
