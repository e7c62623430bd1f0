//! What is drawn over what, and what a node inherits.

use twinpipe::prelude::*;

use crate::support::*;

fn cover(color: Color) -> Node {
    block(color, [4.0, 4.0], [8.0, 8.0])
}

/// Runs a story on a new scene for each way of drawing. `see` draws a frame and gives its colour.
fn each_way(story: impl Fn(&mut Scene, &mut dyn FnMut(&mut Scene) -> Color)) {
    for mut renderer in renderers() {
        story(&mut Scene::new([8.0, 8.0]), &mut |scene| {
            at(&renderer.capture(scene).unwrap(), 4, 4)
        });
    }
}

#[test]
fn siblings_go_by_z_index_then_by_arrival_and_after_their_parent() {
    each_way(|scene, see| {
        let parent = scene.spawn(cover(Color::WHITE).position([0.0, 0.0]).anchor([0.0, 0.0]));
        let [red, green] =
            [RED, GREEN].map(|color| scene.add(parent, cover(color).z_index(-5)).unwrap());
        assert_eq!(see(scene), GREEN);
        scene.node_mut(red).unwrap().set_z_index(-4);
        assert_eq!(see(scene), RED);
        scene.node_mut(green).unwrap().set_z_index(-4);
        assert_eq!(see(scene), GREEN);
        scene.add(parent, cover(BLUE).z_index(-9)).unwrap();
        assert_eq!(see(scene), GREEN);
        scene.reparent(red, parent).unwrap();
        assert_eq!(see(scene), RED);
    });
}

#[test]
fn global_z_reorders_across_the_tree_and_is_not_inherited() {
    each_way(|scene, see| {
        let red = scene.spawn(cover(RED).global_z(1.0));
        let child = scene.add(red, cover(BLUE).position([0.0, 0.0])).unwrap();
        scene.spawn(cover(GREEN));
        assert_eq!(see(scene), RED);
        scene.node_mut(red).unwrap().set_global_z(-0.0);
        assert_eq!(see(scene), GREEN);
        scene.node_mut(child).unwrap().set_global_z(f32::INFINITY);
        assert_eq!(see(scene), BLUE);
        scene.node_mut(child).unwrap().set_global_z(f32::NAN);
        assert_eq!(see(scene), GREEN);
    });
}

#[test]
fn a_family_sorted_by_y_draws_its_lowest_last() {
    each_way(|scene, see| {
        let crowd = scene.spawn(Node::new().y_sort(true));
        let red = scene.add(crowd, cover(RED).position([4.0, 3.0])).unwrap();
        for index in 0..300 {
            scene.add(crowd, block(GREEN, [4.0, 4.0 + index as f32], [8.0, 900.0])).unwrap();
        }
        assert_eq!(see(scene), RED);
        scene.node_mut(red).unwrap().set_position([4.0, 5.0]);
        assert_eq!(see(scene), GREEN);
        scene.node_mut(red).unwrap().set_z_index(1);
        assert_eq!(see(scene), RED);
    });
}

const HALF: Color = Color::rgb(128, 128, 128);

#[test]
fn a_node_moved_under_a_half_transparent_parent_fades_in_the_next_frame() {
    each_way(|scene, see| {
        let parent = scene.spawn(Node::new().opacity(0.5));
        let node = scene.spawn(cover(Color::WHITE));
        assert_eq!(see(scene), Color::WHITE);
        scene.reparent(node, parent).unwrap();
        assert_eq!(see(scene), HALF);
    });
}

#[test]
fn a_hidden_child_catches_up_with_its_parent_when_shown() {
    each_way(|scene, see| {
        let parent = scene.spawn(Node::new().position([100.0, 0.0]));
        let child = scene.add(parent, cover(Color::WHITE)).unwrap();
        see(scene);
        scene.node_mut(child).unwrap().set_visible(false);
        see(scene);
        scene.node_mut(parent).unwrap().set_opacity(0.5).set_position([0.0, 0.0]);
        assert_eq!(see(scene), Color::BLACK);
        scene.node_mut(child).unwrap().set_visible(true);
        assert_eq!(see(scene), HALF);
    });
}

#[test]
fn numbers_that_are_no_numbers_harm_no_other_node() {
    let edits: [fn(&mut NodeMut, f32); 9] = [
        |node, bad| _ = node.set_position([bad, 1.0]),
        |node, bad| _ = node.set_scale([bad, bad]),
        |node, bad| _ = node.set_rotation(bad),
        |node, bad| _ = node.set_skew([bad, 90.0]),
        |node, bad| _ = node.set_global_z(bad),
        |node, bad| _ = node.set_opacity(bad),
        |node, bad| _ = node.set_size([bad, 3.0]).set_anchor([0.5, bad]),
        |node, bad| _ = node.set_position_3d([0.0, 0.0, bad]),
        |node, bad| _ = node.set_rotation_3d(Quat::from_xyzw(bad, 0.0, 0.0, 0.0)),
    ];
    each_way(|scene, see| {
        scene.node_mut(scene.root()).unwrap().set_y_sort(true);
        scene.spawn(cover(GREEN).global_z(f32::INFINITY).z_index(1));
        for (edit, bad) in edits.iter().flat_map(|edit| {
            [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -0.0].map(|bad| (edit, bad))
        }) {
            let sliced = Sprite::new(&quarters(8)).slice([2.0; 4]);
            let victims = [
                cover(RED),
                Node::with(sliced).mask(Mask::ellipse()),
                Node::with(Mesh::cube().transparent(true)).mask(Mask::rect()),
            ];
            let victims = victims.map(|node| scene.spawn(node));
            victims.iter().for_each(|id| _ = scene.add(*id, cover(BLUE)).unwrap());
            see(scene);
            victims.iter().for_each(|id| edit(&mut scene.node_mut(*id).unwrap(), bad));
            assert_eq!(see(scene), GREEN);
            assert!(scene.pick([4.0, 4.0]).is_some());
            victims.iter().for_each(|id| scene.remove(*id).unwrap());
        }
    });
}

#[test]
fn in_tuned_a_crowd_sorted_by_y_is_patched_in_every_frame() {
    for pipeline in Pipeline::ALL {
        let mut scene = Scene::new([64.0, 64.0]);
        let mut random = fastrand::Rng::with_seed(2);
        let mut tuned = renderer(*pipeline);
        let mut classic = renderer(Mode { pipeline: *pipeline, batching: Batching::Classic });
        let crowd = scene.spawn(Node::new().y_sort(true));
        scene.spawn(block(BLUE, [32.0, 32.0], [64.0, 4.0]));
        let mut walkers: Vec<_> = (0..40).map(|_| scene.add(crowd, Node::new()).unwrap()).collect();
        for (walker, shade) in walkers.iter().zip((0..).step_by(6)) {
            scene
                .add(
                    *walker,
                    Node::with(Sprite::new(&quarters(8)).slice([2.0; 4])).size([20.0, 12.0]),
                )
                .unwrap();
            scene
                .add(
                    *walker,
                    block(Color::rgb(shade, 99, 0), [0.0, 4.0], [9.0, 9.0]).visible(shade % 7 != 0),
                )
                .unwrap();
        }
        for frame in 0..12 {
            scene.remove(walkers.swap_remove(random.usize(..walkers.len()))).unwrap();
            for walker in &walkers {
                scene
                    .node_mut(*walker)
                    .unwrap()
                    .set_position([random.u8(..64), random.u8(..64)].map(f32::from));
            }
            let expected = classic.capture(&mut scene.clone()).unwrap();
            assert_alike(
                &expected,
                &tuned.capture(&mut scene).unwrap(),
                format!("{pipeline}, frame {frame}"),
            );
            assert_eq!(tuned.stats().rebuild.is_some(), frame == 0);
        }
    }
}
