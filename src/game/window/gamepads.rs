//! Reads real gamepads through gilrs.

use gilrs::{Axis, EventType, Gilrs};

use crate::{GamepadAxis, GamepadButton, InputEvent};

pub(super) struct Gamepads {
    /// Absent where the system offers none, which is no reason to stop a game.
    gilrs: Option<Gilrs>,
    /// gilrs has no event for those that were plugged in before it started.
    unannounced: Vec<usize>,
}

impl Gamepads {
    pub fn new() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| log::warn!("no gamepads: {error}")).ok();
        let unannounced = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| id.into()).collect();
        Self { gilrs, unannounced }
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> impl Iterator<Item = InputEvent> {
        let reported = std::iter::from_fn(|| self.gilrs.as_mut()?.next_event());
        let reported = reported.filter_map(|event| translate(event.id.into(), event.event));
        self.unannounced.drain(..).map(InputEvent::GamepadConnected).chain(reported)
    }
}

fn translate(gamepad: usize, event: EventType) -> Option<InputEvent> {
    let moved = |axis, value| InputEvent::GamepadAxis { gamepad, axis, value };
    Some(match event {
        EventType::Connected => InputEvent::GamepadConnected(gamepad),
        EventType::Disconnected => InputEvent::GamepadDisconnected(gamepad),
        EventType::ButtonPressed(which, _) => InputEvent::Press(button(which)?.on(gamepad)),
        EventType::ButtonReleased(which, _) => InputEvent::Release(button(which)?.on(gamepad)),
        EventType::ButtonChanged(which, value, _) => match button(which)? {
            GamepadButton::LeftTrigger => moved(GamepadAxis::LeftTrigger, value),
            GamepadButton::RightTrigger => moved(GamepadAxis::RightTrigger, value),
            _ => return None,
        },
        EventType::AxisChanged(Axis::LeftStickX, value, _) => moved(GamepadAxis::LeftX, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => moved(GamepadAxis::LeftY, value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => moved(GamepadAxis::RightX, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => moved(GamepadAxis::RightY, value),
        _ => return None,
    })
}

fn button(button: gilrs::Button) -> Option<GamepadButton> {
    use gilrs::Button as Theirs;
    Some(match button {
        Theirs::South => GamepadButton::South,
        Theirs::East => GamepadButton::East,
        Theirs::West => GamepadButton::West,
        Theirs::North => GamepadButton::North,
        Theirs::DPadLeft => GamepadButton::Left,
        Theirs::DPadRight => GamepadButton::Right,
        Theirs::DPadUp => GamepadButton::Up,
        Theirs::DPadDown => GamepadButton::Down,
        Theirs::LeftTrigger => GamepadButton::LeftBumper,
        Theirs::RightTrigger => GamepadButton::RightBumper,
        Theirs::LeftTrigger2 => GamepadButton::LeftTrigger,
        Theirs::RightTrigger2 => GamepadButton::RightTrigger,
        Theirs::LeftThumb => GamepadButton::LeftStick,
        Theirs::RightThumb => GamepadButton::RightStick,
        Theirs::Select => GamepadButton::Select,
        Theirs::Start => GamepadButton::Start,
        Theirs::Mode => GamepadButton::Home,
        Theirs::C | Theirs::Z | Theirs::Unknown => return None,
    })
}
