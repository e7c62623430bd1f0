use std::any::Any;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use twinpipe_gfx::{Color, Shading};

use crate::numbers::{sortable, unit};
use crate::slot::NodeSlot;
use crate::tree::{Body, Changes, NodeFlags, Place, Pose, Tree};
use crate::{
    Assembler, Clip, Drawable, DrawableType, Error, HasSettings, Node, NodeRef, Parallax, Pin,
    Spatial, Sprite, SpriteFrame,
};

/// Edits a node of a scene. Setters chain, and [`Node`] says what each property means.
pub struct NodeMut<'a> {
    pub(crate) tree: &'a mut Tree,
    pub(crate) slot: NodeSlot,
}

impl<'a> NodeMut<'a> {
    /// Reads the node.
    #[inline]
    pub fn read(&self) -> NodeRef<'_> {
        NodeRef { tree: self.tree, slot: self.slot }
    }

    #[inline]
    pub(super) fn mark(&mut self, changes: Changes) -> &mut Self {
        self.tree.journal.mark(self.slot, changes);
        self
    }

    #[inline]
    fn body(&mut self) -> &mut Body {
        &mut self.tree.bodies[self.slot]
    }

    /// Marks `changes` only if the value is new.
    #[inline]
    fn set<T: PartialEq>(&mut self, field: fn(&mut Body) -> &mut T, value: T, changes: Changes) {
        if *field(self.body()) != value {
            *field(self.body()) = value;
            self.mark(changes);
        }
    }

    #[inline]
    pub(super) fn set_flag(&mut self, which: NodeFlags, on: bool, changes: Changes) {
        let flags = if on { self.body().flags | which } else { self.body().flags - which };
        self.set(|body| &mut body.flags, flags, changes);
    }

    fn set_shading(&mut self, shading: Shading) -> &mut Self {
        if self.tree.shading(self.slot) == shading {
            return self;
        }
        self.tree.extra_mut(self.slot).shading = shading;
        self.body().flags |= NodeFlags::SHADED;
        self.mark(Changes::EXTRAS)
    }

    #[inline(always)]
    fn turn_to(&mut self, pose: Pose) -> &mut Self {
        self.tree.set_pose(self.slot, pose);
        self.mark(Changes::BASIS)
    }

    #[inline]
    pub(super) fn edited(&mut self) -> &mut Self {
        self.tree.mark_edited(self.slot);
        self.tree.note_edit(self.slot);
        self.mark(Changes::CONTENT)
    }

    /// Replaces all its properties. Its children stay.
    pub fn assign(&mut self, node: Node) -> &mut Self {
        self.tree.store(self.slot, node);
        self.tree.mark_y_sort(self.slot);
        self.tree.mark_z_index(self.slot);
        self.tree.raise_layers(self.slot);
        let of_the_family = Changes::ADDED | Changes::CHILDREN | Changes::PARENT;
        self.edited().mark(Changes::all() - of_the_family)
    }

    /// Sets its name.
    pub fn set_name(&mut self, name: impl Into<String>) -> &mut Self {
        self.tree.rename(self.slot, &name.into());
        self
    }

    /// Sets its position in its parent.
    #[inline(always)]
    pub fn set_position(&mut self, position: impl Into<Vec2>) -> &mut Self {
        self.tree.set_position(self.slot, position.into());
        self
    }

    /// Adds to its position.
    #[inline(always)]
    pub fn translate(&mut self, by: impl Into<Vec2>) -> &mut Self {
        self.set_position(self.read().position() + by.into())
    }

    /// Sets its rotation in degrees.
    #[inline(always)]
    pub fn set_rotation(&mut self, degrees: f32) -> &mut Self {
        let before = self.tree.poses[self.slot];
        if before.rotation == degrees {
            self
        } else {
            self.turn_to(Pose { rotation: degrees, ..before })
        }
    }

    /// Adds to its rotation.
    #[inline(always)]
    pub fn rotate(&mut self, degrees: f32) -> &mut Self {
        self.set_rotation(self.read().rotation() + degrees)
    }

    /// Sets its scale.
    #[inline]
    pub fn set_scale(&mut self, scale: impl Into<Vec2>) -> &mut Self {
        let before = self.tree.poses[self.slot];
        let scale = scale.into();
        if before.scale == scale {
            self
        } else {
            self.mark(Changes::SCALE).turn_to(Pose { scale, ..before })
        }
    }

    /// Sets its skew in degrees.
    pub fn set_skew(&mut self, degrees: impl Into<Vec2>) -> &mut Self {
        let skew = degrees.into();
        if self.read().skew() == skew {
            return self;
        }
        self.tree.extra_mut(self.slot).skew = skew;
        self.mark(Changes::SCALE);
        self.turn_to(self.tree.poses[self.slot])
    }

    /// Sets or removes its 3D transform.
    pub fn set_spatial(&mut self, spatial: Option<Spatial>) -> &mut Self {
        if self.read().spatial() == spatial {
            return self;
        }
        let extra = self.tree.extra_mut(self.slot);
        extra.spatial = spatial;
        let is_spatial = extra.is_spatial();
        self.set_flag(NodeFlags::SPATIAL, is_spatial, Changes::ROLE);
        self.mark(Changes::BASIS | Changes::SCALE)
    }

    fn spatial(&self) -> Spatial {
        self.read().spatial().unwrap_or_default()
    }

    /// Sets its position in space.
    pub fn set_position_3d(&mut self, position: impl Into<Vec3>) -> &mut Self {
        let position = position.into();
        self.set_spatial(Some(Spatial { z: position.z, ..self.spatial() }));
        self.set_position(position.truncate())
    }

    /// Sets its rotation in space.
    pub fn set_rotation_3d(&mut self, rotation: Quat) -> &mut Self {
        self.set_spatial(Some(Spatial { rotation, ..self.spatial() }))
    }

    /// Sets its scale along all three axes.
    pub fn set_scale_3d(&mut self, scale: impl Into<Vec3>) -> &mut Self {
        let scale = scale.into();
        self.set_spatial(Some(Spatial { scale_z: scale.z, ..self.spatial() }));
        self.set_scale(scale.truncate())
    }

    /// Sets its anchor, and keeps it whatever frames it shows.
    pub fn set_anchor(&mut self, anchor: impl Into<Vec2>) -> &mut Self {
        self.place_anchor(anchor.into(), true)
    }

    /// Has its anchor follow its frames' pivots again. With no pivot, it is the middle.
    pub fn reset_anchor(&mut self) -> &mut Self {
        self.place_anchor(self.read().drawable().pivot().unwrap_or(Vec2::splat(0.5)), false)
    }

    fn place_anchor(&mut self, anchor: Vec2, keep: bool) -> &mut Self {
        let before = self.read().anchor();
        self.body().anchor = anchor;
        self.body().flags.set(NodeFlags::KEEPS_ANCHOR, keep);
        if before == anchor { self } else { self.edited() }
    }

    /// Notes the pivot of what it is about to show, which holds until another comes.
    #[inline(always)]
    fn follow_pivot(&mut self, pivot: Option<Vec2>) {
        if let Some(pivot) = pivot
            && !self.body().flags.contains(NodeFlags::KEEPS_ANCHOR)
        {
            self.body().anchor = pivot;
        }
    }

    /// Sets the size of its box.
    pub fn set_size(&mut self, size: impl Into<Vec2>) -> &mut Self {
        self.give_size(Some(size.into()))
    }

    /// Has its box follow its drawable's size again.
    pub fn reset_size(&mut self) -> &mut Self {
        self.give_size(None)
    }

    #[inline]
    fn give_size(&mut self, size: Option<Vec2>) -> &mut Self {
        if self.read().given_size() == size {
            return self;
        }
        match self.tree.place_of(self.slot) {
            Some(place) => {
                self.tree.extra_mut(self.slot).place = Some(Place { given_size: size, ..place });
            }
            None => self.tree.set_own_size(self.slot, size),
        }
        self.edited()
    }

    /// Sets its tint.
    #[inline]
    pub fn set_color(&mut self, color: Color) -> &mut Self {
        self.set(|body| &mut body.color, color, Changes::COLOR);
        self
    }

    /// Sets its opacity, from 0 to 1.
    #[inline]
    pub fn set_opacity(&mut self, opacity: f32) -> &mut Self {
        let opacity = unit(opacity);
        let before = std::mem::replace(&mut self.body().opacity, opacity);
        if before == opacity {
            return self;
        }
        if before == 0.0 || opacity == 0.0 {
            self.mark(Changes::VISIBILITY);
        }
        self.mark(Changes::OPACITY)
    }

    /// Sets its flash; [`Color::TRANSPARENT`] for none.
    pub fn set_flash(&mut self, flash: Color) -> &mut Self {
        self.set_shading(Shading { flash, ..self.tree.shading(self.slot) })
    }

    /// Sets its values for its material.
    pub fn set_values(&mut self, values: [f32; 4]) -> &mut Self {
        self.set_shading(Shading { values, ..self.tree.shading(self.slot) })
    }

    /// Shows or hides it and its descendants.
    #[inline]
    pub fn set_visible(&mut self, visible: bool) -> &mut Self {
        if self.read().visible() != visible {
            self.set_flag(NodeFlags::HIDDEN, !visible, Changes::OPACITY | Changes::VISIBILITY);
            self.tree.note_edit(self.slot);
        }
        self
    }

    /// Sets its order among siblings.
    pub fn set_z_index(&mut self, z_index: i32) -> &mut Self {
        if std::mem::replace(&mut self.body().z_index, z_index) != z_index {
            self.tree.mark_z_index(self.slot);
            self.mark(Changes::ORDER);
        }
        self
    }

    /// Sets its order across the tree. NaN counts as 0.
    pub fn set_global_z(&mut self, global_z: f32) -> &mut Self {
        self.set(|body| &mut body.global_z, sortable(global_z), Changes::GLOBAL_Z);
        self
    }

    /// Sets its own layers.
    pub fn set_layers(&mut self, layers: u32) -> &mut Self {
        let was_unlit = self.tree.is_unlit(self.slot);
        self.set(|body| &mut body.layers, layers, Changes::LAYERS);
        if self.tree.is_unlit(self.slot) != was_unlit {
            self.mark(Changes::EXTRAS);
        }
        self.tree.raise_layers(self.slot);
        self.tree.note_edit(self.slot);
        self
    }

    /// Sets its layers and those of all its descendants.
    pub fn set_layers_deep(&mut self, layers: u32) -> &mut Self {
        for slot in self.tree.subtree(self.slot).collect::<Vec<_>>() {
            NodeMut { tree: self.tree, slot }.set_layers(layers);
        }
        self
    }

    /// Sets whether it sorts its children by y.
    pub fn set_y_sort(&mut self, y_sort: bool) -> &mut Self {
        if self.read().y_sort() != y_sort {
            self.set_flag(NodeFlags::SORTS_BY_Y, y_sort, Changes::ROLE);
            self.tree.mark_y_sort(self.slot);
        }
        self
    }

    /// Keeps it at a point of the view, or lets it go.
    pub fn set_pin(&mut self, pin: Option<Pin>) -> &mut Self {
        if self.read().pin() == pin {
            return self;
        }
        self.tree.extra_mut(self.slot).pin = pin;
        self.edited()
    }

    /// Has it scroll slower or faster than the world, or with it.
    pub fn set_parallax(&mut self, parallax: Option<Parallax>) -> &mut Self {
        if self.read().parallax() == parallax {
            return self;
        }
        self.tree.set_parallax(self.slot, parallax);
        self.edited()
    }

    /// Has it ride on a bone of its parent's skeleton, or on none.
    pub fn set_bone(&mut self, bone: Option<&str>) -> &mut Self {
        if self.read().bone() == bone {
            return self;
        }
        self.tree.set_bone(self.slot, bone.map(Into::into));
        self.edited()
    }

    /// Sets whether picking finds it and its descendants.
    pub fn set_pickable(&mut self, pickable: bool) -> &mut Self {
        if self.read().pickable() != pickable {
            self.tree.extra_mut(self.slot).is_unpickable = !pickable;
        }
        self
    }

    /// Sets what it draws. A frame's pivot becomes the anchor, unless one was set.
    pub fn set_drawable(&mut self, drawable: impl Into<Drawable>) -> &mut Self {
        let drawable = drawable.into();
        self.follow_pivot(drawable.pivot());
        let is_same = match (self.read().drawable(), &drawable) {
            (Drawable::Nothing(()), Drawable::Nothing(())) => true,
            (Drawable::Sprite(old), Drawable::Sprite(new)) => old == new,
            _ => false,
        };
        if is_same {
            return self;
        }
        self.tree.ask_for(self.slot, drawable.arranger());
        self.tree.drawables[self.slot] = drawable;
        self.edited()
    }

    /// Shows a frame on its sprite, or on a new one if it draws nothing.
    #[inline(always)]
    pub(crate) fn show_frame(
        &mut self,
        frame: &SpriteFrame,
        in_clip: Option<(&Arc<Clip>, u32)>,
    ) -> Result<(), Error> {
        match &mut self.tree.drawables[self.slot] {
            Drawable::Sprite(sprite) => {
                let is_new = sprite.show_frame(frame, in_clip);
                // Such a sprite has no needs and no faults, so there is nothing to ask it again.
                let is_one_quad = sprite.is_plain() && frame.polygon().is_none();
                let texture = frame.texture();
                match is_one_quad && !texture.is_render_target() && !texture.is_vector() {
                    _ if !is_new => &mut *self,
                    true => {
                        self.tree.note_edit(self.slot);
                        self.mark(Changes::CONTENT)
                    }
                    false => self.edited(),
                };
            }
            Drawable::Nothing(()) => _ = self.set_drawable(Sprite::from_frame(frame)),
            _ => _ = self.read().get::<Sprite>()?,
        }
        self.follow_pivot(frame.pivot());
        Ok(())
    }

    /// As [`show_frame`](Self::show_frame), where a [uniform](Clip::is_uniform) clip is playing
    /// already. Returns whether one was.
    #[inline(always)]
    pub(crate) fn step_uniform_clip(&mut self, clip: &Arc<Clip>, index: u32) -> bool {
        let sprite = self.tree.drawables[self.slot].get_mut::<Sprite>();
        let has_stepped = sprite.is_some_and(|sprite| sprite.step_within(clip, index));
        if has_stepped {
            self.mark(Changes::ANIMATED_QUADS);
        }
        has_stepped
    }

    /// What it draws, for editing, if that is a `T`.
    #[inline]
    pub fn get_mut<T: DrawableType>(mut self) -> Result<&'a mut T, Error> {
        self.read().get::<T>()?;
        self.edited();
        Ok(T::of_mut(&mut self.tree.drawables[self.slot]).expect("checked above"))
    }

    /// Changes the settings of what it draws, if that is a `T`. Every drawable's are changed this
    /// way, and read with [`NodeRef::settings`].
    #[inline]
    pub fn edit<T: HasSettings>(
        &mut self,
        change: impl FnOnce(&mut T::Settings),
    ) -> Result<&mut Self, Error> {
        NodeMut { tree: self.tree, slot: self.slot }.get_mut::<T>()?.edit_settings(change)?;
        Ok(self)
    }

    /// Attaches a value, in place of any other of its type.
    pub fn attach<T: Any + Send + Sync>(&mut self, value: T) -> &mut Self {
        self.tree.extra_mut(self.slot).attachments.insert(value);
        self.tree.log_attachments(self.slot);
        self
    }

    /// Drops the attached value of a type.
    pub fn detach<T: Any>(&mut self) -> &mut Self {
        if self.read().attached::<T>().is_some() {
            self.tree.extra_mut(self.slot).attachments.remove::<T>();
            self.tree.log_attachments(self.slot);
        }
        self
    }
}
