//! The files that a headless frame is saved to.

use std::path::PathBuf;

use serde_json::{Value, json};
use twinpipe::{FrameStats, Image, ImageFile, Mode, Result, Scene, write_atomically};

#[derive(clap::Args)]
pub struct Outputs {
    /// Where to save the picture, as a PNG.
    #[arg(long, value_name = "F.png")]
    out: Option<PathBuf>,
    /// Where to save what the frame cost, and why each draw began.
    #[arg(long, value_name = "F.json")]
    stats: Option<PathBuf>,
}

impl Outputs {
    pub fn are_wanted(&self) -> bool {
        self.out.is_some() || self.stats.is_some()
    }

    /// Saves what was asked for, and prints one line.
    pub fn save(
        &self,
        picture: &Image,
        (scene, mode, stats): (&Scene, Mode, &FrameStats),
    ) -> Result {
        if let Some(path) = &self.out {
            write_atomically(path, &picture.encode_png()?)?;
        }
        if let Some(path) = &self.stats {
            write_atomically(path, format!("{:#}\n", describe(scene, mode, stats)?).as_bytes())?;
        }
        let [width, height] = picture.size();
        eprintln!(
            "{mode}: {width}×{height}, draw calls: {}, bytes uploaded: {}",
            stats.draw_calls, stats.upload_bytes
        );
        Ok(())
    }
}

fn describe(scene: &Scene, mode: Mode, stats: &FrameStats) -> Result<Value> {
    let mut breaks = Vec::new();
    for start in stats.breaks() {
        breaks
            .push(json!({ "node": scene.node(start.node)?.path(), "reason": start.reason.name() }));
    }
    let mut all = json!({
        "pipeline": mode.pipeline.name(),
        "batching": mode.batching.name(),
        "nodes": scene.node_count(),
        "draw_calls": stats.draw_calls,
        "upload_bytes": stats.upload_bytes,
        "vertex_bytes": stats.vertex_bytes,
        "quads": stats.quads,
        "clears": stats.clears,
        "blits": stats.blits,
        "nodes_visited": stats.nodes_visited,
        "nodes_laid_out": stats.nodes_laid_out,
        "rebuild": stats.rebuild.map(|rebuild| rebuild.reason.name()),
    });
    for tally in &stats.tallies {
        all[tally.table][tally.name] = tally.count.into();
    }
    all["breaks"] = breaks.into();
    let passes = stats.passes.iter().map(|pass| {
        let node = pass.node.and_then(|node| scene.node(node).ok()).map(|node| node.path());
        json!({ "node": node, "camera": pass.camera, "name": pass.name, "size": pass.size })
    });
    all["passes"] = passes.collect();
    Ok(all)
}
