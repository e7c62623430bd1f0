//! Plays a drawing's steps into texels.

use cosmic_text::skrifa::color::CompositeMode;
use glam::Vec2;
use tiny_skia::{BlendMode, FillRule, Mask, Paint, Path, Pixmap, PixmapPaint, Transform};
use twinpipe_gfx::{Color, Rect, Tint};

use super::record::{Drawing, Step, to_rect};
use crate::text::sheet::{Area, Coloring, Stamp, TooLarge};

/// About how many texels may be touched for one glyph. Past it, the glyph is made smaller.
const MAX_WORK: f32 = (1 << 27) as f32;

impl Drawing {
    /// With `scale` texels to one of the font's units.
    pub fn stamp(&self, scale: f32, shift: f32) -> Result<Option<Stamp>, TooLarge> {
        if self.bounds == Rect::NOTHING {
            return Ok(None);
        }
        let [min, max] = [self.bounds.min, self.bounds.max].map(|at| at * scale + Vec2::X * shift);
        let area = Stamp::area_round(Rect { min, max })?;
        let corner = area.to_rect().at(Vec2::Y);
        let place = Transform::from_row(scale, 0.0, 0.0, -scale, shift - corner.x, corner.y);
        let paint = |foreground| self.paint(area, place, foreground);
        let has_foreground =
            self.steps.iter().any(|step| matches!(step, Step::Fill(it, _) if it.has_foreground()));
        let coloring =
            if has_foreground { Coloring::Mixed(paint(Color::BLACK)?) } else { Coloring::Own };
        Ok(Stamp::new(area, &paint(Color::WHITE)?, coloring))
    }

    fn paint(
        &self,
        area: Area,
        place: Transform,
        foreground: Color,
    ) -> Result<Vec<Tint>, TooLarge> {
        let [width, height] = area.size().as_uvec2().to_array();
        let Some(pixmap) = Pixmap::new(width, height) else { return Ok(Vec::new()) };
        let mut canvas = Canvas { pixmap, under: Vec::new(), clips: Vec::new(), work: 0.0 };
        for step in &self.steps {
            match step {
                Step::PushClip(path) => {
                    let path = path.clone().and_then(|path| path.transform(place));
                    canvas.clips.push(Clip { path, mask: None });
                }
                Step::PopClip => _ = canvas.clips.pop(),
                Step::Fill(pigment, transform) => {
                    if let Some(shader) = pigment.shader(foreground, place.pre_concat(*transform)) {
                        canvas.fill(&Paint { shader, ..Paint::default() }, pigment.stop_count())?;
                    }
                }
                Step::PushLayer => canvas.push_layer()?,
                Step::PopLayer(mode) => canvas.pop_layer(blend_mode(*mode)),
            }
        }
        Ok(bytemuck::cast_slice(canvas.pixmap.data()).into())
    }
}

struct Canvas {
    pixmap: Pixmap,
    /// The layers that are open under it.
    under: Vec<Pixmap>,
    clips: Vec<Clip>,
    work: f32,
}

struct Clip {
    path: Option<Path>,
    /// Of this clip within those before it. The innermost is filled as a path, and needs none.
    mask: Option<Mask>,
}

impl Canvas {
    fn whole(&self) -> Rect {
        Rect::new(0.0, 0.0, self.pixmap.width() as f32, self.pixmap.height() as f32)
    }

    /// For so many passes over a rectangle.
    fn charge(&mut self, rect: Rect, passes: usize) -> Result<(), TooLarge> {
        let size = rect.intersection(self.whole()).size().max(Vec2::ONE);
        self.work += size.element_product() * passes as f32;
        if self.work <= MAX_WORK { Ok(()) } else { Err(TooLarge) }
    }

    fn fill(&mut self, paint: &Paint, stop_count: usize) -> Result<(), TooLarge> {
        let Some(innermost) = self.clips.len().checked_sub(1) else {
            let Vec2 { x, y } = self.whole().max;
            self.charge(self.whole(), stop_count)?;
            if let Some(rect) = tiny_skia::Rect::from_xywh(0.0, 0.0, x, y) {
                self.pixmap.fill_rect(rect, paint, Transform::identity(), None);
            }
            return Ok(());
        };
        (0..innermost).try_for_each(|index| self.make_mask(index))?;
        let Some(path) = self.clips[innermost].path.clone() else { return Ok(()) };
        self.charge(to_rect(path.bounds()), stop_count + path.len() / 64)?;
        let mask = self.clips[..innermost].last().and_then(|clip| clip.mask.as_ref());
        self.pixmap.fill_path(&path, paint, FillRule::Winding, Transform::identity(), mask);
        Ok(())
    }

    fn make_mask(&mut self, index: usize) -> Result<(), TooLarge> {
        if self.clips[index].mask.is_some() {
            return Ok(());
        }
        self.charge(self.whole(), 2 + self.clips[index].path.as_ref().map_or(0, Path::len) / 64)?;
        let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height()).ok_or(TooLarge)?;
        if let Some(path) = &self.clips[index].path {
            mask.fill_path(path, FillRule::Winding, true, Transform::identity());
        }
        if let Some(outer) = self.clips[..index].last().and_then(|clip| clip.mask.as_ref()) {
            for (own, outer) in mask.data_mut().iter_mut().zip(outer.data()) {
                *own = ((u16::from(*own) * u16::from(*outer) + 127) / 255) as u8;
            }
        }
        self.clips[index].mask = Some(mask);
        Ok(())
    }

    fn push_layer(&mut self) -> Result<(), TooLarge> {
        self.charge(self.whole(), 8)?;
        let layer = Pixmap::new(self.pixmap.width(), self.pixmap.height()).ok_or(TooLarge)?;
        self.under.push(std::mem::replace(&mut self.pixmap, layer));
        Ok(())
    }

    fn pop_layer(&mut self, blend_mode: BlendMode) {
        let Some(under) = self.under.pop() else { return };
        let layer = std::mem::replace(&mut self.pixmap, under);
        let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    match mode {
        CompositeMode::Src => BlendMode::Source,
        CompositeMode::Dest => BlendMode::Destination,
        CompositeMode::SrcOver => BlendMode::SourceOver,
        CompositeMode::DestOver => BlendMode::DestinationOver,
        CompositeMode::SrcIn => BlendMode::SourceIn,
        CompositeMode::DestIn => BlendMode::DestinationIn,
        CompositeMode::SrcOut => BlendMode::SourceOut,
        CompositeMode::DestOut => BlendMode::DestinationOut,
        CompositeMode::SrcAtop => BlendMode::SourceAtop,
        CompositeMode::DestAtop => BlendMode::DestinationAtop,
        CompositeMode::Xor => BlendMode::Xor,
        CompositeMode::Plus => BlendMode::Plus,
        CompositeMode::Screen => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        // The format clears for a mode that it does not know.
        CompositeMode::Clear | CompositeMode::Unknown => BlendMode::Clear,
    }
}
