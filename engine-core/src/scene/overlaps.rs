//! Asks which nodes are in a part of the world, with no physics.

use glam::{Affine2, Vec2};
use twinpipe_gfx::{Rect, flattened};

use super::Scene;
use crate::NodeId;
use crate::overlap::{Filter, Parallelogram, Region, Search};
use crate::slot::NodeSlot;

/// A rectangle that reaches farther than this is cut to it, so that its middle and size are exact
/// enough.
const WORLD: Rect = Rect::new(-1e7, -1e7, 2e7, 2e7);

impl Scene {
    /// The nodes on any of these [layers](crate::Node::layers) whose hit boxes share a point with a
    /// rectangle of the world. The scene may be edited while they are gone through.
    ///
    /// A node's hit box is its [`local_bounds`](crate::NodeRef::local_bounds), turned and scaled
    /// with it. One that draws nothing has one only if it has a size. Hidden nodes do not count, and
    /// transparent ones do.
    pub fn nodes_in_rect(&self, rect: Rect, layers: u32) -> impl Iterator<Item = NodeId> + use<> {
        let rect = if rect.size().is_finite() { rect } else { rect.intersection(WORLD) };
        let figure = Parallelogram::new(rect, &Affine2::IDENTITY);
        let region = rect.min.cmple(rect.max).all().then_some(Region::Box(figure));
        self.nodes_in(region, layers, NodeSlot::NONE)
    }

    /// The same for a circle.
    pub fn nodes_in_circle<P: Into<Vec2>>(
        &self,
        center: P,
        radius: f32,
        layers: u32,
    ) -> impl Iterator<Item = NodeId> + use<P> {
        self.nodes_in(
            Some(Region::Circle { center: center.into(), radius }),
            layers,
            NodeSlot::NONE,
        )
    }

    /// The same for a node's own hit box, without it and its descendants; none if it is gone.
    pub fn nodes_overlapping(
        &self,
        id: NodeId,
        layers: u32,
    ) -> impl Iterator<Item = NodeId> + use<> {
        let region = self.tree.slot_of(id).ok().and_then(|slot| {
            let hit_box = Some(self.tree.hit_box(slot)).filter(|it| *it != Rect::NOTHING)?;
            let in_space = || flattened(&self.tree.world_matrix(slot));
            let world = self.tree.flat_world(slot).unwrap_or_else(in_space);
            Some(Region::Box(Parallelogram::new(hit_box, &world)))
        });
        self.nodes_in(region, layers, id.slot)
    }

    /// The node on these layers whose hit box is nearest to a point of the world, if one is within
    /// `reach`. That may be infinite.
    pub fn nearest(&self, point: impl Into<Vec2>, reach: f32, layers: u32) -> Option<NodeId> {
        self.nearest_but(point.into(), reach, Filter { layers, except: NodeSlot::NONE })
    }

    /// The same for a node's place in the world, without it and its descendants.
    pub fn nearest_to(&self, id: NodeId, reach: f32, layers: u32) -> Option<NodeId> {
        let point = self.node(id).ok()?.world_position();
        self.nearest_but(point, reach, Filter { layers, except: id.slot })
    }

    fn nearest_but(&self, point: Vec2, reach: f32, filter: Filter) -> Option<NodeId> {
        let is_sound = point.is_finite() && reach >= 0.0;
        is_sound.then(|| self.search(filter, |mut search| search.nearest(point, reach)))?
    }

    fn nodes_in(
        &self,
        region: Option<Region>,
        layers: u32,
        except: NodeSlot,
    ) -> smallvec::IntoIter<[NodeId; 16]> {
        let within = |region| self.search(Filter { layers, except }, |mut it| it.within(region));
        region.map(within).unwrap_or_default().into_iter()
    }

    fn search<R>(&self, filter: Filter, work: impl FnOnce(Search) -> R) -> R {
        let mut indices = self.index.lock(&self.tree);
        work(Search { tree: &self.tree, index: &mut indices.hit_boxes, filter })
    }
}
