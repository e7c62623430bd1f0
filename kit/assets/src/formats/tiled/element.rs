//! A Tiled file in the shape of its XML, whichever syntax it was saved in.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use super::{translate, xml};
use crate::{Assets, Error, Result};

/// The most XML elements, or JSON objects and arrays, that a Tiled file may have. Cells do not count.
pub const MAX_MAP_ELEMENTS: usize = 2 << 20;
/// The deepest that groups and properties may nest in a Tiled file.
pub const MAX_MAP_NESTING: usize = 300;

/// A library's error, or words of our own.
pub(super) type Cause = Box<dyn std::error::Error + Send + Sync>;

/// A cause, and the part of the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("in {part}: {cause}")]
struct Fault {
    part: String,
    #[source]
    cause: Cause,
}

#[derive(Clone)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The file that it is written in, which its paths start from.
    pub file: Arc<Path>,
    pub line: usize,
}

impl Element {
    pub fn new(tag: &str, file: &Arc<Path>, line: usize) -> Self {
        let (attributes, children, text) = Default::default();
        Self { tag: tag.into(), attributes, children, text, file: file.clone(), line }
    }

    /// The root of a file, which must have this tag.
    pub fn read(assets: &mut Assets, path: &Path, tag: &str) -> Result<Self> {
        let text = assets.read_text(path)?;
        let file = Arc::from(path);
        let root = match text.trim_start().bytes().next() {
            Some(b'<') => xml::parse(&text, &file)?,
            Some(b'{') => translate::from_json(&text, &file, tag)?,
            _ => return Err(Error::file(path, format!("a Tiled {tag} must be XML or JSON"))),
        };
        if root.tag != tag {
            return Err(Error::file(path, format!("it holds a `{}`, not a Tiled {tag}", root.tag)));
        }
        root.subtree().try_for_each(Self::check_attributes)?;
        Ok(root)
    }

    /// An error that names its file and its line, and itself as well as it can.
    pub fn fault(&self, cause: impl Into<Cause>) -> Error {
        self.fault_as(self.name(), cause)
    }

    /// As [`fault`](Self::fault), for an element that goes by another's name.
    pub fn fault_as(&self, name: Option<&str>, cause: impl Into<Cause>) -> Error {
        let part = match name {
            Some(name) => format!("{} `{name:.100}`", self.tag),
            None => self.tag.clone(),
        };
        Error::file_at(&self.file, Some(self.line), None, Fault { part, cause: cause.into() })
    }

    /// What the file's author knows it by.
    pub fn name(&self) -> Option<&str> {
        self.filled("name").or(self.get("id"))
    }

    pub fn children_tagged(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// Its child with a tag. Of several, the last counts.
    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.tag == tag)
    }

    /// The `tag` children of its `list` child.
    pub fn listed(&self, list: &str, tag: &str) -> impl Iterator<Item = &Self> {
        let items = self.child(list).map_or(&[][..], |list| &list.children);
        items.iter().filter(move |item| item.tag == tag)
    }

    /// Takes out the children with a tag.
    pub fn take(&mut self, tag: &str) -> Vec<Self> {
        self.children.extract_if(.., |child| child.tag == tag).collect()
    }

    /// Itself and its descendants, in file order.
    pub fn subtree(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let element = pending.pop()?;
            pending.extend(element.children.iter().rev());
            Some(element)
        })
    }

    /// Its descendants with a tag, in file order, without looking inside them.
    pub fn find_all(&mut self, tag: &str) -> Vec<&mut Self> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(element) = pending.pop() {
            match element.tag == tag {
                true => found.push(element),
                false => pending.extend(element.children.iter_mut().rev()),
            }
        }
        found
    }
}

/// Finds the lines of places in a text, which must be asked for in rising order.
pub(super) struct Lines<'a> {
    pub text: &'a str,
    counted: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, counted: 0, line: 1 }
    }

    pub fn at(&mut self, position: usize) -> usize {
        let passed = self.text.as_bytes().get(self.counted..position).unwrap_or_default();
        self.line += passed.iter().filter(|byte| **byte == b'\n').count();
        self.counted += passed.len();
        self.line
    }
}

/// The words for a count that is too large.
pub(super) fn past_limit(what: &str, found: impl Display, limit: impl Display) -> String {
    format!("{what}: {found} is past the limit of {limit}")
}

pub(super) fn check_element_count(file: &Path, count: usize) -> Result {
    match count {
        0..=MAX_MAP_ELEMENTS => Ok(()),
        _ => Err(Error::file(file, past_limit("map elements", count, MAX_MAP_ELEMENTS))),
    }
}

pub(super) fn too_deep() -> String {
    format!("it is nested past the limit of {MAX_MAP_NESTING} levels")
}
