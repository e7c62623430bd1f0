use std::sync::OnceLock;

use glam::Vec2;
use twinpipe_core::{Assembler, Error, Needs, UserDrawable};
use twinpipe_gfx::{Paint, Primitives, Rect};
use unicode_linebreak::{BreakClass, break_property};

use super::BitmapFont;
use crate::TextStyle;
use crate::text::breaking::{Cell, control_width};
use crate::text::glyph_writer::{GlyphImage, GlyphWriter};
use crate::text::layout::{Layout, LineMetrics};
use crate::text::methods::{style_as_settings, text_methods};

/// Text in a [`BitmapFont`]. The node's box aligns it, and neither wraps, scales nor clips it.
#[derive(Clone)]
pub struct BitmapLabel {
    text: String,
    style: TextStyle,
    font: BitmapFont,
    /// Its glyphs are indices into the font.
    layout: OnceLock<Layout<usize>>,
    /// Round its glyphs, from the top left of the text.
    ink: OnceLock<Rect>,
}

impl BitmapLabel {
    /// At the font's own size.
    pub fn new(font: &BitmapFont, text: impl Into<String>) -> Self {
        let style = TextStyle { font_size: font.data().size, ..TextStyle::default() };
        Self {
            text: text.into(),
            style,
            font: font.clone(),
            layout: OnceLock::new(),
            ink: OnceLock::new(),
        }
    }

    text_methods!();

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
            Cell { offset, kerning: kerning * scale, advance: advance * scale, glyph }
        };
        let cells = self.text.char_indices().map(cell).collect();
        let line =
            LineMetrics { height: data.line_height * scale, baseline: data.baseline * scale };
        Layout::new(&self.text, &self.style, line, cells, missing)
    }
}

fn only_guides_breaking(letter: char) -> bool {
    use BreakClass::*;
    matches!(break_property(letter.into()), ZeroWidthSpace | ZeroWidthJoiner | WordJoiner)
}

impl UserDrawable for BitmapLabel {
    const NAME: &'static str = "a bitmap label";
}

style_as_settings!(BitmapLabel);

impl Assembler for BitmapLabel {
    fn natural_size(&self) -> Vec2 {
        self.layout().box_size(&self.style)
    }

    fn extent(&self, bounds: Rect) -> Rect {
        self.layout().extent(&self.style, bounds)
    }

    fn reach(&self, bounds: Rect) -> Rect {
        let each = self.glyph_images().map(|(image, place)| image.at(place, self.scale()));
        let ink = *self.ink.get_or_init(|| each.fold(Rect::NOTHING, Rect::union));
        self.layout().reach(&self.style, bounds, self.grid(), ink)
    }

    fn quad_count(&self, _: Rect) -> usize {
        self.layout().glyph_count * (1 + usize::from(self.style.shadow.is_some()))
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let style = &self.style;
        let corner = self.layout().corner(style, bounds, self.grid());
        let distance_range = self.font.data().distance_range.unwrap_or(0.0);
        let mut writer = GlyphWriter::new(emit, style.blend, distance_range, self.scale());
        let shadow = style.shadow.map(|shadow| (corner + shadow.offset, shadow.color));
        for (corner, color) in shadow.into_iter().chain([(corner, style.color)]) {
            self.glyph_images()
                .for_each(|(image, place)| writer.draw(image, corner + place, color));
        }
        writer.flush();
    }

    fn needs(&self) -> Needs {
        let of_page = |page| Needs::of(Paint::new(page, self.style.blend));
        self.font.data().pages.iter().map(of_page).fold(Needs::CHECK, Needs::union)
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
