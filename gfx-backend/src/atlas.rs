use std::sync::atomic::Ordering;

use etagere::{AllocId, AtlasAllocator, size2};
use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::texture::{TEXTURE_EVENTS, WeakTexture};
use crate::{Canvas, Error, Paint, Quad, Rect, Sampling, Texture2D};

/// Copies of the edge texels round each packed texture, so that filtering never sees a neighbour.
const BORDER: u32 = 2;

/// Which textures an [`Atlas`] packs, and into how much room.
#[derive(Clone, Copy, Debug)]
pub struct PackingRules {
    /// The longest side of a texture that is packed.
    pub max_side: u32,
    /// The side of a page.
    pub page_side: u32,
    /// Past this many full pages, textures stay plain.
    pub max_pages: usize,
}

/// A paint whose texture may have moved into an atlas page.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// The paint to draw with.
    pub paint: Paint<'a>,
    /// Where the original lies in that paint's texture, for [`Quad::within`](crate::Quad::within).
    pub region: Rect,
}

impl<'a> From<Paint<'a>> for Placed<'a> {
    /// The paint as it is.
    #[inline]
    fn from(paint: Paint<'a>) -> Self {
        Self { paint, region: Rect::UNIT }
    }
}

/// Packs small textures into shared pages on first use, keeps the copies current, and takes back
/// the room of those that are dropped.
pub struct Atlas {
    rules: PackingRules,
    pages: Vec<Option<Page>>,
    known: FxHashMap<u64, Known>,
    /// Recent answers by the low bits of the texture's id, so that few sprites need a hash look-up.
    recent: [(u64, Option<Spot>); 64],
    /// The count of texture events at the last `reclaim`, and at the last `upload`.
    reclaimed_at: u64,
    uploaded_at: u64,
}

struct Page {
    texture: Texture2D,
    room: AtlasAllocator,
}

struct Known {
    texture: WeakTexture,
    size: [u32; 2],
    packed: Option<Packed>,
}

struct Packed {
    spot: Spot,
    room: AllocId,
    corner: [u32; 2],
    revision: u64,
}

#[derive(Clone, Copy)]
struct Spot {
    page: usize,
    region: Rect,
}

impl Atlas {
    /// With no pages yet.
    pub fn new(rules: PackingRules) -> Self {
        let (pages, known) = Default::default();
        Self { rules, pages, known, recent: [(0, None); 64], reclaimed_at: 0, uploaded_at: 0 }
    }

    /// Where to draw some quads from. A texture stays whole for a material, whose shader may read
    /// anywhere, and for quads that reach past its edge, where the sampler must clamp.
    #[inline]
    pub fn place<'a>(&'a mut self, paint: Paint<'a>, quads: &[Quad]) -> Placed<'a> {
        let id = paint.texture.id();
        let recent = id as usize % self.recent.len();
        if self.recent[recent].0 != id {
            self.recent[recent] = (id, self.look_up(paint.texture));
        }
        let spot = self.recent[recent].1.filter(|_| {
            paint.material.is_none()
                && quads.iter().fold(true, |all, quad| all & quad.samples_inside())
        });
        match spot.and_then(|spot| Some((self.pages[spot.page].as_ref()?, spot.region))) {
            Some((page, region)) => {
                Placed { paint: Paint { texture: &page.texture, ..paint }, region }
            }
            None => paint.into(),
        }
    }

    fn look_up(&mut self, texture: &Texture2D) -> Option<Spot> {
        if let Some(known) = self.known.get(&texture.id()) {
            return known.packed.as_ref().map(|packed| packed.spot);
        }
        let packed = self.pack(texture);
        let spot = packed.as_ref().map(|packed| packed.spot);
        let known = Known { texture: texture.downgrade(), size: texture.dimensions(), packed };
        self.known.insert(texture.id(), known);
        (self.reclaimed_at, self.uploaded_at) = (u64::MAX, u64::MAX);
        spot
    }

    fn pack(&mut self, texture: &Texture2D) -> Option<Packed> {
        let ([width, height], rules) = (texture.dimensions(), self.rules);
        let packable = texture.pixels().is_ok() && texture.sampling() == Sampling::default();
        if !packable || width.max(height) > rules.max_side {
            return None;
        }
        let wanted = size2((width + 2 * BORDER) as i32, (height + 2 * BORDER) as i32);
        self.pages.resize_with(rules.max_pages, || None);
        self.pages.iter_mut().enumerate().find_map(|(index, page)| {
            if page.is_none() {
                let side = rules.page_side;
                let texture = Texture2D::render_target(side, side).ok()?;
                *page = Some(Page {
                    texture,
                    room: AtlasAllocator::new(size2(side as i32, side as i32)),
                });
            }
            let room = page.as_mut()?.room.allocate(wanted)?;
            let corner = [room.rectangle.min.x as u32, room.rectangle.min.y as u32];
            let min = Vec2::from_array(corner.map(|c| (c + BORDER) as f32));
            let side = rules.page_side as f32;
            let region = Rect { min: min / side, max: (min + texture.size()) / side };
            Some(Packed {
                spot: Spot { page: index, region },
                room: room.id,
                corner,
                revision: u64::MAX,
            })
        })
    }

    /// Forgets textures that were dropped or resized; call it before placing anything in a frame.
    /// Returns whether one was resized, which outdates whatever was built from it.
    pub fn reclaim(&mut self) -> bool {
        let events = TEXTURE_EVENTS.load(Ordering::Acquire);
        if std::mem::replace(&mut self.reclaimed_at, events) == events {
            return false;
        }
        let mut any_resized = false;
        self.known.retain(|id, known| {
            let size = known.texture.upgrade().map(|texture| texture.dimensions());
            if size == Some(known.size) {
                return true;
            }
            any_resized |= size.is_some();
            self.recent[*id as usize % self.recent.len()].0 = 0;
            if let Some(packed) = &known.packed {
                self.pages[packed.spot.page].take_if(|page| {
                    page.room.deallocate(packed.room);
                    page.room.is_empty()
                });
            }
            false
        });
        any_resized
    }

    /// Copies new and changed textures into their pages; call it after placing, before drawing.
    pub fn upload(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        let events = TEXTURE_EVENTS.load(Ordering::Acquire);
        if self.uploaded_at == events {
            return Ok(());
        }
        for known in self.known.values_mut() {
            let (Some(packed), Some(texture)) = (&mut known.packed, known.texture.upgrade()) else {
                continue;
            };
            let (pixels, [width, height]) = (texture.pixels()?.lock(), known.size);
            let outdated = packed.revision != pixels.revision && texture.dimensions() == known.size;
            let Some(page) = self.pages[packed.spot.page].as_ref().filter(|_| outdated) else {
                continue;
            };
            let page = canvas.uploads.texture(&page.texture)?;
            let [x, y] = packed.corner;
            let region = [x, y, width + 2 * BORDER, height + 2 * BORDER];
            let texels = pixels.bytes.as_chunks::<4>().0;
            canvas.uploads.write_texture(page.view.texture(), 0, region, |row, out| {
                let line = row.saturating_sub(BORDER).min(height - 1) * width;
                for (column, out) in (0u32..).zip(out.as_chunks_mut().0) {
                    *out = texels[(line + column.saturating_sub(BORDER).min(width - 1)) as usize];
                }
            })?;
            packed.revision = pixels.revision;
        }
        self.uploaded_at = events;
        Ok(())
    }
}
