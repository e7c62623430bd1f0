//! Starling's XML atlases, which Kenney's packs and Adobe Animate use too. DragonBones writes the
//! same as JSON.

use std::path::Path;

use glam::Vec2;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde::Deserialize;
use serde_json::{Map, Value};
use twinpipe_core::FrameLayout;
use twinpipe_gfx::Rect;

use super::numbering::Name;
use super::packing::{FrameEntry, PAGE, Packing, Page, TEXT_BYTE, anchor_at, numbered_clips};
use crate::error::{Cause, explained, reworded, with_sources};
use crate::json::{Flag, Number};
use crate::{Assets, Error, Result};

pub(super) const ROOT: &str = "TextureAtlas";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a SubTexture")]
pub(super) struct SubTexture {
    name: String,
    /// These four are as it lies in the image, on its side if it is rotated.
    #[serde(default)]
    x: Number,
    #[serde(default)]
    y: Number,
    width: Number,
    height: Number,
    #[serde(default)]
    rotated: Flag,
    /// These four are the untrimmed picture, measured from the part that was kept.
    #[serde(default)]
    frame_x: Number,
    #[serde(default)]
    frame_y: Number,
    #[serde(default)]
    frame_width: Number,
    #[serde(default)]
    frame_height: Number,
    pivot_x: Option<Number>,
    pivot_y: Option<Number>,
}

impl SubTexture {
    fn entry(&self) -> FrameEntry {
        let rect = Rect::new(self.x.0, self.y.0, self.width.0, self.height.0);
        let turned = self.rotated.0;
        let whole = Vec2::new(self.frame_width.0, self.frame_height.0);
        let (size, offset) = match whole.min_element() > 0.0 {
            true => (whole, Vec2::ZERO - Vec2::new(self.frame_x.0, self.frame_y.0)),
            false if turned => (Vec2::new(self.height.0, self.width.0), Vec2::ZERO),
            false => (rect.size(), Vec2::ZERO),
        };
        let pivot = self.pivot_x.zip(self.pivot_y).map(|(x, y)| Vec2::new(x.0, y.0));
        let pivot = pivot.map(|pivot| anchor_at(pivot / size)).filter(|pivot| pivot.is_finite());
        let layout = FrameLayout { turned, size, offset, pivot, ..FrameLayout::new(rect) };
        FrameEntry::new(&self.name, layout)
    }
}

/// Frames whose names differ only in a last number make a clip.
pub(super) fn add_page(packing: &mut Packing, page: Page, frames: &[SubTexture]) -> Result {
    packing.budget.charge(PAGE, 1).map_err(|over| Error::file(&page.file, over))?;
    let frames = Vec::from_iter(frames.iter().map(SubTexture::entry));
    let numbered = frames.iter().filter_map(|frame| {
        let Name { stem, number, .. } = Name::of(frame);
        Some((stem.trim_end_matches([' ', '_', '-', '.', '/']), number?, frame.name.as_str()))
    });
    packing.clips.extend(numbered_clips(numbered));
    packing.pages.push(Page { frames, ..page });
    Ok(())
}

pub(super) fn read(assets: &mut Assets, path: &Path) -> Result<Packing> {
    let text = assets.read_text(path)?;
    let mut packing = Packing::default();
    packing.budget.charge(TEXT_BYTE, text.len() as u64).map_err(|over| Error::file(path, over))?;
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let mut page = Page::new(path);
    let frames = read_elements(&mut reader, &mut page).map_err(|cause| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        Error::file_at(path, Some(1 + read.filter(|byte| *byte == b'\n').count()), None, cause)
    })?;
    add_page(&mut packing, page, &frames)?;
    Ok(packing)
}

fn read_elements(reader: &mut Reader<&[u8]>, page: &mut Page) -> Result<Vec<SubTexture>, Cause> {
    let mut frames = Vec::new();
    let mut depth = 0;
    loop {
        match reader.read_event().map_err(in_full)? {
            Event::Start(start) => {
                match (depth, start.local_name().into_inner()) {
                    (0, ROOT) => {
                        let image = attributes(&start)?.remove("imagePath");
                        page.image = image.and_then(|name| name.as_str().map(String::from));
                    }
                    (0, other) => {
                        return Err(format!("it holds a `{other:.100}`, not a `{ROOT}`").into());
                    }
                    (_, "SubTexture") => frames.push(sub_texture(&start)?),
                    (1, other @ "sprite") => {
                        return Err(
                            format!("it lists each `{other}`; export it for Starling").into()
                        );
                    }
                    _ => {}
                }
                depth += 1;
            }
            Event::End(_) if depth == 1 => return Ok(frames),
            Event::End(_) => depth -= 1,
            Event::Eof => return Err(format!("the file ends before a `{ROOT}` does").into()),
            _ => {}
        }
    }
}

fn in_full(fault: impl std::error::Error + Send + Sync + 'static) -> Cause {
    reworded(with_sources(&fault), fault)
}

fn sub_texture(start: &BytesStart) -> Result<SubTexture, Cause> {
    serde_path_to_error::deserialize(Value::Object(attributes(start)?))
        .map_err(|error| explained("in a SubTexture", error))
}

fn attributes(start: &BytesStart) -> Result<Map<String, Value>, Cause> {
    let mut all = Map::new();
    // The reader's own check for repeats compares every pair.
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute.map_err(in_full)?;
        let name = attribute.key.local_name().into_inner();
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(in_full)?;
        if all.insert(name.into(), Value::String(value.into())).is_some() {
            return Err(format!("`{name:.100}` is given twice").into());
        }
    }
    Ok(all)
}
