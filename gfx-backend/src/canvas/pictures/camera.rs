//! A camera with effects, or one for pixel art, draws all that it sees into a picture.

use glam::{DVec2, Mat2, Vec2, Vec4Swizzles};

use super::beneath::Beneath;
use super::layout::{Layout, pixel_from_clip, translation};
use super::region::on_grid;
use super::show::Showing;
use crate::canvas::view::Stage;
use crate::shaders::PictureOp;
use crate::{Canvas, Color, Effect, Error, Rect, ViewSetup};

impl Canvas<'_> {
    /// Begins the picture of the camera whose view is the current one.
    pub(in crate::canvas) fn begin_camera_picture(&mut self) -> Result<(), Error> {
        let setup = self.view().clone();
        let ground = setup.clear.or(self.background_under_view());
        // What shows through stays outside, or it would be there twice.
        let ground = ground.filter(|color| color.a == 255);
        if ground.is_none() {
            self.clear_view(setup.clear)?;
        }
        self.storage.pictures.beneath = ground.map_or(Beneath::Unread, |_| Beneath::Hidden);
        let layout = camera_layout(&setup);
        let (effects, last_color) = Effect::split_last_color(&setup.effects);
        let op = if setup.pixel_size > 1.0 { PictureOp::ShowSharp } else { PictureOp::Show };
        let showing =
            Showing { op, scale: setup.pixel_size, ..Showing::new(&layout, effects, last_color) };
        self.open_picture(layout, showing)?.effects = effects.to_vec();
        self.clear_view(ground)
    }

    /// Ends it, if it has one.
    pub(in crate::canvas) fn end_camera_picture(&mut self) -> Result<(), Error> {
        if self.storage.pictures.open.is_empty() { Ok(()) } else { self.end_picture() }
    }

    /// The frame's background, if nothing else is under the current view.
    fn background_under_view(&self) -> Option<Color> {
        let (own, earlier) = self.storage.views.split_last()?;
        let mut on_screen = earlier
            .iter()
            .filter(|view| view.turn.stage == Stage::Camera && view.texture.is_none());
        let is_covered =
            on_screen.any(|view| view.setup.pixels().grown(-0.5).overlaps(own.setup.pixels()));
        self.background.filter(|_| own.texture.is_none() && !is_covered)
    }
}

/// The grid of pixel art is fixed in the world. The camera's own fraction of a pixel is left to where
/// the picture is shown.
fn camera_layout(setup: &ViewSetup) -> Layout {
    let viewport = setup.pixels();
    let scale = setup.pixel_size;
    let frame = Rect { min: Vec2::ZERO, max: viewport.size() / scale };
    let unaligned = pixel_from_clip(frame) * setup.clip_from_world;
    let is_level = unaligned.x_axis.w == 0.0 && unaligned.y_axis.w == 0.0;
    let world_origin = unaligned.w_axis.xy() / unaligned.w_axis.w;
    let fraction = match setup.is_pixel_art && is_level && world_origin.is_finite() {
        true => world_origin - world_origin.round(),
        false => DVec2::ZERO,
    };
    let shift = (fraction.as_vec2() * scale).round();
    let area = on_grid(frame.moved(-shift / scale).grown(-1e-3), Vec2::ONE);
    let unit = setup.unit / scale;
    Layout {
        pixel_from_world: translation(-fraction) * unaligned,
        offset: viewport.min + shift,
        area,
        limit: area,
        frame,
        origin: Vec2::new(0.0, frame.max.y),
        axes: Mat2::from_diagonal(Vec2::new(unit, -unit)),
        is_clamped: true,
    }
}
