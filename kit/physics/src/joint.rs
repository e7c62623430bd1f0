//! What holds two bodies together.

use glam::Vec2;
use rapier2d::dynamics::{
    FixedJointBuilder, GenericJoint, ImpulseJointHandle, MotorModel, RevoluteJointBuilder,
    RopeJointBuilder, SpringJointBuilder,
};
use rapier2d::math::Pose;

use crate::collider::MIN_SIZE;
use crate::error::{MAX_PHYSICS_VALUE, check_range, check_vector};
use crate::frame::to_rapier;

/// How [`Physics::join`](crate::Physics::join) holds two bodies together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Joint {
    /// They turn about this point of the world, and pass through each other.
    Pin(Vec2),
    /// They move as one, and pass through each other.
    Weld,
    /// Their origins are at most this far apart.
    Rope(f32),
    /// Their origins are drawn to a distance.
    Spring {
        /// The distance.
        length: f32,
        /// How many times a second it swings, whatever their masses.
        frequency: f32,
        /// From 0, which swings on, to 1, which comes to rest without a swing.
        damping: f32,
    },
}

/// Names a joint, for [`Physics::unjoin`](crate::Physics::unjoin).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JointId {
    pub(crate) handle: ImpulseJointHandle,
    /// Which of a `Physics`'s worlds it is of.
    pub(crate) world: u64,
}

impl Joint {
    /// Between bodies at these poses.
    pub(crate) fn build(self, one: &Pose, other: &Pose) -> Result<GenericJoint, String> {
        Ok(match self {
            Self::Pin(point) => {
                check_vector("its point", point)?;
                RevoluteJointBuilder::new()
                    .local_anchor1(one.inverse_transform_point(to_rapier(point)))
                    .local_anchor2(other.inverse_transform_point(to_rapier(point)))
                    .contacts_enabled(false)
                    .into()
            }
            Self::Weld => FixedJointBuilder::new()
                .local_frame1(one.inv_mul(other))
                .contacts_enabled(false)
                .into(),
            Self::Rope(length) => {
                check_range("its length", length, MIN_SIZE, MAX_PHYSICS_VALUE)?;
                RopeJointBuilder::new(length).into()
            }
            Self::Spring { length, frequency, damping } => {
                check_range("its length", length, 0.0, MAX_PHYSICS_VALUE)?;
                check_range("its frequency", frequency, 0.0, 1000.0)?;
                check_range("its damping", damping, 0.0, 1000.0)?;
                let rate = std::f32::consts::TAU * frequency;
                SpringJointBuilder::new(length, rate * rate, 2.0 * damping * rate)
                    .spring_model(MotorModel::AccelerationBased)
                    .into()
            }
        })
    }
}
