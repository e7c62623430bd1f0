//! Changes that might save draws, tried on a copy of the scene.

use std::collections::HashMap;

use crate::{
    Blend, BreakReason, Drawable, FrameLayout, Mask, Material, Node, NodeRef, Rect, Renderer,
    Result, Sampling, Scene, Sprite, SpriteFrame, Texture2D,
};

/// The side of the atlas that textures are tried in: what every desktop and phone of today allows.
const ATLAS_SIDE: u32 = 4096;

/// A change that was applied to a copy of a scene, and what that copy then took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saving {
    /// The change, as the start of a sentence.
    pub change: &'static str,
    /// Fewer than before.
    pub draw_calls: u32,
}

type Edit = Box<dyn FnMut(&mut Node) -> Result>;

/// `None` where there is no change to try, or where it saves nothing.
pub(super) fn try_remedy(
    renderer: &mut Renderer,
    scene: &Scene,
    reason: BreakReason,
    before: u32,
) -> Result<Option<Saving>> {
    for (change, mut edit) in remedies(reason) {
        let mut copy = scene.clone();
        for id in scene.nodes().map(NodeRef::id) {
            let mut node = copy.node(id)?.to_node();
            edit(&mut node)?;
            copy.node_mut(id)?.assign(node);
        }
        let draw_calls = renderer.render_offscreen(&mut copy, scene.design_pixels())?.draw_calls;
        if draw_calls < before {
            return Ok(Some(Saving { change, draw_calls }));
        }
    }
    Ok(None)
}

/// The mildest first.
fn remedies(reason: BreakReason) -> Vec<(&'static str, Edit)> {
    match reason {
        BreakReason::Texture => {
            vec![("with the sprites' textures packed into 4096×4096 atlases", pack())]
        }
        BreakReason::Sampler => {
            vec![("with every sprite's texture sampled the default way", resample())]
        }
        BreakReason::Blend => vec![(
            "with every sprite alpha blended",
            on_sprites(|sprite| {
                sprite.blend = Blend::Alpha;
                Ok(())
            }),
        )],
        BreakReason::Material => {
            let mut first: Option<Material> = None;
            let share = on_sprites(move |sprite| {
                let own = sprite.current_material().cloned();
                sprite.set_material(own.map(|own| &*first.get_or_insert(own)));
                Ok(())
            });
            let remove = on_sprites(|sprite| {
                sprite.set_material(None);
                Ok(())
            });
            vec![
                ("with one material for all the sprites that have any", share),
                ("with no material on any sprite", remove),
            ]
        }
        BreakReason::Mask => vec![
            (
                "with every mask a plain rectangle",
                on_nodes(|node| node.mask = node.mask.take().map(|_| Mask::rect())),
            ),
            ("with no masks", on_nodes(|node| node.mask = None)),
        ],
        BreakReason::GlobalZ | BreakReason::Group => {
            vec![("with every global_z at 0", on_nodes(|node| node.global_z = 0.0))]
        }
        BreakReason::Plane => {
            let flatten = |node: &mut Node| {
                _ = node.spatial.take_if(|_| !matches!(node.drawable, Drawable::Mesh(_)))
            };
            vec![("with 3D transforms on meshes only", on_nodes(flatten))]
        }
        BreakReason::Effect => {
            let plain = |node: &mut Node| {
                node.effects.clear();
                node.composite = None;
            };
            vec![("with no node's effects or composite", on_nodes(plain))]
        }
        _ => Vec::new(),
    }
}

fn on_nodes(edit: impl Fn(&mut Node) + 'static) -> Edit {
    Box::new(move |node| {
        edit(node);
        Ok(())
    })
}

/// A camera's target can be neither packed nor resampled, so its sprites are left alone.
fn on_sprites(mut edit: impl FnMut(&mut Sprite) -> Result + 'static) -> Edit {
    Box::new(move |node| match &mut node.drawable {
        Drawable::Sprite(sprite) if !sprite.texture().is_render_target() => edit(sprite),
        _ => Ok(()),
    })
}

/// Only draws are counted, so a texture that stands in for another can be blank.
fn blank([width, height]: [u32; 2], sampling: Sampling) -> Result<Texture2D> {
    Ok(Texture2D::with(
        crate::Image::new(width, height, vec![0; width as usize * height as usize * 4])?,
        sampling,
        None,
    ))
}

fn move_to(sprite: &mut Sprite, texture: &Texture2D, corner: glam::Vec2) {
    let layout = sprite.sprite_frame().cloned().unwrap_or_else(|| sprite.texture().into()).layout();
    let rect = Rect { min: layout.rect.min + corner, max: layout.rect.max + corner };
    sprite.set_frame(&SpriteFrame::with(texture, FrameLayout { rect, ..layout }, None));
}

fn resample() -> Edit {
    let mut stand_ins = HashMap::new();
    on_sprites(move |sprite| {
        let texture = sprite.texture().clone();
        if texture.sampling() != Sampling::default() {
            let known = stand_ins.remove(&texture.id());
            let stand_in =
                known.map_or_else(|| blank(texture.dimensions(), Sampling::default()), Ok)?;
            move_to(sprite, &stand_in, glam::Vec2::ZERO);
            stand_ins.insert(texture.id(), stand_in);
        }
        Ok(())
    })
}

fn pack() -> Edit {
    let mut pages: Vec<(Texture2D, etagere::AtlasAllocator)> = Vec::new();
    let mut places: HashMap<u64, (Texture2D, glam::Vec2)> = HashMap::new();
    on_sprites(move |sprite| {
        let texture = sprite.texture().clone();
        let side = ATLAS_SIDE as i32;
        let [width, height] = texture.dimensions().map(|length| length as i32 + 2);
        while width.max(height) <= side && !places.contains_key(&texture.id()) {
            let mut suitable =
                pages.iter_mut().filter(|(page, _)| page.sampling() == texture.sampling());
            let place = suitable.find_map(|(page, room)| {
                let corner = room.allocate(etagere::size2(width, height))?.rectangle.min;
                Some((page.clone(), glam::vec2(corner.x as f32, corner.y as f32)))
            });
            match place {
                Some(place) => _ = places.insert(texture.id(), place),
                None => pages.push((
                    blank([ATLAS_SIDE; 2], texture.sampling())?,
                    etagere::AtlasAllocator::new(etagere::size2(side, side)),
                )),
            }
        }
        places.get(&texture.id()).inspect(|(page, corner)| move_to(sprite, page, *corner));
        Ok(())
    })
}
