//! What the player does, in the words that a window and a script share.

use std::ops::Range;

use glam::Vec2;

use super::InputButton;

/// One thing that the player did. Positions are physical pixels from the window's top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key or a button went down.
    Press(InputButton),
    /// A key that is held down repeats.
    Repeat(InputButton),
    /// A key or a button came up.
    Release(InputButton),
    /// The left mouse button is no longer held, because the touch that held it was cancelled.
    Cancel(InputButton),
    /// The pointer is here now.
    PointerMoved(Vec2),
    /// The pointer left the window.
    PointerLeft,
    /// The wheel turned by this many notches; y is positive away from the player.
    Wheel(Vec2),
    /// Text was entered.
    Text(String),
    /// What an input method is composing has changed. It is empty when that is over.
    Preedit(Preedit),
    /// A finger touched, moved or let go.
    Touch {
        /// The same for as long as the finger is down.
        id: u64,
        /// What it did.
        phase: TouchPhase,
        /// Where it is.
        position: Vec2,
    },
    /// The gamepad with this id was plugged in. Any other event of a gamepad implies this.
    GamepadConnected(usize),
    /// It was unplugged, which releases its buttons.
    GamepadDisconnected(usize),
    /// A stick or a trigger moved.
    GamepadAxis {
        /// Its gamepad's id.
        gamepad: usize,
        /// Which.
        axis: GamepadAxis,
        /// From -1 to 1 for a stick, and from 0 to 1 for a trigger.
        value: f32,
    },
    /// The window gained or lost the keyboard. Losing it releases keys, mouse buttons and touches.
    Focus(bool),
}

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    /// It touched the screen.
    Began,
    /// It slid.
    Moved,
    /// It was lifted.
    Ended,
    /// The system took it for a gesture, so it chose nothing.
    Cancelled,
}

/// Text that an input method is composing, to show at the caret until it is entered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preedit {
    /// As it stands.
    pub text: String,
    /// The bytes of it that are selected, or an empty range for a caret. `None` hides the caret.
    pub cursor: Option<Range<usize>>,
}

/// A finger on the screen. Positions are physical pixels from the window's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The same for as long as it is down.
    pub id: u64,
    /// Where it is.
    pub position: Vec2,
    /// Where it came down.
    pub start: Vec2,
    /// Whether it came down since the last update.
    pub began: bool,
    /// Whether it was lifted since the last update. The next one no longer lists it.
    pub ended: bool,
    /// As `ended`, when the system took it for a gesture instead.
    pub cancelled: bool,
}

impl Touch {
    pub(super) fn at(id: u64, position: Vec2) -> Self {
        Self { id, position, start: position, began: false, ended: false, cancelled: false }
    }
}

/// A stick's direction or a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the axes name themselves")]
pub enum GamepadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

/// The sticks and triggers of a gamepad. Ask [`Input`](crate::Input) about its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gamepad {
    /// The same for as long as it is plugged in.
    pub id: usize,
    /// From -1 to 1 both ways, with y up.
    pub left_stick: Vec2,
    /// As the left.
    pub right_stick: Vec2,
    /// From 0 to 1.
    pub left_trigger: f32,
    /// As the left.
    pub right_trigger: f32,
}

impl Gamepad {
    pub(super) fn set(&mut self, axis: GamepadAxis, value: f32) {
        let (place, least) = match axis {
            GamepadAxis::LeftX => (&mut self.left_stick.x, -1.0),
            GamepadAxis::LeftY => (&mut self.left_stick.y, -1.0),
            GamepadAxis::RightX => (&mut self.right_stick.x, -1.0),
            GamepadAxis::RightY => (&mut self.right_stick.y, -1.0),
            GamepadAxis::LeftTrigger => (&mut self.left_trigger, 0.0),
            GamepadAxis::RightTrigger => (&mut self.right_trigger, 0.0),
        };
        *place = if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) };
    }
}
