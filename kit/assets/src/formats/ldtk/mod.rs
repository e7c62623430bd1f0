//! Projects saved by LDtk, as the same nodes that Tiled's maps become.

mod entities;
mod fields;
mod levels;
mod schema;
mod tiles;
mod tilesets;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{IVec2, Vec2};
use serde::de::DeserializeOwned;
use twinpipe_content::Tileset;
use twinpipe_gfx::{Color, Filter, Texture2D};

use crate::budget::{Budget, Price};
use crate::error::explained;
use crate::{Assets, Error, Origin, Result, TileMap, json};
use schema::{EntityDefinition, LayerDefinition, Layout, Level, Project, TilesetDefinition, World};
use tilesets::Sheet;

const JSON_BYTE: Price = Price { what: "JSON", bytes: 8 };
/// A byte of it that is read into a tree first.
const TREE_BYTE: Price = Price { what: "JSON", bytes: 128 };
/// A level's own file.
const FILE: Price = Price { what: "levels", bytes: 64 << 10 };

/// A level's file holds no tilesets, so its project is loaded. That is named after the level's folder.
pub fn load_level(assets: &mut Assets, path: &Path, filter: Filter) -> Result<TileMap> {
    let level: Level = read(assets, path, &mut Budget::default())?;
    let project = path.parent().unwrap_or(path).with_added_extension("ldtk");
    if !assets.exists(&project) {
        return Err(Error::file(path, format!("it needs its project, {}", project.display())));
    }
    let project = assets.tile_map_with(project, filter)?;
    let has_its_iid = |other: &&TileMap| {
        other.properties().get("iid").and_then(|iid| iid.as_str()) == Some(&level.iid)
    };
    let in_worlds = project.levels().iter().flat_map(TileMap::levels).find(has_its_iid);
    in_worlds.cloned().map_or_else(|| project.level(&level.identifier), Ok)
}

pub fn load_project(assets: &mut Assets, path: &Path, filter: Filter) -> Result<TileMap> {
    let mut budget = Budget::default();
    let Project { json_version, default_level_bg_color, defs, world_layout, levels, mut worlds } =
        read(assets, path, &mut budget)?;
    let minor = json_version.strip_prefix("0.").and_then(|rest| rest.split('.').next());
    if minor.is_some_and(|minor| minor.parse().is_ok_and(|minor: u32| minor < 8)) {
        return Err(Error::file(
            path,
            format!("it is from LDtk {json_version}; save it with LDtk 1"),
        ));
    }
    if worlds.is_empty() {
        worlds.push(World { identifier: String::new(), world_layout, levels });
    }
    for level in worlds.iter_mut().flat_map(|world| &mut world.levels) {
        if let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) {
            budget.charge(FILE, 1).map_err(|over| Error::file(path, over))?;
            let own: Level = read(assets, &assets.beside(path, file), &mut budget)?;
            level.layer_instances = own.layer_instances;
            level.field_instances = own.field_instances;
        }
    }
    let mut builder = Builder {
        assets,
        path,
        filter,
        budget,
        layers: defs.layers.iter().map(|layer| (layer.uid, layer)).collect(),
        entities: defs.entities.iter().map(|entity| (entity.uid, entity)).collect(),
        tilesets: defs.tilesets.iter().map(|tileset| (tileset.uid, tileset)).collect(),
        entity_ids: entity_ids(&worlds),
        textures: HashMap::new(),
        sheets: HashMap::new(),
        palettes: HashMap::new(),
    };
    builder.project(&worlds, default_level_bg_color.map(|hex| hex.0))
}

fn read<T: DeserializeOwned>(assets: &mut Assets, path: &Path, budget: &mut Budget) -> Result<T> {
    let text = assets.read_text(path)?;
    budget.charge(JSON_BYTE, text.len() as u64).map_err(|over| Error::file(path, over))?;
    // A script that has saved it again may write `1.0` for `1`, which takes a slower reading.
    let without_points = || {
        budget.clone().charge(TREE_BYTE, text.len() as u64).ok()?;
        let mut tree = serde_json::from_str(&text).ok()?;
        json::drop_points(&mut tree);
        serde_json::from_value(tree).ok()
    };
    json::parse(path, &text).or_else(|error| without_points().ok_or(error))
}

/// A number for each entity's `iid`, from 1.
fn entity_ids(worlds: &[World]) -> HashMap<&str, u32> {
    let levels = worlds.iter().flat_map(|world| &world.levels);
    let layers = levels.flat_map(|level| level.layer_instances.iter().flatten());
    let entities = layers.flat_map(|layer| &layer.entity_instances);
    entities.map(|entity| entity.iid.as_str()).zip(1..).collect()
}

struct Builder<'a> {
    assets: &'a mut Assets,
    /// The project's, which all its paths start from.
    path: &'a Path,
    filter: Filter,
    budget: Budget,
    /// The definitions, by their `uid`s.
    layers: HashMap<i64, &'a LayerDefinition>,
    entities: HashMap<i64, &'a EntityDefinition>,
    tilesets: HashMap<i64, &'a TilesetDefinition>,
    entity_ids: HashMap<&'a str, u32>,
    textures: HashMap<PathBuf, Texture2D>,
    /// The tilesets that have been cut, by their `uid`s.
    sheets: HashMap<i64, Sheet>,
    /// A tileset of each IntGrid layer's values, by its `uid` and its cells' size.
    palettes: HashMap<(i64, u32), Arc<Tileset>>,
}

impl Builder<'_> {
    /// Several worlds would lie on top of each other, so it shows the first.
    fn project(&mut self, worlds: &[World], background: Option<Color>) -> Result<TileMap> {
        let (path, filter) = (self.path, self.filter);
        let mut world = |world: &World, origin: Origin| {
            let prefix =
                if worlds.len() > 1 { format!("{}/", world.identifier) } else { "".into() };
            let levels = self.levels(world, &prefix)?;
            TileMap::world(origin, filter, background, levels, &mut self.budget)
        };
        let mut project = world(&worlds[0], Origin::file(path))?;
        if worlds.len() > 1 {
            let each = worlds.iter().map(|each| world(each, Origin::item(path, &each.identifier)));
            project.levels = each.collect::<Result<_>>()?;
        }
        Ok(project)
    }

    /// Each with its top left, from the deepest.
    fn levels(&mut self, world: &World, prefix: &str) -> Result<Vec<(Vec2, TileMap)>> {
        let mut levels = Vec::new();
        let mut end = Vec2::ZERO;
        for level in &world.levels {
            let origin = Origin::item(self.path, format!("{prefix}{}", level.identifier));
            let map = self.level(level, origin).map_err(|error| {
                let context = format!("in the level `{:.100}`", level.identifier);
                Error::file(self.path, explained(context, error))
            })?;
            // In a line, levels have no places of their own.
            let corner = match world.world_layout {
                Some(Layout::LinearHorizontal) => end * Vec2::X,
                Some(Layout::LinearVertical) => end * Vec2::Y,
                _ => IVec2::new(level.world_x, level.world_y).as_vec2(),
            };
            end = corner + map.size();
            levels.push((level.world_depth, (corner, map)));
        }
        levels.sort_by_key(|(depth, _)| *depth);
        Ok(levels.into_iter().map(|(_, placed)| placed).collect())
    }
}
