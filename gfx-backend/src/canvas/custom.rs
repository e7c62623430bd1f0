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

impl CustomContext<'_> {
    /// A pipeline that suits this pass and blends premultiplied colour, from a module with one
    /// vertex and one fragment entry point. Keep it for as long as the device, format and sample
    /// count stay the same.
    pub fn create_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        buffers: &[Option<wgpu::VertexBufferLayout>],
        topology: wgpu::PrimitiveTopology,
    ) -> wgpu::RenderPipeline {
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = &[Some(wgpu::ColorTargetState { blend, ..self.color_format.into() })];
        let entry_point = None;
        let compilation_options = wgpu::PipelineCompilationOptions::default();
        self.device.wgpu().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("custom"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point,
                compilation_options: compilation_options.clone(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options,
                targets,
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: Some(self.depth_stencil.clone()),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
