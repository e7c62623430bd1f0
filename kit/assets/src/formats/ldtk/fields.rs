//! Reads the fields of entities and levels as properties.

use glam::{IVec2, Vec2};
use serde::Deserialize;
use serde_json::Value;
use twinpipe_content::{MapProperties, MapProperty};

use super::Builder;
use super::schema::{Field, Hex, TileRect};
use crate::Result;
use crate::budget::Price;
use crate::error::{Cause, explained};

const VALUE: Price = Price { what: "fields", bytes: 512 };

/// What points are measured in.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// The level's.
    pub height: f32,
    pub cell: f32,
}

impl Ground {
    /// From the editor's pixels.
    pub fn point(self, pixels: Vec2) -> Vec2 {
        Vec2::new(pixels.x, self.height - pixels.y)
    }
}

#[derive(Deserialize)]
struct Point {
    cx: i32,
    cy: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reference {
    entity_iid: String,
}

impl Builder<'_> {
    /// A field that has no value is left out, as is such an item of an array.
    pub(super) fn properties(&mut self, fields: &[Field], ground: Ground) -> Result<MapProperties> {
        let mut properties = MapProperties::new();
        for Field { identifier, kind, value } in fields.iter().filter(|it| !it.value.is_null()) {
            self.budget.charge(VALUE, value.as_array().map_or(0, Vec::len) as u64 + 1)?;
            let kind = kind.trim_start_matches("Array<").trim_end_matches('>');
            let property = match value {
                Value::Array(items) => {
                    let given = items.iter().filter(|item| !item.is_null());
                    let items = given.map(|item| self.property(kind, item, ground));
                    items.collect::<Result<_, _>>().map(MapProperty::List)
                }
                one => self.property(kind, one, ground),
            };
            let context = |why| explained(format!("in the field `{identifier:.100}`"), why);
            properties.insert(identifier.clone(), property.map_err(context)?);
        }
        Ok(properties)
    }

    fn property(&self, kind: &str, value: &Value, ground: Ground) -> Result<MapProperty, Cause> {
        use MapProperty::{Bool, Class, Color, File, Float, Int, Object};
        let class = |members: &[(&str, MapProperty)]| {
            let members = members.iter().map(|(name, value)| (name.to_string(), value.clone()));
            Class(kind.into(), members.collect())
        };
        Ok(match kind {
            "Int" => Int(i32::deserialize(value)?),
            "Float" => Float(f32::deserialize(value)?),
            "Bool" => Bool(bool::deserialize(value)?),
            "Color" => Color(Hex::deserialize(value)?.0),
            "FilePath" => File(self.assets.beside(self.path, &String::deserialize(value)?)),
            "EntityRef" => {
                let Reference { entity_iid } = Reference::deserialize(value)?;
                Object(self.entity_ids.get(entity_iid.as_str()).copied().unwrap_or(0))
            }
            "Point" => {
                let Point { cx, cy } = Point::deserialize(value)?;
                let Vec2 { x, y } =
                    ground.point((IVec2::new(cx, cy).as_vec2() + 0.5) * ground.cell);
                class(&[("x", Float(x)), ("y", Float(y)), ("column", Int(cx)), ("row", Int(cy))])
            }
            "Tile" => {
                let TileRect { tileset_uid, x, y, w, h } = TileRect::deserialize(value)?;
                let image = self.tilesets.get(&tileset_uid).and_then(|it| it.rel_path.as_ref());
                let image =
                    File(image.map(|it| self.assets.beside(self.path, it)).unwrap_or_default());
                class(&[
                    ("image", image),
                    ("x", Int(x)),
                    ("y", Int(y)),
                    ("width", Int(w)),
                    ("height", Int(h)),
                ])
            }
            _ => MapProperty::String(String::deserialize(value)?),
        })
    }
}
