//! Finds the line that a path of keys leads to.

use std::cell::Cell;
use std::{fmt, io};

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

use super::stack;
use crate::scene_file::fault::Segment;

/// The line of the entry at `path`, or of the nearest one round it. Of a key that is given twice,
/// the second.
pub fn line_of(json: &str, path: &[Segment]) -> Option<usize> {
    let progress = Progress::default();
    let reader = Counted { rest: json.as_bytes(), bytes_read: &progress.bytes_read };
    let mut reader = serde_json::Deserializer::from_reader(reader);
    // It fails where the path runs into a plain value, and what it has found by then stands.
    let _ = Search { path, depth: 0, progress: &progress }.within(stack::deserializer(&mut reader));
    let before = &json.as_bytes()[..progress.found_at.get()?];
    Some(1 + before.iter().filter(|byte| **byte == b'\n').count())
}

#[derive(Default)]
struct Progress {
    bytes_read: Cell<usize>,
    /// How many segments the best entry so far matches.
    found_depth: Cell<usize>,
    found_at: Cell<Option<usize>>,
}

/// serde_json takes a byte at a time from a reader, so the count is its position.
struct Counted<'a> {
    rest: &'a [u8],
    bytes_read: &'a Cell<usize>,
}

impl io::Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.rest.read(buffer)?;
        self.bytes_read.set(self.bytes_read.get() + count);
        Ok(count)
    }
}

/// At a value that the first `depth` segments lead to.
#[derive(Clone, Copy)]
struct Search<'a> {
    path: &'a [Segment],
    depth: usize,
    progress: &'a Progress,
}

impl Search<'_> {
    /// Notes that the reader is at the entry which the next segment names.
    fn enter(self) -> Self {
        let depth = self.depth + 1;
        if depth >= self.progress.found_depth.get() {
            self.progress.found_depth.set(depth);
            self.progress.found_at.set(Some(self.progress.bytes_read.get()));
        }
        Self { depth, ..self }
    }

    fn within<'de, D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        match self.depth < self.path.len() {
            true => json.deserialize_any(self),
            false => IgnoredAny::deserialize(json).map(drop),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        self.within(json)
    }
}

/// A list's item, which is entered only once the reader has passed the blanks before it.
struct Item<'a>(Search<'a>);

impl<'de> DeserializeSeed<'de> for Item<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        self.0.enter().within(json)
    }
}

impl<'de> Visitor<'de> for Search<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key()? {
            match self.path[self.depth] == Segment::Key(key) {
                true => object.next_value_seed(self.enter())?,
                false => drop(object.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        for index in 0.. {
            let item = match self.path[self.depth] == Segment::Index(index) {
                true => list.next_element_seed(Item(self))?,
                false => list.next_element::<IgnoredAny>()?.map(drop),
            };
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }
}
