//! Drives a game's [`Ui`](crate::Ui) with the player's input.

mod bindings;
mod queries;
mod script;

use glam::Vec2;
use twinpipe_ui::{Command, Motion, UiInput};

use super::{Context, GamepadButton, Input, InputButton, InputEvent, MouseButton};
use crate::Result;
use bindings::{Modifiers, command_of};

/// How far a stick leans before it moves the focus.
const LEAN: f32 = 0.6;
/// How far that way it must stay to go on counting, so that a tremble is no new lean.
const KEPT_LEAN: f32 = 0.4;
/// The seconds until a direction that is held repeats, and then between repeats.
const REPEAT_SECONDS: [f32; 2] = [0.4, 0.12];

#[derive(Default)]
pub(super) struct UiDriver {
    /// Where a gamepad points, and the seconds until that repeats.
    held: Option<(Motion, f32)>,
}

impl UiDriver {
    /// Gives an event to the game's input, and what comes of that to its UI.
    pub fn send(&mut self, cx: &mut Context, event: InputEvent, letter: Option<char>) {
        let is_touch = matches!(event, InputEvent::Touch { .. });
        let is_interrupted = event == InputEvent::Focus(false);
        let (known, pointer) = (cx.input.events().len(), cx.input.pointer());
        let is_move = matches!(event, InputEvent::PointerMoved(_));
        cx.input.apply(event);
        let is_press =
            cx.input.events()[known..].contains(&InputEvent::Press(MouseButton::Left.into()));
        if is_press || is_move || cx.input.pointer() != pointer {
            cx.ui.send(UiInput::PointerAt(cx.input.pointer()));
        }
        let held = Modifiers::of(&cx.input);
        let inputs = cx.input.events()[known..].iter().filter_map(|event| {
            const LEFT: InputButton = InputButton::Mouse(MouseButton::Left);
            Some(match event {
                InputEvent::Press(LEFT) => UiInput::Press { is_touch, selects: held.shift },
                InputEvent::Release(LEFT) if !is_interrupted => UiInput::Release,
                InputEvent::Release(LEFT) | InputEvent::Cancel(LEFT) => UiInput::Cancel,
                InputEvent::Press(InputButton::Mouse(MouseButton::Right)) => UiInput::RightClick,
                InputEvent::Press(button) => UiInput::Command(command_of(*button, letter, held)?),
                InputEvent::Repeat(button) => {
                    let is_once = |it: &Command| {
                        matches!(it, Command::Confirm | Command::Space | Command::Back)
                    };
                    UiInput::Command(command_of(*button, letter, held).filter(|it| !is_once(it))?)
                }
                InputEvent::Wheel(notches) => UiInput::Wheel(*notches),
                InputEvent::Text(text) => UiInput::Text(text.clone()),
                InputEvent::Preedit(it) => UiInput::Preedit(it.text.clone(), it.cursor.clone()),
                _ => return None,
            })
        });
        inputs.for_each(|input| cx.ui.send(input));
    }

    pub fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(motion) = self.repeat(&cx.input, cx.real_delta) {
            cx.ui.send(UiInput::Command(Command::Move(motion)));
        }
        Ok(cx.ui.update(&mut cx.scene, cx.real_delta)?)
    }

    pub fn finish(&mut self, cx: &mut Context) -> Result {
        Ok(cx.ui.finish(&mut cx.scene)?)
    }

    /// A gamepad has no repeats of its own, and its stick no presses.
    fn repeat(&mut self, input: &Input, seconds: f32) -> Option<Motion> {
        use GamepadButton::{Down, Left, Right, Up};
        let cross = Vec2::new(input.axis(Left, Right), input.axis(Down, Up));
        let sticks = input.gamepads().iter().map(|gamepad| gamepad.left_stick);
        let leans = [cross].into_iter().chain(sticks).flat_map(|Vec2 { x, y }| {
            [(Motion::Left, -x), (Motion::Right, x), (Motion::Down, -y), (Motion::Up, y)]
        });
        let held = self.held.map(|(motion, _)| motion);
        let kept = leans.clone().find(|(motion, lean)| Some(*motion) == held && *lean >= KEPT_LEAN);
        let strongest = leans.filter(|(_, lean)| *lean >= LEAN).max_by(|a, b| a.1.total_cmp(&b.1));
        let motion = kept.or(strongest).map(|(motion, _)| motion);
        let before = self.held.take().filter(|(held, _)| Some(*held) == motion);
        let (wait, is_due) = match before.map(|(_, wait)| wait - seconds) {
            None => (REPEAT_SECONDS[0], cross == Vec2::ZERO),
            Some(wait) if wait <= 0.0 => (REPEAT_SECONDS[1], true),
            Some(wait) => (wait, false),
        };
        self.held = motion.map(|motion| (motion, wait));
        motion.filter(|_| is_due)
    }
}
