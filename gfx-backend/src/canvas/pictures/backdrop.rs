//! Gives a picture what has been drawn below it so far.
//!
//! That ends the render pass. So pictures in a row share one copy, for as long as none needs a pixel
//! that another has drawn since.

use glam::{DMat4, Mat2, UVec2, Vec2};

use super::layout::Layout;
use super::pages::Room;
use super::region::{Region, widened};
use super::steps::{Home, Steps};
use crate::canvas::call::{Request, Work};
use crate::canvas::view::{Stage, ViewIndex};
use crate::effect::BLUR_REACH;
use crate::{Canvas, DrawState, Error, OwnerIndex, Rect, Texture2D};

/// Each picture is tested against those before it, so their number is bounded.
const MOST_SHARING: usize = 256;

#[derive(Default)]
pub(super) struct Backdrops {
    /// What backdrops are copied to. Each lies where it does in its view's target.
    copy: Option<Texture2D>,
    last: Option<LastRead>,
}

struct LastRead {
    view: ViewIndex,
    /// The index of the call that copies.
    call: usize,
    /// How many calls the view had when a picture was last shown.
    calls: usize,
    drawn_since: Vec<Rect>,
}

impl Canvas<'_> {
    /// Has some of the current view's pixels copied before the next draw.
    pub(super) fn read_backdrop(
        &mut self,
        pixels: Rect,
        owner: Option<OwnerIndex>,
    ) -> Result<Region, Error> {
        self.add_pass(owner, "backdrop", pixels.size());
        let calls = self.current().calls.len();
        let is_untouched = |last: &LastRead| {
            (last.view, last.calls) == (self.view_index, calls)
                && last.drawn_since.len() < MOST_SHARING
                && !last.drawn_since.iter().any(|drawn| drawn.grown(-0.5).overlaps(pixels))
        };
        if !self.storage.pictures.backdrops.last.as_ref().is_some_and(is_untouched) {
            self.begin_read()?;
        }
        let Some(Work::ReadBackdrop { area, copy, .. }) = self.last_read() else {
            unreachable!("one has just begun")
        };
        *area = area.union(pixels);
        Ok(Region { room: Room::of(copy, pixels.min), texels: pixels.size(), area: pixels })
    }

    /// The backdrop of some pixels, blurred. `deviation` is as [`Steps::blur`] takes it.
    pub(super) fn blur_backdrop(
        &mut self,
        pixels: Rect,
        deviation: Mat2,
        owner: Option<OwnerIndex>,
    ) -> Result<Region, Error> {
        let reach = (deviation.abs() * Vec2::splat(BLUR_REACH)).min(Vec2::splat(1e6)).ceil();
        let area = widened(pixels, reach).intersection(self.view().pixels());
        let backdrop = self.read_backdrop(area, owner)?;
        let layout = Layout {
            pixel_from_world: DMat4::IDENTITY,
            offset: Vec2::ZERO,
            area,
            limit: area,
            frame: area,
            origin: Vec2::ZERO,
            axes: Mat2::IDENTITY,
            is_clamped: true,
        };
        // The view's place on its page must not move the blur's grid.
        let corner = self.view().pixels().min;
        let layout = Layout { area: area.moved(-corner), limit: area.moved(-corner), ..layout };
        let first_view = self.storage.views.len();
        let mut steps = Steps::new(self, Stage::Backdrop, layout, owner);
        steps.name = "backdrop_blur";
        let blurred = steps.blur(backdrop.placed(1.0, -corner), deviation, Home::Scratch)?;
        let added = (first_view..self.storage.views.len()).map(ViewIndex::from_index);
        if let Some(Work::ReadBackdrop { steps, .. }) = self.last_read() {
            steps.extend(added);
        }
        Ok(blurred.placed(1.0, corner))
    }

    /// Notes that the current view's last draw has shown a picture on these pixels.
    pub(super) fn note_shown(&mut self, pixels: Rect) {
        let view = &self.storage.views[self.view_index];
        let Some(last) = self
            .storage
            .pictures
            .backdrops
            .last
            .as_mut()
            .filter(|last| last.view == self.view_index)
        else {
            return;
        };
        let are_pictures =
            view.calls[last.calls..].iter().all(|call| matches!(call.work, Work::Pictures { .. }));
        if are_pictures && last.drawn_since.len() < MOST_SHARING {
            last.calls = view.calls.len();
            last.drawn_since.push(pixels);
        } else {
            self.storage.pictures.backdrops.last = None;
        }
    }

    fn last_read(&mut self) -> Option<&mut Work> {
        let last = self.storage.pictures.backdrops.last.as_ref()?;
        Some(&mut self.storage.views[last.view].calls[last.call].work)
    }

    fn begin_read(&mut self) -> Result<(), Error> {
        let needed = self.view().pixels().max.as_uvec2();
        let pictures = &mut self.storage.pictures;
        let size =
            pictures.backdrops.copy.as_ref().map_or(UVec2::ZERO, |copy| copy.dimensions().into());
        let copy = match &pictures.backdrops.copy {
            Some(copy) if size.cmpge(needed).all() => copy.clone(),
            _ => pictures.backdrops.copy.insert(pictures.pool.lend(needed.max(size))?).clone(),
        };
        // The last read's blurs have been shown by the time that this one's are made.
        let of_backdrops =
            pictures.scratch.pages.iter_mut().filter(|(turn, _)| turn.stage == Stage::Backdrop);
        of_backdrops.for_each(|(_, pages)| pages.empty());
        pictures.scratch.views.retain(|(turn, _), _| turn.stage != Stage::Backdrop);

        let steps = self.lay_beneath(&copy)?.into_iter().collect();
        self.record_read(Rect::NOTHING, &copy, steps)?;
        let calls = self.current().calls.len();
        let last =
            LastRead { view: self.view_index, call: calls - 1, calls, drawn_since: Vec::new() };
        self.storage.pictures.backdrops.last = Some(last);
        Ok(())
    }

    /// Has the current view copy some of its pixels to the same places of `copy`, and then run some steps.
    pub(super) fn record_read(
        &mut self,
        area: Rect,
        copy: &Texture2D,
        steps: Vec<ViewIndex>,
    ) -> Result<(), Error> {
        let target = self.uploads.texture(copy)?.view;
        let work = Work::ReadBackdrop { area, copy: copy.clone(), target, steps };
        self.record(Request { work, ..Request::new(DrawState::default(), None) })
    }
}
