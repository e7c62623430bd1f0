use serde::{Deserialize, Serialize};
use twinpipe_core::Prefab;
use twinpipe_gfx::Filter;

use super::*;
use crate::{Assets, Origin};

object! {
    /// A map, and how its pictures are filtered.
    MapKeys as "Map" {
        required {
            /// A Tiled map or world, or an LDtk project.
            file: String,
        }
        optional {
            /// One level of a world or a project, in place of all of them.
            level: String,
            /// How texels are blended when it is scaled.
            filter: FilterKey,
        }
    }
}

/// A map's file, or its keys.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent, rename = "MapReference")]
pub struct MapKey(Named<MapKeys>);

impl MapKey {
    pub fn new(file: String, level: Option<String>, filter: Filter) -> Self {
        Self(match (level, Key::unless(filter, Filter::default())) {
            (None, Key(None)) => Named::Name(file),
            (level, filter) => Named::Inline(Box::new(MapKeys { file, level: Key(level), filter })),
        })
    }

    /// Its file, its level and its filter.
    pub fn parts(&self) -> (&str, Option<String>, Filter) {
        match &self.0 {
            Named::Name(file) => (file, None, Filter::default()),
            Named::Inline(keys) => {
                (&keys.file, keys.level.get(), keys.filter.or(Filter::default()))
            }
        }
    }

    /// The nodes of a map, or of a level of it.
    pub fn open(origin: &Origin, filter: Filter, assets: &mut Assets) -> Outcome<Prefab> {
        with_feature!("tiled", |origin, filter, assets| {
            let map = assets.tile_map_with(&origin.path, filter)?;
            let level = origin.item.as_ref().map(|name| map.level(name)).transpose();
            level.map(|level| level.unwrap_or(map).prefab().clone())
        })
    }
}
