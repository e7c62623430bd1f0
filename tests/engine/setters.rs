//! What a node's setters work out, and what they leave alone.

use twinpipe::Tally;
use twinpipe::prelude::*;

use crate::support::*;

/// The stages that classic flow runs in the frame after an edit.
fn work_after(scene: &mut Scene, edit: impl FnOnce(&mut Scene)) -> Vec<Tally> {
    let mut renderer = renderer(Mode::all().next().unwrap());
    renderer.capture(scene).unwrap();
    renderer.capture(scene).unwrap();
    edit(scene);
    renderer.capture(scene).unwrap();
    renderer.stats().tallies.clone()
}

fn set_all_again(mut node: NodeMut) {
    let was = node.read().to_node();
    node.set_name(was.name).set_position(was.position).set_rotation(was.rotation);
    node.set_scale(was.scale).set_skew(was.skew).set_spatial(was.spatial).set_anchor(was.anchor);
    node.set_color(was.color).set_opacity(was.opacity).set_visible(was.visible);
    node.set_flash(was.flash).set_values(was.values).set_layers(was.layers);
    node.set_z_index(was.z_index).set_global_z(was.global_z).set_y_sort(was.y_sort);
    node.set_pin(was.pin).set_mask(was.mask).set_drawable(was.drawable);
    match was.size {
        Some(size) => node.set_size(size),
        None => node.reset_size(),
    };
}

#[test]
fn a_value_that_a_node_already_has_makes_no_work() {
    let mut scene = Scene::new([32.0, 32.0]);
    let plain = scene.spawn(Node::sprite(&quarters(8)).position([9.0, 9.0]));
    let rich = block(RED, [9.0, 9.0], [8.0, 8.0]).name("rich").rotation(20.0).skew([5.0, 0.0]);
    let rich = rich.mask(Mask::ellipse()).pin(Pin::CENTER).flash(BLUE).values([1.0; 4]);
    let rich = scene.spawn(rich.y_sort(true).z_index(2).rotation_3d(Quat::from_rotation_x(0.3)));
    let still = Clip::new([SpriteFrame::from(&quarters(8))], 60.0);
    let played = scene.spawn(Node::new());
    scene.play(played, &still).unwrap();
    scene.run(plain, Action::move_to(1.0, [9.0, 9.0]).with(Action::fade_to(0.1, 1.0))).unwrap();

    let idle = work_after(&mut scene, |_| {});
    let again = work_after(&mut scene, |scene| {
        [plain, rich].into_iter().for_each(|id| set_all_again(scene.node_mut(id).unwrap()));
        scene.advance(0.5);
    });
    assert_eq!(again, idle);
    let resized = |scene: &mut Scene| _ = scene.node_mut(plain).unwrap().set_size([3.0, 3.0]);
    assert!(work_after(&mut scene, resized) != idle || cfg!(not(feature = "flow")));
}

#[test]
fn rotation_is_as_exact_as_a_float_allows() {
    let mut scene = Scene::new([8.0, 8.0]);
    let mut root = scene.node_mut(scene.root()).unwrap();
    let mut turned = |degrees: f32| root.set_rotation(degrees).read().to_world(Vec2::X);
    let sweep = (-8000..8000).map(|step| step as f32 * 0.137);
    for degrees in sweep.chain([999_999.9, -1_000_001.0, 3e9, f32::MAX]) {
        let (sin, cos) = (f64::from(degrees) % 360.0).to_radians().sin_cos();
        let expected = vec2(cos as f32, sin as f32);
        assert!(turned(degrees).abs_diff_eq(expected, 1.5e-7), "{degrees} degrees");
    }
    for quarters in (-9..9i32).chain([40_001]) {
        let expected =
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][quarters.rem_euclid(4) as usize];
        assert_eq!(turned(quarters as f32 * 90.0), expected);
    }
    assert!(turned(f32::INFINITY).is_nan());
}
