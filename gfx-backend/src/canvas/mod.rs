//! One frame: its draws are recorded, and then encoded into render passes.

mod bindings;
mod call;
mod custom;
mod draw;
mod encode;
mod light_map;
mod lights;
mod masks;
mod mesh;
mod pass_encoder;
mod pictures;
mod recording;
mod screen;
mod slots;
mod uniforms;
mod view;

pub(crate) use call::{QUAD_BYTES, Request, Work};
pub use custom::{CustomContext, CustomDraw};
pub use draw::{
    Appearance, BreakReason, Cause, DrawState, Emission, Light, MaskDraw, MaskFigure, MeshDraw,
    MeshInstance, ViewSetup,
};
pub use encode::FrameRecord;
pub use lights::{Lights, PlacedLight, PlacedShadow, SHADOW_DIRECTIONS, Sector};
pub use pictures::{MAX_PICTURE_PIXELS, PassRecord, Picture};
pub use recording::{Canvas, CanvasResources, Inspection};
pub(crate) use uniforms::TablesUniform;
