//! A red square on blue that obeys keys, and a count of visits that is saved.

use twinpipe::prelude::*;

struct Arena {
    square: NodeId,
    save: SavedGame,
    visits: u32,
}

pub fn play() -> Result {
    let mut scene = Scene::new([200.0, 100.0]);
    scene.background = Color::hex(0x0000ff);
    let red = Texture2D::solid(Color::hex(0xff0000));
    let square = scene.spawn(Node::sprite(&red).size([20.0, 20.0]).position([100.0, 50.0]));
    let save = SavedGame::open("arena")?;
    let visits = save.get("visits")?.unwrap_or(0) + 1;
    log::info!("visit {visits}");
    let fullscreen = twinpipe_web::query("fullscreen").is_some();
    Game::new(scene)
        .title("Arena")
        .fullscreen(fullscreen)
        .start(Arena { square, save, visits })?
        .run()
}

impl Logic for Arena {
    fn update(&mut self, cx: &mut Context) -> Result {
        cx.input.events().iter().for_each(|event| log::info!("{event:?}"));
        if cx.input.pressed(Key::Right) {
            cx.scene.node_mut(self.square)?.translate([50.0, 0.0]);
        }
        if cx.input.pressed(MouseButton::Left) && cx.pointed_node() == Some(self.square) {
            let point = cx.pointer_world().ok_or("there is no pointer")?.round();
            log::info!("clicked {point} at {}x", cx.scale_factor);
        }
        if cx.input.pressed(Key::N) {
            let backend = cx.device().map(|device| device.wgpu().adapter_info().backend);
            log::info!("drawn by {} on {backend:?}", cx.mode);
        }
        if cx.input.pressed(Key::T) {
            log::info!("time is {}", cx.time);
        }
        cx.window.fullscreen ^= cx.input.pressed(Key::F);
        if cx.input.pressed(Key::S) {
            cx.screenshot("shots/arena.png");
        }
        if cx.input.pressed(Key::L) {
            cx.device().ok_or("there is no device")?.wgpu().destroy();
            cx.scene.background = Color::WHITE;
        }
        if cx.input.pressed(Key::Q) {
            cx.quit();
        }
        assert!(!cx.input.pressed(Key::P), "the player pressed P");
        if cx.input.pressed(Key::E) { Err("the player pressed E".into()) } else { Ok(()) }
    }

    fn before_exit(&mut self, _: &mut Context) -> Result {
        self.save.set("visits", &self.visits)
    }
}
