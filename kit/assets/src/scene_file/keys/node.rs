//! A node's keys. Each changes one property of a base, which is a new node or one of a prefab's.

use twinpipe_core::{Attachments, Drawable, DrawableType, InitialActions, Node};
use twinpipe_gfx::Effect;

use super::transform::{ParallaxKeys, PinKeys, SpatialKeys};
use super::*;
use crate::scene_file::actions::saved_actions;
use crate::scene_file::attachments;

// A file holds these for every node, so what few nodes have is boxed, `null` included.
macro_rules! node_keys {
    (
        drawables { $($(#[doc = $doc:literal])* $key:ident $(if $feature:literal)?: $keys:ty,)* }
        ui_rules { $(#[doc = $rule_doc:literal] $rule:ident: $rule_keys:ty,)* }
        physics { $(#[doc = $part_doc:literal] $part:ident: $part_keys:ty,)* }
    ) => {
        object! {
            /// A node of the tree. `null` takes away what its prefab has.
            #[derive(Default)]
            NodeKeys as "Node" {
                optional {
                    /// For look-ups and messages.
                    name: String,
                    /// A prefab file that this node is a copy of. Its other keys change the copy's root.
                    prefab: Box<String>,
                    /// A map that this node is a copy of, as of a prefab.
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
                    spatial: Box<Option<SpatialKeys>>,
                    /// Keeps it at a point of the view, in place of `position`.
                    pin: Box<Option<PinKeys>>,
                    /// Has it and its descendants scroll slower or faster than the world.
                    parallax: Box<Option<ParallaxKeys>>,
                    /// The bone of its parent's skeleton that it rides on.
                    bone: Box<Option<String>>,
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
                    /// How fast time passes for it; multiplies down the tree.
                    speed: f32,
                    /// `true` stops time for the subtree.
                    paused: bool,
                    /// `true` has the subtree ignore the pause and speed of its ancestors and the scene.
                    real_time: bool,
                    $($(#[doc = $doc])* $(#[cfg(feature = $feature)])? $key: Box<Option<$keys>>,)*
                    $($(
                        /// It needs a cargo feature that is off.
                        #[cfg(not(feature = $feature))]
                        $key: Box<serde_json::Value>,
                    )?)*
                    /// Cells to set in its tile layer: from each column and row, a line of tiles.
                    tiles: Box<Table<String>>,
                    /// What it clips its descendants to.
                    mask: Box<Option<mask::MaskKeys>>,
                    /// What is done to the picture of it and its descendants, in order.
                    effects: Box<Vec<effect::EffectKeys>>,
                    /// How that picture meets what is below it.
                    composite: Option<effect::CompositeKey>,
                    /// Keeps it and its descendants as a picture until they change.
                    cached: bool,
                    /// Whether it blocks the 2D lights on its layers that have `shadows`.
                    casts_shadow: bool,
                    $(#[doc = $rule_doc] #[cfg(feature = "ui")] $rule: $rule_keys,)*
                    $(
                        /// It needs a cargo feature that is off.
                        #[cfg(not(feature = "ui"))]
                        $rule: Box<serde_json::Value>,
                    )*
                    $(#[doc = $part_doc] #[cfg(feature = "physics")] $part: Box<Option<$part_keys>>,)*
                    $(
                        /// It needs a cargo feature that is off.
                        #[cfg(not(feature = "physics"))]
                        $part: Box<serde_json::Value>,
                    )*
                    /// What it starts to do once it is loaded, all at once.
                    actions: Box<Vec<action::ActionKeys>>,
                    /// What a map says of it.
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
                $($(#[cfg(feature = $feature)])? if let Some(Some(keys)) = self.$key.0.as_deref() {
                    weight += <$keys>::weight(keys);
                })*
                #[cfg(feature = "ui")]
                let weight = weight + ui::weight(self);
                #[cfg(feature = "physics")]
                let weight = weight + self.collider.0.iter().flat_map(|keys| &**keys).map(Keys::weight).sum::<usize>();
                let effects = self.effects.0.as_deref().map_or(0, Vec::len);
                let actions = self.actions.0.iter().flat_map(|actions| actions.iter());
                weight + effects.div_ceil(2) + actions.map(Keys::weight).sum::<usize>()
            }

            fn apply_ui_rules(&self, node: &mut Node, loader: &mut Loader) -> Outcome {
                let Some((_first, _)) = presence!(self => $($rule),*).iter().copied().find(|(_, is_present)| *is_present) else {
                    return Ok(());
                };
                #[cfg(feature = "ui")]
                return ui::apply(self, node, loader);
                #[cfg(not(feature = "ui"))]
                with_feature!("ui", |node, loader| ()).at(_first)
            }

            fn attach_physics(&self, attachments: &mut Attachments, loader: &mut Loader) -> Outcome {
                #[cfg(feature = "physics")]
                return physics::apply(self, attachments, loader);
                #[cfg(not(feature = "physics"))]
                {
                    $(if self.$part.is_present() {
                        return with_feature!("physics", |attachments, loader| ()).at(stringify!($part));
                    })*
                    Ok(())
                }
            }

            /// What it draws in place of `base`, if that changes.
            fn load_drawable(&self, base: &Drawable, loader: &mut Loader) -> Outcome<Option<Drawable>> {
                $($(#[cfg(not(feature = $feature))] if self.$key.is_present() {
                    return Err(crate::scene_file::fault::needs_feature($feature)).at(stringify!($key));
                })?)*
                at_most_one(&[
                    $($(#[cfg(feature = $feature)])? (stringify!($key), matches!(self.$key.0.as_deref(), Some(Some(_)))),)*
                ])?;
                let mut drawable = None;
                $($(#[cfg(feature = $feature)])? match self.$key.0.as_deref() {
                    Some(Some(keys)) => drawable = Some(keys.load(loader).at(stringify!($key))?.into()),
                    Some(None) if <$keys as Keys>::Value::of(base).is_some() => {
                        drawable.get_or_insert_default();
                    }
                    _ => {}
                })*
                Ok(drawable)
            }

            /// Sets the one key that puts `drawable` in place of `base`.
            fn save_drawable(&mut self, drawable: &Drawable, base: &Drawable, saver: &mut Saver) -> Outcome {
                let is_unsaved = attachments::is_unsaved(drawable, &saver.assets.game_types);
                let drawable = if is_unsaved { &Drawable::Nothing(()) } else { drawable };
                let is_nothing = matches!(drawable, Drawable::Nothing(()));
                $($(#[cfg(feature = $feature)])? match [drawable, base].map(<$keys as Keys>::Value::of) {
                    [Some(value), Some(usual)] if !saver.differ(value, usual, <$keys>::save)? => {
                        return Ok(());
                    }
                    [Some(value), _] => {
                        self.$key = Key::of(Box::new(Some(<$keys>::save(value, saver)?)));
                        return Ok(());
                    }
                    [None, Some(_)] if is_nothing => {
                        self.$key = Key::of(Box::new(None));
                        return Ok(());
                    }
                    _ => {}
                })*
                let refusal = || {
                    let name = drawable.name();
                    format!("a scene file cannot hold {name}; `Assets::unsaved` has its type left out").into()
                };
                is_nothing.then_some(()).ok_or_else(refusal)
            }
        }
    };
}

node_keys! {
    // A node has at most one.
    drawables {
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
        /// A ribbon through the places where it has lately been.
        trail: trail::TrailKeys,
        /// A figure that is filled, stroked or both.
        shape if "shapes": shape::ShapeKeys,
        /// A rig that plays its animations.
        skeleton if "skeletons": skeleton::SkeletonKeys,
        /// A 2D light.
        light: light::Light2DKeys,
        /// A 3D model.
        mesh: mesh::MeshKeys,
        /// Triangles that are drawn among sprites.
        mesh_2d: mesh::Mesh2DKeys,
        /// Something to click.
        button if "ui": ui::ButtonKeys,
        /// A ground for its children.
        panel if "ui": ui::PanelKeys,
        /// A switch.
        toggle if "ui": ui::ToggleKeys,
        /// A knob that picks a number.
        slider if "ui": ui::SliderKeys,
        /// A bar that fills.
        progress_bar if "ui": ui::ProgressBarKeys,
        /// A choice among options.
        dropdown if "ui": ui::DropdownKeys,
        /// One line that the player types.
        text_field if "ui": ui::TextFieldKeys,
        /// Clips and scrolls its children.
        scroll_view if "ui": ui::ScrollViewKeys,
        /// Rows, of which only those in view have nodes.
        list if "ui": ui::ListKeys,
        /// Covers the view, and keeps the input to its children.
        modal if "ui": ui::ModalKeys,
    }
    ui_rules {
        /// How it and its children are laid out.
        layout: Box<Option<ui::LayoutKeys>>,
        /// How it and the widgets under it look.
        theme: Box<Option<ui::ThemeKeys>>,
        /// Whether it and its descendants ignore the player.
        disabled: bool,
        /// `true` has it take the focus; `false` keeps that from it and its descendants.
        focusable: Option<bool>,
        /// Whether the player can carry it about and drop it.
        draggable: bool,
        /// Shown once the pointer or the focus has rested on it.
        tooltip: Box<String>,
    }
    physics {
        /// Makes it a rigid body.
        body: physics::BodyKeys,
        /// What it touches others with.
        collider: physics::ColliderKeys,
        /// Makes it a character, which walks.
        character: physics::CharacterKeys,
    }
}

impl NodeKeys {
    /// A new node with these keys.
    pub fn to_node(&self, loader: &mut Loader) -> Outcome<Node> {
        let mut node = Node::new();
        self.apply(&mut node, loader).map(|()| node)
    }

    /// Changes each property that has a key.
    pub fn apply(&self, node: &mut Node, loader: &mut Loader) -> Outcome {
        let drawable = self.load_drawable(&node.drawable, loader)?;
        anchor::apply(self, drawable, node);
        if let Some(lines) = &self.tiles.0 {
            cells::load(lines, &mut node.drawable, loader).at("tiles")?;
        }
        self.name.change(&mut node.name);
        self.position.change(&mut node.position);
        self.rotation.change(&mut node.rotation);
        self.scale.change(&mut node.scale);
        self.skew.change(&mut node.skew);
        node.size = self.size.nullable_or(node.size);
        self.color.change(&mut node.color);
        self.opacity.change(&mut node.opacity);
        require((0.0..=1.0).contains(&node.opacity), "opacity", "it must be from 0 to 1")?;
        self.flash.change(&mut node.flash);
        self.values.change(&mut node.values);
        self.visible.change(&mut node.visible);
        self.z_index.change(&mut node.z_index);
        self.global_z.change(&mut node.global_z);
        self.layers.change(&mut node.layers);
        self.y_sort.change(&mut node.y_sort);
        self.pickable.change(&mut node.pickable);
        self.speed.change(&mut node.speed);
        check_speed(node.speed)?;
        self.paused.change(&mut node.paused);
        self.real_time.change(&mut node.real_time);
        self.parallax.load_into(&mut node.parallax, loader)?;
        if let Some(bone) = self.bone.0.as_deref() {
            node.bone = bone.as_deref().map(Into::into);
        }
        self.spatial.load_into(&mut node.spatial, loader).at("spatial")?;
        self.pin.load_into(&mut node.pin, loader).at("pin")?;
        self.mask.load_into(&mut node.mask, loader).at("mask")?;
        self.effects.load_into(&mut node.effects, loader).at("effects")?;
        Effect::check_all(&node.effects).at("effects")?;
        node.composite = self.composite.nullable_or(node.composite);
        self.cached.change(&mut node.cached);
        self.casts_shadow.change(&mut node.casts_shadow);
        self.apply_ui_rules(node, loader)?;
        self.attach(&mut node.attachments, loader)
    }

    fn attach(&self, attachments: &mut Attachments, loader: &mut Loader) -> Outcome {
        if let Some(keys) = &self.actions.0 {
            attachments.insert(InitialActions(keys.load(loader).at("actions")?));
        }
        if let Some(keys) = &self.map_data.0 {
            let applied: Outcome = with_feature!("tiled", |keys| keys.apply(attachments, loader));
            applied.at("map_data")?;
        }
        self.attach_physics(attachments, loader)?;
        let Some(keys) = &self.attachments.0 else { return Ok(()) };
        attachments::load(keys, attachments, &loader.assets.game_types).at("attachments")
    }

    /// The keys that turn `base` into `node`.
    pub fn between(base: &Node, node: &Node, saver: &mut Saver) -> Outcome<Self> {
        let mut keys = Self {
            name: Key::unless(&node.name, &base.name),
            position: Key::unless(node.position, base.position),
            rotation: Key::unless(node.rotation, base.rotation),
            scale: Key::unless(node.scale, base.scale),
            skew: Key::unless(node.skew, base.skew),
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
            speed: Key::unless(node.speed, base.speed),
            paused: Key::unless(node.paused, base.paused),
            real_time: Key::unless(node.real_time, base.real_time),
            bone: Key(
                (node.bone != base.bone).then(|| Box::new(node.bone.as_deref().map(Into::into)))
            ),
            composite: Key::nullable(node.composite, base.composite),
            cached: Key::unless(node.cached, base.cached),
            casts_shadow: Key::unless(node.casts_shadow, base.casts_shadow),
            ..Self::default()
        };
        keys.save_drawable(&node.drawable, &base.drawable, saver)?;
        anchor::between(base, node, &mut keys);
        keys.spatial = Key::save_change(&node.spatial, &base.spatial, saver)?;
        keys.pin = Key::save_change(&node.pin, &base.pin, saver)?;
        keys.parallax = Key::save_change(&node.parallax, &base.parallax, saver)?;
        keys.mask = Key::save_change(&node.mask, &base.mask, saver)?;
        keys.effects = Key::save_change(&node.effects, &base.effects, saver)?;
        #[cfg(feature = "ui")]
        ui::between(base, node, &mut keys, saver)?;
        let kept_layer = keys.tile_layer.is_absent().then_some(&base.drawable);
        keys.tiles = Key::maybe(cells::save(&node.drawable, kept_layer).0);
        if !(node.attachments.is_empty() && base.attachments.is_empty()) {
            keys.save_attachments(base, node, saver)?;
        }
        Ok(keys)
    }

    fn save_attachments(&mut self, base: &Node, node: &Node, saver: &mut Saver) -> Outcome {
        self.actions = Key::save_change(&saved_actions(node), &saved_actions(base), saver)?;
        #[cfg(feature = "tiled")]
        {
            self.map_data =
                map_data::MapDataKeys::between(&base.attachments, &node.attachments, saver)?;
        }
        #[cfg(feature = "physics")]
        physics::between(&base.attachments, &node.attachments, self, saver)?;
        let types = &saver.assets.game_types;
        self.attachments = attachments::save(&node.attachments, &base.attachments, types)?;
        Ok(())
    }
}
