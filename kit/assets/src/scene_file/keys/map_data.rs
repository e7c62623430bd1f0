//! What a Tiled map says of a node, for nodes that a link to the map no longer stands for.

use twinpipe_content::{MapObject, TileLayer};
use twinpipe_core::Attachments;
use twinpipe_gfx::Filter;

use super::map_object::MapObjectKeys;
use super::properties::PropertiesKey;
use super::tile_layer::TileLayerKeys;
use super::*;
use crate::{MapInfo, MapLayer, MapLayerKind, Origin};

object! {
    /// What a Tiled map says of a node.
    MapDataKeys as "MapData" {
        optional {
            /// The map that it is the root of.
            map: MapInfoKeys,
            /// The layer that it is.
            layer: MapLayerKeys,
            /// The object that it is.
            object: MapObjectKeys,
        }
    }
}

impl MapDataKeys {
    /// Attaches them, in place of any that were there.
    pub fn apply(&self, attachments: &mut Attachments, loader: &mut Loader) -> Outcome {
        attachments.set(self.map.load(loader).at("map")?);
        attachments.set(self.layer.load(loader).at("layer")?);
        attachments.set(self.object.load(loader).at("object")?);
        Ok(())
    }

    /// Absent where they would be saved just as those of `base` would.
    pub fn between(
        base: &Attachments,
        own: &Attachments,
        saver: &mut Saver,
    ) -> Outcome<Key<Box<Self>>> {
        let differs = saver.differ(own, base, Self::save)?;
        Ok(Key(differs.then(|| Self::save(own, saver).map(Box::new)).transpose()?))
    }

    fn save(attachments: &Attachments, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            map: Key::save(attachments.get::<MapInfo>(), saver)?,
            layer: Key::save(attachments.get::<MapLayer>(), saver)?,
            object: Key::save(attachments.get::<MapObject>(), saver)?,
        })
    }
}

object! {
    /// What a map says of itself.
    MapInfoKeys as "MapInfo" {
        required {
            /// The file that it came from, which is not read.
            file: String,
            /// Its cells and its tilesets, as those of a tile layer.
            grid: TileLayerKeys,
            /// Round all that it draws.
            bounds: Numbers<4>,
        }
        optional {
            /// Its name in that file, if it is a level of an LDtk project.
            level: String,
            /// How its pictures are filtered.
            filter: FilterKey,
            /// Whether it may have tiles outside the grid's size.
            infinite: bool,
            /// The colour that it asks to be seen against.
            background: Hex,
            /// What kind of thing it is to the game.
            class: String,
            /// The game's own values.
            properties: PropertiesKey,
        }
    }
}

impl Keys for MapInfoKeys {
    type Value = MapInfo;

    fn load(&self, loader: &mut Loader) -> Outcome<MapInfo> {
        let layer = self.grid.load(loader).at("grid")?;
        Ok(MapInfo {
            origin: Origin { path: loader.locate(&self.file), item: self.level.get() },
            filter: self.filter.or(Filter::default()),
            grid: layer.grid(),
            infinite: self.infinite.or(false),
            bounds: self.bounds.into(),
            background: self.background.get(),
            tilesets: layer.tilesets().to_vec(),
            class: self.class.or(String::new()),
            properties: self.properties.load(loader).at("properties")?.unwrap_or_default(),
        })
    }

    fn save(info: &MapInfo, saver: &mut Saver) -> Outcome<Self> {
        let layer = TileLayer::with_tilesets(info.grid, info.tilesets.iter().cloned())?;
        Ok(Self {
            file: saver.path_to(&info.origin.path).ok_or("its map's name is not Unicode")?,
            level: Key(info.origin.item.clone()),
            grid: TileLayerKeys::save(&layer, saver)?,
            bounds: info.bounds.into(),
            filter: Key::unless(info.filter, Filter::default()),
            infinite: Key::unless(info.infinite, false),
            background: Key::maybe(info.background),
            class: Key::unless(info.class.as_str(), ""),
            properties: Key::save_unless(&info.properties, &Default::default(), saver)?,
        })
    }
}

object! {
    /// What a map says of one of its layers.
    MapLayerKeys as "MapLayer" {
        required {
            /// What it holds.
            kind: MapLayerKindKey,
        }
        optional {
            /// Its number.
            id: Whole<u32>,
            /// What kind of thing it is to the game.
            class: String,
            /// The game's own values.
            properties: PropertiesKey,
        }
    }
}

words!(MapLayerKindKey as "MapLayerKind" for MapLayerKind { Tiles, Objects, Image, Group });

impl Keys for MapLayerKeys {
    type Value = MapLayer;

    fn load(&self, loader: &mut Loader) -> Outcome<MapLayer> {
        Ok(MapLayer {
            id: self.id.or(0),
            kind: self.kind.into(),
            class: self.class.or(String::new()),
            properties: self.properties.load(loader).at("properties")?.unwrap_or_default(),
        })
    }

    fn save(layer: &MapLayer, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            kind: layer.kind.into(),
            id: Key::unless(layer.id, 0),
            class: Key::unless(layer.class.as_str(), ""),
            properties: Key::save_unless(&layer.properties, &Default::default(), saver)?,
        })
    }
}
