//! Turns a map's layers into nodes.

use std::path::Path;
use std::sync::Arc;

use glam::{Affine2, IVec2, UVec2, Vec2};
use tiled::{ChunkData, LayerType, Orientation, RenderOrder, StaggerAxis, StaggerIndex};
use twinpipe_content::{
    Parallax, Stagger, Tile, TileFlip, TileGrid, TileLayer, TileOrder, TileOrientation, TileStyle,
    Tileset,
};
use twinpipe_core::{Assembler, Error as SceneError, Node, Prefab};
use twinpipe_gfx::{Blend, Color, Filter, Rect};

use super::element::Element;
use super::objects::{color, properties, upright};
use super::pixels::Survey;
use super::tilesets::{FLAG_BITS, Numbering};
use super::{MapInfo, MapLayer, MapLayerKind, TileMap, data, templates, xml};
use crate::{Assets, Error, Origin, Result};

pub(super) fn load(assets: &mut Assets, path: &Path, filter: Filter) -> Result<TileMap> {
    let mut element = Element::read(assets, path, "map")?;
    let infinite = element.get("infinite") == Some("1");
    data::check(&mut element)?;
    Survey::new(assets).map(&mut element)?;
    let mut numbering = Numbering::take_from(assets, &mut element, filter)?;
    templates::merge_all(assets, &mut element, Some(&mut numbering))?;
    let map = xml::interpret(&element, |loader, path| loader.load_tmx_map(path))?;

    let grid = grid(&map).ok_or_else(|| element.fault("oblique maps are not supported"))?;
    let tilesets = numbering.own();
    let blank =
        TileLayer::with_tilesets(grid, tilesets.clone()).map_err(|why| element.fault(why))?;
    drop(element);
    let area = Rect { min: Vec2::ZERO, max: grid.pixel_size() };
    let (prefab, bounds) = (Prefab::new(Node::new()), Rect::NOTHING);
    let mut builder = Builder { assets, path, filter, map: &map, numbering, blank, prefab, bounds };
    builder.add_layers()?;

    let Builder { mut prefab, bounds, .. } = builder;
    let info = MapInfo {
        origin: Origin::file(path),
        filter,
        grid,
        infinite,
        bounds: if infinite && bounds != Rect::NOTHING { bounds } else { bounds.union(area) },
        background: map.background_color.map(color),
        tilesets,
        class: map.user_type.clone(),
        properties: properties(&map.properties, &|reference| assets.beside(path, reference)),
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    prefab.nodes_mut()[Prefab::ROOT] = Node::new().name(name).attach(info.clone());
    Ok(TileMap { info: Arc::new(info), prefab: Arc::new(prefab) })
}

fn grid(map: &tiled::Map) -> Option<TileGrid> {
    let stagger = match (map.stagger_axis, map.stagger_index) {
        (StaggerAxis::Y, StaggerIndex::Odd) => Stagger::OddRows,
        (StaggerAxis::Y, StaggerIndex::Even) => Stagger::EvenRows,
        (StaggerAxis::X, StaggerIndex::Odd) => Stagger::OddColumns,
        (StaggerAxis::X, StaggerIndex::Even) => Stagger::EvenColumns,
    };
    let cell = UVec2::new(map.tile_width, map.tile_height).as_vec2();
    // Tiled keeps staggered cells on whole pixels by rounding their slopes down.
    let rounded = |side: f32| {
        let sides = if map.stagger_axis == StaggerAxis::X { Vec2::X } else { Vec2::Y } * side;
        ((cell - sides) / 2.0).trunc() * 2.0 + sides
    };
    let side = map.hex_side_length.unwrap_or(0) as f32;
    let (orientation, cell) = match map.orientation {
        Orientation::Orthogonal => (TileOrientation::Orthogonal, cell),
        Orientation::Isometric => (TileOrientation::Isometric, cell),
        Orientation::Staggered => (TileOrientation::Staggered(stagger), rounded(0.0)),
        Orientation::Hexagonal => (TileOrientation::Hexagonal(stagger, side), rounded(side)),
        Orientation::Oblique => return None,
    };
    Some(TileGrid::new([map.width, map.height], cell).orientation(orientation))
}

/// What a layer has from itself and its groups, beyond what nodes inherit by themselves.
#[derive(Clone, Copy)]
pub(super) struct Inherited {
    /// Where its node is in the map.
    pub position: Vec2,
    pub tint: Color,
    parallax: Vec2,
    pub blend: Blend,
}

impl Inherited {
    fn by(self, layer: &tiled::Layer) -> Self {
        let tint = layer.tint_color.map_or(Color::WHITE, color);
        let blend = match layer.blend_mode.as_str() {
            "normal" => self.blend,
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            other => {
                log::warn!("the layer `{}` is drawn without its blend mode, {other}", layer.name);
                self.blend
            }
        };
        Self {
            position: self.position + upright(layer.offset_x, layer.offset_y),
            tint: Color::from_vec4(self.tint.to_vec4() * tint.to_vec4()),
            parallax: self.parallax * Vec2::new(layer.parallax_x, layer.parallax_y),
            blend,
        }
    }
}

pub(super) struct Builder<'a> {
    pub assets: &'a mut Assets,
    pub path: &'a Path,
    pub filter: Filter,
    map: &'a tiled::Map,
    pub numbering: Numbering,
    /// An empty layer with the map's grid and tilesets.
    pub blank: TileLayer,
    prefab: Prefab,
    bounds: Rect,
}

impl Builder<'_> {
    fn add_layers(&mut self) -> Result {
        let (position, parallax) = (Vec2::ZERO, Vec2::ONE);
        let top = Inherited { position, tint: Color::WHITE, parallax, blend: Blend::Alpha };
        let mut open = vec![(Prefab::ROOT, top, Vec::from_iter(self.map.layers()).into_iter())];
        while let Some((parent, above, layers)) = open.last_mut() {
            let Some(layer) = layers.next() else {
                open.pop();
                continue;
            };
            let inherited = above.by(&layer);
            let index =
                self.add_layer(*parent, &layer, inherited).map_err(|error| match error {
                    Error::File(_) => error,
                    _ => Error::file(self.path, format!("in layer `{}`: {error}", layer.name)),
                })?;
            if let Some(group) = layer.as_group_layer() {
                open.push((index, inherited, Vec::from_iter(group.layers()).into_iter()));
            }
        }
        Ok(())
    }

    fn add_layer(&mut self, parent: usize, layer: &tiled::Layer, own: Inherited) -> Result<usize> {
        let style = self.style(own, Affine2::IDENTITY);
        let (kind, node) = match layer.layer_type() {
            LayerType::Tiles(tiles) => {
                (MapLayerKind::Tiles, Node::with(self.tiles(&tiles, style)?))
            }
            LayerType::Image(image) => (MapLayerKind::Image, self.image(&image, style)?),
            LayerType::Objects(objects) => {
                let by_height = objects.draw_order == tiled::DrawOrder::TopDown;
                (MapLayerKind::Objects, Node::new().y_sort(by_height))
            }
            LayerType::Group(_) => (MapLayerKind::Group, Node::new()),
        };
        self.enclose(&node, Affine2::from_translation(own.position));
        let locate = |reference: &str| self.assets.beside(self.path, reference);
        let (class, properties) = (layer.user_type.clone(), properties(&layer.properties, &locate));
        let node = node
            .name(&layer.name)
            .position(upright(layer.offset_x, layer.offset_y))
            .color(own.tint)
            .opacity(layer.opacity)
            .visible(layer.visible)
            .attach(MapLayer { id: layer.id(), kind, class, properties });
        let index = self.prefab.add(parent, node)?;
        for source in layer.as_object_layer().iter().flat_map(|objects| objects.object_data()) {
            let node = self.object(source, own)?;
            self.prefab.add(index, node)?;
        }
        Ok(index)
    }

    pub fn top_left(&self) -> Vec2 {
        Vec2::Y * self.blank.grid().pixel_size()
    }

    /// The style of a node that is placed so in its layer.
    pub fn style(&self, layer: Inherited, place: Affine2) -> TileStyle {
        let origin =
            self.top_left() + upright(self.map.parallax_origin_x, self.map.parallax_origin_y);
        let parallax = Parallax {
            factor: layer.parallax,
            origin: place.inverse().transform_point2(origin - layer.position),
            rotation: 0.0 - place.x_axis.to_angle().to_degrees(),
        };
        let parallax = if layer.parallax == Vec2::ONE { Parallax::default() } else { parallax };
        TileStyle { blend: layer.blend, parallax, ..TileStyle::default() }
    }

    /// Grows the map's bounds round a node that is placed so in the map.
    pub fn enclose(&mut self, node: &Node, place: Affine2) {
        let boxed = |size| Rect { min: -node.anchor * size, max: (1.0 - node.anchor) * size };
        let rect = node.drawable.extent(node.size.map_or(Rect::NOTHING, boxed));
        if rect != Rect::NOTHING {
            self.bounds = self.bounds.union(rect.transformed(&place));
        }
    }

    /// The tile and tileset that the crate's id and flips stand for; `None` for an empty cell.
    pub fn tile(
        &self,
        id: u32,
        flips: [bool; 3],
    ) -> Result<Option<(Tile, &Arc<Tileset>)>, SceneError> {
        let (gid, is_turned) = ((id + 1) & !FLAG_BITS, (id + 1) & FLAG_BITS != 0);
        if gid == 0 {
            return Ok(None);
        }
        let why = || format!("no tileset of the map has the id {gid}");
        let found = self.numbering.find(gid);
        let (index, tileset, id) =
            found.ok_or_else(|| SceneError::Invalid { what: "tile", why: why() })?;
        let (is_hexagonal, mut flip) =
            (self.map.orientation == Orientation::Hexagonal, TileFlip::empty());
        flip.set(TileFlip::HORIZONTAL, flips[0]);
        flip.set(TileFlip::VERTICAL, flips[1]);
        flip.set(if is_hexagonal { TileFlip::TURN_60 } else { TileFlip::DIAGONAL }, flips[2]);
        flip.set(TileFlip::TURN_120, is_hexagonal && is_turned);
        Ok(Some((Tile { id, tileset: index as u16, flip }, tileset)))
    }

    fn tiles(&self, source: &tiled::TileLayer, style: TileStyle) -> Result<TileLayer> {
        let order = match self.map.render_order {
            _ if self.map.orientation != Orientation::Orthogonal => TileOrder::RightDown,
            RenderOrder::RightDown => TileOrder::RightDown,
            RenderOrder::RightUp => TileOrder::RightUp,
            RenderOrder::LeftDown => TileOrder::LeftDown,
            RenderOrder::LeftUp => TileOrder::LeftUp,
        };
        let mut layer = self.blank.clone();
        layer.style = TileStyle { order, ..style };
        let tiled::TileLayer::Infinite(source) = source else { return Ok(layer) };
        let size = UVec2::new(ChunkData::WIDTH, ChunkData::HEIGHT).as_ivec2();
        for (place, chunk) in source.chunk_data() {
            for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
                let Some(found) = chunk.get_tile_data(x, y) else { continue };
                let flips = [found.flip_h, found.flip_v, found.flip_d];
                if let Some((tile, _)) = self.tile(found.id(), flips)? {
                    layer.set_tile(IVec2::from(place) * size + IVec2::new(x, y), tile)?;
                }
            }
        }
        Ok(layer)
    }
}
