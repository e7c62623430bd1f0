use super::*;

fn grid() -> (Play, [NodeId; 6]) {
    let (mut scene, top, ids) = column_of([(); 6].map(|()| button("b")));
    scene.node_mut(top).unwrap().set_layout(Layout::grid(3).fill_view().gap(10.0).padding(10.0));
    (start(scene), ids)
}

#[test]
fn tab_goes_through_what_can_be_used_in_the_trees_order() -> Result {
    let (mut play, [first, _, _, _, sprite]) = play_with([
        button("a"),
        button("b").disabled(true),
        button("c").visible(false),
        button("d").focusable(false),
        block(RED, [0.0; 2], [20.0; 2]).focusable(true),
    ]);
    for expected in [first, sprite, first] {
        keys(&mut play, &[Key::Tab])?;
        assert_eq!(play.cx.ui.focused(), Some(expected));
    }
    play.chord([Key::ShiftLeft, Key::Tab]).tap(Key::Enter).step()?;
    assert_eq!(heard(&play, sprite), [UiEventKind::Click]);
    play.cx.scene.node_mut(sprite)?.set_visible(false);
    play.step()?;
    assert_eq!(play.cx.ui.focused(), None);
    Ok(())
}

#[test]
fn arrows_and_a_gamepad_go_to_the_nearest_that_way() -> Result {
    use Key::*;
    let (mut play, ids) = grid();
    for (key, index) in
        [(Down, 0), (Right, 1), (Down, 4), (Right, 5), (Right, 5), (Down, 2), (Left, 1)]
    {
        keys(&mut play, &[key])?;
        assert_eq!(play.cx.ui.focused(), Some(ids[index]), "{key:?}");
    }
    play.tap(GamepadButton::Left).tap(GamepadButton::South).step()?;
    assert_eq!(heard(&play, ids[0]), [UiEventKind::Click]);
    play.send(InputEvent::GamepadAxis { gamepad: 0, axis: GamepadAxis::LeftX, value: 0.9 })
        .step_for(0.3)?;
    assert_eq!(play.cx.ui.focused(), Some(ids[1]));
    play.step_for(0.2)?;
    assert_eq!(play.cx.ui.focused(), Some(ids[2]));
    Ok(())
}

#[test]
fn the_ring_shows_for_keys_and_space_does_not_press_what_was_only_clicked() -> Result {
    let (mut play, ids) = grid();
    let has_ring =
        |play: &mut Play| play.capture().map(|picture| picture.pixel(8, 50) == Theme::dark().text);
    assert!(!has_ring(&mut play)?);
    keys(&mut play, &[Key::Tab])?;
    assert!(has_ring(&mut play)?);
    play.click_node(ids[0]).step()?;
    keys(&mut play, &[Key::Space])?;
    assert!(!has_ring(&mut play)? && heard(&play, ids[0]).is_empty() && !play.logic.took[1]);
    Ok(())
}

#[test]
fn a_modal_holds_the_focus_and_the_pointer_and_gives_them_back() -> Result {
    let (mut scene, _, [outside]) = column_of([button("Open")]);
    // It is drawn first, and still keeps the pointer from what is over it.
    let modal = scene.spawn(Node::with(Modal::new()).visible(false).z_index(-1));
    let panel = scene.add(modal, Node::with(Panel::new()))?;
    let [yes, no] = ["Yes", "No"].map(|text| scene.add(panel, button(text)).unwrap());
    let mut play = start(scene);
    let open = |play: &mut Play| {
        play.cx.scene.node_mut(modal)?.set_visible(true);
        play.step()
    };
    keys(&mut play, &[Key::Tab])?;
    open(&mut play)?;
    for (key, expected) in [(Key::Tab, no), (Key::Tab, yes), (Key::Up, no)] {
        keys(&mut play, &[key])?;
        assert_eq!(play.cx.ui.focused(), Some(expected));
    }
    keys(&mut play, &[Key::Escape])?;
    assert_eq!((heard(&play, modal), play.logic.took[1]), (vec![UiEventKind::Dismiss], true));
    assert_eq!(play.cx.ui.focused(), Some(outside));

    open(&mut play)?;
    play.click_node(panel).step()?;
    assert!(play.cx.scene.node(modal)?.visible());
    play.click_node(outside).step()?;
    assert!(heard(&play, outside).is_empty() && !play.cx.scene.node(modal)?.visible());

    play.cx.scene.node_mut(modal)?.get_mut::<Modal>()?.dismissable = false;
    open(&mut play)?;
    play.click().tap(Key::Escape).step()?;
    assert!(play.cx.scene.node(modal)?.visible());
    Ok(())
}
