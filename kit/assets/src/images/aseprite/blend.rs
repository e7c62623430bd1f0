//! Aseprite's blend modes: the W3C's sixteen, and addition, subtraction and division.

use glam::{Vec3, Vec4};

/// Lays one colour over another. Both have straight alpha, and `opacity` is from 0 to 1.
#[inline]
pub fn over(below: [u8; 4], above: [u8; 4], opacity: f32, mode: u16) -> [u8; 4] {
    match (above[3], mode) {
        (0, _) => below,
        (255, 0) if opacity == 1.0 => above,
        _ => composited(below, above, opacity, mode),
    }
}

fn composited(below: [u8; 4], above: [u8; 4], opacity: f32, mode: u16) -> [u8; 4] {
    let [below, above] = [below, above].map(|color| Vec4::from(color.map(f32::from)) / 255.0);
    let mixed = above.truncate().lerp(blended(below.truncate(), above.truncate(), mode), below.w);
    let cover = above.w * opacity;
    let alpha = cover + below.w * (1.0 - cover);
    let color = below.truncate().lerp(mixed, cover / alpha.max(f32::MIN_POSITIVE));
    (color.extend(alpha) * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}

/// The modes are numbered as in the file.
fn blended(below: Vec3, above: Vec3, mode: u16) -> Vec3 {
    let each = |blend: fn(f32, f32) -> f32| {
        Vec3::from(std::array::from_fn(|channel| blend(below[channel], above[channel])))
    };
    match mode {
        1 => below * above,
        2 => below + above - below * above,
        3 => each(|below, above| hard_light(above, below)),
        4 => below.min(above),
        5 => below.max(above),
        6 => each(|below, above| share(below, 1.0 - above)),
        7 => each(|below, above| 1.0 - share(1.0 - below, above)),
        8 => each(hard_light),
        9 => each(soft_light),
        10 => (below - above).abs(),
        11 => below + above - 2.0 * below * above,
        12 => with_luminosity(with_saturation(above, below), below),
        13 => with_luminosity(with_saturation(below, above), below),
        14 => with_luminosity(above, below),
        15 => with_luminosity(below, above),
        16 => (below + above).min(Vec3::ONE),
        17 => (below - above).max(Vec3::ZERO),
        18 => each(share),
        _ => above,
    }
}

fn hard_light(below: f32, above: f32) -> f32 {
    if above <= 0.5 { 2.0 * below * above } else { 1.0 - 2.0 * (1.0 - below) * (1.0 - above) }
}

fn soft_light(below: f32, above: f32) -> f32 {
    let lifted =
        if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * above - 1.0) * if above <= 0.5 { below * (1.0 - below) } else { lifted - below }
}

/// At most 1, and 0 where `part` is, even if `whole` is too.
fn share(part: f32, whole: f32) -> f32 {
    if part <= 0.0 { 0.0 } else { (part / whole).min(1.0) }
}

/// Drawn towards grey as far as it must be to stay in range.
fn with_luminosity(color: Vec3, model: Vec3) -> Vec3 {
    let luminosity = |color: Vec3| color.dot(Vec3::new(0.3, 0.59, 0.11));
    let grey = luminosity(model);
    let chroma = color - luminosity(color);
    let room_below = grey / (-chroma.min_element()).max(1e-6);
    let room_above = (1.0 - grey) / chroma.max_element().max(1e-6);
    grey + chroma * room_below.min(room_above).min(1.0)
}

fn with_saturation(color: Vec3, model: Vec3) -> Vec3 {
    let range = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * range(model) / range(color).max(1e-6)
}
