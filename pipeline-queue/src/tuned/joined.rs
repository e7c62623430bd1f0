//! Where a list has many small draws, a second list has each command in the earliest draw of its
//! material that it can join.

use std::ops::Range;

use rustc_hash::FxHashMap;
use twinpipe_core::pipeline::{NodeSlot, Tree, View, transform_bounds};
use twinpipe_gfx::Rect;
use twinpipe_gfx::records::{DrawKey, QuadIndex, QuadList, Segment};
use twinpipe_shared::{ItemIndex, Joiner, ListSlice, Replacement, Retained};

use super::world::World;

/// A draw costs about as much as joining this many quads.
const DRAW_COST: usize = 24;
/// A draw at either end with more quads than this is left as it is.
const LARGE_DRAW: usize = 256;
/// Where joining saved nothing, it waits for up to this many frames before it is tried again.
const LONGEST_COOLDOWN: u32 = 64;

/// What bounds and materials are read from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub tree: &'a Tree,
    pub retained: &'a Retained,
    pub world: &'a World,
}

/// Consecutive quads of one node with one material, or a marker.
struct JoinItem {
    slot: NodeSlot,
    key: Option<DrawKey>,
    quads: Range<u32>,
}

#[derive(Default)]
pub(super) struct Joined {
    /// The revision of the camera's own list that this was made from.
    revision: u64,
    /// The segments that it replaces; `None` while it is of no use.
    replaced: Option<Range<usize>>,
    /// How far soft edges were taken to reach, in the world.
    fringe: f32,
    cooldown: u32,
    next_cooldown: u32,
    items: Vec<JoinItem>,
    quads: Vec<QuadIndex>,
    kinds: FxHashMap<Option<DrawKey>, u32>,
    joiner: Joiner,
    item_order: Vec<ItemIndex>,
    order: Vec<QuadIndex>,
    list: Option<QuadList>,
    segments: Vec<Segment>,
}

impl Joined {
    pub fn list(&mut self) -> Option<&mut QuadList> {
        self.list.as_mut()
    }

    pub fn replacement(&self) -> Option<Replacement<'_>> {
        let slice = ListSlice { list: self.list.as_ref()?, segments: &self.segments };
        Some(Replacement { replaced: self.replaced.clone()?, slice })
    }

    /// Follows a view's list, and returns how many commands that took.
    pub fn update(
        &mut self,
        source: Source,
        index: usize,
        view: &View,
        has_changed: impl Fn(NodeSlot) -> bool,
    ) -> usize {
        let revision = source.retained.revision(index);
        let is_current = std::mem::replace(&mut self.revision, revision) == revision;
        if self.cooldown > 0 {
            self.cooldown -= 1;
            self.revision = 0;
            return 0;
        }
        if is_current && self.replaced.is_none() {
            return 0;
        }
        if is_current
            && view.pixel_size() <= self.fringe
            && let Some(moved) = self.follow(source, has_changed)
        {
            return moved;
        }
        let slice = source.retained.slice(index);
        self.replaced = range_to_join(slice.segments);
        let Some(replaced) = self.replaced.clone() else { return 0 };
        self.fringe = 1.25 * view.pixel_size();
        let is_joined =
            self.join(source, ListSlice { segments: &slice.segments[replaced.clone()], ..slice });
        if is_joined && self.segments.len() < replaced.len() {
            self.next_cooldown = 0;
        } else {
            self.replaced = None;
            self.cooldown = self.next_cooldown;
            self.next_cooldown = (2 * self.next_cooldown + 1).min(LONGEST_COOLDOWN);
        }
        self.items.len()
    }

    /// Returns how many commands moved, or `None` if it must start over.
    fn follow(&mut self, source: Source, has_changed: impl Fn(NodeSlot) -> bool) -> Option<usize> {
        self.item_order.clear();
        let changed = self.items.iter().zip(0..).filter(|(item, _)| has_changed(item.slot));
        self.item_order.extend(changed.map(|(_, index)| ItemIndex::new(index)));
        let moved = self.item_order.len();
        if moved > self.items.len() / 8 {
            return None;
        }
        for &index in &self.item_order {
            self.joiner.set_bounds(index, bounds(source, &self.items[index], self.fringe));
        }
        if self.joiner.settle()? {
            self.write_list(source);
        }
        Some(moved)
    }

    fn join(&mut self, source: Source, slice: ListSlice) -> bool {
        self.items.clear();
        self.quads.clear();
        let quads = source.retained.quads();
        for segment in slice.segments {
            match segment {
                Segment::Marker(quad, _) => {
                    self.add(*quad, NodeSlot::of_owner(quads.owner(*quad)), None)
                }
                Segment::Quads(batch) => {
                    let key = quads.draw_key(batch.first);
                    let drawn =
                        slice.list.quads_of(batch).filter(|quad| quads.marker(*quad).is_none());
                    drawn.for_each(|quad| {
                        self.add(quad, NodeSlot::of_owner(quads.owner(quad)), key)
                    });
                }
            }
        }
        self.kinds.clear();
        let to_join = self.items.iter().map(|item| {
            let next = self.kinds.len() as u32;
            (*self.kinds.entry(item.key).or_insert(next), bounds(source, item, self.fringe))
        });
        let is_joined = self.joiner.join(to_join);
        if is_joined {
            self.write_list(source);
        }
        is_joined
    }

    #[inline]
    fn add(&mut self, quad: QuadIndex, slot: NodeSlot, key: Option<DrawKey>) {
        let index = self.quads.len() as u32;
        self.quads.push(quad);
        match self.items.last_mut() {
            Some(item) if (item.slot, item.key) == (slot, key) => item.quads.end += 1,
            _ => self.items.push(JoinItem { slot, key, quads: index..index + 1 }),
        }
    }

    fn write_list(&mut self, source: Source) {
        self.joiner.sort(&mut self.item_order);
        self.order.clear();
        for index in &self.item_order {
            let Range { start, end } = self.items[*index].quads;
            self.order.extend(&self.quads[start as usize..end as usize]);
        }
        let list = self.list.get_or_insert_default();
        list.assign(&self.order);
        list.finish(source.retained.quads());
        list.split(source.retained.quads(), |_, _| true, &mut self.segments);
    }
}

/// The segments between any large draws at the ends, if they are small enough for joining to pay.
fn range_to_join(segments: &[Segment]) -> Option<Range<usize>> {
    let size = |segment: &Segment| match segment {
        Segment::Quads(batch) => batch.most_quads(),
        Segment::Marker(..) => 1,
    };
    let first = segments.iter().position(|segment| size(segment) <= LARGE_DRAW)?;
    let last = segments.iter().rposition(|segment| size(segment) <= LARGE_DRAW)?;
    let between = &segments[first..=last];
    let is_break =
        |segment: &&Segment| matches!(segment, Segment::Quads(batch) if batch.reason.is_some());
    let breaks = between.iter().filter(is_break).count();
    let quads: usize = between.iter().map(size).sum();
    (breaks >= 2 && quads <= LARGE_DRAW + DRAW_COST * breaks).then_some(first..last + 1)
}

/// Nothing passes a marker, or anything outside the world's plane.
#[inline]
fn bounds(source: Source, item: &JoinItem, fringe: f32) -> Rect {
    let Source { tree, retained, world } = source;
    if item.key.is_none() || retained.is_in_plane(item.slot) {
        return Rect::EVERYTHING;
    }
    let reach = tree.drawable(item.slot).reach(tree.bounds(item.slot));
    let reach = transform_bounds(reach, &world.transform(item.slot));
    let has_hard_edges = tree.single_quad(item.slot).is_some();
    let soft = if has_hard_edges { reach } else { reach.grown(fringe) };
    if soft.size().is_finite() { soft } else { Rect::EVERYTHING }
}
