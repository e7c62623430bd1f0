//! What stands in for a repeating layer's tiles where a view shows too many of them.
//!
//! They are then a few pixels across at the most. One period of the layer is painted into a small
//! texture, which a few triangles repeat.

use std::sync::OnceLock;

use glam::{DAffine2, DVec2, UVec2, Vec2, Vec4};
use rustc_hash::FxHashMap;
use twinpipe_core::MeshPart;
use twinpipe_gfx::{
    Color, Geometry, Image, Paint, Primitives, Sampling, Texture2D, Tint, Triangles, Vertex,
    VertexFormat, Wrap,
};

use super::TileLayer;
use super::chunks::Area;
use super::lattice::Region;
use super::probe::Probe;

/// The texels along a side of the picture, if that gives a cell from one to [`FINEST`] of them.
const USUAL_SIDE: f64 = 256.0;
const FINEST: f64 = 16.0;
const LONGEST_SIDE: f64 = 2048.0;
/// About how many slots may be looked into to paint it.
const MOST_LOOKS: f64 = (1 << 24) as f64;

#[derive(Clone, Default)]
pub(super) struct FarField {
    /// What it fills but for the window, in steps of the lattice.
    pub regions: Vec<Region>,
    picture: OnceLock<Texture2D>,
    mesh: OnceLock<Option<FarMesh>>,
}

#[derive(Clone)]
struct FarMesh {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    part: MeshPart,
}

impl FarField {
    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    pub fn forget_mesh(&mut self) {
        self.mesh.take();
    }

    pub fn forget_picture(&mut self) {
        self.picture.take();
        self.mesh.take();
    }
}

impl TileLayer {
    /// Only the GPU has the pixels of a render target.
    pub(super) fn can_have_far_field(&self) -> bool {
        self.style.repeats() && self.tilesets.iter().all(|tileset| tileset.has_pixels())
    }

    pub(super) fn far_quad_count(&self) -> usize {
        self.far_mesh().map_or(0, |mesh| mesh.triangles.len())
    }

    pub(super) fn assemble_far_field(&self, emit: &mut dyn FnMut(Paint, Primitives)) {
        let Some(FarMesh { vertices, triangles, .. }) = self.far_mesh() else { return };
        let paint = Paint::new(self.far_picture(), self.window.style.blend);
        emit(paint, Primitives::Triangles(Triangles { vertices, indices: triangles }));
    }

    pub(super) fn far_part(&self) -> Option<&MeshPart> {
        Some(&self.far_mesh()?.part)
    }

    fn far_mesh(&self) -> Option<&FarMesh> {
        if self.far.is_empty() {
            return None;
        }
        self.far.mesh.get_or_init(|| self.build_far_mesh()).as_ref()
    }

    fn far_picture(&self) -> &Texture2D {
        self.far.picture.get_or_init(|| self.paint_period())
    }

    /// Takes the picture's texture coordinates to the layer's own. Along an axis that does not
    /// repeat, the picture spans all the tiles.
    fn far_frame(&self) -> DAffine2 {
        let origin = self.grid.lattice().origin;
        let mut frame = DAffine2::from_mat2_translation(self.periods(), origin);
        let corners = Region::from(self.tile_extent()).corners();
        let span = Region::around(corners.map(|corner| frame.inverse().transform_point2(corner)));
        for axis in (0..2).filter(|axis| !self.style.repeat[*axis]) {
            frame.translation += frame.matrix2.col(axis) * span.min[axis];
            *frame.matrix2.col_mut(axis) *= span.max[axis] - span.min[axis];
        }
        frame
    }

    /// The steps from a point to the slots whose tiles may lie over it.
    fn overlap(&self) -> Region {
        let lattice = self.grid.lattice();
        lattice.steps_reaching(Region { min: lattice.origin, max: lattice.origin }, self.cover)
    }

    fn far_picture_size(&self, frame: &DAffine2) -> UVec2 {
        let periods = self.periods();
        let side = |axis: usize| {
            let cell = periods.col(axis).length() / f64::from(self.grid.period()[axis]);
            let cells = (frame.matrix2.col(axis).length() / cell).round().max(1.0);
            (cells * (USUAL_SIDE / cells).floor().clamp(1.0, FINEST)).min(LONGEST_SIDE)
        };
        let size = DVec2::new(side(0), side(1));
        let overlap = self.overlap();
        let looks = (size * (overlap.max - overlap.min).ceil()).element_product();
        (size * (MOST_LOOKS / looks).sqrt().min(1.0)).as_uvec2().max(UVec2::ONE)
    }

    fn paint_period(&self) -> Texture2D {
        let frame = self.far_frame();
        let size = self.far_picture_size(&frame);
        let mut probe = Probe::new(self);
        let mut pages = FxHashMap::default();
        let image = Image::from_fn(size.x, size.y, |x, y| {
            let uv = (UVec2::new(x, y).as_dvec2() + 0.5) / size.as_dvec2();
            let mut sum = Vec4::ZERO;
            probe.visit(frame.transform_point2(uv), |hit| {
                let page = pages.entry(hit.texture.id()).or_insert_with(|| hit.texture.to_image());
                let texel = (hit.uv * hit.texture.size()).as_uvec2();
                let Ok(page) = page else { return };
                let color = page.pixel(texel.x, texel.y).to_vec4();
                sum = sum.lerp(color.with_w(1.0), color.w);
            });
            Color::from_vec4((sum / sum.w.max(f32::EPSILON)).with_w(sum.w))
        });
        let sampling = Sampling { wrap: Wrap::Repeat, mipmaps: true, ..Sampling::default() };
        Texture2D::with(image.expect("its sides are within the limit"), sampling, None)
    }

    /// What the tiles of one of the window's areas leave no gap in.
    fn filled_by(&self, area: Area) -> Region {
        let is_exact = !self.tiles_may_overlap() && self.cover.min == Vec2::ZERO;
        let reach = self.overlap();
        let min = area.min.as_dvec2();
        let max = area.end.as_dvec2();
        match is_exact {
            // Slots count down, and tiles rise from their corners.
            true => Region { min: min - DVec2::Y, max: max - DVec2::Y },
            false => Region { min: min - 1.0 - reach.min, max: max - reach.max },
        }
    }

    /// Its regions, cut so that they overlap neither each other nor the window.
    fn far_pieces(&self) -> Vec<Region> {
        let mut taken = Vec::from_iter(self.window.areas.iter().map(|area| self.filled_by(*area)));
        let mut all = Vec::new();
        for &region in &self.far.regions {
            let cut = |pieces: Vec<Region>, hole: &Region| {
                pieces.into_iter().flat_map(|piece| without(piece, *hole)).collect()
            };
            all.extend(taken.iter().fold(vec![region], cut));
            taken.push(region);
        }
        all
    }

    fn build_far_mesh(&self) -> Option<FarMesh> {
        let lattice = self.grid.lattice();
        let frame = self.far_frame();
        let uv_at = |steps| frame.inverse().transform_point2(lattice.point(steps));
        let mut vertices = Vec::new();
        let mut triangles = Vec::new();
        for piece in self.far_pieces() {
            let mut outline = piece.corners().map(uv_at).to_vec();
            for axis in (0..2).filter(|axis| !self.style.repeat[*axis]) {
                outline = clipped(&clipped(&outline, |uv| uv[axis]), |uv| 1.0 - uv[axis]);
            }
            let first = vertices.len() as u32;
            triangles.extend((2..outline.len() as u32).map(|n| [first, first + n - 1, first + n]));
            vertices.extend(outline.into_iter().map(|uv| Vertex {
                position: frame.transform_point2(uv).as_vec2(),
                uv: uv.as_vec2(),
                tint: Tint::WHITE,
            }));
        }
        if triangles.is_empty() {
            return None;
        }
        let indices = triangles.as_flattened().to_vec();
        let geometry = Geometry::new(VertexFormat::sprite(), &vertices, indices).ok()?;
        let part = self.part_of(geometry, self.far_picture());
        Some(FarMesh { vertices, triangles, part })
    }
}

/// Up to four regions that make up what a hole leaves of one.
fn without(whole: Region, hole: Region) -> Vec<Region> {
    let has_area = |region: &Region| region.min.cmplt(region.max).all();
    let hole = Region { min: hole.min.max(whole.min), max: hole.max.min(whole.max) };
    if !has_area(&hole) {
        return vec![whole];
    }
    let sides = [
        Region { min: whole.min, max: whole.max.with_y(hole.min.y) },
        Region { min: whole.min.with_y(hole.max.y), max: whole.max },
        Region { min: whole.min.with_y(hole.min.y), max: hole.min.with_y(hole.max.y) },
        Region { min: hole.max.with_y(hole.min.y), max: whole.max.with_y(hole.max.y) },
    ];
    sides.into_iter().filter(has_area).collect()
}

/// The part of a convex outline where `depth`, which is linear, is not negative.
fn clipped(outline: &[DVec2], depth: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let is_inside = depth(from) >= 0.0;
        kept.extend(is_inside.then_some(from));
        if is_inside != (depth(to) >= 0.0) {
            kept.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
        }
    }
    kept
}
