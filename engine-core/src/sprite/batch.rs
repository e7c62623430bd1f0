use glam::{Affine2, Vec2};
use smallvec::SmallVec;
use twinpipe_gfx::{Blend, Color, Paint, Primitives, Quad, Rect, Texture2D, Triangles, Vertex};

use super::cutter::Cutter;
use super::{FrameLayout, Picture, SpriteFrame, SpriteMode};
use crate::{Assembler, DrawKind, Error, Needs};

/// Many plain quads of one texture in one node: far lighter than a node each.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteBatch {
    /// What the quads are cut from.
    pub texture: Texture2D,
    /// How they cover what is under them.
    pub blend: Blend,
    /// Packed frames, for items to name by their index.
    pub frames: Vec<SpriteFrame>,
    /// In draw order.
    pub items: Vec<BatchItem>,
}

/// One quad of a [`SpriteBatch`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatchItem {
    /// Its middle or its frame's pivot, in the node's coordinates.
    pub position: Vec2,
    /// In degrees, counter-clockwise.
    pub rotation: f32,
    /// Negative values mirror.
    pub scale: Vec2,
    /// Its part of the texture in pixels from the top left, or `None` for all of it.
    pub rect: Option<Rect>,
    /// Which of the batch's [`frames`](field@SpriteBatch::frames) it shows, in place of `rect`.
    pub frame: Option<u16>,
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
            frame: None,
            color: Color::WHITE,
        }
    }

    fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.rotation.to_radians(), self.position)
    }
}

impl SpriteBatch {
    /// With these items.
    pub fn new(texture: &Texture2D, items: impl IntoIterator<Item = BatchItem>) -> Self {
        let items = items.into_iter().collect();
        Self { texture: texture.clone(), blend: Blend::Alpha, frames: Vec::new(), items }
    }

    /// Sets [`frames`](field@Self::frames).
    #[must_use]
    pub fn frames(self, frames: impl IntoIterator<Item = SpriteFrame>) -> Self {
        Self { frames: frames.into_iter().collect(), ..self }
    }

    #[inline]
    fn frame(&self, item: &BatchItem) -> Option<&SpriteFrame> {
        self.frames.get(usize::from(item.frame?))
    }

    /// An item's box, before its transform.
    #[inline]
    fn item_box(&self, item: &BatchItem) -> Rect {
        let Some(frame) = self.frame(item) else {
            return Rect::centered(Vec2::ZERO, item.rect.map_or(self.texture.size(), Rect::size));
        };
        let min = -frame.pivot().unwrap_or(Vec2::splat(0.5)) * frame.size();
        Rect { min, max: min + frame.size() }
    }

    /// An item's box, in its place.
    fn placed_box(&self, item: &BatchItem) -> Quad {
        Quad { transform: item.transform(), ..Quad::new(self.item_box(item), Rect::UNIT) }
    }

    /// The quad of an item that names no frame.
    fn quad(&self, item: &BatchItem) -> Quad {
        let picture = Picture::new(self.texture.size(), item.rect.map(FrameLayout::new).as_ref());
        let quad = picture.whole(self.item_box(item));
        Quad { transform: item.transform(), tint: item.color.tint(1.0), ..quad }
    }

    fn assemble_item(&self, item: &BatchItem, emit: &mut dyn FnMut(Paint, Primitives)) {
        let Some(frame) = self.frame(item) else {
            let paint = Paint::new(&self.texture, self.blend);
            return emit(paint, Primitives::Quads(&[self.quad(item)]));
        };
        let paint = Paint::new(frame.texture(), self.blend);
        let transform = item.transform();
        let tint = item.color.tint(1.0);
        let place = |vertex: &Vertex| Vertex {
            position: transform.transform_point2(vertex.position),
            tint,
            ..*vertex
        };
        Cutter::of_frame(frame).whole(self.item_box(item), &mut |primitives| match primitives {
            Primitives::Quads([quad]) => {
                emit(paint, Primitives::Quads(&[Quad { transform, tint, ..*quad }]));
            }
            Primitives::Triangles(Triangles { vertices, indices }) => {
                let vertices = &SmallVec::<[Vertex; 32]>::from_iter(vertices.iter().map(place));
                emit(paint, Primitives::Triangles(Triangles { vertices, indices }));
            }
            _ => unreachable!("a whole frame is one quad or triangles"),
        });
    }
}

impl Assembler for SpriteBatch {
    #[inline]
    fn kind(&self) -> DrawKind {
        DrawKind::Batch
    }

    fn extent(&self, _: Rect) -> Rect {
        let corners = |item| self.placed_box(item).corners(&Affine2::IDENTITY);
        Rect::around(self.items.iter().flat_map(corners))
    }

    fn covers(&self, _: Rect, point: Vec2) -> bool {
        self.items.iter().any(|item| self.placed_box(item).uv_at(point).is_some())
    }

    /// Its items are public, so nothing can be kept of them; but this takes no sine.
    fn reach(&self, _: Rect) -> Rect {
        let reach = |item: &BatchItem| {
            let Rect { min, max } = self.item_box(item);
            let half = min.abs().max(max.abs()) * item.scale.abs();
            let half = if item.rotation == 0.0 { half } else { Vec2::splat(half.length()) };
            let with_rounding = half * 1.0001;
            Rect { min: item.position - with_rounding, max: item.position + with_rounding }
        };
        self.items.iter().map(reach).fold(Rect::NOTHING, Rect::union)
    }

    fn quad_count(&self, _: Rect) -> usize {
        if self.frames.is_empty() {
            return self.items.len();
        }
        let count =
            |frame| SpriteMode::Simple.polygon_quad_count(&Cutter::of_frame(frame), Rect::UNIT);
        let by_frame: Vec<_> = self.frames.iter().map(count).collect();
        let of_item = |item: &BatchItem| by_frame.get(usize::from(item.frame?)).copied();
        self.items.iter().map(|item| of_item(item).unwrap_or(1)).sum()
    }

    fn assemble(&self, _: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        if !self.frames.is_empty() {
            return self.items.iter().for_each(|item| self.assemble_item(item, emit));
        }
        let mut quads = [Quad::new(Rect::UNIT, Rect::UNIT); 64];
        for items in self.items.chunks(quads.len()) {
            quads.iter_mut().zip(items).for_each(|(quad, item)| *quad = self.quad(item));
            emit(Paint::new(&self.texture, self.blend), Primitives::Quads(&quads[..items.len()]));
        }
    }

    fn each_paint(&self, _: Rect, emit: &mut dyn FnMut(Paint)) {
        let textures = self.frames.iter().map(SpriteFrame::texture).chain([&self.texture]);
        textures.for_each(|texture| emit(Paint::new(texture, self.blend)));
    }

    fn needs(&self) -> Needs {
        let mut needs = if self.frames.is_empty() { Needs::empty() } else { Needs::CHECK };
        self.each_paint(Rect::UNIT, &mut |paint| needs |= Needs::of(paint));
        needs
    }

    fn check(&self, _: Rect) -> Result<(), Error> {
        let count = self.frames.len();
        let mut named = self.items.iter().filter_map(|item| item.frame);
        named.find(|frame| usize::from(*frame) >= count).map_or(Ok(()), |frame| {
            let why = format!("an item shows frame {frame}, but there are {count} from 0");
            Err(Error::Invalid { what: "sprite batch", why })
        })
    }
}
