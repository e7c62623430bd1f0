//! Reads XML into elements, and hands elements to the `tiled` crate as XML again.

use std::cell::Cell;
use std::convert::Infallible;
use std::fmt::Write;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use tiled::{DefaultResourceCache, Loader, ResourceReader};

use super::element::{Element, MAX_MAP_NESTING, check_element_count, too_deep};
use super::pixels::check_tile_count;
use super::tidy::MOST_ATTRIBUTES;
use crate::{Error, Result};

type Fault = Box<dyn std::error::Error>;

pub(super) fn parse(text: &str, file: &Arc<Path>) -> Result<Element> {
    let is_element =
        |rest: &&str| !["/", "tile gid=", "tile/>"].iter().any(|s| rest.starts_with(s));
    check_element_count(file, text.split('<').skip(1).filter(is_element).count())?;
    for tileset in text.split("<tileset").skip(1) {
        let tiles = tileset.matches("<tile id=").count() as u64;
        check_tile_count(tiles).map_err(|why| Error::file(file, why))?;
    }

    let (mut reader, mut open) = (Reader::from_str(text), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = reader.buffer_position() as usize;
        line += text.as_bytes()[counted..start].iter().filter(|byte| **byte == b'\n').count();
        counted = start;
        match step(&mut reader, &mut open, file, line) {
            Ok(Some(root)) => return Ok(root),
            Ok(None) => {}
            Err(why) => return Err(Error::file_at(file, Some(line), None, with_causes(&*why))),
        }
    }
}

/// The XML reader keeps the particulars of a fault in its sources.
fn with_causes(fault: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(fault), |fault| fault.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

/// Reads one event into the elements that are open. Returns the root once that is closed.
fn step(
    reader: &mut Reader<&[u8]>,
    open: &mut Vec<Element>,
    file: &Arc<Path>,
    line: usize,
) -> Result<Option<Element>, Fault> {
    let mut add_text = |text: &str| open.last_mut().map(|element| element.text.push_str(text));
    match reader.read_event()? {
        Event::Text(text) => drop(add_text(&text.xml10_content())),
        Event::CData(text) => drop(add_text(&text.xml10_content())),
        Event::GeneralRef(name) => drop(add_text(&unescape(&format!("&{};", name.into_inner()))?)),
        Event::Start(_) if open.len() == MAX_MAP_NESTING => return Err(too_deep().into()),
        Event::Start(start) => open.push(Element { line: Some(line), ..begin(&start, file)? }),
        Event::End(_) => match (open.pop(), open.last_mut()) {
            (Some(cell), Some(data)) if cell.tag == "tile" && holds_cells(data) => {
                write!(data.text, "{},", cell.get("gid").unwrap_or("0"))?;
            }
            (Some(child), Some(parent)) => parent.children.push(child),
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

fn holds_cells(element: &Element) -> bool {
    element.tag == "data" || element.tag == "chunk"
}

fn begin(start: &BytesStart, file: &Arc<Path>) -> Result<Element, Fault> {
    let mut element = Element::new(start.local_name().into_inner(), file);
    // One too many is enough for tidying to refuse it.
    for attribute in start.attributes().with_checks(false).take(MOST_ATTRIBUTES + 1) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        element.attributes.push((attribute.key.local_name().into_inner().into(), value.into()));
    }
    Ok(element)
}

/// Gives the crate one tag at a time, so that the last one read is the one at fault.
#[derive(Clone, Copy)]
pub(super) struct Feed<'a> {
    xml: &'a [u8],
    /// Where each piece of `xml` ends, and the element that it belongs to.
    pieces: &'a [(usize, &'a Element)],
    current: &'a Cell<usize>,
    position: usize,
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let index = self.current.get();
        if self.position == self.pieces[index].0 && index + 1 < self.pieces.len() {
            self.current.set(index + 1);
        }
        let count = (&self.xml[self.position..self.pieces[self.current.get()].0]).read(buffer)?;
        self.position += count;
        Ok(count)
    }
}

impl ResourceReader for Feed<'_> {
    type Resource = Self;
    type Error = Infallible;

    fn read_from(&mut self, _: &Path) -> Result<Self, Infallible> {
        Ok(*self)
    }
}

/// What `load` has the crate make of an element that refers to no other file. Paths in the result
/// are as they were written.
pub(super) fn interpret<T>(
    root: &Element,
    load: impl FnOnce(&mut Loader<DefaultResourceCache, Feed>, &Path) -> tiled::Result<T>,
) -> Result<T> {
    let (mut xml, mut pieces, mut pending) = (String::new(), Vec::new(), vec![(root, true)]);
    while let Some((element, opens)) = pending.pop() {
        if opens {
            xml.extend(["<", &element.tag]);
            for (name, value) in &element.attributes {
                xml.extend([" ", name, "=\"", &escape(value), "\""]);
            }
            xml.extend([">", &escape(&element.text)]);
            pending.push((element, false));
            pending.extend(element.children.iter().rev().map(|child| (child, true)));
        } else {
            xml.extend(["</", &element.tag, ">"]);
        }
        pieces.push((xml.len(), element));
    }
    let current = Cell::new(0);
    let feed = Feed { xml: xml.as_bytes(), pieces: &pieces, current: &current, position: 0 };
    let loaded = load(&mut Loader::with_reader(feed), Path::new("file"));
    loaded.map_err(|error| pieces[current.get()].1.fault(error))
}
