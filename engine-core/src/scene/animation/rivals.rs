//! Decides which clip a sprite shows while several play on it.
//!
//! All of them go on in time, and each writes its frames. The one on top then has the last word, so
//! that a node with one clip pays nothing for this.

use super::{Action, Animations};
use crate::tree::Tree;
use crate::{NodeId, NodeMut, SpriteFrame};

/// A clip's claim to its sprite.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub frame: &'a SpriteFrame,
    /// Whether it is part of an action without end.
    pub loops: bool,
    /// The seconds since it began, or since the loop or the run of clips that it is part of did.
    pub age: f64,
}

impl Claim<'_> {
    /// A one-shot is over a loop, and otherwise the younger is over the older. Of equals, the last
    /// is on top.
    pub fn topmost(claims: impl Iterator<Item = Self>) -> Option<Self> {
        claims.max_by(|a, b| b.loops.cmp(&a.loops).then(b.age.total_cmp(&a.age)))
    }
}

impl Animations {
    /// Notes a node whose new action may play a clip beside another.
    pub(super) fn watch_for_rivals(&mut self, node: NodeId, new: &Action) {
        let own = clips_at_once(new);
        if own > 0 && !self.contested.contains(&node) && own + self.clips_at_once_on(node) > 1 {
            self.contested.insert(node);
        }
    }

    /// Has a node show the clip that is on top, if it may have several.
    pub(super) fn settle_rivals(&self, tree: &mut Tree, node: NodeId) {
        if !self.contested.contains(&node) || !tree.contains(node) {
            return;
        }
        if let Some(top) = Claim::topmost(self.runs_on(node).filter_map(|run| run.claim())) {
            // If it has no sprite, the clip's own next frame says so.
            _ = NodeMut { tree, slot: node.slot }.show_frame(top.frame, None);
        }
    }

    /// The same for every such node. Those that are down to one clip need it no more.
    pub(super) fn settle_all_rivals(&mut self, tree: &mut Tree) {
        self.contested.iter().for_each(|node| self.settle_rivals(tree, *node));
        let mut contested = std::mem::take(&mut self.contested);
        contested.retain(|node| tree.contains(*node) && self.clips_at_once_on(*node) > 1);
        self.contested = contested;
    }

    fn clips_at_once_on(&self, node: NodeId) -> usize {
        self.runs_on(node)
            .filter_map(|run| run.describe())
            .map(|run| clips_at_once(run.action))
            .sum()
    }
}

/// The most clips that an action can play at one time.
fn clips_at_once(action: &Action) -> usize {
    let parts = action.parts().iter().map(clips_at_once);
    match action {
        Action::Play(_) => 1,
        Action::Parallel(_) => parts.sum(),
        _ => parts.max().unwrap_or(0),
    }
}
