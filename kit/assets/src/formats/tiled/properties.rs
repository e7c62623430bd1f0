//! Reads the game's own values. Its recursion is as deep as the file's nesting, which is limited.

use std::path::PathBuf;

use twinpipe_content::{MapProperties, MapProperty};
use twinpipe_gfx::Color;

use super::element::Element;
use crate::{Assets, Result};

/// Those of an element. Of two with one name, the last counts.
pub(super) fn properties(assets: &Assets, owner: &Element) -> Result<MapProperties> {
    let mut all = MapProperties::new();
    for property in owner.listed("properties", "property") {
        all.insert(property.required("name")?.into(), value(assets, property)?);
    }
    Ok(all)
}

fn value(assets: &Assets, property: &Element) -> Result<MapProperty> {
    match property.filled("type").unwrap_or("string") {
        "class" => {
            let class = property.get("propertytype").unwrap_or_default();
            properties(assets, property).map(|members| MapProperty::Class(class.into(), members))
        }
        "list" => items(assets, property).map(MapProperty::List),
        kind => plain_value(assets, property, kind),
    }
}

fn items(assets: &Assets, list: &Element) -> Result<Vec<MapProperty>> {
    let mut items = Vec::new();
    for item in list.children_tagged("item") {
        items.push(value(assets, item)?);
    }
    Ok(items)
}

fn plain_value(assets: &Assets, property: &Element, kind: &str) -> Result<MapProperty> {
    // A value of several lines is saved as the element's text.
    let text = property.get("value").unwrap_or(&property.text);
    let refusal = |wanted| property.error(format!("`value` must be {wanted}, not `{text}`"));
    Ok(match kind {
        "string" => MapProperty::String(text.into()),
        "bool" => MapProperty::Bool(text.parse().map_err(|_| refusal("true or false"))?),
        "int" => MapProperty::Int(property.parse_whole("value", text)?),
        "float" => MapProperty::Float(text.parse().map_err(|_| refusal("a number"))?),
        "color" => MapProperty::Color(property.color("value")?.unwrap_or(Color::TRANSPARENT)),
        "file" if text.is_empty() => MapProperty::File(PathBuf::new()),
        "file" => MapProperty::File(assets.beside(&property.file, text)),
        "object" => MapProperty::Object(property.parse_whole("value", text)?),
        _ => return Err(property.error(format!("the type `{kind}` is not known"))),
    })
}
