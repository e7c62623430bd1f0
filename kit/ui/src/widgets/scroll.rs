//! How far a scroll view or a list has been scrolled, and its bars.

use glam::{BVec2, DVec2, Vec2};
use twinpipe_gfx::Rect;

use super::{Gesture, Response};
use crate::Theme;

/// Offsets run to the right and down. They are `f64`, as a long list is past what an `f32` counts.
#[derive(Clone, Debug)]
pub(crate) struct Scroll {
    pub axes: BVec2,
    offset: DVec2,
    /// The most that the offset can be, once that is known.
    range: Option<DVec2>,
    /// The bar that is held, and where along its thumb.
    grip: Option<(usize, f32)>,
}

impl Scroll {
    pub fn new(axes: BVec2) -> Self {
        Self { axes, offset: DVec2::ZERO, range: None, grip: None }
    }

    /// The room that a bar takes.
    pub fn gutter(theme: &Theme) -> f32 {
        theme.ems(0.6)
    }

    pub fn offset(&self) -> DVec2 {
        self.offset.min(self.range.unwrap_or(DVec2::INFINITY))
    }

    pub fn range(&self) -> DVec2 {
        self.range.unwrap_or_default()
    }

    pub fn overflows(&self) -> bool {
        self.range() != DVec2::ZERO
    }

    /// It may be past the end of what is laid out so far, and is held to that at the next layout.
    pub fn scroll_to(&mut self, offset: DVec2) {
        let offset = DVec2::select(offset.is_nan_mask(), DVec2::ZERO, offset);
        self.offset = DVec2::select(self.axes, offset.clamp(DVec2::ZERO, DVec2::MAX), DVec2::ZERO);
    }

    /// Returns how far it went.
    pub fn scroll_by(&mut self, by: DVec2) -> DVec2 {
        let before = self.offset();
        self.scroll_to((before + by).min(self.range()));
        self.offset() - before
    }

    /// Whether that would move it.
    pub fn can_go(&self, by: DVec2) -> bool {
        self.clone().scroll_by(by) != DVec2::ZERO
    }

    pub fn set_extent(&mut self, content: DVec2, view: Vec2) {
        let range = (content - view.as_dvec2()).max(DVec2::ZERO).round();
        self.range = Some(DVec2::select(self.axes, range, DVec2::ZERO));
        self.offset = self.offset();
    }

    /// Where the thumb of an axis begins, how long it is, and how far it can go.
    fn thumb(&self, axis: usize, bounds: Rect, gutter: f32) -> Option<[f32; 3]> {
        let (range, view) = (self.range()[axis], bounds.size()[axis]);
        let room = view - gutter;
        let share = f64::from(view) / (f64::from(view) + range);
        let length = (room * share as f32).max(3.0 * gutter).min(room);
        let travel = room - length;
        let start = gutter / 2.0 + travel * (self.offset()[axis] / range) as f32;
        (range > 0.0).then_some([start, length, travel])
    }

    /// `None` if there is nothing to scroll along that axis.
    pub fn thumb_place(&self, axis: usize, bounds: Rect, theme: &Theme) -> Option<Rect> {
        let gutter = Self::gutter(theme);
        let [start, length, _] = self.thumb(axis, bounds, gutter)?;
        let mut from = bounds.size() - gutter * 0.75;
        let mut to = bounds.size() - gutter * 0.25;
        (from[axis], to[axis]) = (start.round(), start.round() + length.round());
        let place = |at: Vec2| bounds.at(Vec2::Y) + at * Vec2::new(1.0, -1.0);
        Some(Rect::around([place(from), place(to)])).filter(|place| place.size().is_finite())
    }

    /// Takes a press on a bar, and the drag after it.
    pub fn respond(&mut self, gesture: &Gesture, bounds: Rect, theme: &Theme) -> Response {
        let (Gesture::Press { point, .. } | Gesture::Drag(point)) = *gesture else {
            return Response::Ignored;
        };
        let gutter = Self::gutter(theme);
        let at = (point - bounds.at(Vec2::Y)) * Vec2::new(1.0, -1.0);
        if let Gesture::Press { .. } = gesture {
            self.grip = (0..2).find_map(|axis| {
                let [start, length, _] = self.thumb(axis, bounds, gutter)?;
                let along = Some(at[axis] - start).filter(|along| (0.0..=length).contains(along));
                let is_on_bar = at[1 - axis] >= bounds.size()[1 - axis] - gutter;
                is_on_bar.then_some((axis, along.unwrap_or(length / 2.0)))
            });
        }
        let Some((axis, along)) = self.grip else { return Response::Ignored };
        let Some([.., travel]) = self.thumb(axis, bounds, gutter) else { return Response::Ignored };
        let fraction = (at[axis] - along - gutter / 2.0) / travel.max(1.0);
        self.offset[axis] = self.range()[axis] * f64::from(fraction.clamp(0.0, 1.0));
        Response::Taken
    }
}
