//! How fast time passes for each subtree.

use super::Tree;
use crate::slot::NodeSlot;

/// What a node says of its subtree's time.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Timing {
    pub speed: f32,
    pub is_paused: bool,
    pub is_real: bool,
}

impl Default for Timing {
    #[inline]
    fn default() -> Self {
        Self { speed: 1.0, is_paused: false, is_real: false }
    }
}

impl Timing {
    /// That of a node which says this, under a parent that has `above`.
    fn under(self, above: Self) -> Self {
        if self.is_real {
            return self;
        }
        Self {
            speed: crate::numbers::speed(self.speed * above.speed),
            is_paused: self.is_paused || above.is_paused,
            is_real: above.is_real,
        }
    }

    /// The node's seconds to each real one, given the scene's.
    #[inline]
    pub fn rate(self, of_scene: f32) -> f32 {
        match self {
            Self { is_paused: true, .. } => 0.0,
            Self { is_real: true, .. } => self.speed,
            _ => self.speed * of_scene,
        }
    }
}

impl Tree {
    /// A node's own.
    pub(crate) fn timing(&self, slot: NodeSlot) -> Timing {
        self.extra(slot).map_or(Timing::default(), |extra| extra.timing)
    }

    pub(crate) fn set_timing(&mut self, slot: NodeSlot, timing: Timing) {
        if self.timing(slot) != timing {
            self.extra_mut(slot).timing = timing;
            self.timing_edits += 1;
        }
    }

    /// Whether any node has had a timing of its own.
    #[inline]
    pub(crate) fn has_timings(&self) -> bool {
        self.timing_edits > 0
    }

    /// Notes that some node may inherit another timing.
    #[inline]
    pub(crate) fn outdate_timings(&mut self) {
        self.timing_edits += u64::from(self.has_timings());
    }

    /// A node's own together with its ancestors'.
    pub(crate) fn inherited_timing(&self, slot: NodeSlot) -> Timing {
        let timings = self.lineage(slot).map(|slot| self.timing(slot));
        timings.fold(Timing::default(), Timing::under)
    }
}

/// The [inherited timings](Tree::inherited_timing) that have been asked for since the last edit of
/// any, so that a step looks up no ancestors.
#[derive(Clone, Default)]
pub(crate) struct TimingCache {
    known: Vec<Known>,
    /// Kept for its allocation.
    unknown: Vec<NodeSlot>,
}

#[derive(Clone, Copy, Default)]
struct Known {
    /// The node's generation, and the tree's count of edits.
    stamp: (u32, u64),
    timing: Timing,
}

impl TimingCache {
    /// A node's seconds to each real one, given the scene's.
    #[inline]
    pub fn rate(&mut self, tree: &Tree, slot: NodeSlot, of_scene: f32) -> f32 {
        if !tree.has_timings() {
            return of_scene;
        }
        self.get(tree, slot).unwrap_or_else(|| self.find(tree, slot)).rate(of_scene)
    }

    #[inline]
    fn get(&self, tree: &Tree, slot: NodeSlot) -> Option<Timing> {
        let known = self.known.get(slot.index())?;
        (known.stamp == stamp(tree, slot)).then_some(known.timing)
    }

    fn find(&mut self, tree: &Tree, slot: NodeSlot) -> Timing {
        tree.fit_column(&mut self.known, Known::default());
        let mut timing = Timing::default();
        for above in tree.lineage(slot) {
            if let Some(known) = self.get(tree, above) {
                timing = known;
                break;
            }
            self.unknown.push(above);
        }
        for slot in self.unknown.drain(..).rev() {
            timing = tree.timing(slot).under(timing);
            self.known[slot] = Known { stamp: stamp(tree, slot), timing };
        }
        timing
    }
}

#[inline]
fn stamp(tree: &Tree, slot: NodeSlot) -> (u32, u64) {
    (tree.generations[slot], tree.timing_edits)
}
