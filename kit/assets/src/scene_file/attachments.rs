//! Carries a game's attachments between nodes and files. None is left out unless the game says so.

use std::any::{Any, TypeId};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use twinpipe_core::{Attachments, Custom, Drawable, InitialActions};

use super::fault::{At, Fault, Outcome};
use super::keys::{Key, Table};
use super::link::Link;
use super::named::SceneAssets;
use crate::Assets;
use crate::error::explained;
use crate::game_types::GameTypes;

impl Assets {
    /// Has attachments of this type saved to scene and prefab files under a name, and loaded from
    /// them. Do it before loading.
    ///
    /// A type that is registered twice is read under both names, and saved under the second.
    pub fn register_attachment<T>(&mut self, name: &str) -> &mut Self
    where
        T: Serialize + DeserializeOwned + Any + Send + Sync,
    {
        self.game_types.register::<T>(name);
        // Prefabs that were read before lack it.
        self.keep_only_live();
        self
    }

    /// Has saving leave out attachments or drawables of this type, such as a cache or a
    /// [`Custom`] callback, where it would otherwise refuse them.
    pub fn unsaved<T: Any>(&mut self) -> &mut Self {
        self.game_types.unsaved.insert(TypeId::of::<T>());
        self
    }
}

/// A node's attachments whose names no type was registered under, kept to be saved again.
struct Unread(Vec<(String, Value)>);

/// Puts those of a file in place of all that a file can hold.
pub fn load(keys: &Table<Value>, attachments: &mut Attachments, types: &GameTypes) -> Outcome {
    attachments
        .retain(|value| !value.is::<Unread>() && !types.writers.contains_key(&value.type_id()));
    let mut unread = Vec::new();
    for (name, json) in &keys.0 {
        match types.readers.get(name) {
            Some(read) => read(json, attachments).map_err(Fault::of_tracked).at(&**name)?,
            None => unread.push((name.clone(), json.clone())),
        }
    }
    if !unread.is_empty() {
        attachments.insert(Unread(unread));
    }
    Ok(())
}

/// Absent where they would be saved just as `base` would.
pub fn save(
    own: &Attachments,
    base: &Attachments,
    types: &GameTypes,
) -> Outcome<Key<Box<Table<Value>>>> {
    let own = entries(own, types)?;
    Ok(Key((own != entries(base, types)?).then(|| Box::new(Table(own)))))
}

/// By name, so that the order in which they were attached makes no difference.
fn entries(attachments: &Attachments, types: &GameTypes) -> Outcome<Vec<(String, Value)>> {
    let mut entries = Vec::new();
    for (type_name, value) in attachments.iter() {
        let type_id = value.type_id();
        if types.unsaved.contains(&type_id) || is_the_engines(value) {
            continue;
        }
        let (name, write) = types.writers.get(&type_id).ok_or_else(|| {
            format!(
                "a scene file cannot hold the attachment `{type_name}`; give its type to \
                 `Assets::register_attachment`, or to `Assets::unsaved`"
            )
        })?;
        let refuse = |error| explained(format!("the attachment `{type_name}` is no JSON"), error);
        entries.push((name.clone(), write(value).map_err(refuse)?));
    }
    entries.extend(attachments.get().into_iter().flat_map(|Unread(unread)| unread.clone()));
    // The sort is stable, so a value that the game has attached since outlasts an unread one.
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.dedup_by(|a, b| a.0 == b.0);
    Ok(entries)
}

/// Whether it has keys of its own, or is made again by loading.
fn is_the_engines(value: &dyn Any) -> bool {
    [
        TypeId::of::<InitialActions>(),
        TypeId::of::<Link>(),
        TypeId::of::<SceneAssets>(),
        TypeId::of::<Unread>(),
        #[cfg(feature = "tiled")]
        TypeId::of::<twinpipe_content::MapObject>(),
        #[cfg(feature = "tiled")]
        TypeId::of::<crate::MapInfo>(),
        #[cfg(feature = "tiled")]
        TypeId::of::<crate::MapLayer>(),
        #[cfg(feature = "physics")]
        TypeId::of::<twinpipe_physics::Body>(),
        #[cfg(feature = "physics")]
        TypeId::of::<twinpipe_physics::Character>(),
        #[cfg(feature = "physics")]
        TypeId::of::<twinpipe_physics::Collider>(),
        #[cfg(feature = "hot-reload")]
        TypeId::of::<super::reload::Watched>(),
    ]
    .contains(&value.type_id())
}

/// Whether the game has asked for this kind of drawable to be left out.
pub fn is_unsaved(drawable: &Drawable, types: &GameTypes) -> bool {
    match drawable {
        Drawable::Custom(_) => types.unsaved.contains(&TypeId::of::<Custom>()),
        Drawable::User(own) => types.unsaved.contains(&(&**own as &dyn Any).type_id()),
        _ => false,
    }
}
