//! Saved games.

#[cfg_attr(target_family = "wasm", path = "local_storage.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "file.rs")]
mod place;

use std::fmt::Display;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::error::Cause;
use crate::json::without_position;
use crate::limits::MAX_SAVE_BYTES;
use crate::{Error, Result};
use place::Place;

const VERSION: u64 = 1;
const MAX_NAME_BYTES: usize = 100;

type Values = Map<String, Value>;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a saved game")]
struct Document {
    version: u64,
    values: Values,
}

/// A few values that outlast the game, by key: in a file of the platform's data folder, or in a
/// browser's local storage.
///
/// Each change is stored before it returns, whole or not at all.
#[derive(Debug)]
pub struct SavedGame {
    /// Absent for one that is only in memory.
    place: Option<Place>,
    values: Values,
}

impl SavedGame {
    /// That of the game with this name, which is empty at first. Pick a name that no other game
    /// has, of letters, digits, spaces, `-`, `_` and `.`.
    pub fn open(name: &str) -> Result<Self> {
        check_name(name)?;
        Self::at(Place::named(name)?)
    }

    /// The one in a file of your choice. In a browser, the path is its key.
    pub fn open_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::at(Place::of_file(path.as_ref()))
    }

    /// Empties that of the game with this name, even if it is damaged, and opens it.
    pub fn reset(name: &str) -> Result<Self> {
        check_name(name)?;
        let mut save = Self { place: Some(Place::named(name)?), values: Values::new() };
        save.clear().map(|()| save)
    }

    /// An empty one that is stored nowhere, for tests.
    pub fn in_memory() -> Self {
        Self { place: None, values: Values::new() }
    }

    fn at(place: Place) -> Result<Self> {
        // Windows does not replace a file that is being read.
        let _turn = place.path().exists().then(|| place.lock());
        Ok(Self { values: read(&place)?, place: Some(place) })
    }

    /// Its file, or its key in local storage.
    pub fn path(&self) -> &Path {
        self.place.as_ref().map_or("a saved game in memory".as_ref(), Place::path)
    }

    /// The value under a key, if there is one. One that is no `T` is an error.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let value = self.values.get(key).map(T::deserialize);
        value.transpose().map_err(|error| self.error_at(key, error))
    }

    /// The keys that have a value.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// Stores a value under a key. One that could not be read back, such as NaN, is refused.
    pub fn set<T: Serialize + DeserializeOwned>(&mut self, key: &str, value: &T) -> Result {
        self.set_all([(key, value)])
    }

    /// As [`set`](Self::set), for many values in one write.
    pub fn set_all<'a, T: Serialize + DeserializeOwned + 'a>(
        &mut self,
        entries: impl IntoIterator<Item = (impl Display, &'a T)>,
    ) -> Result {
        let mut changed = Values::new();
        for (key, value) in entries {
            let key = key.to_string();
            let value = to_json(value).map_err(|cause| self.error_at(&key, cause))?;
            changed.insert(key, value);
        }
        self.edit(|values| values.extend(changed))
    }

    /// Forgets the value under a key.
    pub fn remove(&mut self, key: &str) -> Result {
        self.edit(|values| _ = values.shift_remove(key))
    }

    /// Forgets every value.
    pub fn clear(&mut self) -> Result {
        let _turn = self.lock()?;
        self.store(Values::new())
    }

    /// It starts from what is stored, so that the keys of another copy of the game stay.
    fn edit(&mut self, change: impl FnOnce(&mut Values)) -> Result {
        let _turn = self.lock()?;
        let before = self.place.as_ref().map_or_else(|| Ok(self.values.clone()), read)?;
        let mut values = before.clone();
        change(&mut values);
        if values != before {
            return self.store(values);
        }
        self.values = values;
        Ok(())
    }

    fn lock(&self) -> Result<Option<place::Turn>> {
        self.place.as_ref().map(Place::lock).transpose()
    }

    fn store(&mut self, values: Values) -> Result {
        let text = serde_json::to_string(&Document { version: VERSION, values })?;
        if text.len() > MAX_SAVE_BYTES {
            let why = format!("it would be past the limit of {MAX_SAVE_BYTES} bytes");
            return Err(Error::file(self.path(), why));
        }
        // Values can nest deeper than they can be read.
        let values = parse(&text, self.path())?;
        self.place.iter().try_for_each(|place| place.write(&text))?;
        self.values = values;
        Ok(())
    }

    fn error_at(&self, key: &str, cause: impl Into<Cause>) -> Error {
        Error::file_at(self.path(), None, Some(key.into()), cause)
    }
}

fn to_json<T: Serialize + DeserializeOwned>(value: &T) -> Result<Value, Cause> {
    let json = serde_json::to_value(value)?;
    match T::deserialize(&json) {
        Ok(_) => Ok(json),
        Err(why) => Err(format!("it could not be read back, as NaN and infinity cannot: {why}"))?,
    }
}

fn read(place: &Place) -> Result<Values> {
    place.read()?.map_or_else(|| Ok(Values::new()), |text| parse(&text, place.path()))
}

fn parse(text: &str, path: &Path) -> Result<Values> {
    let broken = |error: serde_json::Error| {
        Error::file_at(path, Some(error.line()), None, without_position(error))
    };
    let Document { version, values } = serde_json::from_str(text).map_err(broken)?;
    if version != VERSION {
        let why = format!("it is of version {version}, and this twinpipe reads version {VERSION}");
        return Err(Error::file(path, why));
    }
    Ok(values)
}

/// The name becomes a folder's on every system.
fn check_name(name: &str) -> Result {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || " -_.".contains(letter));
    let has_clean_ends = name.trim_matches([' ', '.']) == name;
    if is_plain && has_clean_ends && (1..=MAX_NAME_BYTES).contains(&name.len()) {
        return Ok(());
    }
    Err(format!(
        "{name:?} cannot name a saved game: use up to {MAX_NAME_BYTES} letters, digits, `-` and \
         `_`, with any spaces and dots between them"
    ))?
}
