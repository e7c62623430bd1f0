//! What a game has said of how its own types are saved.

use std::any::{Any, TypeId};
use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use twinpipe_core::Attachments;

type Write = fn(&dyn Any) -> serde_json::Result<Value>;
type Read = fn(&Value, &mut Attachments) -> Result<(), ReadError>;
type ReadError = serde_path_to_error::Error<serde_json::Error>;

#[derive(Clone, Default)]
pub(crate) struct GameTypes {
    /// Each with the name that it is saved under.
    pub writers: HashMap<TypeId, (String, Write)>,
    pub readers: HashMap<String, Read>,
    pub unsaved: HashSet<TypeId>,
}

impl GameTypes {
    pub fn register<T: Serialize + DeserializeOwned + Any + Send + Sync>(&mut self, name: &str) {
        let write: Write = |value| {
            // By way of text, which gives an `f32` its shortest digits.
            serde_json::from_str(&serde_json::to_string(&value.downcast_ref::<T>())?)
        };
        let read: Read = |json, attachments| {
            serde_path_to_error::deserialize::<_, T>(json).map(|value| attachments.insert(value))
        };
        // A type that has lost its name must not be saved as another.
        self.writers.retain(|_, (taken, _)| taken != name);
        self.writers.insert(TypeId::of::<T>(), (name.into(), write));
        self.readers.insert(name.into(), read);
    }
}
