//! A packed R-tree that is built once and never edited.

use twinpipe_gfx::Rect;

use crate::slot::NodeSlot;
use crate::tree::float_key;

const FANOUT: usize = 8;

pub(super) struct BoxTree {
    slots: Vec<NodeSlot>,
    /// The boxes of `slots`, then a box round each `FANOUT` of those, and so on up to one.
    levels: Vec<Vec<Rect>>,
}

impl BoxTree {
    /// Sorts the boxes into upright strips, and each strip from the bottom up. Only their ranks
    /// matter, so a few far-flung ones do no harm.
    pub fn new(mut entries: Vec<(NodeSlot, Rect)>) -> Self {
        radsort::sort_by_cached_key(&mut entries, |(_, rect)| float_key(rect.center().x));
        let strip = (entries.len() / FANOUT).isqrt().max(1) * FANOUT;
        for strip in entries.chunks_mut(strip) {
            radsort::sort_by_cached_key(strip, |(_, rect)| float_key(rect.center().y));
        }
        let (slots, boxes): (Vec<NodeSlot>, Vec<Rect>) = entries.into_iter().unzip();
        let round = |boxes: &[Rect]| boxes.iter().copied().fold(Rect::NOTHING, Rect::union);
        let above = |level: &Vec<Rect>| {
            (level.len() > 1).then(|| level.chunks(FANOUT).map(round).collect())
        };
        Self { slots, levels: std::iter::successors(Some(boxes), above).collect() }
    }

    /// The box round all.
    pub fn bounds(&self) -> Rect {
        self.levels.last().and_then(|top| top.first()).copied().unwrap_or(Rect::NOTHING)
    }

    /// Gives the slot of each box that `wanted` holds for. It must hold for any box round one.
    #[inline]
    pub fn search(&self, wanted: &impl Fn(Rect) -> bool, found: &mut impl FnMut(NodeSlot)) {
        self.search_level(self.levels.len() - 1, 0, wanted, found);
    }

    fn search_level(
        &self,
        level: usize,
        first: usize,
        wanted: &impl Fn(Rect) -> bool,
        found: &mut impl FnMut(NodeSlot),
    ) {
        let boxes = self.levels[level][first..].iter().take(FANOUT);
        let mut hits = boxes.rev().fold(0u32, |hits, rect| hits << 1 | u32::from(wanted(*rect)));
        while hits != 0 {
            let index = first + hits.trailing_zeros() as usize;
            hits &= hits - 1;
            match level {
                0 => found(self.slots[index]),
                _ => self.search_level(level - 1, index * FANOUT, wanted, found),
            }
        }
    }
}
