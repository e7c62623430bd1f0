//! The previews that show one thing whole.

use std::path::Path;

use glam::Vec2;
use twinpipe_core::{Node, NodeRef, Scene, Sprite};
use twinpipe_gfx::{Color, Image, Material, Rect, Texture2D};

use super::backdrop::{chequers, enlargement, framing, sampling_for};
use crate::{Assets, Result};

/// Small things are enlarged to about this many pixels.
pub const COMFORTABLE_SIDE: f32 = 512.0;

const SUBJECT: &str = "picture";

pub fn image(assets: &mut Assets, path: &Path) -> Result<Scene> {
    let texture = assets.texture(path)?;
    let zoom = enlargement(texture.size().max_element(), COMFORTABLE_SIDE);
    on_chequers(texture.size(), zoom, |zoom| match texture.is_vector() {
        true => Ok(Sprite::new(&texture)),
        false => Ok(Sprite::new(&assets.texture_with(path, sampling_for(zoom))?)),
    })
}

/// It plays for ever.
pub fn gif(assets: &mut Assets, path: &Path) -> Result<Scene> {
    let size = assets.atlas(path)?.frame("0")?.size();
    let mut clip = None;
    let mut scene = on_chequers(size, enlargement(size.max_element(), COMFORTABLE_SIDE), |zoom| {
        let sheet = assets.atlas_with(path, sampling_for(zoom))?;
        clip = Some(sheet.whole_clip()).filter(|clip| clip.frames.len() > 1);
        sheet.sprite("0")
    })?;
    if let Some((picture, clip)) = scene.find(SUBJECT).zip(clip) {
        scene.run(picture, twinpipe_core::Action::play(&clip).forever())?;
    }
    Ok(scene)
}

/// Over a picture that runs through the colours, with every uniform at zero.
pub fn shader(assets: &mut Assets, path: &Path) -> Result<Scene> {
    let material = Material::new(&assets.shader(path)?);
    let colors =
        Texture2D::new(Image::from_fn(256, 256, |x, y| Color::rgb(x as u8, y as u8, 160))?);
    on_chequers(colors.size(), 2.0, |_| Ok(Sprite::new(&colors).material(&material)))
}

/// `sprite` is given the zoom that it is shown at.
fn on_chequers(size: Vec2, zoom: f32, sprite: impl FnOnce(f32) -> Result<Sprite>) -> Result<Scene> {
    let mut scene = framing(Rect::centered(Vec2::ZERO, size), zoom);
    let zoom = scene.camera_mut().zoom;
    scene.spawn(chequers(size, 8.0 / zoom)?);
    scene.spawn(Node::with(sprite(zoom)?).name(SUBJECT));
    Ok(scene)
}

pub fn prefab(assets: &mut Assets, path: &Path) -> Result<Scene> {
    let prefab = assets.prefab(path)?;
    let mut measured = Scene::new(Vec2::ONE);
    measured.instantiate(measured.root(), &prefab)?;
    let each = measured.nodes().map(NodeRef::world_bounds);
    let drawn =
        each.filter(|bounds| bounds.size().is_finite() && bounds.size().max_element() > 0.0);
    let bounds = drawn.fold(Rect::NOTHING, Rect::union);
    let side = bounds.size().max_element();
    let mut scene =
        framing(bounds.grown((side / 16.0).ceil()), enlargement(side, COMFORTABLE_SIDE));
    scene.instantiate(scene.root(), &prefab)?;
    Ok(scene)
}

#[cfg(feature = "tiled")]
pub fn map(assets: &mut Assets, path: &Path) -> Result<Scene> {
    let bounds = assets.tile_map(path)?.info().bounds;
    let zoom = enlargement(bounds.size().max_element(), 2.0 * COMFORTABLE_SIDE);
    let map = assets.tile_map_with(path, sampling_for(zoom).filter)?;
    let mut scene = framing(bounds, zoom);
    scene.background = map.info().background.map_or(scene.background, |own| own.with_alpha(255));
    map.spawn(&mut scene);
    Ok(scene)
}

#[cfg(feature = "plist")]
pub fn emitter(assets: &mut Assets, path: &Path) -> Result<Scene> {
    use twinpipe_content::Emitter;
    use twinpipe_content::EmitterSettings;
    use twinpipe_core::Action;
    use twinpipe_core::Assembler;
    use twinpipe_gfx::Blend;

    let mut emitter = assets.emitter(path)?;
    let EmitterSettings { lifespan, duration, blend, .. } = *emitter.settings();
    let life = lifespan.mean + lifespan.variance;
    emitter.prewarm(duration.map_or(life, |seconds| seconds + life / 3.0));
    let extent = emitter.extent(Rect::NOTHING).union(Rect::centered(Vec2::ZERO, Vec2::splat(32.0)));
    let side = extent.size().max_element() * 1.2;
    let zoom = 1.5 * COMFORTABLE_SIDE / side;
    let mut scene = framing(Rect::centered(extent.center(), Vec2::splat(side)), zoom);
    scene.background = match blend {
        Blend::Add | Blend::Screen => Color::hex(0x14161c),
        Blend::Multiply => Color::hex(0xc8ccd4),
        Blend::Alpha => scene.background,
    };
    let node = scene.spawn(Node::with(emitter));
    if let Some(seconds) = duration {
        let again = Action::try_call(|scene, node| {
            scene.node_mut(node)?.get_mut::<Emitter>()?.start();
            Ok(())
        });
        scene.run(node, Action::delay(seconds + life).then(again).forever())?;
    }
    Ok(scene)
}
