//! The outline of a pen's trail. Lyon's own stroker gives triangles that overlap at tight turns
//! and crossings, where a translucent line would be darker.

use std::f32::consts::PI;

use glam::Vec2;
use twinpipe_core::Error;
use twinpipe_gfx::Color;

use super::flatten::{Contour, Knot, TOLERANCE, arc_points};
use super::limits::{MAX_SHAPE_TRIANGLES, within_limit};
use super::region::Ring;

/// The line along a [`Shape`](super::Shape)'s edge, half inside it and half outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// In the node's units. A line thinner than a pixel is drawn fainter instead.
    pub width: f32,
    /// How it ends.
    pub cap: LineCap,
    /// How it turns corners.
    pub join: LineJoin,
    /// A mitre longer than this many widths becomes a bevel.
    pub miter_limit: f32,
}

impl Default for Stroke {
    /// White and one unit wide, with butt caps and mitres of up to four widths.
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            width: 1.0,
            cap: LineCap::default(),
            join: LineJoin::default(),
            miter_limit: 4.0,
        }
    }
}

/// How a [`Stroke`] ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineCap {
    /// Flat, at its last point.
    #[default]
    Butt,
    /// In a half circle.
    Round,
    /// Flat, half its width past its last point.
    Square,
}

/// How a [`Stroke`] turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineJoin {
    /// In a point.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// With the point cut off.
    Bevel,
}

/// A stroke at its size on the screen.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub stroke: Stroke,
    pub radius: f32,
}

impl Pen {
    /// Rings that hold the trail along some contours, by the non-zero rule.
    pub fn trace(self, contours: &[Contour]) -> Result<Vec<Ring>, Error> {
        let mut tracer = Tracer { pen: self, rings: Vec::new(), ring: Vec::new(), points: 0 };
        for Contour { knots, is_closed, tangents } in contours {
            match is_closed {
                true if knots.len() > 1 => tracer.closed(knots)?,
                _ => tracer.open(knots, *tangents, [self.stroke.cap; 2])?,
            }
        }
        Ok(tracer.rings)
    }

    /// The trail along one contour, as short pieces that each share a line with the next.
    pub fn pieces(self, contour: &Contour) -> impl Iterator<Item = Result<Vec<Ring>, Error>> {
        const LINES: usize = 8;
        let Contour { knots, is_closed, .. } = contour;
        let is_closed = *is_closed && knots.len() > 1;
        let last = if is_closed { knots.len() + 1 } else { knots.len() - 1 };
        (0..last.saturating_sub(1).max(1)).step_by(LINES - 1).map(move |from| {
            let to = last.min(from + LINES);
            let piece: Vec<_> = (from..=to).map(|index| knots[index % knots.len()]).collect();
            let cap = |is_end| if is_end && !is_closed { self.stroke.cap } else { LineCap::Butt };
            let mut tracer = Tracer { pen: self, rings: Vec::new(), ring: Vec::new(), points: 0 };
            tracer.open(&piece, [None; 2], [cap(from == 0), cap(to == last)])?;
            Ok(tracer.rings)
        })
    }
}

/// Goes along the right of a contour and back along its left, so counter-clockwise.
struct Tracer {
    pen: Pen,
    rings: Vec<Ring>,
    ring: Ring,
    points: usize,
}

impl Tracer {
    fn closed(&mut self, knots: &[Knot]) -> Result<(), Error> {
        let count = knots.len();
        let corners = (0..count).map(|at| [at, at + 1, at + 2].map(|at| knots[at % count]));
        corners.clone().try_for_each(|[a, b, c]| self.corner(a.at, b, c.at))?;
        self.end_ring();
        corners.rev().try_for_each(|[a, b, c]| self.corner(c.at, b, a.at))?;
        self.end_ring();
        Ok(())
    }

    fn open(
        &mut self,
        knots: &[Knot],
        tangents: [Option<Vec2>; 2],
        caps: [LineCap; 2],
    ) -> Result<(), Error> {
        let last = knots.len() - 1;
        let chord = |from: usize, to: usize| (knots[to].at - knots[from].at).normalize_or(Vec2::X);
        // A tangent far from its line belongs to a curl too small to have been kept.
        let heading = |tangent: Option<Vec2>, chord: Vec2| {
            tangent.filter(|tangent| tangent.dot(chord) > 0.9).unwrap_or(chord)
        };
        self.cap(knots[0].at, -heading(tangents[0], chord(0, last.min(1))), caps[0]);
        knots.windows(3).try_for_each(|k| self.corner(k[0].at, k[1], k[2].at))?;
        self.cap(knots[last].at, heading(tangents[1], chord(last.max(1) - 1, last)), caps[1]);
        knots.windows(3).rev().try_for_each(|k| self.corner(k[2].at, k[1], k[0].at))?;
        self.end_ring();
        self.check()
    }

    fn end_ring(&mut self) {
        self.points += self.ring.len();
        self.rings.push(std::mem::take(&mut self.ring));
    }

    /// Each point of an outline takes three triangles.
    fn check(&self) -> Result<(), Error> {
        let triangles = 3 * (self.points + self.ring.len());
        within_limit("triangles of a shape", triangles, MAX_SHAPE_TRIANGLES)
    }

    fn cap(&mut self, end: Vec2, outward: Vec2, cap: LineCap) {
        let ahead = outward * self.pen.radius;
        let (right, left) = (end - ahead.perp(), end + ahead.perp());
        match cap {
            LineCap::Butt => self.ring.extend([right, left]),
            LineCap::Square => self.ring.extend([right + ahead, left + ahead]),
            LineCap::Round => self.round(end, [-ahead.perp(), ahead.perp()], PI),
        }
    }

    fn round(&mut self, center: Vec2, [from, to]: [Vec2; 2], sweep: f32) {
        self.ring.push(center + from);
        let inner = arc_points(0.0, sweep, self.pen.radius);
        self.ring.extend(inner.map(|turn| center + turn.rotate(from)));
        self.ring.push(center + to);
    }

    fn corner(&mut self, from: Vec2, Knot { at, is_smooth }: Knot, to: Vec2) -> Result<(), Error> {
        let Pen { stroke, radius } = self.pen;
        let [arriving, leaving] = [at - from, to - at].map(|line| line.normalize_or(Vec2::X));
        let sides = [arriving, leaving].map(|heading| -heading.perp() * radius);
        let (cos, sin) = (arriving.dot(leaving), arriving.perp_dot(leaving));
        let miter = (sides[0] + sides[1]) / (1.0 + cos);
        let widths = (2.0 / (1.0 + cos)).sqrt();
        if sin < 0.0 {
            // On the inside of a turn the two sides meet, unless a line is too short to reach.
            let room = at.distance(from).min(at.distance(to)) / 2.0;
            match radius * -sin <= room * (1.0 + cos) {
                true => self.ring.push(at + miter),
                false => self.ring.extend([at + sides[0], at, at + sides[1]]),
            }
            return self.check();
        }
        match if is_smooth { LineJoin::Round } else { stroke.join } {
            _ if radius * (widths - 1.0) < TOLERANCE => self.ring.push(at + miter),
            LineJoin::Miter if widths <= stroke.miter_limit.min(1e3) => self.ring.push(at + miter),
            LineJoin::Round => self.round(at, sides, sin.abs().atan2(cos)),
            _ => self.ring.extend(sides.map(|side| at + side)),
        }
        self.check()
    }
}
