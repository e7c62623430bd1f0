//! What the batcher records in place of a draw, and the order that those records take.

use glam::Vec2;
use twinpipe_core::pipeline::{Group, MaskIndex, MaskTable, NodeSlot, View};
use twinpipe_gfx::records::PlaneIndex;
use twinpipe_gfx::{BreakReason, QuadState, VertexRange, VertexStream, index_types};

index_types! {
    /// A model's place in the order of recording.
    pub(super) struct ModelIndex;
}

/// All that the batcher made of a frame.
pub(super) struct Recording<'a> {
    pub models: &'a [Model],
    /// The indices of the models in draw order.
    pub order: &'a [ModelIndex],
    pub masks: &'a MaskTable,
    pub stream: &'a mut VertexStream,
}

/// One draw, or one node's worth of them, waiting for the forward renderer.
pub(super) struct Model {
    pub input: ModelInput,
    pub place: Place,
    /// The slot of the node that began it.
    pub owner: NodeSlot,
    /// The culling mask.
    pub layers: u32,
    pub plane: PlaneIndex,
    pub reason: BreakReason,
}

/// The origin of the camera that content on these layers is most likely meant for. Vertices are
/// written once for all cameras, so they are exact for this one.
pub(super) fn view_origin(views: &[View], layers: u32) -> Vec2 {
    let seeing = views.iter().filter(|view| view.sees(layers));
    let first = seeing.min_by_key(|view| view.setup.texture.is_some());
    first.map_or(Vec2::ZERO, |view| view.setup.origin)
}

/// Where a model's geometry comes from.
pub(super) enum ModelInput {
    /// An input assembler and its material.
    Batch(VertexRange, QuadState),
    /// The owner brings its own buffers, or its own code.
    Unbatched,
    /// The stencil draws of a mask, by its index.
    EnterMask(MaskIndex),
    LeaveMask(MaskIndex),
    /// The edges of a subtree that is drawn apart.
    EnterPicture(MaskIndex),
    LeavePicture(MaskIndex),
}

/// Where something stands in the draw order. Ties keep the order of the walk.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    /// The innermost mask or picture round it.
    pub mask: MaskIndex,
    pub group: Group,
    pub global_z: f32,
}

impl Place {
    #[inline]
    pub fn flat(mask: MaskIndex, global_z: f32) -> Self {
        Self { mask, group: Group::of_global_z(global_z), global_z }
    }

    pub fn mesh(mask: MaskIndex, group: Group) -> Self {
        Self { mask, group, global_z: 0.0 }
    }

    /// After everything inside a mask.
    pub fn last(mask: MaskIndex) -> Self {
        Self::flat(mask, f32::INFINITY)
    }
}

/// Puts models that were recorded in tree order into draw order.
#[derive(Default)]
pub(super) struct DrawOrder {
    sorted: Vec<(MaskIndex, f32, u8, ModelIndex)>,
    order: Vec<ModelIndex>,
}

impl DrawOrder {
    /// The indices of `models` in draw order. All that is inside a mask follows the model that
    /// enters it.
    pub fn of(&mut self, models: &[Model]) -> &[ModelIndex] {
        self.order.clear();
        let keeps_its_place = |Model { place, input, .. }: &Model| {
            place.group == Group::GlobalZZero
                || matches!(input, ModelInput::LeaveMask(_) | ModelInput::LeavePicture(_))
        };
        if models.iter().all(keeps_its_place) {
            self.order.extend((0..models.len() as u32).map(ModelIndex));
            return &self.order;
        }
        self.sorted.clear();
        self.sorted.extend(models.iter().zip(0..).map(|(model, index)| {
            let Place { mask, group, global_z } = model.place;
            (mask, global_z, group as u8, ModelIndex(index))
        }));
        radsort::sort_by_key(&mut self.sorted, |&(mask, global_z, group, _)| {
            (mask.get(), global_z, group)
        });
        let inside = |mask: MaskIndex| {
            let first = self.sorted.partition_point(|entry| entry.0 < mask);
            self.sorted[first..].iter().take_while(move |entry| entry.0 == mask)
        };
        let mut open = vec![inside(MaskIndex::NONE)];
        while let Some(innermost) = open.last_mut() {
            let Some(&(.., index)) = innermost.next() else {
                open.pop();
                continue;
            };
            self.order.push(index);
            if let ModelInput::EnterMask(mask) | ModelInput::EnterPicture(mask) =
                &models[index].input
            {
                open.push(inside(*mask));
            }
        }
        &self.order
    }
}
