//! What a rich label draws beside its glyphs: underlines and pictures.

use glam::Vec2;
use twinpipe_core::{Assembler, Sprite, SpriteMode};
use twinpipe_gfx::{Color, Paint, Primitives, Quad, Rect, Texture2D};

use super::Label;
use crate::TextStyle;
use crate::text::layout::snap;

/// In ems: the thickness of an underline, and how far its top and a picture's foot are below the
/// baseline.
const RULE_THICKNESS: f32 = 1.0 / 16.0;
const RULE_DEPTH: f32 = 0.1;
const PICTURE_DEPTH: f32 = 0.15;

#[derive(Clone, Debug)]
pub(super) struct Mark {
    /// From the top left of the text.
    pub place: Rect,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    /// With its span's colour.
    Rule(Option<Color>),
    Picture(Sprite),
}

impl Label {
    /// Those of the letters that are revealed.
    pub(super) fn find_marks(&self) -> Vec<Mark> {
        let source = self.source();
        let mut marks = Vec::new();
        for (index, line) in self.typeset().layout.lines.iter().enumerate() {
            let mut spans = source.spans.across(line.bytes.clone());
            if !spans.any(|span| span.underline || span.picture.is_some()) {
                continue;
            }
            let mut letters = self.letters(index);
            letters.retain(|it| it.bytes.start < line.bytes.end.min(self.revealed_bytes()));
            letters.sort_by(|a, b| a.left().total_cmp(&b.left()));
            let span_of = |byte| source.spans.index_at(byte);
            for run in letters.chunk_by(|a, b| span_of(a.bytes.start) == span_of(b.bytes.start)) {
                let span = &source.spans.list[span_of(run[0].bytes.start)];
                let em = source.face(Some(span)).size;
                let (left, right) = (run[0].left(), run[run.len() - 1].right());
                let band = |depth: f32, height: f32| {
                    Rect::new(left, -line.baseline - depth * em, right - left, height * em)
                };
                if let Some(frame) = &span.picture {
                    let sprite = Sprite::from_frame(frame).mode(SpriteMode::Simple);
                    let kind = Kind::Picture(sprite);
                    marks.push(Mark { place: band(PICTURE_DEPTH, 1.0), kind });
                }
                if span.underline {
                    let place = band(RULE_DEPTH + RULE_THICKNESS, RULE_THICKNESS);
                    marks.push(Mark { place, kind: Kind::Rule(span.color) });
                }
            }
        }
        marks
    }
}

impl Mark {
    pub fn quad_count(&self) -> usize {
        match &self.kind {
            Kind::Rule(_) => 1,
            Kind::Picture(sprite) => sprite.quad_count(self.place),
        }
    }

    /// On whole texels, as the glyphs are.
    pub fn draw(
        &self,
        corner: Vec2,
        texel: f32,
        style: &TextStyle,
        emit: &mut dyn FnMut(Paint, Primitives),
    ) {
        let size = snap(self.place.size(), texel).max(Vec2::splat(texel));
        let min = corner + snap(self.place.min, texel);
        let place = Rect { min, max: min + size };
        match &self.kind {
            Kind::Picture(sprite) => sprite.assemble(place, &mut |paint, primitives| {
                emit(Paint { blend: style.blend, ..paint }, primitives);
            }),
            Kind::Rule(color) => {
                let tint = color.unwrap_or(style.color).tint(1.0);
                let rule = Quad { tint, ..Quad::new(place, Rect::UNIT) };
                emit(Paint::new(Texture2D::white(), style.blend), Primitives::Quads(&[rule]));
            }
        }
    }
}
