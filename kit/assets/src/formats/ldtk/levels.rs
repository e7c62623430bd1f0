//! Turns a level and its layers into nodes.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use twinpipe_content::{MapProperty, TileGrid, TileLayer};
use twinpipe_core::{Node, Parallax, Prefab, Sprite, SpriteMode};
use twinpipe_gfx::Rect;

use super::Builder;
use super::fields::Ground;
use super::schema::{Layer, LayerDefinition, LayerKind, Level};
use crate::error::explained;
use crate::formats::tile_map::NODE;
use crate::{MapInfo, MapLayer, MapLayerKind, Origin, Result, TileMap};

/// A layer, and what its nodes are placed by.
pub(super) struct Placing<'a> {
    pub layer: &'a Layer,
    pub definition: &'a LayerDefinition,
    pub level_size: Vec2,
}

impl Placing<'_> {
    pub fn grid(&self) -> TileGrid {
        TileGrid::new([self.layer.columns, self.layer.rows], Vec2::splat(self.layer.cell as f32))
    }

    pub fn ground(&self) -> Ground {
        Ground { height: self.level_size.y, cell: self.layer.cell as f32 }
    }

    /// A node of the layer. One with tiles has its origin at its grid's bottom left, which may
    /// reach past the level's.
    pub fn place(&self, node: Node, name: &str, kind: MapLayerKind) -> Node {
        let Self { layer, definition, level_size } = *self;
        let lag = Vec2::new(definition.parallax_factor_x, definition.parallax_factor_y);
        let scale = if definition.parallax_scaling { (1.0 - lag.x).max(0.01) } else { 1.0 };
        let height = match kind {
            MapLayerKind::Tiles => self.grid().pixel_size().y,
            _ => level_size.y,
        };
        let offset = IVec2::new(layer.offset_x, layer.offset_y).as_vec2();
        let parallax =
            (lag != Vec2::ZERO).then(|| Parallax::new(1.0 - lag).origin(level_size / 2.0));
        let id = layer.layer_def_uid as u32;
        Node { parallax, ..node }
            .name(name)
            .position([offset.x, level_size.y - offset.y - height * scale])
            .scale([scale; 2])
            .opacity(layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0))
            .visible(layer.visible.unwrap_or(true))
            .attach(MapLayer { id, kind, class: String::new(), properties: Default::default() })
    }
}

impl Builder<'_> {
    pub(super) fn level(&mut self, level: &Level, origin: Origin) -> Result<TileMap> {
        self.budget.charge(NODE, 4)?;
        let size = UVec2::new(level.px_wid, level.px_hei);
        let level_size = size.as_vec2();
        let layers =
            level.layer_instances.as_deref().ok_or("it has no layers, nor a file of them")?;
        let mut prefab = Prefab::new(Node::new());
        if let Some(backdrop) = self.backdrop(level, level_size)? {
            prefab.add(Prefab::ROOT, backdrop)?;
        }
        for layer in layers.iter().rev() {
            self.add_layer(&mut prefab, layer, level_size).map_err(|error| {
                explained(format!("in the layer `{:.100}`", layer.identifier), error)
            })?;
        }

        let mut info = MapInfo::new(origin, self.filter, level_size);
        let cell = layers.iter().map(|layer| layer.cell).min().unwrap_or(1);
        let grid = TileGrid::new((size / cell).to_array(), Vec2::splat(cell as f32));
        if size % cell == UVec2::ZERO && !layers.is_empty() {
            info.grid = TileLayer::with_tilesets(grid, [])?.grid();
        }
        info.background = level.color.map(|hex| hex.0);
        let drawn = prefab.nodes().iter().filter_map(|node| node.drawable.get::<TileLayer>());
        info.tilesets.extend(drawn.flat_map(TileLayer::tilesets).cloned());
        let mut seen = std::collections::HashSet::new();
        info.tilesets.retain(|tileset| seen.insert(Arc::as_ptr(tileset)));
        let ground = Ground { height: level_size.y, cell: cell as f32 };
        info.properties = self.properties(&level.field_instances, ground)?;
        info.properties.entry("iid".into()).or_insert(MapProperty::String(level.iid.clone()));
        Ok(TileMap::new(info, prefab))
    }

    fn add_layer(&mut self, prefab: &mut Prefab, layer: &Layer, level_size: Vec2) -> Result {
        self.budget.charge(NODE, 2)?;
        if layer.cell == 0 {
            return Err("its cells have no size".into());
        }
        let definition = self.layers.get(&layer.layer_def_uid);
        let definition = *definition.ok_or("the project does not define it")?;
        let placing = Placing { layer, definition, level_size };
        let name = &layer.identifier;
        match layer.kind {
            LayerKind::Entities => self.add_entities(prefab, &placing),
            LayerKind::Tiles | LayerKind::AutoLayer => self.add_tiles(prefab, &placing, name),
            LayerKind::IntGrid => {
                let values =
                    placing.place(Node::with(self.values(&placing)?), name, MapLayerKind::Tiles);
                // As in the editor, tiles take the place of the values' colours.
                let has_tiles = !layer.auto_layer_tiles.is_empty();
                prefab
                    .add(Prefab::ROOT, Node { visible: values.visible && !has_tiles, ..values })?;
                match has_tiles {
                    true => self.add_tiles(prefab, &placing, &format!("{name} tiles")),
                    false => Ok(()),
                }
            }
        }
    }

    fn backdrop(&mut self, level: &Level, level_size: Vec2) -> Result<Option<Node>> {
        let Some((file, backdrop)) = level.bg_rel_path.as_ref().zip(level.backdrop.as_ref()) else {
            return Ok(None);
        };
        let sprite = Sprite::new(&self.texture(file)?);
        let [x, y, width, height] = backdrop.crop_rect;
        let node = match level.bg_pos.as_deref() {
            Some("Repeat") => Node::with(sprite.mode(SpriteMode::Tiled))
                .size(level_size)
                .position(Vec2::Y * level_size),
            _ => Node::with(sprite.rect(Rect::new(x, y, width, height)))
                .size(Vec2::new(width, height) * Vec2::from(backdrop.scale))
                .position([backdrop.top_left_px[0], level_size.y - backdrop.top_left_px[1]]),
        };
        let (class, properties) = Default::default();
        let info = MapLayer { id: 0, kind: MapLayerKind::Image, class, properties };
        Ok(Some(node.anchor(Vec2::Y).name("background").attach(info)))
    }
}
