//! The six commands.

use twinpipe_core::pipeline::{MaskIndex, NodeSlot, RowTurn};
use twinpipe_core::{DrawKind, RowIndex};
use twinpipe_gfx::index_types;

index_types! {
    /// Names the transform that a classic command's node is measured from.
    pub(crate) struct ParentIndex;
}

/// What a command has the renderer do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CommandKind {
    /// Queues quads, to be drawn with their neighbours.
    Triangles,
    /// Draws a node's 3D parts that belong to the command's group.
    Mesh,
    /// Recurses into the queue of a mask, or of a subtree that is drawn apart.
    Group,
    /// Calls the user's code.
    Custom,
    /// Draws many quads of one texture.
    Batch,
    /// Draws prebuilt buffers.
    Primitive,
}

impl CommandKind {
    pub const NAMES: [&str; 6] = ["triangles", "mesh", "group", "custom", "batch", "primitive"];

    #[inline]
    pub fn drawing(kind: DrawKind) -> Option<Self> {
        match kind {
            DrawKind::Nothing => None,
            DrawKind::Quads => Some(Self::Triangles),
            DrawKind::Batch => Some(Self::Batch),
            DrawKind::Chunks | DrawKind::Primitive => Some(Self::Primitive),
            DrawKind::Mesh => Some(Self::Mesh),
            DrawKind::Custom => Some(Self::Custom),
        }
    }
}

/// A node's request to be drawn. It names the node and holds no geometry, so that it stays small
/// enough to sort and to sweep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RenderCommand {
    pub kind: CommandKind,
    /// Its node.
    pub slot: NodeSlot,
    /// The transform that the node's transform is measured from.
    pub parent: ParentIndex,
    /// What its group is sorted by: `global_z`, or the distance from the camera negated.
    pub order: f32,
    /// The index of a `Group` command's queue, or of the one row that a `Triangles` draws.
    part: u32,
}

impl RenderCommand {
    const WHOLE: u32 = u32::MAX;

    #[inline]
    pub fn new(kind: CommandKind, slot: NodeSlot, parent: ParentIndex, order: f32) -> Self {
        Self { kind, slot, parent, order, part: Self::WHOLE }
    }

    pub fn group(slot: NodeSlot, parent: ParentIndex, order: f32, queue: MaskIndex) -> Self {
        Self { kind: CommandKind::Group, slot, parent, order, part: queue.get() }
    }

    pub fn of_row(turn: &RowTurn, parent: ParentIndex, order: f32) -> Self {
        Self { kind: CommandKind::Triangles, slot: turn.slot, parent, order, part: turn.row.get() }
    }

    /// That of a `Group`.
    pub fn queue(&self) -> MaskIndex {
        MaskIndex::new(self.part)
    }

    /// That of a `Triangles`, unless it draws all of its node.
    #[inline]
    pub fn row(&self) -> Option<RowIndex> {
        (self.part != Self::WHOLE).then_some(RowIndex::new(self.part))
    }
}
