//! The look of one piece of a widget.

use glam::{Affine2, Vec2};
use twinpipe_core::{Assembler, Sprite, SpriteFrame};
use twinpipe_gfx::{Blend, Color, Paint, Primitives, Quad, Rect, RoundedBox, Texture2D, Tint};

/// A rounded box, or a picture that is stretched or nine-sliced.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// Fills the box, or tints the picture.
    pub color: Color,
    /// Of the box's corners.
    pub radius: f32,
    /// Of the line inside the box's edge.
    pub border_width: f32,
    /// Of that line.
    pub border_color: Color,
    /// Shown in place of the box.
    pub frame: Option<SpriteFrame>,
    /// Nine-slice borders, in place of the frame's own: left, top, right and bottom.
    pub slice: Option<[f32; 4]>,
    /// How many units a pixel of those borders takes.
    pub scale: f32,
    /// Of text on it, in place of the theme's.
    pub text: Option<Color>,
    /// How far it is taken towards white, from 0 to 1.
    pub glow: f32,
}

impl Skin {
    /// A box with square corners.
    pub fn color(color: Color) -> Self {
        Self {
            color,
            radius: 0.0,
            border_width: 0.0,
            border_color: Color::TRANSPARENT,
            frame: None,
            slice: None,
            scale: 1.0,
            text: None,
            glow: 0.0,
        }
    }

    /// A texture or an atlas's frame, nine-sliced if it has borders.
    pub fn frame(frame: impl Into<SpriteFrame>) -> Self {
        Self { frame: Some(frame.into()), ..Self::color(Color::WHITE) }
    }

    /// Sets [`radius`](field@Self::radius).
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Gives the box a line inside its edge.
    #[must_use]
    pub fn border(self, width: f32, color: Color) -> Self {
        Self { border_width: width, border_color: color, ..self }
    }

    /// Sets [`slice`](field@Self::slice).
    #[must_use]
    pub fn slice(self, borders: [f32; 4]) -> Self {
        Self { slice: Some(borders), ..self }
    }

    /// Sets [`scale`](field@Self::scale).
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets [`text`](field@Self::text).
    #[must_use]
    pub fn text(self, color: Color) -> Self {
        Self { text: Some(color), ..self }
    }

    /// Lighter, or darker for an amount below 0.
    pub(crate) fn lit(self, amount: f32) -> Self {
        let black = Color::BLACK.with_alpha(self.color.a);
        match amount > 0.0 {
            true => Self { glow: self.glow + amount, ..self },
            false => Self { color: mix(self.color, black, -amount), ..self },
        }
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let own = [
            ("a radius", self.radius),
            ("a border's width", self.border_width),
            ("a scale", self.scale),
            ("a glow", self.glow),
        ];
        own.into_iter().chain(self.slice.into_iter().flatten().map(|it| ("a slice", it)))
    }

    pub(crate) fn paint(&self, place: Rect, opacity: f32, emit: &mut dyn FnMut(Paint, Primitives)) {
        if !place.size().cmpgt(Vec2::ZERO).all() {
            return;
        }
        let Some(frame) = &self.frame else {
            let figure =
                self.figure(Affine2::from_translation(place.center()), place.size(), opacity);
            return emit(
                Paint::new(Texture2D::white(), Blend::Alpha),
                Primitives::RoundedBox(&figure),
            );
        };
        self.paint_frame(frame, place, Blend::Alpha, self.color.tint(opacity), emit);
        if self.glow > 0.0 {
            let strength = (self.glow * 2.0).min(1.0) * opacity;
            self.paint_frame(frame, place, Blend::Add, self.color.tint(strength), emit);
        }
    }

    pub(crate) fn figure(&self, transform: Affine2, size: Vec2, opacity: f32) -> RoundedBox {
        let half_size = size / 2.0;
        let lit =
            |color: Color| mix(color, Color::WHITE.with_alpha(color.a), self.glow).tint(opacity);
        let stroke = if self.border_width > 0.0 { self.border_color } else { self.color };
        RoundedBox {
            transform,
            half_size,
            radius: self.radius.min(half_size.min_element()),
            stroke_width: self.border_width.min(half_size.min_element()),
            fill: lit(self.color),
            stroke: lit(stroke),
        }
    }

    fn paint_frame(
        &self,
        frame: &SpriteFrame,
        place: Rect,
        blend: Blend,
        tint: Tint,
        emit: &mut dyn FnMut(Paint, Primitives),
    ) {
        let sprite = Sprite::from_frame(frame.as_rectangle()).blend(blend);
        let sprite = self.slice.into_iter().fold(sprite, Sprite::slice);
        let scale = if self.scale > 0.0 { self.scale } else { 1.0 };
        let scaled = |rect: Rect, by: f32| Rect { min: rect.min * by, max: rect.max * by };
        sprite.assemble(scaled(place, scale.recip()), &mut |paint, primitives| {
            let Primitives::Quads(quads) = primitives else { return };
            for quad in quads {
                let quad = Quad { bounds: scaled(quad.bounds, scale), tint, ..*quad };
                emit(paint, Primitives::Quads(&[quad]));
            }
        });
    }
}

pub(super) fn mix(from: Color, to: Color, share: f32) -> Color {
    Color::from_vec4(from.to_vec4().lerp(to.to_vec4(), share))
}
