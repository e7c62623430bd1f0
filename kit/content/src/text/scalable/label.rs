use std::sync::OnceLock;

use glam::Vec2;
use twinpipe_core::{Assembler, Error, Needs, Redraw, UserDrawable, Viewing};
use twinpipe_gfx::{Color, Paint, Primitives, Rect};

use super::Font;
use super::fallback::FontChain;
use super::shaping::{Glyph, Shaped, shape};
use super::sheet::{Sheet, SheetText};
use crate::TextStyle;
use crate::text::glyph_writer::GlyphWriter;
use crate::text::layout::Layout;
use crate::text::methods::{style_as_settings, text_methods};

/// A border round each glyph, drawn under the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextOutline {
    /// How far it reaches out, in the node's units: from 0 to the font size.
    pub width: f32,
    /// Its colour, which the node's tint multiplies.
    pub color: Color,
}

/// Text in a [`Font`], which stays sharp as it is scaled. The node's box aligns it, and neither
/// wraps, scales nor clips it.
#[derive(Clone)]
pub struct Label {
    text: String,
    style: TextStyle,
    outline: Option<TextOutline>,
    fonts: FontChain,
    shaped: OnceLock<Shaped>,
    sheet: Sheet,
}

impl Label {
    /// In the built-in font, with the default [`TextStyle`].
    pub fn new(text: impl Into<String>) -> Self {
        let fonts = FontChain { first: Font::sans(), fallbacks: Vec::new(), uses_system: true };
        Self {
            text: text.into(),
            style: TextStyle::default(),
            outline: None,
            fonts,
            shaped: Default::default(),
            sheet: Sheet::default(),
        }
    }

    text_methods!();

    /// Sets its font.
    #[must_use]
    pub fn font(mut self, font: &Font) -> Self {
        self.set_font(font);
        self
    }

    /// Adds a font for the characters that the earlier ones lack. The built-in fonts come after
    /// all of these.
    #[must_use]
    pub fn fallback(mut self, font: &Font) -> Self {
        self.fonts.fallbacks.push(font.clone());
        self.forget_layout();
        self
    }

    /// Sets whether the system's fonts are the last resort, as they are at first. Without them it
    /// looks the same on every machine.
    #[must_use]
    pub fn system_fonts(mut self, allowed: bool) -> Self {
        self.set_system_fonts(allowed);
        self
    }

    /// Gives it an outline that reaches `width` units out from each glyph.
    #[must_use]
    pub fn outline(mut self, width: f32, color: Color) -> Self {
        self.set_outline(Some(TextOutline { width, color }));
        self
    }

    /// Sets its font.
    pub fn set_font(&mut self, font: &Font) {
        self.set_fonts(FontChain { first: font.clone(), ..self.fonts.clone() });
    }

    /// Replaces its [fallback](Self::fallback) fonts.
    pub fn set_fallbacks(&mut self, fonts: &[Font]) {
        self.set_fonts(FontChain { fallbacks: fonts.into(), ..self.fonts.clone() });
    }

    /// Sets whether it may use the [system's fonts](Self::system_fonts).
    pub fn set_system_fonts(&mut self, allowed: bool) {
        self.set_fonts(FontChain { uses_system: allowed, ..self.fonts.clone() });
    }

    /// Sets or removes its outline.
    pub fn set_outline(&mut self, outline: Option<TextOutline>) {
        let earlier_width = self.outline_width();
        self.outline = outline;
        if self.outline_width() != earlier_width {
            self.sheet.clear();
        }
    }

    /// Its font.
    pub fn current_font(&self) -> &Font {
        &self.fonts.first
    }

    /// Its [fallback](Self::fallback) fonts.
    pub fn fallbacks(&self) -> &[Font] {
        &self.fonts.fallbacks
    }

    /// Whether it may use the [system's fonts](Self::system_fonts).
    pub fn uses_system_fonts(&self) -> bool {
        self.fonts.uses_system
    }

    /// Its outline.
    pub fn current_outline(&self) -> Option<TextOutline> {
        self.outline
    }

    /// Its font, and then each other that some of its text comes from.
    pub fn fonts_in_use(&self) -> &[Font] {
        &self.shaped().fonts
    }

    fn set_fonts(&mut self, fonts: FontChain) {
        if self.fonts != fonts {
            self.fonts = fonts;
            self.forget_layout();
        }
    }

    fn forget_layout(&mut self) {
        self.shaped.take();
        self.sheet.clear();
    }

    fn outline_width(&self) -> f32 {
        self.outline.map_or(0.0, |outline| outline.width)
    }

    fn shaped(&self) -> &Shaped {
        let Self { text, style, fonts, .. } = self;
        let shaped = || style.check(text).map(|()| shape(text, style, fonts)).unwrap_or_default();
        self.shaped.get_or_init(shaped)
    }

    fn layout(&self) -> &Layout<Glyph> {
        &self.shaped().layout
    }
}

impl UserDrawable for Label {
    const NAME: &'static str = "a label";
}

style_as_settings!(Label);

impl Assembler for Label {
    fn natural_size(&self) -> Vec2 {
        self.layout().box_size(&self.style)
    }

    fn extent(&self, bounds: Rect) -> Rect {
        self.layout().extent(&self.style, bounds)
    }

    fn reach(&self, bounds: Rect) -> Rect {
        let ink = if self.sheet.glyphs.is_empty() { Rect::NOTHING } else { self.sheet.ink };
        self.layout().reach(&self.style, bounds, self.sheet.texel, ink)
    }

    fn quad_count(&self, _: Rect) -> usize {
        let extras = usize::from(self.outline.is_some()) + usize::from(self.style.shadow.is_some());
        self.layout().glyph_count * (1 + extras)
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let Sheet { glyphs, texel, .. } = &self.sheet;
        let style = &self.style;
        let corner = self.layout().corner(style, bounds, *texel);
        let mut writer = GlyphWriter::new(emit, style.blend, 0.0, *texel);
        if let Some(shadow) = style.shadow {
            for glyph in glyphs {
                let widest = glyph.outline.as_ref().unwrap_or(&glyph.fill);
                writer.draw(&widest.image, corner + glyph.place + shadow.offset, shadow.color);
            }
        }
        if let Some(TextOutline { color, .. }) = self.outline {
            for (place, outline) in glyphs.iter().map(|glyph| (glyph.place, &glyph.outline)) {
                outline
                    .iter()
                    .for_each(|outline| writer.draw(&outline.image, corner + place, color));
            }
        }
        let untinted = Color::WHITE.with_alpha(style.color.a);
        for glyph in glyphs {
            let color = if glyph.fill.is_colored { untinted } else { style.color };
            writer.draw(&glyph.fill.image, corner + glyph.place, color);
        }
        writer.flush();
    }

    fn needs(&self) -> Needs {
        Needs::DENSITY | Needs::CHECK
    }

    fn check(&self, _: Rect) -> Result<(), Error> {
        self.style.check(&self.text)?;
        self.style.check_paint()?;
        let width = self.outline_width();
        let font_size = self.style.font_size;
        if !(0.0..=font_size).contains(&width) {
            let why = format!("{width} must be from 0 to the font size, {font_size}");
            return Err(Error::Invalid { what: "outline width", why });
        }
        Ok(())
    }

    fn follow(&mut self, viewing: &Viewing, _: Rect) -> Result<Redraw, Error> {
        let mut sheet = std::mem::take(&mut self.sheet);
        let outline_width = self.outline_width();
        let sheet_text = SheetText { shaped: self.shaped(), style: &self.style, outline_width };
        let changed = sheet.update(sheet_text, viewing.density);
        self.sheet = sheet;
        changed.map(Redraw::all_if)
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.style, &self.outline, &self.fonts)
            == (&other.text, &other.style, &other.outline, &other.fonts)
    }
}

impl std::fmt::Debug for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { text, style, outline, fonts, .. } = self;
        f.debug_tuple("Label").field(text).field(fonts).field(style).field(outline).finish()
    }
}
