//! What events need to know of a node, and do to its widget.

use glam::{DVec2, Vec2};
use twinpipe_core::arrange::{Placer, arranger_of};
use twinpipe_core::{NodeId, NodeRef, Scene};
use twinpipe_gfx::Rect;

use crate::NodeRefUi;
use crate::arranger::UiArranger;
use crate::widgets::{Scroll, Widget, widget, widget_mut};

pub(super) fn arranger(scene: &Scene) -> Option<&UiArranger> {
    arranger_of(scene)
}

pub(super) fn nodes<'a>(scene: &'a Scene, path: &'a [NodeId]) -> impl Iterator<Item = NodeRef<'a>> {
    path.iter().filter_map(|id| scene.node(*id).ok())
}

pub(super) fn widget_of(scene: &Scene, id: NodeId) -> Option<&dyn Widget> {
    widget(scene.node(id).ok()?.drawable())
}

pub(super) fn scroll_of(scene: &Scene, id: NodeId) -> Option<&Scroll> {
    widget_of(scene, id)?.scroll()
}

/// Edits a node's widget, which is given its box.
pub(super) fn edit<R>(
    scene: &mut Scene,
    id: NodeId,
    change: impl FnOnce(&mut dyn Widget, Rect) -> R,
) -> Option<R> {
    widget_of(scene, id)?;
    let mut placer = Placer(scene.node_mut(id).ok()?);
    let bounds = placer.0.read().bounds();
    placer.report();
    Some(change(widget_mut(placer.drawable())?, bounds))
}

/// To the right and down. Returns whether it moved.
pub(super) fn scroll_by(scene: &mut Scene, id: NodeId, by: Vec2) -> bool {
    let by = DVec2::from(by);
    let can_go = scroll_of(scene, id).is_some_and(|scroll| scroll.can_go(by));
    can_go && edit(scene, id, |widget, _| widget.scroll_mut().map(|it| it.scroll_by(by))).is_some()
}

/// Whether it is something to click or to focus.
pub(super) fn is_control(node: NodeRef) -> bool {
    let is_widget = widget(node.drawable()).is_some_and(|it| it.takes_focus());
    is_widget || node.ui_rules().focusable == Some(true)
}

pub(super) fn is_shown(node: NodeRef) -> bool {
    node.lineage().all(NodeRef::visible)
}

pub(super) fn is_under(scene: &Scene, id: NodeId, ancestor: NodeId) -> bool {
    scene.node(id).is_ok_and(|node| node.lineage().any(|above| above.id() == ancestor))
}

/// Its box or, if it has none, what it and its descendants cover.
pub(super) fn area_of(node: NodeRef) -> Rect {
    let own = Rect::around(node.bounds().corners());
    if own.size() != Vec2::ZERO {
        return own;
    }
    let drawn = node.lasting_subtree().filter(|it| it.visible() && it.size() != Vec2::ZERO);
    drawn.filter_map(|below| area_in(below, below.bounds(), node)).fold(own, Rect::union)
}

/// Round a rectangle of one node's coordinates, in another's.
pub(super) fn area_in(node: NodeRef, area: Rect, other: NodeRef) -> Option<Rect> {
    let corners = area.corners().into_iter().map(|corner| other.to_local(node.to_world(corner)));
    corners.collect::<Option<Vec<_>>>().map(Rect::around)
}
