//! How a node moves.

use glam::Vec2;

use crate::error::{check_amount, check_number, check_vector};

/// What moves a [`Body`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BodyKind {
    /// Gravity, forces and contacts. Moving its node teleports it.
    #[default]
    Dynamic,
    /// Nothing. Moving its node teleports it.
    Fixed,
    /// Its node, or its velocity. Nothing stops it, and it carries what stands on it.
    Kinematic,
}

/// Makes the node that it is attached to a rigid body. Its shape and mass are those of the
/// [`Collider`](crate::Collider)s on that node and under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// The velocity that it starts with, in the world's units a second.
    pub velocity: Vec2,
    /// The angular velocity that it starts with, in degrees a second.
    pub angular_velocity: f32,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// How fast it slows down by itself. At 1, it loses about two thirds of its speed in a second.
    pub damping: f32,
    /// The same, for turning.
    pub angular_damping: f32,
    /// Whether contacts and forces leave its rotation alone.
    pub lock_rotation: bool,
    /// Whether it is kept from passing through moving bodies at high speed. Every body is kept from
    /// passing through fixed ones.
    pub ccd: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self::dynamic()
    }
}

impl Body {
    /// One that falls and is pushed about.
    pub const fn dynamic() -> Self {
        Self {
            kind: BodyKind::Dynamic,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            gravity_scale: 1.0,
            damping: 0.0,
            angular_damping: 0.0,
            lock_rotation: false,
            ccd: false,
        }
    }

    /// One that stays where it is.
    pub const fn fixed() -> Self {
        Self { kind: BodyKind::Fixed, ..Self::dynamic() }
    }

    /// One that the game or an action moves, such as a platform.
    pub const fn kinematic() -> Self {
        Self { kind: BodyKind::Kinematic, ..Self::dynamic() }
    }

    crate::setters! {
        velocity: impl Into<Vec2>,
        angular_velocity: f32,
        gravity_scale: f32,
        damping: f32,
        angular_damping: f32,
        lock_rotation: bool,
        ccd: bool,
    }

    /// Says which of its numbers is out of range.
    pub fn check(&self) -> Result<(), String> {
        check_vector("its velocity", self.velocity)?;
        check_number("its angular velocity", self.angular_velocity)?;
        check_number("its gravity scale", self.gravity_scale)?;
        check_amount("its damping", self.damping)?;
        check_amount("its angular damping", self.angular_damping)
    }
}
