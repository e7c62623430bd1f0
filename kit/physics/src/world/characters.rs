//! Moves characters among the world's colliders.

use glam::Vec2;
use rapier2d::dynamics::RigidBodyHandle;
use rapier2d::geometry::{Collider, ColliderHandle};
use rapier2d::math::{Pose, Vector};
use rapier2d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier2d::pipeline::QueryFilter;

use super::World;
use crate::character::{Obstacle, Outcome, SKIN, Surroundings, move_character};
use crate::contacts::{TouchKey, Touches};
use crate::frame::{direction_of, from_rapier, to_rapier};
use crate::shapes::{Hull, each_hull};
use crate::tag::{Role, Tag};
use crate::{Character, CharacterState};

pub(crate) struct LiveCharacter {
    pub character: Character,
    pub state: CharacterState,
    /// What it stands on, and where that was.
    pub footing: Option<(ColliderHandle, Pose)>,
    /// Whether it is to fall through its ground in the next step.
    pub drops: bool,
    touches: Vec<(ColliderHandle, TouchKey)>,
}

impl LiveCharacter {
    pub fn new(character: Character) -> Self {
        let state = CharacterState::default();
        Self { character, state, footing: None, drops: false, touches: Vec::new() }
    }

    pub fn let_go(self, touches: &mut Touches) {
        self.touches.into_iter().for_each(|(_, key)| touches.release(key));
    }
}

/// A character's solid colliders.
struct Figure {
    body: RigidBodyHandle,
    pose: Pose,
    /// Measured from its position.
    hulls: Vec<Hull>,
    bounds: Aabb,
    colliders: Vec<(ColliderHandle, Tag)>,
}

impl World {
    /// Forgets the walls and ceilings of the last step.
    pub(super) fn start_characters(&mut self) {
        for slot in &self.driven {
            let live = self.members[*slot].body.as_mut().filter(|live| !live.is_frozen);
            let Some(character) = live.and_then(|live| live.character.as_mut()) else { continue };
            character.state.on_wall = false;
            character.state.wall_normal = Vec2::ZERO;
            character.state.on_ceiling = false;
        }
    }

    /// `reach` is the farthest that any kinematic body moves meanwhile.
    pub(super) fn move_characters(&mut self, gravity: Vec2, seconds: f32, mut reach: f32) {
        for slot in self.driven.iter().copied().collect::<Vec<_>>() {
            let Some(live) = &mut self.members[slot].body else { continue };
            let handle = live.handle;
            if live.is_frozen || !self.rapier.bodies.contains(handle) {
                continue;
            }
            let Some(mut character) = live.character.take() else { continue };
            let moved = self.move_one(handle, &mut character, gravity, seconds, reach);
            reach = reach.max(moved.length());
            if let Some(live) = &mut self.members[slot].body {
                live.character = Some(character);
            }
        }
    }

    fn move_one(
        &mut self,
        body: RigidBodyHandle,
        live: &mut LiveCharacter,
        gravity: Vec2,
        seconds: f32,
        reach: f32,
    ) -> Vec2 {
        let figure = self.figure_of(body);
        let character = live.character;
        let up = direction_of(-gravity);
        let carried = live.footing.and_then(|(ground, before)| {
            let now = self.next_pose(self.rapier.colliders.get(ground)?);
            let depth = figure.bounds.half_extents().dot(to_rapier(up.abs()));
            Some(shift_at(figure.bounds.center() - to_rapier(up) * depth, &before, &now))
        });
        let carried = carried.unwrap_or_default();

        let fall = gravity.length() * character.gravity_scale.abs() * seconds;
        let own = (live.state.velocity.length() + fall) * seconds + carried.length() + reach;
        let slopes = 1.0 + 2.0 * character.max_slope.to_radians().tan();
        let steps = character.step_height + character.snap_to_ground;
        let radius = figure.hulls.iter().map(|hull| hull.radius).fold(0.0, f32::max);
        let area = figure.bounds.loosened(own * slopes + steps + radius + 40.0 * SKIN);
        let obstacles = self.obstacles(&figure, &area, live, up);

        let least_rise = character.max_slope.to_radians().cos() - 1e-3;
        let around = Surroundings { hulls: figure.hulls, obstacles, up, least_rise };
        let drops = std::mem::take(&mut live.drops);
        let outcome =
            move_character(&around, &character, &live.state, carried, gravity, drops, seconds);

        let mut pose = figure.pose;
        pose.translation += to_rapier(outcome.moved);
        self.rapier.bodies[body].set_next_kinematic_position(pose);
        self.push_bodies(body, &character, &around, &outcome);

        let ground = outcome.ground.map(|index| around.obstacles[index].collider);
        live.footing =
            ground.map(|ground| (ground, self.next_pose(&self.rapier.colliders[ground])));
        let before = std::mem::replace(&mut live.state, outcome.state);
        // What stopped it in an earlier substep is not met again, and must not be forgotten.
        live.state.on_ceiling |= before.on_ceiling;
        if before.on_wall && !live.state.on_wall {
            live.state.on_wall = true;
            live.state.wall_normal = before.wall_normal;
        }
        live.state.ground = ground.and_then(|ground| Some(self.nodes_of(ground)?.0));
        self.hold_touches(live, &figure.colliders, &around, &outcome);
        outcome.moved
    }

    fn figure_of(&self, body: RigidBodyHandle) -> Figure {
        let rigid = &self.rapier.bodies[body];
        let pose = *rigid.position();
        let bounds = Aabb::new(pose.translation, pose.translation);
        let mut figure = Figure { body, pose, hulls: Vec::new(), bounds, colliders: Vec::new() };
        for handle in rigid.colliders() {
            let collider = &self.rapier.colliders[*handle];
            let Some(tag) = Tag::of(collider).filter(|_| !collider.is_sensor()) else { continue };
            let within = collider.position_wrt_parent().copied().unwrap_or_default();
            let turned = Pose::from_parts(Vector::ZERO, pose.rotation) * within;
            let all = collider.shape().compute_aabb(&turned);
            each_hull(collider.shape(), &turned, &all, &mut |hull| {
                figure.hulls.push(hull.shrunk(SKIN))
            });
            figure.bounds.merge(&collider.compute_aabb());
            figure.colliders.push((*handle, tag));
        }
        figure
    }

    /// Where a collider is at the end of this substep, as far as that is known.
    fn next_pose(&self, collider: &Collider) -> Pose {
        let body = collider.parent().map(|body| &self.rapier.bodies[body]);
        match body.zip(collider.position_wrt_parent()) {
            Some((body, within)) if body.is_kinematic() => body.next_position() * within,
            _ => *collider.position(),
        }
    }

    fn obstacles(
        &self,
        figure: &Figure,
        area: &Aabb,
        live: &LiveCharacter,
        up: Vec2,
    ) -> Vec<Obstacle> {
        let ground = live.footing.and_then(|(ground, _)| self.nodes_of(ground));
        let origin = figure.pose.translation;
        let near = Aabb::new(area.mins - origin, area.maxs - origin);
        let filter = QueryFilter::new().exclude_sensors().exclude_rigid_body(figure.body);
        let queries = self.rapier.query_pipeline_with_filter(filter);
        let mut obstacles = Vec::new();
        for (handle, collider) in queries.intersect_aabb_conservative(*area) {
            let Some(tag) = Tag::of(collider) else { continue };
            // It needs the inside of solid tiles to get out of them, and only the top of one-way ones.
            let unused = if tag.is_one_way { Role::Filling } else { Role::Outline };
            if tag.role == unused || !figure.colliders.iter().any(|(_, own)| own.meets(tag)) {
                continue;
            }
            let mut pose = self.next_pose(collider);
            let shift = shift_at(figure.bounds.center(), collider.position(), &pose);
            pose.translation -= origin;
            let is_dynamic = collider.parent().is_some_and(|b| self.rapier.bodies[b].is_dynamic());
            let body_node = self.nodes_of(handle).map(|(_, body)| body);
            let carries = ground.is_some_and(|(_, body)| Some(body) == body_node);
            each_hull(collider.shape(), &pose, &near, &mut |hull| {
                let faces_up = || hull.faces().next().is_some_and(|(_, out)| out.dot(up) > 0.01);
                if tag.role != Role::Outline || faces_up() {
                    let is_one_way = tag.is_one_way;
                    obstacles.push(Obstacle {
                        hull,
                        collider: handle,
                        shift,
                        is_one_way,
                        is_dynamic,
                        carries,
                    });
                }
            });
        }
        obstacles
    }

    /// As if the two stuck together, so that a heavier body is pushed more slowly.
    fn push_bodies(
        &mut self,
        body: RigidBodyHandle,
        character: &Character,
        around: &Surroundings,
        outcome: &Outcome,
    ) {
        let mass = self.rapier.bodies[body].mass() * character.push;
        for (index, velocity) in &outcome.pushes {
            let parent = self.rapier.colliders[around.obstacles[*index].collider].parent();
            let Some(pushed) = parent.map(|parent| &mut self.rapier.bodies[parent]) else {
                continue;
            };
            let way = to_rapier(velocity.normalize_or_zero());
            let closing = (velocity.length() - pushed.linvel().dot(way)).max(0.0);
            let shared = pushed.mass() * (mass / (mass + pushed.mass()));
            pushed.apply_impulse(way * closing * shared, true);
        }
    }

    fn hold_touches(
        &mut self,
        live: &mut LiveCharacter,
        colliders: &[(ColliderHandle, Tag)],
        around: &Surroundings,
        outcome: &Outcome,
    ) {
        live.touches.drain(..).for_each(|(_, key)| self.touches.release(key));
        for (index, normal) in &outcome.touches {
            let other = around.obstacles[*index].collider;
            let Some(tag) = Tag::of(&self.rapier.colliders[other]) else { continue };
            let own = colliders.iter().find(|(_, own)| own.meets(tag));
            if let Some(contact) = own.and_then(|(own, _)| self.contact(*own, other, Some(*normal)))
            {
                live.touches.push((other, self.touches.hold(contact)));
            }
        }
    }

    /// A character that does not move, as in a pause, still loses touch with what is removed.
    pub(super) fn forget_removed_touches(&mut self) {
        for slot in &self.driven {
            let Some(live) = self.members.character_mut(*slot) else { continue };
            let is_gone = |(other, _): &mut (_, _)| !self.rapier.colliders.contains(*other);
            live.touches.extract_if(.., is_gone).for_each(|(_, key)| self.touches.release(key));
        }
    }
}

/// How far a point goes that moves with something from one pose to another.
fn shift_at(point: Vector, from: &Pose, to: &Pose) -> Vec2 {
    let arm = point - from.translation;
    let turned = match from.rotation == to.rotation {
        true => arm,
        false => to.transform_vector(from.inverse_transform_vector(arm)),
    };
    from_rapier(to.translation - from.translation + (turned - arm))
}
