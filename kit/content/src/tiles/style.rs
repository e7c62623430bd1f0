use glam::Vec2;
use twinpipe_core::Parallax;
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
