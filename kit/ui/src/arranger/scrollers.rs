//! The children that scroll views and lists are given: their bars' thumbs, and a list's rows.

use twinpipe_core::arrange::Placer;
use twinpipe_core::{Error, Node, NodeId, Scene};
use twinpipe_gfx::Rect;

use super::UiArranger;
use super::lists::Rows;
use crate::widgets::widget;
use crate::{Panel, Part};

#[derive(Clone, Default)]
pub(super) struct Scroller {
    pub rows: Rows,
    /// Nodes, so that they lie over the content.
    thumbs: [Option<NodeId>; 2],
}

impl UiArranger {
    pub(super) fn note_scroller(&mut self, id: NodeId) {
        if self.scrollers.contains_key(&id) && self.stale_scrollers.last() != Some(&id) {
            self.stale_scrollers.push(id);
        }
    }

    pub(super) fn update_scrollers(&mut self, scene: &mut Scene) -> Result<(), Error> {
        while let Some(id) = self.stale_scrollers.pop() {
            let Some(scroller) = self.scrollers.get_mut(&id).filter(|_| scene.contains(id)) else {
                continue;
            };
            scroller.rows.update(scene, id)?;
            for (axis, thumb) in scroller.thumbs.iter_mut().enumerate() {
                *thumb =
                    update_thumb(scene, id, axis, thumb.filter(|it| is_child(scene, *it, id)))?;
            }
        }
        Ok(())
    }
}

fn update_thumb(
    scene: &mut Scene,
    id: NodeId,
    axis: usize,
    thumb: Option<NodeId>,
) -> Result<Option<NodeId>, Error> {
    let node = scene.node(id)?;
    let place = widget(node.drawable())
        .and_then(|it| it.scroll()?.thumb_place(axis, node.bounds(), &it.base().theme));
    let layers = node.layers();
    let Some(place) = place else {
        return thumb.into_iter().try_for_each(|thumb| scene.remove(thumb)).map(|()| None);
    };
    let new = || Node::with(Panel::showing(Part::Thumb)).z_index(i32::MAX - 1);
    let thumb = thumb.map_or_else(|| add_child(scene, id, new()), Ok)?;
    fit_child(scene, thumb, place, layers).map(|()| Some(thumb))
}

pub(super) fn is_child(scene: &Scene, id: NodeId, parent: NodeId) -> bool {
    scene.node(id).is_ok_and(|node| node.parent() == Some(parent))
}

pub(super) fn add_child(scene: &mut Scene, parent: NodeId, node: Node) -> Result<NodeId, Error> {
    let id = scene.add(parent, node.anchor([0.0, 0.0]))?;
    Placer(scene.node_mut(id)?).make_transient();
    Ok(id)
}

/// It changes only what differs.
pub(super) fn fit_child(
    scene: &mut Scene,
    id: NodeId,
    place: Rect,
    layers: u32,
) -> Result<(), Error> {
    let mut node = scene.node_mut(id)?;
    node.set_size(place.size().round());
    if node.read().position() != place.min {
        node.set_position(place.min);
    }
    if node.read().layers() != layers {
        node.set_layers_deep(layers);
    }
    Ok(())
}
