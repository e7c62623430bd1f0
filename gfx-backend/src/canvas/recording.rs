//! Records a frame's draws. They are encoded at the end, because every upload must come before
//! the render pass that needs it.

use std::sync::Arc;

use glam::Mat4;
use rustc_hash::FxHashMap;

use super::bindings::{Bindings, MaterialTextures};
use super::call::{BoundMaterial, Call, RecordedView, Request, Work};
use super::uniforms::{DrawUniform, TablesUniform};
use crate::device::{FrameBuffer, FrameCache, Staging, Uploads};
use crate::resources::{BoundTexture, WeakTexture};
use crate::shaders::{MATERIAL_BYTES, Variant, VertexInput, record_slots};
use crate::{
    Appearance, BreakReason, Cause, Color, CustomDraw, DepthMode, Device, DrawState, Error, Filter,
    MaskDraw, MaskFigure, Material, Rect, Sampling, Texture2D, ViewSetup, lift,
};

/// Ways of looking into a frame. All are off by default, and then cost nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inspection {
    /// Keep the cause of each draw.
    pub causes: bool,
    /// Tint each draw with a colour of its own.
    pub tint_batches: bool,
    /// Show only this many draws; the rest are still counted.
    pub draw_limit: Option<u32>,
}

/// What a renderer keeps on its device from frame to frame.
pub struct CanvasResources {
    device: Device,
    staging: Staging,
    storage: FrameStorage,
}

/// The caches and buffers that each frame reuses.
pub(crate) struct FrameStorage {
    pub bindings: Bindings,
    /// Depth buffers and intermediate colour targets, by size, format and sample count.
    pub attachments: FrameCache<([u32; 2], wgpu::TextureFormat, u32), wgpu::TextureView>,
    /// A second intermediate target, by size and format.
    pub over_white: FrameCache<([u32; 2], wgpu::TextureFormat), wgpu::TextureView>,
    white: Texture2D,
    /// This frame's recording; kept for its allocations.
    pub uniforms: FrameBuffer,
    /// The copies of meshes.
    pub attributes: FrameBuffer,
    /// The indices of meshes whose triangles were sorted.
    pub orders: FrameBuffer,
    pub views: Vec<RecordedView>,
    pub calls: Vec<Call>,
    slots: Vec<(BoundTexture, Sampling)>,
}

/// One frame being recorded.
pub struct Canvas<'a> {
    pub(crate) uploads: Uploads<'a>,
    pub(crate) storage: &'a mut FrameStorage,
    pub(crate) inspection: Inspection,
    /// The offset of the view's uniforms for 2D content in the world's own plane.
    flat_uniform: u32,
    /// Those that the view has used, by their keys.
    materials: FxHashMap<u64, Arc<BoundMaterial>>,
    /// The last tables, and their offset among the uniforms.
    last_tables: Option<(TablesUniform, u32)>,
}

impl CanvasResources {
    /// For drawing on `device`.
    pub fn new(device: &Device) -> Self {
        let storage = FrameStorage {
            bindings: Bindings::new(),
            attachments: FrameCache::new(4),
            over_white: FrameCache::new(4),
            white: Texture2D::solid(Color::WHITE),
            uniforms: FrameBuffer::new("draw uniforms", wgpu::BufferUsages::UNIFORM),
            attributes: FrameBuffer::new("attributes", wgpu::BufferUsages::VERTEX),
            orders: FrameBuffer::new("sorted triangles", wgpu::BufferUsages::INDEX),
            views: Vec::new(),
            calls: Vec::new(),
            slots: Vec::new(),
        };
        Self { device: device.clone(), staging: Staging::new(device), storage }
    }

    /// The device.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Starts a frame. The encoder must be submitted even if the frame ends in an error, because
    /// it carries uploads that later frames rely on.
    pub fn begin<'a>(
        &'a mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        inspection: Inspection,
    ) -> Canvas<'a> {
        // Caches age here and not at the end, which a frame that fails does not reach.
        self.storage.bindings.end_frame();
        self.storage.attachments.end_frame();
        self.storage.over_white.end_frame();
        self.storage.uniforms.clear();
        self.storage.attributes.clear();
        self.storage.orders.clear();
        self.storage.views.clear();
        self.storage.calls.clear();
        let uploads = Uploads::new(&self.device, encoder, &mut self.staging);
        Canvas {
            uploads,
            storage: &mut self.storage,
            inspection,
            flat_uniform: 0,
            materials: FxHashMap::default(),
            last_tables: None,
        }
    }
}

impl Canvas<'_> {
    /// Adds to the frame's count of quads. A list knows how many it holds, and its draws do not.
    pub fn count_quads(&mut self, quads: usize) {
        self.uploads.counts.quads += quads as u64;
    }

    /// Starts a camera's draws, with empty depth and stencil.
    pub fn begin_view(&mut self, setup: &ViewSetup) -> Result<(), Error> {
        let texture = setup.texture.as_ref().map(|t| self.uploads.texture(t)).transpose()?;
        self.materials.clear();
        self.flat_uniform = self.push_uniform(&DrawUniform::flat(setup, &Mat4::IDENTITY));
        let calls = self.storage.calls.len()..self.storage.calls.len();
        let needs_depth = setup.depth_test_2d;
        self.storage.views.push(RecordedView { setup: setup.clone(), texture, calls, needs_depth });
        let Some(color) = setup.clear else { return Ok(()) };
        let mut uniform = DrawUniform::covering(Rect::EVERYTHING);
        uniform.tint = color.tint(1.0).to_vec4();
        self.record(Request { uniform: Some(uniform), ..Request::new(DrawState::default(), None) })
    }

    /// Raises the stencil inside a mask. `state` is the one outside it.
    pub fn enter_mask(
        &mut self,
        mask: &MaskDraw,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        let image = match mask.figure {
            MaskFigure::Image(_, texture, _) => texture.downgrade(),
            _ => WeakTexture::default(),
        };
        let request = self.cover_mask(mask, state, cause);
        self.record(Request { input: VertexInput::EnterMask, textures: &[&image], ..request })
    }

    /// Lowers the stencil again. `state` is the one outside the mask.
    pub fn leave_mask(
        &mut self,
        mask: &MaskDraw,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        let inside = DrawState { stencil: state.stencil + 1, ..state };
        self.record(Request {
            input: VertexInput::LeaveMask,
            ..self.cover_mask(mask, inside, cause)
        })
    }

    fn cover_mask(&self, mask: &MaskDraw, state: DrawState, cause: Cause) -> Request<'static> {
        let uniform = DrawUniform::mask(self.view(), state.plane.unwrap_or(&Mat4::IDENTITY), mask);
        let state = DrawState { stencil: state.stencil, ..DrawState::default() };
        Request { uniform: Some(uniform), ..Request::new(state, Some(cause)) }
    }

    /// Calls a user's code with the render pass.
    pub fn draw_custom(
        &mut self,
        code: &Arc<dyn CustomDraw>,
        appearance: &Appearance,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        let world = *state.plane.unwrap_or(&Mat4::IDENTITY) * lift(&appearance.world);
        let clip_from_local = Box::new(self.view().clip_from(&world).as_mat4());
        let work = Work::Custom { code: code.clone(), clip_from_local, tint: appearance.tint };
        let input = VertexInput::Stream { has_extras: false };
        self.record(Request { work, input, ..Request::new(state, Some(cause)) })
    }

    /// The camera whose draws are being recorded.
    pub fn view(&self) -> &ViewSetup {
        &self.storage.views.last().expect("a view begins before its draws").setup
    }

    pub(crate) fn record(&mut self, request: Request) -> Result<(), Error> {
        let Request { work, input, textures, material, blend, state, mut uniform, tables, cause } =
            request;
        let highlight = self.inspection.tint_batches && !matches!(work, Work::Cover);
        if uniform.is_none() && (state.plane.is_some() || highlight) {
            uniform = Some(DrawUniform::flat(self.view(), state.plane.unwrap_or(&Mat4::IDENTITY)));
        }
        if let Some(uniform) = uniform.as_mut().filter(|_| highlight) {
            uniform.highlight = batch_color(self.storage.calls.len());
        }
        let uniform = uniform.map_or(self.flat_uniform, |uniform| self.push_uniform(&uniform));
        let material = material.map(|material| self.bind_material(material)).transpose()?;
        // Few sizes, so that few variants are compiled.
        let slot_count = match textures.len() {
            0..=1 => 1,
            2..=4 => 4,
            _ => record_slots(material.is_some()),
        };
        let (slots, sampling) =
            self.bind_slots(textures, slot_count, tables.map(|(_, data)| data))?;
        let offsets = [uniform, tables.map_or(0, |(tables, _)| self.push_tables(tables))];

        let view = self.storage.views.last_mut().expect("a view begins before its draws");
        view.needs_depth |= state.depth != DepthMode::Flat
            || input == VertexInput::EnterMask
            || matches!(work, Work::Custom { .. });
        let is_first = view.calls.len() == usize::from(view.setup.clear.is_some());
        let cause =
            cause.map(|c| if is_first { Cause { reason: BreakReason::Camera, ..c } } else { c });
        view.calls.end += 1;
        let variant = Variant {
            input,
            blend,
            depth: state.depth,
            slots: slot_count,
            // Records say it for each quad.
            nearest: tables.is_none() && sampling.filter == Filter::Nearest,
            highlight,
            program: material.as_ref().map(|material| material.program.fingerprint),
        };
        let stencil = state.stencil;
        self.storage.calls.push(Call { work, variant, slots, material, offsets, stencil, cause });
        Ok(())
    }

    fn push_uniform(&mut self, uniform: &DrawUniform) -> u32 {
        self.storage.uniforms.push_uniform(bytemuck::bytes_of(uniform))
    }

    fn push_tables(&mut self, tables: &TablesUniform) -> u32 {
        self.last_tables.take_if(|(last, _)| last != tables);
        let push = || (*tables, self.storage.uniforms.push_uniform(bytemuck::bytes_of(tables)));
        self.last_tables.get_or_insert_with(push).1
    }

    /// Returns the first slot's sampling too.
    fn bind_slots(
        &mut self,
        textures: &[&WeakTexture],
        count: usize,
        records: Option<&BoundTexture>,
    ) -> Result<(wgpu::BindGroup, Sampling), Error> {
        self.storage.slots.clear();
        for slot in 0..count {
            // Only something invisible can name the texture that is being drawn into.
            let texture = textures.get(slot).and_then(|texture| texture.upgrade());
            let texture = texture.filter(|texture| Some(texture) != self.view().texture.as_ref());
            let texture = texture.as_ref().unwrap_or(&self.storage.white);
            self.storage.slots.push((self.uploads.texture(texture)?, texture.sampling()));
        }
        let sampling = self.storage.slots[0].1;
        let group =
            self.storage.bindings.slots(self.uploads.device, &self.storage.slots, records).clone();
        self.storage.slots.clear();
        Ok((group, sampling))
    }

    fn bind_material(&mut self, material: &Material) -> Result<Arc<BoundMaterial>, Error> {
        if let Some(bound) = self.materials.get(&material.key()) {
            return Ok(bound.clone());
        }
        let program = material.shader().program();
        let white = (self.uploads.texture(&self.storage.white)?, Sampling::default());
        let mut textures: MaterialTextures = std::array::from_fn(|_| white.clone());
        let mut block = [0.0_f32; MATERIAL_BYTES / 4];
        material.with_values(|numbers, extra| {
            for uniform in &program.uniforms {
                let numbers = numbers.get(&uniform.name).into_iter().flatten();
                let place = &mut block[uniform.offset / 4..][..uniform.floats];
                place.iter_mut().zip(numbers).for_each(|(place, number)| *place = *number);
            }
            for (name, place) in &program.textures {
                // As in `bind_slots`: only something invisible can name the texture being drawn.
                let readable =
                    |texture: &&Texture2D| Some(*texture) != self.view().texture.as_ref();
                let Some(texture) = extra.get(name).filter(readable) else { continue };
                textures[*place] = (self.uploads.texture(texture)?, texture.sampling());
            }
            Ok::<_, Error>(())
        })?;
        let used = program.uniforms.last().map_or(0, |last| last.offset + last.floats * 4);
        let offset = self.storage.uniforms.push_uniform(bytemuck::cast_slice(&block[..used / 4]));
        let bound = Arc::new(BoundMaterial { program, textures, offset });
        self.materials.insert(material.key(), bound.clone());
        Ok(bound)
    }
}

/// Hues a golden angle apart, so that neighbouring draws never look alike.
fn batch_color(index: usize) -> [u8; 4] {
    let hue = (index as f32 * 0.618_034).fract() * 6.0;
    let channel = |peak: f32| (2.0 - ((hue - peak + 9.0) % 6.0 - 3.0).abs()).clamp(0.15, 1.0);
    Color::from_vec4([channel(0.0), channel(2.0), channel(4.0), 1.0].into()).to_array()
}
