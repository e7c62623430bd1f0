use glam::{Affine2, Vec2};
use twinpipe_gfx::{Blend, Color, Paint, Primitives, Quad, Rect, Texture2D};

use super::{FrameLayout, Picture};
use crate::{Assembler, DrawKind, Needs};

/// Many plain quads of one texture in one node: far lighter than a node each.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteBatch {
    /// What the quads are cut from.
    pub texture: Texture2D,
    /// How they cover what is under them.
    pub blend: Blend,
    /// In draw order.
    pub items: Vec<BatchItem>,
}

/// One quad of a [`SpriteBatch`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatchItem {
    /// Its middle, in the node's coordinates.
    pub position: Vec2,
    /// In degrees, counter-clockwise.
    pub rotation: f32,
    /// Negative values mirror.
    pub scale: Vec2,
    /// Its part of the texture in pixels from the top left, or `None` for all of it.
    pub rect: Option<Rect>,
    /// Its tint and opacity.
    pub color: Color,
}

impl BatchItem {
    /// The whole texture at its own size.
    pub fn at(position: impl Into<Vec2>) -> Self {
        Self {
            position: position.into(),
            rotation: 0.0,
            scale: Vec2::ONE,
            rect: None,
            color: Color::WHITE,
        }
    }
}

impl SpriteBatch {
    /// With these items.
    pub fn new(texture: &Texture2D, items: impl IntoIterator<Item = BatchItem>) -> Self {
        Self { texture: texture.clone(), blend: Blend::Alpha, items: items.into_iter().collect() }
    }

    fn quad(&self, item: &BatchItem) -> Quad {
        let layout = item.rect.map_or_else(|| FrameLayout::whole(&self.texture), FrameLayout::new);
        let quad =
            Picture::new(&self.texture, &layout).whole(Rect::centered(Vec2::ZERO, layout.size));
        let transform = Affine2::from_scale_angle_translation(
            item.scale,
            item.rotation.to_radians(),
            item.position,
        );
        Quad { transform, tint: item.color.tint(1.0), ..quad }
    }
}

impl Assembler for SpriteBatch {
    #[inline]
    fn kind(&self) -> DrawKind {
        DrawKind::Batch
    }

    fn extent(&self, _: Rect) -> Rect {
        Rect::around(self.items.iter().flat_map(|item| self.quad(item).corners(&Affine2::IDENTITY)))
    }

    /// Its items are public, so nothing can be kept of them; but this takes no sine.
    fn reach(&self, _: Rect) -> Rect {
        let whole = self.texture.size();
        let reach = |item: &BatchItem| {
            let half = (item.rect.map_or(whole, Rect::size) * item.scale).abs() / 2.0;
            let half = if item.rotation == 0.0 { half } else { Vec2::splat(half.length()) };
            let with_rounding = half * 1.0001;
            Rect { min: item.position - with_rounding, max: item.position + with_rounding }
        };
        self.items.iter().map(reach).fold(Rect::NOTHING, Rect::union)
    }

    fn quad_count(&self, _: Rect) -> usize {
        self.items.len()
    }

    fn assemble(&self, _: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let mut quads = [Quad::new(Rect::UNIT, Rect::UNIT); 64];
        for items in self.items.chunks(quads.len()) {
            quads.iter_mut().zip(items).for_each(|(quad, item)| *quad = self.quad(item));
            emit(Paint::new(&self.texture, self.blend), Primitives::Quads(&quads[..items.len()]));
        }
    }

    fn each_paint(&self, _: Rect, emit: &mut dyn FnMut(Paint)) {
        emit(Paint::new(&self.texture, self.blend));
    }

    fn needs(&self) -> Needs {
        Needs::of(Paint::new(&self.texture, self.blend))
    }
}
