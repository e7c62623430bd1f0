//! A scene-graph engine on wgpu, driven by either Cocos rendering architecture.

#[cfg(not(any(feature = "flow", feature = "queue")))]
compile_error!(
    "twinpipe needs a pipeline: enable its `flow` feature, its `queue` feature, or both"
);

mod assets;
mod choice;
mod compare;
mod error;
mod explain;
mod formats;
mod game;
mod preview;
mod renderer;
mod scene_file;

pub use assets::*;
pub use choice::{Mode, Pipeline};
pub use compare::*;
pub use error::{Error, FileError, Result};
pub use explain::*;
pub use formats::*;
pub use game::*;
pub use renderer::{Inspect, Renderer};
pub use scene_file::*;
pub use twinpipe_core::{Error as SceneError, *};
pub use twinpipe_gfx::{
    AttributeType, Blend, BreakReason, Color, CustomContext, CustomDraw, Device,
    Error as GraphicsError, Filter, Geometry, HostAlpha, Image, Light, MAX_IMAGE_SIDE, Material,
    Offscreen, Origin, Rect, Sampling, Shader, Target, Texture2D, Tint, VertexFormat, Wrap,
};
pub use {glam, wgpu};

/// All that a game needs.
pub mod prelude {
    pub use glam::{Quat, Vec2, Vec3, vec2, vec3};

    pub use crate::*;
}
