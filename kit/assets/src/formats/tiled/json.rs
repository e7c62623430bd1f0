//! Reads Tiled's JSON into the elements that its XML would have.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::element::{Element, MAX_MAP_NESTING, check_element_count, too_deep};
use crate::{Error, Result};

/// A JSON value that keeps an array of numbers as CSV, so that cells cost no more than in the file.
enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Csv(String),
    List(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

/// Reads a value that lies this deep.
#[derive(Clone, Copy)]
struct Depth(usize);

impl<'de> DeserializeSeed<'de> for Depth {
    type Value = Json;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        // A group takes two levels: an object and its array of layers.
        if self.0 > 2 * MAX_MAP_NESTING {
            return Err(de::Error::custom(too_deep()));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Depth {
    type Value = Json;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let (mut csv, mut items) = (String::new(), Vec::new());
        while let Some(item) = access.next_element_seed(Self(self.0 + 1))? {
            match item {
                Json::Number(number) => write!(csv, "{number},").map_err(de::Error::custom)?,
                Json::Object(_) => items.push(item),
                _ => {}
            }
        }
        Ok(if csv.is_empty() { Json::List(items) } else { Json::Csv(csv) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Json, A::Error> {
        let mut members = BTreeMap::new();
        while let Some(key) = access.next_key()? {
            members.insert(key, access.next_value_seed(Self(self.0 + 1))?);
        }
        Ok(Json::Object(members))
    }
}

impl Json {
    fn take(&mut self, key: &str) -> Self {
        let Self::Object(members) = self else { return Self::Null };
        members.remove(key).unwrap_or(Self::Null)
    }

    fn into_text(self) -> Option<String> {
        match self {
            Self::Bool(value) => Some(value.to_string()),
            Self::Number(value) => Some(value.to_string()),
            Self::Text(text) | Self::Csv(text) => Some(text),
            Self::Null | Self::List(_) | Self::Object(_) => None,
        }
    }

    fn into_items(self) -> Vec<Self> {
        if let Self::List(items) = self { items } else { Vec::new() }
    }

    fn into_members(self) -> BTreeMap<String, Self> {
        if let Self::Object(members) = self { members } else { BTreeMap::new() }
    }
}

/// `tag` is what the file is taken for if it does not say.
pub(super) fn parse(text: &str, file: &Arc<Path>, tag: &str) -> Result<Element> {
    check_element_count(file, text.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count())?;
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    let read = Depth(0).deserialize(&mut reader).and_then(|root| reader.end().map(|()| root));
    let mut root = read.map_err(|error| Error::file_at(file, Some(error.line()), None, error))?;
    let tag = root.take("type").into_text().unwrap_or_else(|| tag.into());
    Ok(Translator { file }.element(&tag, root))
}

/// Its recursion is as deep as the value, which [`Depth`] has limited.
struct Translator<'a> {
    file: &'a Arc<Path>,
}

impl Translator<'_> {
    fn with(&self, tag: &str, children: impl IntoIterator<Item = Element>) -> Element {
        Element { children: children.into_iter().collect(), ..Element::new(tag, self.file) }
    }

    fn each(&self, tag: &str, list: Json) -> Vec<Element> {
        list.into_items().into_iter().map(|item| self.element(tag, item)).collect()
    }

    fn element(&self, tag: &str, mut object: Json) -> Element {
        let mut element = Element::new(tag, self.file);
        let (mut types, mut tile_properties) =
            (object.take("propertytypes"), object.take("tileproperties"));
        match tag {
            "layer" => element.children.push(self.data(&mut object)),
            "chunk" => element.text = object.take("data").into_text().unwrap_or_default(),
            "text" => element.text = object.take("text").into_text().unwrap_or_default(),
            _ => element.children.extend(self.image(&mut object)),
        }
        for (key, value) in object.into_members() {
            let children = match (key.as_str(), value) {
                ("layers", list) => list.into_items().into_iter().map(|l| self.layer(l)).collect(),
                ("tiles", Json::Object(tiles)) => self.old_tiles(tiles, &mut tile_properties),
                ("tilesets" | "tiles" | "objects", list) => self.each(&key[..key.len() - 1], list),
                ("properties", all) => vec![self.properties(all, &mut types)],
                ("animation", frames) => vec![self.with(&key, self.each("frame", frames))],
                ("polygon" | "polyline", points) => vec![self.outline(&key, points)],
                ("ellipse" | "point" | "capsule", Json::Bool(true)) => vec![self.with(&key, [])],
                (
                    "tileset" | "object" | "objectgroup" | "tileoffset" | "text",
                    child @ Json::Object(_),
                ) => vec![self.element(&key, child)],
                (_, value) => {
                    element.attributes.extend(value.into_text().map(|value| (key, value)));
                    continue;
                }
            };
            element.children.extend(children);
        }
        let untyped = tile_properties.into_members().into_iter();
        let tiles =
            untyped.map(|(id, all)| (id, Json::Object([("properties".into(), all)].into())));
        element.children.extend(self.old_tiles(tiles.collect(), &mut Json::Null));
        element
    }

    fn layer(&self, mut layer: Json) -> Element {
        let tag = match layer.take("type").into_text().as_deref() {
            Some("objectgroup") => "objectgroup",
            Some("imagelayer") => "imagelayer",
            Some("group") => "group",
            _ => "layer",
        };
        self.element(tag, layer)
    }

    fn data(&self, layer: &mut Json) -> Element {
        let mut data = self.with("data", self.each("chunk", layer.take("chunks")));
        for key in ["encoding", "compression"] {
            layer.take(key).into_text().inspect(|value| data.set(key, value));
        }
        Element { text: layer.take("data").into_text().unwrap_or_default(), ..data }
    }

    fn image(&self, owner: &mut Json) -> Option<Element> {
        let mut image = self.with("image", []);
        image.set("source", owner.take("image").into_text()?);
        owner.take("transparentcolor").into_text().inspect(|color| image.set("trans", color));
        Some(image)
    }

    fn outline(&self, tag: &str, points: Json) -> Element {
        let point = |mut point: Json| {
            ["x", "y"].map(|axis| point.take(axis).into_text().unwrap_or_default()).join(",")
        };
        let mut outline = self.with(tag, []);
        outline.set(
            "points",
            points.into_items().into_iter().map(point).collect::<Vec<_>>().join(" "),
        );
        outline
    }

    /// Before Tiled 1.2, tiles were keyed by id, and their properties were kept apart.
    fn old_tiles(&self, tiles: BTreeMap<String, Json>, properties: &mut Json) -> Vec<Element> {
        let tile = |(id, tile): (String, Json)| {
            let mut tile = self.element("tile", tile);
            if let all @ Json::Object(_) = properties.take(&id) {
                tile.children.push(self.properties(all, &mut Json::Null));
            }
            tile.set("id", id);
            tile
        };
        tiles.into_iter().map(tile).collect()
    }

    /// From a list of typed values, or from an object whose members' types are in `types` or else
    /// go by their looks: a class's members, or the properties of a file from before Tiled 1.2.
    fn properties(&self, all: Json, types: &mut Json) -> Element {
        let Json::Object(members) = all else {
            return self.with("properties", self.typed_values("property", all));
        };
        let member = |(name, value): (String, Json)| {
            let mut property = self.value("property", types.take(&name).into_text(), value);
            property.set("name", name);
            property
        };
        self.with("properties", members.into_iter().map(member))
    }

    fn typed_values(&self, tag: &str, list: Json) -> Vec<Element> {
        let typed = |mut item: Json| {
            let mut value = self.value(tag, item.take("type").into_text(), item.take("value"));
            for key in ["name", "propertytype"] {
                item.take(key).into_text().inspect(|text| value.set(key, text));
            }
            value
        };
        list.into_items().into_iter().map(typed).collect()
    }

    fn value(&self, tag: &str, declared: Option<String>, value: Json) -> Element {
        let mut element = self.with(tag, []);
        let apparent = match value {
            Json::Bool(_) => "bool",
            Json::Number(number) if f64::from(number as i32) == number => "int",
            Json::Number(_) => "float",
            Json::Object(_) => "class",
            Json::List(_) => "list",
            _ => "string",
        };
        element.set("type", declared.as_deref().unwrap_or(apparent));
        match value {
            Json::Object(_) => element.children.push(self.properties(value, &mut Json::Null)),
            Json::List(_) => element.children = self.typed_values("item", value),
            _ => element.set("value", value.into_text().unwrap_or_default()),
        }
        element
    }
}
