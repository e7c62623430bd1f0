//! Copies subtrees out of a scene, and into it.

use smallvec::SmallVec;

use super::{Action, Scene};
use crate::slot::NodeSlot;
use crate::{Error, Node, NodeId, Prefab};

/// Attached to a node of a [`Prefab`]: the actions that each copy of it starts with.
#[derive(Clone, Debug, Default)]
pub struct InitialActions(pub Vec<Action>);

impl Scene {
    /// A copy of a node and its [lasting](crate::NodeRef::lasting_subtree) descendants.
    pub fn prefab(&self, top: NodeId) -> Result<Prefab, Error> {
        let top = self.tree.slot_of(top)?;
        let mut prefab = Prefab::new(self.tree.load(top));
        if top == NodeSlot::ROOT {
            prefab.nodes.reserve_exact(self.node_count());
        }
        let mut lineage = vec![(top, Prefab::ROOT)];
        for slot in self.tree.subtree(top).lasting().skip(1) {
            while lineage.pop_if(|(above, _)| *above != self.tree.parent(slot)).is_some() {}
            prefab.parents.push(lineage[lineage.len() - 1].1);
            lineage.push((slot, prefab.nodes.len()));
            prefab.nodes.push(self.tree.load(slot));
        }
        Ok(prefab)
    }

    /// Adds a copy of a prefab as the last child of `parent`, and returns the copy's root. Its
    /// [`InitialActions`] start; if one cannot, nothing is added.
    pub fn instantiate(&mut self, parent: NodeId, prefab: &Prefab) -> Result<NodeId, Error> {
        let mut slots = SmallVec::<[NodeSlot; 16]>::with_capacity(prefab.nodes.len());
        let outside = self.tree.slot_of(parent)?;
        for (node, parent) in prefab.nodes.iter().zip(&prefab.parents) {
            let parent = slots.get(*parent).copied().unwrap_or(outside);
            slots.push(self.tree.add(parent, node.clone()));
        }
        let copy = self.tree.id(slots[Prefab::ROOT]);
        let has_actions = |node: &Node| node.attachments.get::<InitialActions>().is_some();
        if prefab.nodes.iter().any(has_actions) {
            start_actions(self, copy).inspect_err(|_| self.tree.destroy(copy.slot))?;
        }
        Ok(copy)
    }

    /// Adds a copy of a node and its descendants as the last child of `parent`.
    pub fn duplicate(&mut self, parent: NodeId, top: NodeId) -> Result<NodeId, Error> {
        self.instantiate(parent, &self.prefab(top)?)
    }
}

/// Starts the [`InitialActions`] of a node and its descendants, once. [`Scene::instantiate`] and
/// loading a scene do so; this is for nodes that were added one by one.
pub fn start_actions(scene: &mut Scene, top: NodeId) -> Result<(), Error> {
    let nodes = scene.node(top)?.subtree();
    let waiting =
        nodes.filter_map(|node| Some((node.id(), node.attached::<InitialActions>()?.clone())));
    for (id, InitialActions(actions)) in waiting.collect::<Vec<_>>() {
        scene.node_mut(id)?.detach::<InitialActions>();
        for action in actions {
            if let Err(error) = scene.run(id, action) {
                let node = scene.node(id)?.path();
                return Err(Error::Unrunnable { node, source: error.into() });
            }
        }
    }
    Ok(())
}
