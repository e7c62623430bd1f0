//! What the workloads show, in terms that any engine can draw: seeded, and in painter's order.

pub mod horde;
pub mod horde_art;
pub mod horde_atlas;
pub mod rigs;

use fastrand::Rng;
use twinpipe::glam::{Vec2, vec2};
use twinpipe::{Color, Image};

/// The size of the view in pixels. Its origin is at the bottom left.
pub const VIEW: Vec2 = vec2(1280.0, 720.0);
/// The side of a sprite in pixels.
pub const SPRITE: u32 = 8;
/// The seconds that pass in a frame.
pub const TICK: f32 = 1.0 / 60.0;
/// How far the root of `tree` turns in a frame, in degrees.
pub const TURN: f32 = 0.37;

/// The generator of every workload's choices.
pub fn random() -> Rng {
    Rng::with_seed(0x7717_9193)
}

/// One of eight pictures of a ball with a glint.
///
/// Its colour is flat wherever its alpha changes, so an engine that filters straight alpha draws
/// the same as one that filters premultiplied.
pub fn picture(index: usize) -> Image {
    const HUES: [u32; 8] =
        [0xffb347, 0x4fc3f7, 0xef5350, 0x81c784, 0xba68c8, 0xfff176, 0x4db6ac, 0xf48fb1];
    let hue = Color::hex(HUES[index % HUES.len()]).to_vec4().truncate();
    let ball = |x, y| {
        let from_middle = vec2(x as f32, y as f32).distance(Vec2::splat(3.5));
        let glints = matches!((x, y), (2, 3) | (3, 2) | (3, 3));
        let color = if glints { hue * 0.3 + 0.7 } else { hue * 0.85 };
        Color::from_vec4(color.extend(3.9 - from_middle))
    };
    Image::from_fn(SPRITE, SPRITE, ball).expect("the size is in range")
}

/// The tint of the sprite with this index. Any 216 in a row differ, so that a picture shows which
/// sprite is on top.
pub fn tint(index: usize) -> Color {
    let shade = index * 77 % 216;
    let level = |digit: usize| 255 - 40 * (digit % 6) as u8;
    Color::rgb(level(shade), level(shade / 6), level(shade / 36))
}

/// A sprite that bounces round the view.
#[derive(Clone, Copy, Debug)]
pub struct Bunny {
    /// Its middle.
    pub position: Vec2,
    /// How far it moves in a frame.
    pub velocity: Vec2,
}

impl Bunny {
    /// Somewhere in the view.
    pub fn new(random: &mut Rng) -> Self {
        let mut fractions = || vec2(random.f32(), random.f32());
        Self { position: fractions() * VIEW, velocity: fractions() * 6.0 - 3.0 }
    }

    /// As many as a workload starts with.
    pub fn swarm(count: usize) -> Vec<Self> {
        let mut random = random();
        (0..count).map(|_| Self::new(&mut random)).collect()
    }

    /// Moves it by one frame, and returns where it is.
    #[inline]
    pub fn step(&mut self) -> Vec2 {
        self.position += self.velocity;
        let is_outside = self.position.cmplt(Vec2::ZERO) | self.position.cmpgt(VIEW);
        self.velocity = Vec2::select(is_outside, -self.velocity, self.velocity);
        self.position
    }
}

/// Chooses the 1% of `count` sprites that `sparse` moves and `churn` replaces in one frame.
pub fn one_percent(random: &mut Rng, count: usize) -> Vec<usize> {
    (0..count.div_ceil(100)).map(|_| random.usize(..count)).collect()
}

/// A sprite of `tree`.
#[derive(Clone, Copy, Debug)]
pub struct Twig {
    /// The index of its parent; the root's is its own.
    pub parent: usize,
    /// Its place in its parent, or the root's in the view.
    pub offset: Vec2,
}

/// A full 4-ary tree that stays inside the view however it turns: depth first, the root first.
pub fn tree(count: usize) -> Vec<Twig> {
    let mut random = random();
    let mut twigs = Vec::with_capacity(count);
    // Each entry is a node's index in breadth-first order, its parent's in ours, and its reach.
    let mut pending = Vec::from_iter((count > 0).then_some((0, 0, 0.0)));
    while let Some((rank, parent, reach)) = pending.pop() {
        let angle = (rank as f32 + random.f32() * 0.6) * std::f32::consts::FRAC_PI_2;
        let offset = if rank == 0 { VIEW / 2.0 } else { Vec2::from_angle(angle) * reach };
        let children = (4 * rank + 1..(4 * rank + 5).min(count)).rev();
        pending.extend(
            children
                .map(|child| (child, twigs.len(), if rank == 0 { 155.0 } else { reach * 0.55 })),
        );
        twigs.push(Twig { parent, offset });
    }
    twigs
}

/// The places of `count` sprites in rows, over a world fifty times the view's area.
pub fn rows(count: usize) -> impl Iterator<Item = Vec2> {
    let spacing = (50.0 * VIEW.element_product() / count.max(1) as f32).sqrt();
    let columns = ((VIEW.x * 50f32.sqrt() / spacing).round() as usize).max(1);
    (0..count).map(move |index| {
        (vec2((index % columns) as f32, (index / columns) as f32) + 0.5) * spacing
    })
}

/// Where the camera of `world` looks in a frame. Its view stays inside the world.
pub fn pan(frame: u32) -> Vec2 {
    VIEW * (3.5 + 2.5 * Vec2::from_angle(frame as f32 * 0.003))
}
