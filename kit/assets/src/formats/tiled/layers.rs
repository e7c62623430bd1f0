//! Turns a map's layers into nodes.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use twinpipe_content::{Tile, TileLayer, TileOrder, TileOrientation, TileStyle, Tileset};
use twinpipe_core::Parallax;
use twinpipe_core::{Assembler, Node, Prefab};
use twinpipe_gfx::{Blend, Color, Composite, Filter, Rect};

use super::data::Extent;
use super::element::Element;
use super::numbering::Numbering;
use super::objects::{Ground, is_top_down, upright};
use super::properties::properties;
use crate::budget::Budget;
use crate::{Assets, Error, MapLayer, MapLayerKind, Result};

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
    const NOTHING: Self =
        Self { position: Vec2::ZERO, tint: Color::WHITE, parallax: Vec2::ONE, blend: Blend::Alpha };

    fn by(self, layer: &Element) -> Result<Self> {
        let tint = layer.color("tintcolor")?.unwrap_or(Color::WHITE);
        Ok(Self {
            position: self.position + offset(layer)?,
            tint: Color::from_vec4(self.tint.to_vec4() * tint.to_vec4()),
            parallax: self.parallax * layer.pair_or(["parallaxx", "parallaxy"], 1.0)?,
            blend: blend(layer),
        })
    }
}

/// A layer's own blend mode: that of a group has no effect.
fn mode(layer: &Element) -> &str {
    layer.get("mode").filter(|_| layer.tag != "group").unwrap_or("normal")
}

/// Two modes need no picture.
fn blend(layer: &Element) -> Blend {
    match mode(layer) {
        "add" => Blend::Add,
        "multiply" => Blend::Multiply,
        _ => Blend::Alpha,
    }
}

/// The other modes.
fn composite(layer: &Element) -> Option<Composite> {
    let mode = mode(layer).replace('-', "_");
    if mode == "normal" || blend(layer) != Blend::Alpha {
        return None;
    }
    let found = Composite::ALL.into_iter().find(|composite| composite.name() == mode);
    if found.is_none() {
        let name = layer.name().unwrap_or_default();
        log::warn!("the layer `{name}` is drawn without its blend mode, {mode}");
    }
    found
}

fn offset(layer: &Element) -> Result<Vec2> {
    // Early versions of Tiled placed an image layer by `x` and `y`.
    let has = |name| layer.get(name).is_some();
    let is_early = layer.tag == "imagelayer" && !has("offsetx") && (has("x") || has("y"));
    layer.pair_or(if is_early { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0).map(upright)
}

/// `None` if the element is no layer.
fn kind(element: &Element) -> Option<MapLayerKind> {
    match element.tag.as_str() {
        "layer" => Some(MapLayerKind::Tiles),
        "objectgroup" => Some(MapLayerKind::Objects),
        "imagelayer" => Some(MapLayerKind::Image),
        "group" => Some(MapLayerKind::Group),
        _ => None,
    }
}

/// Places an error that names no file at the element that was being built.
fn in_element(element: &Element, error: Error) -> Error {
    if matches!(error, Error::File(_)) { error } else { element.error(error) }
}

pub(super) struct Builder<'a> {
    pub assets: &'a mut Assets,
    pub budget: Budget,
    pub filter: Filter,
    pub extent: Extent,
    pub order: TileOrder,
    /// From the map's top left.
    pub parallax_origin: Vec2,
    pub numbering: Numbering,
    /// An empty layer with the map's grid and tilesets.
    pub blank: TileLayer,
    pub prefab: Prefab,
    pub bounds: Rect,
}

impl Builder<'_> {
    pub fn add_layers(&mut self, map: &Element) -> Result {
        let mut open = vec![(Prefab::ROOT, Inherited::NOTHING, map.children.iter())];
        while let Some((parent, above, children)) = open.last_mut() {
            let Some(layer) = children.next() else {
                open.pop();
                continue;
            };
            let Some(kind) = kind(layer) else { continue };
            let own = above.by(layer)?;
            let added = self.add_layer(*parent, layer, kind, own);
            let index = added.map_err(|error| in_element(layer, error))?;
            if kind == MapLayerKind::Group {
                open.push((index, own, layer.children.iter()));
            }
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        parent: usize,
        layer: &Element,
        kind: MapLayerKind,
        own: Inherited,
    ) -> Result<usize> {
        let style = self.style(own, Affine2::IDENTITY);
        let node = match kind {
            MapLayerKind::Tiles => Node::with(self.tiles(layer, style)?),
            MapLayerKind::Objects => Node::new().y_sort(is_top_down(layer)?),
            MapLayerKind::Image => self.image(layer, style)?,
            MapLayerKind::Group => Node::new(),
        };
        self.enclose(&node, Affine2::from_translation(own.position));
        let info = MapLayer {
            id: layer.whole_or("id", 0)?,
            kind,
            class: layer.class().into(),
            properties: properties(self.assets, layer)?,
        };
        let node = node
            .name(layer.get("name").unwrap_or_default())
            .position(offset(layer)?)
            .color(own.tint)
            .opacity(layer.number_or("opacity", 1.0)?)
            .visible(layer.flag_or("visible", true)?)
            .attach(info);
        let index = self.prefab.add(parent, Node { composite: composite(layer), ..node })?;
        if kind == MapLayerKind::Objects {
            for element in layer.children_tagged("object") {
                let node = self.object(element, own).map_err(|error| in_element(element, error))?;
                self.prefab.add(index, node)?;
            }
        }
        Ok(index)
    }

    fn tiles(&self, element: &Element, style: TileStyle) -> Result<TileLayer> {
        let mut layer = self.blank.clone();
        layer.style = TileStyle { order: self.order, ..style };
        for (index, chunk) in self.extent.chunks(element)?.iter().enumerate() {
            for (cell, gid) in chunk.read()? {
                match self.tile(gid)? {
                    Some((tile, _)) => layer.set_tile(cell, tile)?,
                    // Where chunks overlap, the last counts.
                    None if index > 0 => drop(layer.remove_tile(cell)),
                    None => {}
                }
            }
        }
        Ok(layer)
    }

    /// The tile and tileset that a global id stands for; `None` for an empty cell.
    pub fn tile(&self, gid: u32) -> Result<Option<(Tile, &Arc<Tileset>)>> {
        let is_hexagonal = matches!(self.blank.grid().orientation, TileOrientation::Hexagonal(..));
        self.numbering.tile(gid, is_hexagonal)
    }

    /// The point from which Tiled measures pixels.
    pub fn top_left(&self) -> Vec2 {
        let grid = self.blank.grid();
        match grid.orientation {
            TileOrientation::Oblique(_) => Ground::of(&grid).corner,
            _ => Vec2::Y * grid.pixel_size(),
        }
    }

    /// The style of a node that is placed so in its layer.
    pub fn style(&self, layer: Inherited, place: Affine2) -> TileStyle {
        // The editor adds the origin to the middle of its view, though its manual says otherwise.
        let origin = self.top_left() - self.parallax_origin;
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
}
