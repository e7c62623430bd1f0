use serde::{Deserialize, Serialize};
use twinpipe_content::{Font, Label, Span, TextOutline, TextStyle};
use twinpipe_core::Assembler;
use twinpipe_gfx::{Color, Rect};

use super::*;
use crate::HasOrigin;
use crate::scene_file::fault::unknown;
use crate::scene_file::named::is_bare;

with_text_keys! {
    /// Text in a TrueType or OpenType font.
    LabelKeys as "Label" {
        /// What it says, in parts that each have a look of their own. In place of `text`.
        spans: Vec<SpanKeys>,
        /// 400 is the font as it is, and 700 is bold.
        weight: Whole<u16>,
        /// Later lines are left out, and the last ends with an ellipsis.
        max_lines: Whole<u32>,
        /// How many of its letters show, if not all.
        revealed: Whole<u32>,
        /// The font that is tried first.
        font: FontKey,
        /// Fonts for the characters that the earlier ones lack.
        fallbacks: Vec<FontKey>,
        /// Whether the system's fonts are the last resort.
        system_fonts: bool,
        /// A border round each glyph.
        outline: TextOutlineKeys,
    }
}

object! {
    /// A border round each glyph, drawn under the text.
    TextOutlineKeys as "Outline" {
        required {
            /// How far it reaches out: from 0 to the font size.
            width: f32,
        }
        optional {
            /// Its colour.
            color: Hex,
        }
    }
}

object! {
    /// A part of a label. What it does not set is as the label has it.
    SpanKeys as "Span" {
        optional {
            /// What it says.
            text: String,
            /// Shown in place of that, as high as the font size.
            picture: Box<frame::PictureKeys>,
            /// Of its glyphs.
            color: Hex,
            /// The size of its em.
            font_size: f32,
            /// Comes before the label's fonts.
            font: FontKey,
            /// 400 is the font as it is, and 700 is bold.
            weight: Whole<u16>,
            /// Whether a rule runs under it, as one does under a link.
            underline: bool,
            /// What a click on it tells the game.
            link: String,
        }
    }
}

impl Keys for SpanKeys {
    type Value = Span;

    fn load(&self, loader: &mut Loader) -> Outcome<Span> {
        at_most_one(presence!(self => text, picture))?;
        Ok(Span {
            text: self.text.or(String::new()),
            picture: self.picture.load(loader).at("picture")?,
            color: self.color.get(),
            font_size: self.font_size.get(),
            font: self.font.load(loader).at("font")?,
            weight: self.weight.get(),
            underline: self.underline.or(self.link.is_present()),
            link: self.link.get(),
        })
    }

    fn save(span: &Span, saver: &mut Saver) -> Outcome<Self> {
        Ok(Self {
            text: Key(span.picture.is_none().then(|| span.text.clone())),
            picture: Key::save(span.picture.as_ref(), saver)?,
            color: Key::maybe(span.color),
            font_size: Key(span.font_size),
            font: Key::save(span.font.as_ref(), saver)?,
            weight: Key::maybe(span.weight),
            underline: Key::unless(span.underline, span.link.is_some()),
            link: Key(span.link.clone()),
        })
    }

    fn weight(&self) -> usize {
        1 + self.text.0.as_ref().map_or(0, String::len) / SMALL_THINGS_PER_NODE
    }
}

const REGULAR: u16 = 400;

impl Keys for LabelKeys {
    type Value = Label;

    fn load(&self, loader: &mut Loader) -> Outcome<Label> {
        let mut label = Label::new(self.text.or(String::new()));
        at_most_one(presence!(self => text, spans))?;
        if let Some(spans) = self.spans.load(loader).at("spans")? {
            label.set_spans(spans);
        }
        label.set_weight(self.weight.or(REGULAR));
        label.set_max_lines(self.max_lines.get());
        label.set_revealed(self.revealed.get());
        label.set_style(self.restyle(label.style()));
        label.set_font(&self.font.load(loader).at("font")?.unwrap_or_default());
        label.set_fallbacks(&self.fallbacks.load(loader).at("fallbacks")?.unwrap_or_default());
        label.set_system_fonts(self.system_fonts.or(true));
        if let Some(TextOutlineKeys { width, color }) = &self.outline.0 {
            label = label.outline(*width, color.or(Color::BLACK));
        }
        label.check(Rect::UNIT)?;
        Ok(label)
    }

    fn save(label: &Label, saver: &mut Saver) -> Outcome<Self> {
        let outline = |TextOutline { width, color }| TextOutlineKeys {
            width,
            color: Key::unless(color, Color::BLACK),
        };
        let text = if label.spans().is_empty() { label.text() } else { "" };
        Ok(Self {
            spans: Key::list(Vec::save(&label.spans().to_vec(), saver)?),
            weight: Key::unless(label.current_weight(), REGULAR),
            max_lines: Key::maybe(label.current_max_lines()),
            revealed: Key::maybe(label.current_revealed()),
            font: Key::save_unless(label.current_font(), &Font::default(), saver)?,
            fallbacks: Key::list(Vec::save(&label.fallbacks().to_vec(), saver)?),
            system_fonts: Key::unless(label.uses_system_fonts(), true),
            outline: Key(label.current_outline().map(outline)),
            ..Self::of_text(text, label.style(), TextStyle::default())
        })
    }

    fn weight(&self) -> usize {
        let spans: usize = self.spans.items().iter().map(Keys::weight).sum();
        spans + self.text_weight() + self.fallbacks.items().len() / SMALL_THINGS_PER_NODE
    }
}

/// `sans`, `monospace` or `emoji`, which are built in, or else a TTF, OTF or WOFF file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Font")]
pub struct FontKey(String);

impl Keys for FontKey {
    type Value = Font;

    fn load(&self, loader: &mut Loader) -> Outcome<Font> {
        let Self(name) = self;
        match Font::built_in(name) {
            Some(font) => Ok(font),
            None if is_bare(name) && !loader.assets.exists(loader.locate(name)) => {
                Err(unknown("font", name, Font::BUILT_IN_NAMES).into())
            }
            None => Ok(loader.assets.font(loader.locate(name))?),
        }
    }

    fn save(font: &Font, saver: &mut Saver) -> Outcome<Self> {
        match (font.built_in_name(), saver.refer_to(font.origin())) {
            (Some(name), _) => Ok(Self(name.into())),
            (None, Some(file)) => Ok(Self(if is_bare(&file) { format!("./{file}") } else { file })),
            (None, None) => Err(format!(
                "the font `{}` has no file; load it with `Assets::font`, after `Assets::embed` if \
                 it is part of the program",
                font.name()
            )
            .into()),
        }
    }
}
