use std::slice::Iter;

use super::{NodeFlags, Tree};
use crate::slot::NodeSlot;

/// Goes through a node and its descendants: parents first, siblings by arrival.
pub struct Subtree<'a> {
    tree: &'a Tree,
    /// The node that is yet to be given, at the start.
    top: Option<NodeSlot>,
    /// The children of the node given last, which come next.
    children: &'a [NodeSlot],
    siblings: Iter<'a, NodeSlot>,
    /// The siblings that are left of each ancestor that has any.
    above: Vec<Iter<'a, NodeSlot>>,
}

impl<'a> Subtree<'a> {
    pub(super) fn new(tree: &'a Tree, top: NodeSlot) -> Self {
        Self { tree, top: Some(top), children: &[], siblings: [].iter(), above: Vec::new() }
    }

    /// Leaves out the transient descendants, and all under them.
    pub(crate) fn lasting(mut self) -> impl Iterator<Item = NodeSlot> {
        let top = self.top;
        std::iter::from_fn(move || {
            loop {
                let slot = self.next()?;
                if Some(slot) == top || !self.tree.has(slot, NodeFlags::TRANSIENT) {
                    return Some(slot);
                }
                self.children = &[];
            }
        })
    }
}

impl Iterator for Subtree<'_> {
    type Item = NodeSlot;

    #[inline]
    fn next(&mut self) -> Option<NodeSlot> {
        if !self.children.is_empty() {
            let left = std::mem::replace(&mut self.siblings, self.children.iter());
            self.above.extend((left.len() > 0).then_some(left));
            self.children = &[];
        }
        let slot = loop {
            match self.siblings.next() {
                Some(&NodeSlot::NONE) => {}
                Some(&slot) => break slot,
                None => match self.above.pop() {
                    Some(siblings) => self.siblings = siblings,
                    None => break self.top.take()?,
                },
            }
        };
        self.children = self.tree.arrivals(slot);
        Some(slot)
    }
}
