//! Errors that gather their path of keys as they travel up.

use std::fmt::Write;

use serde_path_to_error::Segment as Tracked;

use crate::MAX_NESTING;
use crate::error::Cause;
use crate::json::without_position;

/// One part of a path of keys.
#[derive(Clone, Debug, PartialEq)]
pub enum Segment {
    Key(String),
    Index(usize),
}

impl From<&str> for Segment {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for Segment {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Something wrong with a value.
#[derive(Debug)]
pub struct Fault {
    /// From the outermost key inwards.
    pub path: Vec<Segment>,
    pub cause: Cause,
}

pub type Outcome<T = ()> = Result<T, Fault>;

impl<E: Into<Cause>> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self { path: Vec::new(), cause: cause.into() }
    }
}

impl Fault {
    /// One that serde found, at the path that was tracked.
    pub fn of_tracked(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        let path = error.path().iter().filter_map(|segment| match segment {
            Tracked::Seq { index } => Some(Segment::Index(*index)),
            Tracked::Map { key } | Tracked::Enum { variant: key } => Some(key.as_str().into()),
            Tracked::Unknown => None,
        });
        Self { path: path.collect(), cause: without_position(error.into_inner()) }
    }

    /// The same fault, as seen from further out.
    #[cold]
    pub fn under(mut self, outer: impl IntoIterator<Item = Segment>) -> Self {
        self.path.splice(..0, outer);
        self
    }

    /// Its path in the form `nodes[2].sprite.blend`, with the middle of a long path left out.
    pub fn key_path(&self) -> Option<String> {
        const ENDS: usize = 16;
        let mut text = String::new();
        for (index, segment) in self.path.iter().enumerate() {
            let _ = match segment {
                _ if index > ENDS && index + ENDS < self.path.len() => continue,
                _ if index == ENDS && index + ENDS < self.path.len() => write!(text, "…"),
                Segment::Key(key) if index == 0 => write!(text, "{key}"),
                Segment::Key(key) => write!(text, ".{key}"),
                Segment::Index(index) => write!(text, "[{index}]"),
            };
        }
        (!text.is_empty()).then_some(text)
    }
}

/// Says which key a result belongs to.
pub trait At<T> {
    fn at(self, segment: impl Into<Segment>) -> Outcome<T>;
}

impl<T, E: Into<Fault>> At<T> for Result<T, E> {
    #[inline(always)]
    fn at(self, segment: impl Into<Segment>) -> Outcome<T> {
        self.map_err(|fault| fault.into().under([segment.into()]))
    }
}

/// Fails at `key` unless its value keeps a rule.
#[inline]
pub fn require(is_kept: bool, key: &str, rule: &str) -> Outcome {
    if is_kept { Ok(()) } else { Err(rule).at(key) }
}

/// Fails at the second of these keys that is present.
#[inline]
pub fn at_most_one(keys: &[(&str, bool)]) -> Outcome {
    let mut present = keys.iter().filter(|(_, is_present)| *is_present).map(|(key, _)| *key);
    match (present.next(), present.next()) {
        (Some(first), Some(second)) => {
            Err(format!("`{second}` cannot be used together with `{first}`")).at(second)
        }
        _ => Ok(()),
    }
}

/// Says that a key cannot be loaded by this build.
#[allow(dead_code, reason = "a build with every feature loads every key")]
pub fn needs_feature(feature: &str) -> Fault {
    format!("it needs twinpipe's `{feature}` feature").into()
}

/// Fails unless exactly one of these keys is present.
pub fn exactly_one(keys: &[(&str, bool)]) -> Outcome {
    if keys.iter().any(|(_, is_present)| *is_present) {
        return at_most_one(keys);
    }
    let names: Vec<_> = keys.iter().map(|(key, _)| format!("`{key}`")).collect();
    Err(format!("it needs one of {}", names.join(", ")).into())
}

/// Fails at the first of these keys that is present, unless they apply.
#[inline]
pub fn only_if(applies: bool, keys: &[(&str, bool)], rule: &str) -> Outcome {
    keys.iter().try_for_each(|(key, is_present)| require(applies || !is_present, key, rule))
}

pub fn too_deep() -> Fault {
    format!("it is nested past the limit of {MAX_NESTING} nodes deep").into()
}

pub fn repeated_key(key: &str) -> String {
    format!("the key `{key}` is given twice")
}

/// Says that `name` is none of the `known` names of a `what`, and which is nearest to it.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST: usize = 64;
    let clip = |text: &str| text.chars().take(LONGEST).collect::<String>();
    let name = clip(name);
    let lower = name.to_lowercase();
    let likeness = |other: &str| {
        let other = clip(other).to_lowercase();
        strsim::jaro_winkler(&lower, &other)
            + strsim::normalized_damerau_levenshtein(&lower, &other)
    };
    let scored = known.into_iter().map(|other| (likeness(other), other));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, nearest)) => format!("unknown {what} `{name}`; the nearest is `{nearest}`"),
        None => format!("unknown {what} `{name}`; there are none"),
    }
}
