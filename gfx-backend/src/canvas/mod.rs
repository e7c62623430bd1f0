//! One frame: its draws are recorded, and then encoded into render passes.

mod bindings;
mod call;
mod custom;
mod draw;
mod encode;
mod mesh;
mod recording;
mod screen;
mod uniforms;

pub(crate) use call::{QUAD_BYTES, Request, Work};
pub use custom::{CustomContext, CustomDraw};
pub use draw::{
    Appearance, BreakReason, Cause, DrawState, Emission, Light, MaskDraw, MaskFigure, MeshDraw,
    MeshInstance, ViewSetup,
};
pub use recording::{Canvas, CanvasResources, Inspection};
pub(crate) use uniforms::TablesUniform;
