//! What every widget keeps beside its fields.

use std::sync::Arc;

use glam::Vec2;
use twinpipe_content::{Label, TextAlign, TextStyle, VerticalAlign};
use twinpipe_core::Assembler;
use twinpipe_gfx::Color;

use crate::{Part, Theme};

const DISABLED_OPACITY: f32 = 0.45;

/// What the player is doing to a widget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub is_hovered: bool,
    pub is_pressed: bool,
    pub is_focused: bool,
}

#[derive(Clone)]
pub(crate) struct Base {
    pub theme: Arc<Theme>,
    pub is_disabled: bool,
    pub state: State,
    /// Of its box, once it has been laid out.
    pub size: Option<Vec2>,
    /// What it says, if it is one that says anything.
    pub label: Option<Label>,
}

impl Default for Base {
    fn default() -> Self {
        let state = State::default();
        Self { theme: Theme::shared(), is_disabled: false, state, size: None, label: None }
    }
}

impl std::fmt::Debug for Base {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.state.fmt(f)
    }
}

impl Base {
    pub fn opacity(&self) -> f32 {
        if self.is_disabled { DISABLED_OPACITY } else { 1.0 }
    }

    /// Of three parts, the one for its state: at rest, hovered or pressed.
    pub fn by_state<T>(&self, [rest, hovered, pressed]: [T; 3]) -> T {
        match self.state {
            _ if self.is_disabled => rest,
            State { is_pressed: true, .. } => pressed,
            State { is_hovered: true, .. } => hovered,
            _ => rest,
        }
    }

    /// Of text on a part.
    pub fn ink(&self, ground: Option<Part>) -> Color {
        ground.and_then(|part| self.theme.skin_of(part).text).unwrap_or(self.theme.text)
    }

    /// Its label in its theme, for a box that leaves `inset` of its width to the rest of it.
    pub fn dress_label(&mut self, color: Color, align: TextAlign, inset: f32) -> &mut Label {
        let color = color.with_alpha((f32::from(color.a) * self.opacity()) as u8);
        let label = self.label.get_or_insert_with(|| Label::new(""));
        if *label.current_font() != self.theme.font {
            label.set_font(&self.theme.font);
        }
        label.set_weight(self.theme.weight);
        label.set_style(TextStyle {
            font_size: self.theme.font_size,
            color,
            align,
            vertical_align: VerticalAlign::Center,
            ..TextStyle::default()
        });
        label.fit(self.size.map(|size| size.with_x((size.x - inset).max(0.0))));
        label
    }

    /// What its label needs of a width, in whole units.
    pub fn label_size(&self, width: f32) -> Vec2 {
        let size = self.label.as_ref().and_then(|label| label.size_within(width.max(0.0)));
        size.unwrap_or_default().ceil()
    }
}
