//! Builds tilesets, and finds the tile that a map's number stands for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{Mat2, Vec2};
use twinpipe_content::{MAX_TILESETS, SheetLayout, TileFit, TileType, Tileset};
use twinpipe_gfx::{Color, Filter, Image, Rect};

use super::element::{Element, past_limit};
use super::objects::{color, object, properties};
use super::pixels::{Survey, count_pixels};
use super::{templates, xml};
use crate::formats::image_size::area;
use crate::{Assets, Error, Origin, Result};

/// The bits of a global id that say how the tile is flipped and turned.
pub(super) const FLAG_BITS: u32 = 0xF << 28;

/// A file's picture, with its transparent colour taken out.
pub(super) fn read_image(assets: &mut Assets, file: &Path, image: &tiled::Image) -> Result<Image> {
    let pixels = assets.image(assets.beside(file, &image.source.to_string_lossy()))?;
    let Some(key) = image.transparent_colour.map(color) else { return Ok(pixels) };
    let [width, height] = pixels.size();
    let kept = |x, y| Some(pixels.pixel(x, y)).filter(|pixel| *pixel != key);
    Ok(Image::from_fn(width, height, |x, y| kept(x, y).unwrap_or(Color::TRANSPARENT))?)
}

pub(super) fn build(
    assets: &mut Assets,
    mut element: Element,
    origin: Origin,
    filter: Filter,
) -> Result<Arc<Tileset>> {
    Survey::new(assets).tileset(&element)?;
    templates::merge_all(assets, &mut element, None)?;
    let source = xml::interpret(&element, |loader, path| loader.load_tsx_tileset(path))?;
    let cut = match &source.image {
        Some(sheet) => {
            let tile = [source.tile_width, source.tile_height].into();
            let layout = SheetLayout { tile, margin: source.margin, spacing: source.spacing };
            Tileset::new(&read_image(assets, &element.file, sheet)?, layout, filter)
        }
        None => {
            let images = read_collection(assets, &element.file, &source)?;
            let tiles = source.tiles().filter_map(|(id, tile)| {
                let image = &images[&tile.image.as_ref()?.source];
                Some((id, image, tile.image_rect.map(part)))
            });
            Tileset::collection(tiles, filter)
        }
    };
    let mut tileset = cut.map_err(|why| element.fault(why))?;
    let locate = |reference: &str| assets.beside(&element.file, reference);
    for (id, tile) in source.tiles() {
        let height = tileset.frame(id).map_or(source.tile_height as f32, |frame| frame.size().y);
        let frames = tile.animation.iter().flatten();
        let shapes = tile.collision.iter().flat_map(|layer| layer.object_data());
        let place = (Mat2::IDENTITY, Vec2::Y * height);
        let known = TileType {
            class: tile.user_type.as_str().into(),
            properties: properties(&tile.properties, &locate),
            frames: frames.map(|frame| (frame.tile_id, frame.duration as f32 / 1000.0)).collect(),
            shapes: shapes.map(|shape| object(shape, place, &locate)).collect(),
        };
        if known != TileType::default() {
            tileset.types.insert(id, known);
        }
    }
    tileset.fit = match (source.tile_render_size, source.fill_mode) {
        (tiled::TileRenderSize::Tile, _) => TileFit::Natural,
        (_, tiled::FillMode::Stretch) => TileFit::Stretch,
        (_, tiled::FillMode::PreserveAspectFit) => TileFit::Contain,
    };
    tileset.offset = Vec2::new(source.offset_x as f32, -(source.offset_y as f32));
    tileset.object_anchor = anchor(source.object_alignment);
    tileset.properties = properties(&source.properties, &locate);
    (tileset.name, tileset.tag) = (source.name, Some(origin.into()));
    Ok(Arc::new(tileset))
}

/// Each image of a collection once, however many tiles are cut from it.
fn read_collection(
    assets: &mut Assets,
    file: &Path,
    source: &tiled::Tileset,
) -> Result<HashMap<PathBuf, Image>> {
    let mut images = HashMap::new();
    for (_, tile) in source.tiles() {
        if let Some(image) = tile.image.as_ref().filter(|i| !images.contains_key(&i.source)) {
            images.insert(image.source.clone(), read_image(assets, file, image)?);
        }
    }
    Ok(images)
}

/// A side that is not given reaches the edge of the image.
fn part(tiled::ImageRect { x, y, width, height }: tiled::ImageRect) -> Rect {
    let side = |length: i32| if length == 0 { f32::MAX } else { length as f32 };
    Rect::new(x as f32, y as f32, side(width), side(height))
}

fn anchor(alignment: tiled::ObjectAlignment) -> Option<Vec2> {
    use tiled::ObjectAlignment::*;
    let places = [BottomLeft, Bottom, BottomRight, Left, Center, Right, TopLeft, Top, TopRight];
    let index = places.iter().position(|place| *place == alignment)?;
    Some(Vec2::new((index % 3) as f32, (index / 3) as f32) / 2.0)
}

/// The tilesets of a map, each with the global id of its tile 0, in rising order.
pub(super) struct Numbering {
    filter: Filter,
    tilesets: Vec<(u32, Arc<Tileset>)>,
    /// How many are the map's own. The rest are its templates'.
    own: usize,
    /// The global id after the last that stands for a tile.
    end: u64,
    /// Those of the textures so far, which are more than a [`Survey`] finds: tiles get borders,
    /// images repeat, and templates bring tilesets.
    pub pixels: u64,
}

impl Numbering {
    /// Takes the tilesets out of a map, and leaves one in their place whose ids are the global ones
    /// less 1. The crate would otherwise take the flag of a 120° turn for part of the id.
    pub fn take_from(assets: &mut Assets, map: &mut Element, filter: Filter) -> Result<Self> {
        let mut numbered = Vec::new();
        for element in map.take("tileset") {
            numbered.push((element.whole::<u32>("firstgid")?, element));
        }
        if numbered.len() > MAX_TILESETS {
            return Err(map.fault(past_limit("tilesets", numbered.len(), MAX_TILESETS)));
        }
        numbered.sort_by_key(|(first, _)| *first);
        let own = numbered.len();
        let mut numbering = Self { filter, tilesets: Vec::new(), own, end: 1, pixels: 0 };
        for (first, element) in numbered {
            let tileset = numbering.load(assets, element)?;
            numbering.push(first, tileset, &map.file)?;
        }
        let mut all = Element::new("tileset", &map.file);
        for key in ["firstgid", "tilecount", "columns", "tilewidth", "tileheight"] {
            all.set(key, 1);
        }
        map.children.insert(0, all);
        Ok(numbering)
    }

    fn load(&self, assets: &mut Assets, element: Element) -> Result<Arc<Tileset>> {
        match element.get("source") {
            Some(source) => assets.tileset(assets.beside(&element.file, source), self.filter),
            None => {
                let origin = Origin::item(&*element.file, self.tilesets.len().to_string());
                build(assets, element, origin, self.filter)
            }
        }
    }

    fn push(&mut self, first: u32, tileset: Arc<Tileset>, file: &Path) -> Result {
        let pixels = tileset.textures().iter().map(|texture| area(texture.dimensions())).sum();
        count_pixels(&mut self.pixels, pixels, file)?;
        let last = tileset.ids().chain(tileset.types.keys().copied()).max().unwrap_or(0);
        self.end = u64::from(first) + u64::from(last) + 1;
        self.tilesets.push((first, tileset));
        Ok(())
    }

    /// A global id for a tile of a template's tileset, which the map itself need not name.
    pub fn borrow_tile(&mut self, assets: &mut Assets, element: Element, id: u32) -> Result<u32> {
        let (file, tileset) = (element.file.clone(), self.load(assets, element)?);
        let borrowed = &self.tilesets[self.own..];
        let known = borrowed.iter().find(|(_, other)| Arc::ptr_eq(other, &tileset));
        let first = known.map_or(self.end, |(first, _)| (*first).into());
        if !tileset.contains(id) || first + u64::from(id) > (!FLAG_BITS).into() {
            return Err(Error::file(file, format!("the tile of its object is not in {tileset:?}")));
        }
        if known.is_none() {
            self.push(first as u32, tileset, &file)?;
        }
        Ok(first as u32 + id)
    }

    pub fn own(&self) -> Vec<Arc<Tileset>> {
        self.tilesets[..self.own].iter().map(|(_, tileset)| tileset.clone()).collect()
    }

    /// The index of the tileset that has a global id, that tileset, and the tile's id in it.
    pub fn find(&self, gid: u32) -> Option<(usize, &Arc<Tileset>, u32)> {
        let index = self.tilesets.partition_point(|(first, _)| *first <= gid).checked_sub(1)?;
        let (first, tileset) = &self.tilesets[index];
        tileset.contains(gid - first).then_some((index, tileset, gid - first))
    }
}
