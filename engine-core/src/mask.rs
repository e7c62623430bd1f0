use glam::Vec2;
use twinpipe_gfx::{MaskFigure, Rect, Texture2D};

use crate::SpriteFrame;
use crate::sprite::Picture;

/// How many masks may be nested: what an eight-bit stencil counts to.
pub const MAX_MASK_DEPTH: usize = 255;

/// Clips a node's descendants. Masks nest by intersection.
///
/// The subtree is one unit of the draw order, placed by the mask node's `global_z`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mask {
    /// What it lets through, stretched over the node's box.
    pub shape: MaskShape,
    /// Whether it lets the outside through instead.
    pub inverted: bool,
    /// Whether it multiplies them by its alpha, where a hard one cuts. The node is then
    /// [drawn apart](crate::Node::effects).
    pub soft: bool,
}

/// What a [`Mask`] lets through.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum MaskShape {
    /// The node's box.
    #[default]
    Rect,
    /// The ellipse in that box.
    Ellipse,
    /// Part of a picture.
    Image {
        /// The picture.
        frame: SpriteFrame,
        /// Where its alpha is above this, from 0 to 1. A soft mask needs it only for picking.
        threshold: f32,
    },
    /// The alpha of what the node itself draws, which is then not shown. It is always soft.
    Drawn,
}

impl Mask {
    /// The node's box.
    pub fn rect() -> Self {
        Self::default()
    }

    /// The ellipse in the node's box.
    pub fn ellipse() -> Self {
        Self { shape: MaskShape::Ellipse, ..Self::default() }
    }

    /// Where a texture or a frame has more alpha than `threshold`, from 0 to 1.
    pub fn image(frame: impl Into<SpriteFrame>, threshold: f32) -> Self {
        Self { shape: MaskShape::Image { frame: frame.into(), threshold }, ..Self::default() }
    }

    /// The alpha of what the node itself draws: a shape, a label, or anything else.
    pub fn drawn() -> Self {
        Self { shape: MaskShape::Drawn, ..Self::default() }
    }

    /// The same shape, with a [`soft`](field@Self::soft) edge.
    #[must_use]
    pub fn soft(self) -> Self {
        Self { soft: true, ..self }
    }

    pub(crate) fn is_soft(&self) -> bool {
        self.soft || self.shape == MaskShape::Drawn
    }

    /// The outside of the same shape.
    #[must_use]
    pub fn inverted(self) -> Self {
        Self { inverted: true, ..self }
    }

    fn frame(&self) -> Option<&SpriteFrame> {
        if let MaskShape::Image { frame, .. } = &self.shape { Some(frame) } else { None }
    }

    pub(crate) fn texture(&self) -> Option<&Texture2D> {
        self.frame().map(SpriteFrame::texture)
    }

    pub(crate) fn natural_size(&self) -> Vec2 {
        self.frame().map_or(Vec2::ZERO, SpriteFrame::size)
    }

    pub(crate) fn figure(&self, bounds: Rect) -> MaskFigure<'_> {
        match &self.shape {
            MaskShape::Rect => MaskFigure::Rect(bounds),
            MaskShape::Ellipse => MaskFigure::Ellipse(bounds),
            MaskShape::Drawn => MaskFigure::Drawn(bounds),
            MaskShape::Image { frame, threshold } => {
                let frame = frame.as_rectangle();
                let mut quad = Picture::of(frame).whole(bounds);
                for axis in (0..2).filter(|axis| bounds.min[*axis] > bounds.max[*axis]) {
                    std::mem::swap(&mut quad.uv.min[axis], &mut quad.uv.max[axis]);
                }
                MaskFigure::Image(quad, frame.texture(), *threshold)
            }
        }
    }
}
