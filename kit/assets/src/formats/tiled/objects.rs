//! Reads objects and their shapes.

use glam::{Mat2, Vec2};
use twinpipe_content::{
    MapObject, MapShape, MapText, TextAlign, TextStyle, TileGrid, TileOrientation, VerticalAlign,
};
use twinpipe_gfx::{Color, Rect};

use super::element::Element;
use super::properties::properties;
use crate::{Assets, Result};

const ALIGNS: [(&str, TextAlign); 4] = [
    ("left", TextAlign::Left),
    ("center", TextAlign::Center),
    ("right", TextAlign::Right),
    ("justify", TextAlign::Left),
];
const VERTICAL_ALIGNS: [(&str, VerticalAlign); 3] = [
    ("top", VerticalAlign::Top),
    ("center", VerticalAlign::Center),
    ("bottom", VerticalAlign::Bottom),
];

/// What objects lie on.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// Where their coordinates are measured from.
    pub corner: Vec2,
    /// Takes their coordinates to the screen's.
    pub projection: Mat2,
}

impl Ground {
    /// That of a map.
    pub fn of(grid: &TileGrid) -> Self {
        let top_left = Vec2::Y * grid.pixel_size();
        let first_cell = grid.cell_center([0, 0]);
        match grid.orientation {
            TileOrientation::Isometric => {
                // Both of its axes are measured in cell heights, from the map's top corner.
                let across = grid.cell.x / grid.cell.y / 2.0;
                let projection = Mat2::from_cols_array(&[across, -0.5, across, 0.5]);
                Self { corner: top_left.with_x(first_cell.x), projection }
            }
            TileOrientation::Oblique(skew) => {
                let shear = [1.0, skew.y / grid.cell.x, -skew.x / grid.cell.y, 1.0];
                let corner = first_cell - (upright(grid.cell) + skew) / 2.0;
                Self { corner, projection: Mat2::from_cols_array(&shear) }
            }
            _ => Self { corner: top_left, projection: Mat2::IDENTITY },
        }
    }
}

/// A point or a distance of Tiled's, whose y runs down.
pub(super) fn upright(point: Vec2) -> Vec2 {
    Vec2::new(point.x, 0.0 - point.y)
}

/// Whether a group of objects is drawn from the top down.
pub(super) fn is_top_down(group: &Element) -> Result<bool> {
    // Only the editor shows this colour, but a bad one is a sign of damage.
    group.color("color")?;
    group.choice("draworder", &[("topdown", true), ("index", false)])
}

/// An object without its tile.
pub(super) fn object(assets: &Assets, element: &Element, ground: Ground) -> Result<MapObject> {
    let shape = shape(element)?;
    let is_text = matches!(shape, MapShape::Text(..));
    Ok(MapObject {
        id: element.whole_or("id", 0)?,
        name: element.get("name").unwrap_or_default().into(),
        class: element.class().into(),
        position: ground.corner + ground.projection * upright(element.pair_or(["x", "y"], 0.0)?),
        rotation: 0.0 - element.number_or("rotation", 0.0)?,
        projection: if is_text { Mat2::IDENTITY } else { ground.projection },
        shape,
        tile: None,
        properties: properties(assets, element)?,
    })
}

/// Of several, the last counts.
fn shape(object: &Element) -> Result<MapShape> {
    let size = object.pair_or(["width", "height"], 0.0)?;
    let rect = Rect::around([Vec2::ZERO, upright(size)]);
    let mut shape = MapShape::Rect(rect);
    for child in &object.children {
        shape = match child.tag.as_str() {
            "point" => MapShape::Point,
            "ellipse" => MapShape::Ellipse(rect),
            "capsule" => MapShape::Capsule(rect),
            "polygon" => MapShape::Polygon(points(child)?),
            "polyline" => MapShape::Polyline(points(child)?),
            "text" => MapShape::Text(rect, text(child, size.x)?),
            _ => continue,
        };
    }
    Ok(shape)
}

fn points(polyline: &Element) -> Result<Vec<Vec2>> {
    let mut points = Vec::new();
    for point in polyline.get("points").unwrap_or_default().split_whitespace() {
        let (x, y) = point.split_once(',').unwrap_or((point, ""));
        let x = polyline.parse_number("x", x)? as f32;
        let y = polyline.parse_number("y", y)? as f32;
        points.push(upright(Vec2::new(x, y)));
    }
    if points.is_empty() { Err(polyline.error("it has no `points`")) } else { Ok(points) }
}

fn text(element: &Element, width: f32) -> Result<MapText> {
    let wraps = element.flag_or("wrap", false)? && width > 0.0;
    let style = TextStyle {
        font_size: element.whole_or::<u32>("pixelsize", 16)? as f32,
        align: element.choice("halign", &ALIGNS)?,
        vertical_align: element.choice("valign", &VERTICAL_ALIGNS)?,
        wrap: wraps.then_some(width),
        color: element.color("color")?.unwrap_or(Color::BLACK),
        ..TextStyle::default()
    };
    Ok(MapText {
        text: element.text.clone(),
        family: element.get("fontfamily").unwrap_or("sans-serif").into(),
        style,
        bold: element.flag_or("bold", false)?,
        italic: element.flag_or("italic", false)?,
    })
}
