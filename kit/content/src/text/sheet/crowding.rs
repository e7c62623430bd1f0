//! Finds the glyphs of a plain label that cannot be drawn each by itself.

use super::compose::Piece;
use super::{Area, Coloring, Placed};

pub(super) struct Crowding {
    /// Glyphs whose baselines are further apart than this are taken not to meet.
    reach: i32,
    line: u32,
    /// Round the glyphs so far: of this line, and of those before it.
    line_ink: Area,
    earlier_ink: Area,
    /// The indices of those found, with the line in which that happened.
    crowded: Vec<(usize, u32)>,
}

impl Crowding {
    /// How many glyphs back one may be that a glyph runs into: in its line, and in all.
    const LOOK_BACK: [usize; 2] = [8, 512];

    pub fn new(size: f32) -> Self {
        Self {
            reach: 2 * size.ceil() as i32,
            line: 0,
            line_ink: Area::NOTHING,
            earlier_ink: Area::NOTHING,
            crowded: Vec::new(),
        }
    }

    #[inline]
    pub fn note_last(&mut self, placed: &[Placed], line: u32) {
        let Some((last, earlier)) = placed.split_last() else { return };
        let stamp = &last.picture.stamps[0];
        if stamp.stretch > 1.0 {
            return;
        }
        if std::mem::replace(&mut self.line, line) != line {
            self.earlier_ink = self.earlier_ink.union(self.line_ink);
            self.line_ink = Area::NOTHING;
        }
        let ink = stamp.area.moved(last.origin);
        let [in_line, in_all] = Self::LOOK_BACK;
        let look_back = match (ink.shared(self.earlier_ink), ink.shared(self.line_ink)) {
            (Some(_), _) => in_all,
            (None, Some(_)) => in_line,
            (None, None) => 0,
        };
        self.line_ink = self.line_ink.union(ink);
        let mut is_crowded = matches!(stamp.coloring, Coloring::Mixed(_));
        let mut hits = 0..in_line;
        let nearest = earlier.iter().enumerate().rev().take(look_back);
        for (index, other) in nearest.take_while(|(_, it)| it.origin.y - last.origin.y < self.reach)
        {
            let others = &other.picture.stamps[0];
            if others.stretch == 1.0 && stamp.collides(others, other.origin - last.origin) {
                self.crowded.push((index, line));
                is_crowded = true;
                if hits.next().is_none() {
                    break;
                }
            }
        }
        self.crowded.extend(is_crowded.then_some((earlier.len(), line)));
    }

    pub fn take_crowded(mut self, placed: &mut Vec<Placed>) -> Vec<Piece> {
        if self.crowded.is_empty() {
            return Vec::new();
        }
        self.crowded.sort_by_key(|(index, _)| *index);
        self.crowded.dedup_by_key(|(index, _)| *index);
        let piece = |&(index, line): &(usize, u32)| {
            let Placed { origin, picture, color, .. } = &placed[index];
            Piece { color: *color, ..Piece::new(picture.stamps[0].clone(), None, *origin, line) }
        };
        let pieces = self.crowded.iter().map(piece).collect();
        let mut taken = self.crowded.iter().map(|(index, _)| *index).peekable();
        let mut indices = 0..;
        placed.retain(|_| indices.next().is_some_and(|index| taken.next_if_eq(&index).is_none()));
        pieces
    }
}
