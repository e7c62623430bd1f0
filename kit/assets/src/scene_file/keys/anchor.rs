//! A node's keys `anchor` and `keep_anchor`, and what a sprite's pivot does to them.

use twinpipe_core::{Assembler, Drawable, Node};

use super::*;

/// A sprite with a pivot replaces the anchor of a prefab's node along with its picture.
pub fn with_drawable(base: Node, drawable: Drawable) -> Node {
    let keep = base.keeps_anchor() && drawable.pivot().is_none();
    base.drawable(drawable).keep_anchor(keep)
}

pub fn apply(keys: &NodeKeys, base: Node) -> Node {
    let keep = keys.keep_anchor.or(keys.anchor.is_present() || base.keeps_anchor());
    let anchor = keys.anchor.or(base.anchor);
    base.anchor(anchor).keep_anchor(keep)
}

/// `drawn`, which holds a node's drawable, with the keys that give it its anchor.
pub fn between(base: &Node, node: &Node, drawn: NodeKeys) -> NodeKeys {
    let pivot = node.drawable.pivot().filter(|_| drawn.sprite.is_present());
    let was_kept = base.keeps_anchor() && pivot.is_none();
    let has_moved = node.anchor != pivot.unwrap_or(base.anchor);
    let is_given = has_moved || (node.keeps_anchor() && !was_kept);
    NodeKeys {
        anchor: Key::maybe(is_given.then_some(node.anchor)),
        keep_anchor: Key::unless(node.keeps_anchor(), is_given || was_kept),
        ..drawn
    }
}
