//! Moves nodes to where their bodies are.

use rapier2d::math::{Pose, Rotation};
use twinpipe_core::Scene;

use super::World;
use super::members::Member;
use crate::frame::{Frame, Local, from_rapier};
use crate::tag::MemberSlot;

impl World {
    pub fn write(&mut self, scene: &mut Scene) {
        if self.stirred.is_empty() {
            return;
        }
        for handle in self.stirred.drain(..) {
            let Some(rigid) = self.rapier.bodies.get(handle) else { continue };
            let slot = MemberSlot::from_user_data(rigid.user_data);
            let member = slot.and_then(|slot| self.members.get_mut(slot));
            if let Some(member) = member.filter(|member| member.is_simulated) {
                write_node(scene, member, rigid.position());
            }
        }
        self.write_nested(scene);
        // Or the next step would take these moves for the game's.
        for (id, ancestor) in &mut self.ancestors {
            if let Ok(node) = scene.node(*id) {
                ancestor.seen = Local::of(node);
            }
        }
    }

    /// A simulated body stays where it is when a body above it moves. Any other goes along.
    fn write_nested(&mut self, scene: &mut Scene) {
        for (_, slot) in self.nested.clone() {
            let member = &mut self.members[slot];
            let Ok(node) = scene.node(member.node) else { continue };
            let parent = Frame::above(node);
            if parent == member.parent {
                continue;
            }
            let rigid = member.body.as_ref().and_then(|live| self.rapier.bodies.get(live.handle));
            match rigid.filter(|_| member.is_simulated) {
                Some(rigid) => {
                    member.set_parent(parent);
                    write_node(scene, member, rigid.position());
                }
                None => self.read_or_note(node),
            }
        }
    }
}

#[inline]
fn write_node(scene: &mut Scene, member: &mut Member, pose: &Pose) {
    let position = member.into_parent.transform_point2(from_rapier(pose.translation));
    // Under a parent that is scaled to nothing, no position would do.
    let Some(mut node) = scene.node_mut(member.node).ok().filter(|_| position.is_finite()) else {
        return;
    };
    node.set_position(position);
    member.seen.position = node.read().position();

    let in_world = degrees_of(pose.rotation);
    let rotation = (in_world - member.parent.rotation) * member.parent.handedness();
    // The nearest of the equal angles, so that a wheel's rotation counts its turns.
    let turns = (member.seen.rotation - rotation) / 360.0;
    let rotation = rotation + 360.0 * ((turns + 0.5f32.copysign(turns)) as i32) as f32;
    // Rounding alone must not turn a node.
    let is_same = (rotation - member.seen.rotation).abs() <= 1e-4;
    if !is_same {
        node.set_rotation(rotation);
        member.seen.rotation = rotation;
    }
}

/// As exact as `atan2`, which would be the dearest part of writing a node.
#[inline]
fn degrees_of(rotation: Rotation) -> f32 {
    let (x, y) = (rotation.re.abs(), rotation.im.abs());
    // Measured from the nearest multiple of 45 degrees, its tangent is small enough for a series.
    let (nearest, tangent) = match (y < 0.4142 * x, x < 0.4142 * y) {
        (true, _) => (0.0, y / x),
        (_, true) => (90.0, -x / y),
        _ => (45.0, (y - x) / (y + x)),
    };
    let square = tangent * tangent;
    let terms = [15.0, -13.0, 11.0, -9.0, 7.0, -5.0, 3.0, -1.0];
    let series = terms.into_iter().fold(0.0, |sum, term: f32| sum * square - term.recip());
    let acute = nearest + (tangent * series).to_degrees();
    (if rotation.re < 0.0 { 180.0 - acute } else { acute }).copysign(rotation.im)
}
