//! Loads a map: its grid, then its tilesets and templates, then its layers.

use std::path::Path;

use glam::{UVec2, Vec2};
use twinpipe_content::{Stagger, TileGrid, TileLayer, TileOrder, TileOrientation};
use twinpipe_core::{Node, Prefab};
use twinpipe_gfx::{Filter, Rect};

use super::data::Extent;
use super::element::Element;
use super::layers::Builder;
use super::numbering::Numbering;
use super::objects::upright;
use super::pixels::Survey;
use super::properties::properties;
use super::read::read_root;
use super::templates;
use crate::budget::Budget;
use crate::{Assets, MapInfo, Origin, Result, TileMap};

const ORDERS: [(&str, TileOrder); 4] = [
    ("right-down", TileOrder::RightDown),
    ("right-up", TileOrder::RightUp),
    ("left-down", TileOrder::LeftDown),
    ("left-up", TileOrder::LeftUp),
];

pub fn load(assets: &mut Assets, path: &Path, filter: Filter) -> Result<TileMap> {
    let mut budget = Budget::default();
    let mut map = read_root(assets, path, "map", &mut budget)?;
    let extent = Extent::of(&map)?;
    extent.charge(&map, &mut budget)?;
    Survey::new(assets, &budget).map(&map)?;
    let grid = grid(&map, extent.size)?;
    let order = map.choice("renderorder", &ORDERS)?;
    let takes_order =
        matches!(grid.orientation, TileOrientation::Orthogonal | TileOrientation::Oblique(_));

    let mut numbering = Numbering::take_from(assets, &mut map, filter, &mut budget)?;
    templates::merge_all(assets, &mut map, Some(&mut numbering), &mut budget)?;
    let tilesets = numbering.own();
    let mut builder = Builder {
        assets,
        budget,
        filter,
        extent,
        order: if takes_order { order } else { TileOrder::RightDown },
        parallax_origin: upright(map.pair_or(["parallaxoriginx", "parallaxoriginy"], 0.0)?),
        numbering,
        blank: TileLayer::with_tilesets(grid, tilesets.clone()).map_err(|why| map.error(why))?,
        prefab: Prefab::new(Node::new()),
        bounds: Rect::NOTHING,
    };
    builder.add_layers(&map)?;

    let Builder { prefab, mut bounds, .. } = builder;
    if !extent.is_infinite || bounds == Rect::NOTHING {
        bounds = bounds.union(Rect { min: Vec2::ZERO, max: grid.pixel_size() });
    }
    let info = MapInfo {
        origin: Origin::file(path),
        filter,
        grid,
        infinite: extent.is_infinite,
        bounds,
        background: map.color("backgroundcolor")?,
        tilesets,
        class: map.class().into(),
        properties: properties(assets, &map)?,
    };
    Ok(TileMap::new(info, prefab))
}

fn grid(map: &Element, size: UVec2) -> Result<TileGrid> {
    map.required("orientation")?;
    let in_columns = map.choice("staggeraxis", &[("y", false), ("x", true)])?;
    let is_even = map.choice("staggerindex", &[("odd", false), ("even", true)])?;
    let stagger = match (in_columns, is_even) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    let side = map.whole_or::<i32>("hexsidelength", 0)? as f32;
    let skew = upright(map.pair_or(["skewx", "skewy"], 0.0)?);
    let orientations = [
        ("orthogonal", TileOrientation::Orthogonal),
        ("isometric", TileOrientation::Isometric),
        ("staggered", TileOrientation::Staggered(stagger)),
        ("hexagonal", TileOrientation::Hexagonal(stagger, side)),
        ("oblique", TileOrientation::Oblique(skew)),
    ];
    let orientation = map.choice("orientation", &orientations)?;

    let cell = UVec2::new(map.whole("tilewidth")?, map.whole("tileheight")?).as_vec2();
    // Tiled keeps staggered cells on whole pixels by rounding their slopes down.
    let rounded = |side: f32| {
        let sides = if in_columns { Vec2::X } else { Vec2::Y } * side;
        ((cell - sides) / 2.0).trunc() * 2.0 + sides
    };
    let cell = match orientation {
        TileOrientation::Staggered(_) => rounded(0.0),
        TileOrientation::Hexagonal(..) => rounded(side),
        _ => cell,
    };
    Ok(TileGrid::new(size.to_array(), cell).orientation(orientation))
}
