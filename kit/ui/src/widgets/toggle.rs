use glam::Vec2;
use twinpipe_content::TextAlign;
use twinpipe_gfx::Rect;

use super::brush::{inset, strip};
use super::{Base, Brush, Gesture, Response, Widget};
use crate::Part;

/// A switch, with a text beside it.
#[derive(Clone, Debug)]
pub struct Toggle {
    /// What it says.
    pub text: String,
    /// Whether it is on.
    pub on: bool,
    pub(super) base: Base,
}

impl Toggle {
    /// With a text, which may be empty.
    pub fn new(text: impl Into<String>, on: bool) -> Self {
        Self { text: text.into(), on, base: Base::default() }
    }

    fn switch_size(&self) -> Vec2 {
        Vec2::new(self.base.theme.ems(2.4), self.base.theme.ems(1.3))
    }

    fn indent(&self) -> f32 {
        self.switch_size().x + if self.text.is_empty() { 0.0 } else { self.base.theme.ems(0.6) }
    }
}

impl Widget for Toggle {
    fn sync(&mut self) {
        let (ink, indent) = (self.base.ink(None), self.indent());
        self.base.dress_label(ink, TextAlign::Left, indent).set_text(&self.text);
    }

    fn measure(&self, width: f32) -> Vec2 {
        let text = self.base.label_size(width - self.indent());
        Vec2::new(self.indent() + text.x, text.y.max(self.base.theme.ems(1.8)))
    }

    fn paint(&self, bounds: Rect, brush: &mut Brush) {
        let size = self.switch_size();
        let min = strip(bounds, size.y).min;
        let skin = self.base.theme.skin_of(if self.on { Part::Fill } else { Part::Track });
        brush.skin(&skin.lit(self.base.by_state([0.0, 0.1, -0.15])), Rect { min, max: min + size });
        let min = min + Vec2::X * if self.on { size.x - size.y } else { 0.0 };
        brush.part(Part::Knob, Rect { min, max: min + size.y }.grown(-size.y / 8.0));
        brush.label(inset(bounds, self.indent(), 0.0));
    }

    fn respond(&mut self, gesture: Gesture, _: Rect) -> Response {
        let Gesture::Activate = gesture else { return Response::Ignored };
        self.on = !self.on;
        Response::Changed
    }
}
