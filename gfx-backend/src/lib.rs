//! twinpipe's graphics layer. It knows textures, buffers, materials and draws, and no nodes or
//! files.
//!
//! Assets ([`Texture2D`], [`Geometry`], [`Material`]) belong to no device: each keeps its source
//! and makes a GPU copy on first use, so they survive a device loss. A frame is recorded on a
//! [`Canvas`], which counts every draw and every uploaded byte.

mod atlas;
mod canvas;
mod device;
mod edit_clock;
mod effect;
mod error;
mod index;
mod math;
mod pixels;
mod primitives;
pub mod records;
mod resources;
mod shaders;
mod stream;
mod tag;

pub use atlas::{Atlas, PackingRules, Placed};
pub use canvas::{
    Appearance, BreakReason, Canvas, CanvasResources, Cause, CustomContext, CustomDraw, DrawState,
    Emission, FrameRecord, Inspection, Light, Lights, MAX_PICTURE_PIXELS, MaskDraw, MaskFigure,
    MeshDraw, MeshInstance, PassRecord, Picture, PlacedLight, PlacedShadow, SHADOW_DIRECTIONS,
    Sector, ViewSetup,
};
#[doc(hidden)]
pub use device::block_on;
pub use device::{Device, DrawCounts, GpuTimer, Offscreen, SurfaceFrame, Target, WindowSurface};
#[doc(hidden)]
pub use edit_clock::EditTime;
pub use effect::{ColorMatrix, Composite, Effect, MAX_EFFECT_NUMBER, MAX_EFFECTS};
pub use error::Error;
pub use index::OwnerIndex;
pub use math::{Color, Eye, Rect, Tint, flattened, lift};
pub use pixels::{Filter, FramePolygon, Image, MAX_IMAGE_SIDE, Sampling, Wrap};
pub use primitives::{
    HalfPlane, Paint, Primitives, Quad, QuadForm, RoundedBox, Shading, Triangles, Vertex,
};
#[doc(hidden)]
pub use resources::TextureWatcher;
pub use resources::{Geometry, HostAlpha, MAX_VECTOR_SIDE, Material, Texture2D, VectorImage};
pub use shaders::{AttributeType, Blend, DepthMode, Shader, VertexFormat};
pub use stream::{PlainState, QuadState, StreamQuad, VertexRange, VertexStream};
pub use tag::Tag;
