//! WGSL, and the render pipelines that are compiled from it.

mod attributes;
mod blit;
mod compose;
mod layouts;
mod picture;
mod pipelines;
mod portable;
mod shader;
mod state;
mod variant;
mod vertex_format;

pub(crate) use attributes::{Frames, MeshRecord, VertexExtras};
pub(crate) use blit::{BlitKind, Blitter, Conversion, stores_linear_light};
pub(crate) use layouts::{MATERIAL_BYTES, MATERIAL_TEXTURES, create_group, record_slots};
pub(crate) use picture::{PictureOp, PictureQuad, PictureSource};
pub(crate) use pipelines::{PipelineSpec, Pipelines, create_pipeline};
pub use shader::Shader;
pub(crate) use shader::{Program, fingerprint};
pub use state::{Blend, DepthMode};
pub(crate) use variant::{DEPTH_FORMAT, PassFormat, Variant, VertexInput};
pub use vertex_format::{AttributeType, VertexFormat};
