//! Shapes: their coverage, and their place in a node.

mod fading;
mod limits;
mod picking;

use std::f32::consts::{PI, TAU};

use twinpipe::drawable::{Assembler, Primitives, Redraw, Viewing};
use twinpipe::prelude::*;

use crate::support::*;

const WHITE: Color = Color::WHITE;
const BLACK: Color = Color::BLACK;
const GLASS: Color = Color::rgba(255, 255, 255, 128);

fn scene_of(node: Node) -> Scene {
    let mut scene = Scene::new([128.0, 128.0]);
    scene.spawn(node);
    scene
}

fn centered(shape: Shape) -> Node {
    Node::with(shape).position([64.0, 64.0])
}

fn picture(node: Node) -> Image {
    render_all(&mut scene_of(node))
}

/// How many pixels' worth of white a picture holds.
fn ink(picture: &Image) -> f32 {
    picture.bytes().iter().step_by(4).map(|red| u32::from(*red)).sum::<u32>() as f32 / 255.0
}

#[track_caller]
fn assert_ink(node: Node, area: f32, within: f32) {
    let picture = picture(node);
    let found = ink(&picture);
    assert!((found - area).abs() <= within, "{found}, not {area}; see {:?}", keep(&picture, "ink"));
}

fn polar(turns: f32, radius: f32) -> Vec2 {
    Vec2::from_angle(turns * TAU) * radius
}

fn pentagram(radius: f32) -> Shape {
    Shape::polygon((0..5).map(|point| polar(0.25 + point as f32 * 0.4, radius)))
}

fn star(points: u32, [inner, outer]: [f32; 2]) -> Shape {
    let radius = |corner: u32| if corner.is_multiple_of(2) { outer } else { inner };
    Shape::polygon((0..2 * points).map(|at| polar(at as f32 / (2 * points) as f32, radius(at))))
}

/// One of each kind, with each cap and join, up to 36 units across.
fn figures() -> Vec<Shape> {
    let holed = ShapePath::new().rect([-16.0, -16.0, 32.0, 32.0]).circle([1.0, 0.0], 9.0);
    let overlapping = ShapePath::new().circle([-6.0, 0.0], 11.0).circle([6.0, 3.0], 11.0);
    let curl = ShapePath::new().move_to([-16.0, -12.0]);
    let curl = curl.cubic_to([50.0, 30.0], [-50.0, 30.0], [16.0, -12.0]);
    let hook = Shape::polyline([[-14.0, -12.0], [-12.0, 14.0], [14.0, 10.0], [12.0, -9.0]]);
    vec![
        Shape::rect([32.0, 22.0]),
        Shape::rect([32.0, 22.0]).join(LineJoin::Bevel),
        Shape::rounded_rect([34.0, 26.0], 9.0),
        Shape::circle(17.0),
        Shape::ellipse([36.0, 18.0]),
        Shape::line([-14.0, -14.0], [14.0, 12.0]).cap(LineCap::Round),
        star(4, [8.0, 15.0]),
        pentagram(18.0).join(LineJoin::Round),
        Shape::path(holed),
        Shape::path(overlapping).fill_rule(FillRule::NonZero),
        Shape::path(curl).cap(LineCap::Round),
        hook.clone(),
        hook.cap(LineCap::Square).join(LineJoin::Bevel),
    ]
}

#[test]
fn a_rectangle_on_whole_pixels_is_crisp_at_any_whole_scale() {
    for scale in [1, 2, 3, 5, 9] {
        let picture = picture(centered(Shape::rect([10.0, 6.0])).scale([scale as f32; 2]));
        assert_eq!(count(&picture, |color| color == WHITE), 60 * scale * scale);
        assert_eq!(count(&picture, |color| color != BLACK), 60 * scale * scale);
    }
    let frame = picture(centered(Shape::rect([21.0, 11.0]).outline(WHITE, 1.0)));
    assert_eq!(count(&frame, |color| color == WHITE), 22 * 12 - 20 * 10);
    assert_eq!(count(&frame, |color| color != BLACK), 22 * 12 - 20 * 10);
}

#[test]
fn an_edge_inside_a_pixel_covers_its_share() {
    let picture = picture(Node::with(Shape::rect([20.0, 20.0])).position([64.25, 64.0]));
    for (x, level) in [(53, 0), (54, 191), (55, 255), (73, 255), (74, 64), (75, 0)] {
        assert_at(&picture, [x, 64], Color::rgb(level, level, level));
    }
}

#[test]
fn coverage_adds_up_to_the_area() {
    let arch = ShapePath::new().move_to([-40.0, 0.0]).quadratic_to([0.0, 60.0], [40.0, 0.0]);
    let dome =
        ShapePath::new().move_to([-40.0, 0.0]).cubic_to([-40.0, 50.0], [40.0, 50.0], [40.0, 0.0]);
    let slice = ShapePath::new().move_to([0.0, 0.0]).arc([0.0, 0.0], 50.0, 30.0, -120.0).close();
    for (shape, area) in [
        (Shape::circle(50.0), PI * 2500.0),
        (Shape::circle(12.0), PI * 144.0),
        (Shape::ellipse([100.0, 30.0]), PI * 750.0),
        (Shape::rounded_rect([80.0, 40.0], 10.0), 3200.0 - (4.0 - PI) * 100.0),
        (Shape::rounded_rect([80.0, 40.0], 500.0), 1600.0 + PI * 400.0),
        (Shape::circle(40.0).outline(WHITE, 6.0), TAU * 240.0),
        (Shape::circle(10.0).outline(WHITE, 40.0), PI * 900.0),
        (star(7, [20.0, 55.0]), 7.0 * 20.0 * 55.0 * (PI / 7.0).sin()),
        (Shape::path(arch), 80.0 * 30.0 * 2.0 / 3.0),
        (Shape::path(dome), 0.6 * 80.0 * 50.0),
        (Shape::path(slice), PI * 2500.0 / 3.0),
    ] {
        assert_ink(Node::with(shape).position([64.3, 63.8]).rotation(17.0), area, area * 0.003);
    }
}

#[test]
fn hairlines_and_specks_fade_with_their_size() {
    for width in [1.0, 0.5, 0.2, 0.05] {
        for rotation in [0.0, 8.0, 45.0] {
            let line = Shape::line([-50.0, 0.0], [50.0, 0.0]).stroke(WHITE, width);
            for shape in [line, Shape::rect([100.0, width])] {
                let node = Node::with(shape).position([64.0, 64.3]).rotation(rotation);
                assert_ink(node, 100.0 * width, 8.0 * width);
            }
        }
    }
    let mut scene = Scene::new([128.0, 128.0]);
    for speck in 0..400 {
        let place = vec2((speck % 20) as f32, (speck / 20) as f32) * 5.05 + 8.0;
        scene.spawn(Node::with(Shape::circle(0.3)).position(place));
    }
    let share = ink(&render_all(&mut scene)) / (400.0 * PI * 0.09);
    assert!((0.9..1.1).contains(&share), "{share}");
}

#[test]
fn the_thin_side_of_a_crescent_has_no_bright_pixels() {
    let crescent = ShapePath::new().circle([0.0, 0.0], 40.0).circle([2.0, 0.0], 37.9);
    let picture = picture(centered(Shape::path(crescent)));
    let brightest = (100..106).flat_map(|x| (50..78).map(move |y| (x, y)));
    let brightest = brightest.map(|(x, y)| at(&picture, x, y).r).max().unwrap();
    // It is up to 0.23 of a pixel thick there, and each circle's lines may stray by 0.05.
    assert!((f32::from(brightest) / 255.0 - 0.23).abs() <= 0.1, "{brightest}");
}

#[test]
fn caps_and_joins_add_what_they_should() {
    let line = Shape::line([-30.0, 0.0], [30.0, 0.0]).stroke(WHITE, 20.0);
    let dot = Shape::line([0.0, 0.0], [0.0, 0.0]).stroke(WHITE, 20.0);
    for (cap, extra) in
        [(LineCap::Butt, 0.0), (LineCap::Square, 400.0), (LineCap::Round, PI * 100.0)]
    {
        assert_ink(centered(line.clone().cap(cap)), 1200.0 + extra, 1.0);
        assert_ink(centered(dot.clone().cap(cap)), extra, 1.0);
    }
    let elbow = Shape::polyline([[-40.0, 0.0], [0.0, 0.0], [0.0, 40.0]]).stroke(WHITE, 20.0);
    for (shape, corner) in [
        (elbow.clone(), 100.0),
        (elbow.clone().join(LineJoin::Round), PI * 25.0),
        (elbow.clone().join(LineJoin::Bevel), 50.0),
        (elbow.miter_limit(1.2), 50.0),
    ] {
        assert_ink(centered(shape), 1500.0 + corner, 1.5);
    }
}

#[test]
fn a_stroked_arc_ends_square_to_its_tangent() {
    let arc = Shape::path(ShapePath::new().arc([0.0, 0.0], 30.0, 0.0, 90.0)).outline(WHITE, 40.0);
    let picture = picture(centered(arc));
    for along in 76..112 {
        assert_at(&picture, [along, 64], WHITE);
        assert_at(&picture, [along, 63], BLACK);
        assert_at(&picture, [63, along], BLACK);
    }
}

#[test]
fn a_stroked_zigzag_leaves_its_notches_empty() {
    let teeth = (0..16).map(|index| [index as f32 * 8.0 + 4.0, 40.0 + (index % 2) as f32 * 16.0]);
    for width in [1.0, 2.0, 3.0] {
        let saw = Shape::polygon(teeth.clone().chain([[124.0, 20.0], [4.0, 20.0]]));
        let picture = picture(Node::with(saw.outline(WHITE, width)));
        (20..110).step_by(16).for_each(|x| assert_at(&picture, [x, 50], BLACK));
    }
}

#[test]
fn both_tips_of_a_thin_stroked_ellipse_are_round() {
    let picture = picture(centered(Shape::ellipse([80.0, 4.0]).stroke(WHITE, 20.0)));
    for (x, color) in [(12, BLACK), (15, WHITE), (112, WHITE), (115, BLACK)] {
        assert_at(&picture, [x, 64], color);
    }
}

#[test]
fn the_fill_rule_decides_what_is_a_hole() {
    let nested = ShapePath::new().rect([-30.0, -30.0, 60.0, 60.0]).rect([-10.0, -10.0, 20.0, 20.0]);
    assert_ink(centered(Shape::path(nested.clone())), 3200.0, 0.0);
    assert_ink(centered(Shape::path(nested).fill_rule(FillRule::NonZero)), 3600.0, 0.0);
    let against = ShapePath::new().rect([-30.0, -30.0, 60.0, 60.0]).polygon([
        [0.0, 0.0],
        [0.0, 10.0],
        [10.0, 10.0],
        [10.0, 0.0],
    ]);
    assert_ink(centered(Shape::path(against).fill_rule(FillRule::NonZero)), 3500.0, 0.0);
    assert_at(&picture(centered(pentagram(50.0))), [64, 64], BLACK);
    assert_at(&picture(centered(pentagram(50.0).fill_rule(FillRule::NonZero))), [64, 64], WHITE);
}

#[test]
fn a_stroke_lies_over_the_fill_and_both_take_the_tint_of_the_node() {
    let shape = Shape::rect([40.0, 40.0]).fill(Color::rgb(255, 255, 0)).stroke(BLUE, 4.0);
    let picture = picture(centered(shape).color(Color::rgb(255, 0, 255)));
    assert_eq!(count(&picture, |color| color == RED), 36 * 36);
    assert_eq!(count(&picture, |color| color == BLUE), 44 * 44 - 36 * 36);
}

fn distance_to_line(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

fn scribble(rng: &mut fastrand::Rng, points: usize) -> Vec<Vec2> {
    (0..points).map(|_| vec2(rng.f32(), rng.f32()) * 108.0 + 10.0).collect()
}

#[test]
fn a_translucent_stroke_is_even_where_it_turns_and_crosses_itself() {
    let mut rng = fastrand::Rng::with_seed(5);
    for width in [3.0, 7.0, 16.0] {
        let points = scribble(&mut rng, 12);
        let shape = Shape::polyline(points.clone()).stroke(GLASS, width);
        let picture = picture(Node::with(shape.join(LineJoin::Round).cap(LineCap::Round)));
        assert_eq!(count(&picture, |color| color.r > 129), 0, "{:?}", keep(&picture, "seams"));
        for (x, y) in (0..128).flat_map(|y| (0..128).map(move |x| (x, y))) {
            let center = vec2(x as f32, y as f32) + 0.5;
            let distances =
                points.windows(2).map(|line| distance_to_line(center, line[0], line[1]));
            match distances.fold(f32::MAX, f32::min) - width / 2.0 {
                ..-0.75 => assert_at(&picture, [x, y], Color::rgb(128, 128, 128)),
                0.75.. => assert_at(&picture, [x, y], BLACK),
                _ => {}
            }
        }
    }
}

#[test]
fn a_translucent_fill_has_no_seams_or_cracks() {
    let picture = picture(centered(star(19, [30.0, 60.0]).fill(GLASS)).rotation(11.0));
    assert_eq!(count(&picture, |color| color.r > 129), 0);
    for (x, y) in (0..128).flat_map(|y| (0..128).map(move |x| (x, y))) {
        if (vec2(x as f32, y as f32) - 63.5).length() < 29.0 {
            assert_at(&picture, [x, y], Color::rgb(128, 128, 128));
        }
    }
}

#[test]
fn boxed_figures_follow_the_anchor_and_size_and_paths_do_not() {
    let place = |shape| centered(shape).anchor([0.0, 0.0]).size([30.0, 10.0]);
    let boxed = picture(place(Shape::rect([4.0, 4.0])));
    assert_alike(&picture(block(WHITE, [79.0, 69.0], [30.0, 10.0])), &boxed, "a rectangle");
    assert_ink(place(Shape::circle(1.0)), PI * 75.0, 1.0);
    let path = picture(place(Shape::path(ShapePath::new().rect([10.0, -20.0, 8.0, 6.0]))));
    assert_alike(&picture(block(WHITE, [78.0, 47.0], [8.0, 6.0])), &path, "a path");
}

#[test]
fn the_extent_holds_the_stroke() {
    let mut scene = Scene::new([128.0, 128.0]);
    let arch = ShapePath::new().move_to([0.0, 0.0]).quadratic_to([10.0, 40.0], [20.0, 0.0]);
    let line = Shape::line([10.0, 0.0], [30.0, 0.0]).stroke(RED, 4.0).cap(LineCap::Square);
    for (shape, expected) in [
        (Shape::circle(10.0).stroke(RED, 4.0), Rect::new(-12.0, -12.0, 24.0, 24.0)),
        (line, Rect::new(8.0, -2.0, 24.0, 4.0)),
        (Shape::path(arch), Rect::new(0.0, 0.0, 20.0, 20.0)),
    ] {
        let node = scene.spawn(centered(shape));
        let Rect { min, max } = scene.node(node).unwrap().local_bounds();
        assert!(min.abs_diff_eq(expected.min, 0.01) && max.abs_diff_eq(expected.max, 0.01));
        scene.remove(node).unwrap();
    }
}

#[test]
fn edges_stay_one_pixel_wide_and_round_under_zoom() {
    for zoom in [0.01, 0.3, 7.0, 400.0] {
        let mut scene = scene_of(centered(Shape::circle(50.0 / zoom)));
        scene.camera_mut().zoom = zoom;
        let picture = render_all(&mut scene);
        for (x, y) in (0..128).flat_map(|y| (0..128).map(move |x| (x, y))) {
            let depth = 50.0 - (vec2(x as f32, y as f32) - 63.5).length();
            let found = f32::from(at(&picture, x, y).r) / 255.0;
            assert!((found - (depth + 0.5).clamp(0.0, 1.0)).abs() < 0.15, "{zoom} at {x}, {y}");
        }
    }
}

/// Where a shape's triangles are kept.
fn indices_of(shape: &Shape) -> *const [u32; 3] {
    let mut found = None;
    shape.assemble(Rect::default(), &mut |_, primitives| {
        if let Primitives::Triangles(triangles) = primitives {
            found = Some(triangles.indices.as_ptr());
        }
    });
    found.unwrap()
}

#[test]
fn equal_shapes_share_their_triangles_whatever_their_colours() {
    let mut scene = Scene::new([128.0, 128.0]);
    let ids = [(20.0, RED), (20.0, BLUE), (21.0, RED)]
        .map(|(radius, color)| scene.spawn(centered(pentagram(radius).fill(color))));
    scene.prepare([128, 128]).unwrap();
    let [a, b, c] = ids.map(|id| indices_of(scene.node(id).unwrap().get().unwrap()));
    assert!(a == b && a != c);
}

/// How many quads a node is drawn as, in each way.
fn quads(node: Node) -> Vec<u64> {
    let scene = &mut scene_of(node);
    let count =
        |mut renderer: Renderer| renderer.render_offscreen(scene, [128, 128]).unwrap().quads;
    renderers().into_iter().map(count).collect()
}

#[test]
fn common_figures_are_one_quad_and_look_like_their_paths() {
    let frame = Rect::centered(Vec2::ZERO, [70.0, 40.0]);
    let path = |path: ShapePath| Figure::Path(path);
    let straight = ShapePath::new().polyline([[-30.0, -9.0], [0.0, 1.0], [30.0, 11.0]]);
    let line = Shape::line([-30.0, -9.0], [30.0, 11.0]).stroke(GLASS, 9.0);
    let oval = PathStep::Arc { center: Vec2::ZERO, radii: frame.max, start: 0.0, sweep: 360.0 };
    let boxed = |radius| Shape::rounded_rect(frame.size(), radius).fill(RED).stroke(GLASS, 8.0);
    for (shape, figure) in [
        (boxed(0.0), path(ShapePath::new().rect(frame))),
        (boxed(0.0).join(LineJoin::Round), path(ShapePath::new().rect(frame))),
        (boxed(2.0), path(ShapePath::new().rounded_rect(frame, 2.0))),
        (boxed(15.0), path(ShapePath::new().rounded_rect(frame, 15.0))),
        (Shape::circle(30.0).stroke(BLUE, 3.0), path(ShapePath::new().circle([0.0, 0.0], 30.0))),
        (Shape::ellipse(frame.size()), path([oval, PathStep::Close].into_iter().collect())),
        (line.clone(), path(straight.clone())),
        (line.clone().cap(LineCap::Square), path(straight.clone())),
        (line.cap(LineCap::Round), path(straight)),
    ] {
        let mut traced = shape.clone();
        traced.figure = figure;
        assert_eq!(quads(centered(shape.clone())), [1; 4], "{shape:?}");
        let [one, many] = [shape, traced].map(|shape| picture(centered(shape).rotation(17.0)));
        let kept = || [keep(&one, "quad"), keep(&many, "path")];
        // Only at a sharp corner do the two filters differ by more than a curve's tolerance.
        assert!(one.pixels_apart(&many, 32) <= 8, "see {:?}", kept());
    }
}

#[test]
fn a_figure_that_one_quad_cannot_draw_takes_triangles() {
    let square = Shape::rect([40.0, 40.0]).stroke(WHITE, 10.0);
    for (shape, area) in [
        (square.clone().join(LineJoin::Bevel), 2450.0),
        (square.miter_limit(1.2), 2450.0),
        (Shape::rect([20_000.0, 10.0]), 1280.0),
    ] {
        assert!(quads(centered(shape.clone())).iter().all(|quads| *quads > 1));
        assert_ink(centered(shape), area, 1.5);
    }
    for mut renderer in renderers() {
        let mut scene = scene_of(centered(Shape::circle(10.0).stroke(WHITE, 2.0)).name("it"));
        for size in [[20.0, 20.0], [80.0, 20.0], [40.0, 40.0]] {
            scene.node_mut(scene.find("it").unwrap()).unwrap().set_size(size);
            let area = PI * (size[0] + 2.0) * (size[1] + 2.0) / 4.0;
            assert!((ink(&renderer.capture(&mut scene).unwrap()) / area - 1.0).abs() < 0.02);
        }
    }
}

#[test]
fn a_smooth_zoom_seldom_tessellates_and_a_new_colour_never_does() {
    let mut shape = pentagram(20.0).stroke(RED, 2.0);
    let bounds = Rect::default();
    let viewing = |density| Viewing { density, visible: &[], center: Vec2::ZERO };
    let densities = (0..=300).map(|frame| 1.0 + frame as f32 / 100.0);
    let changes =
        densities.filter(|density| !shape.follow(&viewing(*density), bounds).unwrap().is_empty());
    assert_eq!(changes.count(), 9);
    let before = indices_of(&shape);
    let mut shape = shape.fill(GREEN).stroke(BLUE, 2.0);
    shape.follow(&viewing(4.0), bounds).unwrap();
    assert_eq!(indices_of(&shape), before);
    let mut wider = shape.clone().stroke(BLUE, 3.0);
    assert_eq!(wider.follow(&viewing(4.0), bounds).unwrap(), Redraw::ALL);
    assert_ne!(indices_of(&wider), before);
}

#[test]
fn the_picture_depends_on_the_present_state_alone() {
    for mut renderer in renderers() {
        let mut scene = Scene::new([128.0, 128.0]);
        let node = scene.spawn(centered(Shape::circle(9.0)).visible(false));
        for zoom in [9.0, 0.2, 1.4] {
            scene.camera_mut().zoom = zoom;
            renderer.capture(&mut scene).unwrap();
            scene.node_mut(node).unwrap().set_visible(zoom != 0.2);
        }
        renderer.capture(&mut scene).unwrap();
        let shape = scene.node_mut(node).unwrap().get_mut::<Shape>().unwrap();
        shape.figure = pentagram(30.0).figure;
        shape.fill = Some(RED);
        let mut fresh = scene_of(centered(pentagram(30.0).fill(RED)));
        fresh.camera_mut().zoom = 1.4;
        let edited = renderer.capture(&mut scene).unwrap();
        assert_eq!(edited.pixels_apart(&renderer.capture(&mut fresh).unwrap(), 0), 0);
        assert_at(&edited, [64, 94], RED);
    }
}

#[test]
fn shapes_and_sprites_share_one_tuned_draw() {
    let mut scene = Scene::new([128.0, 128.0]);
    for index in 0..50 {
        let place = [index as f32 * 2.0, 64.0];
        scene.spawn(block(RED, place, [4.0, 4.0]));
        scene.spawn(
            Node::with(Shape::circle(3.0).stroke(BLUE, 1.0).blend(Blend::Add)).position(place),
        );
    }
    render_all(&mut scene);
    for mut renderer in renderers().into_iter().filter(|r| r.mode().batching == Batching::Tuned) {
        renderer.capture(&mut scene).unwrap();
        assert_eq!(renderer.stats().draw_calls, 1);
    }
}
