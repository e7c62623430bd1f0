//! Cuts the project's tilesets, and makes one of each IntGrid layer's values.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{UVec2, Vec2};
use twinpipe_content::{MapObject, MapProperty, MapShape, SheetLayout, TileType, Tileset};
use twinpipe_gfx::{Filter, Image, Rect, Sampling, Texture2D};

use super::Builder;
use super::schema::{IntValue, LayerDefinition, TilesetDefinition};
use crate::Result;
use crate::budget::{PIXEL, UNPACKED_BYTE, area};
use crate::formats::tile_map::NODE;

/// A tileset, and the image that it was cut from.
#[derive(Clone)]
pub(super) struct Sheet {
    pub tileset: Arc<Tileset>,
    pub texture: Texture2D,
    pub layout: SheetLayout,
}

impl Sheet {
    /// How many whole tiles it has across and down.
    fn count(&self) -> UVec2 {
        let SheetLayout { tile, margin, spacing } = self.layout;
        let room = UVec2::from(self.texture.dimensions()) - margin - tile;
        room / tile.saturating_add(UVec2::splat(spacing)) + 1
    }

    fn id_in(&self, cell: UVec2) -> Option<u32> {
        let count = self.count();
        cell.cmplt(count).all().then(|| cell.y * count.x + cell.x)
    }

    /// The whole tile with this top left, if there is one.
    pub fn id_at(&self, corner: UVec2) -> Option<u32> {
        let SheetLayout { tile, margin, spacing } = self.layout;
        let step = tile.saturating_add(UVec2::splat(spacing));
        let inside = corner.checked_sub(UVec2::splat(margin))?;
        self.id_in(inside / step).filter(|_| inside % step == UVec2::ZERO)
    }
}

impl Builder<'_> {
    pub(super) fn texture(&mut self, file: &str) -> Result<Texture2D> {
        let path = self.assets.beside(self.path, file);
        if let Some(known) = self.textures.get(&path) {
            return Ok(known.clone());
        }
        self.budget.charge(PIXEL, area(self.assets.image_size(&path)?))?;
        let sampling = Sampling { filter: self.filter, ..Sampling::default() };
        let texture = self.assets.texture_with(&path, sampling)?;
        Ok(self.textures.entry(path).or_insert(texture).clone())
    }

    /// `None` for the editor's own icons, which are no part of the project.
    pub(super) fn sheet(&mut self, uid: i64) -> Result<Option<Sheet>> {
        if let Some(known) = self.sheets.get(&uid) {
            return Ok(Some(known.clone()));
        }
        let definition =
            *self.tilesets.get(&uid).ok_or("the project does not define its tileset")?;
        let Some(file) = &definition.rel_path else { return Ok(None) };
        let texture = self.texture(file)?;
        let tile = UVec2::splat(definition.tile_grid_size);
        let layout = SheetLayout { tile, margin: definition.padding, spacing: definition.spacing };
        // Tiles get borders, which small ones are mostly made of.
        let tiles = area(texture.dimensions()) / area(tile.to_array()).max(1);
        self.budget.charge(PIXEL, area(texture.dimensions()) + 256 * tiles)?;
        let mut tileset = Tileset::from_texture(&texture, layout)?;
        let mut sheet = Sheet { tileset: Arc::default(), texture, layout };
        tileset.name = definition.identifier.clone();
        tileset.types = self.tile_types(definition, &sheet)?;
        sheet.tileset = Arc::new(tileset);
        Ok(Some(self.sheets.entry(uid).or_insert(sheet).clone()))
    }

    /// A tile's first tag is its class, and each is a property that is true.
    fn tile_types(
        &mut self,
        definition: &TilesetDefinition,
        sheet: &Sheet,
    ) -> Result<BTreeMap<u32, TileType>> {
        let columns = definition.columns.unwrap_or(sheet.count().x).max(1);
        let own_id = |id: &u32| sheet.id_in(UVec2::new(id % columns, id / columns));
        let mut types = BTreeMap::<u32, TileType>::new();
        for tag in &definition.enum_tags {
            let name = &tag.enum_value_id;
            self.budget.charge(NODE, tag.tile_ids.len() as u64)?;
            self.budget.charge(UNPACKED_BYTE, tag.tile_ids.len() as u64 * name.len() as u64)?;
            for id in tag.tile_ids.iter().filter_map(own_id) {
                let first = || TileType { class: name.as_str().into(), ..TileType::default() };
                let known = types.entry(id).or_insert_with(first);
                known.properties.insert(name.clone(), MapProperty::Bool(true));
            }
        }
        for custom in &definition.custom_data {
            let Some(id) = own_id(&custom.tile_id) else { continue };
            let data = MapProperty::String(custom.data.clone());
            types.entry(id).or_default().properties.insert("data".into(), data);
        }
        Ok(types)
    }

    /// Each value is the id of a tile of its colour, which is solid.
    pub(super) fn palette(&mut self, layer: &LayerDefinition, cell: u32) -> Result<Arc<Tileset>> {
        if let Some(known) = self.palettes.get(&(layer.uid, cell)) {
            return Ok(known.clone());
        }
        let values = &layer.int_grid_values;
        self.budget.charge(NODE, (values.len() + layer.int_grid_values_groups.len()) as u64)?;
        self.budget.charge(PIXEL, area([cell; 2]).saturating_mul(2 * values.len() as u64))?;
        let square = |value: &IntValue| Image::from_fn(cell, cell, |_, _| value.color.0);
        let squares = values.iter().map(square).collect::<Result<Vec<_>, _>>()?;
        let tiles = values.iter().zip(&squares).map(|(value, square)| (value.value, square, None));
        let mut tileset = Tileset::collection(tiles, Filter::Nearest)?;
        let groups = layer.int_grid_values_groups.iter();
        let groups =
            HashMap::<_, _>::from_iter(groups.map(|it| (it.uid, it.identifier.as_deref())));
        for value in values {
            let group = value.group_uid.and_then(|uid| *groups.get(&uid)?);
            self.budget.charge(UNPACKED_BYTE, group.map_or(0, str::len) as u64)?;
            tileset.types.insert(value.value, value_type(value, group, cell as f32));
        }
        Ok(self.palettes.entry((layer.uid, cell)).or_insert(Arc::new(tileset)).clone())
    }
}

/// Its name is its class. That and its group's name are properties that are true, so either may say
/// `sensor` or `one_way`.
fn value_type(value: &IntValue, group: Option<&str>, side: f32) -> TileType {
    let name = value.identifier.as_deref();
    let shape = MapShape::Rect(Rect { min: Vec2::ZERO, max: Vec2::splat(side) });
    let names = name.into_iter().chain(group);
    TileType {
        class: name.unwrap_or_default().into(),
        properties: names.map(|name| (name.into(), MapProperty::Bool(true))).collect(),
        shapes: vec![MapObject { shape, ..MapObject::default() }],
        ..TileType::default()
    }
}
