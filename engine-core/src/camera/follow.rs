use glam::Vec2;

use crate::NodeId;

/// How a camera keeps a node in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follow {
    /// The node. Once that is removed, the camera stays where it is.
    pub target: NodeId,
    /// From the node to the point that the camera aims at, in the world's units.
    pub offset: Vec2,
    /// The size of a box round the middle of the view, within which that point moves freely.
    pub dead_zone: Vec2,
    /// The seconds in which the camera makes up half of its lag. With 0 it has none.
    pub smoothing: f32,
}

impl Follow {
    /// Keeps a node exactly in the middle.
    pub fn new(target: NodeId) -> Self {
        Self { target, offset: Vec2::ZERO, dead_zone: Vec2::ZERO, smoothing: 0.0 }
    }

    /// Sets [`offset`](field@Self::offset).
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Sets [`dead_zone`](field@Self::dead_zone).
    #[must_use]
    pub fn dead_zone(self, size: impl Into<Vec2>) -> Self {
        Self { dead_zone: size.into(), ..self }
    }

    /// Sets [`smoothing`](field@Self::smoothing).
    #[must_use]
    pub fn smoothing(self, seconds: f32) -> Self {
        Self { smoothing: seconds, ..self }
    }

    /// The nearest place to a camera's own that has a point in the dead zone.
    pub(crate) fn goal(&self, position: Vec2, aim: Vec2) -> Vec2 {
        let slack = self.dead_zone.abs() / 2.0;
        position.max(aim - slack).min(aim + slack)
    }

    /// The share of its lag that is left after some seconds.
    pub(crate) fn lag_after(&self, seconds: f32) -> f32 {
        if self.smoothing > 0.0 { (-seconds / self.smoothing).exp2() } else { 0.0 }
    }
}
