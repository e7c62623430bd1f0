//! Bodies, colliders and characters, which a node holds as attachments.

use std::any::Any;

use glam::Vec2;
use twinpipe_core::Attachments;
use twinpipe_physics::{Body, BodyKind, Character, Collider, ColliderShape};

use super::*;

/// Declares an object whose keys are fields of a value, beside any that are its own affair.
macro_rules! field_keys {
    (
        $(#[$meta:meta])*
        $name:ident as $title:literal for $value:ident {
            $($(#[$own_meta:meta])* let $own:ident: $own_type:ty,)*
            fields { $($(#[$field_meta:meta])* $field:ident: $field_type:ty,)* }
        }
    ) => {
        object! {
            $(#[$meta])*
            #[derive(Default)]
            $name as $title {
                optional {
                    $($(#[$own_meta])* $own: $own_type,)*
                    $($(#[$field_meta])* $field: $field_type,)*
                }
            }
        }

        impl $name {
            fn load_fields(&self, mut value: $value) -> Outcome<$value> {
                $(self.$field.change(&mut value.$field);)*
                value.check()?;
                Ok(value)
            }

            fn of_fields(value: &$value) -> Self {
                let usual = $value::default();
                Self { $($own: Key(None),)* $($field: Key::unless(value.$field, usual.$field),)* }
            }
        }
    };
}

words!(BodyKindKey as "BodyKind" for BodyKind { Dynamic, Fixed, Kinematic });

field_keys! {
    /// Makes its node a rigid body.
    BodyKeys as "Body" for Body {
        fields {
            /// What moves it.
            kind: BodyKindKey,
            /// That which it starts with.
            velocity: Numbers<2>,
            /// That which it starts with, in degrees a second.
            angular_velocity: f32,
            /// Multiplies gravity.
            gravity_scale: f32,
            /// How fast it slows down by itself.
            damping: f32,
            /// The same, for turning.
            angular_damping: f32,
            /// Whether contacts and forces leave its rotation alone.
            lock_rotation: bool,
            /// Whether it is kept from passing through moving bodies at high speed.
            ccd: bool,
        }
    }
}

field_keys! {
    /// Makes its node a character, which walks.
    CharacterKeys as "Character" for Character {
        fields {
            /// The steepest ground, in degrees.
            max_slope: f32,
            /// The highest step that it walks up.
            step_height: f32,
            /// The deepest step that it walks down without leaving the ground.
            snap_to_ground: f32,
            /// Multiplies gravity.
            gravity_scale: f32,
            /// The most speed that gravity gives it.
            max_fall_speed: f32,
            /// Multiplies its mass when it pushes a dynamic body.
            push: f32,
        }
    }
}

field_keys! {
    /// What its node touches others with. With no key for a shape, it has that of the node.
    ColliderKeys as "Collider" for Collider {
        /// A rectangle of this size.
        let rect: Numbers<2>,
        /// A circle of this radius.
        let circle: f32,
        /// A box of this size whose shorter sides are half circles.
        let capsule: Numbers<2>,
        /// A closed outline.
        let polygon: Vec<Numbers<2>>,
        /// An open line.
        let polyline: Vec<Numbers<2>>,
        fields {
            /// Moves the shape within the node.
            offset: Numbers<2>,
            /// From 0, which is ice.
            friction: f32,
            /// How much speed a bounce keeps, from 0 to 1.
            restitution: f32,
            /// The mass of a square unit.
            density: f32,
            /// Whether it only reports what overlaps it.
            sensor: bool,
            /// Whether it stops only what comes down on it.
            one_way: bool,
            /// A bit for each group that it is in.
            groups: Whole<u32>,
            /// The groups that it meets.
            collides_with: Whole<u32>,
        }
    }
}

macro_rules! plain_keys {
    ($($name:ident for $value:ident),*) => {$(
        impl Keys for $name {
            type Value = $value;

            fn load(&self, _: &mut Loader) -> Outcome<$value> {
                self.load_fields($value::default())
            }

            fn save(value: &$value, _: &mut Saver) -> Outcome<Self> {
                Ok(Self::of_fields(value))
            }
        }
    )*};
}

plain_keys!(BodyKeys for Body, CharacterKeys for Character);

impl Keys for ColliderKeys {
    type Value = Collider;

    fn load(&self, _: &mut Loader) -> Outcome<Collider> {
        at_most_one(presence!(self => rect, circle, capsule, polygon, polyline))?;
        let collider = (self.rect.get::<Vec2>().map(Collider::rect))
            .or(self.circle.0.map(Collider::circle))
            .or(self.capsule.get::<Vec2>().map(Collider::capsule))
            .or(self.polygon.0.clone().map(Collider::polygon))
            .or(self.polyline.0.clone().map(Collider::polyline));
        self.load_fields(collider.unwrap_or_default())
    }

    fn save(collider: &Collider, _: &mut Saver) -> Outcome<Self> {
        let mut keys = Self::of_fields(collider);
        match &collider.shape {
            ColliderShape::OfNode => {}
            ColliderShape::Rect(size) => keys.rect = Key::of((*size).into()),
            ColliderShape::Circle(radius) => keys.circle = Key::of(*radius),
            ColliderShape::Capsule(size) => keys.capsule = Key::of((*size).into()),
            ColliderShape::Polygon(points) => keys.polygon = Key::points(points),
            ColliderShape::Polyline(points) => keys.polyline = Key::points(points),
        }
        Ok(keys)
    }

    fn weight(&self) -> usize {
        (self.polygon.items().len() + self.polyline.items().len()) / SMALL_THINGS_PER_NODE
    }
}

type Attached<K> = Key<Box<Option<K>>>;

fn load<K>(key: &Attached<K>, attachments: &mut Attachments, loader: &mut Loader) -> Outcome
where
    K: Keys<Value: Any + Send + Sync>,
{
    key.load(loader)?.into_iter().for_each(|value| attachments.set(value));
    Ok(())
}

fn save<K>(base: &Attachments, own: &Attachments, saver: &mut Saver) -> Outcome<Attached<K>>
where
    K: Keys<Value: Any + Clone + PartialEq>,
{
    Key::save_change(&own.get().cloned(), &base.get().cloned(), saver)
}

pub fn apply(keys: &NodeKeys, attachments: &mut Attachments, loader: &mut Loader) -> Outcome {
    load(&keys.body, attachments, loader).at("body")?;
    load(&keys.collider, attachments, loader).at("collider")?;
    load(&keys.character, attachments, loader).at("character")
}

pub fn between(
    base: &Attachments,
    own: &Attachments,
    keys: &mut NodeKeys,
    saver: &mut Saver,
) -> Outcome {
    keys.body = save(base, own, saver)?;
    keys.collider = save(base, own, saver)?;
    keys.character = save(base, own, saver)?;
    Ok(())
}
