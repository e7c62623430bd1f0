//! What a player does, in the words of menus and text fields.

use std::ops::Range;

use glam::Vec2;

/// One thing for a [`Ui`](crate::Ui) to handle. Positions are pixels from the screen's top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiInput {
    /// The pointer is here now, or has left.
    PointerAt(Option<Vec2>),
    /// The left button or a finger went down.
    Press {
        /// Whether it is a finger.
        is_touch: bool,
        /// Whether it extends a selection, as with Shift.
        selects: bool,
    },
    /// It came up.
    Release,
    /// It is no longer down, and chose nothing.
    Cancel,
    /// The right button went down.
    RightClick,
    /// The wheel turned by this many notches; y is positive away from the player.
    Wheel(Vec2),
    /// What a key or a gamepad's button means.
    Command(Command),
    /// Text was entered.
    Text(String),
    /// What an input method is composing, and the bytes of that which are selected.
    Preedit(String, Option<Range<usize>>),
}

/// What a key or a gamepad's button means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the rest name themselves")]
pub enum Command {
    /// Tab.
    Next,
    /// Shift with Tab.
    Previous,
    /// Moves the focus, a caret or a knob.
    Move(Motion),
    /// Moves a caret, and selects what it passes.
    Select(Motion),
    /// Erases the selection, or else what a caret would pass.
    Erase(Motion),
    /// Enter.
    Confirm,
    /// Space, which confirms outside a text field.
    Space,
    /// Escape.
    Back,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
}

/// Which way, and how far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum Motion {
    Left,
    Right,
    Up,
    Down,
    WordLeft,
    WordRight,
    PageUp,
    PageDown,
    Start,
    End,
}

impl Motion {
    /// Of an arrow, on the screen: y points down.
    pub(crate) fn direction(self) -> Option<Vec2> {
        match self {
            Self::Left => Some(Vec2::NEG_X),
            Self::Right => Some(Vec2::X),
            Self::Up => Some(Vec2::NEG_Y),
            Self::Down => Some(Vec2::Y),
            _ => None,
        }
    }
}
