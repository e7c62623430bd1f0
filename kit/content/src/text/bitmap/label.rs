use std::sync::OnceLock;

use glam::Vec2;
use twinpipe_core::{Assembler, Error, Needs, Redraw, UserDrawable, Viewing};
use twinpipe_gfx::{Color, Filter, Paint, Primitives, Quad, Rect};
use unicode_linebreak::{BreakClass, break_property};

use super::BitmapFont;
use super::raster::rasterize;
use crate::text::breaking::{Cell, control_width};
use crate::text::glyph_writer::{Brush, GlyphImage, GlyphWriter, Inks, Reading};
use crate::text::layout::{Layout, LineMetrics};
use crate::text::methods::{style_as_settings, text_methods};
use crate::text::sheet::{GlyphName, Lettering, Look, Request, Resolution, Sheet, Stamp, TooLarge};
use crate::text::spacing::group_letters;
use crate::text::typesetter::Typesetter;
use crate::{TextShadow, TextStyle};

/// Text in a [`BitmapFont`]. The node's box aligns it, and neither scales nor clips it. Only a box
/// that a layout gives it wraps it.
#[derive(Clone)]
pub struct BitmapLabel {
    text: String,
    style: TextStyle,
    font: BitmapFont,
    /// Of the box that a layout has given it.
    box_width: Option<f32>,
    /// Its glyphs are indices into the font.
    layout: OnceLock<Layout<usize>>,
    /// Round its glyphs, from the top left of the text.
    ink: OnceLock<Rect>,
    /// In use only while it [is flattened](Self::is_flattened).
    sheet: Sheet,
    /// Whether each of its font's pixels covers a whole number of the screen's.
    meets_pixels: bool,
}

impl BitmapLabel {
    /// At the font's own size.
    pub fn new(font: &BitmapFont, text: impl Into<String>) -> Self {
        let style = TextStyle { font_size: font.data().size, ..TextStyle::default() };
        Self {
            text: text.into(),
            style,
            font: font.clone(),
            box_width: None,
            layout: OnceLock::new(),
            ink: OnceLock::new(),
            sheet: Sheet::default(),
            meets_pixels: false,
        }
    }

    text_methods!();

    /// Sets what it says. The same text again costs one comparison.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        self.replace_text(text.as_ref());
    }

    /// Its font.
    pub fn current_font(&self) -> &BitmapFont {
        &self.font
    }

    /// Sets its font. Its font size stays.
    pub fn set_font(&mut self, font: &BitmapFont) {
        if self.font != *font {
            self.font = font.clone();
            self.forget_layout();
        }
    }

    fn forget_layout(&mut self) {
        self.layout.take();
        self.ink.take();
        self.sheet.clear();
    }

    /// Whether its glyphs may overlap, so that it is drawn from a sheet and not from the font's
    /// pages. That does not depend on the text, so labels that look alike batch.
    fn is_flattened(&self) -> bool {
        let TextStyle { shadow, letter_spacing, line_height, .. } = self.style;
        let traits = self.font.traits();
        let is_squeezed = letter_spacing < 0.0 || line_height < 1.0;
        traits.is_readable && (shadow.is_some() || is_squeezed || traits.is_tight)
    }

    /// Whether it is pixel art that its pages' filter would blur.
    fn may_blur(&self) -> bool {
        self.font.traits().is_pixel_art && self.font.sampling().filter == Filter::Linear
    }

    fn resolution(&self, density: f32) -> Resolution {
        let data = self.font.data();
        if data.distance_range.is_some() {
            return Resolution::smooth(self.style.font_size, density);
        }
        let magnified = Resolution::magnified(data.size, self.style.font_size * density);
        let is_nearest = self.font.sampling().filter == Filter::Nearest;
        Resolution { is_crisp: is_nearest || magnified.is_crisp && self.may_blur(), ..magnified }
    }

    /// The copies of the text that are drawn from the font's pages. A shadow is one of them only
    /// where the pages cannot be read.
    fn loose_copies(&self) -> impl Iterator<Item = TextShadow> {
        let text = TextShadow { offset: Vec2::ZERO, color: self.style.color };
        self.style.shadow.into_iter().chain([text])
    }

    fn loose_ink(&self) -> Rect {
        let each = self.glyph_images().map(|(image, place)| image.at(place, self.scale()));
        let ink = *self.ink.get_or_init(|| each.fold(Rect::NOTHING, Rect::union));
        let moved =
            |copy: TextShadow| Rect { min: ink.min + copy.offset, max: ink.max + copy.offset };
        self.loose_copies().map(moved).fold(ink, Rect::union)
    }

    fn scale(&self) -> f32 {
        self.style.font_size / self.font.data().size
    }

    /// What lines start on multiples of.
    fn grid(&self) -> f32 {
        self.scale().min(1.0)
    }

    /// Each glyph's picture and its place from the top left of the text.
    fn glyph_images(&self) -> impl Iterator<Item = (&GlyphImage, Vec2)> {
        let glyphs = self.layout().glyphs(&self.style, self.grid());
        glyphs.filter_map(|(index, place)| Some((self.font.glyph_image(*index)?, place)))
    }

    fn layout(&self) -> &Layout<usize> {
        let lay_out = || self.style.check(&self.text).map(|()| self.lay_out()).unwrap_or_default();
        self.layout.get_or_init(lay_out)
    }

    fn lay_out(&self) -> Layout<usize> {
        let font = &self.font;
        let data = self.font.data();
        let scale = self.scale();
        let space = font.glyph(' ').map_or(data.size / 4.0, |glyph| glyph.advance);
        let drawn =
            |index: usize| (data.glyphs[index].1.advance, font.glyph_image(index).map(|_| index));
        let mut missing = Vec::new();
        let mut before = None;
        let cell = |(offset, letter): (usize, char)| {
            let (advance, glyph) = match (control_width(letter), font.index(letter)) {
                (Some(spaces), _) => (spaces * space, None),
                (_, Some(index)) if letter.is_whitespace() => (drawn(index).0, None),
                (_, Some(index)) => drawn(index),
                _ if letter.is_whitespace() => (space, None),
                _ if only_guides_breaking(letter) => (0.0, None),
                _ => {
                    missing.push(letter);
                    font.index(char::REPLACEMENT_CHARACTER).map_or((space, None), drawn)
                }
            };
            let kerning = before.replace(letter).map_or(0.0, |first| font.kerning(first, letter));
            Cell { kerning: kerning * scale, ..Cell::new(offset, advance * scale, glyph) }
        };
        let mut cells: Vec<_> = self.text.char_indices().map(cell).collect();
        if self.style.letter_spacing != 0.0 {
            let letters = self.text.char_indices().filter(|(_, letter)| !is_mark(*letter));
            group_letters(&self.text, &mut cells, letters.map(|(offset, _)| offset));
        }
        self.with_typesetter(|typesetter| typesetter.set(cells, missing, self.box_width))
    }

    fn with_typesetter<R>(&self, work: impl FnOnce(Typesetter) -> R) -> R {
        let (data, scale) = (self.font.data(), self.scale());
        let metrics =
            &|_| LineMetrics { height: data.line_height * scale, baseline: data.baseline * scale };
        work(Typesetter { text: &self.text, style: &self.style, max_lines: None, metrics })
    }
}

fn only_guides_breaking(letter: char) -> bool {
    use BreakClass::*;
    matches!(break_property(letter.into()), ZeroWidthSpace | ZeroWidthJoiner | WordJoiner)
}

fn is_mark(letter: char) -> bool {
    use BreakClass::*;
    matches!(break_property(letter.into()), CombiningMark | EmojiModifier) && !letter.is_control()
}

impl Lettering for BitmapLabel {
    type Glyph = usize;

    fn layout(&self) -> &Layout<usize> {
        self.layout()
    }

    fn style(&self) -> &TextStyle {
        &self.style
    }

    fn look(&self) -> Look {
        let shadow_offset = self.style.shadow.map(|shadow| shadow.offset);
        Look { shadow_offset, revision: self.font.watched_revision(), ..Look::default() }
    }

    fn inks(&self) -> Inks {
        [self.style.color, Color::TRANSPARENT, self.style.shadow_color()]
    }

    fn grid(&self, _: f32) -> f32 {
        self.grid()
    }

    fn name(&self, index: &usize) -> GlyphName {
        GlyphName { font: self.font.id(), index: *index as u32 }
    }

    fn rasterize(&self, index: &usize, request: Request) -> Result<Option<Stamp>, TooLarge> {
        rasterize(&self.font, *index, request)
    }
}

impl UserDrawable for BitmapLabel {
    const NAME: &'static str = "a bitmap label";
}

style_as_settings!(BitmapLabel);

impl Assembler for BitmapLabel {
    fn natural_size(&self) -> Vec2 {
        self.layout().box_size(&self.style)
    }

    fn size_within(&self, width: f32) -> Option<Vec2> {
        let layout = self.layout();
        Some(self.with_typesetter(|it| it.size_within(layout, &layout.cells, width)))
    }

    fn fit(&mut self, size: Option<Vec2>) {
        self.box_width = size.map(|size| size.x);
        if self.layout.get_mut().is_some_and(|layout| !layout.refit(self.box_width)) {
            self.forget_layout();
        }
    }

    fn extent(&self, bounds: Rect) -> Rect {
        self.layout().extent(&self.style, bounds)
    }

    fn reach(&self, bounds: Rect) -> Rect {
        let ink = if self.is_flattened() { self.sheet.ink() } else { self.loose_ink() };
        self.layout().reach(&self.style, bounds, self.grid(), ink)
    }

    fn quad_count(&self, _: Rect) -> usize {
        match self.is_flattened() {
            true => self.sheet.quad_count(),
            false => self.layout().glyph_count * self.loose_copies().count(),
        }
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let corner = self.layout().corner(&self.style, bounds, self.grid());
        if self.is_flattened() {
            return self.sheet.draw(self, corner, emit);
        }
        let scale = self.scale();
        for TextShadow { offset, color } in self.loose_copies() {
            let brush = Brush {
                inks: [color; 3],
                blend: self.style.blend,
                distance_range: self.font.data().distance_range.unwrap_or(0.0),
                is_snapped: self.meets_pixels && self.may_blur(),
            };
            let mut writer = GlyphWriter::new(emit, brush);
            for (image, place) in self.glyph_images() {
                let quad = Quad::new(image.at(corner + offset + place, scale), image.uv);
                writer.draw(&image.page, quad, Reading::Tinted);
            }
            writer.flush();
        }
    }

    fn each_paint(&self, _: Rect, emit: &mut dyn FnMut(Paint)) {
        self.font.data().pages.iter().for_each(|page| emit(Paint::new(page, self.style.blend)));
    }

    fn needs(&self) -> Needs {
        let of_page = |page| Needs::of(Paint::new(page, self.style.blend));
        let needs = self.font.data().pages.iter().map(of_page).fold(Needs::CHECK, Needs::union);
        if self.is_flattened() || self.may_blur() { needs | Needs::DENSITY } else { needs }
    }

    fn follow(&mut self, viewing: &Viewing, _: Rect) -> Result<Redraw, Error> {
        let wanted = self.resolution(viewing.density);
        let met_pixels = std::mem::replace(&mut self.meets_pixels, wanted.is_crisp);
        if !self.is_flattened() {
            return Ok(Redraw::all_if(met_pixels != self.meets_pixels));
        }
        let mut sheet = std::mem::take(&mut self.sheet);
        let changed = sheet.update(self, wanted);
        self.sheet = sheet;
        changed.map(Redraw::all_if)
    }

    fn check(&self, _: Rect) -> Result<(), Error> {
        self.style.check(&self.text)?;
        self.style.check_paint()
    }
}

impl PartialEq for BitmapLabel {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.style, &self.font) == (&other.text, &other.style, &other.font)
    }
}

impl std::fmt::Debug for BitmapLabel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("BitmapLabel").field(&self.text).field(&self.font).field(&self.style).finish()
    }
}
