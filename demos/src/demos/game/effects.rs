//! Particles and flourishes.

use twinpipe::prelude::*;

use super::stage;
use crate::demos::pixel_art::{Art, GOLD, ink};

/// Square motes that shrink away.
fn motes(art: &Art, color: Color, speed: f32) -> EmitterSettings {
    EmitterSettings {
        picture: Some(art.frames("block")[0].clone()),
        capacity: 64,
        motion: GravityMotion { speed: Varied::new(speed, speed / 2.0), ..Default::default() }
            .into(),
        start_size: Varied::new(2.0, 0.7),
        end_size: Some(0.0.into()),
        start_color: color.into(),
        end_color: None,
        ..Default::default()
    }
}

fn glowing(settings: EmitterSettings) -> Result<Node> {
    Ok(stage::glowing(Node::with(Emitter::new(settings)?)))
}

/// Sparks that rise from a fire.
pub fn embers(art: &Art) -> Result<Node> {
    glowing(EmitterSettings {
        rate: 12.0,
        prewarm: 1.0,
        lifespan: Varied::new(1.3, 0.5),
        angle: Varied::new(90.0, 25.0),
        position_variance: vec2(4.0, 2.0),
        end_color: Some(ink('R').into()),
        ..motes(art, GOLD, 20.0)
    })
}

pub fn fireflies(art: &Art, area: Vec2) -> Result<Node> {
    let swarm = glowing(EmitterSettings {
        capacity: 256,
        rate: 40.0,
        prewarm: 5.0,
        lifespan: Varied::new(4.0, 1.0),
        position_variance: area / 2.0,
        start_size: 1.0.into(),
        end_size: None,
        end_color: Some(ink('L').with_alpha(0).into()),
        ..motes(art, Color::hex(0xeaff9c), 5.0)
    })?;
    Ok(swarm.position(area / 2.0))
}

/// A burst of sparks that tidies itself away.
pub fn burst(scene: &mut Scene, art: &Art, place: Vec2, color: Color, speed: f32) -> Result {
    let sparks = glowing(EmitterSettings {
        seed: place.element_sum() as u64,
        rate: 0.0,
        burst: 32,
        lifespan: Varied::new(0.4, 0.15),
        start_size: Varied::new(3.0, 1.0),
        ..motes(art, color, speed)
    })?;
    let sparks = scene.spawn(sparks.position(place));
    scene.run(sparks, Action::delay(0.6).then(Action::Remove))?;
    Ok(())
}

/// A ring of fire that spreads from a node, with a flash of light.
pub fn flare(scene: &mut Scene, source: NodeId, radius: f32) -> Result {
    let ring = Shape::circle(radius).fill(ink('o').with_alpha(70)).stroke(GOLD, 2.0);
    let ring = stage::glowing(Node::with(ring.blend(Blend::Add)));
    let spread = Action::scale_to(0.25, [1.0, 1.0]).ease(Ease::ExpoOut);
    let fade = Action::fade_to(0.35, 0.0).ease(Ease::QuadIn);
    for part in [ring, stage::firelight(3.0 * radius)] {
        let part = scene.add(source, part.position([0.0, 4.0]).scale([0.2, 0.2]))?;
        scene.run(part, spread.clone().with(fade.clone()).then(Action::Remove))?;
    }
    Ok(())
}

/// Makes a light waver for ever.
pub fn flicker() -> Action {
    let sway = |seconds, scale| Action::scale_to(seconds, [scale; 2]).ease(Ease::SineInOut);
    Action::sequence([sway(0.3, 1.03), sway(0.2, 0.99), sway(0.25, 1.02), sway(0.4, 1.0)]).forever()
}
