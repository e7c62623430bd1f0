//! Records a frame's draws. They are encoded at the end, because every upload must come before
//! the render pass that needs it.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{Affine2, Mat4};

use crate::bindings::{Bindings, MaterialTextures};
use crate::buffer::MirroredBuffer;
use crate::cache::FrameCache;
use crate::pipelines::{Feed, Variant};
use crate::shader::{MATERIAL_BYTES, Program};
use crate::texture_store::BoundTexture;
use crate::uniforms::{CLIPS_PER_PAGE, DrawUniform, UNIFORM_ALIGNMENT, lift};
use crate::upload::{Staging, Uploads};
use crate::{
    BreakReason, Cause, Color, CustomDraw, DepthMode, Device, Error, Filter, Light, MaskDraw,
    MaskFigure, Material, MeshDraw, QuadState, Rect, Sampling, Stage, Texture2D, Tint,
};

/// One camera's share of a frame.
#[derive(Clone, Debug)]
pub struct ViewSetup {
    /// The texture to draw into, or `None` for the frame's target.
    pub texture: Option<Texture2D>,
    /// In pixels: x, y from the top left, width and height. Inside the target, and not empty.
    pub viewport: [u32; 4],
    /// Takes the world to clip space.
    pub clip_from_world: Mat4,
    /// What the viewport is filled with first.
    pub clear: Option<Color>,
    /// Whether 2D content tests and writes depth.
    pub depth_test_2d: bool,
    /// For lit meshes.
    pub light: Light,
}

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
pub struct Painter {
    device: Device,
    staging: Staging,
    kept: Kept,
}

pub(crate) struct Kept {
    pub bindings: Bindings,
    /// Depth buffers and stand-in colour targets, by size, format and sample count.
    pub attachments: FrameCache<([u32; 2], wgpu::TextureFormat, u32), wgpu::TextureView>,
    pub uniforms: MirroredBuffer<u32>,
    pub clips: MirroredBuffer<Rect>,
    white: Texture2D,
    /// This frame's recording; kept for its allocations.
    pub arena: Vec<u32>,
    pub views: Vec<RecordedView>,
    pub calls: Vec<Call>,
    slots: Vec<BoundTexture>,
}

pub(crate) struct RecordedView {
    pub setup: ViewSetup,
    pub texture: Option<BoundTexture>,
    pub calls: Range<usize>,
    pub needs_depth: bool,
}

pub(crate) struct Call {
    pub work: Work,
    pub variant: Variant,
    pub slots: wgpu::BindGroup,
    pub material: Option<Arc<BoundMaterial>>,
    /// Of the draw's uniforms and of its page of clips.
    pub offsets: [u32; 2],
    pub stencil: u8,
    /// Absent for a clear, which is not one of the scene's draws.
    pub cause: Option<Cause>,
}

pub(crate) enum Work {
    Instances {
        buffers: [Option<wgpu::Buffer>; 5],
        quads: Range<u32>,
    },
    Stream {
        buffers: [Option<wgpu::Buffer>; 2],
        indices: wgpu::Buffer,
        base: u32,
        quads: Range<u32>,
    },
    Prebuilt {
        buffers: [wgpu::Buffer; 2],
        indices: u32,
    },
    Cover,
    Custom {
        code: Arc<dyn CustomDraw>,
        clip_from_local: Box<Mat4>,
        tint: Tint,
    },
}

pub(crate) struct BoundMaterial {
    key: u64,
    pub program: Arc<Program>,
    pub textures: MaterialTextures,
    pub offset: u32,
}

/// One frame being recorded.
pub struct Canvas<'a> {
    pub(crate) uploads: Uploads<'a>,
    pub(crate) kept: &'a mut Kept,
    pub(crate) inspection: Inspection,
    /// The offset of the view's uniforms for 2D content in the world's own plane.
    flat_uniform: u32,
    last_material: Option<Arc<BoundMaterial>>,
}

/// A draw as the modules that own geometry describe it.
pub(crate) struct Request<'a> {
    pub work: Work,
    pub feed: Feed,
    pub state: &'a QuadState,
    pub stage: Stage<'a>,
    /// `None` for 2D content in the stage's plane.
    pub uniform: Option<DrawUniform>,
    pub clip_page: u32,
    pub cause: Option<Cause>,
}

impl Painter {
    /// For drawing on `device`.
    pub fn new(device: &Device) -> Self {
        let uniform = wgpu::BufferUsages::UNIFORM;
        let (arena, views, calls, slots) = Default::default();
        let kept = Kept {
            bindings: Bindings::new(),
            attachments: FrameCache::new(4),
            uniforms: MirroredBuffer::new("draw uniforms", uniform),
            clips: MirroredBuffer::new("clips", uniform),
            white: Texture2D::solid(Color::WHITE),
            arena,
            views,
            calls,
            slots,
        };
        Self { device: device.clone(), staging: Staging::new(device), kept }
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
        self.kept.bindings.end_frame();
        self.kept.attachments.end_frame();
        self.kept.arena.clear();
        self.kept.views.clear();
        self.kept.calls.clear();
        let uploads = Uploads::new(&self.device, encoder, &mut self.staging);
        Canvas { uploads, kept: &mut self.kept, inspection, flat_uniform: 0, last_material: None }
    }
}

impl Canvas<'_> {
    /// Whether the causes of draws are wanted, so that finding their owners is worth the time.
    pub fn records_causes(&self) -> bool {
        self.inspection.causes
    }

    /// Sets the rectangles that instanced quads are clipped to, by index.
    pub fn set_clips(&mut self, clips: &[Rect]) {
        self.kept.clips.assign(clips);
    }

    /// Starts a camera's draws, with empty depth and stencil.
    pub fn begin_view(&mut self, setup: &ViewSetup) -> Result<(), Error> {
        let texture = setup.texture.as_ref().map(|t| self.uploads.texture(t)).transpose()?;
        self.last_material = None;
        self.flat_uniform = self.push_uniform(&DrawUniform::flat(setup, &Mat4::IDENTITY));
        let (calls, needs_depth) =
            (self.kept.calls.len()..self.kept.calls.len(), setup.depth_test_2d);
        self.kept.views.push(RecordedView { setup: setup.clone(), texture, calls, needs_depth });
        let Some(color) = setup.clear else { return Ok(()) };
        let mut uniform = DrawUniform::covering(Rect::EVERYTHING);
        uniform.tint = color.tint(1.0).to_vec4();
        self.cover(Feed::Clear, uniform, &QuadState::default(), 0, None)
    }

    /// Draws prebuilt geometry.
    pub fn draw_mesh(&mut self, mesh: &MeshDraw, stage: Stage, cause: Cause) -> Result<(), Error> {
        let indices = mesh.geometry.indices().len() as u32;
        if indices == 0 {
            return Ok(());
        }
        let plane = stage.plane.unwrap_or(&Mat4::IDENTITY);
        let is_solid = stage.depth != DepthMode::Flat;
        let feed = Feed::Prebuilt {
            format: mesh.geometry.format().clone(),
            lit: mesh.lit,
            cutoff: mesh.alpha_cutoff > 0.0,
            mirrored: is_solid && plane.determinant() * mesh.world.matrix2.determinant() < 0.0,
        };
        let work = Work::Prebuilt { buffers: mesh.geometry.buffers(&mut self.uploads)?, indices };
        let uniform = Some(DrawUniform::mesh(self.view(), plane, mesh));
        let (state, cause) = (&QuadState::of(&mesh.paint), Some(cause));
        self.record(Request { work, feed, state, stage, uniform, clip_page: 0, cause })
    }

    /// Raises the stencil inside a mask. `stage` is the one outside it.
    pub fn enter_mask(&mut self, mask: &MaskDraw, stage: Stage, cause: Cause) -> Result<(), Error> {
        let state = match mask.figure {
            MaskFigure::Image(_, texture, _) => {
                QuadState::of(&crate::Paint::new(texture, Default::default()))
            }
            _ => QuadState::default(),
        };
        let uniform = DrawUniform::mask(self.view(), stage.plane.unwrap_or(&Mat4::IDENTITY), mask);
        self.cover(Feed::EnterMask, uniform, &state, stage.stencil, Some(cause))
    }

    /// Lowers the stencil again. `stage` is the one outside the mask.
    pub fn leave_mask(&mut self, mask: &MaskDraw, stage: Stage, cause: Cause) -> Result<(), Error> {
        let uniform = DrawUniform::mask(self.view(), stage.plane.unwrap_or(&Mat4::IDENTITY), mask);
        self.cover(Feed::LeaveMask, uniform, &QuadState::default(), stage.stencil + 1, Some(cause))
    }

    /// Calls a user's code with the render pass.
    pub fn draw_custom(
        &mut self,
        code: &Arc<dyn CustomDraw>,
        (world, tint): (Affine2, Tint),
        stage: Stage,
        cause: Cause,
    ) -> Result<(), Error> {
        let world = *stage.plane.unwrap_or(&Mat4::IDENTITY) * lift(&world);
        let clip_from_local = Box::new(self.view().clip_from_world * world);
        let work = Work::Custom { code: code.clone(), clip_from_local, tint };
        let (feed, state, cause) = (Feed::Stream, &QuadState::default(), Some(cause));
        self.record(Request { work, feed, state, stage, uniform: None, clip_page: 0, cause })
    }

    fn cover(
        &mut self,
        feed: Feed,
        uniform: DrawUniform,
        state: &QuadState,
        stencil: u8,
        cause: Option<Cause>,
    ) -> Result<(), Error> {
        let (stage, uniform) = (Stage { stencil, ..Stage::default() }, Some(uniform));
        self.record(Request { work: Work::Cover, feed, state, stage, uniform, clip_page: 0, cause })
    }

    fn view(&self) -> &ViewSetup {
        &self.kept.views.last().expect("a view begins before its draws").setup
    }

    pub(crate) fn record(&mut self, request: Request) -> Result<(), Error> {
        let Request { work, feed, state, stage, mut uniform, clip_page, cause } = request;
        let highlight = self.inspection.tint_batches && !matches!(work, Work::Cover);
        if uniform.is_none() && (stage.plane.is_some() || highlight) {
            uniform = Some(DrawUniform::flat(self.view(), stage.plane.unwrap_or(&Mat4::IDENTITY)));
        }
        if let Some(uniform) = uniform.as_mut().filter(|_| highlight) {
            uniform.highlight = batch_color(self.kept.calls.len());
        }
        let uniform = uniform.map_or(self.flat_uniform, |uniform| self.push_uniform(&uniform));
        let material = state.material.as_ref().map(|m| self.bind_material(m)).transpose()?;
        let slots = self.bind_slots(state)?;

        let view = self.kept.views.last_mut().expect("a view begins before its draws");
        view.needs_depth |= stage.depth != DepthMode::Flat
            || feed == Feed::EnterMask
            || matches!(work, Work::Custom { .. });
        let is_first = view.calls.len() == usize::from(view.setup.clear.is_some());
        let cause =
            cause.map(|c| if is_first { Cause { reason: BreakReason::Camera, ..c } } else { c });
        view.calls.end += 1;
        let variant = Variant {
            feed,
            blend: state.blend,
            depth: stage.depth,
            slots: state.shader_slots(),
            nearest: state.sampling.filter == Filter::Nearest,
            highlight,
            program: material.as_ref().map(|material| material.program.fingerprint),
        };
        let offsets = [uniform, clip_page * (CLIPS_PER_PAGE * size_of::<Rect>()) as u32];
        let stencil = stage.stencil;
        self.kept.calls.push(Call { work, variant, slots, material, offsets, stencil, cause });
        Ok(())
    }

    fn push_uniform(&mut self, uniform: &DrawUniform) -> u32 {
        const { assert!(size_of::<DrawUniform>() == UNIFORM_ALIGNMENT) };
        let offset = self.kept.arena.len() * 4;
        self.kept.arena.extend(bytemuck::cast_slice::<_, u32>(std::slice::from_ref(uniform)));
        offset as u32
    }

    fn bind_slots(&mut self, state: &QuadState) -> Result<wgpu::BindGroup, Error> {
        let mut named = state.slots();
        self.kept.slots.clear();
        for _ in 0..state.shader_slots() {
            // A kept draw may still name a texture that none of its quads use any more.
            let texture = named.next().and_then(|slot| slot.upgrade());
            let texture = texture.filter(|texture| Some(texture) != self.view().texture.as_ref());
            let bound = self.uploads.texture(texture.as_ref().unwrap_or(&self.kept.white))?;
            self.kept.slots.push(bound);
        }
        let group = self.kept.bindings.slots(self.uploads.device, &self.kept.slots, state.sampling);
        self.kept.slots.clear();
        Ok(group.clone())
    }

    fn bind_material(&mut self, material: &Material) -> Result<Arc<BoundMaterial>, Error> {
        if let Some(last) = self.last_material.as_ref().filter(|last| last.key == material.key()) {
            return Ok(last.clone());
        }
        let program = material.shader().program();
        let white = (self.uploads.texture(&self.kept.white)?, Sampling::default());
        let mut textures: MaterialTextures = std::array::from_fn(|_| white.clone());
        let mut block = <[f32; MATERIAL_BYTES / 4]>::zeroed();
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
        let offset = self.kept.arena.len() as u32 * 4;
        let floats = &block[..used.next_multiple_of(UNIFORM_ALIGNMENT) / 4];
        self.kept.arena.extend(floats.iter().map(|float| float.to_bits()));
        let bound = BoundMaterial { key: material.key(), program, textures, offset };
        Ok(self.last_material.insert(Arc::new(bound)).clone())
    }
}

/// Hues a golden angle apart, so that neighbouring draws never look alike.
fn batch_color(index: usize) -> [u8; 4] {
    let hue = (index as f32 * 0.618_034).fract() * 6.0;
    let channel = |peak: f32| (2.0 - ((hue - peak + 9.0) % 6.0 - 3.0).abs()).clamp(0.15, 1.0);
    Color::from_vec4([channel(0.0), channel(2.0), channel(4.0), 1.0].into()).to_array()
}
