//! The paint graphs of COLR version 1.

use super::fonts::{square_font_with, words};
use super::*;

pub const RED_INK: i32 = 0;
pub const GREEN_INK: i32 = 1;
pub const BLUE_INK: i32 = 2;
pub const TEXT_INK: i32 = 0xffff;
const PAD: u8 = 0;
const REPEAT: u8 = 1;

/// A paint, followed by its children.
type Graph = Vec<u8>;

/// A square font in which `A` has a paint graph.
pub struct ColorFont {
    root: Graph,
    layers: Vec<Graph>,
    clip: Option<[i32; 4]>,
}

impl ColorFont {
    pub fn of(root: Graph) -> Self {
        Self { root, layers: Vec::new(), clip: None }
    }

    pub fn layers(self, layers: impl IntoIterator<Item = Graph>) -> Self {
        Self { layers: layers.into_iter().collect(), ..self }
    }

    pub fn font(self) -> Font {
        Font::from_bytes(self.bytes()).unwrap()
    }

    fn bytes(self) -> Vec<u8> {
        let long = |number: usize| (number as u32).to_be_bytes().to_vec();
        let bases = [words(&[0, 1, 1, 0, 10]), self.root].concat();
        let mut layers = long(self.layers.len());
        let mut offset = 4 + 4 * self.layers.len();
        for layer in &self.layers {
            layers.extend(long(offset));
            offset += layer.len();
        }
        layers.extend(self.layers.concat());
        let clips =
            self.clip.map(|it| [vec![1], words(&[0, 1, 1, 1]), vec![0, 0, 12, 1], words(&it)]);
        let clips_at = if clips.is_some() { 34 + bases.len() + layers.len() } else { 0 };
        let offsets = [34, 34 + bases.len(), clips_at, 0, 0].map(long).concat();
        let clips = clips.unwrap_or_default().concat();
        let colr = [words(&[1, 0, 0, 0, 0, 0, 0]), offsets, bases, layers, clips].concat();
        let colors = [0x0000, 0xffff, 0x00ff, 0x00ff, 0xff00, 0x00ff];
        let cpal = [words(&[0, 3, 1, 3, 0, 14, 0]), words(&colors)].concat();
        let mut file = square_font_with('A', 'B', vec![("COLR", colr), ("CPAL", cpal)]);
        // `A` has no outline of its own, as in real fonts: it ends where it starts.
        let loca = words(&[0, 0, 17, 34]);
        let at = file.windows(loca.len()).position(|bytes| bytes == loca).unwrap();
        file[at + 2..at + 4].copy_from_slice(&words(&[17]));
        file
    }
}

fn fraction(number: f32) -> i32 {
    (number * 16_384.0) as i32
}

/// A paint whose first field is the offset of its only child.
fn parent(format: u8, fields: &[i32], child: Graph) -> Graph {
    [vec![format, 0, 0, 4 + 2 * fields.len() as u8], words(fields), child].concat()
}

pub fn solid(ink: i32, alpha: f32) -> Graph {
    [vec![2], words(&[ink, fraction(alpha)])].concat()
}

/// By the square of `B`, which is from (200, 0) to (800, 600).
pub fn clipped(child: Graph) -> Graph {
    parent(10, &[2], child)
}

pub fn moved(by: [i32; 2], child: Graph) -> Graph {
    parent(14, &by, child)
}

pub fn layers(first: i32, count: u8) -> Graph {
    [vec![1, count], words(&[0, first])].concat()
}

fn composite(source: Graph, mode: u8, backdrop: Graph) -> Graph {
    [vec![32, 0, 0, 8, mode, 0, 0, 8 + source.len() as u8], source, backdrop].concat()
}

/// From red to blue, between two offsets.
fn gradient(format: u8, fields: &[i32], extend: u8, [from, to]: [f32; 2]) -> Graph {
    let stops = [2, fraction(from), RED_INK, fraction(1.0), fraction(to), BLUE_INK, fraction(1.0)];
    clipped(parent(format, fields, [vec![extend], words(&stops)].concat()))
}

/// Asserts colours at points in the font's units, of which a pixel is ten.
#[track_caller]
fn assert_painted(font: ColorFont, expected: &[([u32; 2], Color)]) {
    let label = Label::new("A").font(&font.font()).font_size(100.0).color(Color::rgb(0, 200, 200));
    assert_eq!(label.missing_chars(), []);
    let picture = draw(label);
    for &([x, y], color) in expected {
        let found = at(&picture, 50 + x / 10, 20 + y / 10);
        let is_near = found.to_vec4().abs_diff_eq(color.to_vec4(), 0.04);
        assert!(is_near, "at {x}, {y}: {found}, not {color}; see {:?}", keep(&picture, "found"));
    }
}

fn towards_blue(share: f32) -> Color {
    Color::from_vec4(RED.to_vec4().lerp(BLUE.to_vec4(), share))
}

#[test]
fn a_solid_glyph_is_its_square_and_layers_stack() {
    let font = ColorFont::of(clipped(solid(RED_INK, 1.0))).font();
    let picture = draw(Label::new("A").font(&font).font_size(20.0).color(GREEN));
    assert_eq!(inked(&picture, |color| color == RED), Rect::new(94.0, 44.0, 12.0, 12.0));
    assert_eq!(count(&picture, |color| color != Color::BLACK), 12 * 12);

    let stack = [clipped(solid(TEXT_INK, 1.0)), moved([100, 100], clipped(solid(RED_INK, 0.5)))];
    assert_painted(
        ColorFont::of(layers(0, 2)).layers(stack),
        &[
            ([250, 50], Color::rgb(0, 200, 200)),
            ([500, 300], Color::rgb(128, 100, 100)),
            ([850, 650], Color::rgb(128, 0, 0)),
        ],
    );
}

#[test]
fn gradients_run_along_their_figures() {
    let whole = [0.0, 1.0];
    let linear = |extend| gradient(4, &[200, 0, 600, 0, 200, 100], extend, whole);
    let rings = [500, 300, 100, 500, 300, 200];
    let sweep =
        |from: f32, to: f32| [500, 300, fraction(from / 180.0 - 1.0), fraction(to / 180.0 - 1.0)];
    for (graph, expected) in [
        (linear(PAD), [([300, 300], 0.25), ([700, 300], 1.0)]),
        (linear(REPEAT), [([500, 100], 0.75), ([700, 300], 0.25)]),
        (
            gradient(6, &[500, 300, 0, 500, 300, 300], PAD, whole),
            [([650, 300], 0.52), ([210, 10], 1.0)],
        ),
        (gradient(6, &rings, PAD, [-1.5, 1.5]), [([600, 300], 0.52), ([780, 300], 1.0)]),
        (gradient(6, &rings, REPEAT, [-1.5, 1.5]), [([600, 300], 0.52), ([780, 300], 0.12)]),
        (gradient(8, &sweep(0.0, 360.0), PAD, whole), [([500, 550], 0.25), ([500, 50], 0.75)]),
        (gradient(8, &sweep(0.0, 180.0), PAD, whole), [([500, 550], 0.5), ([500, 50], 1.0)]),
        (gradient(8, &sweep(180.0, 360.0), PAD, whole), [([500, 550], 0.0), ([500, 50], 0.5)]),
    ] {
        assert_painted(
            ColorFont::of(graph),
            &expected.map(|(at, share)| (at, towards_blue(share))),
        );
    }
}

#[test]
fn transforms_clips_and_composites_shape_a_glyph() {
    const SOURCE_IN: u8 = 5;
    const PLUS: u8 = 12;
    let red = || clipped(solid(RED_INK, 1.0));
    let shifted = || moved([300, 0], clipped(solid(BLUE_INK, 1.0)));
    let black = Color::BLACK;
    let halved = parent(20, &[fraction(0.5)], red());
    let turned = parent(26, &[fraction(0.5), 200, 0], moved([0, -600], red()));
    for (graph, [left, middle, right]) in [
        (halved, [RED, black, black]),
        (turned, [RED, RED, black]),
        (clipped(shifted()), [black, BLUE, black]),
        (composite(shifted(), PLUS, red()), [RED, Color::rgb(255, 0, 255), BLUE]),
        (composite(solid(GREEN_INK, 1.0), SOURCE_IN, red()), [GREEN, GREEN, black]),
    ] {
        let expected = [([300, 100], left), ([600, 100], middle), ([900, 100], right)];
        assert_painted(ColorFont::of(graph), &expected);
    }
    let boxed = ColorFont { clip: Some([0, 0, 400, 200]), ..ColorFont::of(solid(RED_INK, 1.0)) };
    assert_painted(boxed, &[([100, 100], RED), ([500, 100], black), ([100, 300], black)]);
}

#[test]
fn a_glyph_that_cannot_be_drawn_is_missing_and_comes_from_a_fallback() {
    let red = || clipped(solid(RED_INK, 1.0));
    let doubling = (1..50).flat_map(|level| [layers(2 * level, 2), layers(2 * level, 2)]);
    for (name, font) in [
        ("cycle", ColorFont::of(layers(0, 1)).layers([layers(0, 1)])),
        ("no such colour", ColorFont::of(clipped(solid(9, 1.0)))),
        ("no such paint", ColorFont::of(vec![99; 8])),
        ("unbounded", ColorFont::of(solid(RED_INK, 1.0))),
        ("2⁵⁰ layers", ColorFont::of(layers(0, 2)).layers(doubling.chain([red(), red()]))),
        ("2⁶⁰ visits", ColorFont::of((0..60).fold(red(), |child, _| clipped(child)))),
    ] {
        let font = font.font();
        assert!(!font.has_char('A') && font.has_char('B'), "{name}");
        assert_eq!(Label::new("A").font(&font).fonts_in_use(), [font, Font::sans()], "{name}");
    }
    // No other font has this character.
    let mut bytes = ColorFont::of(vec![99; 8]).bytes();
    let range = words(&[0, 'A' as i32, 0, 'B' as i32]);
    let at = bytes.windows(range.len()).position(|found| found == range).unwrap();
    bytes[at..at + range.len()].copy_from_slice(&words(&[0, '天' as i32, 0, '天' as i32 + 1]));
    let label = Label::new("天").font(&Font::from_bytes(bytes).unwrap()).system_fonts(false);
    assert_eq!(label.missing_chars(), ['天']);
}

#[test]
fn a_damaged_paint_graph_is_drawn_or_missing() {
    let stack = [
        gradient(4, &[200, 0, 600, 0, 200, 100], PAD, [0.0, 1.0]),
        gradient(6, &[500, 300, 100, 400, 300, 200], REPEAT, [-1.5, 1.5]),
        composite(gradient(8, &[500, 300, 0, 999], PAD, [0.2, 0.9]), 20, clipped(solid(0, 0.5))),
        parent(16, &[9000, 9000], clipped(moved([9, 9], clipped(solid(TEXT_INK, 1.0))))),
    ];
    let whole = ColorFont { clip: Some([0, 0, 900, 900]), ..ColorFont::of(layers(0, 4)) };
    let whole = whole.layers(stack).bytes();
    let mut random = fastrand::Rng::with_seed(1);
    let drawn = (0..2000).filter(|_| {
        let mut bytes = whole.clone();
        (0..3).for_each(|_| bytes[random.usize(156..400)] = random.u8(..));
        let font = Font::from_bytes(bytes).unwrap();
        alone(Node::with(Label::new("A").font(&font))).prepare([200, 100]).unwrap();
        font.has_char('A')
    });
    assert!((100..1900).contains(&drawn.count()));
}
