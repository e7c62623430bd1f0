//! twinpipe's node tree, sprites, meshes, cameras and actions. It knows no pipeline, window or
//! file.
//!
//! A game edits a [`Scene`] through [`NodeId`] handles. The scene records what changed, and a
//! [`RenderPipeline`] turns it into draws; [`pipeline`] holds what one is written with. What a
//! node draws is an [`Assembler`].

mod access;
mod assembler;
mod builders;
mod camera;
mod drawable;
mod error;
mod event;
mod fit;
mod frustum;
mod group;
mod id;
mod lighting;
mod mask;
mod mesh;
mod node;
mod numbers;
mod overlap;
mod parallax;
mod picking;
mod prefab;
mod prepare;
mod render;
mod rules;
mod scene;
mod size;
mod slot;
mod spatial;
mod sprite;
mod stats;
mod tree;
mod view;

pub use access::{NodeMut, NodeRef};
pub use assembler::{
    Assembler, DrawKind, MeshPart, Needs, Outline, Redraw, Row, RowIndex, Rows, Viewing,
};
pub use camera::{Camera, Follow, Perspective, Projection, Shake};
pub use drawable::{AnyDrawable, Custom, Drawable, DrawableType, HasSettings, UserDrawable};
pub use error::{Error, NodeName};
pub use event::{EventDetails, NamedEvent};
pub use fit::{Fit, Pin};
pub use id::NodeId;
pub use lighting::{Light2D, Lighting, MAX_SHADOWED_LIGHTS};
pub use mask::{MAX_MASK_DEPTH, Mask, MaskShape};
pub use mesh::{Mesh, Mesh2D, Solid};
pub use node::{Attachments, Node, Spatial};
pub use numbers::MAX_SPEED;
pub use parallax::Parallax;
pub use prefab::Prefab;
pub use prepare::{MAX_PICTURE_DEPTH, MAX_SCENE_QUADS};
pub use render::RenderPipeline;
pub use scene::{
    Action, ActionError, ActionId, Callback, CallbackError, CameraProperty, Curve, Ease,
    InitialActions, Keyframe, Lerp, MAX_ACTION_DEPTH, MAX_ACTION_EVENTS, MAX_PATH_POINTS,
    MotionPath, Property, PropertyValue, RunningAction, Scene, Timeline, TimelineTrack, Tween,
    start_actions,
};
pub use size::ToSize;
pub use sprite::{
    BatchItem, Clip, Fill, FrameLayout, MAX_SPRITE_TILES, Sprite, SpriteBatch, SpriteFrame,
    SpriteMode,
};
pub use stats::{Batching, Break, FrameStats, Pass, Phase, Rebuild, RebuildReason, Step, Tally};

/// What lays nodes out is written with.
pub mod arrange {
    pub use crate::access::Placer;
    pub use crate::rules::{ArrangerKind, Note, Rules};
    pub use crate::scene::{Arranger, arranger_of, with_arranger};
}

/// What a [`RenderPipeline`] is written with. Nodes are addressed by slot here.
pub mod pipeline {
    pub use crate::group::Group;
    pub use crate::render::{
        Drawer, Frame, MaskIndex, MaskTable, Placement, Planes, PreparedFrame, each_copy,
    };
    pub use crate::slot::NodeSlot;
    pub use crate::spatial::{PrivateIndex, SpatialIndex};
    pub use crate::stats::PhaseClock;
    pub use crate::tree::{
        Bookmark, ChangedRanges, Changes, Inlined, Journal, KeySort, ParentCache, RowTurn,
        SiblingKey, Subtree, Tree, Turn, float_key, padded, transform_bounds, turn,
    };
    pub use crate::view::View;
}
