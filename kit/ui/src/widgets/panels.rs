//! The widgets that only hold others.

use twinpipe_gfx::Rect;

use super::{Base, Brush, Widget};
use crate::{Layout, Part};

/// A ground for its node's children, which it lays out in a column.
#[derive(Clone, Debug)]
pub struct Panel {
    /// Which of the theme's skins it shows.
    pub part: Part,
    pub(super) base: Base,
}

impl Default for Panel {
    fn default() -> Self {
        Self::showing(Part::Panel)
    }
}

impl Panel {
    /// With the theme's skin for panels.
    pub fn new() -> Self {
        Self::default()
    }

    /// With another of its skins.
    pub fn showing(part: Part) -> Self {
        Self { part, base: Base::default() }
    }
}

impl Widget for Panel {
    fn paint(&self, bounds: Rect, brush: &mut Brush) {
        brush.part(self.part, bounds);
    }

    fn layout(&self) -> Layout {
        Layout::column().gap(self.base.theme.ems(0.7)).padding(self.base.theme.ems(1.1))
    }

    fn takes_focus(&self) -> bool {
        false
    }
}

/// Covers the view, centres its node's children, and keeps the pointer and the focus to them for as
/// long as it is visible.
#[derive(Clone, Debug)]
pub struct Modal {
    /// Whether Escape, or a click beside its children, hides it.
    pub dismissable: bool,
    pub(super) base: Base,
}

impl Default for Modal {
    fn default() -> Self {
        Self { dismissable: true, base: Base::default() }
    }
}

impl Modal {
    /// One that the player can dismiss.
    pub fn new() -> Self {
        Self::default()
    }

    twinpipe_core::builders! {
        dismissable: bool => dismissable,
    }
}

impl Widget for Modal {
    fn paint(&self, bounds: Rect, brush: &mut Brush) {
        // A smooth edge would show at the screen's.
        brush.part(Part::Veil, bounds.grown(1.0));
    }

    fn layout(&self) -> Layout {
        let room = self.base.theme.ems(0.7);
        Layout::column().centered().gap(room).padding(room).fill_view()
    }

    fn takes_focus(&self) -> bool {
        false
    }
}
