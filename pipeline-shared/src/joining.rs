//! Lets things join an earlier draw of their kind where nothing in between overlaps them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};
use smallvec::SmallVec;
use twinpipe_gfx::{Rect, index_types};

/// Things that pile up take a test for each pair. Past this many each, joining is given up.
const TESTS_AN_ITEM: usize = 128;
/// Something that covers more cells than this is kept out of the grid.
const MOST_CELLS: f64 = 32.0;

index_types! {
    /// An item's place in the row that a [`Joiner`] was given.
    pub struct ItemIndex;
}

/// Gives each of a row of items a draw. Drawing the draws in order, and the items of each in order,
/// keeps every two that overlap in the order that they had.
#[derive(Default)]
pub struct Joiner {
    items: Vec<Item>,
    /// For each kind, its draws in order.
    draws: Vec<SmallVec<[u32; 4]>>,
    draw_count: u32,
    /// Items by the cells that they touch. Many cells share each bucket.
    buckets: Vec<SmallVec<[ItemIndex; 4]>>,
    cell: Vec2,
    /// The items that are not in the grid, in order.
    large: Vec<ItemIndex>,
    tests_left: usize,
    outdated: BinaryHeap<Reverse<ItemIndex>>,
}

#[derive(Clone, Copy)]
struct Item {
    bounds: Rect,
    kind: u32,
    draw: u32,
}

impl Joiner {
    /// Starts over with some items: the kind of each, which is a small number, and its bounds.
    /// Returns `false` if they overlap too much for this to pay.
    pub fn join(&mut self, items: impl Iterator<Item = (u32, Rect)>) -> bool {
        self.items.clear();
        self.items.extend(items.map(|(kind, bounds)| Item { bounds, kind, draw: 0 }));
        self.draws.clear();
        self.draw_count = 0;
        self.large.clear();
        self.buckets.clear();
        self.buckets.resize((2 * self.items.len()).next_power_of_two(), SmallVec::new());
        self.cell = 1.5 * self.typical_size();
        self.tests_left = TESTS_AN_ITEM * self.items.len();
        (0..self.items.len() as u32).map(ItemIndex).all(|index| {
            self.items[index].draw = self.first_draw_for(index);
            self.add_to_grid(index);
            self.tests_left > 0
        })
    }

    /// Gives an item other bounds. [`settle`](Self::settle) must follow.
    pub fn set_bounds(&mut self, index: ItemIndex, bounds: Rect) {
        self.outdate_after(index);
        match self.buckets_of(self.items[index].bounds) {
            Some(buckets) => {
                buckets.for_each(|at| self.buckets[at].retain(|other| *other != index))
            }
            None => self.large.retain(|other| *other != index),
        }
        self.items[index].bounds = bounds;
        self.add_to_grid(index);
        self.outdate_after(index);
        self.outdated.push(Reverse(index));
    }

    /// Finds the draws of the items that moved, and of those that this affects. Returns whether any
    /// has another draw, or `None` if they overlap too much by now.
    pub fn settle(&mut self) -> Option<bool> {
        self.tests_left = TESTS_AN_ITEM * self.items.len();
        let mut has_changed = false;
        while let Some(Reverse(index)) = self.outdated.pop() {
            if self.tests_left == 0 || self.outdated.peek() == Some(&Reverse(index)) {
                continue;
            }
            let draw = self.first_draw_for(index);
            if std::mem::replace(&mut self.items[index].draw, draw) != draw {
                has_changed = true;
                self.outdate_after(index);
            }
        }
        (self.tests_left > 0).then_some(has_changed)
    }

    /// Replaces `order` with the items' indices, draw by draw.
    pub fn sort(&self, order: &mut Vec<ItemIndex>) {
        order.clear();
        order.extend((0..self.items.len() as u32).map(ItemIndex));
        let draw = |index: &ItemIndex| self.items[*index].draw;
        match self.draw_count {
            ..=256 => radsort::sort_by_key(order, |index| draw(index) as u8),
            _ => radsort::sort_by_key(order, draw),
        }
    }

    /// The median of a sample.
    fn typical_size(&self) -> Vec2 {
        let sample = self.items.iter().step_by((self.items.len() / 64) | 1);
        let sizes = sample.map(|item| item.bounds.size());
        let sizes = sizes.filter(|size| size.is_finite() && size.min_element() > 0.0);
        let mut sizes: Vec<Vec2> = sizes.collect();
        Vec2::from_array([0, 1].map(|axis| {
            sizes.sort_unstable_by(|a, b| a[axis].total_cmp(&b[axis]));
            sizes.get(sizes.len() / 2).map_or(1.0, |size| size[axis])
        }))
    }

    /// `None` for bounds that are too large for the grid.
    #[inline]
    fn buckets_of(&self, bounds: Rect) -> Option<impl Iterator<Item = usize> + use<>> {
        let [min, max] =
            [bounds.min, bounds.max].map(|corner| (corner / self.cell).floor().as_ivec2());
        let across = (max.as_dvec2() - min.as_dvec2() + 1.0).max(glam::DVec2::ZERO);
        let last = self.buckets.len() - 1;
        let bucket = move |cell: IVec2| {
            cell.x.wrapping_add(cell.y.wrapping_mul(0x2545_f491)) as usize & last
        };
        let cells =
            (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
        (across.element_product() <= MOST_CELLS).then(|| cells.map(bucket))
    }

    fn add_to_grid(&mut self, index: ItemIndex) {
        match self.buckets_of(self.items[index].bounds) {
            Some(buckets) => buckets.for_each(|at| self.buckets[at].push(index)),
            None => self.large.insert(self.large.partition_point(|other| *other < index), index),
        }
    }

    /// Gives the items on one side of an item that overlap it, and returns how many it tested. It
    /// may leave out those beyond an unbounded one, which overlaps them all.
    #[inline]
    fn each_overlap(
        &self,
        index: ItemIndex,
        is_after: bool,
        mut visit: impl FnMut(ItemIndex),
    ) -> usize {
        let bounds = self.items[index].bounds;
        let mut tests = 0;
        // Says whether to go on.
        let mut test = |other: ItemIndex| {
            let others = self.items[other].bounds;
            tests += 1;
            if other != index && (other > index) == is_after && others.overlaps(bounds) {
                visit(other);
            }
            others != Rect::EVERYTHING
        };
        match self.buckets_of(bounds) {
            Some(buckets) => {
                buckets.for_each(|at| self.buckets[at].iter().for_each(|other| _ = test(*other)));
                let (before, after) =
                    self.large.split_at(self.large.partition_point(|at| *at < index));
                if is_after {
                    after.iter().copied().all(test)
                } else {
                    before.iter().copied().rev().all(test)
                }
            }
            None if is_after => (index.0 + 1..self.items.len() as u32).map(ItemIndex).all(test),
            None => (0..index.0).rev().map(ItemIndex).all(test),
        };
        tests
    }

    fn first_draw_for(&mut self, index: ItemIndex) -> u32 {
        let mut earliest = 0;
        let tests = self.each_overlap(index, false, |other| {
            earliest = earliest.max(self.items[other].draw);
        });
        self.tests_left = self.tests_left.saturating_sub(tests);
        let kind = self.items[index].kind as usize;
        if kind >= self.draws.len() {
            self.draws.resize(kind + 1, SmallVec::new());
        }
        let draws = &mut self.draws[kind];
        let found = draws.partition_point(|draw| *draw < earliest);
        if found == draws.len() {
            draws.push(self.draw_count);
            self.draw_count += 1;
        }
        draws[found]
    }

    fn outdate_after(&mut self, index: ItemIndex) {
        let mut outdated = std::mem::take(&mut self.outdated);
        let tests = self.each_overlap(index, true, |other| outdated.push(Reverse(other)));
        self.tests_left = self.tests_left.saturating_sub(tests);
        self.outdated = outdated;
    }
}
