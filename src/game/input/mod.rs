//! Turns events into the state that a game asks about.

mod buttons;
mod event;

pub use buttons::{GamepadButton, InputButton, Key, MouseButton};
pub use event::{Gamepad, GamepadAxis, InputEvent, Preedit, Touch, TouchPhase};

use glam::Vec2;

/// What the player is doing, and has done since the last update. Each press, release, turn of the
/// wheel and piece of text shows in exactly one update.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<InputButton>,
    pointer: Option<Vec2>,
    /// The touch that stands in for the mouse.
    pointing_finger: Option<u64>,
    fingers: Vec<Touch>,
    gamepads: Vec<Gamepad>,
    preedit: Preedit,
    is_unfocused: bool,
    changes: Changes,
}

/// What no update has seen yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    events: Vec<InputEvent>,
    pointer_delta: Vec2,
    wheel: Vec2,
    text: String,
    new_fingers: Vec<u64>,
    lifted: Vec<Touch>,
}

impl Input {
    /// Whether a key or a button is held down.
    pub fn down(&self, button: impl Into<InputButton>) -> bool {
        let button = button.into();
        self.held.iter().any(|held| button.covers(*held))
    }

    /// Whether it went down since the last update, even if it is up again by now.
    pub fn pressed(&self, button: impl Into<InputButton>) -> bool {
        let asked = button.into();
        self.any(|event| matches!(event, InputEvent::Press(button) if asked.covers(*button)))
    }

    /// As [`pressed`](Self::pressed), and again each time that a held key repeats: for menus and
    /// text fields.
    pub fn repeated(&self, button: impl Into<InputButton>) -> bool {
        let asked = button.into();
        self.pressed(asked) || self.any(|event| *event == InputEvent::Repeat(asked))
    }

    /// Whether it came up since the last update.
    pub fn released(&self, button: impl Into<InputButton>) -> bool {
        let asked = button.into();
        self.any(|event| matches!(event, InputEvent::Release(button) if asked.covers(*button)))
    }

    /// Whether it stopped being held since the last update with no release, as when the system
    /// takes a touch for a gesture: time to put back what was being dragged.
    pub fn cancelled(&self, button: impl Into<InputButton>) -> bool {
        let asked = button.into();
        self.any(|event| matches!(event, InputEvent::Cancel(button) if asked.covers(*button)))
    }

    /// -1 or 1 while just one of two buttons is down, and otherwise 0.
    pub fn axis(&self, negative: impl Into<InputButton>, positive: impl Into<InputButton>) -> f32 {
        f32::from(self.down(positive)) - f32::from(self.down(negative))
    }

    /// Where the arrow keys, WASD, and the first gamepad's cross and left stick point, with y up.
    /// Its length is at most 1, so diagonals are no faster.
    pub fn direction(&self) -> Vec2 {
        use GamepadButton as Cross;
        let keys = Vec2::new(
            self.axis(Key::Left, Key::Right) + self.axis(Key::A, Key::D),
            self.axis(Key::Down, Key::Up) + self.axis(Key::S, Key::W),
        );
        let pad = self.gamepad();
        let cross = |less: Cross, more: Cross| self.axis(less.on(pad.id), more.on(pad.id));
        let cross = Vec2::new(cross(Cross::Left, Cross::Right), cross(Cross::Down, Cross::Up));
        (keys + cross + pad.left_stick).clamp(Vec2::NEG_ONE, Vec2::ONE).clamp_length_max(1.0)
    }

    /// The pointer in physical pixels from the window's top left, as
    /// [`Scene::pick`](crate::Scene::pick) wants it, or `None` while it is outside. The first finger
    /// on a touch screen moves it too, and holds the left mouse button.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// How many pixels the pointer has moved since the last update.
    pub fn pointer_delta(&self) -> Vec2 {
        self.changes.pointer_delta
    }

    /// How many notches the wheel has turned since the last update; y is positive away from the
    /// player. A touchpad gives fractions.
    pub fn wheel(&self) -> Vec2 {
        self.changes.wheel
    }

    /// The text entered since the last update, with no control characters.
    pub fn text(&self) -> &str {
        &self.changes.text
    }

    /// What an input method is composing now, if anything.
    pub fn preedit(&self) -> Option<&Preedit> {
        (!self.preedit.text.is_empty()).then_some(&self.preedit)
    }

    /// The fingers on the screen, oldest first, and then those gone since the last update.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        let began = |id| self.changes.new_fingers.contains(&id);
        let down = self.fingers.iter().map(move |touch| Touch { began: began(touch.id), ..*touch });
        down.chain(self.changes.lifted.iter().copied())
    }

    /// The gamepads that are plugged in, oldest first.
    pub fn gamepads(&self) -> &[Gamepad] {
        &self.gamepads
    }

    /// The first of them, or one at rest if there is none.
    pub fn gamepad(&self) -> Gamepad {
        self.gamepads.first().copied().unwrap_or_default()
    }

    /// Whether the window has the keyboard.
    pub fn is_focused(&self) -> bool {
        !self.is_unfocused
    }

    /// All that happened since the last update, in order.
    pub fn events(&self) -> &[InputEvent] {
        &self.changes.events
    }

    fn any(&self, test: impl Fn(&InputEvent) -> bool) -> bool {
        self.changes.events.iter().any(test)
    }

    pub(super) fn apply(&mut self, mut event: InputEvent) {
        match &mut event {
            InputEvent::Press(button) => return self.hold(button.actual()),
            InputEvent::Release(button) => return self.let_go(|held| held == button.actual()),
            InputEvent::Cancel(button) => return self.cancel(button.actual()),
            InputEvent::Repeat(button) if !self.down(*button) => return,
            InputEvent::Repeat(_) => {}
            InputEvent::PointerMoved(position) => self.move_pointer(*position),
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::Wheel(notches) => self.changes.wheel += *notches,
            InputEvent::Text(text) => {
                text.retain(|character| !character.is_control());
                if text.is_empty() {
                    return;
                }
                self.changes.text += text;
            }
            InputEvent::Preedit(preedit) if *preedit == self.preedit => return,
            InputEvent::Preedit(preedit) => self.preedit.clone_from(preedit),
            InputEvent::Touch { id, phase, position } => self.touch(*id, *phase, *position),
            InputEvent::GamepadConnected(id) => _ = self.connect(*id),
            InputEvent::GamepadDisconnected(id) => {
                self.let_go(|held| held.gamepad() == Some(*id));
                self.gamepads.retain(|gamepad| gamepad.id != *id);
            }
            InputEvent::GamepadAxis { gamepad, axis, value } => {
                self.connect(*gamepad).set(*axis, *value);
            }
            InputEvent::Focus(true) => self.is_unfocused = false,
            InputEvent::Focus(false) => self.lose_focus(),
        }
        self.changes.events.push(event);
    }

    fn hold(&mut self, button: InputButton) {
        if let Some(id) = button.gamepad() {
            self.connect(id);
        }
        if !self.held.contains(&button) {
            self.held.push(button);
            self.changes.events.push(InputEvent::Press(button));
        }
    }

    fn let_go(&mut self, which: impl Fn(InputButton) -> bool) {
        let released = self.held.extract_if(.., |held| which(*held));
        self.changes.events.extend(released.map(InputEvent::Release));
    }

    fn cancel(&mut self, button: InputButton) {
        let cancelled = self.held.extract_if(.., |held| *held == button);
        self.changes.events.extend(cancelled.map(InputEvent::Cancel));
    }

    fn move_pointer(&mut self, position: Vec2) {
        self.changes.pointer_delta += position - self.pointer.replace(position).unwrap_or(position);
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        let left = InputButton::Mouse(MouseButton::Left);
        let index = match self.fingers.iter().position(|finger| finger.id == id) {
            Some(index) => index,
            None if phase == TouchPhase::Began => {
                if self.fingers.is_empty() {
                    self.pointing_finger = Some(id);
                    self.pointer = Some(position);
                    self.hold(left);
                }
                self.changes.new_fingers.push(id);
                return self.fingers.push(Touch::at(id, position));
            }
            None => return,
        };
        let is_pointing = self.pointing_finger == Some(id);
        let cancelled = phase == TouchPhase::Cancelled;
        // Browsers give a cancelled touch no place.
        if !cancelled {
            self.fingers[index].position = position;
            if is_pointing {
                self.move_pointer(position);
            }
        }
        let ended = phase == TouchPhase::Ended;
        if !(ended || cancelled) {
            return;
        }
        let began = self.changes.new_fingers.contains(&id);
        self.changes.lifted.push(Touch { began, ended, cancelled, ..self.fingers.remove(index) });
        if is_pointing {
            self.pointing_finger = None;
            if cancelled { self.cancel(left) } else { self.let_go(|held| held == left) }
        }
    }

    fn connect(&mut self, id: usize) -> &mut Gamepad {
        match self.gamepads.iter().position(|gamepad| gamepad.id == id) {
            Some(index) => &mut self.gamepads[index],
            None => self.gamepads.push_mut(Gamepad { id, ..Gamepad::default() }),
        }
    }

    /// The releases would go to another window. Those of gamepads still come here.
    fn lose_focus(&mut self) {
        self.is_unfocused = true;
        self.apply(InputEvent::Preedit(Preedit::default()));
        while let Some(&Touch { id, position, .. }) = self.fingers.first() {
            self.apply(InputEvent::Touch { id, phase: TouchPhase::Ended, position });
        }
        self.let_go(|held| held.gamepad().is_none());
    }

    pub(super) fn forget_changes(&mut self) {
        self.changes = Changes::default();
    }

    pub(super) fn hide_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    pub(super) fn restore_changes(&mut self, changes: Changes) {
        self.changes = changes;
    }
}
