use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, OnceLock, Weak};

use glam::Vec2;
use parking_lot::Mutex;

use super::gpu_texture::GpuTexture;
use super::texture_log;
use super::texture_pixels::Pixels;
use super::vector::Vector;
use super::watchers::Watchers;
use crate::device::{Resident, unique_id};
use crate::edit_clock::EditStamp;
use crate::pixels::check_size;
use crate::{Color, Device, EditTime, Error, Image, Sampling, Tag, Tint, Wrap};

/// A picture that sprites and meshes show. Clones share it, and the last one frees it.
///
/// It keeps its premultiplied pixels, so it needs no device to be made and outlives a lost one.
#[derive(Clone)]
pub struct Texture2D(pub(crate) Arc<TextureInner>);

pub(crate) struct TextureInner {
    id: u64,
    /// Atomic because [`Texture2D::replace`] may resize, and sprites read it without a lock. One
    /// word, so that they never get the width of one picture and the height of another.
    size: AtomicU64,
    /// The count of resizes at its own last.
    resized_at: AtomicU64,
    repainted_at: EditStamp,
    sampling: Sampling,
    tag: Option<Tag>,
    pub(crate) source: Source,
    pub(crate) resident: Resident<GpuTexture>,
    pub(super) watchers: Watchers,
    pub(super) vector: OnceLock<Box<Mutex<Vector>>>,
}

pub(crate) enum Source {
    Pixels(Mutex<Pixels>),
    /// Filled on the GPU: a camera's target or an atlas page.
    Drawn,
    Host {
        view: wgpu::TextureView,
        alpha: HostAlpha,
        generation: u64,
    },
}

/// How a host's texture stores transparency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostAlpha {
    /// Colours are already multiplied by alpha, or the texture is opaque.
    Premultiplied,
    /// Colours are independent of alpha, as in a PNG file.
    Straight,
}

/// How many times any texture has changed its size.
static RESIZES: AtomicU64 = AtomicU64::new(0);

impl Drop for TextureInner {
    fn drop(&mut self) {
        texture_log::note(self.id);
    }
}

impl Texture2D {
    /// From an image, sampled linearly and clamped.
    pub fn new(image: Image) -> Self {
        Self::with(image, Sampling::default(), None)
    }

    /// From an image, with a way of sampling it and a tag.
    pub fn with(image: Image, sampling: Sampling, tag: Option<Tag>) -> Self {
        Self::from_bytes(image.size(), image.into_premultiplied(), sampling, tag)
    }

    /// As [`with`](Self::with), for an image whose colours are multiplied by alpha already. One that
    /// is brighter than its alpha adds light.
    pub fn premultiplied(image: &Image, sampling: Sampling, tag: Option<Tag>) -> Self {
        Self::from_bytes(image.size(), image.bytes().into(), sampling, tag)
    }

    pub(super) fn from_bytes(
        size: [u32; 2],
        bytes: Vec<u8>,
        sampling: Sampling,
        tag: Option<Tag>,
    ) -> Self {
        Self::from_source(size, sampling, tag, Source::Pixels(Mutex::new(Pixels::new(bytes))))
    }

    /// A transparent one, to be filled in by [`update`](Self::update). Only what is filled in is ever
    /// uploaded.
    pub fn blank(width: u32, height: u32) -> Result<Self, Error> {
        check_size(width, height)?;
        let size = [width, height];
        let source = Source::Pixels(Mutex::new(Pixels::blank(size)));
        Ok(Self::from_source(size, Sampling::default(), None, source))
    }

    /// One pixel of one colour, for sprites that are plain rectangles.
    pub fn solid(color: Color) -> Self {
        Self::new(Image::new(1, 1, color.to_array().into()).expect("one pixel is four bytes"))
    }

    /// The texture of whatever has none: one white pixel.
    pub fn white() -> &'static Self {
        static WHITE: LazyLock<Texture2D> = LazyLock::new(|| Texture2D::solid(Color::WHITE));
        &WHITE
    }

    /// A transparent texture for a camera to draw into.
    pub fn render_target(width: u32, height: u32) -> Result<Self, Error> {
        Self::render_target_with(width, height, Sampling::default(), None)
    }

    /// A camera's target with a way of sampling it and a tag. Targets have no mipmaps.
    pub fn render_target_with(
        width: u32,
        height: u32,
        sampling: Sampling,
        tag: Option<Tag>,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        let sampling = Sampling { mipmaps: false, ..sampling };
        Ok(Self::from_source([width, height], sampling, tag, Source::Drawn))
    }

    /// Shows a host's texture, as it is when each frame is drawn. The view must have its texture's
    /// format.
    pub fn from_host(
        device: &Device,
        view: &wgpu::TextureView,
        alpha: HostAlpha,
    ) -> Result<Self, Error> {
        let texture = view.texture();
        let filterable = wgpu::TextureSampleType::Float { filterable: true };
        if !texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING)
            || texture.sample_count() != 1
            || texture.format().sample_type(None, None) != Some(filterable)
        {
            let rule = "a host's texture needs TEXTURE_BINDING, one sample and a filterable format";
            return Err(Error::Target(rule.into()));
        }
        let source = Source::Host { view: view.clone(), alpha, generation: device.generation() };
        let size = [texture.width(), texture.height()];
        Ok(Self::from_source(size, Sampling::default(), None, source))
    }

    fn from_source(size: [u32; 2], sampling: Sampling, tag: Option<Tag>, source: Source) -> Self {
        let id = unique_id();
        let size = AtomicU64::new(bytemuck::cast(size));
        let resident = Resident::default();
        let resized_at = AtomicU64::new(0);
        let watchers = Watchers::default();
        Self(Arc::new(TextureInner {
            id,
            size,
            resized_at,
            repainted_at: EditStamp::default(),
            sampling,
            tag,
            source,
            resident,
            watchers,
            vector: OnceLock::new(),
        }))
    }

    /// Overwrites the pixels under `patch`, whose top-left corner goes to `x`, `y`.
    pub fn update(&self, x: u32, y: u32, patch: &Image) -> Result<(), Error> {
        self.fill_unused(x, y, patch)?;
        self.0.repainted_at.touch();
        Ok(())
    }

    /// As [`update`](Self::update), for pixels that nothing shows yet. No picture is drawn again.
    #[doc(hidden)]
    pub fn fill_unused(&self, x: u32, y: u32, patch: &Image) -> Result<(), Error> {
        let mut pixels = self.pixels()?.lock();
        let [width, height] = self.dimensions();
        let [columns, rows] = patch.size();
        if x.saturating_add(columns) > width || y.saturating_add(rows) > height {
            return Err(Error::UpdateOutside { name: self.name(), region: [x, y, columns, rows] });
        }
        self.0.watchers.tell([x, y].into(), patch);
        let bytes = patch.clone().into_premultiplied();
        for (row, line) in (y..).zip(bytes.chunks(columns as usize * 4)) {
            let start = (row * width + x) as usize * 4;
            pixels.bytes[start..start + line.len()].copy_from_slice(line);
        }
        let region = [x, y, x + columns, y + rows];
        pixels.note_update(region);
        pixels.refresh_cut_outs([width, height], region);
        pixels.is_edited = true;
        if std::mem::take(&mut pixels.is_copied) {
            self.count_resize();
        }
        texture_log::note(self.id());
        Ok(())
    }

    /// Swaps in a whole new picture, of any size, for everything that shows this texture.
    pub fn replace(&self, image: Image) -> Result<(), Error> {
        self.swap_in(image, true)
    }

    /// As [`replace`](Self::replace), with what it was made from as that is now, which is no edit.
    pub fn reload(&self, image: Image) -> Result<(), Error> {
        self.swap_in(image, false)
    }

    fn swap_in(&self, image: Image, is_edited: bool) -> Result<(), Error> {
        let size = image.size();
        let mut pixels = self.pixels()?.lock();
        self.0.watchers.tell([0, 0].into(), &image);
        let bytes = image.into_premultiplied();
        let is_resized = self.dimensions() != size;
        self.0.size.store(bytemuck::cast(size), Ordering::Relaxed);
        pixels.replace(bytes);
        pixels.is_edited = is_edited;
        self.0.repainted_at.touch();
        // Before the count rises: a frame that then makes this texture's quads again must also find
        // its old place in an atlas void, for no later frame would move them.
        texture_log::note(self.id());
        if std::mem::take(&mut pixels.is_copied) || is_resized {
            self.count_resize();
        }
        pixels.refresh_cut_outs(size, [0, 0, u32::MAX, u32::MAX]);
        Ok(())
    }

    fn count_resize(&self) {
        // Whoever sees the new count must find this texture resized.
        self.0.resized_at.store(u64::MAX, Ordering::Release);
        let count = RESIZES.fetch_add(1, Ordering::AcqRel) + 1;
        self.0.resized_at.store(count, Ordering::Release);
    }

    /// How often its pixels have changed, for a drawable that shows a copy of them. Their next
    /// change is an edit to each node that names it among its paints.
    #[doc(hidden)]
    pub fn watched_revision(&self) -> Option<u64> {
        let mut pixels = self.pixels().ok()?.lock();
        pixels.is_copied = true;
        Some(pixels.revision)
    }

    /// Lends its premultiplied texels, in rows from the top, with its width and height.
    #[doc(hidden)]
    pub fn read<R>(&self, read: impl FnOnce(&[Tint], [u32; 2]) -> R) -> Option<R> {
        let pixels = self.pixels().ok()?.lock();
        Some(read(bytemuck::cast_slice(&pixels.bytes), self.dimensions()))
    }

    /// How many times any texture has changed its size, which outdates geometry made from it.
    #[doc(hidden)]
    pub fn resize_count() -> u64 {
        RESIZES.load(Ordering::Acquire)
    }

    /// Whether it has changed its size since [`resize_count`](Self::resize_count) gave `count`.
    #[doc(hidden)]
    #[inline]
    pub fn was_resized_after(&self, count: u64) -> bool {
        self.0.resized_at.load(Ordering::Acquire) > count
    }

    /// Whether it may have other pixels than at some time, as one that only the GPU has always may.
    #[doc(hidden)]
    pub fn may_differ_from(&self, time: EditTime) -> bool {
        !self.has_pixels() || self.0.repainted_at.is_after(time)
    }

    /// A copy of its pixels, unless only the GPU has them. A texture made of it looks the same.
    pub fn to_image(&self) -> Result<Image, Error> {
        let pixels = self.pixels()?.lock();
        Ok(Image::from_premultiplied(self.dimensions(), pixels.bytes.clone()))
    }

    /// Whether [`update`](Self::update) or [`replace`](Self::replace) has changed it, so that what
    /// it was made from holds other pixels.
    pub fn is_edited(&self) -> bool {
        matches!(&self.0.source, Source::Pixels(pixels) if pixels.lock().is_edited)
    }

    pub(crate) fn pixels(&self) -> Result<&Mutex<Pixels>, Error> {
        match &self.0.source {
            Source::Pixels(pixels) => Ok(pixels),
            _ => Err(Error::NoPixels { name: self.name() }),
        }
    }

    /// Whether it keeps its pixels. Only the GPU has those of a camera's target and a host's texture.
    pub fn has_pixels(&self) -> bool {
        matches!(self.0.source, Source::Pixels(_))
    }

    /// The alpha of the texel at a texture coordinate; opaque where only the GPU has the pixels.
    pub fn alpha_at(&self, uv: Vec2) -> u8 {
        let Source::Pixels(pixels) = &self.0.source else { return 255 };
        let pixels = pixels.lock();
        let uv = match self.sampling().wrap {
            Wrap::Clamp => uv,
            Wrap::Repeat => uv.fract_gl(),
            Wrap::Mirror => 1.0 - ((uv / 2.0).fract_gl() * 2.0 - 1.0).abs(),
        };
        let texel = (uv * self.size()).clamp(Vec2::ZERO, self.size() - 1.0).as_uvec2();
        pixels.bytes[(texel.y * self.dimensions()[0] + texel.x) as usize * 4 + 3]
    }

    /// Width and height in pixels.
    #[inline]
    pub fn dimensions(&self) -> [u32; 2] {
        bytemuck::cast(self.0.size.load(Ordering::Relaxed))
    }

    /// Width and height as a vector.
    #[inline]
    pub fn size(&self) -> Vec2 {
        Vec2::from_array(self.dimensions().map(|side| side as f32))
    }

    /// How it is read.
    #[inline]
    pub fn sampling(&self) -> Sampling {
        self.0.sampling
    }

    /// What its maker noted on it.
    pub fn tag(&self) -> Option<&Tag> {
        self.0.tag.as_ref()
    }

    /// Whether a camera can draw into it.
    #[inline]
    pub fn is_render_target(&self) -> bool {
        matches!(self.0.source, Source::Drawn)
    }

    /// A number that no other texture has.
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// Its tag or else its size, for messages.
    pub fn name(&self) -> String {
        let [width, height] = self.dimensions();
        self.tag().map_or_else(|| format!("a {width}×{height} texture"), Tag::to_string)
    }

    /// Whether this is the only handle, so that dropping it frees the texture.
    pub fn is_last_handle(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    pub(crate) fn downgrade(&self) -> WeakTexture {
        WeakTexture { id: self.id(), inner: Arc::downgrade(&self.0) }
    }
}

/// Names a texture without keeping it alive.
#[derive(Clone, Default)]
pub(crate) struct WeakTexture {
    pub id: u64,
    inner: Weak<TextureInner>,
}

impl WeakTexture {
    pub fn upgrade(&self) -> Option<Texture2D> {
        self.inner.upgrade().map(Texture2D)
    }
}

impl PartialEq for Texture2D {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Texture2D {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Texture2D").field(&self.name()).finish()
    }
}
