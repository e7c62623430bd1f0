use glam::{Vec2, Vec4};

use super::pages::Room;
use crate::Rect;
use crate::shaders::PictureSource;

/// A picture at some stage: the texels that hold it, and the pixels that it covers.
#[derive(Clone)]
pub(super) struct Region {
    pub room: Room,
    /// How many it has each way.
    pub texels: Vec2,
    /// In the picture's own pixels, with y down.
    pub area: Rect,
}

impl Region {
    /// How many pixels a texel covers. A blurred picture needs few texels.
    pub fn scale(&self) -> Vec2 {
        self.area.size() / self.texels
    }

    pub fn is_finer_than(&self, scale: Vec2) -> bool {
        scale.cmpgt(self.scale().round()).any()
    }

    /// Its texels of its page.
    pub fn bounds(&self) -> Rect {
        Rect { min: self.room.corner, max: self.room.corner + self.texels }
    }

    /// The same texels, covering other pixels.
    pub fn placed(&self, scale: f32, offset: Vec2) -> Self {
        let area = Rect { min: self.area.min * scale, max: self.area.max * scale };
        Self { area: area.moved(offset), ..self.clone() }
    }

    /// For a quad whose target has the pixels of [`area`](Self::area) at `pixels`.
    pub fn source_at(&self, pixels: Rect) -> PictureSource {
        PictureSource { texel_from_pixel: mapping(pixels, self.bounds()), bounds: self.bounds() }
    }

    /// For a quad that fills another region.
    pub fn source_for(&self, target: &Self) -> PictureSource {
        self.source_at(target.texels_of(self.area))
    }

    /// Where some pixels are on its page.
    pub fn texels_of(&self, pixels: Rect) -> Rect {
        let place = |pixel: Vec2| (pixel - self.area.min) / self.scale() + self.room.corner;
        Rect { min: place(pixels.min), max: place(pixels.max) }
    }
}

/// The factor and the offset that take one rectangle to another.
pub(super) fn mapping(from: Rect, to: Rect) -> Vec4 {
    let factor = to.size() / from.size();
    (factor, to.min - from.min * factor).into()
}

/// The least rectangle round another whose edges are multiples of `step`.
pub(super) fn on_grid(rect: Rect, step: Vec2) -> Rect {
    Rect { min: (rect.min / step).floor() * step, max: (rect.max / step).ceil() * step }
}

pub(super) fn widened(rect: Rect, margin: Vec2) -> Rect {
    Rect { min: rect.min - margin, max: rect.max + margin }
}

pub(super) fn has_area(rect: Rect) -> bool {
    rect.max.cmpgt(rect.min).all()
}
