//! A sprite in a window. The arrow keys move it.

use twinpipe::prelude::*;

fn main() -> Result {
    let texture = Texture2D::solid(Color::hex(0xffb347));
    let mut scene = Scene::new([640.0, 360.0]);
    let ship = scene.spawn(Node::sprite(&texture).size([64.0, 64.0]).position([320.0, 180.0]));
    Game::new(scene).run(|cx| {
        let step = cx.input.direction() * 200.0 * cx.delta;
        cx.scene.node_mut(ship)?.translate(step).rotate(90.0 * cx.delta);
        Ok(())
    })
}
