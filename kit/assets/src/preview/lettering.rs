//! Sample text, of only the characters that a font has.

use std::path::Path;

use glam::{Vec2, vec2};
use twinpipe_core::{Drawable, Node, Scene};
use twinpipe_gfx::Rect;

use super::backdrop::framing;
use crate::{Assets, Result};

const SENTENCE: &str = "Six jumping wizards vex the black dwarf quietly";
/// How many of a font's characters are listed.
const MOST_LETTERS: usize = 400;
/// The width of the text in ems.
const LINE_LENGTH: f32 = 28.0;

#[cfg(feature = "text")]
pub fn font(assets: &mut Assets, path: &Path) -> Result<Scene> {
    const SIZE: f32 = 32.0;
    let font = assets.font(path)?;
    let (sentence, letters) = samples(('!'..=char::MAX).filter(|letter| font.has_char(*letter)));
    let label = |text: &str, size: f32| {
        let label = twinpipe_content::Label::new(text).font(&font).system_fonts(false);
        label.font_size(size).wrap(SIZE * LINE_LENGTH).into()
    };
    let sizes = [1.25, 0.75, 0.5, 0.375].map(|share| SIZE * share);
    let sentences = sentence.iter().flat_map(|text| sizes.map(|size| label(text, size)));
    Ok(stack(sentences.chain([label(&letters, SIZE)]).collect(), SIZE))
}

#[cfg(feature = "bmfont")]
pub fn bitmap_font(assets: &mut Assets, path: &Path) -> Result<Scene> {
    use super::backdrop::{enlargement, sampling_for};

    let smooth = assets.bitmap_font(path)?;
    let data = smooth.data();
    let zoom = enlargement(data.line_height, 40.0);
    let font = match data.distance_range {
        Some(_) => smooth.clone(),
        None => assets.bitmap_font_with(path, sampling_for(zoom).filter)?,
    };
    let letters: std::collections::BTreeSet<_> = data.glyphs.iter().map(|glyph| glyph.0).collect();
    let (sentence, letters) = samples(letters.into_iter());
    let size = data.size * zoom;
    let line = data.line_height * zoom;
    let width = (size.max(line) * LINE_LENGTH).min(1600.0);
    let label =
        |text| twinpipe_content::BitmapLabel::new(&font, text).font_size(size).wrap(width).into();
    Ok(stack(sentence.into_iter().chain([letters]).map(label).collect(), line))
}

/// A sentence, if the first of a font's characters can spell it, and a list of those.
fn samples(all: impl Iterator<Item = char>) -> (Option<String>, String) {
    let shown = all.filter(|letter| !letter.is_control() && !letter.is_whitespace());
    let letters: Vec<char> = shown.take(MOST_LETTERS).collect();
    let spellings = [SENTENCE.into(), SENTENCE.to_uppercase(), SENTENCE.to_lowercase()];
    let is_known = |letter| letter == ' ' || letters.contains(&letter);
    let sentence = spellings.into_iter().find(|text| text.chars().all(is_known));
    // The spaces keep characters from joining, and let lines break anywhere.
    (sentence, letters.iter().flat_map(|letter| [*letter, ' ']).collect())
}

/// Labels from the top down, with a margin round them and half of one between them.
fn stack(labels: Vec<Drawable>, margin: f32) -> Scene {
    let mut nodes = Vec::new();
    let mut bounds = Rect::NOTHING;
    let mut top = 0.0;
    for label in labels {
        let size = label.natural_size().ceil();
        bounds = bounds.union(Rect { min: vec2(0.0, top - size.y), max: vec2(size.x, top) });
        nodes.push(Node::with(label).anchor(Vec2::Y).position([0.0, top]));
        top -= size.y + (margin / 2.0).ceil();
    }
    let mut scene = framing(bounds.grown(margin.ceil()), 1.0);
    nodes.into_iter().for_each(|node| _ = scene.spawn(node));
    scene
}
