//! Pictures on quads.

mod batch;
mod clip;
mod cutter;
mod frame;
mod geometry;
mod mode;
mod sharp;

use std::sync::Arc;

use twinpipe_gfx::{Blend, Material, Rect, Texture2D};

pub use batch::{BatchItem, SpriteBatch};
pub use clip::Clip;
pub(crate) use frame::Picture;
pub use frame::{FrameLayout, SpriteFrame};
pub use mode::{Fill, MAX_SPRITE_TILES, SpriteMode};
use sharp::SharpCopy;

/// A picture that covers its node's box.
#[derive(Clone, Debug)]
pub struct Sprite {
    source: Source,
    style: Option<Box<Style>>,
    /// Mirrors the picture horizontally and vertically: about its frame's pivot, or inside the box if
    /// there is none.
    pub flip: [bool; 2],
    /// How it covers what is under it.
    pub blend: Blend,
    /// Whether it is picked only where its picture is at least half opaque, and not in all of its box.
    /// A texture whose pixels only the GPU has keeps its box.
    pub pick_opaque: bool,
}

impl PartialEq for Sprite {
    /// Whatever size it was last seen at.
    fn eq(&self, other: &Self) -> bool {
        let Self { source, style: _, flip, blend, pick_opaque } = other;
        (&self.source, self.flip, self.blend, self.pick_opaque)
            == (source, *flip, *blend, *pick_opaque)
            && self.current_mode() == other.current_mode()
            && self.current_material() == other.current_material()
    }
}

#[derive(Clone, Debug)]
enum Source {
    Texture(Texture2D),
    Frame(SpriteFrame),
    /// A frame of a clip, by index, so that going on to the next one counts no references.
    Clip(Arc<Clip>, u32),
}

impl Source {
    /// Its frame, or else its whole texture.
    #[inline(always)]
    fn frame(&self) -> Result<&SpriteFrame, &Texture2D> {
        match self {
            Self::Texture(texture) => Err(texture),
            Self::Frame(frame) => Ok(frame),
            Self::Clip(clip, index) => Ok(&clip.frames[*index as usize].0),
        }
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.frame() == other.frame()
    }
}

/// What most sprites do without.
#[derive(Clone, Debug, Default, PartialEq)]
struct Style {
    mode: SpriteMode,
    material: Option<Material>,
    /// An edit drops this, and the next frame finds it again.
    sharp: Option<SharpCopy>,
}

impl Sprite {
    /// A whole texture.
    #[inline]
    pub fn new(texture: &Texture2D) -> Self {
        let source = Source::Texture(texture.clone());
        Self { source, style: None, flip: [false; 2], blend: Blend::Alpha, pick_opaque: false }
    }

    /// A frame, nine-sliced if it has borders.
    pub fn from_frame(frame: &impl AsRef<SpriteFrame>) -> Self {
        let frame = frame.as_ref();
        let mut sprite = Self::new(frame.texture());
        sprite.set_frame(frame);
        sprite.mode(frame.layout().borders.map_or(SpriteMode::Simple, SpriteMode::Sliced))
    }

    /// Shows only this rectangle of the texture, in pixels from its top left.
    #[must_use]
    pub fn rect(mut self, rect: impl Into<Rect>) -> Self {
        self.set_frame(&SpriteFrame::new(self.texture(), rect));
        self
    }

    /// Sets [`flip`](field@Self::flip).
    #[must_use]
    pub fn flip(self, horizontally: bool, vertically: bool) -> Self {
        Self { flip: [horizontally, vertically], ..self }
    }

    /// Sets [`blend`](field@Self::blend).
    #[must_use]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets [`pick_opaque`](field@Self::pick_opaque).
    #[must_use]
    pub fn pick_opaque(self, pick_opaque: bool) -> Self {
        Self { pick_opaque, ..self }
    }

    /// Sets how the picture covers the box.
    #[must_use]
    pub fn mode(mut self, mode: SpriteMode) -> Self {
        self.set_mode(mode);
        self
    }

    /// Nine-slices it with these borders: left, top, right and bottom, in pixels.
    #[must_use]
    pub fn slice(self, borders: [f32; 4]) -> Self {
        self.mode(SpriteMode::Sliced(borders))
    }

    /// Shades it with a material.
    #[must_use]
    pub fn material(mut self, material: &Material) -> Self {
        self.set_material(Some(material));
        self
    }

    /// Shows a whole texture.
    pub fn set_texture(&mut self, texture: &Texture2D) {
        if !matches!(&self.source, Source::Texture(own) if own == texture) {
            self.source = Source::Texture(texture.clone());
        }
    }

    /// Shows a frame.
    pub fn set_frame(&mut self, frame: &SpriteFrame) {
        if frame.is_whole() {
            self.set_texture(frame.texture());
        } else if !self.sprite_frame().is_some_and(|own| own.is_clone_of(frame)) {
            self.source = Source::Frame(frame.clone());
        }
    }

    /// Sets how the picture covers the box.
    pub fn set_mode(&mut self, mode: SpriteMode) {
        self.restyle(Style { mode, material: self.current_material().cloned(), sharp: None });
    }

    /// Sets how much of a filled sprite shows. One that is not filled becomes a bar from the left.
    pub fn set_fill_amount(&mut self, amount: f32) {
        self.set_mode(SpriteMode::Filled(match self.current_mode() {
            SpriteMode::Filled(Fill::Radial { center, start, .. }) => {
                Fill::Radial { center, start, amount }
            }
            SpriteMode::Filled(Fill::Vertical { start, .. }) => Fill::Vertical { start, amount },
            SpriteMode::Filled(Fill::Horizontal { start, .. }) => {
                Fill::Horizontal { start, amount }
            }
            _ => Fill::Horizontal { start: 0.0, amount },
        }));
    }

    /// How much of it shows: 1 unless it is filled.
    pub fn fill_amount(&self) -> f32 {
        use Fill::{Horizontal, Radial, Vertical};
        match self.current_mode() {
            SpriteMode::Filled(
                Horizontal { amount, .. } | Vertical { amount, .. } | Radial { amount, .. },
            ) => amount,
            _ => 1.0,
        }
    }

    /// Sets or removes its material.
    pub fn set_material(&mut self, material: Option<&Material>) {
        self.restyle(Style { mode: self.current_mode(), material: material.cloned(), sharp: None });
    }

    /// Sets its frame, and returns whether that is another. `in_clip` says where the frame is.
    #[inline(always)]
    pub(crate) fn show_frame(
        &mut self,
        frame: &SpriteFrame,
        in_clip: Option<(&Arc<Clip>, u32)>,
    ) -> bool {
        let in_clip = in_clip.filter(|_| !frame.is_whole());
        if let (Source::Clip(own, shown), Some((clip, index))) = (&mut self.source, in_clip)
            && Arc::ptr_eq(own, clip)
        {
            return std::mem::replace(shown, index) != index;
        }
        let is_new = match self.source.frame() {
            Ok(own) => own != frame,
            Err(texture) => !frame.is_whole() || texture != frame.texture(),
        };
        match in_clip {
            Some((clip, index)) => self.source = Source::Clip(clip.clone(), index),
            None => self.set_frame(frame),
        }
        is_new
    }

    /// Goes to another frame, if it is plain and shows one of this clip's. Returns whether it did.
    #[inline(always)]
    pub(crate) fn step_within(&mut self, clip: &Arc<Clip>, index: u32) -> bool {
        let (Source::Clip(own, shown), None) = (&mut self.source, &self.style) else {
            return false;
        };
        Arc::ptr_eq(own, clip) && std::mem::replace(shown, index) != index
    }

    fn restyle(&mut self, style: Style) {
        match style == Style::default() {
            true => self.style = None,
            false => **self.style.get_or_insert_default() = style,
        }
    }

    /// The texture that holds its picture.
    #[inline]
    pub fn texture(&self) -> &Texture2D {
        self.source.frame().map_or_else(|texture| texture, SpriteFrame::texture)
    }

    /// Its frame, unless it shows a whole texture.
    #[inline]
    pub fn sprite_frame(&self) -> Option<&SpriteFrame> {
        self.source.frame().ok()
    }

    /// How the picture covers the box.
    #[inline]
    pub fn current_mode(&self) -> SpriteMode {
        self.style.as_ref().map_or(SpriteMode::Simple, |style| style.mode)
    }

    /// Its material.
    #[inline]
    pub fn current_material(&self) -> Option<&Material> {
        self.style.as_ref()?.material.as_ref()
    }

    /// Whether it is stretched and has no material.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.current_mode() == SpriteMode::Simple && self.current_material().is_none()
    }
}
