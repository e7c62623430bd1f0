//! Paints boxes and text, given in logical pixels from the panel's top left, on whole physical
//! pixels.

use glam::Vec2;

use crate::{Color, Image, Node, Rect, Result, Sprite, Texture2D};

/// Between the panel and the window's edge.
pub(super) const MARGIN: f32 = 8.0;
const CORNER_RADIUS: f32 = 4.0;

/// Takes the panel's coordinates to those of a scene with one unit to a physical pixel.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Grid {
    pub scale: f32,
    pub screen: Vec2,
}

impl Grid {
    pub fn point(self, point: Vec2) -> Vec2 {
        let pixel = ((point + MARGIN) * self.scale).round();
        Vec2::new(pixel.x, self.screen.y - pixel.y)
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect::around([self.point(rect.min), self.point(rect.max)])
    }
}

/// How a piece of text looks.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub size: f32,
    pub color: Color,
    /// From 0 where its place is its left end, to 1 where that is its right.
    pub anchor: f32,
}

impl Ink {
    pub const fn new(size: f32, color: Color) -> Self {
        Self { size, color, anchor: 0.0 }
    }

    pub const fn centered(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub const fn right(self) -> Self {
        Self { anchor: 1.0, ..self }
    }
}

pub(super) struct Brush {
    pub grid: Grid,
    pub white: Texture2D,
    rounded: Sprite,
    /// What has been painted, from the back.
    pub nodes: Vec<Node>,
    /// Each piece of text among them.
    pub text: Vec<String>,
}

impl Brush {
    pub fn new(grid: Grid) -> Result<Self> {
        let radius = (CORNER_RADIUS * grid.scale).round();
        let side = radius as u32 * 2 + 2;
        let corners = Image::from_fn(side, side, |x, y| {
            let from_middle = (Vec2::new(x as f32, y as f32) + 0.5 - (radius + 1.0)).abs();
            let coverage = radius + 0.5 - (from_middle - 1.0).max(Vec2::ZERO).length();
            Color::WHITE.with_alpha((coverage * 255.0) as u8)
        })?;
        let rounded = Sprite::new(&Texture2D::new(corners)).slice([radius; 4]);
        let white = Texture2D::solid(Color::WHITE);
        let nodes = Vec::new();
        let text = Vec::new();
        Ok(Self { grid, white, rounded, nodes, text })
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.cover(Sprite::new(&self.white), rect, color);
    }

    pub fn fill_rounded(&mut self, rect: Rect, color: Color) {
        self.cover(self.rounded.clone(), rect, color);
    }

    fn cover(&mut self, sprite: Sprite, rect: Rect, color: Color) {
        let rect = self.grid.rect(rect);
        self.nodes.push(Node::with(sprite).position(rect.center()).size(rect.size()).color(color));
    }

    /// Writes one line over all else, with its middle at the height of `place`.
    pub fn write(&mut self, place: [f32; 2], ink: Ink, text: impl Into<String>) {
        let text = text.into();
        let node = label(&text, ink.size * self.grid.scale).anchor([ink.anchor, 0.5]).z_index(1);
        self.nodes.push(node.position(self.grid.point(place.into())).color(ink.color));
        self.text.push(text);
    }

    /// As much of the end of `text` as fits in `width`.
    pub fn end_of(text: &str, ink: Ink, width: f32) -> String {
        let fits = |text: &str| label(text, ink.size).drawable.natural_size().x <= width;
        // No character that shows is narrower than a quarter of the font size.
        let starts = text.char_indices().rev().take((width / ink.size * 4.0) as usize);
        let ending =
            |start: usize| format!("{}{}", if start > 0 { "…" } else { "" }, &text[start..]);
        let starts: Vec<usize> = starts.map(|(start, _)| start).collect();
        let fitting = starts.partition_point(|start| fits(&ending(*start)));
        starts[..fitting].last().map_or_else(String::new, |start| ending(*start))
    }
}

fn label(text: &str, size: f32) -> Node {
    Node::with(crate::Label::new(text).font_size(size))
}
