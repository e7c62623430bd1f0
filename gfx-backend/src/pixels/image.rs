use crate::{Color, Error};

/// The most pixels an image may have on a side.
pub const MAX_IMAGE_SIDE: u32 = 16_384;

/// RGBA pixels with straight alpha, in rows from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: [u32; 2],
    pixels: Vec<u8>,
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if width.min(height) == 0 || width.max(height) > MAX_IMAGE_SIDE {
        return Err(Error::ImageSize { width, height, limit: MAX_IMAGE_SIDE });
    }
    Ok(())
}

impl Image {
    /// From four bytes a pixel.
    pub fn new(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, Error> {
        check_size(width, height)?;
        let (expected, found) = (width as usize * height as usize * 4, pixels.len());
        if found != expected {
            return Err(Error::PixelCount { width, height, expected, found });
        }
        Ok(Self { size: [width, height], pixels })
    }

    /// From the colour at each x and y.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut color: impl FnMut(u32, u32) -> Color,
    ) -> Result<Self, Error> {
        check_size(width, height)?;
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| color(x, y).to_array()));
        }
        Self::new(width, height, pixels.into_flattened())
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Four bytes a pixel.
    pub fn bytes(&self) -> &[u8] {
        &self.pixels
    }

    /// The colour at x and y from the top left; transparent outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        if x >= self.size[0] || y >= self.size[1] {
            return Color::TRANSPARENT;
        }
        let [r, g, b, a] = self.pixels.as_chunks().0[(y * self.size[0] + x) as usize];
        Color { r, g, b, a }
    }

    /// How many pixels differ by more than `levels` in some premultiplied channel. Images of
    /// different sizes differ in all of them.
    pub fn pixels_apart(&self, other: &Self, levels: u8) -> usize {
        match self.size == other.size {
            true => self.places_apart(other, levels).count(),
            false => self.pixels.len().max(other.pixels.len()) / 4,
        }
    }

    /// The x and y of each of its own pixels that [differ](Self::pixels_apart).
    pub fn places_apart(&self, other: &Self, levels: u8) -> impl Iterator<Item = [u32; 2]> {
        let apart =
            move |a: [u8; 4], b: [u8; 4]| a.iter().zip(b).any(|(a, b)| a.abs_diff(b) > levels);
        let others = if self.size == other.size { other.pixels.as_chunks().0 } else { &[] };
        let width = self.size[0];
        let pixels = self.pixels.as_chunks().0.iter().zip(0u32..);
        pixels.filter_map(move |(a, index)| {
            let differs = |b: &[u8; 4]| a != b && apart(premultiply(*a), premultiply(*b));
            others.get(index as usize).is_none_or(differs).then(|| [index % width, index / width])
        })
    }

    pub(crate) fn into_premultiplied(mut self) -> Vec<u8> {
        // A blank page of glyphs is then only read, and takes no memory until it is painted.
        static BLANK: [u8; 1024] = [0; _];
        for run in self.pixels.chunks_mut(BLANK.len()).filter(|run| **run != BLANK) {
            run.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = premultiply(*pixel));
        }
        self.pixels
    }

    /// From four premultiplied bytes a pixel, of which there must be as many as `size` says.
    #[doc(hidden)]
    pub fn from_premultiplied(size: [u32; 2], mut pixels: Vec<u8>) -> Self {
        for [r, g, b, a] in pixels.as_chunks_mut().0.iter_mut().filter(|p| p[3] != 255) {
            let alpha = u32::from(*a);
            for channel in [r, g, b] {
                let straight = (u32::from(*channel) * 255 + alpha / 2).checked_div(alpha);
                *channel = straight.unwrap_or(0).min(255) as u8;
            }
        }
        Self { size, pixels }
    }
}

fn premultiply([r, g, b, a]: [u8; 4]) -> [u8; 4] {
    Color { r, g, b, a }.tint(1.0).0
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}×{})", self.size[0], self.size[1])
    }
}
