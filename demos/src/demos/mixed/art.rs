//! The demo's pictures, computed so that it needs no files.

use twinpipe::glam::Vec4;
use twinpipe::prelude::*;

pub struct Art {
    pub ball: Texture2D,
    pub bricks: Texture2D,
    pub face: Texture2D,
    pub glow: Texture2D,
    pub panel: Texture2D,
    pub planet: Texture2D,
    pub rainbow: Texture2D,
    pub ring: Texture2D,
    pub star: Texture2D,
    pub ripple: Material,
}

/// `color` is given each texel's middle, from -1 to 1 with y up.
fn paint(side: u32, sampling: Sampling, color: impl Fn(Vec2) -> Vec4) -> Result<Texture2D> {
    let point = |x, y| (vec2(x as f32, (side - 1 - y) as f32) + 0.5) / side as f32 * 2.0 - 1.0;
    Ok(Texture2D::with(
        Image::from_fn(side, side, |x, y| Color::from_vec4(color(point(x, y))))?,
        sampling,
        None,
    ))
}

fn rgb(hex: u32) -> Vec3 {
    Color::hex(hex).to_vec4().truncate()
}

const RIPPLE: &str = "
    struct Values { time: f32 }
    @group(2) @binding(0) var<uniform> values: Values;
    @group(2) @binding(1) var colors: texture_2d<f32>;
    @group(2) @binding(5) var colors_sampler: sampler;

    fn shade(in: Fragment) -> vec4f {
        let wave = sin(length(in.local - 0.5) * 45.0 - values.time * 3.0);
        return textureSample(colors, colors_sampler, vec2f(0.62 + 0.07 * wave, 0.5)) * sample_texture(in.uv).a;
    }
";

impl Art {
    pub fn new() -> Result<Self> {
        let smooth = |side, color: &dyn Fn(Vec2) -> Vec4| paint(side, Sampling::default(), color);
        let rainbow = smooth(32, &|p| {
            (0.6 + 0.4 * (vec3(0.0, 2.1, 4.2) - 2.6 * (p.x + 1.0)).map(f32::cos)).extend(1.0)
        })?;
        let ripple = Material::new(&Shader::new(RIPPLE)?);
        ripple.set_texture("colors", &rainbow)?;
        Ok(Self {
            ball: smooth(64, &|p| Vec3::ONE.extend(32.0 * (1.0 - p.length())))?,
            glow: smooth(64, &|p| Vec3::ONE.extend((1.0 - p.length()).max(0.0).powi(2)))?,
            bricks: smooth(32, &|p| {
                let brick = (p + vec2(1.0 + f32::from(p.y > 0.0), 1.0)).rem_euclid(vec2(2.0, 1.0));
                (rgb(0x8a6f8f)
                    * if brick.min_element() < 0.12 { 0.55 } else { 0.8 + 0.2 * brick.y })
                .extend(1.0)
            })?,
            face: paint(10, Sampling::NEAREST, |p| {
                let is_eye = (p.x.abs() - 0.3).abs() < 0.1 && (0.0..0.4).contains(&p.y);
                Vec3::splat(if is_eye { 0.1 } else { 0.85 + 0.15 * p.y })
                    .extend(f32::from(p.max(vec2(-1.0, 0.0)).length() < 0.95))
            })?,
            panel: smooth(32, &|p| {
                let inside = 16.0 * (0.6 - (p.abs() - 0.4).max(Vec2::ZERO).length());
                rgb(0x7f9cf5)
                    .lerp(rgb(0x1d2547), (inside - 2.0).clamp(0.0, 1.0))
                    .extend(inside.min(0.94))
            })?,
            planet: smooth(128, &|p| {
                let bands = (p.y * 13.0 + 0.7 * (p.x * 3.0 * std::f32::consts::PI).sin()).sin();
                rgb(0xf08a4b).lerp(rgb(0xffe3a3), 0.5 + 0.5 * bands).extend(1.0)
            })?,
            ring: smooth(256, &|p| {
                rgb(0xffe9c9).extend(
                    (20.0 * (0.16 - (p.length() - 0.82).abs()))
                        .min(0.55 + 0.15 * (p.length() * 70.0).sin()),
                )
            })?,
            star: smooth(64, &|p| {
                Vec3::ONE
                    .extend(0.5 + 16.0 * (0.72 + 0.24 * (5.0 * p.to_angle()).sin() - p.length()))
            })?,
            rainbow,
            ripple,
        })
    }
}

/// A 2D mesh in a vertex format of its own.
pub fn hills() -> Result<Mesh2D> {
    const COLUMNS: u32 = 96;
    let format = VertexFormat::new([
        ("color", AttributeType::Unorm8x4),
        ("position", AttributeType::Float2),
    ])?;
    let numbers = (0..=COLUMNS).flat_map(|column| {
        let x = column as f32 * 10.0;
        let top = 170.0 + 28.0 * (x / 90.0).sin() + 14.0 * (x / 37.0).sin();
        [0.1, 0.12, 0.26, 1.0, x, 100.0, 0.22, 0.25, 0.47, 1.0, x, top]
    });
    let indices: Vec<u32> = (0..COLUMNS)
        .flat_map(|column| [0, 2, 1, 1, 2, 3].map(|corner| 2 * column + corner))
        .collect();
    Ok(Mesh2D::new(Geometry::from_numbers(&format, &numbers.collect::<Vec<_>>(), indices)?))
}
