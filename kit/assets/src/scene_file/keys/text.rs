//! The keys that both kinds of label have.

use twinpipe_content::{TextAlign, TextShadow, VerticalAlign};
use twinpipe_gfx::Color;

use super::*;

/// Declares an object that has a text, some keys of its own, and those of a text's style.
macro_rules! with_text_keys {
    ($(#[$meta:meta])* $name:ident as $title:literal { $($own:tt)* }) => {
        object! {
            $(#[$meta])*
            #[derive(Default)]
            $name as $title {
                optional {
                    /// What it says.
                    text: String,
                    $($own)*
                    /// The size of an em.
                    font_size: f32,
                    /// Where each line sits across the node's box.
                    align: text::AlignKey,
                    /// Where the lines sit in a box that is taller or shorter than they are.
                    vertical_align: text::VerticalAlignKey,
                    /// The width at which lines break.
                    wrap: f32,
                    /// The distance between baselines, as a multiple of the font's own.
                    line_height: f32,
                    /// Added between characters.
                    letter_spacing: f32,
                    /// The colour of the glyphs alone.
                    color: Hex,
                    /// A copy under the text.
                    shadow: text::ShadowKeys,
                    /// How it covers what is under it.
                    blend: BlendKey,
                }
            }
        }

        impl $name {
            fn restyle(&self, usual: twinpipe_content::TextStyle) -> twinpipe_content::TextStyle {
                twinpipe_content::TextStyle {
                    font_size: self.font_size.or(usual.font_size),
                    align: self.align.or(usual.align),
                    vertical_align: self.vertical_align.or(usual.vertical_align),
                    wrap: self.wrap.get(),
                    line_height: self.line_height.or(usual.line_height),
                    letter_spacing: self.letter_spacing.or(usual.letter_spacing),
                    color: self.color.or(usual.color),
                    shadow: self.shadow.get(),
                    blend: self.blend.or(usual.blend),
                }
            }

            fn of_text(text: &str, style: twinpipe_content::TextStyle, usual: twinpipe_content::TextStyle) -> Self {
                Self {
                    text: Key::unless(text, ""),
                    font_size: Key::unless(style.font_size, usual.font_size),
                    align: Key::unless(style.align, usual.align),
                    vertical_align: Key::unless(style.vertical_align, usual.vertical_align),
                    wrap: Key(style.wrap),
                    line_height: Key::unless(style.line_height, usual.line_height),
                    letter_spacing: Key::unless(style.letter_spacing, usual.letter_spacing),
                    color: Key::unless(style.color, usual.color),
                    shadow: Key::maybe(style.shadow),
                    blend: Key::unless(style.blend, usual.blend),
                    ..Self::default()
                }
            }

            fn text_weight(&self) -> usize {
                self.text.0.as_ref().map_or(0, String::len) / SMALL_THINGS_PER_NODE
            }
        }
    };
}

words!(AlignKey as "Align" for TextAlign { Left, Center, Right });
words!(VerticalAlignKey as "VerticalAlign" for VerticalAlign { Top, Center, Bottom });

object! {
    /// A copy of a text, drawn under it.
    ShadowKeys as "Shadow" {
        required {
            /// From the text, with y up.
            offset: Numbers<2>,
        }
        optional {
            /// Its colour.
            color: Hex,
        }
    }
}

impl From<ShadowKeys> for TextShadow {
    fn from(keys: ShadowKeys) -> Self {
        Self { offset: keys.offset.into(), color: keys.color.or(Color::BLACK) }
    }
}

impl From<TextShadow> for ShadowKeys {
    fn from(TextShadow { offset, color }: TextShadow) -> Self {
        Self { offset: offset.into(), color: Key::unless(color, Color::BLACK) }
    }
}
