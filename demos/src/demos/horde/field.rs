//! The ground, the braziers on it, the hero and the night.

use twinpipe::prelude::*;

use crate::demos::pixel_art::{Art, INK};
use crate::demos::pixel_menu::add_hud;

/// What the player sees, in pixels of the art.
pub const VIEW: Vec2 = vec2(426.0, 240.0);
/// Where the hero may walk. Trees stand round it.
pub const FIELD: Rect = Rect::new(-600.0, -600.0, 1200.0, 1200.0);

/// What lights fall on.
pub const LIT: u32 = 1;
/// What the dark does not dim.
pub const GLOWING: u32 = 2;
/// What can be hit.
pub const MONSTER: u32 = 4;

const MIDNIGHT: Color = Color::hex(0x565c9c);
const FIRELIGHT: Color = Color::hex(0xf0a848);
const DAWN: Color = Color::hex(0xffe8d0);

/// Returns the scene, the parent of all that stands on the ground, and the hero.
pub fn build(art: &Art) -> Result<(Scene, NodeId, NodeId)> {
    let mut random = fastrand::Rng::with_seed(5);
    let mut scene = Scene::new(VIEW);
    scene.background = INK;
    scene.lighting = Lighting { ambient: MIDNIGHT, layers: LIT };
    scene.spawn(Node::with(ground(&mut random)?));
    for _ in 0..1500 {
        let place = FIELD.at(vec2(random.f32(), random.f32())).round();
        scene.spawn(art.standing("plant", random.usize(..7)).position(place));
    }
    let actors = scene.spawn(Node::new().y_sort(true));
    for step in 0..400 {
        let along = Vec2::from_angle(step as f32 * std::f32::consts::TAU / 400.0);
        let place = along / along.abs().max_element() * (FIELD.max.x + 14.0 + random.f32() * 30.0);
        scene.add(actors, art.standing("tree", random.usize(..2)).position(place.round()))?;
    }
    for index in 0..36 {
        let place = FIELD.at((vec2((index % 6) as f32, (index / 6) as f32) + 0.5) / 6.0);
        let brazier =
            scene.add(actors, art.standing("beacon", 0).position(place * vec2(1.0, 0.8)))?;
        let flame = Node::new().anchor([0.5, 0.0]).position([0.0, 14.0]).layers(GLOWING);
        let flame = scene.add(brazier, flame)?;
        scene.play(flame, &art.clip("flame", &[0, 1, 2, 3], 9.0))?;
        scene.add(flame, light(75.0, FIRELIGHT))?;
    }
    let hero = scene.add(actors, Node::new().anchor([0.5, 0.0]))?;
    scene.add(hero, light(130.0, FIRELIGHT).position([0.0, 6.0]))?;

    let camera = scene.camera_mut();
    camera.follow = Some(Follow::new(hero).smoothing(0.08));
    camera.bounds = Some(FIELD.grown(50.0));
    camera.effects = vec![Effect::Bloom { blur: 4.0, threshold: 0.72, strength: 1.1 }];
    add_hud(&mut scene, art);
    Ok((scene, actors, hero))
}

pub fn light(radius: f32, color: Color) -> Node {
    Node::with(Light2D::point(radius).color(color).intensity(0.75).falloff(1.2))
}

/// Lets the last blow land slowly, and the sun come up. Then it fires `dawn`.
pub fn bring_dawn(scene: &mut Scene) -> Result {
    scene.slow_motion(0.2, 0.8);
    let sunrise = Action::tween(1.5, MIDNIGHT, DAWN, |scene, _, sky| scene.lighting.ambient = sky);
    let close_in = Action::zoom_to(1.5, 1.5).ease(Ease::SineInOut);
    scene.run(scene.root(), sunrise.with(close_in).then(Action::event("dawn")))?;
    Ok(())
}

/// Mossy flagstones without end.
fn ground(random: &mut fastrand::Rng) -> Result<TileLayer> {
    const STONE: [u32; 4] = [0x55705e, 0x4f6a5a, 0x5a7462, 0x4a6a50];
    let sheet = Image::from_fn(8 * 16, 16, |x, y| {
        let is_paved = x >= 64;
        let shade = match (x % 16, y) {
            (15, _) | (_, 15) if is_paved => 0.78,
            (0, _) | (_, 0) if is_paved => 1.22,
            _ if random.u8(..14) == 0 => 0.88,
            _ => 1.0 + 0.1 * f32::from(is_paved),
        };
        let stone = STONE[if is_paved { x as usize / 16 % 3 } else { 3 }];
        Color::from_vec4((Color::hex(stone).to_vec4() * shade).with_w(1.0))
    })?;
    let tileset = Tileset::new(&sheet, [16, 16], Filter::Nearest)?;
    let mut layer = TileLayer::new(TileGrid::new([48, 48], [16.0, 16.0]), tileset)?;
    layer.fill(|x, y| {
        let wave =
            |cell: i32, cycles: f32| (cell as f32 * cycles * std::f32::consts::TAU / 48.0).sin();
        let is_paved = wave(x + y, 2.0) + wave(x - 2 * y, 1.0) + wave(y, 3.0) + random.f32() > 0.7;
        Some(random.u32(..4) + 4 * u32::from(is_paved))
    })?;
    layer.style.repeat = [true; 2];
    Ok(layer)
}
