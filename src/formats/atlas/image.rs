//! Finds a page's image, which its file may name wrongly or not at all.

use std::path::{Path, PathBuf};

use glam::Vec2;

use super::packing::Page;
use crate::formats::premultiplied::straightened;
use crate::{Assets, Error, Origin, Result, Sampling, Texture2D};

const EXTENSIONS: [&str; 8] = ["png", "webp", "jpg", "jpeg", "PNG", "WEBP", "JPG", "JPEG"];

/// The first candidate that has the size that the file states, or else the first that holds all
/// its frames. `is_alone` says that the file has no other page, so that its own name is a clue.
pub(super) fn load(
    assets: &mut Assets,
    page: &Page,
    is_alone: bool,
    sampling: Sampling,
) -> Result<Texture2D> {
    let candidates = candidates(assets, page, is_alone);
    let (mut usable, mut fault) = (None, None);
    for path in candidates {
        match texture(assets, &path, page, sampling) {
            Ok(texture) if page.size.is_none_or(|size| size == texture.size()) => {
                return Ok(texture);
            }
            Ok(texture) => usable = usable.or(Some(texture)),
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    usable.ok_or_else(|| {
        let why = match &page.image {
            Some(name) => format!("its image `{name}` is missing, and no other has its own name"),
            None => "it names no image, and none beside it has its own name".into(),
        };
        fault.unwrap_or_else(|| Error::file(&page.file, why))
    })
}

/// Files that exist, the likeliest first.
fn candidates(assets: &Assets, page: &Page, is_alone: bool) -> Vec<PathBuf> {
    let named = page.image.as_deref().filter(|name| !name.is_empty());
    // The folders are often those of the artist's machine.
    let bare = named.and_then(|name| name.rsplit(['/', '\\']).next());
    let own = page.file.file_name().and_then(|name| name.to_str()).filter(|_| is_alone);
    let mut names: Vec<String> = named.into_iter().chain(bare).map(String::from).collect();
    for name in bare.into_iter().chain(own) {
        // As in `hero.pvr.ccz` and `hero.aseprite.json`.
        let stems = std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0));
        for stem in stems.take(3) {
            names.extend(EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
        }
    }
    let mut found = Vec::new();
    for path in names.iter().map(|name| assets.beside(&page.file, name)) {
        found.extend((assets.exists(&path) && !found.contains(&path)).then_some(path));
    }
    found
}

fn texture(assets: &mut Assets, path: &Path, page: &Page, sampling: Sampling) -> Result<Texture2D> {
    let texture = match page.is_premultiplied {
        true => {
            Texture2D::with(straightened(&assets.image(path)?), sampling, Some(Origin::file(path)))
        }
        false => assets.texture_with(path, sampling)?,
    };
    // Packers that pad frames may overshoot the edge by a pixel, which clamping hides.
    let (low, high) = (Vec2::NEG_ONE, texture.size() + 1.0);
    for frame in &page.frames {
        let rect = frame.layout.rect;
        if rect.min.cmplt(low).any() || rect.max.cmpgt(high).any() {
            let (name, [width, height]) = (&frame.name, texture.dimensions());
            let image = format!("{}, which is {width}×{height}", texture.name());
            let why = format!("the frame `{name}` at {:?} is outside {image}", rect.to_array());
            return Err(Error::file(&page.file, why));
        }
    }
    Ok(texture)
}
