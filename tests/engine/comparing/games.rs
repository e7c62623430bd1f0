//! Comparing a game as it runs.

use std::hash::{BuildHasher, RandomState};

use twinpipe::Transition;

use super::*;

fn field() -> Scene {
    let mut scene = Scene::new([64.0, 32.0]);
    scene.background = BLUE;
    (0..50).for_each(|_| _ = scene.spawn(block(RED, [8.0; 2], [4.0; 2])));
    scene
}

/// Moves one node to where no other run would put it.
fn scatter(cx: &mut Context) -> Result {
    let [index, x, y, ..] = RandomState::new().hash_one(cx.frame).to_le_bytes();
    let id = cx.scene.nodes().nth(usize::from(index) % 50).unwrap().id();
    cx.scene.node_mut(id)?.set_position([f32::from(x % 64), f32::from(y % 32)]);
    Ok(())
}

#[test]
fn a_random_game_is_drawn_alike_every_way_and_no_way_misses_its_changes() -> Result {
    let mut game = Game::new(field()).title("Field").fixed_step(0.025).start(scatter)?;
    let mut shown = None;
    let report = game.set_device(&device()).compare(|game| {
        (0..11).try_for_each(|_| {
            game.step()?;
            shown = Some(game.capture()?);
            assert!(game.cx.frame == 1 || game.cx.stats.rebuild.is_none());
            Ok(())
        })
    })?;
    let measurement = &report.measurements[0];
    assert_eq!((&*measurement.workload, measurement.frames(), game.cx.frame), ("Field", 8, 11));
    for row in &measurement.rows {
        assert_eq!(Some(&row.portrait.picture), shown.as_ref(), "{}", row.name());
        assert!(row.batching == "classic" || row.nodes_visited < 10, "{}", row.nodes_visited);
    }
    game.set_drawing(true).step()?;
    assert!(game.cx.stats.rebuild.is_none());
    Ok(())
}

#[test]
fn it_goes_on_through_a_change_of_scene_a_resize_and_a_lost_device() -> Result {
    let mut game = Game::new(field()).start(scatter)?;
    let report = game.compare(|game| {
        game.step_for(0.1)?;
        game.capture()?;
        game.cx.device().unwrap().wgpu().destroy();
        game.cx.change_scene(field(), Transition::cross_fade(0.05));
        game.step_for(0.05)?;
        game.resize([128, 64]).step_for(0.1)
    })?;
    let measurement = &report.measurements[0];
    assert!(measurement.pictures_agree() && measurement.frames() == 6);
    assert_eq!(measurement.rows[0].portrait.picture, game.capture()?);
    Ok(())
}

#[test]
fn too_few_steps_are_an_error() -> Result {
    let mut game = Game::new(field()).start(scatter)?;
    let error = game.set_device(&device()).compare(|game| game.step()).unwrap_err();
    assert!(error.to_string().contains("first 3 frames"), "{error}");
    Ok(())
}
