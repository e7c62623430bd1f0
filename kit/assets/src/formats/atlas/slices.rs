//! Aseprite's slices: named parts of frames, with pivots and borders.

use glam::Vec2;
use twinpipe_core::FrameLayout;
use twinpipe_gfx::Rect;

use super::numbering::Numbering;
use super::packing::{FrameEntry, Page, anchor_at, borders_round, cut};
use super::schema::{Slice, SliceKey};
use crate::{Error, Result};

/// Gives the page a slice for each key. Where just one slice has a pivot, or just one has borders,
/// the artist meant them for the sprite, so its frames get them too.
pub(super) fn add(page: &mut Page, slices: &[Slice], numbering: &Numbering) -> Result {
    let timeline = numbering.timeline();
    for Slice { name, keys } in slices {
        for (index, key) in keys.iter().enumerate() {
            // A key holds until the next. An export of some of the frames still lists all keys.
            let first = key.frame.0 as u32;
            let next = keys.get(index + 1).map(|next| next.frame.0 as u32);
            let last = next.map_or(u32::MAX, |next| next.saturating_sub(1).max(first));
            let Some(&frame) = timeline[numbering.stretch(first..=last)].first() else { continue };
            let frame = &page.frames[frame];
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
        slices,
        numbering,
        |key| key.pivot.is_some(),
        |key, frame| {
            frame.pivot = pivot(key, Rect::from(key.bounds).min, frame.size);
        },
    );
    lend(
        page,
        slices,
        numbering,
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
    numbering: &Numbering,
    has: fn(&SliceKey) -> bool,
    apply: fn(&SliceKey, &mut FrameLayout),
) {
    let mut lenders = slices.iter().filter(|slice| slice.keys.iter().any(has));
    let (Some(slice), None) = (lenders.next(), lenders.next()) else { return };
    for (index, frame) in page.frames.iter_mut().enumerate() {
        let number = numbering.number(index);
        let begun = slice.keys.partition_point(|key| key.frame.0 as u32 <= number);
        slice.keys[..begun].last().into_iter().for_each(|key| apply(key, &mut frame.layout));
    }
}
