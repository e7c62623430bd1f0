//! Records the edges of masks.

use glam::Mat4;

use super::call::Request;
use super::uniforms::DrawUniform;
use crate::shaders::VertexInput;
use crate::{Canvas, Cause, DrawState, Error, MaskDraw};

impl Canvas<'_> {
    /// Raises the stencil inside a mask. `state` is the one outside it.
    pub fn enter_mask(
        &mut self,
        mask: &MaskDraw,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        if self.is_soft(mask, cause) {
            return self.enter_soft_mask(mask, state, cause);
        }
        let request = self.cover_mask(mask, state, cause);
        self.record(Request {
            input: VertexInput::EnterMask,
            textures: &[&mask.image()],
            ..request
        })
    }

    /// Lowers the stencil again. `state` is the one outside the mask.
    pub fn leave_mask(
        &mut self,
        mask: &MaskDraw,
        state: DrawState,
        cause: Cause,
    ) -> Result<(), Error> {
        if self.is_soft(mask, cause) {
            return self.leave_soft_mask(mask, state, cause);
        }
        let inside = DrawState { stencil: state.stencil + 1, ..state };
        self.record(Request {
            input: VertexInput::LeaveMask,
            ..self.cover_mask(mask, inside, cause)
        })
    }

    pub(super) fn cover_mask(
        &self,
        mask: &MaskDraw,
        state: DrawState,
        cause: Cause,
    ) -> Request<'static> {
        let uniform = DrawUniform::mask(self.view(), state.plane.unwrap_or(&Mat4::IDENTITY), mask);
        let state = DrawState { stencil: state.stencil, ..DrawState::default() };
        Request { uniform: Some(uniform), ..Request::new(state, Some(cause)) }
    }
}
