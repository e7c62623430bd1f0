//! An Aseprite file's frames, tags and slices.

use super::flipbook::{Canvas, Painted, Timeline};
use super::schema::{Area, Direction, Point, Slice, SliceKey, Tag};
use crate::binary::{CutShort, Reader};
use crate::error::{Cause, explained};
use crate::images::aseprite::{File, Painter};
use crate::json::Number;

pub(super) fn paint(bytes: &[u8], canvas: &Canvas) -> Result<Painted, Cause> {
    let file = File::parse(bytes)?;
    let seconds = file.frames.iter().map(|frame| f32::from(frame.milliseconds) / 1000.0).collect();
    let mut timeline = Timeline { seconds, ..Timeline::default() };
    for chunk in &file.tags {
        let tags = read_tags(*chunk, file.frames.len());
        timeline.tags.extend(tags.map_err(|why| explained("in its tags", why))?);
    }
    for chunk in &file.slices {
        timeline.slices.push(read_slice(*chunk).map_err(|why| explained("in a slice", why))?);
    }
    let mut painter = Painter::new(&file);
    canvas.paint(timeline, &mut |budget| painter.next_frame(budget))
}

fn read_tags(mut chunk: Reader, frames: usize) -> Result<Vec<Tag>, CutShort> {
    let count = chunk.u16()?;
    chunk.take(8)?;
    let mut tags = Vec::new();
    for _ in 0..count {
        // A tag can outlast frames that were removed.
        let [from, to] = [chunk.u16()?, chunk.u16()?].map(|it| usize::from(it).min(frames - 1));
        let direction = match chunk.u8()? {
            1 => Direction::Reverse,
            2 => Direction::Pingpong,
            3 => Direction::PingpongReverse,
            _ => Direction::Forward,
        };
        let repeat = Some(Number(chunk.u16()?.into()));
        let _color = chunk.take(10)?;
        let [from, to] = [from, to].map(|frame| Number(frame as f32));
        tags.push(Tag { name: chunk.text()?, from, to, direction, repeat });
    }
    Ok(tags)
}

fn read_slice(mut chunk: Reader) -> Result<Slice, CutShort> {
    const HAS_MIDDLE: u32 = 1;
    const HAS_PIVOT: u32 = 2;
    let [count, flags, _] = [chunk.u32()?, chunk.u32()?, chunk.u32()?];
    let name = chunk.text()?;
    let number = |chunk: &mut Reader| chunk.array().map(|it| Number(i32::from_le_bytes(it) as f32));
    let point = |chunk: &mut Reader| Ok(Point { x: number(chunk)?, y: number(chunk)? });
    let area = |chunk: &mut Reader| {
        let Point { x, y } = point(chunk)?;
        Ok(Area { x, y, w: number(chunk)?, h: number(chunk)? })
    };
    let key = |_| {
        Ok(SliceKey {
            frame: number(&mut chunk)?,
            bounds: area(&mut chunk)?,
            center: (flags & HAS_MIDDLE != 0).then(|| area(&mut chunk)).transpose()?,
            pivot: (flags & HAS_PIVOT != 0).then(|| point(&mut chunk)).transpose()?,
        })
    };
    Ok(Slice { name, keys: (0..count).map(key).collect::<Result<_, _>>()? })
}
