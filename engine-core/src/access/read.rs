use std::any::Any;

use glam::{Vec2, Vec3};
use twinpipe_gfx::{Color, Texture2D};

use crate::slot::NodeSlot;
use crate::tree::{NodeFlags, Tree};
use crate::{
    Assembler, Drawable, DrawableType, Error, HasSettings, Mask, Node, NodeId, NodeName, Parallax,
    Pin, Spatial,
};

/// Reads a node of a scene. [`Node`] says what each property means.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) slot: NodeSlot,
}

impl<'a> NodeRef<'a> {
    /// Its handle.
    #[inline]
    pub fn id(self) -> NodeId {
        self.tree.id(self.slot)
    }

    /// A copy of all its properties.
    pub fn to_node(self) -> Node {
        self.tree.load(self.slot)
    }

    /// Its name, which may be empty.
    #[inline]
    pub fn name(self) -> &'a str {
        self.tree.name(self.slot)
    }

    /// The names from the root down to it, with `#n` for an unnamed nth child.
    /// [`Scene::find_path`](crate::Scene::find_path) takes this.
    pub fn path(self) -> String {
        self.tree.path(self.slot)
    }

    /// Its parent; only the root has none.
    #[inline]
    pub fn parent(self) -> Option<NodeId> {
        let parent = self.tree.parent(self.slot);
        (parent != NodeSlot::NONE).then(|| self.tree.id(parent))
    }

    /// Its children, in the order that they were added, without [transient](Self::is_transient) ones.
    pub fn children(self) -> impl DoubleEndedIterator<Item = NodeId> + 'a {
        let children =
            self.tree.children_by_arrival(self.slot).map(move |slot| Self { slot, ..self });
        children.filter(|child| !child.is_transient()).map(Self::id)
    }

    /// Itself and all its descendants, parents first.
    pub fn subtree(self) -> impl Iterator<Item = NodeRef<'a>> {
        self.tree.subtree(self.slot).map(move |slot| Self { slot, ..self })
    }

    /// The same without [transient](Self::is_transient) descendants: what a prefab would hold.
    pub fn lasting_subtree(self) -> impl Iterator<Item = NodeRef<'a>> {
        self.tree.subtree(self.slot).lasting().map(move |slot| Self { slot, ..self })
    }

    /// Itself, its parent, and so on up to the root.
    pub fn lineage(self) -> impl Iterator<Item = NodeRef<'a>> {
        self.tree.lineage(self.slot).map(move |slot| Self { slot, ..self })
    }

    /// How many of its siblings were added before it.
    pub fn index(self) -> usize {
        self.parent().map_or(0, |_| self.tree.place_among_siblings(self.slot))
    }

    /// Its first descendant with this name.
    pub fn find(self, name: &str) -> Option<NodeId> {
        self.tree.descendant_named(self.slot, name).map(|slot| self.tree.id(slot))
    }

    /// The descendant at a path of names from here, such as `ship/flame`.
    pub fn find_path(self, path: &str) -> Result<NodeId, Error> {
        let mut parts = path.split('/').filter(|part| !part.is_empty());
        let found = parts.try_fold(self.slot, |parent, part| {
            let nth = || self.tree.nth_child(parent, part.strip_prefix('#')?.parse().ok()?);
            self.tree.child_named(parent, part).or_else(nth)
        });
        found.map(|slot| self.tree.id(slot)).ok_or_else(|| Error::NotFound { path: path.into() })
    }

    /// Its position in its parent.
    #[inline]
    pub fn position(self) -> Vec2 {
        self.tree.position(self.slot)
    }

    /// Its position in its parent, with z.
    pub fn position_3d(self) -> Vec3 {
        self.position().extend(self.spatial().map_or(0.0, |spatial| spatial.z))
    }

    /// Its rotation in degrees.
    #[inline]
    pub fn rotation(self) -> f32 {
        self.tree.poses[self.slot].rotation
    }

    /// Its scale.
    #[inline]
    pub fn scale(self) -> Vec2 {
        self.tree.poses[self.slot].scale
    }

    /// Its skew in degrees.
    pub fn skew(self) -> Vec2 {
        self.tree.extra(self.slot).map_or(Vec2::ZERO, |extra| extra.skew)
    }

    /// Its 3D transform.
    pub fn spatial(self) -> Option<Spatial> {
        self.tree.extra(self.slot)?.spatial
    }

    /// The anchor that was set, or else its frame's pivot.
    #[inline]
    pub fn anchor(self) -> Vec2 {
        self.tree.anchor(self.slot)
    }

    /// Whether it was given an anchor, which then outlasts any frame's pivot.
    pub fn keeps_anchor(self) -> bool {
        self.tree.has(self.slot, NodeFlags::KEEPS_ANCHOR)
    }

    /// The size that a layout gave it, or that was set, or else its drawable's.
    pub fn size(self) -> Vec2 {
        self.tree.size(self.slot)
    }

    /// Its tint.
    #[inline]
    pub fn color(self) -> Color {
        self.tree.color(self.slot)
    }

    /// Its own opacity.
    #[inline]
    pub fn opacity(self) -> f32 {
        self.tree.bodies[self.slot].opacity
    }

    /// Its flash.
    pub fn flash(self) -> Color {
        self.tree.shading(self.slot).flash
    }

    /// Its values for its material.
    pub fn values(self) -> [f32; 4] {
        self.tree.shading(self.slot).values
    }

    /// Its own visibility.
    #[inline]
    pub fn visible(self) -> bool {
        self.tree.is_visible(self.slot)
    }

    /// Its order among siblings.
    #[inline]
    pub fn z_index(self) -> i32 {
        self.tree.bodies[self.slot].z_index
    }

    /// Its order across the tree.
    pub fn global_z(self) -> f32 {
        self.tree.picture_z(self.slot)
    }

    /// Its layers.
    #[inline]
    pub fn layers(self) -> u32 {
        self.tree.layers(self.slot)
    }

    /// Whether it sorts its children by y.
    pub fn y_sort(self) -> bool {
        self.tree.has(self.slot, NodeFlags::SORTS_BY_Y)
    }

    /// The point of the view that it is kept at.
    pub fn pin(self) -> Option<Pin> {
        self.tree.extra(self.slot)?.pin
    }

    /// How it scrolls, if not with the world.
    pub fn parallax(self) -> Option<Parallax> {
        self.tree.parallax(self.slot)
    }

    /// The bone of its parent's skeleton that it rides on.
    pub fn bone(self) -> Option<&'a str> {
        Some(&self.tree.rider(self.slot)?.bone)
    }

    /// Its own part in whether picking finds it and its descendants.
    pub fn pickable(self) -> bool {
        self.tree.is_pickable(self.slot)
    }

    /// Its mask.
    pub fn mask(self) -> Option<&'a Mask> {
        self.tree.mask(self.slot)
    }

    /// What it draws.
    #[inline]
    pub fn drawable(self) -> &'a Drawable {
        self.tree.drawable(self.slot)
    }

    /// What it draws, if that is a `T`.
    #[inline]
    pub fn get<T: DrawableType>(self) -> Result<&'a T, Error> {
        T::of(self.drawable()).ok_or_else(|| Error::WrongDrawable {
            node: NodeName { id: self.id(), name: self.tree.shared_name(self.slot).cloned() },
            expected: T::NAME,
            found: self.drawable().name(),
        })
    }

    /// The settings of what it draws, if that is a `T`.
    #[inline]
    pub fn settings<T: HasSettings>(self) -> Result<&'a T::Settings, Error> {
        self.get::<T>().map(T::settings)
    }

    /// The textures that it draws with, each once.
    pub fn textures(self) -> Vec<Texture2D> {
        let mut textures: Vec<Texture2D> = Vec::new();
        let mut add = |texture: &Texture2D| {
            textures.extend((!textures.contains(texture)).then(|| texture.clone()))
        };
        self.drawable().assemble(self.tree.bounds(self.slot), &mut |paint, _| add(paint.texture));
        self.drawable().each_part(&mut |part| part.texture.iter().for_each(&mut add));
        textures
    }

    /// The attached value of a type.
    pub fn attached<T: Any>(self) -> Option<&'a T> {
        self.tree.extra(self.slot)?.attachments.get()
    }
}
