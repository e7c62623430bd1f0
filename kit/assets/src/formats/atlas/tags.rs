//! Aseprite's tags, as clips.

use super::numbering::Numbering;
use super::packing::{ClipEntry, ClipFrames, Span};
use super::schema::{Direction, Tag};

/// The clip of those frames of a tag that were exported, if any were.
pub(super) fn clip(
    tag: &Tag,
    page: usize,
    numbering: &Numbering,
) -> Result<Option<ClipEntry>, String> {
    let Tag { name, from, to, direction, repeat } = tag;
    let timeline = numbering.timeline();
    let is_past_end = numbering.is_whole() && to.0 as usize >= timeline.len();
    if from.0 < 0.0 || from.0 > to.0 || is_past_end {
        let span = format!("frames {} to {}", from.0, to.0);
        let count = timeline.len();
        return Err(format!("the tag `{name}` spans {span}, but there are {count} from 0"));
    }
    let stretch = numbering.stretch(from.0 as u32..=to.0 as u32);
    let Some(last) = (stretch.len() as u64).checked_sub(1) else { return Ok(None) };
    let is_reversed = matches!(direction, Direction::Reverse | Direction::PingpongReverse);
    let turns = last > 0 && matches!(direction, Direction::Pingpong | Direction::PingpongReverse);
    let (steps, repeats) = match repeat.map(|count| count.0 as u32).filter(|count| *count > 0) {
        // Each direction is one repeat, and the frame at a turn is shown once.
        Some(count) if turns => (last * u64::from(count) + 1, Some(1)),
        // The way back leaves out both ends, so that the clip loops evenly.
        None if turns => (2 * last, None),
        repeats => (last + 1, repeats),
    };
    let span = Span { page, timeline, stretch, is_reversed, steps };
    Ok(Some(ClipEntry { name: name.clone(), frames: ClipFrames::Span(span), repeats }))
}
