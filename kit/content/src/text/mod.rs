//! Text. Both kinds of label turn their string into cells, and share what follows: breaking the
//! cells into lines, aligning those, and painting them.

mod bitmap;
mod breaking;
mod glyph_writer;
mod layout;
mod methods;
#[cfg(feature = "text")]
mod scalable;
mod sheet;
mod spacing;
mod style;
mod typesetter;

pub use bitmap::*;
pub use layout::TextLine;
#[cfg(feature = "text")]
pub use scalable::*;
pub use sheet::{MAX_GLYPH_CACHE_BYTES, MAX_GLYPH_PIXELS};
pub use style::{MAX_FONT_SIZE, MAX_TEXT_BYTES, TextAlign, TextShadow, TextStyle, VerticalAlign};
