//! Draws a scene with no window, and saves `headless.png`.

use twinpipe::prelude::*;

fn main() -> Result {
    let mut scene = Scene::new([320.0, 180.0]);
    scene.background = Color::hex(0x202030);
    let texture = Texture2D::solid(Color::hex(0x4fc3f7));
    let mut parent = scene.spawn(Node::new().position([160.0, 20.0]));
    for _ in 0..24 {
        let link = Node::sprite(&texture).size([24.0, 24.0]).position([34.0, 0.0]);
        parent = scene.add(parent, link.rotation(28.0).scale([0.94, 0.94]).opacity(0.97))?;
    }

    let mut renderer = Renderer::headless()?;
    write_atomically("headless.png", &renderer.capture(&mut scene)?.encode_png()?)?;
    println!("{}: {} draw call", renderer.mode(), renderer.stats().draw_calls);
    Ok(())
}
