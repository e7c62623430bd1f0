//! Characters: bodies that walk, where others are pushed about.

mod moving;
mod surroundings;

pub(crate) use moving::{Outcome, move_character};
pub(crate) use surroundings::{Obstacle, SKIN, Surroundings};

use glam::Vec2;
use twinpipe_core::NodeId;

use crate::error::{check_amount, check_number, check_range};

/// Makes the node that it is attached to a character, in place of any [`Body`](crate::Body). It
/// moves at the velocity that the game sets, plus gravity, as far as its colliders let it.
///
/// Up is against gravity. With no gravity there is no ground, and it slides along all it meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    /// The steepest ground, in degrees. Anything steeper is a wall.
    pub max_slope: f32,
    /// The highest step that it walks up.
    pub step_height: f32,
    /// The deepest step that it walks down without leaving the ground. Slopes need none.
    pub snap_to_ground: f32,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// The most speed that gravity gives it.
    pub max_fall_speed: f32,
    /// Multiplies its mass when it pushes a dynamic body. At 0, it pushes none.
    pub push: f32,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            max_slope: 50.0,
            step_height: 4.0,
            snap_to_ground: 4.0,
            gravity_scale: 1.0,
            max_fall_speed: 2000.0,
            push: 1.0,
        }
    }
}

impl Character {
    crate::setters! {
        max_slope: f32,
        step_height: f32,
        snap_to_ground: f32,
        gravity_scale: f32,
        max_fall_speed: f32,
        push: f32,
    }

    /// Says which of its numbers is out of range.
    pub fn check(&self) -> Result<(), String> {
        check_range("its steepest slope", self.max_slope, 0.0, 85.0)?;
        check_amount("its step height", self.step_height)?;
        check_amount("its distance to snap to the ground", self.snap_to_ground)?;
        check_number("its gravity scale", self.gravity_scale)?;
        check_amount("its greatest falling speed", self.max_fall_speed)?;
        check_amount("its push", self.push)
    }
}

/// How a [`Character`] stands after the last step. A normal points towards the character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterState {
    /// Its own velocity, without that of a platform. On the ground it is level, even on a slope.
    pub velocity: Vec2,
    /// Whether it stands on something.
    pub on_ground: bool,
    /// The node of the collider that it stands on.
    pub ground: Option<NodeId>,
    /// That of the ground; zero in the air.
    pub ground_normal: Vec2,
    /// Whether it moved against a wall.
    pub on_wall: bool,
    /// That of the wall; zero with none.
    pub wall_normal: Vec2,
    /// Whether it moved against a ceiling.
    pub on_ceiling: bool,
    /// Whether it is inside something that it cannot get out of, as under a lift.
    pub is_crushed: bool,
}
