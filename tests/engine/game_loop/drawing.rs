//! Pictures and stats of a headless game.

use super::*;

fn walker(mode: Mode) -> GameLoop<impl Logic> {
    let (scene, square) = arena();
    let walk = move |cx: &mut Context| {
        cx.scene.node_mut(square)?.translate(cx.input.direction() * 60.0 * cx.delta);
        Ok(())
    };
    let mut game = Game::new(scene).mode(mode).start(walk).unwrap();
    game.set_device(&device());
    game
}

#[test]
fn a_game_shows_the_same_whether_or_not_each_step_is_drawn() -> Result {
    for (mode, draws) in Mode::all().flat_map(|mode| [(mode, false), (mode, true)]) {
        let mut game = walker(mode);
        game.set_drawing(draws).press(Key::Right).step_for(0.5)?;
        assert_eq!(game.cx.stats.draw_calls, u32::from(draws));
        let picture = game.capture()?;
        assert_at(&picture, [121, 50], RED);
        assert_at(&picture, [118, 50], BLUE);
        assert_eq!(game.cx.stats.quads, 1);
        assert!(game.cx.stats.vertex_bytes > 0, "{mode}: the stats are the step's own");
        assert_alike(&render_all(&mut game.cx.scene), &picture, mode);
    }
    Ok(())
}

#[test]
fn the_mode_switches_while_the_game_runs() -> Result {
    let mut game = walker(Mode::default());
    let first = game.set_drawing(true).capture()?;
    for mode in Mode::all() {
        game.cx.mode = mode;
        game.step()?;
        let is_flow = game.cx.stats.tallies.iter().any(|tally| tally.table == "stages");
        assert_eq!(is_flow, mode.pipeline.name() == "flow");
        assert_eq!(game.cx.stats.rebuild.is_some(), mode.batching == Batching::Tuned);
        assert_eq!(game.capture()?, first);
    }
    Ok(())
}

#[test]
fn an_empty_window_skips_frames_and_the_same_picture_returns() -> Result {
    let mut game = walker(Mode::default());
    let before = game.set_drawing(true).capture()?;
    game.resize([0, 0]).press(Key::Up).step()?;
    assert_eq!(game.cx.frame, 0);
    game.resize([200, 100]).release(Key::Up).step()?;
    assert_eq!((game.cx.frame, game.capture()?), (1, before));
    Ok(())
}

#[test]
fn a_device_lost_twice_is_replaced_with_no_work_by_the_game() -> Result {
    let mut game = Game::new(arena().0).start(idle)?;
    let before = game.set_drawing(true).capture()?;
    for _ in 0..2 {
        let lost = game.cx.device().unwrap().clone();
        lost.wgpu().destroy();
        game.step()?;
        assert_ne!(game.cx.device().unwrap().generation(), lost.generation());
        assert_eq!(game.capture()?, before);
    }
    Ok(())
}

#[test]
fn a_screenshot_is_of_its_own_frame_and_a_bad_path_is_named() -> Result {
    let folder = tempfile::tempdir().unwrap();
    let (scene, square) = arena();
    let mut game = Game::new(scene).window_size([400.0, 200.0]).start(|cx: &mut Context| {
        cx.screenshot(folder.path().join(if cx.frame == 0 { "é 1.png" } else { "no/shot.png" }));
        cx.scene.node_mut(square)?.set_color(GREEN);
        Ok(())
    })?;
    game.set_device(&device()).step()?;
    let shot = Assets::in_folder(&folder).image("é 1.png")?;
    assert_eq!((shot.size(), count(&shot, |color| color == GREEN)), ([400, 200], 40 * 40));
    assert!(game.step().unwrap_err().to_string().contains("shot.png"));
    Ok(())
}
