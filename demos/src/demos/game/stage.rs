//! The cameras, and the dark.

use twinpipe::prelude::*;

use super::terrain::TILE;
use crate::demos::pixel_art::{Art, INK};
pub use crate::demos::pixel_menu::HUD;

/// What the player sees, in pixels of the art.
pub const VIEW: Vec2 = vec2(320.0, 180.0);
/// The window's pixels to one of those, at first.
pub const MAGNIFICATION: f32 = 4.0;

pub const WORLD: u32 = 1;
/// Things in the world that the dark does not dim.
const GLOWING: u32 = 2;
pub const MINIMAP: u32 = 4;

/// In classic a change of layers ends a draw, so these are lifted out from between the actors.
const GLOWING_Z: f32 = 2.0;
const BLIPS_Z: f32 = 4.0;

const MIDNIGHT: Color = Color::hex(0x4c56a0);
const FIRELIGHT: Color = Color::hex(0xe0a030);
const DAWN: Color = Color::hex(0xfff0e0);

pub struct Stage {
    pub ground: NodeId,
    /// Sorted by y, so that things stand in front of each other.
    pub actors: NodeId,
    /// The whole island, a texel to a tile.
    pub minimap: Texture2D,
    bounds: Rect,
    focus: Vec2,
    /// How far the view trembles. It dies away.
    pub shake: f32,
    daylight: f32,
}

impl Stage {
    pub fn new(scene: &mut Scene, island: Vec2, focus: Vec2) -> Result<Self> {
        let [columns, rows] = (island / TILE).as_uvec2().to_array();
        let minimap = Texture2D::render_target_with(columns, rows, Sampling::NEAREST, None)?;
        scene.background = INK;
        scene.lighting = Lighting { ambient: MIDNIGHT, layers: WORLD };
        scene.cameras = vec![
            Camera { name: "world".into(), mask: WORLD | GLOWING, ..Camera::default() },
            Camera { mask: HUD, depth: 1, ..Camera::default() },
            Camera {
                mask: MINIMAP,
                target: Some(minimap.clone()),
                // The half keeps each sample in the middle of a tile's texel.
                position: Some(island / 2.0 + 0.5),
                zoom: 1.0 / TILE,
                ..Camera::default()
            },
        ];
        Ok(Self {
            ground: scene.spawn(Node::new().name("ground")),
            actors: scene.spawn(Node::new().name("actors").y_sort(true)),
            minimap,
            bounds: Rect::centered(island / 2.0, island - VIEW - TILE),
            focus,
            shake: 0.0,
            daylight: 0.0,
        })
    }

    /// Eases the view towards a place, and the sky towards an amount of daylight from 0 to 1.
    pub fn follow(&mut self, cx: &mut Context, place: Vec2, daylight: f32) -> Result {
        let eased = |per_second: f32| 1.0 - (-per_second * cx.delta).exp();
        self.focus = self.focus.lerp(place, eased(6.0)).clamp(self.bounds.min, self.bounds.max);
        self.daylight += (daylight - self.daylight) * eased(1.5);
        self.shake *= 1.0 - eased(9.0);

        let view = self.focus + Vec2::from_angle(cx.time * 70.0) * self.shake;
        cx.scene.camera_named("world")?.position =
            Some((view * MAGNIFICATION).round() / MAGNIFICATION);
        let sky = MIDNIGHT.to_vec4().lerp(DAWN.to_vec4(), self.daylight);
        cx.scene.lighting.ambient = Color::from_vec4(sky);
        Ok(())
    }
}

/// A pool of firelight, in which trees and rocks cast shadows.
pub fn firelight(radius: f32) -> Node {
    Node::with(Light2D::point(radius).color(FIRELIGHT).intensity(0.8).falloff(0.9).shadows(3.0))
}

/// A node that the dark does not dim, over all those that it does.
pub fn glowing(node: Node) -> Node {
    node.layers(GLOWING).global_z(GLOWING_Z)
}

/// A mark that only the minimap shows. Small ones lie over large ones.
pub fn blip(art: &Art, tiles: f32, color: Color) -> Node {
    art.block([tiles * TILE; 2], color).layers(MINIMAP).global_z(BLIPS_Z + 1.0 / tiles)
}
