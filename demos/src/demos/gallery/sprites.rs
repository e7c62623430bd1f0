//! Sprites in each mode, masks, and a batch.

use twinpipe::prelude::*;

use super::{Card, hue};
use crate::demos::pixel_art::{GOLD, INK, ink};

pub fn plain(card: &mut Card) -> Result {
    let bunny = card.art.sprite("bunny", 0);
    let flipped = Node::with(bunny.clone().flip(true, true)).color(ink('c'));
    card.add(flipped.position([-60.0, 0.0]).scale([3.0, 3.0]))?;
    card.add(Node::with(bunny.clone()).scale([5.0, 5.0]))?;
    let tinted = Node::with(bunny).color(GOLD).position([60.0, 0.0]).scale([3.0, 3.0]);
    card.add_moving(tinted, |mut node, time| {
        node.set_skew([14.0 * (2.0 * time).cos(), 0.0]);
        Ok(())
    })
}

/// A box whose size breathes, in whole units.
fn add_breathing(card: &mut Card, node: Node, size: Vec2) -> Result {
    card.add_moving(node.scale([4.0, 4.0]), move |mut node, time| {
        node.set_size((size + 5.0 * Vec2::from_angle(1.5 * time)).round());
        Ok(())
    })
}

pub fn sliced_and_tiled(card: &mut Card) -> Result {
    add_breathing(card, card.art.panel(Vec2::ZERO), vec2(35.0, 24.0))?;
    let hearts = card.art.sprite("heart", 0).mode(SpriteMode::Tiled);
    add_breathing(card, Node::with(hearts), vec2(25.0, 14.0))
}

pub fn filled(card: &mut Card) -> Result {
    let picture = |name| Node::with(card.art.sprite(name, 0));
    let dial = picture("ring").position([-40.0, 18.0]).size([72.0, 72.0]).color(GOLD);
    let heart = picture("heart").position([42.0, 18.0]).size([70.0, 63.0]);
    let bar = picture("block").position([0.0, -42.0]).size([152.0, 14.0]).color(ink('L'));
    let center = vec2(0.5, 0.5);
    add_gauge(card, dial, move |amount| Fill::Radial { center, start: 90.0, amount: -amount })?;
    add_gauge(card, heart, |amount| Fill::Vertical { start: 0.0, amount })?;
    add_gauge(card, bar, |amount| Fill::Horizontal { start: 0.0, amount })
}

/// A sprite that fills and empties over a dark copy of itself.
fn add_gauge(card: &mut Card, gauge: Node, fill: impl Fn(f32) -> Fill + 'static) -> Result {
    card.add(gauge.clone().color(INK))?;
    card.add_moving(gauge, move |node, time| {
        let amount = 0.5 + 0.5 * (0.6 * time).sin();
        node.get_mut::<Sprite>()?.set_mode(SpriteMode::Filled(fill(amount)));
        Ok(())
    })
}

pub fn blends(card: &mut Card) -> Result {
    card.add(card.art.block([168.0, 52.0], ink('U')).position([0.0, 26.0]))?;
    card.add(card.art.block([168.0, 52.0], ink('S')).position([0.0, -26.0]))?;
    for (blend, x) in [(Blend::Alpha, -54.0), (Blend::Add, 0.0), (Blend::Multiply, 54.0)] {
        let star = Node::with(card.art.sprite("star", 0).blend(blend)).scale([4.0, 4.0]);
        card.add_running(star.position([x, -12.0]), sway([0.0, 24.0]))?;
    }
    Ok(())
}

fn sway(offset: impl Into<Vec2>) -> Action {
    let offset = offset.into();
    Action::move_by(1.5, offset).then(Action::move_by(1.5, -offset)).ease(Ease::SineInOut)
}

pub fn masks(card: &mut Card) -> Result {
    let star = Mask::image(&card.art.frames("star")[0], 0.5);
    let places = [[-36.0, 32.0], [36.0, 32.0], [-36.0, -32.0], [36.0, -32.0]];
    for (mask, place) in
        [Mask::rect(), Mask::ellipse(), star.clone(), star.inverted()].into_iter().zip(places)
    {
        // An inverted mask keeps all that is outside, so a second one bounds it.
        let bounds = card.add(Node::new().mask(Mask::rect()).size([60.0, 60.0]).position(place))?;
        let side = if mask.inverted { 48.0 } else { 60.0 };
        let window = card.scene.add(bounds, Node::new().mask(mask).size([side, side]))?;
        let stripes = card.scene.add(window, Node::new())?;
        card.scene.run(stripes, Action::rotate_by(8.0, 360.0).forever())?;
        for index in (-4i8..=4).map(f32::from) {
            let stripe = card.art.block([10.0, 90.0], hue(index / 9.0));
            card.scene.add(stripes, stripe.position([10.0 * index, 0.0]))?;
        }
    }
    Ok(())
}

pub fn batch(card: &mut Card) -> Result {
    const GOLDEN_ANGLE: f32 = 137.508;
    let seeds = (1..=400u16).map(f32::from).map(|index| BatchItem {
        rect: Some(card.art.frames("block")[0].layout().rect),
        rotation: index * GOLDEN_ANGLE,
        scale: Vec2::splat(1.0 + index / 400.0),
        color: hue(index / 500.0),
        ..BatchItem::at(Vec2::from_angle((index * GOLDEN_ANGLE).to_radians()) * 3.1 * index.sqrt())
    });
    let flower = SpriteBatch::new(&card.art.sheet, seeds);
    card.add_running(Node::with(flower), Action::rotate_by(24.0, 360.0))
}
