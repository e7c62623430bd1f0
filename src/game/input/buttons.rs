//! Everything that can be pressed.

/// Declares the keys: first those that winit has another name for, then the rest.
macro_rules! keys {
    ($($renamed:ident = $code:ident),*; $($key:ident)*) => {
        /// A key, by its place on a US keyboard: `W`, `A`, `S` and `D` make the same shape on every
        /// layout. For what the player typed, see [`Input::text`](crate::Input::text).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the keys name themselves")]
        pub enum Key {
            $($renamed,)*
            $($key,)*
        }

        #[cfg(feature = "window")]
        impl Key {
            pub(in crate::game) fn from_code(code: winit::keyboard::KeyCode) -> Option<Self> {
                match code {
                    $(winit::keyboard::KeyCode::$code => Some(Self::$renamed),)*
                    $(winit::keyboard::KeyCode::$key => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH, I = KeyI,
    J = KeyJ, K = KeyK, L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP, Q = KeyQ, R = KeyR,
    S = KeyS, T = KeyT, U = KeyU, V = KeyV, W = KeyW, X = KeyX, Y = KeyY, Z = KeyZ,
    Left = ArrowLeft, Right = ArrowRight, Up = ArrowUp, Down = ArrowDown;
    Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
    CapsLock NumLock ScrollLock PrintScreen Pause ContextMenu
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
    IntlBackslash IntlRo IntlYen
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the buttons name themselves")]
pub enum MouseButton {
    Left,
    Right,
    Middle,
    Back,
    Forward,
}

/// A button of a gamepad. The four on its face go by the compass: `South` is Xbox's A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the buttons name themselves")]
pub enum GamepadButton {
    South,
    East,
    West,
    North,
    Left,
    Right,
    Up,
    Down,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Select,
    Start,
    Home,
}

impl GamepadButton {
    /// This button of one gamepad, by its [`id`](crate::Gamepad::id).
    pub fn on(self, gamepad: usize) -> InputButton {
        InputButton::Gamepad(Some(gamepad), self)
    }
}

/// A [`Key`], a [`MouseButton`] or a [`GamepadButton`]. Each converts into this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InputButton {
    /// Of the keyboard.
    Key(Key),
    /// Of the mouse.
    Mouse(MouseButton),
    /// Of the gamepad with this id. `None` asks about any of them, and scripts gamepad 0.
    Gamepad(Option<usize>, GamepadButton),
}

impl InputButton {
    /// Whether `actual` is one that this stands for.
    pub(super) fn covers(self, actual: Self) -> bool {
        match (self, actual) {
            (Self::Gamepad(None, asked), Self::Gamepad(_, actual)) => asked == actual,
            _ => self == actual,
        }
    }

    /// The one button that an event about this is about.
    pub(super) fn actual(self) -> Self {
        match self {
            Self::Gamepad(None, button) => button.on(0),
            _ => self,
        }
    }

    pub(super) fn gamepad(self) -> Option<usize> {
        if let Self::Gamepad(id, _) = self { id } else { None }
    }
}

impl From<Key> for InputButton {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for InputButton {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<GamepadButton> for InputButton {
    fn from(button: GamepadButton) -> Self {
        Self::Gamepad(None, button)
    }
}
