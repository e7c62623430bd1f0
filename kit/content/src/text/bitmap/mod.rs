//! Text from glyphs that an artist has drawn.

mod font;
mod label;
mod raster;

pub use font::{
    BitmapFont, BitmapFontData, BitmapGlyph, MAX_BITMAP_GLYPHS, MAX_BITMAP_KERNINGS,
    MAX_BITMAP_PAGES,
};
pub use label::BitmapLabel;
