//! The fixed-function state that a draw asks for.

/// How a premultiplied colour `s` combines with the colour `d` under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// `s + d(1 - s.a)`
    #[default]
    Alpha,
    /// `s + d`, leaving the alpha of `d`.
    Add,
    /// `s·d + d(1 - s.a)`
    Multiply,
    /// `s + d(1 - s)`
    Screen,
}

/// How a draw uses the depth buffer, and with it blending and culling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DepthMode {
    /// 2D: blended, and depth tested only where the view asks.
    #[default]
    Flat,
    /// Tests and writes depth; back faces are culled and nothing is blended.
    Opaque,
    /// Tests depth; back faces are culled.
    Transparent,
}

impl Blend {
    pub(super) fn state(self) -> wgpu::BlendState {
        use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
        let alpha_kept = |source, target| wgpu::BlendState {
            alpha: blend_of(Zero, One).alpha,
            ..blend_of(source, target)
        };
        match self {
            Self::Alpha => wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
            Self::Add => alpha_kept(One, One),
            Self::Multiply => alpha_kept(Dst, OneMinusSrcAlpha),
            Self::Screen => blend_of(One, OneMinusSrc),
        }
    }
}

/// Sums the source and the target, each times a factor.
pub(super) fn blend_of(
    src_factor: wgpu::BlendFactor,
    dst_factor: wgpu::BlendFactor,
) -> wgpu::BlendState {
    let both =
        wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    wgpu::BlendState { color: both, alpha: both }
}
