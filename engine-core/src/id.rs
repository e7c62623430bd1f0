use std::num::NonZeroU32;

use crate::slot::NodeSlot;

/// Names a node of one scene. Once that node is removed the handle is stale, and never names
/// another.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId {
    pub(crate) slot: NodeSlot,
    pub(crate) generation: NonZeroU32,
}

impl std::fmt::Debug for NodeId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "NodeId({}v{:x})", self.slot.get(), self.generation)
    }
}
