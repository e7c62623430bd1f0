//! Finds the 2D lights that some camera shows.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4Swizzles};
use twinpipe_gfx::{Color, Lights, PlacedLight, PlacedShadow, Rect, flattened};

use super::context::{PrepareContext, ViewChange};
use super::rays::Rays;
use super::shadows::Occluders;
use crate::tree::{Changes, Tree, transform_bounds};
use crate::{Error, Light2D, Lighting, MAX_SHADOWED_LIGHTS};

const UNIT_DISC: Rect = Rect { min: Vec2::NEG_ONE, max: Vec2::ONE };

#[derive(Clone, Default)]
pub(super) struct LightPlacer {
    /// `None` while lights change nothing. It is the same one for as long as it is equal.
    pub lights: Option<Arc<Lights>>,
    occluders: Occluders,
}

impl LightPlacer {
    pub fn update(
        &mut self,
        context: &mut PrepareContext,
        lighting: Lighting,
    ) -> Result<(), Error> {
        let ambient = lighting.ambient.with_alpha(255);
        let is_lit = ambient != Color::WHITE || !context.lists.lights.is_empty();
        if !is_lit {
            self.lights = None;
            return Ok(());
        }
        set_lit_layers(context.tree, lighting.layers);
        let is_as_before =
            context.view_change == ViewChange::None && context.tree.journal.is_empty();
        if is_as_before && self.lights.as_ref().is_some_and(|lights| lights.ambient == ambient) {
            return Ok(());
        }
        let lights = self.place(context, ambient)?;
        if self.lights.as_deref() != Some(&lights) {
            self.lights = Some(Arc::new(lights));
        }
        Ok(())
    }

    fn place(&mut self, context: &mut PrepareContext, ambient: Color) -> Result<Lights, Error> {
        let windows: Vec<_> = context.views.iter().map(|view| (view.mask, view.window())).collect();
        let mut lights = Lights { ambient, placed: Vec::new(), shadows: Vec::new() };
        context.worlds.clear();
        for slot in context.lists.lights.iter() {
            let tree = &*context.tree;
            let Some(light) = tree.drawable(slot).get::<Light2D>().copied() else { continue };
            let node = context.worlds.of(tree, slot);
            let world = flattened(&node.matrix) * Affine2::from_scale(Vec2::splat(light.radius));
            let layers = tree.layers(slot);
            let reach = transform_bounds(UNIT_DISC, &world);
            let seen = windows
                .iter()
                .filter(|(mask, window)| mask & layers != 0 && window.overlaps(reach))
                .map(|(_, window)| window.intersection(reach))
                .reduce(Rect::union);
            let Some(seen) = seen else { continue };
            let tint = light.color.to_vec4() * tree.color(slot).to_vec4();
            let strength = tint.w * light.intensity * node.opacity;
            if strength == 0.0 || light.cone == 0.0 || !world.inverse().is_finite() {
                continue;
            }
            let edge = (light.cone / 2.0).to_radians();
            let mut placed = PlacedLight {
                owner: slot.as_owner(),
                layers,
                world,
                color: tint.xyz() * strength,
                falloff: light.falloff,
                height: light.height / light.radius,
                cone: [(edge - light.cone_fade.to_radians()).max(0.0), edge],
                shadow: None,
            };
            if let Some(source) = light.shadows {
                let row = lights.shadows.len();
                if row == MAX_SHADOWED_LIGHTS {
                    let limit = MAX_SHADOWED_LIGHTS as u64;
                    return Err(Error::Limit {
                        what: "lights with shadows in view",
                        found: limit + 1,
                        limit,
                    });
                }
                if row == 0 {
                    self.occluders.collect(context);
                }
                let softness = source / light.radius;
                let mut rays = Rays::towards(transform_bounds(seen, &world.inverse()), softness);
                self.occluders.block(&mut rays, context.tree, &world, layers);
                lights.shadows.push(rays.distances());
                let (nearest, sector) = (rays.nearest(), rays.sector);
                placed.shadow = Some(PlacedShadow { row, softness, nearest, sector });
            }
            lights.placed.push(placed);
        }
        Ok(lights)
    }
}

/// Tells the nodes that this makes lit or unlit. It is rare, so they are searched for.
fn set_lit_layers(tree: &mut Tree, layers: u32) {
    tree.has_had_lights = true;
    let before = std::mem::replace(&mut tree.lit_layers, layers);
    if before == layers {
        return;
    }
    for slot in tree.slots() {
        let own = tree.layers(slot);
        if tree.is_live(slot) && (own & before == 0) != (own & layers == 0) {
            tree.journal.mark(slot, Changes::EXTRAS);
        }
    }
}
