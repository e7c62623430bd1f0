//! The kinds of draw, each with its own WGSL and state.

use super::compose::{VertexSource, compose};
use super::picture::PictureOp;
use super::state::blend_of;
use crate::{Blend, DepthMode, VertexFormat};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;

/// Where a draw's vertices come from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum VertexInput {
    /// Plain quads have no plane, clip, flash, triangles, rounded box or pixel art.
    Records {
        is_plain: bool,
        has_branches: bool,
        has_recolors: bool,
    },
    Stream {
        has_extras: bool,
    },
    Prebuilt {
        format: VertexFormat,
        lit: bool,
        cutoff: bool,
        mirrored: bool,
        linear_colors: bool,
        emissive: bool,
    },
    EnterMask,
    LeaveMask,
    /// Multiplies a picture by a mask's alpha.
    SoftMask,
    Clear,
    Pictures(PictureOp),
}

impl VertexInput {
    /// Whether it has a surface of its own, which a light can fall on.
    pub fn is_surface(&self) -> bool {
        matches!(self, Self::Records { .. } | Self::Stream { .. } | Self::Prebuilt { .. })
    }

    /// Whether it is blended and depth tested as the scene's content is.
    fn is_in_scene(&self) -> bool {
        self.is_surface() || matches!(self, Self::Pictures(op) if op.is_in_scene())
    }
}

/// All that tells one draw's pipeline from another's within a pass.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub input: VertexInput,
    pub blend: Blend,
    /// Whether it multiplies in a picture, and so must also dim what will show through that.
    pub dims: bool,
    pub depth: DepthMode,
    pub slots: usize,
    pub nearest: bool,
    pub highlight: bool,
    /// Whether it reads a light map.
    pub is_lit: bool,
    /// The fingerprint of a material's program.
    pub program: Option<u64>,
}

/// What a pass draws into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PassFormat {
    pub color: wgpu::TextureFormat,
    pub samples: u32,
    pub has_depth: bool,
    pub depth_test_2d: bool,
}

impl Variant {
    /// One texture, alpha blended, with no material.
    pub fn plain(input: VertexInput) -> Self {
        Self {
            input,
            blend: Blend::default(),
            dims: false,
            depth: DepthMode::default(),
            slots: 1,
            nearest: false,
            highlight: false,
            is_lit: false,
            program: None,
        }
    }

    pub fn source(&self, pass: PassFormat, material: &str) -> String {
        let has_material = self.program.is_some();
        let planar_depth =
            self.depth == DepthMode::Flat && pass.depth_test_2d && self.input.is_in_scene();
        let mut flags = vec![
            ("material", has_material),
            ("slots", self.slots > 1),
            ("nearest", self.nearest),
            ("highlight", self.highlight),
            ("opaque", self.depth == DepthMode::Opaque),
            ("planar_depth", planar_depth),
            ("dims", self.dims && self.depth != DepthMode::Opaque),
            ("lights", self.is_lit),
            ("soft_mask", self.input == VertexInput::SoftMask),
            ("enter_mask", self.input == VertexInput::EnterMask),
        ];
        let source = match &self.input {
            VertexInput::Records { is_plain, has_branches, has_recolors } => {
                let has_forms = !is_plain || planar_depth || self.is_lit;
                flags.extend([
                    ("records", true),
                    ("branches", *has_branches),
                    ("recolor", *has_recolors),
                    ("flags", has_forms || self.slots > 1),
                ]);
                flags.extend(["forms", "flash"].map(|flag| (flag, has_forms)));
                VertexSource::Records
            }
            VertexInput::Stream { has_extras } => {
                flags.extend([("uv", true), ("color", true), ("frames", has_material)]);
                flags.extend(["flags", "forms", "flash"].map(|flag| (flag, *has_extras)));
                VertexSource::Buffers
            }
            VertexInput::Prebuilt { format, lit, cutoff, linear_colors, emissive, .. } => {
                flags.extend(format.shader_names().map(|name| (name, true)));
                let lit = *lit && format.find("normal").is_some();
                flags.extend([
                    ("prebuilt", true),
                    ("flash", true),
                    ("lit", lit),
                    ("cutoff", *cutoff),
                    ("linear_colors", *linear_colors && format.find("color").is_some()),
                    ("emissive", *emissive),
                ]);
                VertexSource::Buffers
            }
            VertexInput::EnterMask
            | VertexInput::LeaveMask
            | VertexInput::SoftMask
            | VertexInput::Clear => VertexSource::Cover,
            VertexInput::Pictures(op) => {
                flags.push((op.flag(), true));
                VertexSource::Pictures(*op)
            }
        };
        let flags: Vec<_> = flags.into_iter().filter_map(|(flag, on)| on.then_some(flag)).collect();
        compose(source, &flags, self.slots, material)
    }

    pub fn blend_state(&self) -> Option<wgpu::BlendState> {
        match self.input {
            VertexInput::Clear => None,
            VertexInput::SoftMask => {
                Some(blend_of(wgpu::BlendFactor::Zero, wgpu::BlendFactor::SrcAlpha))
            }
            VertexInput::Pictures(op) if !op.is_in_scene() => op.blend(),
            _ if self.depth == DepthMode::Opaque => None,
            _ if self.dims => Some(wgpu::BlendState {
                color: blend_of(wgpu::BlendFactor::Dst, wgpu::BlendFactor::Zero).color,
                ..wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING
            }),
            _ => Some(self.blend.state()),
        }
    }

    /// Everything draws where the stencil equals the reference. Entering a mask raises the value
    /// there and leaving lowers it, so masks nest 255 deep.
    pub fn depth_stencil(&self, pass: PassFormat) -> wgpu::DepthStencilState {
        use wgpu::{CompareFunction as Compare, StencilOperation as Operation};
        let (pass_op, test, write) = match (&self.input, self.depth) {
            (VertexInput::EnterMask, _) => (Operation::IncrementClamp, false, false),
            (VertexInput::LeaveMask, _) => (Operation::DecrementClamp, false, false),
            (input, _) if !input.is_in_scene() => (Operation::Keep, false, false),
            (_, DepthMode::Flat) => (Operation::Keep, pass.depth_test_2d, pass.depth_test_2d),
            (_, DepthMode::Opaque) => (Operation::Keep, true, true),
            (_, DepthMode::Transparent) => (Operation::Keep, true, false),
        };
        let face =
            wgpu::StencilFaceState { compare: Compare::Equal, pass_op, ..Default::default() };
        wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(write),
            depth_compare: Some(if test { Compare::LessEqual } else { Compare::Always }),
            stencil: wgpu::StencilState {
                front: face,
                back: face,
                read_mask: 0xff,
                write_mask: 0xff,
            },
            bias: Default::default(),
        }
    }
}
