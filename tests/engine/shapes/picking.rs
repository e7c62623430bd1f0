//! Only a shape's fill and stroke take a click.

use super::*;

/// Asserts that every pixel well inside the picture picks the node, and none well outside does.
#[track_caller]
fn assert_picked_where_drawn(node: Node, context: &Shape) {
    let mut scene = Scene::new([64.0, 64.0]);
    scene.spawn(node.position([32.2, 31.9]).rotation(20.0));
    let never_drawn = scene.clone();
    let picture = renderer(Mode::default()).capture(&mut scene).unwrap();
    for (x, y) in (0..64).flat_map(|y| (y % 3..64).step_by(3).map(move |x| (x, y))) {
        let is_picked = never_drawn.pick(vec2(x as f32, y as f32) + 0.5).is_some();
        let level = picture.pixel(x, y).r;
        let is_right = if is_picked { level > 30 } else { level < 225 };
        assert!(is_right, "at {x}, {y}, {level} and {is_picked}: {context:?}");
    }
}

#[test]
fn every_figure_is_picked_where_it_is_drawn() {
    for figure in figures() {
        let stroked = figure.clone().fill(WHITE).stroke(WHITE, 8.0);
        let mut filled = stroked.clone();
        filled.stroke = None;
        for shape in [filled, stroked, figure.outline(WHITE, 6.0)] {
            assert_picked_where_drawn(Node::with(shape.clone()), &shape);
        }
    }
}

#[test]
fn a_figure_that_its_node_stretches_is_picked_where_it_is_drawn() {
    for shape in [
        Shape::circle(5.0),
        Shape::circle(5.0).outline(WHITE, 6.0),
        Shape::rounded_rect([9.0, 9.0], 8.0).outline(WHITE, 4.0),
    ] {
        for size in [[50.0, 20.0], [-30.0, 30.0]] {
            let node = Node::with(shape.clone()).size(size).anchor([0.4, 0.7]).scale([1.0, 1.3]);
            assert_picked_where_drawn(node, &shape);
        }
    }
}

#[test]
fn a_click_goes_through_a_hole_to_what_is_under_it() {
    let mut scene = Scene::new([128.0, 128.0]);
    let under = scene.spawn(block(RED, [64.0, 64.0], [128.0, 128.0]));
    let ring = scene.spawn(centered(Shape::circle(30.0).outline(WHITE, 10.0)));
    assert_eq!(scene.pick([64.0, 64.0]), Some(under));
    assert_eq!(scene.pick([98.0, 64.0]), Some(ring));
    assert_eq!(scene.pick([94.0, 94.0]), Some(under));
    scene.node_mut(ring).unwrap().get_mut::<Shape>().unwrap().fill = Some(RED);
    assert_eq!(scene.pick([64.0, 64.0]), Some(ring));
}

#[test]
fn transparent_paint_takes_a_click_and_no_paint_does_not() {
    let bent = Shape::polyline([[-20.0, 5.0], [0.0, 5.0], [20.0, 9.0]]);
    let mut bare = Shape::circle(9.0);
    bare.fill = None;
    for (shape, is_picked) in [
        (Shape::circle(9.0).fill(Color::TRANSPARENT), true),
        (star(5, [9.0, 20.0]).fill(Color::TRANSPARENT), true),
        (bent.clone().stroke(Color::TRANSPARENT, 12.0), true),
        (bent, false),
        (bare, false),
        (Shape::circle(9.0).outline(WHITE, 0.0), false),
        (Shape::circle(9.0).outline(WHITE, 30.0), true),
        (Shape::circle(f32::NAN), false),
    ] {
        let scene = scene_of(centered(shape.clone()));
        assert_eq!(scene.pick([64.0, 64.0]).is_some(), is_picked, "{shape:?}");
    }
}

#[test]
fn a_small_detail_of_a_vast_path_is_picked() {
    let road = Shape::polyline([[0.0, 0.0], [5e5, 0.0], [5e5, 3.0], [5e5 + 9.0, 3.0]]);
    let covers = |x: f32, y| road.covers(Rect::default(), vec2(5e5 + x, y));
    assert!(covers(0.25, 1.5) && covers(5.0, 3.25));
    assert!(!covers(1.0, 1.5) && !covers(5.0, 2.0));
}
