//! Finds the edges that block a light.
//!
//! A shadow begins where a ray leaves a solid, so an occluder is itself lit. Solids that share an
//! edge, as the tiles of a wall do, count as one.

use glam::{Affine2, IVec2, Vec2};
use rustc_hash::FxHashSet;
use twinpipe_gfx::{Rect, flattened};

use super::context::PrepareContext;
use super::rays::{Edge, Rays};
use crate::slot::NodeSlot;
use crate::tree::{Tree, transform_bounds};
use crate::{Assembler, Outline};

/// Ends of edges that are closer than this part of the light's width in view are the same.
const WELD: f32 = 1.0 / 4096.0;

#[derive(Clone, Copy)]
struct Occluder {
    slot: NodeSlot,
    world: Affine2,
    /// In the world.
    reach: Rect,
}

#[derive(Clone, Default)]
pub(super) struct Occluders {
    all: Vec<Occluder>,
    /// The edges by which rays leave a solid, and those by which they enter one.
    exits: Vec<Edge>,
    entries: FxHashSet<[IVec2; 2]>,
    /// Those of one node's outlines that go round the light.
    surrounding: Vec<Edge>,
    points: Vec<Vec2>,
    weld: f32,
}

fn welded(edge: Edge, weld: f32) -> [IVec2; 2] {
    edge.map(|end| (end / weld + Vec2::splat(0.5).copysign(end)).as_ivec2())
}

/// The same edge, running counter-clockwise round the light.
fn counter_clockwise([from, to]: Edge) -> Edge {
    if from.perp_dot(to) < 0.0 { [to, from] } else { [from, to] }
}

impl Occluders {
    /// Finds the nodes that cast shadows in this frame.
    pub fn collect(&mut self, PrepareContext { tree, lists, worlds, .. }: &mut PrepareContext) {
        self.all.clear();
        for slot in lists.casting_shadows.iter() {
            let node = worlds.of(tree, slot);
            let bounds = tree.bounds(slot);
            let reach = match tree.drawable(slot).reach(bounds) {
                Rect::NOTHING => tree.drawable(slot).extent(bounds),
                reach => reach,
            };
            let world = flattened(&node.matrix);
            self.all.extend(node.is_shown().then(|| Occluder {
                slot,
                world,
                reach: transform_bounds(reach, &world),
            }));
        }
    }

    /// Shortens the rays of a light whose unit disc `light` takes to the world. Only nodes on its layers
    /// block it.
    pub fn block(&mut self, rays: &mut Rays, tree: &Tree, light: &Affine2, layers: u32) {
        let disc = Rect::default().grown(rays.sector.radius);
        self.weld = WELD * rays.sector.radius * rays.sector.span.min(1.0);
        let lit = transform_bounds(disc, light);
        let from_world = light.inverse();
        let is_in_disc = |reach: Rect| {
            let Rect { min, max } = transform_bounds(reach, &from_world);
            Vec2::ZERO.max(min).min(max).length() <= rays.sector.radius
        };
        self.exits.clear();
        self.entries.clear();
        for index in 0..self.all.len() {
            let Occluder { slot, world, reach } = self.all[index];
            if !reach.overlaps(lit) || tree.layers(slot) & layers == 0 || !is_in_disc(reach) {
                continue;
            }
            let to_light = from_world * world;
            let area = transform_bounds(disc, &to_light.inverse());
            let mut surrounded = 0;
            tree.drawable(slot).each_outline(tree.bounds(slot), area, &mut |outline| {
                surrounded += usize::from(self.add(outline, &to_light));
            });
            // A solid round the light lets it out, as a lamp's does. The edge of a hole does not.
            let is_in_hole = surrounded % 2 == 0;
            self.exits
                .extend(self.surrounding.drain(..).filter(|_| is_in_hole).map(counter_clockwise));
        }
        let is_open = |edge: &&Edge| !self.entries.contains(&welded(**edge, self.weld));
        self.exits.iter().filter(is_open).for_each(|edge| rays.block(*edge));
    }

    /// Returns whether it is a solid that goes round the light.
    fn add(&mut self, Outline { points, is_solid }: Outline, to_light: &Affine2) -> bool {
        self.points.clear();
        self.points.extend(points.iter().map(|point| to_light.transform_point2(*point)));
        if !is_solid {
            self.exits
                .extend(self.points.windows(2).map(|ends| counter_clockwise([ends[0], ends[1]])));
            return false;
        }
        let ends = self.points.iter().cycle().skip(1);
        let edges = self.points.iter().zip(ends).map(|(from, to)| [*from, *to]);
        let crosses_right = |[from, to]: &Edge| {
            (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(*to) > 0.0) == (to.y > 0.0)
        };
        if edges.clone().filter(crosses_right).count() % 2 == 1 {
            self.surrounding.extend(edges);
            return true;
        }
        let area: f32 = edges.clone().map(|[from, to]| from.perp_dot(to)).sum();
        for edge @ [from, to] in edges {
            match (from.perp_dot(to) > 0.0) == (area > 0.0) {
                true => self.exits.push(counter_clockwise(edge)),
                false => _ = self.entries.insert(welded(counter_clockwise(edge), self.weld)),
            }
        }
        false
    }
}
