//! Aseprite's slices: named parts of frames, with pivots and borders.

use glam::Vec2;
use twinpipe_core::FrameLayout;
use twinpipe_gfx::Rect;

use super::packing::{FrameEntry, Page, anchor_at, borders_round, cut};
use super::schema::{Slice, SliceKey};
use crate::{Error, Result};

/// Gives the page a slice for each key. Where just one slice has a pivot, or just one has borders,
/// the artist meant them for the sprite, so its frames get them too.
pub(super) fn add(page: &mut Page, slices: Vec<Slice>) -> Result {
    for Slice { name, keys } in &slices {
        for key in keys {
            let Some(frame) = page.frames.get(key.frame.0 as usize) else {
                // An export of some of the frames still lists the keys of all.
                continue;
            };
            let bounds = Rect::from(key.bounds);
            if bounds.size().min_element() < 0.0 {
                let why = format!("the slice `{name}` has a negative size");
                return Err(Error::file_at(&page.file, None, Some("meta.slices".into()), why));
            }
            let mut layout = cut(&frame.layout, bounds);
            layout.pivot = pivot(key, Vec2::ZERO, layout.size);
            layout.borders = borders(key, &layout);
            // A key with no size hides its slice.
            page.slices
                .extend((layout.size.min_element() > 0.0).then(|| FrameEntry::new(name, layout)));
        }
    }
    lend(
        page,
        &slices,
        |key| key.pivot.is_some(),
        |key, frame| {
            frame.pivot = pivot(key, Rect::from(key.bounds).min, frame.size);
        },
    );
    lend(
        page,
        &slices,
        |key| key.center.is_some(),
        |key, frame| {
            let is_whole = Rect::from(key.bounds) == Rect { min: Vec2::ZERO, max: frame.size };
            frame.borders = borders(key, frame).filter(|_| is_whole);
        },
    );
    Ok(())
}

/// In a picture of this size, where the slice begins at `corner`.
fn pivot(key: &SliceKey, corner: Vec2, size: Vec2) -> Option<Vec2> {
    let pivot = anchor_at((corner + Vec2::from(key.pivot?)) / size);
    pivot.is_finite().then_some(pivot)
}

fn borders(key: &SliceKey, picture: &FrameLayout) -> Option<[f32; 4]> {
    Some(borders_round(key.center?.into(), picture.size))
}

/// If one slice alone has something, applies to each frame the key that holds there.
fn lend(
    page: &mut Page,
    slices: &[Slice],
    has: fn(&SliceKey) -> bool,
    apply: fn(&SliceKey, &mut FrameLayout),
) {
    let mut lenders = slices.iter().filter(|slice| slice.keys.iter().any(has));
    let (Some(slice), None) = (lenders.next(), lenders.next()) else { return };
    let mut keys = slice.keys.iter().peekable();
    let mut current = None;
    for (index, frame) in page.frames.iter_mut().enumerate() {
        while let Some(key) = keys.next_if(|key| key.frame.0 as usize <= index) {
            current = Some(key);
        }
        current.into_iter().for_each(|key| apply(key, &mut frame.layout));
    }
}
