//! The text of a map's objects.

use std::any::Any;

use glam::{Affine2, Vec2};
use twinpipe_core::{Assembler, Error, Needs, Parallax, Redraw, UserDrawable, Viewing};
use twinpipe_gfx::{Paint, Primitives, Quad, Rect, Texture2D};

use crate::{Label, TextAlign, VerticalAlign};

/// How far italics lean to the right for each unit of height.
const SLANT: f32 = 0.2;
/// In ems, the thickness of a rule, and how far above the baseline each kind runs.
const RULE_THICKNESS: f32 = 1.0 / 16.0;
const UNDERLINE_HEIGHT: f32 = -3.0 / 32.0;
const STRIKEOUT_HEIGHT: f32 = 9.0 / 32.0;

/// A [`Label`] that is clipped to its node's box, as Tiled draws a text object. A node that draws
/// one also gives its label to [`get::<Label>`](twinpipe_core::NodeRef::get).
#[derive(Clone, Debug)]
pub struct MapLabel {
    /// What it says, and how that looks.
    pub label: Label,
    /// How it lags behind the camera.
    pub parallax: Parallax,
    /// Whether its glyphs lean.
    pub italic: bool,
    /// Whether a rule runs under each line.
    pub underline: bool,
    /// Whether a rule runs through each line.
    pub strikeout: bool,
    lag: Vec2,
}

impl MapLabel {
    /// Upright, with no rules and no parallax.
    pub fn new(label: Label) -> Self {
        Self {
            label,
            parallax: Parallax::default(),
            italic: false,
            underline: false,
            strikeout: false,
            lag: Vec2::ZERO,
        }
    }

    fn has_parallax(&self) -> bool {
        self.parallax.factor != Vec2::ONE
    }

    fn line_height(&self) -> f32 {
        self.label.measure().y / self.label.lines().len().max(1) as f32
    }

    /// The box of all its lines. Only as many as it takes to fill `bounds` count for alignment.
    fn block(&self, bounds: Rect) -> Rect {
        let height = self.label.measure().y;
        let filling = (bounds.size().y / self.line_height()).ceil() * self.line_height();
        let spare = bounds.size().y - height.min(filling);
        let top = match self.label.style().vertical_align {
            VerticalAlign::Top => bounds.max.y,
            VerticalAlign::Center => bounds.max.y - spare / 2.0,
            VerticalAlign::Bottom => bounds.max.y - spare,
        };
        Rect { min: bounds.min.with_y(top - height), max: bounds.max.with_y(top) }
    }

    /// Leans a glyph about the baseline of its line.
    fn slanted(&self, glyph: Quad, block: Rect) -> Quad {
        let Some(first) = self.label.lines().next().filter(|_| self.italic) else { return glyph };
        let line = ((block.max.y - glyph.bounds.center().y) / self.line_height()).floor();
        let baseline = block.max.y - first.baseline - line * self.line_height();
        let slant = Affine2::from_cols(Vec2::X, Vec2::new(SLANT, 1.0), Vec2::X * -SLANT * baseline);
        Quad { transform: slant * glyph.transform, ..glyph }
    }

    fn rule_heights(&self) -> impl Iterator<Item = f32> {
        let underline = self.underline.then_some(UNDERLINE_HEIGHT);
        underline.into_iter().chain(self.strikeout.then_some(STRIKEOUT_HEIGHT))
    }

    fn rules(&self, block: Rect) -> impl Iterator<Item = Quad> {
        let style = self.label.style();
        self.label.lines().flat_map(move |line| {
            let middle = match style.align {
                TextAlign::Left => block.min.x + line.width / 2.0,
                TextAlign::Center => block.center().x,
                TextAlign::Right => block.max.x - line.width / 2.0,
            };
            self.rule_heights().map(move |height| {
                let y = (block.max.y - line.baseline).round() + height * style.font_size;
                let rule =
                    Rect::centered([middle, y], [line.width, RULE_THICKNESS * style.font_size]);
                Quad { tint: style.color.tint(1.0), ..Quad::new(rule, Rect::UNIT) }
            })
        })
    }
}

impl UserDrawable for MapLabel {
    const NAME: &'static str = "a map's label";

    fn wrapped(&self) -> Option<&dyn Any> {
        Some(&self.label)
    }

    fn wrapped_mut(&mut self) -> Option<&mut dyn Any> {
        Some(&mut self.label)
    }
}

impl Assembler for MapLabel {
    fn natural_size(&self) -> Vec2 {
        self.label.natural_size()
    }

    fn extent(&self, bounds: Rect) -> Rect {
        Rect::around(bounds.corners().map(|corner| corner + self.shift()))
    }

    fn reach(&self, bounds: Rect) -> Rect {
        if self.has_parallax() { Rect::EVERYTHING } else { self.extent(bounds) }
    }

    fn quad_count(&self, bounds: Rect) -> usize {
        self.label.quad_count(bounds) + self.label.lines().len() * self.rule_heights().count()
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let bounds = Rect::around(bounds.corners());
        let block = self.block(bounds);
        let mut emit_cropped = |paint: Paint, quad: Quad| {
            quad.cropped(bounds).inspect(|quad| emit(paint, Primitives::Quads(&[*quad])));
        };
        self.label.assemble(block, &mut |paint, primitives| {
            let Primitives::Quads(glyphs) = primitives else { return };
            glyphs.iter().for_each(|glyph| emit_cropped(paint, self.slanted(*glyph, block)));
        });
        let plain = Paint::new(Texture2D::white(), self.label.style().blend);
        self.rules(block).for_each(|rule| emit_cropped(plain, rule));
    }

    fn shift(&self) -> Vec2 {
        if self.has_parallax() { self.lag } else { Vec2::ZERO }
    }

    fn needs(&self) -> Needs {
        self.label.needs() | if self.has_parallax() { Needs::VIEWS } else { Needs::empty() }
    }

    fn check(&self, bounds: Rect) -> Result<(), Error> {
        self.label.check(bounds)
    }

    fn follow(&mut self, viewing: &Viewing, bounds: Rect) -> Result<Redraw, Error> {
        let mut redraw = self.label.follow(viewing, self.block(bounds))?;
        let lag = self.parallax.shift(viewing.center);
        if std::mem::replace(&mut self.lag, lag) != lag {
            redraw |= Redraw::SHIFT;
        }
        Ok(redraw)
    }
}
