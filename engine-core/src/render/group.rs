use crate::tree::Tree;
use crate::{Assembler, DrawKind, MeshPart};
use twinpipe_gfx::{Blend, DepthMode, Tint};

/// The five parts of the draw order, for each camera and again inside each mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// 2D with a negative `global_z`, ascending.
    GlobalZNeg,
    /// Opaque meshes, in tree order.
    Opaque3D,
    /// Transparent meshes, far to near.
    Transparent3D,
    /// 2D with no `global_z`, in tree order.
    GlobalZZero,
    /// 2D with a positive `global_z`, ascending.
    GlobalZPos,
}

impl Group {
    /// In draw order.
    pub const ALL: [Self; 5] = [
        Self::GlobalZNeg,
        Self::Opaque3D,
        Self::Transparent3D,
        Self::GlobalZZero,
        Self::GlobalZPos,
    ];
    /// Their names in reports.
    pub const NAMES: [&'static str; 5] =
        ["global_z_neg", "opaque_3d", "transparent_3d", "global_z_zero", "global_z_pos"];

    /// The group of 2D content.
    #[inline]
    pub fn of_global_z(global_z: f32) -> Self {
        match global_z {
            0.0 => Self::GlobalZZero,
            ..0.0 => Self::GlobalZNeg,
            _ => Self::GlobalZPos,
        }
    }

    pub(crate) fn of_part(part: &MeshPart, tint: Tint) -> Self {
        let is_opaque = !part.transparent && part.blend == Blend::Alpha && tint.0[3] == 255;
        if is_opaque && part.color.a == 255 { Self::Opaque3D } else { Self::Transparent3D }
    }

    /// How its draws use the depth buffer.
    pub fn depth_mode(self) -> DepthMode {
        match self {
            Self::Opaque3D => DepthMode::Opaque,
            Self::Transparent3D => DepthMode::Transparent,
            _ => DepthMode::Flat,
        }
    }
}

/// What a node adds to a tuned frame. While this stays the same, its draws can be patched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drawn {
    /// Nothing.
    #[default]
    Nothing,
    /// Quads in a [`QuadStore`](super::QuadStore).
    Quads,
    /// Prebuilt 2D parts.
    Primitive,
    /// A user's callback.
    Custom,
    /// Prebuilt 3D parts.
    Mesh {
        /// Whether some are in [`Group::Opaque3D`].
        opaque: bool,
        /// Whether some are in [`Group::Transparent3D`].
        transparent: bool,
    },
}

impl Drawn {
    /// For a node whose opacity, with its ancestors', is `opacity`.
    #[inline]
    pub fn of(tree: &Tree, slot: u32, opacity: f32) -> Self {
        match tree.drawable(slot).kind() {
            DrawKind::Nothing => Self::Nothing,
            DrawKind::Quads | DrawKind::Batch | DrawKind::Chunks => Self::Quads,
            DrawKind::Primitive => Self::Primitive,
            DrawKind::Custom => Self::Custom,
            DrawKind::Mesh => {
                let (tint, mut opaque, mut transparent) =
                    (tree.color(slot).tint(opacity), false, false);
                tree.drawable(slot).each_part(&mut |part| match Group::of_part(part, tint) {
                    Group::Opaque3D => opaque = true,
                    _ => transparent = true,
                });
                Self::Mesh { opaque, transparent }
            }
        }
    }

    /// Whether it needs no draw of its own.
    #[inline]
    pub fn batches(self) -> bool {
        matches!(self, Self::Nothing | Self::Quads)
    }

    /// The 3D groups that it has parts in.
    pub fn mesh_groups(self) -> impl Iterator<Item = Group> {
        let (opaque, transparent) = match self {
            Self::Mesh { opaque, transparent } => (opaque, transparent),
            _ => (false, false),
        };
        opaque
            .then_some(Group::Opaque3D)
            .into_iter()
            .chain(transparent.then_some(Group::Transparent3D))
    }

    /// Whether draws that were made for this still serve the node. A hidden mesh keeps its groups.
    #[inline]
    pub fn still_fits(self, tree: &Tree, slot: u32, opacity: f32) -> bool {
        match (self, Self::of(tree, slot, opacity)) {
            (Self::Mesh { .. }, Self::Mesh { .. }) if opacity == 0.0 => true,
            (before, now) => before == now,
        }
    }
}
