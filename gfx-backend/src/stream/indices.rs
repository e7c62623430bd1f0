//! The indices that make triangles of a window's quads.

use bytemuck::Pod;

use crate::device::Owned;
use crate::{Canvas, Error};

/// The most quads that 16-bit indices reach.
pub const WINDOW_QUADS: u32 = 16_384;

/// Each buffer is made when it is first needed.
#[derive(Default)]
pub struct QuadIndices {
    narrow: Option<Owned<wgpu::Buffer>>,
    wide: Option<Owned<wgpu::Buffer>>,
}

impl QuadIndices {
    /// Those of a draw that ends with this many of its window's quads.
    ///
    /// WebGL2 takes 65,535 in 16 bits for the end of a strip, even in a list of triangles. So the
    /// one draw that has a window's last quad gets 32 bits, and stays one draw.
    pub fn reaching(
        &mut self,
        canvas: &mut Canvas,
        quads: u32,
    ) -> Result<(wgpu::Buffer, wgpu::IndexFormat), Error> {
        use wgpu::IndexFormat::{Uint16, Uint32};
        Ok(match quads < WINDOW_QUADS {
            true => (kept(&mut self.narrow, canvas, |index| index as u16)?, Uint16),
            false => (kept(&mut self.wide, canvas, |index| index)?, Uint32),
        })
    }
}

fn kept<T: Pod>(
    slot: &mut Option<Owned<wgpu::Buffer>>,
    canvas: &mut Canvas,
    narrow: fn(u32) -> T,
) -> Result<wgpu::Buffer, Error> {
    if let Some(buffer) = slot {
        return Ok(buffer.clone());
    }
    let corners = |quad: u32| [0, 1, 2, 2, 1, 3].map(|corner| narrow(4 * quad + corner));
    let pattern: Vec<T> = (0..WINDOW_QUADS).flat_map(corners).collect();
    let bytes = bytemuck::cast_slice(&pattern);
    let buffer = canvas.uploads.buffer_with("quad indices", wgpu::BufferUsages::INDEX, bytes)?;
    Ok(slot.insert(buffer).clone())
}
