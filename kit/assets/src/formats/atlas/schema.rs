//! The JSON that TexturePacker, Aseprite and DragonBones write.

use std::fmt;
use std::marker::PhantomData;

use glam::Vec2;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use twinpipe_gfx::Rect;

use super::packing::PAGE;
use super::starling::SubTexture;
use crate::budget::Budget;
use crate::json::Number;

#[derive(Deserialize)]
#[serde(expecting = "an atlas")]
pub(super) struct File {
    pub frames: Option<Entries<Frame>>,
    /// The pages of a multi-pack in one file.
    #[serde(default, deserialize_with = "few_pages")]
    pub textures: Option<Vec<Texture>>,
    pub animations: Option<Entries<Vec<String>>>,
    #[serde(default)]
    pub meta: Meta,
    /// DragonBones has these three in place of the rest.
    #[serde(rename = "SubTexture")]
    pub sub_textures: Option<Vec<SubTexture>>,
    #[serde(rename = "imagePath")]
    pub image_path: Option<String>,
    pub scale: Option<Number>,
}

/// Keeps no more pages than it takes to be past the budget.
fn few_pages<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<Texture>>, D::Error> {
    struct Pages;

    impl<'de> Visitor<'de> for Pages {
        type Value = Option<Vec<Texture>>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array of pages")
        }

        fn visit_unit<E>(self) -> Result<Self::Value, E> {
            Ok(None)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
            let pages = std::iter::from_fn(|| array.next_element().transpose());
            let affordable = Budget::default().room_for(PAGE) as usize;
            let pages: Vec<_> = pages.take(affordable + 1).collect::<Result<_, _>>()?;
            while pages.len() > affordable && array.next_element::<IgnoredAny>()?.is_some() {}
            Ok(Some(pages))
        }
    }
    deserializer.deserialize_any(Pages)
}

#[derive(Deserialize)]
pub(super) struct Texture {
    pub frames: Entries<Frame>,
    pub image: Option<String>,
    pub size: Option<Size>,
    pub scale: Option<Number>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta {
    pub image: Option<String>,
    pub size: Option<Size>,
    pub scale: Option<Number>,
    #[serde(alias = "premultiplyAlpha", alias = "pma")]
    pub premultiplied_alpha: bool,
    #[serde(rename = "related_multi_packs")]
    pub related_multi_packs: Vec<String>,
    pub frame_tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// For the tool's `version`, which some files give twice. A field of its own would refuse that.
    #[serde(flatten)]
    pub others: serde_json::Map<String, serde_json::Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
pub(super) struct Frame {
    #[serde(alias = "name")]
    pub filename: Option<String>,
    pub frame: Area,
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Trim>,
    pub source_size: Option<Size>,
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
    pub borders: Option<Borders>,
    /// The stretchy middle.
    pub scale9_borders: Option<Area>,
    /// In milliseconds.
    pub duration: Option<Number>,
    pub vertices: Option<Vec<[Number; 2]>>,
    #[serde(rename = "verticesUV")]
    pub vertices_uv: Option<Vec<[Number; 2]>>,
    pub triangles: Option<Vec<[Number; 3]>>,
}

/// The part of the artist's image that was kept.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Trim {
    x: Number,
    y: Number,
    w: Option<Number>,
    h: Option<Number>,
}

impl Trim {
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x.0, self.y.0)
    }

    pub fn size(self) -> Option<Vec2> {
        Some(Vec2::new(self.w?.0, self.h?.0))
    }
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    pub from: Number,
    pub to: Number,
    #[serde(default)]
    pub direction: Direction,
    pub repeat: Option<Number>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

/// A slice from one frame on. Its middle and pivot are measured from its bounds, in pixels.
#[derive(Deserialize)]
pub(super) struct SliceKey {
    pub frame: Number,
    pub bounds: Area,
    pub center: Option<Area>,
    pub pivot: Option<Point>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: Number,
    pub y: Number,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    w: Number,
    h: Number,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Area {
    pub x: Number,
    pub y: Number,
    pub w: Number,
    pub h: Number,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Borders {
    left: Number,
    top: Number,
    right: Number,
    bottom: Number,
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x.0, y.0)
    }
}

impl From<Size> for Vec2 {
    fn from(Size { w, h }: Size) -> Self {
        Self::new(w.0, h.0)
    }
}

impl From<Area> for Rect {
    fn from(Area { x, y, w, h }: Area) -> Self {
        Self::new(x.0, y.0, w.0, h.0)
    }
}

impl From<Borders> for [f32; 4] {
    fn from(Borders { left, top, right, bottom }: Borders) -> Self {
        [left.0, top.0, right.0, bottom.0]
    }
}

/// The values of an object with their keys, or those of an array with none. Order and repeated keys
/// are kept, because tags count frames.
pub(super) struct Entries<T>(pub Vec<(Option<String>, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Entries<T>, A::Error> {
        let values = std::iter::from_fn(|| array.next_element().transpose());
        values.map(|value| Ok((None, value?))).collect::<Result<_, _>>().map(Entries)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Entries<T>, A::Error> {
        let entries = std::iter::from_fn(|| object.next_entry().transpose());
        let entries = entries.map(|entry| entry.map(|(key, value)| (Some(key), value)));
        entries.collect::<Result<_, _>>().map(Entries)
    }
}
