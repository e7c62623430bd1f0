//! Merges templates into the objects that name them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use super::element::Element;
use super::numbering::{FLAG_BITS, Numbering};
use super::read::read_root;
use crate::budget::{Budget, UNPACKED_BYTE};
use crate::{Assets, Result};

/// A template's object, and about how many bytes each use of it takes.
struct Template {
    object: Element,
    bytes: u64,
}

/// Without a `numbering`, the objects are a tileset's collision shapes, and show no tiles.
pub(super) fn merge_all(
    assets: &mut Assets,
    root: &mut Element,
    mut numbering: Option<&mut Numbering>,
    budget: &mut Budget,
) -> Result {
    let mut templates = HashMap::new();
    let mut uses = Vec::new();
    for object in root.find_all("object") {
        let Some(reference) = object.filled("template") else { continue };
        let path = assets.beside(&object.file, reference);
        let template = match templates.entry(path.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(read(assets, &path, numbering.as_deref_mut(), budget)?)
            }
        };
        budget.charge(UNPACKED_BYTE, template.bytes).map_err(|over| object.error(over))?;
        uses.push((object, path));
    }
    uses.into_iter().for_each(|(object, path)| merge(object, &templates[&path].object));
    Ok(())
}

fn read(
    assets: &mut Assets,
    path: &Path,
    numbering: Option<&mut Numbering>,
    budget: &mut Budget,
) -> Result<Template> {
    let mut template = read_root(assets, path, "template", budget)?;
    let object = template.take("object").pop();
    let mut object = object.ok_or_else(|| template.error("it has no object"))?;
    if object.filled("template").is_some() {
        return Err(object.error("a template cannot use a template"));
    }
    if let (Some(numbering), Some(_)) = (numbering, object.get("gid")) {
        let tileset = template.take("tileset").pop();
        let tileset = tileset.ok_or_else(|| object.error("it shows a tile but has no tileset"))?;
        let gid: u32 = object.whole("gid")?;
        let id = (gid & !FLAG_BITS).wrapping_sub(tileset.whole("firstgid")?);
        let borrowed = numbering.borrow_tile(assets, tileset, id, budget)? | gid & FLAG_BITS;
        object.set("gid", borrowed.to_string());
    }
    let bytes = object.subtree().map(own_bytes).sum();
    Ok(Template { object, bytes })
}

fn own_bytes(element: &Element) -> u64 {
    let attributes = element.attributes.iter().map(|(name, value)| name.len() + value.len());
    (size_of::<Element>() + element.text.len() + attributes.sum::<usize>()) as u64
}

/// Where a shape or a property is given twice the last one counts, so the template's go first.
fn merge(object: &mut Element, template: &Element) {
    // The two files may have different words for it.
    let classes = [object.class(), template.class()];
    let class = classes.into_iter().find(|class| !class.is_empty()).unwrap_or_default().to_owned();
    object.set("class", class);
    for (name, value) in &template.attributes {
        if name != "id" && object.get(name).is_none() {
            object.set(name, value);
        }
    }
    object.children.splice(..0, template.children.iter().cloned());
    let mut properties = Element::new("properties", &object.file, object.line);
    properties.children.extend(object.take("properties").into_iter().flat_map(|all| all.children));
    object.children.push(properties);
}
