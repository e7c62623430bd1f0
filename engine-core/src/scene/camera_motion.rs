//! Has cameras follow their nodes, and shake.

use glam::Vec2;

use super::Scene;

impl Scene {
    /// A shake goes by real seconds, and following by the scene's own.
    pub(super) fn advance_cameras(&mut self, seconds: f32, own_seconds: f32) {
        for index in 0..self.cameras.len() {
            if !self.paused {
                self.cameras[index].shake.advance(seconds);
            }
            self.follow(index, own_seconds);
        }
    }

    /// Puts each following camera that has no position yet at its node.
    pub(super) fn start_cameras(&mut self) {
        for index in 0..self.cameras.len() {
            if self.cameras[index].position.is_none() {
                self.follow(index, 0.0);
            }
        }
    }

    /// Brings pins and parallax up to date with the cameras, if those are sound.
    pub(super) fn place_pins(&mut self) {
        let mut views = self.views();
        self.preparation.place_pins(&mut self.tree, &mut views);
    }

    fn follow(&mut self, index: usize, seconds: f32) {
        let camera = &self.cameras[index];
        let Some(follow) = camera.follow else { return };
        let Ok(target) = self.node(follow.target) else { return };
        let aim = target.world_position() + follow.offset;
        let half = camera.bounds.and_then(|_| Some(self.view_of(index)?.half_size()));
        let bounded = |position| half.map_or(position, |half| camera.bounded(position, half));
        let from = bounded(camera.position.unwrap_or(aim));
        let goal = bounded(follow.goal(from, aim));
        let lag = (from - goal) * follow.lag_after(seconds);
        // Halving alone never arrives, and stalls where a float is too coarse for its step.
        let creep = if seconds > 0.0 { 2.0 * f32::EPSILON * goal.length().max(1.0) } else { 0.0 };
        let position = goal + lag.move_towards(Vec2::ZERO, creep);
        if aim.is_finite() && position.is_finite() {
            if camera.position.is_none() {
                self.smoothing.skip_camera(index);
            }
            self.cameras[index].position = Some(position);
        }
    }
}
