//! A draw as it is asked for, and as it waits to be encoded.

use std::ops::Range;
use std::sync::Arc;

use glam::Mat4;

use super::bindings::MaterialTextures;
use super::uniforms::{DrawUniform, TablesUniform};
use super::view::ViewIndex;
use crate::resources::{BoundTexture, WeakTexture};
use crate::shaders::{Frames, Program, Variant, VertexExtras, VertexInput};
use crate::{Blend, Cause, CustomDraw, DrawState, Material, Rect, Texture2D, Tint, Vertex};

/// What a quad takes in each buffer of a [`Work::Stream`].
pub(crate) const QUAD_BYTES: [u64; 3] = [
    size_of::<[Vertex; 4]>() as u64,
    size_of::<Frames>() as u64,
    size_of::<[VertexExtras; 4]>() as u64,
];

/// A draw as the modules that own geometry describe it.
pub(crate) struct Request<'a> {
    pub work: Work,
    pub input: VertexInput,
    /// One for each slot; a draw with none gets white.
    pub textures: &'a [&'a WeakTexture],
    pub material: Option<&'a Material>,
    pub blend: Blend,
    pub state: DrawState<'a>,
    /// `None` for content in the state's plane.
    pub uniform: Option<DrawUniform>,
    /// Where records are read from.
    pub tables: Option<(&'a TablesUniform, &'a BoundTexture)>,
    pub cause: Option<Cause>,
}

impl<'a> Request<'a> {
    /// A clear, until its fields say more.
    pub fn new(state: DrawState<'a>, cause: Option<Cause>) -> Self {
        Self {
            work: Work::Cover,
            input: VertexInput::Clear,
            textures: &[],
            material: None,
            blend: Blend::Alpha,
            state,
            uniform: None,
            tables: None,
            cause,
        }
    }
}

pub(crate) struct Call {
    pub work: Work,
    pub variant: Variant,
    pub slots: wgpu::BindGroup,
    pub material: Option<Arc<BoundMaterial>>,
    /// Of the draw's uniforms and of its tables.
    pub offsets: [u32; 2],
    pub stencil: u8,
    /// Absent for a clear or a step of an effect, which is not one of the scene's draws.
    pub cause: Option<Cause>,
}

pub(crate) enum Work {
    Records {
        instances: Range<u32>,
    },
    Stream {
        buffers: [Option<wgpu::Buffer>; 3],
        indices: wgpu::Buffer,
        format: wgpu::IndexFormat,
        base: u32,
        quads: Range<u32>,
    },
    Prebuilt {
        buffers: [wgpu::Buffer; 2],
        indices: u32,
        /// Their offset among the frame's orders, unless they are the geometry's own.
        order: Option<u32>,
        /// The offset of the first copy among the attributes, and how many there are.
        first_copy: u32,
        copies: u32,
    },
    Cover,
    Pictures {
        /// Among the view's.
        quads: Range<u32>,
        /// Those in its slots.
        textures: Vec<WeakTexture>,
        is_in_plane: bool,
    },
    /// No draw: it ends the pass, copies some of the target's pixels, and blurs them by some views.
    ReadBackdrop {
        area: Rect,
        copy: Texture2D,
        target: wgpu::TextureView,
        steps: Vec<ViewIndex>,
    },
    Custom {
        code: Arc<dyn CustomDraw>,
        clip_from_local: Box<Mat4>,
        tint: Tint,
    },
}

pub(crate) struct BoundMaterial {
    pub program: Arc<Program>,
    pub textures: MaterialTextures,
    pub offset: u32,
}
