//! Draw calls are issued only here.

use std::ops::Range;

use super::bindings::Bindings;
use super::call::{Call, QUAD_BYTES, Work};
use super::view::RecordedView;
use crate::shaders::{PassFormat, PictureQuad, Variant};
use crate::{CustomContext, Device};

/// Issues calls, setting only the state that differs from the call before.
pub(super) struct PassEncoder<'a> {
    pub pass: wgpu::RenderPass<'a>,
    pub device: &'a Device,
    pub format: PassFormat,
    pub view: &'a RecordedView,
    pub uniform_group: wgpu::BindGroup,
    pub uniform_buffer: &'a wgpu::Buffer,
    pub attributes: Option<&'a wgpu::Buffer>,
    pub orders: Option<&'a wgpu::Buffer>,
    pub bindings: &'a mut Bindings,
    /// `None` where the pass's state is unknown: at the start, and after a user's code.
    pub previous: Option<&'a Call>,
}

impl<'a> PassEncoder<'a> {
    /// Returns how many draws the call made. A hidden one is scissored away.
    pub fn issue(&mut self, view: &'a RecordedView, call: &'a Call, hidden: bool) -> u32 {
        if !std::ptr::eq(self.view, view) {
            self.view = view;
            self.format.depth_test_2d = view.setup.depth_test_2d;
            self.previous = None;
        }
        let previous = self.previous.replace(call);
        if previous.is_none() {
            let [x, y, width, height] = self.view.setup.viewport;
            self.pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
            self.pass.set_scissor_rect(x, y, width, height);
        }
        if hidden {
            self.pass.set_scissor_rect(0, 0, 0, 0);
        }
        if previous.is_none_or(|previous| previous.stencil != call.stencil) {
            self.pass.set_stencil_reference(call.stencil.into());
        }
        if let Work::Custom { code, clip_from_local, tint } = &call.work {
            self.previous = None;
            let context = CustomContext {
                device: self.device,
                color_format: self.format.color,
                samples: self.format.samples,
                depth_stencil: Variant::plain(call.variant.input.clone())
                    .depth_stencil(self.format),
                stencil_reference: call.stencil.into(),
                viewport: self.view.setup.viewport,
                clip_from_local: **clip_from_local,
                tint: *tint,
            };
            return code.draw(&mut self.pass, &context);
        }
        self.bind(call, previous);
        self.draw(&call.work, previous.map(|previous| &previous.work));
        1
    }

    fn bind(&mut self, call: &Call, previous: Option<&Call>) {
        if previous.is_none_or(|previous| previous.variant != call.variant) {
            let program = call.material.as_ref().map(|material| &material.program);
            let pipelines = &self.device.0.pipelines;
            self.pass.set_pipeline(&pipelines.get(
                self.device.wgpu(),
                &call.variant,
                self.format,
                program,
            ));
        }
        if previous.is_none_or(|previous| previous.offsets != call.offsets) {
            self.pass.set_bind_group(0, &self.uniform_group, &call.offsets);
        }
        if previous.is_none_or(|previous| previous.slots != call.slots) {
            self.pass.set_bind_group(1, &call.slots, &[]);
        }
        let bound = previous.and_then(|previous| previous.material.as_ref());
        let is_bound =
            |material: &&_| bound.is_some_and(|bound| std::sync::Arc::ptr_eq(bound, material));
        if let Some(material) = call.material.as_ref().filter(|material| !is_bound(material)) {
            let group =
                self.bindings.material(self.device, self.uniform_buffer, &material.textures);
            self.pass.set_bind_group(2, group, &[material.offset]);
        }
    }

    fn bind_attributes(&mut self, slot: u32, offset: u32) {
        let attributes = self.attributes.expect("a draw that has attributes has pushed them");
        self.pass.set_vertex_buffer(slot, attributes.slice(u64::from(offset)..));
    }

    fn draw(&mut self, work: &Work, previous: Option<&Work>) {
        match work {
            Work::Records { instances } => self.pass.draw(0..4, instances.clone()),
            Work::Stream { buffers, indices, format, base, quads } => {
                let is_bound = matches!(previous, Some(Work::Stream { buffers: bound, base: at, format: width, .. })
                    if bound == buffers && at == base && width == format);
                if !is_bound {
                    // WebGL2 has no base vertex, so the buffers are bound from there instead.
                    let read = buffers.iter().zip(QUAD_BYTES);
                    let read = read.filter_map(|(buffer, bytes)| Some((buffer.as_ref()?, bytes)));
                    for (slot, (buffer, bytes)) in (0..).zip(read) {
                        self.pass.set_vertex_buffer(slot, buffer.slice(u64::from(*base) * bytes..));
                    }
                    self.pass.set_index_buffer(indices.slice(..), *format);
                }
                self.pass.draw_indexed(
                    Range { start: quads.start * 6, end: quads.end * 6 },
                    0,
                    0..1,
                );
            }
            Work::Prebuilt { buffers, indices, order, first_copy, copies } => {
                self.bind_attributes(1, *first_copy);
                let is_bound = matches!(previous, Some(Work::Prebuilt { buffers: bound, order: at, .. })
                    if bound == buffers && at == order);
                if !is_bound {
                    let sorted =
                        self.orders.zip(*order).map(|(all, at)| all.slice(u64::from(at)..));
                    let triangles = sorted.unwrap_or_else(|| buffers[1].slice(..));
                    self.pass.set_vertex_buffer(0, buffers[0].slice(..));
                    self.pass.set_index_buffer(triangles, wgpu::IndexFormat::Uint32);
                }
                self.pass.draw_indexed(0..*indices, 0, 0..*copies);
            }
            Work::Cover => self.pass.draw(0..4, 0..1),
            Work::Pictures { quads, .. } => {
                self.bind_attributes(
                    0,
                    self.view.quads_offset + quads.start * size_of::<PictureQuad>() as u32,
                );
                self.pass.draw(0..4, 0..quads.len() as u32);
            }
            Work::Custom { .. } | Work::ReadBackdrop { .. } => {}
        }
    }
}
