use twinpipe_gfx::{Blend, DepthMode, Tint};

use crate::slot::NodeSlot;
use crate::tree::Tree;
use crate::{Assembler, MeshPart};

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

    /// The groups that a 3D mesh has parts in. `opacity` is its own times its ancestors'.
    pub fn of_mesh(
        tree: &Tree,
        slot: NodeSlot,
        opacity: f32,
    ) -> impl Iterator<Item = Self> + use<> {
        let tint = tree.color(slot).tint(opacity);
        let mut is_used = [false; Self::ALL.len()];
        tree.drawable(slot)
            .each_part(&mut |part| is_used[Self::of_part(part, tint) as usize] = true);
        Self::ALL.into_iter().filter(move |group| is_used[*group as usize])
    }

    /// The group of a 3D part whose node has this tint.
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
