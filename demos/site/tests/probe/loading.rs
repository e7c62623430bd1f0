//! Each way for a file to reach a game. Each ends by filling the view with a picture.

use twinpipe::prelude::*;

fn filled_with(texture: &Texture2D) -> Scene {
    let mut scene = Scene::new([200.0, 100.0]);
    scene.spawn(Node::sprite(texture).size([200.0, 100.0]).position([100.0, 50.0]));
    scene
}

pub fn texts() -> Result {
    let read = |name| Assets::new().read_text(format!("art/{name}.txt"));
    // Its image is where it says, so the host must be asked for no other.
    Assets::new().atlas("art/sheet.json")?;
    let texts = [read("plain")?, read("marked")?, read("wide")?];
    log::info!("texts are {}", texts.join(" "));
    Ok(())
}

/// As the README's program does, this borrows from the frame that calls `run`.
pub fn show(path: &str) -> Result {
    let texture = Assets::new().texture(path)?;
    let greeting = format!("showing {path}");
    Game::new(filled_with(&texture)).run(|cx| {
        if cx.frame == 2 {
            log::info!("{greeting}");
        }
        Ok(())
    })
}

pub fn embedded() -> Result {
    embed_folder!("../../tests/conformance/textures");
    show("../../tests/conformance/textures/card0.png")
}

pub fn preloaded() -> Result {
    let extra = twinpipe_web::query("also");
    let files = ["art/red dot#1.png", "art/noise.png"].map(String::from).into_iter().chain(extra);
    preload(files, || show("art/red dot#1.png"))
}

pub fn in_background() -> Result {
    let files = ["art/gone.png", "art/noise.png", "art/red dot#1.png"];
    let load = |assets: &mut Assets| {
        assets.texture("art/noise.png")?;
        assets.texture("art/red dot#1.png")
    };
    let mut loading = None;
    let mut seen = Vec::new();
    Game::new(Scene::new([200.0, 100.0])).run(|cx| {
        // The first frames compile shaders, and might take as long as the whole load.
        if cx.frame < 5 {
            return Ok(());
        }
        let loading = loading.get_or_insert_with(|| cx.assets.load_in_background(files, load));
        seen.push(loading.progress());
        if let Some(texture) = loading.take(&mut cx.assets) {
            cx.scene = filled_with(&texture?);
            seen.dedup();
            log::info!("progress was {seen:?}");
        }
        Ok(())
    })
}

/// A skeleton that plays, an LDtk level and an SVG, as a scene file names them.
pub fn formats() -> Result {
    Game::new(Assets::new().scene("art/formats.json")?).run(|_| Ok(()))
}
