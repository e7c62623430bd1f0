//! What an atlas's files say, whatever their format.

use std::path::PathBuf;

use glam::Vec2;
use twinpipe_core::FrameLayout;
use twinpipe_gfx::Rect;

use crate::budget::{Budget, Price};

/// Beside its pixels. Each is looked for under many names, and becomes a texture.
pub(super) const PAGE: Price = Price { what: "pages", bytes: 8 << 20 };

/// Pages and clips, before any image is loaded.
#[derive(Default)]
pub(super) struct Packing {
    pub pages: Vec<Page>,
    pub clips: Vec<ClipEntry>,
    /// What reading them has cost.
    pub budget: Budget,
}

/// One image, and the frames in it.
pub(super) struct Page {
    /// The file that describes it.
    pub file: PathBuf,
    /// The image's name, which may be wrong.
    pub image: Option<String>,
    /// The image's size, if the file gives it.
    pub size: Option<Vec2>,
    pub is_premultiplied: bool,
    pub scale: f32,
    pub frames: Vec<FrameEntry>,
    /// Named parts of frames.
    pub slices: Vec<FrameEntry>,
}

pub(super) struct FrameEntry {
    pub name: String,
    pub aliases: Vec<String>,
    pub layout: FrameLayout,
    pub seconds: Option<f32>,
}

impl FrameEntry {
    pub fn new(name: impl Into<String>, layout: FrameLayout) -> Self {
        Self { name: name.into(), aliases: Vec::new(), layout, seconds: None }
    }
}

pub(super) struct ClipEntry {
    pub name: String,
    pub frames: ClipFrames,
    pub repeats: Option<u32>,
}

pub(super) enum ClipFrames {
    Named(Vec<String>),
    /// From one index of a page's frames to another, which may be lower.
    Span {
        page: usize,
        from: usize,
        to: usize,
        and_back: bool,
    },
}

/// An untrimmed frame. Every format gives the size of a turned one as it was before turning.
pub(super) fn placed(corner: Vec2, size: Vec2, turned: bool) -> FrameLayout {
    let stored = if turned { Vec2::new(size.y, size.x) } else { size };
    FrameLayout { turned, size, ..FrameLayout::new(Rect { min: corner, max: corner + stored }) }
}

/// The part of a frame inside `bounds`, which is measured in the untrimmed frame.
pub(super) fn cut(frame: &FrameLayout, bounds: Rect) -> FrameLayout {
    let stored = placed(Vec2::ZERO, frame.rect.size(), frame.turned).rect;
    let [min, max] = [bounds.min, bounds.max]
        .map(|corner| (corner - frame.offset).min(stored.max).max(Vec2::ZERO));
    let corner = if frame.turned { Vec2::new(stored.max.y - max.y, min.x) } else { min };
    FrameLayout {
        size: bounds.size(),
        offset: frame.offset + min - bounds.min,
        ..placed(frame.rect.min + corner, max - min, frame.turned)
    }
}

/// The borders round the stretchy middle of a picture of this size.
pub(super) fn borders_round(middle: Rect, size: Vec2) -> [f32; 4] {
    [middle.min.x, middle.min.y, size.x - middle.max.x, size.y - middle.max.y]
}

/// The anchor at fractions that are measured from the top left.
pub(super) fn anchor_at(fractions: Vec2) -> Vec2 {
    Vec2::new(fractions.x, 1.0 - fractions.y)
}
