use std::path::Path;

use serde::{Deserialize, Serialize};
use twinpipe_content::{BitmapFont, BitmapFontData, BitmapGlyph, BitmapLabel};
use twinpipe_core::Assembler;
use twinpipe_gfx::{Filter, Rect, Texture2D};

use super::*;
use crate::scene_file::named::{ByName, Declarable, Declarations, SceneAssets, Written, is_bare};
use crate::{Assets, HasOrigin};

with_text_keys! {
    /// Text in a bitmap font.
    #[cfg_attr(feature = "schema", schemars(extend("required" = ["font"])))]
    BitmapLabelKeys as "BitmapLabel" {
        /// A BMFont file, a name in `bitmap_fonts`, or a bitmap font's keys.
        font: BitmapFontKey,
    }
}

impl Keys for BitmapLabelKeys {
    type Value = BitmapLabel;

    fn load(&self, loader: &mut Loader) -> Outcome<BitmapLabel> {
        let font = self.font.load(loader).at("font")?.ok_or("the key `font` is missing")?;
        let mut label = BitmapLabel::new(&font, self.text.or(String::new()));
        label.set_style(self.restyle(label.style()));
        label.check(Rect::UNIT)?;
        Ok(label)
    }

    fn save(label: &BitmapLabel, saver: &mut Saver) -> Outcome<Self> {
        let usual = BitmapLabel::new(label.current_font(), "").style();
        let font = Key::save(Some(label.current_font()), saver)?;
        Ok(Self { font, ..Self::of_text(label.text(), label.style(), usual) })
    }

    fn weight(&self) -> usize {
        self.text_weight()
    }
}

/// A name in `bitmap_fonts`, or else a BMFont file; or a bitmap font's own keys.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent, rename = "BitmapFontReference")]
pub struct BitmapFontKey(Named<BitmapFontKeys>);

impl Keys for BitmapFontKey {
    type Value = BitmapFont;

    fn load(&self, loader: &mut Loader) -> Outcome<BitmapFont> {
        match &self.0 {
            Named::Name(name) if loader.declared.bitmap_font(name).is_none() && !is_bare(name) => {
                open(&loader.locate(name), Filter::default(), loader.assets)
            }
            named => named.load(loader),
        }
    }

    fn save(font: &BitmapFont, saver: &mut Saver) -> Outcome<Self> {
        let is_named =
            saver.declarations.bitmap_fonts.name_of(font).is_some() && !saver.is_comparing();
        Ok(Self(match file_of(font, saver) {
            Some(file) if !is_named && filter_of(font) == Filter::default() => {
                saver.declarations.bitmap_fonts.file(file)
            }
            _ => Named::save(font, saver)?,
        }))
    }
}

object! {
    /// A BMFont `file`, or all that one would say. Lengths are in the font's pixels.
    #[derive(Default)]
    BitmapFontKeys as "BitmapFont" {
        optional {
            /// A BMFont file in text, XML or binary.
            file: String,
            /// How the texels of that file's pages are blended.
            filter: FilterKey,
            /// The typeface's name.
            name: String,
            /// The font size at which one of its pixels is one unit.
            size: f32,
            /// The distance between baselines.
            line_height: f32,
            /// From the top of a line down to its baseline.
            baseline: f32,
            /// If the pages are distance fields: how many pixels their values span.
            distance_range: f32,
            /// The pictures that hold the glyphs.
            pages: Vec<TextureKey>,
            /// One for each character.
            glyphs: Vec<GlyphKeys>,
            /// Two characters, and what is added to the advance between them.
            kernings: Vec<(char, char, f32)>,
        }
    }
}

object! {
    /// One character's picture.
    GlyphKeys as "Glyph" {
        required {
            /// The character.
            char: char,
            /// How far it moves the pen.
            advance: f32,
        }
        optional {
            /// The index of its page.
            page: Whole<u32>,
            /// Its part of that page: x, y, width and height, from the top left.
            rect: Numbers<4>,
            /// Of that part's top left: right from the pen, and down from the top of the line.
            offset: Numbers<2>,
        }
    }
}

impl Keys for BitmapFontKeys {
    type Value = BitmapFont;

    fn load(&self, loader: &mut Loader) -> Outcome<BitmapFont> {
        only_if(self.file.is_present(), presence!(self => filter), "it needs a `file`")?;
        if let Some(file) = &self.file.0 {
            let own = presence!(self => name, size, line_height, baseline, distance_range, pages, glyphs, kernings);
            only_if(false, own, "it cannot be used together with `file`")?;
            let filter = self.filter.or(Filter::default());
            return open(&loader.locate(file), filter, loader.assets).at("file");
        }
        let size = self.size.0.ok_or("a bitmap font needs a `file` or its `size`")?;
        let usual = BitmapGlyph::default();
        let glyphs = self.glyphs.items().iter().map(|keys| {
            let rect = keys.rect.or(usual.rect);
            let offset = keys.offset.or(usual.offset);
            let page = keys.page.or(0_u32) as usize;
            (keys.char, BitmapGlyph { page, rect, offset, advance: keys.advance })
        });
        let kernings = self.kernings.items().iter().map(|&(a, b, amount)| ([a, b], amount));
        Ok(BitmapFont::new(BitmapFontData {
            name: self.name.or(String::new()),
            size,
            line_height: self.line_height.or(size),
            baseline: self.baseline.or(size),
            pages: self.pages.load(loader).at("pages")?.unwrap_or_default(),
            glyphs: glyphs.collect(),
            kernings: kernings.collect(),
            distance_range: self.distance_range.get(),
            tag: None,
        })?)
    }

    fn save(font: &BitmapFont, saver: &mut Saver) -> Outcome<Self> {
        if let Some(file) = file_of(font, saver) {
            let filter = Key::unless(filter_of(font), Filter::default());
            return Ok(Self { file: Key::of(file), filter, ..Self::default() });
        }
        let data = font.data();
        let usual = BitmapGlyph::default();
        let glyphs = data.glyphs.iter().map(|&(char, glyph)| GlyphKeys {
            char,
            advance: glyph.advance,
            page: Key::unless(glyph.page as u32, 0),
            rect: Key::unless(glyph.rect, usual.rect),
            offset: Key::unless(glyph.offset, usual.offset),
        });
        let kernings = data.kernings.iter().map(|&([a, b], amount)| (a, b, amount));
        // A BMFont file's pages are not their images as those are saved, so they are embedded.
        let pages = data.pages.iter().map(|page| match (font.origin(), page.to_image()) {
            (Some(_), Ok(image)) => Texture2D::with(image, page.sampling(), None),
            _ => page.clone(),
        });
        Ok(Self {
            name: Key::unless(data.name.as_str(), ""),
            size: Key::of(data.size),
            line_height: Key::unless(data.line_height, data.size),
            baseline: Key::unless(data.baseline, data.size),
            distance_range: Key(data.distance_range),
            pages: Key::list(Vec::save(&pages.collect(), saver)?),
            glyphs: Key::list(glyphs.collect()),
            kernings: Key::list(kernings.collect()),
            ..Self::default()
        })
    }
}

fn open(path: &Path, filter: Filter, assets: &mut Assets) -> Outcome<BitmapFont> {
    with_feature!("bmfont", |path, filter, assets| assets.bitmap_font_with(path, filter))
}

fn file_of(font: &BitmapFont, saver: &mut Saver) -> Option<String> {
    saver.refer_to(font.origin()).filter(|_| !font.data().pages.iter().any(Texture2D::is_edited))
}

fn filter_of(font: &BitmapFont) -> Filter {
    font.data().pages.first().map_or(Filter::default(), |page| page.sampling().filter)
}

impl Declarable for BitmapFontKeys {
    const NOUN: &'static str = "font";

    /// Clones, and only they, hold their data at one address.
    fn identity(font: &BitmapFont) -> u64 {
        std::ptr::from_ref(font.data()).addr() as u64
    }

    fn declared(assets: &SceneAssets) -> &ByName<BitmapFont> {
        &assets.bitmap_fonts
    }

    fn written(declarations: &mut Declarations) -> &mut Written<Self> {
        &mut declarations.bitmap_fonts
    }
}
