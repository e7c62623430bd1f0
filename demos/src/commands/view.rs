use std::path::PathBuf;

use twinpipe::prelude::*;

use super::{ModeOptions, open};
use crate::demos::switch_mode;

#[derive(clap::Args)]
pub struct View {
    /// A scene, or an image, atlas, font, map, emitter, skeleton or model to preview.
    file: PathBuf,
    #[command(flatten)]
    mode: ModeOptions,
}

impl View {
    pub fn run(self) -> Result {
        let (scene, assets) = open(&self.file)?;
        let name = self.file.file_name().unwrap_or_default().display().to_string();
        eprintln!(
            "P: pipeline   B: batching   drag: pan   wheel: zoom   F3: overlay   Escape: quit"
        );
        Game::new(scene).assets(assets).mode(self.mode.mode()?).title(&name).run(|cx| {
            switch_mode(cx);
            steer_camera(cx);
            cx.window.title = format!("{name}: {}, draw calls: {}", cx.mode, cx.stats.draw_calls);
            Ok(())
        })
    }
}

fn steer_camera(cx: &mut Context) {
    let Some(index) = cx.scene.cameras.iter().position(|camera| camera.target.is_none()) else {
        return;
    };
    let dragged =
        cx.input.pointer().filter(|_| cx.input.down(MouseButton::Left)).and_then(|pointer| {
            Some(
                cx.scene.screen_to_world(index, pointer)?
                    - cx.scene.screen_to_world(index, pointer - cx.input.pointer_delta())?,
            )
        });
    let middle = cx.scene.size / 2.0;
    let camera = &mut cx.scene.cameras[index];
    if let Some(dragged) = dragged {
        camera.position = Some(camera.position.unwrap_or(middle) - dragged);
    }
    if cx.input.wheel().y != 0.0 {
        camera.zoom = (camera.zoom * 1.1_f32.powf(cx.input.wheel().y)).clamp(0.01, 100.0);
    }
}
