use glam::{Mat2, Vec2};
use serde::{Deserialize, Serialize};
use twinpipe_content::{MapObject, MapShape, MapText, TextStyle};

use super::properties::PropertiesKey;
use super::*;

object! {
    /// An object of a map, or a collision shape of a tile.
    MapObjectKeys as "MapObject" {
        required {
            /// Measured from `position`, with y up.
            outline: OutlineKey,
        }
        optional {
            /// Its number.
            id: Whole<u32>,
            /// Its name.
            name: String,
            /// What kind of thing it is to the game.
            class: String,
            /// Where it was placed in its layer or tile.
            position: Numbers<2>,
            /// About `position`, in degrees, counter-clockwise.
            rotation: f32,
            /// The matrix that takes its outline's points to its node's, column by column.
            projection: Numbers<4>,
            /// The tileset and the id of the tile that it shows.
            tile: (Named<TilesetKeys>, Whole<u32>),
            /// The text that its `rect` holds.
            text: Box<MapTextKeys>,
            /// The game's own values.
            properties: PropertiesKey,
        }
    }
}

/// A point, a figure in a box of x, y, width and height, or one through points.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Outline", rename_all = "snake_case")]
pub enum OutlineKey {
    Point,
    Rect(Numbers<4>),
    Ellipse(Numbers<4>),
    Capsule(Numbers<4>),
    Polygon(Vec<Numbers<2>>),
    Polyline(Vec<Numbers<2>>),
}

fn converted<A: Copy, B: From<A>>(points: &[A]) -> Vec<B> {
    points.iter().copied().map(B::from).collect()
}

impl Keys for OutlineKey {
    type Value = MapShape;

    fn load(&self, _: &mut Loader) -> Outcome<MapShape> {
        Ok(match self {
            Self::Point => MapShape::Point,
            Self::Rect(rect) => MapShape::Rect((*rect).into()),
            Self::Ellipse(rect) => MapShape::Ellipse((*rect).into()),
            Self::Capsule(rect) => MapShape::Capsule((*rect).into()),
            Self::Polygon(points) => MapShape::Polygon(converted(points)),
            Self::Polyline(points) => MapShape::Polyline(converted(points)),
        })
    }

    fn save(shape: &MapShape, _: &mut Saver) -> Outcome<Self> {
        Ok(match shape {
            MapShape::Point => Self::Point,
            MapShape::Rect(rect) | MapShape::Text(rect, _) => Self::Rect((*rect).into()),
            MapShape::Ellipse(rect) => Self::Ellipse((*rect).into()),
            MapShape::Capsule(rect) => Self::Capsule((*rect).into()),
            MapShape::Polygon(points) => Self::Polygon(converted(points)),
            MapShape::Polyline(points) => Self::Polyline(converted(points)),
        })
    }

    fn weight(&self) -> usize {
        let (Self::Polygon(points) | Self::Polyline(points)) = self else { return 0 };
        points.len() / SMALL_THINGS_PER_NODE
    }
}

impl Keys for MapObjectKeys {
    type Value = MapObject;

    fn load(&self, loader: &mut Loader) -> Outcome<MapObject> {
        let shape = match (self.outline.load(loader)?, self.text.load(loader).at("text")?) {
            (shape, None) => shape,
            (MapShape::Rect(rect), Some(text)) => MapShape::Text(rect, text),
            _ => return Err("it needs a `rect` as the outline").at("text"),
        };
        let tile = self
            .tile
            .0
            .as_ref()
            .map(|(tileset, id)| tileset.load(loader).map(|tileset| (tileset, id.0)));
        Ok(MapObject {
            id: self.id.or(0),
            name: self.name.or(String::new()),
            class: self.class.or("".into()),
            position: self.position.or(Vec2::ZERO),
            rotation: self.rotation.or(0.0),
            shape,
            projection: self.projection.or(Mat2::IDENTITY),
            tile: tile.transpose().at("tile")?,
            properties: self.properties.load(loader).at("properties")?.unwrap_or_default(),
        })
    }

    fn save(object: &MapObject, saver: &mut Saver) -> Outcome<Self> {
        let text = if let MapShape::Text(_, text) = &object.shape { Some(text) } else { None };
        let tile = object
            .tile
            .as_ref()
            .map(|(tileset, id)| Named::save(tileset, saver).map(|tileset| (tileset, Whole(*id))));
        Ok(Self {
            tile: Key(tile.transpose()?),
            outline: OutlineKey::save(&object.shape, saver)?,
            text: Key::save(text, saver)?,
            projection: Key::unless(object.projection, Mat2::IDENTITY),
            id: Key::unless(object.id, 0),
            name: Key::unless(object.name.as_str(), ""),
            class: Key::unless(&*object.class, ""),
            position: Key::unless(object.position, Vec2::ZERO),
            rotation: Key::unless(object.rotation, 0.0),
            properties: Key::save_unless(&object.properties, &Default::default(), saver)?,
        })
    }
}

with_text_keys! {
    /// The text of a map's object.
    MapTextKeys as "MapText" {
        /// The name of the font that the map asks for.
        family: String,
        /// Whether it is bold.
        bold: bool,
        /// Whether it is italic.
        italic: bool,
    }
}

impl Keys for MapTextKeys {
    type Value = MapText;

    fn load(&self, _: &mut Loader) -> Outcome<MapText> {
        Ok(MapText {
            text: self.text.or(String::new()),
            family: self.family.or(String::new()),
            style: self.restyle(TextStyle::default()),
            bold: self.bold.or(false),
            italic: self.italic.or(false),
        })
    }

    fn save(text: &MapText, _: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            family: Key::unless(text.family.as_str(), ""),
            bold: Key::unless(text.bold, false),
            italic: Key::unless(text.italic, false),
            ..Self::of_text(&text.text, text.style, TextStyle::default())
        })
    }

    fn weight(&self) -> usize {
        self.text_weight()
    }
}
