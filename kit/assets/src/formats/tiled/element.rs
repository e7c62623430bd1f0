//! A Tiled file in the shape of its XML, whichever syntax it was saved in.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::{json, tidy, xml};
use crate::{Assets, Error, Result};

/// The most XML elements, or JSON objects and arrays, that a Tiled file may have. Cells do not count.
pub const MAX_MAP_ELEMENTS: usize = 2 << 20;
/// The deepest that groups and properties may nest in a Tiled file.
pub const MAX_MAP_NESTING: usize = 300;

#[derive(Clone)]
pub(super) struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    pub file: Arc<Path>,
    pub line: Option<usize>,
}

impl Element {
    pub fn new(tag: &str, file: &Arc<Path>) -> Self {
        let (attributes, children, text, line) = Default::default();
        Self { tag: tag.into(), attributes, children, text, file: file.clone(), line }
    }

    /// The tidied root of a file, which must have this tag.
    pub fn read(assets: &mut Assets, path: &Path, tag: &str) -> Result<Self> {
        let (text, file) = (assets.read_text(path)?, Arc::from(path));
        let mut root = match text.trim_start().bytes().next() {
            Some(b'<') => xml::parse(&text, &file)?,
            Some(b'{') => json::parse(&text, &file, tag)?,
            _ => return Err(Error::file(path, format!("a Tiled {tag} must be XML or JSON"))),
        };
        if root.tag != tag {
            return Err(Error::file(path, format!("it holds a `{}`, not a Tiled {tag}", root.tag)));
        }
        tidy::tidy(&mut root)?;
        Ok(root)
    }

    /// An error that names its file and its line, and itself as well as it can.
    pub fn fault(&self, cause: impl Display) -> Error {
        let name = self.get("name").filter(|name| !name.is_empty()).or(self.get("id"));
        let name = name.map(|name| format!(" `{name}`")).unwrap_or_default();
        Error::file_at(&self.file, self.line, None, format!("in {}{name}: {cause}", self.tag))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// A whole number that must be there, and in the range of `T`.
    pub fn whole<T: FromStr>(&self, name: &str) -> Result<T> {
        let text = self.get(name).ok_or_else(|| self.fault(format!("`{name}` is missing")))?;
        text.parse().map_err(|_| self.fault(format!("`{name}` cannot be {text}")))
    }

    pub fn remove(&mut self, name: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(key, _)| key == name)?;
        Some(self.attributes.swap_remove(index).1)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.remove(name);
        self.attributes.push((name.into(), value.to_string()));
    }

    pub fn set_default(&mut self, name: &str, value: impl ToString) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    pub fn children_tagged(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// Takes out the children with a tag.
    pub fn take(&mut self, tag: &str) -> Vec<Self> {
        self.children.extract_if(.., |child| child.tag == tag).collect()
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

    /// Visits itself and its descendants, parents first.
    pub fn visit(&mut self, mut visit: impl FnMut(&mut Self) -> Result) -> Result {
        let mut pending = vec![self];
        while let Some(element) = pending.pop() {
            visit(element)?;
            pending.extend(element.children.iter_mut().rev());
        }
        Ok(())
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
