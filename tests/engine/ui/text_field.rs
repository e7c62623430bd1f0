use Key::*;
use twinpipe::Preedit;
use twinpipe::limits::MAX_FIELD_BYTES;

use super::*;

/// Focused, with the caret at the end.
fn typing_in(field: TextField) -> (Play, NodeId) {
    let (mut play, [id, _]) = play_with([Node::with(field), button("next")]);
    play.cx.ui.focus(id);
    play.step().unwrap();
    (play, id)
}

/// Its text, with its selection in bars.
fn shown(play: &mut Play, id: NodeId) -> String {
    play.step().unwrap();
    let field = widget::<TextField>(play, id);
    let (text, bytes) = (&field.text, field.selection());
    let selected =
        if bytes.is_empty() { String::new() } else { format!("{}|", &text[bytes.clone()]) };
    format!("{}|{selected}{}", &text[..bytes.start], &text[bytes.end..])
}

#[test]
fn keys_move_select_and_erase_by_letter_and_by_word() {
    let (mut play, id) = typing_in(TextField::new("one two e\u{301}🐺"));
    let steps: &[(&[Key], &str)] = &[
        (&[Left], "one two e\u{301}|🐺"),
        (&[Backspace], "one two |🐺"),
        (&[Delete], "one two |"),
        (&[ControlLeft, Left], "one |two "),
        (&[ControlLeft, ShiftLeft, Right], "one |two| "),
        (&[Left], "one |two "),
        (&[ShiftLeft, Home], "|one |two "),
        (&[End], "one two |"),
        (&[AltLeft, Backspace], "one |"),
        (&[SuperLeft, A], "|one |"),
    ];
    for (chord, expected) in steps {
        assert_eq!(shown(play.chord(chord.iter().copied()), id), *expected, "{chord:?}");
    }
    assert_eq!(shown(play.tap(Space).type_text(" x"), id), " x|");
    assert_eq!((heard(&play, id), play.logic.took[1]), (vec![UiEventKind::Change], true));
    play.tap(Enter).step().unwrap();
    assert_eq!(heard(&play, id), [UiEventKind::Submit]);
}

#[test]
fn undo_goes_back_a_word_at_a_time_and_the_clipboard_holds_one_line() {
    let (mut play, id) = typing_in(TextField::new(""));
    "red fox".chars().for_each(|letter| _ = play.type_text(letter));
    assert_eq!(shown(play.chord([ControlLeft, Z]), id), "red|");
    assert_eq!(shown(play.chord([ControlLeft, ShiftLeft, Z]), id), "red fox|");
    play.chord([ControlLeft, ShiftLeft, Left]).chord([ControlLeft, X]).tap(Home);
    assert_eq!(shown(play.chord([ControlLeft, V]), id), "fox|red ");
    assert_eq!(play.cx.ui.clipboard, "fox");
    play.cx.ui.clipboard = "a\r\nb\n".into();
    assert_eq!(shown(play.chord([ControlLeft, V]), id), "foxa b|red ");
    assert_eq!(shown(play.chord([ControlLeft, Z]), id), "fox|red ");

    play.cx.scene.node_mut(id).unwrap().get_mut::<TextField>().unwrap().text = "é".into();
    assert_eq!(shown(play.chord([ControlLeft, Z]), id), "é|");
}

#[test]
fn the_pointer_places_the_caret_among_spaces_and_selects() -> Result {
    let text = "ab      cd ef";
    let (mut play, id) = typing_in(TextField::new(text));
    let label = Theme::dark().label(text);
    let at = |byte| vec2(32.0 + label.caret(Rect::UNIT, byte).min.x, 40.0);
    assert_eq!(shown(play.point_at(at(5)).click(), id), "ab   |   cd ef");
    play.step_for(1.0)?;
    play.point_at(at(1)).press(MouseButton::Left).point_at(at(9)).release(MouseButton::Left);
    assert_eq!(shown(&mut play, id), "a|b      c|d ef");
    assert_eq!(shown(play.point_at(at(9)).click().click(), id), "ab      |cd| ef");
    assert_eq!(shown(play.click(), id), "|ab      cd ef|");
    play.point_at([200.0, 280.0]).click().step()?;
    assert!(!play.cx.ui.is_typing(&play.cx.scene));
    Ok(())
}

#[test]
fn composed_text_shows_at_the_caret_and_is_no_part_of_the_text_until_it_is_entered() -> Result {
    let (mut play, id) = typing_in(TextField::new("ab"));
    let compose = |text: &str| {
        InputEvent::Preedit(Preedit { text: text.into(), cursor: Some(text.len()..text.len()) })
    };
    let caret = |play: &Play| play.cx.ui.caret_area(&play.cx.scene).unwrap().min.x;
    play.tap(Left).step()?;
    let (before, picture) = (caret(&play), play.capture()?);
    assert_eq!(shown(play.send(compose("nihao")).tap(Backspace), id), "a|b");
    assert!(caret(&play) > before + 30.0 && play.capture()?.pixels_apart(&picture, 9) > 150);
    assert_eq!(shown(play.send(compose("")).type_text("你好"), id), "a你好|b");
    Ok(())
}

#[test]
fn a_long_text_keeps_its_caret_in_the_box_and_its_limits() -> Result {
    let (mut play, id) = typing_in(TextField::new(""));
    play.type_text("wé".repeat(MAX_FIELD_BYTES)).step()?;
    assert_eq!(widget::<TextField>(&play, id).text.len(), MAX_FIELD_BYTES);
    for (key, x) in [(End, 368.0), (Home, 32.0)] {
        keys(&mut play, &[key])?;
        assert!((play.cx.ui.caret_area(&play.cx.scene).unwrap().min.x - x).abs() < 1.5);
        let picture = play.capture()?;
        assert!(
            (0..16).chain(384..400).all(|x| (25..55).all(|y| picture.pixel(x, y) == Color::BLACK))
        );
    }
    let (mut play, id) = typing_in(TextField::new("ab").max_letters(3).secret(true));
    assert_eq!(shown(play.type_text("e\u{301}fg"), id), "abe\u{301}|");
    play.chord([ControlLeft, A]).chord([ControlLeft, C]).tap(End).step()?;
    assert_eq!(play.cx.ui.clipboard, "");
    assert_eq!(play.capture()?, typing_in(TextField::new("•••")).0.capture()?);
    Ok(())
}
