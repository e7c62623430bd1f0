//! Effects, blend modes and soft masks.

use twinpipe::prelude::*;

use super::{Card, hue, text};
use crate::demos::pixel_art::{CREAM, GOLD, INK, ink};

const RIPPLE: &str = "
fn shade(in: Fragment) -> vec4f {
    let sway = sin(in.uv.y * 14.0 + in.values.x * 4.0) * 0.03;
    return sample_texture(in.uv + vec2f(sway, 0.0));
}";

/// The hero beside a tree, as one subtree.
fn add_scene(card: &mut Card, top: Node) -> Result<NodeId> {
    let top = card.add(top)?;
    for (name, x) in [("tree", -26.0), ("hero", 34.0)] {
        card.scene.add(top, card.art.standing(name, 0).position([x, -44.0]).scale([3.0; 2]))?;
    }
    Ok(top)
}

fn with_effect(card: &mut Card, effect: Effect) -> Result {
    add_scene(card, Node::new().effect(effect)).map(drop)
}

/// Bright bands, which show what an effect does to every hue.
fn add_stripes(card: &mut Card, parent: NodeId, size: Vec2) -> Result {
    const COUNT: u8 = 9;
    for index in 0..COUNT {
        let along = (f32::from(index) + 0.5) / f32::from(COUNT);
        let stripe = card.art.block(size / vec2(COUNT.into(), 1.0), hue(along));
        card.scene.add(parent, stripe.position([(along - 0.5) * size.x, 0.0]))?;
    }
    Ok(())
}

pub fn blur(card: &mut Card) -> Result {
    with_effect(card, Effect::Blur(4.0))
}

pub fn drop_shadow(card: &mut Card) -> Result {
    card.add(Node::with(Shape::rounded_rect([170.0, 130.0], 6.0).fill(CREAM)))?;
    let shadow = Effect::drop_shadow([6.0, -7.0], 3.0, INK.with_alpha(190));
    let top = add_scene(card, Node::new().effect(shadow))?;
    let hop = |by| Action::move_by(0.8, [0.0, by]).ease(Ease::SineInOut);
    card.scene.run(top, hop(8.0).then(hop(-8.0)).forever())?;
    Ok(())
}

pub fn colors(card: &mut Card) -> Result {
    use Effect::*;
    let effects = [
        Brightness(1.7),
        Contrast(2.0),
        Saturate(3.0),
        Grayscale(1.0),
        Sepia(1.0),
        Invert(1.0),
        HueRotate(130.0),
        Opacity(0.4),
    ];
    for (index, effect) in effects.into_iter().enumerate() {
        let place = vec2((index % 4) as f32 * 44.0 - 66.0, 6.0 - (index / 4) as f32 * 62.0);
        card.add(card.art.standing("hero", 0).scale([3.0; 2]).position(place).effect(effect))?;
    }
    Ok(())
}

pub fn color_matrix(card: &mut Card) -> Result {
    // Night vision: brightness alone, in green.
    let row = |share: f32| [0.6 * share, 1.2 * share, 0.2 * share, 0.0, 0.1 * share];
    with_effect(
        card,
        Effect::ColorMatrix([row(0.2), row(1.0), row(0.3), [0.0, 0.0, 0.0, 1.0, 0.0]]),
    )
}

pub fn outline(card: &mut Card) -> Result {
    add_scene(
        card,
        Node::new().effects([Effect::outline(3.0, CREAM), Effect::outline(4.0, ink('R'))]),
    )
    .map(drop)
}

pub fn glow(card: &mut Card) -> Result {
    with_effect(card, Effect::glow(6.0, ink('c')))
}

pub fn bloom(card: &mut Card) -> Result {
    let sign =
        card.add(Node::new().effect(Effect::Bloom { blur: 7.0, threshold: 0.5, strength: 2.0 }))?;
    card.scene.add(
        sign,
        Node::with(Shape::rounded_rect([140.0, 84.0], 16.0).outline(Color::hex(0xff4fa0), 4.0)),
    )?;
    card.scene.add(sign, Node::with(text("OPEN", 38.0, Color::hex(0x60f0ff))))?;
    Ok(())
}

pub fn pixelate(card: &mut Card) -> Result {
    let top = card.add(Node::new().effect(Effect::Pixelate(8.0)))?;
    let frame =
        Node::with(Shape::rounded_rect([84.0, 84.0], 20.0).fill(ink('U')).stroke(GOLD, 12.0));
    let frame = card.scene.add(top, frame)?;
    card.scene.run(frame, Action::rotate_by(12.0, 360.0).forever())?;
    Ok(())
}

pub fn backdrop_blur(card: &mut Card) -> Result {
    add_stripes(card, card.origin, vec2(171.0, 124.0))?;
    add_scene(card, Node::new())?;
    let glass = Shape::rounded_rect([140.0, 52.0], 14.0).fill(Color::WHITE.with_alpha(70));
    let glass =
        card.add(Node::with(glass).position([0.0, -14.0]).effect(Effect::BackdropBlur(6.0)))?;
    card.scene.add(glass, Node::with(text("Paused", 22.0, INK)))?;
    Ok(())
}

pub fn shader(card: &mut Card) -> Result {
    let material = Material::new(&Shader::new(RIPPLE)?);
    let top = add_scene(card, Node::new().effect(Effect::Shader { material, reach: 6.0 }))?;
    card.motions.push(Box::new(move |scene, time| {
        scene.node_mut(top)?.set_values([time, 0.0, 0.0, 0.0]);
        Ok(())
    }));
    Ok(())
}

pub fn composites(card: &mut Card) -> Result {
    add_stripes(card, card.origin, vec2(171.0, 128.0))?;
    for (index, composite) in Composite::ALL.into_iter().enumerate() {
        let place = vec2((index % 4) as f32 * 42.0 - 63.0, 48.0 - (index / 4) as f32 * 32.0);
        let pill = Shape::rounded_rect([36.0, 24.0], 12.0).fill(Color::hex(0xd0702c));
        card.add(Node::with(pill).position(place).composite(composite))?;
    }
    Ok(())
}

pub fn soft_mask(card: &mut Card) -> Result {
    let fade = Image::from_fn(64, 64, |x, y| {
        let distance = (vec2(x as f32, y as f32) - 31.5).length() / 32.0;
        Color::WHITE.with_alpha((255.0 * (2.0 - 2.0 * distance)) as u8)
    })?;
    let mask = card.add(
        Node::new().size([170.0, 130.0]).mask(Mask::image(&Texture2D::new(fade), 0.5).soft()),
    )?;
    add_stripes(card, mask, vec2(171.0, 130.0))
}

pub fn drawn_mask(card: &mut Card) -> Result {
    let word = card.add(Node::with(text("Mask", 66.0, Color::WHITE)).mask(Mask::drawn()))?;
    let stripes = card.scene.add(word, Node::new())?;
    card.scene.run(stripes, Action::rotate_by(14.0, 360.0).forever())?;
    add_stripes(card, stripes, vec2(189.0, 189.0))
}

pub fn cached(card: &mut Card) -> Result {
    let flower = card.add(Node::new().cached(true))?;
    for index in 1..400u16 {
        let seed = f32::from(index);
        let place = Vec2::from_angle(2.4 * seed) * 3.1 * seed.sqrt();
        card.scene
            .add(flower, Node::with(Shape::circle(2.4).fill(hue(seed / 400.0))).position(place))?;
    }
    Ok(())
}

pub fn camera(card: &mut Card) -> Result {
    const OWN_LAYER: u32 = 4;
    const SIZE: Vec2 = vec2(170.0, 128.0);
    let top = add_scene(card, Node::new())?;
    card.scene.node_mut(top)?.set_layers_deep(OWN_LAYER);
    let middle = card.scene.node(top)?.world_position();
    card.scene.camera_mut().mask &= !OWN_LAYER;
    card.scene.cameras.push(Camera {
        position: Some(middle),
        viewport: Rect::centered(middle / card.scene.size, SIZE / card.scene.size),
        mask: OWN_LAYER,
        clear: Some(ink('U')),
        effects: vec![Effect::Sepia(1.0), Effect::bloom(5.0), Effect::Contrast(1.2)],
        ..Camera::default()
    });
    Ok(())
}
