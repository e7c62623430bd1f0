//! The order of quads comes from the keys of their commands: a queue, a `global_z`, and a rank.

use twinpipe_core::Assembler;
use twinpipe_core::pipeline::{Content, Frame, Group, Listing, Orderer, ZKey};
use twinpipe_gfx::records::{QuadIndex, QuadSpan};

use crate::command::CommandKind;

/// The index of a mask's queue, or 0 for the camera's own.
type QueueIndex = u32;

#[derive(Clone, Copy)]
enum Body {
    Quads(QuadSpan),
    Marker(QuadIndex),
    /// A mask, which recurses into its queue.
    Group(QueueIndex),
}

#[derive(Clone, Copy)]
struct Command {
    queue: QueueIndex,
    z: ZKey,
    body: Body,
}

/// A node of the subtrees that are being keyed. Parents come before their children.
#[derive(Clone, Copy)]
struct Entry {
    slot: u32,
    parent: u32,
    /// At first, how many commands its subtree has. Then, the rank of its next child.
    rank: u32,
    /// The queue that its children go into.
    queue: QueueIndex,
}

#[derive(Default)]
pub(super) struct Sorter {
    pub lists_steps: bool,
    slots: Vec<u32>,
    entries: Vec<Entry>,
    /// By rank at first, and then by all of their keys.
    commands: Vec<Command>,
    /// For each queue but the camera's, the markers that enter and leave its mask.
    masks: Vec<[QuadIndex; 2]>,
    kinds: [u64; CommandKind::NAMES.len()],
    groups: [u64; Group::ALL.len()],
    keyed: usize,
    steps: Vec<(u32, CommandKind, Group)>,
}

impl Orderer for Sorter {
    fn order(&mut self, listing: &Listing, tops: &[u32], order: &mut Vec<QuadIndex>) {
        self.gather(listing, tops);
        if self.rank(listing) {
            radsort::sort_by_key(&mut self.commands, |command| (command.queue, command.z.0));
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
            let [kind, group] = [CommandKind::NAMES[kind as usize], Group::NAMES[group as usize]];
            frame.step(0, Some(slot), || format!("{kind} in {group}"));
        }
        let keyed = std::mem::take(&mut self.keyed);
        // A first frame leaves far more room than later ones need.
        if self.entries.capacity() > 4 * keyed + 4096 {
            *self = Self::default();
        }
        keyed
    }

    /// Lists the nodes level by level, each family sorted. The first entry stands for the tops'
    /// parent.
    fn gather(&mut self, listing: &Listing, tops: &[u32]) {
        let tree = listing.tree;
        let entry = |slot: &u32, parent: usize| Entry {
            slot: *slot,
            parent: parent as u32,
            rank: 0,
            queue: 0,
        };
        self.slots.clear();
        self.slots.extend(tops);
        if let [first, _, ..] = tops {
            tree.sort_siblings(tree.parent(*first), &mut self.slots);
        }
        self.entries.clear();
        self.entries.push(entry(&0, 0));
        self.entries.extend(self.slots.iter().map(|slot| entry(slot, 0)));
        let mut next = 1;
        while let Some(Entry { slot, rank, .. }) = self.entries.get_mut(next) {
            let slot = *slot;
            let own = match listing.content(slot) {
                Content::Flat(span) => u32::from(!span.is_empty()),
                Content::Mesh(_) => 2,
            };
            *rank = own + u32::from(tree.is_mask(slot));
            if tree.child_count(slot) > 0 {
                self.slots.clear();
                listing.children(slot, &mut self.slots);
                tree.sort_siblings(slot, &mut self.slots);
                self.entries.extend(self.slots.iter().map(|slot| entry(slot, next)));
            }
            next += 1;
        }
        self.keyed += self.entries.len() - 1;
    }

    /// Puts each command at its rank: the count of those that come before it in the tree. Returns
    /// whether the rest of their keys differ.
    fn rank(&mut self, listing: &Listing) -> bool {
        for index in (1..self.entries.len()).rev() {
            let Entry { parent, rank: commands, .. } = self.entries[index];
            self.entries[parent as usize].rank += commands;
        }
        let total = std::mem::take(&mut self.entries[0].rank) as usize;
        let blank = Command { queue: 0, z: ZKey::ZERO, body: Body::Group(0) };
        self.commands.clear();
        self.commands.resize(total, blank);
        self.masks.clear();
        let mut keys_differ = false;
        for index in 1..self.entries.len() {
            let Entry { slot, parent, rank: commands, .. } = self.entries[index];
            let Entry { mut rank, mut queue, .. } = self.entries[parent as usize];
            self.entries[parent as usize].rank += commands;
            let mut add = |sorter: &mut Self, kind: CommandKind, command: Command| {
                keys_differ |= (command.queue, command.z) != (0, ZKey::ZERO);
                sorter.commands[rank as usize] = command;
                sorter.count(slot, kind, command.z.group());
                rank += 1;
            };
            let z = ZKey::of(listing.tree, slot);
            match listing.content(slot) {
                Content::Flat(span) if span.is_empty() => {}
                Content::Flat(span) => {
                    let kind = CommandKind::drawing(listing.tree.drawable(slot).kind());
                    let command = Command { queue, z, body: Body::Quads(span) };
                    add(self, kind.unwrap_or(CommandKind::Triangles), command);
                }
                Content::Mesh(markers) => {
                    for (marker, z) in markers.into_iter().zip([ZKey::OPAQUE, ZKey::TRANSPARENT]) {
                        add(
                            self,
                            CommandKind::Mesh,
                            Command { queue, z, body: Body::Marker(marker) },
                        );
                    }
                }
            }
            if let Some(markers) = listing.mask(slot) {
                self.masks.push(markers);
                let inner = self.masks.len() as QueueIndex;
                add(self, CommandKind::Group, Command { queue, z, body: Body::Group(inner) });
                queue = inner;
            }
            self.entries[index] = Entry { slot, parent, rank, queue };
        }
        keys_differ
    }

    #[inline]
    fn count(&mut self, slot: u32, kind: CommandKind, group: Group) {
        self.kinds[kind as usize] += 1;
        self.groups[group as usize] += 1;
        if self.lists_steps {
            self.steps.push((slot, kind, group));
        }
    }

    fn process(&self, order: &mut Vec<QuadIndex>) {
        let commands_of = |queue: QueueIndex| {
            let start = self.commands.partition_point(|command| command.queue < queue);
            let end = self.commands.partition_point(|command| command.queue <= queue);
            self.commands[start..end].iter()
        };
        let mut commands = commands_of(0);
        let mut outer = Vec::new();
        loop {
            match commands.next().map(|command| command.body) {
                Some(Body::Quads(span)) => order.extend(span.quads()),
                Some(Body::Marker(marker)) => order.push(marker),
                Some(Body::Group(queue)) => {
                    let [enter, leave] = self.masks[queue as usize - 1];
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
