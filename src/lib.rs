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
//! A game needs only the [`prelude`]. [`drawable`] and [`pipeline`] are for extending the engine,
//! [`measure`] compares pipelines, and [`limits`] says what is too large.
//!
//! The manual is in the package's `docs` folder, and begins with `tutorial.md`.

// With no pipeline most code is unreachable, and warnings of that would bury the error below.
#![cfg_attr(not(any(feature = "flow", feature = "queue")), allow(unused))]

#[cfg(not(any(feature = "flow", feature = "queue")))]
compile_error!(
    "twinpipe needs a pipeline: enable its `flow` feature, its `queue` feature, or both"
);

mod choice;
#[cfg(feature = "measure")]
mod explain;
mod game;
pub mod limits;
#[cfg(feature = "measure")]
pub mod measure;
pub mod prelude;
mod renderer;
#[cfg(any(feature = "measure", feature = "text"))]
mod units;

pub use choice::{CustomPipeline, Mode, Pipeline};
#[cfg(feature = "measure")]
pub use explain::{BreakCause, Explanation, Saving, explain};
pub use game::{
    Context, Game, GameLoop, Gamepad, GamepadAxis, GamepadButton, Input, InputButton, InputEvent,
    Key, Logic, MouseButton, Preedit, Touch, TouchPhase, Transition, WindowSettings,
};
#[cfg(feature = "measure")]
pub use measure::compare;
pub use renderer::{Inspect, Renderer};
#[cfg(feature = "saves")]
pub use twinpipe_assets::SavedGame;
#[cfg(feature = "atlas")]
pub use twinpipe_assets::SpriteSheet;
#[cfg(feature = "schema")]
pub use twinpipe_assets::scene_schema;
pub use twinpipe_assets::{
    Asset, Assets, Error, FileError, Handle, HasOrigin, ImageFile, Loading, Origin, Result,
    embed_folder, folder, preload, write_atomically,
};
#[cfg(feature = "tiled")]
pub use twinpipe_assets::{MapInfo, MapLayer, MapLayerKind, TileMap};
#[cfg(feature = "scene-files")]
pub use twinpipe_assets::{SCENE_VERSION, SceneAssets, load_scene, save_scene};
#[cfg(feature = "audio-offline")]
pub use twinpipe_audio::{Audio, Error as SoundError, Play, RECORDING_RATE, Sound, SoundId};
#[cfg(feature = "content")]
pub use twinpipe_content::{
    BitmapFont, BitmapFontData, BitmapGlyph, BitmapLabel, Class, Emitter, EmitterSettings,
    GravityMotion, MapObject, MapOutline, MapProperties, MapProperty, MapShape, MapText,
    ParticleMotion, ParticleSpace, RadiusMotion, SheetLayout, Stagger, TextAlign, TextLine,
    TextShadow, TextStyle, Tile, TileFit, TileFlip, TileGrid, TileLayer, TileOrder,
    TileOrientation, TileStyle, TileType, Tileset, Trail, TrailSettings, Varied, VerticalAlign,
};
#[cfg(feature = "shapes")]
pub use twinpipe_content::{
    Figure, FillRule, LineCap, LineJoin, PathStep, Shape, ShapePath, Stroke,
};
#[cfg(feature = "text")]
pub use twinpipe_content::{Font, Label, MapLabel, Markup, Span, TextOutline};
#[cfg(feature = "skeletons")]
pub use twinpipe_content::{Playback, Skeleton, SkeletonSettings, SlotPose, rig, rig::Rig};
pub use twinpipe_core::{
    Action, ActionError, ActionId, Attachments, BatchItem, Batching, Break, Callback,
    CallbackError, Camera, CameraProperty, Clip, Curve, Custom, Drawable, DrawableType, Ease,
    Error as SceneError, EventDetails, Fill, Fit, Follow, FrameLayout, FrameStats, HasSettings,
    InitialActions, Keyframe, Lerp, Light2D, Lighting, Mask, MaskShape, Mesh, Mesh2D, MeshPart,
    MotionPath, NamedEvent, Node, NodeId, NodeMut, NodeName, NodeRef, Parallax, Pass, Perspective,
    Phase, Pin, Prefab, Projection, Property, PropertyValue, Rebuild, RebuildReason, RunningAction,
    Scene, Shake, Solid, Spatial, Sprite, SpriteBatch, SpriteFrame, SpriteMode, Step, Tally,
    Timeline, TimelineTrack, ToSize, Tween, start_actions,
};
pub use twinpipe_gfx::{
    AttributeType, Blend, BreakReason, Color, Composite, CustomContext, CustomDraw, Device, Effect,
    Emission, Error as GraphicsError, Filter, FramePolygon, Geometry, HostAlpha, Image, Light,
    Material, Offscreen, Rect, Sampling, Shader, Tag, Target, Texture2D, VectorImage, VertexFormat,
    WindowSurface, Wrap,
};
#[cfg(feature = "physics")]
pub use twinpipe_physics::{
    Body, BodyKind, Character, CharacterState, Collider, ColliderShape, Contact, ContactPhase,
    Error as PhysicsError, Hit, Joint, JointId, Physics, QueryFilter, add_map_colliders, rapier2d,
};
#[cfg(feature = "ui")]
pub use twinpipe_ui::{
    Align, Button, ButtonKind, Dropdown, Flow, Justify, Layout, Length, List, Modal, NodeMutUi,
    NodeRefUi, NodeUi, Panel, Part, ProgressBar, ScrollView, Skin, Slider, TextField, Theme,
    Toggle, Ui, UiEvent, UiEventKind, UiRules,
};
pub use {glam, wgpu};

/// What a host with a loop of its own [sends](Ui::send) a [`Ui`].
#[cfg(feature = "ui")]
pub mod ui_input {
    pub use twinpipe_ui::{Command, Motion, UiInput};
}

/// What a drawable of your own is written with; see `examples/custom_drawable.rs`.
pub mod drawable {
    pub use glam::Mat4;
    pub use twinpipe_core::HasSettings;
    pub use twinpipe_core::{
        AnyDrawable, Assembler, DrawKind, Needs, Outline, Redraw, Row, RowIndex, Rows,
        UserDrawable, Viewing,
    };
    pub use twinpipe_gfx::{
        Paint, Primitives, Quad, QuadForm, RoundedBox, Tint, Triangles, Vertex,
    };
}

/// What a pipeline of your own is written with; see `examples/custom_pipeline.rs`.
pub mod pipeline {
    pub use twinpipe_core::RenderPipeline;
    pub use twinpipe_core::pipeline::{
        Bookmark, Changes, Frame, Group, Journal, MaskIndex, MaskTable, NodeSlot, Placement,
        Planes, RowTurn, SpatialIndex, Tree, Turn, View,
    };
    pub use twinpipe_gfx::records::PlaneIndex;
    pub use twinpipe_gfx::{
        Appearance, Atlas, Canvas, Cause, DepthMode, DrawState, OwnerIndex, PackingRules, Placed,
        PlainState, QuadState, StreamQuad, VertexRange, VertexStream, ViewSetup,
    };
}

/// Has the Rust blocks of the README and the manual compiled as doctests.
#[cfg(all(doctest, feature = "full"))]
mod manual {
    macro_rules! pages {
        ($($name:ident $(if $feature:literal)?: $file:literal,)*) => {$(
            $(#[cfg(feature = $feature)])?
            #[doc = include_str!($file)]
            mod $name {}
        )*};
    }

    pages! {
        readme: "../README.md",
        animation: "../docs/animation.md",
        assets: "../docs/assets.md",
        atlases: "../docs/atlases.md",
        cameras: "../docs/cameras.md",
        cocos: "../docs/cocos.md",
        effects: "../docs/effects.md",
        embedding: "../docs/embedding.md",
        extending: "../docs/extending.md",
        game_loop: "../docs/game-loop.md",
        lights: "../docs/lights.md",
        measuring: "../docs/measuring.md",
        particles: "../docs/particles.md",
        physics if "physics": "../docs/physics.md",
        pipelines: "../docs/pipelines.md",
        saved_games: "../docs/saved-games.md",
        scene_format: "../docs/scene-format.md",
        scenes: "../docs/scenes.md",
        shapes: "../docs/shapes.md",
        skeletons: "../docs/skeletons.md",
        sound if "audio-offline": "../docs/sound.md",
        text: "../docs/text.md",
        tile_maps: "../docs/tile-maps.md",
        time: "../docs/time.md",
        tutorial: "../docs/tutorial.md",
        ui: "../docs/ui.md",
        web: "../docs/web.md",
    }
}
