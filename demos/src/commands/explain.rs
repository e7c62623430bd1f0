use std::path::PathBuf;

use twinpipe::{Device, NodeId, Renderer, Result, Scene, explain};

use super::{ModeOptions, open, print};

/// Deeper steps are indented no further, so that a long chain does not print a square of spaces.
const MAX_INDENT: usize = 32;

#[derive(clap::Args)]
pub struct Explain {
    /// A scene, or any other file that `render` takes.
    file: PathBuf,
    #[command(flatten)]
    mode: ModeOptions,
    /// Also lists the frame's steps: each node's chain for flow, each group's commands for queue.
    #[arg(long)]
    steps: bool,
}

impl Explain {
    pub fn run(self) -> Result {
        let mode = self.mode.mode()?;
        let (mut scene, _) = open(&self.file)?;
        let device = Device::headless()?;
        print(explain(&device, &scene, mode)?)?;
        if !self.steps {
            return Ok(());
        }
        let mut renderer = Renderer::new(&device, mode);
        let size = scene.design_pixels();
        renderer.inspect.steps = true;
        let mut text = String::from("\nSteps:\n");
        for step in &renderer.render_offscreen(&mut scene, size)?.steps {
            let path =
                step.node.map(|node| short_path(&scene, node)).transpose()?.unwrap_or_default();
            text +=
                &format!("{}{path}{}\n", "  ".repeat(1 + step.depth.min(MAX_INDENT)), step.text);
        }
        print(text)
    }
}

/// A node's path and a colon, or only its name where it is so deep that paths would flood the list.
fn short_path(scene: &Scene, node: NodeId) -> Result<String> {
    let node = scene.node(node)?;
    let mut lineage = std::iter::successors(node.parent(), |id| scene.node(*id).ok()?.parent());
    Ok(if lineage.nth(MAX_INDENT).is_some() {
        format!("…/{}: ", node.name())
    } else {
        node.path() + ": "
    })
}
