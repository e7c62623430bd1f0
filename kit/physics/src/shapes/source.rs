//! The shape that a node gives to a collider that has none of its own.

use glam::{Affine2, Vec2};
use twinpipe_content::{MapObject, MapOutline, MapProperty, MapShape, TileLayer};
use twinpipe_core::{DrawableType, NodeRef, Sprite};
use twinpipe_gfx::Rect;

use super::Pieces;
use crate::collider::MIN_SIZE;
use crate::error::Check;
use crate::tag::Solidity;

/// What a node drew when its shape was last taken.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Tiles(Box<TileLayer>),
    Outline(MapOutline),
    Picture { bounds: Rect, flip: [bool; 2] },
}

impl Source {
    pub fn of(node: NodeRef) -> Self {
        if let Some(layer) = layer_of(node) {
            return Self::Tiles(Box::new(layer.clone()));
        }
        match MapOutline::of(node.drawable()) {
            Some(outline) => Self::Outline(outline.clone()),
            None => Self::Picture { bounds: box_of(node), flip: flip_of(node) },
        }
    }

    /// Whether the node would still give this.
    pub fn is_current(&self, node: NodeRef) -> bool {
        match self {
            Self::Tiles(before) => TileLayer::of(node.drawable()).is_some_and(|layer| {
                layer.shares_tiles_with(before) && layer.style.offset == before.style.offset
            }),
            Self::Outline(before) => MapOutline::of(node.drawable()) == Some(before),
            Self::Picture { bounds, flip } => {
                let bits = |rect: Rect| rect.to_array().map(f32::to_bits);
                bits(box_of(node)) == bits(*bounds) && flip_of(node) == *flip
            }
        }
    }

    /// Adds the shapes of anything but tiles, which come block by block.
    pub fn add_to(
        &self,
        pieces: &mut Pieces,
        node: NodeRef,
        to: &Affine2,
        solidity: Solidity,
    ) -> Check {
        let mut add_flat = |shape: &MapShape, projection| match shape {
            MapShape::Point => Err("its map object is a point, which has no shape".into()),
            _ => pieces.add(shape, &(*to * Affine2::from_mat2(projection)), solidity),
        };
        match (self, node.attached::<MapObject>()) {
            (Self::Tiles(_), _) => Ok(()),
            (Self::Outline(outline), _) => add_flat(&outline.shape, outline.projection),
            (_, Some(object)) if object.tile.is_none() => {
                add_flat(&object.shape, object.projection)
            }
            (Self::Picture { bounds, flip }, object) => {
                if !bounds.size().abs().cmpge(Vec2::splat(MIN_SIZE)).all() {
                    return Err("it takes its node's box, which has no area".into());
                }
                let placing = object.and_then(|object| picture_placing(object, *bounds, *flip));
                let Some((object, placing)) = object.zip(placing) else {
                    return pieces.add(&MapShape::Rect(*bounds), to, solidity);
                };
                tile_shapes(object).iter().try_for_each(|shape| {
                    let own = solidity_of(|name| shape.property(name).or(object.property(name)));
                    pieces.add(&shape.shape, &(*to * placing * shape.placing()), solidity.and(own))
                })
            }
        }
    }
}

/// An animated tile object is a layer too, but one without shapes has a box as the others do.
fn layer_of(node: NodeRef<'_>) -> Option<&TileLayer> {
    let has_shapes = || node.attached().is_none_or(|object| !tile_shapes(object).is_empty());
    TileLayer::of(node.drawable()).filter(|_| has_shapes())
}

fn box_of(node: NodeRef) -> Rect {
    let bounds = node.bounds();
    if bounds.size() == Vec2::ZERO { node.local_bounds() } else { bounds }
}

fn flip_of(node: NodeRef) -> [bool; 2] {
    Sprite::of(node.drawable()).map_or([false; 2], |sprite| sprite.flip)
}

/// The collision shapes of the tile that an object shows.
pub(crate) fn tile_shapes(object: &MapObject) -> &[MapObject] {
    let kind = object.tile.as_ref().and_then(|(tileset, id)| tileset.types.get(id));
    kind.map_or(&[], |kind| &kind.shapes)
}

/// Takes the picture of an object's tile into its node's box, if the tile has shapes.
fn picture_placing(object: &MapObject, bounds: Rect, flip: [bool; 2]) -> Option<Affine2> {
    let (tileset, id) = object.tile.as_ref().filter(|_| !tile_shapes(object).is_empty())?;
    let size = tileset.frame(*id)?.size();
    let scale = bounds.size() / size;
    let scale = if tileset.keep_aspect { Vec2::splat(scale.min_element()) } else { scale };
    let mirror = Vec2::from(flip.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 }));
    let from_middle = Affine2::from_scale_angle_translation(scale * mirror, 0.0, bounds.center());
    Some(from_middle * Affine2::from_translation(-size / 2.0))
}

pub(crate) fn is_true(property: Option<&MapProperty>) -> bool {
    property.and_then(MapProperty::as_bool) == Some(true)
}

pub(super) fn solidity_of<'a>(property: impl Fn(&str) -> Option<&'a MapProperty>) -> Solidity {
    Solidity::of(is_true(property("sensor")), is_true(property("one_way")))
}
