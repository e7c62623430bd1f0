//! Text, shapes and tiles.

use twinpipe::prelude::*;

use super::{Card, text};
use crate::demos::game::terrain::{self, TILE};
use crate::demos::pixel_art::{GOLD, ink};

pub fn label(card: &mut Card) -> Result {
    let word =
        text("Shine", 54.0, GOLD).outline(3.0, ink('r')).shadow([3.0, -4.0], Color::hex(0x0d0a1c));
    card.add(Node::with(word).position([0.0, 34.0]))?;
    let words = text("Größe Ωμέγα Привет, wrapped and centred", 15.0, ink('c'));
    card.add(Node::with(words.wrap(160.0).align(TextAlign::Center)).position([0.0, -20.0]))?;
    let code = text("fn main() {}", 15.0, ink('L')).font(&Font::monospace());
    card.add(Node::with(code).position([0.0, -52.0]))?;
    Ok(())
}

pub fn bitmap_label(card: &mut Card) -> Result {
    let heading = card.art.text("Score", ink('P')).font_size(20.0);
    card.add(Node::with(heading).position([0.0, 28.0]))?;
    let score = Node::with(card.art.text("", GOLD).font_size(30.0)).position([3.0, -16.0]);
    card.add_moving(score, |node, time| {
        let points = (time * 8.0) as u32 * 125 % 100_000;
        node.get_mut::<BitmapLabel>()?.set_text(format!("{points:05}"));
        Ok(())
    })
}

pub fn shapes(card: &mut Card) -> Result {
    let disc = Shape::circle(21.0).fill(ink('U')).stroke(ink('c'), 3.0);
    card.add(Node::with(disc).position([-56.0, 28.0]))?;
    let frame = Shape::rounded_rect([40.0, 40.0], 10.0).outline(ink('L'), 4.0);
    card.add(Node::with(frame).position([58.0, 28.0]))?;

    let points = (0..10u8).map(|index| {
        let radius = if index % 2 == 0 { 27.0 } else { 13.0 };
        Vec2::from_angle((36.0 * f32::from(index)).to_radians()) * radius
    });
    let star = Shape::polygon(points).fill(GOLD).stroke(ink('o'), 3.0).join(LineJoin::Round);
    card.add_running(Node::with(star).position([0.0, 28.0]), Action::rotate_by(9.0, 360.0))?;

    let wave = ShapePath::new()
        .move_to([-74.0, 0.0])
        .cubic_to([-44.0, 50.0], [-30.0, -50.0], [0.0, 0.0])
        .cubic_to([30.0, 50.0], [44.0, -50.0], [74.0, 0.0]);
    let wave = Shape::path(wave).outline(ink('P'), 6.0).cap(LineCap::Round);
    card.add(Node::with(wave).position([0.0, -34.0]))?;
    Ok(())
}

pub fn tiles(card: &mut Card) -> Result {
    const MAP: [&[u8; 10]; 8] = [
        b"~~~~~~~~~~",
        b"~~..~~~..~",
        b"~....~...~",
        b"~..::=::.~",
        b"~:.:~~~.~~",
        b"~~~H~~~~~~",
        b"~~.:..:~~~",
        b"~~~~~~~~~~",
    ];
    let grid = TileGrid::new([10, 8], [TILE; 2]);
    let cell = |at: IVec2| MAP[at.y.min(7) as usize][at.x.min(9) as usize];
    for layer in terrain::layers(grid, cell)? {
        card.add(Node::with(layer).position(-grid.pixel_size() / 2.0))?;
    }
    Ok(())
}
