//! A Tiled file in the shape of its XML, whichever syntax it was saved in.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use crate::budget::Price;
use crate::error::{Cause, explained};
use crate::{Error, MAX_NESTING};

/// An XML element, or a JSON object or array, with the node that it becomes. Cells are none.
pub(super) const ELEMENT: Price = Price { what: "elements", bytes: 1 << 10 };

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
        Self {
            tag: tag.into(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            file: file.clone(),
            line,
        }
    }

    /// An error that names its file and its line, and itself as well as it can.
    pub fn error(&self, cause: impl Into<Cause>) -> Error {
        self.error_as(self.name(), cause)
    }

    /// As [`error`](Self::error), for an element that goes by another's name.
    pub fn error_as(&self, name: Option<&str>, cause: impl Into<Cause>) -> Error {
        let part = match name {
            Some(name) => format!("{} `{name:.100}`", self.tag),
            None => self.tag.clone(),
        };
        Error::file_at(&self.file, Some(self.line), None, explained(format!("in {part}"), cause))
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
        let mut found = Vec::new();
        let mut pending = vec![self];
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

pub(super) fn too_deep() -> String {
    format!("it is nested past the limit of {MAX_NESTING} levels")
}
