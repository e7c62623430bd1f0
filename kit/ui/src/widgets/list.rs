use std::ops::Range;

use glam::{BVec2, DVec2, Vec2};
use twinpipe_core::Error;
use twinpipe_gfx::Rect;

use super::{Base, Brush, Gesture, Response, Scroll, Widget};
use crate::{Command, Motion, Part};

/// The most rows that a list's box may have room for.
pub const MAX_ROWS_IN_VIEW: usize = 4096;
/// Round the rows.
const PADDING: f32 = 4.0;
/// How many rows high a list asks to be.
const USUAL_ROWS: usize = 6;

/// Rows of one height, of which only those in view have nodes.
///
/// Each row is a flat [`Button`](crate::Button). It says one of the [`items`](Self::items), or the
/// game fills it when it [comes into view](crate::Ui::new_rows).
#[derive(Clone, Debug)]
pub struct List {
    /// The texts of its first rows.
    pub items: Vec<String>,
    /// How many rows it has, if more than those.
    pub rows: usize,
    /// In place of a button's height.
    pub row_height: Option<f32>,
    /// The row that is highlighted.
    pub selected: Option<usize>,
    pub(crate) ground: Part,
    /// Whether its rows must all be made again.
    pub(crate) is_stale: bool,
    /// A row to bring into view once it has a size.
    wanted_row: Option<usize>,
    scroll: Scroll,
    pub(super) base: Base,
}

impl List {
    /// Of texts.
    pub fn new(items: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { items: items.into_iter().map(Into::into).collect(), ..Self::with_rows(0) }
    }

    /// Of this many rows, for the game to fill.
    pub fn with_rows(rows: usize) -> Self {
        Self {
            items: Vec::new(),
            rows,
            row_height: None,
            selected: None,
            ground: Part::Field,
            is_stale: true,
            wanted_row: None,
            scroll: Scroll::new(BVec2::new(false, true)),
            base: Base::default(),
        }
    }

    twinpipe_core::builders! {
        row_height: f32 => Some(row_height),
        selected: usize => Some(selected),
    }

    /// How many rows it has.
    pub fn row_count(&self) -> usize {
        self.rows.max(self.items.len())
    }

    /// Has the rows in view made again, for the game to fill anew.
    pub fn refresh(&mut self) {
        self.is_stale = true;
    }

    /// How far it is scrolled down.
    pub fn offset(&self) -> f64 {
        self.scroll.offset().y
    }

    /// Scrolls it as far towards an [offset](Self::offset) as it goes.
    pub fn scroll_to(&mut self, offset: f64) {
        self.scroll.scroll_to(DVec2::new(0.0, offset));
    }

    /// Scrolls it as little as shows a row.
    pub fn show_row(&mut self, row: usize) {
        self.wanted_row = Some(row);
    }

    /// The rows that show, wholly or in part, as it was last laid out.
    pub fn rows_in_view(&self) -> Range<usize> {
        let Some(size) = self.base.size else { return 0..0 };
        let row_at = |y: f64| (self.offset().round() + y - f64::from(PADDING)) / self.pitch();
        let start = (row_at(0.0) as usize).min(self.row_count());
        let end = (row_at(size.y.into()).ceil() as usize).min(self.row_count());
        start..end.clamp(start, start.saturating_add(MAX_ROWS_IN_VIEW + 1))
    }

    /// From one row to the next.
    fn pitch(&self) -> f64 {
        self.row_height.unwrap_or(self.base.theme.ems(2.0)).into()
    }

    pub(crate) fn height_of(&self, rows: usize) -> f64 {
        rows as f64 * self.pitch() + f64::from(2.0 * PADDING)
    }

    pub(crate) fn row_place(&self, row: usize, bounds: Rect) -> Rect {
        let depth = (row as f64 * self.pitch()).round() - self.offset().round();
        let height = self.pitch() as f32;
        let gutter =
            if self.scroll.overflows() { Scroll::gutter(&self.base.theme) } else { PADDING };
        let width = (bounds.size().x - PADDING - gutter).max(0.0);
        Rect::new(
            bounds.min.x + PADDING,
            bounds.max.y - PADDING - depth as f32 - height,
            width,
            height,
        )
    }

    pub(crate) fn select(&mut self, row: usize) -> Response {
        self.show_row(row);
        Response::changed_if(self.selected.replace(row) != Some(row))
    }

    fn row_after(&self, motion: Motion) -> Option<usize> {
        let last = self.row_count().checked_sub(1)?;
        let in_view = self.rows_in_view();
        let page = in_view.len().saturating_sub(2).max(1);
        let from = self.selected.map(|row| row.min(last));
        match (motion, from) {
            (Motion::Start, _) => Some(0),
            (Motion::End, _) => Some(last),
            (Motion::Up | Motion::Down | Motion::PageUp | Motion::PageDown, None) => {
                Some(in_view.start.min(last))
            }
            (Motion::Up, Some(row)) => row.checked_sub(1),
            (Motion::Down, Some(row)) => (row < last).then(|| row + 1),
            (Motion::PageUp, Some(row)) => Some(row.saturating_sub(page)),
            (Motion::PageDown, Some(row)) => Some(row.saturating_add(page).min(last)),
            _ => None,
        }
    }
}

impl Widget for List {
    fn sync(&mut self) {
        let Some(size) = self.base.size else { return self.refresh() };
        if let Some(row) = self.wanted_row.take() {
            let least = self.height_of(row.saturating_add(1)) - f64::from(size.y);
            self.scroll_to(self.offset().max(least).min(row as f64 * self.pitch()));
        }
        self.scroll.set_extent(DVec2::new(0.0, self.height_of(self.row_count())), size);
    }

    fn measure(&self, width: f32) -> Vec2 {
        let height = self.height_of(self.row_count().clamp(1, USUAL_ROWS));
        Vec2::new(width.min(self.base.theme.ems(12.0)), height as f32)
    }

    fn paint(&self, bounds: Rect, brush: &mut Brush) {
        brush.part(self.ground, bounds);
    }

    fn check_fields(&self, bounds: Rect) -> Result<(), Error> {
        let pitch = self.pitch();
        if !(pitch.is_finite() && pitch > 0.0) {
            return Err(Error::Invalid {
                what: "row height",
                why: format!("{pitch} must be above 0"),
            });
        }
        let found = ((f64::from(bounds.size().y) / pitch) as usize).min(self.row_count()) as u64;
        let limit = MAX_ROWS_IN_VIEW as u64;
        if found > limit {
            return Err(Error::Limit { what: "rows of a list in view", found, limit });
        }
        Ok(())
    }

    fn respond(&mut self, gesture: Gesture, bounds: Rect) -> Response {
        match gesture {
            Gesture::Command(Command::Move(motion)) => {
                self.row_after(motion).map_or(Response::Ignored, |row| self.select(row))
            }
            _ => self.scroll.respond(&gesture, bounds, &self.base.theme),
        }
    }

    fn scroll(&self) -> Option<&Scroll> {
        Some(&self.scroll)
    }

    fn scroll_mut(&mut self) -> Option<&mut Scroll> {
        Some(&mut self.scroll)
    }
}
