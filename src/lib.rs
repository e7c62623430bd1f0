//! A scene-graph engine on wgpu, driven by either Cocos rendering architecture.
//!
//! A game builds a [`Scene`] of [`Node`]s, from code or from the files that [`Assets`] loads.
//! [`Game`] runs it in a window, and a [`Renderer`] draws it to an image or into a host's frame.
//! Either [`Pipeline`] gives the same picture; they differ in what a frame costs.
//!
#![cfg_attr(
    feature = "window",
    doc = concat!("```no_run\n", include_str!("../examples/hello_sprite.rs"), "```")
)]
//!
//! The manual is in the package's `docs` folder, and begins with `tutorial.md`.

// With no pipeline most code is unreachable, and warnings of that would bury the error below.
#![cfg_attr(not(any(feature = "flow", feature = "queue")), allow(unused))]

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
    Offscreen, Origin, Paint, Primitives, Quad, Rect, RoundedBox, Sampling, Shader, Target,
    Texture2D, Tint, Triangles, Vertex, VertexFormat, Wrap,
};
pub use {glam, wgpu};

/// All that a game needs.
pub mod prelude {
    pub use glam::{IVec2, Quat, Vec2, Vec3, ivec2, vec2, vec3};

    pub use crate::*;
}

/// Has the Rust blocks of the README and the manual compiled as doctests.
#[cfg(all(doctest, feature = "full"))]
mod manual {
    macro_rules! pages {
        ($($name:ident: $file:literal,)*) => {$(
            #[doc = include_str!($file)]
            mod $name {}
        )*};
    }

    pages! {
        readme: "../README.md",
        animation: "../docs/animation.md",
        atlases: "../docs/atlases.md",
        cocos: "../docs/cocos.md",
        embedding: "../docs/embedding.md",
        game_loop: "../docs/game-loop.md",
        measuring: "../docs/measuring.md",
        particles: "../docs/particles.md",
        pipelines: "../docs/pipelines.md",
        scene_format: "../docs/scene-format.md",
        scenes: "../docs/scenes.md",
        shapes: "../docs/shapes.md",
        text: "../docs/text.md",
        tile_maps: "../docs/tile-maps.md",
        tutorial: "../docs/tutorial.md",
    }
}
