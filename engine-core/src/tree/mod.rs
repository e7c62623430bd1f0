//! The nodes of a scene, as parallel arrays indexed by slot.

mod apart;
mod attachment_log;
mod changed_ranges;
mod changes;
mod family;
mod holes;
mod journal;
mod names;
mod notes;
mod parent_cache;
mod positions;
mod read;
mod riding;
mod rows;
mod sort;
mod store;
mod subtree;
mod timing;
mod turn;
mod windows;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Mat2, Vec2};
use twinpipe_gfx::records::grow_to;
use twinpipe_gfx::{Color, Shading};

use crate::rules::Rules;
use crate::slot::NodeSlot;
use crate::{Attachments, Drawable, Error, Mask, Needs, Node, NodeId, Pin, Spatial};
use family::{Family, FamilyIndex, Link};
use names::{Name, Names};
use notes::Notes;

pub(crate) use apart::Apart;
pub use apart::Inlined;
pub use changed_ranges::ChangedRanges;
pub use changes::Changes;
pub use family::SiblingKey;
pub use journal::{Bookmark, Journal};
pub use parent_cache::ParentCache;
pub(crate) use positions::Lagging;
pub(crate) use riding::{Mount, Rider};
pub use rows::{RowTurn, Turn};
pub use sort::{KeySort, float_key};
pub use subtree::Subtree;
pub(crate) use timing::{Timing, TimingCache};
pub use turn::turn;
pub use windows::{padded, transform_bounds};

/// A scene's nodes. A slot holds one node until it is removed, and is then reused.
///
/// The columns are split by what touches them: moving a node writes `positions` alone.
#[derive(Clone)]
pub struct Tree {
    /// Odd while a slot holds a node; a handle is live while it has its slot's.
    generations: Vec<u32>,
    pub(crate) positions: Vec<Vec2>,
    /// Rotation, scale and skew as one matrix, so that no frame takes a sine.
    linears: Vec<Mat2>,
    pub(crate) poses: Vec<Pose>,
    pub(crate) bodies: Vec<Body>,
    pub(crate) drawables: Vec<Drawable>,
    extras: Vec<Option<Box<Extra>>>,
    names: Names,
    links: Vec<Link>,
    families: Vec<Family>,
    free_families: Vec<FamilyIndex>,
    /// When the families were last sorted.
    sorted_at: Bookmark,
    /// By parent, as last sorted.
    row_turns: Vec<RowTurn>,
    free_slots: Vec<NodeSlot>,
    /// Differs between trees, so that a handle from another is all but sure to be stale.
    first_generation: u32,
    /// Nodes whose [`Needs`] must be asked again.
    pub(crate) edited: Vec<NodeSlot>,
    /// By slot, up to the last that has been.
    out_of_sight: Vec<bool>,
    pub(crate) journal: Journal,
    pub(crate) notes: Notes,
    /// The layers that 2D lights fall on, as last prepared; all of them until there are lights.
    pub(crate) lit_layers: u32,
    pub(crate) has_had_lights: bool,
    /// Until then, a move need not look for one.
    has_had_lag: bool,
    /// Counts the edits that change what [`Timing`] some node inherits, from the first that gives one.
    timing_edits: u64,
    /// The nodes that were teleported in this fixed step, if there are such steps.
    pub(crate) jumps: Option<Vec<NodeSlot>>,
    /// Absent while nothing reads it.
    attachment_log: Option<Vec<NodeId>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    pub rotation: f32,
    pub scale: Vec2,
}

#[derive(Clone, Copy)]
pub(crate) struct Body {
    /// Unless it is kept, a sprite's pivot comes before it.
    pub anchor: Vec2,
    pub size: Vec2,
    pub color: Color,
    pub opacity: f32,
    pub global_z: f32,
    pub layers: u32,
    pub z_index: i32,
    pub flags: NodeFlags,
    /// Those that it is listed under, which outlast the node until it is asked again.
    pub needs: Needs,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct NodeFlags: u16 {
        const HIDDEN = 1;
        const SIZED = 1 << 1;
        const MASK = 1 << 2;
        const SPATIAL = 1 << 3;
        const SORTS_BY_Y = 1 << 4;
        /// It is in `edited`, or waits to be prepared. These two belong to the slot and
        /// outlast the node.
        const EDITED = 1 << 5;
        const PENDING = 1 << 6;
        /// It has a flash or values, or had.
        const SHADED = 1 << 7;
        const KEEPS_ANCHOR = 1 << 8;
        /// It is drawn apart, and that takes a picture.
        const APART = 1 << 9;
        const PICTURE = 1 << 10;
        const CASTS_SHADOW = 1 << 11;
        /// An arranger hears of its edits, and has a note of one or of its children.
        const WATCHED = 1 << 12;
        const EDIT_NOTED = 1 << 13;
        const CHILDREN_NOTED = 1 << 14;
        const TRANSIENT = 1 << 15;

        const OF_THE_SLOT = Self::EDITED.bits() | Self::PENDING.bits();
        const OF_THE_ARRANGER = 0xf << 12;
    }
}

/// What most nodes do without.
#[derive(Clone, Default)]
pub(crate) struct Extra {
    name: Option<Name>,
    pub skew: Vec2,
    pub mask: Option<Mask>,
    pub spatial: Option<Spatial>,
    pub pin: Option<Pin>,
    pub lagging: Option<Box<Lagging>>,
    pub rider: Option<Box<Rider>>,
    pub timing: Timing,
    pub is_unpickable: bool,
    pub shading: Shading,
    pub attachments: Attachments,
    pub apart: Apart,
    pub inlined: Option<Box<Inlined>>,
    pub rules: Option<Arc<dyn Rules>>,
    pub place: Option<Place>,
    /// Whether its position is left over from another place, and so no offset from its next.
    pub is_stray: bool,
    pub has_lent_mask: bool,
    /// The opacity that an arranger has taken from it.
    pub concealed: Option<f32>,
}

/// What an arranger has done to a node.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// What it has added to the position.
    pub home: Vec2,
    /// The size that it has replaced.
    pub given_size: Option<Vec2>,
}

impl Extra {
    /// A node's rotation and scale, with its skew and its bone.
    #[inline]
    fn basis(&self, linear: Mat2) -> Mat2 {
        let own = if self.skew == Vec2::ZERO { linear } else { linear * shear(self.skew) };
        match self.rider.as_deref() {
            Some(Rider { mount: Mount::Flat(bone), .. }) => bone.matrix2 * own,
            _ => own,
        }
    }

    pub fn is_spatial(&self) -> bool {
        let is_solid = |rider: &Rider| matches!(rider.mount, Mount::Solid(_));
        self.spatial.is_some() || self.rider.as_deref().is_some_and(is_solid)
    }

    #[inline]
    pub fn home(&self) -> Vec2 {
        self.place.map_or(Vec2::ZERO, |place| place.home)
    }
}

/// Grows by an eighth, where `Vec` would double: memory a node is one of the engine's promises.
fn push<T>(column: &mut Vec<T>, value: T) {
    if column.len() == column.capacity() {
        column.reserve_exact(16 + column.len() / 8);
    }
    column.push(value);
}

impl Tree {
    pub(crate) fn new() -> Self {
        static TREES: AtomicU32 = AtomicU32::new(0);
        let mut tree = Self {
            generations: Vec::new(),
            positions: Vec::new(),
            linears: Vec::new(),
            poses: Vec::new(),
            bodies: Vec::new(),
            drawables: Vec::new(),
            extras: Vec::new(),
            names: Names::default(),
            links: Vec::new(),
            families: Vec::new(),
            free_families: Vec::new(),
            sorted_at: Bookmark::default(),
            row_turns: Vec::new(),
            free_slots: Vec::new(),
            first_generation: TREES.fetch_add(2, Ordering::Relaxed).wrapping_mul(0x9e37_79b9),
            edited: Vec::new(),
            out_of_sight: Vec::new(),
            journal: Journal::new(),
            notes: Notes::default(),
            lit_layers: u32::MAX,
            has_had_lights: false,
            has_had_lag: false,
            timing_edits: 0,
            jumps: None,
            attachment_log: None,
        };
        tree.add(NodeSlot::NONE, Node::new());
        tree
    }

    #[inline]
    pub(crate) fn contains(&self, id: NodeId) -> bool {
        self.generations.get(id.slot.index()) == Some(&id.generation.get())
    }

    #[inline]
    pub(crate) fn slot_of(&self, id: NodeId) -> Result<NodeSlot, Error> {
        if self.contains(id) { Ok(id.slot) } else { Err(Error::StaleHandle(id)) }
    }

    /// The handle of the node in a slot.
    #[inline]
    pub fn id(&self, slot: NodeSlot) -> NodeId {
        NodeId { slot, generation: NonZeroU32::MIN | self.generations[slot] }
    }

    /// Whether a slot holds a node.
    #[inline]
    pub fn is_live(&self, slot: NodeSlot) -> bool {
        self.generations[slot] % 2 == 1
    }

    /// How many slots there are, empty ones included.
    #[inline]
    pub fn slot_count(&self) -> usize {
        self.generations.len()
    }

    /// Every slot, empty ones included.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = NodeSlot> + use<> {
        (0..self.slot_count() as u32).map(NodeSlot::new)
    }

    /// Gives a pipeline's own column at least one element for each slot.
    pub fn fit_column<T: Clone>(&self, column: &mut Vec<T>, fresh: T) {
        grow_to(column, self.slot_count(), fresh);
    }

    /// How many nodes there are, the root included.
    pub fn node_count(&self) -> usize {
        self.generations.len() - self.free_slots.len()
    }

    /// What has changed since the last frame.
    #[inline]
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Makes a node the last child of `parent`, which only the root lacks. Returns its slot.
    pub(crate) fn add(&mut self, parent: NodeSlot, node: Node) -> NodeSlot {
        let slot = self.free_slots.pop().unwrap_or_else(|| self.add_slot());
        let generation = &mut self.generations[slot];
        *generation = generation.wrapping_add(1);
        self.fill(slot, node);
        self.journal.mark(slot, Changes::ADDED);
        if parent != NodeSlot::NONE {
            self.attach(slot, parent);
        }
        slot
    }

    fn add_slot(&mut self) -> NodeSlot {
        push(&mut self.generations, self.first_generation);
        push(&mut self.positions, Vec2::ZERO);
        push(&mut self.linears, Mat2::IDENTITY);
        push(&mut self.poses, Pose { rotation: 0.0, scale: Vec2::ONE });
        push(&mut self.bodies, Body::of(&Node::new()));
        push(&mut self.drawables, Drawable::default());
        push(&mut self.extras, None);
        push(&mut self.links, Link::DETACHED);
        self.journal.add_slot();
        NodeSlot::from_index(self.generations.len() - 1)
    }

    /// Removes a node and its descendants.
    pub(crate) fn destroy(&mut self, top: NodeSlot) {
        self.detach(top);
        // The free list doubles as the list of nodes still to be emptied.
        let mut next = self.free_slots.len();
        self.free_slots.push(top);
        while let Some(&slot) = self.free_slots.get(next) {
            self.note_edit(slot);
            self.unlink(slot);
            self.drop_extra(slot);
            self.generations[slot] = self.generations[slot].wrapping_add(1);
            self.drawables[slot] = Drawable::default();
            if !self.bodies[slot].needs.is_empty() {
                self.mark_edited(slot);
            }
            self.bodies[slot].flags &= NodeFlags::OF_THE_SLOT;
            self.journal.mark_removed(slot);
            next += 1;
        }
    }

    /// Also takes in the node's skew and bone, and marks nothing.
    #[inline(always)]
    pub(crate) fn set_pose(&mut self, slot: NodeSlot, pose: Pose) {
        let turn = turn(pose.rotation);
        let linear = Mat2::from_cols(turn * pose.scale.x, turn.perp() * pose.scale.y);
        self.poses[slot] = pose;
        self.linears[slot] = self.extra(slot).map_or(linear, |extra| extra.basis(linear));
    }

    /// Marks nothing.
    #[inline]
    pub(crate) fn set_own_size(&mut self, slot: NodeSlot, size: Option<Vec2>) {
        self.bodies[slot].size = size.unwrap_or_default();
        self.bodies[slot].flags.set(NodeFlags::SIZED, size.is_some());
    }

    #[inline]
    pub(crate) fn place_of(&self, slot: NodeSlot) -> Option<Place> {
        self.has(slot, NodeFlags::WATCHED).then(|| self.extra(slot))??.place
    }

    #[inline]
    pub(crate) fn extra(&self, slot: NodeSlot) -> Option<&Extra> {
        self.extras[slot].as_deref()
    }

    pub(crate) fn extra_mut(&mut self, slot: NodeSlot) -> &mut Extra {
        self.extras[slot].get_or_insert_default()
    }

    #[inline]
    pub(crate) fn has(&self, slot: NodeSlot, flags: NodeFlags) -> bool {
        self.bodies[slot].flags.intersects(flags)
    }

    #[inline]
    pub(crate) fn mark_edited(&mut self, slot: NodeSlot) {
        if !self.has(slot, NodeFlags::EDITED) {
            self.bodies[slot].flags |= NodeFlags::EDITED;
            self.edited.push(slot);
        }
    }
}

/// The matrix of a skew in degrees.
#[cold]
pub(crate) fn shear(skew: Vec2) -> Mat2 {
    let slope = skew.map(|degrees| degrees.to_radians().tan());
    Mat2::from_cols_array(&[1.0, slope.y, slope.x, 1.0])
}

impl Body {
    #[inline]
    fn shown_opacity(&self) -> f32 {
        if self.flags.contains(NodeFlags::HIDDEN) { 0.0 } else { self.opacity }
    }

    /// A picture is faded as a whole, so its node is drawn in it at full strength.
    #[inline]
    fn drawn_opacity(&self) -> f32 {
        if self.flags.contains(NodeFlags::PICTURE) { 1.0 } else { self.shown_opacity() }
    }
}
