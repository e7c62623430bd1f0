//! Lets time pass.

use glam::Vec2;
use rapier2d::dynamics::RigidBodyHandle;
use rapier2d::math::{Pose, Rotation};

use super::{Velocity, World};
use crate::frame::{from_rapier, to_rapier};

/// A substep lasts at most this long: a sixtieth of a second, and a tenth more for uneven frames.
const LONGEST_SUBSTEP: f32 = 1.1 / 60.0;

/// A kinematic body's way through one step.
struct Path {
    body: RigidBodyHandle,
    from: Pose,
    to: Pose,
    /// In radians. It may be more than a half turn.
    turn: f32,
}

impl Path {
    fn at(&self, share: f32) -> Pose {
        if share == 1.0 {
            return self.to;
        }
        let translation = self.from.translation.lerp(self.to.translation, share);
        Pose::from_parts(translation, Rotation::new(self.turn * share) * self.from.rotation)
    }
}

impl World {
    pub fn simulate(&mut self, gravity: Vec2, seconds: f32) {
        self.touches.events.clear();
        let paths = self.take_paths(seconds);
        if seconds == 0.0 {
            paths.iter().for_each(|path| self.teleport(path.body, path.to));
            if self.is_edited {
                self.step_rapier(gravity, 0.0);
            }
        } else if self.is_edited || !self.rapier.bodies.is_empty() {
            let count = (seconds / LONGEST_SUBSTEP).ceil();
            self.start_characters();
            for done in 1..=count as u32 {
                let reach = self.follow_paths(&paths, done as f32 / count);
                self.move_characters(gravity, seconds / count, reach);
                self.step_rapier(gravity, seconds / count);
                self.stirred.extend(self.rapier.islands.active_bodies());
                self.touches.settle();
            }
        }
        self.forget_removed_touches();
        self.touches.settle();
        for handle in self.forced.drain(..) {
            if let Some(rigid) = self.rapier.bodies.get_mut(handle) {
                rigid.reset_forces(false);
                rigid.reset_torques(false);
            }
        }
    }

    /// Those of the kinematic bodies that their nodes or their velocities move.
    fn take_paths(&mut self, seconds: f32) -> Vec<Path> {
        let mut paths = Vec::new();
        for slot in &self.driven {
            let member = &mut self.members[*slot];
            let Some(live) = member.body.as_mut().filter(|live| live.character.is_none()) else {
                continue;
            };
            let Some(rigid) = self.rapier.bodies.get(live.handle) else { continue };
            member.is_simulated = live.held != Velocity::default() && !live.is_frozen;
            let target = live.target.take();
            if target.is_none() && !member.is_simulated {
                continue;
            }
            let from = *rigid.position();
            let mut to = target.unwrap_or(from);
            let mut turn = (to.rotation * from.rotation.inverse()).angle();
            if member.is_simulated {
                let spin = live.held.angular.to_radians() * seconds;
                to.translation += to_rapier(live.held.linear * seconds);
                to.rotation = Rotation::new(to.rotation.angle() + spin);
                turn += spin;
            }
            paths.push(Path { body: live.handle, from, to, turn });
        }
        paths
    }

    /// Returns the farthest that any point of them goes in this substep.
    fn follow_paths(&mut self, paths: &[Path], share: f32) -> f32 {
        let mut reach = 0.0f32;
        for path in paths {
            let rigid = &mut self.rapier.bodies[path.body];
            let (now, next) = (*rigid.position(), path.at(share));
            rigid.set_next_kinematic_position(next);
            for collider in rigid.colliders() {
                for corner in self.rapier.colliders[*collider].compute_aabb().vertices() {
                    let later = next.transform_point(now.inverse_transform_point(corner));
                    reach = reach.max(from_rapier(later - corner).length());
                }
            }
        }
        reach
    }
}
