//! Keys, a gamepad and fingers, as one set of controls.

use twinpipe::prelude::*;

const JUMP_KEYS: [Key; 3] = [Key::Space, Key::Up, Key::W];

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// From -1 to 1.
    pub run: f32,
    pub drops: bool,
    pub holds_jump: bool,
    pub begins_jump: bool,
}

impl Controls {
    /// The screen's left half is two buttons for running, and its right half one for jumping.
    pub fn read(&mut self, cx: &Context) -> Self {
        let width = cx.scene.screen_size().x;
        let touches = |from: f32, to: f32| {
            cx.input.touches().any(|touch| (from..to).contains(&(touch.position.x / width)))
        };
        let direction = cx.input.direction();
        let holds_jump =
            JUMP_KEYS.into_iter().any(|key| cx.input.down(key) || cx.input.pressed(key))
                || cx.input.down(GamepadButton::South)
                || touches(0.5, 1.0);
        // A diagonal is no slower.
        let run = direction.x * 1.5 + f32::from(touches(0.22, 0.5)) - f32::from(touches(0.0, 0.22));
        let begins_jump = holds_jump && !self.holds_jump;
        *self =
            Self { run: run.clamp(-1.0, 1.0), drops: direction.y < -0.7, holds_jump, begins_jump };
        *self
    }
}
