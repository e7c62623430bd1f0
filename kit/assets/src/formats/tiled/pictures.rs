//! Turns what lies on no grid into nodes: image layers and objects.

use std::sync::Arc;

use glam::{Affine2, Mat2, UVec2, Vec2};
#[cfg(feature = "text")]
use twinpipe_content::{Label, MapLabel, MapText, TextStyle};
use twinpipe_content::{
    MapOutline, MapShape, Tile, TileFlip, TileGrid, TileLayer, TileOrientation, TileStyle, Tileset,
};
use twinpipe_core::{Drawable, FrameLayout, Node, Sprite, SpriteFrame};
use twinpipe_gfx::{Image, Rect};

use super::element::Element;
use super::images::ImageReference;
use super::layers::{Builder, Inherited};
use super::objects::{Ground, object};
use crate::Result;
use crate::budget::{PIXEL, area};

/// A repeating image is first repeated to this many pixels, so that a tiny one takes few quads.
const SHORTEST_REPEAT: u32 = 128;

impl Builder<'_> {
    pub fn image(&mut self, layer: &Element, style: TileStyle) -> Result<Node> {
        let repeat = [layer.flag_or("repeatx", false)?, layer.flag_or("repeaty", false)?];
        let Some(file) = ImageReference::of(self.assets, layer) else { return Ok(Node::new()) };
        let mut image = file.read(self.assets)?;
        let [width, height] = image.size();
        let copies = |axis: usize| match repeat[axis] {
            true => SHORTEST_REPEAT.div_ceil([width, height][axis]),
            false => 1,
        };
        if copies(0) * copies(1) > 1 {
            let pixel = |x, y| image.pixel(x % width, y % height);
            image = Image::from_fn(width * copies(0), height * copies(1), pixel)?;
        }
        self.budget.charge(PIXEL, area(image.size()))?;
        let tileset = Arc::new(Tileset::new(&image, image.size(), self.filter)?);
        let size = UVec2::from(image.size()).as_vec2();
        let min = self.top_left() - Vec2::Y * size;
        picture(
            &tileset,
            Tile::new(0),
            Rect { min, max: min + size },
            TileStyle { repeat, ..style },
        )
    }

    pub fn object(&mut self, element: &Element, layer: Inherited) -> Result<Node> {
        let grid = self.blank.grid();
        let is_isometric = grid.orientation == TileOrientation::Isometric;
        let mut object = object(self.assets, element, Ground::of(&grid))?;
        let place = Affine2::from_angle_translation(object.rotation.to_radians(), object.position);

        let mut node = Node::new();
        if let Some((tile, tileset)) = self.tile(element.whole_or("gid", 0)?)? {
            let natural = tileset.frame(tile.id).map_or(grid.cell, |frame| frame.size());
            let given = if let MapShape::Rect(rect) = object.shape { rect.size() } else { natural };
            let size = Vec2::select(given.cmpgt(Vec2::ZERO), given, natural);
            let usual = if is_isometric { Vec2::X / 2.0 } else { Vec2::ZERO };
            let min = Vec2::ZERO - tileset.object_anchor.unwrap_or(usual) * size;
            let rect = Rect { min, max: min + size };
            node = picture(tileset, tile, rect, self.style(layer, place))?.color(layer.tint);
            if let Some(known) = tileset.types.get(&tile.id).filter(|_| object.class.is_empty()) {
                object.class = known.class.clone();
            }
            object.shape = MapShape::Rect(rect);
            object.projection = Mat2::IDENTITY;
            object.tile = Some((tileset.clone(), tile.id));
        }
        #[cfg(feature = "text")]
        if let MapShape::Text(rect, text) = &object.shape {
            let label = label(element, text, self.style(layer, place))?;
            twinpipe_core::Assembler::check(&label, *rect)?;
            // Tiled tints no text.
            node = Node::with(label).size(rect.size()).anchor(Vec2::Y);
        }
        self.enclose(&node, Affine2::from_translation(layer.position) * place);
        if matches!(node.drawable, Drawable::Nothing(())) {
            let shape = match &object.shape {
                MapShape::Text(rect, _) => MapShape::Rect(*rect),
                other => other.clone(),
            };
            node = Node::with(MapOutline { shape, projection: object.projection });
        }
        let node = node.name(&object.name).position(object.position).rotation(object.rotation);
        Ok(node
            .opacity(element.number_or("opacity", 1.0)?)
            .visible(element.flag_or("visible", true)?)
            .attach(object))
    }
}

/// A node that shows one tile over a rectangle: a sprite, unless it takes a layer to do so.
fn picture(tileset: &Arc<Tileset>, tile: Tile, rect: Rect, style: TileStyle) -> Result<Node> {
    let is_still = tileset.types.get(&tile.id).is_none_or(|known| known.frames.is_empty());
    let is_plain = style == TileStyle { blend: style.blend, ..TileStyle::default() }
        && (TileFlip::HORIZONTAL | TileFlip::VERTICAL).contains(tile.flip);
    let frame = tileset.frame(tile.id);
    if is_still && frame.is_none() {
        return Ok(Node::new());
    }
    if let Some(mut frame) = frame.filter(|_| is_still && is_plain) {
        if tileset.keep_aspect {
            frame = padded(&frame, rect.size());
        }
        let [x, y] = [TileFlip::HORIZONTAL, TileFlip::VERTICAL].map(|f| tile.flip.contains(f));
        let sprite = Sprite::from_frame(&frame).flip(x, y).blend(style.blend);
        let anchor = -rect.min / rect.size() - tileset.offset / frame.size();
        return Ok(Node::with(sprite).size(rect.size()).anchor(anchor));
    }
    let grid = TileGrid { stretch: true, ..TileGrid::new([1, 1], rect.size()) };
    let mut layer = TileLayer::new(grid, tileset.clone())?;
    layer.set_tile([0, 0], tile.tileset(0))?;
    layer.style = TileStyle { offset: rect.min, ..style };
    Ok(Node::with(layer))
}

/// A frame with clear margins that give it the proportions of `room`.
fn padded(frame: &SpriteFrame, room: Vec2) -> SpriteFrame {
    let size = (room / (room / frame.size()).min_element()).max(frame.size());
    let layout = FrameLayout { size, offset: (size - frame.size()) / 2.0, ..frame.layout() };
    SpriteFrame::with(frame.texture(), layout, None)
}

#[cfg(feature = "text")]
fn label(object: &Element, text: &MapText, style: TileStyle) -> Result<MapLabel> {
    /// How far a bold glyph reaches past a regular one, in ems.
    const EMBOLDENING: f32 = 1.0 / 40.0;
    let mut label = Label::new(&text.text);
    label.set_style(TextStyle { blend: style.blend, ..text.style });
    if text.bold {
        label = label.outline(EMBOLDENING * text.style.font_size, text.style.color);
    }
    let flag = |name| object.child("text").map_or(Ok(false), |text| text.flag_or(name, false));
    let mut label = MapLabel::new(label);
    label.parallax = style.parallax;
    label.italic = text.italic;
    label.underline = flag("underline")?;
    label.strikeout = flag("strikeout")?;
    Ok(label)
}
