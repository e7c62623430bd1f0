//! Which nodes have which name.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use smallvec::SmallVec;

use super::Tree;
use crate::slot::NodeSlot;

/// A node's name, which is not empty.
#[derive(Clone)]
pub(crate) struct Name {
    /// Shared by all nodes of that name.
    pub text: Arc<str>,
    /// The node's index among them.
    index: u32,
}

/// Where a name is looked for.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Children(NodeSlot),
    Descendants(NodeSlot),
}

#[derive(Clone, Copy)]
struct Answer {
    scope: Scope,
    /// It holds for as long as [`Names::reparentings`] is this.
    reparentings: u64,
    found: Option<NodeSlot>,
}

/// The nodes that have one name.
struct NameEntry {
    text: Arc<str>,
    /// In no order.
    slots: SmallVec<[NodeSlot; 4]>,
    /// The last search, until a node gains or loses the name. Asking for a common name over and
    /// over then costs one search.
    answer: Mutex<Option<Answer>>,
}

impl Clone for NameEntry {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), slots: self.slots.clone(), answer: Mutex::new(None) }
    }
}

#[derive(Clone, Default)]
pub(super) struct Names {
    by_text: HashMap<Arc<str>, NameEntry>,
    /// How often a node has changed parent: the one edit that reorders the nodes that stay.
    reparentings: u64,
}

impl Names {
    fn add(&mut self, text: &str, slot: NodeSlot) -> Name {
        if let Some(entry) = self.by_text.get_mut(text) {
            let index = entry.slots.len() as u32;
            entry.slots.push(slot);
            *entry.answer.get_mut() = None;
            return Name { text: entry.text.clone(), index };
        }
        let text: Arc<str> = text.into();
        let slots = SmallVec::from_slice(&[slot]);
        let entry = NameEntry { text: text.clone(), slots, answer: Mutex::new(None) };
        self.by_text.insert(text.clone(), entry);
        Name { text, index: 0 }
    }

    /// Returns the node that takes its index, if any does.
    fn remove(&mut self, name: &Name) -> Option<NodeSlot> {
        let entry = self.by_text.get_mut(&name.text)?;
        entry.slots.swap_remove(name.index as usize);
        *entry.answer.get_mut() = None;
        let successor = entry.slots.get(name.index as usize).copied();
        if entry.slots.is_empty() {
            self.by_text.remove(&name.text);
        }
        successor
    }
}

/// The places among their siblings of a node's ancestors and itself, from the top down. Routes from
/// one top compare as their nodes come in a walk.
type Route = SmallVec<[u32; 16]>;

impl Tree {
    #[inline]
    pub(crate) fn shared_name(&self, slot: NodeSlot) -> Option<&Arc<str>> {
        Some(&self.extra(slot)?.name.as_ref()?.text)
    }

    #[inline]
    pub(crate) fn name(&self, slot: NodeSlot) -> &str {
        self.shared_name(slot).map_or("", |text| text)
    }

    pub(crate) fn rename(&mut self, slot: NodeSlot, text: &str) {
        if self.name(slot) == text {
            return;
        }
        if let Some(old) = self.extra_mut(slot).name.take()
            && let Some(successor) = self.names.remove(&old)
        {
            self.extra_mut(successor).name = Some(old);
        }
        if !text.is_empty() {
            self.extra_mut(slot).name = Some(self.names.add(text, slot));
        }
    }

    /// Makes a node the last child of `parent`.
    pub(crate) fn reparent(&mut self, slot: NodeSlot, parent: NodeSlot) {
        self.detach(slot);
        self.attach(slot, parent);
        self.names.reparentings += 1;
    }

    /// The first of a node's descendants with this name: parents first, siblings by arrival.
    pub(crate) fn descendant_named(&self, top: NodeSlot, text: &str) -> Option<NodeSlot> {
        let mut walk = self.subtree(top).skip(1);
        if text.is_empty() {
            return walk.find(|slot| self.shared_name(*slot).is_none());
        }
        self.first_named(text, Scope::Descendants(top), walk)
    }

    /// The first of a node's children to arrive with this name, which is not empty.
    pub(crate) fn child_named(&self, parent: NodeSlot, text: &str) -> Option<NodeSlot> {
        self.first_named(text, Scope::Children(parent), self.children_by_arrival(parent))
    }

    /// `walk` goes through the scope in order.
    fn first_named(
        &self,
        text: &str,
        scope: Scope,
        walk: impl Iterator<Item = NodeSlot>,
    ) -> Option<NodeSlot> {
        let entry = self.names.by_text.get(text)?;
        let reparentings = self.names.reparentings;
        let holds = |known: &Answer| known.scope == scope && known.reparentings == reparentings;
        if let Some(known) = entry.answer.lock().filter(holds) {
            return known.found;
        }
        let found = self.climb_or_walk(entry, scope, walk);
        *entry.answer.lock() = Some(Answer { scope, reparentings, found });
        found
    }

    /// Climbs from each node of the name, and takes a step of the walk for each step of a climb.
    /// Whichever way ends first has the answer.
    fn climb_or_walk(
        &self,
        entry: &NameEntry,
        scope: Scope,
        mut walk: impl Iterator<Item = NodeSlot>,
    ) -> Option<NodeSlot> {
        let (Scope::Children(top) | Scope::Descendants(top)) = scope;
        let levels = if scope == Scope::Children(top) { 1 } else { usize::MAX };
        let mut first: Option<(Route, NodeSlot)> = None;
        let mut route = Route::new();
        for &candidate in &entry.slots {
            route.clear();
            for above in self.lineage(candidate).take(levels) {
                let walked = walk.next()?;
                if self.shared_name(walked).is_some_and(|own| Arc::ptr_eq(own, &entry.text)) {
                    return Some(walked);
                }
                route.push(self.place(above));
                if self.parent(above) == top {
                    route.reverse();
                    if first.as_ref().is_none_or(|(earliest, _)| route < *earliest) {
                        first = Some((route.clone(), candidate));
                    }
                    break;
                }
            }
        }
        first.map(|(_, slot)| slot)
    }
}
