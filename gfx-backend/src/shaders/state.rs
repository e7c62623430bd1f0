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
