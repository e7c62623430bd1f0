//! What an atlas's files say, whatever their format.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use twinpipe_core::FrameLayout;
use twinpipe_gfx::{FramePolygon, Rect};

use crate::budget::{Budget, Price};
use crate::error::Cause;

/// Beside its pixels. Each is looked for under many names, and becomes a texture.
pub(super) const PAGE: Price = Price { what: "pages", bytes: 8 << 20 };

/// The whole budget buys some 50,000 frames of JSON.
pub(super) const TEXT_BYTE: Price = Price { what: "text", bytes: 128 };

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

impl Page {
    /// With no frames, and nothing known of its image.
    pub fn new(file: &Path) -> Self {
        Self {
            file: file.into(),
            image: None,
            size: None,
            is_premultiplied: false,
            scale: 1.0,
            frames: Vec::new(),
            slices: Vec::new(),
        }
    }
}

pub(super) struct FrameEntry {
    pub name: String,
    pub aliases: Vec<String>,
    pub layout: FrameLayout,
    pub polygon: Option<FramePolygon>,
    pub seconds: Option<f32>,
}

impl FrameEntry {
    pub fn new(name: impl Into<String>, layout: FrameLayout) -> Self {
        Self { name: name.into(), aliases: Vec::new(), layout, polygon: None, seconds: None }
    }
}

pub(super) struct ClipEntry {
    pub name: String,
    pub frames: ClipFrames,
    pub repeats: Option<u32>,
}

pub(super) enum ClipFrames {
    Named(Vec<String>),
    Span(Span),
}

/// A clip for each series of frames, in the order of their numbers. Each frame is given as the name
/// of its series, its number there and its own name.
pub(super) fn numbered_clips<'a>(
    frames: impl IntoIterator<Item = (&'a str, u32, &'a str)>,
) -> Vec<ClipEntry> {
    let mut places = HashMap::new();
    let mut all = Vec::<(&str, Vec<(u32, &str)>)>::new();
    for (series, number, name) in frames {
        let place = *places.entry(series).or_insert(all.len());
        all.extend((place == all.len()).then(|| (series, Vec::new())));
        all[place].1.push((number, name));
    }
    let clip = |(series, mut frames): (&str, Vec<(u32, &str)>)| {
        frames.sort_by_key(|(number, _)| *number);
        let names = frames.into_iter().map(|(_, name)| name.into()).collect();
        ClipEntry { name: series.into(), frames: ClipFrames::Named(names), repeats: None }
    };
    all.into_iter().map(clip).collect()
}

/// A walk to and fro over some of a page's frames.
pub(super) struct Span {
    pub page: usize,
    /// The page's frames in the order of the timeline, and the stretch of those that is walked.
    pub timeline: Arc<[usize]>,
    pub stretch: Range<usize>,
    pub is_reversed: bool,
    /// How many frames are shown. The walk turns at each end of the stretch.
    pub steps: u64,
}

impl Span {
    /// Its frames in turn, by their indices in the page.
    pub fn frames(&self) -> impl Iterator<Item = usize> {
        let frames = &self.timeline[self.stretch.clone()];
        let last = frames.len() - 1;
        (0..self.steps as usize).map(move |step| {
            let from_far_end = (step % (2 * last).max(1)).abs_diff(last);
            frames[if self.is_reversed { from_far_end } else { last - from_far_end }]
        })
    }
}

/// The polygon of TexturePacker's `vertices`, `verticesUV` and `triangles`. There is none where they
/// are empty, or are just the frame's rectangle, which one quad draws faster.
pub(super) fn polygon(
    layout: &FrameLayout,
    vertices: Vec<Vec2>,
    texels: Vec<Vec2>,
    triangles: &[[f32; 3]],
) -> Result<Option<FramePolygon>, Cause> {
    if vertices.is_empty() && texels.is_empty() && triangles.is_empty() {
        return Ok(None);
    }
    let is_index = |number: &&f32| **number == **number as u32 as f32;
    if let Some(number) = triangles.as_flattened().iter().find(|number| !is_index(number)) {
        return Err(format!("a triangle names vertex {number}, which is no index").into());
    }
    let triangles = triangles.iter().map(|corners| corners.map(|corner| corner as u32)).collect();
    let polygon = FramePolygon::new(vertices, texels, triangles)?;
    Ok((!fills(&polygon, layout.rect)).then_some(polygon))
}

/// Whether a polygon is the two halves of a rectangle of the texture.
fn fills(polygon: &FramePolygon, rect: Rect) -> bool {
    let left_out = |triangle: &[u32; 3]| {
        let texels = triangle.map(|corner| polygon.texels()[corner as usize]);
        let mut missing = (0..4).filter(|corner| !texels.contains(&rect.corners()[*corner]));
        missing.next().filter(|_| missing.next().is_none())
    };
    let [first, second] = polygon.triangles() else { return false };
    // The indices of opposite corners add up to 3.
    left_out(first).zip(left_out(second)).is_some_and(|(first, second)| first + second == 3)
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
