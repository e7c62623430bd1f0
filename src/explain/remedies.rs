//! Changes that might save draws, tried on a copy of the scene.

use std::collections::HashMap;

use twinpipe_core::Assembler;

use super::advice::follows_order;
use super::packing::pack;
use crate::{
    BreakReason, Drawable, Image, Mask, Node, NodeId, NodeRef, Rect, Renderer, Result, Scene,
};

/// Two pictures are the same when every pixel is within this many levels.
const LEVELS: u8 = 4;

/// A change that was applied to a copy of a scene, and what that copy then took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saving {
    /// The change, as the start of a sentence.
    pub change: &'static str,
    /// Fewer than before.
    pub draw_calls: u32,
}

struct Remedy {
    change: &'static str,
    apply: fn(&mut Scene) -> Result,
    /// Otherwise the copy's picture is compared with the original's.
    always_keeps_picture: bool,
}

/// The frame that is being explained.
pub(super) struct Original<'a> {
    pub scene: &'a Scene,
    pub picture: Option<Image>,
    pub draw_calls: u32,
}

impl Original<'_> {
    /// `None` where no change saves a draw and keeps the picture.
    pub fn try_remedies(
        &self,
        renderer: &mut Renderer,
        reason: BreakReason,
    ) -> Result<Option<Saving>> {
        for Remedy { change, apply, always_keeps_picture } in remedies(reason) {
            let mut copy = self.scene.clone();
            apply(&mut copy)?;
            let size = copy.design_pixels();
            let draw_calls = renderer.render_offscreen(&mut copy, size)?.draw_calls;
            if draw_calls < self.draw_calls
                && (always_keeps_picture || self.is_shown_by(renderer)?)
            {
                return Ok(Some(Saving { change, draw_calls }));
            }
        }
        Ok(None)
    }

    fn is_shown_by(&self, renderer: &Renderer) -> Result<bool> {
        let Some(picture) = &self.picture else { return Ok(false) };
        Ok(picture.pixels_apart(&renderer.read_offscreen()?, LEVELS) == 0)
    }
}

/// The mildest first.
fn remedies(reason: BreakReason) -> impl Iterator<Item = Remedy> {
    let checked = |change, apply| Remedy { change, apply, always_keeps_picture: false };
    let own = match reason {
        BreakReason::Texture => Some(Remedy {
            change: "with the sprites' textures packed into 4096×4096 atlases",
            apply: pack,
            always_keeps_picture: true,
        }),
        BreakReason::Mask => Some(checked("with every mask a plain rectangle", square_masks)),
        BreakReason::GlobalZ | BreakReason::Group => {
            Some(checked("with every global_z at 0", clear_global_z))
        }
        BreakReason::Plane => Some(checked("with 3D transforms on meshes only", flatten)),
        _ => None,
    };
    let regrouped = checked("with siblings that are drawn alike kept together", regroup);
    own.into_iter().chain(follows_order(reason).then_some(regrouped))
}

pub(super) fn edit_nodes(scene: &mut Scene, mut edit: impl FnMut(&mut Node) -> Result) -> Result {
    let ids: Vec<NodeId> = scene.nodes().map(NodeRef::id).collect();
    for id in ids {
        let mut node = scene.node(id)?.to_node();
        edit(&mut node)?;
        scene.node_mut(id)?.assign(node);
    }
    Ok(())
}

fn square_masks(scene: &mut Scene) -> Result {
    edit_nodes(scene, |node| {
        node.mask = node.mask.take().map(|_| Mask::rect());
        Ok(())
    })
}

fn clear_global_z(scene: &mut Scene) -> Result {
    edit_nodes(scene, |node| {
        node.global_z = 0.0;
        Ok(())
    })
}

fn flatten(scene: &mut Scene) -> Result {
    edit_nodes(scene, |node| {
        node.spatial.take_if(|_| !matches!(node.drawable, Drawable::Mesh(_)));
        Ok(())
    })
}

/// Gives siblings that have the same first paint one `z_index`. What is sorted by y may move to
/// overlap in any frame, and is left alone.
fn regroup(scene: &mut Scene) -> Result {
    let mut parents = vec![scene.root()];
    while let Some(parent) = parents.pop() {
        let parent = scene.node(parent)?;
        if parent.y_sort() {
            continue;
        }
        let mut children: Vec<NodeRef> = parent.children().flat_map(|id| scene.node(id)).collect();
        children.sort_by_key(|child| child.z_index());
        let mut ranks = HashMap::new();
        let rank = |child: NodeRef| {
            let next = ranks.len() as i32;
            (child.id(), *ranks.entry((child.z_index(), look_of(child))).or_insert(next))
        };
        for (child, z_index) in children.into_iter().map(rank).collect::<Vec<_>>() {
            scene.node_mut(child)?.set_z_index(z_index);
            parents.push(child);
        }
    }
    Ok(())
}

/// The texture, blend and material of a node's first paint.
fn look_of(node: NodeRef) -> Option<impl Eq + std::hash::Hash + use<>> {
    let mut look = None;
    let bounds = Rect { min: glam::Vec2::ZERO, max: node.size() };
    node.drawable().each_paint(bounds, &mut |paint| {
        let material = paint.material.map(|material| material.address());
        look.get_or_insert((paint.texture.id(), paint.blend, material));
    });
    look
}
