//! 2D lights. They fall on one layer, so the rest of the page stays as it is.

use twinpipe::prelude::*;

use super::{Card, hue};
use crate::demos::pixel_art::{CREAM, GOLD, ink};

const LIT: u32 = 2;
const FLOOR: Vec2 = vec2(170.0, 128.0);

fn add_floor(card: &mut Card, floor: Node) -> Result {
    card.scene.lighting = Lighting { ambient: Color::hex(0x242840), layers: LIT };
    card.add(floor.size(FLOOR).layers(LIT)).map(drop)
}

fn add_pillars(card: &mut Card) -> Result {
    let shapes = [
        Shape::circle(9.0),
        Shape::rect([16.0, 16.0]),
        Shape::polygon([[-9.0, -7.0], [9.0, -7.0], [0.0, 9.0]]),
    ];
    for (shape, place) in shapes.into_iter().zip([[-38.0, 18.0], [36.0, 22.0], [4.0, -32.0]]) {
        card.add(Node::with(shape.fill(ink('R'))).position(place).layers(LIT).casts_shadow(true))?;
    }
    Ok(())
}

/// Has a light go round the middle of the card.
fn add_circling(card: &mut Card, light: Light2D, place: Vec2) -> Result {
    let arm = card.add(Node::new())?;
    card.scene.run(arm, Action::rotate_by(8.0, 360.0).forever())?;
    card.scene.add(arm, Node::with(light).position(place).layers(LIT))?;
    Ok(())
}

pub fn point(card: &mut Card) -> Result {
    add_floor(card, card.art.block(FLOOR, CREAM))?;
    add_pillars(card)?;
    add_circling(
        card,
        Light2D::point(112.0).color(GOLD).intensity(1.5).shadows(4.0),
        vec2(8.0, 0.0),
    )
}

pub fn cone(card: &mut Card) -> Result {
    add_floor(card, card.art.block(FLOOR, CREAM))?;
    for turn in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
        let beam =
            Node::with(Light2D::cone(100.0, 70.0).color(hue(turn)).intensity(1.6)).layers(LIT);
        card.add_running(beam.rotation(360.0 * turn), Action::rotate_by(8.0, 360.0))?;
    }
    Ok(())
}

pub fn normal_map(card: &mut Card) -> Result {
    let studs = Image::from_fn(170, 128, |x, y| {
        let from_middle = (vec2((x + 11) as f32, y as f32) % 32.0 - 15.5) / vec2(14.0, -14.0);
        let normal = from_middle.extend((1.0 - from_middle.length_squared()).sqrt());
        Color::from_vec4((normal.normalize_or(Vec3::Z) / 2.0 + 0.5).extend(1.0))
    })?;
    let material = Material::normal_mapped(&Texture2D::new(studs));
    add_floor(card, Node::with(Sprite::new(&Texture2D::solid(CREAM)).material(&material)))?;
    for (turn, x) in [(0.0, 36.0), (0.6, -36.0)] {
        add_circling(card, Light2D::point(84.0).color(hue(turn)).intensity(1.4), vec2(x, 0.0))?;
    }
    Ok(())
}
