//! Picks the loader for a rig's file, and keeps its rigs up to date.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use twinpipe_content::Skeleton;
use twinpipe_content::rig::Rig;
use twinpipe_gfx::Sampling;

use super::dragonbones;
use crate::assets::{CacheKey, Live};
use crate::sniff::has_extension;
use crate::{Assets, Result};

impl Assets {
    /// A skeleton of a file's [rig](Self::rig), at rest.
    pub fn skeleton(&mut self, path: impl AsRef<Path>) -> Result<Skeleton> {
        Ok(Skeleton::new(&self.rig(path)?))
    }

    /// The main armature of a DragonBones file, or the scene of a glTF or GLB one.
    pub fn rig(&mut self, path: impl AsRef<Path>) -> Result<Rig> {
        Ok(self.rigs(path, Sampling::default())?.swap_remove(0))
    }

    /// Every armature of a file, with a way of sampling its atlas. There is at least one. Those
    /// that no other shows come first, from the largest down. A glTF file says itself how it is sampled.
    pub fn rigs(&mut self, path: impl AsRef<Path>, sampling: Sampling) -> Result<Vec<Rig>> {
        let file: RigFile = self.live(path.as_ref(), sampling)?;
        Ok(file.rigs().iter().map(|(rig, _)| rig.clone()).collect())
    }
}

/// Each rig, with how many handles to it the file itself holds.
#[derive(Clone)]
struct RigFile(Arc<Mutex<Vec<(Rig, usize)>>>);

impl RigFile {
    fn rigs(&self) -> MutexGuard<'_, Vec<(Rig, usize)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn read(
    assets: &mut Assets,
    CacheKey { path, sampling, .. }: &CacheKey,
) -> Result<Vec<(Rig, usize)>> {
    let rigs = match has_extension(path, "gltf") || has_extension(path, "glb") {
        #[cfg(feature = "gltf")]
        true => vec![super::gltf::load_rig(assets, path)?],
        #[cfg(not(feature = "gltf"))]
        true => return Err(crate::Error::file(path, "it needs twinpipe's `gltf` feature")),
        false => dragonbones::load(assets, path, *sampling)?,
    };
    let counts = Vec::from_iter(rigs.iter().map(Rig::handle_count));
    Ok(rigs.into_iter().zip(counts).collect())
}

impl Live for RigFile {
    fn load(assets: &mut Assets, key: &CacheKey) -> Result<Self> {
        Ok(Self(Arc::new(Mutex::new(read(assets, key)?))))
    }

    #[cfg(feature = "hot-reload")]
    fn refresh(&self, assets: &mut Assets, key: &CacheKey) -> Result {
        let new = read(assets, key)?;
        let by_name = std::collections::HashMap::<_, _>::from_iter(
            new.iter().rev().map(|(rig, _)| (rig.name(), rig)),
        );
        for (index, (old, _)) in self.rigs().iter().enumerate() {
            // The main one may have been renamed.
            let successor = by_name.get(old.name()).copied().or((index == 0).then_some(&new[0].0));
            successor.inspect(|successor| old.replace(successor));
        }
        *self.rigs() = new;
        Ok(())
    }

    fn has_clones(&self) -> bool {
        self.rigs().iter().any(|(rig, own)| rig.handle_count() > *own)
    }
}
