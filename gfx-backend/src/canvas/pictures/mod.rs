//! Subtrees and cameras that are drawn apart.
//!
//! A picture's content is drawn into a region of a pooled page. Each step of its effects then writes
//! another region, and the last is kept until the picture changes. The same steps of all pictures
//! that are nested equally deep share their pages, and so their passes and draws.

mod backdrop;
mod beneath;
mod blur;
mod cache;
mod camera;
mod layout;
mod nesting;
mod pages;
mod quads;
mod region;
mod show;
mod soft_mask;
mod steps;

use glam::Mat4;

use crate::{Composite, Effect, OwnerIndex, Rect};
use backdrop::Backdrops;
use beneath::Beneath;
use cache::Cache;
use nesting::OpenPicture;
use pages::{Pool, Scratch};

pub(super) use layout::pixel_from_clip;
pub use pages::MAX_PICTURE_PIXELS;
pub(super) use quads::QuadDraw;

/// A subtree that is drawn apart.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    /// No other picture of the scene has it.
    pub id: u64,
    /// Differs whenever its content or the effects that it is kept with do.
    pub revision: u64,
    /// Takes its coordinates to the world's.
    pub world: Mat4,
    /// Round all its content, in its own coordinates.
    pub content: Rect,
    /// Whether all of that is known to lie in its plane.
    pub is_flat: bool,
    /// The part of its coordinates in which all its content will be drawn.
    pub window: Rect,
    /// What a blurred backdrop covers beside its content.
    pub backdrop_box: Option<Rect>,
    /// What is done to it.
    pub effects: &'a [Effect],
    /// How it meets what is below it.
    pub composite: Composite,
    /// Fades it as a whole.
    pub opacity: f32,
    /// For the material of a shader effect.
    pub values: [f32; 4],
    /// Whether it is moved to the nearest whole pixel, so that it need not be drawn again as it moves.
    pub is_snapped: bool,
    /// Whether 2D lights may fall on its content.
    pub is_lit: bool,
}

/// One picture's share of a render pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassRecord {
    /// Whose picture it is; `None` for the camera's.
    pub owner: Option<OwnerIndex>,
    /// The camera's number.
    pub camera: usize,
    /// What it was for.
    pub name: &'static str,
    /// The pixels that it wrote.
    pub size: [u32; 2],
}

/// All that a canvas holds for pictures.
#[derive(Default)]
pub(super) struct Pictures {
    pub pool: Pool,
    scratch: Scratch,
    cache: Cache,
    backdrops: Backdrops,
    /// What is under the picture of the last camera that had one.
    beneath: Beneath,
    /// Those whose content is being recorded, outermost first.
    open: Vec<OpenPicture>,
    /// Whether the cache holds what was recorded for it: the last frame was encoded, and as it is.
    pub is_sound: bool,
}

impl Pictures {
    pub fn begin_frame(&mut self, is_inspected: bool) {
        if !std::mem::take(&mut self.is_sound) || is_inspected {
            self.cache.clear(&mut self.pool);
        }
        self.open.clear();
        self.scratch.clear();
        self.backdrops = Backdrops::default();
        self.beneath = Beneath::Hidden;
        self.cache.begin_frame(&mut self.pool);
        self.pool.begin_frame();
    }
}
