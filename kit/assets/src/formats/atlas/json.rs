//! TexturePacker, Aseprite and DragonBones atlases.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use glam::Vec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use twinpipe_core::FrameLayout;
use twinpipe_gfx::Rect;

use super::numbering::Numbering;
use super::packing::{
    ClipEntry, ClipFrames, FrameEntry, PAGE, Packing, Page, TEXT_BYTE, anchor_at, borders_round,
    placed, polygon,
};
use super::schema::{File, Frame, Texture, Trim};
use super::{slices, starling, tags};
use crate::error::explained;
use crate::json::{Number, parse, without_position};
use crate::{Assets, Error, Result};

pub(super) fn is_atlas(assets: &mut Assets, path: &Path) -> Result<bool> {
    #[derive(Deserialize)]
    struct TopKeys<T> {
        frames: Option<IgnoredAny>,
        textures: Option<T>,
        #[serde(rename = "SubTexture")]
        sub_textures: Option<IgnoredAny>,
    }
    let text = assets.read_text(path)?;
    match serde_json::from_str::<TopKeys<Vec<TopKeys<IgnoredAny>>>>(&text) {
        _ if text.trim_start().starts_with('[') => Ok(false),
        Ok(TopKeys { frames, textures, sub_textures }) => Ok(frames.or(sub_textures).is_some()
            || textures.iter().flatten().any(|page| page.frames.is_some())),
        Err(error) if error.is_data() => Ok(false),
        Err(error) => Err(Error::file_at(path, Some(error.line()), None, without_position(error))),
    }
}

/// Reads a file and all that it is packed with.
pub(super) fn read(assets: &mut Assets, path: &Path) -> Result<Packing> {
    let mut packing = Packing::default();
    let mut files = vec![PathBuf::from(path)];
    let mut done = 0;
    while let Some(path) = files.get(done).cloned() {
        let text = assets.read_text(&path)?;
        packing
            .budget
            .charge(TEXT_BYTE, text.len() as u64)
            .map_err(|over| Error::file(&path, over))?;
        let file: File = parse(&path, &text)?;
        for name in &file.meta.related_multi_packs {
            let related = assets.beside(&path, name);
            if !assets.exists(&related) {
                let keys = Some("meta.related_multi_packs".into());
                let missing =
                    io::Error::new(ErrorKind::NotFound, format!("there is no file `{name}`"));
                return Err(Error::file_at(path, None, keys, missing));
            }
            files.extend((!files.contains(&related)).then_some(related));
        }
        add_file(&mut packing, &path, file)?;
        done += 1;
    }
    Ok(packing)
}

fn add_file(packing: &mut Packing, path: &Path, file: File) -> Result {
    let File { frames, textures, animations, meta, sub_textures, image_path, scale } = file;
    if let Some(sub_textures) = sub_textures {
        let scale = scale.map_or(1.0, |scale| scale.0);
        let page = Page { image: image_path, scale, ..Page::new(path) };
        return starling::add_page(packing, page, &sub_textures);
    }
    let whole = |frames| vec![Texture { frames, image: None, size: None, scale: None }];
    let Some(textures) = frames.map(whole).or(textures).filter(|pages| !pages.is_empty()) else {
        return Err(Error::file(path, "it is not an atlas: it has no `frames` or `textures`"));
    };
    packing.budget.charge(PAGE, textures.len() as u64).map_err(|over| Error::file(path, over))?;
    let first = packing.pages.len();
    let mut is_named = true;
    for Texture { frames, image, size, scale } in textures {
        is_named &= frames.0.iter().all(|(key, frame)| key.is_some() || frame.filename.is_some());
        let entries = frames.0.into_iter().enumerate().map(|(index, (key, mut frame))| {
            let name = key.or(frame.filename.take()).unwrap_or_else(|| index.to_string());
            entry(path, name, frame)
        });
        packing.pages.push(Page {
            file: path.into(),
            image: image.or_else(|| meta.image.clone()),
            size: size.or(meta.size).map(Vec2::from),
            is_premultiplied: meta.premultiplied_alpha,
            scale: scale.or(meta.scale).map_or(1.0, |scale| scale.0),
            frames: entries.collect::<Result<_>>()?,
            slices: Vec::new(),
        });
    }
    let page = &mut packing.pages[first];
    // Aseprite names every frame, so a file that does not is no part of a longer timeline.
    let numbering = match is_named {
        true => Numbering::of(&page.frames, &meta),
        false => Numbering::whole(page.frames.len()),
    };
    slices::add(page, &meta.slices, &numbering)?;
    for (index, tag) in meta.frame_tags.iter().enumerate() {
        let keys = || Some(format!("meta.frameTags[{index}]"));
        let clip = tags::clip(tag, first, &numbering);
        packing.clips.extend(clip.map_err(|why| Error::file_at(path, None, keys(), why))?);
    }
    for (index, (name, frames)) in animations.into_iter().flat_map(|all| all.0).enumerate() {
        let name = name.unwrap_or_else(|| index.to_string());
        packing.clips.push(ClipEntry { name, frames: ClipFrames::Named(frames), repeats: None });
    }
    Ok(())
}

fn entry(path: &Path, name: String, frame: Frame) -> Result<FrameEntry> {
    let rect = without_padding(frame.frame.into(), frame.sprite_source_size);
    let size = frame.source_size.map(Vec2::from).filter(|size| *size != Vec2::ZERO);
    let size = size.unwrap_or(rect.size());
    let round_middle = frame.scale9_borders.map(|middle| borders_round(middle.into(), size));
    let layout = FrameLayout {
        size,
        offset: frame.sprite_source_size.map_or(Vec2::ZERO, Trim::corner),
        pivot: frame.anchor.or(frame.pivot).map(|point| anchor_at(point.into())),
        borders: frame.borders.map(Into::into).or(round_middle),
        ..placed(rect.min, rect.size(), frame.rotated)
    };
    let points = |list| unwrapped(list).into_iter().map(Vec2::from).collect();
    let triangles = unwrapped(frame.triangles);
    let polygon =
        polygon(&layout, points(frame.vertices), points(frame.vertices_uv), &triangles)
            .map_err(|cause| Error::file(path, explained(format!("the frame `{name}`"), cause)))?;
    let seconds = frame.duration.map(|milliseconds| milliseconds.0 / 1000.0);
    Ok(FrameEntry { seconds, polygon, ..FrameEntry::new(name, layout) })
}

fn unwrapped<const N: usize>(list: Option<Vec<[Number; N]>>) -> Vec<[f32; N]> {
    list.into_iter().flatten().map(|group| group.map(|number| number.0)).collect()
}

/// Aseprite's inner padding is part of `frame` on all four sides, and no part of the trimmed size.
fn without_padding(frame: Rect, trim: Option<Trim>) -> Rect {
    let Some(kept) = trim.and_then(Trim::size) else { return frame };
    let padding = (frame.size() - kept) / 2.0;
    let is_padded = padding.x == padding.y && padding.x >= 1.0 && padding.x.fract() == 0.0;
    if is_padded && kept.min_element() > 0.0 { frame.grown(-padding.x) } else { frame }
}
