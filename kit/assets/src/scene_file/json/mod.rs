//! Text to keys and back. Every fault is given its line here.

mod layout;
mod line;
mod measure;

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::fault::{At, Fault, Outcome, require};
use super::keys::{FileKeys, SCENE_VERSION, Whole};
use super::stack;
use crate::budget::Budget;
use crate::error::{explained, reworded};
use crate::json::without_position;
use crate::{Assets, Error, Result};
use measure::{DEEPEST, is_surely_affordable, measure};

pub use layout::format;
pub use measure::NODE;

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

impl File {
    /// Reads a file, unless it has more nodes than the budget could pay for.
    pub fn read(path: &Path, budget: &Budget, assets: &mut Assets) -> Result<Self> {
        let text = Text { json: assets.read_text(path)?, path: path.into() };
        let keys = text.parse_quickly(budget).map_or_else(|| text.parse_carefully(budget), Ok)?;
        Ok(Self { text, keys })
    }

    /// Keys as readable text, unless [`read`](Self::read) would refuse that.
    pub fn write(path: &Path, keys: FileKeys) -> Outcome<Self> {
        let formatted = format(&keys);
        let text = Text { json: formatted.json, path: path.into() };
        let budget = Budget::default();
        if formatted.depth > DEEPEST || !is_surely_affordable(&text.json, &budget) {
            measure(&text.json, &budget)?;
        }
        if !formatted.has_null {
            return Ok(Self { text, keys });
        }
        drop(keys);
        // Only a number that came out as `null` can now make it unreadable.
        let keys = text.deserialize().map_err(|fault| Fault {
            cause: reworded("a number is NaN or infinite", fault.cause),
            ..fault
        })?;
        Ok(Self { text, keys })
    }
}

/// What a file of any version has.
#[derive(Deserialize)]
#[serde(expecting = "an object with `version` and `nodes`")]
struct Header {
    version: Option<serde_json::Value>,
}

impl Text {
    /// In one pass, for a sound file that is far from every limit: serde_json's own limit of depth
    /// is well within the format's.
    fn parse_quickly(&self, budget: &Budget) -> Option<FileKeys> {
        let is_small = is_surely_affordable(&self.json, budget);
        let keys: FileKeys = is_small.then(|| serde_json::from_str(&self.json).ok())??;
        (1..=SCENE_VERSION).contains(&keys.version.get()?).then_some(keys)
    }

    /// Finds the first fault, with its line and its path of keys.
    fn parse_carefully(&self, budget: &Budget) -> Result<FileKeys> {
        // This pass also proves the syntax, which the others rely on. It needs no stack.
        let header: Header = serde_json::from_str(&self.json).map_err(|error| {
            let line = error.line();
            let cause = explained("it is not a valid JSON scene", without_position(error));
            Error::file_at(&self.path, Some(line), None, cause)
        })?;
        let measured = check_version(header).and_then(|()| measure(&self.json, budget));
        measured.and_then(|()| self.deserialize()).map_err(|fault| self.error(fault))
    }

    /// The error for a fault in this file.
    pub fn error(&self, fault: Fault) -> Error {
        let line = line::line_of(&self.json, &fault.path);
        Error::file_at(&self.path, line, fault.key_path(), fault.cause)
    }

    /// Its depth must be known to be within the limit.
    fn deserialize(&self) -> Outcome<FileKeys> {
        let mut json = serde_json::Deserializer::from_str(&self.json);
        serde_path_to_error::deserialize(stack::deserializer(&mut json)).map_err(Fault::of_tracked)
    }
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
