//! What the steps of a preparation share.

use super::needs::NeedLists;
use super::worlds::WorldCache;
use crate::slot::NodeSlot;
use crate::tree::{Changes, Tree};
use crate::view::View;
use crate::{Error, Redraw};

/// How far the cameras differ from those of the last frame.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum ViewChange {
    None,
    /// They show other places, at the same size.
    Panned,
    /// They may show nodes at another size.
    Zoomed,
    /// They may draw other layers, or into other textures.
    Replaced,
}

impl ViewChange {
    pub fn between(before: &[View], now: &[View]) -> Self {
        let all = |test: fn(&View, &View) -> bool| before.iter().zip(now).all(|(a, b)| test(a, b));
        if before.len() != now.len() || !all(View::has_role_of) {
            Self::Replaced
        } else if all(View::matches) {
            Self::None
        } else if all(|a, b| a.has_scale_of(b) || a.matches(b)) {
            Self::Panned
        } else {
            Self::Zoomed
        }
    }
}

/// What each step of a preparation works with.
pub(super) struct PrepareContext<'a> {
    pub tree: &'a mut Tree,
    pub views: &'a [View],
    pub view_change: ViewChange,
    pub lists: &'a NeedLists,
    pub worlds: &'a mut WorldCache,
}

pub(super) fn mark_redraw(tree: &mut Tree, slot: NodeSlot, redraw: Redraw) {
    let mut changes = Changes::empty();
    changes.set(Changes::CONTENT, redraw.contains(Redraw::ALL));
    changes.set(Changes::EXTRAS, redraw.contains(Redraw::SHIFT));
    changes.set(Changes::ANIMATED_QUADS, redraw.contains(Redraw::ANIMATED_QUADS));
    if !changes.is_empty() {
        tree.journal.mark(slot, changes);
    }
}

pub(super) fn undrawable(tree: &Tree, slot: NodeSlot, error: Error) -> Error {
    Error::Undrawable { node: tree.path(slot), source: error.into() }
}
