//! Puts winit's input events in the engine's words.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{self, ElementState, Ime, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

use super::platform;
use crate::{InputButton, InputEvent, Key, MouseButton, Preedit, TouchPhase};

/// How far a touchpad scrolls, in logical pixels, to count as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
}

impl Translator {
    pub fn translate(&mut self, event: WindowEvent, scale_factor: f32) -> [Option<InputEvent>; 2] {
        let translated = match event {
            // The synthetic ones are keys that were pressed for another window, such as Alt+Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                return [key(&event), self.text(&event)];
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                None
            }
            WindowEvent::Ime(Ime::Commit(text)) => Some(InputEvent::Text(text)),
            WindowEvent::Ime(Ime::Preedit(text, cursor)) => {
                let cursor = cursor.map(|(start, end)| start..end);
                Some(InputEvent::Preedit(Preedit { text, cursor }))
            }
            WindowEvent::Ime(Ime::Disabled) => Some(InputEvent::Preedit(Preedit::default())),
            WindowEvent::CursorMoved { position, .. } => {
                Some(InputEvent::PointerMoved(pixel(position)))
            }
            WindowEvent::CursorLeft { .. } => Some(InputEvent::PointerLeft),
            WindowEvent::MouseInput { state, button, .. } => {
                mouse_button(button).map(|button| change(button.into(), state))
            }
            WindowEvent::MouseWheel { delta, .. } => Some(InputEvent::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
                MouseScrollDelta::PixelDelta(by) => pixel(by) / (PIXELS_PER_NOTCH * scale_factor),
            })),
            WindowEvent::Touch(event::Touch { id, phase, location, .. }) => {
                let phase = match phase {
                    event::TouchPhase::Started => TouchPhase::Began,
                    event::TouchPhase::Moved => TouchPhase::Moved,
                    event::TouchPhase::Ended => TouchPhase::Ended,
                    event::TouchPhase::Cancelled => TouchPhase::Cancelled,
                };
                Some(InputEvent::Touch { id, phase, position: pixel(location) })
            }
            WindowEvent::Focused(is_focused) => Some(InputEvent::Focus(is_focused)),
            _ => None,
        };
        [translated, None]
    }

    /// The letter of a press with Control or Command held. A layout with no Latin ones goes by the
    /// key's place.
    pub fn shortcut(&self, event: &WindowEvent) -> Option<char> {
        let WindowEvent::KeyboardInput { event, .. } = event else { return None };
        let is_held = self.modifiers.control_key() || self.modifiers.super_key();
        let text = event.logical_key.to_text().filter(|_| is_held && event.state.is_pressed())?;
        let PhysicalKey::Code(code) = event.physical_key else { return None };
        let by_place = || format!("{code:?}").strip_prefix("Key")?.chars().next();
        let letter = text.chars().next().filter(char::is_ascii_graphic).or_else(by_place)?;
        Some(letter.to_ascii_lowercase())
    }

    /// That letter, with only Command held.
    #[cfg(target_os = "macos")]
    pub fn command(&self, event: &WindowEvent) -> Option<char> {
        self.shortcut(event).filter(|_| self.modifiers == ModifiersState::SUPER)
    }

    /// Shortcuts type nothing. Control with Alt is how Windows reports AltGr, which does, and so
    /// does Apple's Option.
    fn text(&self, event: &KeyEvent) -> Option<InputEvent> {
        let held = self.modifiers;
        let is_shortcut = match (held.control_key(), held.alt_key()) {
            _ if held.super_key() => true,
            (false, true) => !platform::is_apple(),
            (control, alt) => control && !alt,
        };
        let text = event.text.as_ref().filter(|_| event.state.is_pressed() && !is_shortcut)?;
        Some(InputEvent::Text(text.to_string()))
    }
}

fn key(event: &KeyEvent) -> Option<InputEvent> {
    let PhysicalKey::Code(code) = event.physical_key else { return None };
    let button = Key::from_code(code)?.into();
    Some(if event.repeat { InputEvent::Repeat(button) } else { change(button, event.state) })
}

fn change(button: InputButton, state: ElementState) -> InputEvent {
    if state.is_pressed() { InputEvent::Press(button) } else { InputEvent::Release(button) }
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    match button {
        event::MouseButton::Left => Some(MouseButton::Left),
        event::MouseButton::Right => Some(MouseButton::Right),
        event::MouseButton::Middle => Some(MouseButton::Middle),
        event::MouseButton::Back => Some(MouseButton::Back),
        event::MouseButton::Forward => Some(MouseButton::Forward),
        event::MouseButton::Other(_) => None,
    }
}

fn pixel(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}
