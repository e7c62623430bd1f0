use serde::{Deserialize, Serialize};
use twinpipe_core::SpriteFrame;
use twinpipe_gfx::Sampling;

use super::texture::{SamplingKeys, WrapKey};
use super::*;
use crate::{HasOrigin, Origin, SpriteSheet};

object! {
    /// An atlas, and how it is sampled.
    AtlasKeys as "Atlas" {
        required {
            /// An atlas, an Aseprite file or a GIF.
            file: String,
        }
        optional {
            /// How texels are blended when it is scaled.
            filter: FilterKey,
            /// What lies beyond its pages' edges.
            wrap: WrapKey,
            /// What lies beyond their top and bottom edges, where that differs.
            wrap_v: WrapKey,
            /// Whether smaller copies are kept, against shimmer when shrunk.
            mipmaps: bool,
        }
    }
}

/// An atlas's file, or its keys.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent, rename = "AtlasReference")]
pub struct AtlasKey(Named<AtlasKeys>);

impl AtlasKey {
    pub fn load(&self, loader: &mut Loader) -> Outcome<SpriteSheet> {
        let (file, sampling) = match &self.0 {
            Named::Name(file) => (file, Sampling::default()),
            Named::Inline(keys) => {
                let AtlasKeys { filter, wrap, wrap_v, mipmaps, .. } = **keys;
                (&keys.file, SamplingKeys { filter, wrap, wrap_v, mipmaps }.into())
            }
        };
        Ok(loader.assets.atlas_with(loader.locate(file), sampling)?)
    }

    /// The atlas that a frame came from and its name there, if that file still stands for it.
    pub fn holding<'a>(
        frame: &'a SpriteFrame,
        saver: &mut Saver,
    ) -> Option<(Self, SpriteSheet, &'a str)> {
        let Origin { path, item } = frame.origin().filter(|_| !frame.texture().is_edited())?;
        let name = item.as_deref()?;
        let sampling = frame.texture().sampling();
        let sheet = saver.atlas(path, sampling).filter(|sheet| sheet.get(name).is_some())?;
        let file = saver.refer_to_file(path)?;
        let reference = match sampling.into() {
            _ if sampling == Sampling::default() => Named::Name(file),
            SamplingKeys { filter, wrap, wrap_v, mipmaps } => {
                Named::Inline(Box::new(AtlasKeys { file, filter, wrap, wrap_v, mipmaps }))
            }
        };
        Some((Self(reference), sheet, name))
    }
}
