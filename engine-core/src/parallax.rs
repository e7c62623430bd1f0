use glam::Vec2;

/// Makes a node or a tile layer seem nearer or farther, by how fast it scrolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallax {
    /// Its speed along each axis: 1 scrolls with the world, and 0 stays on the screen.
    pub factor: Vec2,
    /// It is in its own place when the middle of the view is at this point: of a node's parent, or of
    /// a tile layer's node.
    pub origin: Vec2,
    /// How the axes of `factor` are turned, in degrees, counter-clockwise.
    pub rotation: f32,
}

impl Default for Parallax {
    fn default() -> Self {
        Self::new(Vec2::ONE)
    }
}

impl Parallax {
    /// With these speeds, about the origin.
    pub fn new(factor: impl Into<Vec2>) -> Self {
        Self { factor: factor.into(), origin: Vec2::ZERO, rotation: 0.0 }
    }

    /// Sets [`origin`](field@Self::origin).
    #[must_use]
    pub fn origin(self, origin: impl Into<Vec2>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// How far it moves something when the middle of the view is at `center`.
    pub fn shift(&self, center: Vec2) -> Vec2 {
        let axis = Vec2::from_angle(self.rotation.to_radians());
        let away = (axis * Vec2::new(1.0, -1.0)).rotate(center - self.origin);
        Some(axis.rotate(away * (1.0 - self.factor))).filter(|s| s.is_finite()).unwrap_or_default()
    }
}

/// The same speed along both axes.
impl From<f32> for Parallax {
    fn from(factor: f32) -> Self {
        Self::new(Vec2::splat(factor))
    }
}

impl From<[f32; 2]> for Parallax {
    fn from(factor: [f32; 2]) -> Self {
        Self::new(factor)
    }
}
