//! WAV, Ogg Vorbis and MP3 files.

use std::path::Path;

use twinpipe_audio::Sound;
use twinpipe_gfx::Sampling;

use crate::assets::{CacheKey, Live};
use crate::{Assets, Error, Result};

impl Assets {
    /// A WAV, Ogg Vorbis or MP3 file, decoded whole.
    pub fn sound(&mut self, path: impl AsRef<Path>) -> Result<Sound> {
        self.live(path.as_ref(), Sampling::default())
    }
}

impl Live for Sound {
    fn load(assets: &mut Assets, CacheKey { path, .. }: &CacheKey) -> Result<Self> {
        Self::decode(assets.read(path)?).map_err(|error| Error::file(path, error))
    }

    #[cfg(feature = "hot-reload")]
    fn refresh(&self, assets: &mut Assets, key: &CacheKey) -> Result {
        Self::load(assets, key).map(|new| self.replace(new))
    }

    fn has_clones(&self) -> bool {
        Sound::has_clones(self)
    }

    fn bytes(&self) -> u64 {
        Sound::bytes(self)
    }
}
