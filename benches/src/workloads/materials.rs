//! A table of cards, each of three parts with a shader apiece. A few slide over their neighbours.

use twinpipe::prelude::*;

use super::Built;
use crate::plan::{self, VIEW};

/// One card in this many moves.
const MOVING_EVERY: usize = 100;

const FOIL: &str = "
    fn shade(in: Fragment) -> vec4f {
        let sheen = 0.75 + 0.25 * sin(9.0 * (in.local.x + in.local.y));
        return sample_texture(in.uv) * vec4f(vec3f(0.95, 0.8, 0.45) * sheen, 1.0);
    }
";
const LANDSCAPE: &str = "
    fn shade(in: Fragment) -> vec4f {
        let ridge = 0.55 + 0.2 * sin(6.0 * in.local.x + in.values.x);
        let light = mix(1.0, 0.3, smoothstep(-0.1, 0.1, in.local.y - ridge));
        return sample_texture(in.uv) * vec4f(vec3f(light), 1.0);
    }
";
const GEM: &str = "
    fn shade(in: Fragment) -> vec4f {
        let from_middle = abs(in.local - 0.5);
        let coverage = 1.0 - smoothstep(0.35, 0.5, from_middle.x + from_middle.y);
        return sample_texture(in.uv) * vec4f(0.9, 0.1, 0.3, 1.0) * coverage;
    }
";

pub fn build(cards: usize) -> Built {
    let white = Texture2D::solid(Color::WHITE);
    let shaded = |source| -> Result<Sprite> {
        Ok(Sprite::new(&white).material(&Material::new(&Shader::new(source)?)))
    };
    let foil = shaded(FOIL)?;
    let landscape = shaded(LANDSCAPE)?;
    let gem = shaded(GEM)?;

    let columns = ((cards as f32 * 2.1).sqrt().ceil() as usize).max(1);
    let cell = VIEW / vec2(columns as f32, cards.div_ceil(columns).max(1) as f32);
    let size = cell * 0.85;
    let mut scene = Scene::new(VIEW);
    let mut moving = Vec::new();
    for index in 0..cards {
        let home = (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * cell;
        let card = scene.spawn(Node::with(foil.clone()).size(size).position(home));
        let art = Node::with(landscape.clone()).size(size * vec2(0.75, 0.55));
        let art = art.color(plan::tint(index)).values([index as f32 % 7.0, 0.0, 0.0, 0.0]);
        scene.add(card, art.position([0.0, size.y * 0.12]))?;
        let badge = Node::with(gem.clone()).size([size.x * 0.5; 2]);
        scene.add(card, badge.position([0.0, size.y * -0.25]))?;
        if index % MOVING_EVERY == 0 {
            moving.push((card, home));
        }
    }

    let mut angle = 0.0;
    let script = move |scene: &mut Scene| {
        angle += 0.08;
        for (index, (card, home)) in moving.iter().enumerate() {
            let slide = Vec2::from_angle(angle + index as f32) * cell * 0.5;
            scene.node_mut(*card)?.set_position(home + slide);
        }
        Ok(())
    };
    Ok((scene, Box::new(script)))
}
