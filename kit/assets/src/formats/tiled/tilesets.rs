//! Builds tilesets.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{IVec2, Mat2, UVec2, Vec2};
use twinpipe_content::{SheetLayout, TileFit, TileType, Tileset};
use twinpipe_gfx::{Filter, Rect};

use super::element::Element;
use super::images::ImageReference;
use super::missing::{do_without, is_missing};
use super::objects::{Ground, is_top_down, object, upright};
use super::pixels::Survey;
use super::properties::properties;
use super::templates;
use crate::budget::Budget;
use crate::{Assets, Origin, Result};

const ANCHORS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(Vec2::new(0.0, 1.0))),
    ("top", Some(Vec2::new(0.5, 1.0))),
    ("topright", Some(Vec2::new(1.0, 1.0))),
    ("left", Some(Vec2::new(0.0, 0.5))),
    ("center", Some(Vec2::new(0.5, 0.5))),
    ("right", Some(Vec2::new(1.0, 0.5))),
    ("bottomleft", Some(Vec2::new(0.0, 0.0))),
    ("bottom", Some(Vec2::new(0.5, 0.0))),
    ("bottomright", Some(Vec2::new(1.0, 0.0))),
];
const FILL_MODES: [(&str, TileFit); 2] =
    [("stretch", TileFit::Stretch), ("preserve-aspect-fit", TileFit::Contain)];

/// A tile that its tileset says something of.
struct TileEntry<'a> {
    element: &'a Element,
    image: Option<ImageReference<'a>>,
    /// What it shows of that image.
    part: Rect,
}

pub(super) fn build(
    assets: &mut Assets,
    mut element: Element,
    origin: Origin,
    filter: Filter,
    budget: &mut Budget,
) -> Result<Arc<Tileset>> {
    Survey::new(assets, budget).tileset(&element)?;
    templates::merge_all(assets, &mut element, None, budget)?;
    let layout = SheetLayout {
        tile: UVec2::new(element.whole("tilewidth")?, element.whole("tileheight")?),
        margin: element.whole_or("margin", 0)?,
        spacing: element.whole_or("spacing", 0)?,
    };
    let entries = entries(assets, &element)?;
    // The image decides how many tiles a sheet has, whatever count the file claims.
    let mut tileset = match ImageReference::of(assets, &element) {
        Some(sheet) => cut_sheet(assets, &element, &sheet, layout, filter)?,
        None => collection(assets, &element, &entries, filter)?,
    };
    for (id, entry) in entries {
        let height = tileset.frame(id).map_or(layout.tile.y as f32, |frame| frame.size().y);
        let known = tile_type(assets, entry.element, height)?;
        if known != TileType::default() {
            tileset.types.insert(id, known);
        }
    }
    if let Some(offset) = element.child("tileoffset") {
        let offset = IVec2::new(offset.whole_or("x", 0)?, offset.whole_or("y", 0)?);
        tileset.offset = upright(offset.as_vec2());
    }
    let fill = element.choice("fillmode", &FILL_MODES)?;
    tileset.keep_aspect = fill == TileFit::Contain;
    tileset.fit =
        element.choice("tilerendersize", &[("tile", TileFit::Natural), ("grid", fill)])?;
    tileset.object_anchor = element.choice("objectalignment", &ANCHORS)?;
    tileset.properties = properties(assets, &element)?;
    tileset.name = element.get("name").unwrap_or_default().into();
    tileset.tag = Some(origin.into());
    Ok(Arc::new(tileset))
}

/// Of two with one id, the last counts.
fn entries<'a>(assets: &Assets, tileset: &'a Element) -> Result<BTreeMap<u32, TileEntry<'a>>> {
    let mut entries = BTreeMap::new();
    for element in tileset.children_tagged("tile") {
        let entry =
            TileEntry { element, image: ImageReference::of(assets, element), part: part(element)? };
        entries.insert(element.whole("id")?, entry);
    }
    Ok(entries)
}

/// A side that is not given reaches the edge of the image.
fn part(tile: &Element) -> Result<Rect> {
    let pixels = |name| tile.whole_or::<i32>(name, 0).map(|pixels| pixels as f32);
    let side = |name| pixels(name).map(|length| if length == 0.0 { f32::MAX } else { length });
    Ok(Rect::new(pixels("x")?, pixels("y")?, side("width")?, side("height")?))
}

fn cut_sheet(
    assets: &mut Assets,
    tileset: &Element,
    sheet: &ImageReference,
    layout: SheetLayout,
    filter: Filter,
) -> Result<Tileset> {
    if let Some(file) = sheet.file().filter(|file| is_missing(assets, file)) {
        let mut empty = Tileset::default();
        do_without(&mut empty, None, file);
        return Ok(empty);
    }
    let cut = match sheet.working_file(assets)? {
        Some(texture) => Tileset::from_texture_with(&texture, layout, filter),
        None => Tileset::new(&sheet.read(assets)?, layout, filter),
    };
    cut.map_err(|why| tileset.error(why))
}

fn collection(
    assets: &mut Assets,
    tileset: &Element,
    entries: &BTreeMap<u32, TileEntry>,
    filter: Filter,
) -> Result<Tileset> {
    let mut images = Vec::new();
    let mut tiles = Vec::new();
    let mut missing = Vec::new();
    // Each file is read once, however many tiles are cut from it.
    let mut indices = HashMap::new();
    for (id, entry) in entries {
        let Some(image) = &entry.image else { continue };
        if let Some(file) = image.file().filter(|file| is_missing(assets, file)) {
            missing.push((*id, file));
            continue;
        }
        let next = images.len();
        let index = image.file().map_or(next, |file| *indices.entry(file).or_insert(next));
        if index == next {
            images.push(image.read(assets)?);
        }
        tiles.push((*id, index, entry.part));
    }
    let tiles = tiles.into_iter().map(|(id, index, part)| (id, &images[index], Some(part)));
    let mut collection = Tileset::collection(tiles, filter).map_err(|why| tileset.error(why))?;
    missing.into_iter().for_each(|(id, file)| do_without(&mut collection, Some(id), file));
    Ok(collection)
}

/// Its shapes hang from its top, which is `height` above its origin.
fn tile_type(assets: &Assets, tile: &Element, height: f32) -> Result<TileType> {
    let frame = |frame: &Element| -> Result<_> {
        let seconds = frame.whole::<u32>("duration")? as f32 / 1000.0;
        Ok((frame.whole("tileid")?, seconds))
    };
    let ground = Ground { corner: Vec2::Y * height, projection: Mat2::IDENTITY };
    let shapes = tile.listed("objectgroup", "object").map(|shape| object(assets, shape, ground));
    tile.child("objectgroup").map(is_top_down).transpose()?;
    Ok(TileType {
        class: tile.class().into(),
        properties: properties(assets, tile)?,
        frames: tile.listed("animation", "frame").map(frame).collect::<Result<_>>()?,
        shapes: shapes.collect::<Result<_>>()?,
    })
}
