use std::path::Path;

use serde::{Deserialize, Serialize};
use twinpipe_core::Prefab;
use twinpipe_gfx::Filter;

use super::*;
use crate::Assets;

object! {
    /// A Tiled map, and how its pictures are filtered.
    MapKeys as "Map" {
        required {
            /// A TMX or JSON file.
            file: String,
        }
        optional {
            /// How texels are blended when it is scaled.
            filter: FilterKey,
        }
    }
}

/// A Tiled map's file, or its keys.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent, rename = "MapReference")]
pub struct MapKey(Named<MapKeys>);

impl MapKey {
    pub fn new(file: String, filter: Filter) -> Self {
        Self(match Key::unless(filter, Filter::default()) {
            Key(None) => Named::Name(file),
            filter => Named::Inline(Box::new(MapKeys { file, filter })),
        })
    }

    pub fn parts(&self) -> (&str, Filter) {
        match &self.0 {
            Named::Name(file) => (file, Filter::default()),
            Named::Inline(keys) => (&keys.file, keys.filter.or(Filter::default())),
        }
    }

    /// The nodes of a map.
    pub fn open(path: &Path, filter: Filter, assets: &mut Assets) -> Outcome<Prefab> {
        with_feature!("tiled", |path, filter, assets| {
            assets.tile_map_with(path, filter).map(|map| map.prefab().clone())
        })
    }
}
