//! The sky, and the hills that scroll behind a level.

use std::f32::consts::TAU;

use twinpipe::prelude::*;

use super::VIEW;

/// The width after which a range of hills comes round again.
const PERIOD: u32 = 384;
const HEIGHT: u32 = 170;

/// For each level: the sky's top and bottom, its sun or moon, and its hills from far to near.
const PALETTES: [[u32; 6]; 2] = [
    [0x58a8ec, 0xd6f2f4, 0xfff6c8, 0xa6d2e6, 0x84c4b4, 0x62ad86],
    [0x201a50, 0xf09a90, 0xfff0e0, 0xa878ac, 0x70589c, 0x463c78],
];

pub fn add(scene: &mut Scene, level: usize) -> Result {
    let [top, bottom, sun, hills @ ..] = PALETTES[level].map(Color::hex);
    let blend = |y: u32| top.to_vec4().lerp(bottom.to_vec4(), y as f32 / 17.0);
    let sky = Image::from_fn(1, 20, |_, y| Color::from_vec4(blend(y.min(17))))?;
    let sky = Node::sprite(&Texture2D::with(sky, Sampling::NEAREST, None));
    scene.spawn(sky.size(VIEW + 2.0).pin(Pin::CENTER));
    let disc = Shape::circle(13.0).fill(sun).stroke(sun.with_alpha(70), 8.0);
    scene.spawn(Node::with(disc).position([240.0, 140.0]).parallax(far(0.02)));
    scene.spawn(Node::new().pin(Pin::CENTER).drawable(weather(level)?).global_z(level as f32));
    for (color, depth) in hills.into_iter().zip(0..) {
        let nearness = depth as f32;
        let range = Sprite::new(&range(color, depth, level == 1)?).mode(SpriteMode::Tiled);
        let range = Node::with(range).size([4.0 * PERIOD as f32, HEIGHT as f32]).anchor(Vec2::ZERO);
        scene.spawn(
            range.position([-8.0, -32.0 * nearness - 8.0]).parallax(far(0.12 + 0.14 * nearness)),
        );
    }
    Ok(())
}

/// In its own place while the view is at the level's bottom left.
fn far(factor: f32) -> Parallax {
    Parallax::from(factor).origin(VIEW / 2.0)
}

fn range(color: Color, depth: u32, is_jagged: bool) -> Result<Texture2D> {
    let ridge = |x: u32| {
        let wave = |(cycles, height): (u32, f32)| {
            let sine = ((x * cycles) as f32 / PERIOD as f32 * TAU + (depth * cycles) as f32).sin();
            height * if is_jagged { sine.asin() } else { sine }
        };
        52.0 + [(2 + depth, 13.0), (5 + depth, 6.0), (13, 1.5)].map(wave).iter().sum::<f32>()
    };
    let rim = Color::from_vec4(color.to_vec4() + 0.07);
    let image = Image::from_fn(PERIOD, HEIGHT, |x, y| match y as f32 - ridge(x) {
        ..0.0 => Color::TRANSPARENT,
        ..2.0 => rim,
        ..6.0 if (x + y) % 2 == 0 => rim,
        _ => color,
    })?;
    Ok(Texture2D::with(image, Sampling::NEAREST, None))
}

/// Seeds on the wind, or snow. It falls in the world, from wherever the view is.
fn weather(level: usize) -> Result<Emitter> {
    let (rate, angle) = [(5.0, 170.0), (45.0, 250.0)][level];
    Ok(Emitter::new(EmitterSettings {
        picture: Some(Texture2D::white().into()),
        capacity: 256,
        rate,
        prewarm: 4.0,
        lifespan: 4.0.into(),
        position_variance: VIEW * vec2(1.2, 0.8),
        angle: Varied::new(angle, 15.0),
        motion: GravityMotion { speed: Varied::new(22.0, 8.0), ..Default::default() }.into(),
        start_size: Varied::new(1.3, 0.4),
        end_color: Some(Color::WHITE.with_alpha(0).into()),
        ..Default::default()
    })?)
}
