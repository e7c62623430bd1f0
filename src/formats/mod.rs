//! The files that artists' tools save. Each format adds its methods to [`Assets`](crate::Assets).

mod atlas;
#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "text")]
mod font;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "plist")]
mod particles;
#[cfg(feature = "tiled")]
mod tiled;

#[cfg(feature = "tiled")]
pub use self::tiled::*;
pub use atlas::*;
