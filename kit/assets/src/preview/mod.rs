//! A scene that shows any file that the engine loads.

mod backdrop;
mod gallery;
mod kind;
#[cfg(any(feature = "text", feature = "bmfont"))]
mod lettering;
mod subjects;

use std::path::Path;

use twinpipe_core::Scene;

use crate::{Assets, Error, Result};
use kind::Kind;

impl Assets {
    /// A scene that shows a file, which is told by its extension or else by what it holds.
    ///
    /// | file | shown as |
    /// | --- | --- |
    /// | a scene | itself |
    /// | a prefab, a Tiled map or a model | all of it |
    /// | an image or a shader | a picture on a chequered ground |
    /// | an atlas or a tileset | a grid of its pictures, with their names |
    /// | a TTF, OTF or bitmap font | sample text, and its first characters |
    /// | an emitter | its particles in mid-flight |
    ///
    /// Small things are enlarged by a whole number, and large ones are shrunk.
    pub fn preview(&mut self, path: impl AsRef<Path>) -> Result<Scene> {
        let path = &self.locate(path);
        // By itself, so that the bytes are freed before the file is loaded.
        let kind = Kind::of(path, &self.read(path)?)?;
        let shown = match kind {
            Kind::Scene => self.scene(path),
            Kind::Prefab => subjects::prefab(self, path),
            Kind::Image => subjects::image(self, path),
            Kind::Shader => subjects::shader(self, path),
            Kind::Atlas => gallery::atlas(self, path),
            #[cfg(feature = "tiled")]
            Kind::Tileset => gallery::tileset(self, path),
            #[cfg(feature = "tiled")]
            Kind::Map => subjects::map(self, path),
            #[cfg(feature = "text")]
            Kind::Font => lettering::font(self, path),
            #[cfg(feature = "bmfont")]
            Kind::BitmapFont => lettering::bitmap_font(self, path),
            #[cfg(feature = "plist")]
            Kind::Emitter => subjects::emitter(self, path),
            #[cfg(feature = "gltf")]
            Kind::Model => subjects::model(self, path),
            #[allow(unreachable_patterns, reason = "a build with every feature has every kind")]
            kind => {
                Err(Error::file(path, format!("it needs twinpipe's `{}` feature", kind.feature())))
            }
        };
        shown.map_err(|error| match error {
            Error::File(_) => error,
            other => Error::file(path, other),
        })
    }
}
