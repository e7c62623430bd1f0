//! twinpipe's graphics layer. It knows textures, buffers, materials and draws, and no nodes.
//!
//! Assets ([`Texture2D`], [`Geometry`], [`Material`]) belong to no device: each keeps its source
//! and makes a GPU copy on first use, so they survive a device loss. A frame is recorded on a
//! [`Canvas`], which counts every draw and every uploaded byte.

mod atlas;
mod bindings;
mod blit;
mod buffer;
mod cache;
mod canvas;
mod color;
mod custom;
mod device;
mod draw;
mod encode;
mod error;
mod geometry;
mod image;
mod material;
mod mipmap;
mod origin;
mod pipelines;
mod primitive;
mod quad;
mod quad_state;
pub mod records;
mod rect;
mod resident;
mod sampling;
mod shader;
mod surface;
mod target;
mod texture;
mod texture_log;
mod texture_store;
mod uniforms;
mod upload;
mod vertex_format;
mod vertex_stream;
mod wgsl;

pub use atlas::{Atlas, PackingRules, Placed};
pub use canvas::{Canvas, Inspection, Painter, ViewSetup};
pub use color::{Color, Tint};
pub use custom::{CustomContext, CustomDraw};
pub use device::Device;
pub use draw::{
    BreakReason, Cause, DepthMode, DrawCounts, DrawState, Light, MaskDraw, MaskFigure, MeshDraw,
    MeshInstance,
};
pub use error::Error;
pub use geometry::Geometry;
pub use image::{Image, MAX_IMAGE_SIDE};
pub use material::Material;
pub use origin::Origin;
pub use primitive::{Primitives, RoundedBox, Shading, Triangles, Vertex};
pub use quad::{Blend, Paint, Quad, QuadForm};
pub use quad_state::QuadState;
pub use rect::Rect;
pub use sampling::{Filter, Sampling, Wrap};
pub use shader::Shader;
pub use surface::{SurfaceFrame, WindowSurface};
pub use target::{Offscreen, Target};
pub use texture::{HostAlpha, Texture2D};
pub use uniforms::lift;
pub use vertex_format::{AttributeType, VertexFormat};
pub use vertex_stream::{Appearance, StreamQuad, VertexRange, VertexStream};
