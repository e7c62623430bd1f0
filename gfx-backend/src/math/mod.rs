//! Colours, rectangles and transforms.

mod color;
mod eye;
mod rect;

use glam::{Affine2, Mat4, Vec2, Vec4, Vec4Swizzles};

pub use color::{Color, Tint};
pub use eye::Eye;
pub use rect::Rect;

/// A 2D transform as one of space that leaves z alone.
pub fn lift(world: &Affine2) -> Mat4 {
    let flat = |v: Vec2, w| Vec4::new(v.x, v.y, 0.0, w);
    let (x, y) = (world.matrix2.x_axis, world.matrix2.y_axis);
    Mat4::from_cols(flat(x, 0.0), flat(y, 0.0), Vec4::Z, flat(world.translation, 1.0))
}

/// A transform of space as it is seen from above.
#[inline]
pub fn flattened(world: &Mat4) -> Affine2 {
    Affine2::from_cols(world.x_axis.xy(), world.y_axis.xy(), world.w_axis.xy())
}
