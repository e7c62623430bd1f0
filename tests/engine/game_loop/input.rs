//! Scripted keys, pointers, touches, text and gamepads.

use twinpipe::{GamepadAxis, Input, InputButton, Preedit, TouchPhase};

use super::*;

/// What the next update sees.
fn seen(game: &mut GameLoop<Witness>) -> Input {
    game.step().unwrap();
    game.logic.updates.last().unwrap().1.clone()
}

fn touch(id: u64, phase: TouchPhase, x: f32) -> InputEvent {
    InputEvent::Touch { id, phase, position: vec2(x, 10.0) }
}

#[test]
fn a_key_is_pressed_once_held_and_released_once() -> Result {
    let mut game = Witness::watch(|game| game);
    game.release(Key::A).step()?;
    game.press(Key::A).step()?;
    game.press(Key::A).step()?;
    game.send(InputEvent::Repeat(Key::A.into())).step()?;
    game.release(Key::A).step()?;
    game.tap(Key::A).step()?;
    game.send(InputEvent::Repeat(Key::A.into())).step()?;
    assert_eq!(game.logic.when(|input| input.pressed(Key::A)), [1, 5]);
    assert_eq!(game.logic.when(|input| input.repeated(Key::A)), [1, 3, 5]);
    assert_eq!(game.logic.when(|input| input.down(Key::A)), [1, 2, 3]);
    assert_eq!(game.logic.when(|input| input.released(Key::A)), [4, 5]);
    assert!(game.logic.when(|input| input.down(Key::B) || input.pressed(Key::B)).is_empty());
    Ok(())
}

#[test]
fn losing_focus_releases_all_but_gamepads() {
    let mut game = Witness::watch(|game| game);
    game.press(Key::W).press(MouseButton::Right).press(GamepadButton::South);
    assert!(seen(game.send(touch(1, TouchPhase::Began, 5.0))).is_focused());
    let input = seen(game.send(InputEvent::Focus(false)));
    for button in [InputButton::from(Key::W), MouseButton::Right.into(), MouseButton::Left.into()] {
        assert!(input.released(button) && !input.down(button), "{button:?}");
    }
    assert!(input.down(GamepadButton::South) && !input.is_focused());
    assert_eq!(input.touches().map(|touch| touch.ended).collect::<Vec<_>>(), [true]);
}

#[test]
fn motion_wheel_and_text_add_up_for_one_update() {
    let mut game = Witness::watch(|game| game);
    game.point_at([10.0, 10.0]).point_at([13.0, 14.0]).point_at([15.0, 14.0]);
    game.send(InputEvent::Wheel(vec2(0.0, 1.0))).send(InputEvent::Wheel(vec2(0.5, 2.0)));
    let input = seen(game.type_text("é\u{8}").type_text("\r你"));
    assert_eq!((input.pointer_delta(), input.wheel()), (vec2(5.0, 4.0), vec2(0.5, 3.0)));
    assert_eq!(input.text(), "é你");
    let input = seen(&mut game);
    assert_eq!((input.pointer_delta(), input.wheel(), input.text()), (Vec2::ZERO, Vec2::ZERO, ""));
    assert_eq!(input.pointer(), Some(vec2(15.0, 14.0)));
    assert_eq!(seen(game.send(InputEvent::PointerLeft)).pointer(), None);
}

#[test]
fn touches_are_tracked_and_the_first_is_the_mouse_too() {
    let states = |input: &Input| -> Vec<_> {
        input.touches().map(|t| (t.id, t.start.x, t.position.x, t.began, t.ended)).collect()
    };
    let mut game = Witness::watch(|game| game);
    game.send(touch(7, TouchPhase::Began, 1.0)).send(touch(8, TouchPhase::Began, 50.0));
    let input = seen(game.send(touch(7, TouchPhase::Moved, 4.0)));
    assert_eq!(states(&input), [(7, 1.0, 4.0, true, false), (8, 50.0, 50.0, true, false)]);
    assert!(input.pressed(MouseButton::Left) && input.pointer() == Some(vec2(4.0, 10.0)));

    let input = seen(game.send(touch(8, TouchPhase::Ended, 60.0)));
    assert_eq!(states(&input), [(7, 1.0, 4.0, false, false), (8, 50.0, 60.0, false, true)]);
    assert!(input.down(MouseButton::Left));

    game.send(touch(7, TouchPhase::Ended, 4.0)).send(touch(9, TouchPhase::Moved, 0.0));
    assert!(seen(&mut game).released(MouseButton::Left));
    assert_eq!(states(&seen(&mut game)), []);
}

#[test]
fn a_cancelled_touch_is_no_release() {
    let mut game = Witness::watch(|game| game);
    seen(game.send(touch(7, TouchPhase::Began, 30.0)));
    let input = seen(game.send(touch(7, TouchPhase::Cancelled, 0.0)));
    let left = MouseButton::Left;
    assert!(input.cancelled(left) && !input.released(left) && !input.down(left));
    let touches: Vec<_> = input.touches().map(|t| (t.position.x, t.ended, t.cancelled)).collect();
    assert_eq!(touches, [(30.0, false, true)]);

    let input = seen(game.send(touch(8, TouchPhase::Began, 5.0)));
    assert!(input.pressed(left) && !input.cancelled(left) && input.touches().count() == 1);
}

#[test]
fn composed_text_shows_until_it_is_entered_or_focus_goes() {
    let composing = Preedit { text: "ni h".into(), cursor: Some(4..4) };
    let mut game = Witness::watch(|game| game);
    seen(game.send(InputEvent::Preedit(composing.clone())));
    let input = seen(&mut game);
    assert_eq!((input.preedit(), input.text()), (Some(&composing), ""));
    let input = seen(game.send(InputEvent::Preedit(Preedit::default())).type_text("你好"));
    assert_eq!((input.preedit(), input.text()), (None, "你好"));
    game.send(InputEvent::Preedit(composing));
    assert_eq!(seen(game.send(InputEvent::Focus(false))).preedit(), None);
}

#[test]
fn gamepads_are_told_apart_and_let_go_when_unplugged() {
    let south = GamepadButton::South;
    let axis = GamepadAxis::LeftX;
    let mut game = Witness::watch(|game| game);
    game.send(InputEvent::GamepadConnected(0)).press(south.on(3));
    let input = seen(game.send(InputEvent::GamepadAxis { gamepad: 3, axis, value: -7.0 }));
    assert!(input.pressed(south) && input.pressed(south.on(3)) && !input.pressed(south.on(0)));
    let sticks: Vec<_> = input.gamepads().iter().map(|pad| (pad.id, pad.left_stick.x)).collect();
    assert_eq!(sticks, [(0, 0.0), (3, -1.0)]);

    let input = seen(game.send(InputEvent::GamepadDisconnected(3)));
    assert!(input.released(south) && !input.down(south) && input.gamepads().len() == 1);
}

#[test]
fn the_direction_joins_keys_and_gamepad_and_is_never_longer_than_one() {
    let mut game = Witness::watch(|game| game);
    let stick = InputEvent::GamepadAxis { gamepad: 0, axis: GamepadAxis::LeftY, value: 0.5 };
    assert_eq!(seen(game.send(stick)).direction(), vec2(0.0, 0.5));
    let diagonal = seen(game.press(Key::A).press(Key::Left).press(GamepadButton::Up)).direction();
    assert!(diagonal.abs_diff_eq(vec2(-1.0, 1.0).normalize(), 1e-6));
}

#[test]
fn pins_picking_and_the_pointer_are_right_in_the_update_after_a_resize() -> Result {
    let (mut scene, square) = arena();
    scene.fit = Fit::Expand;
    let badge = scene.spawn(block(GREEN, [0.0, 0.0], [8.0, 8.0]).pin(Pin::TOP_RIGHT));
    let mut views = Vec::new();
    let mut game = Game::new(scene).start(|cx: &mut Context| {
        let badge = cx.scene.node(badge)?.position();
        let pointer = cx.pointer_world().unwrap();
        views.push((badge.round(), pointer.round(), cx.pointed_node()));
        Ok(())
    })?;
    game.point_at([100.0, 50.0]).step()?;
    game.resize([800, 200]).step()?;
    game.resize([400, 400]).point_at_world([105.0, 45.0]).step()?;
    assert_eq!(game.cx.input.pointer().map(Vec2::round), Some(vec2(210.0, 210.0)));
    assert!(game.cx.device().is_none());
    let expected = [
        (vec2(200.0, 100.0), vec2(100.0, 50.0), Some(square)),
        (vec2(300.0, 100.0), vec2(-50.0, 75.0), None),
        (vec2(200.0, 150.0), vec2(105.0, 45.0), Some(square)),
    ];
    assert_eq!(views, expected);
    Ok(())
}

#[test]
fn the_pointer_is_in_the_world_of_the_camera_under_it() -> Result {
    let (mut scene, _) = arena();
    let camera = |viewport: [f32; 4], x| Camera {
        viewport: viewport.into(),
        position: Some(vec2(x, 0.0)),
        ..Camera::default()
    };
    scene.cameras = vec![
        camera([0.0, 0.0, 0.5, 1.0], 0.0),
        camera([0.5, 0.0, 0.5, 1.0], 1000.0),
        Camera { mask: 2, ..Camera::default() },
        camera([0.0, 0.0, 0.1, 0.2], -500.0),
    ];
    let mut game = Game::new(scene).start(idle)?;
    // The last is in the bar to the right of both halves.
    game.resize([300, 100]);
    for (pixel, world) in [
        ([100.0, 50.0], 0.0),
        ([200.0, 50.0], 1000.0),
        ([60.0, 90.0], -500.0),
        ([280.0, 50.0], 1080.0),
    ] {
        game.point_at(pixel).step()?;
        assert_eq!(game.cx.pointer_world().map(Vec2::round), Some(vec2(world, 0.0)));
    }
    game.point_at_world([1010.0, 0.0]).step()?;
    assert_eq!(game.cx.input.pointer().map(Vec2::round), Some(vec2(210.0, 50.0)));
    Ok(())
}
