//! Objects, properties and colours, from the `tiled` crate's types into the engine's.

use std::path::PathBuf;

use glam::{Mat2, Vec2};
use tiled::{HorizontalAlignment, ObjectShape, PropertyValue, VerticalAlignment};
use twinpipe_content::{
    MapObject, MapProperties, MapProperty, MapShape, MapText, TextAlign, TextStyle, VerticalAlign,
};
use twinpipe_gfx::{Color, Rect};

/// Gives the path that a file's reference stands for.
pub(super) type Locate<'a> = &'a dyn Fn(&str) -> PathBuf;

/// A point or a distance of Tiled's, whose y runs down.
pub(super) fn upright(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, 0.0 - y)
}

pub(super) fn color(color: tiled::Color) -> Color {
    Color::rgba(color.red, color.green, color.blue, color.alpha)
}

/// Its recursion is as deep as the file's nesting, which has been limited.
pub(super) fn properties(all: &tiled::Properties, locate: Locate) -> MapProperties {
    all.iter().map(|(name, value)| (name.clone(), property(value, locate))).collect()
}

fn property(value: &PropertyValue, locate: Locate) -> MapProperty {
    match value {
        PropertyValue::BoolValue(value) => MapProperty::Bool(*value),
        PropertyValue::IntValue(value) => MapProperty::Int(*value),
        PropertyValue::FloatValue(value) => MapProperty::Float(*value),
        PropertyValue::StringValue(text) => MapProperty::String(text.clone()),
        PropertyValue::ColorValue(value) => MapProperty::Color(color(*value)),
        PropertyValue::FileValue(file) if file.is_empty() => MapProperty::File(PathBuf::new()),
        PropertyValue::FileValue(file) => MapProperty::File(locate(file)),
        PropertyValue::ObjectValue(id) => MapProperty::Object(*id),
        PropertyValue::ListValue(items) => {
            MapProperty::List(items.iter().map(|item| property(item, locate)).collect())
        }
        PropertyValue::ClassValue { property_type, properties: members } => {
            MapProperty::Class(property_type.clone(), properties(members, locate))
        }
    }
}

/// An object without its tile. `ground` takes its coordinates to the screen's, and `corner` is where
/// they are measured from.
pub(super) fn object(
    source: &tiled::ObjectData,
    (ground, corner): (Mat2, Vec2),
    locate: Locate,
) -> MapObject {
    let shape = shape(&source.shape);
    MapObject {
        id: source.id(),
        name: source.name.clone(),
        class: source.user_type.as_str().into(),
        position: corner + ground * upright(source.x, source.y),
        rotation: 0.0 - source.rotation,
        projection: if matches!(shape, MapShape::Text(..)) { Mat2::IDENTITY } else { ground },
        shape,
        tile: None,
        properties: properties(&source.properties, locate),
    }
}

fn shape(source: &ObjectShape) -> MapShape {
    let hanging = |width: &f32, height: &f32| Rect::around([Vec2::ZERO, upright(*width, *height)]);
    let outline = |points: &[(f32, f32)]| points.iter().map(|(x, y)| upright(*x, *y)).collect();
    match source {
        ObjectShape::Point(..) => MapShape::Point,
        ObjectShape::Rect { width, height } => MapShape::Rect(hanging(width, height)),
        ObjectShape::Ellipse { width, height } => MapShape::Ellipse(hanging(width, height)),
        ObjectShape::Capsule { width, height } => MapShape::Capsule(hanging(width, height)),
        ObjectShape::Polygon { points } => MapShape::Polygon(outline(points)),
        ObjectShape::Polyline { points } => MapShape::Polyline(outline(points)),
        ObjectShape::Text {
            text,
            font_family,
            pixel_size,
            color: ink,
            halign,
            valign,
            wrap,
            bold,
            italic,
            width,
            height,
            ..
        } => {
            let align = match halign {
                HorizontalAlignment::Left | HorizontalAlignment::Justify => TextAlign::Left,
                HorizontalAlignment::Center => TextAlign::Center,
                HorizontalAlignment::Right => TextAlign::Right,
            };
            let vertical_align = match valign {
                VerticalAlignment::Top => VerticalAlign::Top,
                VerticalAlignment::Center => VerticalAlign::Center,
                VerticalAlignment::Bottom => VerticalAlign::Bottom,
            };
            let style = TextStyle {
                font_size: *pixel_size as f32,
                align,
                vertical_align,
                wrap: Some(*width).filter(|width| *wrap && *width > 0.0),
                color: color(*ink),
                ..TextStyle::default()
            };
            let (text, family) = (text.clone(), font_family.clone());
            let text = MapText { text, family, style, bold: *bold, italic: *italic };
            MapShape::Text(hanging(width, height), text)
        }
    }
}
