//! The draws that work on pictures. Each is a row of upright quads.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use wgpu::BlendFactor;

use super::state::blend_of;
use crate::Rect;

/// What a draw of [`PictureQuad`]s does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PictureOp {
    // These replace the pixels of a picture of their own. They are in `steps.wgsl`.
    Recolor,
    Shrink,
    Blur,
    Underlay,
    AddLight,
    OutlineShrink,
    OutlineRows,
    OutlineColumns,
    Pixelate,
    Coverage,
    /// With a user's material.
    Shade,
    // These are blended onto a view. They are in `show.wgsl`.
    Show,
    /// Scaled up, with hard texels.
    ShowSharp,
    /// By a mode that reads the backdrop.
    ShowComposite,
    /// The second picture, as far as the first's alpha says.
    ShowBackdrop,
    /// In place of what is there, as far as that has alpha, or as far as it has none.
    ShowInside,
    ShowOutside,
    /// Under what is there.
    ShowUnder,
    /// Adds lights to a light map. It is in `light.wgsl`.
    Light,
}

impl PictureOp {
    /// Its flag in the shaders.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Recolor => "recolor_step",
            Self::Shrink => "shrink",
            Self::Blur => "blur",
            Self::Underlay => "underlay",
            Self::AddLight => "add_light",
            Self::OutlineShrink => "outline_shrink",
            Self::OutlineRows => "outline_rows",
            Self::OutlineColumns => "outline_columns",
            Self::Pixelate => "pixelate",
            Self::Coverage => "coverage",
            Self::Shade => "effect",
            Self::Show | Self::ShowInside | Self::ShowOutside | Self::ShowUnder => "show",
            Self::ShowSharp => "sharp",
            Self::ShowComposite => "composite",
            Self::ShowBackdrop => "backdrop",
            Self::Light => "light",
        }
    }

    /// Whether it covers what is below it as any 2D content does.
    pub fn is_in_scene(self) -> bool {
        matches!(self, Self::Show | Self::ShowSharp | Self::ShowComposite | Self::ShowBackdrop)
    }

    /// Whether its first picture may be in any slot. The second is then in slot 0.
    pub fn picks_slots(self) -> bool {
        self.is_in_scene() || matches!(self, Self::ShowInside | Self::ShowOutside | Self::ShowUnder)
    }

    /// How one that is not [in the scene](Self::is_in_scene) is blended.
    pub fn blend(self) -> Option<wgpu::BlendState> {
        match self {
            Self::ShowInside => Some(blend_of(BlendFactor::DstAlpha, BlendFactor::Zero)),
            Self::ShowOutside => Some(blend_of(BlendFactor::OneMinusDstAlpha, BlendFactor::Zero)),
            Self::ShowUnder => Some(blend_of(BlendFactor::OneMinusDstAlpha, BlendFactor::One)),
            Self::Light => Some(blend_of(BlendFactor::One, BlendFactor::One)),
            _ => None,
        }
    }
}

/// Where a quad reads a picture.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PictureSource {
    /// A pixel of the target times `xy`, plus `zw`, is a texel.
    pub texel_from_pixel: Vec4,
    /// The texels that belong to the picture.
    pub bounds: Rect,
}

/// Mirrors `EffectQuad` in `picture.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PictureQuad {
    /// In pixels of the target.
    pub area: Rect,
    pub sources: [PictureSource; 2],
    /// Their meaning depends on the op.
    pub numbers: [Vec4; 5],
    pub slot: f32,
    pub mode: f32,
    pub opacity: f32,
    /// 1 if the sources' edges go on for ever, and 0 if they are transparent outside.
    pub is_clamped: f32,
}

pub(crate) const PICTURE_QUAD_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<PictureQuad>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Float32x4,
        6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4
    ],
};
