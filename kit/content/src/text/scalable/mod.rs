//! Text from TrueType and OpenType fonts.
//!
//! Shaping depends on the text alone, and is done when a label is first measured. Glyphs are
//! rasterised later, once a frame has said how many pixels they will take.

mod contexts;
mod fallback;
mod font;
mod glyph_cache;
mod growth;
mod label;
mod pairs;
mod raster;
mod shaping;
mod sheet;

pub use font::Font;
pub use glyph_cache::MAX_GLYPH_CACHE_BYTES;
pub use label::{Label, TextOutline};
pub use sheet::MAX_GLYPH_PIXELS;
