//! Reads XML into elements.

use std::path::Path;
use std::sync::Arc;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::attributes::MOST_ATTRIBUTES;
use super::element::{ELEMENT, Element, Lines, too_deep};
use super::tile_count::check_tile_count;
use crate::budget::{Budget, OverBudget};
use crate::error::{Cause, reworded, with_sources};
use crate::{Error, MAX_NESTING, Result};

pub(super) fn parse(text: &str, file: &Arc<Path>, budget: &mut Budget) -> Result<Element> {
    check_counts(text, budget).map_err(|cause| Error::file(file, cause))?;
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut lines = Lines::new(text);
    let mut open = Vec::new();
    loop {
        let line = lines.at(reader.buffer_position() as usize);
        match read_event(&mut reader, &mut open, file, line, budget) {
            Ok(Some(root)) => return Ok(root),
            Ok(None) => {}
            Err(cause) => {
                let cause = reworded(with_sources(&*cause), cause);
                return Err(Error::file_at(file, Some(line), None, cause));
            }
        }
    }
}

/// Refuses a file that has too much in it before any memory is spent on it.
fn check_counts(text: &str, budget: &Budget) -> Result<(), Cause> {
    let tags = text.bytes().filter(|byte| *byte == b'<').count() as u64;
    if tags > budget.room_for(ELEMENT) {
        charge_elements(text, &mut budget.clone())?;
    }
    for tileset in text.split("<tileset").skip(1) {
        check_tile_count(tileset.matches("<tile id=").count() as u64)?;
    }
    Ok(())
}

/// As parsing would, up to the first thing that it would refuse.
fn charge_elements(text: &str, budget: &mut Budget) -> Result<(), OverBudget> {
    let mut reader = Reader::from_str(text);
    let mut open: Vec<BytesStart> = Vec::new();
    loop {
        let (start, is_empty) = match reader.read_event() {
            Ok(Event::Start(start)) if open.len() < MAX_NESTING => (start, false),
            Ok(Event::Empty(start)) => (start, true),
            Ok(Event::Start(_) | Event::Eof) | Err(_) => return Ok(()),
            Ok(Event::End(_)) => {
                open.pop();
                continue;
            }
            Ok(_) => continue,
        };
        let parent = open.last().map(|parent| parent.local_name().into_inner());
        charge_element(parent, start.local_name().into_inner(), budget)?;
        open.extend((!is_empty).then_some(start));
    }
}

fn charge_element(parent: Option<&str>, tag: &str, budget: &mut Budget) -> Result<(), OverBudget> {
    if parent.is_some_and(|parent| is_cell(parent, tag)) {
        Ok(())
    } else {
        budget.charge(ELEMENT, 1)
    }
}

fn is_cell(parent: &str, tag: &str) -> bool {
    tag == "tile" && matches!(parent, "data" | "chunk")
}

/// Reads one event into the elements that are open. Returns the root once that is closed.
fn read_event(
    reader: &mut Reader<&[u8]>,
    open: &mut Vec<Element>,
    file: &Arc<Path>,
    line: usize,
    budget: &mut Budget,
) -> Result<Option<Element>, Cause> {
    let mut add_text = |text: &str| open.last_mut().map(|element| element.text.push_str(text));
    match reader.read_event()? {
        Event::Text(text) => drop(add_text(&text.xml10_content())),
        Event::CData(text) => drop(add_text(&text.xml10_content())),
        Event::GeneralRef(name) => drop(add_text(&unescape(&format!("&{};", name.into_inner()))?)),
        Event::Start(_) if open.len() == MAX_NESTING => return Err(too_deep().into()),
        Event::Start(start) => {
            let parent = open.last().map(|parent| parent.tag.as_str());
            charge_element(parent, start.local_name().into_inner(), budget)?;
            open.push(begin(&start, file, line)?);
        }
        Event::End(_) => match (open.pop(), open.last_mut()) {
            (Some(child), Some(parent)) => adopt(parent, child),
            (root, _) => return Ok(root),
        },
        Event::Eof => {
            let tag = open.last().map_or("the first element", |element| &element.tag);
            return Err(format!("the file ends before {tag} does").into());
        }
        _ => {}
    }
    Ok(None)
}

fn begin(start: &BytesStart, file: &Arc<Path>, line: usize) -> Result<Element, Cause> {
    let mut element = Element::new(start.local_name().into_inner(), file, line);
    // One too many is enough for it to be refused.
    for attribute in start.attributes().with_checks(false).take(MOST_ATTRIBUTES + 1) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        element.attributes.push((attribute.key.local_name().into_inner().into(), value.into()));
    }
    Ok(element)
}

fn adopt(parent: &mut Element, child: Element) {
    match child.tag.as_str() {
        // As CSV, a cell costs no more than it does in the file.
        tag if is_cell(&parent.tag, tag) => {
            parent.text.extend([child.get("gid").unwrap_or("0"), ","])
        }
        // Terrain brushes are the editor's business.
        "wangsets" => {}
        tag if tag.bytes().all(|letter| letter.is_ascii_lowercase()) => {
            parent.children.push(child);
        }
        // Tiled has no such tags, so they are another tool's.
        _ => {}
    }
}
