//! A game's own values. Those that JSON has no type for are objects that name theirs.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use twinpipe_content::{MapProperties, MapProperty};

use super::*;
use crate::MAX_VALUE_NESTING;

/// Values by name: booleans, numbers, strings, lists, or objects with a `float`, a `color`, a
/// `file`, an `object`, or a `class` and its `members`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Properties")]
pub struct PropertiesKey(Table<Value>);

impl Keys for PropertiesKey {
    type Value = MapProperties;

    fn load(&self, loader: &mut Loader) -> Outcome<MapProperties> {
        let Self(Table(entries)) = self;
        load_all(entries.iter().map(|(name, value)| (name, value)), 1, loader)
    }

    fn save(properties: &MapProperties, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self(Table(save_all(properties, 1, saver)?)))
    }
}

fn check_depth(depth: usize) -> Outcome {
    match depth {
        0..=MAX_VALUE_NESTING => Ok(()),
        _ => Err(format!("properties nest past the limit of {MAX_VALUE_NESTING} levels").into()),
    }
}

fn load_all<'a>(
    entries: impl IntoIterator<Item = (&'a String, &'a Value)>,
    depth: usize,
    loader: &Loader,
) -> Outcome<MapProperties> {
    let entry =
        |(name, value): (&String, _)| Ok((name.clone(), load(value, depth, loader).at(&**name)?));
    entries.into_iter().map(entry).collect()
}

fn load(value: &Value, depth: usize, loader: &Loader) -> Outcome<MapProperty> {
    check_depth(depth)?;
    let float = |number: &Value| {
        let number = number.as_f64().map(|number| number as f32).filter(|n| n.is_finite());
        number.map(MapProperty::Float).ok_or("number out of range")
    };
    let mut entries: Vec<_> =
        value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value)).collect();
    entries.sort_unstable_by_key(|(key, _)| *key);
    Ok(match (value, &*entries) {
        (Value::Bool(value), _) => MapProperty::Bool(*value),
        (Value::String(text), _) => MapProperty::String(text.clone()),
        (Value::Number(_), _) => match Whole::<i32>::deserialize(value) {
            Ok(Whole(number)) => MapProperty::Int(number),
            Err(_) => float(value)?,
        },
        (Value::Array(items), _) => {
            let item = |(index, item): (usize, _)| load(item, depth + 1, loader).at(index);
            MapProperty::List(items.iter().enumerate().map(item).collect::<Outcome<_>>()?)
        }
        (_, [("float", number @ Value::Number(_))]) => float(number)?,
        (_, [("color", color)]) => MapProperty::Color(Hex::deserialize(*color).at("color")?.into()),
        (_, [("object", id)]) => {
            MapProperty::Object(Whole::<u32>::deserialize(*id).at("object")?.0)
        }
        (_, [("file", Value::String(file))]) if file.is_empty() => {
            MapProperty::File(PathBuf::new())
        }
        (_, [("file", Value::String(file))]) => MapProperty::File(loader.locate(file)),
        (_, [("class", Value::String(class)), ("members", Value::Object(members))]) => {
            MapProperty::Class(class.clone(), load_all(members, depth + 1, loader).at("members")?)
        }
        _ => {
            Err("expected a boolean, a number, a string, a list, or an object with a `float`, a \
                  `color`, a `file`, an `object`, or a `class` and its `members`")?
        }
    })
}

fn save_all(all: &MapProperties, depth: usize, saver: &Saver) -> Outcome<Vec<(String, Value)>> {
    all.iter().map(|(name, value)| Ok((name.clone(), save(value, depth, saver)?))).collect()
}

fn save(property: &MapProperty, depth: usize, saver: &Saver) -> Outcome<Value> {
    check_depth(depth)?;
    Ok(match property {
        MapProperty::Bool(value) => json!(value),
        MapProperty::Int(number) => json!(number),
        MapProperty::String(text) => json!(text),
        MapProperty::Float(number) => {
            // Its shortest digits, which a cast to `f64` would lengthen.
            let short: Value =
                number.to_string().parse().map_err(|_| "a number is NaN or infinite")?;
            if number.fract() == 0.0 { json!({ "float": short }) } else { short }
        }
        MapProperty::Color(color) => json!({ "color": Hex::from(*color) }),
        MapProperty::Object(id) => json!({ "object": id }),
        MapProperty::File(file) if file.as_os_str().is_empty() => json!({ "file": "" }),
        MapProperty::File(file) => {
            json!({ "file": saver.path_to(file).ok_or("a file's name is not Unicode")? })
        }
        MapProperty::List(items) => {
            items.iter().map(|item| save(item, depth + 1, saver)).collect::<Outcome<_>>()?
        }
        MapProperty::Class(class, members) => {
            let members = Value::from_iter(save_all(members, depth + 1, saver)?);
            json!({ "class": class, "members": members })
        }
    })
}
