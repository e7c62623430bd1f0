//! Records draws of prebuilt geometry.

use glam::Mat4;

use super::call::{Request, Work};
use super::uniforms::DrawUniform;
use crate::resources::DepthOrder;
use crate::shaders::{MeshRecord, VertexInput};
use crate::{BreakReason, Canvas, Cause, DepthMode, DrawState, Error, Eye, MeshDraw, MeshInstance};

impl Canvas<'_> {
    /// Draws copies of prebuilt geometry.
    pub fn draw_mesh(
        &mut self,
        mesh: &MeshDraw,
        state: DrawState,
        mut cause: Cause,
    ) -> Result<(), Error> {
        if !mesh.sorted || state.depth != DepthMode::Transparent {
            return self.draw_copies(mesh, None, state, cause);
        }
        let tree = match mesh.geometry.depth_order() {
            DepthOrder::Fixed(geometry) => {
                return self.draw_copies(&MeshDraw { geometry, ..*mesh }, None, state, cause);
            }
            DepthOrder::ByEye(tree) => tree,
        };
        let clip_from_plane = self.view().clip_from(state.plane.unwrap_or(&Mat4::IDENTITY));
        let eye = |copy: &MeshInstance| Eye::new(&(clip_from_plane * copy.world.as_dmat4()));
        let mut order = Vec::new();
        for instances in mesh.instances.chunk_by(|a, b| eye(a) == eye(b)) {
            order.clear();
            tree.far_to_near(eye(&instances[0]), &mut order);
            self.draw_copies(&MeshDraw { instances, ..*mesh }, Some(&order), state, cause)?;
            cause.reason = BreakReason::VertexFormat;
        }
        Ok(())
    }

    /// One draw. `order` takes the place of the geometry's own indices.
    fn draw_copies(
        &mut self,
        mesh: &MeshDraw,
        order: Option<&[u32]>,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        let indices = order.unwrap_or(mesh.geometry.indices()).len() as u32;
        let Some(first) = mesh.instances.first().filter(|_| indices > 0) else { return Ok(()) };
        let input = VertexInput::Prebuilt {
            format: mesh.geometry.format().clone(),
            lit: mesh.lit,
            cutoff: mesh.alpha_cutoff > 0.0,
            mirrored: state.depth != DepthMode::Flat && first.is_mirrored(),
            linear_colors: mesh.linear_colors,
            emissive: mesh.emission.is_some(),
        };
        let records = mesh.instances.iter().map(|copy| MeshRecord::new(copy, mesh.alpha_cutoff));
        let work = Work::Prebuilt {
            buffers: mesh.geometry.buffers(&mut self.uploads)?,
            indices,
            order: order.map(|order| self.storage.orders.push(order.iter().copied())),
            first_copy: self.storage.attributes.push(records),
            copies: mesh.instances.len() as u32,
        };
        let uniform = mesh.emission.map(|emission| {
            let plane = state.plane.unwrap_or(&Mat4::IDENTITY);
            DrawUniform::flat(self.current(), plane).emitting(emission)
        });
        let base = mesh.paint.texture.downgrade();
        let emitted = mesh.emission.map(|emission| emission.texture_or_white().downgrade());
        let textures: &[_] = match &emitted {
            Some(emitted) => &[&base, emitted],
            None => &[&base],
        };
        self.record(Request {
            work,
            input,
            textures,
            uniform,
            material: mesh.paint.material,
            blend: mesh.paint.blend,
            ..Request::new(state, Some(cause))
        })
    }
}
