//! Time, fixed steps and the ways that a game ends.

use twinpipe::limits::{MAX_DELTA, MAX_STEPS_PER_FRAME};

use super::*;

#[test]
fn a_closure_moves_a_node_by_the_fixed_clock_with_no_gpu() -> Result {
    let (scene, square) = arena();
    let mut game = Game::new(scene).start(move |cx: &mut Context| {
        cx.scene.node_mut(square)?.rotate(90.0 * cx.delta);
        Ok(())
    })?;
    game.step_for(2.0)?;
    assert!((game.cx.scene.node(square)?.rotation() - 180.0).abs() < 1e-3);
    assert_eq!((game.cx.frame, game.cx.time), (120, 2.0));
    assert!(game.cx.device().is_none());
    Ok(())
}

#[test]
fn a_stall_is_clamped_and_a_senseless_time_is_none() -> Result {
    let mut game = Witness::watch(|game| game);
    for seconds in [0.02, 30.0, f32::INFINITY, -1.0, f32::NAN] {
        game.step_by(seconds)?;
    }
    let deltas: Vec<f32> = game.logic.updates.iter().map(|(delta, _)| *delta).collect();
    assert_eq!(deltas, [0.02, MAX_DELTA, MAX_DELTA, 0.0, 0.0]);
    Ok(())
}

#[test]
fn fixed_steps_add_up_at_any_frame_rate() -> Result {
    for (steps, frames) in [(60, 60), (90, 30), (50, 144), (120, 60), (30, 75), (1000, 60)] {
        let step = 1.0 / steps as f32;
        let mut game = Witness::watch(|game| game.fixed_step(step));
        (0..frames * 3).try_for_each(|_| game.step_by(1.0 / frames as f32))?;
        assert_eq!((game.logic.updates.len(), game.logic.frames.len()), (steps * 3, frames * 3));
        assert!(game.logic.updates.iter().all(|(delta, _)| *delta == step));
    }
    Ok(())
}

#[test]
fn the_time_left_over_is_the_step_fraction() -> Result {
    let mut game = Witness::watch(|game| game.fixed_step(0.04));
    game.step_by(0.09)?;
    assert_eq!((game.logic.updates.len(), game.logic.frames[0].0), (2, 0.09));
    assert!((game.cx.step_fraction - 0.25).abs() < 1e-5);
    Ok(())
}

#[test]
fn steps_past_the_cap_are_dropped_and_not_owed() -> Result {
    let mut game = Witness::watch(|game| game.fixed_step(0.002));
    game.step_by(5.0)?;
    game.step_by(0.002)?;
    assert_eq!(game.logic.updates.len(), MAX_STEPS_PER_FRAME as usize + 1);
    Ok(())
}

#[test]
fn a_press_shows_in_one_fixed_step_however_many_its_frame_has() -> Result {
    let mut game = Witness::watch(|game| game.fixed_step(0.02));
    game.tap(Key::Space).type_text("a").step_by(0.005)?;
    assert!(game.logic.updates.is_empty());
    game.step_by(0.06)?;
    game.press(Key::Space).step_by(0.06)?;
    assert_eq!(game.logic.when(|input| input.pressed(Key::Space)), [0, 3]);
    assert_eq!(game.logic.when(|input| input.down(Key::Space)), [3, 4, 5]);
    assert_eq!(game.logic.when(|input| input.text() == "a"), [0]);
    assert!(game.logic.frames.iter().all(|(_, input)| input.events().is_empty()));
    Ok(())
}

#[test]
fn senseless_settings_are_refused_by_name() {
    let refusal = |game: Game| game.start(idle).unwrap_err().to_string();
    for step in [0.0, -1.0, 1e-9, f32::NAN, f32::INFINITY] {
        assert!(refusal(Game::new(arena().0).fixed_step(step)).contains("fixed step"));
    }
    assert!(refusal(Game::new(arena().0).window_size([0.0, 9.0])).contains("window size"));
    assert!(refusal(Game::new(Scene::new([f32::NAN, 9.0]))).contains("scene size"));
}

#[test]
fn the_update_that_quits_is_the_last() -> Result {
    let mut updates = 0;
    let mut game = Game::new(arena().0).fixed_step(0.001).start(|cx: &mut Context| {
        updates += 1;
        if updates == 20 {
            cx.quit();
        }
        Ok(())
    })?;
    assert!(!game.step_until(f32::INFINITY, |_| false)?);
    game.step()?;
    assert_eq!((game.has_quit(), game.cx.frame), (true, 2));
    assert_eq!(updates, 20);
    Ok(())
}

#[test]
fn stepping_stops_at_a_condition_or_an_error() -> Result {
    let mut game = Game::new(arena().0).start(|cx: &mut Context| match cx.frame {
        10 => Err(Error::Game("out of fuel".into())),
        _ => Ok(()),
    })?;
    assert!(game.step_until(1.0, |game| game.cx.frame == 4)?);
    assert_eq!(game.cx.frame, 4);
    assert_eq!(game.step_for(1.0).unwrap_err().to_string(), "out of fuel");
    assert_eq!(game.cx.frame, 10);
    Ok(())
}

#[cfg(feature = "hot-reload")]
#[test]
fn one_update_learns_of_a_reloaded_scene_even_if_its_frame_has_no_step() -> Result {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str| {
        let text =
            format!(r#"{{"version": 1, "size": [64, 64], "nodes": [{{"name": "{name}"}}]}}"#);
        std::fs::write(folder.path().join("level.json"), text).unwrap();
    };
    save("old");
    let mut assets = Assets::in_folder(&folder);
    let mut seen = Vec::new();
    let game = Game::new(assets.scene("level.json")?).assets(assets).fixed_step(0.05);
    let mut game = game.start(|cx: &mut Context| {
        seen.push((cx.reloaded, cx.scene.find("newer").is_some()));
        Ok(())
    })?;
    save("newer");
    game.step_by(0.01)?;
    game.step_by(0.1)?;
    assert_eq!(seen, [(true, true), (false, true)]);
    Ok(())
}

#[test]
fn actions_run_with_the_clock_and_a_failed_one_ends_the_game() -> Result {
    let (mut scene, square) = arena();
    let start = scene.node(square)?.position();
    let fail = Action::try_call(|_, _| Err("out of fuel".into()));
    scene.run(square, Action::move_by(1.0, [60.0, 0.0]).then(fail))?;
    let mut game = Game::new(scene).start(|_: &mut Context| Ok(()))?;
    game.step_for(0.5)?;
    assert!((game.cx.scene.node(square)?.position().x - start.x - 30.0).abs() < 1e-3);
    assert!(game.step_for(1.0).unwrap_err().to_string().contains("out of fuel"));
    Ok(())
}
