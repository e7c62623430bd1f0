//! SVG files, as resvg draws them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{Options, Resolvers, Tree};
use twinpipe_gfx::VectorImage;

use super::decoder::Decoder;
use crate::budget::{Budget, Price};
use crate::error::Cause;

const SVG_BYTE: Price = Price { what: "SVG", bytes: 64 };
/// How deep elements may nest. Reading and drawing them both recurse.
const DEEPEST: u32 = 128;

#[derive(Clone)]
pub struct Svg(Arc<Tree>);

impl Svg {
    pub fn parse(bytes: &[u8]) -> Result<Self, Cause> {
        Budget::default().charge(SVG_BYTE, bytes.len() as u64)?;
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let parsing = ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = Document::parse_with_options(text.trim_start(), parsing)?;
        // These two would otherwise be left out of the picture without a word.
        if let Some(text) = document.descendants().find(is_shown_text) {
            let line = document.text_pos_at(text.range().start).row;
            return Err(format!("it has text on line {line}; convert that to paths").into());
        }
        let links_to_file = AtomicBool::new(false);
        let mut resolvers = Resolvers::default();
        resolvers.image_href.resolve_string = Box::new(|_, _, _| {
            links_to_file.store(true, Ordering::Relaxed);
            None
        });
        let options = Options { max_depth: DEEPEST, ..Options::default() };
        let tree = Tree::from_xmltree(&document, &options, &resolvers)?;
        if links_to_file.load(Ordering::Relaxed) {
            return Err("it links to another image; embed that in it".into());
        }
        Ok(Self(Arc::new(tree)))
    }
}

fn is_shown_text(node: &Node) -> bool {
    let is_hidden = |node: Node| {
        let style = node.attribute("style").unwrap_or_default();
        node.attribute("display") == Some("none") || style.replace(' ', "").contains("display:none")
    };
    let has_letters =
        |node: Node| node.is_text() && node.text().is_some_and(|it| !it.trim().is_empty());
    node.tag_name().name() == "text"
        && node.descendants().any(has_letters)
        && !node.ancestors().any(is_hidden)
}

impl VectorImage for Svg {
    fn draw(&self, [width, height]: [u32; 2]) -> Vec<u8> {
        let own = self.0.size();
        let stretch =
            Transform::from_scale(width as f32 / own.width(), height as f32 / own.height());
        let mut bytes = vec![0; width as usize * height as usize * 4];
        if let Some(mut canvas) = PixmapMut::from_bytes(&mut bytes, width, height) {
            resvg::render(&self.0, stretch, &mut canvas);
        }
        bytes
    }
}

impl Decoder for Svg {
    fn size(&self) -> [u32; 2] {
        self.0.size().to_int_size().dimensions().into()
    }

    fn is_premultiplied(&self) -> bool {
        true
    }

    fn vector(&self) -> Option<Arc<dyn VectorImage>> {
        Some(Arc::new(self.clone()))
    }

    fn rgba(self: Box<Self>) -> Result<Vec<u8>, Cause> {
        Ok(self.draw(self.size()))
    }
}
