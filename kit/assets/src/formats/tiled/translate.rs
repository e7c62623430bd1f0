//! Gives Tiled's JSON the shape that its XML would have.

use std::path::Path;
use std::sync::Arc;

use super::element::{Element, too_deep};
use super::json::{DEEPEST, Json};
use crate::Result;
use crate::budget::Budget;

/// A value that is yet to become an element.
struct Part {
    tag: String,
    value: Json,
}

fn part(tag: &str, value: Json) -> Part {
    Part { tag: tag.into(), value }
}

fn each(tag: &str, list: Json) -> Vec<Part> {
    list.into_items().into_iter().map(|item| part(tag, item)).collect()
}

/// `tag` is what the file is taken for if it does not say.
pub(super) fn from_json(
    text: &str,
    file: &Arc<Path>,
    tag: &str,
    budget: &mut Budget,
) -> Result<Element> {
    let mut value = Json::parse(text, file, budget)?;
    let stated = value.take("type").into_text();
    let mut root = Element::new(stated.as_deref().unwrap_or(tag), file, value.line().unwrap_or(1));
    let mut pending = vec![(&mut root, value, 0)];
    while let Some((element, value, depth)) = pending.pop() {
        if depth > DEEPEST {
            return Err(element.error(too_deep()));
        }
        let parts = fill(element, value);
        let line = element.line;
        let blank = |part: &Part| Element::new(&part.tag, file, part.value.line().unwrap_or(line));
        element.children = parts.iter().map(blank).collect();
        let children = element.children.iter_mut().zip(parts);
        pending.extend(children.map(|(child, part)| (child, part.value, depth + 1)));
    }
    Ok(root)
}

/// Gives an element its attributes and its text. Returns what is to become its children.
fn fill(element: &mut Element, mut value: Json) -> Vec<Part> {
    let mut parts = Vec::new();
    match element.tag.as_str() {
        "properties" => return each("property", value),
        "animation" => return each("frame", value),
        "property" | "item" => return fill_property(element, value),
        "polygon" | "polyline" => {
            element.set("points", points(value));
            return parts;
        }
        "layer" => parts.push(data(&mut value)),
        "data" | "chunk" => element.text = value.take("data").into_text().unwrap_or_default(),
        "text" => element.text = value.take("text").into_text().unwrap_or_default(),
        _ => parts.extend(image(&mut value)),
    }
    let mut types = value.take("propertytypes");
    let tile_properties = value.take("tileproperties");
    let mut keyed_tiles = Json::Null;
    for (key, member) in value.into_members() {
        match (key.as_str(), member) {
            ("layers", list) => parts.extend(list.into_items().into_iter().map(layer)),
            ("tiles", tiles @ Json::Object { .. }) => keyed_tiles = tiles,
            ("tilesets" | "tiles" | "objects" | "chunks", list) => {
                parts.extend(each(key.trim_end_matches('s'), list));
            }
            ("properties", all) => parts.push(properties(all, &mut types)),
            ("animation" | "polygon" | "polyline", child)
            | ("ellipse" | "point" | "capsule", child @ Json::Bool(true))
            | (
                "tileset" | "object" | "objectgroup" | "tileoffset" | "text",
                child @ Json::Object { .. },
            ) => parts.push(part(&key, child)),
            (_, other) => element.attributes.extend(other.into_text().map(|text| (key, text))),
        }
    }
    parts.extend(old_tiles(keyed_tiles, tile_properties));
    parts
}

fn layer(mut layer: Json) -> Part {
    match layer.take("type").into_text().as_deref() {
        Some(tag @ ("objectgroup" | "imagelayer" | "group")) => {
            // Only in XML does Tiled take these for an image layer's offset.
            layer.take("x");
            layer.take("y");
            part(tag, layer)
        }
        _ => part("layer", layer),
    }
}

fn data(layer: &mut Json) -> Part {
    let keys = ["chunks", "compression", "data", "encoding"];
    part("data", keys.into_iter().fold(Json::Null, |data, key| data.with(key, layer.take(key))))
}

fn image(owner: &mut Json) -> Option<Part> {
    let source = Json::Text(owner.take("image").into_text()?);
    let image = Json::Null.with("source", source).with("trans", owner.take("transparentcolor"));
    Some(part("image", image))
}

fn points(list: Json) -> String {
    let point = |mut point: Json| {
        ["x", "y"].map(|axis| point.take(axis).into_text().unwrap_or_default()).join(",")
    };
    list.into_items().into_iter().map(point).collect::<Vec<_>>().join(" ")
}

/// Before Tiled 1.2, tiles were keyed by id, and their properties were kept apart.
fn old_tiles(tiles: Json, properties: Json) -> impl Iterator<Item = Part> {
    let mut tiles = tiles.into_members();
    for (id, all) in properties.into_members() {
        let tile = tiles.remove(&id).unwrap_or_default();
        tiles.insert(id, tile.with("properties", all));
    }
    tiles.into_iter().map(|(id, tile)| part("tile", tile.with("id", Json::Text(id))))
}

/// From a list of typed values, or from an object whose members' types are in `types` or else go by
/// their looks: a class's members, or the properties of a file from before Tiled 1.2.
fn properties(all: Json, types: &mut Json) -> Part {
    let Json::Object { members, .. } = all else { return part("properties", all) };
    let typed = |(name, value): (String, Json)| {
        let property = Json::Null.with("type", types.take(&name));
        property.with("name", Json::Text(name)).with("value", value)
    };
    part("properties", Json::List(members.into_iter().map(typed).collect()))
}

fn fill_property(element: &mut Element, mut property: Json) -> Vec<Part> {
    let value = property.take("value");
    let apparent = match value {
        Json::Bool(_) => "bool",
        Json::Number(number) if f64::from(number as i32) == number => "int",
        Json::Number(_) => "float",
        Json::Object { .. } => "class",
        Json::List(_) => "list",
        Json::Null | Json::Text(_) => "string",
    };
    element.set("type", apparent);
    for key in ["name", "type", "propertytype"] {
        if let Some(text) = property.take(key).into_text() {
            element.set(key, text);
        }
    }
    match value {
        Json::Object { .. } => vec![properties(value, &mut Json::Null)],
        Json::List(_) => each("item", value),
        _ => {
            element.set("value", value.into_text().unwrap_or_default());
            Vec::new()
        }
    }
}
