//! Colliders for a whole map.

use glam::Vec2;
use twinpipe_content::{MapObject, MapProperty, MapShape, TileLayer};
use twinpipe_core::{DrawableType, NodeId, NodeRef, Scene};

use crate::collider::MIN_SIZE;
use crate::error::node_of;
use crate::shapes::{is_true, tile_shapes};
use crate::{Collider, Error};

/// Attaches [`Collider::of_node`] to the tile layers and objects at and under `map`, and returns to
/// how many. A node that has a collider keeps it.
///
/// - A tile layer gets one if a tile of its tilesets has collision shapes, unless it repeats or has
///   parallax.
/// - A rectangle, ellipse, capsule, polygon or polyline gets one. A point or a text does not.
/// - A tile object gets one if its tile has collision shapes.
/// - An object's `sensor` and `one_way` properties set those of its collider. A tile object or a
///   text with either gets one in any case.
/// - An object whose `collides` property is false gets none. If that is true, a tile object or a
///   text gets one in any case.
pub fn add_map_colliders(scene: &mut Scene, map: NodeId) -> Result<usize, Error> {
    let bare = node_of(scene, map)?.subtree().filter(|node| node.attached::<Collider>().is_none());
    let found: Vec<_> = bare.filter_map(|node| Some((node.id(), collider_for(node)?))).collect();
    let count = found.len();
    for (id, collider) in found {
        scene.node_mut(id).map_err(|_| Error::StaleHandle(id))?.attach(collider);
    }
    Ok(count)
}

fn collider_for(node: NodeRef) -> Option<Collider> {
    let Some(object) = node.attached::<MapObject>() else {
        let layer = TileLayer::of(node.drawable())?;
        let has_parallax = node.lineage().any(|above| above.parallax().is_some());
        return (is_terrain(layer) && !has_parallax).then(Collider::of_node);
    };
    let sensor = is_true(object.property("sensor"));
    let one_way = is_true(object.property("one_way"));
    let collides = object.property("collides").and_then(MapProperty::as_bool);
    let is_only_a_picture = match object.tile {
        Some(_) => tile_shapes(object).is_empty(),
        None => matches!(object.shape, MapShape::Text(..)),
    };
    let is_wanted = collides.unwrap_or(sensor || one_way || !is_only_a_picture);
    (is_wanted && has_extent(&object.shape))
        .then(|| Collider::of_node().sensor(sensor).one_way(one_way))
}

fn is_terrain(layer: &TileLayer) -> bool {
    let mut kinds = layer.tilesets().iter().flat_map(|tileset| tileset.types.values());
    layer.style.parallax.factor == Vec2::ONE
        && layer.style.repeat == [false; 2]
        && kinds.any(|kind| !kind.shapes.is_empty())
}

/// A rectangle that was only clicked into place in Tiled has no size, and marks a point.
fn has_extent(shape: &MapShape) -> bool {
    match shape {
        MapShape::Point => false,
        MapShape::Polygon(_) | MapShape::Polyline(_) => true,
        MapShape::Rect(rect)
        | MapShape::Ellipse(rect)
        | MapShape::Capsule(rect)
        | MapShape::Text(rect, _) => rect.size().abs().min_element() >= MIN_SIZE,
    }
}
