use glam::Vec2;
use twinpipe_content::TextAlign;
use twinpipe_core::Error;
use twinpipe_gfx::Rect;

use super::{Base, Brush, Widget, check_number};
use crate::Part;

/// A bar that fills from the left.
#[derive(Clone, Debug)]
pub struct ProgressBar {
    /// How full it is, from 0 to 1.
    pub value: f32,
    /// Shown in its middle.
    pub text: String,
    pub(super) base: Base,
}

impl ProgressBar {
    /// With no text.
    pub fn new(value: f32) -> Self {
        Self { value, text: String::new(), base: Base::default() }
    }

    twinpipe_core::builders! {
        text: impl Into<String> => text.into(),
    }
}

impl Widget for ProgressBar {
    fn sync(&mut self) {
        if self.text.is_empty() {
            self.base.label = None;
            return;
        }
        let label = self.base.dress_label(self.base.ink(Some(Part::Track)), TextAlign::Center, 0.0);
        label.set_max_lines(Some(1));
        label.set_text(&self.text);
    }

    fn measure(&self, width: f32) -> Vec2 {
        let theme = &self.base.theme;
        let height = theme.ems(if self.text.is_empty() { 0.6 } else { 1.4 });
        Vec2::new(width.min(theme.ems(10.0)), height)
    }

    fn paint(&self, bounds: Rect, brush: &mut Brush) {
        brush.part(Part::Track, bounds);
        let max = bounds.at(Vec2::new(self.value.clamp(0.0, 1.0), 1.0));
        // A sliver shrinks both ways, to stay inside the track's round end.
        let short = (bounds.size().y - (max.x - bounds.min.x)).max(0.0) / 2.0;
        let is_round = self.base.theme.skin_of(Part::Track).radius > 0.0;
        let short = Vec2::Y * if is_round { short } else { 0.0 };
        brush.part(Part::Fill, Rect { min: bounds.min + short, max: max - short });
        brush.label(bounds);
    }

    fn check_fields(&self, _: Rect) -> Result<(), Error> {
        check_number("progress bar's value", self.value)
    }

    fn takes_focus(&self) -> bool {
        false
    }
}
