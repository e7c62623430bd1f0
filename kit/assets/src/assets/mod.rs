//! Finds files, and keeps what was made of them.
//!
//! A *live* asset is a texture, a shader, a sound or a [`Handle`]: it stays while the game holds it, and
//! changes in place. Any other is forgotten when it lies idle or its files change.

#[cfg(feature = "pvr")]
mod alpha_file;
mod background;
mod cache;
mod dependencies;
mod facade;
mod files;
mod graphics;
mod handle;
mod live;
#[cfg(feature = "hot-reload")]
mod poll;
mod recorder;
#[cfg(feature = "hot-reload")]
pub(crate) mod refresh;
mod shipping;

pub use background::Loading;
#[cfg(all(feature = "hot-reload", feature = "scene-files"))]
pub(crate) use dependencies::Dependencies;
pub use facade::Assets;
pub use handle::{Asset, Handle};
pub use shipping::{embed_files, preload};
#[cfg(any(
    feature = "aseprite",
    feature = "audio",
    all(feature = "atlas", feature = "gif"),
    feature = "plist",
    feature = "skeletons"
))]
pub(crate) use {cache::CacheKey, live::Live};
