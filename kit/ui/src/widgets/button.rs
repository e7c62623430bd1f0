use glam::Vec2;
use twinpipe_content::{Span, TextAlign};
use twinpipe_core::SpriteFrame;
use twinpipe_gfx::Rect;

use super::brush::inset;
use super::{Base, Brush, Widget};
use crate::{Layout, Part};

/// How much a [`Button`] stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ButtonKind {
    /// On the theme's ground.
    #[default]
    Plain,
    /// In its accent.
    Primary,
    /// With no ground until it is pointed at.
    Flat,
}

/// Something to click. Its node's children, if it has any, are laid out in a row on it.
#[derive(Clone, Debug)]
pub struct Button {
    /// What it says, on one line.
    pub text: String,
    /// Shown before that.
    pub icon: Option<SpriteFrame>,
    /// How much it stands out.
    pub kind: ButtonKind,
    /// Where its text goes.
    pub align: TextAlign,
    /// Whether it shows as the chosen one, as a tab does.
    pub selected: bool,
    pub(super) base: Base,
}

impl Button {
    /// A plain one, with its text in the middle.
    pub fn new(text: impl Into<String>) -> Self {
        let (kind, align) = (ButtonKind::Plain, TextAlign::Center);
        Self { text: text.into(), icon: None, kind, align, selected: false, base: Base::default() }
    }

    /// One in the theme's accent.
    pub fn primary(text: impl Into<String>) -> Self {
        Self::new(text).kind(ButtonKind::Primary)
    }

    twinpipe_core::builders! {
        icon: impl Into<SpriteFrame> => Some(icon.into()),
        kind: ButtonKind => kind,
        align: TextAlign => align,
        selected: bool => selected,
    }

    fn ground(&self) -> Option<Part> {
        use Part::*;
        self.base.by_state(match self.kind {
            ButtonKind::Plain => [Button, ButtonHovered, ButtonPressed].map(Some),
            ButtonKind::Primary => [Primary, PrimaryHovered, PrimaryPressed].map(Some),
            ButtonKind::Flat => [None, Some(Highlight), Some(Selection)],
        })
    }

    fn padding(&self) -> f32 {
        let is_snug = self.kind == ButtonKind::Flat || self.text.is_empty();
        self.base.theme.ems(if is_snug { 0.6 } else { 0.9 })
    }
}

impl Widget for Button {
    fn sync(&mut self) {
        let (ink, padding) = (self.base.ink(self.ground()), self.padding());
        let label = self.base.dress_label(ink, self.align, 2.0 * padding);
        label.set_max_lines(Some(1));
        match &self.icon {
            None => label.set_text(&self.text),
            Some(icon) => {
                let gap = if self.text.is_empty() { "" } else { "  " };
                label.set_spans([
                    Span::picture(icon.clone()),
                    Span::new([gap, &self.text].concat()),
                ]);
            }
        }
    }

    fn measure(&self, width: f32) -> Vec2 {
        let padding = 2.0 * self.padding();
        let text = self.base.label_size(width - padding);
        Vec2::new(text.x + padding, self.base.theme.control_height())
    }

    fn paint(&self, bounds: Rect, brush: &mut Brush) {
        let selection = self.selected.then_some(Part::Selection);
        self.ground().into_iter().chain(selection).for_each(|part| brush.part(part, bounds));
        brush.label(inset(bounds, self.padding(), self.padding()));
    }

    fn layout(&self) -> Layout {
        let theme = &self.base.theme;
        let (side, end) = (theme.ems(0.6), theme.ems(0.2));
        Layout { padding: Some([side, end, side, end]), ..Layout::row().gap(theme.ems(0.5)) }
    }
}
