//! The transforms that commands are measured from.

use twinpipe_core::pipeline::{MaskIndex, Placement, Planes, Tree};

use crate::command::{ParentIndex, RenderCommand};

/// What a node's children are measured from, or the plane that a 3D node begins.
#[derive(Clone, Copy)]
pub(crate) struct ParentTransform {
    pub placement: Placement,
    /// The queue that commands under it go to.
    pub queue: MaskIndex,
    /// Whether sprites under it are left out when they miss the view. A picture may need them.
    pub culls: bool,
}

/// Those of the last visit. Outer ones come first, and the first of all is the world.
#[derive(Default)]
pub(crate) struct ParentTransforms {
    pub list: Vec<ParentTransform>,
    pub planes: Planes,
}

impl ParentTransforms {
    /// The placement of a command's node.
    #[inline]
    pub fn place(&self, tree: &Tree, command: &RenderCommand) -> Placement {
        self.list[command.parent].placement.child(tree, command.slot)
    }

    pub fn add(&mut self, transform: ParentTransform) -> ParentIndex {
        self.list.push(transform);
        ParentIndex::from_index(self.list.len() - 1)
    }
}
