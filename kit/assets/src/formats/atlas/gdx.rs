//! The text atlases of libGDX, which Spine exports too, in the old layout and the new.
//!
//! A line with no colon names a page if it is the first or follows a blank line, and otherwise a
//! region. The `key: values` lines after it describe it.

use std::collections::HashMap;
use std::path::Path;

use glam::Vec2;
use twinpipe_core::FrameLayout;

use super::packing::{FrameEntry, PAGE, Packing, Page, TEXT_BYTE, numbered_clips, placed};
use crate::{Assets, Error, Result};

/// The keys that only a region has. One is not taken for a page because a blank line came before it.
const REGION_KEYS: [&str; 2] = ["xy", "bounds"];

/// Whether a text begins as one does.
pub(crate) fn is_gdx_atlas(text: &str) -> bool {
    let is_key = |line: &str| {
        let key = line.split_once(':').map(|(key, _)| key.trim());
        key.is_some_and(|key| matches!(key, "size" | "format" | "filter" | "bounds" | "xy"))
    };
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let is_name = |line: &str| line.contains('.') && !line.contains(['{', '<', ':']);
    lines.next().is_some_and(is_name) && lines.take(3).any(is_key)
}

/// A page or a region.
struct Record<'a> {
    file: &'a Path,
    name: &'a str,
    line: usize,
    follows_gap: bool,
    /// Each with its line.
    values: HashMap<&'a str, (usize, &'a str)>,
}

fn records<'a>(file: &'a Path, text: &'a str) -> Vec<Record<'a>> {
    let mut records = Vec::<Record>::new();
    let mut follows_gap = true;
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    for (content, line) in lines.zip(1..) {
        match (content.split_once(':'), records.last_mut()) {
            _ if content.is_empty() => follows_gap = true,
            (Some((key, value)), Some(last)) => {
                last.values.insert(key.trim(), (line, value.trim()));
                follows_gap = false;
            }
            // A file may begin with keys of its own.
            (Some(_), None) => {}
            (None, _) => {
                records.push(Record {
                    file,
                    name: content,
                    line,
                    follows_gap,
                    values: HashMap::new(),
                });
                follows_gap = false;
            }
        }
    }
    records
}

pub(super) fn read(assets: &mut Assets, path: &Path) -> Result<Packing> {
    let text = assets.read_text(path)?;
    let mut packing = Packing::default();
    packing.budget.charge(TEXT_BYTE, text.len() as u64).map_err(|over| Error::file(path, over))?;
    let records = records(path, &text);
    let mut numbered = Vec::new();
    for record in &records {
        if record.follows_gap && !REGION_KEYS.iter().any(|key| record.values.contains_key(key)) {
            packing.budget.charge(PAGE, 1).map_err(|over| Error::file(path, over))?;
            packing.pages.push(record.page()?);
            continue;
        }
        let page = packing.pages.last_mut();
        let page = page.ok_or_else(|| record.error(record.line, "it comes before any page"))?;
        let mut frame = FrameEntry::new(record.name, record.layout()?);
        // The packer takes the number off a name such as `walk_3`.
        if let Some([index]) = record.numbers("index")?.filter(|[index]| *index >= 0.0) {
            frame.aliases.push(record.name.into());
            frame.name = format!("{}_{index}", record.name);
            numbered.push((record.name, index as u32, frame.name.clone()));
        }
        page.frames.push(frame);
    }
    if packing.pages.is_empty() {
        return Err(Error::file(path, "it is not an atlas: it names no page"));
    }
    packing.clips =
        numbered_clips(numbered.iter().map(|(series, at, name)| (*series, *at, &**name)));
    Ok(packing)
}

impl Record<'_> {
    fn error(&self, line: usize, why: &str) -> Error {
        Error::file_at(self.file, Some(line), None, format!("in `{:.100}`: {why}", self.name))
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>> {
        let Some(&(line, text)) = self.values.get(key) else { return Ok(None) };
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f32| it.is_finite());
        let numbers = text.split(',').map(number).collect::<Option<Vec<_>>>();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        let wanted = if N == 1 { "a number".into() } else { format!("{N} numbers") };
        let refusal = || self.error(line, &format!("`{key}` must be {wanted}, not `{text:.100}`"));
        numbers.map(Some).ok_or_else(refusal)
    }

    /// Two pairs, as the new layout has them in one key or the old in two.
    fn pairs(&self, new: &str, old: [&str; 2]) -> Result<[Option<Vec2>; 2]> {
        Ok(match self.numbers(new)? {
            Some([a, b, c, d]) => [Some(Vec2::new(a, b)), Some(Vec2::new(c, d))],
            None => [self.numbers(old[0])?.map(Vec2::from), self.numbers(old[1])?.map(Vec2::from)],
        })
    }

    fn word(&self, key: &str) -> Option<(usize, String)> {
        self.values.get(key).map(|(line, text)| (*line, text.to_lowercase()))
    }

    fn page(&self) -> Result<Page> {
        Ok(Page {
            image: Some(self.name.into()),
            size: self.numbers("size")?.map(Vec2::from).filter(|size| *size != Vec2::ZERO),
            is_premultiplied: self.word("pma").is_some_and(|(_, word)| word == "true"),
            scale: self.numbers("scale")?.map_or(1.0, |[scale]| scale),
            ..Page::new(self.file)
        })
    }

    fn layout(&self) -> Result<FrameLayout> {
        let [Some(corner), Some(kept)] = self.pairs("bounds", ["xy", "size"])? else {
            return Err(self.error(self.line, "a region needs `bounds`, or `xy` and `size`"));
        };
        // Its turns are counter-clockwise.
        let (line, rotation) = self.word("rotate").unwrap_or((self.line, "0".into()));
        let (turned, upside_down) = match rotation.as_str() {
            "false" | "0" => (false, false),
            "true" | "90" => (true, true),
            "180" => (false, true),
            "270" | "-90" => (true, false),
            _ => return Err(self.error(line, "`rotate` must be true, false, 90, 180 or 270")),
        };
        let [from_bottom_left, size] = self.pairs("offsets", ["offset", "orig"])?;
        let size = size.filter(|size| *size != Vec2::ZERO).unwrap_or(kept);
        let Vec2 { x, y } = from_bottom_left.unwrap_or_default();
        let borders = self.numbers("split")?;
        Ok(FrameLayout {
            upside_down,
            size,
            offset: Vec2::new(x, size.y - kept.y - y),
            borders: borders.map(|[left, right, top, bottom]| [left, top, right, bottom]),
            ..placed(corner, kept, turned)
        })
    }
}
