//! Gets a frame onto a target that cannot be drawn on directly: one that holds linear light, where
//! colours would not blend as stored, or one that an effect must read and cannot.

use super::view::{RecordedView, ViewIndex};
use crate::device::{TEXTURE_FORMAT, create_texture};
use crate::shaders::{Conversion, stores_linear_light};
use crate::{Blend, Canvas, Color, Target};

/// A colour attachment that is cleared by the first pass to use it.
pub(super) struct ColorTarget {
    pub view: wgpu::TextureView,
    pub format: wgpu::TextureFormat,
    pub clear: Option<Color>,
}

/// How what is drawn for the screen reaches the target.
#[derive(Clone, Copy)]
pub(super) enum Route {
    Direct,
    /// From an intermediate texture, which began as the background or as a copy of the target.
    Copied,
    /// From one that began empty, because the target cannot be read.
    LaidOver,
}

impl Canvas<'_> {
    /// `is_read` is whether an effect needs what has been drawn below it.
    pub(super) fn open_screen(&mut self, target: Target, is_read: bool) -> (ColorTarget, Route) {
        use wgpu::TextureUsages as Usages;
        let clear = self.background;
        let texture = target.view.texture();
        let can = |usage| texture.sample_count() == 1 && texture.usage().contains(usage);
        let is_linear = stores_linear_light(target.format);
        if !is_linear && (!is_read || can(Usages::TEXTURE_BINDING)) {
            return (
                ColorTarget { view: target.view.clone(), format: target.format, clear },
                Route::Direct,
            );
        }
        let is_srgb = target.format.has_srgb_suffix();
        let is_alike = is_srgb || !is_linear;
        let format = if is_alike { target.format.remove_srgb_suffix() } else { TEXTURE_FORMAT };
        let intermediate =
            ColorTarget { view: self.attachment(target.size(), format, 1), format, clear };
        match clear {
            Some(_) => {}
            None if is_alike && can(Usages::COPY_SRC) => {
                let from = texture.as_image_copy();
                let to = intermediate.view.texture();
                self.uploads.encoder.copy_texture_to_texture(from, to.as_image_copy(), to.size());
                self.uploads.counts.blits += 1;
            }
            None if is_srgb && can(Usages::TEXTURE_BINDING) => {
                let conversion = Conversion::ToStored { encode: true, premultiply: false };
                self.uploads.blit([target.view; 2], &intermediate.view, format, conversion);
            }
            None => {
                return (
                    ColorTarget { clear: Some(Color::TRANSPARENT), ..intermediate },
                    Route::LaidOver,
                );
            }
        }
        (intermediate, Route::Copied)
    }

    /// Laid over, the picture is exact where the target was black or white, and on a straight line
    /// between those elsewhere: blending can do no more with pixels that no shader can read.
    pub(super) fn close_screen(
        &mut self,
        screen: &ColorTarget,
        route: Route,
        target: Target,
        views: &[RecordedView],
    ) {
        let adds = match route {
            Route::Direct => return,
            Route::Copied => false,
            Route::LaidOver => true,
        };
        if !stores_linear_light(target.format) {
            let conversion = Conversion::Unchanged { is_laid_over: adds };
            return self.uploads.blit([&screen.view; 2], target.view, target.format, conversion);
        }
        if adds {
            let over_white = self.draw_over_white(screen, target, views);
            let dim = Conversion::Dim { by_white: over_white.is_some() };
            let sources = [&screen.view, over_white.as_ref().unwrap_or(&screen.view)];
            self.uploads.blit(sources, target.view, target.format, dim);
        }
        self.uploads.blit(
            [&screen.view; 2],
            target.view,
            target.format,
            Conversion::ToLight { adds },
        );
    }

    /// Draws the screen's views again if anything multiplies, which leaves no trace on nothing.
    fn draw_over_white(
        &mut self,
        screen: &ColorTarget,
        target: Target,
        views: &[RecordedView],
    ) -> Option<wgpu::TextureView> {
        let on_screen = (0..views.len())
            .map(ViewIndex::from_index)
            .filter(|view| views[*view].texture.is_none());
        let mut calls = on_screen.clone().flat_map(|view| &views[view].calls);
        calls.find(|call| call.variant.blend == Blend::Multiply)?;
        let create = || create_texture(self.uploads.device, target.size(), screen.format, 1, 1);
        let view = self.storage.over_white.get((target.size(), screen.format), create);
        let view = wgpu::TextureView::clone(view);
        let mut color = ColorTarget { view, format: screen.format, clear: Some(Color::WHITE) };
        // The frame's counts are those of the scene, however often it is drawn.
        let counts = std::mem::take(&mut self.uploads.counts);
        self.encode_in_turn(views, on_screen.collect(), &mut color, &mut Vec::new());
        self.uploads.counts = counts;
        Some(color.view)
    }
}
