//! A drawable of your own: a star. It batches with sprites, is culled, is picked by its outline, and
//! looks the same through every pipeline. Saves `stars.png`.

use std::f32::consts::PI;

use twinpipe::drawable::{Assembler, Paint, Primitives, Tint, Triangles, UserDrawable, Vertex};
use twinpipe::prelude::*;

/// A star that fills its node's box, in its node's colour.
#[derive(Clone, Debug)]
pub struct Star {
    /// How many tips it has.
    pub tips: u32,
}

impl Star {
    /// Its tips and the notches between them, counter-clockwise from the top.
    fn outline(&self, bounds: Rect) -> impl Iterator<Item = Vec2> {
        (0..2 * self.tips).map(move |corner| {
            let angle = PI * (0.5 + corner as f32 / self.tips as f32);
            let radius = if corner % 2 == 0 { 0.5 } else { 0.2 };
            bounds.center() + Vec2::from_angle(angle) * radius * bounds.size()
        })
    }
}

impl UserDrawable for Star {
    const NAME: &'static str = "a star";
}

impl Assembler for Star {
    /// Its node's box, unless the node sets a size.
    fn natural_size(&self) -> Vec2 {
        Vec2::splat(48.0)
    }

    /// A fan of triangles, in the node's coordinates. The pipeline places and tints them.
    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let vertex = |position| Vertex { position, uv: Vec2::ZERO, tint: Tint::WHITE };
        let vertices: Vec<_> = self.outline(bounds).chain([bounds.center()]).map(vertex).collect();
        let corners = 2 * self.tips;
        let middle = corners;
        let indices: Vec<_> = (0..corners).map(|at| [middle, at, (at + 1) % corners]).collect();
        let triangles = Triangles { vertices: &vertices, indices: &indices };
        emit(Paint::new(Texture2D::white(), Blend::Alpha), Primitives::Triangles(triangles));
    }

    /// It draws nothing outside its box, so it can be culled.
    fn reach(&self, bounds: Rect) -> Rect {
        bounds
    }

    /// Without this, all of its box would be picked.
    fn covers(&self, bounds: Rect, point: Vec2) -> bool {
        let outline: Vec<_> = self.outline(bounds).collect();
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let crosses_to_the_right = |&(from, to): &(&Vec2, &Vec2)| {
            let is_level_with = (from.y > point.y) != (to.y > point.y);
            is_level_with && from.lerp(*to, (point.y - from.y) / (to.y - from.y)).x > point.x
        };
        edges.filter(crosses_to_the_right).count() % 2 == 1
    }
}

fn main() -> Result {
    let mut scene = Scene::new([320, 90]);
    scene.background = Color::hex(0x1b1730);
    let post = Texture2D::solid(Color::hex(0x6d5a8a));
    for tips in 3..8 {
        let x = 60.0 * tips as f32 - 140.0;
        scene.spawn(Node::sprite(&post).size([4.0, 50.0]).position([x, 25.0]));
        let star = Node::with(Star { tips }).name(format!("star {tips}")).position([x, 55.0]);
        scene.spawn(star.color(Color::hex(0xffd45e)));
    }

    let picked = scene.pick([160.0, 35.0]).ok_or("no star is in the middle")?;
    println!("picked `{}`", scene.node(picked)?.name());
    scene.node_mut(picked)?.get_mut::<Star>()?.tips = 12;

    let mut renderer = Renderer::headless()?;
    for mode in Mode::all() {
        renderer.set_mode(mode);
        renderer.capture(&mut scene)?;
        println!("{mode}: {} draw calls", renderer.stats().draw_calls);
    }
    write_atomically("stars.png", renderer.read_offscreen()?.encode_png()?)
}
