//! Finds the pictures of a file, which does not say where they are.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::Vec2;
use twinpipe_core::SpriteFrame;
use twinpipe_gfx::Sampling;

use super::schema::{Armature, File};
use crate::error::explained;
use crate::{Assets, Error, Result};

/// By name, each with its size in the rig's units.
pub struct Pictures(HashMap<String, (SpriteFrame, Vec2)>);

impl Pictures {
    pub fn find(assets: &mut Assets, path: &Path, file: &File, sampling: Sampling) -> Result<Self> {
        let displays = file.armature.iter().flat_map(Armature::displays);
        let wanted = displays.filter(|it| it.is_image() || it.is_mesh()).map(|it| it.source());
        let wanted = std::collections::BTreeSet::from_iter(wanted);
        let mut found = HashMap::new();
        if wanted.is_empty() {
            return Ok(Self(found));
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem.strip_suffix("_ske").unwrap_or(&stem);
        let atlases = atlases(assets, path, [stem, file.name.or(stem)]);
        for atlas in atlases.iter().rev() {
            let sheet = assets.atlas_with(atlas, sampling)?;
            let sized = |frame: &SpriteFrame| (frame.clone(), frame.size() / sheet.scale());
            found.extend(sheet.frames().map(|(name, frame)| (name.into(), sized(frame))));
        }
        for name in wanted.iter().filter(|_| atlases.is_empty()) {
            let image = assets.beside(path, &format!("{stem}_texture/{name}.png"));
            if !assets.exists(&image) && found.is_empty() {
                // This fails, and has hot reload wait for the file.
                let usual = assets.read(assets.beside(path, &format!("{stem}_tex.json")));
                usual.map_err(|cause| Error::file(path, explained("it needs its atlas", cause)))?;
            }
            let texture = assets.texture_with(image, sampling)?;
            found.insert(name.to_string(), (SpriteFrame::from(&texture), texture.size()));
        }
        for name in wanted.iter().filter(|name| !found.contains_key(**name)).take(8) {
            log::warn!("{}: its atlas has no `{name:.100}`, so that is not drawn", path.display());
        }
        Ok(Self(found))
    }

    pub fn get(&self, name: &str) -> Option<(SpriteFrame, Vec2)> {
        self.0.get(name).cloned()
    }
}

/// By the names that the editor gives one atlas, or a series of them.
fn atlases(assets: &Assets, path: &Path, stems: [&str; 2]) -> Vec<PathBuf> {
    let existing = |name: String| Some(assets.beside(path, &name)).filter(|it| assets.exists(it));
    let series = |start: String, first: u32| {
        let pages = (first..).map_while(|page| existing(format!("{start}_{page}.json")));
        Some(Vec::from_iter(pages)).filter(|pages| !pages.is_empty())
    };
    let alone = |name: String| existing(name).map(|atlas| vec![atlas]);
    let named = stems.iter().find_map(|stem| {
        alone(format!("{stem}_tex.json"))
            .or_else(|| series(format!("{stem}_tex"), 0))
            .or_else(|| series(format!("{stem}_texture"), 1))
    });
    named.or_else(|| alone("texture.json".into())).unwrap_or_default()
}
