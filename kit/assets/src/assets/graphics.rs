//! Textures and shaders.

use std::path::Path;

use twinpipe_gfx::{Sampling, Shader, Texture2D};

use super::cache::CacheKey;
use super::facade::Assets;
use super::live::Live;
use crate::{Error, Origin, Result};

impl Assets {
    /// An image file, sampled linearly and clamped.
    pub fn texture(&mut self, path: impl AsRef<Path>) -> Result<Texture2D> {
        self.texture_with(path, Sampling::default())
    }

    /// An image file, with a way of sampling it.
    pub fn texture_with(
        &mut self,
        path: impl AsRef<Path>,
        sampling: Sampling,
    ) -> Result<Texture2D> {
        self.live(path.as_ref(), sampling)
    }

    /// A WGSL file, for a [`Material`](twinpipe_gfx::Material).
    pub fn shader(&mut self, path: impl AsRef<Path>) -> Result<Shader> {
        self.live(path.as_ref(), Sampling::default())
    }
}

impl Live for Texture2D {
    fn load(assets: &mut Assets, CacheKey { path, sampling, .. }: &CacheKey) -> Result<Self> {
        let mut stored = assets.stored_image(path)?;
        let tag = Some(Origin::file(path).into());
        Ok(match stored.vector.take() {
            Some(vector) => Self::from_vector(stored.pixels, vector, *sampling, tag),
            None => Self::with(stored.upright()?, *sampling, tag),
        })
    }

    #[cfg(feature = "hot-reload")]
    fn refresh(&self, assets: &mut Assets, key: &CacheKey) -> Result {
        let mut stored = assets.stored_image(&key.path)?;
        match stored.vector.take() {
            Some(vector) => Ok(self.reload_vector(stored.pixels, vector)?),
            None => Ok(self.reload(stored.upright()?)?),
        }
    }

    fn has_clones(&self) -> bool {
        !self.is_last_handle()
    }

    fn bytes(&self) -> u64 {
        self.size().element_product() as u64 * 4
    }
}

impl Live for Shader {
    fn load(assets: &mut Assets, CacheKey { path, .. }: &CacheKey) -> Result<Self> {
        Self::with_tag(&assets.read_text(path)?, Some(Origin::file(path).into()))
            .map_err(|error| Error::file(path, error))
    }

    #[cfg(feature = "hot-reload")]
    fn refresh(&self, assets: &mut Assets, CacheKey { path, .. }: &CacheKey) -> Result {
        self.replace(&assets.read_text(path)?).map_err(|error| Error::file(path, error))
    }

    fn has_clones(&self) -> bool {
        !self.is_last_handle()
    }
}
