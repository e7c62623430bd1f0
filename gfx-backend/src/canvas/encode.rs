//! Turns a recorded frame into render passes, and counts their draws.

use std::iter::Peekable;

use super::call::{Call, Work};
use super::pass_encoder::PassEncoder;
use super::recording::FrameStorage;
use super::screen::ColorTarget;
use super::view::{RecordedView, Stage, ViewIndex};
use crate::device::{TEXTURE_FORMAT, color_attachment, create_texture};
use crate::shaders::{DEPTH_FORMAT, MATERIAL_BYTES, PassFormat, VertexInput};
use crate::{BreakReason, Canvas, Cause, Color, DrawCounts, Error, PassRecord, Target};

/// What a frame did.
#[derive(Clone, Debug, Default)]
pub struct FrameRecord {
    /// What it issued.
    pub counts: DrawCounts,
    /// The cause of each counted draw, where the inspection asks for them.
    pub causes: Vec<Cause>,
    /// What it drew for effects and lights.
    pub passes: Vec<PassRecord>,
}

/// The depth and stencil of a row of passes into one target.
struct DepthTarget {
    view: wgpu::TextureView,
    is_begun: bool,
    /// Whether a later pass goes on with what an earlier one leaves.
    is_kept: bool,
}

impl DepthTarget {
    fn attachment(&mut self) -> wgpu::RenderPassDepthStencilAttachment<'_> {
        fn operations<V>(clear: Option<V>, is_kept: bool) -> Option<wgpu::Operations<V>> {
            let store = if is_kept { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard };
            Some(wgpu::Operations {
                load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
                store,
            })
        }
        let is_first = !std::mem::replace(&mut self.is_begun, true);
        wgpu::RenderPassDepthStencilAttachment {
            view: &self.view,
            depth_ops: operations(is_first.then_some(1.0), self.is_kept),
            stencil_ops: operations(is_first.then_some(0), self.is_kept),
        }
    }
}

impl Canvas<'_> {
    /// Encodes the frame.
    pub fn finish(mut self, target: Target) -> Result<FrameRecord, Error> {
        target.check()?;
        self.end_camera()?;
        let mut views = std::mem::take(&mut self.storage.views);
        for view in &mut views {
            view.quads_offset = self.storage.attributes.push(view.quads.iter().copied());
        }
        // A material's binding is of one size, whatever it holds.
        self.storage.uniforms.upload(&mut self.uploads, MATERIAL_BYTES)?;
        self.storage.attributes.upload(&mut self.uploads, 0)?;
        self.storage.orders.upload(&mut self.uploads, 0)?;

        let is_read = views.iter().any(|view| view.texture.is_none() && view.reads_backdrop());
        let (mut screen, route) = self.open_screen(target, is_read);
        let mut causes = Vec::new();
        let scheduled = (0..views.len()).map(ViewIndex::from_index);
        let scheduled = scheduled.filter(|view| views[*view].turn.stage != Stage::Backdrop);
        self.encode_in_turn(&views, scheduled.collect(), &mut screen, &mut causes);
        if screen.clear.is_some() {
            self.uploads.counts.clears += 1;
            self.uploads.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[color_attachment(&screen.view, screen.clear)],
                ..Default::default()
            });
        }
        self.close_screen(&screen, route, target, &views);
        self.storage.spare_calls.clear();
        for mut view in views.drain(..).rev() {
            view.calls.clear();
            self.storage.spare_calls.push(view.calls);
        }
        self.storage.views = views;
        self.storage.pictures.is_sound = !self.inspection.alters_pixels();
        Ok(FrameRecord {
            counts: self.uploads.counts,
            causes,
            passes: std::mem::take(&mut self.passes),
        })
    }

    pub(super) fn attachment(
        &mut self,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> wgpu::TextureView {
        let create = || create_texture(self.uploads.device, size, format, 1, samples);
        wgpu::TextureView::clone(self.storage.attachments.get((size, format, samples), create))
    }

    /// Encodes some of the frame's views by their turns. Those with no texture go to `screen`.
    pub(super) fn encode_in_turn(
        &mut self,
        views: &[RecordedView],
        mut chosen: Vec<ViewIndex>,
        screen: &mut ColorTarget,
        causes: &mut Vec<Cause>,
    ) {
        let key = |index: &ViewIndex| {
            (views[*index].turn, views[*index].texture.as_ref().map(|texture| texture.id))
        };
        chosen.sort_by_key(key);
        let mut cleared = Vec::new();
        for together in chosen.chunk_by(|a, b| key(a) == key(b)) {
            let RecordedView { texture: Some(texture), turn, .. } = &views[together[0]] else {
                self.encode_views(views, together, screen, causes);
                continue;
            };
            // A step replaces all its own pixels, and its page may hold pictures that are kept.
            let is_step = turn.step > 0 || turn.stage == Stage::Backdrop;
            let is_cleared = !is_step && !cleared.contains(&texture.id);
            cleared.extend(is_cleared.then_some(texture.id));
            let clear = is_cleared.then_some(Color::TRANSPARENT);
            let mut color =
                ColorTarget { view: texture.view.clone(), format: TEXTURE_FORMAT, clear };
            self.encode_views(views, together, &mut color, causes);
        }
    }

    /// Encodes views that share a target: as one pass, and one more after each read of a backdrop.
    fn encode_views(
        &mut self,
        views: &[RecordedView],
        together: &[ViewIndex],
        color: &mut ColorTarget,
        causes: &mut Vec<Cause>,
    ) {
        let together = together.iter().map(|index| &views[*index]);
        let texture = color.view.texture();
        let size = [texture.width(), texture.height()];
        let mut depth = together.clone().any(|view| view.needs_depth).then(|| DepthTarget {
            view: self.attachment(size, DEPTH_FORMAT, texture.sample_count()),
            is_begun: false,
            is_kept: together.clone().any(RecordedView::reads_backdrop),
        });
        let mut calls =
            together.flat_map(|view| view.calls.iter().map(move |call| (view, call))).peekable();
        self.encode_pass(&mut calls, color, depth.as_mut(), causes);
        while let Some((_, Call { work: Work::ReadBackdrop { area, target, steps, .. }, .. })) =
            calls.next()
        {
            self.uploads.copy_pixels(
                &color.view,
                target,
                area.to_array().map(|pixels| pixels as u32),
            );
            self.encode_in_turn(views, steps.clone(), color, causes);
            self.encode_pass(&mut calls, color, depth.as_mut(), causes);
        }
    }

    /// Takes calls up to the next that reads a backdrop.
    fn encode_pass<'v>(
        &mut self,
        calls: &mut Peekable<impl Iterator<Item = (&'v RecordedView, &'v Call)>>,
        color: &mut ColorTarget,
        depth: Option<&mut DepthTarget>,
        causes: &mut Vec<Cause>,
    ) {
        let device = self.uploads.device;
        let counts = &mut self.uploads.counts;
        counts.clears += u32::from(color.clear.is_some());
        let has_depth = depth.is_some();
        let pass = self.uploads.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("twinpipe view"),
            color_attachments: &[color_attachment(&color.view, color.clear.take())],
            depth_stencil_attachment: depth.map(DepthTarget::attachment),
            ..Default::default()
        });
        let Some(&(view, _)) = calls.peek() else { return };
        let FrameStorage { bindings, uniforms, attributes, orders, .. } = &mut *self.storage;
        let uniform_buffer = uniforms.gpu().expect("uploaded with room to spare");
        let samples = color.view.texture().sample_count();
        let mut encoder = PassEncoder {
            pass,
            device,
            format: PassFormat {
                color: color.format,
                samples,
                has_depth,
                depth_test_2d: view.setup.depth_test_2d,
            },
            view,
            uniform_group: bindings.uniforms(device, uniform_buffer).clone(),
            uniform_buffer,
            attributes: attributes.gpu(),
            orders: orders.gpu(),
            bindings,
            previous: None,
        };
        while let Some((view, call)) =
            calls.next_if(|(_, call)| !matches!(call.work, Work::ReadBackdrop { .. }))
        {
            let is_past_limit =
                self.inspection.draw_limit.is_some_and(|limit| counts.draw_calls >= limit);
            let Some(cause) = call.cause else {
                let is_clear = call.variant.input == VertexInput::Clear;
                counts.clears += u32::from(is_clear);
                encoder.issue(view, call, is_clear && is_past_limit);
                continue;
            };
            let draws = encoder.issue(view, call, is_past_limit);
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
