//! A shape fades as one thing.

use super::*;

const BACKGROUND: Color = Color::rgb(20, 200, 60);
/// The side of the square that each shape is given.
const CELL: f32 = 48.0;

/// Every kind of figure, with several strokes.
fn shapes() -> Vec<Shape> {
    let strokes = [(BLUE, 7.0), (GLASS, 5.0), (BLUE, 1.0), (WHITE, 0.4)];
    let styled = |(color, width)| {
        figures().into_iter().map(move |shape| shape.fill(RED).stroke(color, width))
    };
    strokes.into_iter().flat_map(styled).collect()
}

/// Lays out what `node` makes of each shape, a row for each stroke.
fn sheet(scale: Vec2, parent: Node, nodes: impl Fn(Shape) -> Vec<Node>) -> Scene {
    let columns = figures().len();
    let cell = CELL * scale.max_element();
    let mut scene = Scene::new(vec2(columns as f32, 4.0) * cell);
    scene.camera_mut().clear = Some(BACKGROUND);
    let parent = scene.spawn(parent);
    for (index, shape) in shapes().into_iter().enumerate() {
        let place = vec2((index % columns) as f32 + 0.503, (index / columns) as f32 + 0.507) * cell;
        for node in nodes(shape) {
            scene.add(parent, node.position(place).scale(scale).rotation(9.0)).unwrap();
        }
    }
    scene
}

/// What it comes to if all that covers the background is one layer, blended at an opacity.
fn blended(opaque: &Image, opacity: f32) -> Image {
    let [width, height] = opaque.size();
    let blend = |x, y| BACKGROUND.to_vec4().lerp(opaque.pixel(x, y).to_vec4(), opacity);
    Image::from_fn(width, height, |x, y| Color::from_vec4(blend(x, y))).unwrap()
}

#[track_caller]
fn assert_within(levels: u8, expected: &Image, found: &Image) {
    let apart = expected.pixels_apart(found, levels);
    assert_eq!(apart, 0, "see {:?}", [keep(expected, "expected"), keep(found, "found")]);
}

#[test]
fn every_figure_fades_as_one_layer_to_its_very_edges() {
    for scale in [vec2(1.0, 1.0), vec2(0.375, 0.375), vec2(1.5, 0.8)] {
        let sheet = |parent, style: fn(Node) -> Node| {
            sheet(scale, parent, |shape| vec![style(Node::with(shape))])
        };
        let mut opaque = sheet(Node::new(), |node| node);
        let mut faded = [
            (0.5, sheet(Node::new(), |node| node.opacity(0.5))),
            (0.8, sheet(Node::new().opacity(0.8), |node| node)),
            (0.2, sheet(Node::new(), |node| node.color(WHITE.with_alpha(51)))),
        ];
        for mut renderer in renderers() {
            let opaque = renderer.capture(&mut opaque).unwrap();
            for (opacity, scene) in &mut faded {
                assert_within(2, &blended(&opaque, *opacity), &renderer.capture(scene).unwrap());
            }
        }
    }
}

#[test]
fn fill_and_stroke_meet_with_no_seam_as_if_one_lay_over_the_other() {
    let whole = render_all(&mut sheet(Vec2::ONE, Node::new(), |shape| vec![Node::with(shape)]));
    let layered = render_all(&mut sheet(Vec2::ONE, Node::new(), |shape| {
        let [mut fill, mut stroke] = [shape.clone(), shape];
        fill.stroke = None;
        stroke.fill = None;
        vec![Node::with(fill), Node::with(stroke)]
    }));
    // Where both are partly there, the product of two ramps that are half a pixel long is taken to
    // be a ramp, which is up to a sixteenth off. Where two edges cross, it is up to a quarter off.
    let kept = || [keep(&layered, "layered"), keep(&whole, "whole")];
    assert!(layered.pixels_apart(&whole, 18) <= shapes().len() / 2, "see {:?}", kept());
    assert_within(64, &layered, &whole);
}

#[test]
fn only_a_translucent_stroke_shows_the_fill_in_any_blend() {
    let square = ShapePath::new().rect([-20.0, -20.0, 40.0, 40.0]);
    for shape in [Shape::rect([40.0, 40.0]), Shape::path(square)] {
        for (blend, stroke, inner_half) in [
            (Blend::Alpha, BLUE, Color::rgb(50, 50, 177)),
            (Blend::Alpha, BLUE.with_alpha(128), Color::rgb(113, 50, 114)),
            (Blend::Add, BLUE, Color::rgb(100, 100, 228)),
            (Blend::Multiply, BLUE, Color::rgb(50, 50, 100)),
        ] {
            let shape = shape.clone().fill(RED).stroke(stroke, 10.0).blend(blend);
            let mut scene = scene_of(centered(shape).opacity(0.5));
            scene.camera_mut().clear = Some(Color::rgb(100, 100, 100));
            assert_at(&render_all(&mut scene), [81, 64], inner_half);
        }
    }
}

#[test]
fn no_pixel_is_painted_twice_where_edges_crowd() {
    let mut rng = fastrand::Rng::with_seed(3);
    let tangle = Shape::polygon(scribble(&mut rng, 30));
    for shape in [tangle.clone(), tangle.clone().outline(WHITE, 1.0), tangle.stroke(WHITE, 1.5)] {
        let picture = picture(Node::with(shape).opacity(0.5));
        assert_eq!(count(&picture, |color| color.r > 129), 0, "{:?}", keep(&picture, "twice"));
    }
}

#[test]
fn fading_shapes_share_one_draw() {
    let mut scene = Scene::new([128.0, 128.0]);
    for index in 0..50 {
        let shape = pentagram(9.0 + index as f32).stroke(BLUE, 3.0);
        scene.spawn(centered(shape).opacity(0.1 + index as f32 / 60.0));
    }
    for mut renderer in renderers() {
        renderer.capture(&mut scene).unwrap();
        assert_eq!(renderer.stats().draw_calls, 1);
    }
}
