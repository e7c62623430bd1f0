//! Flattens a paint graph into a list of steps, and finds what they cover.

use cosmic_text::skrifa::color::{self, Brush, ColorPainter, ColorPalettes, CompositeMode};
use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::outline::OutlinePen;
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::raw::types::BoundingBox;
use cosmic_text::skrifa::{GlyphId, MetadataProvider, OutlineGlyphCollection};
use glam::Vec2;
use tiny_skia::{Path, PathBuilder, Transform};
use twinpipe_gfx::Rect;

use super::brush::Pigment;
use super::cost::is_affordable;
use crate::Font;

/// The most points that all the outlines of one glyph may have.
const MAX_POINTS: usize = 1 << 18;

pub(super) enum Step {
    /// `None` for an outline that holds nothing.
    PushClip(Option<Path>),
    PopClip,
    /// With the transform of the pigment's own coordinates.
    Fill(Pigment, Transform),
    PushLayer,
    PopLayer(CompositeMode),
}

/// A colour glyph, in its font's units.
pub(in crate::text::scalable) struct Drawing {
    pub(super) steps: Vec<Step>,
    pub(super) bounds: Rect,
}

impl Drawing {
    /// `None` for a glyph that is not in colour, and `Some(None)` for one that cannot be drawn.
    pub fn of(font: &Font, glyph: u16) -> Option<Option<Self>> {
        let tables = font.tables()?;
        let colr = tables.colr().ok()?;
        let glyph = GlyphId::from(glyph);
        if !is_affordable(&colr, glyph) {
            return Some(None);
        }
        let graph = tables.color_glyphs().get(glyph)?;
        let palettes = ColorPalettes::new(&tables);
        let palette = palettes.get(0);
        let mut recorder = Recorder {
            font,
            outlines: tables.outline_glyphs(),
            palette: palette.as_ref().map_or(&[], |palette| palette.colors()),
            transforms: Vec::new(),
            clips: Vec::new(),
            open_layers: 0,
            points: 0,
            is_broken: false,
            drawing: Self { steps: Vec::new(), bounds: Rect::NOTHING },
        };
        let is_whole = graph.paint(font.shaper().coords(), &mut recorder).is_ok();
        Some((is_whole && !recorder.is_broken).then_some(recorder.drawing))
    }
}

struct Recorder<'a> {
    font: &'a Font,
    outlines: OutlineGlyphCollection<'a>,
    palette: &'a [color::Color],
    transforms: Vec<Transform>,
    /// Round each open clip, within those before it.
    clips: Vec<Rect>,
    open_layers: usize,
    points: usize,
    is_broken: bool,
    drawing: Drawing,
}

impl Recorder<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn push_clip(&mut self, path: PathBuilder) {
        let path = path.finish().and_then(|path| path.transform(self.transform()));
        self.points += path.as_ref().map_or(0, |path| path.points().len());
        self.is_broken |= self.points > MAX_POINTS;
        let own = path.as_ref().map_or(Rect::NOTHING, |path| to_rect(path.bounds()));
        self.clips.push(self.clips.last().map_or(own, |outer| outer.intersection(own)));
        self.drawing.steps.push(Step::PushClip(path));
    }
}

pub(super) fn to_rect(rect: tiny_skia::Rect) -> Rect {
    Rect { min: Vec2::new(rect.left(), rect.top()), max: Vec2::new(rect.right(), rect.bottom()) }
}

impl ColorPainter for Recorder<'_> {
    fn push_transform(&mut self, color::Transform { xx, yx, xy, yy, dx, dy }: color::Transform) {
        let own = Transform::from_row(xx, yx, xy, yy, dx, dy);
        self.transforms.push(self.transform().pre_concat(own));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let mut pen = Pen(PathBuilder::new());
        let settings = (Size::unscaled(), self.font.shaper().coords());
        self.is_broken = self.is_broken
            || self.outlines.get(glyph).is_none_or(|it| it.draw(settings, &mut pen).is_err());
        self.push_clip(pen.0);
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        let mut path = PathBuilder::new();
        if let Some(rect) = tiny_skia::Rect::from_ltrb(x_min, y_min, x_max, y_max) {
            path.push_rect(rect);
        }
        self.push_clip(path);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
        self.drawing.steps.push(Step::PopClip);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        match self.clips.last() {
            Some(clip) if clip.min.cmplt(clip.max).all() => {
                self.drawing.bounds = self.drawing.bounds.union(*clip);
            }
            Some(_) => return,
            // A fill of the whole plane has no picture, unless a composite cuts it down.
            None => self.is_broken |= self.open_layers == 0,
        }
        match Pigment::new(&brush, self.palette) {
            Some(pigment) => self.drawing.steps.push(Step::Fill(pigment, self.transform())),
            None => self.is_broken = true,
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.open_layers += 1;
        self.drawing.steps.push(Step::PushLayer);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        self.open_layers -= 1;
        self.drawing.steps.push(Step::PopLayer(mode));
    }
}

struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
