use std::f32::consts::TAU;

use glam::Vec2;

/// For each axis, two waves in cycles a second. None is a multiple of another, so they seem random.
const WAVES: [Vec2; 2] = [Vec2::new(13.1, 11.3), Vec2::new(21.7, 24.1)];

/// What is left of a camera's [shake](crate::Camera::shake). The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shake {
    /// The most that it moves the view now, in design units. It falls evenly to 0.
    pub strength: f32,
    /// How long that takes.
    pub seconds: f32,
    /// How long it has gone on.
    pub elapsed: f32,
}

impl Shake {
    pub(crate) fn advance(&mut self, seconds: f32) {
        let left = self.seconds - seconds;
        *self = match left > 0.0 {
            true => Self {
                strength: self.strength * left / self.seconds,
                seconds: left,
                elapsed: self.elapsed + seconds,
            },
            false => Self::default(),
        };
    }

    /// How far it moves the view now.
    pub fn offset(&self) -> Vec2 {
        let [slow, fast] = WAVES.map(|wave| (wave * TAU * self.elapsed).map(f32::sin));
        Some((slow * 0.65 + fast * 0.35) * self.strength)
            .filter(|it| it.is_finite())
            .unwrap_or_default()
    }
}
