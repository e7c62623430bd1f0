//! TexturePacker and Aseprite atlases.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use glam::Vec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use twinpipe_core::FrameLayout;
use twinpipe_gfx::Rect;

use super::packing::{
    ClipEntry, ClipFrames, FrameEntry, PAGE, Packing, Page, anchor_at, borders_round, placed,
};
use super::schema::{Direction, File, Frame, Tag, Texture};
use super::slices;
use crate::budget::Price;
use crate::json::without_position;
use crate::{Assets, Error, Result};

/// The whole budget buys some 50,000 frames.
const JSON_BYTE: Price = Price { what: "JSON", bytes: 128 };

pub(super) fn is_atlas(assets: &mut Assets, path: &Path) -> Result<bool> {
    #[derive(Deserialize)]
    struct TopKeys<T> {
        frames: Option<IgnoredAny>,
        textures: Option<T>,
    }
    let text = assets.read_text(path)?;
    match serde_json::from_str::<TopKeys<Vec<TopKeys<IgnoredAny>>>>(&text) {
        _ if text.trim_start().starts_with('[') => Ok(false),
        Ok(TopKeys { frames, textures }) => {
            Ok(frames.is_some() || textures.iter().flatten().any(|page| page.frames.is_some()))
        }
        Err(error) if error.is_data() => Ok(false),
        Err(error) => Err(file_error(path, None, error)),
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
            .charge(JSON_BYTE, text.len() as u64)
            .map_err(|over| Error::file(&path, over))?;
        let file = parse(&path, &text)?;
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

fn parse(path: &Path, text: &str) -> Result<File> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let file = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let keys = error.path().iter().next().map(|_| error.path().to_string());
        file_error(path, keys, error.into_inner())
    })?;
    reader.end().map(|()| file).map_err(|error| file_error(path, None, error))
}

fn file_error(path: &Path, keys: Option<String>, error: serde_json::Error) -> Error {
    Error::file_at(path, Some(error.line()), keys, without_position(error))
}

fn add_file(packing: &mut Packing, path: &Path, file: File) -> Result {
    let File { frames, textures, animations, meta } = file;
    let whole = |frames| vec![Texture { frames, image: None, size: None, scale: None }];
    let Some(textures) = frames.map(whole).or(textures).filter(|pages| !pages.is_empty()) else {
        return Err(Error::file(path, "it is not an atlas: it has no `frames` or `textures`"));
    };
    packing.budget.charge(PAGE, textures.len() as u64).map_err(|over| Error::file(path, over))?;
    let first = packing.pages.len();
    for Texture { frames, image, size, scale } in textures {
        packing.pages.push(Page {
            file: path.into(),
            image: image.or_else(|| meta.image.clone()),
            size: size.or(meta.size).map(Vec2::from),
            is_premultiplied: meta.premultiplied_alpha,
            scale: scale.or(meta.scale).map_or(1.0, |scale| scale.0),
            frames: frames
                .0
                .into_iter()
                .enumerate()
                .map(|(index, (key, frame))| entry(index, key, frame))
                .collect(),
            slices: Vec::new(),
        });
    }
    let page = &mut packing.pages[first];
    slices::add(page, meta.slices)?;
    for (index, tag) in meta.frame_tags.into_iter().enumerate() {
        let keys = || Some(format!("meta.frameTags[{index}]"));
        let clip = clip_of(tag, first, page.frames.len());
        packing.clips.push(clip.map_err(|why| Error::file_at(path, None, keys(), why))?);
    }
    for (index, (name, frames)) in animations.into_iter().flat_map(|all| all.0).enumerate() {
        let name = name.unwrap_or_else(|| index.to_string());
        packing.clips.push(ClipEntry { name, frames: ClipFrames::Named(frames), repeats: None });
    }
    Ok(())
}

fn entry(index: usize, key: Option<String>, frame: Frame) -> FrameEntry {
    let rect = Rect::from(frame.frame);
    let size = frame.source_size.map(Vec2::from).filter(|size| *size != Vec2::ZERO);
    let size = size.unwrap_or(rect.size());
    let round_middle = frame.scale9_borders.map(|middle| borders_round(middle.into(), size));
    let layout = FrameLayout {
        size,
        offset: frame.sprite_source_size.map_or(Vec2::ZERO, Vec2::from),
        pivot: frame.anchor.or(frame.pivot).map(|point| anchor_at(point.into())),
        borders: frame.borders.map(Into::into).or(round_middle),
        ..placed(rect.min, rect.size(), frame.rotated)
    };
    let name = key.or(frame.filename).unwrap_or_else(|| index.to_string());
    let seconds = frame.duration.map(|milliseconds| milliseconds.0 / 1000.0);
    FrameEntry { seconds, ..FrameEntry::new(name, layout) }
}

fn clip_of(tag: Tag, page: usize, frame_count: usize) -> Result<ClipEntry, String> {
    let Tag { name, from, to, direction, repeat } = tag;
    if from.0 < 0.0 || from.0 > to.0 || to.0 as usize >= frame_count {
        let span = format!("frames {} to {}", from.0, to.0);
        return Err(format!("the tag `{name}` spans {span}, but there are {frame_count} from 0"));
    }
    let first = from.0 as usize;
    let last = to.0 as usize;
    let (from, to, and_back) = match direction {
        Direction::Forward => (first, last, false),
        Direction::Reverse => (last, first, false),
        Direction::Pingpong => (first, last, true),
        Direction::PingpongReverse => (last, first, true),
    };
    let repeats = repeat.map(|count| count.0 as u32).filter(|count| *count > 0);
    Ok(ClipEntry { name, frames: ClipFrames::Span { page, from, to, and_back }, repeats })
}
