use glam::{Mat2, Vec2};
use serde::{Deserialize, Serialize};
use twinpipe_content::{MapObject, MapShape, TileType};

use super::properties::PropertiesKey;
use super::*;

object! {
    /// What a tileset says of one of its tiles, beside the picture.
    TileTypeKeys as "TileType" {
        optional {
            /// What kind of thing it is to the game.
            class: String,
            /// The game's own values.
            properties: PropertiesKey,
            /// The ids of the tiles that it shows in a loop, each with the seconds that it lasts.
            frames: Vec<(Whole<u32>, f32)>,
            /// Its collision shapes, measured from the bottom left of its picture.
            shapes: Vec<TileShapeKeys>,
        }
    }
}

impl Keys for TileTypeKeys {
    type Value = TileType;

    fn load(&self, loader: &mut Loader) -> Outcome<TileType> {
        let frames: Vec<_> = self.frames.items().iter().map(|&(id, time)| (id.0, time)).collect();
        let is_forwards = frames.iter().all(|(_, seconds)| *seconds >= 0.0);
        require(is_forwards, "frames", "a time cannot be negative")?;
        Ok(TileType {
            class: self.class.or("".into()),
            properties: self.properties.load(loader).at("properties")?.unwrap_or_default(),
            frames,
            shapes: self.shapes.load(loader).at("shapes")?.unwrap_or_default(),
        })
    }

    fn save(known: &TileType, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            class: Key::unless(&*known.class, ""),
            properties: Key::save_unless(&known.properties, &Default::default(), saver)?,
            frames: Key::list(known.frames.iter().map(|&(id, time)| (Whole(id), time)).collect()),
            shapes: Key::list(Vec::save(&known.shapes, saver)?),
        })
    }
}

object! {
    /// A collision shape of a tile.
    TileShapeKeys as "TileShape" {
        required {
            /// Measured from `position`, with y up.
            outline: TileOutlineKey,
        }
        optional {
            /// Its number.
            id: Whole<u32>,
            /// Its name.
            name: String,
            /// What kind of thing it is to the game.
            class: String,
            /// Where it is in its tile.
            position: Numbers<2>,
            /// About `position`, in degrees, counter-clockwise.
            rotation: f32,
            /// The game's own values.
            properties: PropertiesKey,
        }
    }
}

/// A point, a figure in a box of x, y, width and height, or one through points.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "TileOutline", rename_all = "snake_case")]
pub enum TileOutlineKey {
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

impl Keys for TileOutlineKey {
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
            MapShape::Text(..) => Err("a scene file cannot hold an outline with a text")?,
            MapShape::Point => Self::Point,
            MapShape::Rect(rect) => Self::Rect((*rect).into()),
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

impl Keys for TileShapeKeys {
    type Value = MapObject;

    fn load(&self, loader: &mut Loader) -> Outcome<MapObject> {
        let shape = self.outline.load(loader)?;
        Ok(MapObject {
            id: self.id.or(0),
            name: self.name.or(String::new()),
            class: self.class.or("".into()),
            position: self.position.or(Vec2::ZERO),
            rotation: self.rotation.or(0.0),
            shape,
            properties: self.properties.load(loader).at("properties")?.unwrap_or_default(),
            ..MapObject::default()
        })
    }

    fn save(object: &MapObject, saver: &mut Saver) -> Outcome<Self> {
        if object.tile.is_some() || object.projection != Mat2::IDENTITY {
            Err("a scene file cannot hold a tile's shape with a tile or a projection")?;
        }
        let outline = TileOutlineKey::save(&object.shape, saver)?;
        Ok(Self {
            outline,
            id: Key::unless(object.id, 0),
            name: Key::unless(object.name.as_str(), ""),
            class: Key::unless(&*object.class, ""),
            position: Key::unless(object.position, Vec2::ZERO),
            rotation: Key::unless(object.rotation, 0.0),
            properties: Key::save_unless(&object.properties, &Default::default(), saver)?,
        })
    }
}
