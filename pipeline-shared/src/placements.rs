use twinpipe_core::pipeline::{NodeSlot, ParentCache, Placement, Planes, Tree};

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
    pub fn of(&mut self, tree: &Tree, slot: NodeSlot) -> Placement {
        let mut place =
            |parent: &Placement, slot: NodeSlot| place(&mut self.planes, parent, tree, slot);
        let parent = self.parents.inherited(tree, slot, Placement::WORLD, &mut place);
        place(&parent, slot)
    }
}

#[inline]
fn place(planes: &mut Planes, parent: &Placement, tree: &Tree, slot: NodeSlot) -> Placement {
    if tree.is_spatial(slot) {
        planes.open(parent, tree, slot).child(tree, slot)
    } else {
        parent.child(tree, slot)
    }
}
