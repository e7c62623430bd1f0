use std::sync::Arc;

use glam::Vec2;
use twinpipe_gfx::{Quad, QuadForm, Rect, Tag, Texture2D};

/// A picture that is part of a texture, as an atlas describes it. Clones share it.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteFrame(Arc<SpriteFrameInner>);

#[derive(Debug)]
struct SpriteFrameInner {
    texture: Texture2D,
    /// `None` follows the texture, which may be resized.
    layout: Option<FrameLayout>,
    /// Worked out once, and the size of the texture that it holds for.
    picture: (Picture, [u32; 2]),
    tag: Option<Tag>,
}

impl PartialEq for SpriteFrameInner {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (&self.layout, &self.texture, &self.tag) == (&other.layout, &other.texture, &other.tag)
    }
}

impl SpriteFrameInner {
    fn new(texture: &Texture2D, layout: Option<FrameLayout>, tag: Option<Tag>) -> Arc<Self> {
        let size = texture.dimensions();
        let picture = Picture::new(texture, &layout.unwrap_or_else(|| FrameLayout::whole(texture)));
        Arc::new(Self { texture: texture.clone(), layout, picture: (picture, size), tag })
    }
}

/// Where a frame is in its texture, and what packing did to it. All in pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameLayout {
    /// The texels that hold it, as they lie in the texture.
    pub rect: Rect,
    /// Whether it is stored a quarter turn clockwise, so that `rect` is on its side.
    pub turned: bool,
    /// Its size before transparent edges were trimmed.
    pub size: Vec2,
    /// Where the stored part begins within that size.
    pub offset: Vec2,
    /// The anchor that it gives a node: from (0, 0) at its bottom left to (1, 1).
    pub pivot: Option<Vec2>,
    /// Nine-slice borders: left, top, right and bottom.
    pub borders: Option<[f32; 4]>,
}

impl FrameLayout {
    /// An upright, untrimmed frame.
    #[inline]
    pub fn new(rect: impl Into<Rect>) -> Self {
        let rect = rect.into();
        Self {
            rect,
            turned: false,
            size: rect.size(),
            offset: Vec2::ZERO,
            pivot: None,
            borders: None,
        }
    }

    #[inline]
    pub(crate) fn whole(texture: &Texture2D) -> Self {
        Self::new(Rect { min: Vec2::ZERO, max: texture.size() })
    }
}

impl AsRef<Self> for SpriteFrame {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl SpriteFrame {
    /// A rectangle of a texture, in pixels from its top left.
    pub fn new(texture: &Texture2D, rect: impl Into<Rect>) -> Self {
        Self::with(texture, FrameLayout::new(rect), None)
    }

    /// A packed frame, with a tag.
    pub fn with(texture: &Texture2D, layout: FrameLayout, tag: Option<Tag>) -> Self {
        Self(SpriteFrameInner::new(texture, Some(layout), tag))
    }

    /// The cells of a sheet of equal frames, row by row from the top.
    pub fn grid(texture: &Texture2D, columns: u32, rows: u32) -> Vec<Self> {
        let cell = texture.size() / Vec2::new(columns as f32, rows as f32);
        let cells =
            (0..rows).flat_map(|y| (0..columns).map(move |x| Vec2::new(x as f32, y as f32)));
        cells
            .map(|at| Self::new(texture, Rect { min: at * cell, max: (at + 1.0) * cell }))
            .collect()
    }

    /// The texture that holds it.
    #[inline]
    pub fn texture(&self) -> &Texture2D {
        &self.0.texture
    }

    /// Where it is in that texture.
    #[inline]
    pub fn layout(&self) -> FrameLayout {
        self.0.layout.unwrap_or_else(|| FrameLayout::whole(&self.0.texture))
    }

    /// Whether it stands for its whole texture, whatever that one's size.
    #[inline]
    pub fn is_whole(&self) -> bool {
        self.0.layout.is_none()
    }

    #[inline]
    pub(super) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Its size before trimming.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.0.layout.as_ref().map_or_else(|| self.0.texture.size(), |layout| layout.size)
    }

    /// What its maker noted on it, such as its atlas and its name there.
    pub fn tag(&self) -> Option<&Tag> {
        self.0.tag.as_ref()
    }

    /// The quad that shows it stretched over `bounds`.
    #[inline]
    pub fn quad(&self, bounds: Rect) -> Quad {
        Picture::of(self).whole(bounds)
    }
}

impl From<&Texture2D> for SpriteFrame {
    /// The whole texture.
    fn from(texture: &Texture2D) -> Self {
        Self(SpriteFrameInner::new(texture, None, None))
    }
}

impl From<&SpriteFrame> for SpriteFrame {
    fn from(frame: &Self) -> Self {
        frame.clone()
    }
}

/// A frame as fractions of its untrimmed size, with y up: what quads are cut from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    /// The part that was stored.
    pub stored: Rect,
    /// The texture coordinates at that part's corners, as a [`Quad`] of this form holds them.
    uv: Rect,
    form: QuadForm,
}

impl Picture {
    #[inline]
    pub fn of(frame: &SpriteFrame) -> Self {
        let (picture, size) = &frame.0.picture;
        if *size == frame.texture().dimensions() { *picture } else { Self::of_resized(frame) }
    }

    #[cold]
    #[inline(never)]
    fn of_resized(frame: &SpriteFrame) -> Self {
        Self::new(frame.texture(), &frame.layout())
    }

    pub fn new(texture: &Texture2D, layout: &FrameLayout) -> Self {
        let (min, max) = (layout.rect.min / texture.size(), layout.rect.max / texture.size());
        let swapped = |v: Vec2| Vec2::new(v.y, v.x);
        let (uv, form, size) = match layout.turned {
            true => (
                Rect { min: swapped(min), max: swapped(max) },
                QuadForm::Turned,
                swapped(layout.rect.size()),
            ),
            false => {
                let uv = Rect { min: Vec2::new(min.x, max.y), max: Vec2::new(max.x, min.y) };
                (uv, QuadForm::Upright, layout.rect.size())
            }
        };
        let corner = Vec2::new(layout.offset.x, layout.size.y - layout.offset.y - size.y);
        let whole = layout.size.max(Vec2::splat(f32::MIN_POSITIVE));
        Self { stored: Rect { min: corner / whole, max: (corner + size) / whole }, uv, form }
    }

    /// All of it, stretched over `bounds`.
    #[inline]
    pub fn whole(&self, bounds: Rect) -> Quad {
        Quad { form: self.form, ..Quad::new(bounds.part(self.stored), self.uv) }
    }

    /// The fractions `part` of it, stretched over `bounds`; `None` if trimming left none of that.
    pub fn part(&self, part: Rect, bounds: Rect) -> Option<Quad> {
        let kept = part.intersection(self.stored);
        let quad =
            Quad::new(bounds.part(within(part, kept)), self.uv.part(within(self.stored, kept)));
        kept.size().cmpge(Vec2::ZERO).all().then_some(Quad { form: self.form, ..quad })
    }

    /// The texture coordinates of a point given in fractions.
    pub fn uv_at(&self, point: Vec2) -> Vec2 {
        let uv = self.uv.at(within(self.stored, Rect { min: point, max: point }).min);
        if self.form == QuadForm::Turned { Vec2::new(uv.y, uv.x) } else { uv }
    }
}

/// `inner` as fractions of `outer`; all of it along an axis where that has no length.
fn within(outer: Rect, inner: Rect) -> Rect {
    let has_length = outer.size().cmpne(Vec2::ZERO);
    let fraction =
        |point: Vec2, or| Vec2::select(has_length, (point - outer.min) / outer.size(), or);
    Rect { min: fraction(inner.min, Vec2::ZERO), max: fraction(inner.max, Vec2::ONE) }
}
