//! Changes of scene that take time.

use glam::Vec2;

use super::Context;
use crate::{Color, Ease, Material, Scene};

/// How one scene gives way to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    pub(super) style: Style,
    seconds: f32,
    ease: Ease,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Style {
    Fade(Color),
    CrossFade,
    /// How far the old picture goes, in sizes of the screen.
    Slide(Vec2),
    Shader(Material),
}

impl Transition {
    /// Out to black, and in again.
    pub fn fade(seconds: f32) -> Self {
        Self::fade_through(seconds, Color::BLACK)
    }

    /// Out to a colour, and in again.
    pub fn fade_through(seconds: f32, color: Color) -> Self {
        Self { style: Style::Fade(color), seconds, ease: Ease::Linear }
    }

    /// Straight from one picture to the other.
    pub fn cross_fade(seconds: f32) -> Self {
        Self { style: Style::CrossFade, seconds, ease: Ease::Linear }
    }

    /// The new picture pushes the old one out, along the axis that is nearest to a direction.
    pub fn slide(seconds: f32, direction: impl Into<Vec2>) -> Self {
        let Vec2 { x, y } = direction.into();
        let way =
            if y.abs() > x.abs() { Vec2::Y * 1f32.copysign(y) } else { Vec2::X * 1f32.copysign(x) };
        Self { style: Style::Slide(way), seconds, ease: Ease::CubicInOut }
    }

    /// The old picture is drawn over the new one with a material, whose `in.values.x` goes from 0 to 1.
    /// The new one shows where that is transparent.
    pub fn shader(seconds: f32, material: &Material) -> Self {
        Self { style: Style::Shader(material.clone()), seconds, ease: Ease::Linear }
    }

    /// Sets how it is spread over its time.
    #[must_use]
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }
}

/// A transition that is under way.
pub(super) struct SceneChange {
    /// The scene that is leaving, which stands still.
    pub old: Scene,
    pub transition: Transition,
    /// Before the last update, and after it.
    elapsed: [f32; 2],
}

impl SceneChange {
    /// From 0 to 1, a share of the way through the last update.
    pub fn progress(&self, step_fraction: f32) -> f32 {
        let [before, after] = self.elapsed;
        let elapsed = before + (after - before) * step_fraction;
        self.transition.ease.apply(elapsed / self.transition.seconds)
    }

    pub fn hides_new_scene(&self) -> bool {
        matches!(self.transition.style, Style::Fade(_)) && self.progress(1.0) < 0.5
    }
}

impl Context {
    /// Makes another scene the game's at once, and shows it after a transition. The old one stands
    /// still meanwhile, and so does the new one while a fade hides it.
    pub fn change_scene(&mut self, scene: Scene, transition: Transition) {
        let is_unseen = self.is_scene_hidden();
        let mut old = std::mem::replace(&mut self.scene, scene);
        if !is_unseen {
            old.skip_smoothing();
            let takes_time = transition.seconds.is_finite() && transition.seconds > 0.0;
            let change = SceneChange { old, transition, elapsed: [0.0; 2] };
            self.scene_change = takes_time.then(|| Box::new(change));
        }
    }

    /// Whether a transition is under way.
    pub fn is_changing_scene(&self) -> bool {
        self.scene_change.is_some()
    }

    pub(super) fn is_scene_hidden(&self) -> bool {
        self.scene_change.as_ref().is_some_and(|change| change.hides_new_scene())
    }

    pub(super) fn advance_scene_change(&mut self) {
        self.scene_change.take_if(|change| {
            change.elapsed = [change.elapsed[1], change.elapsed[1] + self.real_delta];
            change.elapsed[0] >= change.transition.seconds
        });
    }
}
