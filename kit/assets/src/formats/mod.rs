//! The files that artists' tools save. Each format adds its methods to [`Assets`](crate::Assets).

#[cfg(feature = "atlas")]
mod atlas;
#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "text")]
mod font;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(any(feature = "atlas", feature = "bmfont", feature = "gltf", feature = "tiled"))]
mod image_size;
#[cfg(feature = "plist")]
mod particles;
#[cfg(any(feature = "atlas", feature = "bmfont"))]
mod premultiplied;
#[cfg(feature = "plist")]
mod property_list;
#[cfg(feature = "tiled")]
mod tiled;

#[cfg(feature = "gltf")]
pub use self::gltf::MAX_MODEL_PIXELS;
#[cfg(feature = "tiled")]
pub use self::tiled::*;
#[cfg(feature = "atlas")]
pub use atlas::*;
#[cfg(feature = "plist")]
pub use property_list::{MAX_PLIST_BYTES, MAX_PLIST_DEPTH};
