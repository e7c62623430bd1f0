//! A long list of items that scrolls behind a mask.

use twinpipe::prelude::*;

use super::Built;
use crate::plan::{self, VIEW};

/// The quads of the rows that `inventory` shows: a panel, an icon and 15 glyphs each.
pub const INVENTORY_QUADS_IN_VIEW: u64 = ROWS_IN_VIEW as u64 * 17;

const ROWS_IN_VIEW: usize = 12;
/// With the gap to the next.
const ROW: Vec2 = vec2(480.0, 54.0);
/// In pixels a frame.
const SCROLL_SPEED: f32 = 7.0;

const QUALITIES: [&str; 5] = ["Rusty", "Elven", "Heavy", "Royal", "Magic"];
const THINGS: [&str; 7] = ["sword", "cloak", "boots", "torch", "charm", "lance", "crown"];

pub fn build(rows: usize) -> Built {
    let icon = |index| Texture2D::with(plan::picture(index), Sampling::NEAREST, None);
    let icons: Vec<_> = (0..8).map(icon).collect();
    let mut scene = Scene::new(VIEW);
    let window = ROW * vec2(1.0, ROWS_IN_VIEW as f32);
    let mask = scene.spawn(Node::new().mask(Mask::rect()).size(window).position(VIEW / 2.0));
    let list = scene.add(mask, Node::new())?;
    for index in 0..rows {
        let fill = Color::hex([0x2e2a4f, 0x3b3763][index % 2]);
        let panel = Shape::rounded_rect(ROW - 6.0, 10.0).fill(fill);
        let y = window.y / 2.0 - (index as f32 + 0.5) * ROW.y;
        let row = scene.add(list, Node::with(panel).position([0.0, y]))?;
        let icon = Node::sprite(&icons[index % icons.len()]).size([32.0, 32.0]);
        scene.add(row, icon.position([-208.0, 0.0]))?;
        let quality = QUALITIES[index % QUALITIES.len()];
        let thing = THINGS[index % THINGS.len()];
        let label = Label::new(format!("{index:05}  {quality} {thing}")).font_size(20.0);
        scene.add(row, Node::with(label).anchor([0.0, 0.5]).position([-176.0, 0.0]))?;
    }

    // It starts in the middle, and turns back at each end.
    let end = rows.saturating_sub(ROWS_IN_VIEW) as f32 * ROW.y;
    let mut scroll = end / 2.0;
    let mut speed = SCROLL_SPEED;
    let script = move |scene: &mut Scene| {
        if !(0.0..=end).contains(&(scroll + speed)) {
            speed = -speed;
        }
        scroll = (scroll + speed).clamp(0.0, end);
        scene.node_mut(list)?.set_position([0.0, scroll]);
        Ok(())
    };
    Ok((scene, Box::new(script)))
}
