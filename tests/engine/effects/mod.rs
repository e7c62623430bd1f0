//! Subtrees and cameras that are drawn apart, and 2D lights.

mod caching;
mod cameras;
mod costs;
mod faults;
mod lights;
mod looks;
mod masks;
mod picking;

use twinpipe::prelude::*;

use crate::support::*;

const GREY: Color = Color::rgb(128, 128, 128);

fn scene() -> Scene {
    Scene::new([100, 100])
}

/// A square of 20 in the middle of [`scene`], from 40 to 60.
fn square(color: Color) -> Node {
    block(color, [50.0, 50.0], [20.0, 20.0])
}

fn picture_of(node: Node) -> Image {
    let mut scene = scene();
    scene.spawn(node);
    render_all(&mut scene)
}

/// The names of a frame's passes.
fn passes(renderer: &mut Renderer, scene: &mut Scene) -> Vec<&'static str> {
    let stats = renderer.render_offscreen(scene, scene.design_pixels()).unwrap();
    stats.passes.iter().map(|pass| pass.name).collect()
}

/// The share of a Gaussian that lies below `x` standard deviations, by summing it.
fn normal_below(x: f32) -> f32 {
    let steps = (0..4000).map(|step| x.min(6.0) - (step as f32 + 0.5) * 0.004);
    steps.map(|at| (-at * at / 2.0).exp() * 0.004).sum::<f32>() / std::f32::consts::TAU.sqrt()
}
