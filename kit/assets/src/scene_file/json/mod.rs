//! Text to keys and back. Every fault is given its line here.

mod layout;
mod scan;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_path_to_error::Segment;

use super::fault::{At, Fault, Outcome, Step, require, unknown};
use super::keys::{FileKeys, Whole};
use super::{MAX_SCENE_DEPTH, MAX_SCENE_NODES, SCENE_VERSION};
use crate::{Assets, Error, Result};

/// A scene or prefab file as it was read.
pub struct Text {
    pub path: PathBuf,
    pub json: String,
}

/// A text, and the keys that it holds.
pub struct File {
    pub text: Text,
    pub keys: FileKeys,
}

/// A node takes an object and a list, and its drawable a few levels more.
const DEEPEST: usize = 2 * MAX_SCENE_DEPTH + 16;

impl File {
    /// Reads a file that holds no more than `room` nodes.
    pub fn read(path: &Path, room: usize, assets: &mut Assets) -> Result<Self> {
        let text = Text { json: assets.read_text(path)?, path: path.into() };
        Ok(Self { keys: text.parse(room)?, text })
    }

    /// Keys as readable text, unless [`read`](Self::read) would refuse that.
    pub fn write(path: &Path, keys: FileKeys) -> Result<Self> {
        let page = lay_out(&keys);
        let is_shallow = page.depth_bound() <= DEEPEST;
        let text = Text { json: page.into_text(), path: path.into() };
        // Only its size, its depth or a number that came out as `null` can make it unreadable.
        let is_small = scan::entry_bound(&text.json) <= MAX_SCENE_NODES;
        if is_small && is_shallow && !text.json.contains("null") {
            return Ok(Self { text, keys });
        }
        drop(keys);
        Ok(Self { keys: text.parse(MAX_SCENE_NODES)?, text })
    }
}

/// What a file of any version has.
#[derive(Deserialize)]
#[serde(expecting = "an object with `version` and `nodes`")]
struct Header {
    version: Option<serde_json::Value>,
}

impl Text {
    /// Its keys, if it holds no more than `room` nodes.
    fn parse(&self, room: usize) -> Result<FileKeys> {
        self.parse_quickly(room).map_or_else(|| self.parse_carefully(room), Ok)
    }

    /// In one pass, for a sound file that is far from every limit: serde_json's own limit of depth
    /// is well within the format's.
    fn parse_quickly(&self, room: usize) -> Option<FileKeys> {
        let is_small = scan::entry_bound(&self.json) <= room;
        let keys: FileKeys = is_small.then(|| serde_json::from_str(&self.json).ok())??;
        (1..=SCENE_VERSION).contains(&keys.version.get()?).then_some(keys)
    }

    /// Finds the first fault, with its line and its path of keys.
    fn parse_carefully(&self, room: usize) -> Result<FileKeys> {
        // This pass also proves the syntax, which the others rely on. It needs no stack.
        let header: Header = serde_json::from_str(&self.json).map_err(|error| {
            let cause = format!("it is not a valid JSON scene: {}", bare(&error));
            Error::file_at(&self.path, Some(error.line()), None, cause)
        })?;
        let keys = check_version(header).and_then(|()| self.measure(room));
        keys.and_then(|()| self.deserialize()).map_err(|fault| self.blame(fault))
    }

    /// The error for a fault in this file.
    pub fn blame(&self, fault: Fault) -> Error {
        let line = scan::line_of(&self.json, &fault.steps);
        Error::file_at(&self.path, line, fault.key_path(), fault.cause)
    }

    /// Refuses what is too deep or too large, before anything is allocated for it.
    fn measure(&self, room: usize) -> Outcome {
        const COUNTED: [&str; 8] = [
            "nodes",
            "children",
            "overrides",
            "items",
            "actions",
            "sequence",
            "parallel",
            "frames",
        ];
        let mut nodes = 0;
        let found = scan::find(&self.json, |trail| {
            let list = trail.iter().nth_back(1).and_then(scan::Place::raw_key);
            nodes += usize::from(list.is_some_and(|key| COUNTED.contains(&key)));
            nodes > room || trail.len() > DEEPEST
        });
        let Some((steps, _)) = found else { return Ok(()) };
        Err(if nodes > room { too_many() } else { too_deep() }.under(steps))
    }

    fn deserialize(&self) -> Outcome<FileKeys> {
        let mut json = serde_json::Deserializer::from_str(&self.json);
        json.disable_recursion_limit();
        let growing =
            serde_stacker::Deserializer { de: &mut json, red_zone: RED_ZONE, stack_size: STACK };
        serde_path_to_error::deserialize(growing).map_err(|error| {
            let steps = error.path().iter().filter_map(|segment| match segment {
                Segment::Seq { index } => Some(Step::Index(*index)),
                Segment::Map { key } | Segment::Enum { variant: key } => Some(key.as_str().into()),
                Segment::Unknown => None,
            });
            reword(&bare(error.inner())).under(steps)
        })
    }
}

/// With less stack left than this, serde moves to a new one of `STACK` bytes.
const RED_ZONE: usize = 256 << 10;
const STACK: usize = 4 << 20;

/// NaN and infinity come out as `null`, which no number's key accepts.
pub fn lay_out(keys: &impl Serialize) -> layout::Page {
    let mut compact = Vec::new();
    let ser = &mut serde_json::Serializer::new(&mut compact);
    keys.serialize(serde_stacker::Serializer { ser, red_zone: RED_ZONE, stack_size: STACK })
        .expect("keys are plain data");
    layout::arrange(&compact)
}

pub fn too_deep() -> Fault {
    format!("it is nested past the limit of {MAX_SCENE_DEPTH} nodes deep").into()
}

pub fn too_many() -> Fault {
    format!("with prefabs expanded, it is past the limit of {MAX_SCENE_NODES} nodes").into()
}

fn check_version(header: Header) -> Outcome {
    let missing = || format!("the key `version` is missing; write \"version\": {SCENE_VERSION}");
    let version = header.version.ok_or_else(missing)?;
    let Whole::<u32>(version) = Whole::deserialize(version).at("version")?;
    require(version > 0, "version", "versions begin at 1")?;
    let newer = format!(
        "version {version} is newer than this twinpipe, which reads up to version {SCENE_VERSION}"
    );
    require(version <= SCENE_VERSION, "version", &newer)
}

/// A message without the position that serde_json ends it with.
fn bare(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(bare, _)| bare).into()
}

/// One of serde's messages in the words of the format.
fn reword(message: &str) -> Fault {
    let quoted = |start: &str| message.strip_prefix(start)?.strip_suffix('`');
    let misspelt = |start: &str, what: &str| {
        let (name, known) = message.strip_prefix(start)?.rsplit_once("`, expected ")?;
        let nearest = unknown(what, name, known.split('`').skip(1).step_by(2));
        Some(format!("{nearest} (expected {known})"))
    };
    if let Some(key) = quoted("duplicate field `") {
        return Fault::from(format!("the key `{key}` is given twice")).under([key.into()]);
    }
    let reworded = (misspelt("unknown field `", "key"))
        .or_else(|| misspelt("unknown variant `", "value"))
        .or_else(|| Some(format!("the key `{}` is missing", quoted("missing field `")?)));
    let plain = || {
        let number = message.strip_suffix("expected f32").or(message.strip_suffix("expected f64"));
        number.map_or(message.into(), |start| format!("{start}expected a number"))
    };
    reworded.unwrap_or_else(plain).into()
}
