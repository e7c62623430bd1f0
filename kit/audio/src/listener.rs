//! How a point of the world is heard, by where the cameras show it.

use glam::Vec2;
use twinpipe_core::Scene;

/// The pan at a view's edge. A sound in one ear alone is tiring on headphones.
const EDGE_PAN: f32 = 0.75;

/// A view less than this share of the largest is an inset, such as a map, and does not listen.
const INSET_SHARE: f32 = 0.4;

/// What a place does to a sound.
#[derive(Clone, Copy)]
pub(crate) struct Placing {
    pub gain: f32,
    pub pan: f32,
}

impl Placing {
    pub const MIDDLE: Self = Self { gain: 1.0, pan: 0.0 };
}

/// What a camera shows of the world.
struct View {
    mask: u32,
    /// Its share of the screen.
    area: f32,
    middle: Vec2,
    size: Vec2,
    /// The way in the world that is to the right on the screen.
    right: Vec2,
}

impl View {
    fn new(scene: &Scene, index: usize) -> Option<Self> {
        let camera = &scene.cameras[index];
        let shown = scene.visible_rect(index).filter(|_| camera.target.is_none())?;
        Some(Self {
            mask: camera.mask,
            area: camera.viewport.size().element_product(),
            middle: shown.center(),
            size: shown.size(),
            right: Vec2::from_angle(camera.rotation.to_radians()),
        })
    }

    /// `None` for a point that is not finite, or a view that reaches the horizon.
    fn place(&self, point: Vec2) -> Option<Placing> {
        let offset = point - self.middle;
        let half = self.size / 2.0;
        let across = offset.dot(self.right) / half.dot(self.right.abs());
        let outside = (offset.abs() - half).max(Vec2::ZERO).length() / self.size.max_element();
        across.is_finite().then(|| Placing {
            gain: (1.0 - outside).max(0.0).powi(2),
            pan: across.clamp(-1.0, 1.0) * EDGE_PAN,
        })
    }
}

/// A scene's cameras in one update. They are looked at only if a sound has a place.
pub(crate) struct Listener<'a> {
    scene: &'a Scene,
    views: Option<Vec<View>>,
}

impl<'a> Listener<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, views: None }
    }

    /// By the nearest of the views that draw these layers.
    pub fn place(&mut self, point: Vec2, layers: u32) -> Placing {
        let scene = self.scene;
        let views = self.views.get_or_insert_with(|| {
            (0..scene.cameras.len()).filter_map(|index| View::new(scene, index)).collect()
        });
        let seeing = views.iter().filter(|view| view.mask & layers != 0);
        let largest = seeing.clone().map(|view| view.area).fold(0.0, f32::max);
        seeing
            .filter(|view| view.area >= largest * INSET_SHARE)
            .filter_map(|view| view.place(point))
            .reduce(|best, next| if next.gain > best.gain { next } else { best })
            .unwrap_or(Placing::MIDDLE)
    }
}
