//! The overlay and its keys.

use super::*;

/// A row of six squares, to the right of the panel. Classic needs a draw for each, and tuned needs
/// a second only for the last, which multiplies.
fn row() -> Scene {
    let mut scene = Scene::new([640.0, 360.0]);
    scene.background = BLUE;
    let row = scene.spawn(Node::new().name("row"));
    let white = Image::from_fn(4, 4, |_, _| Color::WHITE).unwrap();
    let smooth = Sprite::new(&Texture2D::new(white));
    let shade = smooth.clone().blend(Blend::Multiply);
    let glow = smooth.clone().blend(Blend::Add);
    let sprites = [smooth.clone(), glow.clone(), smooth.clone(), glow, smooth, shade];
    for (index, sprite) in sprites.into_iter().enumerate() {
        let node = Node::with(sprite).name(format!("square {index}")).size([30.0, 30.0]);
        scene.add(row, node.position(place(index).map(|n| n as f32))).unwrap();
    }
    scene
}

fn place(index: usize) -> [u32; 2] {
    [400 + 40 * index as u32, 180]
}

fn classic() -> Mode {
    Mode { batching: Batching::Classic, ..Mode::default() }
}

fn start(game: Game) -> GameLoop<Witness> {
    let mut game = game.start(Witness::default()).unwrap();
    game.set_device(&device());
    game
}

#[track_caller]
fn assert_says(game: &GameLoop<Witness>, pieces: &[&str]) {
    let text = game.overlay_text();
    assert!(text.windows(pieces.len()).any(|found| found == pieces), "no {pieces:?} in {text:?}");
}

#[test]
fn it_tells_the_cost_stays_out_of_it_and_leaves_no_trace() -> Result {
    for mode in Mode::all() {
        let mut game = start(Game::new(row()).mode(mode));
        game.set_drawing(true).step_for(0.05)?;
        let figures = |stats: &FrameStats| (stats.draw_calls, stats.quads, stats.upload_bytes);
        let closed = game.capture()?;
        let cost = figures(&game.cx.stats);
        assert!(game.cx.stats.draws().is_empty(), "nothing is recorded while it is closed");

        game.tap(Key::F3).step_for(0.1)?;
        assert_eq!(figures(&game.cx.stats), cost);
        assert_says(&game, &[&mode.to_string(), "16.7 ms · 60 fps"]);
        assert_says(&game, &[&cost.0.to_string(), "draws", "6", "quads"]);
        assert_says(&game, &["F7", "step draws"]);
        assert_says(&game, &["update"]);
        let open = game.capture()?;
        assert_eq!(open.pixels_apart(&closed, 0), 296 * 340 - 4, "a panel with round corners");
        // Above this are the times and their chart, which differ from run to run.
        let counts_and_keys = Image::from_fn(296, 188, |x, y| open.pixel(8 + x, 160 + y))?;
        assert!(count(&counts_and_keys, |color| color.r > 128) > 500, "its text is drawn");

        game.tap(Key::F3).step()?;
        assert_eq!((game.capture()?, game.overlay_text().len()), (closed, 0));
        assert!(game.cx.stats.draws().is_empty());
    }
    Ok(())
}

#[test]
fn it_names_the_commonest_breaks_and_why_tuned_rebuilt() -> Result {
    let mut game = start(Game::new(row()).mode(classic()));
    game.tap(Key::F3).step()?;
    assert_says(&game, &["5 × blend", "row/square 1"]);

    game.tap(Key::F6).step()?;
    assert_says(&game, &["1 in 2 frames", "missed_changes"]);
    let square = game.cx.scene.find_path("row/square 2")?;
    game.cx.scene.node_mut(square)?.set_layers(3);
    game.step_for(0.3)?;
    assert_says(&game, &["1 in 19 frames", "missed_changes"]);
    assert_says(&game, &["1 × blend", "row/square 5"]);
    Ok(())
}

#[test]
fn its_keys_reach_the_game_only_while_it_is_closed() -> Result {
    let keys = [Key::F4, Key::F5, Key::F6, Key::F7];
    let mut game = start(Game::new(row()).mode(Mode::default()));
    keys.into_iter().for_each(|key| _ = game.tap(key));
    game.step()?;
    assert_eq!((game.cx.mode, game.logic.updates[0].1.events().len()), (Mode::default(), 8));

    game.tap(Key::F3).tap(Key::F4).tap(Key::F5).tap(Key::F6).press(Key::Left).step()?;
    assert_eq!(game.logic.updates[1].1.events(), [InputEvent::Press(Key::Left.into())]);
    let switched = Mode { pipeline: Pipeline::default().next(), batching: Batching::Classic };
    assert_eq!(game.cx.mode, switched);

    game.tap(Key::F7).release(Key::Left).tap(Key::Right).tap(Key::F3).step()?;
    assert_eq!(game.logic.updates[2].1.events(), [InputEvent::Release(Key::Left.into())]);

    let mut shipped = start(Game::new(row()).overlay(false));
    shipped.tap(Key::F3).step()?;
    assert!(shipped.logic.updates[0].1.pressed(Key::F3) && shipped.overlay_text().is_empty());
    Ok(())
}

#[test]
fn tinting_gives_each_draw_a_colour() -> Result {
    let mut game = start(Game::new(row()).mode(Mode::default()));
    let picture = game.tap(Key::F3).tap(Key::F4).capture()?;
    let color = |index| at(&picture, place(index)[0], 180);
    assert!(color(0) != Color::WHITE && color(0) == color(2) && color(0) != color(5));
    assert_at(&game.tap(Key::F4).capture()?, place(0), Color::WHITE);
    Ok(())
}

#[test]
fn stepping_pauses_the_game_and_shows_and_names_one_more_draw() -> Result {
    for &pipeline in Pipeline::ALL {
        let mut game = start(Game::new(row()).mode(Mode { pipeline, ..classic() }));
        game.tap(Key::F3).step()?;
        game.tap(Key::F7).tap(Key::Left).step()?;
        assert_says(&game, &["draw 1 of 6", "node", "row/square 0", "reason", "first draw"]);
        game.press(Key::Right).send(InputEvent::Repeat(Key::Right.into())).step()?;
        assert_says(&game, &["draw 3 of 6", "node", "row/square 2", "reason", "blend"]);
        let picture = game.capture()?;
        assert_at(&picture, place(2), Color::WHITE);
        assert_at(&picture, place(3), BLUE);

        game.tap(Key::Up).step()?;
        assert_says(&game, &["draw 6 of 6"]);
        game.tap(Key::F6).step()?;
        assert_says(&game, &["draw 2 of 2", "node", "row/square 5", "reason", "blend"]);
        assert_eq!(game.logic.updates.len(), 1);
        game.tap(Key::F7).step()?;
        assert_eq!(game.logic.updates.len(), 2);
    }
    Ok(())
}

#[test]
fn it_follows_the_scale_factor_and_survives_odd_windows_and_a_lost_device() -> Result {
    let mut scene = Scene::new([640.0, 360.0]);
    scene.background = BLUE;
    // Tuned would upload its records again, and the panel would say so.
    let mut game = Game::new(scene).mode(classic()).start(Witness::default())?;
    game.cx.scale_factor = 2.0;
    game.tap(Key::F3).tap(Key::F7).resize([1, 1]).step()?;
    assert_says(&game, &["This frame has no draws."]);
    let before = game.resize([1280, 720]).capture()?;
    let is_panel = |x, y| before.pixel(x, y) != BLUE;
    assert!(is_panel(16, 100) && is_panel(607, 100) && is_panel(100, 695));
    assert!(!is_panel(15, 100) && !is_panel(608, 100) && !is_panel(100, 696));
    game.cx.device().unwrap().wgpu().destroy();
    assert_eq!(game.capture()?, before);
    Ok(())
}

#[test]
fn a_long_path_keeps_its_end() -> Result {
    let mut game = start(Game::new(row()).mode(classic()));
    let row = game.cx.scene.find_path("row")?;
    game.cx.scene.node_mut(row)?.set_name("é\n".repeat(500_000));
    game.tap(Key::F3).step()?;
    let is_cut = |text: &String| text.starts_with('…') && text.ends_with("é /square 1");
    assert!(game.overlay_text().iter().any(|text| is_cut(text) && text.len() < 80));
    Ok(())
}
