//! Finds a page's image, which its file may name wrongly or not at all.

use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2};
use twinpipe_gfx::{Sampling, Texture2D};

use super::packing::Page;
use crate::budget::{Budget, PIXEL, area};
use crate::formats::image_search::ImageSearch;
use crate::{Assets, Error, Origin, Result};

/// A texture for each page. None is decoded until all are found and measured.
pub(super) fn load_all(
    assets: &mut Assets,
    pages: &[Page],
    sampling: Sampling,
    budget: &mut Budget,
) -> Result<Vec<Texture2D>> {
    let mut paths = Vec::new();
    for page in pages {
        let is_alone = pages.iter().filter(|other| other.file == page.file).count() == 1;
        let (path, size) = find(assets, page, is_alone)?;
        budget.charge(PIXEL, area(size)).map_err(|over| Error::file(&page.file, over))?;
        paths.push(path);
    }
    let load = |(page, path): (&Page, PathBuf)| {
        if !page.is_premultiplied {
            return assets.texture_with(path, sampling);
        }
        let stored = assets.stored_image(&path)?;
        let tag = Some(Origin::file(path).into());
        Ok(match stored.was_premultiplied {
            true => Texture2D::with(stored.upright()?, sampling, tag),
            false => Texture2D::premultiplied(&stored.upright()?, sampling, tag),
        })
    };
    pages.iter().zip(paths).map(load).collect()
}

/// The first candidate that has the size that the file states, or else the first that holds all
/// its frames. `is_alone` says that the file has no other page, so that its own name is a clue.
fn find(assets: &mut Assets, page: &Page, is_alone: bool) -> Result<(PathBuf, [u32; 2])> {
    let search = ImageSearch { file: &page.file, name: page.image.as_deref(), is_alone };
    let mut usable = None;
    let mut fault = None;
    for path in search.candidates(assets) {
        if !assets.exists(&path) {
            continue;
        }
        match measure(assets, &path, page) {
            Ok(size) if page.size.is_none_or(|stated| stated == UVec2::from(size).as_vec2()) => {
                return Ok((path, size));
            }
            Ok(size) => usable = usable.or(Some((path, size))),
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    usable.ok_or_else(|| fault.unwrap_or_else(|| search.not_found()))
}

/// The size of an image, if it holds all of a page's frames.
fn measure(assets: &mut Assets, path: &Path, page: &Page) -> Result<[u32; 2]> {
    let size @ [width, height] = assets.image_size(path)?;
    // Packers that pad frames may overshoot the edge by a pixel, which clamping hides.
    let low = Vec2::NEG_ONE;
    let high = UVec2::from(size).as_vec2() + 1.0;
    for frame in &page.frames {
        let rect = frame.layout.rect;
        if rect.min.cmplt(low).any() || rect.max.cmpgt(high).any() {
            let name = &frame.name;
            let image = path.file_name().unwrap_or_default().display();
            let image = format!("{image}, which is {width}×{height}");
            let why = format!("the frame `{name}` at {:?} is outside {image}", rect.to_array());
            return Err(Error::file(&page.file, why));
        }
    }
    Ok(size)
}
