//! Shapes that are very large, tangled or wrong.

use twinpipe::drawable::{Assembler, Primitives, Viewing};
use twinpipe::limits::{MAX_SHAPE_POINTS, MAX_SHAPE_TANGLE};

use super::*;

#[test]
fn a_hundred_thousand_vertices_are_drawn_whole() {
    let turns = || (0..100_000).map(|index| index as f32 / 100_000.0);
    let wavy =
        Shape::polygon(turns().map(|turn| polar(turn, 50.0 + 8.0 * (turn * TAU * 9.0).sin())));
    assert_ink(centered(wavy), PI * (2500.0 + 32.0), 8.0);

    // Teeth large enough that every vertex is kept, on a strip whose far end is in view.
    let teeth = (0..100_000).map(|index| [index as f32 * 4.0, 10.0 + (index % 2) as f32 * 8.0]);
    let saw = Shape::polygon(teeth.chain([[399_996.0, 0.0], [0.0, 0.0]]));
    let mut scene = scene_of(Node::with(saw).position([-399_900.0, 20.0]));
    assert!((ink(&render_all(&mut scene)) - 96.0 * 14.0).abs() < 8.0);
    let drawable = scene.nodes().next().unwrap().drawable();
    assert!(drawable.quad_count(Rect::default()) > 300_000);
}

/// A white line that scribbles over a box to the left of x = 60, and then runs out to the right.
fn scribble_with_tail(size: Vec2, width: f32) -> Shape {
    let mut rng = fastrand::Rng::with_seed(2);
    let points = (0..3000).map(|_| vec2(-rng.f32(), rng.f32() - 0.5) * size + vec2(60.0, 64.0));
    let tail = [vec2(60.0, 64.0), vec2(120.0, 64.0)];
    Shape::polyline(points.chain(tail)).stroke(WHITE, width).cap(LineCap::Square)
}

#[test]
fn a_dense_scribble_is_painted_once() {
    let picture = picture(Node::with(scribble_with_tail(vec2(54.0, 108.0), 2.0)).opacity(0.5));
    assert_eq!(count(&picture, |color| color.r > 129), 0, "{:?}", keep(&picture, "twice"));
    for (place, level) in [([32, 64], 128), ([120, 64], 128), ([121, 64], 0)] {
        assert_at(&picture, place, Color::rgb(level, level, level));
    }
}

#[test]
fn a_stroke_too_tangled_to_merge_is_still_drawn_whole() {
    let picture = picture(Node::with(scribble_with_tail(vec2(2000.0, 2000.0), 2.0)));
    assert_at(&picture, [120, 64], WHITE);
    assert_at(&picture, [121, 64], BLACK);
    assert!(ink(&picture) > 200.0);
}

#[test]
fn a_stroke_over_a_fill_takes_triangles_in_proportion() {
    let triangles = |bars: u32| {
        let bar = |path: ShapePath, index| path.rect([0.0, index as f32 * 5.0, 9000.0, 2.5]);
        let mut shape = Shape::path((0..bars).fold(ShapePath::new(), bar)).stroke(RED, 1.0);
        let viewing = Viewing { density: 1.0, visible: &[], center: Vec2::ZERO };
        shape.follow(&viewing, Rect::default()).unwrap();
        shape.quad_count(Rect::default())
    };
    assert!(triangles(1000) <= 1100 * triangles(1));
}

fn refusal(shape: Shape) -> String {
    let mut scene = scene_of(Node::with(shape).name("odd"));
    let message = scene.prepare([128, 128]).unwrap_err().to_string();
    assert!(message.contains("`odd`"), "{message}");
    message
}

#[test]
fn bad_numbers_are_refused_by_name() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1e30] {
        let path = || ShapePath::new().move_to([0.0, 0.0]);
        for (shape, cause) in [
            (Shape::polygon([[0.0, 0.0], [9.0, 0.0], [bad, 9.0]]), "step 2"),
            (Shape::path(path().cubic_to([1.0, bad], [2.0, 2.0], [3.0, 0.0])), "step 1"),
            (Shape::path(path().arc([0.0, 0.0], bad, 0.0, 90.0)), "radius of step 1"),
            (Shape::path(path().arc([0.0, 0.0], 5.0, 0.0, bad * bad)), "angles of step 1"),
            (Shape::path(path().rect([0.0, 0.0, bad, 1.0])), "step"),
            (Shape::circle(bad), "radius"),
            (Shape::rounded_rect([9.0, 9.0], bad), "radius"),
            (Shape::circle(5.0).stroke(RED, bad), "width"),
        ] {
            let message = refusal(shape);
            assert!(message.contains(cause), "{message}");
        }
    }
}

#[test]
fn shapes_past_a_limit_are_refused() {
    let long = Shape::polyline((0..=MAX_SHAPE_POINTS).map(|index| [index as f32, 0.0]));
    assert!(refusal(long).contains(&MAX_SHAPE_POINTS.to_string()));
    let curly = (0..1000).fold(ShapePath::new(), |path, _| path.circle([0.0, 0.0], 1e6));
    assert!(refusal(Shape::path(curly)).contains(&MAX_SHAPE_POINTS.to_string()));
    for corners in [1300, 4000, 100_000] {
        let tangle = Shape::polygon(scribble(&mut fastrand::Rng::with_seed(1), corners));
        assert!(refusal(tangle).contains(&MAX_SHAPE_TANGLE.to_string()));
    }
}

#[test]
fn figures_with_no_area_draw_nothing() {
    let mut scene = Scene::new([128.0, 128.0]);
    for shape in [
        Shape::circle(0.0),
        Shape::rect([50.0, 0.0]),
        Shape::circle(9.0).outline(WHITE, 0.0),
        Shape::path(ShapePath::new().close().move_to([1.0, 1.0])).stroke(WHITE, 9.0),
        Shape::polyline(Vec::<Vec2>::new()),
        Shape::polygon([[0.0, 0.0], [10.0, 10.0], [30.0, 30.0]]),
    ] {
        scene.spawn(centered(shape));
    }
    scene.spawn(centered(Shape::circle(9.0)).scale([0.0, 0.0]));
    assert_eq!(ink(&render_all(&mut scene)), 0.0);
}

#[test]
fn awkward_paths_give_finite_triangles() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        // Few distinct places make for repeated points, and edges that overlap or double back.
        let places = rng.i32(2..40);
        let scale = [0.01, 0.3, 1.0, 7.3, 1e3][rng.usize(..5)];
        let mut path = ShapePath::new();
        for _ in 0..rng.usize(..16) {
            let [a, b, c] = [(); 3]
                .map(|()| vec2(rng.i32(0..places) as f32, rng.i32(0..places) as f32) * scale);
            path = match rng.u8(..10) {
                0 => path.move_to(a),
                1 => path.close(),
                2 => path.quadratic_to(a, b),
                3 => path.cubic_to(a, b, c),
                4 => path.arc(a, b.x, rng.i32(0..8) as f32 * 45.0, rng.i32(-9..9) as f32 * 45.0),
                _ => path.line_to(a),
            };
        }
        let mut shape = Shape::path(path)
            .fill_rule([FillRule::EvenOdd, FillRule::NonZero][rng.usize(..2)])
            .stroke(RED, [0.1, 1.0, 2.0, 30.0][rng.usize(..4)])
            .cap([LineCap::Butt, LineCap::Round, LineCap::Square][rng.usize(..3)])
            .join([LineJoin::Miter, LineJoin::Round, LineJoin::Bevel][rng.usize(..3)]);
        let viewing = Viewing { density: 1.0, visible: &[], center: Vec2::ZERO };
        shape.follow(&viewing, Rect::default()).unwrap_or_else(|error| panic!("{seed}: {error}"));
        shape.assemble(Rect::default(), &mut |_, primitives| {
            let Primitives::Triangles(triangles) = primitives else { return };
            assert!(triangles.vertices.iter().all(|vertex| vertex.position.is_finite()), "{seed}");
        });
    }
}
