//! Real windows, under Xvfb. Each test runs twice: as the driver, and as the player that it drives.

use super::xvfb::{Process, Xvfb, eventually, is_player};
use super::*;

/// Obeys keys and clicks, and prints what the driver cannot see.
fn play(cx: &mut Context) -> Result {
    let square = cx.scene.find_path("square")?;
    if cx.input.pressed(Key::Right) {
        cx.scene.node_mut(square)?.translate([50.0, 0.0]);
    }
    if cx.input.pressed(MouseButton::Left) && cx.pointed_node() == Some(square) {
        cx.scene.node_mut(square)?.set_color(GREEN);
        cx.window.title = "Clicked".into();
        println!("clicked {} at {}x", cx.pointer_world().unwrap().round(), cx.scale_factor);
    }
    if cx.input.pressed(Key::F1) {
        cx.screenshot(std::env::var("SCREENSHOT").unwrap());
    }
    if cx.input.pressed(Key::F2) {
        cx.device().unwrap().wgpu().destroy();
        cx.scene.background = Color::WHITE;
    }
    if cx.input.pressed(Key::F9) {
        cx.mode.pipeline = cx.mode.pipeline.next();
        cx.window.vsync = false;
    }
    if cx.input.pressed(Key::Escape) {
        cx.quit();
    }
    cx.input.events().iter().for_each(|event| println!("{event:?}"));
    Ok(())
}

#[test]
fn keys_a_click_and_a_resize_reach_the_game_and_the_screen() -> Result {
    if is_player() {
        return Game::new(arena().0).title("Arena").run(play);
    }
    let x = Xvfb::start();
    let shot = x.folder.path().join("shot.png");
    let player = Process::player(&[
        ("DISPLAY", &x.display),
        ("WINIT_X11_SCALE_FACTOR", "2"),
        ("SCREENSHOT", shot.to_str().unwrap()),
    ]);
    let window = x.focus("Arena");
    x.shows(&[([181, 100], RED), ([178, 100], BLUE), ([399, 199], BLUE), ([400, 0], Color::BLACK)]);

    x.xdotool("key Right");
    x.shows(&[([200, 100], BLUE), ([300, 100], RED)]);
    x.xdotool("mousemove 310 90 click 1 click 4 key ctrl+c key alt+f key shift+h");
    assert_eq!(player.says("clicked"), "[155, 55] at 2x");
    assert!(player.says("Wheel").ends_with("0.0, 1.0))"));
    assert_eq!(player.says("Text"), r#"("H")"#);
    assert_eq!(x.focus("Clicked"), window);

    x.xdotool(&format!("windowsize {window} 800 600 key F9"));
    let resized = [([561, 261], GREEN), ([638, 338], GREEN), ([558, 300], BLUE)];
    x.shows(&resized);
    x.xdotool("key F1");
    player.says("Press(Key(F1))");

    x.xdotool("key F2");
    x.shows(&[resized[0], resized[1], ([558, 300], Color::WHITE)]);
    let shot = Assets::new().image(shot)?;
    assert_eq!((shot.size(), count(&shot, |color| color == GREEN)), ([800, 600], 80 * 80));

    if cfg!(feature = "text") {
        x.xdotool("key F3");
        assert!(eventually(|| x.screen().pixel(20, 300).r < 40), "the overlay covers the left");
        x.xdotool("key F3");
        x.shows(&[([20, 300], Color::WHITE)]);
    }
    x.xdotool("key Escape");
    player.passes();
    Ok(())
}

#[test]
fn a_window_out_of_sight_stands_still_and_the_same_picture_returns() -> Result {
    if is_player() {
        return Game::new(arena().0).title("Arena").run(play);
    }
    let x = Xvfb::start();
    let player = Process::player(&[("DISPLAY", &x.display)]);
    let window = x.focus("Arena");
    let picture = [([100, 50], RED), ([150, 50], BLUE)];
    x.shows(&picture);
    x.xdotool("keydown w");
    player.says("Press(Key(W))");
    x.xdotool(&format!("windowunmap --sync {window}"));
    x.shows(&[([100, 50], Color::BLACK)]);
    player.says("Release(Key(W))");
    x.xdotool(&format!("keyup w windowmap --sync {window}"));
    x.shows(&picture);

    // No update runs between the two presses, so the square moves only once.
    x.focus("Arena");
    x.xdotool(&format!("windowmove --sync {window} 2000 0 key Right sleep 0.2 key Right"));
    x.xdotool(&format!("windowmove {window} 0 0"));
    x.shows(&[([100, 50], BLUE), ([150, 50], RED)]);
    x.xdotool("key Escape");
    player.passes();
    Ok(())
}

#[test]
fn the_environment_and_a_key_of_the_overlay_each_write_a_comparison() -> Result {
    if is_player() {
        return Game::new(arena().0).title("Arena").run(play);
    }
    let x = Xvfb::start();
    let path = x.folder.path().join("page.html");
    let player = Process::player(&[
        ("DISPLAY", &x.display),
        ("TWINPIPE_COMPARE", path.to_str().unwrap()),
        ("TWINPIPE_COMPARE_FRAMES", "4"),
    ]);
    x.focus("Arena");
    for keys in ["key F3 key F8", "key Escape"] {
        assert!(eventually(|| path.exists()), "no page before `{keys}`");
        assert!(std::fs::read_to_string(&path)?.contains("1 node, 4 frames"));
        std::fs::remove_file(&path)?;
        x.xdotool(keys);
    }
    player.passes();
    Ok(())
}

#[test]
fn a_text_field_is_typed_in_and_copies_to_the_systems_clipboard() -> Result {
    if is_player() {
        let (mut scene, _) = arena();
        let field = scene.spawn(Node::with(TextField::new("")).layout(Layout::item().fill_view()));
        return Game::new(scene).title("Field").run(|cx| {
            // What is pasted must then have come through the system.
            cx.ui.clipboard.retain(|_| cx.input.down(Key::ControlLeft));
            if let Some(text) = cx.submitted(field) {
                println!("entered <{text}>");
            }
            if cx.input.pressed(Key::F1) {
                cx.quit();
            }
            Ok(())
        });
    }
    let x = Xvfb::start();
    let player = Process::player(&[("DISPLAY", &x.display)]);
    x.focus("Field");
    x.xdotool(
        "mousemove 100 50 click 1 key shift+h key i key space key x key ctrl+BackSpace key Return",
    );
    assert_eq!(player.says("entered"), "<Hi >");
    x.xdotool("keydown ctrl key a key c sleep 0.5 keyup ctrl key End key Return");
    player.says("entered");
    x.xdotool("key ctrl+v key Return");
    assert_eq!(player.says("entered"), "<Hi Hi >");
    x.xdotool("key F1");
    player.passes();
    Ok(())
}

#[test]
fn games_run_one_after_another_and_an_error_ends_one() -> Result {
    if !is_player() {
        let x = Xvfb::start();
        let player = Process::player(&[("DISPLAY", &x.display)]);
        x.focus("Second");
        assert_eq!(x.xdotool("search --name ^First$"), "", "the first window has closed");
        x.xdotool("key Escape");
        player.passes();
        return Ok(());
    }
    // The scene's textures outlive the first window, and must not keep it open.
    let (scene, _) = arena();
    let nested = Game::new(scene.clone()).title("First").run(|cx| match cx.frame {
        2 => Game::new(arena().0).run(idle),
        _ => Ok(()),
    });
    assert!(nested.unwrap_err().to_string().contains("one after another"));

    let mut second = Game::new(scene).title("Second").window_size([4000.0, 2000.0]).start(play)?;
    second.run()?;
    assert_eq!(second.cx.scene.screen_size(), vec2(720.0, 360.0), "it is shrunk to the monitor");
    Ok(())
}

#[test]
fn a_game_that_quits_has_a_last_word_with_a_window_and_without() -> Result {
    struct Leaver(u32);
    impl Logic for Leaver {
        fn update(&mut self, cx: &mut Context) -> Result {
            cx.quit();
            Ok(())
        }

        fn before_exit(&mut self, _: &mut Context) -> Result {
            self.0 += 1;
            Err("the disk is full".into())
        }
    }
    let mut game = Game::new(arena().0).start(Leaver(0))?;
    let outcome = if is_player() { game.run() } else { game.step() };
    game.step()?;
    assert_eq!((game.logic.0, &*outcome.unwrap_err().to_string()), (1, "the disk is full"));
    if !is_player() {
        let x = Xvfb::start();
        Process::player(&[("DISPLAY", &x.display)]).passes();
    }
    Ok(())
}

#[test]
fn no_display_is_a_clear_error_each_time() {
    if !is_player() {
        return Process::player(&[]).passes();
    }
    for _ in 0..2 {
        let message = Game::new(arena().0).run(idle).unwrap_err().to_string();
        assert!(message.starts_with("cannot open a window: no display"), "{message}");
        assert!(message.contains("DISPLAY") && !message.contains(".rs"), "{message}");
    }
}
