//! What ties a copy of a prefab or a map to its file, so that saving can refer to that.

use std::path::{Path, PathBuf};

use twinpipe_core::{Node, Prefab};
use twinpipe_gfx::Filter;

use super::fault::Outcome;
use super::keys::{Key, MapKey, NodeKeys};
use super::save::Saver;
use crate::{Assets, Origin};

/// Attached to the root of each copy.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Link {
    Prefab(PathBuf),
    /// A file, or a level in it.
    Map(Origin, Filter),
}

impl Link {
    /// That of a node, if it is the root of a copy.
    pub fn of(node: &Node) -> Option<Self> {
        let link = node.attachments.get::<Self>().cloned();
        // A map that the program spawned has only its own description.
        #[cfg(feature = "tiled")]
        let link = link.or_else(|| {
            let map = node.attachments.get::<crate::MapInfo>()?;
            Some(Self::Map(map.origin.clone(), map.filter))
        });
        link
    }

    /// The one that a node's keys make, in a file.
    pub fn written(keys: &NodeKeys, file: &Path, assets: &Assets) -> Option<Self> {
        if let Some(prefab) = &keys.prefab.0 {
            return Some(Self::Prefab(assets.beside(file, prefab)));
        }
        let (map, level, filter) = keys.map.0.as_ref()?.parts();
        Some(Self::Map(Origin { path: assets.beside(file, map), item: level }, filter))
    }

    /// The keys that make it, if its file still exists.
    pub fn keys(&self, saver: &mut Saver) -> Option<NodeKeys> {
        let file = saver.refer_to_file(self.path())?;
        let mut keys = NodeKeys::default();
        match self {
            Self::Prefab(_) => keys.prefab = Key::of(file.into()),
            Self::Map(origin, filter) => {
                keys.map = Key::of(Box::new(MapKey::new(file, origin.item.clone(), *filter)));
            }
        }
        Some(keys)
    }

    pub fn path(&self) -> &Path {
        let (Self::Prefab(path) | Self::Map(Origin { path, .. }, _)) = self;
        path
    }

    /// The nodes of its file.
    pub fn open(&self, assets: &mut Assets) -> Outcome<Prefab> {
        match self {
            Self::Prefab(path) => Ok(assets.prefab(path)?),
            Self::Map(origin, filter) => MapKey::open(origin, *filter, assets),
        }
    }
}
