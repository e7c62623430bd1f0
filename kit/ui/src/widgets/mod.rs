//! The widgets. Each is one node's drawable, whose public fields a game reads and sets.

mod base;
mod brush;
mod button;
mod dropdown;
mod editor;
mod list;
mod panels;
mod progress_bar;
mod scroll;
mod scroll_view;
mod slider;
mod text_field;
mod toggle;

use std::ops::Range;

use glam::Vec2;
use twinpipe_core::{Drawable, Error};
use twinpipe_gfx::Rect;

use crate::{Command, Layout};

pub(crate) use base::{Base, State};
pub(crate) use brush::Brush;
pub use button::{Button, ButtonKind};
pub use dropdown::Dropdown;
pub use editor::MAX_FIELD_BYTES;
pub use list::{List, MAX_ROWS_IN_VIEW};
pub use panels::{Modal, Panel};
pub use progress_bar::ProgressBar;
pub(crate) use scroll::Scroll;
pub use scroll_view::ScrollView;
pub use slider::Slider;
pub use text_field::TextField;
pub use toggle::Toggle;

/// What the player does to a widget. Points are in its node's coordinates.
#[derive(Clone, Debug)]
pub(crate) enum Gesture<'a> {
    /// `count` is 2 for the second press of a double click.
    Press {
        point: Vec2,
        count: u32,
        selects: bool,
    },
    /// After a press that it did not ignore.
    Drag(Vec2),
    /// A click, or a key that stands for one.
    Activate,
    Command(Command),
    Text(&'a str),
    Preedit(&'a str, Option<Range<usize>>),
}

/// What a widget made of a gesture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    Ignored,
    Taken,
    /// Its value is another.
    Changed,
    /// Enter was pressed in its text.
    Submitted,
    /// It wants its list shown.
    Opened,
}

impl Response {
    pub fn changed_if(has_changed: bool) -> Self {
        if has_changed { Self::Changed } else { Self::Taken }
    }
}

pub(crate) trait HasBase {
    fn base(&self) -> &Base;

    fn base_mut(&mut self) -> &mut Base;
}

#[allow(unused_variables, reason = "the defaults name the parameters")]
pub(crate) trait Widget: HasBase {
    /// Brings what it keeps up to date with its fields, theme, state and size.
    fn sync(&mut self) {}

    /// The size that it needs, given a width that may be 0 or infinite.
    fn measure(&self, width: f32) -> Vec2 {
        Vec2::ZERO
    }

    fn paint(&self, bounds: Rect, brush: &mut Brush) {}

    /// Refuses fields that cannot be drawn.
    fn check_fields(&self, bounds: Rect) -> Result<(), Error> {
        Ok(())
    }

    /// How it lays out its children, unless its node says otherwise.
    fn layout(&self) -> Layout {
        Layout::item()
    }

    fn takes_focus(&self) -> bool {
        true
    }

    fn respond(&mut self, gesture: Gesture, bounds: Rect) -> Response {
        Response::Ignored
    }

    fn scroll(&self) -> Option<&Scroll> {
        None
    }

    fn scroll_mut(&mut self) -> Option<&mut Scroll> {
        None
    }
}

/// Calls a macro with each widget and its name.
macro_rules! each_widget {
    ($call:ident) => {
        $call! {
            Button: "a button",
            Panel: "a panel",
            Toggle: "a toggle",
            Slider: "a slider",
            ProgressBar: "a progress bar",
            Dropdown: "a dropdown",
            TextField: "a text field",
            ScrollView: "a scroll view",
            List: "a list",
            Modal: "a modal",
        }
    };
}

macro_rules! look_ups {
    ($($widget:ident: $name:literal,)*) => {
        $(impl HasBase for $widget {
            fn base(&self) -> &Base {
                &self.base
            }

            fn base_mut(&mut self) -> &mut Base {
                &mut self.base
            }
        })*

        /// The widget that a drawable is, if any.
        pub(crate) fn widget(drawable: &Drawable) -> Option<&dyn Widget> {
            $(if let Some(widget) = drawable.get::<$widget>() {
                return Some(widget);
            })*
            None
        }

        pub(crate) fn widget_mut(drawable: &mut Drawable) -> Option<&mut dyn Widget> {
            $(if drawable.is::<$widget>() {
                return drawable.get_mut::<$widget>().map(|widget| widget as _);
            })*
            None
        }
    };
}

each_widget!(look_ups);

pub(crate) use each_widget;

pub(crate) fn check_number(what: &'static str, value: f32) -> Result<(), Error> {
    match value.is_finite() {
        true => Ok(()),
        false => Err(Error::Invalid { what, why: format!("{value} is not a finite number") }),
    }
}
