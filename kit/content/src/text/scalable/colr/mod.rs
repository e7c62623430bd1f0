//! Colour glyphs of a COLR table, of either version. skrifa walks the paint graph, and tiny-skia
//! paints it.

mod brush;
mod cost;
mod paint;
mod record;

pub(super) use record::Drawing;
