//! Visits the tree, and has each node emit its commands.

use twinpipe_core::Error;
use twinpipe_core::pipeline::{Group, MaskTable, NO_MASK, NO_SLOT, Placement, Planes, Tree};

use crate::command::RenderCommand;
use crate::queue::Queues;

/// What a node's children are measured from.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub placement: Placement,
    pub slot: u32,
    pub parent: u32,
    /// The queue that commands under it go to.
    pub queue: u32,
    /// Whether it is the plane that a 3D node begins, which comes between that node and its parent.
    pub is_plane: bool,
    /// How many nodes the visit found at or under it.
    pub nodes: u32,
}

/// The branches of the last visit. Parents come first, and the first of all is the world.
#[derive(Default)]
pub(crate) struct Branches {
    pub list: Vec<Branch>,
    pub planes: Planes,
}

impl Branches {
    /// The placement of a command's node.
    #[inline]
    pub fn place(&self, tree: &Tree, command: &RenderCommand) -> Placement {
        self.list[command.parent as usize].placement.child(tree, command.slot)
    }

    /// Adds the branch of a node's children, and returns its index.
    pub fn add(&mut self, tree: &Tree, slot: u32, parent: u32, queue: u32) -> u32 {
        let placement = self.list[parent as usize].placement.child(tree, slot);
        self.push(Branch { placement, slot, parent, queue, is_plane: false, nodes: 1 })
    }

    fn add_plane(&mut self, tree: &Tree, slot: u32, parent: u32) -> u32 {
        let above = self.list[parent as usize];
        let placement = self.planes.open(&above.placement, tree, slot);
        self.push(Branch { placement, slot, parent, queue: above.queue, is_plane: true, nodes: 1 })
    }

    fn push(&mut self, branch: Branch) -> u32 {
        self.list.push(branch);
        self.list.len() as u32 - 1
    }

    /// Places a branch again, from its parent's and its node's properties.
    #[inline]
    pub fn update(&mut self, tree: &Tree, index: u32) {
        let Branch { slot, parent, is_plane, placement, .. } = self.list[index as usize];
        let above = self.list[parent as usize].placement;
        self.list[index as usize].placement = match is_plane {
            true => self.planes.update(placement.plane, &above, tree, slot),
            false => above.child(tree, slot),
        };
    }
}

/// What a visit fills.
#[derive(Default)]
pub(crate) struct Visit {
    pub queues: Queues,
    pub branches: Branches,
    pub masks: MaskTable,
}

/// The choices in which classic and tuned differ.
pub(crate) trait Visitor {
    /// Whether a node and its descendants are passed over. `parent` is its parent's branch.
    fn skips(&mut self, visit: &Visit, slot: u32, parent: u32) -> bool;

    /// Emits a node's own commands. `parent` is the branch that it is measured from.
    fn emit(&mut self, visit: &mut Visit, slot: u32, parent: u32);

    /// May emit for some of the next children of a branch at once. Returns how many it has done.
    fn emit_leaves(&mut self, _visit: &mut Visit, _children: &[u32], _parent: u32) -> usize {
        0
    }

    /// Whether a node without children needs a branch all the same.
    fn expects_children(&self, _slot: u32) -> bool {
        false
    }

    /// Called once all under a branch has been visited.
    fn leave(&mut self, _visit: &mut Visit, _branch: u32) {}
}

impl Visit {
    /// Visits the whole tree, depth first. Returns how many nodes it looked at.
    pub fn run(&mut self, tree: &Tree, visitor: &mut impl Visitor) -> Result<u64, Error> {
        self.queues.clear();
        self.masks.clear();
        self.branches.planes.clear();
        self.branches.list.clear();
        let world = Branch {
            placement: Placement::WORLD,
            slot: NO_SLOT,
            parent: 0,
            queue: NO_MASK,
            is_plane: false,
            nodes: 1,
        };
        self.branches.push(world);

        let (mut above, mut visited) = (Vec::new(), 0);
        let (mut branch, mut children) = (0, [Tree::ROOT].iter());
        loop {
            let done = visitor.emit_leaves(self, children.as_slice(), branch);
            (children, visited) = (children.as_slice()[done..].iter(), visited + done as u64);
            let Some(&slot) = children.next() else {
                let Some((outer, siblings, visited_before)) = above.pop() else {
                    return Ok(visited);
                };
                self.branches.list[branch as usize].nodes += (visited - visited_before) as u32;
                self.leave(tree, visitor, branch);
                (branch, children) = (outer, siblings);
                continue;
            };
            visited += u64::from(slot != NO_SLOT);
            if slot == NO_SLOT || visitor.skips(self, slot, branch) {
                continue;
            }
            if let Some(inner) = self.enter(tree, visitor, slot, branch)? {
                above.push((branch, children, visited));
                (branch, children) = (inner, tree.child_slots(slot).iter());
            }
        }
    }

    /// Returns the branch of the node's children, if it needs one.
    #[inline]
    fn enter(
        &mut self,
        tree: &Tree,
        visitor: &mut impl Visitor,
        slot: u32,
        mut parent: u32,
    ) -> Result<Option<u32>, Error> {
        let mut queue = self.branches.list[parent as usize].queue;
        if tree.is_spatial(slot) {
            self.masks.note(queue, 0, false);
            parent = self.branches.add_plane(tree, slot, parent);
        }
        visitor.emit(self, slot, parent);
        if tree.is_mask(slot) {
            let (outer, global_z) = (queue, tree.global_z(slot));
            queue = self.masks.open(tree, slot, outer)?;
            self.queues.add();
            let group = Group::of_global_z(global_z);
            self.queues[outer].push(group, RenderCommand::group(slot, parent, global_z, queue));
        } else if tree.child_count(slot) == 0 && !visitor.expects_children(slot) {
            return Ok(None);
        }
        Ok(Some(self.branches.add(tree, slot, parent, queue)))
    }

    fn leave(&mut self, tree: &Tree, visitor: &mut impl Visitor, branch: u32) {
        visitor.leave(self, branch);
        let Branch { slot, queue, .. } = self.branches.list[branch as usize];
        if tree.is_mask(slot) {
            self.masks.close(queue);
        }
    }
}
