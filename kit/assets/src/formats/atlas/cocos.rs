//! Cocos property lists, formats 0 to 3.

use std::path::Path;

use glam::Vec2;
use twinpipe_core::FrameLayout;

use super::packing::{FrameEntry, Packing, Page, placed, polygon};
use crate::formats::property_list::{self, Dictionary, PropertyList, Value};
use crate::{Assets, Error, Result};

pub(super) fn is_atlas(assets: &mut Assets, path: &Path) -> Result<bool> {
    let root = property_list::read(assets, path)?.root;
    Ok(Dictionary::root(path, &root).is_ok_and(|root| has_frames(&root)))
}

fn has_frames(root: &Dictionary) -> bool {
    matches!(root.get("frames"), Some(Value::Dictionary(_)))
}

pub(super) fn read(assets: &mut Assets, path: &Path) -> Result<Packing> {
    let PropertyList { root, budget } = property_list::read(assets, path)?;
    let root = Dictionary::root(path, &root)?;
    if !has_frames(&root) {
        return Err(Error::file(path, "it is not an atlas: it has no dictionary of `frames`"));
    }
    let metadata = root.dictionary("metadata")?;
    if let Some(format) = metadata.number("format")?.filter(|format| !(0.0..=3.0).contains(format))
    {
        return Err(metadata.error("format", format!("{format} is not one of the formats 0 to 3")));
    }
    // Zwoptex keeps its image's name apart.
    let target = metadata.dictionary("target")?;
    let names = [
        metadata.text("textureFileName")?,
        metadata.text("realTextureFileName")?,
        target.text("textureFileName")?,
    ];
    let frames = root.dictionary("frames")?;
    let page = Page {
        file: path.into(),
        image: names.into_iter().flatten().next().map(String::from),
        size: metadata.numbers("size")?.map(Vec2::from),
        is_premultiplied: metadata.flag("premultiplyAlpha")?
            || metadata.flag("premultipliedAlpha")?
            || target.flag("premultipliedAlpha")?,
        scale: 1.0,
        frames: frames
            .dictionaries()
            .map(|named| named.and_then(|(name, frame)| entry(name, &frame)))
            .collect::<Result<_>>()?,
        slices: Vec::new(),
    };
    Ok(Packing { pages: vec![page], clips: Vec::new(), budget })
}

/// A frame's keys tell its format better than the metadata does, which may be missing.
fn entry(name: &str, frame: &Dictionary) -> Result<FrameEntry> {
    let point = |key| Ok::<_, Error>(frame.numbers(key)?.map(Vec2::from));
    let rect = |key| {
        let [x, y, width, height] = frame.required(key, Dictionary::numbers)?;
        Ok::<_, Error>((Vec2::new(x, y), Vec2::new(width, height)))
    };
    let (stored, shift, whole) = if frame.get("textureRect").is_some() {
        let (corner, size) = rect("textureRect")?;
        let size = point("spriteSize")?.unwrap_or(size);
        let stored = placed(corner, size, frame.flag("textureRotated")?);
        (stored, point("spriteOffset")?, point("spriteSourceSize")?)
    } else if frame.get("width").is_some() {
        let pair = |x, y| Ok::<_, Error>(frame.number(x)?.zip(frame.number(y)?).map(Vec2::from));
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|key| frame.required(key, Dictionary::number));
        let stored = placed(Vec2::new(x?, y?), Vec2::new(width?, height?), false);
        // Some tools write the original size with a minus sign.
        (
            stored,
            pair("offsetX", "offsetY")?,
            pair("originalWidth", "originalHeight")?.map(Vec2::abs),
        )
    } else {
        let (corner, size) = rect("frame")?;
        (placed(corner, size, frame.flag("rotated")?), point("offset")?, point("sourceSize")?)
    };
    let size = whole.filter(|size| *size != Vec2::ZERO).unwrap_or(stored.size);
    // The shift is from the middle of the whole to the middle of what is stored, with y up.
    let offset = (size - stored.size) / 2.0 + shift.unwrap_or_default() * Vec2::new(1.0, -1.0);
    let layout = FrameLayout { size, offset, pivot: point("anchor")?, ..stored };
    let aliases = frame.texts("aliases")?.into_iter().map(String::from).collect();
    let points = |key| Ok::<_, Error>(frame.groups(key)?.into_iter().map(Vec2::from).collect());
    let triangles = frame.groups("triangles")?;
    let polygon = polygon(&layout, points("vertices")?, points("verticesUV")?, &triangles)
        .map_err(|cause| frame.error("triangles", cause))?;
    Ok(FrameEntry { aliases, polygon, ..FrameEntry::new(name, layout) })
}
