use std::sync::{Arc, OnceLock};

use glam::{UVec2, Vec2};
use twinpipe_gfx::{FramePolygon, Quad, QuadForm, Rect, Tag, Texture2D};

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
    polygon: Option<Box<FramePolygon>>,
    cut_out: OnceLock<Option<SpriteFrame>>,
}

impl PartialEq for SpriteFrameInner {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (&self.layout, &self.texture, &self.tag) == (&other.layout, &other.texture, &other.tag)
            && self.polygon == other.polygon
    }
}

impl SpriteFrameInner {
    fn new(texture: &Texture2D, layout: Option<FrameLayout>, tag: Option<Tag>) -> Self {
        let size = texture.dimensions();
        Self {
            texture: texture.clone(),
            layout,
            picture: (Picture::new(UVec2::from(size).as_vec2(), layout.as_ref()), size),
            tag,
            polygon: None,
            cut_out: OnceLock::new(),
        }
    }
}

/// Where a frame is in its texture, and what packing did to it. All in pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameLayout {
    /// The texels that hold it, as they lie in the texture.
    pub rect: Rect,
    /// Whether it is stored a quarter turn clockwise, so that `rect` is on its side.
    pub turned: bool,
    /// Whether it is stored a half turn further. With `turned`, that is a quarter turn the other way.
    pub upside_down: bool,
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
            upside_down: false,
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
        Self(Arc::new(SpriteFrameInner::new(texture, Some(layout), tag)))
    }

    /// The same frame, showing only a polygon of its rectangle, or with `None` all of it.
    #[must_use]
    pub fn with_polygon(self, polygon: Option<FramePolygon>) -> Self {
        if self.polygon() == polygon.as_ref() {
            return self;
        }
        let plain = SpriteFrameInner::new(self.texture(), Some(self.layout()), self.0.tag.clone());
        Self(Arc::new(SpriteFrameInner { polygon: polygon.map(Box::new), ..plain }))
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

    /// The part of its rectangle that it shows, if not all.
    #[inline]
    pub fn polygon(&self) -> Option<&FramePolygon> {
        self.0.polygon.as_deref()
    }

    /// The anchor that it gives a node.
    #[inline]
    pub(crate) fn pivot(&self) -> Option<Vec2> {
        self.0.layout.as_ref()?.pivot
    }

    /// The same picture with no polygon, for what can draw only a [`quad`](Self::quad). A frame
    /// that has one is cut out into a texture of its own.
    #[inline]
    pub fn as_rectangle(&self) -> &Self {
        if self.polygon().is_some() { self.cut_out() } else { self }
    }

    /// The same picture on a texture with no neighbours; itself, if only the GPU has its pixels.
    pub(super) fn cut_out(&self) -> &Self {
        let cut = || {
            let layout = self.0.layout?;
            let low = layout.rect.min.floor().max(Vec2::ZERO);
            let high = layout.rect.max.ceil().min(self.texture().size());
            let region = [low.x, low.y, high.x, high.y].map(|side| side as u32);
            let texture = self.texture().cut_out(region, self.polygon())?;
            let rect = Rect { min: layout.rect.min - low, max: layout.rect.max - low };
            Some(Self::with(&texture, FrameLayout { rect, ..layout }, None))
        };
        self.0.cut_out.get_or_init(cut).as_ref().unwrap_or(self)
    }

    /// Whether it keeps to its texture, but for the one pixel by which packers overshoot.
    pub(super) fn is_inside_texture(&self) -> bool {
        FrameLayout::whole(self.texture()).rect.grown(1.0).encloses(self.layout().rect)
    }

    /// As [`Paint::frame`](twinpipe_gfx::Paint::frame).
    pub(super) fn texels(&self) -> [u16; 4] {
        let FrameLayout { rect: Rect { min, max }, turned, upside_down, .. } = self.layout();
        let (left, right) = if turned { (max.x, min.x) } else { (min.x, max.x) };
        let (top, bottom) = if upside_down { (max.y, min.y) } else { (min.y, max.y) };
        [left, top, right, bottom].map(|texel| texel.round() as u16)
    }

    /// The quad that shows its rectangle stretched over `bounds`.
    #[inline]
    pub fn quad(&self, bounds: Rect) -> Quad {
        Picture::of(self).whole(bounds)
    }
}

impl From<&Texture2D> for SpriteFrame {
    /// The whole texture.
    fn from(texture: &Texture2D) -> Self {
        Self(Arc::new(SpriteFrameInner::new(texture, None, None)))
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
        Self::new(frame.texture().size(), frame.0.layout.as_ref())
    }

    /// With no layout, it is the whole texture.
    pub fn new(texture_size: Vec2, layout: Option<&FrameLayout>) -> Self {
        let all = FrameLayout::new(Rect { min: Vec2::ZERO, max: texture_size });
        let layout = layout.unwrap_or(&all);
        let min = layout.rect.min / texture_size;
        let max = layout.rect.max / texture_size;
        let (min, max) = if layout.upside_down { (max, min) } else { (min, max) };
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
}

/// `inner` as fractions of `outer`; all of it along an axis where that has no length.
fn within(outer: Rect, inner: Rect) -> Rect {
    let has_length = outer.size().cmpne(Vec2::ZERO);
    let fraction =
        |point: Vec2, or| Vec2::select(has_length, (point - outer.min) / outer.size(), or);
    Rect { min: fraction(inner.min, Vec2::ZERO), max: fraction(inner.max, Vec2::ONE) }
}
