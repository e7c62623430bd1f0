//! The textures that pictures are drawn on.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::canvas::view::{Turn, ViewIndex};
use crate::{Error, Texture2D};

/// How many pixels the pages of one renderer's pictures may have together: a gibibyte's worth.
pub const MAX_PICTURE_PIXELS: u64 = 1 << 28;
/// Sides are multiples of this, so that a picture that grows or turns keeps its page.
const SIDE_STEP: u32 = 128;
/// The least sides of the first pages of a set. Few pictures take little room, and many take few pages.
const SIDES: [u32; 3] = [128, 1024, 2048];
/// A page that is not used for this many frames is freed.
const IDLE_FRAMES: u32 = 60;
/// Unused pages are kept only while they have no more pixels than this.
const SPARE_PIXELS: u64 = 1 << 25;

fn pixels(texture: &Texture2D) -> u64 {
    texture.dimensions().into_iter().map(u64::from).product()
}

#[derive(Default)]
pub(in crate::canvas) struct Pool {
    /// Each with the frames that it has been idle for.
    spare: Vec<(Texture2D, u32)>,
    /// Those that come back at the end of the frame.
    lent: Vec<Texture2D>,
    used_pixels: u64,
}

impl Pool {
    /// A texture of at least this size, until the next frame.
    pub fn lend(&mut self, size: UVec2) -> Result<Texture2D, Error> {
        let texture = self.take(size)?;
        Ok(self.lent.push_mut(texture).clone())
    }

    pub(super) fn take(&mut self, size: UVec2) -> Result<Texture2D, Error> {
        let size = size.to_array().map(|side| side.next_multiple_of(SIDE_STEP));
        let texture = match self.spare.iter().rposition(|(spare, _)| spare.dimensions() == size) {
            Some(found) => self.spare.remove(found).0,
            None => {
                let spare: u64 = self.spare.iter().map(|(spare, _)| pixels(spare)).sum();
                self.spare.retain(|(_, idle)| spare <= SPARE_PIXELS || *idle <= 1);
                Texture2D::render_target(size[0], size[1])?
            }
        };
        if self.used_pixels + pixels(&texture) > MAX_PICTURE_PIXELS {
            return Err(Error::PicturePixels { limit: MAX_PICTURE_PIXELS });
        }
        self.used_pixels += pixels(&texture);
        Ok(texture)
    }

    pub(super) fn give_back(&mut self, texture: Texture2D) {
        self.used_pixels -= pixels(&texture);
        self.spare.push((texture, 0));
    }

    pub(super) fn begin_frame(&mut self) {
        while let Some(texture) = self.lent.pop() {
            self.give_back(texture);
        }
        self.spare.retain_mut(|(_, idle)| {
            *idle += 1;
            *idle <= IDLE_FRAMES
        });
    }
}

/// A rectangle of a page.
#[derive(Clone)]
pub(super) struct Room {
    pub page: Texture2D,
    pub corner: Vec2,
    /// `None` on a page that is not shared out.
    id: Option<AllocId>,
}

impl Room {
    pub fn of(page: &Texture2D, corner: Vec2) -> Self {
        Self { page: page.clone(), corner, id: None }
    }
}

/// Pages that are filled side by side.
#[derive(Default)]
pub(super) struct PageSet(Vec<(Texture2D, AtlasAllocator)>);

impl PageSet {
    /// `new_page` gives a texture of at least some size.
    pub fn allocate(
        &mut self,
        size: UVec2,
        new_page: impl FnOnce(UVec2) -> Result<Texture2D, Error>,
    ) -> Result<Room, Error> {
        let allocate = |(page, free): &mut (Texture2D, AtlasAllocator)| {
            let found = free.allocate(size2(size.x as i32, size.y as i32))?;
            let corner = Vec2::from_array(found.rectangle.min.to_f32().to_array());
            Some(Room { page: page.clone(), corner, id: Some(found.id) })
        };
        if let Some(room) = self.0.iter_mut().find_map(allocate) {
            return Ok(room);
        }
        let side = SIDES[self.0.len().min(SIDES.len() - 1)];
        // A picture that could share such a page with few others gets one of its own.
        let page =
            new_page(if size.max_element() <= side / 2 { UVec2::splat(side) } else { size })?;
        let [width, height] = page.dimensions().map(|side| side as i32);
        let added = self.0.push_mut((page, AtlasAllocator::new(size2(width, height))));
        Ok(allocate(added).expect("the page is large enough"))
    }

    /// Returns the page, if that is now empty.
    pub fn free(&mut self, room: &Room) -> Option<Texture2D> {
        let index = self.0.iter().position(|(page, _)| *page == room.page)?;
        self.0[index].1.deallocate(room.id?);
        self.0[index].1.is_empty().then(|| self.0.remove(index).0)
    }

    /// Makes all its room free again.
    pub fn empty(&mut self) {
        self.0.iter_mut().for_each(|(_, free)| free.clear());
    }

    pub fn into_pages(self) -> impl Iterator<Item = Texture2D> {
        self.0.into_iter().map(|(page, _)| page)
    }

    pub fn pixels(&self) -> u64 {
        self.0.iter().map(|(page, _)| pixels(page)).sum()
    }
}

/// What lasts for one frame. Each turn has pages of its own, so that no pass reads what it writes.
#[derive(Default)]
pub(super) struct Scratch {
    pub pages: FxHashMap<Turn, PageSet>,
    /// The view of the steps that write a page in a turn, by the page's id.
    pub views: FxHashMap<(Turn, u64), ViewIndex>,
}

impl Scratch {
    pub fn clear(&mut self) {
        self.pages.clear();
        self.views.clear();
    }
}
