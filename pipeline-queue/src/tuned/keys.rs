//! The order of quads comes from the keys of their commands: a queue, a `global_z`, and a rank.

use std::ops::Range;

use twinpipe_core::Assembler;
use twinpipe_core::pipeline::{Frame, Group, KeySort, MaskIndex, NodeSlot, Tree};
use twinpipe_gfx::records::{QuadIndex, QuadSpan};
use twinpipe_shared::{Listing, NodeQuads, Orderer, ZKey};

use crate::command::CommandKind;

#[derive(Clone, Copy)]
enum Body {
    Quads(QuadSpan),
    /// Siblings in a row that are one quad each: a stretch of the sorter's `singles`.
    Singles {
        start: u32,
        end: u32,
    },
    Marker(QuadIndex),
    /// A mask or a picture, which recurses into its queue.
    Group(MaskIndex),
}

#[derive(Clone, Copy)]
struct Command {
    /// That of the innermost mask or picture round it, or else the camera's own.
    queue: MaskIndex,
    z: ZKey,
    body: Body,
}

/// Some siblings among the nodes that are being keyed. It comes after the family of its parent.
struct Family {
    parent: NodeSlot,
    /// The index of that parent among the nodes; unused for the first family.
    parent_index: u32,
    children: Range<u32>,
    queue: MaskIndex,
}

#[derive(Default)]
pub(super) struct Sorter {
    pub lists_steps: bool,
    /// The slots of the nodes that are being keyed, family by family.
    nodes: Vec<NodeSlot>,
    families: Vec<Family>,
    /// For each node: where its commands begin, how many its subtree has, and the first one's rank.
    firsts: Vec<u32>,
    sizes: Vec<u32>,
    ranks: Vec<u32>,
    commands: Vec<Command>,
    singles: Vec<QuadIndex>,
    has_other_z: bool,
    /// Indices of commands, by their keys.
    sorted: Vec<u32>,
    sort: KeySort,
    turns: Vec<u32>,
    /// For each queue but the camera's, the markers that enter and leave its mask or picture.
    masks: Vec<[QuadIndex; 2]>,
    kinds: [u64; CommandKind::NAMES.len()],
    groups: [u64; Group::ALL.len()],
    keyed: usize,
    steps: Vec<(NodeSlot, CommandKind, Group)>,
}

impl Orderer for Sorter {
    fn order(&mut self, listing: &Listing, tops: &[NodeSlot], order: &mut Vec<QuadIndex>) {
        self.emit_all(listing, tops);
        self.rank(listing.tree);
        if std::mem::take(&mut self.has_other_z) {
            self.sort.sort(&mut self.sorted, |index| self.commands[index as usize].z.0);
        }
        if !self.masks.is_empty() {
            self.sort.sort(&mut self.sorted, |index| self.commands[index as usize].queue.get());
        }
        self.process(order);
    }
}

impl Sorter {
    /// Reports the commands that were keyed in this frame, and returns how many nodes that took.
    pub fn end_frame(&mut self, frame: &mut Frame) -> usize {
        frame.stats.add_tallies("groups", &Group::NAMES, &std::mem::take(&mut self.groups));
        frame.stats.add_tallies("commands", &CommandKind::NAMES, &std::mem::take(&mut self.kinds));
        for (slot, kind, group) in self.steps.drain(..) {
            let kind = CommandKind::NAMES[kind as usize];
            let group = Group::NAMES[group as usize];
            frame.step(0, Some(slot), || format!("{kind} in {group}"));
        }
        let keyed = std::mem::take(&mut self.keyed);
        // A first frame leaves far more room than later ones need.
        if self.nodes.capacity() > 4 * keyed + 4096 {
            *self = Self::default();
        }
        keyed
    }

    /// Emits commands level by level, each family as it lies in memory.
    fn emit_all(&mut self, listing: &Listing, tops: &[NodeSlot]) {
        let tree = listing.tree;
        self.nodes.clear();
        self.firsts.clear();
        self.families.clear();
        self.commands.clear();
        self.masks.clear();
        self.singles.clear();
        self.nodes.extend(tops);
        let parent = tops.first().map_or(NodeSlot::ROOT, |top| tree.parent(*top));
        self.families.push(Family {
            parent,
            parent_index: 0,
            children: 0..tops.len() as u32,
            queue: MaskIndex::NONE,
        });
        let mut next = 0;
        while let Some(&Family { parent, ref children, queue, .. }) = self.families.get(next) {
            let is_in_order =
                parent != NodeSlot::NONE && tree.keeps_arrival_order(parent) && !self.lists_steps;
            let mut is_in_row = false;
            self.firsts.reserve(children.len() + 1);
            for index in children.clone() {
                let slot = self.nodes[index as usize];
                self.firsts.push(self.commands.len() as u32);
                if is_in_order && let Some(quad) = listing.lone_quad(slot) {
                    self.add_single(quad, queue, std::mem::replace(&mut is_in_row, true));
                    continue;
                }
                is_in_row = false;
                let queue = self.emit(listing, slot, queue);
                if tree.child_count(slot) > 0 {
                    let first = self.nodes.len() as u32;
                    listing.children(slot, &mut self.nodes);
                    let children = first..self.nodes.len() as u32;
                    self.families.push(Family {
                        parent: slot,
                        parent_index: index,
                        children,
                        queue,
                    });
                }
            }
            next += 1;
        }
        self.firsts.push(self.commands.len() as u32);
        self.keyed += self.nodes.len();
        self.kinds[CommandKind::Triangles as usize] += self.singles.len() as u64;
        self.groups[Group::GlobalZZero as usize] += self.singles.len() as u64;
    }

    /// Emits a node's commands, and returns the queue that its children's go into.
    #[inline(always)]
    fn emit(&mut self, listing: &Listing, slot: NodeSlot, mut queue: MaskIndex) -> MaskIndex {
        if let Some(markers) = listing.picture(slot) {
            queue = self.add_group(slot, markers, queue, ZKey::of_picture(listing.tree, slot));
        }
        let z = ZKey::of(listing.tree, slot);
        match listing.node_quads(slot) {
            NodeQuads::Flat(span) if span.is_empty() => {}
            NodeQuads::Flat(span) if listing.is_one_quad(span) => {
                self.add(
                    slot,
                    CommandKind::Triangles,
                    Command { queue, z, body: Body::Quads(span) },
                );
            }
            NodeQuads::Flat(span) => {
                let kind = CommandKind::drawing(listing.tree.drawable(slot).kind());
                let command = Command { queue, z, body: Body::Quads(span) };
                self.add(slot, kind.unwrap_or(CommandKind::Triangles), command);
            }
            NodeQuads::Mesh(markers) => {
                for (marker, z) in markers.into_iter().zip([ZKey::OPAQUE, ZKey::TRANSPARENT]) {
                    self.add(
                        slot,
                        CommandKind::Mesh,
                        Command { queue, z, body: Body::Marker(marker) },
                    );
                }
            }
        }
        listing.mask(slot).map_or(queue, |markers| self.add_group(slot, markers, queue, z))
    }

    /// Returns the group's own queue.
    fn add_group(
        &mut self,
        slot: NodeSlot,
        markers: [QuadIndex; 2],
        queue: MaskIndex,
        z: ZKey,
    ) -> MaskIndex {
        self.masks.push(markers);
        let inner = MaskIndex::from_index(self.masks.len());
        self.add(slot, CommandKind::Group, Command { queue, z, body: Body::Group(inner) });
        inner
    }

    /// Neighbours with equal keys never part, so one command stands for a row of them.
    #[inline(always)]
    fn add_single(&mut self, quad: QuadIndex, queue: MaskIndex, is_in_row: bool) {
        let start = self.singles.len() as u32;
        self.singles.push(quad);
        match self.commands.last_mut() {
            Some(Command { body: Body::Singles { end, .. }, .. }) if is_in_row => *end = start + 1,
            _ => self.commands.push(Command {
                queue,
                z: ZKey::ZERO,
                body: Body::Singles { start, end: start + 1 },
            }),
        }
    }

    #[inline(always)]
    fn add(&mut self, slot: NodeSlot, kind: CommandKind, command: Command) {
        let group = command.z.group();
        self.commands.push(command);
        self.has_other_z |= command.z != ZKey::ZERO;
        self.kinds[kind as usize] += 1;
        self.groups[group as usize] += 1;
        if self.lists_steps {
            self.steps.push((slot, kind, group));
        }
    }

    /// Sorts the commands by rank: the count of those that come before each in the tree.
    fn rank(&mut self, tree: &Tree) {
        let own = |index: usize| self.firsts[index]..self.firsts[index + 1];
        self.sizes.clear();
        self.sizes.extend(self.firsts.windows(2).map(|pair| pair[1] - pair[0]));
        for Family { parent_index, children, .. } in self.families[1..].iter().rev() {
            let below: u32 =
                self.sizes[children.start as usize..children.end as usize].iter().sum();
            self.sizes[*parent_index as usize] += below;
        }
        self.ranks.resize(self.nodes.len(), 0);
        for (index, family) in self.families.iter().enumerate() {
            let parent = family.parent_index as usize;
            let mut rank =
                if index == 0 { 0 } else { self.ranks[parent] + own(parent).len() as u32 };
            let mut give_rank = |child: u32| {
                self.ranks[child as usize] = rank;
                rank += self.sizes[child as usize];
            };
            if family.children.len() < 2 || tree.keeps_arrival_order(family.parent) {
                family.children.clone().for_each(give_rank);
                continue;
            }
            self.turns.clear();
            self.turns.extend(family.children.clone());
            tree.sort_siblings(
                family.parent,
                &mut self.turns,
                |child| self.nodes[child as usize],
                &mut self.sort,
            );
            self.turns.iter().for_each(|child| give_rank(*child));
        }
        self.sorted.resize(self.commands.len(), 0);
        for (index, rank) in self.ranks.iter().enumerate() {
            own(index)
                .zip(*rank..)
                .for_each(|(command, rank)| self.sorted[rank as usize] = command);
        }
    }

    fn process(&self, order: &mut Vec<QuadIndex>) {
        let command = |index: &u32| &self.commands[*index as usize];
        let commands_of = |queue: MaskIndex| {
            let start = self.sorted.partition_point(|index| command(index).queue < queue);
            let end = self.sorted.partition_point(|index| command(index).queue <= queue);
            self.sorted[start..end].iter().map(command)
        };
        let mut commands = commands_of(MaskIndex::NONE);
        let mut outer = Vec::new();
        loop {
            match commands.next().map(|command| command.body) {
                Some(Body::Quads(span)) => order.extend(span.quads()),
                Some(Body::Singles { start, end }) => {
                    order.extend(&self.singles[start as usize..end as usize])
                }
                Some(Body::Marker(marker)) => order.push(marker),
                Some(Body::Group(queue)) => {
                    let [enter, leave] = self.masks[queue.index() - 1];
                    order.push(enter);
                    outer.push((std::mem::replace(&mut commands, commands_of(queue)), leave));
                }
                None => {
                    let Some((rest, leave)) = outer.pop() else { return };
                    order.push(leave);
                    commands = rest;
                }
            }
        }
    }
}
