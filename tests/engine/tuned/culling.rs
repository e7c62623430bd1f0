//! A camera draws about what it shows.

use super::*;

/// 200 by 200 squares, 10 apart and in no order, so that the view holds 100.
fn scatter(trial: &mut Trial, parent: NodeId) {
    for index in 0..40_000 {
        trial.add(parent, square(index * 7919 % 40_000, 200, 10.0));
    }
}

#[test]
fn a_camera_that_pans_and_jumps_over_a_scattered_world() {
    for mut trial in Trial::each() {
        let root = trial.scene.root();
        scatter(&mut trial, root);
        let pan = (0..60).map(|step| Vec2::splat(50.0 + 7.0 * step as f32));
        for (frame, position) in pan.chain([vec2(1900.0, 50.0), vec2(50.0, 1900.0)]).enumerate() {
            trial.scene.cameras[0].position = Some(position);
            let stats = if frame % 20 == 1 { trial.checked_frame() } else { trial.frame() };
            assert!((100..1000).contains(&stats.quads) && stats.draw_calls == 1, "{stats:?}");
        }
    }
}

#[test]
fn two_cameras_far_apart_each_draw_their_own_part() {
    for mut trial in Trial::each() {
        let root = trial.scene.root();
        scatter(&mut trial, root);
        let camera = |x: f32, position| Camera {
            viewport: Rect::new(x, 0.0, 0.5, 1.0),
            position: Some(Vec2::splat(position)),
            ..Camera::default()
        };
        trial.scene.cameras = vec![camera(0.0, 100.0), camera(0.5, 1800.0)];
        let stats = trial.checked_frame();
        assert!(stats.quads < 300 && stats.draw_calls == 2, "{stats:?}");
    }
}

#[test]
fn a_mask_culls_what_scrolls_inside_it_even_within_the_view() {
    for mut trial in Trial::each() {
        let mask = Node::new().mask(Mask::rect()).size([10.0, 10.0]).position([50.0, 50.0]);
        let mask = trial.scene.spawn(mask);
        let content = trial.add(mask, Node::new().position([-50.0, -50.0]));
        (0..2500).for_each(|index| _ = trial.add(content, square(index, 50, 2.0)));
        for frame in 0..40 {
            trial.edit(content).translate([0.0, 1.0]);
            let stats = if frame % 13 == 0 { trial.checked_frame() } else { trial.frame() };
            assert!(stats.quads < 800 && stats.draw_calls == 1, "{stats:?}");
        }
    }
}

#[test]
fn nodes_that_leave_the_view_are_dropped_and_one_that_returns_is_drawn() {
    for mut trial in Trial::each() {
        let ids: Vec<_> =
            (0..1000).map(|index| trial.scene.spawn(square(index, 40, 2.0))).collect();
        assert_eq!(trial.frame().quads, 1000);
        ids.iter().for_each(|id| _ = trial.edit(*id).translate([5000.0, 0.0]));
        assert_eq!(trial.frame().quads, 0);
        trial.edit(ids[500]).set_position([50.0, 50.0]);
        assert_eq!(trial.checked_frame().quads, 1);
    }
}
