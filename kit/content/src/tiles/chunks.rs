//! Sparse storage that copies share until one of them writes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;

use super::Tile;

/// The slots along each side of a chunk. A band is one row of chunks.
pub(super) const SIDE: i32 = 16;

/// The slots from `min` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Area {
    pub min: IVec2,
    pub end: IVec2,
}

impl Area {
    pub fn size(self) -> IVec2 {
        (self.end - self.min).max(IVec2::ZERO)
    }

    pub fn count(self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    pub fn is_empty(self) -> bool {
        self.count() == 0
    }

    pub fn holds(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    /// All empty intersections are equal.
    pub fn intersection(self, other: Self) -> Self {
        let both = Self { min: self.min.max(other.min), end: self.end.min(other.end) };
        if both.is_empty() { Self::default() } else { both }
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        match self.is_empty() {
            true => other,
            false => Self { min: self.min.min(other.min), end: self.end.max(other.end) },
        }
    }

    /// The bands that it touches.
    pub fn bands(self) -> Range<i32> {
        band_of(self.min.y)..band_of(self.end.y + SIDE - 1)
    }

    /// Its slots, line by line. `backwards` reverses the columns and the lines.
    #[inline]
    pub fn slots(self, backwards: [bool; 2]) -> impl Iterator<Item = IVec2> {
        let columns = move || directed(self.min.x..self.end.x, backwards[0]);
        let lines = directed(self.min.y..self.end.y, backwards[1]);
        lines.flat_map(move |y| columns().map(move |x| IVec2::new(x, y)))
    }

    /// Its share of one band.
    pub fn in_band(self, band: i32) -> Self {
        let (min, end) = (self.min.with_y(band * SIDE), self.end.with_y((band + 1) * SIDE));
        self.intersection(Self { min, end })
    }
}

pub(super) fn band_of(line: i32) -> i32 {
    line.div_euclid(SIDE)
}

/// A band and then a place along it, so that chunks sort in the order of painting.
type Key = (i32, i32);

/// A slot's chunk, and its place in that.
struct Location {
    key: Key,
    line: usize,
    column: usize,
}

fn locate(slot: IVec2) -> Location {
    let chunk = slot.div_euclid(IVec2::splat(SIDE));
    let within = slot & (SIDE - 1);
    Location { key: (chunk.y, chunk.x), line: within.y as usize, column: within.x as usize }
}

#[derive(Clone, Default, PartialEq)]
struct Chunk {
    lines: [[Tile; SIDE as usize]; SIDE as usize],
    /// For each line, a bit for each slot that holds a tile. The others hold the default.
    filled: [u16; SIDE as usize],
}

impl Chunk {
    #[inline]
    fn get(&self, line: usize, column: usize) -> Option<Tile> {
        (self.filled[line] >> column & 1 == 1).then(|| self.lines[line][column])
    }

    fn count(&self) -> usize {
        self.filled.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    fn tiles(&self, (band, along): Key) -> impl Iterator<Item = (IVec2, Tile)> {
        (0..SIDE * SIDE).filter_map(move |index| {
            let within = IVec2::new(index % SIDE, index / SIDE);
            let tile = self.get(within.y as usize, within.x as usize)?;
            Some((IVec2::new(along, band) * SIDE + within, tile))
        })
    }
}

/// Tiles by slot. No chunk is empty.
#[derive(Clone, Default)]
pub(super) struct Chunks {
    chunks: Arc<BTreeMap<Key, Arc<Chunk>>>,
    /// Round every slot that has ever held a tile.
    used: Area,
}

impl Chunks {
    pub fn used(&self) -> Area {
        self.used
    }

    pub fn get(&self, slot: IVec2) -> Option<Tile> {
        let Location { key, line, column } = locate(slot);
        self.chunks.get(&key)?.get(line, column)
    }

    pub fn set(&mut self, slot: IVec2, tile: Option<Tile>) {
        let Location { key, line, column } = locate(slot);
        let chunks = Arc::make_mut(&mut self.chunks);
        let chunk = Arc::make_mut(chunks.entry(key).or_default());
        chunk.lines[line][column] = tile.unwrap_or_default();
        if tile.is_some() {
            chunk.filled[line] |= 1 << column;
            self.used = self.used.union(Area { min: slot, end: slot + 1 });
        } else {
            chunk.filled[line] &= !(1 << column);
            if chunk.count() == 0 {
                chunks.remove(&key);
            }
        }
    }

    /// Whether one is a copy of the other, and neither has been written since.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.chunks, &other.chunks)
    }

    pub fn count(&self) -> usize {
        self.chunks.values().map(|chunk| chunk.count()).sum()
    }

    /// Every tile, but for those in chunks that `other` shares.
    pub fn tiles_apart_from(&self, other: Option<&Self>) -> impl Iterator<Item = (IVec2, Tile)> {
        let is_own = move |(key, chunk): &(&Key, &Arc<Chunk>)| {
            let twin = other.and_then(|other| other.chunks.get(key));
            !twin.is_some_and(|twin| Arc::ptr_eq(twin, chunk))
        };
        self.chunks.iter().filter(is_own).flat_map(|(key, chunk)| chunk.tiles(*key))
    }

    fn along(
        &self,
        band: i32,
        area: Area,
    ) -> impl DoubleEndedIterator<Item = (&Key, &Arc<Chunk>)> + Clone {
        self.chunks.range((band, band_of(area.min.x))..(band, band_of(area.end.x + SIDE - 1)))
    }

    /// How many tiles lie in an area, or somewhat more.
    pub fn count_in(&self, area: Area) -> u64 {
        let chunks = area.bands().flat_map(|band| self.along(band, area));
        area.count().min(chunks.map(|(_, chunk)| chunk.count() as u64).sum())
    }

    /// Visits the tiles of an area that lies within one band, line by line. `backwards` reverses
    /// the columns and the lines.
    #[inline]
    pub fn visit(&self, area: Area, backwards: [bool; 2], mut visit: impl FnMut(IVec2, Tile)) {
        let chunks = self.along(band_of(area.min.y), area);
        for y in directed(area.min.y..area.end.y, backwards[1]) {
            for ((_, along), chunk) in directed(chunks.clone(), backwards[0]) {
                let first = along * SIDE;
                let line = (y & (SIDE - 1)) as usize;
                let columns = first.max(area.min.x)..area.end.x.min(first + SIDE);
                for x in directed(columns, backwards[0]) {
                    if let Some(tile) = chunk.get(line, (x - first) as usize) {
                        visit(IVec2::new(x, y), tile);
                    }
                }
            }
        }
    }
}

impl PartialEq for Chunks {
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other) || self.chunks == other.chunks
    }
}

#[inline]
pub(super) fn directed<I: DoubleEndedIterator>(
    mut items: I,
    backwards: bool,
) -> impl Iterator<Item = I::Item> {
    std::iter::from_fn(move || if backwards { items.next_back() } else { items.next() })
}
