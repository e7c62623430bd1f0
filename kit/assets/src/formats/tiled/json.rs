//! Reads JSON into values that are cheap for cells and know their lines.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::element::{ELEMENT, Lines, too_deep};
use crate::budget::Budget;
use crate::json::without_position;
use crate::{Error, MAX_NESTING, Result};

/// A group takes two levels, an object and its array of layers, and so does a class.
pub(super) const DEEPEST: usize = 2 * MAX_NESTING;

#[derive(Default)]
pub(super) enum Json {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    /// A string, or an array of numbers as CSV, so that cells cost no more than in the file.
    Text(String),
    /// An array of objects.
    List(Vec<Json>),
    Object {
        members: BTreeMap<String, Json>,
        /// That of its first key.
        line: Option<usize>,
    },
}

impl Json {
    pub fn parse(text: &str, file: &Path, budget: &mut Budget) -> Result<Self> {
        let elements = text.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count();
        budget.charge(ELEMENT, elements as u64).map_err(|over| Error::file(file, over))?;
        let mut json = serde_json::Deserializer::from_str(text);
        json.disable_recursion_limit();
        // In a debug build, the deepest file takes more than a megabyte of stack.
        let growing = serde_stacker::Deserializer::new(&mut json);
        let read = Reader { lines: &mut Lines::new(text), depth: 0 }.deserialize(growing);
        let whole = read.and_then(|root| json.end().map(|()| root));
        whole.map_err(|error| {
            Error::file_at(file, Some(error.line()), None, without_position(error))
        })
    }

    /// Takes a member out of an object.
    pub fn take(&mut self, key: &str) -> Self {
        let Self::Object { members, .. } = self else { return Self::Null };
        members.remove(key).unwrap_or_default()
    }

    /// An object with the members that it has, if any, and one more.
    pub fn with(self, key: &str, value: Self) -> Self {
        let line = self.line();
        let mut members = self.into_members();
        members.insert(key.into(), value);
        Self::Object { members, line }
    }

    pub fn line(&self) -> Option<usize> {
        if let Self::Object { line, .. } = self { *line } else { None }
    }

    pub fn into_text(self) -> Option<String> {
        match self {
            Self::Bool(value) => Some(value.to_string()),
            Self::Number(value) => Some(value.to_string()),
            Self::Text(text) => Some(text),
            Self::Null | Self::List(_) | Self::Object { .. } => None,
        }
    }

    pub fn into_items(self) -> Vec<Self> {
        if let Self::List(items) = self { items } else { Vec::new() }
    }

    pub fn into_members(self) -> BTreeMap<String, Self> {
        if let Self::Object { members, .. } = self { members } else { BTreeMap::new() }
    }
}

/// Unless it has escapes, a key is a slice of the file, and so tells where its object is.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// Reads one value.
struct Reader<'a, 'de> {
    lines: &'a mut Lines<'de>,
    depth: usize,
}

impl<'de> Reader<'_, 'de> {
    fn deeper(&mut self) -> Reader<'_, 'de> {
        Reader { lines: self.lines, depth: self.depth + 1 }
    }

    fn line_of(&mut self, key: &Key) -> Option<usize> {
        let Cow::Borrowed(slice) = key.0 else { return None };
        let position = slice.as_ptr().addr().checked_sub(self.lines.text.as_ptr().addr())?;
        Some(self.lines.at(position))
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_, 'de> {
    type Value = Json;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Json, D::Error> {
        match self.depth {
            0..=DEEPEST => json.deserialize_any(self),
            _ => Err(de::Error::custom(too_deep())),
        }
    }
}

impl<'de> Visitor<'de> for Reader<'_, 'de> {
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

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut access: A) -> Result<Json, A::Error> {
        let mut csv = String::new();
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(self.deeper())? {
            match item {
                // Cells are whole numbers, which are much quicker to write.
                Json::Number(gid) if f64::from(gid as u32) == gid => {
                    write!(csv, "{},", gid as u32).map_err(de::Error::custom)?;
                }
                Json::Number(number) => write!(csv, "{number},").map_err(de::Error::custom)?,
                Json::Object { .. } => items.push(item),
                _ => {}
            }
        }
        Ok(if csv.is_empty() { Json::List(items) } else { Json::Text(csv) })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut access: A) -> Result<Json, A::Error> {
        let mut members = BTreeMap::new();
        let mut line = None;
        while let Some(key) = access.next_key::<Key>()? {
            line = line.or_else(|| self.line_of(&key));
            members.insert(key.0.into_owned(), access.next_value_seed(self.deeper())?);
        }
        Ok(Json::Object { members, line })
    }
}
