//! Carries a draggable node with the pointer.
//!
//! A node that is in a flow keeps its place there, unseen, while a copy of it is carried over all
//! else. Any other node is moved itself.

use glam::Vec2;
use twinpipe_core::arrange::with_arranger;
use twinpipe_core::{Error, InitialActions, NodeId, Prefab, Scene};

use super::nodes::arranger;
use super::popups::OVER_ALL;
use super::traces::{adopt, conceal};
use crate::arranger::UiArranger;
use crate::rules::theme_of;
use crate::{Layout, NodeRefUi, NodeUi};

#[derive(Debug)]
pub(super) struct Carry {
    pub id: NodeId,
    pub copy: Option<NodeId>,
    /// The point of it that is under the pointer.
    grip: Vec2,
    start: Vec2,
}

impl Carry {
    pub fn begin(scene: &mut Scene, id: NodeId, pixel: Vec2) -> Result<Option<Self>, Error> {
        let Some(grip) = scene.screen_to_node(id, pixel) else { return Ok(None) };
        let start = scene.node(id)?.position();
        let is_in_flow = arranger(scene).is_some_and(|it| it.is_in_flow(id));
        let copy = is_in_flow.then(|| add_copy(scene, id)).transpose()?;
        conceal(scene, copy.and(Some(id)));
        Ok(Some(Self { id, copy, grip, start }))
    }

    pub fn go(&self, scene: &mut Scene, pixel: Vec2) -> Option<()> {
        let moved = self.copy.unwrap_or(self.id);
        let node = scene.node(moved).ok()?;
        let step = node.to_world(scene.screen_to_node(moved, pixel)?) - node.to_world(self.grip);
        let place = node.world_position() + step;
        scene.node_mut(moved).ok()?.set_world_position(place).ok().map(drop)
    }

    pub fn end(self, scene: &mut Scene, is_cancelled: bool) -> Option<()> {
        let Some(copy) = self.copy else {
            scene.node_mut(self.id).ok().filter(|_| is_cancelled)?.set_position(self.start);
            return Some(());
        };
        conceal(scene, None);
        let place = scene.node(copy).ok()?.world_position();
        scene.remove(copy).ok()?;
        let place = scene.node(self.id).ok()?.lineage().nth(1)?.to_local(place)?;
        with_arranger(scene, |it: &mut UiArranger, scene| it.throw(scene, self.id, place))?
    }
}

fn add_copy(scene: &mut Scene, id: NodeId) -> Result<NodeId, Error> {
    let node = scene.node(id)?;
    let mut prefab = scene.prefab(id)?;
    for part in prefab.nodes_mut() {
        part.global_z = OVER_ALL;
        part.name.clear();
        part.attachments.remove::<InitialActions>();
    }
    let (width, height) = Default::default();
    let layout = node.ui_rules().layout.clone().map(|own| Layout { width, height, ..own });
    let top = &mut prefab.nodes_mut()[Prefab::ROOT];
    let copy = std::mem::take(top).position(node.position()).size(node.size()).pickable(false);
    *top = copy.layout(layout).theme(theme_of(node)).focusable(false);
    let copy = scene.instantiate(node.parent().ok_or(Error::Root)?, &prefab)?;
    // Under a parent with no area, it is carried where it is.
    _ = scene.reparent_in_place(copy, scene.root());
    adopt(scene, copy)
}
