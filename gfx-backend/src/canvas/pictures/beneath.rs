//! Lets what is in a camera's picture blend with what earlier cameras drew, as a HUD's frosted panel must.

use super::pages::Room;
use super::quads::QuadDraw;
use super::region::Region;
use crate::canvas::view::{Stage, ViewIndex};
use crate::shaders::{PictureOp, PictureQuad};
use crate::{Canvas, ColorMatrix, Error, Texture2D};

/// What is under a camera's picture.
#[derive(Default)]
pub(super) enum Beneath {
    /// The picture has an opaque ground of its own.
    #[default]
    Hidden,
    Unread,
    /// Placed among the pixels of the picture's view.
    Copied(Region),
}

impl Canvas<'_> {
    /// If the current view is a camera's picture that others show through, returns a step that lays
    /// those under a copy of its pixels.
    pub(super) fn lay_beneath(&mut self, copy: &Texture2D) -> Result<Option<ViewIndex>, Error> {
        let pictures = &self.storage.pictures;
        let is_of_camera = matches!(&pictures.open[..], [open] if open.showing.cause.is_none());
        let beneath = match &pictures.beneath {
            Beneath::Unread if is_of_camera => self.copy_beneath()?,
            Beneath::Copied(region) if is_of_camera => region.clone(),
            _ => return Ok(None),
        };
        let quad = PictureQuad {
            area: self.view().pixels(),
            sources: [beneath.source_at(beneath.area); 2],
            numbers: ColorMatrix::IDENTITY.columns(),
            opacity: 1.0,
            is_clamped: 1.0,
            ..PictureQuad::default()
        };
        let draw =
            QuadDraw { page: Some(&beneath.room.page), ..QuadDraw::new(PictureOp::ShowUnder, &[]) };
        let step = self.add_page_view(copy, self.turn(Stage::Backdrop, 0))?;
        self.in_view(step, |canvas| canvas.add_quad(&draw, quad))?;
        self.storage.pictures.beneath = Beneath::Copied(beneath);
        Ok(Some(step))
    }

    /// So far the camera's own view has at most cleared. It moves ahead of the picture and copies its
    /// pixels, and a new view is left to show the picture.
    fn copy_beneath(&mut self) -> Result<Region, Error> {
        let early = self.storage.pictures.open[0].outer;
        let setup = self.storage.views[early].setup.clone();
        let pixels = setup.pixels();
        let copy = self.storage.pictures.pool.lend(pixels.max.as_uvec2())?;
        self.storage.views[early].turn = self.turn(Stage::Beneath, 0);
        self.in_view(early, |canvas| canvas.record_read(pixels, &copy, Vec::new()))?;

        let late = self.add_view(setup, self.turn(Stage::Camera, 0))?;
        self.in_view(late, Self::push_flat_uniform);
        let open = &mut self.storage.pictures.open[0];
        open.outer = late;

        let to_page = open.content.room.corner - open.layout.area.min;
        let shrink = open.showing.scale.recip();
        let region =
            Region { room: Room::of(&copy, pixels.min), texels: pixels.size(), area: pixels };
        Ok(region.placed(shrink, to_page - open.showing.offset * shrink))
    }
}
