//! Draws a camera's 2D lights into its light map.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Affine2, DMat4, Mat2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::light_map::LightMap;
use super::pictures::{QuadDraw, pixel_from_clip};
use super::view::Stage;
use crate::shaders::{PictureOp, PictureQuad, PictureSource};
use crate::{BreakReason, Canvas, Cause, Color, Error, OwnerIndex, Rect, Texture2D, lift};

/// How many directions a light's shadows are found in.
pub const SHADOW_DIRECTIONS: usize = 1024;
/// Light changes slowly from pixel to pixel, so a larger view's map has a fraction of its pixels.
const LONGEST_PANEL: u32 = 960;
const PANELS: u32 = 3;

/// The 2D lights of one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Lights {
    /// What falls everywhere.
    pub ambient: Color,
    /// Those that some camera may show.
    pub placed: Vec<PlacedLight>,
    /// For each light with shadows and each direction of its [`Sector`], how far it gets. The highest
    /// number is the sector's radius.
    pub shadows: Vec<[u16; SHADOW_DIRECTIONS]>,
}

/// One of [`Lights`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLight {
    /// Whose it is.
    pub owner: OwnerIndex,
    /// The cameras that show it, as a mask.
    pub layers: u32,
    /// Takes the disc with a radius of 1 to the world. Its other lengths are in those coordinates.
    pub world: Affine2,
    /// What it adds at its middle.
    pub color: Vec3,
    /// The power with which it fades towards its rim.
    pub falloff: f32,
    /// How far it is above what it lights.
    pub height: f32,
    /// The angles from its x axis, in radians, at which it begins to fade and has faded.
    pub cone: [f32; 2],
    /// Its shadows, if it has any.
    pub shadow: Option<PlacedShadow>,
}

/// The shadows of a [`PlacedLight`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedShadow {
    /// Its index among [`Lights::shadows`].
    pub row: usize,
    /// The radius of the light's source.
    pub softness: f32,
    /// The distance to the nearest occluder.
    pub nearest: f32,
    /// Where they have been found.
    pub sector: Sector,
}

/// A part of a light's disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sector {
    /// The angle of its middle from the light's x axis, in radians.
    pub middle: f32,
    /// The angle that it spans.
    pub span: f32,
    /// How far out it goes.
    pub radius: f32,
}

/// A light map that is still to be drawn. That waits for the camera's other draws, which say
/// whether any needs the light's direction.
pub(super) struct PendingLights {
    lights: Arc<Lights>,
    layers: u32,
    page: Texture2D,
    panel: Vec2,
    clip_from_world: DMat4,
    pub needs_directions: bool,
}

/// The shadows on the GPU, and the lights that they are of.
pub(super) struct ShadowMap {
    texture: Texture2D,
    lights: Arc<Lights>,
}

impl Canvas<'_> {
    /// Gives the current view a light map, if its camera has lights.
    pub(super) fn begin_lights(&mut self) -> Result<(), Error> {
        let view = self.current();
        let Some(lights) = view.setup.lights.clone() else { return Ok(()) };
        let area = view.setup.pixels().moved(view.screen_offset);
        let layers = view.setup.layers;
        let clip_from_world = view.setup.clip_from_world;
        let longest = LONGEST_PANEL.min(self.uploads.device.max_texture_side() / PANELS) as f32;
        let panel = (area.size() / (area.size().max_element() / longest).ceil()).ceil();
        let size = (panel * Vec2::new(1.0, PANELS as f32)).as_uvec2();
        let page = self.storage.pictures.pool.lend(size)?;
        let texture = self.uploads.texture(&page)?;
        self.current_mut().light_map =
            Some(LightMap { texture, area, panel, ambient: lights.ambient });
        self.push_flat_uniform();
        self.lights = Some(PendingLights {
            lights,
            layers,
            page,
            panel,
            clip_from_world,
            needs_directions: false,
        });
        Ok(())
    }

    /// Records the camera's lights, as one draw.
    pub(super) fn end_lights(&mut self) -> Result<(), Error> {
        let Some(pending) = self.lights.take() else { return Ok(()) };
        let PendingLights { lights, layers, page, panel, .. } = &pending;
        let panels = if pending.needs_directions { PANELS } else { 1 };
        self.add_pass(None, "lights", *panel * Vec2::new(1.0, panels as f32));
        let view = self.add_page_view(page, self.turn(Stage::Lights, 0))?;
        let shadows = self.shadow_map(lights)?;
        let textures = [&shadows];
        for light in lights.placed.iter().filter(|light| light.layers & layers != 0) {
            let cause = Cause { owner: light.owner, reason: BreakReason::Effect };
            let draw =
                QuadDraw { cause: Some(cause), ..QuadDraw::new(PictureOp::Light, &textures) };
            for index in 0..panels {
                self.in_view(view, |canvas| canvas.add_quad(&draw, pending.quad(light, index)))?;
            }
        }
        Ok(())
    }

    fn shadow_map(&mut self, lights: &Arc<Lights>) -> Result<Texture2D, Error> {
        let rows = lights.shadows.len() as u32;
        if rows == 0 {
            self.storage.shadow_map = None;
            return Ok(Texture2D::white().clone());
        }
        let size = [SHADOW_DIRECTIONS as u32, rows.next_power_of_two()];
        let texture = match self.storage.shadow_map.take() {
            Some(kept) if Arc::ptr_eq(&kept.lights, lights) => {
                return Ok(self.storage.shadow_map.insert(kept).texture.clone());
            }
            Some(kept) if kept.texture.dimensions() == size => kept.texture,
            _ => Texture2D::render_target(size[0], size[1])?,
        };
        let bound = self.uploads.texture(&texture)?;
        self.uploads.write_texture(
            bound.view.texture(),
            0,
            [0, 0, size[0], rows],
            |row, bytes| {
                for (texel, distance) in bytes.chunks_mut(4).zip(lights.shadows[row as usize]) {
                    texel[..2].copy_from_slice(&distance.to_le_bytes());
                }
            },
        )?;
        self.storage.shadow_map =
            Some(ShadowMap { texture: texture.clone(), lights: lights.clone() });
        Ok(texture)
    }
}

impl PendingLights {
    /// All that the light on a picture at this place depends on.
    pub fn version(&self, place: Vec2) -> (Arc<Lights>, DMat4, Vec2) {
        (self.lights.clone(), self.clip_from_world, place)
    }

    /// As `LightQuad` in `light.wgsl` reads it.
    fn quad(&self, light: &PlacedLight, panel: u32) -> PictureQuad {
        let area =
            Rect { min: Vec2::ZERO, max: self.panel }.moved(Vec2::Y * self.panel * panel as f32);
        let placed = (pixel_from_clip(area) * self.clip_from_world * lift(&light.world).as_dmat4())
            .as_mat4();
        let [x_axis, y_axis, center] =
            [placed.x_axis, placed.y_axis, placed.w_axis].map(|column| column.xyw().extend(0.0));
        let on_screen =
            Mat2::from_cols(x_axis.xy().normalize_or_zero(), y_axis.xy().normalize_or_zero());
        // A direction may be negative, so its panel holds the mean of that and the light itself.
        let weights = match panel.checked_sub(1) {
            None => Vec3::Z,
            Some(axis) => on_screen.row(axis as usize).extend(1.0) / 2.0,
        };
        let [fading, faded] = if light.cone[1] < PI { light.cone } else { [2.0 * PI, 3.0 * PI] };
        let [shadow, sector] = light.shadow.map_or([Vec3::NEG_X; 2], |shadow| {
            let Sector { middle, span, radius } = shadow.sector;
            [
                Vec3::new(shadow.row as f32, shadow.softness, shadow.nearest),
                Vec3::new(middle, span, radius),
            ]
        });
        let pair = |first: Vec4, second: Vec4| PictureSource {
            texel_from_pixel: first,
            bounds: bytemuck::cast(second),
        };
        PictureQuad {
            area,
            sources: [pair(x_axis, y_axis), pair(center, weights.extend(0.0))],
            numbers: [
                // Half, so that the map holds up to twice full light.
                (light.color / 2.0).extend(0.0),
                Vec4::new(light.falloff, light.height, fading.min(faded - 1e-3), faded),
                shadow.extend(0.0),
                sector.extend(0.0),
                Vec4::ZERO,
            ],
            ..PictureQuad::default()
        }
    }
}
