//! A loaded atlas.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use twinpipe_core::{Clip, Sprite, SpriteFrame};
use twinpipe_gfx::Texture2D;

use super::names::NameTable;
use super::packing::{ClipEntry, ClipFrames, FrameEntry, Packing, Page};
use crate::budget::{Budget, Price};
use crate::{Error, Origin, Result};

/// Each action that plays a clip has its own copy.
const CLIP_FRAME: Price = Price { what: "clips", bytes: 2 << 10 };

/// How long a frame lasts when its file does not say.
const DEFAULT_SECONDS: f32 = 0.1;

/// The named frames and clips of an atlas. Clones share it.
///
/// Where a file repeats a name, the second is `name#2`, the third `name#3`, and so on.
#[derive(Clone)]
pub struct SpriteSheet(Arc<Contents>);

#[derive(Default)]
struct Contents {
    path: PathBuf,
    textures: Vec<Texture2D>,
    scale: f32,
    /// The frames, and then the slices.
    pictures: NameTable<SpriteFrame>,
    frame_count: usize,
    /// How long each frame lasts.
    seconds: Vec<f32>,
    clips: NameTable<(Clip, Option<u32>)>,
}

impl SpriteSheet {
    /// `textures` has one for each page.
    pub(super) fn new(
        path: &Path,
        packing: &Packing,
        textures: Vec<Texture2D>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let Packing { pages, clips, .. } = packing;
        let scale = pages.first().map_or(1.0, |page| page.scale);
        let mut contents = Contents { path: path.into(), textures, scale, ..Contents::default() };
        contents.add_pictures(pages, |page| &page.frames);
        contents.frame_count = contents.pictures.items().len();
        contents.add_pictures(pages, |page| &page.slices);
        let frames: Vec<&FrameEntry> = pages.iter().flat_map(|page| &page.frames).collect();
        contents.seconds = frames.iter().map(|it| it.seconds.unwrap_or(DEFAULT_SECONDS)).collect();
        for (index, frame) in frames.iter().enumerate() {
            frame.aliases.iter().for_each(|alias| contents.pictures.alias(alias, index));
        }
        for entry in clips {
            let steps = match &entry.frames {
                ClipFrames::Named(names) => names.len() as u64,
                ClipFrames::Span(span) => span.steps,
            };
            budget.charge(CLIP_FRAME, steps).map_err(|over| Error::file(path, over))?;
            let indices = contents.indices_of(entry, pages)?;
            let clip = contents.clip_of(indices);
            contents.clips.push(&entry.name, |_| (clip, entry.repeats));
        }
        Ok(Self(Arc::new(contents)))
    }

    /// The frame or slice with this name or alias, or an error that offers the nearest names.
    pub fn frame(&self, name: &str) -> Result<SpriteFrame> {
        self.0.pictures.find(name, "frame", self.path()).cloned()
    }

    /// The frame or slice with this name or alias, if there is one.
    pub fn get(&self, name: &str) -> Option<&SpriteFrame> {
        self.0.pictures.get(name)
    }

    /// A sprite that shows the frame or slice with this name.
    pub fn sprite(&self, name: &str) -> Result<Sprite> {
        Ok(Sprite::from_frame(&self.frame(name)?))
    }

    /// Every frame with its name, in file order.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = (&str, &SpriteFrame)> {
        borrowed(&self.0.pictures.items()[..self.0.frame_count])
    }

    /// Every Aseprite slice with its name: one for each of its keys, cut from that key's frame.
    pub fn slices(&self) -> impl ExactSizeIterator<Item = (&str, &SpriteFrame)> {
        borrowed(&self.0.pictures.items()[self.0.frame_count..])
    }

    /// The tag, animation or numbered series with this name, or an error that offers the nearest
    /// names.
    pub fn clip(&self, name: &str) -> Result<Clip> {
        Ok(self.0.clips.find(name, "clip", self.path())?.0.clone())
    }

    /// All its frames in turn, as an animated GIF plays.
    pub fn whole_clip(&self) -> Clip {
        self.0.clip_of(0..self.0.frame_count)
    }

    /// Every clip with its name, in file order.
    pub fn clips(&self) -> impl ExactSizeIterator<Item = (&str, &Clip)> {
        borrowed(self.0.clips.items()).map(|(name, (clip, _))| (name, clip))
    }

    /// How many times to play an Aseprite tag's clip, if the artist set a repeat count. The clip of a
    /// ping-pong holds all its repeats, and is played once.
    pub fn repeats(&self, clip: &str) -> Option<u32> {
        self.0.clips.get(clip)?.1
    }

    /// The texture of each page.
    pub fn textures(&self) -> &[Texture2D] {
        &self.0.textures
    }

    /// How much the packer scaled the artist's images. Frames have their packed size.
    pub fn scale(&self) -> f32 {
        self.0.scale
    }

    /// The file that it was loaded from.
    pub fn path(&self) -> &Path {
        &self.0.path
    }
}

fn borrowed<T>(items: &[(String, T)]) -> impl ExactSizeIterator<Item = (&str, &T)> {
    items.iter().map(|(name, item)| (name.as_str(), item))
}

impl Contents {
    fn add_pictures(&mut self, pages: &[Page], of: fn(&Page) -> &[FrameEntry]) {
        for (page, texture) in pages.iter().zip(&self.textures) {
            for entry in of(page) {
                self.pictures.push(&entry.name, |name| {
                    let tag = Some(Origin::item(&self.path, name).into());
                    SpriteFrame::with(texture, entry.layout, tag)
                        .with_polygon(entry.polygon.clone())
                });
            }
        }
    }

    fn clip_of(&self, pictures: impl IntoIterator<Item = usize>) -> Clip {
        Clip::timed(pictures.into_iter().map(|index| {
            let seconds = self.seconds.get(index).copied().unwrap_or(DEFAULT_SECONDS);
            (self.pictures.items()[index].1.clone(), seconds)
        }))
    }

    /// The pictures that a clip shows, in turn.
    fn indices_of(&self, clip: &ClipEntry, pages: &[Page]) -> Result<Vec<usize>> {
        match clip.frames {
            ClipFrames::Named(ref names) => {
                let missing = |name| {
                    let clip = &clip.name;
                    let others = self.pictures.suggest(name);
                    let why = format!("the animation `{clip}` needs a frame `{name}`; {others}");
                    Error::file(&self.path, why)
                };
                let index = |name| self.pictures.index_of(name).ok_or_else(|| missing(name));
                names.iter().map(String::as_str).map(index).collect()
            }
            ClipFrames::Span(ref span) => {
                let first: usize = pages[..span.page].iter().map(|page| page.frames.len()).sum();
                Ok(span.frames().map(|index| first + index).collect())
            }
        }
    }
}

impl std::fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "SpriteSheet({}, {} frames)", self.path().display(), self.0.frame_count)
    }
}
