//! When quads are drawn: a list of their indices, in pages so that an edit touches one.

use std::ops::Range;

use smallvec::SmallVec;

use super::paints::PaintIndex;
use super::table::{Column, Table, grow_to};
use super::{QuadIndex, QuadSpan, Quads};
use crate::index_types;

/// Mirrored in `records.wgsl`.
pub(super) const PAGE_LEN: usize = 256;
/// Neighbours become one page once they hold no more than this together. It leaves some room, so
/// that the next insertion does not part them again.
const MERGED_LEN: usize = PAGE_LEN * 7 / 8;
const UNLISTED: u32 = u32::MAX;

index_types! {
    #[derive(bytemuck::Pod, bytemuck::Zeroable)]
    pub(super) struct PageIndex;
}

impl PageIndex {
    #[inline]
    fn items(self, offsets: Range<usize>) -> Range<usize> {
        let first = self.index() * PAGE_LEN;
        first + offsets.start..first + offsets.end
    }
}

#[derive(Default)]
pub(super) struct Page {
    /// How much of it has been written, holes included.
    pub len: u16,
    live: u16,
    is_edited: bool,
    /// Where a draw may have to end or take another texture: each marker, each change of material
    /// or blend, and each first use of a texture after one of those.
    pub paint_changes: SmallVec<[(u8, PaintIndex); 2]>,
}

/// A place between two quads of a list. Any edit outdates it.
#[derive(Clone, Copy)]
pub struct ListPosition {
    rank: usize,
    offset: usize,
}

/// What [`QuadList::seek`] finds.
pub struct Gap {
    /// Where it is.
    pub position: ListPosition,
    /// The quad that follows it.
    pub next: Option<QuadIndex>,
}

/// Quads in draw order, each at most once. A removal leaves a hole, which the GPU passes over.
#[derive(Default)]
pub struct QuadList {
    items: Table<QuadIndex>,
    /// The pages in order, and the GPU's copy of that.
    pub(super) order: Vec<PageIndex>,
    directory: Table<PageIndex>,
    pages: Vec<Page>,
    free_pages: Vec<PageIndex>,
    /// By quad, its index in `items` if it is listed, and else where it last was.
    places: Vec<u32>,
    len: usize,
    is_edited: bool,
    has_empty_pages: bool,
    revision: u64,
}

impl QuadList {
    /// How many quads it holds, markers included.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Rises with each frame in which it is edited.
    pub fn revision(&self) -> u64 {
        self.revision + u64::from(self.is_edited)
    }

    /// Whether it holds a quad.
    #[inline]
    pub fn contains(&self, quad: QuadIndex) -> bool {
        self.place_of(quad).is_some()
    }

    #[inline]
    fn place_of(&self, quad: QuadIndex) -> Option<usize> {
        let place = *self.places.get(quad.index())? as usize;
        (self.items.get(place) == Some(&quad)).then_some(place)
    }

    /// About `count` of its quads from all over it. Each `turn` gives others.
    pub fn sample(&self, count: usize, turn: usize) -> impl Iterator<Item = QuadIndex> {
        (0..count.min(self.len)).filter_map(move |index| {
            let golden = ((turn % 4096 * count + index) as f64 * 0.618_033_988_749_895).fract();
            let along = golden * self.order.len() as f64;
            let page = *self.order.get(along as usize)?;
            self.live(page, (along.fract() * f64::from(self.page(page).len)) as usize).next()
        })
    }

    #[inline]
    pub(super) fn page(&self, page: PageIndex) -> &Page {
        &self.pages[page]
    }

    #[inline]
    pub(super) fn items_of(&self, page: PageIndex) -> &[QuadIndex] {
        &self.items[page.items(0..self.page(page).len.into())]
    }

    #[inline]
    pub(super) fn live(&self, page: PageIndex, from: usize) -> impl Iterator<Item = QuadIndex> {
        self.items_of(page)[from..].iter().copied().filter(|quad| *quad != QuadIndex::BLANK)
    }

    #[inline]
    fn edit_page(&mut self, page: PageIndex) -> &mut Page {
        self.is_edited = true;
        let page = &mut self.pages[page];
        page.is_edited = true;
        page
    }

    /// Takes out a quad, if it holds it.
    #[inline]
    pub fn remove(&mut self, quad: QuadIndex) {
        let Some(place) = self.place_of(quad) else { return };
        self.items.edit(place..place + 1)[0] = QuadIndex::BLANK;
        self.len -= 1;
        self.is_edited = true;
        let page = &mut self.pages[place / PAGE_LEN];
        // What is left of a page of one paint has that paint.
        page.is_edited |=
            !matches!(page.paint_changes[..], [(_, paint)] if paint.marker().is_none());
        page.live -= 1;
        self.has_empty_pages |= page.live == 0;
    }

    /// Replaces all its quads.
    pub fn assign(&mut self, quads: &[QuadIndex]) {
        while let Some(page) = self.order.pop() {
            self.truncate(page, 0);
            self.free_pages.push(page);
        }
        self.insert(ListPosition { rank: 0, offset: 0 }, quads.iter().copied());
    }

    /// Follows an owner whose quads were written again, if it holds the old ones.
    pub fn replace(&mut self, old: QuadSpan, new: QuadSpan, is_repainted: bool) {
        let Some(last) = old.quads().next_back().filter(|last| self.contains(*last)) else {
            return;
        };
        let is_in_place = old.range().start == new.range().start;
        let kept = if is_in_place { old.len().min(new.len()) } else { 0 };
        if is_repainted {
            new.quads().take(kept).for_each(|quad| self.note_repainted(quad));
        }
        if new.len() > kept {
            let place = self.places[last] as usize;
            let page = PageIndex::from_index(place / PAGE_LEN);
            self.insert_in(page, place % PAGE_LEN + 1, new.quads().skip(kept));
        }
        old.quads().skip(kept).for_each(|quad| self.remove(quad));
    }

    /// Notes that a quad has another paint, if it holds it.
    pub fn note_repainted(&mut self, quad: QuadIndex) {
        if self.contains(quad) {
            self.edit_page(PageIndex(self.places[quad] / PAGE_LEN as u32));
        }
    }

    /// The gap after the last quad that `comes_before` holds for.
    /// It must hold for all quads up to some point, and for none after.
    pub fn seek(&mut self, mut comes_before: impl FnMut(QuadIndex) -> bool) -> Gap {
        if self.has_empty_pages {
            self.merge_pages();
        }
        let first_of = |page: &PageIndex| self.live(*page, 0).next();
        let after =
            self.order.partition_point(|page| first_of(page).is_some_and(&mut comes_before));
        let next_page = self.order.get(after).and_then(first_of);
        let Some(rank) = after.checked_sub(1) else {
            return Gap { position: ListPosition { rank: 0, offset: 0 }, next: next_page };
        };
        // A hole counts as the quad that follows it.
        let page = self.order[rank];
        let mut offset = 0;
        let mut end = usize::from(self.page(page).len);
        while offset < end {
            let middle = offset.midpoint(end);
            if self.live(page, middle).next().is_some_and(&mut comes_before) {
                offset = middle + 1;
            } else {
                end = middle;
            }
        }
        let next = self.live(page, offset).next().or(next_page);
        Gap { position: ListPosition { rank, offset }, next }
    }

    /// Puts quads that it does not hold into a gap.
    pub fn insert(&mut self, at: ListPosition, quads: impl ExactSizeIterator<Item = QuadIndex>) {
        if self.order.is_empty() {
            let page = self.new_page();
            self.order.push(page);
        }
        self.insert_in(self.order[at.rank], at.offset, quads);
    }

    fn insert_in(
        &mut self,
        page: PageIndex,
        mut offset: usize,
        quads: impl ExactSizeIterator<Item = QuadIndex>,
    ) {
        type Moved = SmallVec<[QuadIndex; PAGE_LEN]>;
        let tail: Moved = self.live(page, offset).collect();
        let head_len = usize::from(self.page(page).live) - tail.len();
        let mut head = Moved::new();
        if head_len < offset && offset + quads.len() + tail.len() > PAGE_LEN {
            head.extend(self.live(page, 0).take(head_len));
            offset = 0;
        }
        self.truncate(page, offset);
        let mut added = Vec::new();
        self.append(page, &mut added, head.iter().copied());
        self.append(page, &mut added, quads);
        self.append(page, &mut added, tail.iter().copied());
        if !added.is_empty() {
            let rank = self.order.iter().rposition(|other| *other == page).map_or(0, |at| at + 1);
            self.order.splice(rank..rank, added);
        }
    }

    fn truncate(&mut self, page: PageIndex, len: usize) {
        let cut = page.items(len..self.page(page).len.into());
        let items = self.items.edit(cut);
        let removed: u16 = items.iter().map(|item| u16::from(*item != QuadIndex::BLANK)).sum();
        items.fill(QuadIndex::BLANK);
        self.len -= usize::from(removed);
        let page = self.edit_page(page);
        page.len = len as u16;
        page.live -= removed;
    }

    /// Fills the last of the `added` pages, or else `first`, and adds more as needed.
    fn append(
        &mut self,
        first: PageIndex,
        added: &mut Vec<PageIndex>,
        mut quads: impl ExactSizeIterator<Item = QuadIndex>,
    ) {
        while quads.len() > 0 {
            let page = added.last().copied().unwrap_or(first);
            let offset = usize::from(self.page(page).len);
            let count = quads.len().min(PAGE_LEN - offset);
            if count == 0 {
                added.push(self.new_page());
                continue;
            }
            let range = page.items(offset..offset + count);
            for ((item, place), quad) in
                self.items.edit(range.clone()).iter_mut().zip(range).zip(&mut quads)
            {
                *item = quad;
                grow_to(&mut self.places, quad.index() + 1, UNLISTED);
                self.places[quad] = place as u32;
            }
            self.len += count;
            let page = self.edit_page(page);
            page.len += count as u16;
            page.live += count as u16;
        }
    }

    fn new_page(&mut self) -> PageIndex {
        self.free_pages.pop().unwrap_or_else(|| {
            self.pages.push(Page::default());
            self.items.grow_to(self.pages.len() * PAGE_LEN);
            PageIndex(self.pages.len() as u32 - 1)
        })
    }

    /// Drops empty pages, and joins thin ones, so that holes stay few.
    fn merge_pages(&mut self) {
        self.has_empty_pages = false;
        let mut order = std::mem::take(&mut self.order);
        let mut previous: Option<PageIndex> = None;
        order.retain(|&page| {
            let live = usize::from(self.page(page).live);
            let fits = |into: &PageIndex| usize::from(self.page(*into).live) + live <= MERGED_LEN;
            let into = previous.filter(fits);
            if live > 0 && into.is_none() {
                previous = Some(page);
                return true;
            }
            let moved: SmallVec<[QuadIndex; PAGE_LEN]> = self.live(page, 0).collect();
            self.truncate(page, 0);
            self.free_pages.push(page);
            if let Some(into) = into.filter(|_| live > 0) {
                self.insert_in(into, self.page(into).len.into(), moved.iter().copied());
            }
            false
        });
        self.order = order;
    }

    /// Ends a frame's edits. It must come before the list is split into draws or uploaded.
    pub fn finish(&mut self, quads: &Quads) {
        if !self.is_edited {
            return;
        }
        self.merge_pages();
        self.directory.grow_to(self.order.len());
        self.directory.set_all(0, self.order.iter().copied());
        for rank in 0..self.order.len() {
            let page = self.order[rank];
            if self.page(page).is_edited {
                let mut changes = std::mem::take(&mut self.edit_page(page).paint_changes);
                find_paint_changes(self.items_of(page), quads, &mut changes);
                let page = self.edit_page(page);
                page.paint_changes = changes;
                page.is_edited = false;
            }
        }
        self.revision += 1;
        self.is_edited = false;
    }

    pub(super) fn columns(&mut self) -> [Column<'_>; 2] {
        [self.directory.column(), self.items.column()]
    }

    /// Where those begin in the data texture.
    pub(super) fn starts(&self) -> [u32; 2] {
        [self.directory.start(), self.items.start()]
    }
}

/// Fills in [`Page::paint_changes`].
fn find_paint_changes(
    items: &[QuadIndex],
    quads: &Quads,
    changes: &mut SmallVec<[(u8, PaintIndex); 2]>,
) {
    changes.clear();
    let mut previous = PaintIndex::NONE;
    // The first of the changes since the last one that may end a draw.
    let mut stretch = 0;
    for (offset, quad) in items.iter().enumerate() {
        let paint = quads.paint_of(*quad);
        if paint == previous || paint == PaintIndex::NONE {
            continue;
        }
        previous = if paint.marker().is_some() { PaintIndex::NONE } else { paint };
        if changes[stretch..].iter().any(|(_, seen)| *seen == paint) {
            continue;
        }
        if paint.marker().is_some() {
            stretch = changes.len() + 1;
        } else if let Some((_, first)) = changes.get(stretch)
            && !quads.paints.get(*first).always_joins(quads.paints.get(paint))
        {
            stretch = changes.len();
        }
        changes.push((offset as u8, paint));
    }
}
