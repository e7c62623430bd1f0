//! A node's keys. Each changes one property of a base, which is a new node or one of a prefab's.

use twinpipe_core::{Drawable, DrawableType, InitialActions, Node};

use super::transform::{PinKeys, SpatialKeys};
use super::*;
use crate::scene_file::actions::saved_actions;
use crate::scene_file::attachments;

macro_rules! node_keys {
    ($($(#[doc = $doc:literal])* $key:ident $(if $feature:literal)?: $keys:ty,)*) => {
        object! {
            /// A node of the tree. `null` takes away what its prefab has.
            #[derive(Default)]
            NodeKeys as "Node" {
                optional {
                    /// For look-ups and messages.
                    name: String,
                    /// A prefab file that this node is a copy of. Its other keys change the copy's root.
                    prefab: String,
                    /// A Tiled map that this node is a copy of, as of a prefab.
                    map: Box<MapKey>,
                    /// Where its anchor sits, measured from the parent's.
                    position: Numbers<2>,
                    /// In degrees, counter-clockwise.
                    rotation: f32,
                    /// Negative values mirror.
                    scale: Numbers<2>,
                    /// In degrees.
                    skew: Numbers<2>,
                    /// Its 3D transform.
                    spatial: Option<Box<SpatialKeys>>,
                    /// Keeps it at a point of the view, in place of `position`.
                    pin: Option<PinKeys>,
                    /// The point of its box that sits at its origin.
                    anchor: Numbers<2>,
                    /// Whether the anchor outlasts the pivots of frames, as one that is given does.
                    keep_anchor: bool,
                    /// Its box, if not the drawable's own size.
                    size: Option<Numbers<2>>,
                    /// Tints this node alone.
                    color: Hex,
                    /// From 0 to 1; multiplies down the tree.
                    opacity: f32,
                    /// Replaces the colour of what it draws, as far as its alpha says.
                    flash: Hex,
                    /// Four numbers for its material, which `shade` reads as `in.values`.
                    values: Numbers<4>,
                    /// `false` hides the subtree.
                    visible: bool,
                    /// Its order among siblings.
                    z_index: Whole<i32>,
                    /// Reorders its own drawing across the tree, lowest first.
                    global_z: f32,
                    /// A camera draws it when the camera's `mask` shares a bit with this.
                    layers: Whole<u32>,
                    /// Whether children of equal `z_index` are drawn from the highest to the lowest.
                    y_sort: bool,
                    /// `false` has picking pass through the subtree.
                    pickable: bool,
                    $($(#[doc = $doc])* $(#[cfg(feature = $feature)])? $key: Option<Box<$keys>>,)*
                    $($(
                        /// It needs a cargo feature that is off.
                        #[cfg(not(feature = $feature))]
                        $key: Box<serde_json::Value>,
                    )?)*
                    /// Cells to set in its tile layer: from each column and row, a line of tiles.
                    tiles: Table<String>,
                    /// What it clips its descendants to.
                    mask: Option<Box<mask::MaskKeys>>,
                    /// What it starts to do once it is loaded, all at once.
                    actions: Vec<action::ActionKeys>,
                    /// What a Tiled map says of it.
                    #[cfg(feature = "tiled")]
                    map_data: Box<map_data::MapDataKeys>,
                    /// It needs a cargo feature that is off.
                    #[cfg(not(feature = "tiled"))]
                    map_data: Box<serde_json::Value>,
                    /// The game's own values, by the names that it registers their types under.
                    attachments: Box<Table<serde_json::Value>>,
                    /// Changes to the prefab's other nodes, by their paths from its root.
                    overrides: Table<NodeKeys>,
                    /// Its children, after any that its prefab has.
                    children: Vec<NodeKeys>,
                }
            }
        }

        impl NodeKeys {
            /// How many things as large as a node it stands for, without its prefab and children.
            pub fn weight(&self) -> usize {
                let mut weight = 1 + self.name.0.as_ref().map_or(0, String::len) / size_of::<Node>();
                $($(#[cfg(feature = $feature)])? if let Some(Some(keys)) = &self.$key.0 {
                    weight += <$keys>::weight(keys);
                })*
                weight + self.actions.items().iter().map(Keys::weight).sum::<usize>()
            }

            /// What it draws in place of `base`, if that changes.
            fn load_drawable(&self, base: &Drawable, loader: &mut Loader) -> Outcome<Option<Drawable>> {
                $($(#[cfg(not(feature = $feature))] if self.$key.is_present() {
                    return Err(crate::scene_file::fault::needs_feature($feature)).at(stringify!($key));
                })?)*
                at_most_one(&[
                    $($(#[cfg(feature = $feature)])? (stringify!($key), matches!(self.$key.0, Some(Some(_)))),)*
                ])?;
                let mut drawable = None;
                $($(#[cfg(feature = $feature)])? match &self.$key.0 {
                    Some(Some(keys)) => drawable = Some(keys.load(loader).at(stringify!($key))?.into()),
                    Some(None) if <$keys as Keys>::Value::of(base).is_some() => {
                        drawable.get_or_insert_default();
                    }
                    _ => {}
                })*
                Ok(drawable)
            }

            /// The one key that puts `drawable` in place of `base`.
            fn save_drawable(drawable: &Drawable, base: &Drawable, saver: &mut Saver) -> Outcome<Self> {
                let is_unsaved = attachments::is_unsaved(drawable, &saver.assets.game_types);
                let drawable = if is_unsaved { &Drawable::Nothing(()) } else { drawable };
                let is_nothing = matches!(drawable, Drawable::Nothing(()));
                $($(#[cfg(feature = $feature)])? match [drawable, base].map(<$keys as Keys>::Value::of) {
                    [Some(value), Some(usual)] if !saver.differ(value, usual, <$keys>::save)? => {
                        return Ok(Self::default());
                    }
                    [Some(value), _] => {
                        let keys = Box::new(<$keys>::save(value, saver)?);
                        return Ok(Self { $key: Key::of(Some(keys)), ..Self::default() });
                    }
                    [None, Some(_)] if is_nothing => {
                        return Ok(Self { $key: Key::of(None), ..Self::default() });
                    }
                    _ => {}
                })*
                let refusal = || {
                    let name = drawable.name();
                    format!("a scene file cannot hold {name}; `Assets::unsaved` has its type left out").into()
                };
                is_nothing.then(Self::default).ok_or_else(refusal)
            }
        }
    };
}

// The drawables. A node has at most one.
node_keys! {
    /// A picture that covers its box.
    sprite: sprite::SpriteKeys,
    /// Many plain quads of one texture.
    sprite_batch: batch::BatchKeys,
    /// A label that is clipped to its box, as a map's text is.
    // It comes first, since it also passes for the label that it wraps.
    map_label if "text": map_label::MapLabelKeys,
    /// Text in a TrueType or OpenType font.
    label if "text": label::LabelKeys,
    /// Text in a bitmap font.
    bitmap_label: bitmap_label::BitmapLabelKeys,
    /// A grid, which the key `tiles` fills.
    tile_layer: tile_layer::TileLayerKeys,
    /// The bounds of a shape, which is neither drawn nor picked.
    map_outline: map_outline::MapOutlineKeys,
    /// A source of particles.
    emitter: emitter::EmitterKeys,
    /// A figure that is filled, stroked or both.
    shape if "shapes": shape::ShapeKeys,
    /// A 3D model.
    mesh: mesh::MeshKeys,
    /// Triangles that are drawn among sprites.
    mesh_2d: mesh::Mesh2DKeys,
}

impl NodeKeys {
    /// `base`, with each property that has a key changed.
    pub fn apply(&self, mut base: Node, loader: &mut Loader) -> Outcome<Node> {
        if let Some(drawable) = self.load_drawable(&base.drawable, loader)? {
            base = anchor::with_drawable(base, drawable);
        }
        base = anchor::apply(self, base);
        cells::load(&self.tiles, &mut base.drawable, loader).at("tiles")?;
        if let Some(actions) = self.actions.load(loader).at("actions")? {
            base.attachments.insert(InitialActions(actions));
        }
        if let Some(keys) = &self.map_data.0 {
            let attachments = &mut base.attachments;
            let applied: Outcome =
                with_feature!("tiled", |keys, attachments| keys.apply(attachments, loader));
            applied.at("map_data")?;
        }
        if let Some(keys) = &self.attachments.0 {
            let types = &loader.assets.game_types;
            attachments::load(keys, &mut base.attachments, types).at("attachments")?;
        }
        let opacity = self.opacity.or(base.opacity);
        require((0.0..=1.0).contains(&opacity), "opacity", "it must be from 0 to 1")?;
        Ok(Node {
            name: self.name.or(base.name),
            position: self.position.or(base.position),
            rotation: self.rotation.or(base.rotation),
            scale: self.scale.or(base.scale),
            skew: self.skew.or(base.skew),
            spatial: self.spatial.load(loader).at("spatial")?.unwrap_or(base.spatial),
            anchor: base.anchor,
            default_anchor: base.default_anchor,
            size: self.size.nullable_or(base.size),
            color: self.color.or(base.color),
            opacity,
            flash: self.flash.or(base.flash),
            values: self.values.or(base.values),
            visible: self.visible.or(base.visible),
            z_index: self.z_index.or(base.z_index),
            global_z: self.global_z.or(base.global_z),
            layers: self.layers.or(base.layers),
            y_sort: self.y_sort.or(base.y_sort),
            pickable: self.pickable.or(base.pickable),
            pin: self.pin.load(loader).at("pin")?.unwrap_or(base.pin),
            mask: self.mask.load(loader).at("mask")?.unwrap_or(base.mask),
            drawable: base.drawable,
            attachments: base.attachments,
        })
    }

    /// The keys that turn `base` into `node`.
    pub fn between(base: &Node, node: &Node, saver: &mut Saver) -> Outcome<Self> {
        let drawn = Self::save_drawable(&node.drawable, &base.drawable, saver)?;
        let drawn = anchor::between(base, node, drawn);
        Ok(Self {
            name: Key::unless(&node.name, &base.name),
            position: Key::unless(node.position, base.position),
            rotation: Key::unless(node.rotation, base.rotation),
            scale: Key::unless(node.scale, base.scale),
            skew: Key::unless(node.skew, base.skew),
            spatial: Key::save_change(&node.spatial, &base.spatial, saver)?,
            size: Key::nullable(node.size, base.size),
            color: Key::unless(node.color, base.color),
            opacity: Key::unless(node.opacity, base.opacity),
            flash: Key::unless(node.flash, base.flash),
            values: Key::unless(node.values, base.values),
            visible: Key::unless(node.visible, base.visible),
            z_index: Key::unless(node.z_index, base.z_index),
            global_z: Key::unless(node.global_z, base.global_z),
            layers: Key::unless(node.layers, base.layers),
            y_sort: Key::unless(node.y_sort, base.y_sort),
            pickable: Key::unless(node.pickable, base.pickable),
            pin: Key::save_change(&node.pin, &base.pin, saver)?,
            mask: Key::save_change(&node.mask, &base.mask, saver)?,
            tiles: cells::save(
                &node.drawable,
                drawn.tile_layer.is_absent().then_some(&base.drawable),
            ),
            actions: Key::save_change(&saved_actions(node), &saved_actions(base), saver)?,
            #[cfg(feature = "tiled")]
            map_data: map_data::MapDataKeys::between(&base.attachments, &node.attachments, saver)?,
            attachments: attachments::save(
                &node.attachments,
                &base.attachments,
                &saver.assets.game_types,
            )?,
            ..drawn
        })
    }
}
