//! Turns a recorded frame into render passes. Draw calls are issued, and counted, only here.

use std::ops::Range;

use super::bindings::Bindings;
use super::call::{Call, QUAD_BYTES, RecordedView, Work};
use super::recording::FrameStorage;
use super::screen::ColorTarget;
use crate::device::{TEXTURE_FORMAT, color_attachment, create_texture};
use crate::shaders::{DEPTH_FORMAT, MATERIAL_BYTES, PassFormat, Variant};
use crate::{BreakReason, Canvas, Cause, Color, CustomContext, Device, DrawCounts, Error, Target};

impl Canvas<'_> {
    /// Encodes the frame. `background` replaces what `target` holds, if given. The cause of each
    /// counted draw is added to `causes`, where the inspection asks for them.
    pub fn finish(
        mut self,
        target: Target,
        background: Option<Color>,
        causes: &mut Vec<Cause>,
    ) -> Result<DrawCounts, Error> {
        target.check()?;
        // A material's binding is of one size, whatever it holds.
        self.storage.uniforms.upload(&mut self.uploads, MATERIAL_BYTES)?;
        self.storage.attributes.upload(&mut self.uploads, 0)?;
        self.storage.orders.upload(&mut self.uploads, 0)?;

        let (mut screen, route) = self.open_screen(target, background);
        let mut views = std::mem::take(&mut self.storage.views);
        let mut cleared_textures = Vec::new();
        for view in &views {
            let Some(texture) = &view.texture else {
                self.encode_view(view, &mut screen, causes);
                continue;
            };
            let clear = (!cleared_textures.contains(&texture.id)).then_some(Color::TRANSPARENT);
            cleared_textures.push(texture.id);
            let mut color =
                ColorTarget { view: texture.view.clone(), format: TEXTURE_FORMAT, clear };
            self.encode_view(view, &mut color, causes);
        }
        if screen.clear.is_some() {
            self.uploads.counts.clears += 1;
            self.uploads.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[color_attachment(&screen.view, screen.clear)],
                ..Default::default()
            });
        }
        self.close_screen(&screen, route, target, &views);
        views.clear();
        self.storage.views = views;
        self.storage.calls.clear();

        Ok(self.uploads.counts)
    }

    pub(super) fn attachment(
        &mut self,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> wgpu::TextureView {
        let create = || create_texture(self.uploads.device, size, format, 1, samples);
        self.storage.attachments.get((size, format, samples), create).clone()
    }

    pub(super) fn encode_view(
        &mut self,
        view: &RecordedView,
        color: &mut ColorTarget,
        causes: &mut Vec<Cause>,
    ) {
        let texture = color.view.texture();
        let size = [texture.width(), texture.height()];
        let samples = texture.sample_count();
        let depth = view.needs_depth.then(|| self.attachment(size, DEPTH_FORMAT, samples));
        let device = self.uploads.device;
        let counts = &mut self.uploads.counts;
        counts.clears += u32::from(color.clear.is_some());
        fn scratch<V>(value: V) -> Option<wgpu::Operations<V>> {
            Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(value),
                store: wgpu::StoreOp::Discard,
            })
        }
        let pass = self.uploads.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("twinpipe view"),
            color_attachments: &[color_attachment(&color.view, color.clear.take())],
            depth_stencil_attachment: depth.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: scratch(1.0),
                    stencil_ops: scratch(0),
                }
            }),
            ..Default::default()
        });
        let FrameStorage { bindings, uniforms, attributes, orders, calls, .. } = &mut *self.storage;
        let uniform_buffer = uniforms.gpu().expect("uploaded with room to spare");
        let has_depth = view.needs_depth;
        let depth_test_2d = view.setup.depth_test_2d;
        let mut encoder = PassEncoder {
            pass,
            device,
            format: PassFormat { color: color.format, samples, has_depth, depth_test_2d },
            viewport: view.setup.viewport,
            uniform_group: bindings.uniforms(device, uniform_buffer).clone(),
            uniform_buffer,
            attributes: attributes.gpu(),
            orders: orders.gpu(),
            bindings,
            previous: None,
        };
        for call in &calls[view.calls.clone()] {
            let hidden = self.inspection.draw_limit.is_some_and(|limit| counts.draw_calls >= limit);
            let Some(cause) = call.cause else {
                counts.clears += encoder.issue(call, hidden);
                continue;
            };
            let draws = encoder.issue(call, hidden);
            counts.draw_calls += draws;
            if let Work::Stream { quads, .. } = &call.work {
                counts.quads += quads.len() as u64;
            }
            if self.inspection.causes {
                let further = std::iter::repeat(Cause { reason: BreakReason::Custom, ..cause });
                causes.extend([cause].into_iter().chain(further).take(draws as usize));
            }
        }
    }
}

/// Issues calls, setting only the state that differs from the call before.
struct PassEncoder<'a> {
    pass: wgpu::RenderPass<'a>,
    device: &'a Device,
    format: PassFormat,
    viewport: [u32; 4],
    uniform_group: wgpu::BindGroup,
    uniform_buffer: &'a wgpu::Buffer,
    attributes: Option<&'a wgpu::Buffer>,
    orders: Option<&'a wgpu::Buffer>,
    bindings: &'a mut Bindings,
    /// `None` where the pass's state is unknown: at the start, and after a user's code.
    previous: Option<&'a Call>,
}

impl<'a> PassEncoder<'a> {
    /// Returns how many draws the call made. A hidden one is scissored away.
    fn issue(&mut self, call: &'a Call, hidden: bool) -> u32 {
        let previous = self.previous.replace(call);
        if previous.is_none() {
            let [x, y, width, height] = self.viewport;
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
                viewport: self.viewport,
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
            Work::Stream { buffers, indices, base, quads } => {
                let is_bound = matches!(previous, Some(Work::Stream { buffers: bound, base: at, .. })
                    if bound == buffers && at == base);
                if !is_bound {
                    // WebGL2 has no base vertex, so the buffers are bound from there instead.
                    let read = buffers.iter().zip(QUAD_BYTES);
                    let read = read.filter_map(|(buffer, bytes)| Some((buffer.as_ref()?, bytes)));
                    for (slot, (buffer, bytes)) in (0..).zip(read) {
                        self.pass.set_vertex_buffer(slot, buffer.slice(u64::from(*base) * bytes..));
                    }
                    self.pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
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
            Work::Custom { .. } => {}
        }
    }
}
