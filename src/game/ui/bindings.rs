//! What keys and gamepads' buttons mean to menus and text fields. Windows' and Apple's habits both
//! work everywhere.

use twinpipe_ui::{Command, Motion};

use crate::game::{GamepadButton, Input, InputButton, Key};

#[derive(Clone, Copy)]
pub(super) struct Modifiers {
    pub shift: bool,
    control: bool,
    alt: bool,
    apple: bool,
}

impl Modifiers {
    pub fn of(input: &Input) -> Self {
        let either = |left: Key, right: Key| input.down(left) || input.down(right);
        Self {
            shift: either(Key::ShiftLeft, Key::ShiftRight),
            control: either(Key::ControlLeft, Key::ControlRight),
            alt: either(Key::AltLeft, Key::AltRight),
            apple: either(Key::SuperLeft, Key::SuperRight),
        }
    }

    /// Of three motions, the one by a letter, by a word, or to the end of the line.
    fn reach(self, [letter, word, line]: [Motion; 3]) -> Motion {
        match self {
            Self { apple: true, .. } => line,
            Self { control: true, .. } | Self { alt: true, .. } => word,
            _ => letter,
        }
    }
}

/// `letter` is what a key is on the player's layout. With none, shortcuts go by the key's place.
pub(super) fn command_of(
    button: InputButton,
    letter: Option<char>,
    held: Modifiers,
) -> Option<Command> {
    match button {
        InputButton::Key(key) => shortcut(key, letter, held).or_else(|| of_key(key, held)),
        InputButton::Gamepad(_, button) => of_gamepad(button),
        InputButton::Mouse(_) => None,
    }
}

fn shortcut(key: Key, letter: Option<char>, held: Modifiers) -> Option<Command> {
    const PLACES: [(Key, char); 6] =
        [(Key::A, 'a'), (Key::C, 'c'), (Key::V, 'v'), (Key::X, 'x'), (Key::Y, 'y'), (Key::Z, 'z')];
    let by_place = || PLACES.into_iter().find(|(place, _)| *place == key).map(|(_, letter)| letter);
    // Control with Alt is how Windows reports AltGr.
    let is_shortcut = held.apple || held.control && !held.alt;
    Some(match letter.or_else(by_place).filter(|_| is_shortcut)? {
        'a' => Command::SelectAll,
        'c' => Command::Copy,
        'x' => Command::Cut,
        'v' => Command::Paste,
        'z' if !held.shift => Command::Undo,
        'y' | 'z' => Command::Redo,
        _ => return None,
    })
}

fn of_key(key: Key, held: Modifiers) -> Option<Command> {
    let back = held.reach([Motion::Left, Motion::WordLeft, Motion::Start]);
    let on = held.reach([Motion::Right, Motion::WordRight, Motion::End]);
    let go = if held.shift { Command::Select } else { Command::Move };
    Some(match key {
        // These are the system's.
        Key::Tab | Key::Enter | Key::Space if held.alt || held.apple => return None,
        Key::Tab if held.shift => Command::Previous,
        Key::Tab => Command::Next,
        Key::Enter | Key::NumpadEnter => Command::Confirm,
        Key::Space => Command::Space,
        Key::Escape => Command::Back,
        Key::Backspace => Command::Erase(back),
        Key::Delete => Command::Erase(on),
        Key::Left => go(back),
        Key::Right => go(on),
        Key::Up => go(Motion::Up),
        Key::Down => go(Motion::Down),
        Key::Home => go(Motion::Start),
        Key::End => go(Motion::End),
        Key::PageUp => go(Motion::PageUp),
        Key::PageDown => go(Motion::PageDown),
        _ => return None,
    })
}

fn of_gamepad(button: GamepadButton) -> Option<Command> {
    Some(match button {
        GamepadButton::South => Command::Confirm,
        GamepadButton::East => Command::Back,
        GamepadButton::LeftBumper => Command::Previous,
        GamepadButton::RightBumper => Command::Next,
        GamepadButton::Left => Command::Move(Motion::Left),
        GamepadButton::Right => Command::Move(Motion::Right),
        GamepadButton::Up => Command::Move(Motion::Up),
        GamepadButton::Down => Command::Move(Motion::Down),
        _ => return None,
    })
}
