//! The prebuilt buffers that classic pipelines draw a layer from.
//!
//! Each holds one band of the window, and not one chunk: tiles that overlap must be painted line by
//! line across the whole view.

use glam::Affine2;
use twinpipe_core::MeshPart;
use twinpipe_gfx::{Geometry, Quad, Texture2D, Tint, Vertex, VertexFormat};

use super::chunks::Area;
use super::state::Band;
use super::template::TemplateCache;
use super::{TileLayer, TileOrientation};

impl TileLayer {
    pub(super) fn each_part_of(&self, band: Area, emit: &mut dyn FnMut(&MeshPart)) {
        let mut bands = self.parts.0.lock();
        bands.entry(band).or_insert_with(|| self.build(band)).parts.iter().for_each(emit);
    }

    fn build(&self, band: Area) -> Band {
        let mut quads = Vec::new();
        let lattice = self.grid.lattice();
        let mut templates = TemplateCache::new(self);
        let mut is_animated = false;
        self.visit_band(band, |slot, tile| {
            let shown = templates.of(tile);
            is_animated |= shown.frame.is_some();
            quads.extend(
                shown
                    .template
                    .map(|template| (template.texture, template.quad(lattice.corner(slot)))),
            );
        });
        if !self.tiles_may_overlap() {
            quads.sort_by_key(|(texture, _)| texture.id());
        }
        let parts = quads.chunk_by(|a, b| a.0 == b.0).map(|run| self.part(run)).collect();
        Band { parts, is_animated }
    }

    pub(super) fn tiles_may_overlap(&self) -> bool {
        self.grid.orientation != TileOrientation::Orthogonal
            || self.cover.size().cmpgt(self.grid.cell).any()
    }

    fn part(&self, run: &[(&Texture2D, Quad)]) -> MeshPart {
        let corners = |quad: &Quad| {
            let positions = quad.corners(&Affine2::IDENTITY);
            let uvs = quad.corner_uvs();
            [0, 1, 2, 3].map(|i| Vertex { position: positions[i], uv: uvs[i], tint: Tint::WHITE })
        };
        let vertices: Vec<_> = run.iter().map(|(_, quad)| corners(quad)).collect();
        let triangles = |quad: u32| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner);
        let indices: Vec<_> = (0..run.len() as u32).flat_map(triangles).collect();
        let geometry = Geometry::new(VertexFormat::sprite(), &vertices, indices)
            .expect("each quad is four sprite vertices and two triangles");
        self.part_of(geometry, run[0].0)
    }

    pub(super) fn part_of(&self, geometry: Geometry, texture: &Texture2D) -> MeshPart {
        let texture = Some(texture.clone());
        let blend = self.window.style.blend;
        MeshPart { texture, blend, ..MeshPart::new(geometry) }
    }
}
