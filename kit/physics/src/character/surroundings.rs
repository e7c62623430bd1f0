//! What is round a character, and how far it can go among that.

use glam::Vec2;
use rapier2d::geometry::ColliderHandle;

use crate::shapes::{Gap, Hull};

/// The gap that a character's hulls keep, which are smaller than its shape by as much. Only what would
/// come within half of it is in the way, so a seam never is, nor the sides of a shaft that just fits.
pub(crate) const SKIN: f32 = 0.05;

/// One convex piece of a collider, where it is at the end of the step.
pub(crate) struct Obstacle {
    pub hull: Hull,
    pub collider: ColliderHandle,
    /// How far it moves in this step, near the character.
    pub shift: Vec2,
    pub is_one_way: bool,
    pub is_dynamic: bool,
    /// Whether it belongs to what the character stood on.
    pub carries: bool,
}

/// Where a move is stopped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    /// Along the move. It is negative if the character is already nearer than [`SKIN`].
    pub distance: f32,
    pub normal: Vec2,
    /// An index of [`Surroundings::obstacles`].
    pub obstacle: usize,
}

/// All is measured from where the character starts, so that it is as exact anywhere in the world.
pub(crate) struct Surroundings {
    /// The character's own.
    pub hulls: Vec<Hull>,
    pub obstacles: Vec<Obstacle>,
    /// Zero where there is no gravity.
    pub up: Vec2,
    /// The cosine of the steepest ground.
    pub least_rise: f32,
}

impl Surroundings {
    pub fn is_ground(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.least_rise
    }

    /// The narrowest between the character and an obstacle.
    pub fn gap(&self, at: Vec2, obstacle: &Obstacle) -> Gap {
        let gaps = self.hulls.iter().map(|hull| hull.gap(at, &obstacle.hull));
        let narrowest = gaps.min_by(|a, b| a.distance.total_cmp(&b.distance));
        narrowest.unwrap_or(Gap { distance: f32::MAX, normal: Vec2::Y })
    }

    /// The first thing in the way of a move, of the obstacles that `counts` picks.
    pub fn sweep(
        &self,
        at: Vec2,
        motion: Vec2,
        counts: impl Fn(&Obstacle) -> bool,
    ) -> Option<Stop> {
        self.stops(at, motion, counts).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn stops(
        &self,
        at: Vec2,
        motion: Vec2,
        counts: impl Fn(&Obstacle) -> bool,
    ) -> impl Iterator<Item = Stop> {
        let indices =
            (0..self.obstacles.len()).filter(move |index| counts(&self.obstacles[*index]));
        indices.filter_map(move |index| self.stop_at(at, motion, index))
    }

    /// Where one obstacle stops a move.
    pub fn stop_at(&self, at: Vec2, motion: Vec2, index: usize) -> Option<Stop> {
        let obstacle = &self.obstacles[index];
        let direction = motion.try_normalize()?;
        if obstacle.is_one_way && self.gap(at, obstacle).distance < 0.0 {
            return None;
        }
        let meet = |hull| approach(hull, at, direction, motion.length(), &obstacle.hull);
        let first = self.hulls.iter().filter_map(meet);
        let Gap { distance, normal } = first.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        let stop = Stop { distance, normal, obstacle: index };
        (!obstacle.is_one_way || self.is_ground(normal)).then_some(stop)
    }

    /// What the character would stand on, at most `depth` below it.
    pub fn ground_below(&self, at: Vec2, depth: f32) -> Option<Stop> {
        let mut stops: Vec<Stop> = self.stops(at, -self.up * depth, |_| true).collect();
        stops.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let first = *stops.first()?;
        stops.retain(|stop| stop.distance <= first.distance + SKIN);
        if let Some(ground) = stops.iter().find(|stop| self.is_ground(stop.normal)) {
            return Some(Stop { distance: first.distance, ..*ground });
        }
        // Two steep sides hold it up between them.
        let stopped = at - self.up * first.distance.max(0.0);
        let lean = |normal: Vec2| normal.perp_dot(self.up);
        let solids = self.obstacles.iter().filter(|obstacle| !obstacle.is_one_way);
        let is_wedged = solids
            .map(|obstacle| self.gap(stopped, obstacle))
            .any(|gap| gap.distance < 1.2 * SKIN && lean(gap.normal) * lean(first.normal) < 0.0);
        is_wedged.then_some(Stop { normal: self.up, ..first })
    }

    /// The same, or else ground that something steep keeps it just above, as the edge of a step does
    /// a round foot on its way down.
    pub fn ground_past_edges(&self, at: Vec2, depth: f32) -> Option<Stop> {
        self.ground_below(at, depth).or_else(|| {
            let down = -self.up * depth;
            let ground = self.stops(at, down, |_| true).find(|stop| self.is_ground(stop.normal))?;
            Some(Stop { distance: self.sweep(at, down, |_| true)?.distance, ..ground })
        })
    }
}

/// How far `hull` goes until it is [`SKIN`] from `other`, if that is within `length`.
///
/// The gap is a convex function of the distance gone, so Newton's method never overshoots.
fn approach(hull: &Hull, at: Vec2, direction: Vec2, length: f32, other: &Hull) -> Option<Gap> {
    let mut gone = 0.0;
    for tries_left in (0..16).rev() {
        let Gap { distance, normal } = hull.gap(at + direction * gone, other);
        let closing = -normal.dot(direction);
        if closing < 1e-4 {
            return None;
        }
        let stop = gone + (distance - SKIN) / closing;
        if stop > length {
            return None;
        }
        if distance < 0.55 * SKIN || tries_left == 0 {
            return Some(Gap { distance: stop, normal });
        }
        gone += (distance - 0.5 * SKIN) / closing;
    }
    None
}
