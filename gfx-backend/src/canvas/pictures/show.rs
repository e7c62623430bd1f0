//! Shows a finished picture in the current view.

use glam::{Mat2, Mat4, Vec2};

use super::cache::Finished;
use super::layout::Layout;
use super::quads::QuadDraw;
use super::region::{Region, has_area, on_grid};
use crate::shaders::{PictureOp, PictureQuad};
use crate::{Blend, Canvas, Cause, ColorMatrix, Composite, DrawState, Effect, Error};

/// All of a picture that may change without its being drawn again.
pub(super) struct Showing {
    pub op: PictureOp,
    /// Its pixels times `scale`, plus `offset`, are the view's.
    pub scale: f32,
    pub offset: Vec2,
    pub is_clamped: bool,
    pub color: ColorMatrix,
    pub opacity: f32,
    pub composite: Composite,
    /// What one standard deviation of its backdrop's blur comes to along each of the node's axes.
    pub backdrop_blur: Mat2,
    /// Only where it is depth tested.
    pub plane: Option<Mat4>,
    pub stencil: u8,
    /// `None` for a camera's, which is not one of the scene's draws.
    pub cause: Option<Cause>,
}

impl Showing {
    pub fn new(layout: &Layout, effects: &[Effect], last_color: Option<&Effect>) -> Self {
        let variance = |effect: &Effect| {
            if let Effect::BackdropBlur(blur) = effect { blur * blur } else { 0.0 }
        };
        Self {
            op: PictureOp::Show,
            scale: 1.0,
            offset: layout.offset,
            is_clamped: layout.is_clamped,
            color: last_color.and_then(ColorMatrix::of).unwrap_or(ColorMatrix::IDENTITY),
            opacity: 1.0,
            composite: Composite::Normal,
            backdrop_blur: layout.axes * effects.iter().map(variance).sum::<f32>().sqrt(),
            plane: None,
            stencil: 0,
            cause: None,
        }
    }

    fn draw<'a>(&'a self, op: PictureOp, region: &'a Region) -> QuadDraw<'a> {
        let state =
            DrawState { plane: self.plane.as_ref(), stencil: self.stencil, ..DrawState::default() };
        QuadDraw {
            page: Some(&region.room.page),
            state,
            cause: self.cause,
            ..QuadDraw::new(op, &[])
        }
    }
}

impl Canvas<'_> {
    pub(super) fn show(&mut self, finished: &Finished, showing: &Showing) -> Result<(), Error> {
        if let Some(coverage) = &finished.coverage {
            self.show_backdrop(coverage, showing)?;
        }
        let Some(mut quad) = self.quad_showing(&finished.picture, showing) else { return Ok(()) };
        quad.numbers = showing.color.columns();
        quad.mode = f32::from(showing.composite as u8);
        let draw = showing.draw(showing.op, &finished.picture);
        match showing.composite.as_blend() {
            Some(blend) => self.add_quad(&QuadDraw { blend, ..draw }, quad)?,
            None => {
                let backdrop =
                    self.read_backdrop(quad.area, showing.cause.map(|cause| cause.owner))?;
                let textures = [&backdrop.room.page];
                self.add_quad(
                    &QuadDraw {
                        op: PictureOp::ShowComposite,
                        textures: &textures,
                        blend: Blend::Alpha,
                        ..draw
                    },
                    quad,
                )?;
            }
        }
        self.note_shown(quad.area);
        Ok(())
    }

    fn show_backdrop(&mut self, coverage: &Region, showing: &Showing) -> Result<(), Error> {
        let Some(mut quad) = self.quad_showing(coverage, showing) else { return Ok(()) };
        let owner = showing.cause.map(|cause| cause.owner);
        let blurred =
            self.blur_backdrop(quad.area, showing.backdrop_blur * showing.scale, owner)?;
        quad.sources[1] = blurred.source_at(blurred.area);
        quad.opacity *= showing.color.fade().unwrap_or(1.0);
        let textures = [&blurred.room.page];
        self.add_quad(
            &QuadDraw { textures: &textures, ..showing.draw(PictureOp::ShowBackdrop, coverage) },
            quad,
        )?;
        self.note_shown(quad.area);
        Ok(())
    }

    /// `None` if it is out of view.
    fn quad_showing(&self, region: &Region, showing: &Showing) -> Option<PictureQuad> {
        let pixels = region.placed(showing.scale, showing.offset).area;
        let area = on_grid(pixels, Vec2::ONE).intersection(self.view().pixels());
        has_area(area).then(|| PictureQuad {
            area,
            sources: [region.source_at(pixels); 2],
            opacity: showing.opacity,
            is_clamped: f32::from(u8::from(showing.is_clamped)),
            ..PictureQuad::default()
        })
    }
}
