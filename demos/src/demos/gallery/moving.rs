//! Particles, animation, meshes, a material and a callback.

use std::f32::consts::TAU;

use twinpipe::prelude::*;

use super::{Card, hue, text};
use crate::demos::pixel_art::{GOLD, INK, MIST, ink};
use crate::demos::scanner::scanner;

pub fn emitters(card: &mut Card) -> Result {
    let glowing =
        EmitterSettings { blend: Blend::Add, capacity: 200, prewarm: 2.0, ..Default::default() };
    let fire = Emitter::new(EmitterSettings {
        motion: GravityMotion {
            speed: Varied::new(45.0, 15.0),
            gravity: vec2(0.0, 70.0),
            ..Default::default()
        }
        .into(),
        angle: Varied::new(90.0, 16.0),
        position_variance: vec2(12.0, 3.0),
        start_size: 30.0.into(),
        end_size: Some(6.0.into()),
        start_color: Color::hex(0xff8a30).with_alpha(170).into(),
        end_color: Some(ink('R').with_alpha(0).into()),
        ..glowing.clone()
    })?;
    let whirl = Emitter::new(EmitterSettings {
        motion: RadiusMotion {
            start_radius: Varied::new(38.0, 3.0),
            end_radius: Some(0.0.into()),
            degrees_per_second: 200.0.into(),
        }
        .into(),
        lifespan: 1.8.into(),
        start_size: 4.0.into(),
        end_size: Some(11.0.into()),
        start_color: ink('c').into(),
        end_color: Some(ink('v').into()),
        ..glowing
    })?;
    card.add(Node::with(fire).position([-48.0, -34.0]))?;
    card.add(Node::with(whirl).position([40.0, 0.0]))?;
    Ok(())
}

pub fn actions(card: &mut Card) -> Result {
    let curves = [Ease::Linear, Ease::CubicInOut, Ease::BackOut, Ease::BounceOut];
    for (curve, row) in curves.into_iter().zip([0.0, 1.0, 2.0, 3.0]) {
        let y = 40.0 - 30.0 * row;
        let name = Node::with(text(&format!("{curve:?}"), 11.0, MIST)).anchor([0.0, 0.5]);
        card.add(name.position([-76.0, y + 14.0]))?;
        card.add(card.art.block([152.0, 4.0], INK).position([0.0, y]))?;
        let slide = |by| Action::move_by(1.6, [by, 0.0]).ease(curve).then(Action::delay(0.3));
        let ball = Node::with(Shape::circle(7.0).fill(hue(row / 5.0))).position([-68.0, y]);
        card.add_running(ball, slide(130.0).then(slide(-130.0)))?;
    }
    Ok(())
}

pub fn clips(card: &mut Card) -> Result {
    for (name, frames, place) in [
        ("hero", [2, 0, 3, 0], [-40.0, 28.5]),
        ("bat", [0, 1, 2, 1], [40.0, 30.0]),
        ("slime", [0, 1, 2, 3], [-40.0, -34.0]),
        ("flame", [0, 1, 2, 3], [40.0, -34.0]),
    ] {
        let clip = card.art.clip(name, &frames, 8.0);
        card.add_running(Node::new().position(place).scale([3.0, 3.0]), Action::play(&clip))?;
    }
    Ok(())
}

pub fn meshes(card: &mut Card) -> Result {
    let checks =
        Image::from_fn(64, 32, |x, y| if (x / 8 + y / 8) % 2 == 0 { GOLD } else { ink('R') })?;
    let ball = Node::with(Mesh::sphere().texture(&Texture2D::new(checks))).scale_3d([76.0; 3]);
    let glass = Node::with(Mesh::cube()).color(ink('c')).opacity(0.7).scale_3d([62.0; 3]);
    for solid in [ball.position([-34.0, 10.0]), glass.position_3d([30.0, -6.0, 100.0])] {
        card.add_moving(solid, |mut node, time| {
            node.set_rotation_3d(Quat::from_rotation_x(0.5) * Quat::from_rotation_y(0.7 * time));
            Ok(())
        })?;
    }
    Ok(())
}

pub fn wheel(card: &mut Card) -> Result {
    const POINTS: u32 = 24;
    let format = VertexFormat::new([
        ("position", AttributeType::Float2),
        ("color", AttributeType::Unorm8x4),
    ])?;
    let mut numbers = vec![0.0, 0.0, 1.0, 1.0, 1.0, 1.0];
    for index in 0..POINTS {
        let turn = index as f32 / POINTS as f32;
        let radius = if index % 2 == 0 { 62.0 } else { 44.0 };
        numbers.extend((Vec2::from_angle(turn * TAU) * radius).to_array());
        numbers.extend(hue(turn).to_vec4().to_array());
    }
    let indices: Vec<u32> = (1..=POINTS).flat_map(|index| [0, index, index % POINTS + 1]).collect();
    let wheel = Mesh2D::new(Geometry::from_numbers(&format, &numbers, indices)?);
    card.add_running(Node::with(wheel), Action::rotate_by(16.0, -360.0))
}

const SHIMMER: &str = "
    struct Values { time: f32 }
    @group(2) @binding(0) var<uniform> values: Values;

    fn shade(in: Fragment) -> vec4f {
        let sway = 0.05 * sin(in.local.y * 9.0 + values.time * 4.0) * sin(in.local.x * 3.1416);
        let texel = sample_texture(frame_uv(in.local + vec2f(sway, 0.0)));
        let rainbow = 0.7 + 0.3 * cos(vec3f(0.0, 2.1, 4.2) + in.local.y * 6.0 - values.time * 2.0);
        return vec4f(texel.rgb * rainbow, texel.a);
    }
";

pub fn material(card: &mut Card) -> Result {
    let shimmer = Material::new(&Shader::new(SHIMMER)?);
    let bunny = Node::with(card.art.sprite("bunny", 0).material(&shimmer)).scale([7.0, 7.0]);
    card.add_moving(bunny, move |_, time| Ok(shimmer.set("time", &[time]).map(drop)?))
}

pub fn custom(card: &mut Card) -> Result {
    let lens = card.add(Node::new().mask(Mask::ellipse()).size([120.0, 120.0]))?;
    let screen = card.scene.add(lens, Node::with(scanner()).scale([60.0, 60.0]))?;
    card.scene.run(screen, Action::rotate_by(4.0, 360.0).forever())?;
    Ok(())
}
