//! One step of a character: carried, pushed, and then on foot or through the air.

use glam::Vec2;

use super::surroundings::Stop;
use super::{Character, CharacterState, Obstacle, SKIN, Surroundings};
use crate::frame::direction_of;

/// How many times a move may change its direction.
const MAX_TURNS: usize = 6;

/// How far a character sinks into a one-way platform to fall through it.
const DROP: f32 = 1.0;

/// Rapier lets bodies at rest overlap by a little less than this.
const RESTING_OVERLAP: f32 = 0.2;

/// A surface is a ceiling if its normal points down by more than this, which is 45 degrees.
const CEILING: f32 = 0.7;

/// What came of a step. Obstacles are named by their indices.
#[derive(Default)]
pub(crate) struct Outcome {
    pub moved: Vec2,
    /// But for its ground's node.
    pub state: CharacterState,
    pub ground: Option<usize>,
    /// The obstacles that it touches, with their normals.
    pub touches: Vec<(usize, Vec2)>,
    /// The dynamic obstacles that it ran into, with the way and the speed of its push.
    pub pushes: Vec<(usize, Vec2)>,
}

/// `carried` is how far its ground has moved it.
pub(crate) fn move_character(
    around: &Surroundings,
    character: &Character,
    before: &CharacterState,
    carried: Vec2,
    gravity: Vec2,
    drops: bool,
    seconds: f32,
) -> Outcome {
    let mut mover = Mover { around, character, outcome: Outcome::default() };
    mover.outcome.state.velocity = before.velocity;
    mover.shove(carried, |obstacle| !obstacle.carries);
    mover.give_way();
    mover.get_clear();
    if drops {
        mover.shove(-around.up * DROP, |obstacle| !obstacle.is_one_way);
    }

    let velocity = before.velocity;
    let pull = gravity.dot(around.up) * character.gravity_scale;
    let rising = velocity.dot(around.up);
    let level = velocity - around.up * rising;
    if before.on_ground && rising <= 1e-3 && pull <= 0.0 && around.up != Vec2::ZERO {
        mover.outcome.state.velocity = level;
        mover.walk(level * seconds);
    } else {
        let later = (rising + pull * seconds).max(rising.min(-character.max_fall_speed));
        mover.outcome.state.velocity = level + around.up * later;
        // The mean speed gives a jump the same height at any rate of updates.
        mover.fly((level + around.up * (rising + later) / 2.0) * seconds);
    }
    mover.note_touches();
    mover.outcome
}

struct Mover<'a> {
    around: &'a Surroundings,
    character: &'a Character,
    outcome: Outcome,
}

impl Mover<'_> {
    /// Goes as far as a stop, and returns what is left of the move.
    fn advance(&mut self, motion: Vec2, stop: Option<Stop>) -> Vec2 {
        let share = stop.map_or(1.0, |stop| (stop.distance / motion.length()).clamp(0.0, 1.0));
        self.outcome.moved += motion * share;
        motion * (1.0 - share)
    }

    fn go(&mut self, motion: Vec2) -> Option<(Stop, Vec2)> {
        let stop = self.around.sweep(self.outcome.moved, motion, |_| true);
        let rest = self.advance(motion, stop);
        stop.map(|stop| (stop, rest))
    }

    /// A move that is not its own, and so leaves its velocity alone.
    fn shove(&mut self, mut motion: Vec2, counts: impl Fn(&Obstacle) -> bool) {
        for _ in 0..MAX_TURNS {
            let stop = self.around.sweep(self.outcome.moved, motion, &counts);
            let rest = self.advance(motion, stop);
            let Some(stop) = stop else { return };
            motion = match self.around.is_ground(stop.normal) {
                true => self.up_slope(rest, stop.normal),
                false => rest.reject_from_normalized(stop.normal),
            };
        }
    }

    /// Lifts a move onto a slope, so that it keeps its level speed.
    fn up_slope(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        motion - self.around.up * motion.dot(normal) / normal.dot(self.around.up)
    }

    /// Lets what moves push it, however far that comes in one step.
    fn give_way(&mut self) {
        for (index, obstacle) in self.around.obstacles.iter().enumerate() {
            if obstacle.carries || obstacle.shift == Vec2::ZERO {
                continue;
            }
            let start = self.outcome.moved + obstacle.shift;
            let Some(stop) = self.around.stop_at(start, -obstacle.shift, index) else { continue };
            let rest = obstacle.shift.length() - stop.distance.max(0.0);
            let depth = rest * obstacle.shift.normalize().dot(stop.normal);
            let push = self.way_out(stop.normal, depth);
            self.shove(push, |other| other.collider != obstacle.collider);
        }
    }

    /// Straight up from ground, or it would creep down every slope.
    fn way_out(&self, normal: Vec2, depth: f32) -> Vec2 {
        match self.around.is_ground(normal) {
            true => self.around.up * depth / normal.dot(self.around.up),
            false => normal * depth,
        }
    }

    /// Gets out of what it was put in.
    fn get_clear(&mut self) {
        let around = self.around;
        for obstacle in around.obstacles.iter().filter(|obstacle| !obstacle.is_one_way) {
            let at = self.outcome.moved;
            let gap = around.gap(at, obstacle);
            // Rapier moves a dynamic body out of the character, unless that has jammed it.
            let is_pushing = self.outcome.state.velocity.dot(gap.normal) < 0.0;
            let has_jammed = is_pushing && gap.distance < -RESTING_OVERLAP;
            let gives_way = !obstacle.is_dynamic || around.is_ground(gap.normal) || has_jammed;
            if gap.distance < 0.4 * SKIN && gives_way {
                let push = self.way_out(gap.normal, SKIN - gap.distance);
                self.shove(push, |other| around.gap(at, other).distance >= 0.4 * SKIN);
            }
        }
    }

    fn walk(&mut self, level: Vec2) {
        let up = self.around.up;
        let start = self.outcome.moved;
        let mut motion = level;
        for _ in 0..MAX_TURNS {
            let Some((stop, rest)) = self.go(motion) else { break };
            if self.around.is_ground(stop.normal) {
                motion = self.up_slope(rest, stop.normal);
                continue;
            }
            if !self.step_up(rest.reject_from_normalized(up)) {
                self.meet_wall(stop);
            }
            break;
        }
        let climbed = (self.outcome.moved - start).dot(up).max(0.0);
        let slope = level.length() * self.character.max_slope.to_radians().tan();
        let depth = self.character.snap_to_ground + climbed + slope + 2.0 * SKIN;
        self.land(self.around.ground_past_edges(self.outcome.moved, depth));
    }

    /// Returns whether it got onto a step.
    fn step_up(&mut self, level: Vec2) -> bool {
        let (around, height) = (self.around, self.character.step_height);
        let Some(forwards) = level.try_normalize().filter(|_| height > 0.0) else { return false };
        let start = self.outcome.moved;
        let radius = around.hulls.iter().map(|hull| hull.radius).fold(0.0, f32::max);
        // A round foot has to get some way over an edge before that holds it up.
        for least in [2.0 * SKIN, radius / 4.0, radius / 2.0] {
            self.go(around.up * (height + SKIN));
            let raised = (self.outcome.moved - start).dot(around.up);
            self.go(forwards * level.length().max(least));
            let gained = (self.outcome.moved - start).dot(forwards);
            if let Some(ground) = around.ground_below(self.outcome.moved, raised + SKIN) {
                let rise = raised - ground.distance;
                let edge = rise + radius * (1.0 - ground.normal.dot(around.up));
                if gained > SKIN && rise > 0.0 && edge <= height + SKIN {
                    self.outcome.moved -= around.up * ground.distance;
                    return true;
                }
            }
            self.outcome.moved = start;
        }
        false
    }

    fn land(&mut self, ground: Option<Stop>) {
        let up = self.around.up;
        let Some(ground) = ground else { return };
        // Rounding alone must not stir one that stands still.
        if ground.distance.abs() > SKIN / 10.0 {
            self.outcome.moved -= up * ground.distance.max(-SKIN);
        }
        self.outcome.ground = Some(ground.obstacle);
        let state = &mut self.outcome.state;
        state.on_ground = true;
        state.ground_normal = ground.normal;
        state.velocity = state.velocity.reject_from_normalized(up);
    }

    fn fly(&mut self, mut motion: Vec2) {
        let up = self.around.up;
        for _ in 0..MAX_TURNS {
            let Some((stop, rest)) = self.go(motion) else { break };
            let normal = stop.normal;
            if self.around.is_ground(normal) {
                if self.outcome.state.velocity.dot(up) <= 0.0 {
                    return self.walk(rest.reject_from_normalized(up));
                }
                motion = self.up_slope(rest, normal);
            } else if normal.dot(up) < -CEILING {
                self.meet_ceiling(stop);
                motion = rest.reject_from_normalized(normal);
            } else {
                self.meet_wall(stop);
                // As if the wall were upright first, or pressing on a steep slope would climb it.
                motion = without_part_into(without_part_into(rest, self.level(normal)), normal);
            }
        }
        if self.outcome.state.velocity.dot(up) <= 0.0 && up != Vec2::ZERO {
            self.land(self.around.ground_below(self.outcome.moved, SKIN));
        }
    }

    fn level(&self, normal: Vec2) -> Vec2 {
        direction_of(normal - self.around.up * normal.dot(self.around.up))
    }

    fn meet_wall(&mut self, stop: Stop) {
        let outwards = self.level(stop.normal);
        let pushes = self.push(stop, outwards);
        let state = &mut self.outcome.state;
        state.on_wall = true;
        state.wall_normal = stop.normal;
        // One that gathers speed bit by bit would otherwise never get a crate going.
        if !pushes {
            state.velocity = without_part_into(state.velocity, outwards);
        }
    }

    fn meet_ceiling(&mut self, stop: Stop) {
        self.push(stop, -self.around.up);
        let state = &mut self.outcome.state;
        state.on_ceiling = true;
        state.velocity = without_part_into(state.velocity, -self.around.up);
    }

    /// Notes what it ran into, and returns whether that can be pushed.
    fn push(&mut self, stop: Stop, outwards: Vec2) -> bool {
        self.outcome.touches.push((stop.obstacle, stop.normal));
        let speed = -self.outcome.state.velocity.dot(outwards);
        let is_dynamic = self.around.obstacles[stop.obstacle].is_dynamic;
        let pushes = is_dynamic && self.character.push > 0.0 && speed > 0.0;
        if pushes && self.outcome.pushes.iter().all(|(pushed, _)| *pushed != stop.obstacle) {
            self.outcome.pushes.push((stop.obstacle, -outwards * speed));
        }
        pushes
    }

    fn note_touches(&mut self) {
        let outcome = &mut self.outcome;
        outcome.touches.extend(outcome.ground.map(|ground| (ground, outcome.state.ground_normal)));
        for (index, obstacle) in self.around.obstacles.iter().enumerate() {
            let gap = self.around.gap(outcome.moved, obstacle);
            if gap.distance < 2.0 * SKIN && !obstacle.is_one_way {
                outcome.touches.push((index, gap.normal));
                outcome.state.is_crushed |= gap.distance < -DROP && !obstacle.is_dynamic;
            }
        }
    }
}

/// Takes from a vector what goes against a normal.
fn without_part_into(vector: Vec2, normal: Vec2) -> Vec2 {
    vector - normal * vector.dot(normal).min(0.0)
}
