//! Follows the nodes that are drawn apart: which need a picture, and whose picture has changed.

use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;
use twinpipe_gfx::{EditTime, Effect, Rect};

use super::context::PrepareContext;
use super::picture_inputs::Inputs;
use crate::Error;
use crate::slot::NodeSlot;
use crate::tree::{Changes, NodeFlags, ParentCache, Tree};

/// How many nodes that are drawn apart may be nested.
pub const MAX_PICTURE_DEPTH: usize = 32;

/// The changes to a node that its own picture does not hold.
const OUTSIDE: Changes = Changes::TRANSFORM
    .union(Changes::SCALE)
    .union(Changes::OPACITY)
    .union(Changes::VISIBILITY)
    .union(Changes::ORDER)
    .union(Changes::GLOBAL_Z)
    .union(Changes::PARENT);
/// Those that may give a subtree other [`Inputs`].
const REPAINTS: Changes = Changes::CONTENT
    .union(Changes::ANIMATED_QUADS)
    .union(Changes::CHILDREN)
    .union(Changes::LAYERS)
    .union(Changes::DESCENT);

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Outdated {
    #[default]
    Nothing,
    Pixels,
    Inputs,
}

/// What is known of one picture as it now is.
#[derive(Clone, Default)]
pub(crate) struct PictureState {
    /// `None` until a frame has asked for it.
    revision: Option<Revision>,
    inputs: Option<Inputs>,
    /// Round all that it draws, and whether some of that may leave its plane.
    pub content: Option<(Rect, bool)>,
}

#[derive(Clone, Copy)]
struct Revision {
    number: u32,
    /// When its inputs were last known to be as it shows them.
    frame: u64,
    time: EditTime,
}

#[derive(Clone, Default)]
pub(crate) struct PictureStates {
    states: FxHashMap<NodeSlot, PictureState>,
    frame: u64,
    /// By slot, what this frame's changes below it have outdated so far.
    outdated: Vec<Outdated>,
    slots: Vec<NodeSlot>,
    depths: ParentCache<usize>,
}

impl PictureStates {
    pub(super) fn update(&mut self, context: &mut PrepareContext) -> Result<(), Error> {
        let PrepareContext { tree, lists, .. } = context;
        self.frame += 1;
        if lists.apart.is_empty() {
            self.states.clear();
            return Ok(());
        }
        self.slots.clear();
        lists.apart.find_affected(tree, Changes::DESCENT, |_| true, &mut self.slots);
        self.check_depths(tree)?;

        self.slots.clear();
        self.slots.extend(lists.pending());
        self.slots.extend(
            tree.journal
                .slots_with(Changes::CONTENT | Changes::CHILDREN)
                .filter(|slot| tree.is_apart(*slot)),
        );
        for slot in self.slots.drain(..) {
            match tree.is_apart(slot) {
                true => inline(tree, slot),
                false => _ = self.states.remove(&slot),
            }
        }
        if !self.states.is_empty() {
            self.follow_changes(tree);
        }
        Ok(())
    }

    fn check_depths(&mut self, tree: &Tree) -> Result<(), Error> {
        self.depths.clear();
        let deeper = |depth: &usize, slot: NodeSlot| depth + usize::from(tree.is_apart(slot));
        match self
            .slots
            .iter()
            .find(|slot| self.depths.inherited(tree, **slot, 0, deeper) >= MAX_PICTURE_DEPTH)
        {
            Some(slot) => {
                Err(Error::PictureDepth { node: tree.path(*slot), limit: MAX_PICTURE_DEPTH })
            }
            None => Ok(()),
        }
    }

    fn follow_changes(&mut self, tree: &Tree) {
        tree.fit_column(&mut self.outdated, Outdated::Nothing);
        let journal = tree.journal();
        let mut last = (NodeSlot::NONE, Changes::empty());
        for slots in journal.ranges_with(Changes::all()) {
            let changed =
                journal.by_slot()[slots.clone()].iter().zip(tree.parents(slots.clone())).zip(slots);
            for ((&changes, parent), slot) in changed {
                let is_of_own_picture = !OUTSIDE.contains(changes);
                // Siblings tend to change alike.
                if changes.is_empty() || !is_of_own_picture && last == (parent, changes) {
                    continue;
                }
                last = (parent, changes);
                let outdated =
                    if changes.intersects(REPAINTS) { Outdated::Inputs } else { Outdated::Pixels };
                let slot = NodeSlot::from_index(slot);
                self.outdate(
                    tree,
                    if is_of_own_picture && tree.is_apart(slot) { slot } else { parent },
                    outdated,
                );
            }
        }
        self.slots.drain(..).for_each(|slot| self.outdated[slot] = Outdated::Nothing);
    }

    /// Outdates the pictures of a node and of its ancestors.
    fn outdate(&mut self, tree: &Tree, mut slot: NodeSlot, outdated: Outdated) {
        while slot != NodeSlot::NONE && self.outdated[slot] < outdated {
            self.outdated[slot] = outdated;
            self.slots.push(slot);
            if let Some(state) = tree.is_apart(slot).then(|| self.states.get_mut(&slot)).flatten() {
                let inputs = state.inputs.take().filter(|_| outdated < Outdated::Inputs);
                *state = PictureState { inputs, ..PictureState::default() };
            }
            slot = tree.parent(slot);
        }
    }

    /// A picture's state, a number that differs whenever its pixels may, and the layers of its content
    /// as far as they are known.
    pub fn current(&mut self, tree: &Tree, slot: NodeSlot) -> (&mut PictureState, u32, u32) {
        static REVISIONS: AtomicU32 = AtomicU32::new(0);
        let state = self.states.entry(slot).or_default();
        let now = EditTime::now();
        // A picture that changes in every frame is never searched for its inputs.
        let kept = state.revision.filter(|kept| {
            kept.frame == self.frame
                || !state
                    .inputs
                    .get_or_insert_with(|| Inputs::of(tree, slot))
                    .may_differ(kept.time, now)
        });
        let number =
            kept.map_or_else(|| REVISIONS.fetch_add(1, Ordering::Relaxed), |kept| kept.number);
        let time = kept.filter(|kept| kept.frame == self.frame).map_or(now, |kept| kept.time);
        state.revision = Some(Revision { number, frame: self.frame, time });
        let layers = state.inputs.as_ref().map_or(u32::MAX, |inputs| inputs.layers);
        (state, number, layers)
    }
}

/// Refuses a node's effects if they cannot be drawn.
pub(super) fn check_effects(tree: &Tree, slot: NodeSlot) -> Result<(), Error> {
    Effect::check_all(&tree.apart(slot).effects)
        .map_err(|why| Error::Invalid { what: "effect", why })
}

/// Decides whether a node needs its picture, and marks what follows from that.
fn inline(tree: &mut Tree, slot: NodeSlot) {
    let before = tree.inlined(slot).copied();
    let now = tree.find_inlined(slot);
    let changes = match (before, now) {
        _ if before == now => return,
        (Some(before), Some(now)) if before.blend == now.blend => Changes::EXTRAS,
        (Some(_), Some(_)) => Changes::CONTENT,
        _ => Changes::PICTURE,
    };
    tree.bodies[slot].flags.set(NodeFlags::PICTURE, now.is_none());
    tree.extra_mut(slot).inlined = now.map(Box::new);
    tree.journal.mark(slot, changes);
}
