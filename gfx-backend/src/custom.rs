use glam::Mat4;

use crate::{Device, Tint};

/// A user's own drawing inside the engine's render pass.
///
/// It may set any state: the engine restores its own afterwards. Closures implement this.
pub trait CustomDraw: Send + Sync {
    /// Draws, and returns how many draw calls that took.
    fn draw(&self, pass: &mut wgpu::RenderPass<'_>, context: &CustomContext<'_>) -> u32;
}

impl<F> CustomDraw for F
where
    F: Fn(&mut wgpu::RenderPass<'_>, &CustomContext<'_>) -> u32 + Send + Sync,
{
    fn draw(&self, pass: &mut wgpu::RenderPass<'_>, context: &CustomContext<'_>) -> u32 {
        self(pass, context)
    }
}

/// What a [`CustomDraw`]'s pipeline must match, and where its node is.
#[derive(Debug)]
#[non_exhaustive]
pub struct CustomContext<'a> {
    /// The device. Objects made under another [`generation`](Device::generation) must be remade.
    pub device: &'a Device,
    /// The colour attachment's format. It holds premultiplied, sRGB-encoded values.
    pub color_format: wgpu::TextureFormat,
    /// The attachments' sample count.
    pub samples: u32,
    /// The state with which a pipeline is clipped by the masks round the node. The stencil
    /// reference, viewport and scissor are already set.
    pub depth_stencil: wgpu::DepthStencilState,
    /// The stencil value inside those masks.
    pub stencil_reference: u32,
    /// The camera's viewport in pixels: x, y from the top left, width and height.
    pub viewport: [u32; 4],
    /// Takes the node's coordinates to clip space.
    pub clip_from_local: Mat4,
    /// The node's colour and opacity.
    pub tint: Tint,
}
