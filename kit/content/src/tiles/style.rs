use glam::Vec2;
use twinpipe_gfx::Blend;

/// How a [`TileLayer`](super::TileLayer) is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TileStyle {
    /// Which tile covers which, where they overlap.
    pub order: TileOrder,
    /// How its tiles cover what is under them.
    pub blend: Blend,
    /// Moves all its cells within the node.
    pub offset: Vec2,
    /// How it lags behind the camera.
    pub parallax: Parallax,
    /// Whether the grid's columns, and its rows, come round again without end.
    pub repeat: [bool; 2],
    /// Whether a parent that sorts by y takes it as one thing, at its node's position, and not row by
    /// row.
    pub sorts_whole: bool,
}

impl TileStyle {
    pub(super) fn repeats(&self) -> bool {
        self.repeat != [false; 2]
    }
}

/// The order of painting: along each line of the screen, and then from line to line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variants name themselves")]
pub enum TileOrder {
    #[default]
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
}

impl TileOrder {
    /// Whether columns, and lines, are painted from the last to the first.
    pub(super) fn backwards(self) -> [bool; 2] {
        [
            matches!(self, Self::LeftDown | Self::LeftUp),
            matches!(self, Self::RightUp | Self::LeftUp),
        ]
    }
}

/// Makes a layer seem nearer or farther, by how fast it scrolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parallax {
    /// Its speed along each axis: 1 scrolls with the world, and 0 stays on the screen.
    pub factor: Vec2,
    /// The layer is in its own place when the middle of the view is at this point of the node.
    pub origin: Vec2,
    /// How the axes of `factor` are turned from the node's, in degrees, counter-clockwise.
    pub rotation: f32,
}

impl Default for Parallax {
    fn default() -> Self {
        Self::new(Vec2::ONE)
    }
}

impl Parallax {
    /// With these speeds, about the node's origin.
    pub fn new(factor: impl Into<Vec2>) -> Self {
        Self { factor: factor.into(), origin: Vec2::ZERO, rotation: 0.0 }
    }

    /// How far it moves a layer when the middle of the view is at `center`.
    pub(super) fn shift(&self, center: Vec2) -> Vec2 {
        let axis = Vec2::from_angle(self.rotation.to_radians());
        let away = (axis * Vec2::new(1.0, -1.0)).rotate(center - self.origin);
        Some(axis.rotate(away * (1.0 - self.factor))).filter(|s| s.is_finite()).unwrap_or_default()
    }
}
