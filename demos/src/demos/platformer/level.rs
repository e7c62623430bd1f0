//! Makes a scene of a Tiled map, and shows what happens in it.

use twinpipe::CharacterState;
use twinpipe::prelude::*;

use super::stock::Stock;
use super::{VIEW, backdrop};
use crate::demos::pixel_art::{CREAM, GOLD, ink};
use crate::demos::pixel_menu::{HUD, add_hud};

pub struct Level {
    /// Its origin is at its feet.
    pub fox: NodeId,
    /// The fox's picture, which is squashed and stretched.
    pub figure: NodeId,
    dust: NodeId,
    counter: NodeId,
    pub coins: u32,
    pub all_coins: u32,
}

/// The class of a map's object, or else nothing.
pub fn class_of(node: NodeRef<'_>) -> &str {
    node.attached::<MapObject>().map_or("", |object| &object.class)
}

impl Level {
    pub fn new(stock: &Stock, number: usize) -> Result<(Scene, Self)> {
        let mut scene = Scene::new(VIEW);
        backdrop::add(&mut scene, number)?;
        let map = stock.maps[number].spawn(&mut scene);
        add_map_colliders(&mut scene, map)?;
        for thing in scene.node(map)?.subtree().map(NodeRef::id).collect::<Vec<_>>() {
            set_going(&mut scene, thing)?;
        }
        let all_coins = scene.nodes().filter(|node| class_of(*node) == "coin").count() as u32;

        let start =
            scene.node(scene.find("start").ok_or("the map has no start")?)?.world_position();
        let feet = Collider::rect([8.0, 15.0]).offset([0.0, 7.5]);
        let walker = Character::default().max_fall_speed(420.0);
        let fox = scene.spawn(Node::new().position(start).attach(feet).attach(walker));
        let scarf = Trail::new(0.16, 3.5).end_width(1.5).color(ink('U')).end_color(ink('c'));
        scene.add(fox, Node::with(scarf).position([0.0, 6.5]))?;
        let figure = scene.add(fox, Node::new().anchor([0.5, 0.0]))?;
        scene.play(figure, &stock.idle)?;
        let dust = scene.add(fox, Node::with(motes(CREAM, 18.0)?).position([0.0, 1.0]))?;

        let follow = Follow::new(fox).offset([24.0, 22.0]).dead_zone([24.0, 44.0]).smoothing(0.09);
        scene.camera_mut().follow = Some(follow);
        scene.camera_mut().bounds = Some(Rect { min: Vec2::ZERO, max: stock.maps[number].size() });
        add_hud(&mut scene, &stock.art);
        let purse = Node::with(Sprite::from_frame(&stock.coin_picture));
        let purse = scene.spawn(purse.pin(Pin::TOP_LEFT.offset([11.0, -10.0])).layers(HUD));
        let counter =
            Node::with(stock.art.text(&format!("0/{all_coins}"), CREAM)).anchor([0.0, 0.5]);
        let counter = scene.add(purse, counter.position([9.0, 0.0]).layers(HUD))?;
        Ok((scene, Self { fox, figure, dust, counter, coins: 0, all_coins }))
    }

    pub fn take_coin(&mut self, scene: &mut Scene, coin: NodeId) -> Result {
        self.coins += 1;
        let text = format!("{}/{}", self.coins, self.all_coins);
        let mut counter = scene.node_mut(self.counter)?;
        counter.set_scale([1.5, 1.5]);
        counter.get_mut::<BitmapLabel>()?.set_text(text);
        scene.run(self.counter, Action::scale_to(0.2, [1.0, 1.0]))?;
        let rise = Action::move_by(0.3, [0.0, 18.0]).ease(Ease::QuadOut);
        knock_out(scene, coin, rise.with(Action::fade_to(0.3, 0.0)))?;
        let mut sparks = motes(GOLD, 50.0)?;
        sparks.burst(10);
        scene.add(coin, Node::with(sparks).position([0.0, 8.0]))?;
        Ok(())
    }

    /// Has the fox face the way that it runs, move as suits that, and kick up dust.
    pub fn pose(
        &self,
        scene: &mut Scene,
        stock: &Stock,
        run: f32,
        state: CharacterState,
    ) -> Result {
        let clip = match state.on_ground {
            true if run == 0.0 => &stock.idle,
            true => &stock.run,
            false if state.velocity.y > 0.0 => &stock.rise,
            false => &stock.fall,
        };
        scene.play(self.figure, clip)?;
        if run != 0.0 {
            scene.node_mut(self.figure)?.get_mut::<Sprite>()?.flip[0] = run < 0.0;
        }
        if scene.fired("step") {
            scene.node_mut(self.dust)?.get_mut::<Emitter>()?.burst(2);
        }
        Ok(())
    }
}

/// A coin, a beetle or the fox touches nothing more, and leaves with a flourish.
pub fn knock_out(scene: &mut Scene, id: NodeId, flourish: Action) -> Result {
    scene.cancel_all(id);
    scene.node_mut(id)?.detach::<Collider>().detach::<Body>().detach::<Character>();
    scene.run(id, flourish.then(Action::Hide))?;
    Ok(())
}

/// Makes a node taller, or flatter, and lets it spring back.
pub fn stretch(scene: &mut Scene, id: NodeId, height: f32) -> Result {
    scene.node_mut(id)?.set_scale([1.0 / height, height]);
    scene.run(id, Action::scale_to(0.3, [1.0, 1.0]).ease(Ease::BackOut))?;
    Ok(())
}

/// Lifts and beetles go to and fro, as far as their properties say, and crates tumble.
fn set_going(scene: &mut Scene, id: NodeId) -> Result {
    let node = scene.node(id)?;
    let number = |name| node.attached::<MapObject>()?.property(name)?.as_f32();
    let way = vec2(number("right").unwrap_or(0.0), number("up").unwrap_or(0.0));
    let seconds = number("seconds").unwrap_or(way.length() / 24.0);
    let pause = match class_of(node) {
        "lift" => Action::delay(0.5),
        "beetle" => Action::scale_by(0.0, [-1.0, 1.0]),
        "crate" => return Ok(_ = scene.node_mut(id)?.attach(Body::dynamic())),
        _ => return Ok(()),
    };
    let [there, back] = [way, -way].map(|way| Action::move_by(seconds, way).then(pause.clone()));
    scene.node_mut(id)?.attach(Body::kinematic());
    scene.run(id, there.then(back).ease(Ease::SineInOut).forever())?;
    Ok(())
}

/// Squares that fly up in bursts, and shrink away.
fn motes(color: Color, speed: f32) -> Result<Emitter> {
    Ok(Emitter::new(EmitterSettings {
        picture: Some(Texture2D::white().into()),
        capacity: 24,
        rate: 0.0,
        lifespan: Varied::new(0.3, 0.1),
        angle: Varied::new(90.0, 90.0),
        motion: GravityMotion { speed: Varied::new(speed, speed / 2.0), ..Default::default() }
            .into(),
        start_size: Varied::new(2.5, 1.0),
        end_size: Some(0.0.into()),
        start_color: color.into(),
        end_color: None,
        ..Default::default()
    })?)
}
