//! Reads a file in either syntax.

use std::path::Path;
use std::sync::Arc;

use super::element::Element;
use super::{translate, xml};
use crate::budget::Budget;
use crate::{Assets, Error, Result};

/// The root of a file, which must have this tag.
pub(super) fn read_root(
    assets: &mut Assets,
    path: &Path,
    tag: &str,
    budget: &mut Budget,
) -> Result<Element> {
    let text = assets.read_text(path)?;
    let file = Arc::from(path);
    let root = match text.trim_start().bytes().next() {
        Some(b'<') => xml::parse(&text, &file, budget)?,
        Some(b'{') => translate::from_json(&text, &file, tag, budget)?,
        _ => return Err(Error::file(path, format!("a Tiled {tag} must be XML or JSON"))),
    };
    if root.tag != tag {
        return Err(Error::file(path, format!("it holds a `{}`, not a Tiled {tag}", root.tag)));
    }
    root.subtree().try_for_each(Element::check_attributes)?;
    Ok(root)
}
