use etagere::{AllocId, AtlasAllocator, size2};
use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::resources::{TextureWatch, WeakTexture};
use crate::{Canvas, Error, Paint, Primitives, Rect, Sampling, Texture2D};

/// Copies of the edge texels round each packed texture, so that filtering never sees a neighbour.
const BORDER: u32 = 2;

/// Which textures an [`Atlas`] packs, and into how much room.
#[derive(Clone, Copy, Debug)]
pub struct PackingRules {
    /// The longest side of a texture that is packed.
    pub max_side: u32,
    /// The side of each page. Once all are full, textures stay plain.
    pub page_sides: &'static [u32],
    /// The ways of sampling that a packed texture may have.
    pub samplings: &'static [Sampling],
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
    watch: TextureWatch,
    /// The ids of the textures whose copies may be behind.
    outdated: Vec<u64>,
    /// The copies of resized textures. One that another thread resized during a frame is still
    /// drawn in that frame, so they are kept until the next.
    retired: Vec<Packed>,
}

struct Page {
    texture: Texture2D,
    room: AtlasAllocator,
}

impl Page {
    /// Where a frame is, once its texture lies in `region`.
    fn moved(&self, frame: [u16; 4], region: Rect) -> [u16; 4] {
        let corner = (region.min * self.texture.size()).round();
        std::array::from_fn(|side| frame[side].saturating_add(corner[side % 2] as u16))
    }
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
    /// That of the pixels in the page; `None` until they are copied.
    revision: Option<u64>,
}

#[derive(Clone, Copy)]
struct Spot {
    page: usize,
    region: Rect,
}

impl Atlas {
    /// With no pages yet.
    pub fn new(rules: PackingRules) -> Self {
        Self {
            rules,
            pages: rules.page_sides.iter().map(|_| None).collect(),
            known: FxHashMap::default(),
            recent: [(0, None); 64],
            watch: TextureWatch::default(),
            outdated: Vec::new(),
            retired: Vec::new(),
        }
    }

    /// Where to draw some geometry from. A texture stays whole for a material, whose shader may
    /// read anywhere, for a distance field, and for geometry that reaches past its edge, where the
    /// sampler must clamp.
    #[inline]
    pub fn place<'a>(&'a mut self, paint: Paint<'a>, primitives: Primitives) -> Placed<'a> {
        if paint.material.is_some() || paint.distance_range > 0.0 {
            return paint.into();
        }
        let id = paint.texture.id();
        let recent = id as usize % self.recent.len();
        if self.recent[recent].0 != id {
            self.recent[recent] = (id, self.look_up(paint.texture));
        }
        let spot = self.recent[recent].1.filter(|_| primitives.sample_inside());
        match spot.and_then(|spot| Some((self.pages[spot.page].as_ref()?, spot.region))) {
            Some((page, region)) => {
                let frame = if paint.is_clamped { page.moved(paint.frame, region) } else { [0; 4] };
                Placed { paint: Paint { texture: &page.texture, frame, ..paint }, region }
            }
            None => paint.into(),
        }
    }

    fn look_up(&mut self, texture: &Texture2D) -> Option<Spot> {
        if let Some(known) = self.known.get(&texture.id()) {
            return known.packed.as_ref().map(|packed| packed.spot);
        }
        // Read once, since another thread may resize it.
        let size = texture.dimensions();
        let packed = self.pack(texture, size);
        let spot = packed.as_ref().map(|packed| packed.spot);
        let known = Known { texture: texture.downgrade(), size, packed };
        self.known.insert(texture.id(), known);
        self.outdated.push(texture.id());
        spot
    }

    fn pack(&mut self, texture: &Texture2D, [width, height]: [u32; 2]) -> Option<Packed> {
        let rules = self.rules;
        let packable = texture.has_pixels() && rules.samplings.contains(&texture.sampling());
        if !packable || width.max(height) > rules.max_side {
            return None;
        }
        let wanted = size2((width + 2 * BORDER) as i32, (height + 2 * BORDER) as i32);
        self.pages.iter_mut().enumerate().find_map(|(index, page)| {
            let side = rules.page_sides[index];
            if page.is_none() && width.max(height) + 2 * BORDER <= side {
                let texture = Texture2D::render_target(side, side).ok()?;
                let room = AtlasAllocator::new(size2(side as i32, side as i32));
                *page = Some(Page { texture, room });
            }
            let room = page.as_mut()?.room.allocate(wanted)?;
            let corner = [room.rectangle.min.x as u32, room.rectangle.min.y as u32];
            let min = Vec2::from_array(corner.map(|c| (c + BORDER) as f32));
            let max = min + Vec2::new(width as f32, height as f32);
            let region = Rect { min: min / side as f32, max: max / side as f32 };
            let spot = Spot { page: index, region };
            Some(Packed { spot, room: room.id, corner, revision: None })
        })
    }

    /// Forgets textures that were dropped or resized; call it before placing anything in a frame.
    /// Whatever was placed from a resized one must be placed again.
    pub fn reclaim(&mut self) {
        while let Some(packed) = self.retired.pop() {
            self.release(packed);
        }
        let changed = self.watch.catch_up();
        for id in changed.unwrap_or_else(|| self.known.keys().copied().collect()) {
            let Some(known) = self.known.get(&id) else { continue };
            let size = known.texture.upgrade().map(|texture| texture.dimensions());
            if size == Some(known.size) {
                self.outdated.push(id);
                continue;
            }
            match self.forget(id) {
                Some(packed) if size.is_some() => self.retired.push(packed),
                Some(packed) => self.release(packed),
                None => {}
            }
        }
    }

    fn forget(&mut self, id: u64) -> Option<Packed> {
        self.recent[id as usize % self.recent.len()].0 = 0;
        self.known.remove(&id)?.packed
    }

    fn release(&mut self, packed: Packed) {
        self.pages[packed.spot.page].take_if(|page| {
            page.room.deallocate(packed.room);
            page.room.is_empty()
        });
    }

    /// Copies new and changed textures into their pages; call it after placing, before drawing.
    pub fn upload(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        while let Some(id) = self.outdated.pop() {
            let Some(known) = self.known.get_mut(&id) else { continue };
            let (Some(packed), Some(texture)) = (&mut known.packed, known.texture.upgrade()) else {
                continue;
            };
            let pixels = texture.pixels()?.lock();
            let Some(page) = &self.pages[packed.spot.page] else { continue };
            let page = canvas.uploads.texture(&page.texture)?;
            let [width, height] = known.size;
            let is_resized = texture.dimensions() != known.size;
            // Another thread has resized it since it was placed, so it is stretched for this frame.
            let stretched = is_resized.then(|| pixels.stretched(texture.dimensions(), known.size));
            let since = packed.revision.filter(|_| !is_resized);
            let texels = stretched.as_deref().unwrap_or(pixels.bytes.as_chunks().0);
            for [left, top, right, bottom] in pixels.changed_since(since, known.size) {
                // With a border all round, since those at the texture's edges may have changed.
                let [x, y] = [packed.corner[0] + left, packed.corner[1] + top];
                let region = [x, y, right - left + 2 * BORDER, bottom - top + 2 * BORDER];
                canvas.uploads.write_texture(page.view.texture(), 0, region, |row, out| {
                    let line = (top + row).saturating_sub(BORDER).min(height - 1) * width;
                    for (column, out) in (left..).zip(out.as_chunks_mut().0) {
                        let column = column.saturating_sub(BORDER).min(width - 1);
                        *out = texels[(line + column) as usize];
                    }
                })?;
            }
            packed.revision = Some(pixels.revision);
        }
        Ok(())
    }
}
