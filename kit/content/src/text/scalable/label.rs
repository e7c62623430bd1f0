use std::sync::OnceLock;

use glam::Vec2;
use twinpipe_core::{Assembler, Error, Needs, Redraw, UserDrawable, Viewing};
use twinpipe_gfx::{Color, Paint, Primitives, Rect};

use super::Font;
use super::fallback::FontChain;
use super::raster::rasterize;
use super::shaping::{Glyph, Shaped, shape};
use crate::TextStyle;
use crate::text::glyph_writer::Inks;
use crate::text::layout::Layout;
use crate::text::methods::{style_as_settings, text_methods};
use crate::text::sheet::{GlyphName, Lettering, Look, Request, Sheet, Stamp, TooLarge};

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
        self.outline = outline;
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
}

impl Lettering for Label {
    type Glyph = Glyph;

    fn layout(&self) -> &Layout<Glyph> {
        &self.shaped().layout
    }

    fn style(&self) -> &TextStyle {
        &self.style
    }

    fn look(&self) -> Look {
        let shadow_offset = self.style.shadow.map(|shadow| shadow.offset);
        Look { outline_width: self.outline_width(), shadow_offset, revision: 0 }
    }

    fn inks(&self) -> Inks {
        let outline = self.outline.map_or(Color::TRANSPARENT, |outline| outline.color);
        [self.style.color, outline, self.style.shadow_color()]
    }

    fn grid(&self, texel: f32) -> f32 {
        texel
    }

    fn offset(&self, glyph: &Glyph) -> Vec2 {
        glyph.offset
    }

    fn name(&self, glyph: &Glyph) -> GlyphName {
        GlyphName { font: self.shaped().fonts[glyph.font].id(), index: glyph.id.into() }
    }

    fn rasterize(&self, glyph: &Glyph, request: Request) -> Result<Option<Stamp>, TooLarge> {
        rasterize(&self.shaped().fonts[glyph.font], glyph.id, request)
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
        self.layout().reach(&self.style, bounds, self.sheet.texel, self.sheet.ink())
    }

    fn quad_count(&self, _: Rect) -> usize {
        self.sheet.quad_count()
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        self.sheet.draw(self, self.layout().corner(&self.style, bounds, self.sheet.texel), emit);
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
        let wanted = self.fonts.first.resolution(self.style.font_size, viewing.density);
        let changed = sheet.update(self, wanted);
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
