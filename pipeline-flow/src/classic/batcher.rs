//! Fills vertex buffers in tree order, and records a model wherever a batch must end.

use twinpipe_core::pipeline::{Frame, Group, MaskIndex, MaskTable, NodeSlot, Placement, Tree};
use twinpipe_core::{Assembler, DrawKind, Error, RowIndex};
use twinpipe_gfx::records::PlaneIndex;
use twinpipe_gfx::{BreakReason, Canvas, Paint, QuadState, VertexStream};

use super::dynamic_atlas::DynamicAtlas;
use super::model::{DrawOrder, Model, ModelInput, Place, Recording, view_origin};
use super::nodes::Nodes;

/// The original switches buffers past 65,535 vertices.
const BUFFER_QUADS: u32 = VertexStream::WINDOW_QUADS - 1;

#[derive(Default)]
pub(super) struct ModelBatcher {
    stream: VertexStream,
    models: Vec<Model>,
    order: DrawOrder,
    masks: MaskTable,
    mask: MaskIndex,
    open: Option<OpenBatch>,
    /// Why the last batch was flushed, until the next one begins.
    flushed_for: Option<BreakReason>,
}

struct OpenBatch {
    state: QuadState,
    key: Key,
    owner: NodeSlot,
    reason: BreakReason,
}

/// What the quads of a batch share beside their material.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    layers: u32,
    global_z: f32,
    plane: PlaneIndex,
}

impl Key {
    #[inline]
    fn of(tree: &Tree, slot: NodeSlot, placement: &Placement) -> Self {
        Self { layers: tree.layers(slot), global_z: tree.global_z(slot), plane: placement.plane }
    }

    /// The same and quicker, for a node that is not drawn apart.
    #[inline]
    fn of_plain(tree: &Tree, slot: NodeSlot, placement: &Placement) -> Self {
        Self { layers: tree.layers(slot), global_z: tree.picture_z(slot), plane: placement.plane }
    }
}

impl ModelBatcher {
    pub fn reset(&mut self) {
        self.stream.reset();
        self.models.clear();
        self.masks.clear();
        self.mask = MaskIndex::NONE;
        self.open = None;
        self.flushed_for = None;
    }

    /// Adds the first of some nodes, whatever it draws, and as many more as are plain sprites
    /// that join its batch. Returns how many it has added.
    #[inline]
    pub fn fill_siblings(
        &mut self,
        frame: &mut Frame,
        slots: &[NodeSlot],
        nodes: &Nodes,
        atlas: &mut DynamicAtlas,
    ) -> Result<usize, Error> {
        let tree = frame.tree;
        let first = slots[0];
        let placement = &nodes.placements[first];
        let Some(data) = &nodes.data[first] else {
            return self.fill(frame, first, atlas, placement).map(|()| 1);
        };
        let key = Key::of_plain(tree, first, placement);
        let paint = data.paint();
        self.make_room(frame.canvas, first, key, &paint)?;
        let origin = placement.vertex_origin(view_origin(frame.views, key.layers));
        let room = (BUFFER_QUADS - self.stream.window_len()) as usize;
        Ok(self.stream.push_while(room.min(slots.len()), |index| {
            let slot = slots[index];
            let data = nodes.data[slot].as_ref()?;
            let placement = &nodes.placements[slot];
            let own = data.paint();
            let joins = own.texture == paint.texture
                && own.blend == paint.blend
                && Key::of_plain(tree, slot, placement) == key;
            joins.then(|| (data.quad(), placement.world_from(origin), nodes.tints[slot]))
        }))
    }

    fn fill(
        &mut self,
        frame: &mut Frame,
        slot: NodeSlot,
        atlas: &mut DynamicAtlas,
        placement: &Placement,
    ) -> Result<(), Error> {
        let tree = frame.tree;
        let mask = self.mask;
        let flat = Place::flat(mask, tree.global_z(slot));
        match tree.drawable(slot).kind() {
            DrawKind::Nothing => {}
            // Each row is filled in its own turn.
            _ if tree.rows(slot).is_some() => {}
            DrawKind::Quads => self.fill_quads(frame, slot, None, Some(atlas), placement)?,
            DrawKind::Batch => {
                self.flush(BreakReason::VertexFormat);
                self.fill_quads(frame, slot, None, None, placement)?;
                self.flush(BreakReason::VertexFormat);
            }
            DrawKind::Chunks | DrawKind::Primitive => {
                self.record_unbatched(tree, slot, placement, flat, BreakReason::VertexFormat);
            }
            DrawKind::Custom => {
                self.record_unbatched(tree, slot, placement, flat, BreakReason::Custom)
            }
            DrawKind::Mesh => Group::of_mesh(tree, slot, placement.opacity).for_each(|group| {
                self.record_unbatched(
                    tree,
                    slot,
                    placement,
                    Place::mesh(mask, group),
                    BreakReason::VertexFormat,
                );
            }),
        }
        Ok(())
    }

    /// Adds a node's quads, or those of one of its rows.
    pub fn fill_quads(
        &mut self,
        frame: &mut Frame,
        slot: NodeSlot,
        row: Option<RowIndex>,
        mut atlas: Option<&mut DynamicAtlas>,
        placement: &Placement,
    ) -> Result<(), Error> {
        let tree = frame.tree;
        let key = Key::of(tree, slot, placement);
        let mut appearance = placement.appearance(tree, slot);
        appearance.world.translation -=
            placement.vertex_origin(view_origin(frame.views, key.layers));
        tree.assemble(slot, row, |paint, primitives| {
            let placed =
                atlas.as_mut().map_or(paint.into(), |atlas| atlas.place(paint, primitives));
            appearance.each_quad(&placed, primitives, |quad| {
                self.make_room(frame.canvas, slot, key, &placed.paint)?;
                self.stream.push(quad, &placed.paint);
                Ok(())
            })
        })
    }

    /// Leaves a batch open that can take one more quad with this key and paint.
    #[inline]
    fn make_room(
        &mut self,
        canvas: &mut Canvas,
        slot: NodeSlot,
        key: Key,
        paint: &Paint,
    ) -> Result<(), Error> {
        let fits = |open: &OpenBatch| open.key == key && open.state.conflict(paint).is_none();
        if !self.open.as_ref().is_some_and(fits) || self.stream.window_len() >= BUFFER_QUADS {
            self.open_batch(canvas, slot, key, paint)?;
        }
        Ok(self.stream.spill(canvas)?)
    }

    #[cold]
    fn open_batch(
        &mut self,
        canvas: &mut Canvas,
        owner: NodeSlot,
        key: Key,
        paint: &Paint,
    ) -> Result<(), Error> {
        let conflict = self.open.as_ref().and_then(|open| match open.key {
            Key { layers, .. } if layers != key.layers => Some(BreakReason::Camera),
            Key { global_z, .. } if global_z != key.global_z => Some(BreakReason::GlobalZ),
            Key { plane, .. } if plane != key.plane => Some(BreakReason::Plane),
            _ => open.state.conflict(paint),
        });
        self.flush(conflict.unwrap_or(BreakReason::BufferFull));
        if self.stream.window_len() >= BUFFER_QUADS {
            self.stream.begin_window(canvas)?;
        }
        let reason = self.flushed_for.take().unwrap_or(BreakReason::BufferFull);
        self.open = Some(OpenBatch { state: QuadState::of(paint), key, owner, reason });
        Ok(())
    }

    /// Draws nothing: it records the open batch as a model.
    fn flush(&mut self, why: BreakReason) {
        self.flushed_for.get_or_insert(why);
        let Some(OpenBatch { state, key, owner, reason }) = self.open.take() else { return };
        let Some(range) = self.stream.take() else { return };
        let place = Place::flat(self.mask, key.global_z);
        let Key { layers, plane, .. } = key;
        self.masks.note(self.mask, layers);
        self.models.push(Model {
            input: ModelInput::Batch(range, state),
            place,
            owner,
            layers,
            plane,
            reason,
        });
    }

    fn record_unbatched(
        &mut self,
        tree: &Tree,
        owner: NodeSlot,
        placement: &Placement,
        place: Place,
        reason: BreakReason,
    ) {
        self.masks.note(self.mask, tree.layers(owner));
        self.record(Model {
            input: ModelInput::Unbatched,
            place,
            owner,
            layers: tree.layers(owner),
            plane: placement.plane,
            reason,
        });
    }

    fn record(&mut self, model: Model) {
        self.flush(model.reason);
        self.flushed_for = Some(model.reason);
        self.models.push(model);
    }

    /// Begins a node's picture, if it is drawn apart.
    pub fn enter_picture(&mut self, tree: &Tree, owner: NodeSlot, plane: PlaneIndex) {
        if tree.is_apart(owner) {
            let picture = self.masks.open_picture(tree, owner, self.mask);
            let place = Place::flat(self.mask, tree.picture_z(owner));
            self.record_edge(ModelInput::EnterPicture(picture), place, owner, plane);
            self.mask = picture;
        }
    }

    /// Begins its mask, if it has one.
    pub fn enter_mask(
        &mut self,
        tree: &Tree,
        owner: NodeSlot,
        plane: PlaneIndex,
    ) -> Result<(), Error> {
        if tree.is_mask(owner) {
            let mask = self.masks.open(tree, owner, self.mask)?;
            let place = Place::flat(self.mask, tree.global_z(owner));
            self.record_edge(ModelInput::EnterMask(mask), place, owner, plane);
            self.mask = mask;
        }
        Ok(())
    }

    /// Ends those.
    pub fn leave(&mut self, tree: &Tree, owner: NodeSlot, plane: PlaneIndex) {
        for _ in 0..usize::from(tree.is_mask(owner)) + usize::from(tree.is_apart(owner)) {
            let input = match self.masks.is_picture(self.mask) {
                true => ModelInput::LeavePicture(self.mask),
                false => ModelInput::LeaveMask(self.mask),
            };
            self.record_edge(input, Place::last(self.mask), owner, plane);
            self.mask = self.masks.close(self.mask);
        }
    }

    fn record_edge(&mut self, input: ModelInput, place: Place, owner: NodeSlot, plane: PlaneIndex) {
        let is_of_mask = matches!(input, ModelInput::EnterMask(_) | ModelInput::LeaveMask(_));
        let reason = if is_of_mask { BreakReason::Mask } else { BreakReason::Effect };
        self.record(Model { input, place, owner, layers: 0, plane, reason });
    }

    /// Flushes and uploads.
    pub fn terminate(&mut self, canvas: &mut Canvas) -> Result<Recording<'_>, Error> {
        self.flush(BreakReason::Camera);
        self.stream.upload(canvas)?;
        let Self { models, order, masks, stream, .. } = self;
        Ok(Recording { models, order: order.of(models), masks, stream })
    }
}
