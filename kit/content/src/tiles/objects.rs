//! The data that a map carries for the game.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::{Mat2, Vec2};
use twinpipe_gfx::{Color, Rect};

use super::Class;
use super::Tileset;
use crate::TextStyle;

/// A game's own values, by name.
pub type MapProperties = BTreeMap<String, MapProperty>;

/// One of a game's own values.
#[derive(Clone, Debug, PartialEq)]
pub enum MapProperty {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// Text.
    String(String),
    /// A colour; transparent if none was chosen.
    Color(Color),
    /// The absolute path of a file; empty if none was chosen.
    File(PathBuf),
    /// The [`id`](MapObject::id) of an object; 0 if none was chosen.
    Object(u32),
    /// Values in order.
    List(Vec<MapProperty>),
    /// The name of a class, and those of its members that were set.
    Class(String, MapProperties),
}

impl MapProperty {
    /// Its value, if it is a `Bool`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// Its value, if it is an `Int`.
    pub fn as_i32(&self) -> Option<i32> {
        if let Self::Int(value) = self { Some(*value) } else { None }
    }

    /// Its value, if it is a `Float` or an `Int`.
    pub fn as_f32(&self) -> Option<f32> {
        if let Self::Float(value) = self { Some(*value) } else { Some(self.as_i32()? as f32) }
    }

    /// Its value, if it is a `String`.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(value) = self { Some(value) } else { None }
    }
}

/// Something placed freely on a map, or a collision shape of a tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapObject {
    /// A number that no other object of its map has.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// What kind of thing it is to the game; its tile's class, if it has none of its own.
    pub class: Class,
    /// Where it was placed in its layer or tile.
    pub position: Vec2,
    /// About `position`, in degrees, counter-clockwise.
    pub rotation: f32,
    /// Its outline, measured from `position` with y up.
    pub shape: MapShape,
    /// Takes the points of `shape` to its node's coordinates. It is the identity, except for shapes
    /// that lie on the ground of an isometric map.
    pub projection: Mat2,
    /// The tileset and id of the tile that it shows.
    pub tile: Option<(Arc<Tileset>, u32)>,
    /// Its own values, and those of its template.
    pub properties: MapProperties,
}

impl MapObject {
    /// One of its values, or else one of its tile's.
    pub fn property(&self, name: &str) -> Option<&MapProperty> {
        self.properties.get(name).or_else(|| {
            let (tileset, id) = self.tile.as_ref()?;
            tileset.types.get(id)?.properties.get(name)
        })
    }
}

/// The outline of a [`MapObject`].
#[derive(Clone, Debug, Default, PartialEq)]
pub enum MapShape {
    /// Only a position.
    #[default]
    Point,
    /// A rectangle, or the box of a tile.
    Rect(Rect),
    /// The ellipse that fills a box.
    Ellipse(Rect),
    /// A box whose shorter sides are half circles.
    Capsule(Rect),
    /// A closed outline.
    Polygon(Vec<Vec2>),
    /// An open one.
    Polyline(Vec<Vec2>),
    /// Text in a box.
    Text(Rect, MapText),
}

/// The text of a [`MapObject`].
#[derive(Clone, Debug, PartialEq)]
pub struct MapText {
    /// What it says.
    pub text: String,
    /// The name of its font.
    pub family: String,
    /// Its size, colour, alignment and wrapping.
    pub style: TextStyle,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
}
