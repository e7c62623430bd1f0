//! Textures that can be drawn again at any size.

use std::sync::Arc;

use glam::Vec2;

use crate::{Error, Filter, Image, Sampling, Tag, Texture2D};

/// The longest side of a sharper copy.
pub const MAX_VECTOR_SIDE: u32 = 4096;
/// Copies of up to this many pixels are kept when nothing shows them, so that a pulsing icon is
/// drawn once at each size.
const SMALL_COPY: f32 = 256.0 * 256.0;

/// A picture made of outlines.
pub trait VectorImage: Send + Sync {
    /// All of it, stretched over this many pixels, with premultiplied colours.
    fn draw(&self, size: [u32; 2]) -> Vec<u8>;
}

pub(super) struct Vector {
    image: Arc<dyn VectorImage>,
    copies: Vec<Texture2D>,
}

impl Texture2D {
    /// From a picture's outlines, and its pixels at its own size. A sprite shows it sharp at any scale.
    pub fn from_vector(
        pixels: Image,
        image: Arc<dyn VectorImage>,
        sampling: Sampling,
        tag: Option<Tag>,
    ) -> Self {
        let texture = Self::with(pixels, sampling, tag);
        texture.set_vector(image);
        texture
    }

    /// As [`reload`](Self::reload), for one that is [made of outlines](Self::from_vector).
    pub fn reload_vector(&self, pixels: Image, image: Arc<dyn VectorImage>) -> Result<(), Error> {
        self.set_vector(image);
        self.reload(pixels)
    }

    fn set_vector(&self, image: Arc<dyn VectorImage>) {
        let fresh = || Vector { image: image.clone(), copies: Vec::new() };
        *self.0.vector.get_or_init(|| Box::new(fresh().into())).lock() = fresh();
    }

    /// Whether it is made of outlines.
    #[inline]
    pub fn is_vector(&self) -> bool {
        self.0.vector.get().is_some()
    }

    /// A copy to show where each of its texels covers this many pixels, unless it will do itself.
    /// Its next change is an edit to each node that names it among its paints.
    #[doc(hidden)]
    pub fn sharp_copy(&self, scale: f32) -> Option<Self> {
        let mut vector = self.0.vector.get().filter(|_| !self.is_edited())?.lock();
        self.watched_revision();
        let size = copy_size(self.size(), scale);
        if size == self.dimensions() {
            return None;
        }
        if let Some(known) = vector.copies.iter().find(|copy| copy.dimensions() == size) {
            return Some(known.clone());
        }
        let is_small = |copy: &Self| copy.size().element_product() <= SMALL_COPY;
        vector.copies.retain(|copy| is_small(copy) || !copy.is_last_handle());
        let sampling = Sampling { filter: Filter::Linear, mipmaps: false, ..self.sampling() };
        let copy = Self::from_bytes(size, vector.image.draw(size), sampling, self.tag().cloned());
        vector.copies.push(copy.clone());
        Some(copy)
    }
}

/// A scale goes up to one of two in each doubling, so that a zoom draws few copies.
fn copy_size(own: Vec2, scale: f32) -> [u32; 2] {
    const ROUNDING_NOISE: f32 = 1e-3;
    let stepped = ((2.0 * scale.log2() - ROUNDING_NOISE).ceil() / 2.0).exp2();
    let largest = (MAX_VECTOR_SIDE as f32 / own.max_element()).max(1.0);
    (own * stepped.min(largest)).round().max(Vec2::ONE).as_uvec2().to_array()
}
