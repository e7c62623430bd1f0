//! Which frames of the artist's timeline an Aseprite export holds.
//!
//! Tags and slices count frames on that timeline, even where one tag, a range or only the frames
//! that are not empty were exported. Only the names of the frames tell which those are. By default
//! a name is `title (layer) #tag number.aseprite`, and its number counts from the start of its tag.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::packing::FrameEntry;
use super::schema::{Meta, Tag};

pub(super) struct Numbering {
    /// Each frame's number on the timeline, in file order.
    numbers: Vec<u32>,
    /// The first frame of each number, by rising number.
    timeline: Arc<[usize]>,
    is_whole: bool,
}

/// A frame's name, split at its last number.
pub(super) struct Name<'a> {
    pub stem: &'a str,
    pub number: Option<u32>,
    has_aseprite_extension: bool,
}

impl<'a> Name<'a> {
    pub fn of(frame: &'a FrameEntry) -> Self {
        let is_word = |(_, end): &(&str, &str)| end.starts_with(char::is_alphabetic);
        let split = frame.name.rsplit_once('.').filter(is_word);
        let (name, extension) = split.unwrap_or((&frame.name, ""));
        let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        Self {
            stem,
            number: name[stem.len()..].parse().ok(),
            has_aseprite_extension: matches!(extension, "ase" | "aseprite"),
        }
    }
}

impl Numbering {
    /// Of a file that holds the whole timeline, in order.
    pub fn whole(count: usize) -> Self {
        Self { is_whole: true, ..Self::new((0..count as u32).collect()) }
    }

    /// Of a page that holds some frames of it, in order.
    #[cfg(any(feature = "aseprite", feature = "gif"))]
    pub fn run(first: usize, count: usize) -> Self {
        Self::new((first as u32..).take(count).collect())
    }

    pub fn of(frames: &[FrameEntry], meta: &Meta) -> Self {
        if meta.frame_tags.is_empty() && meta.slices.is_empty() {
            return Self::whole(frames.len());
        }
        let names: Vec<_> = frames.iter().map(Name::of).collect();
        let found = match meta.frame_tags.iter().all(|tag| (tag.to.0 as usize) < frames.len()) {
            true => among_enough_frames(&names, meta),
            false => Some(among_too_few_frames(&names, &meta.frame_tags)),
        };
        found.map_or_else(|| Self::whole(frames.len()), Self::new)
    }

    fn new(numbers: Vec<u32>) -> Self {
        let firsts = BTreeMap::from_iter((0..numbers.len()).rev().map(|at| (numbers[at], at)));
        Self { timeline: firsts.into_values().collect(), numbers, is_whole: false }
    }

    /// Whether no frame of the timeline can be missing.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn number(&self, frame: usize) -> u32 {
        self.numbers[frame]
    }

    /// The frames in the order of their numbers.
    pub fn timeline(&self) -> Arc<[usize]> {
        self.timeline.clone()
    }

    /// The part of the [`timeline`](Self::timeline) that has these numbers.
    pub fn stretch(&self, numbers: RangeInclusive<u32>) -> Range<usize> {
        let start = self.timeline.partition_point(|frame| self.number(*frame) < *numbers.start());
        start..self.timeline.partition_point(|frame| self.number(*frame) <= *numbers.end())
    }
}

/// Every tag fits the frames in file order, so it takes clear signs to number them otherwise.
fn among_enough_frames(names: &[Name], meta: &Meta) -> Option<Vec<u32>> {
    let numbers = names.iter().map(|name| name.number).collect::<Option<HashSet<_>>>();
    let numbers = numbers.filter(|numbers| numbers.len() == names.len());
    let least = numbers.iter().flatten().copied().min().unwrap_or(0);
    let most = numbers.iter().flatten().copied().max().unwrap_or(0);
    let has_gaps = (most - least) as usize >= names.len();
    let is_one_series = names.iter().all(|name| name.stem == names[0].stem);
    let counted_from = |first: u32| -> Option<Vec<u32>> {
        names.iter().map(|name| Some(name.number? - first)).collect()
    };
    match numbers {
        // The keys of a hash may have been sorted as text, and names may count from 1.
        Some(_) if !has_gaps && least <= 1 => counted_from(least).filter(|_| is_one_series),
        Some(_) if has_gaps && moves_tags(meta) => None,
        Some(_) if is_one_series => {
            let is_shown = |tag: &Tag| tag.to.0 as u32 >= least;
            let is_own = names[0].has_aseprite_extension || meta.frame_tags.iter().any(is_shown);
            counted_from(0).filter(|_| is_own)
        }
        _ if names.iter().all(|name| name.stem.contains('#')) => by_tag(names, &meta.frame_tags),
        _ => None,
    }
}

fn among_too_few_frames(names: &[Name], tags: &[Tag]) -> Vec<u32> {
    if let Some(numbers) = by_tag(names, tags) {
        return numbers;
    }
    let positions = 0..names.len() as u32;
    let numbers = names.iter().map(|name| name.number).collect::<Option<Vec<_>>>();
    let is_counted = |numbers: &Vec<u32>| {
        let starts_at = |first| numbers.iter().copied().eq(positions.clone().map(|at| at + first));
        (starts_at(0) || starts_at(1)) && !names[0].has_aseprite_extension
    };
    // Names that merely count say nothing, but the one tag that is just as long does.
    let mut as_long = tags.iter().filter(|tag| length(tag) == names.len() as u32);
    match (as_long.next(), as_long.next()) {
        (Some(tag), None) if numbers.as_ref().is_none_or(is_counted) => {
            positions.map(|at| at.saturating_add(tag.from.0 as u32)).collect()
        }
        _ => numbers.unwrap_or_else(|| positions.collect()),
    }
}

/// Before version 1.3, Aseprite moved its tags when it left out empty frames.
fn moves_tags(meta: &Meta) -> bool {
    let version = meta.others.get("version").and_then(|version| version.as_str());
    version.is_some_and(|version| ["1.0", "1.1", "1.2"].iter().any(|old| version.starts_with(old)))
}

fn length(tag: &Tag) -> u32 {
    (tag.to.0 - tag.from.0 + 1.0) as u32
}

/// The numbers, if each frame is named after its tag.
fn by_tag(names: &[Name], tags: &[Tag]) -> Option<Vec<u32>> {
    let mut namesakes = HashMap::<&str, Vec<&Tag>>::new();
    for tag in tags {
        namesakes.entry(&tag.name).or_default().push(tag);
    }
    let mut numbers = vec![0; names.len()];
    let mut earlier_series = HashMap::<&str, usize>::new();
    for series in series(names) {
        let stem = names[series[0]].stem;
        let is_separator = |letter: char| " _-:./#".contains(letter);
        let words = stem.trim_end_matches(is_separator);
        let endings = [words.rsplit('#').next()?, words.rsplit(is_separator).next()?];
        let tags = endings.iter().find_map(|ending| namesakes.get(ending))?;
        let earlier = earlier_series.entry(stem).or_default();
        let tag = tags[*earlier % tags.len()];
        *earlier += 1;

        let own = |frame: &usize| names[*frame].number.unwrap_or(0);
        let least = series.iter().map(own).min()?;
        let most = series.iter().map(own).max()?;
        let from = tag.from.0 as u32;
        for frame in &series {
            numbers[*frame] = match own(frame) {
                own if series.len() as u32 == length(tag) => (own - least).saturating_add(from),
                own if most < length(tag) => own.saturating_add(from),
                own => own,
            };
        }
    }
    Some(numbers)
}

/// The frames that share a stem. Another series of that stem begins where a number comes again.
fn series(names: &[Name]) -> Vec<Vec<usize>> {
    let mut all = Vec::<Vec<usize>>::new();
    let mut open = HashMap::<&str, (usize, HashSet<Option<u32>>)>::new();
    for (frame, name) in names.iter().enumerate() {
        let (index, seen) = open.entry(name.stem).or_insert((all.len(), HashSet::new()));
        if !seen.insert(name.number) {
            *index = all.len();
            *seen = HashSet::from([name.number]);
        }
        all.resize_with(all.len().max(*index + 1), Vec::new);
        all[*index].push(frame);
    }
    all
}
