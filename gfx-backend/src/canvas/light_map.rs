use glam::Vec2;

use crate::resources::BoundTexture;
use crate::{Color, Rect};

/// The light that falls on each of a camera's pixels, in three panels one above the other.
#[derive(Clone)]
pub(crate) struct LightMap {
    pub texture: BoundTexture,
    /// The camera's pixels that a panel covers.
    pub area: Rect,
    /// In texels.
    pub panel: Vec2,
    pub ambient: Color,
}
