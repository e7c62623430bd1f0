//! Masks that multiply by an alpha. Each lies directly inside its own node's picture.

use super::layout::Layout;
use super::show::Showing;
use crate::canvas::call::Request;
use crate::shaders::{PictureOp, VertexInput};
use crate::{Canvas, Cause, DrawState, Error, MaskDraw, MaskFigure};

impl Canvas<'_> {
    /// Whether a mask is soft, and its node's picture is there to be multiplied.
    pub(in crate::canvas) fn is_soft(&self, mask: &MaskDraw, cause: Cause) -> bool {
        let owner = self
            .storage
            .pictures
            .open
            .last()
            .and_then(|open| open.showing.cause)
            .map(|cause| cause.owner);
        mask.soft && owner == Some(cause.owner)
    }

    /// What the node itself has drawn is not masked, so its descendants then need another picture.
    pub(in crate::canvas) fn enter_soft_mask(
        &mut self,
        mask: &MaskDraw,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        let op = match mask.figure {
            MaskFigure::Drawn(_) if mask.inverted => Some(PictureOp::ShowOutside),
            MaskFigure::Drawn(_) => Some(PictureOp::ShowInside),
            _ => (!self.current().calls.is_empty()).then_some(PictureOp::Show),
        };
        if let Some(op) = op {
            let own = self.storage.pictures.open.last().expect("a soft mask has a picture");
            let offset = own.content.room.corner - own.layout.area.min;
            let layout = Layout { offset, ..own.layout };
            let showing = Showing {
                op,
                stencil: state.stencil,
                cause: Some(cause),
                ..Showing::new(&layout, &[], None)
            };
            self.open_picture(layout, showing)?;
        }
        self.current_mut().stencil_base = state.stencil + 1;
        Ok(())
    }

    pub(in crate::canvas) fn leave_soft_mask(
        &mut self,
        mask: &MaskDraw,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        self.current_mut().stencil_base = state.stencil;
        if !matches!(mask.figure, MaskFigure::Drawn(_)) {
            let request = self.cover_mask(mask, state, cause);
            self.record(Request {
                input: VertexInput::SoftMask,
                textures: &[&mask.image()],
                ..request
            })?;
        }
        let has_own_picture =
            self.storage.pictures.open.last().is_some_and(|open| open.kept_as.is_none());
        if has_own_picture { self.end_picture() } else { Ok(()) }
    }
}
