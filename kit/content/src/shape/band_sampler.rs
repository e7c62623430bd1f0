//! Reads a feather's coverage at places between its ribs.

use std::ops::ControlFlow;

use glam::{DVec3, Vec2, Vec3};
use twinpipe_gfx::Rect;

use super::box_tree::BoxTree;
use super::feather::{Feather, Sample};
use super::flatten::distance_to_line;
use super::overlay::SNAP;
use super::region::ring_pairs;

/// How far a triangle that was snapped may be from the band that it belongs to.
const STRAY: f32 = 32.0 * SNAP;

/// The band from one rib to the next: their inner ends, and then their outer ones.
#[derive(Clone, Copy)]
struct Strip([Sample; 4]);

pub(super) struct BandSampler {
    strips: Vec<Strip>,
    tree: BoxTree,
    /// The strip that gave the last answer. The next is seldom far from it.
    last: usize,
}

impl BandSampler {
    pub fn new(feather: &Feather) -> Self {
        let pairs = feather.bands.iter().flat_map(|ribs| ring_pairs(ribs));
        let strips: Vec<_> =
            pairs.map(|(a, b)| Strip([a.inner, b.inner, a.outer, b.outer])).collect();
        let boxes = strips.iter().map(|strip| Rect::around(strip.0.map(|corner| corner.at)));
        Self { tree: BoxTree::new(boxes, usize::MAX), strips, last: 0 }
    }

    /// At the corners of a triangle that no rib crosses, and that lies under `depth` strips. Where
    /// parts of a region touch, the strips that share a point disagree about it, so only those over
    /// the triangle are read.
    pub fn coverage(&mut self, corners: [Vec2; 3], depth: i32) -> [f32; 3] {
        let middle = corners.iter().sum::<Vec2>() / 3.0;
        let read = |strip: &Strip| Vec3::from(corners.map(|corner| strip.coverage(corner)));
        let mut coverage = Vec3::ZERO;
        let mut found = 0;
        let tops = std::iter::once(self.tree.leaf(self.last)).chain(self.tree.others(self.last));
        self.tree.visit(tops, Rect::around([middle]).grown(SNAP), |index| {
            if self.strips[index].holds(middle) {
                coverage = coverage.max(read(&self.strips[index]));
                found += 1;
                self.last = index;
            }
            if found < depth { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if found == 0 {
            coverage = read(self.nearest(middle));
        }
        coverage.to_array()
    }

    fn nearest(&self, at: Vec2) -> &Strip {
        let mut nearest = &self.strips[self.last];
        self.tree.visit([BoxTree::ROOT], Rect::around([at]).grown(STRAY), |index| {
            if self.strips[index].distance(at) < nearest.distance(at) {
                nearest = &self.strips[index];
            }
            ControlFlow::Continue(())
        });
        nearest
    }
}

impl Strip {
    fn halves(&self) -> [[Sample; 3]; 2] {
        let [a, b, c, d] = self.0;
        [[a, b, c], [b, c, d]]
    }

    fn holds(&self, at: Vec2) -> bool {
        self.halves()
            .into_iter()
            .any(|half| weights(half, at).is_some_and(|w| w.min_element() >= 0.0))
    }

    fn distance(&self, at: Vec2) -> f32 {
        let [a, b, c, d] = self.0.map(|corner| corner.at);
        ring_pairs(&[a, b, d, c]).map(|(a, b)| distance_to_line(at, a, b)).fold(f32::MAX, f32::min)
    }

    /// A place that is outside it is read from the half that comes nearer to holding it.
    fn coverage(&self, at: Vec2) -> f32 {
        if let Some(corner) = self.0.iter().find(|corner| corner.at.abs_diff_eq(at, SNAP / 8.0)) {
            return corner.coverage;
        }
        let mut best = f64::MIN;
        let mut coverage = self.0[0].coverage;
        for half in self.halves() {
            let Some(weights) = weights(half, at).filter(|w| w.min_element() > best) else {
                continue;
            };
            best = weights.min_element();
            let weights = weights.max(DVec3::ZERO);
            let sum = weights.dot(half.map(|corner| f64::from(corner.coverage)).into());
            coverage = (sum / weights.element_sum()) as f32;
        }
        coverage
    }
}

/// The barycentric coordinates of a place, unless the triangle has no area.
fn weights(corners: [Sample; 3], at: Vec2) -> Option<DVec3> {
    let [a, b, c] = corners.map(|corner| corner.at.as_dvec2() - at.as_dvec2());
    let areas = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let whole = areas.element_sum();
    (whole.abs() > 1e-9).then(|| areas / whole)
}
