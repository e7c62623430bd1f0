//! A grid of boxes of about one size. It is quicker to build and to search than a tree, and follows
//! small moves.
//!
//! The world's cells wind round a table, row after row, so neither far-flung boxes nor far-apart
//! crowds make its cells coarse.

use glam::{IVec2, Vec2, Vec4};
use twinpipe_gfx::Rect;

use crate::slot::NodeSlot;

/// The size of cells is judged by this many boxes.
const SAMPLE: usize = 32;
/// How many cells wide a box may be.
const WIDEST: f32 = 3.0;

pub(super) struct BoxGrid {
    /// By the cell of their lowest corner, and then those that are in no cell.
    boxes: Vec<Rect>,
    slots: Vec<NodeSlot>,
    /// Where that corner was, for those that are in one.
    homes: Vec<Vec2>,
    /// Where each cell of the table begins, and where the last ends.
    starts: Vec<u32>,
    /// From a cell to the one above it.
    row_step: u32,
    cell_size: f32,
    /// The most that any box in a cell reaches below its home, and above it.
    reach: Rect,
    bounds: Rect,
}

/// Tells whether a box shares a point with an area, in one comparison.
#[inline]
pub(super) fn overlapping(area: Rect) -> impl Fn(Rect) -> bool + Copy {
    let signs = Vec4::new(1.0, 1.0, -1.0, -1.0);
    let limits = Vec4::new(area.max.x, area.max.y, area.min.x, area.min.y) * signs;
    move |rect| (bytemuck::cast::<Rect, Vec4>(rect) * signs).cmple(limits).all()
}

impl BoxGrid {
    /// Takes the boxes that suit it out of `entries`.
    pub fn new(entries: &mut Vec<(NodeSlot, Rect)>) -> Self {
        entries.retain(|(_, rect)| *rect != Rect::NOTHING);
        let cells = (2 * entries.len()).next_power_of_two();
        let mut grid = Self {
            boxes: Vec::new(),
            slots: Vec::new(),
            homes: Vec::new(),
            starts: vec![0; cells + 1],
            row_step: cells.isqrt() as u32 | 1,
            cell_size: usual_size(entries),
            reach: Rect::default(),
            bounds: Rect::NOTHING,
        };
        let widest = Vec2::splat(WIDEST * grid.cell_size);
        let large = entries.extract_if(.., |(_, rect)| !rect.size().cmple(widest).all()).collect();
        grid.fill(&std::mem::replace(entries, large));
        grid
    }

    /// A counting sort.
    fn fill(&mut self, entries: &[(NodeSlot, Rect)]) {
        let cell_of = |(_, rect): &(_, Rect)| self.index_of(self.cell_at(rect.min)) as u32;
        let cells: Vec<u32> = entries.iter().map(cell_of).collect();
        cells.iter().for_each(|cell| self.starts[*cell as usize] += 1);
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.boxes = vec![Rect::NOTHING; entries.len()];
        self.slots = vec![NodeSlot::NONE; entries.len()];
        for (&(slot, rect), cell) in entries.iter().zip(cells) {
            let place = &mut self.starts[cell as usize];
            *place -= 1;
            self.boxes[*place as usize] = rect;
            self.slots[*place as usize] = slot;
            self.reach.max = self.reach.max.max(rect.size());
            self.bounds = self.bounds.union(rect);
        }
        self.homes = self.boxes.iter().map(|rect| rect.min).collect();
    }

    #[inline]
    fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.cell_size).as_ivec2()
    }

    #[inline]
    fn index_of(&self, cell: IVec2) -> usize {
        let index = (cell.y as u32).wrapping_mul(self.row_step).wrapping_add(cell.x as u32);
        index as usize & (self.starts.len() - 2)
    }

    /// The box round all that it has held.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// By their places.
    pub fn slots(&self) -> &[NodeSlot] {
        &self.slots
    }

    /// How many are in no cell, and so are looked at by every search.
    pub fn stray_count(&self) -> usize {
        self.boxes.len() - self.homes.len()
    }

    /// Gives a slot another box, at the place that it had if it can, and returns its place.
    pub fn set(&mut self, place: u32, slot: NodeSlot, rect: Rect) -> u32 {
        self.bounds = self.bounds.union(rect);
        if self.slots.get(place as usize) == Some(&slot) {
            let allowed = Rect::new(0.0, 0.0, WIDEST * self.cell_size, WIDEST * self.cell_size);
            let reach =
                self.homes.get(place as usize).map_or(Rect::NOTHING, |home| rect.moved(-*home));
            if allowed.grown(self.cell_size).encloses(reach) {
                self.reach = self.reach.union(reach);
                self.boxes[place as usize] = rect;
                return place;
            }
        }
        self.boxes.push(rect);
        self.slots.push(slot);
        self.slots.len() as u32 - 1
    }

    /// Gives the place and the slot of each box that shares a point with an area.
    #[inline]
    pub fn search(&self, area: Rect, found: &mut impl FnMut(u32, NodeSlot)) {
        // Rounding must not carry a corner into the next cell.
        let slack = 1e-6 * (area.min.abs() + area.max.abs() + self.reach.size());
        let first = self.cell_at(area.min - self.reach.max - slack);
        let last = self.cell_at(area.max - self.reach.min + slack);
        let span = |from: i32, to: i32| (to.abs_diff(from) as usize).saturating_add(1);
        let (columns, rows) = (span(first.x, last.x), span(first.y, last.y));
        let cells = self.starts.len() - 1;
        let mut scan = |from: u32, to: u32| self.scan(from, to, area, found);
        // Rows that wind onto each other would give a box twice.
        if columns > self.row_step as usize || rows.saturating_mul(self.row_step as usize) > cells {
            return scan(0, self.boxes.len() as u32);
        }
        for y in first.y..=last.y {
            let start = self.index_of(IVec2::new(first.x, y));
            scan(self.starts[start], self.starts[cells.min(start + columns)]);
            if start + columns > cells {
                scan(0, self.starts[start + columns - cells]);
            }
        }
        scan(self.homes.len() as u32, self.boxes.len() as u32);
    }

    #[inline]
    fn scan(&self, from: u32, to: u32, area: Rect, found: &mut impl FnMut(u32, NodeSlot)) {
        let overlaps = overlapping(area);
        for (rect, place) in self.boxes[from as usize..to as usize].iter().zip(from..) {
            if overlaps(*rect) {
                found(place, self.slots[place as usize]);
            }
        }
    }
}

/// A length that about three boxes in four are no larger than.
fn usual_size(entries: &[(NodeSlot, Rect)]) -> f32 {
    let sample = entries.iter().step_by(1 + entries.len() / SAMPLE);
    let sizes = sample.map(|(_, rect)| rect.size().max_element());
    let mut sizes: Vec<f32> = sizes.filter(|size| (1e-3..1e30).contains(size)).collect();
    sizes.sort_unstable_by(f32::total_cmp);
    sizes.get(sizes.len() * 3 / 4).copied().unwrap_or(1.0)
}
