//! Cards with shadows, recoloured sprites and lights: together, and each by itself.

use twinpipe::prelude::*;

use super::Built;
use crate::plan::{self, VIEW};

const CARD: Vec2 = vec2(56.0, 64.0);
/// The cards' layer, which no light falls on.
const UNLIT: u32 = 2;

/// Nodes that sway about their places.
#[derive(Default)]
struct Swaying(Vec<(NodeId, Vec2)>);

impl Swaying {
    fn spawn(&mut self, scene: &mut Scene, node: Node) -> NodeId {
        let place = node.position;
        self.0.push_mut((scene.spawn(node), place)).0
    }

    fn play(self, scene: Scene) -> Built {
        let mut time = 0.0_f32;
        let script = move |scene: &mut Scene| {
            time += 1.0 / 60.0;
            for (index, (node, place)) in self.0.iter().enumerate() {
                scene
                    .node_mut(*node)?
                    .set_position(place + 4.0 * Vec2::from_angle(3.0 * time + index as f32));
            }
            Ok(())
        };
        Ok((scene, Box::new(script)))
    }
}

/// The middles of some cells that fill the view.
fn grid(count: usize) -> impl Iterator<Item = Vec2> {
    let columns = (2.0 * count as f32).sqrt().ceil().max(1.0) as usize;
    let cell = VIEW / vec2(columns as f32, count.div_ceil(columns) as f32);
    (0..count)
        .map(move |index| (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * cell)
}

fn add_cards(scene: &mut Scene, swaying: &mut Swaying, count: usize) -> Result {
    let icon = Texture2D::new(plan::picture(0));
    for (index, place) in grid(count).enumerate() {
        let shadow = Effect::drop_shadow([2.0, -3.0], 4.0, Color::BLACK.with_alpha(160));
        let face = Node::with(Shape::rounded_rect(CARD, 6.0).fill(Color::hex(0xf4ecd8)));
        let card = swaying.spawn(scene, face.position(place).layers(UNLIT).effect(shadow));
        scene.add(
            card,
            Node::sprite(&icon).size([32.0, 32.0]).position([0.0, 10.0]).layers(UNLIT),
        )?;
        let number = Label::new(index.to_string()).font_size(14.0).color(Color::BLACK);
        scene.add(card, Node::with(number).position([0.0, -20.0]).layers(UNLIT))?;
    }
    Ok(())
}

fn add_recolored(scene: &mut Scene, swaying: &mut Swaying, count: usize) {
    let texture = Texture2D::new(plan::picture(1));
    for (index, place) in grid(count).enumerate() {
        let sprite = Node::sprite(&texture).size([24.0, 24.0]).position(place);
        swaying.spawn(scene, sprite.effect(Effect::HueRotate(index as f32)));
    }
}

fn add_lights(scene: &mut Scene, swaying: &mut Swaying, count: usize) {
    scene.lighting.ambient = Color::hex(0x505070);
    for place in grid(count) {
        swaying.spawn(
            scene,
            Node::with(Light2D::point(60.0).color(Color::hex(0xffc070))).position(place),
        );
    }
}

fn on_a_table() -> Scene {
    let mut scene = Scene::new(VIEW);
    scene.background = Color::hex(0x2f6b4f);
    scene
}

/// For each card, five sprites and one light. All move.
pub fn together(cards: usize) -> Built {
    let mut scene = on_a_table();
    let mut swaying = Swaying::default();
    add_recolored(&mut scene, &mut swaying, 5 * cards);
    add_lights(&mut scene, &mut swaying, cards);
    add_cards(&mut scene, &mut swaying, cards)?;
    swaying.play(scene)
}

pub fn still_cards(cards: usize) -> Built {
    let mut scene = on_a_table();
    add_cards(&mut scene, &mut Swaying::default(), cards)?;
    Swaying::default().play(scene)
}

/// One view full of sprites, blurred again in each frame. The size is the standard deviation.
pub fn blur(deviation: usize) -> Built {
    let mut scene = on_a_table();
    let texture = Texture2D::new(plan::picture(2));
    let mut swaying = Swaying::default();
    for place in grid(200) {
        swaying.spawn(&mut scene, Node::sprite(&texture).size(CARD).position(place));
    }
    scene.node_mut(scene.root())?.set_effects([Effect::Blur(deviation as f32)]);
    swaying.play(scene)
}
