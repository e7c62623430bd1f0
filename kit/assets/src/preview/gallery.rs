//! Many pictures in a grid, each over its name.

use std::path::Path;

use glam::{Vec2, vec2};
use twinpipe_core::{Node, Scene, Sprite, SpriteFrame};
use twinpipe_gfx::Rect;

use super::backdrop::{chequers, enlargement, framing, sampling_for};
use crate::{Assets, Result};

/// The longest side of a picture. Small ones are all enlarged alike, and each large one is shrunk.
const PICTURE_SIDE: f32 = 192.0;
const GAP: f32 = 12.0;
/// Room for two lines.
const CAPTION_HEIGHT: f32 = 32.0;

type Exhibit = (String, SpriteFrame);

pub fn atlas(assets: &mut Assets, path: &Path) -> Result<Scene> {
    show(128.0, |zoom| {
        let sheet = assets.atlas_with(path, sampling_for(zoom))?;
        let all = sheet.frames().chain(sheet.slices());
        Ok(all.map(|(name, frame)| (name.into(), frame.clone())).collect())
    })
}

#[cfg(feature = "tiled")]
pub fn tileset(assets: &mut Assets, path: &Path) -> Result<Scene> {
    show(48.0, |zoom| {
        let tileset = assets.tileset(path, sampling_for(zoom).filter)?;
        let ids: std::collections::BTreeSet<_> = tileset.ids().collect();
        Ok(ids.into_iter().filter_map(|id| Some((id.to_string(), tileset.frame(id)?))).collect())
    })
}

/// `load` gives the pictures, sampled to suit a zoom. No cell is narrower than `least_width`.
fn show(least_width: f32, mut load: impl FnMut(f32) -> Result<Vec<Exhibit>>) -> Result<Scene> {
    let largest = load(1.0)?.iter().fold(Vec2::ONE, |most, (_, frame)| most.max(frame.size()));
    let zoom = enlargement(largest.max_element(), least_width);
    let exhibits = load(zoom)?;
    let shown_size = |frame: &SpriteFrame| {
        (frame.size() * zoom.min(PICTURE_SIDE / frame.size().max_element())).round()
    };
    let sizes = exhibits.iter().map(|(_, frame)| shown_size(frame));
    let room = sizes.fold(vec2(least_width, 1.0), Vec2::max);
    let cell = room + vec2(GAP, GAP + CAPTION_HEIGHT);
    // About half as wide again as it is tall.
    let count = exhibits.len().max(1);
    let columns = ((1.5 * count as f32 * cell.y / cell.x).sqrt().ceil() as usize).min(count);
    let rows = count.div_ceil(columns);
    let columns = count.div_ceil(rows);
    let size = cell * vec2(columns as f32, rows as f32) + GAP;

    let mut scene = framing(Rect { min: vec2(0.0, -size.y), max: vec2(size.x, 0.0) }, 1.0);
    let ground = chequers(room, 8.0)?;
    for (index, (name, frame)) in exhibits.iter().enumerate() {
        let place = cell * vec2((index % columns) as f32, (index / columns) as f32) + GAP;
        let corner = vec2(place.x, -place.y - room.y);
        let stand = scene.spawn(ground.clone().name(name).anchor(Vec2::ZERO).position(corner));
        let mut sprite = Sprite::new(frame.texture());
        sprite.set_frame(frame);
        let picture = Node::with(sprite).size(shown_size(frame)).anchor(Vec2::ZERO);
        scene.add(
            stand,
            picture.position(((room - shown_size(frame)) / 2.0).floor()).global_z(1.0),
        )?;
        #[cfg(feature = "text")]
        scene.add(stand, caption(name, room.x).global_z(1.0))?;
    }
    Ok(scene)
}

/// A name under a cell, without as much of its start as would take a third line.
#[cfg(feature = "text")]
fn caption(name: &str, width: f32) -> Node {
    use twinpipe_content::Label;
    use twinpipe_content::TextAlign;

    const MOST_LETTERS: usize = 96;
    let mut label = Label::new("").font_size(12.0).wrap(width).align(TextAlign::Center);
    for (start, _) in name.char_indices().skip(name.chars().count().saturating_sub(MOST_LETTERS)) {
        label.set_text(format!("{}{}", if start > 0 { "…" } else { "" }, &name[start..]));
        if label.lines().len() <= 2 {
            break;
        }
    }
    Node::with(label).anchor(Vec2::Y).position([0.0, -3.0])
}
