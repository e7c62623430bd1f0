//! What a sprite draws, and where it is picked.

use glam::{BVec2, Vec2};
use twinpipe_gfx::{Paint, Primitives, Quad, Rect};

use super::cutter::Cutter;
use super::{MAX_SPRITE_TILES, Sprite, SpriteFrame, SpriteMode};
use crate::{Assembler, DrawKind, Error, Needs, Redraw, Viewing};

/// An upright texture, whole.
const WHOLE_UV: Rect = Rect { min: Vec2::Y, max: Vec2::X };

/// The least alpha that [`Sprite::pick_opaque`] counts as opaque.
const HALF_OPAQUE: u8 = 128;

impl Sprite {
    /// Its paint and its quad, if it has just one.
    #[inline(always)]
    pub(crate) fn single_quad(&self, bounds: Rect) -> Option<(Paint<'_>, Quad)> {
        let quad = match self.source.frame() {
            _ if !matches!(self.current_mode(), SpriteMode::Simple) => return None,
            Err(_) => Quad::new(self.flipped(bounds), WHOLE_UV),
            Ok(frame) if frame.polygon().is_some() => return None,
            Ok(frame) => frame.quad(self.flipped(bounds)),
        };
        Some((self.sharpened(self.simple_paint()), quad))
    }

    /// Where the corners of its picture go.
    #[inline(always)]
    fn flipped(&self, bounds: Rect) -> Rect {
        let flip = BVec2::from_array(self.flip);
        let Rect { min, max } = self.extent(bounds);
        Rect { min: Vec2::select(flip, max, min), max: Vec2::select(flip, min, max) }
    }

    #[inline]
    fn has_polygon(&self) -> bool {
        self.sprite_frame().is_some_and(|frame| frame.polygon().is_some())
    }

    /// Its frame, if filtering must be kept from reading that one's neighbours.
    fn exposed_frame(&self) -> Option<&SpriteFrame> {
        let frame = self.sprite_frame().filter(|_| self.current_mode().exposes_edges())?;
        frame.is_inside_texture().then_some(frame)
    }

    /// The texels of a mipmap mix a frame with its neighbours, which no clamp can undo.
    fn cut_out(&self) -> Option<&SpriteFrame> {
        let frame = self.exposed_frame().filter(|frame| frame.texture().sampling().mipmaps);
        frame.map(SpriteFrame::cut_out)
    }

    fn cutter(&self) -> Cutter<'_> {
        let frame = self.cut_out().or(self.sprite_frame());
        frame.map_or_else(|| Cutter::of_texture(self.texture()), Cutter::of_frame)
    }

    #[inline(always)]
    fn simple_paint(&self) -> Paint<'_> {
        let plain = Paint::new(self.texture(), self.blend);
        let Some(material) = self.current_material() else { return plain };
        let frame = self.sprite_frame().map_or(plain.frame, SpriteFrame::texels);
        Paint { material: Some(material), frame, ..plain }
    }

    fn paint(&self) -> Paint<'_> {
        let simple = self.simple_paint();
        match (self.cut_out(), self.exposed_frame()) {
            (Some(own), _) => Paint { texture: own.texture(), frame: own.texels(), ..simple },
            (None, Some(frame)) => Paint { frame: frame.texels(), is_clamped: true, ..simple },
            (None, None) => simple,
        }
    }

    /// The texture coordinates that it shows at a point of its box.
    fn uv_at(&self, bounds: Rect, point: Vec2) -> Option<Vec2> {
        let cutter = self.cutter();
        let bounds = self.flipped(bounds);
        let mut uv = None;
        let mut look = |mode: SpriteMode, bounds, point| {
            mode.cut(&cutter, bounds, &mut |primitives| uv = uv.or(primitives.uv_at(point)));
        };
        match self.current_mode() {
            // One copy stands for all, however many there are.
            SpriteMode::Tiled => {
                let in_copy = ((point - bounds.min).abs() / cutter.size).fract();
                look(SpriteMode::Simple, Rect::UNIT, in_copy);
            }
            mode => look(mode, bounds, point),
        }
        uv
    }

    fn is_opaque_at(&self, uv: Vec2) -> bool {
        let Some(frame) = self.cut_out().or(self.sprite_frame()) else {
            return self.texture().alpha_at(uv) >= HALF_OPAQUE;
        };
        // A point on the frame's very edge would read a neighbour.
        let own = frame.layout().rect.grown(-0.5);
        let size = frame.texture().size();
        frame.texture().alpha_at((uv * size).max(own.min).min(own.max) / size) >= HALF_OPAQUE
    }
}

impl Assembler for Sprite {
    #[inline]
    fn kind(&self) -> DrawKind {
        DrawKind::Quads
    }

    #[inline]
    fn natural_size(&self) -> Vec2 {
        self.source.frame().map_or_else(|texture| texture.size(), SpriteFrame::size)
    }

    /// A flip moves the box, so that the pivot stays where it is.
    #[inline(always)]
    fn extent(&self, bounds: Rect) -> Rect {
        if self.flip == [false; 2] {
            return bounds;
        }
        let Some(pivot) = self.pivot() else { return bounds };
        let shift = (2.0 * pivot - 1.0) * bounds.size();
        let shift = Vec2::select(BVec2::from_array(self.flip), shift, Vec2::ZERO);
        Rect { min: bounds.min + shift, max: bounds.max + shift }
    }

    fn covers(&self, bounds: Rect, point: Vec2) -> bool {
        let is_picked_by_box = !self.pick_opaque || !self.texture().has_pixels();
        self.reach(bounds).contains(point)
            && (is_picked_by_box
                || self.uv_at(bounds, point).is_some_and(|uv| self.is_opaque_at(uv)))
    }

    #[inline]
    fn reach(&self, bounds: Rect) -> Rect {
        let Rect { min, max } = self.extent(bounds);
        Rect::around([min, max])
    }

    #[inline]
    fn pivot(&self) -> Option<Vec2> {
        self.sprite_frame()?.pivot()
    }

    #[inline]
    fn quad_count(&self, bounds: Rect) -> usize {
        match self.has_polygon() && self.cutter().triangle_count() > 0 {
            true => self.current_mode().polygon_quad_count(&self.cutter(), self.flipped(bounds)),
            false => self.current_mode().quad_count(self.natural_size(), self.flipped(bounds)),
        }
    }

    fn assemble(&self, bounds: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let paint = self.sharpened(self.paint());
        let mut emit = |primitives: Primitives| emit(paint, primitives);
        self.current_mode().cut(&self.cutter(), self.flipped(bounds), &mut emit);
    }

    #[inline]
    fn is_culled_in_classic(&self) -> bool {
        true
    }

    fn each_paint(&self, _: Rect, emit: &mut dyn FnMut(Paint)) {
        emit(self.paint());
    }

    #[inline]
    fn needs(&self) -> Needs {
        let mut needs = Needs::of(Paint {
            material: self.current_material(),
            ..Paint::new(self.texture(), self.blend)
        });
        needs.set(Needs::DENSITY, self.texture().is_vector());
        let may_be_many_quads = self.current_mode() == SpriteMode::Tiled || self.has_polygon();
        if may_be_many_quads { needs | Needs::CHECK } else { needs }
    }

    fn follow(&mut self, viewing: &Viewing, bounds: Rect) -> Result<Redraw, Error> {
        Ok(self.sharpen(viewing.density, bounds))
    }

    fn check(&self, bounds: Rect) -> Result<(), Error> {
        match self.current_mode().quad_count(self.natural_size(), self.flipped(bounds)) {
            0..=MAX_SPRITE_TILES => Ok(()),
            found => Err(Error::Limit {
                what: "tiles of a sprite",
                found: found as u64,
                limit: MAX_SPRITE_TILES as u64,
            }),
        }
    }
}
