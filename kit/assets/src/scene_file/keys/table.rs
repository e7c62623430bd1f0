use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::scene_file::fault::repeated_key;

/// An object whose keys are the writer's own names: in order, and each once.
#[derive(Clone, PartialEq)]
pub struct Table<T>(pub Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(TableVisitor(PhantomData))
    }
}

struct TableVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TableVisitor<T> {
    type Value = Table<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Table<T>, A::Error> {
        let mut entries = Vec::new();
        let mut names = HashSet::new();
        while let Some(name) = object.next_key_seed(Unseen(&mut names))? {
            entries.push((name, object.next_value()?));
        }
        Ok(Table(entries))
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        json.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// Reads a key that has not been seen. Failing here puts it in the path of keys.
struct Unseen<'a>(&'a mut HashSet<String>);

impl<'de> DeserializeSeed<'de> for Unseen<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<String, D::Error> {
        let name = String::deserialize(json)?;
        if self.0.insert(name.clone()) { Ok(name) } else { Err(Error::custom(repeated_key(&name))) }
    }
}
