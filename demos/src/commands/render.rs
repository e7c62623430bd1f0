use std::path::PathBuf;

use twinpipe::{Device, Renderer, Result};

use super::outputs::Outputs;
use super::{ModeOptions, open};

#[derive(clap::Args)]
pub struct Render {
    /// A scene, or an image, atlas, font, map, emitter, skeleton or model to preview.
    file: PathBuf,
    #[command(flatten)]
    mode: ModeOptions,
    #[command(flatten)]
    outputs: Outputs,
    /// Lets this many seconds pass first.
    #[arg(long, value_name = "SECONDS")]
    time: Option<f32>,
    /// Tints each draw with a colour of its own.
    #[arg(long)]
    tint: bool,
}

impl Render {
    pub fn run(self) -> Result {
        let mode = self.mode.mode()?;
        let (mut scene, _) = open(&self.file)?;
        self.time.into_iter().for_each(|seconds| scene.advance(seconds));
        let mut renderer = Renderer::new(&Device::headless()?, mode);
        renderer.inspect.breaks = true;
        renderer.inspect.tint_batches = self.tint;
        let picture = renderer.capture(&mut scene)?;
        self.outputs.save(&picture, (&scene, mode, renderer.stats()))
    }
}
