//! A scene that shows any file that the engine loads.

mod backdrop;
mod gallery;
mod kind;
#[cfg(any(feature = "text", feature = "bmfont"))]
mod lettering;
#[cfg(feature = "gltf")]
mod model;
#[cfg(feature = "skeletons")]
mod skeleton;
mod subjects;

use std::path::Path;

use twinpipe_core::Scene;

use crate::images::Format;
use crate::{Assets, Error, Result};
use kind::Kind;

impl Assets {
    /// A scene that shows a file, which is told by its extension or else by what it holds.
    ///
    /// | file | shown as |
    /// | --- | --- |
    /// | a scene | itself |
    /// | a prefab, a map or a world | all of it |
    /// | a skeleton or a model | all of it, playing its default animation |
    /// | an image or a shader | a picture on a chequered ground, which plays if it is a GIF |
    /// | an atlas, a tileset or an Aseprite file | a grid of its pictures, with their names |
    /// | a font | sample text, and its first characters |
    /// | an emitter | its particles in mid-flight |
    ///
    /// Small things are enlarged by a whole number, and large ones are shrunk.
    pub fn preview(&mut self, path: impl AsRef<Path>) -> Result<Scene> {
        let path = &self.locate(path);
        // By itself, so that the bytes are freed before the file is loaded.
        let (kind, format) =
            self.read(path).map(|bytes| (Kind::of(path, &bytes), Format::of(&bytes)))?;
        let shown = match kind? {
            Kind::Scene => self.scene(path),
            Kind::Prefab => subjects::prefab(self, path),
            Kind::Image if format == Some(Format::Gif) => subjects::gif(self, path),
            Kind::Image if format == Some(Format::Aseprite) && has_many_pictures(self, path)? => {
                gallery::atlas(self, path)
            }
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
            Kind::Model => model::show(self, path),
            #[cfg(feature = "skeletons")]
            Kind::Skeleton => skeleton::flat(self, path),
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

fn has_many_pictures(assets: &mut Assets, path: &Path) -> Result<bool> {
    let sheet = assets.atlas(path)?;
    Ok(sheet.frames().len() + sheet.slices().len() > 1)
}
