use rustc_hash::FxHashMap;

use crate::render::{Placement, Planes};
use crate::tree::{NO_SLOT, Tree};

/// Places the few nodes that the CPU must know the whereabouts of: masks, planes and what is not
/// made of quads. It remembers their ancestors for one frame.
#[derive(Default)]
pub(super) struct Placements {
    pub planes: Planes,
    parents: FxHashMap<u32, Placement>,
    last: Option<(u32, Placement)>,
    unknown: Vec<u32>,
}

impl Placements {
    pub fn clear(&mut self) {
        self.planes.clear();
        self.parents.clear();
        self.last = None;
    }

    #[inline]
    pub fn of(&mut self, tree: &Tree, slot: u32) -> Placement {
        let parent = tree.parent(slot);
        let above = match self.last {
            Some((last, placement)) if last == parent => placement,
            _ => self.of_parent(tree, parent),
        };
        place(&mut self.planes, &above, tree, slot)
    }

    fn of_parent(&mut self, tree: &Tree, parent: u32) -> Placement {
        let mut above = parent;
        while above != NO_SLOT && !self.parents.contains_key(&above) {
            self.unknown.push(above);
            above = tree.parent(above);
        }
        let mut placement = self.parents.get(&above).copied().unwrap_or(Placement::WORLD);
        while let Some(slot) = self.unknown.pop() {
            placement = place(&mut self.planes, &placement, tree, slot);
            self.parents.insert(slot, placement);
        }
        self.last = Some((parent, placement));
        placement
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
