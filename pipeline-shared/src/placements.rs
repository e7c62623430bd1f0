use twinpipe_core::pipeline::{Placement, Planes, Tree};

use twinpipe_core::pipeline::ParentCache;

/// Places the few nodes that the CPU must know the whereabouts of: masks, planes and what is not
/// made of quads. It remembers their ancestors for one frame.
#[derive(Default)]
pub(crate) struct Placements {
    pub planes: Planes,
    parents: ParentCache<Placement>,
}

impl Placements {
    pub fn clear(&mut self) {
        self.planes.clear();
        self.parents.clear();
    }

    #[inline]
    pub fn of(&mut self, tree: &Tree, slot: u32) -> Placement {
        let mut place = |parent: &Placement, slot: u32| place(&mut self.planes, parent, tree, slot);
        let parent = self.parents.inherited(tree, slot, Placement::WORLD, &mut place);
        place(&parent, slot)
    }
}

#[inline]
fn place(planes: &mut Planes, parent: &Placement, tree: &Tree, slot: u32) -> Placement {
    if tree.is_spatial(slot) {
        planes.open(parent, tree, slot).child(tree, slot)
    } else {
        parent.child(tree, slot)
    }
}
