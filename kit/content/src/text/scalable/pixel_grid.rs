//! Tells a pixel font by its outlines, and says at which sizes it is crisp.

use glam::Vec2;
use swash::zeno::{Command, PathData};

use super::Font;
use super::raster::with_scaler;
use crate::text::sheet::{Resolution, usual_density};

/// The most pixels that an em of a pixel font has.
const MAX_NATIVE_SIZE: f32 = 64.0;
/// The share of corners that must fit. Pixel fonts have the odd stray point.
const AGREEMENT: f32 = 0.95;
/// How far from the grid a corner may be, in the font's pixels.
const TOLERANCE: f32 = 0.04;

/// The size at which the corners of its letters lie on whole pixels, if they are all square.
pub(super) fn find_native_size(font: &Font) -> Option<f32> {
    let mut glyphs: Vec<u16> = ('0'..='z')
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| font.glyph_of(letter))
        .collect();
    glyphs.retain(|glyph| *glyph != 0);
    if glyphs.is_empty() {
        glyphs.extend(1..64);
    }
    let corners = square_corners(font, &glyphs)?;
    let steps = corners.windows(2).map(|pair| (pair[1] - pair[0]).abs().max_element());
    let finest = 1.0 / font.unit(MAX_NATIVE_SIZE);
    let mut steps: Vec<f32> = steps.filter(|step| *step >= finest).collect();
    steps.sort_by(f32::total_cmp);
    let short = *steps.get((steps.len() as f32 * (1.0 - AGREEMENT)) as usize)?;
    // A bold font has no edge as short as one pixel.
    let guesses = (1..=8).map(|parts| short / parts as f32).filter(|guess| *guess >= finest);
    let pitch = guesses.map(|guess| refined(guess, &corners)).find(|pitch| {
        let fits = |at: &&Vec2| (*at / pitch).abs_diff_eq((*at / pitch).round(), TOLERANCE);
        corners.iter().filter(fits).count() as f32 >= corners.len() as f32 * AGREEMENT
    })?;
    let size = 1.0 / font.unit(pitch);
    // Most are meant to be a whole number, which the font's units could only come near.
    Some(if (size - size.round()).abs() < size / 500.0 { size.round() } else { size })
}

/// In the font's units; `None` unless nearly all edges are level or upright.
fn square_corners(font: &Font, glyphs: &[u16]) -> Option<Vec<Vec2>> {
    let mut corners: Vec<Vec2> = Vec::new();
    let mut crooked = 0;
    with_scaler(font, 0.0, false, |scaler| {
        for outline in glyphs.iter().filter_map(|glyph| scaler.scale_outline(*glyph)) {
            for command in outline.path().commands() {
                let (Command::MoveTo(to) | Command::LineTo(to)) = command else {
                    crooked += usize::from(command != Command::Close);
                    continue;
                };
                let to = Vec2::new(to.x, to.y);
                if let (Command::LineTo(_), Some(from)) = (command, corners.last()) {
                    let edge = (to - *from).abs();
                    crooked += usize::from(edge.min_element() > edge.max_element() * TOLERANCE);
                }
                corners.push(to);
            }
        }
    });
    (crooked as f32 <= corners.len() as f32 * (1.0 - AGREEMENT)).then_some(corners)
}

/// By least squares, since a pitch need not be a whole number of the font's units.
fn refined(pitch: f32, corners: &[Vec2]) -> f32 {
    let sums = corners.iter().map(|corner| {
        let counts = (*corner / pitch).round();
        Vec2::new(corner.dot(counts), counts.length_squared())
    });
    let sums: Vec2 = sums.sum();
    sums.x / sums.y
}

impl Font {
    /// Crisp where each of the font's pixels covers a whole number of the screen's.
    pub(super) fn resolution(&self, font_size: f32, density: f32) -> Resolution {
        let smooth = Resolution::smooth(font_size, density);
        let Some(native_size) = self.native_size() else { return smooth };
        let magnified = Resolution::magnified(native_size, font_size * density);
        if magnified.is_crisp {
            return magnified;
        }
        let meets_pixels = usual_density(density).is_some_and(|it| font_size * it == smooth.size);
        Resolution { is_crisp: meets_pixels && self.crisp_size(smooth.size).is_some(), ..smooth }
    }

    /// The size at which a pixel font is crisp, if one is too near to tell from this. A font of
    /// 20.48 pixels is asked for as 20.
    pub(super) fn crisp_size(&self, size: f32) -> Option<f32> {
        const NEAR: f32 = 0.025;
        let native_size = self.native_size()?;
        let factor = size / native_size;
        let whole = factor.round();
        ((factor - whole).abs() <= NEAR * whole.min(4.0)).then_some(whole * native_size)
    }
}
