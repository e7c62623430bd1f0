//! Turns entities into objects.

use glam::{IVec2, UVec2, Vec2};
use twinpipe_content::{MapObject, MapOutline, MapProperty, MapShape};
use twinpipe_core::{Node, Prefab, Sprite, SpriteMode};
use twinpipe_gfx::Rect;

use super::Builder;
use super::levels::Placing;
use super::schema::{Entity, TileMode};
use crate::error::explained;
use crate::formats::tile_map::NODE;
use crate::{MapLayerKind, Result};

impl Builder<'_> {
    pub(super) fn add_entities(&mut self, prefab: &mut Prefab, placing: &Placing) -> Result {
        let entities = &placing.layer.entity_instances;
        self.budget.charge(NODE, 2 * entities.len() as u64)?;
        let layer = placing.place(Node::new(), &placing.layer.identifier, MapLayerKind::Objects);
        let layer = prefab.add(Prefab::ROOT, layer)?;
        for entity in entities {
            let node = self.entity(entity, placing).map_err(|error| {
                explained(format!("in the entity `{:.100}`", entity.identifier), error)
            });
            prefab.add(layer, node?)?;
        }
        Ok(())
    }

    fn entity(&mut self, entity: &Entity, placing: &Placing) -> Result<Node> {
        let size = UVec2::new(entity.width, entity.height).as_vec2();
        let anchor = Vec2::new(entity.pivot[0], 1.0 - entity.pivot[1]);
        let rect = Rect { min: Vec2::ZERO - anchor * size, max: (1.0 - anchor) * size };
        let mut properties = self.properties(&entity.field_instances, placing.ground())?;
        // An entity stands for something that the game spawns, so it is no wall unless it says so.
        let is_true = |name| properties.get(name).and_then(MapProperty::as_bool) == Some(true);
        let collides = MapProperty::Bool(is_true("sensor") || is_true("one_way"));
        let tags =
            MapProperty::List(entity.tags.iter().cloned().map(MapProperty::String).collect());
        let iid = MapProperty::String(entity.iid.clone());
        for (name, value) in [("collides", collides), ("iid", iid), ("tags", tags)] {
            properties.entry(name.into()).or_insert(value);
        }
        let object = MapObject {
            id: self.entity_ids[entity.iid.as_str()],
            name: entity.identifier.clone(),
            class: entity.identifier.as_str().into(),
            position: placing.ground().point(IVec2::from(entity.px).as_vec2()),
            shape: MapShape::Rect(rect),
            properties,
            ..MapObject::default()
        };
        let outline = MapOutline { shape: object.shape.clone(), projection: object.projection };
        let node = match self.picture(entity, size)? {
            Some(picture) => picture.anchor(anchor),
            None => Node::with(outline),
        };
        Ok(node.name(&object.name).position(object.position).attach(object))
    }

    /// Its tile over a box of this size, as the editor shows it.
    fn picture(&mut self, entity: &Entity, size: Vec2) -> Result<Option<Node>> {
        let Some(tile) = entity.tile.filter(|tile| tile.w > 0 && tile.h > 0) else {
            return Ok(None);
        };
        let file = self.tilesets.get(&tile.tileset_uid).and_then(|it| it.rel_path.as_ref());
        let Some((file, &definition)) = file.zip(self.entities.get(&entity.def_uid)) else {
            return Ok(None);
        };
        let texture = self.texture(file)?;
        let whole = tile.rect();
        let own = whole.size();
        // The part that is kept lies about the pivot.
        let cropped = |kept: Vec2| {
            let min = whole.min + (own - kept) * Vec2::from(entity.pivot);
            Rect { min, max: min + kept }
        };
        let ratios = size.max(Vec2::ONE) / own;
        let (part, size, mode) =
            match (definition.tile_render_mode, &*definition.nine_slice_borders) {
                (TileMode::FitInside, _) => (whole, own * ratios.min_element(), SpriteMode::Simple),
                (TileMode::Cover, _) => {
                    (cropped(size / ratios.max_element()), size, SpriteMode::Simple)
                }
                (TileMode::FullSizeCropped, _) => {
                    (cropped(own.min(size)), own.min(size), SpriteMode::Simple)
                }
                (TileMode::FullSizeUncropped, _) => (whole, own, SpriteMode::Simple),
                (TileMode::Repeat, _) => (whole, size, SpriteMode::Tiled),
                (TileMode::NineSlice, &[top, right, bottom, left]) => {
                    (whole, size, SpriteMode::Sliced([left, top, right, bottom]))
                }
                (TileMode::NineSlice | TileMode::Stretch, _) => (whole, size, SpriteMode::Simple),
            };
        let node = Node::with(Sprite::new(&texture).rect(part).mode(mode)).size(size);
        Ok(Some(node.opacity(definition.tile_opacity.unwrap_or(1.0).clamp(0.0, 1.0))))
    }
}
