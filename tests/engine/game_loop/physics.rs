//! Physics in a game, and in its files. `kit/physics` tests the rest.

use super::*;
use crate::scene_files::fixture::in_project;
use crate::scene_files::{Folder, assert_refused};

fn fixture() -> Scene {
    load_scene(in_project("tests/fixtures/version-1/physics.json")).unwrap()
}

fn height(scene: &Scene, name: &str) -> f32 {
    scene.node(scene.find(name).unwrap()).unwrap().position().y
}

#[test]
fn a_loaded_scenes_bodies_wait_through_a_pause_and_then_land() -> Result {
    let mut game = Game::new(fixture()).start(idle)?;
    game.cx.scene.paused = true;
    game.step_for(0.5)?;
    assert_eq!(height(&game.cx.scene, "ball"), 60.0);
    game.cx.scene.paused = false;
    game.step_for(2.0)?;
    let heights = ["ball", "wedge", "hero"].map(|name| height(&game.cx.scene, name).round());
    assert_eq!(heights, [15.0, 10.0, 58.0]);
    let [zone, ball] = ["zone", "ball"].map(|name| game.cx.scene.find(name).unwrap());
    assert_eq!(game.cx.physics.touching(zone)[0].other, ball);
    Ok(())
}

#[test]
fn fixed_steps_give_the_same_result_at_any_frame_rate_and_however_it_is_drawn() -> Result {
    let play = |frames_a_second: u32, draws: bool| -> Result<Vec<(Vec2, f32)>> {
        let mut scene = fixture();
        for index in 0..30 {
            let at = [60.0 + 3.0 * index as f32, 30.0 + 9.0 * index as f32];
            scene.spawn(
                block(RED, at, [8.0; 2]).attach(Body::dynamic()).attach(Collider::of_node()),
            );
        }
        let mut game = Game::new(scene).fixed_step(1.0 / 60.0).start(idle)?;
        game.set_device(&device()).set_drawing(draws);
        (0..frames_a_second).try_for_each(|_| game.step_by(1.0 / frames_a_second as f32))?;
        Ok(game.cx.scene.nodes().map(|node| (node.position(), node.rotation())).collect())
    };
    let first = play(60, false)?;
    assert!(first.iter().any(|(_, rotation)| rotation.abs() > 10.0), "the boxes tumble");
    assert_eq!(play(144, false)?, first);
    assert_eq!(play(25, true)?, first);
    Ok(())
}

#[test]
fn the_debug_view_shows_in_every_mode_and_is_not_saved() -> Result {
    let mut game = Game::new(fixture()).start(idle)?;
    game.cx.physics.debug = true;
    game.step()?;
    let picture = render_all(&mut game.cx.scene);
    keep(&picture, "debug");
    assert!((9..=10).any(|y| at(&picture, 120, y) != Color::BLACK), "the floor's top is drawn");
    let folder = Folder::new();
    save_scene(&game.cx.scene, folder.path("saved.json"))?;
    assert_eq!(load_scene(folder.path("saved.json"))?.node_count(), 6);
    Ok(())
}

#[test]
fn a_bad_collider_is_named_in_a_file_and_in_a_game() {
    let folder = Folder::new();
    assert_refused(
        folder.load(r#"{"collider": {"circle": -1}}"#),
        &["collider", "its radius is -1"],
    );
    assert_refused(
        folder.load(r#"{"collider": {"circle": 1, "rect": [1, 1]}}"#),
        &["circle", "rect"],
    );
    let mut game = Game::new(Scene::new([9, 9])).start(idle).unwrap();
    game.cx.scene.spawn(Node::new().name("rock").attach(Collider::circle(f32::NAN)));
    assert_refused(game.step(), &["the collider of `rock` is not valid"]);
}
