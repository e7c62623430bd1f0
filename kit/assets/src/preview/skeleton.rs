//! A rig that plays, in a view that holds all that it does.

use std::path::Path;

use twinpipe_content::rig::Rig;
use twinpipe_content::{Playback, Skeleton};
use twinpipe_core::{Assembler, Node, Scene};
use twinpipe_gfx::Rect;

use super::backdrop::{enlargement, framing, sampling_for};
use super::subjects::COMFORTABLE_SIDE;
use crate::{Assets, Result};

/// How many of its poses are measured.
const POSES: usize = 8;

pub fn flat(assets: &mut Assets, path: &Path) -> Result<Scene> {
    let mut bounds = Rect::NOTHING;
    looping(&assets.rig(path)?, |posed| bounds = bounds.union(posed.extent(Rect::NOTHING)))?;
    let side = bounds.size().max_element();
    let mut scene =
        framing(bounds.grown((side / 32.0).ceil()), enlargement(side, COMFORTABLE_SIDE));
    let rigs = assets.rigs(path, sampling_for(scene.camera_mut().zoom))?;
    scene.spawn(Node::with(looping(&rigs[0], |_| ())?));
    Ok(scene)
}

/// A skeleton that plays a rig's default animation for ever. `measure` is given some of its poses.
pub fn looping(rig: &Rig, mut measure: impl FnMut(&Skeleton)) -> Result<Skeleton> {
    let Some(animation) = rig.default_animation() else {
        let skeleton = Skeleton::new(rig);
        measure(&skeleton);
        return Ok(skeleton);
    };
    let playback = Playback::new(&animation.name).times(0);
    for pose in 0..POSES {
        measure(
            &Skeleton::new(rig)
                .playing(playback.time(animation.seconds / POSES as f32 * pose as f32))?,
        );
    }
    Ok(Skeleton::new(rig).playing(playback)?)
}
