use serde::{Deserialize, Serialize};
use twinpipe_content::{Font, Label, TextOutline, TextStyle};
use twinpipe_core::Assembler;
use twinpipe_gfx::{Color, Rect};

use super::*;
use crate::HasOrigin;
use crate::scene_file::fault::unknown;
use crate::scene_file::named::is_bare;

with_text_keys! {
    /// Text in a TrueType or OpenType font.
    LabelKeys as "Label" {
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

impl Keys for LabelKeys {
    type Value = Label;

    fn load(&self, loader: &mut Loader) -> Outcome<Label> {
        let mut label = Label::new(self.text.or(String::new()));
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
        Ok(Self {
            font: Key::save_unless(label.current_font(), &Font::default(), saver)?,
            fallbacks: Key::list(Vec::save(&label.fallbacks().to_vec(), saver)?),
            system_fonts: Key::unless(label.uses_system_fonts(), true),
            outline: Key(label.current_outline().map(outline)),
            ..Self::of_text(label.text(), label.style(), TextStyle::default())
        })
    }

    fn weight(&self) -> usize {
        self.text_weight() + self.fallbacks.items().len() / SMALL_THINGS_PER_NODE
    }
}

/// `sans`, `monospace` or `emoji`, which are built in, or else a TTF or OTF file.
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
