//! How a design resolution meets a target of another size.

use glam::Vec2;
use twinpipe_gfx::Rect;

/// How a scene's [`size`](crate::Scene::size) is scaled to a target. Nothing is ever stretched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// Shows exactly the design, with bars where the shapes differ.
    #[default]
    Fit,
    /// Fills the target, and crops the design where the shapes differ.
    Fill,
    /// Shows all the design, and more of the world in place of bars.
    Expand,
    /// As `Fit`, but scales up only by whole numbers.
    PixelPerfect,
    /// As `Expand`, but a unit is never smaller than a logical pixel. A small or upright window
    /// shows less than the design, so that a layout reflows and does not shrink.
    Reflow,
}

/// A design on a target.
pub(crate) struct Fitted {
    /// The pixels that are drawn on.
    pub area: Rect,
    /// How many of them a design unit takes.
    pub scale: f32,
}

impl Fit {
    pub(crate) fn apply(self, design: Vec2, target: Vec2, scale_factor: f32) -> Fitted {
        let ratios = target / design;
        let scale = match self {
            Self::Fill => ratios.max_element(),
            Self::PixelPerfect if ratios.min_element() >= 1.0 => ratios.min_element().floor(),
            Self::Reflow if scale_factor.is_finite() => ratios.min_element().max(scale_factor),
            _ => ratios.min_element(),
        };
        let size = match self {
            Self::Fit | Self::PixelPerfect => (design * scale).round(),
            Self::Fill | Self::Expand | Self::Reflow => target,
        };
        let min = ((target - size) / 2.0).floor();
        Fitted { area: Rect { min, max: min + size }, scale }
    }
}

/// Keeps a node at a point of the view, whatever the window's shape and wherever the camera is.
///
/// The view is that of the last camera that draws the node's layers on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pin {
    /// From (0, 0) at the view's bottom left to (1, 1) at its top right.
    pub at: Vec2,
    /// From there, in design units. Tweens of the position change this.
    pub offset: Vec2,
}

#[allow(missing_docs, reason = "the places name themselves")]
impl Pin {
    pub const BOTTOM_LEFT: Self = Self::new(0.0, 0.0);
    pub const BOTTOM: Self = Self::new(0.5, 0.0);
    pub const BOTTOM_RIGHT: Self = Self::new(1.0, 0.0);
    pub const LEFT: Self = Self::new(0.0, 0.5);
    pub const CENTER: Self = Self::new(0.5, 0.5);
    pub const RIGHT: Self = Self::new(1.0, 0.5);
    pub const TOP_LEFT: Self = Self::new(0.0, 1.0);
    pub const TOP: Self = Self::new(0.5, 1.0);
    pub const TOP_RIGHT: Self = Self::new(1.0, 1.0);

    /// At fractions of the view's width and height.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { at: Vec2::new(x, y), offset: Vec2::ZERO }
    }

    /// The same, this far from that point.
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }
}
