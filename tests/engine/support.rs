//! What the tests share. Every device here has wgpu's validation on, and any error fails the frame.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use twinpipe::prelude::*;

pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);

/// A device for one test. Each has its own, so that no test sees another's errors or memory.
pub fn device() -> Device {
    thread_local!(static DEVICE: Device = Device::headless().expect("pixel tests need a graphics driver"));
    DEVICE.with(Device::clone)
}

/// A renderer for each pipeline and batching, all recording breaks.
pub fn renderers() -> Vec<Renderer> {
    Mode::all().map(renderer).collect()
}

pub fn renderer(mode: impl Into<Mode>) -> Renderer {
    let mut renderer = Renderer::new(&device(), mode);
    renderer.inspect.breaks = true;
    renderer
}

/// Draws a scene every way, asserts that the pictures agree, and returns one.
#[track_caller]
pub fn render_all(scene: &mut Scene) -> Image {
    render_all_at(scene, scene.size.as_uvec2().to_array())
}

#[track_caller]
pub fn render_all_at(scene: &mut Scene, size: [u32; 2]) -> Image {
    let mut first = None;
    for mut renderer in renderers() {
        let picture = renderer.capture_at(scene, size).unwrap();
        let stats = renderer.stats();
        assert_eq!(stats.draws().len(), stats.draw_calls as usize, "each draw has a cause");
        assert_alike(first.get_or_insert_with(|| picture.clone()), &picture, renderer.mode());
    }
    first.unwrap()
}

/// Within three levels, but for the odd pixel whose centre lies on an edge: classic rounds corners
/// on the CPU and tuned on the GPU.
#[track_caller]
pub fn assert_alike(expected: &Image, found: &Image, context: impl std::fmt::Display) {
    let apart = expected.pixels_apart(found, 3);
    let [width, height] = expected.size();
    if apart > (width * height / 4000) as usize {
        let kept = [keep(expected, "expected"), keep(found, "found")];
        panic!("{context}: {apart} pixels differ; see {kept:?}");
    }
}

/// Saves a picture to be looked at, and returns its path.
pub fn keep(image: &Image, label: &str) -> PathBuf {
    let test = std::thread::current().name().unwrap_or("test").replace("::", "-");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{label}.png"));
    std::fs::write(&path, image.encode_png().unwrap()).unwrap();
    path
}

/// The colour at a point of the world, which is measured from the bottom left.
pub fn at(image: &Image, x: u32, y: u32) -> Color {
    image.pixel(x, image.size()[1] - 1 - y)
}

/// Within one level.
#[track_caller]
pub fn assert_at(image: &Image, [x, y]: [u32; 2], expected: Color) {
    let found = at(image, x, y);
    let is_near = found.to_array().iter().zip(expected.to_array()).all(|(a, b)| a.abs_diff(b) <= 1);
    assert!(is_near, "at {x}, {y}: {found}, not {expected}; see {:?}", keep(image, "found"));
}

/// How many pixels pass a test.
pub fn count(image: &Image, test: impl Fn(Color) -> bool) -> usize {
    let pixels = image.bytes().as_chunks().0.iter();
    pixels.filter(|&&[r, g, b, a]| test(Color { r, g, b, a })).count()
}

/// A plain rectangle, by its centre and size.
pub fn block(color: Color, center: [f32; 2], size: [f32; 2]) -> Node {
    static WHITE: LazyLock<Texture2D> = LazyLock::new(|| Texture2D::solid(Color::WHITE));
    Node::sprite(&WHITE).color(color).position(center).size(size)
}

pub fn texture(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Texture2D {
    Texture2D::new(Image::from_fn(width, height, color).unwrap())
}

/// Red, green, blue and white quarters, in reading order.
pub fn quarters(side: u32) -> Texture2D {
    texture(side, side, |x, y| {
        [RED, GREEN, BLUE, Color::WHITE][(2 * x / side + 2 * y / side * 2) as usize]
    })
}

/// The folder of real files from artists' tools, which is no part of the project.
pub fn corpus() -> PathBuf {
    let folder =
        PathBuf::from(std::env::var_os("TWINPIPE_CORPUS").expect("TWINPIPE_CORPUS is set"));
    assert!(folder.join("expected.json").is_file(), "there is no corpus at {}", folder.display());
    folder
}
