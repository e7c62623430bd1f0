//! A node's keys `anchor` and `keep_anchor`, and what a sprite's pivot does to them.

use twinpipe_core::{Assembler, Drawable, Node};

use super::*;

/// Gives a node its anchor, and any new drawable. A sprite with a pivot replaces the anchor of a
/// prefab's node along with its picture.
pub fn apply(keys: &NodeKeys, drawable: Option<Drawable>, node: &mut Node) {
    let mut was_kept = node.keeps_anchor();
    if let Some(drawable) = drawable {
        was_kept &= drawable.pivot().is_none();
        node.anchor = drawable.pivot().unwrap_or(node.anchor);
        node.drawable = drawable;
    }
    keys.anchor.change(&mut node.anchor);
    let keep = keys.keep_anchor.or(keys.anchor.is_present() || was_kept);
    if !keep {
        node.anchor = node.drawable.pivot().unwrap_or(node.anchor);
    }
    node.default_anchor = (!keep).then_some(node.anchor);
}

/// Adds the keys of a node's anchor to those that hold its drawable.
pub fn between(base: &Node, node: &Node, keys: &mut NodeKeys) {
    let pivot = node.drawable.pivot().filter(|_| keys.sprite.is_present());
    let was_kept = base.keeps_anchor() && pivot.is_none();
    let has_moved = node.anchor != pivot.unwrap_or(base.anchor);
    let is_given = has_moved || (node.keeps_anchor() && !was_kept);
    keys.anchor = Key::maybe(is_given.then_some(node.anchor));
    keys.keep_anchor = Key::unless(node.keeps_anchor(), is_given || was_kept);
}
