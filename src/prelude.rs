//! What the manual uses, and a game needs from day to day. The rest is at the crate's root.

pub use glam::{IVec2, Quat, Vec2, Vec3, ivec2, vec2, vec3};
pub use {glam, wgpu};

// The tree.
pub use crate::{
    Camera, Drawable, Fit, Follow, Mask, Node, NodeId, NodeMut, NodeRef, Parallax, Perspective,
    Pin, Prefab, Projection, Scene,
};

// Sprites, and what they are painted with.
pub use crate::{
    BatchItem, Blend, Color, Fill, Filter, Image, Material, Rect, Sampling, Shader, Sprite,
    SpriteBatch, SpriteFrame, SpriteMode, Texture2D, Wrap,
};

// Effects and lights.
pub use crate::{Composite, Effect, Light2D, Lighting};

// Meshes, and a game's own draws.
pub use crate::{AttributeType, Custom, Geometry, Mesh, Mesh2D, VertexFormat};

// Animation.
pub use crate::{Action, ActionId, Clip, Ease, Keyframe, Property, Timeline, start_actions};

// Skeletons.
#[cfg(feature = "skeletons")]
pub use crate::{Playback, Rig, Skeleton};

// Particles and trails.
#[cfg(feature = "content")]
pub use crate::{
    Emitter, EmitterSettings, GravityMotion, ParticleMotion, ParticleSpace, RadiusMotion, Trail,
    Varied,
};

// Text.
#[cfg(feature = "content")]
pub use crate::{BitmapFont, BitmapLabel, TextAlign, TextShadow, TextStyle, VerticalAlign};
#[cfg(feature = "text")]
pub use crate::{Font, Label, Markup, Span, TextOutline};

// Menus.
#[cfg(feature = "ui")]
pub use crate::{
    Align, Button, ButtonKind, Dropdown, Justify, Layout, Length, List, Modal, NodeMutUi as _,
    NodeRefUi as _, NodeUi as _, Panel, Part, ProgressBar, ScrollView, Skin, Slider, TextField,
    Theme, Toggle,
};

// Shapes.
#[cfg(feature = "shapes")]
pub use crate::{Figure, FillRule, LineCap, LineJoin, PathStep, Shape, ShapePath, Stroke};

// Tiles.
#[cfg(feature = "tiled")]
pub use crate::{MapInfo, MapLayer, TileMap};
#[cfg(feature = "content")]
pub use crate::{
    MapObject, MapProperty, MapShape, SheetLayout, Tile, TileFlip, TileGrid, TileLayer, TileOrder,
    TileOrientation, TileType, Tileset,
};

// Physics and sound.
#[cfg(feature = "audio-offline")]
pub use crate::{Audio, Sound, SoundId};
#[cfg(feature = "physics")]
pub use crate::{
    Body, Character, Collider, ColliderShape, Joint, Physics, QueryFilter, add_map_colliders,
};

// Files and errors.
#[cfg(feature = "saves")]
pub use crate::SavedGame;
#[cfg(feature = "atlas")]
pub use crate::SpriteSheet;
#[cfg(feature = "schema")]
pub use crate::scene_schema;
pub use crate::{
    Asset, Assets, Error, Handle, HasOrigin as _, ImageFile as _, Loading, Result, SceneError,
    embed_folder, folder, preload, write_atomically,
};
#[cfg(feature = "scene-files")]
pub use crate::{SceneAssets, load_scene, save_scene};

// The loop.
pub use crate::{
    Context, Game, GameLoop, GamepadAxis, GamepadButton, InputEvent, Key, Logic, MouseButton,
    Transition,
};

// Drawing.
pub use crate::{
    Batching, BreakReason, Device, FrameStats, HostAlpha, Mode, Pipeline, Renderer, Target,
};

// What it costs.
#[cfg(feature = "measure")]
pub use crate::{compare, explain, measure::Baseline, measure::Report};
