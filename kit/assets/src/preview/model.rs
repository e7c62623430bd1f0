//! A 3D model, from the front, the right and above.

use std::path::Path;

use glam::{Quat, Vec2, Vec3};
use twinpipe_core::{Assembler, Drawable, Node, Perspective, Projection, Scene};
use twinpipe_gfx::Rect;

use super::backdrop::framing;
use super::subjects::COMFORTABLE_SIDE;
use crate::{Assets, Result};

const FOV: f32 = 30.0;

pub fn show(assets: &mut Assets, path: &Path) -> Result<Scene> {
    #[cfg(feature = "skeletons")]
    if crate::formats::is_animated(assets, path)? {
        match assets.rig(path) {
            Ok(rig) => {
                return stage(super::skeleton::poses(&rig)?.into_iter().map(Into::into).collect());
            }
            Err(error) if assets.model(path).is_ok() => log::warn!("{error}; it is shown at rest"),
            Err(error) => return Err(error),
        }
    }
    stage(vec![assets.model(path)?.into()])
}

/// Shows the first of a model's poses, in a view that holds them all.
///
/// It is the model that is turned and scaled, so the camera pans and zooms as over anything flat.
fn stage(mut poses: Vec<Drawable>) -> Result<Scene> {
    let mut corners = Vec::new();
    for pose in &poses {
        pose.each_part(&mut |part| corners.extend(part.geometry.bounds()));
    }
    let [low, high] = corners
        .iter()
        .fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(*at), high.max(*at)]);
    let side = 1.5 * COMFORTABLE_SIDE;
    let mut scene = framing(Rect::centered(Vec2::ZERO, Vec2::splat(side)), 1.0);
    scene.camera_mut().projection =
        Projection::Perspective(Perspective { fov: FOV, ..Perspective::default() });
    // The largest ball about the middle of the view that the camera sees whole.
    let diameter = side * (FOV / 2.0).to_radians().cos();
    let scale =
        Some(diameter / low.distance(high)).filter(|scale| scale.is_finite()).unwrap_or(1.0);
    let turn = Quat::from_rotation_x(0.35) * Quat::from_rotation_y(-0.7);
    let table = scene.spawn(Node::new().rotation_3d(turn).scale_3d([scale; 3]));
    scene.add(table, Node::with(poses.swap_remove(0)).position_3d(-low.midpoint(high)))?;
    Ok(scene)
}
