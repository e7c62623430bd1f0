//! Parts of a texture as textures of their own, which follow its pixels.

use rustc_hash::FxHashMap;

use super::texture_pixels::Pixels;
use super::{WeakTexture, texture_log};
use crate::{FramePolygon, Sampling, Texture2D, Wrap};

/// Those of one texture, by their regions: left, top, right and bottom.
#[derive(Default)]
pub(super) struct CutOuts(FxHashMap<[u32; 4], Vec<CutOut>>);

struct CutOut {
    polygon: Option<FramePolygon>,
    texture: WeakTexture,
}

impl Texture2D {
    /// A region as a texture of its own, which is transparent outside a polygon and changes when this
    /// one does. The region is left, top, right and bottom. `None` if it is empty or reaches outside,
    /// or if only the GPU has the pixels.
    #[doc(hidden)]
    pub fn cut_out(&self, region: [u32; 4], polygon: Option<&FramePolygon>) -> Option<Self> {
        let mut pixels = self.pixels().ok()?.lock();
        let size @ [width, height] = self.dimensions();
        let [left, top, right, bottom] = region;
        if left >= right || top >= bottom || right > width || bottom > height {
            return None;
        }
        let known = pixels.cut_outs.0.get(&region).into_iter().flatten();
        let mut alike = known.filter(|known| known.polygon.as_ref() == polygon);
        if let Some(texture) = alike.find_map(|known| known.texture.upgrade()) {
            return Some(texture);
        }
        let sampling = Sampling { wrap: Wrap::Clamp, wrap_v: None, ..self.sampling() };
        let bytes = copy(&pixels.bytes, size, region, polygon);
        let texture = Self::from_bytes([right - left, bottom - top], bytes, sampling, None);
        let known = pixels.cut_outs.0.entry(region).or_default();
        known.retain(|known| known.texture.upgrade().is_some());
        known.push(CutOut { polygon: polygon.cloned(), texture: texture.downgrade() });
        Some(texture)
    }
}

impl Pixels {
    /// Copies again each cut-out that a change has touched, and forgets those that were dropped.
    pub(super) fn refresh_cut_outs(&mut self, size: [u32; 2], changed: [u32; 4]) {
        self.cut_outs.0.retain(|&region, cut_outs| {
            let overlaps =
                |axis: usize| region[axis] < changed[axis + 2] && changed[axis] < region[axis + 2];
            cut_outs.retain(|CutOut { polygon, texture }| {
                let Some(texture) = texture.upgrade() else { return false };
                if let Some(own) = texture.pixels().ok().filter(|_| overlaps(0) && overlaps(1)) {
                    own.lock().replace(copy(&self.bytes, size, region, polygon.as_ref()));
                    texture_log::note(texture.id());
                }
                true
            });
            !cut_outs.is_empty()
        });
    }
}

/// Where a texture has shrunk to less than the region, its edge is repeated.
fn copy(
    bytes: &[u8],
    [width, height]: [u32; 2],
    region: [u32; 4],
    polygon: Option<&FramePolygon>,
) -> Vec<u8> {
    let [left, top, right, bottom] = region;
    let texels = bytes.as_chunks::<4>().0;
    let rows = (top..bottom).map(|y| y.min(height - 1) * width);
    let indices = rows.flat_map(|row| (left..right).map(move |x| row + x.min(width - 1)));
    let mut copied: Vec<_> = indices.map(|index| texels[index as usize]).collect();
    let coverage = polygon.map(|polygon| polygon.coverage(region)).unwrap_or_default();
    for (texel, _) in copied.iter_mut().zip(coverage).filter(|(_, is_covered)| !is_covered) {
        *texel = [0; 4];
    }
    copied.into_flattened()
}
