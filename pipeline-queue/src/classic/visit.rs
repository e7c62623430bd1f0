//! Visits the tree for one camera, and has each node emit its commands.

use twinpipe_core::pipeline::{
    Group, MaskIndex, MaskTable, NodeSlot, Placement, RowTurn, Tree, View,
};
use twinpipe_core::{Assembler, Error};
use twinpipe_gfx::Rect;
use twinpipe_gfx::records::PlaneIndex;

use super::parents::{ParentTransform, ParentTransforms};
use super::queue::Queues;
use crate::command::{CommandKind, ParentIndex, RenderCommand};

/// What a visit fills.
#[derive(Default)]
pub(crate) struct Visit {
    pub queues: Queues,
    pub parents: ParentTransforms,
    pub masks: MaskTable,
}

impl Visit {
    /// Visits the whole tree, depth first. Returns how many nodes it looked at.
    pub fn run(&mut self, tree: &Tree, view: &View) -> Result<u64, Error> {
        self.queues.clear();
        self.masks.clear();
        self.parents.planes.clear();
        self.parents.list.clear();
        Visitor {
            visit: self,
            tree,
            view,
            plane: PlaneIndex::WORLD,
            visible: view.visible_in(None),
        }
        .run()
    }
}

struct Visitor<'a> {
    visit: &'a mut Visit,
    tree: &'a Tree,
    view: &'a View,
    /// The last plane that a sprite was in, and what the camera shows of it.
    plane: PlaneIndex,
    visible: Rect,
}

/// The children of a node that is being visited.
struct Level<'a> {
    parent: ParentIndex,
    children: &'a [NodeSlot],
    next: usize,
    /// Those that are still to come between them.
    rows: &'a [RowTurn],
}

impl Visitor<'_> {
    fn run(&mut self) -> Result<u64, Error> {
        let tree = self.tree;
        let mut above = Vec::new();
        let mut visited = 0;
        let parent = self.visit.parents.add(ParentTransform {
            placement: Placement::WORLD,
            queue: MaskIndex::NONE,
            culls: true,
        });
        let mut level = Level { parent, children: &[NodeSlot::ROOT], next: 0, rows: &[] };
        loop {
            let end = level.rows.first().map_or(level.children.len(), |turn| turn.after);
            let done = self.emit_leaves(&level.children[level.next..end], level.parent);
            visited += done as u64;
            level.next += done;
            if level.next == end {
                if let Some(turn) = level.rows.split_off_first() {
                    self.emit_row(turn, level.parent);
                    continue;
                }
                let Some((finished, outer)) = above.pop() else { return Ok(visited) };
                let mut queue = self.parent_transform(level.parent).queue;
                for _ in
                    0..usize::from(tree.is_mask(finished)) + usize::from(tree.is_apart(finished))
                {
                    queue = self.visit.masks.close(queue);
                }
                level = outer;
                continue;
            }
            let slot = level.children[level.next];
            level.next += 1;
            visited += u64::from(slot != NodeSlot::NONE);
            if slot == NodeSlot::NONE || !tree.is_visible(slot) {
                continue;
            }
            if let Some(parent) = self.enter(slot, level.parent)? {
                let children = tree.child_slots(slot);
                let inner = Level { parent, children, next: 0, rows: tree.row_turns(slot) };
                above.push((slot, std::mem::replace(&mut level, inner)));
            }
        }
    }

    #[inline]
    fn parent_transform(&self, index: ParentIndex) -> ParentTransform {
        self.visit.parents.list[index]
    }

    /// Returns the parent transform of the node's children, if it needs one.
    #[inline]
    fn enter(
        &mut self,
        slot: NodeSlot,
        mut parent: ParentIndex,
    ) -> Result<Option<ParentIndex>, Error> {
        let tree = self.tree;
        let mut own = self.parent_transform(parent);
        if tree.is_spatial(slot) {
            own.placement = self.visit.parents.planes.open(&own.placement, tree, slot);
            parent = self.visit.parents.add(own);
        }
        own.placement = own.placement.child(tree, slot);
        if tree.is_apart(slot) {
            let picture = self.visit.masks.open_picture(tree, slot, own.queue);
            self.emit_group(
                RenderCommand::group(slot, parent, tree.picture_z(slot), picture),
                &mut own,
            );
            own.culls &= !tree.is_snapped(slot);
        }
        self.emit(slot, parent, &own);
        if tree.is_mask(slot) {
            let mask = self.visit.masks.open(tree, slot, own.queue)?;
            self.emit_group(
                RenderCommand::group(slot, parent, tree.global_z(slot), mask),
                &mut own,
            );
        } else if tree.child_count(slot) == 0 && !tree.is_apart(slot) {
            return Ok(None);
        }
        Ok(Some(self.visit.parents.add(own)))
    }

    /// Emits a `Group` command, into whose queue all that follows under `own` goes.
    fn emit_group(&mut self, command: RenderCommand, own: &mut ParentTransform) {
        self.visit.queues.add();
        self.visit.queues[own.queue].push(Group::of_global_z(command.order), command);
        own.queue = command.queue();
    }

    #[inline]
    fn visible_in(&mut self, plane: PlaneIndex) -> Rect {
        if std::mem::replace(&mut self.plane, plane) != plane {
            self.visible = self.view.visible_in(self.visit.parents.planes.get(plane));
        }
        self.visible
    }

    /// Emits a node's own commands. `parent` is the transform that it is measured from.
    #[inline]
    fn emit(&mut self, slot: NodeSlot, parent: ParentIndex, own: &ParentTransform) {
        let ParentTransform { placement, queue, culls } = *own;
        let tree = self.tree;
        let kind = CommandKind::drawing(tree.drawable(slot).kind());
        let Some(kind) = kind.filter(|_| self.view.sees(tree.layers(slot))) else { return };
        if tree.rows(slot).is_some() {
            return;
        }
        if culls && tree.drawable(slot).is_culled_in_classic() {
            let bounds = tree.drawn_box(slot).transformed(&placement.world());
            if !bounds.overlaps(self.visible_in(placement.plane)) {
                return;
            }
        }
        self.visit.masks.note(queue, tree.layers(slot));
        let queue = &mut self.visit.queues[queue];
        let command = RenderCommand::new(kind, slot, parent, tree.global_z(slot));
        match kind {
            CommandKind::Mesh => Group::of_mesh(tree, slot, placement.opacity)
                .for_each(|group| queue.push(group, command)),
            _ => queue.push(Group::of_global_z(command.order), command),
        }
    }

    fn emit_row(&mut self, turn: &RowTurn, parent: ParentIndex) {
        let layers = self.tree.layers(turn.slot);
        if self.view.sees(layers) {
            let queue = self.parent_transform(parent).queue;
            let command = RenderCommand::of_row(turn, parent, self.tree.global_z(turn.slot));
            self.visit.masks.note(queue, layers);
            self.visit.queues[queue].push(Group::of_global_z(command.order), command);
        }
    }

    /// What `enter` would do, for as long as the children are ordinary sprites and nothing more.
    /// Returns how many it has done.
    #[inline]
    fn emit_leaves(&mut self, children: &[NodeSlot], parent: ParentIndex) -> usize {
        let Self { tree, view, .. } = *self;
        let ParentTransform { placement, queue, culls } = self.parent_transform(parent);
        let visible = if culls { self.visible_in(placement.plane) } else { Rect::EVERYTHING };
        let commands = &mut self.visit.queues[queue].groups[Group::GlobalZZero as usize];
        let is_ordinary = |slot: &NodeSlot| {
            *slot != NodeSlot::NONE
                && tree.is_simple_leaf(*slot)
                && tree.global_z(*slot) == 0.0
                && tree.drawable(*slot).is_culled_in_classic()
        };
        let mut layers = 0;
        let mut done = 0;
        for slot in children.iter().copied().take_while(is_ordinary) {
            let bounds =
                tree.drawn_box(slot).transformed(&placement.then(&tree.local(slot)).world());
            if view.sees(tree.layers(slot)) && bounds.overlaps(visible) {
                layers |= tree.layers(slot);
                commands.push(RenderCommand::new(CommandKind::Triangles, slot, parent, 0.0));
            }
            done += 1;
        }
        self.visit.masks.note(queue, layers);
        done
    }
}
