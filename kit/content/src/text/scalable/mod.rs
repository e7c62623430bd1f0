//! Text from TrueType and OpenType fonts.
//!
//! Shaping depends on the text alone, and is done when a label is first measured. Glyphs are
//! rasterised later, once a frame has said how many pixels they will take.

mod colr;
mod contexts;
mod fallback;
mod font;
mod growth;
mod label;
mod pairs;
mod pixel_grid;
mod raster;
mod shaping;

pub use font::Font;
pub use label::{Label, TextOutline};
