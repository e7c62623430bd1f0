//! A node as a value.

mod attachments;

use std::sync::Arc;

use glam::{EulerRot, Quat, Vec2, Vec3};
use twinpipe_gfx::{Color, Composite, Effect, Shading, Texture2D};

pub use attachments::Attachments;

use crate::rules::Rules;
use crate::{Assembler, Drawable, Mask, Parallax, Pin, Sprite};

/// The third dimension of a node's transform. It applies after the 2D rotation and scale, about
/// the node's position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spatial {
    /// Towards the default camera.
    pub z: f32,
    /// The rotation in space.
    pub rotation: Quat,
    /// The scale along z.
    pub scale_z: f32,
}

impl Default for Spatial {
    fn default() -> Self {
        Self { z: 0.0, rotation: Quat::IDENTITY, scale_z: 1.0 }
    }
}

impl Spatial {
    /// The rotation by some degrees about x, then y, then z.
    pub fn rotation_of(degrees: impl Into<Vec3>) -> Quat {
        let Vec3 { x, y, z } = degrees.into().map(f32::to_radians);
        Quat::from_euler(EulerRot::ZYX, z, y, x)
    }

    /// The least such degrees that give its rotation.
    pub fn degrees(&self) -> Vec3 {
        let (z, y, x) = self.rotation.to_euler(EulerRot::ZYX);
        let first = Vec3::new(x, y, z).map(f32::to_degrees);
        let second = (first - first.signum() * 180.0) * Vec3::new(1.0, -1.0, 1.0);
        if second.length() < first.length() { second } else { first }
    }
}

/// All of one node's properties, ready to be [added](crate::Scene::add) to a scene.
///
/// Each property has a builder method of the same name.
#[derive(Clone, Debug)]
pub struct Node {
    /// For look-ups and messages.
    pub name: String,
    /// Where its anchor sits, measured from the parent's, or from its place in a layout. Y points up.
    pub position: Vec2,
    /// In degrees, counter-clockwise.
    pub rotation: f32,
    /// Negative values mirror.
    pub scale: Vec2,
    /// In degrees.
    pub skew: Vec2,
    /// Its 3D transform.
    pub spatial: Option<Spatial>,
    /// The point of its box that sits at its origin. It does not move children.
    pub anchor: Vec2,
    /// The anchor that it has without being given one: the middle, or the last pivot that it showed.
    /// While `anchor` is this, it follows each frame's pivot. See [`keep_anchor`](Self::keep_anchor).
    pub default_anchor: Option<Vec2>,
    /// Its box, if not the drawable's own size. It does not scale children.
    pub size: Option<Vec2>,
    /// Tints this node alone.
    pub color: Color,
    /// From 0 to 1; multiplies down the tree.
    pub opacity: f32,
    /// Replaces the colour of what it draws, as far as its alpha says, and keeps the outline. Not
    /// inherited.
    pub flash: Color,
    /// Four numbers of its own for its material, which `shade` reads as `in.values`. Not inherited.
    pub values: [f32; 4],
    /// `false` hides the subtree.
    pub visible: bool,
    /// Its order among siblings; ties keep the order of arrival.
    pub z_index: i32,
    /// Reorders its own drawing across the tree, lowest first. Not inherited.
    pub global_z: f32,
    /// A camera draws it when the camera's mask shares a bit with this. Not inherited.
    pub layers: u32,
    /// Whether children of equal `z_index` are drawn from the highest to the lowest.
    pub y_sort: bool,
    /// Keeps it at a point of the view, in place of `position`.
    pub pin: Option<Pin>,
    /// Has it and its descendants scroll slower or faster than the world. That moves where they are
    /// drawn and picked, and leaves `position` as it is.
    pub parallax: Option<Parallax>,
    /// A bone of its parent's skeleton, which its own transform is then measured from.
    pub bone: Option<Arc<str>>,
    /// How fast time passes for it; multiplies down the tree.
    pub speed: f32,
    /// `true` stops time for the subtree.
    pub paused: bool,
    /// `true` has the subtree ignore the pause and speed of its ancestors and the scene, as a menu does.
    pub real_time: bool,
    /// `false` has picking pass through the subtree, as through a vignette over a button.
    pub pickable: bool,
    /// What it draws.
    pub drawable: Drawable,
    /// What it clips its descendants to.
    pub mask: Option<Mask>,
    /// What is done to the picture of it and its descendants, in order.
    ///
    /// A node with effects, a `composite` or a soft mask, or that is `cached`, is *drawn apart*: its
    /// subtree is one picture on a transparent ground. That is one unit of the draw order, is faded as a
    /// whole, and is not drawn again until it changes.
    pub effects: Vec<Effect>,
    /// How that picture meets what is below it, up to the nearest ancestor that is drawn apart.
    pub composite: Option<Composite>,
    /// Has it drawn apart even with no effect, so that a subtree at rest costs one quad.
    pub cached: bool,
    /// Whether it blocks the [`Light2D`](crate::Light2D)s on its layers that have shadows. A shape does so
    /// with its figure, a tile layer with its tiles' collision shapes, and the rest with their boxes.
    pub casts_shadow: bool,
    /// How it is laid out, and what part it takes in a menu. The `ui` feature's builders set this.
    pub rules: Option<Arc<dyn Rules>>,
    /// Values that travel with it.
    pub attachments: Attachments,
}

impl Default for Node {
    #[inline]
    fn default() -> Self {
        Self {
            name: String::new(),
            position: Vec2::ZERO,
            rotation: 0.0,
            scale: Vec2::ONE,
            skew: Vec2::ZERO,
            spatial: None,
            anchor: Vec2::splat(0.5),
            default_anchor: Some(Vec2::splat(0.5)),
            size: None,
            color: Color::WHITE,
            opacity: 1.0,
            flash: Shading::NONE.flash,
            values: Shading::NONE.values,
            visible: true,
            z_index: 0,
            global_z: 0.0,
            layers: 1,
            y_sort: false,
            pin: None,
            parallax: None,
            bone: None,
            speed: 1.0,
            paused: false,
            real_time: false,
            pickable: true,
            drawable: Drawable::default(),
            mask: None,
            effects: Vec::new(),
            composite: None,
            cached: false,
            casts_shadow: false,
            rules: None,
            attachments: Attachments::default(),
        }
    }
}

impl Node {
    /// A node that draws nothing.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// A node that draws something.
    #[inline]
    pub fn with(drawable: impl Into<Drawable>) -> Self {
        Self::new().drawable(drawable)
    }

    /// A node that shows a whole texture.
    #[inline]
    pub fn sprite(texture: &Texture2D) -> Self {
        Self::with(Sprite::new(texture))
    }

    crate::builders! {
        name: impl Into<String> => name.into(),
        position: impl Into<Vec2> => position.into(),
        rotation: f32 => rotation,
        scale: impl Into<Vec2> => scale.into(),
        skew: impl Into<Vec2> => skew.into(),
        size: impl Into<Vec2> => Some(size.into()),
        color: Color => color,
        opacity: f32 => opacity,
        flash: Color => flash,
        values: [f32; 4] => values,
        visible: bool => visible,
        z_index: i32 => z_index,
        global_z: f32 => global_z,
        layers: u32 => layers,
        y_sort: bool => y_sort,
        pin: Pin => Some(pin),
        parallax: impl Into<Parallax> => Some(parallax.into()),
        bone: &str => Some(bone.into()),
        speed: f32 => speed,
        paused: bool => paused,
        real_time: bool => real_time,
        pickable: bool => pickable,
        mask: Mask => Some(mask),
        effects: impl IntoIterator<Item = Effect> => effects.into_iter().collect(),
        composite: Composite => Some(composite),
        cached: bool => cached,
        casts_shadow: bool => casts_shadow,
    }

    /// Adds to its [`effects`](field@Self::effects).
    #[must_use]
    pub fn effect(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    #[inline]
    pub(crate) fn is_apart(&self) -> bool {
        !self.effects.is_empty()
            || self.composite.is_some()
            || self.cached
            || self.mask.as_ref().is_some_and(Mask::is_soft)
    }

    /// Sets [`anchor`](field@Self::anchor), and keeps it whatever frames it shows.
    #[inline]
    #[must_use]
    pub fn anchor(mut self, anchor: impl Into<Vec2>) -> Self {
        self.anchor = anchor.into();
        self.keep_anchor(true)
    }

    /// Sets whether its anchor stays, or gives way to each frame's pivot.
    #[inline]
    #[must_use]
    pub fn keep_anchor(mut self, keep: bool) -> Self {
        if !keep {
            self.anchor = self.drawable.pivot().unwrap_or(self.anchor);
        }
        self.default_anchor = (!keep).then_some(self.anchor);
        self
    }

    /// Whether it was given an anchor, which then outlasts any frame's pivot.
    #[inline]
    pub fn keeps_anchor(&self) -> bool {
        self.default_anchor != Some(self.anchor)
    }

    /// Sets what it draws. A frame's pivot becomes the anchor, unless one was set.
    #[inline]
    #[must_use]
    pub fn drawable(mut self, drawable: impl Into<Drawable>) -> Self {
        self.drawable = drawable.into();
        let keep = self.keeps_anchor();
        self.keep_anchor(keep)
    }

    /// Sets the position in space.
    #[must_use]
    pub fn position_3d(mut self, position: impl Into<Vec3>) -> Self {
        let position = position.into();
        self.spatial.get_or_insert_default().z = position.z;
        self.position(position.truncate())
    }

    /// Sets the rotation in space.
    #[must_use]
    pub fn rotation_3d(mut self, rotation: Quat) -> Self {
        self.spatial.get_or_insert_default().rotation = rotation;
        self
    }

    /// Sets the scale along all three axes.
    #[must_use]
    pub fn scale_3d(mut self, scale: impl Into<Vec3>) -> Self {
        let scale = scale.into();
        self.spatial.get_or_insert_default().scale_z = scale.z;
        self.scale(scale.truncate())
    }

    #[inline]
    pub(crate) fn shading(&self) -> Shading {
        Shading { flash: self.flash, values: self.values, is_unlit: false }
    }

    /// Attaches a value, in place of any other of its type.
    #[must_use]
    pub fn attach<T: std::any::Any + Send + Sync>(mut self, value: T) -> Self {
        self.attachments.insert(value);
        self
    }
}
