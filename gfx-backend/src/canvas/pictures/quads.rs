//! Records the quads that work on pictures, as few draws.

use smallvec::SmallVec;

use crate::canvas::call::{Call, Request, Work};
use crate::shaders::{PictureOp, PictureQuad, VertexInput, record_slots};
use crate::{Blend, Canvas, Cause, DrawState, Error, Material, Texture2D};

/// All that the quads of one draw share.
pub(in crate::canvas) struct QuadDraw<'a> {
    pub op: PictureOp,
    /// Those of its first slots.
    pub textures: &'a [&'a Texture2D],
    /// One more, which each quad may have in any later slot.
    pub page: Option<&'a Texture2D>,
    pub material: Option<&'a Material>,
    pub blend: Blend,
    pub state: DrawState<'a>,
    /// `None` for a draw that is not one of the scene's.
    pub cause: Option<Cause>,
}

impl<'a> QuadDraw<'a> {
    pub fn new(op: PictureOp, textures: &'a [&'a Texture2D]) -> Self {
        Self {
            op,
            textures,
            page: None,
            material: None,
            blend: Blend::Alpha,
            state: DrawState::default(),
            cause: None,
        }
    }
}

impl Canvas<'_> {
    /// Adds a quad to the current view's last draw or, failing that, to a new one.
    pub(in crate::canvas) fn add_quad(
        &mut self,
        draw: &QuadDraw,
        mut quad: PictureQuad,
    ) -> Result<(), Error> {
        let slot = match self.join_last_draw(draw)? {
            Some(slot) => slot,
            None => self.begin_quad_draw(draw)?,
        };
        quad.slot = slot as f32;
        let view = self.current_mut();
        view.quads.push(quad);
        if let Some(Call { work: Work::Pictures { quads, .. }, .. }) = view.calls.last_mut() {
            quads.end += 1;
        }
        Ok(())
    }

    /// Returns the slot of its page.
    fn begin_quad_draw(&mut self, draw: &QuadDraw) -> Result<usize, Error> {
        let textures: Vec<_> =
            draw.textures.iter().copied().chain(draw.page).map(Texture2D::downgrade).collect();
        let first = self.current().quads.len() as u32;
        self.record(Request {
            work: Work::Pictures {
                quads: first..first,
                textures: textures.clone(),
                is_in_plane: draw.state.plane.is_some(),
            },
            input: VertexInput::Pictures(draw.op),
            textures: &textures.iter().collect::<SmallVec<[_; 2]>>(),
            material: draw.material,
            blend: draw.blend,
            ..Request::new(draw.state, draw.cause)
        })?;
        Ok(draw.textures.len())
    }

    /// Returns the slot of its page, if it could join.
    fn join_last_draw(&mut self, draw: &QuadDraw) -> Result<Option<usize>, Error> {
        let view = self.current_mut();
        let stencil = draw.state.stencil.saturating_sub(view.stencil_base);
        let Some(call) = view.calls.last_mut() else { return Ok(None) };
        let Work::Pictures { textures, is_in_plane: false, .. } = &mut call.work else {
            return Ok(None);
        };
        let is_alike = call.variant.input == VertexInput::Pictures(draw.op)
            && (call.variant.blend, call.stencil) == (draw.blend, stencil)
            && call.cause.is_some() == draw.cause.is_some()
            && draw.material.is_none()
            && draw.state.plane.is_none()
            && draw.textures.iter().zip(&*textures).all(|(own, bound)| own.id() == bound.id);
        let Some(page) = draw.page.filter(|_| is_alike) else { return Ok(is_alike.then_some(0)) };
        if let Some(slot) = textures.iter().position(|bound| bound.id == page.id()) {
            return Ok(Some(slot));
        }
        if textures.len() == record_slots(false, false) {
            return Ok(None);
        }
        textures.push(page.downgrade());
        let textures = textures.clone();
        let bound = self.bind_slots(&textures.iter().collect::<Vec<_>>(), false, None, None)?;
        let call = self.current_mut().calls.last_mut().expect("found above");
        call.slots = bound.group;
        call.variant.slots = bound.count;
        Ok(Some(textures.len() - 1))
    }
}
