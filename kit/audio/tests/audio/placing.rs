use glam::Vec2;
use twinpipe_core::{Camera, Node};

use crate::rig::{Rig, assert_near, flat};

/// The pan that gives these samples of a mono sound, and its level.
fn pan_and_level([left, right]: [f32; 2]) -> (f32, f32) {
    let power = left * left + right * right;
    ((right * right - left * left) / power, (power / 2.0).sqrt())
}

#[test]
fn a_sound_is_panned_from_its_first_sample_and_follows_its_node() {
    let mut rig = Rig::new();
    let node = rig.scene.spawn(Node::default().position([0.0, 90.0]));
    rig.audio.play(flat(0.5).at(node));
    let (pan, level) = pan_and_level(rig.run(0.1)[0]);
    assert_near(pan, -0.75, 0.001);
    assert_near(level, 0.5, 0.001);
    rig.scene.node_mut(node).unwrap().set_position([240.0, 90.0]);
    assert_near(pan_and_level(rig.after(0.1)).0, 0.375, 0.001);
    rig.scene.camera_mut().rotation = 180.0;
    assert_near(pan_and_level(rig.after(0.1)).0, -0.375, 0.001);
}

#[test]
fn it_fades_outside_the_view() {
    let mut rig = Rig::new();
    rig.audio.play(flat(0.5).at_point([480.0, 90.0]));
    assert_near(pan_and_level(rig.after(0.1)).1, 0.125, 0.001);
    rig.scene.camera_mut().position = Some(Vec2::new(-100.0, 90.0));
    assert_eq!(rig.after(0.1), [0.0; 2]);
}

#[test]
fn an_inset_map_does_not_listen_but_half_a_split_screen_does() {
    let mut rig = Rig::new();
    let mut camera = Camera { position: Some(Vec2::new(5000.0, 90.0)), ..Camera::default() };
    camera.viewport.max = Vec2::splat(0.25);
    rig.scene.cameras.push(camera);
    rig.audio.play(flat(0.5).at_point([5000.0, 90.0]));
    assert_eq!(rig.after(0.1), [0.0; 2]);
    rig.scene.cameras[0].viewport.min.x = 0.5;
    rig.scene.cameras[1].viewport.max = Vec2::new(0.5, 1.0);
    assert_near(rig.after(0.1)[0], 0.5, 0.001);
}

#[test]
fn a_one_shot_outlives_its_node_and_a_loop_does_not() {
    let mut rig = Rig::new();
    let node = rig.scene.spawn(Node::default().position([320.0, 90.0]));
    rig.audio.play(flat(0.25).at(node));
    let hum = rig.audio.play(flat(0.125).at(node).looped());
    rig.run(0.1);
    rig.scene.remove(node).unwrap();
    let (pan, level) = pan_and_level(rig.after(0.1));
    assert_near(pan, 0.75, 0.001);
    assert_near(level, 0.25, 0.001);
    assert!(!rig.audio.is_playing(hum));
}

#[test]
fn a_coin_that_is_removed_at_once_still_sounds() {
    let mut rig = Rig::new();
    let coin = rig.scene.spawn(Node::default());
    rig.audio.play(flat(0.5).at(coin));
    rig.scene.remove(coin).unwrap();
    assert_eq!(rig.after(0.1), [0.5; 2]);
}
