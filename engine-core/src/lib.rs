//! twinpipe's node tree, drawables, cameras and animation. It knows no pipeline, window or file
//! format.
//!
//! A game edits a [`Scene`] through [`NodeId`] handles. The scene records what changed, and a
//! [`RenderPipeline`] turns it into draws; [`pipeline`] holds what one is written with.

mod animation;
mod camera;
mod drawable;
mod error;
mod fit;
mod mask;
mod mesh;
mod node;
mod particles;
mod picking;
mod prefab;
mod prepare;
mod render;
mod retained;
mod scene;
#[cfg(feature = "shapes")]
mod shape;
mod solids;
mod spatial;
mod sprite;
mod stats;
mod text;
mod tiles;
mod tree;
mod view;

pub use animation::*;
pub use camera::{Camera, Perspective, Projection};
pub use drawable::{Assembler, Custom, DrawKind, Drawable, DrawableType, Needs, Redraw, Viewing};
pub use error::{Error, NodeName};
pub use fit::{Fit, Pin};
pub use mask::{MAX_MASK_DEPTH, Mask, MaskShape};
pub use mesh::{Mesh, Mesh2D, MeshPart, Solid};
pub use node::{Attachments, Node, NodeId, NodeMut, NodeRef, Spatial};
pub use particles::*;
pub use prefab::Prefab;
pub use prepare::MAX_SCENE_QUADS;
pub use render::RenderPipeline;
pub use scene::Scene;
#[cfg(feature = "shapes")]
pub use shape::*;
pub use sprite::{
    BatchItem, Clip, Fill, FrameLayout, MAX_SPRITE_TILES, Sprite, SpriteBatch, SpriteFrame,
    SpriteMode,
};
pub use stats::{Batching, Break, FrameStats, Phase, Rebuild, RebuildReason, Step, Tally};
pub use text::*;
pub use tiles::*;

/// What a [`RenderPipeline`] is written with. Nodes are addressed by slot here.
pub mod pipeline {
    pub use crate::render::{Frame, Group, MaskTable, NO_MASK, Placement, Planes};
    pub use crate::retained::{
        Ancestry, Content, Culling, Delta, Joiner, Listing, Orderer, Part, Retained, StandIn, ZKey,
    };
    pub use crate::spatial::{SpatialIndex, carried};
    pub use crate::tree::{
        Bookmark, Changes, Journal, KeySort, NO_SLOT, SiblingKey, Stretches, Subtree, Tree, rising,
    };
    pub use crate::view::View;
}
