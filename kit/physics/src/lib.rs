//! Bodies, colliders and characters, on ordinary nodes.
//!
//! A [`Body`], a [`Collider`] and a [`Character`] are plain values that a node carries as
//! attachments. [`Physics::step`] reads them and the nodes' places into a rapier world, lets time
//! pass there, and moves the nodes. Units are the scene's: y is up, and angles are in degrees,
//! counter-clockwise.

mod body;
mod character;
mod collider;
mod contacts;
mod debug;
mod error;
mod frame;
mod joint;
mod map;
mod physics;
mod shapes;
mod tag;
mod world;

pub use body::{Body, BodyKind};
pub use character::{Character, CharacterState};
pub use collider::{Collider, ColliderShape, MAX_COLLIDER_POINTS};
pub use contacts::{Contact, ContactPhase};
pub use error::{Error, MAX_PHYSICS_VALUE};
pub use joint::{Joint, JointId};
pub use map::add_map_colliders;
pub use physics::{Hit, MAX_STEP_SECONDS, Physics, QueryFilter};
pub use rapier2d;

/// Gives each field a method of its name that sets it.
macro_rules! setters {
    ($($field:ident: $given:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $given) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}
use setters;
