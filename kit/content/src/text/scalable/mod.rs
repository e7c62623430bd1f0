//! Text from TrueType and OpenType fonts.
//!
//! Shaping depends on the text alone, and is done when a label is first measured. Glyphs are
//! rasterised later, once a frame has said how many pixels they will take.

mod carets;
mod colr;
mod contexts;
mod fallback;
mod font;
mod growth;
mod label;
mod marks;
mod markup;
mod pairs;
mod pixel_grid;
mod raster;
mod rich;
mod shaper;
mod shaping;
mod span;
mod typeset;

pub use font::Font;
pub use label::{Label, TextOutline};
pub use markup::Markup;
pub use span::{MAX_SPANS, Span};
