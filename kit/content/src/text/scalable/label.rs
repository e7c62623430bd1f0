use std::sync::OnceLock;

use glam::Vec2;
use twinpipe_core::{Assembler, Error, Needs, Redraw, UserDrawable, Viewing};
use twinpipe_gfx::{Color, Paint, Primitives, Rect};
use unicode_segmentation::UnicodeSegmentation;

use super::Font;
use super::fallback::FontChain;
use super::marks::Mark;
use super::raster::rasterize;
use super::rich::Rich;
use super::shaping::{Face, Glyph, Source};
use super::span::check_weight;
use super::typeset::Typeset;
use crate::TextStyle;
use crate::text::glyph_writer::Inks;
use crate::text::layout::Layout;
use crate::text::methods::{style_as_settings, text_methods};
use crate::text::sheet::{GlyphName, Lettering, Look, Request, Setting, Sheet, Stamp, TooLarge};

/// A border round each glyph, drawn under the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextOutline {
    /// How far it reaches out, in the node's units: from 0 to the font size.
    pub width: f32,
    /// Its colour, which the node's tint multiplies.
    pub color: Color,
}

/// Text in a [`Font`], which stays sharp as it is scaled. The node's box aligns it, and neither
/// scales nor clips it. Only a box that a layout gives it wraps it.
#[derive(Clone)]
pub struct Label {
    text: String,
    style: TextStyle,
    outline: Option<TextOutline>,
    fonts: FontChain,
    rich: Option<Box<(Rich, Showing)>>,
    /// Of the box that a layout has given it.
    box_width: Option<f32>,
    typeset: OnceLock<Typeset>,
    sheet: Sheet,
}

/// What follows from how much is revealed.
#[derive(Clone, Default)]
struct Showing {
    bytes: OnceLock<usize>,
    marks: OnceLock<Vec<Mark>>,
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
            rich: None,
            box_width: None,
            typeset: OnceLock::new(),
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
        &self.typeset().fonts
    }

    fn set_fonts(&mut self, fonts: FontChain) {
        if self.fonts != fonts {
            self.fonts = fonts;
            self.forget_layout();
        }
    }

    pub(super) fn forget_layout(&mut self) {
        self.typeset.take();
        self.sheet.clear();
        self.forget_showing();
    }

    pub(super) fn forget_showing(&mut self) {
        if let Some(rich) = &mut self.rich {
            rich.1 = Showing::default();
        }
    }

    #[inline]
    pub(super) fn rich_parts(&self) -> &Rich {
        static PLAIN: Rich = Rich::PLAIN;
        self.rich.as_ref().map_or(&PLAIN, |rich| &rich.0)
    }

    pub(super) fn rich_mut(&mut self) -> &mut Rich {
        &mut self.rich.get_or_insert_with(|| Box::new((Rich::PLAIN, Showing::default()))).0
    }

    pub(super) fn revealed_bytes(&self) -> usize {
        let Some((rich, showing)) = self.rich.as_deref() else { return self.text.len() };
        let end = || Some(self.text.grapheme_indices(true).nth(rich.revealed?)?.0);
        *showing.bytes.get_or_init(|| end().unwrap_or(self.text.len()))
    }

    fn marks(&self) -> &[Mark] {
        self.rich.as_ref().map_or(&[], |rich| rich.1.marks.get_or_init(|| self.find_marks()))
    }

    fn outline_width(&self) -> f32 {
        self.outline.map_or(0.0, |outline| outline.width)
    }

    #[inline]
    pub(super) fn source(&self) -> Source<'_> {
        let Rich { spans, weight, .. } = self.rich_parts();
        Source { text: &self.text, style: &self.style, chain: &self.fonts, weight: *weight, spans }
    }

    fn check_source(&self) -> Result<(), Error> {
        self.style.check(&self.text)?;
        check_weight(self.current_weight())?;
        self.rich_parts().spans.check()
    }

    pub(super) fn typeset(&self) -> &Typeset {
        let set = |()| Typeset::new(self.source(), self.current_max_lines(), self.box_width);
        self.typeset.get_or_init(|| self.check_source().map(set).unwrap_or_default())
    }
}

impl Lettering for Label {
    type Glyph = Glyph;

    fn layout(&self) -> &Layout<Glyph> {
        &self.typeset().layout
    }

    fn style(&self) -> &TextStyle {
        &self.style
    }

    fn look(&self) -> Look {
        let shadow_offset = self.style.shadow.map(|shadow| shadow.offset);
        let unrevealed = (self.text.len() - self.revealed_bytes()) as u32;
        Look { outline_width: self.outline_width(), shadow_offset, revision: 0, unrevealed }
    }

    fn inks(&self) -> Inks {
        let outline = self.outline.map_or(Color::TRANSPARENT, |outline| outline.color);
        [self.style.color, outline, self.style.shadow_color()]
    }

    fn grid(&self, texel: f32) -> f32 {
        texel
    }

    fn em(&self) -> f32 {
        self.typeset().em.max(self.style.font_size)
    }

    #[inline]
    fn setting(&self, glyph: &Glyph) -> Option<Setting> {
        let offset = glyph.offset;
        if self.rich.is_none() {
            return Some(Setting { offset, scale: 1.0, boldness: 0.0, color: None });
        }
        let span = self.spans().get(usize::from(glyph.span));
        let Face { size, boldness, color, .. } = self.source().face(span);
        // An ellipsis may stand at the very end.
        let byte = (glyph.byte as usize).min(self.text.len().saturating_sub(1));
        let setting = Setting { offset, scale: size / self.em(), boldness, color };
        (byte < self.revealed_bytes()).then_some(setting)
    }

    fn name(&self, glyph: &Glyph) -> GlyphName {
        GlyphName { font: self.typeset().fonts[glyph.font as usize].id(), index: glyph.id.into() }
    }

    fn rasterize(&self, glyph: &Glyph, request: Request) -> Result<Option<Stamp>, TooLarge> {
        rasterize(&self.typeset().fonts[glyph.font as usize], glyph.id, request)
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

    fn size_within(&self, width: f32) -> Option<Vec2> {
        Some(self.typeset().size_within(self.source(), self.current_max_lines(), width))
    }

    fn fit(&mut self, size: Option<Vec2>) {
        let box_width = size.map(|size| size.x);
        let is_other = std::mem::replace(&mut self.box_width, box_width) != box_width;
        // An ellipsis goes as far as the box lets it.
        let holds = |it: &mut Typeset| it.layout.refit(box_width) && !it.layout.is_cut;
        if is_other && !self.typeset.get_mut().is_none_or(holds) {
            self.forget_layout();
        }
    }

    fn extent(&self, bounds: Rect) -> Rect {
        self.layout().extent(&self.style, bounds)
    }

    fn reach(&self, bounds: Rect) -> Rect {
        let texel = self.sheet.texel;
        let marks = self.marks().iter().map(|mark| mark.place.grown(2.0 * texel));
        self.layout().reach(&self.style, bounds, texel, marks.fold(self.sheet.ink(), Rect::union))
    }

    fn quad_count(&self, _: Rect) -> usize {
        self.sheet.quad_count() + self.marks().iter().map(Mark::quad_count).sum::<usize>()
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let texel = self.sheet.texel;
        let corner = self.layout().corner(&self.style, bounds, texel);
        self.sheet.draw(self, corner, emit);
        self.marks().iter().for_each(|mark| mark.draw(corner, texel, &self.style, emit));
    }

    fn needs(&self) -> Needs {
        let pictures = self.spans().iter().filter_map(|span| span.picture.as_ref());
        let needs = pictures.map(|frame| Needs::of(Paint::new(frame.texture(), self.style.blend)));
        needs.fold(Needs::DENSITY | Needs::CHECK, Needs::union)
    }

    fn check(&self, _: Rect) -> Result<(), Error> {
        self.check_source()?;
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
        let wanted = self.fonts.first.resolution(self.em(), viewing.density);
        let changed = sheet.update(self, wanted);
        self.sheet = sheet;
        changed.map(Redraw::all_if)
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.style, &self.outline, &self.fonts)
            == (&other.text, &other.style, &other.outline, &other.fonts)
            && self.rich_parts() == other.rich_parts()
    }
}

impl std::fmt::Debug for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { text, style, outline, fonts, .. } = self;
        let mut fields = f.debug_tuple("Label");
        fields
            .field(text)
            .field(fonts)
            .field(style)
            .field(outline)
            .field(self.rich_parts())
            .finish()
    }
}
