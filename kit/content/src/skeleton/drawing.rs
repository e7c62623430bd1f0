//! A flat rig's pose, as quads and triangles.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};
use smallvec::SmallVec;
use twinpipe_core::SpriteFrame;
use twinpipe_gfx::{
    Blend, Color, Paint, Primitives, Quad, Rect, Texture2D, Tint, Triangles, Vertex,
};

use super::instance::Instance;
use crate::rig::{FlatMesh, Look};

#[derive(Clone)]
pub(super) struct Drawing {
    quads: Vec<Quad>,
    vertices: Vec<Vertex>,
    runs: Vec<Run>,
    pub extent: Rect,
}

/// Some quads, or the vertices of one mesh.
#[derive(Clone)]
struct Run {
    texture: Texture2D,
    blend: Blend,
    range: Range<usize>,
    triangles: Option<Arc<[[u32; 3]]>>,
}

/// What a nested rig takes from the slots that show it.
#[derive(Clone, Copy)]
pub(super) struct Holder {
    pub placement: Affine2,
    pub color: Vec4,
}

impl Holder {
    /// That of the rig that a slot shows.
    pub fn of_slot(outer: Option<&Self>, instance: &Instance, slot: usize) -> Option<Self> {
        let (_, attachment) = instance.shown(slot)?;
        let own = Self {
            placement: instance.placement(slot, attachment),
            color: color_of(instance, slot),
        };
        Some(outer.map_or(own, |outer| Self {
            placement: outer.placement * own.placement,
            color: outer.color * own.color,
        }))
    }
}

#[inline]
pub(super) fn color_of(instance: &Instance, slot: usize) -> Vec4 {
    let [_, color @ ..] = instance.rig.0.layout.slots(instance.pose())[slot];
    color.into()
}

/// From back to front.
#[inline]
pub(super) fn slots_in_order(instance: &Instance) -> impl Iterator<Item = usize> {
    instance.rig.0.layout.order(instance.pose()).iter().map(|slot| *slot as u32 as usize)
}

impl Default for Drawing {
    fn default() -> Self {
        let (quads, vertices, runs) = Default::default();
        Self { quads, vertices, runs, extent: Rect::NOTHING }
    }
}

impl Drawing {
    pub fn redraw(&mut self, instance: &Instance) {
        self.quads.clear();
        self.vertices.clear();
        self.runs.clear();
        self.extent = Rect::NOTHING;
        self.add_rig(instance, None);
    }

    fn add_rig(&mut self, instance: &Instance, outer: Option<&Holder>) {
        for slot in slots_in_order(instance) {
            if color_of(instance, slot).w > 0.0 {
                self.add_slot(instance, slot, outer);
            }
        }
    }

    #[inline]
    pub fn add_slot(&mut self, instance: &Instance, slot: usize, outer: Option<&Holder>) {
        let Some(((_, attachment), own)) =
            instance.shown(slot).zip(Holder::of_slot(outer, instance, slot))
        else {
            return;
        };
        let blend = instance.rig.data().body.slots()[slot].blend;
        let tint = if own.color == Vec4::ONE {
            Tint::WHITE
        } else {
            Color::from_vec4(own.color).tint(1.0)
        };
        match &attachment.look {
            Look::Nothing => {}
            Look::Image(frame, bounds) => {
                let frame = frame.as_rectangle();
                let quad = Quad { transform: own.placement, tint, ..frame.quad(*bounds) };
                self.add_quad(quad, frame.texture(), blend);
            }
            Look::Mesh(frame, mesh, deform) => {
                let first = self.vertices.len();
                let offsets =
                    deform.map(|index| instance.rig.0.layout.deform(instance.pose(), index));
                self.add_vertices(frame, mesh, offsets.unwrap_or_default(), tint);
                place(&mut self.vertices[first..], mesh, instance, &own.placement, outer);
                self.end_mesh(first, frame.texture(), blend, mesh);
            }
            Look::Rig(..) => {
                instance.nested(slot).into_iter().for_each(|it| self.add_rig(it, Some(&own)))
            }
        }
    }

    #[inline]
    fn add_quad(&mut self, quad: Quad, texture: &Texture2D, blend: Blend) {
        self.extent = self.extent.union(quad.bounds.transformed(&quad.transform));
        self.quads.push(quad);
        let end = self.quads.len();
        match self.runs.last_mut() {
            Some(run)
                if run.triangles.is_none() && (&run.texture, run.blend) == (texture, blend) =>
            {
                run.range.end = end;
            }
            _ => self.runs.push(Run {
                texture: texture.clone(),
                blend,
                range: end - 1..end,
                triangles: None,
            }),
        }
    }

    /// In the mesh's own coordinates.
    fn add_vertices(&mut self, frame: &SpriteFrame, mesh: &FlatMesh, offsets: &[f32], tint: Tint) {
        let [bottom_left, _, top_left, top_right] = frame.quad(Rect::UNIT).corner_uvs();
        let into_texture =
            Affine2::from_cols(top_right - top_left, bottom_left - top_left, top_left);
        let first = self.vertices.len();
        self.vertices.extend(mesh.vertices.iter().zip(&mesh.uvs).map(|(position, uv)| Vertex {
            position: *position,
            uv: into_texture.transform_point2(*uv),
            tint,
        }));
        for (vertex, offset) in self.vertices[first..].iter_mut().zip(offsets.as_chunks().0) {
            vertex.position += Vec2::from(*offset);
        }
    }

    fn end_mesh(&mut self, first: usize, texture: &Texture2D, blend: Blend, mesh: &FlatMesh) {
        let range = first..self.vertices.len();
        let positions = self.vertices[first..].iter().map(|vertex| vertex.position);
        self.extent = self.extent.union(Rect::around(positions));
        self.runs.push(Run {
            texture: texture.clone(),
            blend,
            range,
            triangles: Some(mesh.triangles.clone()),
        });
    }

    /// Gives its primitives in draw order.
    #[inline]
    pub fn each_run(&self, mut emit: impl FnMut(Paint, Primitives)) {
        for Run { texture, blend, range, triangles } in &self.runs {
            let primitives = match triangles {
                None => Primitives::Quads(&self.quads[range.clone()]),
                Some(indices) => Primitives::Triangles(Triangles {
                    vertices: &self.vertices[range.clone()],
                    indices,
                }),
            };
            emit(Paint::new(texture, *blend), primitives);
        }
    }
}

/// Takes a mesh's vertices to the outermost rig's coordinates: by their weights, or else by `rigid`.
fn place(
    vertices: &mut [Vertex],
    mesh: &FlatMesh,
    instance: &Instance,
    rigid: &Affine2,
    outer: Option<&Holder>,
) {
    if mesh.weights.is_empty() {
        return vertices
            .iter_mut()
            .for_each(|it| it.position = rigid.transform_point2(it.position));
    }
    let bindings =
        SmallVec::<[Affine2; 16]>::from_iter(mesh.bindings.iter().map(|(bone, into)| {
            let own = instance.bones().flat[*bone] * *into;
            outer.map_or(own, |outer| outer.placement * own)
        }));
    for (vertex, shares) in vertices.iter_mut().zip(mesh.weights.iter()) {
        let moved = |(binding, share): &(u32, f32)| {
            bindings[*binding as usize].transform_point2(vertex.position) * *share
        };
        vertex.position = shares.iter().map(moved).sum();
    }
}
