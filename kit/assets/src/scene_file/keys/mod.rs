//! The keys of the format. Their doc comments are the schema's descriptions.
//!
//! A new drawable takes a module here that implements [`Keys`], and a line in `node.rs`.

/// Declares a JSON object that refuses unknown keys. Each optional key becomes a [`Key`].
macro_rules! object {
    (
        $(#[$meta:meta])*
        $name:ident as $title:literal {
            $(required { $($(#[$required_meta:meta])* $required:ident: $required_type:ty,)* })?
            optional { $($(#[$key_meta:meta])* $key:ident: $key_type:ty,)* }
        }
    ) => {
        #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = $title))]
        #[serde(remote = "Self", deny_unknown_fields, expecting = "an object")]
        $(#[$meta])*
        pub struct $name {
            $($($(#[$required_meta])* pub $required: $required_type,)*)?
            $(
                $(#[$key_meta])*
                #[serde(default, skip_serializing_if = "Key::is_absent")]
                pub $key: Key<$key_type>,
            )*
        }

        // `remote = "Self"` leaves the derived code in inherent functions, for these to call.
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
                Self::deserialize(strict::Strict(json))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
                $crate::scene_file::stack::with_room(|| Self::serialize(self, json))
            }
        }
    };
}

/// Declares the words that stand for the variants of one of the engine's plain enums.
macro_rules! words {
    ($name:ident as $title:literal for $of:ident { $($variant:ident),* }) => {
        #[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename = $title, rename_all = "snake_case")]
        pub enum $name { $($variant),* }

        impl From<$of> for $name {
            fn from(value: $of) -> Self {
                match value { $($of::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $of {
            fn from(word: $name) -> Self {
                match word { $($name::$variant => Self::$variant),* }
            }
        }
    };
}

/// The names of some of an object's keys, each with whether it is present.
macro_rules! presence {
    ($keys:expr => $($key:ident),*) => {
        &[$((stringify!($key), $keys.$key.is_present())),*]
    };
}

/// The value of an expression that compiles only with a cargo feature, or else a fault that names
/// the feature.
macro_rules! with_feature {
    ($feature:literal, |$($input:ident),*| $load:expr) => {{
        #[cfg(feature = $feature)]
        let loaded = $load.map_err(crate::scene_file::fault::Fault::from);
        #[cfg(not(feature = $feature))]
        let loaded = {
            $(let _ = $input;)*
            Err(crate::scene_file::fault::needs_feature($feature))
        };
        loaded
    }};
}

#[macro_use]
mod frame;
#[macro_use]
mod text;

mod action;
mod anchor;
mod atlas;
mod batch;
mod bitmap_label;
mod camera;
mod cells;
mod clip;
mod effect;
mod emitter;
mod file;
mod follow;
mod geometry;
#[cfg(feature = "text")]
mod label;
mod light;
mod map;
#[cfg(feature = "tiled")]
mod map_data;
#[cfg(feature = "text")]
mod map_label;
mod map_object;
mod map_outline;
mod mask;
mod material;
mod mesh;
mod motion_path;
mod node;
#[cfg(feature = "physics")]
mod physics;
mod properties;
#[cfg(feature = "schema")]
mod schema;
#[cfg(feature = "shapes")]
mod shape;
#[cfg(feature = "skeletons")]
mod skeleton;
mod sprite;
mod strict;
mod table;
mod texture;
mod tile_layer;
mod tile_type;
mod tileset;
mod timeline;
mod trail;
mod transform;
#[cfg(feature = "ui")]
mod ui;
mod values;
mod varied;

pub use bitmap_label::BitmapFontKeys;
pub use file::{FileKeys, SCENE_VERSION};
pub use geometry::GeometryKeys;
pub use map::MapKey;
pub use material::MaterialKeys;
pub use node::NodeKeys;
#[cfg(feature = "skeletons")]
pub use skeleton::charge_for_copy;
pub use table::Table;
pub use texture::TextureKeys;
pub use tileset::TilesetKeys;
pub use values::{Key, Whole};

use twinpipe_core::MAX_SPEED;
use twinpipe_gfx::Blend;

use super::fault::{At, Outcome, at_most_one, exactly_one, only_if, require};
use super::load::Loader;
use super::named::Named;
use super::save::Saver;
use texture::{FilterKey, TextureKey};
use values::{Hex, Numbers};

/// How many characters, points or particles cost as much as one node.
const SMALL_THINGS_PER_NODE: usize = 16;

/// The written form of one of the engine's values.
pub trait Keys: Sized + PartialEq {
    type Value;

    fn load(&self, loader: &mut Loader) -> Outcome<Self::Value>;

    fn save(value: &Self::Value, saver: &mut Saver) -> Outcome<Self>;

    /// How many things as large as a node each copy of the value holds.
    fn weight(&self) -> usize {
        0
    }
}

/// `null` stands for none, which takes away what a prefab or a model has.
impl<K: Keys> Keys for Option<K> {
    type Value = Option<K::Value>;

    fn load(&self, loader: &mut Loader) -> Outcome<Self::Value> {
        self.as_ref().map(|keys| keys.load(loader)).transpose()
    }

    fn save(value: &Self::Value, saver: &mut Saver) -> Outcome<Self> {
        value.as_ref().map(|value| K::save(value, saver)).transpose()
    }
}

impl<K: Keys> Keys for Box<K> {
    type Value = K::Value;

    fn load(&self, loader: &mut Loader) -> Outcome<Self::Value> {
        K::load(self, loader)
    }

    fn save(value: &Self::Value, saver: &mut Saver) -> Outcome<Self> {
        K::save(value, saver).map(Self::new)
    }
}

impl<K: Keys> Keys for Vec<K> {
    type Value = Vec<K::Value>;

    fn load(&self, loader: &mut Loader) -> Outcome<Self::Value> {
        self.iter().enumerate().map(|(index, keys)| keys.load(loader).at(index)).collect()
    }

    fn save(values: &Self::Value, saver: &mut Saver) -> Outcome<Self> {
        values.iter().map(|value| K::save(value, saver)).collect()
    }
}

fn check_speed(speed: f32) -> Outcome {
    match (0.0..=MAX_SPEED).contains(&speed) {
        true => Ok(()),
        false => Err(format!("it must be from 0 to {MAX_SPEED}")).at("speed"),
    }
}

words!(BlendKey as "Blend" for Blend { Alpha, Add, Multiply, Screen });
