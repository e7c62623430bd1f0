//! A ribbon behind a node.

use std::collections::VecDeque;
use std::sync::LazyLock;

use glam::{Affine2, Mat4, Vec2, Vec3, Vec4};
use smallvec::SmallVec;
use twinpipe_core::pipeline::transform_bounds;
use twinpipe_core::{
    Assembler, Error, HasSettings, Needs, Outline, Redraw, SpriteFrame, UserDrawable,
};
use twinpipe_gfx::{
    Blend, Color, Image, Paint, Primitives, Rect, Texture2D, Tint, Triangles, Vertex, flattened,
};

/// The most places that a trail remembers. A longer one spreads them further apart in time.
const MAX_POINTS: usize = 128;
/// A display that is faster than 60 frames a second adds no more of them.
const SHORTEST_INTERVAL: f32 = 1.0 / 66.0;

/// A ribbon through the places where its node has lately been. It stays in the world as the node
/// moves, turns or is scaled, and batches with sprites.
#[derive(Clone, Debug)]
pub struct Trail {
    settings: TrailSettings,
    /// From the newest. The oldest may be past its time, and the ribbon then ends on the way there.
    points: VecDeque<Point>,
    /// Where the last advance found the node. It becomes a point only when the next one comes, since
    /// a frame between fixed steps shows the node short of it.
    last: Option<Vec2>,
    /// Takes its node's coordinates to the world's, as the next frame shows it.
    placement: Affine2,
    /// The seconds since the node last moved.
    rested: f32,
    /// Until then, a pin has not put its node in place.
    has_been_shown: bool,
}

#[derive(Clone, Copy, Debug)]
struct Point {
    position: Vec2,
    /// A unit vector across the ribbon.
    across: Vec2,
    age: f32,
}

/// How a [`Trail`] looks. Each has a builder method on the trail.
#[derive(Clone, Debug, PartialEq)]
pub struct TrailSettings {
    /// How long each part of it lasts.
    pub seconds: f32,
    /// At the node, in the world's units.
    pub width: f32,
    /// At its far end.
    pub end_width: f32,
    /// At the node. The node's tint multiplies it.
    pub color: Color,
    /// At its far end; `None` fades `color` out.
    pub end_color: Option<Color>,
    /// Stretched along it, with its right edge at the node; `None` is white, with soft sides.
    pub picture: Option<SpriteFrame>,
    /// How it covers what is under it.
    pub blend: Blend,
}

macro_rules! builders {
    ($($field:ident: $given:ty => $stored:expr,)*) => {$(
        #[doc = concat!("Sets [`TrailSettings::", stringify!($field), "`].")]
        #[must_use]
        pub fn $field(mut self, $field: $given) -> Self {
            self.settings.$field = $stored;
            self
        }
    )*};
}

impl Trail {
    /// One that lasts some seconds, and tapers from this width to nothing as it fades.
    pub fn new(seconds: f32, width: f32) -> Self {
        Self::with(TrailSettings {
            seconds,
            width,
            end_width: 0.0,
            color: Color::WHITE,
            end_color: None,
            picture: None,
            blend: Blend::Alpha,
        })
    }

    /// One with these settings.
    pub fn with(settings: TrailSettings) -> Self {
        let placement = Affine2::IDENTITY;
        let points = VecDeque::new();
        Self { settings, points, last: None, placement, rested: 0.0, has_been_shown: false }
    }

    builders! {
        end_width: f32 => end_width,
        color: Color => color,
        end_color: Color => Some(end_color),
        picture: impl Into<SpriteFrame> => Some(picture.into()),
        blend: Blend => blend,
    }

    /// Forgets where its node has been, so that a leap leaves no streak.
    pub fn clear(&mut self) {
        self.points.clear();
        self.last = None;
    }

    /// Whether nothing of it is left to see.
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    fn frame(&self) -> &SpriteFrame {
        self.settings.picture.as_ref().unwrap_or_else(|| &SOFT_BAND).as_rectangle()
    }

    fn paint(&self) -> Paint<'_> {
        Paint::new(self.frame().texture(), self.settings.blend)
    }

    fn place(&mut self, world: &Mat4) -> Redraw {
        let placement = Some(flattened(world)).filter(Affine2::is_finite).unwrap_or(self.placement);
        let has_moved = std::mem::replace(&mut self.placement, placement) != placement;
        Redraw::all_if(has_moved && !self.is_empty())
    }

    /// The direction across the ribbon, on the way from its newest point to some place.
    fn across_to(&self, place: Vec2, from: Vec2) -> Vec2 {
        let before = self.points.front().map_or(Vec2::ZERO, |point| point.across);
        let across = (place - from).perp().normalize_or(before);
        // Where the node turns right back, the ribbon must not twist.
        if across.dot(before) < 0.0 { -across } else { across }
    }

    fn remember(&mut self, position: Vec2, next: Vec2) {
        let interval = SHORTEST_INTERVAL.max(self.settings.seconds / (MAX_POINTS - 2) as f32);
        let newest = self.points.front();
        if newest.map_or(position != next, |newest| newest.age >= interval) {
            let across = self.across_to(next, newest.map_or(position, |point| point.position));
            self.points.truncate(MAX_POINTS - 1);
            self.points.push_front(Point { position, across, age: 0.0 });
        }
    }

    fn grow_older(&mut self, seconds: f32) {
        self.points.iter_mut().for_each(|point| point.age += seconds);
        let alive = self.points.partition_point(|point| point.age < self.settings.seconds);
        self.points.truncate(if self.rested < self.settings.seconds { alive + 1 } else { 0 });
    }

    /// Gives the node's place, and then each point, with the last one moved to where its time is up.
    #[inline]
    fn each_point(&self, mut visit: impl FnMut(Point)) {
        let Some(newest) = self.points.front() else { return };
        let (position, seconds) = (self.placement.translation, self.settings.seconds);
        let mut point =
            Point { position, across: self.across_to(position, newest.position), age: 0.0 };
        let mut older = self.points.iter();
        loop {
            visit(point);
            let Some(&next) = older.next().filter(|_| point.age < seconds) else { return };
            point = if next.age < seconds {
                next
            } else {
                let share = (seconds - point.age) / (next.age - point.age);
                Point { position: point.position.lerp(next.position, share), age: seconds, ..next }
            };
        }
    }
}

/// Adding 2²³ leaves the nearest whole number in a float's lowest bits, in all four at once.
#[inline]
fn rounded(channels: Vec4) -> [u8; 4] {
    (channels + 8_388_608.0).to_array().map(|channel| channel.to_bits() as u8)
}

/// White, and fading out towards its top and its bottom.
static SOFT_BAND: LazyLock<SpriteFrame> = LazyLock::new(|| {
    const ALPHAS: [u8; 8] = [0, 190, 255, 255, 255, 255, 190, 0];
    let image = Image::from_fn(1, 8, |_, y| Color::WHITE.with_alpha(ALPHAS[y as usize]));
    SpriteFrame::from(&Texture2D::new(image.expect("its size is within the limit")))
});

/// The two between each rung of a ribbon and the next.
static TRIANGLES: LazyLock<[[[u32; 3]; 2]; MAX_POINTS]> = LazyLock::new(|| {
    std::array::from_fn(|rung| [[0, 1, 2], [1, 2, 3]].map(|it| it.map(|at| 2 * rung as u32 + at)))
});

impl UserDrawable for Trail {
    const NAME: &'static str = "a trail";
}

impl HasSettings for Trail {
    type Settings = TrailSettings;

    fn settings(&self) -> &TrailSettings {
        &self.settings
    }

    fn edit_settings(&mut self, change: impl FnOnce(&mut TrailSettings)) -> Result<(), Error> {
        let mut settings = self.settings.clone();
        change(&mut settings);
        settings.check()?;
        self.settings = settings;
        Ok(())
    }
}

impl TrailSettings {
    fn check(&self) -> Result<(), Error> {
        let Self { seconds, width, end_width, .. } = *self;
        let why = if !(seconds.is_finite() && seconds > 0.0) {
            format!("its seconds must be finite and above 0, but are {seconds}")
        } else if ![width, end_width].iter().all(|width| (0.0..=f32::MAX).contains(width)) {
            format!("its widths must be finite and not negative, but are {width} and {end_width}")
        } else {
            return Ok(());
        };
        Err(Error::Invalid { what: "trail", why })
    }
}

impl Assembler for Trail {
    fn extent(&self, _: Rect) -> Rect {
        if self.is_empty() {
            return Rect::NOTHING;
        }
        let places = self.points.iter().map(|point| point.position);
        let middle = Rect::around(places.chain([self.placement.translation]));
        let half_width = self.settings.width.max(self.settings.end_width) / 2.0;
        transform_bounds(middle.grown(half_width), &self.placement.inverse())
    }

    fn reach(&self, bounds: Rect) -> Rect {
        self.extent(bounds)
    }

    fn culling_box(&self) -> Option<[Vec3; 2]> {
        Some(self.extent(Rect::NOTHING).flat_box())
    }

    fn hit_box(&self, _: Rect) -> Rect {
        Rect::NOTHING
    }

    fn covers(&self, _: Rect, _: Vec2) -> bool {
        false
    }

    fn each_outline(&self, _: Rect, _: Rect, _: &mut dyn FnMut(Outline)) {}

    fn quad_count(&self, _: Rect) -> usize {
        2 * self.points.len()
    }

    fn assemble(&self, _: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        let into_node = self.placement.inverse();
        if self.is_empty() || !into_node.is_finite() {
            return;
        }
        let TrailSettings { seconds, width, end_width, color, end_color, .. } = self.settings;
        let [far_bottom, near_bottom, far_top, near_top] =
            self.frame().quad(Rect::UNIT).corner_uvs();
        let first = color.tint(1.0).to_vec4() * 255.0;
        let last = end_color.map_or(Vec4::ZERO, |color| color.tint(1.0).to_vec4() * 255.0);
        let mut rungs = SmallVec::<[[Vertex; 2]; 32]>::with_capacity(self.points.len() + 1);
        self.each_point(|Point { position, across, age }| {
            let share = age / seconds;
            let middle = into_node.transform_point2(position);
            let side =
                into_node.transform_vector2(across * (width + (end_width - width) * share) / 2.0);
            let tint = Tint(rounded(first.lerp(last, share)));
            rungs.push([
                Vertex { position: middle + side, uv: near_top.lerp(far_top, share), tint },
                Vertex { position: middle - side, uv: near_bottom.lerp(far_bottom, share), tint },
            ]);
        });
        let indices = TRIANGLES[..rungs.len() - 1].as_flattened();
        let triangles = Triangles { vertices: rungs.as_flattened(), indices };
        emit(self.paint(), Primitives::Triangles(triangles));
    }

    fn needs(&self) -> Needs {
        Needs::TIME | Needs::CULLING | Needs::CHECK | Needs::of(self.paint())
    }

    fn check(&self, _: Rect) -> Result<(), Error> {
        self.settings.check()
    }

    fn advance(&mut self, seconds: f32, world: &Mat4) -> Redraw {
        let was_shown = !self.is_empty();
        let moved = self.place(world);
        if seconds <= 0.0 && self.last.is_some() {
            return moved;
        }
        let now = self.placement.translation;
        let last = self.last.replace(now).unwrap_or(now);
        self.rested = if last == now { self.rested + seconds } else { 0.0 };
        self.remember(last, now);
        self.grow_older(seconds);
        Redraw::all_if(was_shown || !self.is_empty())
    }

    fn start_from(&mut self, world: &Mat4) {
        self.last.get_or_insert(flattened(world).translation);
    }

    fn pinned_at(&mut self, world: &Mat4) {
        let place = flattened(world).translation;
        let Some(last) = self.last.filter(|_| !self.has_been_shown && place.is_finite()) else {
            return;
        };
        self.points.iter_mut().for_each(|point| point.position += place - last);
        self.last = Some(place);
    }

    fn moved_to(&mut self, world: &Mat4) -> Redraw {
        self.has_been_shown = true;
        self.place(world)
    }
}
