//! Reads XML into elements.

use std::path::Path;
use std::sync::Arc;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::attributes::MOST_ATTRIBUTES;
use super::element::{Cause, Element, Lines, MAX_MAP_NESTING, check_element_count, too_deep};
use super::pixels::check_tile_count;
use crate::{Error, Result};

/// Shows a fault with its sources, where the XML reader keeps the particulars.
#[derive(Debug, thiserror::Error)]
#[error("{}", with_sources(.0.as_ref()))]
struct BadXml(#[source] Cause);

fn with_sources(fault: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(fault), |fault| fault.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

pub(super) fn parse(text: &str, file: &Arc<Path>) -> Result<Element> {
    check_counts(text, file)?;
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut lines = Lines::new(text);
    let mut open = Vec::new();
    loop {
        let line = lines.at(reader.buffer_position() as usize);
        match step(&mut reader, &mut open, file, line) {
            Ok(Some(root)) => return Ok(root),
            Ok(None) => {}
            Err(cause) => return Err(Error::file_at(file, Some(line), None, BadXml(cause))),
        }
    }
}

/// Refuses a file that has too much in it before any memory is spent on it.
fn check_counts(text: &str, file: &Path) -> Result {
    let is_element =
        |rest: &&str| !["/", "tile gid=", "tile/>"].iter().any(|s| rest.starts_with(s));
    check_element_count(file, text.split('<').skip(1).filter(is_element).count())?;
    for tileset in text.split("<tileset").skip(1) {
        let tiles = tileset.matches("<tile id=").count() as u64;
        check_tile_count(tiles).map_err(|why| Error::file(file, why))?;
    }
    Ok(())
}

/// Reads one event into the elements that are open. Returns the root once that is closed.
fn step(
    reader: &mut Reader<&[u8]>,
    open: &mut Vec<Element>,
    file: &Arc<Path>,
    line: usize,
) -> Result<Option<Element>, Cause> {
    let mut add_text = |text: &str| open.last_mut().map(|element| element.text.push_str(text));
    match reader.read_event()? {
        Event::Text(text) => drop(add_text(&text.xml10_content())),
        Event::CData(text) => drop(add_text(&text.xml10_content())),
        Event::GeneralRef(name) => drop(add_text(&unescape(&format!("&{};", name.into_inner()))?)),
        Event::Start(_) if open.len() == MAX_MAP_NESTING => return Err(too_deep().into()),
        Event::Start(start) => open.push(begin(&start, file, line)?),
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
    match (parent.tag.as_str(), child.tag.as_str()) {
        // As CSV, a cell costs no more than it does in the file.
        ("data" | "chunk", "tile") => parent.text.extend([child.get("gid").unwrap_or("0"), ","]),
        // Terrain brushes are the editor's business.
        (_, "wangsets") => {}
        (_, tag) if tag.bytes().all(|letter| letter.is_ascii_lowercase()) => {
            parent.children.push(child);
        }
        // Tiled has no such tags, so they are another tool's.
        _ => {}
    }
}
