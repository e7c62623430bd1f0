use glam::Vec2;
use twinpipe_content::TextAlign;
use twinpipe_gfx::Rect;

use super::brush::inset;
use super::{Base, Brush, Gesture, Response, Widget};
use crate::Part;

/// How many of the longest options are measured to find the widest.
const MEASURED_OPTIONS: usize = 8;

/// A button that opens a list of options, and shows the one that was picked.
#[derive(Clone, Debug)]
pub struct Dropdown {
    /// What can be picked.
    pub options: Vec<String>,
    /// The index of the one that is.
    pub selected: usize,
    widest: f32,
    pub(super) base: Base,
}

impl Dropdown {
    /// With one of its options picked.
    pub fn new(options: impl IntoIterator<Item = impl Into<String>>, selected: usize) -> Self {
        let options = options.into_iter().map(Into::into).collect();
        Self { options, selected, widest: 0.0, base: Base::default() }
    }

    /// The option that is picked, or nothing if there is no such.
    pub fn text(&self) -> &str {
        self.options.get(self.selected).map_or("", String::as_str)
    }

    fn ground(&self) -> Part {
        self.base.by_state([Part::Button, Part::ButtonHovered, Part::ButtonPressed])
    }

    /// At its left, and at its right for the arrow.
    fn paddings(&self) -> (f32, f32) {
        (self.base.theme.ems(0.7), self.base.theme.ems(2.0))
    }
}

impl Widget for Dropdown {
    fn sync(&mut self) {
        let mut longest: Vec<&String> = self.options.iter().collect();
        if longest.len() > MEASURED_OPTIONS {
            longest.select_nth_unstable_by_key(MEASURED_OPTIONS, |it| std::cmp::Reverse(it.len()));
        }
        let width = |text: &&String| self.base.theme.label(*text).measure().x.ceil();
        self.widest = longest.iter().take(MEASURED_OPTIONS).map(width).fold(0.0, f32::max);
        let (ink, (left, right)) = (self.base.ink(Some(self.ground())), self.paddings());
        let label = self.base.dress_label(ink, TextAlign::Left, left + right);
        label.set_max_lines(Some(1));
        label.set_text(self.options.get(self.selected).map_or("", String::as_str));
    }

    fn measure(&self, width: f32) -> Vec2 {
        let (left, right) = self.paddings();
        let text = self.widest.min(width - left - right).max(0.0);
        Vec2::new(left + text + right, self.base.theme.control_height())
    }

    fn paint(&self, bounds: Rect, brush: &mut Brush) {
        let (left, right) = self.paddings();
        brush.part(self.ground(), bounds);
        brush.label(inset(bounds, left, right));
        let arm = self.base.theme.font_size * 0.25;
        let tip = Vec2::new(bounds.max.x - right / 2.0, bounds.center().y - arm / 2.0);
        for side in [-arm, arm] {
            let ink = self.base.ink(Some(self.ground()));
            brush.line(tip, tip + Vec2::new(side, arm), arm * 0.45, ink);
        }
    }

    fn respond(&mut self, gesture: Gesture, _: Rect) -> Response {
        match gesture {
            Gesture::Activate if !self.options.is_empty() => Response::Opened,
            _ => Response::Ignored,
        }
    }
}
