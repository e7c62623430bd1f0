//! Collects what the `RENDER` stages hand over, then lays it out in draw order as lasting models.

use twinpipe_core::Error;
use twinpipe_core::pipeline::{Drawn, MaskTable, QuadStore, Spare, Tree};
use twinpipe_gfx::BreakReason;

use super::Nodes;
use crate::model::{DrawOrder, Input, Model, Place};

#[derive(Default)]
pub(super) struct ModelBatcher {
    pub store: QuadStore,
    /// In draw order. A batch is the index of a run in `store`.
    pub models: Vec<Model<usize>>,
    pub masks: MaskTable,
    entries: Vec<Entry>,
    /// The quads that all entries need.
    room: usize,
    order: DrawOrder,
}

/// What one node handed over.
struct Entry {
    input: Input<Room>,
    place: Place,
    slot: u32,
    plane: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Room {
    /// For this many of the node's own quads.
    Own(u32),
    /// For children to come.
    Spare,
}

/// The innermost mask round a node, and its plane.
type Inside = (u32, u32);

impl ModelBatcher {
    pub fn reset(&mut self) {
        self.models.clear();
        self.masks.clear();
        self.entries.clear();
        self.room = 0;
    }

    #[inline]
    pub fn commit(&mut self, tree: &Tree, slot: u32, drawn: Drawn, (mask, plane): Inside) {
        let mut add = |input, place| self.entries.push(Entry { input, place, slot, plane });
        let flat = Place::flat(mask, tree.global_z(slot));
        match drawn {
            Drawn::Nothing => return,
            Drawn::Quads => {
                let room = QuadStore::room_for(tree, slot);
                self.room += room as usize;
                add(Input::Batch(Room::Own(room)), flat);
            }
            Drawn::Primitive | Drawn::Custom => add(Input::Unbatched, flat),
            Drawn::Mesh { .. } => drawn
                .mesh_groups()
                .for_each(|group| add(Input::Unbatched, Place::mesh(mask, group))),
        }
        self.masks.note(mask, tree.layers(slot), drawn.batches());
    }

    pub fn commit_spare(&mut self, slot: u32, spare: Spare, (mask, plane): Inside) {
        self.room += spare.quads.room as usize;
        self.masks.note(mask, spare.layers, true);
        self.entries.push(Entry {
            input: Input::Batch(Room::Spare),
            place: Place::flat(mask, 0.0),
            slot,
            plane,
        });
    }

    /// Returns the new mask's index.
    pub fn enter_mask(
        &mut self,
        tree: &Tree,
        slot: u32,
        (outer, plane): Inside,
    ) -> Result<u32, Error> {
        let (mask, place) =
            (self.masks.open(tree, slot, outer)?, Place::flat(outer, tree.global_z(slot)));
        self.entries.push(Entry { input: Input::EnterMask(mask), place, slot, plane });
        Ok(mask)
    }

    pub fn leave_mask(&mut self, slot: u32, (mask, plane): Inside) {
        self.masks.close(mask);
        self.entries.push(Entry {
            input: Input::LeaveMask(mask),
            place: Place::last(mask),
            slot,
            plane,
        });
    }

    /// Writes every quad, records the models, and tells each node where its quads are.
    pub fn terminate(&mut self, tree: &Tree, nodes: &mut Nodes) {
        let Self { store, models, masks, entries, .. } = self;
        masks.choose_clips(tree, nodes.world(tree));
        store.restart(self.room);
        for index in self.order.of(entries, |entry| (entry.place, &entry.input)) {
            let Entry { input, place, slot, plane } = entries[*index as usize];
            let model =
                |input, layers, reason| Model { input, place, owner: slot, layers, plane, reason };
            let mut open_run = |layers: u32| {
                if let Some(reason) = ends_run(models.last(), layers, plane) {
                    models.push(model(Input::Batch(store.begin_run()), layers, reason));
                }
            };
            match input {
                Input::Batch(Room::Own(room)) => {
                    let (layers, look) =
                        (tree.layers(slot), (&nodes.placement(tree, slot), masks.clip(place.mask)));
                    open_run(layers);
                    let split = |run, reason| models.push(model(Input::Batch(run), layers, reason));
                    nodes.seats[slot as usize].quads =
                        store.append((tree, slot), look, room, split);
                }
                Input::Batch(Room::Spare) => {
                    let branch = &nodes.branches[nodes.seats[slot as usize].branch as usize];
                    let spare = &mut nodes.spares[branch.spare as usize];
                    open_run(spare.layers);
                    spare.quads = store.reserve(spare.quads.room);
                }
                Input::Unbatched => {
                    let is_custom = nodes.drawn[slot as usize] == Drawn::Custom;
                    let reason =
                        if is_custom { BreakReason::Custom } else { BreakReason::VertexFormat };
                    models.push(model(Input::Unbatched, tree.layers(slot), reason));
                }
                Input::EnterMask(mask) | Input::LeaveMask(mask) if masks.is_clip(mask) => {}
                Input::EnterMask(mask) => {
                    models.push(model(Input::EnterMask(mask), 0, BreakReason::Mask))
                }
                Input::LeaveMask(mask) => {
                    models.push(model(Input::LeaveMask(mask), 0, BreakReason::Mask))
                }
            }
        }
    }

    /// Frees what only building needs, once the models have lasted a frame.
    pub fn rest(&mut self) {
        (self.entries, self.order) = Default::default();
    }
}

/// Why quads with these layers, in this plane, cannot join the last model.
#[inline]
fn ends_run(last: Option<&Model<usize>>, layers: u32, plane: u32) -> Option<BreakReason> {
    match last {
        None => Some(BreakReason::Camera),
        Some(last) if !matches!(last.input, Input::Batch(_)) => Some(last.reason),
        Some(last) if last.layers != layers => Some(BreakReason::Camera),
        Some(last) => (last.plane != plane).then_some(BreakReason::Plane),
    }
}
