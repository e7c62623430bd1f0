//! Records a frame's draws. They are encoded at the end, because every upload must come before
//! the render pass that needs it.

use std::sync::Arc;

use glam::Mat4;
use rustc_hash::FxHashMap;

use super::bindings::Bindings;
use super::call::{BoundMaterial, Call, Request, Work};
use super::lights::{PendingLights, ShadowMap};
use super::pictures::Pictures;
use super::uniforms::{DrawUniform, TablesUniform};
use super::view::{RecordedView, Stage, ViewIndex};
use crate::device::{FrameBuffer, FrameCache, Owned, Staging, Uploads};
use crate::resources::BoundTexture;
use crate::shaders::{Variant, VertexInput};
use crate::{
    Appearance, Blend, Cause, Color, CustomDraw, DepthMode, Device, DrawState, Error, Filter,
    PassRecord, Rect, Sampling, Texture2D, ViewSetup, lift,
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

impl Inspection {
    pub(super) fn alters_pixels(self) -> bool {
        self.tint_batches || self.draw_limit.is_some()
    }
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
    pub attachments: FrameCache<([u32; 2], wgpu::TextureFormat, u32), Owned<wgpu::TextureView>>,
    /// A second intermediate target, by size and format.
    pub over_white: FrameCache<([u32; 2], wgpu::TextureFormat), Owned<wgpu::TextureView>>,
    pub white: Texture2D,
    pub(super) pictures: Pictures,
    pub(super) shadow_map: Option<ShadowMap>,
    /// This frame's recording; kept for its allocations.
    pub uniforms: FrameBuffer,
    /// The copies of meshes, and the quads of pictures.
    pub attributes: FrameBuffer,
    /// The indices of meshes whose triangles were sorted.
    pub orders: FrameBuffer,
    pub views: Vec<RecordedView>,
    /// Empty lists for the views' calls.
    pub spare_calls: Vec<Vec<Call>>,
    pub slots: Vec<(BoundTexture, Sampling)>,
}

/// One frame being recorded.
pub struct Canvas<'a> {
    pub(crate) uploads: Uploads<'a>,
    pub(crate) storage: &'a mut FrameStorage,
    pub(crate) inspection: Inspection,
    pub(super) background: Option<Color>,
    /// The view that draws go to.
    pub(super) view_index: ViewIndex,
    /// How many cameras have begun, and how many calls there are.
    pub(super) cameras: usize,
    recorded: usize,
    pub(super) lights: Option<PendingLights>,
    pub(super) passes: Vec<PassRecord>,
    /// Those that the camera has used, by their keys.
    pub(super) materials: FxHashMap<u64, Arc<BoundMaterial>>,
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
            spare_calls: Vec::new(),
            pictures: Pictures::default(),
            shadow_map: None,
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
        self.storage.pictures.begin_frame(inspection.alters_pixels());
        let uploads = Uploads::new(&self.device, encoder, &mut self.staging);
        Canvas {
            uploads,
            storage: &mut self.storage,
            inspection,
            background: None,
            view_index: ViewIndex::default(),
            cameras: 0,
            recorded: 0,
            lights: None,
            passes: Vec::new(),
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

    /// Says what replaces all that the frame's target holds, before any camera begins.
    pub fn set_background(&mut self, background: Option<Color>) {
        self.background = background;
    }

    /// Starts a camera's draws, with empty depth and stencil.
    pub fn begin_view(&mut self, setup: &ViewSetup) -> Result<(), Error> {
        self.end_camera()?;
        self.materials.clear();
        self.cameras += 1;
        self.view_index = self.add_view(setup.clone(), self.turn(Stage::Camera, 0))?;
        self.push_flat_uniform();
        match setup.effects.is_empty() && !setup.is_pixel_art {
            true => self.clear_view(setup.clear)?,
            false => self.begin_camera_picture()?,
        }
        self.begin_lights()
    }

    pub(super) fn end_camera(&mut self) -> Result<(), Error> {
        self.end_camera_picture()?;
        self.end_lights()
    }

    /// Fills the current view with a colour, if one is given.
    pub(super) fn clear_view(&mut self, color: Option<Color>) -> Result<(), Error> {
        let Some(color) = color else { return Ok(()) };
        let mut uniform = DrawUniform::covering(Rect::EVERYTHING);
        uniform.tint = color.tint(1.0).to_vec4();
        self.record(Request { uniform: Some(uniform), ..Request::new(DrawState::default(), None) })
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

    /// The camera whose draws are being recorded or, inside a picture, what stands for it there.
    pub fn view(&self) -> &ViewSetup {
        &self.current().setup
    }

    pub(crate) fn record(&mut self, request: Request) -> Result<(), Error> {
        let Request { work, input, textures, material, blend, state, mut uniform, tables, cause } =
            request;
        let view = self.current();
        let highlight = self.inspection.tint_batches && input.is_surface();
        if uniform.is_none() && (state.plane.is_some() || highlight) {
            uniform = Some(DrawUniform::flat(view, state.plane.unwrap_or(&Mat4::IDENTITY)));
        }
        if let Some(uniform) = uniform.as_mut().filter(|_| highlight) {
            uniform.highlight = batch_color(self.recorded);
        }
        // What adds or takes away light has none fall on it.
        let takes_light = input.is_surface()
            && state.depth == DepthMode::Flat
            && matches!(blend, Blend::Alpha | Blend::Screen);
        let light_map =
            view.light_map.as_ref().filter(|_| takes_light).map(|map| map.texture.clone());
        let flat_uniform = view.flat_uniform;
        let uniform = uniform.map_or(flat_uniform, |uniform| self.push_uniform(&uniform));
        let material = material.map(|material| self.bind_material(material)).transpose()?;
        if let (Some(lights), Some(material)) = (&mut self.lights, &material) {
            lights.needs_directions |= material.program.uses_normal_map;
        }
        let slots = self.bind_slots(
            textures,
            material.is_some(),
            tables.map(|(_, data)| data),
            light_map.as_ref(),
        )?;
        let offsets = [uniform, tables.map_or(0, |(tables, _)| self.push_tables(tables))];

        self.recorded += 1;
        let view = self.current_mut();
        view.needs_depth |= state.depth != DepthMode::Flat
            || input == VertexInput::EnterMask
            || matches!(work, Work::Custom { .. });
        let cause = cause
            .map(|cause| Cause { reason: view.reason_for(&work).unwrap_or(cause.reason), ..cause });
        let variant = Variant {
            input,
            blend,
            dims: blend == Blend::Multiply && matches!(view.turn.stage, Stage::Pictures(_)),
            depth: state.depth,
            slots: slots.count,
            // Records say it for each quad.
            nearest: tables.is_none() && slots.sampling.filter == Filter::Nearest,
            highlight,
            is_lit: light_map.is_some(),
            program: material.as_ref().map(|material| material.program.fingerprint),
        };
        let stencil = state.stencil.saturating_sub(view.stencil_base);
        view.calls.push(Call {
            work,
            variant,
            slots: slots.group,
            material,
            offsets,
            stencil,
            cause,
        });
        Ok(())
    }

    pub(super) fn push_uniform(&mut self, uniform: &DrawUniform) -> u32 {
        self.storage.uniforms.push_uniform(bytemuck::bytes_of(uniform))
    }

    fn push_tables(&mut self, tables: &TablesUniform) -> u32 {
        self.last_tables.take_if(|(last, _)| last != tables);
        let push = || (*tables, self.storage.uniforms.push_uniform(bytemuck::bytes_of(tables)));
        self.last_tables.get_or_insert_with(push).1
    }
}

/// Hues a golden angle apart, so that neighbouring draws never look alike.
fn batch_color(index: usize) -> [u8; 4] {
    let hue = (index as f32 * 0.618_034).fract() * 6.0;
    let channel = |peak: f32| (2.0 - ((hue - peak + 9.0) % 6.0 - 3.0).abs()).clamp(0.15, 1.0);
    Color::from_vec4([channel(0.0), channel(2.0), channel(4.0), 1.0].into()).to_array()
}
