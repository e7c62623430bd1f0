//! Where Tab and the arrows take the focus.

use glam::Vec2;
use rustc_hash::FxHashSet;
use twinpipe_core::{NodeId, NodeRef, Scene};
use twinpipe_gfx::Rect;

use super::Ui;
use super::nodes::{area_of, arranger, is_under};
use crate::ScrollView;

impl Ui {
    /// The nodes that can take the focus, in the tree's order. A scroll view is one only if it holds
    /// no other, so that keys can scroll a long text.
    pub(super) fn stops(&self, scene: &Scene) -> Vec<NodeId> {
        let known = arranger(scene).into_iter().flat_map(|it| &it.responders);
        let known = known.filter_map(|id| scene.node(*id).ok());
        let mut stops: Vec<NodeRef> = known.filter(|node| self.is_stop(scene, *node)).collect();
        let above = stops.iter().flat_map(|node| node.lineage().skip(1));
        let holders: FxHashSet<_> =
            above.filter(|it| it.drawable().is::<ScrollView>()).map(NodeRef::id).collect();
        stops.retain(|node| !holders.contains(&node.id()));
        stops.sort_by_cached_key(|node| place_in_tree(*node));
        stops.into_iter().map(NodeRef::id).collect()
    }

    /// The stop after the focus, or before it. The last is followed by the first.
    pub(super) fn next_stop(&self, scene: &Scene, goes_back: bool) -> Option<NodeId> {
        let stops = self.stops(scene);
        let place = |id: &NodeId| scene.node(*id).ok().map(place_in_tree);
        let here = self.focus.node.as_ref().and_then(place);
        match goes_back {
            true => stops[..stops.partition_point(|id| place(id) < here)].last().or(stops.last()),
            false => stops.get(stops.partition_point(|id| place(id) <= here)).or(stops.first()),
        }
        .copied()
    }

    /// The nearest stop in a direction of the screen, under `within`. With `wraps`, it is the one that
    /// is reached by coming in from the screen's other side.
    pub(super) fn stop_towards(
        &self,
        scene: &Scene,
        direction: Vec2,
        within: NodeId,
        wraps: bool,
    ) -> Option<NodeId> {
        let focused = self.focus.node?;
        // Turned so that the direction is to the right.
        let area = |id: NodeId| {
            let area = scene.rect_to_screen(id, area_of(scene.node(id).ok()?))?;
            Some(Rect::around(
                area.corners().map(|it| Vec2::new(it.dot(direction), it.perp_dot(direction))),
            ))
        };
        let others = self
            .stops(scene)
            .into_iter()
            .filter(|id| *id != focused && is_under(scene, *id, within));
        let others: Vec<_> = others.filter_map(|id| Some((id, area(id)?))).collect();
        let mut from = area(focused)?;
        if wraps {
            let edge = others.iter().map(|(_, area)| area.min.x).reduce(f32::min)?;
            let is_behind = edge < from.min.x - 1.0;
            from = is_behind.then(|| from.moved(Vec2::X * (edge - from.max.x - 1.0)))?;
        }
        let costs = others.into_iter().filter_map(|(id, to)| Some((id, cost(from, to)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}

fn place_in_tree(node: NodeRef) -> Vec<usize> {
    let mut indices: Vec<_> = node.lineage().map(NodeRef::index).collect();
    indices.reverse();
    indices
}

/// Of going right from one area to another. Straying to the side costs more than going far.
fn cost(from: Rect, to: Rect) -> Option<f32> {
    let ahead = to.min.x - from.max.x;
    let aside = (to.min.y - from.max.y).max(from.min.y - to.max.y);
    // Only what is in line may overlap it, as the cards of a hand do.
    let is_ahead = match aside < 0.0 {
        true => to.min.x > from.min.x + 1.0 && to.max.x > from.max.x + 1.0,
        false => ahead > -1.0,
    };
    let off_center = (to.center().y - from.center().y).abs();
    is_ahead.then(|| ahead + 3.0 * aside.max(0.0) + 0.01 * off_center)
}
