//! The window's tiles by the height that they stand at, for siblings that are sorted by y, and
//! by the view that they are for.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2};
use twinpipe_core::{Row, RowIndex, Rows};
use twinpipe_gfx::{Paint, Primitives};

use super::chunks::Area;
use super::state::RowList;
use super::template::TemplateCache;
use super::{TileLayer, TileOrientation};

impl TileLayer {
    /// One cell is one thing, such as a map's object, which stands where its node does.
    pub(super) fn sorts_by_rows(&self) -> bool {
        !self.style.sorts_whole && self.grid.size != UVec2::ONE
    }

    /// A tile stands on the bottom edge of a rectangle. It stands in the middle of a diamond or a
    /// hexagon, whose bottom corner lies between the two cells in front.
    fn standing_y(&self, corner_y: f64) -> f32 {
        let rise = match self.grid.orientation {
            TileOrientation::Orthogonal | TileOrientation::Oblique(_) => 0.0,
            _ => self.grid.cell.y / 2.0,
        };
        corner_y as f32 + rise
    }

    /// The quads of the area that holds a view's tiles, if other views have areas elsewhere.
    pub(super) fn quads_of_view(&self, view: usize) -> Option<Range<u32>> {
        if self.window.areas.len() < 2 || !self.far.is_empty() {
            return None;
        }
        let area = self.window.area_of_view(view)?;
        let RowList { rows, areas } = self.row_list();
        let mut own = rows.iter().zip(areas).filter(|(_, slots)| area.holds(**slots));
        let first = own.next().map_or(0..0, |(row, _)| row.quads.clone());
        Some(first.start..own.next_back().map_or(first.end, |(row, _)| row.quads.end))
    }

    fn row_list(&self) -> &RowList {
        self.rows.get_or_init(|| {
            let lattice = self.grid.lattice();
            let mut templates = TemplateCache::new(self);
            let mut list = RowList::default();
            for band in self.window.bands() {
                let earlier = list.rows.len();
                self.visit_band(band, |slot, tile| {
                    if templates.of(tile).template.is_some() {
                        list.add(slot, self.standing_y(lattice.corner(slot).y), earlier);
                    }
                });
            }
            list
        })
    }
}

impl RowList {
    /// Adds the next quad, which joins none of the first `closed` rows.
    fn add(&mut self, slot: IVec2, y: f32, closed: usize) {
        let area = Area { min: slot, end: slot + 1 };
        let quad = self.rows.last().map_or(0, |row| row.quads.end);
        match self.rows[closed..].last_mut().zip(self.areas.last_mut()) {
            Some((row, slots)) if row.y == y && slots.min.y == slot.y => {
                row.quads.end += 1;
                *slots = slots.union(area);
            }
            _ => {
                self.rows.push(Row { y, quads: quad..quad + 1 });
                self.areas.push(area);
            }
        }
    }
}

impl Rows for TileLayer {
    fn list(&self) -> &[Row] {
        &self.row_list().rows
    }

    fn assemble_row(&self, row: RowIndex, emit: &mut dyn FnMut(Paint, Primitives)) {
        self.assemble_bands(self.row_list().areas.get(row.index()).copied(), emit);
    }

    fn each_y_at(&self, point: Vec2, emit: &mut dyn FnMut(f32)) {
        let lattice = self.grid.lattice();
        self.each_slot_at(point, |slot| emit(self.standing_y(lattice.corner(slot).y)));
    }
}
