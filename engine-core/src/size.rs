use glam::{UVec2, Vec2};

/// A width and a height, in numbers of type `N`: `[960, 540]` or `[960.0, 540.0]`.
pub trait ToSize<N> {
    /// As a vector.
    fn to_size(self) -> Vec2;
}

impl<T: Into<Vec2>> ToSize<f32> for T {
    fn to_size(self) -> Vec2 {
        self.into()
    }
}

impl<T: Into<UVec2>> ToSize<u32> for T {
    fn to_size(self) -> Vec2 {
        self.into().as_vec2()
    }
}
