//! A rig that plays, in a view that holds all that it does.

use std::path::Path;

use twinpipe_content::rig::Rig;
use twinpipe_content::{Playback, Skeleton};
use twinpipe_core::{Assembler, Node, Scene};
use twinpipe_gfx::Rect;

use super::backdrop::{enlargement, framing};
use super::subjects::COMFORTABLE_SIDE;
use crate::{Assets, Result};

const POSES: u8 = 8;

pub fn flat(assets: &mut Assets, path: &Path) -> Result<Scene> {
    let mut poses = poses(&assets.rig(path)?)?;
    let extent = |pose: &Skeleton| pose.extent(Rect::NOTHING);
    let bounds = poses.iter().map(extent).fold(Rect::NOTHING, Rect::union);
    let side = bounds.size().max_element();
    let mut scene =
        framing(bounds.grown((side / 32.0).ceil()), enlargement(side, COMFORTABLE_SIDE));
    // An effect begins with nothing to see.
    let first = poses.iter().position(|pose| extent(pose) != Rect::NOTHING).unwrap_or(0);
    scene.spawn(Node::with(poses.swap_remove(first)));
    Ok(scene)
}

/// Skeletons that play a rig's default animation for ever, from even times through it.
pub fn poses(rig: &Rig) -> Result<Vec<Skeleton>> {
    let Some(animation) = rig.default_animation() else { return Ok(vec![Skeleton::new(rig)]) };
    let playback = Playback::new(&animation.name).times(0);
    let times = (0..POSES).map(|pose| animation.seconds / f32::from(POSES) * f32::from(pose));
    times.map(|time| Ok(Skeleton::new(rig).playing(playback.time(time))?)).collect()
}
