use glam::{BVec2, Vec2};
use twinpipe_gfx::Rect;

use super::{Base, Gesture, Response, Scroll, Widget};
use crate::{Flow, Layout};

/// Clips its node's children, and scrolls them by wheel, drag, bar and keys.
#[derive(Clone, Debug)]
pub struct ScrollView {
    scroll: Scroll,
    pub(super) base: Base,
}

impl Default for ScrollView {
    fn default() -> Self {
        Self::along([false, true])
    }
}

impl ScrollView {
    /// One that scrolls a column up and down.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that scrolls a row from side to side.
    pub fn horizontal() -> Self {
        Self::along([true, false])
    }

    /// One that scrolls across, down, or both.
    pub fn along(axes: [bool; 2]) -> Self {
        Self { scroll: Scroll::new(BVec2::from_array(axes)), base: Base::default() }
    }

    /// Whether it scrolls across, and down.
    pub fn axes(&self) -> [bool; 2] {
        self.scroll.axes.into()
    }

    /// How far it is scrolled to the right and down.
    pub fn offset(&self) -> Vec2 {
        self.scroll.offset().as_vec2()
    }

    /// The most that this can be, as it was last laid out.
    pub fn max_offset(&self) -> Vec2 {
        self.scroll.range().as_vec2()
    }

    /// Scrolls it as far towards an [offset](Self::offset) as it goes.
    pub fn scroll_to(&mut self, offset: impl Into<Vec2>) {
        self.scroll.scroll_to(offset.into().as_dvec2());
    }
}

impl Widget for ScrollView {
    fn layout(&self) -> Layout {
        let flow = if self.axes() == [true, false] { Flow::Row } else { Flow::Column };
        // The padding is room for a focus ring.
        Layout::item().flow(flow).gap(self.base.theme.ems(0.7)).padding(4.0)
    }

    fn takes_focus(&self) -> bool {
        self.scroll.overflows()
    }

    fn respond(&mut self, gesture: Gesture, bounds: Rect) -> Response {
        self.scroll.respond(&gesture, bounds, &self.base.theme)
    }

    fn scroll(&self) -> Option<&Scroll> {
        Some(&self.scroll)
    }

    fn scroll_mut(&mut self) -> Option<&mut Scroll> {
        Some(&mut self.scroll)
    }
}
