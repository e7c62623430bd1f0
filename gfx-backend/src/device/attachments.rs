//! Textures that can be drawn into.

use super::Owned;
use crate::{Color, Device};

/// The format of every texture that the engine makes.
pub(crate) const TEXTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A texture that can be drawn into and, unless it holds depth, sampled and copied.
pub(crate) fn create_texture(
    device: &Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    mip_level_count: u32,
    sample_count: u32,
) -> Owned<wgpu::TextureView> {
    use wgpu::TextureUsages as Usages;
    let mut usage = Usages::RENDER_ATTACHMENT;
    if !format.is_depth_stencil_format() {
        usage |= Usages::TEXTURE_BINDING | Usages::COPY_DST | Usages::COPY_SRC;
    }
    let descriptor = wgpu::TextureDescriptor {
        label: Some("twinpipe texture"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let view = device.wgpu().create_texture(&descriptor).create_view(&Default::default());
    Owned::new(device, view, descriptor.theoretical_memory_footprint())
}

pub(crate) fn color_attachment(
    view: &wgpu::TextureView,
    clear: Option<Color>,
) -> Option<wgpu::RenderPassColorAttachment<'_>> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = color.tint(1.0).0.map(|channel| f64::from(channel) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
}
