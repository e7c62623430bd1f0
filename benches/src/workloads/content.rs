//! The workloads of text, tiles and particles.

use twinpipe::prelude::*;

use super::Built;
use crate::plan::{self, Bunny, SPRITE, TICK, VIEW};

/// Counters of five digits, all moving, of which a tenth change in each frame.
pub fn text(glyphs: usize) -> Built {
    let mut scene = Scene::new(VIEW);
    let counter = |value: usize| format!("{:05}", value * 7919 % 100_000);
    let spawn = |(bunny, index): (Bunny, _)| {
        let label = Label::new(counter(index)).font_size(12.0);
        (scene.spawn(Node::with(label).position(bunny.position)), bunny)
    };
    let mut labels: Vec<_> =
        Bunny::swarm(glyphs.div_ceil(5)).into_iter().zip(0..).map(spawn).collect();
    let mut frame = 0;
    Ok((
        scene,
        Box::new(move |scene| {
            frame += 1;
            for ((id, bunny), index) in labels.iter_mut().zip(frame..) {
                scene.node_mut(*id)?.set_position(bunny.step());
                if index % 10 == 0 {
                    scene.node_mut(*id)?.get_mut::<Label>()?.set_text(counter(index + frame));
                }
            }
            Ok(())
        }),
    ))
}

/// A square map of 16-pixel tiles, of which a camera circles the middle.
pub fn map(cells: usize) -> Built {
    let side = (cells as f32).sqrt().ceil() as u32;
    let mut random = plan::random();
    let pictures: Vec<_> = (0..8).map(plan::picture).collect();
    let sheet =
        Image::from_fn(8 * 16, 16, |x, y| pictures[x as usize / 16].pixel(x / 2 % SPRITE, y / 2))?;
    let mut layer = TileLayer::new(
        TileGrid::new([side; 2], [16.0; 2]),
        Tileset::new(&sheet, [16, 16], Filter::Linear)?,
    )?;
    for cell in 0..side * side {
        layer.set_tile([(cell % side) as i32, (cell / side) as i32], random.u32(..8))?;
    }
    let mut scene = Scene::new(VIEW);
    let mut frame = 0.0_f32;
    scene.spawn(Node::with(layer).anchor([0.5, 0.5]));
    Ok((
        scene,
        Box::new(move |scene| {
            frame += 1.0;
            scene.camera_mut().position =
                Some(Vec2::from_angle(frame * 0.02) * 2.0 * side.min(128) as f32);
            Ok(())
        }),
    ))
}

/// One fountain that is full from the first frame.
pub fn particles(count: usize) -> Built {
    const LIFESPAN: f32 = 2.0;
    let motion = GravityMotion {
        gravity: vec2(0.0, -300.0),
        speed: Varied::new(400.0, 150.0),
        ..Default::default()
    };
    let emitter = Emitter::new(EmitterSettings {
        picture: Some((&Texture2D::new(plan::picture(1))).into()),
        capacity: count as u32,
        rate: count as f32 / LIFESPAN,
        lifespan: LIFESPAN.into(),
        prewarm: LIFESPAN,
        motion: ParticleMotion::Gravity(motion),
        position_variance: vec2(300.0, 20.0),
        angle: Varied::new(90.0, 30.0),
        start_size: (SPRITE as f32).into(),
        ..Default::default()
    })?;
    let mut scene = Scene::new(VIEW);
    scene.spawn(Node::with(emitter).position([VIEW.x / 2.0, 180.0]));
    Ok((
        scene,
        Box::new(|scene| {
            scene.advance(TICK);
            Ok(())
        }),
    ))
}
