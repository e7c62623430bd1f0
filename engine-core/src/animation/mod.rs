//! Actions and frame clips.

/// The actions that are running in a scene.
#[derive(Default)]
pub(crate) struct Animations;

impl crate::Scene {
    pub(crate) fn advance_actions(&mut self, _seconds: f32) {
        let _ = &self.animations;
    }
}
